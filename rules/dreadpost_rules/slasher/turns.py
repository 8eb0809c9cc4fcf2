"""Whose turn it is to frame: rule 10."""

from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.roles import castable, in_turn_after, present, protagonist, survivors
from dreadpost_rules.slasher.state import Character, SlasherState

EMPTY_PROMPT = "empty"
FINALISTS = 2


def can_frame(state: SlasherState, pc: Character) -> bool:
    victims = [other for other in castable(state) if other is not pc]
    # The finale needs everyone who lives.
    return present(state, pc) and bool(victims) and not (pc.alive and finale_due(state))


def finale_due(state: SlasherState) -> bool:
    """Whether the next scene is the last stand."""
    if not state.revealed:
        return False
    since, hunt = state.scenes - state.revealed_after, hunt_length(state)
    left = sum(pc.seat not in state.table.benched for pc in survivors(state))
    return protagonist(state) is not None or (since > 0 and left <= FINALISTS) or (hunt is not None and since >= hunt)


def hunt_length(state: SlasherState) -> int | None:
    return state.pacing.hunt and state.pacing.hunt + (len(state.pcs) > 6)


def last_stand(state: SlasherState) -> list[Character]:
    """The survivors who can be in one scene. Whoever is Alone faces the slasher afterwards."""
    here = castable(state)
    return [pc for pc in here if "Alone" not in pc.active] or here[:1]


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
