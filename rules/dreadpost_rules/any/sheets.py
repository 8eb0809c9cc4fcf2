"""Opening the table, joining it, and changing what the sheets say."""

from functools import partial

from dreadpost_rules.any import entries
from dreadpost_rules.any.entries import Typed
from dreadpost_rules.any.events import Change, EntriesSet, Given, Joined, Rolled, TemplateSet, TimerRanOut
from dreadpost_rules.any.formulas import require_rollable
from dreadpost_rules.any.naming import is_near, name_meant
from dreadpost_rules.any.rolls import throw, throw_hidden
from dreadpost_rules.any.state import MOST_PLAYERS, AnyGame, Character, Hidden, Place, Told
from dreadpost_rules.audience import EVERYONE, GM, only
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import Duplicate, Forbidden, Illegal, Malformed, OverLimit, Seat, Unconfirmed
from dreadpost_rules.names import fold, free_to_take, pick, tidy, whole_number, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.roster import Renamed
from dreadpost_rules.table.seats import require_may_play
from dreadpost_rules.table.steps import StoppedShort, in_steps
from dreadpost_rules.table.talk import Say

LONGEST_TIMER = 100


class Join(Command, kind="any.Join"):
    name: str
    entries: str = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        require_may_play(state.table, ctx.seat)
        if ctx.seat in state.characters:
            raise Duplicate(f"You play {state.characters[ctx.seat].name} already. /table set changes the sheet.")
        if len(state.characters) >= MOST_PLAYERS:
            raise OverLimit(f"This table is full, at {MOST_PLAYERS} players. Open another with /game new.")
        name = free_to_take(tidy(self.name, "name"), ctx.rules.players(state).values(), "character")
        state.characters[ctx.seat] = Character(name=name, entries=(sheet := _filled(self.entries, state.template)))
        if state.order:
            state.order.append(Place(seat=ctx.seat))
        yield Joined(to=EVERYONE, name=name, entries=list(sheet.items()))
        if before := state.departed.pop(ctx.seat, None):
            state.characters[ctx.seat].hidden = before.hidden
            for entry in before.hidden.values():
                entry.known = entry.known and fold(before.name) == fold(name)
            kept = [Change(entry, None, hidden.value) for entry, hidden in before.hidden.items()]
            yield EntriesSet(to=GM, name=name, changes=kept, by_gm=True, reason="Kept from before their player left.")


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
        before, state.template = state.template, _filled(self.entries, {})
        secrets = state.hidden_names() if state.table.has_gm and not ctx.confirmed else []
        if near := [s for s in secrets if any(is_near(name, s) for name in state.template.keys() - before.keys())]:
            raise Unconfirmed(f"That has a name like the hidden {near[0]}, and everybody will see it. Set it anyway?")
        for character in state.characters.values():
            own = set(map(fold, character.entries))
            for name, value in state.template.items():
                if fold(name) not in own:
                    entries.change(character.entries, Typed(name, value), adding=True)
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
        due = self._due(state, ctx)
        reason, tells = within(self.reason, "reason", 300), self.tells or "gm"
        yield from Say(text=self.text).apply(state, ctx) if self.text else ()
        if not (changes := list(entries.read(self.entries))):
            raise Malformed("Say what to change, such as Blood -2 or Cursed: 3.")
        steps = [*(partial(self._change, seat, typed, due) for typed in changes), partial(_check_sheet, seat)]
        if any(map(entries.is_rolled, changes)):
            # Why it stopped may name a hidden entry.
            events = list(in_steps(steps, state, ctx, GM if gm and not self.openly else EVERYONE))
        else:
            events = [event for step in steps for event in step(state, ctx)]
        yield from (event for event in events if not isinstance(event, EntriesSet | StoppedShort))
        for to in (EVERYONE, GM):
            if made := [event.changes[0] for event in events if isinstance(event, EntriesSet) and event.to == to]:
                yield EntriesSet(
                    to=to, name=character.name, changes=made, by_gm=gm, reason=reason, due=due, tells=tells
                )
        yield from (event for event in events if isinstance(event, StoppedShort))

    def _due(self, state: AnyGame, ctx: Context) -> int | None:
        """The round in which the timer runs out. Refuses options that are not the actor's, or that do not agree."""
        timed = self.rounds is not None
        if self.hidden or timed or self.tells:
            state.table.require_gm(ctx.actor)
        if (timed and self.hidden is False) or (self.tells and not timed):
            raise Malformed(
                "A timer is for a hidden entry, and needs its number of rounds. Give rounds, and keep it hidden."
            )
        return state.round + whole_number(str(self.rounds), "timer", 1, LONGEST_TIMER) if timed else None

    def _change(self, seat: Seat, typed: Typed, due: int | None, state: AnyGame, ctx: Context) -> Events:
        character, secret = state.characters[seat], None
        hiding = bool(self.hidden or due is not None)
        if state.table.is_gm(ctx.actor) and not self.openly:
            typed = _as_the_gm_means(typed, character, [] if hiding else state.hidden_names())
            secret = typed.name if typed.name in character.hidden else None
        if hiding or (secret and self.hidden is None):
            if entries.is_rolled(typed):
                state.table.require_phase("playing")
                yield (rolled := throw_hidden(state, seat, _dice_of(typed), ctx))
                typed = _by_total(typed, [rolled])
            change = _change_hidden(character, typed, due, self.tells or "gm")
            yield EntriesSet(to=GM, name=character.name, changes=[change], by_gm=True)
            return
        if secret:
            value = character.hidden.pop(secret).value
            entries.change(character.entries, Typed(secret, value), adding=True)
        if entries.is_rolled(typed):
            state.table.require_phase("playing")
            yield from (thrown := list(throw(state, seat, _dice_of(typed), ctx, call=None)))
            typed = _by_total(typed, thrown)
        name, old, new = entries.change(character.entries, typed, adding=False)
        change = Change(name, None if secret else old, new)
        yield EntriesSet(to=EVERYONE, name=character.name, changes=[change], by_gm=False)

    def _whose(self, state: AnyGame, ctx: Context) -> Seat:
        if self.character is None:
            if state.table.is_gm(ctx.actor):
                raise Malformed("Say whose sheet, with the character option.")
            state.character(ctx.seat)
            return ctx.seat
        seat = pick(self.character, ((each.name, seat) for seat, each in state.characters.items()), "character")
        if seat != ctx.actor and not state.table.is_gm(ctx.actor):
            raise Forbidden(f"Only {state.characters[seat].name}'s player or a GM can change that sheet.")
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
            raise Duplicate(f"{giver.name} has that already. Name another character.")
        what = entries.move(self.what, giver.entries, taker.entries, taker.name)
        for character in (giver, taker):
            require_rollable(character.entries)
        yield from Say(text=self.text).apply(state, ctx) if self.text else ()
        yield Given(to=EVERYONE, name=giver.name, what=what, to_name=taker.name)


