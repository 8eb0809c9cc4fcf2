import pytest

from dreadpost_rules.any.sheets import Give, SetEntries


@pytest.mark.parametrize(
    ("was", "change", "now"),
    [
        ("2,500,000", "-5", "2499995"),
        ("-2500000", "+5", "-2499995"),
        ("999,999", "+2", "1000001"),
        ("9,999,999", "+1, Credits +1", "10000001"),
        ("12,000,000,000", "-1,000,000,000", "11000000000"),
        ("0", "+3d1*1000000", "3000000"),
        ("20,000,000/30,000,000", "-5", "19999995/30000000"),
        ("990%", "+20, Credits +1", "1011%"),
        ("12/10", "-1", "11/10"),
        ("12/10", "+1", "12/10"),
        ("-3/10", "-1", "-3/10"),
        ("-3/10", "+1", "-2/10"),
    ],
)
def test_a_sum_is_exact_whatever_its_size(game, was, change, now):
    game.do(2, SetEntries(entries=f"Credits: {was}"))
    game.do(2, SetEntries(entries=f"Credits {change}"))
    assert game.view().sheets[2]["Credits"] == now


@pytest.mark.parametrize("what", ["2,000,000 Credits", "Credits 2000000"])
def test_a_large_gift_arrives_whole(game, what):
    for seat in (2, 3):
        game.do(seat, SetEntries(entries="Credits: 12,500,000"))
    game.do(2, Give(what=what, to="Bob"))
    assert [game.view().sheets[seat]["Credits"] for seat in (2, 3)] == ["10500000", "14500000"]
