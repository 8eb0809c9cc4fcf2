from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from dreadpost_rules.game import Context, State
from dreadpost_rules.model import MAIN_ROOM, Forbidden, Illegal, Instant, Model, Room, Seat, Untimely
from dreadpost_rules.names import one_of, pick
from dreadpost_rules.personal import CharacterName, Impersonal, Prose, SheetLabel, name_in

StackName = Literal["physical", "material", "science", "psychological"]
STACKS: tuple[StackName, ...] = get_args(StackName)
Ending = Literal["safe", "dead", "stuck", "abandoned", "broken"]
ThreatName = Annotated[str, name_in("{}, turned", "Attack on {}", "Defence of {} against {}")]
Fate = Literal["alive", "dead", "turned"]

TRAIT_DICE = (4, 3, 3, 2)
TOOL_DICE = 2
BOOST = 4
# What a new tool is called until its owner names it.
SCAVENGED = "something scavenged"

MOST_SURVIVORS = 24
MOST_THREATS = 60
HIGHEST_LEVEL = 999
THREAT_NAME_LIMIT = 80
DESCRIPTION_LIMIT = 500


class Trait(Model):
    name: SheetLabel
    dice: int
    spent: bool = False


class Infection(Model):
    # The day at whose dusk the victim is told.
    tell_on: int
    told: bool = False
    disclosed: bool = False


class Tagged(Model):
    """Dice picked up and not yet thrown."""

    trait: SheetLabel | None = None
    tools: list[SheetLabel] = Field(default_factory=list)
    target: Impersonal | None = None
    # The page of odds said that this roll could kill its maker.
    warned: bool = False


class Order(Model):
    """A roll to make at dusk if the threat still stands."""

    tagged: Tagged
    threat: int
    text: Prose
    # Where it was written, and so where its text is posted.
    room: Room = MAIN_ROOM


class Survivor(Model):
    name: CharacterName
    traits: list[Trait]
    tools: list[SheetLabel]
    fate: Fate = "alive"
    wounded: bool = False
    shortages: int = 0
    # Rest restores nothing for them.
    sleepless: bool = False
    boosts: int = 0
    heals: int = 0
    infection: Infection | None = None
    resting: bool = False
    ready: bool = False
    # A move that they posted today was not made.
    refused: bool = False
    tagged: Tagged | None = None
    order: Order | None = None
    # Their player has left. They stay until dusk, so that leaving dodges nothing.
    leaving: bool = False
    # They have been in the story, left it, and been taken up again.
    returning: bool = False
    # They were benched when today began.
    sidelined: bool = False

    @property
    def penalty(self) -> int:
        return self.wounded + self.shortages

    @property
    def unspent(self) -> list[Trait]:
        return [trait for trait in self.traits if not trait.spent]

    @property
    def names(self) -> list[str]:
        """Of their traits and tools."""
        return [*(trait.name for trait in self.traits), *self.tools]

    def refresh(self) -> None:
        for trait in self.traits:
            trait.spent = False

    def refund(self, roll: "Roll") -> None:
        """Gives back all that the roll spent."""
        self.tools += roll.tools
        self.boosts += roll.boosts
        for trait in self.traits:
            trait.spent = trait.spent and trait.name != roll.trait

    def as_rivals_see(self, roll: "Roll | None") -> "Survivor":
        """To a rival, a mission roll has spent nothing until dusk."""
        if not (roll and roll.room and not roll.void):
            return self
        seen = self.model_copy(deep=True)
        seen.refund(roll)
        seen.tools.sort()
        return seen


class Fallen(Model):
    """A survivor who died, and whose player has since brought in another or left."""

    seat: Seat
    name: CharacterName
    fate: Fate


class Threat(Model):
    id: int = 0
    name: ThreatName
    description: Prose = ""
    # None until a scenario's threat comes to the top, when `weight` and the size of the party fix it.
    level: int | None = None
    weight: float = 1
    milestone: bool = False
    # Its wounds can infect.
    zombie: bool = True
    beaten_line: Prose = ""
    failed_line: Prose = ""
    # The GM wrote it, so the bot adds no prose to it.
    own: bool = False
    # The dusks at which it was failed or neglected.
    nights: int = 0
    # For someone who has turned: their player, and whom they go for if nobody faces them.
    player: Seat | None = None
    prey: Seat | None = None


class Stack(Model):
    threats: list[Threat] = Field(default_factory=list)
    reserve: list[Threat] = Field(default_factory=list)
    finished: bool = False
    highest_shown: int = 0
    # The threat that the players were last shown on top.
    shown: int | None = None


