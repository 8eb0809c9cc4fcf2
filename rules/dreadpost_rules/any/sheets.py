"""Opening the table, joining it, and changing what the sheets say."""

from dreadpost_rules.any import entries
from dreadpost_rules.any.events import Change, EntriesSet, Given, Joined, Rolled, TemplateSet, TimerRanOut
from dreadpost_rules.any.formulas import require_rollable
from dreadpost_rules.any.rolls import throw, throw_hidden
from dreadpost_rules.any.state import MOST_PLAYERS, AnyGame, Character, Hidden, Place, Told
from dreadpost_rules.audience import EVERYONE, GM, only
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.names import fold, free_to_take, pick, tidy, whole_number, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.roster import Renamed
from dreadpost_rules.table.seats import require_innocent
from dreadpost_rules.table.talk import Say

LONGEST_TIMER = 100


class Join(Command, kind="any.Join"):
    name: str
    entries: str = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        require_innocent(state.table, ctx.seat)
        if ctx.seat in state.characters:
            raise Refused(f"You play {state.characters[ctx.seat].name} already. /table set changes the sheet.")
        if len(state.characters) >= MOST_PLAYERS:
            raise Refused(f"This table is full, at {MOST_PLAYERS} players. Open another with /game new.")
        name = free_to_take(tidy(self.name, "name"), ctx.rules.players(state).values(), "character")
        state.characters[ctx.seat] = Character(name=name, entries=(sheet := _filled(self.entries, state.template)))
        if state.order:
            state.order.append(Place(seat=ctx.seat))
        yield Joined(to=EVERYONE, name=name, entries=list(sheet.items()))


class Rename(Command, kind="any.Rename"):
    attends = False

    name: str

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        own = state.character(ctx.seat)
        others = (other.name for other in state.characters.values() if other is not own)
        old, own.name = own.name, free_to_take(tidy(self.name, "name"), others, "character")
        yield Renamed(to=EVERYONE, old=old, name=own.name)


class SetTemplate(Command, kind="any.SetTemplate"):
    """Every sheet gains the entries that it lacks, and keeps those that it has."""

    entries: str

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        state.require_runner(ctx.actor)
        state.template = _filled(self.entries, {})
        for character in state.characters.values():
            own = set(map(fold, character.entries))
            for name, value in state.template.items():
                if fold(name) not in own:
                    entries.change(character.entries, entries.Typed(name, value), adding=True)
            require_rollable(character.entries)
        yield TemplateSet(to=EVERYONE, entries=list(state.template.items()))


class SetEntries(Command, kind="any.SetEntries"):
    # None is the actor's own.
    character: str | None = None
    entries: str
    # None leaves each entry as open or hidden as it is. False brings a hidden one into the open.
    hidden: bool | None = None
    rounds: int | None = None
    tells: Told | None = None
    # It is asked for in public, so neither its result nor a refusal may depend on what is hidden.
    openly: bool = False
    reason: Prose = ""
    text: Prose = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        table, gm = state.table, state.table.is_gm(ctx.actor)
        table.require_phase("lobby", "playing")
        character = state.characters[seat := self._whose(state, ctx)]
        timed = self.rounds is not None
        if self.hidden or timed or self.tells:
            table.require_gm(ctx.actor)
        if (timed and self.hidden is False) or (self.tells and not timed):
            raise Refused(
                "A timer is for a hidden entry, and needs its number of rounds. Give rounds, and keep it hidden."
            )
        due = state.round + whole_number(str(self.rounds), "timer", 1, LONGEST_TIMER) if timed else None
        opened, kept, tells = list[Change](), list[Change](), self.tells or "gm"
        secrets = character.hidden if gm and not self.openly else {}
        yield from Say(text=self.text).apply(state, ctx) if self.text else ()
        for typed in list(entries.read(self.entries)):
            secret = next((name for name in secrets if fold(name) == fold(typed.name)), None)
            if self.hidden or timed or (secret and self.hidden is None):
                if entries.is_rolled(typed):
                    table.require_phase("playing")
                    yield (rolled := throw_hidden(state, seat, _dice_of(typed), ctx))
                    typed = _by_total(typed, [rolled])
                kept.append(_change_hidden(character, typed, due, tells))
                continue
            if secret:
                value = character.hidden.pop(secret).value
                entries.change(character.entries, entries.Typed(secret, value), adding=True)
            if entries.is_rolled(typed):
                table.require_phase("playing")
                yield from (thrown := list(throw(state, seat, _dice_of(typed), ctx, call=None)))
                typed = _by_total(typed, thrown)
            name, old, new = entries.change(character.entries, typed, adding=False)
            opened.append(Change(name, None if secret else old, new))
        if not (opened or kept):
            raise Refused("Say what to change, such as Blood -2 or Cursed: 3.")
        require_rollable(character.entries)
        reason = within(self.reason, "reason", 300)
        if opened:
            yield EntriesSet(to=EVERYONE, name=character.name, changes=opened, by_gm=gm, reason=reason)
        if kept:
            yield EntriesSet(to=GM, name=character.name, changes=kept, by_gm=gm, reason=reason, due=due, tells=tells)

    def _whose(self, state: AnyGame, ctx: Context) -> Seat:
        if self.character is None:
            if state.table.is_gm(ctx.actor):
                raise Refused("Say whose sheet, with the character option.")
            state.character(ctx.seat)
            return ctx.seat
        seat = pick(self.character, ((each.name, seat) for seat, each in state.characters.items()), "character")
        if seat != ctx.actor and not state.table.is_gm(ctx.actor):
            raise Refused(f"Only {state.characters[seat].name}'s player or a GM can change that sheet.")
        return seat


