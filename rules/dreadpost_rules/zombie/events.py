"""What everyone, or a whole team, sees happen. The secret events are in secrets.py."""

from typing import Literal, NamedTuple

from pydantic import Field

from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.personal import CharacterName, Impersonal, OwnName, Prose, Quoting, SheetLabel
from dreadpost_rules.zombie.state import Ending, Fate, StackName, ThreatName

TargetKind = Literal["stack", "turned", "explore", "scavenge", "mission", "attack", "defence"]
# Nobody leads against these, so no one roller bears their failure.
LEADERLESS = ("mission", "attack", "defence")
Reward = Literal["tool", "tools", "cure", "refresh", "boost", "heal"]
Verdict = Literal["beaten", "failed", "neglected", "waited"]


class Opened(Event, kind="zombie.Opened"):
    final = True
    title: Impersonal
    opening: Prose


class Joined(Event, kind="zombie.Joined", gist="{name}'s joining"):
    name: OwnName
    traits: list[tuple[SheetLabel, int]]
    tools: list[SheetLabel]
    late: bool
    # It is the survivor that they left behind.
    again: bool = False


class Arrived(Event, kind="zombie.Arrived"):
    name: CharacterName


class Renamed(Event, kind="zombie.Renamed", gist="the renaming of {old}"):
    old: CharacterName
    new: OwnName


class Source(NamedTuple):
    name: SheetLabel
    faces: tuple[int, ...]


class Rolled(Writing, kind="zombie.Rolled", gist="{name}'s roll"):
    name: CharacterName
    day: int
    aim: TargetKind
    key: Impersonal
    target: ThreatName
    leads: bool
    sources: list[Source]
    wounded: bool
    shortages: int
    total: int
    # The sum of everyone on this target so far, and what it must reach. An attack's sides have no fixed mark.
    running: int
    needs: int | None
    by_order: bool = False
    # Of its reaching what was still needed.
    chance: float | None = None

    def dice_shown(self) -> list[tuple[str, int]]:
        return [(self.name, face) for source in self.sources for face in source.faces]


class Boosted(Event, kind="zombie.Boosted", gist="{name}'s +4"):
    name: CharacterName
    target: ThreatName
    total: int
    running: int
    needs: int | None


class LeadTaken(Event, kind="zombie.LeadTaken", gist="{name}'s taking the lead"):
    name: CharacterName
    instead_of: CharacterName | None
    target: ThreatName


class HelpCalled(Event, kind="zombie.HelpCalled"):
    # Empty when nobody is on it, and everyone would be wounded.
    name: CharacterName
    dies: bool
    target: ThreatName
    key: Impersonal
    short: int
    day: int
    seats: tuple[Seat, ...]


class DeathWarned(Event, kind="zombie.DeathWarned"):
    seats: tuple[Seat, ...]
    warnings: list[Quoting]


class Stalked(Writing, kind="zombie.Stalked", gist="the stalking of {prey}"):
    name: ThreatName
    prey: CharacterName


class InfectionLoomed(Event, kind="zombie.InfectionLoomed"):
    pass


class Mourned(Event, kind="zombie.Mourned"):
    """The players of those who died at this dusk are invited back."""

    names: list[CharacterName]
    seats: tuple[Seat, ...]
    turned: bool
    # How many more deaths would lose the game. None where there is no limit.
    spare: int | None


class Rested(Event, kind="zombie.Rested"):
    name: CharacterName
    resting: bool
    sleepless: bool

    def gist(self) -> str:
        return f"{self.name}'s {'rest' if self.resting else 'getting up'}"


class SheetChanged(Event, kind="zombie.SheetChanged"):
    """A tool has been named. Anyone can read that on the sheet, but it is not worth a post."""

    name: CharacterName
    tool: SheetLabel


class Healed(Event, kind="zombie.Healed", gist="the healing of {name}"):
    healer: CharacterName
    name: CharacterName


class Disclosed(Event, kind="zombie.Disclosed", gist="{name}'s disclosure"):
    name: CharacterName


class NarratedAside(Writing, kind="zombie.NarratedAside"):
    """The words of a roll, kept in the team's room where they were written. Its dice are public."""

    name: CharacterName
    target: ThreatName
    total: int


class NarrationVetoed(Event, kind="zombie.NarrationVetoed"):
    seat: Seat
    name: CharacterName
    reason: Prose
    void: bool

    def gist(self) -> str:
        return f"the veto of {self.name}'s {'action' if self.void else 'narration'}"


class Renarrated(Writing, kind="zombie.Renarrated", gist="{name}'s new narration"):
    name: CharacterName


class ToolGiven(Event, kind="zombie.ToolGiven", gist="{name}'s gift to {taker}"):
    name: CharacterName
    tool: SheetLabel
    taker: CharacterName


class ToolVetoed(Event, kind="zombie.ToolVetoed", gist="the veto of {name}'s {tool}"):
    seat: Seat
    name: CharacterName
    tool: SheetLabel
    reason: Prose


class Amended(Event, kind="zombie.Amended", gist="the amendment to {subject}"):
    subject: CharacterName
    field: Impersonal
    old: SheetLabel
    new: SheetLabel
    reason: Prose

    def renamed(self) -> tuple[str, str] | None:
        return (self.old, self.new) if self.field == "name" else None


class ThreatShown(Event, kind="zombie.ThreatShown"):
    """A threat has come to the top, or the GM has changed one that the players can see."""

    label: Impersonal
    name: ThreatName
    description: Prose
    needs: int
    milestone: bool
    changed: bool = False

    def gist(self) -> str:
        return f"the change to {self.name}" if self.changed else f"the arrival of {self.name}"


