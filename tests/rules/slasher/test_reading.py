"""Sheets, dice and places as people type them."""

import random

import pytest

from dreadpost_rules.model import Ambiguous
from dreadpost_rules.slasher.characters import read_stats
from dreadpost_rules.slasher.conditions import read_conditions
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.objects import NameObject
from dreadpost_rules.slasher.pools import read_entries, spell
from tests.refusals import refused_as
from tests.rules.slasher.stage import BOB, Stage


def read(typed):
    return ", ".join(f"{each.name} {spell(each.dice)}{'*' * each.spotlight}" for each in read_entries(typed))


@pytest.mark.parametrize(
    "typed",
    [
        "Athlete 2d6 Liar 1d8",
        "2d6 Athlete 1d8 Liar",
        "Athlete 2 d6, Liar 1 d 8",
        "Athlete 2d6. Liar 1d8.",
        "Athlete (2d6) and Liar (d8)!",
        "Athlete: 2 x d6 / Liar - one d8",
        "Athlete, 2d6, Liar, 1d8",
        "Athlete 2d6 plus Liar 1d8",
        "2d6 Athlete then 1d8 Liar",
        "Athlete → 2d6, Liar → 1d8",
        "Athlete2d6 & Liar d8",
        "- Athlete d6+d6\n- Liar 1d8",
        "1. Athlete d6 x2\n2. “Liar” 1d8",
        "* Athlete 2d6\n* Liar 1d8",
        "Traits:\n* Athlete 2d6\n* Liar 1d8",
        "Traits: `Athlete 2w6`, `Liar 1d8`",
        "a) Athlete 2d6 b) Liar 1d8",
        "1. Athlete 2d6 2. Liar 1d8",
        "Athlete two d6s | Liar a d8",
    ],
)
def test_entries_read_the_same_however_they_are_set_out(typed):
    assert read(typed) == "Athlete 2d6, Liar 1d8"


@pytest.mark.parametrize(
    "typed",
    [
        "Liar* 1d8",
        "*Liar 1d8",
        "Liar 1d8*.",
        "Liar (1d8*)",
        "Liar ⭐ 1d8",
        "1d8* Liar",
        "Spotlight: Liar 1d8",
        "Liar 1d8 + spotlight d4",
    ],
)
def test_a_star_anywhere_in_an_entry_is_its_spotlight(typed):
    assert read(typed) == "Liar 1d8*"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Athlete 2d6* Liar 1d8", "Athlete 2d6*, Liar 1d8"),
        ("Athlete 2d6 *Liar 1d8", "Athlete 2d6, Liar 1d8*"),
        ("R2D2 1d6, Class of 99 d8", "R2D2 1d6, Class of 99 1d8"),
        ("Mr. T. 1d6, Rock and roll 1d8", "Mr. T. 1d6, Rock and roll 1d8"),
        ("Dad (the sheriff) 1d10", "Dad (the sheriff) 1d10"),
        ("Spotlight hog 1d6, Spotlight 1d8", "Spotlight hog 1d6, Spotlight 1d8"),
    ],
)
def test_a_name_keeps_what_belongs_to_it(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Athlete 2d6 Liar", {"Athlete Liar 2d6", "Athlete 2d6, Liar no dice"}),
        ("Athlete 2d6 (runs)", {"Athlete runs 2d6", "Athlete 2d6, runs no dice"}),
        ("**Liar** 1d8", {"Liar 1d8", "Liar 1d8*"}),
        ("Liar 1d6 and 1d6", {"Liar 1d6", "Liar 2d6"}),
        ("Liar 1d6 1d6", {"Liar 1d6", "Liar 2d6"}),
    ],
)
def test_an_entry_with_two_meanings_is_refused_with_both(typed, readings):
    with pytest.raises(Ambiguous) as refusal:
        read(typed)
    assert {read(typed.replace(refusal.value.typed, each)) for each in refusal.value.readings.values()} == readings


@pytest.mark.parametrize("typed", ["Liar 1d8+1", "Liar 1d20", "2d6", "Liar 1.5d6"])
def test_what_is_no_entry_is_refused(typed):
    with refused_as("limit", "malformed"):
        read(typed)


def test_no_word_or_die_of_a_generated_sheet_is_lost():
    rng, words = random.Random(1), ["Old", "Dad", "Coach", "1986", "Zoë", "O'Neil", "D", "Band"]
    for _ in range(300):
        entries = [
            (" ".join(rng.sample(words, 2)) + "s", rng.randint(1, 3), rng.choice([4, 6, 8, 10]), rng.random() < 0.3)
            for _ in range(rng.randint(1, 4))
        ]
        shape = rng.choice(
            ["{0}{3} {1}d{2}", "{0}: {1} D{2}{3}", "{0} ({1}d{2}){3}", "{1}d{2} {0}{3}", "{0} {1}d{2}{3}."]
        )
        typed = rng.choice([", ", " ", "\n", " / ", " and "]).join(shape.format(*e[:3], "*" * e[3]) for e in entries)
        assert read_entries(typed) == [(name, [sides] * n, star) for name, n, sides, star in entries], typed


@pytest.mark.parametrize("typed", ["four three three", "433", "Social four, fleeing three, fight 3", "4 d6 3 d6 3 d6"])
def test_stats_may_be_words_or_run_together(typed):
    assert read_stats(typed) == {"Social": 4, "Fleeing": 3, "Fighting": 3}


@pytest.mark.parametrize("typed", ["4d8 3 3", "lots 3 3", "4 3 3 please no way", "social 4 social 3 fighting 3"])
def test_stats_that_cannot_be_read_are_refused_as_stats(typed):
    with refused_as("malformed", naming="three numbers"):
        read_stats(typed)


def test_an_article_is_no_condition():
    assert read_conditions("a lame duck") == ["Lame Duck"]


def test_an_object_is_not_given_two_different_handfuls():
    assert "both" in Stage().frame().refusal(BOB, NameObject(name="Bat 1d6", dice="1d4"), "malformed")


def test_a_place_that_begins_like_a_known_one_is_asked_about():
    game = Stage().frame(location="School gym")
    game.cut()
    with pytest.raises(Ambiguous) as refusal:
        game.do(BOB, Frame(location="School", cast="Cy"))
    for reading, card in zip(refusal.value.readings.values(), (0, 1), strict=True):
        assert game.frame("Ann", reading).state.scene.card == card
        game.cut()
    assert [card.name for card in game.state.cards[:2]] == ["School gym", "School"]
    assert game.frame("Ann", "school g").state.scene.card == 0
