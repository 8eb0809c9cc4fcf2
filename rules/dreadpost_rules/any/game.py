"""Any game, as the table sees it."""

from collections.abc import Iterator

from dreadpost_rules.any import adviser, posted, rolls, turns, view
from dreadpost_rules.any import events as e
from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.moves import MOVES
from dreadpost_rules.any.pasting import SheetRead
from dreadpost_rules.any.sheets import Give, Join
from dreadpost_rules.any.state import HIDDEN, AnyGame, Departed
from dreadpost_rules.any.upgrades import UPGRADES
from dreadpost_rules.any.view import AnyView
from dreadpost_rules.audience import Viewer
from dreadpost_rules.game import Command, Context, Event, Events, Rules, Wait
from dreadpost_rules.model import MAIN_ROOM, Room, Seat, Untimely
from dreadpost_rules.table.prepared import rounds_after
from dreadpost_rules.table.viewing import table_view

_CHANGES = (e.EntriesSet, e.Fared, e.Offered, e.OfferDropped, e.Given, e.NpcsMade, e.NpcsGone, e.ClockSet, SheetRead)


class AnyRules(Rules[AnyGame, AnyView]):
    name = "any"
    title = "Any game"
    state = AnyGame
    moves = MOVES
    reads_dice = True
    upgrades = UPGRADES

    sheet_names = staticmethod(posted.sheet_names)
    read_roll = staticmethod(posted.roll)
    reads_roll = staticmethod(posted.is_for_the_game)
    advise = staticmethod(adviser.advise)
    settle = staticmethod(turns.settle)
    heard = staticmethod(turns.note_post)
    hold_turn = staticmethod(turns.hold_turn)
    move_in_prose = staticmethod(posted.attack_in_prose)
    is_remark = staticmethod(turns.is_remark)

    def players(self, state: AnyGame) -> dict[Seat, str]:
        return {seat: character.name for seat, character in state.characters.items()}

    def ready_made(self, name: str) -> Command:
        return Join(name=name)

    def start(self, state: AnyGame, ctx: Context) -> Events:
        if not state.characters:
            raise Untimely("Nobody has joined yet. Players press Join, or use /game join; then start the game.")
        return turns.begin_round(state, ctx)

    def leave(self, state: AnyGame, seat: Seat, ctx: Context) -> Events:
        if (gone := state.characters[seat]).hidden:
            state.departed[seat] = Departed(name=gone.name, hidden=gone.hidden)
        for npc in state.npcs.values():
            npc.keeper = "gm" if npc.keeper == seat else npc.keeper
        if state.earlier:
            state.earlier.order = [place for place in state.earlier.order if place.sheet != seat]
        state.writing.pop(seat, None)
        turns.leave_order(state, seat)
        state.drop(seat)
        for call in state.calls:
            call.seats = [other for other in call.seats if other != seat]
        state.calls = [call for call in state.calls if call.seats]
        return iter(())

    def roll(self, text: str) -> Command:
        return rolls.Roll(text=text, tagged=True)

    def tagged(self, state: AnyGame, seat: Seat) -> bool:
        return seat in state.characters and bool(state.characters[seat].tagged)

    def waits(self, state: AnyGame) -> list[Wait]:
        calls = [
            Wait(
                call.prompt,
                tuple(call.seats),
                f"Roll {call.what}." + (" If you do not, I roll it for you." if call.automatic else ""),
                # One silent day is one miss, however much was asked in it.
                binding=state.turns == "free" and not any(set(call.seats) & set(c.seats) for c in state.calls[n:]),
            )
            for n, call in enumerate(state.calls, 1)
        ]
        return [*turns.waits(state), *calls]

    def time_up(self, state: AnyGame, prompt: str, ctx: Context) -> Events:
        call = next((call for call in state.calls if call.prompt == prompt), None)
        return rolls.close(state, call, ctx) if call else turns.time_up(state, prompt, ctx)

    def end_round(self, state: AnyGame, ctx: Context) -> Events:
        return turns.begin_round(state, ctx, announced=True)

    def moments(self, state: AnyGame) -> dict[str, str]:
        return rounds_after(state.round, "the next round" if state.round else "the start", "round {}")

    def characters(self, state: AnyGame) -> dict[int, str]:
        return {sheet: character.name for sheet, character in state.sheets.items()}

    def npcs_of(self, state: AnyGame, seat: Seat) -> list[str]:
        played = [npc for sheet, npc in state.npcs.items() if state.controls(seat, sheet)]
        return [*(npc.name for npc in played), *{npc.kind: None for npc in played if npc.kind not in ("", npc.name)}]

    def mechanics(self, state: AnyGame) -> Iterator[str]:
        hidden = [each.hidden for each in state.sheets.values()] + [each.hidden for each in state.departed.values()]
        npcs = (npc.entries for npc in (*state.npcs.values(), *state.open_script().kinds.values()))
        for sheet in (state.template, *npcs, *({name: each[name].value for name in each} for each in hidden)):
            for name, value in sheet.items():
                if kind_of(value, sheet) != "text" or (sheet is state.template and not value):
                    yield from (name, value)

    def subjects(self, state: AnyGame) -> list[str]:
        return [*super().subjects(state), *state.clocks, *state.hidden_clocks]

    def give(self, what: str, to: str) -> Command:
        return Give(what=what, to=to)

    def belongs_in(self, state: AnyGame, event: Event, made_in: Room) -> Room:
        return made_in if isinstance(event, _CHANGES) else MAIN_ROOM

    def narrates(self, state: AnyGame, seat: Seat) -> bool:
        return state.table.in_charge(seat)

    def rewind(self, state: AnyGame, earlier: AnyGame, *, secretly: bool) -> None:
        if not secretly:
            # Silence must not end a turn whose roll has been taken back.
            rolled = {seat for seat, count in state.rolls.items() if count != earlier.rolls.get(seat)}
            super().rewind(state, earlier, secretly=False)
            state.writing = {seat: since for seat, since in state.writing.items() if seat not in rolled}
            return
        state.hidden_clocks, state.rolls[HIDDEN] = earlier.hidden_clocks, earlier.rolls.get(HIDDEN, 0)
        state.script = earlier.script
        for sheet in state.sheets.keys() & earlier.sheets.keys():
            now, then = state.sheet(sheet), earlier.sheet(sheet)
            now.hidden, now.entries = then.hidden, then.entries if now.is_secret else now.entries

    def view(self, state: AnyGame, viewer: Viewer) -> AnyView:
        return view.view(state, table_view(self, state, viewer))


ANY = AnyRules()
