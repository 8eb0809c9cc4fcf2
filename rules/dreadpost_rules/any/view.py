"""What each viewer may know. Only `Desk`, which is the GM's, has a field for what is hidden."""

from dataclasses import dataclass
from typing import NamedTuple

from dreadpost_rules.any.state import AnyGame, Call, Clock, Hidden, Turns
from dreadpost_rules.any.turns import name_at
from dreadpost_rules.model import Seat
from dreadpost_rules.table.view import TableView


class OpenCall(NamedTuple):
    number: int
    seats: tuple[Seat, ...]
    what: str
    # None if there is none, or it is hidden.
    target: int | None
    secret: bool


class Desk(NamedTuple):
    hidden: dict[Seat, dict[str, Hidden]]
    clocks: dict[str, Clock]
    calls: tuple[Call, ...]


@dataclass(frozen=True, slots=True)
class AnyView:
    table: TableView
    round: int
    turns: Turns
    order: tuple[str, ...]
    turn: int
    gm_answers: bool
    # Who has posted in their turn, and has yet to end it.
    writing: tuple[Seat, ...]
    template: dict[str, str]
    sheets: dict[Seat, dict[str, str]]
    calls: tuple[OpenCall, ...]
    clocks: dict[str, Clock]
    # The viewer's own hidden entries of which they have been told.
    known: dict[str, str]
    tagged: str
    desk: Desk | None


def view(state: AnyGame, table: TableView) -> AnyView:
    own = state.characters.get(table.viewer.seat or 0)
    hidden = {seat: character.hidden for seat, character in state.characters.items() if character.hidden}
    return AnyView(
        table=table,
        round=state.round,
        turns=state.turns,
        order=tuple(name_at(state, place) for place in state.order),
        turn=state.turn,
        gm_answers=state.gm_answers,
        writing=tuple(state.writing),
        template=state.template,
        sheets={seat: character.entries for seat, character in state.characters.items()},
        calls=tuple(
            OpenCall(c.number, tuple(c.seats), c.what, None if c.hidden_target else c.target, c.secret)
            for c in state.calls
        ),
        clocks=state.clocks,
        known={name: entry.value for name, entry in own.hidden.items() if entry.known} if own else {},
        tagged=own.tagged if own else "",
        desk=Desk(hidden, state.hidden_clocks, tuple(state.calls)) if table.viewer.gm else None,
    )
