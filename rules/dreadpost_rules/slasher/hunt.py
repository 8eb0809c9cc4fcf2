"""The second half, which belongs to the slasher: rule 33."""

from dreadpost_rules.audience import only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, Seat, Untimely
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.events import Lurked, Prey, SlasherBriefed
from dreadpost_rules.slasher.roles import hunters, narration, player_of, require_calm, require_scene, survivors
from dreadpost_rules.slasher.state import Omen, SlasherState
from dreadpost_rules.slasher.turns import hunt_length

LURKING_DICE = [10, 10]
MOST_LURKING_DICE = 4


class Lurk(Command, kind="slasher.Lurk"):
    """The slasher lets this scene go by, and is the stronger for it. It is their last line."""

    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        scene = require_scene(state)
        require_calm(state)
        if not must_choose(state, ctx.seat):
            raise Illegal("Only the unmasked slasher lurks, in a scene in which they have not struck.")
        if scene.finale:
            raise Untimely("This is the finale, so there is nowhere left to lurk. Strike: /next shows how.")
        name = next(each.name for each in state.slashers if each.alive and player_of(state, each) == ctx.seat)
        scene.finished.append(ctx.seat)
        scene.interrupted = True
        gains = LURKING_DICE[: MOST_LURKING_DICE - sum(omen.sides in LURKING_DICE for omen in state.omens)]
        state.omens += [Omen(seat=None, lucky=False, sides=sides) for sides in gains]
        yield from narration(ctx.seat, name, self.text)
        yield Lurked(name=name, dice=tuple(gains))


def must_choose(state: SlasherState, seat: Seat) -> bool:
    """Whether this player has yet to strike or lurk in this scene."""
    scene = state.scene
    return bool(scene and state.revealed and not scene.struck and seat not in scene.finished and seat in hunters(state))


def brief(state: SlasherState) -> Events:
    prey = tuple(Prey(pc.name, tuple(pc.active), tuple(thing.name for thing in pc.objects)) for pc in survivors(state))
    for slasher in state.slashers:
        if (seat := player_of(state, slasher)) is not None:
            yield SlasherBriefed(to=only(seat), name=slasher.name, prey=prey, scenes=hunt_length(state))
