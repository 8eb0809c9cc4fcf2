"""The picture of the zombie game's dusk, and its alt text."""

from dreadpost.games.zombie.pictured import PicturedDusk, statuses, tools_of, top_of
from dreadpost.pictures.alt import fitting, noted


class DuskPicture(PicturedDusk):
    """Describing it is cheap: Pillow is loaded only by `png`."""

    __slots__ = ()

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
