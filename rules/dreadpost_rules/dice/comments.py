"""Reads the words around a roll, and refuses those that were probably meant to count."""

import re
from typing import NamedTuple

from dreadpost_rules.dice.cursor import END, Cursor
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.modifiers import NAMES
from dreadpost_rules.dice.targets import Typed, find_target
from dreadpost_rules.dice.terms import Handful
from dreadpost_rules.dice.wording import COUNTS, IGNORED, VOCABULARY, Reworded, digits, reword
from dreadpost_rules.dice.wording import DIE as _DIE
from dreadpost_rules.names import NUMBER_WORDS

_NEXT_ROLL = re.compile(rf";(?= *(?:[^\W\d][\w' ]{{0,30}}?[: ] *)?(?:[0-9]+ *#? *)?[-(\[{{ ]*{_DIE})|;? *\0")
# A slash command's option turns a line break into a space, so only its own # shows that another roll follows.
_NEXT_LINE = re.compile(rf" (?:[0-9]+#)?{_DIE}[^#]*#")
_WORD_OF_NOTATION = rf"(?:(?:{NAMES}|!)[<>=≤≥]*[0-9]+)+|k[hl]|adv|dis|(?:dis)?advantage"
_COUNTS = re.compile(
    rf"[+*] *\(?(?:[0-9]|{_DIE})|(?<![0-9])[-/] *(?:[0-9]|{_DIE})|[<>≤≥]=? *[0-9]"
    rf"|(?<![\w'’-])(?:{_DIE}|(?:{_WORD_OF_NOTATION}|c[sf] *[0-9]+)(?![\w-]))|{COUNTS.pattern}"
)
_ONLY_NOTATION = re.compile(rf" *\[?(?:[-+*/] *[0-9]+|[-+ ]*{_DIE}[-+*/0-9d ]*|{_WORD_OF_NOTATION}) *")
_NAMED_TERM = re.compile(rf" +([^\W\d][\w ]*?) *(?=[-+] *(?:[0-9]|{_DIE})|\0)")
_COMPARISON = re.compile(r"([<>=≤≥]+) *([0-9]*)")
_COMPARED = {
    **dict.fromkeys(("<=", "=<", "≤"), ("under",)),
    **dict.fromkeys((">=", "=>", "≥"), ("at least",)),
    "<": ("below", "under"),
    ">": ("over", "at least"),
}
# Whatever it means to another bot, it has a modifier's shape: letters into digits, or a sign of arithmetic.
_SHAPED = re.compile(
    r"[a-z]+[<>=]*[0-9]|[0-9]+[a-z]+[0-9]|[0-9]+(?:k[hl]?|d[hl])\b|(?:[b-df-hj-np-tv-xz]{1,2}|mod) +[0-9]"
    r"|[%^&|=\\±√∙·⋅]|[~↑↓⌊⌈] *[0-9]"
    r"|(?:[b-hj-z]|keep|drop|re-?roll|min|max|average|middle|median|squared|ceil) *[;\0]"
)
_JOINED = re.compile(rf"(?:and|&|then|or|with) +(?:an? +)?(?={_DIE}|([0-9]+|{'|'.join(NUMBER_WORDS)}) *[;\0])")
_SPELT_OUT = re.compile(
    rf"([0-9]+) +(?:([0-9]+|{'|'.join(NUMBER_WORDS)})[- ]sided|fate|fudge)(?: +(?:dice|die))?(?![a-z])"
)
_MARK = re.compile(r"#| !")
_LEADING_WORDS = re.compile(rf"([^0-9]*?[^\W0-9][^;]*?)(?:(?<![\w+*/-])|(?=\())(?=[({{]*{_DIE})")
_FIGURE = re.compile(rf"{_DIE}|[0-9]+(?![0-9a-z])|[(\[{{] *(?:[0-9]+ *[-+*/)]|{_DIE})")


class Words(NamedTuple):
    """What follows a roll's dice."""

    # Where the comment stands that has no # before it.
    span: tuple[int, int]
    comment: str = ""
    marked: str = ""
    target: Typed | None = None