def run_timers(state: AnyGame) -> Events:
    for seat, character in state.characters.items():
        for entry, hidden in character.hidden.items():
            if hidden.due is not None and hidden.due <= state.round:
                hidden.due, hidden.ran_out, hidden.known = None, state.round, hidden.tells == "player"
                for to in (GM, only(seat)) if hidden.known else (GM,):
                    yield TimerRanOut(to=to, name=character.name, entry=entry, value=hidden.value, told=hidden.known)


def _filled(typed: str, template: dict[str, str]) -> dict[str, str]:
    sheet, seen = dict(template), set[str]()
    for entry in entries.read(typed):
        if fold(entry.name) in seen:
            raise Duplicate(f"{entry.name} is there twice. Keep one of them.")
        seen.add(fold(entry.name))
        entries.change(sheet, entry._replace(value="none" if entry.value is None else entry.value), adding=True)
    require_rollable(sheet)
    return sheet


def _as_the_gm_means(typed: Typed, character: Character, secrets: list[str]) -> Typed:
    may_be_new = not typed.relative and typed.value is not None
    # Spot may stand beside Spot Hidden, and a new open entry gives nothing away by being like another.
    known = [name for name in character.entries if not may_be_new or fold(name) == fold(typed.name)]
    name = name_meant(typed.name, "entry", known, character.hidden, may_be_new=may_be_new, secrets=secrets)
    return typed._replace(name=name)


def _check_sheet(seat: Seat, state: AnyGame, ctx: Context) -> Events:
    require_rollable(state.characters[seat].entries)
    return iter(())


def _dice_of(typed: Typed) -> str:
    return (typed.value or "")[1:].strip()


def _by_total(typed: Typed, thrown: list[Event]) -> Typed:
    total = sum(sum(event.totals) for event in thrown if isinstance(event, Rolled))
    return typed._replace(value=f"{(typed.value or '')[0]}{max(total, 0)}")


def _change_hidden(character: Character, typed: Typed, due: int | None, tells: Told) -> Change:
    """An entry that its owner has been told of stays known to them, unless it gets a new timer."""
    values = {name: hidden.value for name, hidden in character.hidden.items()}
    shown = next((name for name in character.entries if fold(name) == fold(typed.name)), None)
    if shown and (typed.relative or typed.value is None) and fold(shown) not in map(fold, values):
        raise Illegal(
            f"{shown} is on the open sheet, so it cannot change in secret. Leave out hidden, "
            f"or hide an entry of another name, as in True {shown}: {character.entries[shown]}."
        )
    name, old, new = entries.change(values, typed, adding=False)
    before = character.hidden.pop(name, Hidden(value=""))
    if new is not None:
        timer = (before.due, before.tells) if due is None else (due, tells)
        character.hidden[name] = Hidden(value=new, due=timer[0], tells=timer[1], known=before.known and due is None)
    return Change(name, old, new)
