"""Writes a roll in the one spelling that shows how it was read."""

from collections.abc import Callable

from dreadpost_rules.dice.terms import (
    Bracketed,
    Chain,
    Handful,
    Labelled,
    Negated,
    Pool,
    Roll,
    Tally,
    Term,
    handfuls_in,
)

# An asterisk would be taken for italics.
_SIGNS = {"+": " + ", "-": " - ", "*": " × ", "/": " ÷ "}


def spelt(term: Term, escape: Callable[[str], str] = str, gap: str = "") -> str:
    """`gap` marks each place where the roller has faces to show, in its order. `escape` is for labels."""
    if isinstance(term, Handful):
        return f"{term.number}{term.kind}{'' if term.plain else _modifiers(term)}{gap}"
    if isinstance(term, int):
        return str(term)
    if isinstance(term, Chain):
        text = spelt(_bound(term.first) if term.rest[0][0] in "*/" else term.first, escape, gap)
        for sign, part, _ in term.rest:
            loose = sign == "+" or (sign == "-" and isinstance(part, Chain) and part.rest[0][0] in "*/")
            text += _SIGNS[sign] + spelt(part if loose else _bound(part), escape, gap)
        return text
    if isinstance(term, Negated):
        return f"-{spelt(_bound(term.term), escape, gap)}"
    if isinstance(term, Bracketed):
        return f"({spelt(term.term, escape, gap)})"
    if isinstance(term, Labelled):
        return f"{spelt(_bound(term.term), escape, gap)} [{escape(term.label)}]"
    if isinstance(term, Pool):
        return f"{{{spelt(term.term, escape, gap)}}}{_tally(term.tally)}"
    return f"{{{', '.join(spelt(part, escape, gap) for part in term.terms)}}}{_tally(term.tally)}{gap}"


def written(roll: Roll) -> str:
    """Notation that reads as this roll, without its secrecy."""
    text = spelt(roll.term).replace(" [", "[")
    for sign, shown in _SIGNS.items():
        text = text.replace(shown, sign)
    if (target := roll.target) and target.partial is not None:
        text += f" vs {target.partial}/{target.number}"
    elif target:
        text += f" {'under' if target.under else 'vs'} {target.number}"
    if target and not target.under and any(len(dice.faces) == 100 for dice in handfuls_in(roll.term)):
        text += "+"
    return f"{roll.repeats}#" * (roll.repeats > 1) + text + f" # {roll.comment}" * bool(roll.comment)


def _bound(term: Term) -> Term:
    """An entry's sum has no brackets of its own, and needs them beside a tighter sign."""
    return Bracketed(term) if isinstance(term, Chain) else term


def _modifiers(dice: Handful) -> str:
    text = ""
    if dice.rerolls:
        text += ("rr" if dice.repeatedly else "ro") + _faces(dice.rerolls, dice.faces)
    if dice.explodes:
        text += "!" + "!" * dice.compounding + "p" * dice.penetrating
        text += "" if dice.explodes == dice.faces[-1:] else _faces(dice.explodes, dice.faces)
    if dice.least is not None:
        text += f"mi{dice.least}"
    if dice.most is not None:
        text += f"ma{dice.most}"
    return text + _tally(dice.tally) if dice.tally else text


def _faces(some: range, faces: range) -> str:
    if len(some) == 1:
        return str(some[0])
    return f"<={some[-1]}" if some[0] == faces[0] else f">={some[0]}"


def _tally(tally: Tally) -> str:
    text = "".join([f"{how}{number}" for how, number in tally.keeps])
    if tally.target is not None:
        text += f"t{tally.target}"
    return text if tally.failure is None else f"{text}f{tally.failure}"
