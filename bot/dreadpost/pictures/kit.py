"""Pieces that know their size and can paint themselves, and ways to arrange them.

A picture is a duotone with one byte a pixel: tones run from its accent colour through black to bone, so soft
edges blend as they would in grey. That encodes several times faster than full colour.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from dreadpost.pictures.lettering import length, spell, wrap

ACCENT, EMBER, BLACK, NIGHT, PANEL, EDGE, DIM, BONE = 0, 62, 100, 105, 118, 142, 204, 255

# Twice a phone's width, so that the smallest lettering reads as 12 points.
WIDTH, SMALL, BODY, LARGE = 720, 24, 27, 31
MARGIN, GAP, PADDING = 18, 12, 14
FULL = WIDTH - 2 * MARGIN

_OUTLINES: dict[str, list[tuple[float, float]]] = {
    "d4": [(50, 2), (100, 94), (0, 94)],
    "d6": [(16, 8), (84, 8), (92, 16), (92, 84), (84, 92), (16, 92), (8, 84), (8, 16)],
    "d8": [(50, 0), (100, 50), (50, 100), (0, 50)],
    "pawn": [(42, 30), (58, 30), (68, 78), (84, 86), (84, 98), (16, 98), (16, 86), (32, 78)],
    "grave": [
        *[(41, 2), (59, 2), (59, 24), (82, 24), (82, 42), (59, 42)],
        *[(59, 98), (41, 98), (41, 42), (18, 42), (18, 24), (41, 24)],
    ],
}

Pen = ImageDraw.ImageDraw


class Piece(NamedTuple):
    width: int
    height: int
    paint: Callable[[Pen, int, int], None]


def placed(parts: Sequence[tuple[Piece, int, int]]) -> Piece:
    """Joins pieces into one, each at its own x and y."""

    def paint(pen: Pen, x: int, y: int) -> None:
        for piece, across, down in parts:
            piece.paint(pen, x + across, y + down)

    width = max((across + piece.width for piece, across, _ in parts), default=0)
    return Piece(width, max((down + piece.height for piece, _, down in parts), default=0), paint)


def column(pieces: Sequence[Piece], gap: int = 6) -> Piece:
    parts, down = [], 0
    for piece in pieces:
        if piece.height:
            parts.append((piece, 0, down))
            down += piece.height + gap
    return placed(parts)


def row(pieces: Sequence[Piece], gap: int = 8) -> Piece:
    parts, across = [], 0
    height = max((piece.height for piece in pieces), default=0)
    for piece in pieces:
        parts.append((piece, across, (height - piece.height) // 2))
        across += piece.width + gap
    return placed(parts)


def flow(pieces: Sequence[Piece], width: int, gap: int = 6) -> Piece:
    """Lays pieces side by side, going on to another line when one is full."""
    lines: list[list[Piece]] = [[]]
    for piece in pieces:
        if sum(other.width + gap for other in lines[-1]) + piece.width > width:
            lines.append([])
        lines[-1].append(piece)
    return column([row(line, gap) for line in lines], 5)


def apart(left: Piece, right: Piece, width: int) -> Piece:
    """Puts one piece at each end of a line."""
    return row([left, right], width - left.width - right.width)


def text(
    words: str, size: int = BODY, tone: int = BONE, width: int = FULL, lines: int = 3, title: bool = False
) -> Piece:
    wrapped = wrap(spell(words, size, title), width, lines)
    leading = round(size * 1.18)

    def paint(pen: Pen, x: int, y: int) -> None:
        for number, line in enumerate(wrapped):
            across, baseline = float(x), y + number * leading + round(size * 0.92)
            for glyph in line:
                pen.bitmap((round(across) + glyph.left, baseline + glyph.top), glyph.mask, tone)
                across += glyph.advance

    return Piece(ceil(max(map(length, wrapped))), leading * len(wrapped), paint)


def box(width: int, height: int, fill: int, edge: int | None = None, thickness: int = 2) -> Piece:
    def paint(pen: Pen, x: int, y: int) -> None:
        pen.rectangle((x, y, x + width - 1, y + height - 1), fill, edge, thickness)

    return Piece(width, height, paint)


def tag(words: str, loud: bool = True) -> Piece:
    """A short label in a box."""
    label = text(words, SMALL, BONE if loud else DIM, 270, 1)
    ground = box(label.width + 14, label.height + 2, EMBER if loud else NIGHT, EMBER if loud else EDGE)
    return placed([(ground, 0, 0), (label, 7, 1)])


@cache
def _stencil(shape: str, size: int) -> Image.Image:
    large = Image.new("L", (101, 101))
    pen = ImageDraw.Draw(large)
    pen.polygon(_OUTLINES[shape], 255)
    if shape == "pawn":
        pen.ellipse((29, 0, 71, 42), 255)
    return large.resize((size, size), Image.Resampling.LANCZOS)


def icon(shape: str, size: int, tone: int = BONE) -> Piece:
    return Piece(size, size, lambda pen, x, y: pen.bitmap((x, y), _stencil(shape, size), tone))


def die(sides: int, face: int, size: int = 36) -> Piece:
    number = text(str(face), SMALL, BLACK)
    down = (size - number.height) // 2 + 5 * (sides == 4)
    shape = icon(f"d{sides}" if sides in (4, 6) else "d8", size)
    return placed([(shape, 0, 0), (number, (size - number.width) // 2, down)])


def led(mark: Piece, piece: Piece) -> Piece:
    """A piece with a mark beside its first line."""
    return placed([(mark, 0, 1), (piece, mark.width + 6, 0)])


def tally(filled: int, total: int, width: int = 14, height: int = 22) -> Piece:
    """A row of bars, of which the first are filled."""
    return row([box(width, height, *((ACCENT,) if n < filled else (NIGHT, EDGE))) for n in range(total)], 6)


class Panel(NamedTuple):
    content: Piece
    fill: int = PANEL
    edge: int = EDGE
    thickness: int = 2


def inside(columns: int) -> int:
    """The room for content in one panel of a grid."""
    return (FULL - GAP * (columns - 1)) // columns - 2 * PADDING


def grid(panels: Sequence[Panel], columns: int) -> Piece:
    """Lays panels out in rows across the picture."""
    rows = []
    for start in range(0, len(panels), columns):
        band = panels[start : start + columns]
        size = inside(columns) + 2 * PADDING, max(panel.content.height for panel in band) + 2 * PADDING - 4
        framed = [
            placed([(box(*size, panel.fill, panel.edge, panel.thickness), 0, 0), (panel.content, PADDING, PADDING - 2)])
            for panel in band
        ]
        rows.append(row(framed, GAP))
    return column(rows, GAP)
