"""The pictures, at their largest."""

import time

from dreadpost.games.slasher.picture import TablePicture
from dreadpost.games.slasher.pictured import Card, Object, Pawn
from dreadpost.games.zombie.picture import DuskPicture
from dreadpost_rules.zombie.events import Pile, Standing
from dreadpost_rules.zombie.state import STACKS
from tests.bench.rig import median, report


def _largest(number):
    def name(index):
        return f"{number} {index} and a name of forty characters"

    stacks = tuple(Pile(kind, name(kind), 99, 60, False) for kind in STACKS)
    survivors = tuple(Standing(name(index), "alive", (4, 3, 3, 2), 3, True, 2, False, False) for index in range(24))
    things = (Object(name("thing"), "2d6"), Object(name("other"), "1d8", fixed=True))
    cards = tuple(Card(name(index), (4, 6), things, (Pawn(name(index), ("Bloodied",)),)) for index in range(12))
    return DuskPicture(name("title"), number, stacks, survivors), TablePicture(name("title"), number, cards)


async def pictures():
    times = [], []
    for number in range(21):
        for picture, seconds in zip(_largest(number), times, strict=True):
            began = time.perf_counter()
            picture.png()
            seconds.append(time.perf_counter() - began)
    dusk, table = map(median, times)
    report("The largest pictures", f"dusk {dusk * 1e3:.0f} ms, table {table * 1e3:.0f} ms")
