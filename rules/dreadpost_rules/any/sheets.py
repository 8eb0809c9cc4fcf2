"""Opening the table, joining it, and changing what the sheets say."""

import re
from collections.abc import Generator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from dreadpost_rules.any import changes, entries, paste, pasting, tracks
from dreadpost_rules.any.calls import lacks
from dreadpost_rules.any.entries import Typed
from dreadpost_rules.any.events import Change, EntriesSet, Fared, Given, Joined, Rolled, TemplateSet, TimerRanOut
from dreadpost_rules.any.formulas import require_rollable
from dreadpost_rules.any.lookup import require_several
from dreadpost_rules.any.naming import is_near, name_meant
from dreadpost_rules.any.paste_names import name_in
from dreadpost_rules.any.rolls import throw, throw_hidden
from dreadpost_rules.any.short_forms import by_any_name
from dreadpost_rules.any.state import MOST_PLAYERS, AnyGame, Character, Hidden, Place, SheetId, Told
from dreadpost_rules.any.throws import discreetly
from dreadpost_rules.audience import EVERYONE, GM, only
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import Duplicate, Forbidden, Illegal, Malformed, NotFound, OverLimit, Unconfirmed
from dreadpost_rules.names import fold, free_to_take, pick, tidy, whole_number, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.roster import Renamed
from dreadpost_rules.table.players import speaker
from dreadpost_rules.table.seats import require_may_play
from dreadpost_rules.table.statuses import LONGEST_TIMER
from dreadpost_rules.table.steps import StoppedShort, in_steps
from dreadpost_rules.table.talk import Say

_REFILL = ("refill", "refill all", "refill all tracks", "full", "rest")
# With no entry's name, it is for the main track.
_STEP = re.compile(r"[-+]\w[^:=,;\n]*")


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
        character = Character(name=self.name, entries=dict(state.template))
        pasted = pasting.fill(character, self.entries)
        if tracks.main_track(character.entries) in pasted.entries:
            tracks.make_track(character.entries)
        if not (name := self.name or name_in(self.entries, pasted.name)):
            raise Malformed("That sheet does not say what its character is called. Give the name option too.")
        name = tidy(name, "name")
        character.name = free_to_take(name, ctx.rules.characters(state).values(), "character")
        state.characters[ctx.seat] = character
        for order in (state.order, state.earlier.order if state.earlier else []):
            order += [Place(ctx.seat)] if order else []
        yield Joined(to=EVERYONE, name=name, entries=list(character.entries.items()))
        yield from pasting.besides(pasted, name, ctx.seat, EVERYONE)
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
        others = (other.name for other in state.sheets.values() if other is not own)
        old, own.name = own.name, free_to_take(tidy(self.name, "name"), others, "character")
        yield Renamed(to=EVERYONE, old=old, name=own.name)


