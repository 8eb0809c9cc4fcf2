"""Things done beside the game, which it only keeps or passes on."""

import zlib

from pydantic import Field

from dreadpost_rules.audience import GM, in_room, only
from dreadpost_rules.game import Command, Context, Event, Events, State, Writing
from dreadpost_rules.model import MAIN_ROOM, Forbidden, Illegal, Instant, Malformed, Seat
from dreadpost_rules.names import within
from dreadpost_rules.personal import CharacterName, Prose
from dreadpost_rules.table.events import Said
from dreadpost_rules.table.players import called, speaker
from dreadpost_rules.table.rolling import RollResult


class SecretRollMade(RollResult, Writing, kind="table.Confided"):
    """A secret free roll. Its dice are not the game's."""

    filed = True
    name: CharacterName
    # Empty in the roller's own copy of a roll for the GM alone.
    result: Prose


class SecretRoll(Command, kind="table.Confide"):
    attends = False
    result: Prose
    blind: bool
    text: Prose = ""

    def apply(self, state: State, ctx: Context) -> Events:
        name, text = speaker(state, ctx), within(self.text, "narration")
        yield SecretRollMade(to=GM, author=ctx.seat, text=text, name=name, result=self.result)
        if not state.table.is_gm(ctx.actor):
            result = "" if self.blind else self.result
            yield SecretRollMade(to=only(ctx.seat), author=ctx.seat, text=text, name=name, result=result)


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


class Posted(Said, kind="table.Posted"):
    """An ordinary message, as part of the story. It is in the channel already, so it is not posted again."""

    message: int
    # The addresses of its pictures.
    images: list[Prose] = Field(default_factory=list)
    # When the message had last been edited, at the time that these words were read from it.
    edited: float = 0
    # Of the message's words as of that edit, since its writer may have changed the story's copy alone.
    checksum: int | None = None
    # Its brackets made this move.
    plays: bool = False
    # The name under which a proxy bot sent it.
    proxy: Prose = ""
    # Nobody saw its writer send it: they are known by that name, or have said that it is theirs.
    presumed: bool = False


class EpiloguePosted(Posted, kind="table.EpiloguePosted"):
    """One that tells what became of its writer's character."""


class PostKept(Posted, kind="table.PostKept"):
    """One that was added to the story afterwards."""

    filed = True
    posted: Instant


class Pictured(Posted, kind="table.Pictured"):
    """The picture of a /say. Its message is the bot's, since a command's attachment expires."""


class FreeRolled(Event, kind="table.FreeRolled"):
    """A free roll in a post. Its dice are not the game's."""

    name: CharacterName
    result: Prose
    # The game awaited its maker, who may think that this was their move.
    mistakable: bool = False


class FromMessage(Command, kind=None):
    """The rules pass these numbers on without knowing what they mean."""

    attends = False
    message: int
    channel: int = 0


class KeepPost(FromMessage, kind="table.KeepPost"):
    # Whoever wrote it.
    guest: Seat = 0
    posted: Instant
    text: Prose
    images: list[Prose] = Field(default_factory=list, exclude=True)
    edited: float = 0

    def apply(self, state: State, ctx: Context) -> Events:
        table, room = state.table, in_room(ctx.room or MAIN_ROOM)
        if ctx.seat != self.guest and not table.in_charge(ctx.seat):
            raise Forbidden("Only its writer, the host or a GM can add a post to the story. Ask one of them.")
        name = called(state, self.guest, ctx)
        if name is None:
            raise Illegal("Only posts by this game's players and GM can go in its story. Mine are there already.")
        if not ctx.rules.viewer(state, ctx.seat).sees(room):
            raise Forbidden("This is another team's channel. Add posts from your own, or from the main one.")
        if not ((text := within(self.text, "post")) or self.images):
            raise Malformed("That post has nothing for the story, which takes only text, and no aside or move.")
        source = self.model_dump(include={"message", "posted", "edited"}) | {"images": self.images}
        yield PostKept(to=room, author=self.guest, text=text, name=name, checksum=checksum(self.text), **source)