def read_label(cursor: Cursor) -> str:
    start = cursor.at
    end = cursor.folded.find("]", start)
    if end < 0:
        raise cursor.mistake("This label is never closed.", start, len(cursor.text), cursor.text[start:] + "]")
    if _ONLY_NOTATION.fullmatch(cursor.folded, start + 1, end):
        inside = cursor.text[start + 1 : end].strip("[ ")
        end += 1 + cursor.folded.startswith("]]", end)
        cause = "Square brackets after dice hold a label, which does not count."
        raise cursor.mistake(cause, start, end, inside if inside[0] in "+-*/" else f"+ {inside}", f"; {inside}", inside)
    cursor.at = end + 1
    return cursor.text[start + 1 : end].strip()


def read_words(cursor: Cursor, begun: int, handfuls: list[tuple[Handful, int]]) -> Words:
    """The comment and the target of the roll that runs from `begun`, whose `handfuls` each end at a place.

    They run to the end of the line, or to a semicolon that more dice follow.
    """
    first, start, folded = cursor.peek(), cursor.at, cursor.folded
    if first in (END, ";"):
        return Words((start, start))
    end, dice = _end_of_roll(cursor, start), [handful for handful, _ in handfuls]
    mark = _MARK.search(folded, start - 1, end)
    unmarked = max(mark.start(), start) if mark else end
    if not dice:
        if spelt := _SPELT_OUT.match(folded, begun):
            sides = digits(spelt[2]) or "F"
            raise Reworded(f"{cursor.text[:begun]}{spelt[1]}d{sides}{cursor.text[spelt.end() :]}")
        raise _no_dice(cursor, begun, end)
    reword(cursor, begun, unmarked, handfuls)
    if second := _NEXT_LINE.search(folded, unmarked, end):
        raise Reworded(f"{cursor.text[: second.start()]};{cursor.text[second.start() :]}")
    target = find_target(cursor, start, unmarked, dice)
    cursor.at, place = end, target.start if target else unmarked
    if not (target or folded[start:place].strip()):
        return Words((start, start), marked=_comment(cursor, start, end, dice))
    comment = _comment(cursor, start, place, dice) if folded[start:place].strip() else ""
    return Words((start, place), comment, cursor.text[unmarked:end].strip()[1:].strip(), target)


def _end_of_roll(cursor: Cursor, start: int) -> int:
    folded, stop = cursor.folded, _NEXT_ROLL.search(cursor.folded, start)
    assert stop
    for gap in re.finditer("; *(?:[0-9]+ *# *)?| +", folded[: stop.start()]) if cursor.has_sheet else ():
        marked, entry = "#" in folded[start : gap.start()], gap.start() >= start and cursor.entry_at(gap.end())
        if gap.start() >= start and gap[0][0] == ";" and (entry or not marked):
            return gap.start()
        if marked and entry and entry.rolls and "#" in folded[entry.end : stop.start()].partition(";")[0]:
            raise Reworded(f"{cursor.text[: gap.start()]};{cursor.text[gap.start() :]}")
    return stop.start()


def move_leading_words(cursor: Cursor) -> None:
    """Raises `Reworded` for words in front of the dice, or `Mistake` if they might be meant to count."""
    text, start = cursor.text, cursor.at
    found = _LEADING_WORDS.match(cursor.folded, start)
    if not found or (stop := _NEXT_ROLL.search(cursor.folded, found.end())) is None:
        return
    words, roll = text[start : found.end()].strip(" :,"), text[found.end() : stop.start()]
    if words.lower() in (*NUMBER_WORDS, "a") and not roll[0].isdigit():
        raise Reworded(f"{text[:start]}{NUMBER_WORDS.get(words.lower(), 1)}{text[found.end() :]}")
    pick = {"max": "kh1", "min": "kl1", "floor": ""}.get(words.lower())
    if pick is not None and re.fullmatch(r"\([^()]*\)", roll):
        raise Reworded(f"{text[:start]}{roll}{pick}{text[stop.start() :]}")
    if words[0] + words[-1] in ("()", "[]", '""', "“”"):
        words = words[1:-1].strip()
    moved = f"{text[:start]}{roll} {words}{text[stop.start() :]}"
    if re.search(r"[-+*/([{] *$", words) or (" " in words and VOCABULARY.search(words.lower())):
        marked = f"{text[:start]}{roll} # {words}{text[stop.start() :]}"
        short = moved.replace(words, re.sub(r" (of|from)$", "", words))
        cause = "The dice come first, and any words after them."
        raise Mistake(cause, text, start, found.end(), [short] * (short != moved) + [marked])
    raise Reworded(moved)


