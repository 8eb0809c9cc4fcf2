"""A player's words to the GM, and the threads that they make with the GM's."""

from collections.abc import Iterable
from typing import NamedTuple

from dreadpost_rules.audience import GM, only
from dreadpost_rules.game import Command, Context, Event, Events, State, Writing
from dreadpost_rules.model import Illegal, Malformed, Seat, Unavailable
from dreadpost_rules.names import within
from dreadpost_rules.personal import CharacterName, Prose
from dreadpost_rules.table.events import Whispered
from dreadpost_rules.table.players import require_character, require_player


class WhisperedToGm(Writing, kind="table.WhisperedToGm"):
    filed = True
    name: CharacterName


class WhisperRead(Event, kind="table.WhisperRead"):
    filed = True
    seat: Seat
    name: CharacterName


class WhisperToGm(Command, kind="table.WhisperToGm"):
    attends = False
    text: Prose

    def apply(self, state: State, ctx: Context) -> Events:
        if not state.table.has_gm:
            raise Unavailable("This game has no GM to whisper to. /say speaks to the table.")
        if state.table.is_gm(ctx.actor):
            raise Illegal("You are a GM. /gm whisper writes to a player, and /gm note to yourself.")
        name, text = require_player(state, ctx), within(self.text, "whisper")
        if not text:
            raise Malformed("The whisper is empty. Write something and send it again.")
        for to in (only(ctx.seat), GM):
            yield WhisperedToGm(to=to, author=ctx.seat, text=text, name=name)


class ReadWhisper(Command, kind="table.ReadWhisper"):
    """It needs no answer. The player is not told."""

    attends = False
    seat: Seat

    def apply(self, state: State, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        yield WhisperRead(to=GM, seat=self.seat, name=require_character(state, self.seat, ctx))


class Thread(NamedTuple):
    whispers: list[Whispered | WhisperedToGm]
    unanswered: bool


def threads(events: Iterable[Event]) -> dict[Seat, Thread]:
    """Each player's, from a game's filed events. The one last written in comes last."""
    found: dict[Seat, Thread] = {}
    for event in events:
        if isinstance(event, Whispered | WhisperedToGm) and event.to.scope == "seat" and event.text:
            earlier = found.pop(event.to.number, Thread([], False)).whispers
            found[event.to.number] = Thread([*earlier, event], isinstance(event, WhisperedToGm))
        elif isinstance(event, WhisperRead) and event.seat in found:
            found[event.seat] = found[event.seat]._replace(unanswered=False)
    return found
