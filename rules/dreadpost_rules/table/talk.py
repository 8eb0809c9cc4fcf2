"""Words that change nothing in the game."""

from typing import ClassVar

from dreadpost_rules.audience import GM, in_room, only
from dreadpost_rules.game import Command, Context, Events, State
from dreadpost_rules.model import MAIN_ROOM, Refused, Seat
from dreadpost_rules.names import tidy, unused, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.events import Said, Whispered
from dreadpost_rules.table.players import speaker


class Say(Command, kind="table.Say"):
    attends: ClassVar[bool] = False
    text: Prose
    npc: str | None = None

    def apply(self, state: State, ctx: Context) -> Events:
        if self.npc is None:
            name = speaker(state, ctx)
        elif ctx.rules.narrates(state, ctx.seat):
            name = unused(tidy(self.npc, "name"), ctx.rules.players(state).values(), "player's character")
        else:
            raise Refused("Only whoever runs the story just now can speak as an NPC. Leave that out to speak yourself.")
        room = in_room(ctx.room or MAIN_ROOM)
        if not ctx.rules.viewer(state, ctx.seat).sees(room):
            raise Refused("This is another team's channel. Speak in your own, or in the main one.")
        yield Said(to=room, author=ctx.seat, text=_words(self.text), name=name, npc=self.npc is not None)


class Whisper(Command, kind="table.Whisper"):
    seat: Seat
    text: Prose

    def apply(self, state: State, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        name = ctx.rules.players(state).get(self.seat)
        if name is None:
            raise Refused("That member is not playing in this game. /board shows who is.")
        for to in (only(self.seat), GM):
            yield Whispered(to=to, author=ctx.seat, text=_words(self.text), name=name)


def _words(text: str) -> str:
    if not (text := within(text, "post")):
        raise Refused("The post is empty. Write something and send it again.")
    return text
