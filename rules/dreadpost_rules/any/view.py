"""What each viewer may know. Only `Desk`, which is the GM's, has a field for what is hidden."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from dreadpost_rules.any import attacks, tracks, turns
from dreadpost_rules.any.state import AnyGame, Call, Character, Clock, Hidden, Keeper, Npc, Offer, SheetId, Turns
from dreadpost_rules.any.systems import TableDice
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.table.view import TableView


class OpenCall(NamedTuple):
    number: int
    seats: tuple[Seat, ...]
    what: str
    # None if there is none, or it is hidden.
    target: int | None
    secret: bool


class SeenNpc(NamedTuple):
    name: str
    keeper: Keeper
    fare: tracks.Fare | None
    # None if they are hidden.
    entries: dict[str, str] | None


class Desk(NamedTuple):
    hidden: dict[SheetId, dict[str, Hidden]]
    # Of the NPCs whose sheets are hidden.
    sheets: dict[SheetId, dict[str, str]]
    clocks: dict[str, Clock]
    calls: tuple[Call, ...]


@dataclass(frozen=True, slots=True)
class AnyView:
    table: TableView
    round: int
    turns: Turns
    # Each with its initiative, if any.
    order: tuple[tuple[SheetId, int | None], ...]
    # Those whose turn it is, and who have yet to finish it.
    acting: tuple[SheetId, ...]
    together: bool
    npcs: dict[SheetId, SeenNpc]
    # For whoever runs the table: the kinds that can be brought back.
    kinds: tuple[str, ...]
    offers: tuple[Offer, ...]
    gm_answers: bool
    # Who has posted in their turn, and has yet to end it.
    writing: tuple[Seat, ...]
    template: dict[str, str]
    dice: TableDice | None
    sheets: dict[Seat, dict[str, str]]
    template_notes: list[str]
    # Of the sheets that the viewer may read.
    notes: dict[SheetId, list[str]]
    # Of the sheets that the viewer may mend.
    doubts: dict[SheetId, list[str]]
    # The viewer's own entries, the most often rolled first.
    most_rolled: tuple[str, ...]
    calls: tuple[OpenCall, ...]
    clocks: dict[str, Clock]
    # The viewer's own hidden entries of which they have been told.
    known: dict[str, str]
    tagged: str
    # What is tagged, with another sheet's number in the place of its name, or with no target if that is hidden.
    tagged_dice: str
    tagged_attack: bool
    desk: Desk | None

    def name(self, sheet: SheetId) -> str:
        return self.npcs[sheet].name if sheet in self.npcs else self.table.players[sheet]

    def entries(self, sheet: SheetId) -> dict[str, str] | None:
        """None if they are hidden from this viewer."""
        if sheet not in self.npcs:
            return self.sheets[sheet]
        return self.desk.sheets[sheet] if self.desk and sheet in self.desk.sheets else self.npcs[sheet].entries


def view(state: AnyGame, table: TableView) -> AnyView:
    own = state.characters.get(table.viewer.seat or 0)
    awaited = set(turns.awaited(state))
    dice, is_attack = _tagged(state, own) if own and own.tagged else ("", False)
    return AnyView(
        table=table,
        round=state.round,
        turns=state.turns,
        order=tuple(state.order),
        acting=tuple(sheet for sheet in turns.acting(state) if not awaited.isdisjoint(turns.takers(state, sheet))),
        together=state.together,
        npcs={
            sheet: SeenNpc(npc.name, npc.keeper, tracks.fare(npc.entries), None if npc.secret else npc.entries)
            for sheet, npc in state.npcs.items()
        },
        kinds=tuple(state.open_script().kinds) if state.table.in_charge(table.viewer.seat) else (),
        offers=tuple(state.offers),
        gm_answers=state.gm_answers,
        writing=tuple(state.writing),
        template=state.template,
        dice=state.dice,
        sheets={seat: state.rollable(character) for seat, character in state.characters.items()},
        template_notes=state.template_notes,
        notes={
            sheet: notes
            for sheet, each in state.sheets.items()
            if (table.viewer.gm or not each.is_secret) and (notes := _notes(state, each))
        },
        doubts={
            sheet: each.to_mend
            for sheet, each in state.sheets.items()
            if (each.guesses or each.doubts or each.unread) and state.controls(table.viewer.seat or 0, sheet)
        },
        most_rolled=tuple(name for name, _ in Counter(own.rolled).most_common() if name in own.entries) if own else (),
        calls=tuple(
            OpenCall(c.number, tuple(c.seats), c.what, None if c.hidden_target else c.target, c.secret)
            for c in state.calls
        ),
        clocks=state.clocks,
        known={name: entry.value for name, entry in own.hidden.items() if entry.known} if own else {},
        tagged=own.tagged if own else "",
        tagged_dice=dice,
        tagged_attack=is_attack,
        desk=_desk(state) if table.viewer.gm else None,
    )


def _notes(state: AnyGame, character: Character) -> list[str]:
    """A hidden NPC's are kept once for its kind, out of the way of every move."""
    kind = state.open_script().kinds.get(character.kind) if isinstance(character, Npc) and character.secret else None
    return list(dict.fromkeys([*(kind.notes if kind else ()), *character.notes]))


def _desk(state: AnyGame) -> Desk:
    hidden = {sheet: character.hidden for sheet, character in state.sheets.items() if character.hidden}
    sheets = {sheet: npc.entries for sheet, npc in state.npcs.items() if npc.secret}
    return Desk(hidden, sheets, state.hidden_clocks, tuple(state.calls))


def _tagged(state: AnyGame, own: Character) -> tuple[str, bool]:
    """The dice that are tagged, and whether they are an attack."""
    aim = None
    with suppress(Refused):
        if aim := attacks.aim_of(state, own.tagged, own.entries):
            target = None if state.sheet(aim.defenders[0]).is_secret else attacks.plan(state, own, aim)[0].target
            return f"{aim.what} vs {target.number}" if target else aim.what, True
    return own.tagged, bool(aim)
