"""Puts a paste on a sheet, and tells one from a list of changes."""

import re
from collections.abc import Mapping
from contextlib import suppress

from dreadpost_rules.any import entries, paste, tracks
from dreadpost_rules.any.entries import Typed, amount, kind_of
from dreadpost_rules.any.events import Change, EntriesSet
from dreadpost_rules.any.formulas import faults, require_rollable
from dreadpost_rules.any.paste import Doubt, Paste
from dreadpost_rules.any.paste_attacks import attack
from dreadpost_rules.any.paste_evidence import PART
from dreadpost_rules.any.paste_lines import plain
from dreadpost_rules.any.paste_values import OTHER_READINGS, entry
from dreadpost_rules.any.short_forms import by_any_name, one_entry
from dreadpost_rules.any.state import AnyGame, Character, SheetId
from dreadpost_rules.audience import EVERYONE, GM, Audience
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import Ambiguous, Forbidden, OverLimit, Refused, Stale
from dreadpost_rules.names import NAME_LIMIT, counted, fold
from dreadpost_rules.personal import CharacterName, SheetLabel

# What the answers to a question put before the text that they send again.
_ADD, _SET = "Add up: ", "Set to: "


class SheetRead(Event, kind="any.SheetRead"):
    """What a paste held besides its entries."""

    # Empty, and with no sheet, for the template.
    name: CharacterName
    sheet: SheetId | None
    notes: list[SheetLabel]
    doubts: list[Doubt]
    guesses: list[tuple[SheetLabel, SheetLabel]]
    # How many lines have numbers that were neither read nor offered, if many do.
    unread: int = 0


class Mend(Command, kind="any.Mend"):
    """Settles a paste's guesses and doubtful lines. For an NPC, all of its kind are mended."""

    sheet: SheetId
    # The lines that were to be mended, as they have been left. None accepts the guesses as they are.
    entries: str | None = None

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        own = _in_doubt(state, self.sheet, ctx.seat)
        npc = state.npcs.get(self.sheet)
        kin = [*state.npcs.values(), *state.open_script().kinds.values()] if npc and npc.kind else []
        for character in [each for each in kin if npc and each.kind == npc.kind and each is not npc] + [own]:
            made = _mended(character, self.entries)
            if not tracks.main_track(character.entries):
                tracks.make_track(made.entries)
            changes = update(character, made, whole=False)
        made.guesses, made.unread = own.guesses, own.unread
        made.notes = [line for line in made.notes if not line.startswith(tuple(made.entries))]
        yield from told(state, self.sheet, changes, made, ctx)


def _mended(character: Character, text: str | None) -> Paste:
    """Takes off the sheet's guesses and doubts those that `text` answers. A guess left as it was is right.

    One that is left with several readings is not answered.
    """
    guesses = {f"{name}: {value}": (name, value) for name, value in character.guesses.items()}
    asked = set(guesses if text is None else character.to_mend)
    lines = list(guesses) if text is None else [line.strip() for line in text.splitlines()]
    undecided = {line.partition(": ")[0] for line in lines if OTHER_READINGS.search(line)} & character.guesses.keys()
    asked -= {f"{name}: {character.guesses[name]}" for name in undecided}
    lines = [line for line in lines if line.partition(": ")[0] not in undecided]
    # An unread line that is left as it was stays a note, since nothing vouches for its numbers.
    left = [line for line in lines if line not in guesses and line in character.unread]
    lines = [line for line in lines if line not in left]
    character.unread = [line for line in character.unread if line not in asked]
    character.answered = [*character.answered, *(line for line in guesses if line in asked)][-entries.MOST_ENTRIES :]
    character.guesses = dict(guess for line, guess in guesses.items() if line not in asked)
    character.notes = [line for line in character.notes if not (line in asked and line in character.doubts)]
    character.doubts = [line for line in character.doubts if line not in asked]
    kept = dict(guesses[line] for line in lines if line in guesses)
    # A roll may use a guess that has been rewritten or deleted.
    for name, _ in list(faults(character.entries | kept, kept)):
        del kept[name]
    rest = [line for line in lines if line not in guesses or guesses[line][0] not in kept]
    # A maximum makes a track only when it is read with what is left.
    if not tracks.main_track(character.entries) and any(PART.fullmatch(line.partition(":")[0]) for line in lines):
        rest += [f"{name}: {value}" for name, value in (character.entries | kept).items() if PART.fullmatch(name)]
    made = paste.read("\n".join(rest), character.entries | kept, typed=True)
    made.entries = kept | made.entries
    if left:
        cause = f"I kept {counted(len(left), 'unchanged line')} only as notes, starting with “{left[0][:NAME_LIMIT]}”."
        made.doubts.append(Doubt("", f"{cause} /table set adds an entry, as in Wits: +4."))
    if (over := len(made.entries.keys() | character.entries.keys()) - entries.MOST_ENTRIES) > 0:
        raise OverLimit(f"A sheet holds {entries.MOST_ENTRIES} entries. With Mend it, delete {over} of those lines.")
    return made


