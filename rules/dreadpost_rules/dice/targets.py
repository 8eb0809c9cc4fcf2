"""Finds a roll's target among the words after its dice. A target is a sum of its own, with no dice in it."""

import re
from typing import NamedTuple

from dreadpost_rules.dice.cursor import Cursor
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.roller import constant
from dreadpost_rules.dice.terms import Chain, Handful, Target, Term
from dreadpost_rules.dice.wording import ARITHMETIC, DIE, SIGNS, N, Reworded, digits

_WORD = re.compile(
    r"(?:[,(] *)?(?<![a-z])(?P<word>(?:(?:vs\.?|versus|against) *)?(?:an? +)?(?P<named>dc|ac|diff(?:iculty)?)(?: +of)?"
    r"|versus|vs?\.?|against|tn|target(?: +number)?|meets?|need(?:s|ing)?|at +least|at +most|(?:roll +)?under"
    r"|below|less +than|over|above|more +than|(?:to +)?beat)(?![a-z])[ :=]*(?:my +)?"
)
_FIGURES = re.compile(r"[-+( ]*[0-9]+(?![\w]|[.,][0-9])")
_IN_WORDS = re.compile(rf"{N}(?![\w-])")
_SIDE = re.compile(
    r"(?P<side>\+| +or +(?:more|higher|over|above|better|less|lower|under|below)\b)?(?: *\))?",
)
_SHARES = {"half": "/2", "halved": "/2", "third": "/3", "quarter": "/4", "fifth": "/5", "double": "*2", "doubled": "*2"}
_SHARES |= {f"1/{part}": f"/{part}" for part in range(2, 6)}
_SHARE_OF = re.compile(rf"(?:(?:an?|one)[ -])?({'|'.join(_SHARES)}) +(?:of +)?(?:my +)?")
_SCALED = re.compile(rf",? *\(?(?:at +)?(?:an? +)?(halved|doubled|(?:{'|'.join(_SHARES)})(?=\)? *[;#\0]))\b\)?")
_TIMES = re.compile(r" *x *([0-9]+)\b")
_ANOTHER_ROLL = re.compile(rf" *(?:,|,? *(?:and then|and|then|&)) +(?={DIE})")
_BONUS = re.compile(r"(?<!\w)(?:(?P<sign>[-+]|bonus|penalty|plus|minus) *(?P<n>[0-9]+))(?!\w)")
_LONE_WORD = re.compile(r"([^\W\d][\w']*) *(?=[-+*/;#\0]|adv|dis)")


class Typed(NamedTuple):
    """A target, and where it stands in the text."""

    target: Target
    # The sum that gave its number.
    term: Term
    start: int
    # Where that sum begins and ends.
    span: tuple[int, int]


def find_target(cursor: Cursor, since: int, end: int, handfuls: list[Handful]) -> Typed | None:
    """A target among the words from `since` to `end`. It is moved to their end first."""
    text, folded = cursor.text, cursor.folded
    for found in _WORD.finditer(folded, since, end):
        if amount := _amount(cursor, found, since):
            break
    else:
        return None
    (term, span), start = amount, found.start()
    side = _SIDE.match(folded, span[1], end)
    assert side
    word, stop = " ".join(found["word"].split()), side.end()
    _reword_what_follows(cursor, span, stop)
    after = folded[stop:end].split()
    if after and not found["named"]:
        # "Over 3 crates" and "vs 3 goblins" are prose.
        if isinstance(term, int) and start > since and not word.startswith("v"):
            return None
        if isinstance(term, int) and re.fullmatch("[a-z]{3,}(?<!bonu)s", after[0]):
            mistake = cursor.mistake(f"Is {term} a target, or part of the comment?", start, stop)
            mistake.spellings = [f"{text[:at]} # {text[at:].lstrip()}".replace("  #", " #") for at in (stop, since)]
            raise mistake
    for second in _WORD.finditer(folded, stop, end):
        if other := _amount(cursor, second, since):
            words = text[second.start() : other[1][1]]
            raise cursor.mistake("A roll takes one target.", second.start(), other[1][1], "", f"# {words}")
    under = f"{word}{side['side'] or ''}".endswith(("under", "at most", "below", "less than", "less", "lower"))
    if after:
        _require_no_later_roll(cursor, stop, end)
        _require_no_later_sum(cursor, start, span, folded[stop:end], under=under)
        raise Reworded(f"{text[:start].rstrip()} {text[stop:end].strip()} {text[start:stop]} {text[end:]}")
    if not side["side"]:
        _require_one_meaning(cursor, found, stop, text[slice(*span)], handfuls)
        if beyond := word.endswith(("over", "above", "more than", "beat")) - (word in ("below", "less than")):
            term = term + beyond if isinstance(term, int) else Chain(term, [("+" if beyond > 0 else "-", 1, 0)])
    if bands := _bands(cursor, term, span, under=under):
        return Typed(bands, bands.number, start, span)
    return Typed(Target(constant(term, text), under), term, start, span)


