"""Whose turn it is to frame: rule 10."""

from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.roles import in_turn_after, on_stage, present, protagonist, survivors
from dreadpost_rules.slasher.state import Character, SlasherState

EMPTY_PROMPT = "empty"


def can_frame(state: SlasherState, pc: Character) -> bool:
    victims = [other for other in survivors(state) if other is not pc and on_stage(state, other)]
    return present(state, pc) and bool(victims) and not _showdown(state)


def next_framer(state: SlasherState) -> Character | None:
    return next((pc for pc in in_turn_after(state, state.last_framer) if can_frame(state, pc)), None)


def free_director(state: SlasherState) -> Seat | None:
    """Whoever runs the scene now, if they still can, or else the next player who has no PC in it."""
    assert state.scene
    off_screen = (pc for pc in in_turn_after(state, state.last_framer) if pc.id not in state.scene.cast)
    free = [pc.seat for pc in off_screen if present(state, pc)]
    return state.scene.director if state.scene.director in free else next(iter(free), None)


def turn_prompt(state: SlasherState) -> str:
    return f"turn{state.turn}"


def scene_prompt(state: SlasherState) -> str:
    return f"scene{state.scenes}"


def _showdown(state: SlasherState) -> bool:
    """Every player who is here has a PC that the last scene needs."""
    hero, here = protagonist(state), [pc for pc in state.pcs if present(state, pc)]
    return hero is not None and all(pc is hero or (pc.slasher and pc.alive) for pc in here)
