import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from dreadpost.games.slasher.pictured import Card, Object, Pawn
from dreadpost.pictures import kit
from dreadpost.pictures.lettering import spell
from tests.bot.pictures.samples import ALL, DUSK, FULL_DUSK, FULL_TABLE, TABLE, survivor


def spelt(text):
    return "".join(glyph.char for glyph in spell(text, 24))


def test_describing_a_picture_does_not_load_pillow():
    code = "import sys, dreadpost.games.slasher.picture as p\n"
    code += "p.TablePicture('T', 1, ()).alt(); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_picture_is_the_same_from_any_thread():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda picture: picture.png(), ALL * 2)) == [picture.png() for picture in ALL] * 2


def test_an_equal_description_finds_the_picture_already_drawn():
    assert {replace(picture) for picture in ALL} == set(ALL)


@pytest.mark.parametrize("name", ["Zoë Nguyễn", "Дмитрий", "Ελένη", "山田さくら", "王小明", "김민준", "Rex 🐕"])
def test_a_name_keeps_its_own_script(name):
    assert spelt(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("प्रिया", "priya"),
        ("𝓑𝓮𝓵𝓵𝓪", "Bella"),
        ("👍🏽", "👍"),
        ("❤️", "❤"),
        ("🇫🇷", "FR"),
        ("\ue000", "?"),
        ("a\n b", "a b"),
    ],
)
def test_what_no_font_has_is_spelt_out(name, shown):
    assert spelt(name) == shown


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text(min_size=1, max_size=100))
def test_no_text_runs_into_the_margin(name):
    pawn = Pawn(name, ("Unprepared", "Lame Duck"))
    card = Card(name, (4, 6, 8), (Object(name, "10d6+1d4", fixed=True),), (pawn,))
    table = replace(TABLE, title=name, cards=(card, card), slasher=name, elsewhere=(pawn,) * 3)
    dusk = replace(DUSK, title=name, survivors=(survivor(name), survivor(name, fate="dead")) * 2)
    for picture in (table, dusk):
        image = Image.open(io.BytesIO(picture.png()))
        margin = image.crop((kit.WIDTH - kit.MARGIN // 3, 160, kit.WIDTH, image.height))
        assert margin.getextrema() == (kit.BLACK, kit.BLACK)


@pytest.mark.parametrize(
    "change",
    [
        {"dice": (4,)},
        {"tools": 1},
        {"wounded": True},
        {"shortages": 1},
        {"disclosed": True},
        {"fate": "dead"},
        {"fate": "turned"},
        {"benched": True},
    ],
)
def test_every_fact_about_a_survivor_is_drawn_and_described(change):
    before, after = (replace(DUSK, survivors=(survivor("Mara", **facts),)) for facts in ({}, change))
    assert before.png() != after.png()
    assert before.alt() != after.alt()


def test_alt_text_says_who_and_what_is_where():
    assert "The boathouse (this scene): Casey (Bloodied, Pursued), Deputy Hale (NPC), Chainsaw 2d6" in TABLE.alt()
    assert "Physical: The horde at the overpass, needs 21, 4 left" in DUSK.alt()


@pytest.mark.parametrize("picture", [FULL_TABLE, FULL_DUSK, replace(DUSK, survivors=(survivor("🧟" * 40),) * 24)])
def test_alt_text_fits_discord_at_the_limits(picture):
    assert 500 < len(picture.alt().encode("utf-16-le")) // 2 <= 1024