def _in_doubt(state: AnyGame, sheet: SheetId, seat: int) -> Character:
    if sheet not in state.sheets:
        raise Stale("That sheet has gone. /board shows who is here.")
    if not state.controls(seat, sheet):
        raise Forbidden(f"Only a GM or whoever plays {state.sheet(sheet).name} can mend that sheet.")
    if not state.sheet(sheet).to_mend:
        raise Stale("Nothing on that sheet is in doubt any more. /table set changes it.")
    return state.sheet(sheet)


def fill(character: Character, text: str) -> Paste:
    """Puts a paste on a new sheet, which may hold the template."""
    made = paste.read(text, character.entries, character.name, hidden=character.is_secret)
    if character.entries:
        update(character, made, whole=False)
    else:
        character.entries, character.notes, character.guesses = made.entries, made.notes, made.guesses
        character.doubts = [doubt.line for doubt in made.doubts if doubt.line]
        character.unread = made.unread
    return made


def update(character: Character, made: Paste, *, whole: bool) -> list[Change]:
    """A `whole` sheet brings its own notes, and leaves tracks as full as they are."""
    sheet, changes, health = character.entries, [], tracks.main_track(character.entries)
    for name, value in list(made.guesses.items()):
        # Whoever accepted a guess has vouched for that line.
        if f"{name}: {sheet.get(name)}" in character.answered and not OTHER_READINGS.search(value):
            made.entries[name] = made.guesses.pop(name)
            character.answered = [*character.answered, f"{name}: {value}"][-entries.MOST_ENTRIES :]
    for name, value in made.entries.items():
        old = sheet.get(name)
        if old and value[:1] in ("+", "-") and (kind_of(old, {}), kind_of(value, {})) == ("track", "number"):
            made.notes.append(f"{name} {value}")
            made.doubts.append(Doubt(made.notes[-1], f"{name} is a track, which I left as it is."))
        elif (new := _merged(old, value, whole=whole, is_health=name == health, name=name) if old else value) != old:
            sheet[name] = new
            changes.append(Change(name, old, new))
    changes += _resized(sheet, changes)
    require_rollable(sheet)
    notes, doubts, guesses, unread = character.notes, character.doubts, character.guesses, character.unread
    # What has been asked about once is not asked about again.
    made.guesses = {name: value for name, value in made.guesses.items() if f"{name}: {value}" not in character.answered}
    made.unread = [line for line in made.unread if line in unread or line not in notes]
    if whole and made.notes:
        notes, doubts, guesses, unread = [], [], {}, []
    character.unread = list(dict.fromkeys([*unread, *made.unread]))
    character.guesses = {name: value for name, value in guesses.items() if name not in made.entries} | made.guesses
    character.notes = notes + [line for line in made.notes if line not in notes]
    character.doubts = list(dict.fromkeys([*doubts, *(doubt.line for doubt in made.doubts if doubt.line)]))
    if sum(map(len, character.notes)) > 2 * paste.PASTE_LIMIT:
        raise OverLimit("That sheet has no room for more notes. /table set with “remove notes” clears them.")
    return changes


def _resized(sheet: dict[str, str], changes: list[Change]) -> list[Change]:
    """Gives a track the size that an entry such as Max HP has just been given."""
    made = []
    for name, _, size in changes:
        part = PART.fullmatch(name)
        if not (part and (part[1] or part[4]).lower().startswith("max") and size and size.isdigit()):
            continue
        track = tracks.entry_called((part[2] or part[3]).replace("_", " "), sheet)
        if track and kind_of(old := sheet[track], {}) == "track" and not old.endswith(f"/{size}"):
            sheet[track] = _merged(old, f"{size}/{size}", whole=True, is_health=True, name=track)
            made.append(Change(track, old, sheet[track]))
    return made