class SetTemplate(Command, kind="any.SetTemplate"):
    """Every sheet gains the entries that it lacks, and keeps those that it has."""

    entries: str

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "lobby", "playing")
        pasted = paste.read(self.entries, typed=True)
        before, state.template, state.template_notes = state.template, pasted.entries, pasted.notes
        secrets = state.hidden_names() if state.table.has_gm and not ctx.confirmed else []
        _ask_about_secrets(secrets, pasted, before)
        for character in state.characters.values():
            own = by_any_name(character.entries)
            for name, value in state.template.items():
                if fold(name) not in own:
                    entries.change(character.entries, Typed(name, value), adding=True)
            require_rollable(character.entries)
        yield TemplateSet(to=EVERYONE, entries=list(state.template.items()))
        yield from pasting.besides(pasted, "", None, EVERYONE)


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
    # It is a whole sheet, from a file.
    whole: bool = False
    reason: Prose = ""
    text: Prose = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        sheets, due, privately = self._whose(state, ctx), self._due(state, ctx), self._is_private(state, ctx)
        reason = within(self.reason, "reason", 300)
        yield from Say(text=self.text).apply(state, ctx) if self.text else ()
        if self._is_paste(state, sheets[0], ctx):
            for sheet in sheets:
                yield from self._paste(state, sheet, ctx)
            return
        have_notes = (state.controls(ctx.seat, sheet) and state.sheet(sheet).notes for sheet in sheets)
        if fold(self.entries) == "remove notes" and all(have_notes):
            for sheet in sheets:
                character = state.sheet(sheet)
                character.notes, character.doubts, character.unread, character.guesses = [], [], [], {}
                yield from pasting.told(state, sheet, [Change("Notes", "", None)], paste.Paste(), ctx)
            return
        typed = self._changes(state, sheets, ctx)
        steps = [partial(self._change, sheet, each, due) for sheet, each in typed]
        if self.openly and len(typed) == len(sheets) > 1:
            steps = [partial(self._change_alike, typed)]
        steps += [partial(self._check, sheets)]
        if any(entries.is_rolled(each) for _, each in typed):
            # Why it stopped may name a hidden entry.
            events = list(in_steps(steps, state, ctx, GM if privately else EVERYONE))
        else:
            events = [event for step in steps for event in step(state, ctx)]
        yield from _gathered(events, {"reason": reason, "due": due, "tells": self.tells or "gm"})

    def _is_private(self, state: AnyGame, ctx: Context) -> bool:
        return state.table.is_gm(ctx.actor) and not self.openly

    def _is_paste(self, state: AnyGame, sheet: SheetId, ctx: Context) -> bool:
        """What is hidden changes only entry by entry, so that none of it can become a note for all to read."""
        character, hides = state.sheet(sheet), self.hidden is not None or self.rounds is not None
        if self.whole and (hides or not state.controls(ctx.seat, sheet)):
            raise Forbidden(f"A file is the whole open sheet, and only a GM or {character.name}'s player can give one.")
        if self.whole or hides or self.openly or not state.controls(ctx.seat, sheet) or _STEP.fullmatch(self.entries):
            return self.whole
        with self._discretion(character, state, ctx):
            typed = map(entries.read_one, entries.pieces(within(self.entries, "sheet", paste.PASTE_LIMIT)))
            secrets = character.hidden if self._is_private(state, ctx) else ()
            touches = any(is_near(each.name, name) for each in typed if each for name in secrets)
            return not touches and pasting.is_paste(self.entries, character.entries)

    def _paste(self, state: AnyGame, sheet: SheetId, ctx: Context) -> Events:
        character = state.sheet(sheet)
        pasted = paste.read(
            pasting.unmarked(self.entries), character.entries, character.name, hidden=character.is_secret
        )
        if self._is_private(state, ctx) and not (ctx.confirmed or character.is_secret):
            _ask_about_secrets(state.hidden_names(), pasted, character.entries)
        with self._discretion(character, state, ctx):
            before = tracks.fare(character.entries)
            made = pasting.update(character, pasted, whole=self.whole or pasting.is_whole(pasted, character.entries))
        yield from pasting.told(state, sheet, made, pasted, ctx)
        if character.is_secret and (fare := tracks.fare(character.entries)) != before:
            yield Fared(to=EVERYONE, name=character.name, fare=fare)

    def _changes(self, state: AnyGame, sheets: list[SheetId], ctx: Context) -> list[tuple[SheetId, Typed]]:
        typed = [(sheet, each) for sheet in sheets for each in self._read(state, sheet, ctx)]
        if refills := fold(self.entries) in _REFILL:
            typed = [(at, each) for at, each in typed if each.value != state.sheet(at).entries[each.name]] or typed[:1]
        if not typed:
            raise Malformed("There is no track to refill." if refills else "Say what to change, such as Blood -2.")
        return typed

    def _read(self, state: AnyGame, sheet: SheetId, ctx: Context) -> list[Typed]:
        character = state.sheet(sheet)
        if fold(self.entries) in _REFILL:
            typed = [Typed(*full) for full in tracks.refillable(character.entries).items()]
        elif _STEP.fullmatch(self.entries):
            if not (track := tracks.main_track(character.entries)):
                way = "Give one with /table set, as in HP: 12/12, or name what changes, as in Harm +2."
                raise NotFound(f"{character.name} has no track of health. {way}")
            typed = [Typed(track, self.entries, relative=True)]
        else:
            typed = pasting.changes_in(self.entries)
        if not state.controls(ctx.seat, sheet) and not all(each.relative for each in typed):
            raise Forbidden(
                f"Only a GM or whoever plays {character.name} can set that. "
                f"You can add or take away, as in [[{character.name} HP +2]]."
            )
        return typed

    def _check(self, sheets: list[SheetId], state: AnyGame, ctx: Context) -> Events:
        for character in map(state.sheet, sheets):
            with self._discretion(character, state, ctx):
                require_rollable(character.entries)
        return iter(())

    def _discretion(self, character: Character, state: AnyGame, ctx: Context) -> AbstractContextManager[None]:
        return nullcontext() if self._is_private(state, ctx) else discreetly(character, "That change cannot be made.")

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

    def _change_alike(self, typed: list[tuple[SheetId, Typed]], state: AnyGame, ctx: Context) -> Events:
        """Dice are rolled once for all the sheets, as for a blast."""
        rolled = None
        for sheet, each in typed:
            events = list(self._change(sheet, each._replace(value=rolled or each.value), None, state, ctx))
            rolled = rolled or (_by_total(each, events).value if entries.is_rolled(each) else None)
            yield from events

    def _change(self, sheet: SheetId, typed: Typed, due: int | None, state: AnyGame, ctx: Context) -> Events:
        character, secret = state.sheet(sheet), None
        hiding = bool(due is not None or (self.hidden and not character.is_secret))
        if privately := self._is_private(state, ctx):
            typed = _as_the_gm_means(typed, character, [] if hiding or character.is_secret else state.hidden_names())
            secret = typed.name if typed.name in character.hidden else None
        if hiding or (secret and self.hidden is None):
            typed = yield from _rolled_in_secret(typed, character, state, ctx)
            change = _change_hidden(character, typed, due, self.tells or "gm")
            yield EntriesSet(to=GM, name=character.name, changes=[change], by_gm=True)
            return
        if secret:
            value = character.hidden.pop(secret).value
            entries.change(character.entries, Typed(secret, value), adding=True)
        if privately and character.is_secret:
            yield from _change_behind_the_screen(character, typed, state, ctx)
            return
        with self._discretion(character, state, ctx):
            for event in _change_openly(sheet, typed, state, ctx):
                if secret and isinstance(event, EntriesSet):
                    event.changes = [change._replace(old=None) for change in event.changes]
                yield event

    def _whose(self, state: AnyGame, ctx: Context) -> list[SheetId]:
        if self.character is None:
            if state.table.is_gm(ctx.actor):
                raise Malformed("Say whose sheet, with the character option.")
            state.character(ctx.seat)
            return [ctx.seat]
        # Only a player or a GM may touch a sheet.
        speaker(state, ctx)
        return require_several(state, self.character)


