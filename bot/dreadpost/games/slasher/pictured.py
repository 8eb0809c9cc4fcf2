"""The data that the picture of the slasher game's table is drawn from."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Object:
    name: str
    dice: str
    """As players read them, such as `2d6` or `2d6+1d4`."""
    fixed: bool = False


@dataclass(frozen=True, slots=True)
class Pawn:
    name: str
    conditions: tuple[str, ...] = ()
    npc: bool = False
    carrying: tuple[str, ...] = ()

    @property
    def dead(self) -> bool:
        return "Dead" in self.conditions

    @property
    def notes(self) -> tuple[str, ...]:
        state = ("Dead",) if self.dead else self.conditions
        return ("NPC", *state) if self.npc else state


@dataclass(frozen=True, slots=True)
class Card:
    name: str | None = None
    """None for a blank card."""
    dice: tuple[int, ...] = ()
    """The number of sides of each unlabelled die."""
    objects: tuple[Object, ...] = ()
    pawns: tuple[Pawn, ...] = ()
    present: bool = False
    """Whether the present scene is set here."""

    @property
    def dice_by_size(self) -> list[tuple[int, int]]:
        return sorted(Counter(self.dice).items())


@dataclass(frozen=True, slots=True)
class PicturedTable:
    title: str
    scene: int
    """0 before the first scene."""
    cards: tuple[Card, ...]
    labelled: int = 0
    labels: int = 15
    slasher: str | None = None
    """Who it is, once identified."""
    elsewhere: tuple[Pawn, ...] = ()
    """Characters who stand on no card, or on the scene's without being in it."""

    @property
    def when(self) -> str:
        return f"Scene {self.scene}" if self.scene else "Before the first scene"

    @property
    def reveal(self) -> str:
        return f"The slasher: {self.slasher}" if self.slasher else f"Slasher: {self.labelled} of {self.labels} labelled"
