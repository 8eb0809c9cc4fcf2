"""What the picture of the zombie game's dusk shows."""

from dataclasses import dataclass
from typing import Literal

from dreadpost.pictures.alt import fitting, noted
from dreadpost_rules.names import those


@dataclass(frozen=True, slots=True)
class Threat:
    name: str
    needs: int


@dataclass(frozen=True, slots=True)
class Stack:
    name: str
    top: Threat | None = None
    """None once the stack is finished."""
    remaining: int = 0
    """How many threats are left, the top one included."""
    in_play: bool = True

    @property
    def outcome(self) -> str:
        """What stands in the place of a top threat."""
        return "Finished" if self.in_play else "Out of play"


@dataclass(frozen=True, slots=True)
class Survivor:
    name: str
    traits: tuple[int, ...] = ()
    """The dice of each unspent trait."""
    tools: int = 0
    wounded: bool = False
    shortages: int = 0
    infected: bool = False
    """Only when the player has disclosed it."""
    state: Literal["Alive", "Dead", "Turned", "Benched"] = "Alive"

    @property
    def gone(self) -> bool:
        return self.state in ("Dead", "Turned")

    @property
    def statuses(self) -> tuple[str, ...]:
        if self.gone:
            return (self.state,)
        shown = {
            "Benched": self.state == "Benched",
            "Wounded": self.wounded,
            f"Supply shortage ×{self.shortages}" if self.shortages > 1 else "Supply shortage": self.shortages > 0,
            "Infected": self.infected,
        }
        return tuple(those(shown))

    @property
    def kit(self) -> str:
        return "1 tool" if self.tools == 1 else f"{self.tools or 'no'} tools"


@dataclass(frozen=True, slots=True)
class Dusk:
    title: str
    day: int
    stacks: tuple[Stack, ...]
    survivors: tuple[Survivor, ...]
    turned: tuple[Threat, ...] = ()

    @property
    def when(self) -> str:
        return f"Dusk of Day {self.day}"

    @property
    def headcount(self) -> str:
        return f"{sum(not survivor.gone for survivor in self.survivors)} of {len(self.survivors)} alive"

    def alt(self) -> str:
        return fitting(self._words(detail) for detail in (2, 1, 0))

    def _words(self, detail: int) -> str:
        parts = [self.title, self.when]
        for stack in self.stacks:
            top = stack.top and f"{stack.top.name}, needs {stack.top.needs}, {stack.remaining} left"
            parts.append(f"{stack.name}: {top or stack.outcome}")
        parts += [f"Turned: {threat.name}, needs {threat.needs}" for threat in self.turned]
        people = []
        for one in self.survivors:
            means = (f"{sum(one.traits)} trait dice", one.kit) if detail == 2 and not one.gone else ()
            people.append(noted(one.name, one.statuses + means if detail or one.gone else ()))
        return ". ".join([*parts, f"{self.headcount}: {', '.join(people)}."])