def scaled(amount: str, by: str) -> str:
    """The spelling of a sum that is multiplied or divided."""
    return f"({amount}){by}" if re.search("[-+]", amount) else amount + by


def _amount(cursor: Cursor, found: re.Match[str], since: int) -> tuple[Term, tuple[int, int]] | None:
    """The sum after a target's word, and its place. None if that word is prose."""
    text, folded, at = cursor.text, cursor.folded, found.end()
    share = None if cursor.entry_at(at) else _SHARE_OF.match(folded, at)
    if share and _begins_sum(cursor, share.end()):
        stop = cursor.read_amount(share.end())[1]
        raise Reworded(f"{text[:at]}{scaled(text[share.end() : stop], _SHARES[share[1]])}{text[stop:]}")
    if not _begins_sum(cursor, at):
        if number := _IN_WORDS.match(folded, at):
            return int(digits(number[0])), number.span()
        if found["named"] and cursor.entry_at(found.start("named")):
            at = found.start("named")
        elif cursor.has_sheet and found["word"].startswith(("vs", "under")) and (name := _LONE_WORD.match(folded, at)):
            spellings = [f"{text[:at]}{entry}{text[name.end(1) :]}" for entry in cursor.entries_like(name[1])]
            cause = f"No entry is called “{name[1][:60]}”, and a target is a number. Or is that a comment?"
            raise Mistake(cause, text, at, name.end(1), [*spellings, f"{text[:since]}# {text[since:]}"])
        else:
            return None
    term, stop = cursor.read_amount(at)
    return term, (at, stop)


def _begins_sum(cursor: Cursor, at: int) -> bool:
    if figures := _FIGURES.match(cursor.folded, at):
        # Not "15-foot".
        return not re.match("-[a-z]", cursor.folded[figures.end() :]) or bool(cursor.entry_at(figures.end() + 1))
    entry = cursor.entry_at(len(cursor.folded) - len(cursor.folded[at:].lstrip("( ")))
    return bool(entry and entry.counts)


def _reword_what_follows(cursor: Cursor, span: tuple[int, int], stop: int) -> None:
    """Arithmetic in words belongs to the target, and more dice are another roll."""
    text, folded = cursor.text, cursor.folded
    if joined := _ANOTHER_ROLL.match(folded, stop):
        raise Reworded(f"{text[:stop]}; {text[joined.end() :]}")
    if found := _SCALED.match(folded, span[1]):
        raise Reworded(f"{text[: span[0]]}{scaled(text[slice(*span)], _SHARES[found[1]])}{text[found.end() :]}")
    if found := ARITHMETIC.match(folded, span[1] + (folded[span[1]] == " ")):
        raise Reworded(f"{text[: span[1]]} {SIGNS[found['sign']]} {digits(found['n'])}{text[found.end() :]}")


