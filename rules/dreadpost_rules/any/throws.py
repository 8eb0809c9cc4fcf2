"""Throwing a formula's dice, and what the table may be told of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dreadpost_rules.any.formulas import Formula
from dreadpost_rules.any.scores import BareScore
from dreadpost_rules.any.sheet_parser import label
from dreadpost_rules.any.state import AnyGame, Character
from dreadpost_rules.dice import free
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.terms import Verdict
from dreadpost_rules.game import Context
from dreadpost_rules.model import Illegal, Refused, Seat

# What a roll's working may take of a message.
ROOM = 1200


class Thrown(NamedTuple):
    totals: list[int]
    # The dice and sums, in markdown.
    working: str
    # Of each total, by its roll's own target.
    verdicts: list[Verdict | None]
    faces: list[int]


def next_occasion(state: AnyGame, seat: Seat) -> str:
    """Counts a roll of this seat's, whichever sheet it is for, and returns what fixes its dice."""
    state.rolls[seat] = state.rolls.get(seat, 0) + 1
    return f"seat {seat}/roll {state.rolls[seat]}"


def dice_for(spelt: Formula, occasion: str, ctx: Context, *, seat: Seat | None, secret: bool = False) -> Thrown:
    before, below = len(ctx.dice.thrown), ctx.dice.source(occasion, seat=seat, secret=secret)
    try:
        totals, working, met = free.throw(spelt.text, spelt.rolls, below, label, ROOM)
    except Mistake as mistake:
        # Refusing it now would let a player look at the next dice and keep them.
        totals, working, met = [], f"Void. {mistake.cause}", []
    return Thrown(totals, working, met, [face for thrown in ctx.dice.thrown[before:] for face in thrown.faces])


def in_the_open(state: AnyGame, roller: Character, spelt: Formula, occasion: str, ctx: Context) -> Thrown:
    """Throws for the actor. From a hidden sheet only totals and verdicts show, since its dice would give the bonus."""
    lucky = ctx.seat if ctx.seat in state.characters and not roller.is_secret else None
    thrown = dice_for(spelt, occasion, ctx, seat=lucky, secret=roller.is_secret)
    if not roller.is_secret:
        return thrown
    quiet = [roll.quiet for roll in spelt.rolls for _ in range(roll.repeats)]
    told = [None if silent else verdict for silent, verdict in zip(quiet, thrown.verdicts, strict=False)]
    results = zip(thrown.totals, told, strict=True)
    working = "; ".join(f"= **{total}**" + (f": **{verdict}**" if verdict else "") for total, verdict in results)
    return thrown._replace(working=working or "Void.", faces=[])


@contextmanager
def discreetly(sheet: Character, cause: str) -> Iterator[None]:
    """Puts `cause` in the place of a refusal that could quote a hidden sheet."""
    try:
        yield
    except Refused as refusal:
        if sheet.is_secret and not isinstance(refusal, BareScore):
            raise Illegal(f"{cause} {sheet.name}'s sheet is hidden, and the GM has it in /gm secrets.") from None
        raise
