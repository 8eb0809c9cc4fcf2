"""Words that look like a comment but change a roll in many games, such as "crit", "hard" and "secret"."""

import re
from copy import deepcopy
from typing import Literal

from dreadpost_rules.dice.cursor import Cursor
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.dice.targets import scaled
from dreadpost_rules.dice.terms import Chain, Roll, handfuls_in

# What a critical hit does to damage.
Doubling = Literal["double dice", "double total", "as rolled"]

_LEAD = r"(?:^|[ ,(]+)(?:(?:with|as|on|at|and) +)?(?:an? +|one +|1 +)?"
_TAIL = r"(?![\w'’-])\)?"
_SECRET = re.compile(
    r"(?:^|[ ,(]+)(?:(?:in +)?(?:secret|private)(?:ly)?|(?:(?:for|to) +)?(?:the +)?[gd]m +only"
    r"|(?:(?:whisper|hidden) +)?(?:for|to) +(?:the +)?[gd]m)(?: +(?:roll|check))?\)?$|^\(?(?:secretly|privately)\b\)?"
    r"|^\(?hidden(?: +(?:roll|check))?\)?$"
)
_PERHAPS_SECRET = re.compile(r"^\(?(?:secret|private|hidden|(?:blind|whisper(?:ed)?|[gd]m)(?=(?: +roll)?\)?$))\b\)?")
CRITICAL = re.compile(rf"{_LEAD}crit(?:s|ical(?: +hit|(?= +damage|\)?$)))?{_TAIL}(?! +(?:on|range|[0-9]))")
SHARES = {"hard": "/2", "difficult": "/2", "extreme": "/5", "easy": "*2"}
DIFFICULTY = re.compile(rf"{_LEAD}({'|'.join(SHARES)})(?: +(?:success|difficulty|roll|check))?{_TAIL}")
TENS_DIE = re.compile(rf"{_LEAD}(?:(two|2) +)?(bonus|penalty)(?: +(?:die|dice)|(?=\)?$)){_TAIL}")
# Each game has its own rule for these.
_OTHERS = re.compile(
    rf"{_LEAD}(?:[0-9]+ +)?(?:boons?|banes?|bless(?:ed)?|guidance|inspiration|edge|rote|hunger|special(?:i?ty)|pushed"
    r"|maxed|maximi[sz]ed|max(?= +damage)|resist(?:ed|ance|ant)|vulnerab(?:le|ility)|re-?roll|explode|elven +accuracy"
    r"|sneak +attack|(?:wild|bonus|penalty|extra|stress) +(?:die|dice))(?: +[0-9]+| +damage)?\)?$"
)


def without_secrecy(comment: str) -> str | None:
    """What is left of a comment that asks for a secret roll. None for any other."""
    found = _SECRET.search(comment.lower())
    return (comment[: found.start()] + comment[found.end() :]).strip() if found else None


def require_plain(
    cursor: Cursor, rolls: list[Roll], begun: int, span: tuple[int, int], aim: tuple[int, int] | None
) -> None:
    """Raises `Mistake` if the comment at `span` may be meant to change the roll that runs from `begun`.

    `rolls` are that roll's parts, and `aim` is where its target's sum stands.
    """
    text, (start, end) = cursor.text, span
    words, first = cursor.folded[start:end].rstrip(), rolls[0]
    if secrecy := _SECRET.search(words):
        words = words[: secrecy.start()] or words
    dice = text[begun:start].rstrip()
    percentile = [(each.number, len(each.faces)) for each in handfuls_in(first.term)] == [(1, 100)]
    under = bool(first.target and first.target.under)

    def cut(found: re.Match[str], changed: str = text) -> str:
        return f"{changed[: start + found.start()].rstrip()} {changed[start + found.end() :].lstrip()}".rstrip()

    def question(found: re.Match[str], cause: str, *spellings: str) -> Mistake:
        target = text[end:].partition(";")[0].partition("#")[0] if aim and aim[0] >= end else ""
        rest = text[end + len(target) :].lstrip("# ")
        comment = f"{text[:begun]}{dice} {target.strip()} # {text[start:end].strip()} {rest}"
        cause = cause.format(f"“{found[0].strip(' ,()')}”")
        return Mistake(cause, text, start + found.start(), start + found.end(), map(_tidy, (*spellings, comment)))

    def instead(found: re.Match[str], notation: str) -> str:
        return text[:begun] + notation + cut(found)[begun + len(dice) :]

    if not secrecy and (found := _PERHAPS_SECRET.search(words)):
        secret = f"{text[:start]}{text[start + found.end() : end]} secret {text[end:]}"
        raise question(found, "Does {} ask for a secret roll, or is it a comment?", secret)
    if found := CRITICAL.search(words):
        cause = "Games differ on what {} does. Double the dice, double the total, or change nothing?"
        raise question(found, cause, *(instead(found, each) for each in _doubled(rolls, dice)))
    if (under or percentile) and (found := DIFFICULTY.search(words)):
        if not (aim and under):
            raise question(found, "{} needs a target to change. Give that, as in d100 under 50/2.")
        harder = scaled(text[slice(*aim)], SHARES[found[1]])
        spelling = instead(found, harder) if aim[0] < start else cut(found, text[: aim[0]] + harder + text[aim[1] :])
        raise question(found, "Does {} change the target, or is it a comment?", spelling)
    if percentile and (found := TENS_DIE.search(words)):
        inherited = f" under {first.target.number}" if first.target and aim and aim[0] < start else ""
        raise question(
            found, "Is {} another die for the tens, or a comment?", instead(found, tens_dice(found) + inherited)
        )
    if found := _OTHERS.match(words):
        raise question(
            found, "I do not know what {} does in your game. Write it as dice, such as +1d4, or as a comment."
        )


def tens_dice(found: re.Match[str]) -> str:
    """A d100 with the bonus or penalty dice that `TENS_DIE` has found."""
    return f"({3 if found[1] else 2}d10k{'l' if found[2] == 'bonus' else 'h'}1-1)*10+1d10"


def doubled(damage: Roll, how: Doubling) -> Roll:
    if how == "double total":
        return damage._replace(term=Chain(damage.term, [("*", 2, 0)]))
    damage = deepcopy(damage)
    for dice in handfuls_in(damage.term) if how == "double dice" else ():
        dice.number *= 2
        if dice.tally:
            dice.tally.keeps = [keep._replace(number=keep.number * 2) for keep in dice.tally.keeps]
    return damage


def _doubled(rolls: list[Roll], typed: str) -> list[str]:
    """Spellings of damage with twice the dice and with twice the total. Of several parts, the last is the damage."""
    *others, damage = rolls
    if any(len(dice.faces) in (20, 100) or dice.tally for dice in handfuls_in(damage.term)):
        return []
    if others or damage.repeats > 1 or re.search("[*/]", written(damage)):
        both = doubled(damage, "double dice"), doubled(damage, "double total")
        return ["; ".join(written(each._replace(comment="")) for each in (*others, last)) for last in both]
    again = "".join(f"+{written(Roll(dice, 1, ''))}" for dice in handfuls_in(damage.term))
    return [typed + again, f"({typed})*2"]


def _tidy(spelling: str) -> str:
    return " ".join(spelling.split()).replace(" ;", ";")
