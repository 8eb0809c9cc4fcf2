"""Characters: rules 1 to 4, and 31."""

import re
from collections.abc import Sequence
from contextlib import suppress

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import Duplicate, Illegal, Malformed, OverLimit, Refused, Untimely
from dreadpost_rules.names import fold, free_to_take, listed, one_of, unused
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.conditions import read_chosen
from dreadpost_rules.slasher.events import NARRATOR, DiceNamed, Joined, Renamed
from dreadpost_rules.slasher.pools import NUMBERS, Pool, Written, draw, from_prose, holds, one_name, read_entries, spell
from dreadpost_rules.slasher.roles import narration, note_cutaway, note_spoken, require_living, require_pc, survivors
from dreadpost_rules.slasher.state import ARENAS, Arena, Character, Kind, SlasherState, Source
from dreadpost_rules.table.seats import require_may_play

FEWEST_PLAYERS, MOST_PLAYERS = 3, 8
STAT_DICE, LEAST_STAT = 10, 2
BUDGETS: dict[Kind, Pool] = {"trait": [6, 6, 6, 8, 8], "relationship": [4, 4, 6, 6, 8, 10]}
MOST_SPOTLIGHTS = 2
STRANGER = "The Stranger"


class Join(Command, kind="slasher.Join"):
    """Makes a character. In the lobby, joining again rewrites it."""

    name: str
    stats: str
    traits: str
    relationships: str
    conditions: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        old = state.pc(ctx.seat)
        require_room(state, ctx)
        unnamed = {kind: list(budget) for kind, budget in BUDGETS.items()}
        pc = Character(id=old.id if old else state.new_id(), name="", seat=ctx.seat, unnamed=unnamed)
        mistakes = Mistakes()
        with mistakes.noted():
            pc.name = free_name(state, self.name, old)
        with mistakes.noted():
            pc.stats = _within_budget(read_stats(self.stats))
        with mistakes.noted():
            _name_half(state, pc, "trait", self.traits, (2, 3), "Athlete 2d6, Liar 1d8")
        with mistakes.noted():
            _name_half(state, pc, "relationship", self.relationships, (3,), "My sister 1d10, Coach 2d4")
        with mistakes.noted():
            pc.chosen = read_chosen(self.conditions)
        mistakes.refuse()
        harm = min((len(other.active) for other in survivors(state)), default=0)
        pc.active = [*pc.chosen, *pc.inactive[:1]][:harm]
        state.characters = sorted([*(c for c in state.characters if c is not old), pc], key=lambda each: each.id)
        yield Joined(
            name=pc.name,
            stats=spell_stats(pc),
            entries=tuple(map(describe, pc.sources)),
            chosen=tuple(pc.chosen),
            active=tuple(pc.active),
            again=old is not None,
        )


class NameDice(Command, kind="slasher.NameDice"):
    """Names undetermined dice, for good."""

    entries: str
    # Needed only for a d6 or d8, which could be either.
    as_a: Kind | None = None
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("playing")
        pc, named = require_living(state, ctx), []
        entries, text = from_prose(self.entries, self.text)
        for entry in read_entries(entries):
            fitting = [kind for kind in BUDGETS if holds(pc.unnamed[kind], entry.dice)]
            named.append(name_dice(state, pc, self.as_a or next(iter(fitting), "trait"), entry))
        if not named:
            raise Malformed(f"Write a name and its dice, such as Stubborn 1d6. {_left(pc)}")
        pick_up(state, pc, named)
        (note_spoken if state.in_scene(pc) and self.text else note_cutaway)(state, ctx.seat)
        yield from narration(ctx.seat, pc.name, text)
        yield DiceNamed(name=pc.name, entries=tuple(f"{describe(source)} ({source.kind})" for source in named))


class Rename(Command, kind="slasher.Rename"):
    name: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        pc = require_pc(state, ctx)
        was, pc.name = pc.name, free_name(state, self.name, pc)
        if was == pc.name:
            raise Duplicate(f"Your character is called {was} already.")
        yield Renamed(name=pc.name, was=was)


def require_room(state: SlasherState, ctx: Context) -> None:
    state.table.require_phase("lobby", "playing")
    require_may_play(state.table, ctx.seat)
    old = state.pc(ctx.seat)
    if old and state.table.phase != "lobby":
        raise Duplicate(f"You already play {old.name}. /sheet shows what you can do.")
    if state.revealed:
        raise Untimely("The slasher has been revealed, so nobody new can join. The next game is open to you.")
    if not old and len(state.pcs) >= MOST_PLAYERS:
        raise OverLimit(f"This game is full: {MOST_PLAYERS} can play. Open another in a thread with /game new.")