class ThreatWithdrawn(Event, kind="zombie.ThreatWithdrawn", gist="the removal of {name}"):
    name: ThreatName


class EveryoneActed(Event, kind="zombie.EveryoneActed"):
    gm: Seat
    day: int
    # All are ready too, and only the GM's last word keeps dusk from falling.
    last_word: bool = False


class Dawned(Event, kind="zombie.Dawned"):
    day: int
    awaited: tuple[Seat, ...]
    # Who dies at dusk if nobody acts.
    doomed: list[CharacterName] = Field(default_factory=list)
    all_clear: bool = False
    # No threat is turned up, and there is no mission.
    nothing_new: bool = False


class DuskFell(Event, kind="zombie.DuskFell", gist="the dusk of day {day}"):
    day: int


class Deed(NamedTuple):
    name: CharacterName
    trait: SheetLabel
    tools: list[SheetLabel]
    telling: int = 0


class ThreatResolved(Event, kind="zombie.ThreatResolved"):
    aim: TargetKind
    stack: StackName
    name: ThreatName
    verdict: Verdict
    total: int
    needs: int
    rollers: list[CharacterName]
    line: Prose
    # Only in stored journals, whose seals cover it.
    deeds: tuple[Deed, ...] = ()
    # How many outcomes like it dusk has told before. None if the threat has a line of its own.
    telling: int | None = None
    # How many nights this threat has now stood.
    nights: int = 0


class PenaltiesLifted(Event, kind="zombie.PenaltiesLifted"):
    stack: StackName
    names: list[CharacterName]


class RestsTaken(Event, kind="zombie.RestsTaken"):
    restored: list[CharacterName]
    sleepless: list[CharacterName]


class Wounded(Event, kind="zombie.Wounded"):
    wounded: list[CharacterName]
    killed: list[CharacterName]


class ShortagesGained(Event, kind="zombie.ShortagesGained"):
    shortages: dict[CharacterName, int]


class SleepLost(Event, kind="zombie.SleepLost"):
    names: list[CharacterName]
    # The trait that it cost each of them, where it cost one.
    spent: dict[CharacterName, SheetLabel]


class StackGrew(Event, kind="zombie.StackGrew"):
    stack: StackName


class StackShrank(Event, kind="zombie.StackShrank"):
    # None when every stack was down to its last threat.
    stack: StackName | None
    instead_of: StackName | None = None
    cause: ThreatName = ""

    def gist(self) -> str:
        return "the choice of stack for the reward" if self.instead_of else ""


class StackFinished(Event, kind="zombie.StackFinished"):
    stack: StackName


class Rewarded(Event, kind="zombie.Rewarded"):
    reward: Reward
    # Empty for every survivor.
    names: list[CharacterName]
    # Every survivor gets a tool, besides what those who are named get.
    milestone: bool = False
    # The threat, run or mission that earned it. Empty for a finished stack, which has just been told.
    cause: ThreatName = ""


class Turned(Event, kind="zombie.Turned"):
    name: CharacterName
    needs: int


class Standing(NamedTuple):
    name: CharacterName
    fate: Fate
    dice: tuple[int, ...]
    tools: int
    wounded: bool
    shortages: int
    benched: bool
    disclosed: bool


class Pile(NamedTuple):
    stack: StackName
    top: ThreatName | None
    needs: int
    remaining: int
    finished: bool


class NightFell(Event, kind="zombie.NightFell"):
    """How things stand once a dusk is over, for its picture."""

    title: Impersonal
    day: int
    piles: list[Pile]
    turned: list[tuple[ThreatName, int]]
    survivors: list[Standing]


class Safe(Event, kind="zombie.Safe"):
    gm: Seat


class MercyOffered(Event, kind="zombie.MercyOffered"):
    gm: Seat


class MercyGranted(Event, kind="zombie.MercyGranted", gist="the mercy"):
    pass


class Ended(Event, kind="zombie.Ended", gist="the end of the game"):
    ending: Ending
    days: int
    line: Prose
    living: list[CharacterName]
    players: tuple[Seat, ...]


class TeamsChanged(Event, kind="zombie.TeamsChanged"):
    # Rooms come and go with teams, and an undo could not bring a channel back.
    final = True
    teams: dict[Impersonal, list[CharacterName]]


class MissionOpened(Event, kind="zombie.MissionOpened", gist="the mission {name}"):
    name: Impersonal
    description: Prose
    stack: StackName
    needs: int
    reward: StackName
    consequence: StackName
    bonuses: dict[Impersonal, int]
    day: int
    # Those who roll in the room where this is posted.
    members: tuple[Seat, ...]
    again: bool = False
    # Dusk was put off until then, to give it a whole day.
    due: Instant | None = None
    # Which of those members could die, and how.
    warnings: list[Quoting] = Field(default_factory=list)


class TeamResult(NamedTuple):
    team: Impersonal
    total: int
    passed: bool
    effect: Literal["reward", "nothing", "spared", "consequence"]


class MissionResolved(Event, kind="zombie.MissionResolved", gist="the result of {name}"):
    name: Impersonal
    needs: int
    reward: StackName
    consequence: StackName
    results: list[TeamResult]


class MissionCalledOff(Event, kind="zombie.MissionCalledOff", gist="the calling off of {name}"):
    name: Impersonal
    # The team whose channel is gone, if that is why.
    lost: Impersonal = ""


class Attacked(Event, kind="zombie.Attacked", gist="the attack on {name}"):
    attacker: CharacterName
    seat: Seat
    name: CharacterName
    total: int
    day: int
    answer_by: Instant


class AttackResolved(Event, kind="zombie.AttackResolved"):
    attacker: CharacterName
    defender: CharacterName
    attack: int
    defence: int
