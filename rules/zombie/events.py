"""What everyone, or a whole team, sees happen. The secret events are in secrets.py."""

from typing import ClassVar, Literal, NamedTuple

from rules.game import Event, Writing
from rules.model import Instant, Seat
from rules.zombie.state import Ending, Fate, StackName

TargetKind = Literal["stack", "turned", "explore", "scavenge", "mission", "attack", "defence"]
Reward = Literal["tool", "tools", "cure", "refresh", "boost", "heal"]
Verdict = Literal["beaten", "failed", "neglected", "waited"]


class Opened(Event):
    final: ClassVar[bool] = True
    title: str
    opening: str


class Joined(Event):
    name: str
    traits: list[tuple[str, int]]
    tools: list[str]
    late: bool

    def gist(self) -> str:
        return f"{self.name}'s joining"


class Arrived(Event):
    name: str


class Renamed(Event):
    old: str
    new: str

    def gist(self) -> str:
        return f"the renaming of {self.old}"


class Source(NamedTuple):
    name: str
    faces: tuple[int, ...]


class Rolled(Writing):
    name: str
    day: int
    aim: TargetKind
    key: str
    target: str
    leads: bool
    sources: list[Source]
    wounded: bool
    shortages: int
    total: int
    # The sum of everyone on this target so far, and what it must reach. An attack's sides have no fixed mark.
    running: int
    needs: int | None
    by_order: bool = False

    def gist(self) -> str:
        return f"{self.name}'s roll"


class Boosted(Event):
    name: str
    target: str
    total: int
    running: int
    needs: int | None

    def gist(self) -> str:
        return f"{self.name}'s +4"


class Rested(Event):
    name: str
    resting: bool
    sleepless: bool

    def gist(self) -> str:
        return f"{self.name}'s {'rest' if self.resting else 'getting up'}"


class Healed(Event):
    healer: str
    name: str

    def gist(self) -> str:
        return f"the healing of {self.name}"


class Disclosed(Event):
    name: str

    def gist(self) -> str:
        return f"{self.name}'s disclosure"


class NarrationVetoed(Event):
    seat: Seat
    name: str
    reason: str
    void: bool

    def gist(self) -> str:
        return f"the veto of {self.name}'s {'action' if self.void else 'narration'}"


class Renarrated(Writing):
    name: str

    def gist(self) -> str:
        return f"{self.name}'s new narration"


class ToolVetoed(Event):
    seat: Seat
    name: str
    tool: str
    reason: str

    def gist(self) -> str:
        return f"the veto of {self.name}'s {self.tool}"


class Amended(Event):
    subject: str
    field: str
    old: str
    new: str
    reason: str

    def gist(self) -> str:
        return f"the amendment to {self.subject}"


class ThreatShown(Event):
    """A threat has come to the top, or the GM has changed one that the players can see."""

    label: str
    name: str
    description: str
    needs: int
    milestone: bool
    changed: bool = False

    def gist(self) -> str:
        return f"the change to {self.name}" if self.changed else f"the arrival of {self.name}"


class ThreatWithdrawn(Event):
    name: str

    def gist(self) -> str:
        return f"the removal of {self.name}"


class EveryoneActed(Event):
    gm: Seat
    day: int


class Dawned(Event):
    day: int
    awaited: tuple[Seat, ...]


class DuskFell(Event):
    day: int

    def gist(self) -> str:
        return f"the dusk of day {self.day}"


class ThreatResolved(Event):
    aim: TargetKind
    stack: StackName
    name: str
    verdict: Verdict
    total: int
    needs: int
    rollers: list[str]
    line: str


class PenaltiesLifted(Event):
    stack: StackName
    names: list[str]


class RestsTaken(Event):
    restored: list[str]
    sleepless: list[str]


class Wounded(Event):
    wounded: list[str]
    killed: list[str]


class ShortagesGained(Event):
    shortages: dict[str, int]


class SleepLost(Event):
    names: list[str]
    # The trait that it cost each of them, where it cost one.
    spent: dict[str, str]


class StackGrew(Event):
    stack: StackName


class StackShrank(Event):
    # None when every stack was down to its last threat.
    stack: StackName | None
    instead_of: StackName | None = None

    def gist(self) -> str:
        return "the choice of stack for the reward" if self.instead_of else ""


class StackFinished(Event):
    stack: StackName


class Rewarded(Event):
    reward: Reward
    # Empty for every survivor.
    names: list[str]
    milestone: bool = False


class Turned(Event):
    name: str
    needs: int


class Standing(NamedTuple):
    name: str
    fate: Fate
    dice: tuple[int, ...]
    tools: int
    wounded: bool
    shortages: int
    benched: bool
    disclosed: bool


class Pile(NamedTuple):
    stack: StackName
    top: str | None
    needs: int
    remaining: int
    finished: bool


class NightFell(Event):
    """How things stand once a dusk is over, for its picture."""

    title: str
    day: int
    piles: list[Pile]
    turned: list[tuple[str, int]]
    survivors: list[Standing]


class Safe(Event):
    gm: Seat


class MercyOffered(Event):
    gm: Seat


class MercyGranted(Event):
    def gist(self) -> str:
        return "the mercy"


class Ended(Event):
    ending: Ending
    days: int
    line: str
    living: list[str]
    players: tuple[Seat, ...]


class TeamsChanged(Event):
    # Rooms come and go with teams, and an undo could not bring a channel back.
    final: ClassVar[bool] = True
    teams: dict[str, list[str]]


class MissionOpened(Event):
    name: str
    description: str
    stack: StackName
    needs: int
    reward: StackName
    consequence: StackName
    bonuses: dict[str, int]
    day: int
    # Those who roll in the room where this is posted.
    members: tuple[Seat, ...]
    again: bool = False

    def gist(self) -> str:
        return f"the mission {self.name}"


class TeamResult(NamedTuple):
    team: str
    total: int
    passed: bool
    effect: Literal["reward", "nothing", "spared", "consequence"]


class MissionResolved(Event):
    name: str
    needs: int
    reward: StackName
    consequence: StackName
    results: list[TeamResult]

    def gist(self) -> str:
        return f"the result of {self.name}"


class MissionCalledOff(Event):
    name: str

    def gist(self) -> str:
        return f"the calling off of {self.name}"


class Attacked(Event):
    attacker: str
    seat: Seat
    name: str
    total: int
    day: int
    answer_by: Instant

    def gist(self) -> str:
        return f"the attack on {self.name}"


class AttackResolved(Event):
    attacker: str
    defender: str
    attack: int
    defence: int
