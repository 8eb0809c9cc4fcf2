"""What only the GM, or one player, sees happen."""

from typing import ClassVar, Literal

from dreadpost_rules.game import Event
from dreadpost_rules.zombie.state import StackName

Change = Literal["added", "edited", "removed", "moved", "grew", "lifted"]


class InfectionRolled(Event, kind="zombie.InfectionRolled"):
    filed: ClassVar[bool] = True
    name: str
    day: int
    cause: str
    face: int
    # It infects on this face or lower.
    chance: int
    # None for a miss, and for someone who was infected already.
    tell_on: int | None


class TurningRolled(Event, kind="zombie.TurningRolled"):
    filed: ClassVar[bool] = True
    name: str
    day: int
    face: int


class Told(Event, kind="zombie.Told"):
    """A victim learns of the infection. The GM gets a copy."""

    name: str
    day: int

    def gist(self) -> str:
        return f"telling {self.name} of an infection"


class Cured(Event, kind="zombie.Cured"):
    name: str

    def gist(self) -> str:
        return f"the cure of {self.name}"


class InfectionSet(Event, kind="zombie.InfectionSet"):
    name: str
    tell_on: int
    reason: str

    def gist(self) -> str:
        return f"the change to {self.name}'s infection"


class StackEdited(Event, kind="zombie.StackEdited"):
    change: Change
    stack: StackName
    name: str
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
    untold: list[str]


class MissionPlanned(Event, kind="zombie.MissionPlanned"):
    name: str
    cancelled: bool = False

    def gist(self) -> str:
        return f"the {'calling off' if self.cancelled else 'planning'} of {self.name}"


class ToolNamed(Event, kind="zombie.ToolNamed"):
    tool: str

    def gist(self) -> str:
        return f"the naming of your {self.tool}"


class OrderLeft(Event, kind="zombie.OrderLeft"):
    # None when the order was withdrawn.
    target: str | None
    # If they turn out to lead it, a failure would kill them.
    lethal: bool = False

    def gist(self) -> str:
        return f"your standing order against {self.target}" if self.target else "the withdrawal of your standing order"


class OrderLapsed(Event, kind="zombie.OrderLapsed"):
    reason: str
    text: str
