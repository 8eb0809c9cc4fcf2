"""Turns any text into glyphs of the bundled fonts, spelling out in Latin letters what they lack."""

import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).with_name("fonts")
FACES = ("text.ttf", "han.ttf", "hangul.ttf", "emoji.ttf")
TITLE_FACE = "title.ttf"
_NEVER_A_CHARACTER = "\uffff"
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_freetype = threading.Lock()


class Glyph(NamedTuple):
    char: str
    mask: Image.Image
    left: int
    top: int
    """From the baseline."""
    advance: float


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every machine draws the same picture.
    return ImageFont.truetype(FONTS / face, size, layout_engine=ImageFont.Layout.BASIC)


def _render(char: str, face: str, size: int) -> Glyph:
    with _freetype:
        font = _font(face, size)
        left, top, right, bottom = map(int, font.getbbox(char, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), char, 255, font, anchor="ls")
        return Glyph(char, mask, left, top, font.getlength(char))


@cache
def _missing(face: str, size: int) -> Image.Image:
    return _render(_NEVER_A_CHARACTER, face, size).mask


@lru_cache(maxsize=2048)
def _glyphs(char: str, size: int, title: bool) -> tuple[Glyph, ...]:
    if unicodedata.category(char) == "Cf" or ord(char) in _SKIN_TONES:
        return ()
    if not unicodedata.category(char).startswith(("M", "C")) and ord(char) not in _FLAG_LETTERS:
        for face in (TITLE_FACE, *FACES) if title else FACES:
            glyph = _render(char, face, size)
            if glyph.mask != _missing(face, size):
                return (glyph,)
    return tuple(glyph for letter in anyascii(char) if letter != char for glyph in _glyphs(letter, size, title))


def spell(text: str, size: int, title: bool = False) -> list[Glyph]:
    """The glyphs for a text. Scripts that need shaping or run right to left are transliterated."""
    clean = " ".join(unicodedata.normalize("NFKC", text).split())
    glyphs = [glyph for char in clean for glyph in _glyphs(char, size, title)]
    return glyphs or list(_glyphs("?", size, title))


def length(glyphs: list[Glyph]) -> float:
    return sum(glyph.advance for glyph in glyphs)


def wrap(glyphs: list[Glyph], width: int, most: int) -> list[list[Glyph]]:
    """Breaks text into at most `most` lines, between words if it can, ending in dots if cut short."""
    lines: list[list[Glyph]] = []
    while glyphs:
        end, used = 0, 0.0
        while end < len(glyphs) and (end == 0 or used + glyphs[end].advance <= width):
            used += glyphs[end].advance
            end += 1
        if end < len(glyphs) and len(lines) < most - 1:
            breaks = (at for at in range(end, end // 3, -1) if glyphs[at].char == " " or glyphs[at - 1].char == "-")
            end = next(breaks, end)
        lines.append(glyphs[:end])
        glyphs = glyphs[end + (end < len(glyphs) and glyphs[end].char == " ") :]
        if len(lines) == most:
            break
    if glyphs:
        dots = spell("...", 24)
        while lines[-1] and length(lines[-1] + dots) > width:
            lines[-1].pop()
        lines[-1] += dots
    return lines
