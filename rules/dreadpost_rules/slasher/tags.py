"""Picking up dice and committing them: rule 16."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Illegal, Untimely
from dreadpost_rules.names import fold, listed, one_of, pick, split, true_keys
from dreadpost_rules.slasher.events import Committed, Struck
from dreadpost_rules.slasher.labels import owes_label
from dreadpost_rules.slasher.pools import Pool, spell
from dreadpost_rules.slasher.roles import (
    names_of,
    narration,
    note_spoken,
    protagonist,
    require_conflict,
    require_director,
    require_fighters,
)
from dreadpost_rules.slasher.state import ARENAS, MASK, Arena, Character, Conflict, Fighter, SlasherState, Source

PROTAGONIST, BODY_COUNT = "Protagonist", "Body count"
EVERYTHING, NOTHING = ("all", "everything", "all in", "it all"), ("none", "nothing")


class Part(NamedTuple):
    """Dice that are rolled together."""

    # What `Fighter.used` remembers it by.
    key: str
    name: str
    dice: Pool


class Tag(Command, kind="slasher.Tag"):
    """Chooses what to roll. It tells nobody and spends nothing."""

    # None keeps what is tagged. "all" and "none" mean what they say.
    what: str | None = None

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict, fighters = require_conflict(state), require_uncommitted(state, ctx)
        if self.what is not None:
            chosen = _read_tags(state, conflict, fighters, self.what)
            for fighter in fighters:
                fighter.tags = [source.id for source in taggable(state, conflict, fighter) if source.id in chosen]
        yield from ()


class Roll(Command, kind="slasher.Roll"):
    """Commits what is tagged, and what its text names. The dice are thrown once everyone has."""

    text: str = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        tag_named(state, ctx, self.text)
        yield from commit(state, ctx, self.text)


def named_in(text: str, names: Iterable[str]) -> list[str]:
    """Those of the names that this prose has in it."""
    prose = fold(text)
    # Each name's pattern would have to be compiled, and few are there at all.
    likely = (name for name in names if fold(name) in prose)
    return [name for name in likely if re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", prose)]


def tag_named(state: SlasherState, ctx: Context, text: str) -> None:
    """Adds what a roll's words name to what is tagged."""
    for fighter in require_uncommitted(state, ctx):
        sources = taggable(state, require_conflict(state), fighter)
        named = named_in(text, (source.name for source in sources))
        fighter.tags = sorted({*fighter.tags, *(source.id for source in sources if source.name in named)})


def commit(state: SlasherState, ctx: Context, text: str) -> Events:
    fighters = require_uncommitted(state, ctx)
    if any(fighter.id == MASK for fighter in fighters) and owes_label(state):
        raise Untimely("Label one or two of the slasher's dice before it rolls, with /slasher label.")
    for fighter in fighters:
        fighter.committed, fighter.silent = True, False
    note_spoken(state, ctx.seat)
    name = listed(names_of(state, fighters))
    yield from narration(ctx.seat, name, text)
    yield Committed(name=name)


class Strike(Command, kind="slasher.Strike"):
    """Rules a source irrelevant to this conflict. Tags are sealed, so the framer is not told if it was tagged."""

    # Its name, or "Owner: name".
    what: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        framer = require_director(state, ctx, "strike a tag")
        owner, source = pick(self.what, strikable(state, conflict), "source that could still be rolled")
        conflict.struck.append(source.id)
        yield Struck(name=framer.name, owner=owner, source=source.name)


def require_uncommitted(state: SlasherState, ctx: Context) -> list[Fighter]:
    conflict, fighters = require_conflict(state), require_fighters(state, ctx)
    if conflict.offer:
        raise Untimely("Other stakes have been proposed, and must be answered first. /board shows by whom.")
    if conflict.beaten is not None:
        raise Untimely("The losing side must first take the Blow or give: /conflict blow or /conflict give.")
    if not (waiting := [fighter for fighter in fighters if not fighter.committed]):
        raise Duplicate("Your dice are committed. They are thrown as soon as everyone else's are.")
    return waiting


