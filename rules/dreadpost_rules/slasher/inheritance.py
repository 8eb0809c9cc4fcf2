"""What the identified slasher gains: rule 27."""

from itertools import cycle
from typing import NamedTuple

from dreadpost_rules.audience import only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import NotFound, Seat
from dreadpost_rules.names import one_of, split
from dreadpost_rules.slasher.characters import describe
from dreadpost_rules.slasher.events import Inherited, WishesMade
from dreadpost_rules.slasher.hunt import brief
from dreadpost_rules.slasher.roles import player_of
from dreadpost_rules.slasher.state import MASK, Arena, Id, SlasherState, Source
from dreadpost_rules.table.presence import ShowsOnBoard

SHARE_PROMPT = "share"


class Lot(NamedTuple):
    name: str
    shown: str
    sides: int
    # One of these two.
    source: Source | None = None
    arena: Arena | None = None


class Claim(ShowsOnBoard, Command, kind="slasher.Claim"):
    """One of several slashers lists what they want most. The bot then picks in turn for all, so nobody waits."""

    attends = False
    wishes: str = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("playing")
        heirs = [who for who, seat in undecided(state).items() if seat == ctx.seat]
        if state.wishes is None or not heirs:
            raise NotFound("You have no share of the slasher's dice to pick. /board shows who is awaited.")
        wishes = [one_of(typed, (lot.name for lot in lots(state)), "lot") for typed in split(self.wishes)]
        state.wishes |= dict.fromkeys(heirs, wishes)
        yield WishesMade(to=only(ctx.seat), wishes=tuple(wishes))


def lots(state: SlasherState) -> list[Lot]:
    """All that there is to inherit, the biggest dice first."""
    mask = state.character(MASK)
    stats = [
        Lot(arena, f"{arena} 1d{sides}", sides, arena=arena) for arena in mask.stats for sides in mask.stats[arena]
    ]
    sources = [Lot(source.name, describe(source), max(source.dice), source) for source in mask.sources]
    return sorted(stats + sources, key=lambda lot: -lot.sides)


def undecided(state: SlasherState) -> dict[Id, Seat]:
    if state.wishes is None or len(state.slashers) < 2:
        return {}
    players = {each.id: player_of(state, each) for each in state.slashers if each.id not in state.wishes}
    return {who: seat for who, seat in players.items() if seat is not None}


def inherit(state: SlasherState) -> Events:
    left, mask, heirs = lots(state), state.character(MASK), state.slashers
    gained: dict[Id, list[str]] = {heir.id: [] for heir in heirs}
    for heir, _ in zip(cycle(heirs), range(len(left)), strict=False):
        wishes = (state.wishes or {}).get(heir.id, [])
        lot = next((lot for wish in wishes for lot in left if lot.name == wish), left[0])
        left.remove(lot)
        gained[heir.id].append(lot.shown)
        if lot.source:
            heir.sources.append(lot.source)
        elif lot.arena:
            heir.stats.setdefault(lot.arena, []).append(lot.sides)
    mask.sources, mask.stats, state.wishes = [], {}, None
    for heir in heirs:
        yield Inherited(name=heir.name, lots=tuple(gained[heir.id]))
    yield from brief(state)
