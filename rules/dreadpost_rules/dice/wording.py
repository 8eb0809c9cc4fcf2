"""Notation that is written out in words, such as "drop lowest", "plus five" and "vs 15"."""

import re

from dreadpost_rules.dice.cursor import Cursor
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.terms import Handful
from dreadpost_rules.names import NUMBER_WORDS

DIE = r"[0-9]*(?:[dw](?:[0-9]|%)|df(?![a-z]))"
# A number, in figures or in words.
N = rf"(?:[0-9]+|{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})"
_HIGH = "(?:high|larg|bigg|great)e(?:st|r)|high|best|better|top"
_LOW = "(?:low|small)e(?:st|r)|low|worst|worse|bottom|lesser"
_DROPS = ("drop", "discard", "remove", "ignore", "without", "w/o", "minus", "less", "except", "lose", "toss")
# What may come between the dice and the words, and what may close them.
_LEAD = r"(?:[,(] *)?(?:(?:and|then|with|but) +)?"
_TAIL = r"(?![\w'’]|-[a-z])(?: *\))?"
_KEEP = re.compile(
    rf"{_LEAD}(?:(?P<verb>keep|take|use|pick|choose|count|{'|'.join(_DROPS)})(?:p?ing)? *)?(?:the +)?"
    rf"(?:(?P<first>{N}) *)?(?:(?P<end>{_HIGH}|{_LOW}) *(?:(?P<last>{N})(?! +times))?)?"
    rf"(?: +(?:dice|die|rolls?|results?))?(?<! ){_TAIL}"
)
_EXPLODE = re.compile(
    rf"{_LEAD}(?:(?P<how>explod|compound|penetrat)(?:ing|es?|s)?|open[- ]ended)(?: +dice)?"
    rf"(?: +(?:on +)?(?P<n>{N})(?:'?s|es)?(?P<up>\+| +(?:or|and) +(?:up|more|higher|above))?)?{_TAIL}"
)
_EXPLODE_AFTER = re.compile(rf"{_LEAD}(?P<n>{N})(?:(?:'?s|es) +explode|(?:'?s)?[- ]?(?P<up>again)){_TAIL}")
_REROLL = re.compile(
    rf"{_LEAD}re-?roll(?:ing)? *(?:(?:all|any|on) +)?(?P<n>{N})(?:'?s)?"
    rf"(?P<two> +(?:and|or|&) +(?:2|two)(?:'?s)?)?(?P<once> +once)?{_TAIL}"
)
_SUCCESSES = re.compile(
    rf"{_LEAD}(?:count(?:ing)?|success(?:es)?|succeed(?:s|ing)?|hits?)(?P<on> +(?:on|at|from)(?: +an?)?)?"
    rf" +(?P<n>{N})(?:'?s|es)?"
    rf"(?:\+| +(?:or|and) +(?:up|more|higher|above|better)|(?(on)(?= *(?:[-+;#\0]|vs|dc|$))|(?!))){_TAIL}"
)
_BOUND = re.compile(rf"{_LEAD}(?P<how>mi(?=n)|ma(?=x))[nx](?:imum)? *(?:of +)?(?P<n>{N}){_TAIL}")
SIGNS = {"plus": "+", "add": "+", "minus": "-", "subtract": "-", "times": "*", "multiplied by": "*", "divided by": "/"}
ARITHMETIC = re.compile(
    rf"(?:, *)?(?:(?:and|then) +)?(?P<sign>{'|'.join(SIGNS)})(?! +(?:the +)?(?:{_HIGH}|{_LOW}))"
    rf"(?: *(?P<n>{N})(?![\w])| an? (?={DIE})|(?<!add)(?![a-z])| (?={DIE}))"
)
# "Less 2" may be a target, and "bonus 2" the second of two bonus actions.
_ADJUSTED = re.compile(
    rf"{_LEAD}(?:an? +)?(?:(?P<up>bonus|modifier)|penalty|negative|less|take +away)(?: +of)? +(?P<n>{N}){_TAIL}"
)
_REPEATED = re.compile(
    rf"(?:, *)?(?:(?:and|then) +)?(?:(?P<n>{N}) +times|(?P<by>x *[0-9]+|[0-9]+ *x)"
    rf"|(?P<word>twice|thrice|doubled?|tripled?|halved|half)){_TAIL}"
)
# In figures, their number would be taken for part of the roll.
_TENS_DICE = re.compile(r"[12](?= +(?:bonus|penalty) +di)")
_FACTORS = {"twi": "*2", "thr": "*3", "dou": "*2", "tri": "*3", "hal": "/2"}
_EDGE = r"(adv|dis)(?:(?:adv)?antage|adv)?"
_ADVANTAGE = re.compile(
    rf"(?:, *)?(?:\( *(?:with +)?{_EDGE} *\)|(?:(?<!\w)(?:with|at|w/)|,(?= *\w+ *$)) *(?:an? +)?{_EDGE}(?!\w))"
)
# Nothing follows but more notation, so a lone word before it is no part of a sentence.
_CLOSED = re.compile(r" *(?:[-+*/;#!,(\0]|(?:and|then|with|vs|dc|plus|minus|drop|keep|re-?roll|[0-9]+ times)(?![a-z]))")
# These seldom begin a comment, as "high jump" and "best guess" do.
_SELDOM_PROSE = ("highest", "lowest", "exploding", "compounding", "penetrating", "twice", "doubled", "halved")
# Faces are seldom spoken of in the plural but to say what becomes of them. "The loved ones" is prose.
IGNORED = re.compile(
    rf"{_LEAD}(?:{'|'.join(_DROPS)}|ignoring|no)(?:p?ing)? +(?:(?:all|any|the) +)?(?P<n>{N})(?:'?s|es)\b"
)
_FACES = (
    rf"{IGNORED.pattern}|(?:1?[0-9]|20|two|three|four|five|sixe|seven|eight|nine|ten)'?s(?= *[;\0])"
    rf"|{N}(?:'?s|es) +(?:are|count|cancel|subtract|fail|botch|hit|succeed|don['’]t|do +not)"
)
COUNTS = re.compile(
    rf"(?<![\w'’-])(?:(?:keep|take|drop|discard)(?:p?ing)? +(?:the +)?(?:{N} +)?(?:{_HIGH}|{_LOW})"
    rf"|(?:keep|drop|re-?roll|min|max|highest|lowest|best|worst|{'|'.join(SIGNS)}|count|success(?:es)?)"
    rf" *{N}(?:'?s)?|round(?:ed|ing)? +up|re-?roll(?:ing)? +\w+ +{N}s?|counts? +(?:double|twice)"
    rf"|{_FACES}|(?:success(?:es)?|succeeds?|hits|fail(?:s|ures?)?|botch(?:es)?) +(?:on|at|from) +(?:an? +)?{N}"
    rf"|(?:highest|lowest|exploding|twice|doubled|halved) *(?=[;\0])|[0-9]+\+)(?![\w-])"
)
VOCABULARY = re.compile(
    rf"\b(?:{_HIGH}|{_LOW}|{N}(?<![0-9])$|{'|'.join(SIGNS)}|ceil|half|double|twice|average|m(?:in|ax)(?:imum)?)\b"
)