def _merged(old: str, new: str, *, whole: bool, is_health: bool, name: str) -> str:
    was, now = kind_of(old, {}), kind_of(new, {})
    if now not in ("number", "track") or not (was == "track" or (was == "number" and is_health and whole)):
        return new
    left, wanted = amount(old), int(new.partition("/")[2]) if now == "track" else amount(new)
    if was == "number":
        return f"{left}/{wanted}" if left < wanted else new
    size = int(old.partition("/")[2])
    # An empty track of stress says as little about how things stand as a full one of health.
    if whole and now == "track" and not amount(new) and tracks.COUNTS_UP.search(fold(name)):
        return f"{min(left, wanted)}/{wanted}"
    if now == "track" and not (whole and (is_health or amount(new) == wanted)):
        return new
    if now == "number" and (wanted < size or (wanted == size and not whole)):
        return f"{wanted}/{size}"
    return f"{wanted if left >= size and wanted != size else min(left, wanted)}/{wanted}"


def told(state: AnyGame, sheet: SheetId, changes: list[Change], made: Paste, ctx: Context) -> Events:
    character = state.sheet(sheet)
    to = GM if character.is_secret else EVERYONE
    yield EntriesSet(to=to, name=character.name, changes=changes, by_gm=state.table.is_gm(ctx.seat))
    yield from besides(made, character.name, sheet, to)


def besides(made: Paste, name: str, sheet: SheetId | None, to: Audience) -> Events:
    if made.notes or made.doubts or made.guesses or made.unread:
        guesses, unread = list(made.guesses.items()), len(made.unread)
        yield SheetRead(
            to=to, name=name, sheet=sheet, notes=made.notes, doubts=made.doubts, guesses=guesses, unread=unread
        )


def unmarked(text: str) -> str:
    return text.removeprefix(_ADD).removeprefix(_SET)


def is_whole(made: Paste, sheet: Mapping[str, str]) -> bool:
    """It has most of the entries of this sheet."""
    shared = len(made.entries.keys() & sheet.keys())
    return 2 * shared > len(sheet) and shared >= max(min(len(sheet), 3), 2)


def changes_in(text: str) -> list[Typed]:
    return [
        each if each.relative or each.value is None else Typed(*entry(each.name, each.value)[:2])
        for each in entries.read(unmarked(text))
    ]


def is_paste(text: str, sheet: Mapping[str, str]) -> bool:
    """Otherwise it is changes, where a sign adds. Raises `Ambiguous` if it could as well be either."""
    if text.startswith((_ADD, _SET)):
        return text.startswith(_SET)
    pieces, has_lines = entries.pieces(text), "\n" in text.strip()
    typed = list(filter(None, map(entries.read_one, pieces)))
    steps = [(each, _value_of(each.name, sheet)) for each in typed if each.relative]
    removes = any(re.match("(?i)(?:remove|delete|drop) ", piece) and not re.search(r"\d$", piece) for piece in pieces)
    if (removes and len(typed) == len(pieces)) or any(_can_only_add(*step) for step in steps):
        return False
    made = paste.read(text, sheet)
    if len(typed) < len(pieces):
        return bool(made.entries or made.guesses) or has_lines or "://" in text
    has_attack = any(attack(plain(each)) for each in (text, *text.splitlines(), *pieces))
    if len(made.entries) > len(typed) or re.search(r"[|\t]|^https?:|: *\n", text) or has_attack:
        return True
    if not steps or not typed[1:]:
        return has_lines or is_whole(made, sheet)
    names = [fold(each.name) for each in typed]
    if any(names.count(fold(each.name)) > 1 for each, _ in steps):
        return False
    if any(old is None for _, old in steps) or all(each.value == old for each, old in steps):
        return True
    # A sheet writes a modifier with its sign, and an amount such as gold without.
    amounts = any(re.match("[1-9]", old or "") for _, old in steps)
    if has_lines != (amounts or not (has_lines or steps[1:] or is_whole(made, sheet))):
        return has_lines
    cause = f"Is “{steps[0][0].name} {steps[0][0].value}” its new value, or to be added to it?"
    raise Ambiguous(cause, text, {"Set them": _SET + text, "Add them": _ADD + text})


def _value_of(typed: str, sheet: Mapping[str, str]) -> str | None:
    with suppress(Refused):
        return sheet[by_any_name(sheet).get(fold(typed)) or one_entry(typed, sheet)]
    return None


def _can_only_add(step: Typed, old: str | None) -> bool:
    kind = old and kind_of(old, {})
    return kind == "track" or (kind == "number" and entries.is_rolled(step))
