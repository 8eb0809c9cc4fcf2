"""The Protagonist and the end: rules 28 and 29."""

from dreadpost_rules.game import Events
from dreadpost_rules.slasher.events import Ending, ProtagonistRose, StoryEnded
from dreadpost_rules.slasher.labels import label_from_stock
from dreadpost_rules.slasher.roles import protagonist, survivors
from dreadpost_rules.slasher.state import MASK, SlasherState


def hail_protagonist(state: SlasherState) -> Events:
    hero = protagonist(state)
    if hero and hero.id != state.hailed:
        state.hailed = hero.id
        yield ProtagonistRose(name=hero.name)
        yield from label_from_stock(state)


def reached_ending(state: SlasherState) -> Ending | None:
    living, hunted = survivors(state), any(slasher.alive for slasher in state.slashers)
    # The benched are safe, so a killing that leaves only them is the slasher's last.
    only_benched = all(pc.seat in state.table.benched for pc in living) and state.scene and state.scene.bloodshed
    if not hunted:
        return "slasher dead" if living else "nobody left"
    if not living or only_benched:
        return "slasher wins" if state.deaths or state.revealed else "nobody left"
    return None


def roll_credits(state: SlasherState, ending: Ending) -> Events:
    state.scene = state.conflict = state.framer = state.ballots = state.wishes = state.held = None
    yield StoryEnded(
        ending=ending,
        scenes=state.scenes,
        slashers=tuple(slasher.name for slasher in state.slashers if slasher.id != MASK),
        survivors=tuple(pc.name for pc in survivors(state)),
        dead=tuple(state.character(who).name for who in state.deaths),
    )
