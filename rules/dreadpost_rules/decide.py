"""The one way in which a game changes."""

from typing import Any, NamedTuple

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Event, Events, Rules, State
from dreadpost_rules.model import Stale, Unavailable
from dreadpost_rules.table import clock, motions, scenes
from dreadpost_rules.table.attendance import make_move
from dreadpost_rules.table.events import Finished
from dreadpost_rules.table.prepared import telling
from dreadpost_rules.table.undo import recording_step


class Outcome(NamedTuple):
    events: list[Event]
    # Where to keep the state from before this move, if it can be undone.
    slot: int | None


def decide(state: State, command: Command, ctx: Context) -> Outcome:
    """Makes a move, changing `state`. After an exception that state is spoilt, and the caller throws it away.

    Every move starts from a state freshly read from storage, so a defensive copy would only cost time.
    """
    require_game(ctx.rules, command.family)
    require_fresh(ctx.rules, state, ctx.prompt)
    scenes.enter(state.table, ctx)
    played = _play(state, command, ctx)
    if state.table.channels:
        played = scenes.kept_private(played, state, ctx)
    events = list(recording_step(telling(played, state, ctx), ctx.move, state.table))
    state.table.luck.count(ctx.move, ctx.dice.thrown, (event.to for event in events))
    if state.table.channels:
        events += list(scenes.diverted(events, state.table))
    clock.set_deadlines(state, ctx)
    return Outcome(events, next((slot for move, slot, _ in state.table.steps[-1:] if move == ctx.move), None))


def require_game(rules: Rules[Any], family: str) -> None:
    if family not in ("table", rules.name):
        raise Unavailable(f"That is no part of {rules.title}, which this channel plays. /help lists what is.")


def require_fresh(rules: Rules[Any], state: State, prompt: str) -> None:
    if prompt and prompt not in (state.table.phase, *(wait.prompt for wait in clock.waits(rules, state))):
        raise Stale("That is out of date: the game has moved on, and nothing was spent. /board shows how it stands.")


def _play(state: State, command: Command, ctx: Context) -> Events:
    in_play = state.table.phase == "playing"
    if ctx.actor is None:
        yield from command.apply(state, ctx)
    else:
        yield from (scenes.make_move_in_channel if ctx.channel else make_move)(command, state, ctx)
    yield from motions.count(state, ctx)
    if state.table.phase == "playing" and not (state.table.dormant or state.table.x_card):
        yield from ctx.rules.settle(state, ctx)
    if in_play and state.table.phase == "over":
        yield Finished(to=EVERYONE, host=state.table.host)
    for seat in state.table.statuses.keys() - ctx.rules.characters(state).keys() if state.table.statuses else ():
        del state.table.statuses[seat]
