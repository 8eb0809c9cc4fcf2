"""The picture of the slasher game's table, and its alt text."""

from dreadpost.games.slasher.pictured import Pawn, PicturedTable
from dreadpost.pictures.alt import fitting, noted
from dreadpost_rules.names import counted


class TablePicture(PicturedTable):
    """Describing it is cheap: Pillow is loaded only by `png`."""

    __slots__ = ()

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