def _ask_about_secrets(secrets: list[str], pasted: paste.Paste, before: dict[str, str]) -> None:
    new, notes = pasted.entries.keys() - before.keys(), fold(" ".join(pasted.notes))
    if near := [secret for secret in secrets if fold(secret) in notes or any(is_near(name, secret) for name in new)]:
        raise Unconfirmed(f"That has a name like the hidden {near[0]}, and everybody will see it. Set it anyway?")


def _change_openly(sheet: SheetId, typed: Typed, state: AnyGame, ctx: Context) -> Events:
    """Its dice are the actor's. They may use that sheet's entries if the actor plays it, and otherwise their own."""
    character, controlled = state.sheet(sheet), state.controls(ctx.seat, sheet)
    typed = typed._replace(name=(typed.relative and tracks.entry_called(typed.name, character.entries)) or typed.name)
    if character.is_secret and not controlled and typed.name not in tracks.refillable(character.entries):
        raise Forbidden("Only a hidden sheet's tracks are a player's to change.")
    if entries.is_rolled(typed):
        state.table.require_phase("playing")
        source = character if controlled else state.character(ctx.seat)
        # Dice that need nothing from a hidden sheet give nothing away, so they are shown.
        source = Character(name="") if source.is_secret and not lacks(_dice_of(typed), {}) else source
        roller = source.model_copy(update={"name": speaker(state, ctx)})
        yield from (thrown := list(throw(state, ctx.seat, _dice_of(typed), ctx, sheet=roller, amount=True)))
        typed = _by_total(typed, thrown)
    yield changes.change(state, ctx, sheet, typed)


