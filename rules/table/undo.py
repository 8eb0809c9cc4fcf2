"""Taking a move back. The dice are keyed by occasion, so making it again throws the same ones."""

from collections.abc import Sequence
from typing import ClassVar

from rules.audience import Audience
from rules.game import Context, Event, Events, State
from rules.model import Refused
from rules.names import listed
from rules.table.events import Undone
from rules.table.motions import Decision
from rules.table.state import Step, Table

DEPTH = 30


def note_step(table: Table, events: Sequence[Event], move: int) -> Step | None:
    """Remembers a move for undo, if it is one that can be undone."""
    gists: dict[Audience, str] = {}
    for event in events:
        if event.final:
            table.steps = []
            return None
        if event.to not in gists and (gist := event.gist()):
            gists[event.to] = gist
    if not gists:
        return None
    slot = (table.steps[-1].slot + 1) % DEPTH if table.steps else 0
    table.steps = [*table.steps[1 - DEPTH :], Step(move=move, slot=slot, gists=list(gists.items()))]
    return table.steps[-1]


def last_step(table: Table) -> Step | None:
    """What an undo would take back. A table with no GM can only point at what it has seen."""
    seen = (step for step in reversed(table.steps) if table.has_gm or not all(to.secret for to, _ in step.gists))
    return next(seen, None)


class Undo(Decision):
    confirms: ClassVar[bool] = True
    # The step that was last when the undo was asked for, so that a later move is never taken back unseen.
    move: int | None

    def question(self, state: State, ctx: Context) -> str:
        table = state.table
        table.require_phase("lobby", "playing", "over")
        step = last_step(table)
        if step is None:
            raise Refused(f"There is nothing to undo: it reaches back {DEPTH} moves, and not past a change of seats.")
        if step.move != self.move:
            raise Refused("Another move has been made since that undo was asked for. Use /game undo again.")
        gists = dict.fromkeys(gist for to, gist in step.gists if table.has_gm or not to.secret)
        return f"Take back {listed(gists)}? Any dice will fall the same way again."

    def carry(self, state: State, ctx: Context) -> Events:
        table = state.table
        assert ctx.recall and self.move is not None
        undone = [step for step in table.steps if step.move >= self.move]
        earlier = ctx.recall(undone[0].slot)
        for field in type(state).model_fields.keys() - {"table"}:
            setattr(state, field, getattr(earlier, field))
        table.phase, table.missed, table.benched = earlier.table.phase, earlier.table.missed, earlier.table.benched
        table.steps, table.motions, table.deadlines = table.steps[: -len(undone)], [], {}
        ctx.rules.rewound(state)
        told: dict[Audience, list[str]] = {}
        for to, gist in (seen for step in undone for seen in step.gists):
            told.setdefault(to, []).append(gist)
        for to, gists in told.items():
            yield Undone(to=to, since=self.move, gists=gists)
