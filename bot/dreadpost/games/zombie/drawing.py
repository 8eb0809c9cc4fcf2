"""Draws the zombie game's dusk."""

from dreadpost.games.zombie.pictured import PicturedDusk, statuses, tools_of, top_of
from dreadpost.pictures import kit
from dreadpost.pictures.kit import ACCENT, DIM, LARGE, SMALL, Panel, Piece, text
from dreadpost.pictures.poster import poster
from dreadpost_rules.zombie.events import Pile, Standing

ROOM = kit.inside(2)
LONGEST_TALLY = 8


def draw(dusk: PicturedDusk) -> bytes:
    sections = [
        kit.apart(text(dusk.when, LARGE, ACCENT), text(dusk.headcount, tone=DIM), kit.FULL),
        kit.grid([_stack(pile) for pile in dusk.piles], 2),
    ]
    if dusk.turned:
        turned = kit.column([text("THE TURNED", SMALL, ACCENT), *(_turned(*one) for one in dusk.turned)])
        sections.append(kit.grid([Panel(turned, kit.NIGHT, kit.EMBER, 3)], 1))
    legend = kit.apart(text("SURVIVORS", SMALL, ACCENT), text("with the dice of unspent traits", SMALL, DIM), kit.FULL)
    survivors = sorted(dusk.survivors, key=lambda survivor: survivor.fate != "alive")
    return poster("ruins", dusk.title, [*sections, legend, kit.grid([_survivor(one) for one in survivors], 2)])


def _stack(pile: Pile) -> Panel:
    heading = text(pile.stack.upper(), SMALL, DIM, ROOM, 1)
    if not pile.remaining:
        outcome = text(top_of(pile), 40, ACCENT if pile.finished else DIM, title=True)
        return Panel(kit.column([heading, outcome], 14), kit.NIGHT, kit.PANEL + 8)
    cards = min(pile.remaining, LONGEST_TALLY)
    left = kit.row([kit.tally(cards, cards, 6), text(f"{pile.remaining} left", SMALL, DIM)])
    foot = kit.flow([text(f"needs {pile.needs}", LARGE, ACCENT), left], ROOM, 18)
    return Panel(kit.column([heading, text(top_of(pile), LARGE, width=ROOM), foot]))


def _turned(name: str, needs: int) -> Piece:
    total = text(f"needs {needs}", tone=ACCENT)
    return kit.apart(text(name, width=kit.inside(1) - total.width - 16), total, kit.inside(1))


def _survivor(survivor: Standing) -> Panel:
    tags = [kit.tag(status, loud=status != "Benched") for status in statuses(survivor)]
    if survivor.fate != "alive":
        name = kit.led(kit.icon("grave", 30, DIM), text(survivor.name, tone=DIM, width=ROOM - 36))
        return Panel(kit.flow([name, *tags], ROOM, 10), kit.NIGHT, kit.PANEL + 8)
    dice = kit.row([kit.die(6, count) for count in survivor.dice] or [text("All traits spent", SMALL, DIM)], 3)
    means = kit.apart(dice, text(tools_of(survivor), SMALL, DIM), ROOM)
    return Panel(kit.column([text(survivor.name, width=ROOM), means, kit.flow(tags, ROOM)]))
