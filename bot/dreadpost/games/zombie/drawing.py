"""Draws the zombie game's dusk."""

from dreadpost.games.zombie.picture_model import Dusk, Stack, Survivor, Threat
from dreadpost.pictures import kit
from dreadpost.pictures.kit import ACCENT, DIM, LARGE, SMALL, Panel, Piece, text
from dreadpost.pictures.poster import poster

ROOM = kit.inside(2)
LONGEST_TALLY = 8


def draw(dusk: Dusk) -> bytes:
    sections = [
        kit.apart(text(dusk.when, LARGE, ACCENT), text(dusk.headcount, tone=DIM), kit.FULL),
        kit.grid([_stack(stack) for stack in dusk.stacks], 2),
    ]
    if dusk.turned:
        turned = kit.column([text("THE TURNED", SMALL, ACCENT), *map(_turned, dusk.turned)])
        sections.append(kit.grid([Panel(turned, kit.NIGHT, kit.EMBER, 3)], 1))
    legend = kit.apart(text("SURVIVORS", SMALL, ACCENT), text("with the dice of unspent traits", SMALL, DIM), kit.FULL)
    survivors = sorted(dusk.survivors, key=lambda survivor: survivor.gone)
    return poster("ruins", dusk.title, [*sections, legend, kit.grid([_survivor(one) for one in survivors], 2)])


def _stack(stack: Stack) -> Panel:
    heading = text(stack.name.upper(), SMALL, DIM, ROOM, 1)
    if stack.top is None:
        outcome = text(stack.outcome, 40, ACCENT if stack.in_play else DIM, title=True)
        return Panel(kit.column([heading, outcome], 14), kit.NIGHT, kit.PANEL + 8)
    cards = min(stack.remaining, LONGEST_TALLY)
    left = kit.row([kit.tally(cards, cards, 6), text(f"{stack.remaining} left", SMALL, DIM)])
    foot = kit.flow([text(f"needs {stack.top.needs}", LARGE, ACCENT), left], ROOM, 18)
    return Panel(kit.column([heading, text(stack.top.name, LARGE, width=ROOM), foot]))


def _turned(threat: Threat) -> Piece:
    needs = text(f"needs {threat.needs}", tone=ACCENT)
    return kit.apart(text(threat.name, width=kit.inside(1) - needs.width - 16), needs, kit.inside(1))


def _survivor(survivor: Survivor) -> Panel:
    tags = [kit.tag(status, loud=status != "Benched") for status in survivor.statuses]
    if survivor.gone:
        name = kit.led(kit.icon("grave", 30, DIM), text(survivor.name, tone=DIM, width=ROOM - 36))
        return Panel(kit.flow([name, *tags], ROOM, 10), kit.NIGHT, kit.PANEL + 8)
    dice = kit.row([kit.die(6, count) for count in survivor.traits] or [text("All traits spent", SMALL, DIM)], 3)
    means = kit.apart(dice, text(survivor.kit, SMALL, DIM), ROOM)
    return Panel(kit.column([text(survivor.name, width=ROOM), means, kit.flow(tags, ROOM)]))
