"""What only the GM, or one player, sees happen."""

from typing import Literal

from dreadpost_rules.game import Event
from dreadpost_rules.personal import CharacterName, Impersonal, Prose, Quoting, SheetLabel
from dreadpost_rules.zombie.state import StackName, ThreatName

Change = Literal["added", "edited", "removed", "moved", "grew", "lifted"]


class InfectionRolled(Event, kind="zombie.InfectionRolled"):
    filed = True
    name: CharacterName
    day: int
    cause: ThreatName
    face: int
    # It infects on this face or lower.
    chance: int
    # None for a miss, and for someone who was infected already.
    tell_on: int | None

    def dice_shown(self) -> list[tuple[str, int]]:
        return [(self.name, self.face)]


class TurningRolled(Event, kind="zombie.TurningRolled"):
    filed = True
    name: CharacterName
    day: int
    face: int

    def dice_shown(self) -> list[tuple[str, int]]:
        return [(self.name, self.face)]


class BittenBefore(Event, kind="zombie.BittenBefore"):
    """Who brought the infection into the story, if anybody did."""

    name: CharacterName | None
    tell_on: int


class SymptomsFelt(Event, kind="zombie.SymptomsFelt"):
    """It follows a wound, and is the same whether or not that infected."""

    name: CharacterName
    variant: int
    # They have been told of an infection already.
    knows: bool = False


class Told(Event, kind="zombie.Told", gist="telling {name} of an infection"):
    """A victim learns of the infection. The GM gets a copy."""

    name: CharacterName
    day: int


class Cured(Event, kind="zombie.Cured", gist="the cure of {name}"):
    name: CharacterName


class InfectionSet(Event, kind="zombie.InfectionSet", gist="the change to {name}'s infection"):
    name: CharacterName
    tell_on: int
    reason: Prose


class StackEdited(Event, kind="zombie.StackEdited"):
    change: Change
    stack: StackName
    name: ThreatName
    level: int
    position: int
    # How often two fresh survivors beat that level.
    chance: float

    def gist(self) -> str:
        return "" if self.change in ("grew", "lifted") else f"the change to {self.name}"


class SecretsSummed(Event, kind="zombie.SecretsSummed"):
    """It closes the GM's one message about a dusk."""

    day: int
    # The infected who do not know it yet.
    untold: list[CharacterName]


class MissionPlanned(Event, kind="zombie.MissionPlanned"):
    name: Impersonal
    cancelled: bool = False

    def gist(self) -> str:
        return f"the {'calling off' if self.cancelled else 'planning'} of {self.name}"


class ToolNamed(Event, kind="zombie.ToolNamed", gist="the naming of your {tool}"):
    tool: SheetLabel


class OrderLeft(Event, kind="zombie.OrderLeft"):
    # None when the order was withdrawn.
    target: ThreatName | None
    # If they turn out to lead it, a failure would kill them.
    lethal: bool = False

    def gist(self) -> str:
        return f"your standing order against {self.target}" if self.target else "the withdrawal of your standing order"


class OrderLapsed(Event, kind="zombie.OrderLapsed"):
    reason: Quoting
    text: Prose