def _no_dice(cursor: Cursor, start: int, end: int) -> Mistake:
    """An x may be repeats or times, and other languages have other letters for a die."""
    typed = cursor.text[start:end]
    if times := re.match(rf"([0-9]+) *(?:(?:x|times) *(?={_DIE}|\()|(?=\())", typed.lower()):
        number, roll = times[1], typed[times.end() :]
        cause = f"Is that {number} rolls, or one roll multiplied by {number}?"
        return cursor.mistake(cause, start, end, f"{number}#{roll}", f"{number}*({roll})")
    other = re.sub(r"^([0-9]+)[^\W0-9](?=[0-9])", r"\1d", typed)
    cause = "That begins with no dice. Write it like 3d6, with any words after that."
    return cursor.mistake(cause, start, end, *[other] * (other != typed))


def _comment(cursor: Cursor, start: int, end: int, dice: list[Handful]) -> str:
    first, folded = cursor.folded[start], cursor.folded
    spaced = folded[start - 1] == " "
    if first == "#" or (first == "!" and spaced):
        if first == "!" and (end == start + 1 or folded[start + 1] in "+-*/!0123456789"):
            gap = len(folded[:start].rstrip())
            raise cursor.mistake("To explode, put ! straight after the dice.", gap, start + 1, "!", " #")
        return cursor.text[start + 1 : end].strip()
    if joined := _JOINED.match(folded, start):
        cause = "Are those to be added up, or rolled apart?"
        gap = len(folded[:start].rstrip())
        stop, number = max(joined.end(), joined.end(1)), digits(joined[1])
        raise cursor.mistake(cause, gap, stop, f" + {number}", f"; {number}", f" # {cursor.text[start:stop]}")
    if not spaced and (plural := re.match(r"['’]?s(?= [a-z]|[ ;]*\0| *[-+])", folded[start:])):
        raise Reworded(cursor.text[:start] + cursor.text[start + plural.end() :])
    if not spaced or first in ",)]}<>=≤≥" or _FIGURE.match(folded, start) or _SHAPED.match(folded, start):
        raise _stray(cursor, start, end, dice)
    if counts := _COUNTS.search(folded[:end] + END, start):
        text, place = cursor.text, counts.start()
        before, words, after = text[:start], text[start:place].strip(), text[place:end].strip()
        spellings = [
            before + _NAMED_TERM.sub(r"[\1] ", f" {text[start:end]}{END}").strip(END + " ") + text[end:],
            f"{before}{after} {words}".rstrip(", ") + text[end:],
            f"{before}# {text[start:]}",
        ]
        cause = "That looks like part of the roll, but it is in the comment. Move it, or put # before the comment."
        if re.match(_DIE, folded[place:]):
            spellings[1] = f"{before}{re.sub(r'(,| and| then)+$', '', words)}; {after}{text[end:]}"
        if re.fullmatch(r"\([-+] *[0-9]+\)", text[start:end].strip()):
            spellings[:2] = [before + text[start:end].strip("() ") + text[end:]]
        if re.search(r"\b(no|not|without)$", words.lower()):
            del spellings[1]
        if ignored := IGNORED.match(folded, start):
            cause = "I cannot leave out a face, but I can reroll it. If it is a comment, put # before it."
            spellings[1:-1] = [f"{before}reroll {ignored['n']}{text[ignored.end() :]}"]
        raise Mistake(cause, text, place, counts.end(), spellings[counts[0][0] not in "+-" :])
    return cursor.text[start:end].strip()


def _is_sum(cursor: Cursor, comparison: re.Match[str]) -> bool:
    """What is compared with is more than one plain number."""
    if comparison[1] not in _COMPARED:
        return False
    follows = cursor.folded[comparison.end() :]
    return bool(re.match(r" *[-+*/] *[\w(]", follows) if comparison[2] else cursor.entry_at(comparison.end()))


def _compared(cursor: Cursor, comparison: re.Match[str], gap: str) -> Mistake:
    start, end = comparison.start(), comparison.start(2)
    mistake = cursor.mistake(
        "Does a total that equals it succeed?", start, end, *(f"{gap}{word} " for word in _COMPARED[comparison[1]])
    )
    if len(mistake.spellings) == 1:
        raise Reworded(mistake.spellings[0])
    return mistake


