"""NPCs: rule 5."""

from collections import Counter

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Forbidden, Malformed, NotFound, OverLimit, Seat
from dreadpost_rules.names import listed, one_of, unused
from dreadpost_rules.slasher.characters import describe, free_name, require_spotlight
from dreadpost_rules.slasher.events import DiceNamed, NpcEntered
from dreadpost_rules.slasher.pools import read_entries, read_pool, spell
from dreadpost_rules.slasher.roles import find_character, in_play, player_of, require_director, require_pc
from dreadpost_rules.slasher.state import Character, SlasherState, Source

PROFILES = {
    "A": ("6d6+2d8", "4d6+1d10", "3d6", "1d8+2d4"),
    "B": ("5d6+1d10", "3d6+2d8", "3d6", "1d10+1d8"),
    "C": ("7d6+3d4", "4d6+2d4", "5d6", "2d6+1d8"),
    "D": ("9d6+1d10+1d8", "2d6+2d8", "2d6+1d4", "1d6+2d10"),
}
GROUPS = ("First group", "Second group", "Third group", "Fourth group")
MOST_NPCS = 10


class AddNpc(Command, kind="slasher.AddNpc"):
    name: str
    profile: str = "A"
    # Names for the dice that are not d6, in the profile's order unless dice are given.
    traits: str = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        off_screen = may_voice(state, ctx.seat)
        if not off_screen:
            require_director(state, ctx, "bring in an NPC from inside a scene")
        if sum(bool(each.profile) for each in state.characters) >= MOST_NPCS:
            raise OverLimit(f"This story has {MOST_NPCS} NPCs, which is the limit. Cast one of them again.")
        profile = one_of(self.profile, PROFILES, "profile")
        npc = make_npc(state, free_name(state, self.name), profile)
        npc.voiced_by = ctx.seat if off_screen else None
        _name(npc, self.traits)
        if state.scene:
            state.scene.cast.append(npc.id)
            npc.pawn = state.scene.card
        groups = (", ".join(_shown(source) for source in npc.sources if source.group == n) for n in range(len(GROUPS)))
        yield NpcEntered(name=npc.name, profile=profile, groups=tuple(groups))


class NameNpcDice(Command, kind="slasher.NameNpcDice"):
    npc: str
    traits: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("playing")
        require_pc(state, ctx)
        npc = find_character(state, self.npc)
        if not npc.profile or player_of(state, npc) != ctx.seat:
            raise Forbidden(f"{npc.name} is not an NPC that you play. The framer plays the NPCs.")
        if not (named := _name(npc, self.traits)):
            raise Malformed(f"Write what {npc.name}'s dice are for, such as Overzealous.")
        yield DiceNamed(name=npc.name, entries=tuple(map(describe, named)))


def may_voice(state: SlasherState, seat: Seat) -> bool:
    """An off-screen player may bring one NPC into the scene, and play it."""
    outside = state.scene is not None and state.pc(seat) is not None and seat not in in_play(state)
    return outside and not any(each.voiced_by == seat for each in state.cast)


def make_npc(state: SlasherState, name: str, profile: str) -> Character:
    npc = Character(id=state.new_id(), name=name, profile=profile)
    for group, dice in enumerate(PROFILES[profile]):
        for sides, number in Counter(read_pool(dice)).items():
            source = Source(id=state.new_id(), kind="trait", name="", dice=[sides] * number, group=group)
            if sides == 6:
                source.kind, source.name = "group", GROUPS[group]
            npc.sources.append(source)
    state.characters.append(npc)
    return npc


def _name(npc: Character, typed: str) -> list[Source]:
    named = []
    for entry in read_entries(typed):
        blanks = [source for source in npc.sources if not source.name]
        source = next((source for source in blanks if entry.dice in ([], source.dice)), None)
        if source is None:
            left = listed(spell(blank.dice) for blank in blanks) or "nothing"
            raise NotFound(f"{npc.name} has no such dice for {entry.name}. Left to name: {left}.")
        source.name = unused(entry.name, (other.name for other in npc.sources), "sheet entry")
        require_spotlight(npc, entry)
        source.spotlight = entry.spotlight
        named.append(source)
    return named


def _shown(source: Source) -> str:
    return spell(source.dice) if source.kind == "group" else describe(source)
