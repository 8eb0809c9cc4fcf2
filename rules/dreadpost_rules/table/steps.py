"""Runs a move of several steps, and keeps the dice already thrown if a later step is refused.

A refusal spends no die, so neither its words nor the fact of it may depend on one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from dreadpost_rules.audience import Audience
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Context, Event, Events, State
from dreadpost_rules.model import Refused, Unconfirmed
from dreadpost_rules.personal import CharacterName, Prose
from dreadpost_rules.table.players import speaker

S = TypeVar("S", bound=State)
# Past this many of one occasion a rehearsal's dice vary, so that exploding and rerolling come to an end.
MOST_EXTREME = 20


class StoppedShort(Event, kind="table.StoppedShort"):
    """The dice stand, and the rest of the move was not made."""

    name: CharacterName
    cause: Prose
    # The cause is a question, which the rest would have to be confirmed against.
    asks: bool


class _ExtremeDice(Dice):
    def __init__(self, *, high: bool) -> None:
        super().__init__(b"", 0)
        self._high = high

    def _face(self, occasion: str, sides: int, index: int) -> int:
        if index >= MOST_EXTREME:
            return super()._face(occasion, sides, index)
        return sides if self._high else 1


def in_steps(
    steps: Sequence[Callable[[S, Context], Events]],
    state: S,
    ctx: Context,
    to: Audience,
    last_is_sure: Callable[[], bool] = lambda: False,
) -> Events:
    """Makes each step in turn. No step may be refused for its own dice.

    What is refused alike with the lowest dice and the highest is refused whole, before any real die.
    Otherwise the dice that have been thrown stand, and `to` is told of the step that they ruled out.
    The last step needs no rehearsal while `last_is_sure` says that it could not be refused.
    """
    # This comes first, or a step built to fail on some faces would tell of the real dice without spending them.
    low = rehearse(steps, state, ctx, high=False) if steps[2:] or (steps[1:] and not last_is_sure()) else None
    if low and str(low) == str(rehearse(steps, state, ctx, high=True)):
        raise low
    before = len(ctx.dice.thrown)
    for step in steps:
        at_risk = len(ctx.dice.thrown) > before and not (step is steps[-1] and last_is_sure())
        if at_risk and (objection := rehearse([step], state, ctx, high=False)):
            asks = isinstance(objection, Unconfirmed)
            yield StoppedShort(to=to, name=speaker(state, ctx), cause=str(objection), asks=asks)
            return
        yield from step(state, ctx)


def rehearse(
    steps: Sequence[Callable[[S, Context], Events]], state: S, ctx: Context, *, high: bool
) -> Refused | Unconfirmed | None:
    """Makes the steps on a copy of the game, and returns what stops them."""
    # This takes under a third of the time of a deep copy.
    copy, rehearsal = state.model_validate_json(state.model_dump_json()), replace(ctx, dice=_ExtremeDice(high=high))
    try:
        for step in steps:
            list(step(copy, rehearsal))
    except (Refused, Unconfirmed) as objection:
        return objection
    return None
