import pytest

from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.dice.keyed import Throw
from dreadpost_rules.dice.luck import Luck, LuckTally, standings


def luck(throws):
    (tally := LuckTally()).count(1, throws, ())
    return {seat: row for (seat, _), row in standings([tally], lambda room: True).items()}


def test_luck_sets_each_players_dice_against_the_average_with_the_luckiest_first():
    table = luck(
        [Throw("a", 6, 0, (1, 2), 1, False), Throw("b", 6, 0, (6,), 2, False), Throw("c", 8, 0, (3,), 2, False)]
    )
    assert list(table.items()) == [(2, Luck(2, 9, 8, 98 / 12)), (1, Luck(2, 3, 7, 70 / 12))]
    assert table[1].percentile == pytest.approx(4.88, abs=0.01)


def test_secret_dice_and_shuffles_are_nobodys_luck():
    assert luck([Throw("a", 6, 0, (1,), 1, True), Throw("b", 6, 0, (1,), None, False)]) == {}


def test_a_successor_starts_with_no_dice_and_a_teams_dice_stay_in_its_room():
    tally = LuckTally()
    tally.count(1, [Throw("a", 6, 0, (1, 2), 1, False)], [EVERYONE])
    tally.succeed(1)
    tally.count(2, [Throw("b", 6, 0, (6,), 1, False)], [EVERYONE])
    tally.count(3, [Throw("c", 6, 0, (5,), 1, False)], [EVERYONE, in_room(2)])
    outside = standings([tally], lambda room: room == 0)
    assert {who: row.rolled for who, row in outside.items()} == {(1, 0): 3, (1, 1): 6}
    assert standings([tally], lambda room: room in (0, 2))[1, 1].rolled == 11
