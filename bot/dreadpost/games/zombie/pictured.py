"""The data that the picture of the zombie game's dusk is drawn from."""

from dataclasses import dataclass

from dreadpost_rules.names import true_keys
from dreadpost_rules.zombie.events import Pile, Standing


@dataclass(frozen=True, slots=True)
class PicturedDusk:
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


def top_of(pile: Pile) -> str:
    """The top threat's name, or what stands in its place."""
    if pile.remaining:
        return pile.top or "Never seen"
    return "Finished" if pile.finished else "Out of play"


def statuses(one: Standing) -> list[str]:
    if one.fate != "alive":
        return [one.fate.capitalize()]
    shortage = f"Supply shortage ×{one.shortages}" if one.shortages > 1 else "Supply shortage"
    return true_keys(
        {"Benched": one.benched, "Wounded": one.wounded, shortage: one.shortages, "Infected": one.disclosed}
    )


def tools_of(one: Standing) -> str:
    return "1 tool" if one.tools == 1 else f"{one.tools or 'no'} tools"
