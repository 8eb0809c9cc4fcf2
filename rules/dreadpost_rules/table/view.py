"""What anyone may know of the table. Each game's view has one as its `table`."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from dreadpost_rules.audience import Viewer
from dreadpost_rules.game import Rules, State
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.table import clock
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.state import Phase


class Awaited(NamedTuple):
    prompt: str
    seats: tuple[Seat, ...]
    stake: str
    due: Instant | None


class OpenMotion(NamedTuple):
    number: int
    prompt: str
    question: str
    ayes: int
    noes: int


class ChosenRule(NamedTuple):
    name: str
    value: str
    meaning: str
    usual: bool


@dataclass(frozen=True, slots=True)
class TableView:
    viewer: Viewer
    game: str
    title: str
    phase: Phase
    host: Seat
    has_gm: bool
    deputies: tuple[Seat, ...]
    players: dict[Seat, str]
    house_rules: tuple[ChosenRule, ...]
    content_limits: str
    chat: bool
    last_word: bool
    statuses: dict[Seat, str]
    pace: Pace
    by_hand: bool
    paused_until: Instant | None
    dormant: bool
    away: dict[Seat, Instant]
    benched: tuple[Seat, ...]
    waits: tuple[Awaited, ...]
    motions: tuple[OpenMotion, ...]


def table_view(rules: Rules[Any], state: State, viewer: Viewer) -> TableView:
    table = state.table
    dues = {} if table.paused else {prompt: deadline.due for prompt, deadline in table.deadlines.items()}
    choices = {name: rule.choices for name, rule in rules.house_rules.items()}
    return TableView(
        viewer=viewer,
        game=rules.title,
        title=table.title,
        phase=table.phase,
        host=table.host,
        has_gm=table.has_gm,
        deputies=tuple(table.deputies),
        players=rules.players(state),
        house_rules=tuple(
            ChosenRule(name, value, choices[name][value], value == next(iter(choices[name])))
            for name, value in table.house_rules.items()
        ),
        content_limits=table.content_limits,
        chat=table.chat,
        last_word=table.last_word,
        statuses=dict(table.statuses),
        pace=table.pace,
        by_hand=table.by_hand,
        paused_until=table.paused.due if table.paused else None,
        dormant=table.dormant,
        away=dict(table.away),
        benched=tuple(table.benched),
        waits=tuple(
            Awaited(wait.prompt, wait.seats, wait.words, dues.get(wait.prompt)) for wait in clock.waits(rules, state)
        ),
        motions=tuple(
            OpenMotion(m.number, m.prompt, m.question, sum(m.votes.values()), len(m.votes) - sum(m.votes.values()))
            for m in table.motions
        ),
    )