def _change_behind_the_screen(npc: Character, typed: Typed, state: AnyGame, ctx: Context) -> Events:
    """The table learns only of a change in how it fares."""
    before, typed = tracks.fare(npc.entries), (yield from _rolled_in_secret(typed, npc, state, ctx))
    change = Change(*entries.change(npc.entries, typed, adding=False))
    yield EntriesSet(to=GM, name=npc.name, changes=[change], by_gm=True)
    if (fare := tracks.fare(npc.entries)) != before:
        yield Fared(to=EVERYONE, name=npc.name, fare=fare)


def _rolled_in_secret(
    typed: Typed, character: Character, state: AnyGame, ctx: Context
) -> Generator[Event, None, Typed]:
    """Returns the change with a total in the place of any dice."""
    if not entries.is_rolled(typed):
        return typed
    state.table.require_phase("playing")
    yield (rolled := throw_hidden(state, character, _dice_of(typed), ctx))
    return _by_total(typed, [rolled])


def _gathered(events: list[Event], remarks: dict[str, object]) -> Events:
    """The dice, then one event for each sheet and audience, then why it stopped."""
    made: dict[object, EntriesSet] = {}
    for event in events:
        if isinstance(event, EntriesSet):
            made.setdefault((event.name, event.to), event.model_copy(update=remarks | {"changes": []}))
            made[event.name, event.to].changes += event.changes
        elif not isinstance(event, StoppedShort):
            yield event
    yield from sorted(made.values(), key=lambda event: event.to.secret)
    yield from (event for event in events if isinstance(event, StoppedShort))


class Give(Command, kind="any.Give"):
    # An entry, or so much of a number or track: "Rope", "5 Gold".
    what: str
    to: str
    text: Prose = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        giver = state.character(ctx.seat)
        taker = pick(self.to, ((each.name, each) for each in state.sheets.values() if not each.is_secret), "character")
        if taker is giver:
            raise Duplicate(f"{giver.name} has that already. Name another character.")
        what = entries.move(self.what, giver.entries, taker.entries, taker.name)
        for character in (giver, taker):
            require_rollable(character.entries)
        yield from Say(text=self.text).apply(state, ctx) if self.text else ()
        yield Given(to=EVERYONE, name=giver.name, what=what, to_name=taker.name)


def run_timers(state: AnyGame) -> Events:
    for seat, character in state.sheets.items():
        for entry, hidden in character.hidden.items():
            if hidden.due is not None and hidden.due <= state.round:
                hidden.due, hidden.ran_out = None, state.round
                hidden.known = hidden.tells == "player" and seat in state.characters
                for to in (GM, only(seat)) if hidden.known else (GM,):
                    yield TimerRanOut(to=to, name=character.name, entry=entry, value=hidden.value, told=hidden.known)


def _as_the_gm_means(typed: Typed, character: Character, secrets: list[str]) -> Typed:
    may_be_new = not typed.relative and typed.value is not None
    # Spot may stand beside Spot Hidden, and a new open entry gives nothing away by being like another.
    known = [name for name in character.entries if not may_be_new or fold(name) == fold(typed.name)]
    name = name_meant(typed.name, "entry", known, character.hidden, may_be_new=may_be_new, secrets=secrets)
    return typed._replace(name=name)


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
