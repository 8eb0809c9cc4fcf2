"""Things done beside the game, which it only keeps or passes on."""

from typing import ClassVar

from dreadpost_rules.audience import GM, in_room, only
from dreadpost_rules.game import Command, Context, Events, State, Writing
from dreadpost_rules.model import MAIN_ROOM, Instant, Refused, Seat
from dreadpost_rules.names import within
from dreadpost_rules.table.events import Said
from dreadpost_rules.table.players import called, speaker


class Confided(Writing, kind="table.Confided"):
    """A secret free roll. Its dice are not the game's."""

    name: str
    # Empty in the roller's own copy of a roll for the GM alone.
    result: str


class Confide(Command, kind="table.Confide"):
    attends: ClassVar[bool] = False
    result: str
    blind: bool
    text: str = ""

    def apply(self, state: State, ctx: Context) -> Events:
        name, text = speaker(state, ctx), within(self.text, "narration")
        yield Confided(to=GM, author=ctx.seat, text=text, name=name, result=self.result)
        if not state.table.is_gm(ctx.actor):
            result = "" if self.blind else self.result
            yield Confided(to=only(ctx.seat), author=ctx.seat, text=text, name=name, result=result)


class PostKept(Said, kind="table.PostKept"):
    """An ordinary message, taken into the story. It is in the channel already, so it is not posted again."""

    filed: ClassVar[bool] = True
    message: int
    posted: Instant


class KeepPost(Command, kind="table.KeepPost"):
    attends: ClassVar[bool] = False
    # Whoever wrote it.
    guest: Seat = 0
    message: int
    posted: Instant
    text: str

    def apply(self, state: State, ctx: Context) -> Events:
        table, room = state.table, in_room(ctx.room or MAIN_ROOM)
        if ctx.seat != self.guest and not table.in_charge(ctx.seat):
            raise Refused("Only its writer, the host or a GM can add a post to the story. Ask one of them.")
        name = called(state, self.guest, ctx)
        if name is None:
            raise Refused("Only posts by this game's players and GM can go in its story. Mine are there already.")
        if not ctx.rules.viewer(state, ctx.seat).sees(room):
            raise Refused("This is another team's channel. Add posts from your own, or from the main one.")
        if not (text := within(self.text, "post")):
            raise Refused("That post has no text, and only text goes in the story.")
        yield PostKept(to=room, author=self.guest, text=text, name=name, message=self.message, posted=self.posted)
