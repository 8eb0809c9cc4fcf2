"""The frame that both pictures share: a horizon, a title, and the colours."""

import io
import random
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Literal

from PIL import Image, ImageDraw

from dreadpost.pictures import kit
from dreadpost.pictures.kit import ACCENT, BLACK, BONE, EMBER, MARGIN, WIDTH, Pen, Piece

Horizon = Literal["woods", "ruins"]
SKY = 150
_TONES = (ACCENT, EMBER, BLACK, kit.PANEL, kit.DIM, BONE)
_COLOURS = {
    "woods": [(255, 84, 78), (134, 18, 30), (7, 7, 12), (28, 28, 40), (166, 166, 180), (244, 236, 220)],
    "ruins": [(255, 172, 58), (134, 50, 16), (7, 10, 9), (25, 34, 31), (156, 174, 156), (238, 238, 216)],
}


@cache
def _palette(horizon: Horizon) -> bytes:
    stops = list(zip(_TONES, _COLOURS[horizon], strict=True))
    ramp = bytearray()
    for (start, first), (end, last) in pairwise(stops):
        for step in range(end - start):
            ramp.extend(a + (b - a) * step // (end - start) for a, b in zip(first, last, strict=True))
    return bytes(ramp) + bytes(stops[-1][1])


def _figure(pen: Pen, x: int, ground: int, height: int, lean: int) -> None:
    unit = height / 16
    neck, hip = (x + lean * unit, ground - 13 * unit), (x, ground - 6.5 * unit)
    pen.circle((neck[0] + lean * unit / 2, ground - 14.5 * unit), 1.4 * unit, BLACK)
    pen.line([neck, hip], BLACK, round(3.4 * unit))
    for side in (-1, 1):
        pen.line([(x + side * unit * 0.8, hip[1] - unit), (x + side * 2 * unit, ground)], BLACK, round(1.6 * unit))
        shoulder = (neck[0] + side * 1.4 * unit, neck[1] + unit / 2)
        hand = (neck[0] - 6 * unit, neck[1] + (2 + side) * unit) if lean else (x + side * 3.2 * unit, hip[1])
        pen.line([shoulder, hand], BLACK, round(1.2 * unit))
    if not lean:
        pen.polygon(
            [(x + 2.6 * unit, hip[1]), (x + 3.8 * unit, hip[1] - unit / 2), (x + 6.5 * unit, ground - 2 * unit)], BLACK
        )


@cache
def _sky(horizon: Horizon) -> Image.Image:
    width, ground = 2 * WIDTH, 2 * SKY
    sky = Image.linear_gradient("L").resize((width, ground)).point(lambda depth: BLACK - 6 - depth * 46 // 255)
    pen, chance = ImageDraw.Draw(sky), random.Random(13)
    pen.circle((1180, 190), 150, ACCENT + 6)
    for tone, tallest in ((EMBER + 14, 210), (BLACK, 150)):
        x = -20
        while x < width:
            top = ground - int(tallest * (0.35 + 0.65 * chance.random()) * (0.2 if 960 < x < 1350 else 1))
            span = 36 + int(50 * chance.random())
            if horizon == "woods":
                for bough in range(top, ground, 20):
                    reach = 14 + (bough - top) // 5
                    pen.polygon([(x, bough), (x + reach, bough + 46), (x - reach, bough + 46)], tone)
            else:
                pen.polygon(
                    [(x, ground), (x, top), (x + span, top + chance.choice((0, 0, 22))), (x + span, ground)], tone
                )
                for window in range(top + 34, ground - 24, 24):
                    if chance.random() < 0.3:
                        across = x + 8 + int((span - 24) * chance.random())
                        pen.rectangle((across, window, across + 7, window + 10), EMBER - 30)
            x += span * 2 // 3 if horizon == "woods" else span + 6
    pen.ellipse((900, ground - 46, 1460, ground + 60), BLACK)
    figures = [(1180, 170, 0)] if horizon == "woods" else [(1110, 104, -1), (1190, 140, -1), (1270, 112, -2)]
    for x, height, lean in figures:
        _figure(pen, x, ground - 38, height, lean)
    return sky.reduce(2)


def poster(horizon: Horizon, title: str, sections: Sequence[Piece]) -> bytes:
    heading = kit.text(title, 52 if len(title) < 24 else 40, lines=2, title=True)
    body = kit.column([heading, *sections], kit.GAP + 2)
    image = Image.new("L", (WIDTH, SKY + 8 + body.height + MARGIN), BLACK)
    image.paste(_sky(horizon))
    body.paint(ImageDraw.Draw(image), MARGIN, SKY + 8)
    image.putpalette(_palette(horizon))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()