def _require_no_later_roll(cursor: Cursor, stop: int, end: int) -> None:
    """Moving the target past the words after it would give it to any roll among them."""
    text = cursor.text
    for gap in re.compile(r"(?<![-+*/ ])(?<!with)(?<!using) +").finditer(cursor.folded, stop, end):
        entry = cursor.entry_at(gap.end())
        if (entry and entry.rolls) or re.match(DIE, cursor.folded[gap.end() :]):
            before = re.sub(r"(?:,| and| then)+$", "", text[stop : gap.start()]).strip(" ,")
            spellings = [f"{text[:stop]}; {text[gap.end() : end]} {before}".strip() + text[end:]]
            if not before:
                raise Reworded(spellings[0])
            spellings.append(f"{text[:stop]} # {text[stop:].lstrip(' ,')}")
            raise Mistake("Is that another roll, or a comment?", text, gap.end(), end, spellings)


def _require_no_later_sum(cursor: Cursor, start: int, span: tuple[int, int], after: str, *, under: bool) -> None:
    """Arithmetic among the words `after` a target would go to the dice, and may be meant for the target."""
    text = cursor.text
    if under and (times := _TIMES.match(cursor.folded, span[1])):
        rest, amount = text[times.end() :], scaled(text[slice(*span)], f"*{times[1]}")
        spellings = [text[: span[0]] + amount + rest, f"{times[1]}#{text[: span[1]]}{rest}"]
        raise Mistake("Is that the target multiplied, or repeats?", text, *times.span(), spellings)
    if (bonus := _BONUS.search(after)) and (under or after[: bonus.start()].strip() not in ("", "adv", "dis")):
        found = _BONUS.search(cursor.folded, span[1] + 1)
        raise _whose_bonus(cursor, found or bonus, start, span[1])


def _whose_bonus(cursor: Cursor, bonus: re.Match[str], start: int, stop: int) -> Mistake:
    change = f"{'+' if bonus['sign'] in ('+', 'bonus', 'plus') else '-'}{bonus['n']}"
    text = cursor.text[: bonus.start()].rstrip().removesuffix(" with") + cursor.text[bonus.end() :]
    text = text.replace("( ", "(").replace(" ()", "").rstrip()
    spellings = [f"{text[:stop]}{change}{text[stop:]}", f"{text[:start].rstrip()}{change} {text[start:]}"]
    return Mistake(f"Is {change} for the target, or for the dice?", cursor.text, *bonus.span(), spellings)


def _require_one_meaning(cursor: Cursor, found: re.Match[str], stop: int, amount: str, handfuls: list[Handful]) -> None:
    word = found["word"]
    either_way = not found["named"] and word.startswith(("v", "against", "tn", "target"))
    if either_way and [len(dice.faces) for dice in handfuls] == [100]:
        cause = "Percentile dice often have to roll under. Which is it?"
        raise cursor.mistake(cause, found.start(), stop, f"under {amount}", f"vs {amount}+")
    is_pool = len(handfuls) == 1 and handfuls[0].number > 1 and not handfuls[0].tally
    if is_pool and word.startswith(("tn", "target", "diff")):
        cause = "Is that for each die, or for the total?"
        raise cursor.mistake(cause, found.start(), stop, f"t{amount}", f"vs {amount}")


def _bands(cursor: Cursor, term: Term, span: tuple[int, int], *, under: bool) -> Target | None:
    """In "vs 7/10" the slash parts a partial success from a full one, and in "under 50/5" it divides."""
    if (ends := re.fullmatch("([0-9]+)-([0-9]+)", cursor.folded[slice(*span)])) and int(ends[1]) < int(ends[2]):
        cause = "Is that the range of a partial success, or a subtraction?"
        raise cursor.mistake(cause, *span, f"{ends[1]}/{int(ends[2]) + 1}", f"({ends[0]})")
    if not (isinstance(term, Chain) and re.fullmatch("[0-9 ]+(?:/[0-9 ]+)+", cursor.folded[slice(*span)])):
        return None
    first, *others = map(int, cursor.folded[slice(*span)].split("/"))
    if len(others) == 1 and others[0] <= min(first // 2, 10):
        return None
    if len(others) == 1 and not under:
        return Target(max(first, *others), partial=min(first, *others))
    cause = "Are those several targets, or a division? Give one, or two as in vs 7/10."
    raise cursor.mistake(cause, *span, *map(str, (first, *others)), f"({cursor.text[slice(*span)]})")
