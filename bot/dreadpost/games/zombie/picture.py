"""What the picture of the zombie game's dusk shows."""

from dataclasses import dataclass

from dreadpost.pictures.alt import fitting, noted
from dreadpost_rules.names import those
from dreadpost_rules.zombie.events import Pile, Standing


@dataclass(frozen=True, slots=True)
class DuskPicture:
    """Describing it is cheap: Pillow is loaded only by `png`."""

    title: str
    day: int
    piles: tuple[Pile, ...]
    survivors: tuple[Standing, ...]
    # Each one's name, and the total that beats them.
    turned: tuple[tuple[str, int], ...] = ()

    @property
    def when(self) -> str:
        return f"Dusk of Day {self.day}"

    @property
    def headcount(self) -> str:
        return f"{sum(one.fate == 'alive' for one in self.survivors)} of {len(self.survivors)} alive"

    def png(self) -> bytes:
        from dreadpost.games.zombie.drawing import draw

        return draw(self)

    def alt(self) -> str:
        return fitting(self._words(detail) for detail in (2, 1, 0))

    def _words(self, detail: int) -> str:
        parts = [self.title, self.when]
        for pile in self.piles:
            rest = f", needs {pile.needs}, {pile.remaining} left" if pile.remaining else ""
            parts.append(f"{pile.stack.capitalize()}: {top_of(pile)}{rest}")
        parts += [f"Turned: {name}, needs {needs}" for name, needs in self.turned]
        people = []
        for one in self.survivors:
            alive = one.fate == "alive"
            means = [f"{sum(one.dice)} trait dice", tools_of(one)] if detail == 2 and alive else []
            people.append(noted(one.name, statuses(one) + means if detail or not alive else ()))
        return ". ".join([*parts, f"{self.headcount}: {', '.join(people)}."])


def top_of(pile: Pile) -> str:
    """The top threat's name, or what stands in its place."""
    if pile.remaining:
        return pile.top or "Never seen"
    return "Finished" if pile.finished else "Out of play"


def statuses(one: Standing) -> list[str]:
    if one.fate != "alive":
        return [one.fate.capitalize()]
    shortage = f"Supply shortage ×{one.shortages}" if one.shortages > 1 else "Supply shortage"
    return those({"Benched": one.benched, "Wounded": one.wounded, shortage: one.shortages, "Infected": one.disclosed})


def tools_of(one: Standing) -> str:
    return "1 tool" if one.tools == 1 else f"{one.tools or 'no'} tools"
