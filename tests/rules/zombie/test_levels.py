from itertools import pairwise

import pytest

from dreadpost_rules.zombie.levels import BASE, DIFFICULTIES, EASIEST, SHARE, base_level
from dreadpost_rules.zombie.scenario import HEAVIEST
from dreadpost_rules.zombie.state import MOST_SURVIVORS, Threat
from tests.rules.zombie.party import GM, NAMES, Party

SIZES = range(1, MOST_SURVIVORS + 1)


def test_a_harder_setting_raises_the_level_for_every_party():
    for size in SIZES:
        assert all(a < b for a, b in pairwise(base_level(size, difficulty) for difficulty in DIFFICULTIES))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_from_four_survivors_on_each_one_more_raises_the_level(difficulty):
    assert all(a < b for a, b in pairwise(base_level(size, difficulty) for size in SIZES[3:]))


def levels(game):
    return [threat.level for threat in game.view(GM).desk.threats]


def test_a_level_is_eased_for_a_battered_party_within_bounds_and_never_once_it_is_shown():
    game = Party(5, physical=[Threat(name="A"), Threat(name="B")], science=[Threat(name="C"), Threat(name="D")])
    shown, fresh, _, lighter = levels(game)
    assert lighter == pytest.approx(fresh * SHARE, abs=1)
    game.amend("Ann", wounded="yes", spent="Strong, Quick")
    assert levels(game)[0] == shown and fresh * EASIEST < levels(game)[1] < fresh
    for name in NAMES[:5]:
        game.amend(name, shortages=9)
    assert levels(game)[1] == round(BASE[5][1] * HEAVIEST * EASIEST)
