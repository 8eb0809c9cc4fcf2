"""What the picture of the slasher game's table shows."""

from collections import Counter
from dataclasses import dataclass

from dreadpost.pictures.alt import fitting, noted
from dreadpost_rules.names import counted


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
class TablePicture:
    """Describing it is cheap: Pillow is loaded only by `png`."""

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

    def png(self) -> bytes:
        from dreadpost.games.slasher.drawing import draw

        return draw(self)

    def alt(self) -> str:
        return fitting(self._words(detail) for detail in (2, 1, 0))

    def _words(self, detail: int) -> str:
        def people(pawns: tuple[Pawn, ...]) -> list[str]:
            return [
                noted(pawn.name, (*pawn.notes, *(f"with {thing}" for thing in pawn.carrying if detail == 2)))
                if detail or pawn.dead
                else pawn.name
                for pawn in pawns
            ]

        parts = [self.title, self.when, self.reveal]
        for card in sorted((card for card in self.cards if card.name), key=lambda card: not card.present):
            held = people(card.pawns)
            if detail == 2:
                held += [noted(f"{item.name} {item.dice}", ["fixed"] if item.fixed else []) for item in card.objects]
                held += [f"{count}d{sides} to find" for sides, count in card.dice_by_size]
            elif card.objects:
                held.append(counted(len(card.objects), "object"))
            place = noted(card.name or "", ["this scene"] if card.present else [])
            parts.append(f"{place}: {', '.join(held)}" if held else place)
        if blank := sum(not card.name for card in self.cards):
            parts.append(f"Blank cards: {blank}")
        if self.elsewhere:
            parts.append(f"Off screen: {', '.join(people(self.elsewhere))}")
        return ". ".join(parts) + "."