class Reworded(Exception):
    """Words had one meaning, and the line is to be read again with that in notation."""

    def __init__(self, text: str) -> None:
        self.text = text


# A modifier's words, their spelling, and whether they could as well begin a sentence.
_Modifier = tuple[re.Match[str], str, bool]


def reword(cursor: Cursor, begun: int, end: int, handfuls: list[tuple[Handful, int]]) -> None:
    """Looks at the words from the cursor to `end`, and raises `Reworded` or `Mistake` if they begin with notation.

    The roll runs from `begun`, and each of its `handfuls` comes with the place where its modifiers end.
    """
    text, folded, start = cursor.text, cursor.folded, cursor.at
    roll = text[:start].rstrip()
    if found := _ADVANTAGE.search(folded, start, end):
        raise Reworded(f"{roll} {found[1] or found[2]} {text[start : found.start()]}{text[found.end() :].lstrip()}")
    if found := _TENS_DICE.match(folded, start, end):
        raise Reworded(f"{roll} {'one' if found[0] == '1' else 'two'}{text[found.end() :]}")
    if found := ARITHMETIC.match(folded, start, end):
        raise Reworded(f"{roll} {SIGNS[found['sign']]} {digits(found['n'])}{text[found.end() :]}")
    if found := _ADJUSTED.match(folded, start, end):
        adjusted = f"{roll} {'+' if found['up'] else '-'} {digits(found['n'])}{text[found.end() :]}"
        raise _either(cursor, found, [adjusted])
    if found := _REPEATED.match(folded, start, end):
        word, rest = found["word"] or "", text[found.end() :]
        factor = f"*{found['by'].strip('x ')}" if found["by"] else _FACTORS.get(word[:3], "")
        repeated = f"{text[:begun]}{digits(found['n']) or factor[1:]}#{roll[begun:]}{rest}"
        multiplied = f"{text[:begun]}({roll[begun:]}){factor}{rest}"
        spellings = [repeated] * (word in ("", "twice", "thrice")) + [multiplied] * bool(factor)
        _settle(cursor, found, spellings, lone=bool(word))
    modifier = _modifier(folded, start, end)
    if modifier and handfuls:
        _place_modifier(cursor, begun, modifier, handfuls)


