"""The premise that a table starts from: a bundled one, or its own."""

from dreadpost_rules.game import Context, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import Malformed, OverLimit
from dreadpost_rules.names import pick, split, tidy, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.events import PremiseSet
from dreadpost_rules.slasher.state import Premise, SlasherState
from dreadpost_rules.slasher.stories import ANYTOWN, STORIES, Setting, Story
from dreadpost_rules.table.motions import Decision

PART_LIMIT, MOST_NAMES = 300, 12
NO_PREMISE = "none"


class SetPremise(Decision, kind="slasher.SetPremise"):
    for_host = True
    # A bundled premise or "none", or else the table's own words.
    name: str = ""
    town: Prose = ""
    night: Prose = ""
    wrong: Prose = ""
    places: str = ""
    objects: str = ""

    def question(self, state: SlasherState, ctx: Context) -> str:
        state.table.require_phase("lobby")
        self._read()
        return "Change the premise?"

    def carry(self, state: SlasherState, ctx: Context) -> Events:
        state.premise = self._read()
        yield told(state)

    def _read(self) -> Premise:
        own = any((self.town, self.night, self.wrong, self.places, self.objects))
        if own == bool(self.name):
            raise Malformed("Either name a bundled premise, or write your own: a town, a night and an old wrong.")
        if self.name:
            return bundled(self.name)
        premise, mistakes = Premise(), Mistakes()
        for part in ("town", "night", "wrong"):
            with mistakes.noted():
                setattr(premise, part, within(" ".join(getattr(self, part).split()), part, PART_LIMIT))
        for part in ("places", "objects"):
            with mistakes.noted():
                names = [tidy(name, f"name among the {part}") for name in split(getattr(self, part))]
                if len(names) > MOST_NAMES:
                    raise OverLimit(f"A premise lists up to {MOST_NAMES} {part}, and that is {len(names)}.")
                setattr(premise, part, names)
        mistakes.refuse()
        return premise


def bundled(typed: str) -> Premise:
    named = [(name, key) for key, story in STORIES.items() for name in (key, story.town.partition(",")[0])]
    return Premise(key=pick(typed, [*named, (NO_PREMISE, "")], "premise"))


def story_of(state: SlasherState) -> Story:
    own = state.premise
    if own.key in STORIES:
        return STORIES[own.key]
    places = tuple(map(Setting, own.places)) or ANYTOWN.places
    if own.objects:
        places = tuple(place._replace(objects=tuple(own.objects)) for place in places)
    return ANYTOWN._replace(town=own.town, night=own.night, wrong=own.wrong, places=places)


def told(state: SlasherState) -> PremiseSet:
    story = story_of(state)
    return PremiseSet(town=story.town, night=story.night, wrong=story.wrong)
