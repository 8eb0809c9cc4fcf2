"""Holds the story still while the X-card is up. It goes by roles alone, since nothing knows who played the card."""

from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Command, Context, Events, State
from dreadpost_rules.model import Seat, Untimely
from dreadpost_rules.table.motions import Decision

# The table's own commands that play the story.
_PLAYING = ("table.ThrowTagged", "table.Dawn", "table.ActFor")


class Stopped(Untimely):
    def __init__(self) -> None:
        super().__init__("The X-card has stopped play, so that must wait. Nothing was spent. /next shows the ways on.")


class _NoDice(Dice):
    def _face(self, occasion: str, sides: int, index: int) -> int:
        raise Stopped


def require_running(state: State) -> None:
    if state.table.x_card:
        raise Stopped


def unless_stopped(command: Command, made: Events, state: State, ctx: Context) -> Events:
    """Lets the table decide things, and a GM make any change that throws no dice and calls on nobody."""
    held = state.table.x_card and (command.family != "table" or command.kind in _PLAYING)
    if not held or isinstance(command, Decision):
        yield from made
    elif command.kind in _PLAYING or not state.table.is_gm(ctx.actor):
        raise Stopped
    else:
        before, dice, ctx.dice = _called(state, ctx), ctx.dice, _NoDice(b"", 0)
        yield from made
        ctx.dice = dice
        if _called(state, ctx) - before:
            raise Stopped


def _called(state: State, ctx: Context) -> set[tuple[str, Seat]]:
    return {(wait.prompt, seat) for wait in ctx.rules.waits(state) for seat in wait.seats}