def basics(state: SlasherState, conflict: Conflict, fighter: Fighter) -> list[Part]:
    """What they roll next without tagging it."""
    character = state.character(fighter.id)
    parts = [Part(conflict.arena, conflict.arena, character.stats.get(conflict.arena, []))]
    if character is protagonist(state):
        parts.append(Part(PROTAGONIST, PROTAGONIST, [10] * 4))
    if character.slasher and state.revealed and conflict.arena != "Social":
        parts.append(Part(BODY_COUNT, BODY_COUNT, _body_count(state, len(conflict.side(1 - fighter.side)))))
    released = (s for s in character.sources if s.name and s.group is not None and s.group <= fighter.blows)
    parts += [part(character, source) for source in released]
    return [each for each in parts if each.dice and each.key not in fighter.used]


def _body_count(state: SlasherState, opponents: int) -> Pool:
    """Rule 33. A large table brings more dice to its finale, so only there does a group face it."""
    dead = sum(state.character(who).innocent for who in state.deaths)
    return [10] * dead * (2 if opponents < 2 else len(state.pcs) > 6)


def taggable(state: SlasherState, conflict: Conflict, fighter: Fighter) -> list[Source]:
    return [source for source in _in_reach(state, fighter) if not _obstacle(state, conflict, fighter, source)]


def strikable(state: SlasherState, conflict: Conflict) -> list[tuple[str, tuple[str, Source]]]:
    owned = ((state.character(f.id).name, source) for f in conflict.fighters for source in taggable(state, conflict, f))
    return [(f"{owner}: {source.name}", (owner, source)) for owner, source in owned]


def part(character: Character, source: Source) -> Part:
    trait = source.kind == "trait"
    dice = [4] * len(source.dice) if trait and "Lame Duck" in character.active else list(source.dice)
    bloodied = trait and "Bloodied" in character.active
    notes = true_keys({"Lame Duck": dice != source.dice, "spotlight": source.spotlight, "Bloodied": bloodied})
    name = f"{source.name} ({', '.join(notes)})" if notes else source.name
    return Part(str(source.id), name, dice + [4] * (source.spotlight + bloodied))


def open_arenas(state: SlasherState, conflict: Conflict, fighter: Fighter) -> list[Arena]:
    mute = conflict.fighter(MASK) or any(state.character(f.id).slasher for f in conflict.side(1 - fighter.side))
    return [arena for arena in ARENAS if not (mute and arena == "Social")]


def _in_reach(state: SlasherState, fighter: Fighter) -> list[Source]:
    assert state.scene
    fixtures = [thing for thing in state.cards[state.scene.card].objects if thing.fixed]
    return [source for source in state.character(fighter.id).sources if source.group is None] + fixtures


def _obstacle(state: SlasherState, conflict: Conflict, fighter: Fighter, source: Source) -> str:
    # An object that is handed on has still been used, but anyone may use a fixed one.
    if any(str(source.id) in user.used for user in ([fighter] if source.fixed else conflict.fighters + conflict.out)):
        return "has been rolled, and each source counts once a conflict"
    if source.id in conflict.struck:
        return "was struck by the framer as irrelevant to this conflict"
    if source.id in conflict.exposed:
        return "has been turned against the slasher, for this conflict"
    if source.kind == "object" and "Unprepared" in state.character(fighter.id).active:
        return "is an object, which the Unprepared cannot roll"
    return ""


def _still_taggable(free: list[Source]) -> str:
    choices = listed((f"{source.name} ({spell(source.dice)})" for source in free), "or")
    return f"You can still tag {choices}." if free else "You have nothing else to tag, so just /roll."


def _read_tags(state: SlasherState, conflict: Conflict, fighters: list[Fighter], typed: str) -> set[int]:
    free = [source for fighter in fighters for source in taggable(state, conflict, fighter)]
    reach = [(fighter, source) for fighter in fighters for source in _in_reach(state, fighter)]
    # A name on the sheet comes before any other meaning of a word.
    own = {fold(source.name) for _, source in reach}
    if fold(typed) in {*EVERYTHING, *NOTHING} - own:
        return {source.id for source in free if fold(typed) in EVERYTHING}
    chosen: set[int] = set()
    # The stat is always rolled, so naming it is harmless.
    for item in (item for item in split(typed) if fold(item) not in {fold(conflict.arena)} - own):
        name = one_of(item, (source.name for _, source in reach), "trait, relationship or object of yours")
        ids = {source.id for source in free if source.name == name}
        if ids & chosen:
            raise Duplicate(f"{name} is named twice, and each source counts once a conflict. Name it once.")
        if not ids:
            why = next(_obstacle(state, conflict, fighter, source) for fighter, source in reach if source.name == name)
            raise Illegal(f"{name} {why}. {_still_taggable(free)}")
        chosen |= ids
    return chosen
