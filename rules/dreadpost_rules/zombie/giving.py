"""Handing a tool to another survivor. It takes no action."""

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal
from dreadpost_rules.names import one_of
from dreadpost_rules.zombie.events import ToolGiven
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.survivors import tool_name


class GiveTool(Command, kind="zombie.GiveTool"):
    tool: str
    to: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        giver, seat = state.acting(ctx), state.named(self.to)
        taker, tool = state.survivors[seat], one_of(self.tool, giver.tools, "tool of yours")
        if taker is giver or taker.fate != "alive" or taker.leaving:
            raise Illegal("A tool goes to another survivor who is alive and staying. /board shows who is.")
        if state.mission and state.team_of(seat) != state.team_of(ctx.seat):
            raise Illegal(f"{taker.name} is not on your team. Give it when the mission is over.")
        taker.tools.append(tool_name(tool, taker.traits))
        giver.tools.remove(tool)
        if giver.tagged and giver.tagged.tools.count(tool) > giver.tools.count(tool):
            giver.tagged.tools.remove(tool)
        yield ToolGiven(to=EVERYONE, name=giver.name, tool=tool, taker=taker.name)
