"""Taking a move back. The dice are keyed by occasion, so making it again throws the same ones."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from dreadpost_rules.audience import Audience
from dreadpost_rules.game import Context, Event, Events, State, Writing
from dreadpost_rules.model import NotFound, Seat, Stale
from dreadpost_rules.names import listed
from dreadpost_rules.table import clock
from dreadpost_rules.table.desk import ActedFor
from dreadpost_rules.table.events import Said, Undone
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.table.state import Gist, Step, Table

DEPTH = 30
_SLOTS = frozenset(range(DEPTH))


def recording_step(events: Events, move: int, table: Table) -> Events:
    """Fills in a move's step as it is made, so that an undo voted through in that same move knows of it."""
    sealed, gists = False, list[Gist]()
    for event in events:
        if event.final:
            table.steps = []
        # The state from before such a move must never come back.
        sealed = sealed or event.final or isinstance(event, Undone)
        if not sealed and (gist := event.gist()):
            if not gists:
                kept = table.steps[1 - DEPTH :]
                free = min(_SLOTS.difference([slot for _, slot, _ in kept]))
                table.steps = [*kept, (move, free, gists)]
            gists.append((*event.to, gist))
        yield event


def last_step(table: Table) -> Step | None:
    """What an undo would take back. Whoever asks for one can only point at what they have seen."""
    return next((step for step in map(Step._make, reversed(table.steps)) if _seen(step, table)), None)


def _seen(step: Step, table: Table) -> list[str]:
    """A private scene's move can be undone, and the question does not say what it was."""
    return [
        "a move in a private scene" if to.added and to.number not in table.open_rooms else gist
        for to, gist in step.seen
        if to.public or to.added or (table.has_gm and to.scope != "seat")
    ]


def _counted(gists: Iterable[str]) -> list[str]:
    return [gist if times == 1 else f"{gist} (×{times})" for gist, times in Counter(gists).items()]


def words_left(events: Iterable[Event], players: Mapping[Seat, str]) -> Events:
    """What an undone move still adds to the story: its prose, without the dice and numbers that came with it."""
    events = list(events)
    by_gm = any(isinstance(event, ActedFor) for event in events)
    for event in events:
        if not isinstance(event, Writing):
            continue
        if event.family == "table" and not isinstance(event, ActedFor):
            yield event
        elif event.text:
            name = event.voice() or getattr(event, "name", "") or players.get(event.author, "Narrator")
            yield Said(to=event.to, author=event.author, text=event.text, name=f"The GM, for {name}" if by_gm else name)


class Undo(Decision, kind="table.Undo"):
    confirms = personal = True
    # The step that was last when the undo was asked for, so that a later move is never taken back unseen.
    move: int | None

    def question(self, state: State, ctx: Context) -> str:
        table = state.table
        table.require_phase("lobby", "playing", "over")
        step = last_step(table)
        if step is None:
            raise NotFound(
                f"There is nothing to undo. It reaches back {DEPTH} moves, but not past the start of play, "
                "a new deal of cards, or a change of seats or teams."
            )
        if step.move != self.move:
            raise Stale("Another move has been made since that undo was asked for. Use /game undo again.")
        return f"Take back {listed(_counted(_seen(step, table)))}? Any dice will fall the same way again."

    def carry(self, state: State, ctx: Context) -> Events:
        table, step = state.table, last_step(state.table)
        assert ctx.recall and step
        earlier, secretly = ctx.recall(step.slot), all(to.secret for to, _ in step.seen)
        undone = [step] if secretly else table.steps[table.steps.index(step) :]
        table.steps = [kept for kept in table.steps if kept not in undone]
        ctx.rules.rewind(state, earlier, secretly=secretly)
        if not secretly:
            _rewind_table(table, earlier.table, ctx)
            for scene in table.scenes:
                scene.told = scene.told if scene.told < step.move else 0
            hear_again(state, step.move, ctx)
        told: dict[Audience, list[str]] = {}
        for to, gist in (seen for gone in undone for seen in Step(*gone).seen):
            told.setdefault(to, []).append(gist)
        for to, gists in told.items():
            yield Undone(to=to, since=step.move, alone=secretly, gists=_counted(gists))


def hear_again(state: State, since: int, ctx: Context) -> None:
    """Counts the posts made from this move on, in a game that has been rewound to before it."""
    table = state.table

    def awaited() -> set[Seat]:
        return {seat for wait in clock.waits(ctx.rules, state)[:1] for seat in wait.seats}

    posts = sorted((move, seat) for seat, move in table.heard.items() if move >= since and table.phase == "playing")
    asked = awaited()
    for move, seat in posts:
        # The undone move's own post must not end the same turn again, or nothing would have been taken back.
        if move > since or asked - {seat}:
            ctx.rules.heard(state, replace(ctx, actor=seat))
        else:
            del table.heard[seat]
    counted = asked - awaited()
    table.excused = sorted({*table.excused, *(seat for _, seat in posts)} - counted)


def _rewind_table(table: Table, earlier: Table, ctx: Context) -> None:
    table.phase, table.motions, table.luck = earlier.phase, [], earlier.luck
    table.statuses = earlier.statuses
    # A deadline that is taken back was never missed, but whoever has come back stays back.
    table.benched = [seat for seat in table.benched if seat in earlier.benched]
    table.missed = {seat: min(n, earlier.missed[seat]) for seat, n in table.missed.items() if seat in earlier.missed}
    for deadline in table.deadlines.values():
        clock.postpone(deadline, ctx.now + table.pace.grace, ctx.now)
