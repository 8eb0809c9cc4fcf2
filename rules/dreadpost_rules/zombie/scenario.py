"""A scenario, and the game that opens with it."""

from typing import Literal, get_args

from pydantic import Field

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.dice.keyed import LOBBY
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, Model
from dreadpost_rules.personal import Impersonal, Prose
from dreadpost_rules.table.lobby import set_up_table
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.zombie.events import Opened
from dreadpost_rules.zombie.state import STACKS, Script, Stack, StackName, Threat, Zombie
from dreadpost_rules.zombie.threats import SMALL_PARTY

STACK_SIZE = 5
RESERVE_SIZE = 3
LIGHTEST, HEAVIEST = 0.9, 1.15
STORY_LIMIT = 1000

# Drawn cards are shuffled, and top the stack up to STACK_SIZE above the fixed ones. The rest go in reserve.
Placement = Literal["fixed", "drawn", "reserve"]
PLACEMENTS: tuple[Placement, ...] = get_args(Placement)


class Card(Model):
    stack: StackName
    place: Placement = "fixed"
    threat: Threat


class Scenario(Model):
    title: Impersonal = ""
    opening: Prose = ""
    safe_ending: Prose = ""
    lost_ending: Prose = ""
    cards: list[Card] = Field(default_factory=list)

    def piles(self, stack: StackName) -> list[list[Threat]]:
        """Copies of a stack's threats, in a list for each of PLACEMENTS."""
        cards = [card for card in self.cards if card.stack == stack]
        return [[card.threat.model_copy() for card in cards if card.place == place] for place in PLACEMENTS]


class OpenZombie(Command, kind="zombie.OpenZombie"):
    title: str | None = None
    pace: Pace = Field(default_factory=Pace)
    has_gm: bool = True
    scenario: Scenario = Field(default_factory=Scenario)

    def apply(self, state: Zombie, ctx: Context) -> Events:
        if not self.has_gm and not self.scenario.cards:
            raise Illegal("With no GM there is nobody to write threats. Pick a scenario other than blank.")
        title = self.title or self.scenario.title or ctx.rules.title
        set_up_table(state, ctx, title=title, pace=self.pace, has_gm=self.has_gm)
        if not self.has_gm:
            state.table.house_rules["infection"] = "looming"
        state.narrates = bool(self.scenario.cards)
        deal(self.scenario, state, ctx, f"{LOBBY}deal")
        yield Opened(to=EVERYONE, title=state.table.title, opening=self.scenario.opening)


def shorten(state: Zombie) -> None:
    """One survivor beats one threat a day at best, and up to three run out of traits before a fifth."""
    few = len(state.living) < SMALL_PARTY and state.option("difficulty") == "easy"
    spared = 2 if len(state.living) == 1 else int(few)
    for stack in state.stacks.values():
        if len(stack.threats) == STACK_SIZE and not any(threat.level for threat in stack.threats):
            stack.reserve += [stack.threats.pop(place) for place in (3, 1)[:spared]]


def deal(scenario: Scenario, state: Zombie, ctx: Context, occasion: str) -> None:
    state.script = Script(opening=scenario.opening, safe_ending=scenario.safe_ending, lost_ending=scenario.lost_ending)
    for name in STACKS:
        fixed, drawn, reserve = scenario.piles(name)
        drawn = ctx.dice.shuffled(f"{occasion}/{name}", drawn, secret=True)
        room = max(0, STACK_SIZE - len(fixed))
        threats = [state.numbered(threat) for threat in drawn[:room] + fixed]
        for position, threat in enumerate(threats):
            rise = position / (len(threats) - 1) if len(threats) > 1 else 0.5
            threat.weight = round(LIGHTEST + (HEAVIEST - LIGHTEST) * rise, 3)
        state.stacks[name] = Stack(threats=threats, reserve=reserve + drawn[room : room + RESERVE_SIZE])
