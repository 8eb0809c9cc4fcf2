from itertools import pairwise

import pytest

from dreadpost_rules.zombie.levels import BASE, DIFFICULTIES, base_level
from dreadpost_rules.zombie.state import MOST_SURVIVORS, Threat
from tests.rules.zombie.party import Party

SIZES = range(1, MOST_SURVIVORS + 1)


def test_a_harder_setting_raises_the_level_for_every_party():
    for size in SIZES:
        assert all(a < b for a, b in pairwise(base_level(size, difficulty) for difficulty in DIFFICULTIES))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_from_three_survivors_on_each_one_more_raises_the_level(difficulty):
    assert all(a < b for a, b in pairwise(base_level(size, difficulty) for size in SIZES[2:]))


@pytest.mark.parametrize(("size", "share"), [(2, 0.6), (5, 0.75)])
def test_the_other_stacks_are_lighter_than_the_physical_one(size, share):
    stacks = Party(size, physical=[Threat(name="A")], science=[Threat(name="B")]).state.stacks
    assert stacks["physical"].threats[0].level == round(BASE[size][1])
    assert stacks["science"].threats[0].level == round(BASE[size][1] * share)