class Give(Command, kind="any.Give"):
    # An entry, or so much of a number or track: "Rope", "5 Gold".
    what: str
    to: str
    text: Prose = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        giver = state.character(ctx.seat)
        taker = pick(self.to, ((each.name, each) for each in state.characters.values()), "character")
        if taker is giver:
            raise Refused(f"{giver.name} has that already. Name another character.")
        what = entries.move(self.what, giver.entries, taker.entries, taker.name)
        for character in (giver, taker):
            require_rollable(character.entries)
        yield from Say(text=self.text).apply(state, ctx) if self.text else ()
        yield Given(to=EVERYONE, name=giver.name, what=what, to_name=taker.name)


def run_timers(state: AnyGame) -> Events:
    for seat, character in state.characters.items():
        for entry, hidden in character.hidden.items():
            if hidden.due is not None and hidden.due <= state.round:
                hidden.due, hidden.known = None, hidden.tells == "player"
                for to in (GM, only(seat)) if hidden.known else (GM,):
                    yield TimerRanOut(to=to, name=character.name, entry=entry, value=hidden.value, told=hidden.known)


def _filled(typed: str, template: dict[str, str]) -> dict[str, str]:
    sheet, seen = dict(template), set[str]()
    for entry in entries.read(typed):
        if fold(entry.name) in seen:
            raise Refused(f"{entry.name} is there twice. Keep one of them.")
        seen.add(fold(entry.name))
        entries.change(sheet, entry._replace(value="none" if entry.value is None else entry.value), adding=True)
    require_rollable(sheet)
    return sheet


def _dice_of(typed: entries.Typed) -> str:
    return (typed.value or "")[1:].strip()


def _by_total(typed: entries.Typed, thrown: list[Event]) -> entries.Typed:
    total = sum(sum(event.totals) for event in thrown if isinstance(event, Rolled))
    # Nothing may be refused for how the dice fell.
    return typed._replace(value=f"{(typed.value or '')[0]}{min(max(total, 0), entries.LARGEST)}")


def _change_hidden(character: Character, typed: entries.Typed, due: int | None, tells: Told) -> Change:
    """An entry that its owner has been told of stays known to them, unless it gets a new timer."""
    values = {name: hidden.value for name, hidden in character.hidden.items()}
    shown = next((name for name in character.entries if fold(name) == fold(typed.name)), None)
    if shown and (typed.relative or typed.value is None) and fold(shown) not in map(fold, values):
        raise Refused(
            f"{shown} is on the open sheet, so it cannot change in secret. Leave out hidden, "
            f"or hide an entry of another name, as in True {shown}: {character.entries[shown]}."
        )
    name, old, new = entries.change(values, typed, adding=False)
    before = character.hidden.pop(name, Hidden(value=""))
    if new is not None:
        timer = (before.due, before.tells) if due is None else (due, tells)
        character.hidden[name] = Hidden(value=new, due=timer[0], tells=timer[1], known=before.known and due is None)
    return Change(name, old, new)