class Script(Model):
    """What was written for this game, face up or not."""

    opening: Prose = ""
    safe_ending: Prose = ""
    lost_ending: Prose = ""
    stacks: dict[StackName, Stack] = Field(default_factory=lambda: {name: Stack() for name in STACKS})

    @property
    def threats(self) -> list[Threat]:
        return [threat for stack in self.stacks.values() for threat in (*stack.threats, *stack.reserve)]


class Top(NamedTuple):
    """As much of a stack as a roll needs. With no threat face up, only `highest_shown` is set."""

    highest_shown: int
    id: int = 0
    name: ThreatName = ""
    level: int = 0

    @classmethod
    def of(cls, stack: Stack) -> "Top":
        if stack.threats and (top := stack.threats[0]).level:
            return cls(stack.highest_shown, top.id, top.name, top.level)
        return cls(stack.highest_shown)


class Roll(Model):
    seat: Seat
    name: CharacterName
    day: int
    target: Impersonal
    leads: bool
    total: int
    trait: SheetLabel | None
    tools: list[SheetLabel]
    boosts: int = 0
    room: Room
    # A defender's own roll, which is not their action.
    free: bool = False
    # The move that narrated it.
    move: int = 0
    vetoed: bool = False
    void: bool = False


class Team(Model):
    room: Room
    name: Impersonal
    members: list[Seat] = Field(default_factory=list)


class Mission(Model):
    threat: Threat
    stack: StackName
    reward: StackName
    consequence: StackName
    bonuses: dict[Room, int] = Field(default_factory=dict)


class Attack(Model):
    attacker: Seat
    defender: Seat
    day: int
    answer_by: Instant

    @property
    def sides(self) -> tuple[str, str]:
        """The targets of rolls for the attacker and for the defender."""
        return f"attack-{self.defender}", f"defence-{self.defender}"


