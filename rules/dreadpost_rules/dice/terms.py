"""What a free roll is made of, once it has been read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_REPEATS = 20
MOST_LEVELS = 20
MOST_CHARACTERS = 500


class Keep(NamedTuple):
    # kh, kl, dh or dl.
    how: str
    number: int

    def of(self, ranked: range) -> range:
        """What is left of places that run from the lowest die to the highest."""
        if self.how == "kh":
            return ranked[-self.number :]
        if self.how == "kl":
            return ranked[: self.number]
        return ranked[: -self.number] if self.how == "dh" else ranked[self.number :]


@dataclass(slots=True)
class Tally:
    """How several dice or sub-totals become one number."""

    keeps: list[Keep] = field(default_factory=list)
    target: int | None = None
    failure: int | None = None

    def kept(self, size: int) -> range:
        ranked = range(size)
        for keep in self.keeps:
            ranked = keep.of(ranked)
        return ranked

    def worth(self, value: int) -> int:
        if self.target is None:
            return value
        return (value >= self.target) - (self.failure is not None and value <= self.failure)


@dataclass(slots=True)
class Handful:
    """Dice of one kind. Each, extra ones too, is rerolled, then may explode, then is held between least and most."""

    number: int
    # As it is spelt: d6, d% or dF.
    kind: str
    faces: range
    # No modifier at all, which is the common case and has a short way of its own.
    plain: bool = True
    rerolls: range = range(0)
    repeatedly: bool = False
    explodes: range = range(0)
    # Extra dice are added to the one that exploded (!!), and each counts one less (!p).
    compounding: bool = False
    penetrating: bool = False
    # A d66 is two six-sided dice, read as tens and units.
    digits: int = 0
    least: int | None = None
    most: int | None = None
    tally: Tally | None = None
    # Which die is the better depends on the target.
    edge: Literal["adv", "dis"] | None = None

    @property
    def adds_up(self) -> bool:
        """Each die and its extra ones count as one. For penetrating dice that are only summed, it comes to the same."""
        return self.compounding or self.penetrating

    def held(self, face: int) -> int:
        if self.least is not None and face < self.least:
            return self.least
        return self.most if self.most is not None and face > self.most else face


class Chain(NamedTuple):
    """A sum or a product, worked from left to right."""

    first: "Term"
    # Each operator, its term, and where it was typed.
    rest: list[tuple[str, "Term", int]]


class Negated(NamedTuple):
    term: "Term"


class Bracketed(NamedTuple):
    term: "Term"


class Labelled(NamedTuple):
    term: "Term"
    label: str


class Pool(NamedTuple):
    """Single dice of several kinds, tallied together: {3d6+2d8}kh2."""

    handfuls: list[Handful]
    tally: Tally
    # The sum as it was typed, with its labels.
    term: "Term"


class Group(NamedTuple):
    """Sub-totals, tallied together: {2d6,1d12}kh1."""

    terms: list["Term"]
    tally: Tally


Term = int | Handful | Chain | Negated | Bracketed | Labelled | Pool | Group

Verdict = Literal[
    "critical success", "extreme success", "hard success", "success", "partial success", "failure", "critical failure"
]


def handfuls_in(term: Term) -> Iterator[Handful]:
    if isinstance(term, Handful):
        yield term
    elif isinstance(term, Chain):
        yield from handfuls_in(term.first)
        for _, part, _ in term.rest:
            yield from handfuls_in(part)
    elif isinstance(term, Group):
        for part in term.terms:
            yield from handfuls_in(part)
    elif not isinstance(term, int):
        yield from handfuls_in(term.term)


class Target(NamedTuple):
    """A total that equals it meets it."""

    number: int
    under: bool = False
    # A lower total that is still a partial success.
    partial: int | None = None

    def met_by(self, total: int) -> bool:
        return total <= self.number if self.under else total >= self.number

    def verdict(self, total: int) -> Verdict:
        if self.met_by(total):
            return "success"
        return "partial success" if self.partial is not None and total >= self.partial else "failure"

    def __str__(self) -> str:
        return f"{self.number} or {'under' if self.under else 'more'}"


class Grade(NamedTuple):
    """A verdict beyond success and failure, with the one thing that earns it."""

    verdict: Verdict
    # What the dice show before any bonus.
    natural: int | None = None
    # The total is within the target divided by this.
    share: int = 0
    # So many dice show their highest face.
    tops: int = 0
    # It holds even where the total says otherwise.
    decides: bool = True


class Roll(NamedTuple):
    term: Term
    repeats: int
    comment: str
    target: Target | None = None
    # The sum that gave the target's number.
    target_term: Term | None = None
    secret: bool = False
    # The part of its term that is the table's own dice, and what those can earn.
    natural: Term | None = None
    grades: tuple[Grade, ...] = ()
    # The sum that was typed, if the table gave the dice.
    bare: Term | None = None
    # Its target is only the table's, and gives way to any other.
    usual: bool = False
    # Its working leaves out the target and the verdict, which are told elsewhere or kept secret.
    quiet: bool = False

    def verdict(self, total: int, natural: int = 0, tops: int = 0) -> Verdict | None:
        plain = self.target.verdict(total) if self.target else None
        for grade in self.grades:
            within = grade.share and self.target and total <= self.target.number // grade.share
            if within or natural == grade.natural or 0 < grade.tops <= tops:
                return grade.verdict if grade.decides or not plain or grade.verdict.endswith(plain) else plain
        return plain

    def against(self, target: Target) -> "Roll":
        """The roll for a target that comes from elsewhere, such as a call or a defence."""
        self.aim(target)
        return self._replace(target=target, target_term=None, usual=False, quiet=True)

    def aim(self, target: Target | None) -> None:
        """Has advantage keep the die that is the better for this target, and disadvantage the worse."""
        under = bool(target and target.under)
        for dice in handfuls_in(self.term):
            if dice.edge:
                dice.tally = Tally([Keep("kh" if (dice.edge == "adv") != under else "kl", 1)])