def _place_modifier(cursor: Cursor, begun: int, modifier: _Modifier, handfuls: list[tuple[Handful, int]]) -> None:
    """Puts a modifier that was written in words after its dice, or asks which dice it is for."""
    text, folded, start = cursor.text, cursor.folded, cursor.at
    roll, (found, spelling, lone) = text[:start].rstrip(), modifier
    # Keeping is for several dice.
    able = [at for dice, at in handfuls if dice.number > 1 or spelling[0] not in "kd"]
    if re.search("best|better|wors", found[0]) and cursor.rolls_under():
        spelling = spelling.translate(str.maketrans("hl", "lh"))
    # An entry's name would run into the modifier.
    apart = {at: " " * (folded[at - 1] + spelling[0]).isalpha() for at in able}
    spellings = [f"{text[:at]}{apart[at]}{spelling}{text[at:start].rstrip()}{text[found.end() :]}" for at in apart]
    if able and spelling[0] in "kd" and len(handfuls) > 1:
        spellings.append(f"{text[:begun]}{{{roll[begun:]}}}{spelling}{text[found.end() :]}")
    if able or not lone:
        _settle(cursor, found, spellings, lone=lone)


def _modifier(folded: str, start: int, end: int) -> _Modifier | None:
    if (found := _KEEP.match(folded, start, end)) and (keep := _keep_or_drop(found)):
        return keep
    if found := _EXPLODE.match(folded, start, end):
        mark = {"compound": "!!", "penetrat": "!p"}.get(found["how"], "!")
        return found, f"{mark}{'>=' if found['up'] else ''}{digits(found['n'])}", not found["n"]
    if found := _EXPLODE_AFTER.match(folded, start, end):
        return found, f"!{'>=' if found['up'] else ''}{digits(found['n'])}", False
    if found := _SUCCESSES.match(folded, start, end):
        return found, f"t{digits(found['n'])}", False
    if found := _REROLL.match(folded, start, end):
        faces = "<=2" if found["two"] else f"={digits(found['n'])}"
        if not found["two"] or digits(found["n"]) == "1":
            return found, f"{'ro' if found['once'] else 'r'}{faces}", False
    if found := _BOUND.match(folded, start, end):
        return found, f"{found['how']}{digits(found['n'])}", True
    return None


def _keep_or_drop(found: re.Match[str]) -> _Modifier | None:
    """Reads "drop lowest" or "keep 3". None if the words say too little, or give two numbers."""
    verb, end, first, last = found.group("verb", "end", "first", "last")
    if not (end or (verb in ("keep", "take", "pick", "choose", "drop") and first)) or (first and last):
        return None
    drops = verb in _DROPS
    low = bool(re.fullmatch(_LOW, end)) if end else drops
    lone = not (verb and end) or end in ("better", "worse", "lesser", "greater")
    return found, f"{'kd'[drops]}{'hl'[low]}{digits(first or last) or 1}", lone


def _settle(cursor: Cursor, found: re.Match[str], spellings: list[str], *, lone: bool) -> None:
    scaled = found.re is _REPEATED and cursor.folded.startswith((" damage", " dmg", " round"), found.end())
    in_prose = lone and not _CLOSED.match(cursor.folded, found.end())
    if in_prose and not (found[0].endswith(_SELDOM_PROSE) or re.search(rf"[0-9]| {N}\b", found[0]) or scaled):
        return
    if len(spellings) == 1 and not in_prose:
        raise Reworded(spellings[0])
    raise _either(cursor, found, spellings)


def _either(cursor: Cursor, found: re.Match[str], spellings: list[str]) -> Mistake:
    words = cursor.text[found.start() : found.end()]
    cause = f"Is “{words}” part of the roll, or a comment?" if len(spellings) < 2 else f"“{words}” can mean two things."
    mistake = cursor.mistake(cause, found.start(), found.end(), f"# {words}")
    mistake.spellings[:0] = spellings
    return mistake


def digits(word: str | None) -> str:
    return str(NUMBER_WORDS.get(word or "", word or ""))