def free_name(state: SlasherState, typed: str, owner: Character | None = None) -> str:
    taken = [each.name for each in state.characters if each is not owner]
    return free_to_take(one_name(typed, "name"), [*taken, "slasher", STRANGER, NARRATOR], "character")


def name_dice(state: SlasherState, owner: Character, kind: Kind, entry: Written) -> Source:
    pool = owner.unnamed.get(kind, [])
    if not entry.dice:
        raise Malformed(f"{entry.name} needs its dice, as in “{entry.name} 1d6”. {_left(owner)}")
    if not holds(pool, entry.dice):
        raise OverLimit(f"{entry.name} {spell(entry.dice)} overspends the {kind} dice: what is left is {spell(pool)}.")
    require_spotlight(owner, entry)
    draw(pool, entry.dice)
    return add_source(state, owner, kind, entry)


def require_spotlight(owner: Character, entry: Written) -> None:
    if entry.spotlight and not spotlights_left(owner):
        raise OverLimit(
            f"The camera dwells on at most {MOST_SPOTLIGHTS} things about anyone. Leave the spotlight off {entry.name}."
        )


def spotlights_left(owner: Character) -> bool:
    """What they have picked up counts against the place where it was found."""
    return sum(source.spotlight for source in owner.sources if source.home is None) < MOST_SPOTLIGHTS


def add_source(state: SlasherState, owner: Character, kind: Kind, entry: Written) -> Source:
    unused(entry.name, (source.name for source in owner.sources), "sheet entry")
    source = Source(id=state.new_id(), kind=kind, name=entry.name, dice=entry.dice, spotlight=entry.spotlight)
    owner.sources.append(source)
    return source


def pick_up(state: SlasherState, owner: Character, sources: Sequence[Source]) -> None:
    """Whoever names or grabs dice in the middle of a conflict means to roll them."""
    fighter = state.conflict.fighter(owner.id) if state.conflict else None
    if fighter and not fighter.committed:
        fighter.tags += [source.id for source in sources]


def describe(source: Source) -> str:
    return f"{source.name or 'unnamed'} {spell(source.dice)}{' + spotlight d4' if source.spotlight else ''}"


def spell_stats(character: Character) -> str:
    return ", ".join(f"{arena} {spell(character.stats[arena])}" for arena in ARENAS if character.stats.get(arena))


def read_arena(typed: str) -> Arena:
    return "Fleeing" if fold(typed) in ("chase", "chasing") else one_of(typed, ARENAS, "arena")


def read_stats(typed: str) -> dict[Arena, int]:
    plain = re.sub(r"[a-z]+", lambda word: str(NUMBERS.get(word[0], word[0])), fold(typed))
    plain = re.sub(r"(?<=\d) ?d6s?\b|\b(?:and|dice|in|for)\b", " ", plain)
    numbers, words = re.findall(r"[-−]?\d{1,4}", re.sub(r"(?<=\w)-", " ", plain)), re.findall(r"[^\W\d]+", plain)
    if len(numbers) == 1 and numbers[0].isdigit():
        numbers = list(numbers[0])
    arenas: Sequence[Arena] = [] if words else ARENAS
    with suppress(Refused):
        arenas = [read_arena(word) for word in words] or arenas
    if len(numbers) != len(ARENAS) or sorted(arenas) != sorted(ARENAS):
        raise Malformed("Stats are three numbers, for Social, Fleeing and Fighting, such as 4 3 3.")
    return {arena: int(number.replace("−", "-")) for arena, number in zip(arenas, numbers, strict=True)}


def _within_budget(stats: dict[Arena, int]) -> dict[Arena, Pool]:
    if (total := sum(stats.values())) != STAT_DICE:
        raise Illegal(f"Those stats add up to {total}, and they must add up to {STAT_DICE}. Try 4 3 3.")
    if low := [arena for arena, number in stats.items() if number < LEAST_STAT]:
        raise Illegal(f"{listed(low)} must have at least {LEAST_STAT} dice. Try 6 2 2 or 4 3 3.")
    return {arena: [6] * stats[arena] for arena in ARENAS}


def _name_half(state: SlasherState, pc: Character, kind: Kind, typed: str, allowed: Sequence[int], like: str) -> None:
    named = sum(len(name_dice(state, pc, kind, entry).dice) for entry in read_entries(typed))
    if named not in allowed:
        raise Illegal(
            f"Name {listed(map(str, allowed), 'or')} of your {kind} dice ({spell(BUDGETS[kind])}) now, not {named}; "
            f"the rest are named in play. For example: {like}."
        )


def _left(owner: Character) -> str:
    return "Still unnamed: " + listed(f"{spell(owner.unnamed[kind])} for {kind}s" for kind in BUDGETS) + "."
