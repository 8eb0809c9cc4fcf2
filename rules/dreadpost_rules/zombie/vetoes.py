"""Vetoes of a tool or a narration (rules 5 and 14). With no GM they go to a vote."""

from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import MAIN_ROOM, Duplicate, Illegal, NotFound, Untimely
from dreadpost_rules.names import one_of, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.zombie.events import NarrationVetoed, ToolVetoed
from dreadpost_rules.zombie.state import SCAVENGED, Roll, Zombie

REASON_LIMIT = 300


class VetoTool(Decision, kind="zombie.VetoTool"):
    survivor: str
    tool: str
    reason: Prose = ""

    def question(self, state: Zombie, ctx: Context) -> str:
        state.table.require_phase("lobby", "playing")
        within(self.reason, "reason", REASON_LIMIT)
        if state.veiled and not state.table.has_gm:
            raise Untimely("Rivals cannot see each other's tools during a mission. Ask again when it is over.")
        return f"Veto {state.survivors[state.named(self.survivor)].name}'s {self._tool(state)}?"

    def carry(self, state: Zombie, ctx: Context) -> Events:
        seat, tool = state.named(self.survivor), self._tool(state)
        survivor = state.survivors[seat]
        survivor.tools[survivor.tools.index(tool)] = SCAVENGED
        survivor.tagged = None
        yield ToolVetoed(to=EVERYONE, seat=seat, name=survivor.name, tool=tool, reason=self.reason.strip())

    def _tool(self, state: Zombie) -> str:
        tools = state.survivors[state.named(self.survivor)].tools
        return one_of(self.tool, (tool for tool in tools if tool != SCAVENGED), "tool of theirs")


class VetoNarration(Decision, kind="zombie.VetoNarration"):
    survivor: str
    reason: Prose = ""
    # Strikes the action: its dice no longer count, and what it spent comes back.
    void: bool = False

    def question(self, state: Zombie, ctx: Context) -> str:
        state.table.require_phase("playing")
        within(self.reason, "reason", REASON_LIMIT)
        roll = self._roll(state)
        if roll.room != MAIN_ROOM and not state.table.has_gm:
            raise Illegal("The table has not seen that roll, so it cannot vote on it.")
        if self.void and roll.leads and roll.target.startswith("attack"):
            raise Illegal("An attack cannot be voided once it is made. Take it back with /game undo.")
        if roll.vetoed and not self.void:
            raise Duplicate(
                f"{roll.name}'s narration is under a veto already. To strike the action, veto it with void."
            )
        return f"Void {roll.name}'s action?" if self.void else f"Ask {roll.name} for a new narration?"

    def carry(self, state: Zombie, ctx: Context) -> Events:
        roll = self._roll(state)
        survivor = state.survivors[roll.seat]
        roll.vetoed, roll.void = not self.void, self.void
        survivor.tagged, survivor.ready = None, survivor.ready and self.void
        if self.void:
            survivor.refund(roll)
        yield NarrationVetoed(
            to=in_room(roll.room), seat=roll.seat, name=roll.name, reason=self.reason.strip(), void=self.void
        )

    def _roll(self, state: Zombie) -> Roll:
        seat = state.named(self.survivor)
        roll = state.action_of(seat)
        if roll is None or roll.void:
            raise NotFound(f"{state.survivors[seat].name} has no roll today to veto. To veto a tool, name the tool.")
        return roll