class Zombie(State):
    script: Script | str = "{}"
    # Read through `top`, since it is brought up to date only when the script is closed.
    tops: dict[StackName, Top] = Field(default_factory=lambda: dict.fromkeys(STACKS, Top(0)))

    day: int = 0
    # The move in which today began.
    dawned: int = 0
    survivors: dict[Seat, Survivor] = Field(default_factory=dict)
    # They come in at the next dawn.
    arrivals: dict[Seat, Survivor] = Field(default_factory=dict)
    # Each waits for its player to come back.
    departed: dict[Seat, Survivor] = Field(default_factory=dict)
    fallen: list[Fallen] = Field(default_factory=list)
    # Counted by seat and never reset, so that no two wounds share an infection roll.
    wounds_taken: dict[Seat, int] = Field(default_factory=dict)

    turned: list[Threat] = Field(default_factory=list)
    threats_made: int = 0
    # What the physical reward took at the last dusk, so that the GM can pick another stack.
    lifted: tuple[StackName, Threat] | None = None

    rolls: list[Roll] = Field(default_factory=list)
    runs: dict[Impersonal, Threat] = Field(default_factory=dict)
    teams: list[Team] = Field(default_factory=list)
    teams_made: int = 0
    mission: Mission | None = None
    # It opens at dawn, since some had spent their day when the GM set it.
    next_mission: Mission | None = None
    # A mission was called off today.
    truce: bool = False
    attacks: list[Attack] = Field(default_factory=list)

    # With no GM, this many deaths lose the game. At 0 there is no such limit.
    toll: int = 0
    # A lone survivor held the worst off yesterday, so nothing is owed today.
    respite: bool = False
    help_called: bool = False
    # Who could die at this dusk and has been told so, with the keys of what could wound them.
    warned: dict[Seat, list[Impersonal]] = Field(default_factory=dict)
    # How many outcomes of each kind dusk has told, so that it never tells two alike.
    tellings: dict[Impersonal, int] = Field(default_factory=dict)

    # Dusk adds prose to its results, for threats that are not the GM's own.
    narrates: bool = True
    gm_called: bool = False
    playing_on: bool = False
    mercy_offered: bool = False
    ending: Ending | None = None

    def open_script(self) -> Script:
        if isinstance(self.script, str):
            self.script = Script.model_validate_json(self.script)
        return self.script

    def close_script(self) -> str:
        if not isinstance(self.script, str):
            self.tops = {name: self.top(name) for name in STACKS}
        return super().close_script()

    @property
    def stacks(self) -> dict[StackName, Stack]:
        return self.open_script().stacks

    def top(self, name: StackName) -> Top:
        return self.tops[name] if isinstance(self.script, str) else Top.of(self.script.stacks[name])

    @property
    def living(self) -> dict[Seat, Survivor]:
        return {seat: survivor for seat, survivor in self.survivors.items() if survivor.fate == "alive"}

    @property
    def active(self) -> dict[Seat, Survivor]:
        benched = self.table.benched
        return {seat: one for seat, one in self.survivors.items() if one.fate == "alive" and seat not in benched}

    @property
    def played(self) -> dict[Seat, Survivor]:
        """Each player's survivor, living or not."""
        return {seat: one for seat, one in (self.survivors | self.arrivals).items() if not one.leaving}

    @property
    def acted(self) -> dict[Seat, Roll]:
        """Each roll of today that was its roller's action."""
        today = self.day
        return {roll.seat: roll for roll in self.rolls if roll.day == today and not roll.free}

    @property
    def deaths(self) -> int:
        return len(self.fallen) + len(self.survivors) - len(self.living)

    def has_posted(self, seat: Seat) -> bool:
        """They have written in character since dawn, which is narration enough for a roll."""
        return self.table.heard.get(seat, 0) > self.dawned

    def alive(self, seat: Seat) -> Survivor | None:
        """This player's living survivor, in play or on the way."""
        survivor = self.played.get(seat)
        return survivor if survivor and survivor.fate == "alive" else None

    @property
    def all_clear(self) -> bool:
        """They are safe with nothing left to face, so only the GM can move the game on."""
        # The tops come first, since they leave the script shut.
        if self.turned or self.mission or self.attacks or any(self.top(name).level for name in STACKS):
            return False
        return self.safe and not any(stack.threats for stack in self.stacks.values())

    @property
    def safe(self) -> bool:
        return sum(stack.finished for stack in self.stacks.values()) >= 2

    @property
    def veiled(self) -> bool:
        """Rivals may not see each other's sheets as they are: a mission is on, or was until today."""
        return self.mission is not None or self.truce

    def option(self, name: str) -> str:
        return self.table.house_rules[name]

    def needs(self, level: int) -> int:
        return level if self.option("ties") == "equal-wins" else level + 1

    def numbered(self, threat: Threat) -> Threat:
        self.threats_made += 1
        threat.id = self.threats_made
        return threat

    def action_of(self, seat: Seat) -> Roll | None:
        return self.acted.get(seat)

    def rolls_on(self, target: str) -> list[Roll]:
        return [roll for roll in self.rolls if roll.target == target and not roll.void]

    def leader_of(self, target: str) -> Roll | None:
        return next((roll for roll in self.rolls_on(target) if roll.leads), None)

    def total_on(self, target: str) -> int:
        return sum(roll.total for roll in self.rolls_on(target))

    def team_of(self, seat: Seat | None) -> Team | None:
        return next((team for team in self.teams if seat in team.members), None)

    def named(self, typed: str) -> Seat:
        sheets = [*self.survivors.items(), *self.arrivals.items()]
        seat, survivor = pick(typed, ((survivor.name, (seat, survivor)) for seat, survivor in sheets), "survivor")
        if survivor is not self.survivors.get(seat):
            raise Untimely(f"{survivor.name} arrives at the next dawn. Try again then.")
        return seat

    def own_sheet(self, seat: Seat) -> Survivor:
        """The actor's sheet, from the lobby on."""
        survivor = self.arrivals.get(seat) or self.survivors.get(seat)
        survivor = None if survivor and survivor.leaving else survivor
        if survivor is None and self.table.is_gm(seat):
            raise Forbidden("You are the GM, and have no survivor. /gm secrets shows what you can do.")
        if survivor is None:
            raise Forbidden("You are not playing in this game. Join it with /game join.")
        if survivor.fate != "alive":
            raise Illegal(f"{survivor.name} is gone. With /game join you can bring in a new survivor at the next dawn.")
        return survivor

    def acting(self, ctx: Context) -> Survivor:
        """The actor's sheet, if they can take part in this day."""
        self.table.require_phase("playing")
        survivor = self.own_sheet(ctx.seat)
        if ctx.seat in self.arrivals:
            raise Untimely(f"{survivor.name} arrives at the next dawn, and can act from then on.")
        return survivor


def stack_named(typed: str) -> StackName:
    return one_of(typed, STACKS, "stack")
