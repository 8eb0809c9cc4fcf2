import pytest

from dreadpost_rules.dice.keyed import Throw
from dreadpost_rules.dice.luck import Luck, luck


def test_luck_sets_each_players_dice_against_the_average_with_the_luckiest_first():
    table = luck(
        [Throw("a", 6, 0, (1, 2), 1, False), Throw("b", 6, 0, (6,), 2, False), Throw("c", 8, 0, (3,), 2, False)]
    )
    assert list(table.items()) == [(2, Luck(2, 9, 8, 98 / 12)), (1, Luck(2, 3, 7, 70 / 12))]
    assert table[1].percentile == pytest.approx(4.88, abs=0.01)


def test_secret_dice_and_shuffles_are_nobodys_luck():
    assert luck([Throw("a", 6, 0, (1,), 1, True), Throw("b", 6, 0, (1,), None, False)]) == {}
