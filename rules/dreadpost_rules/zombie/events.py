"""What everyone, or a whole team, sees happen. The secret events are in secrets.py."""

from typing import ClassVar, Literal, NamedTuple

from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.zombie.state import Ending, Fate, StackName

TargetKind = Literal["stack", "turned", "explore", "scavenge", "mission", "attack", "defence"]
Reward = Literal["tool", "tools", "cure", "refresh", "boost", "heal"]
Verdict = Literal["beaten", "failed", "neglected", "waited"]


class Opened(Event, kind="zombie.Opened"):
    final: ClassVar[bool] = True
    title: str
    opening: str


class Joined(Event, kind="zombie.Joined"):
    name: str
    traits: list[tuple[str, int]]
    tools: list[str]
    late: bool
    # It is the survivor that they left behind.
    again: bool = False

    def gist(self) -> str:
        return f"{self.name}'s joining"


class Arrived(Event, kind="zombie.Arrived"):
    name: str


class Renamed(Event, kind="zombie.Renamed"):
    old: str
    new: str

    def gist(self) -> str:
        return f"the renaming of {self.old}"


class Source(NamedTuple):
    name: str
    faces: tuple[int, ...]


class Rolled(Writing, kind="zombie.Rolled"):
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


class Boosted(Event, kind="zombie.Boosted"):
    name: str
    target: str
    total: int
    running: int
    needs: int | None

    def gist(self) -> str:
        return f"{self.name}'s +4"


class Rested(Event, kind="zombie.Rested"):
    name: str
    resting: bool
    sleepless: bool

    def gist(self) -> str:
        return f"{self.name}'s {'rest' if self.resting else 'getting up'}"


class Healed(Event, kind="zombie.Healed"):
    healer: str
    name: str

    def gist(self) -> str:
        return f"the healing of {self.name}"


class Disclosed(Event, kind="zombie.Disclosed"):
    name: str

    def gist(self) -> str:
        return f"{self.name}'s disclosure"


class NarratedAside(Writing, kind="zombie.NarratedAside"):
    """The words of a roll, kept in the team's room where they were written. Its dice are public."""

    name: str
    target: str
    total: int


class NarrationVetoed(Event, kind="zombie.NarrationVetoed"):
    seat: Seat
    name: str
    reason: str
    void: bool

    def gist(self) -> str:
        return f"the veto of {self.name}'s {'action' if self.void else 'narration'}"


class Renarrated(Writing, kind="zombie.Renarrated"):
    name: str

    def gist(self) -> str:
        return f"{self.name}'s new narration"


class ToolVetoed(Event, kind="zombie.ToolVetoed"):
    seat: Seat
    name: str
    tool: str
    reason: str

    def gist(self) -> str:
        return f"the veto of {self.name}'s {self.tool}"


class Amended(Event, kind="zombie.Amended"):
    subject: str
    field: str
    old: str
    new: str
    reason: str

    def gist(self) -> str:
        return f"the amendment to {self.subject}"


class ThreatShown(Event, kind="zombie.ThreatShown"):
    """A threat has come to the top, or the GM has changed one that the players can see."""

    label: str
    name: str
    description: str
    needs: int
    milestone: bool
    changed: bool = False

    def gist(self) -> str:
        return f"the change to {self.name}" if self.changed else f"the arrival of {self.name}"


class ThreatWithdrawn(Event, kind="zombie.ThreatWithdrawn"):
    name: str

    def gist(self) -> str:
        return f"the removal of {self.name}"


class EveryoneActed(Event, kind="zombie.EveryoneActed"):
    gm: Seat
    day: int


class Dawned(Event, kind="zombie.Dawned"):
    day: int
    awaited: tuple[Seat, ...]


class DuskFell(Event, kind="zombie.DuskFell"):
    day: int

    def gist(self) -> str:
        return f"the dusk of day {self.day}"


class ThreatResolved(Event, kind="zombie.ThreatResolved"):
    aim: TargetKind
    stack: StackName
    name: str
    verdict: Verdict
    total: int
    needs: int
    rollers: list[str]
    line: str


class PenaltiesLifted(Event, kind="zombie.PenaltiesLifted"):
    stack: StackName
    names: list[str]


class RestsTaken(Event, kind="zombie.RestsTaken"):
    restored: list[str]
    sleepless: list[str]


class Wounded(Event, kind="zombie.Wounded"):
    wounded: list[str]
    killed: list[str]


class ShortagesGained(Event, kind="zombie.ShortagesGained"):
    shortages: dict[str, int]


class SleepLost(Event, kind="zombie.SleepLost"):
    names: list[str]
    # The trait that it cost each of them, where it cost one.
    spent: dict[str, str]


class StackGrew(Event, kind="zombie.StackGrew"):
    stack: StackName


class StackShrank(Event, kind="zombie.StackShrank"):
    # None when every stack was down to its last threat.
    stack: StackName | None
    instead_of: StackName | None = None
    cause: str = ""

    def gist(self) -> str:
        return "the choice of stack for the reward" if self.instead_of else ""


class StackFinished(Event, kind="zombie.StackFinished"):
    stack: StackName


class Rewarded(Event, kind="zombie.Rewarded"):
    reward: Reward
    # Empty for every survivor.
    names: list[str]
    milestone: bool = False
    # The threat, run or mission that earned it. Empty for a finished stack, which has just been told.
    cause: str = ""


class Turned(Event, kind="zombie.Turned"):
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


class NightFell(Event, kind="zombie.NightFell"):
    """How things stand once a dusk is over, for its picture."""

    title: str
    day: int
    piles: list[Pile]
    turned: list[tuple[str, int]]
    survivors: list[Standing]


class Safe(Event, kind="zombie.Safe"):
    gm: Seat


class MercyOffered(Event, kind="zombie.MercyOffered"):
    gm: Seat


class MercyGranted(Event, kind="zombie.MercyGranted"):
    def gist(self) -> str:
        return "the mercy"


class Ended(Event, kind="zombie.Ended"):
    ending: Ending
    days: int
    line: str
    living: list[str]
    players: tuple[Seat, ...]

    def gist(self) -> str:
        return "the end of the game"


class TeamsChanged(Event, kind="zombie.TeamsChanged"):
    # Rooms come and go with teams, and an undo could not bring a channel back.
    final: ClassVar[bool] = True
    teams: dict[str, list[str]]


class MissionOpened(Event, kind="zombie.MissionOpened"):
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
    # Dusk was put off until then, to give it a whole day.
    due: Instant | None = None

    def gist(self) -> str:
        return f"the mission {self.name}"


class TeamResult(NamedTuple):
    team: str
    total: int
    passed: bool
    effect: Literal["reward", "nothing", "spared", "consequence"]


class MissionResolved(Event, kind="zombie.MissionResolved"):
    name: str
    needs: int
    reward: StackName
    consequence: StackName
    results: list[TeamResult]

    def gist(self) -> str:
        return f"the result of {self.name}"


class MissionCalledOff(Event, kind="zombie.MissionCalledOff"):
    name: str
    # The team whose channel is gone, if that is why.
    lost: str = ""

    def gist(self) -> str:
        return f"the calling off of {self.name}"


class Attacked(Event, kind="zombie.Attacked"):
    attacker: str
    seat: Seat
    name: str
    total: int
    day: int
    answer_by: Instant

    def gist(self) -> str:
        return f"the attack on {self.name}"


class AttackResolved(Event, kind="zombie.AttackResolved"):
    attacker: str
    defender: str
    attack: int
    defence: int
