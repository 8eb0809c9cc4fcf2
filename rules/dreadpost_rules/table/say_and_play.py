"""A /say with moves in its double brackets."""

from typing import Any

from pydantic import Field

from dreadpost_rules.audience import in_room
from dreadpost_rules.game import Context, Events, State
from dreadpost_rules.model import MAIN_ROOM
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.events import Said
from dreadpost_rules.table.players import speaker
from dreadpost_rules.table.talk import BadDice, HearPost, Say


class SayAndPlay(Say, kind="table.SayAndPlay"):
    # Its brackets, as an ordinary message with no words would bring them. The journal keeps only their `given`.
    brackets: dict[str, Any] = Field(default_factory=dict, exclude=True)
    given: list[Prose] = Field(default_factory=list)

    def packed(self) -> dict[str, Any]:
        """With its brackets, which a move that awaits Confirm still needs."""
        return super().packed() | {"brackets": self.brackets}

    def apply(self, state: State, ctx: Context) -> Events:
        post, name = HearPost(message=0, **self.brackets), speaker(state, ctx)
        if post.flaw:
            raise BadDice(post.flaw)
        events = list(super().apply(state, ctx))
        blank = Said(to=in_room(ctx.room or MAIN_ROOM), author=ctx.seat, text="", name=name, npc=False)
        said = next((event for event in events if isinstance(event, Said)), blank)
        yield from events
        yield from post.free_rolls(state, ctx, said.name)
        yield from post.make_moves(state, ctx, said.text, said)
        self.given = post.given

    def told(self, blank: Said) -> Events:
        return super().told(blank) if self.text else iter(())
