import hmac
from collections import Counter
from itertools import pairwise
from statistics import NormalDist

import pytest

from dreadpost_rules.dice.keyed import Dice, face, seed_hash

SEED, SALT = bytes(range(32)), 1234567890123456789


# The vectors of docs/dice.md, worked out with OpenSSL.
@pytest.mark.parametrize(
    ("occasion", "sides", "index", "expected"),
    [
        ("day/1/seat/2/attack", 6, 0, 1),
        ("day/1/seat/2/attack", 6, 1, 6),
        ("day/1/seat/2/attack", 20, 0, 17),
        ("lobby/deal", 1_000_000, 0, 179_581),
    ],
)
def test_dice_fall_as_the_manual_says(occasion, sides, index, expected):
    assert face(SEED, SALT, occasion, sides, index) == expected


def test_the_seeds_hash_is_as_the_manual_says():
    assert seed_hash(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_a_number_that_would_favour_the_low_faces_is_drawn_again():
    # With this many sides, about half of all numbers are past the last whole multiple.
    sides = 2**63 + 1

    def number(index, attempt):
        return int.from_bytes(hmac.digest(SEED, f"{SALT}|any|{sides}|{index}|{attempt}".encode(), "sha256")[:8])

    index = next(index for index in range(100) if number(index, 0) >= sides > number(index, 1))
    assert face(SEED, SALT, "any", sides, index) == number(index, 1) + 1


def test_a_die_depends_on_its_occasion_and_not_on_what_was_thrown_before():
    first, second = Dice(SEED, SALT), Dice(SEED, SALT)
    first.roll("secret", 3, 6)
    assert first.roll("public", 9, 6) == second.roll("public", 4, 6) + second.roll("public", 5, 6, first=4)


def surprise(counts, cells):
    """Pearson's chi-squared as a normal deviate, by the approximation of Wilson and Hilferty."""
    expected, freedom = counts.total() / cells, cells - 1
    chi = sum((n - expected) ** 2 / expected for n in counts.values()) + (cells - len(counts)) * expected
    return NormalDist(1 - 2 / (9 * freedom), (2 / (9 * freedom)) ** 0.5).zscore((chi / freedom) ** (1 / 3))


@pytest.mark.parametrize("sides", [4, 6, 8, 10])
def test_a_million_game_dice_show_no_bias_singly_or_in_pairs(sides):
    dice = Dice(SEED, SALT)
    faces = [f for day in range(5000) for seat in range(5) for f in dice.roll(f"day/{day}/seat/{seat}", 10, sides)]
    assert len(faces) * 4 == 1_000_000 and set(faces) == set(range(1, sides + 1))
    assert abs(surprise(Counter(faces), sides)) < 3.5
    assert abs(surprise(Counter(list(pairwise(faces))[::2]), sides**2)) < 3.5


def test_the_test_for_bias_would_notice_one_six_in_fifty_turned_into_a_one():
    assert surprise(Counter({1: 42_500, 2: 41_667, 3: 41_667, 4: 41_667, 5: 41_667, 6: 40_832}), 6) > 3.5
