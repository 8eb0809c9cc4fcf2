"""How a table rolls and judges an entry that has no dice of its own."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from dreadpost_rules.dice.jargon import Doubling
from dreadpost_rules.dice.terms import Grade
from dreadpost_rules.model import Model
from dreadpost_rules.personal import Impersonal

How = Literal["d20", "percentile", "2d6", "pool", "successes", "fate"]
# In a formula, it stands for the entry with any bonus.
ENTRY = "X"


class System(NamedTuple):
    formula: str
    # The die that its grades are for.
    sides: int = 0
    # The first that fits is the verdict.
    grades: tuple[Grade, ...] = ()
    # What a pool of no dice throws instead.
    empty: str = ""
    critical: Doubling = "as rolled"

    @property
    def rolls_under(self) -> bool:
        return " under " in self.formula.lower()


SYSTEMS: dict[How, System] = {
    "d20": System(
        "1d20+X",
        20,
        (Grade("critical success", natural=20, decides=False), Grade("critical failure", natural=1, decides=False)),
        critical="double dice",
    ),
    "percentile": System(
        "1d100 under X",
        100,
        (
            Grade("critical success", natural=1),
            Grade("critical failure", natural=100),
            Grade("extreme success", share=5),
            Grade("hard success", share=2),
        ),
    ),
    "2d6": System("2d6+X vs 7/10"),
    "pool": System("(X)d6kh1 vs 4/6", 6, (Grade("critical success", tops=2),), empty="2d6kl1 vs 4/6"),
    "successes": System("(X)d6t6 vs 1", empty="1d6t6 vs 1"),
    "fate": System("4dF+X"),
}


class TableDice(Model):
    """What the GM has chosen."""

    # None for a formula alone.
    how: How | None = None
    formula: Impersonal = ""
    critical: Doubling | None = None

    @property
    def system(self) -> System:
        system = SYSTEMS[self.how] if self.how else System(self.formula)
        if self.formula and self.formula != system.formula:
            system = system._replace(formula=self.formula, empty="")
        return system._replace(critical=self.critical or system.critical)


class Rollable(dict[str, str]):
    """A sheet's entries, with the table's way to roll them. Without that, an entry is only its number."""

    def __init__(
        self, entries: dict[str, str], dice: TableDice | None = None, notes: Sequence[str] = (), *, amount: bool = False
    ) -> None:
        """An `amount`, such as damage, takes no table's dice."""
        super().__init__(entries)
        self.system, self.notes = dice.system if dice and not amount else None, notes
        self.adds_to_d20 = bool(dice and "d20" in dice.system.formula.lower() and not dice.system.rolls_under)


def system_of(entries: Mapping[str, str]) -> System | None:
    return entries.system if isinstance(entries, Rollable) else None
