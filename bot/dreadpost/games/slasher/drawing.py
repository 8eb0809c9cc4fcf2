"""Draws the slasher game's table."""

from functools import lru_cache

from dreadpost.games.slasher.pictured import Card, Object, Pawn, PicturedTable
from dreadpost.pictures import kit
from dreadpost.pictures.kit import ACCENT, BONE, DIM, LARGE, SMALL, Panel, Piece, text
from dreadpost.pictures.poster import poster

ROOM = kit.inside(2)


# The same table is shown again after most conflicts, and to everyone who asks for the board.
@lru_cache(maxsize=32)
def draw(table: PicturedTable) -> bytes:
    when = text(table.when, LARGE, ACCENT)
    if table.slasher:
        status = kit.column([when, text(table.reveal)])
    else:
        meter = kit.tally(table.labelled, table.labels, (kit.FULL + 6) // table.labels - 6, 12)
        status = kit.column([kit.apart(when, text(table.reveal, tone=DIM), meter.width), meter])
    named = [_card(card) for card in table.cards if card.name or card.pawns or card.objects]
    blank = [_blank(card) for card in table.cards if not (card.name or card.pawns or card.objects)]
    sections = [status, kit.grid(named + blank, 2)]
    if table.elsewhere:
        pawns = kit.flow([_pawn(pawn) for pawn in table.elsewhere], kit.FULL, 24)
        sections.append(kit.column([text("OFF SCREEN", SMALL, DIM), pawns]))
    return poster("woods", table.title, sections)


def _card(card: Card) -> Panel:
    parts = [text("THIS SCENE", SMALL, ACCENT)] if card.present else []
    parts += [text(card.name or "Blank card", LARGE, width=ROOM), _dice(card), *map(_object, card.objects)]
    if card.pawns:
        parts += [kit.box(ROOM, 2, kit.EDGE), *map(_pawn, card.pawns)]
    content = kit.column(parts, 7)
    return Panel(content, edge=ACCENT, thickness=5) if card.present else Panel(content)


def _blank(card: Card) -> Panel:
    return Panel(kit.column([text("Blank card", tone=DIM), _dice(card)]), kit.NIGHT, kit.PANEL + 8)


def _dice(card: Card) -> Piece:
    groups = [
        kit.row([kit.icon(f"d{sides}", 26, DIM), text(f"{count}d{sides}")], 6) for sides, count in card.dice_by_size
    ]
    return kit.flow(groups, ROOM, 16)


def _object(item: Object) -> Piece:
    fixed = [text("fixed", SMALL, DIM)] if item.fixed else []
    dice = kit.row([*fixed, text(item.dice, SMALL, ACCENT, ROOM // 3)])
    name = text(item.name, SMALL, width=ROOM - dice.width - 10)
    return kit.placed([(name, 0, 0), (dice, ROOM - dice.width, 0)])


def _pawn(pawn: Pawn) -> Piece:
    tone = DIM if pawn.dead or pawn.npc else BONE
    mark = kit.icon("grave", 30, ACCENT) if pawn.dead else kit.icon("pawn", 30, tone)
    name = kit.led(mark, text(pawn.name, tone=tone, width=ROOM - 36))
    notes = kit.flow([kit.tag(note, loud=note != "NPC") for note in pawn.notes], ROOM - 36)
    beside = kit.row([name, notes])
    who = beside if beside.width <= ROOM else kit.placed([(name, 0, 0), (notes, 36, name.height + 2)])
    if not pawn.carrying:
        return who
    carried = text(", ".join(pawn.carrying), SMALL, ACCENT, ROOM - 36)
    return kit.placed([(who, 0, 0), (carried, 36, who.height + 2)])