def _compared_with_number(
    cursor: Cursor, comparison: re.Match[str], end: int, dice: list[Handful], gap: str
) -> Mistake:
    start = comparison.start()
    as_comment = f"{gap}# {cursor.text[start:end]}"
    sign, number, rest = comparison[1], int(comparison[2]), cursor.text[comparison.end() : end]
    # To some bots, > means "or more".
    least = {">": [number + 1, number], ">=": [number], "≥": [number], "=>": [number]}.get(sign, [])
    most = {"<": [number - 1, number], "<=": [number], "≤": [number], "=<": [number]}.get(sign, [])
    totals = [f"{gap}vs {n}{'+' * (len(dice[0].faces) == 100)}{rest}" for n in least]
    totals += [f"{gap}under {n}{rest}" for n in most]
    several = dice[-1].number > 1 and not dice[-1].tally and re.search(rf"{_DIE}[\w!]* *$|}} *$", cursor.folded[:start])
    if len(totals) == 1 and not several:
        raise Reworded(cursor.text[:start] + totals[0] + cursor.text[end:])
    if not several:
        return cursor.mistake(f"Does {number} itself succeed? Say what it takes.", start, end, *totals, as_comment)
    cause = "Is that a count of successes, or a total to reach? t counts the dice that reach a number."
    return cursor.mistake(cause, start, end, *(f"t{n}{rest}" for n in least), *totals, as_comment)


def _stray(cursor: Cursor, start: int, end: int, dice: list[Handful]) -> Mistake:
    first, typed = cursor.folded[start], cursor.text[start:end]
    gap = "" if cursor.folded[start - 1] == " " else " "
    as_comment = f"{gap}# {typed}"
    comparison = _COMPARISON.match(cursor.folded, start)
    if comparison and _is_sum(cursor, comparison):
        return _compared(cursor, comparison, gap)
    if comparison and comparison[2]:
        return _compared_with_number(cursor, comparison, end, dice, gap)
    if first in ")]}":
        return cursor.mistake("This bracket was never opened.", start, start + 1, "")
    if first in ".," and cursor.folded[start + 1].isdigit() and not re.match(_DIE, cursor.folded[start + 1 :]):
        return cursor.mistake("Use whole numbers, with no point or comma. For a half, divide by 2.", start, end)
    if first == ",":
        return cursor.mistake("Put ; between rolls, and # before a comment.", start, start + 1, ";", " #")
    if reach := re.match(r"([0-9]+)\+(?! *[0-9d(])", typed):
        return cursor.mistake(
            "Is that for each die, or for the total?", start, start + reach.end(), f"t{reach[1]}", f"vs {reach[0]}"
        )
    if _FIGURE.match(cursor.folded, start):
        instead = [f"{sign} {typed}" for sign in ("*" if first == "(" else "+", ";")]
        return cursor.mistake("Something is missing before this, such as + or ;.", start, end, *instead, as_comment)
    if opposed := re.match(rf"vs\.? +(?={_DIE})", cursor.folded[start:]):
        cause = "A target is a number. For an opposed roll, make both rolls and compare them."
        return cursor.mistake(cause, start, start + opposed.end(), "; ", as_comment[: opposed.end() + len(gap) + 2])
    if first == "x" and cursor.folded[start + 1] in " 0123456789":
        return cursor.mistake("Is that times, or repeats?", start, start + 1, "*", as_comment[: len(gap) + 3])
    if typed.lower() in ("min", "max") and dice[-1].number > 1:
        cause = "Is that the one die to keep, or a comment?"
        return cursor.mistake(cause, start, end, "kl1" if typed.lower() == "min" else "kh1", as_comment)
    if re.match(r"[hlb][0-9]", cursor.folded[start:]):
        side = "l" if first == "l" else "h"
        cause = "Keep those dice, or drop them?"
        return cursor.mistake(cause, start, end, f"k{side}{typed[1:]}", f"d{side}{typed[1:]}", as_comment)
    if not first.isalnum() and _SHAPED.match(cursor.folded, start):
        return cursor.mistake("The signs that I know are + - * and /. Put # before a comment.", start, end, as_comment)
    cause = "That is no modifier that I know. /help dice lists them. If it is a comment, put # before it."
    return cursor.mistake(cause, start, end, as_comment)
