import pytest

from dreadpost_rules.audience import only
from dreadpost_rules.model import DAY
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.desk import RemoveThreat
from dreadpost_rules.zombie.events import Rolled, ThreatResolved
from dreadpost_rules.zombie.orders import LeaveOrder, WithdrawOrder
from dreadpost_rules.zombie.secrets import OrderLapsed
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, Party

ORDER = {"what": "Quick, Axe", "against": "material", "text": "If I must."}


def ordered():
    game = Party(material=[20, 20])
    assert {event.to for event in game.do(ANN, LeaveOrder(**ORDER))} == {only(ANN)}
    return game


def test_an_order_is_rolled_at_dusk_with_its_narration_if_the_party_is_still_short():
    game = ordered()
    game.roll(BOB, "material", 1)
    game.load("action", 6)
    assert ANN not in game.view().table.waits[0].seats
    dusk = game.wait(DAY)
    rolled = the(Rolled, dusk)
    assert (rolled.text, rolled.by_order, rolled.leads) == ("If I must.", True, False)
    assert the(ThreatResolved, dusk).verdict == "beaten"


def test_an_order_that_an_earlier_one_made_needless_spends_nothing():
    game = ordered()
    game.do(CAT, LeaveOrder(**ORDER))
    game.load("action", 6)
    assert the(Rolled, game.dusk()).name == "Ann"
    assert (game.spent(CAT), game[CAT].tools) == ([], ["Axe", "Rope"])


@pytest.mark.parametrize(
    "instead",
    [
        lambda game: game.do(ANN, WithdrawOrder()),
        lambda game: game.do(ANN, Rest()),
        lambda game: game.roll(ANN, "scavenge"),
        lambda game: game.do(GM, RemoveThreat(threat="material")),
    ],
    ids=["withdrawn", "rested", "acted", "threat gone"],
)
def test_an_order_that_is_overtaken_is_never_rolled_that_day_or_the_next(instead):
    game = ordered()
    instead(game)
    assert not every(Rolled, game.dusk() + game.dusk())


@pytest.mark.parametrize("change", [{"spent": "Quick"}, {"tools": "Axe handle"}, {"traits": "A, Quicker, C, D"}])
def test_an_order_that_the_sheet_no_longer_allows_goes_back_to_its_author(change):
    game = ordered()
    game.amend("Ann", **change)
    lapsed = the(OrderLapsed, game.wait(DAY))
    assert (lapsed.to, lapsed.text) == (only(ANN), "If I must.")


@pytest.mark.parametrize(
    ("wrong", "code", "cause"),
    [
        ({"against": "scavenge"}, "illegal", "threat"),
        ({"text": ""}, "malformed", "Ann"),
        ({"text": "x" * 1001}, "limit", "1,000"),
    ],
)
def test_a_faulty_order_is_refused(wrong, code, cause):
    assert cause in Party(material=[20]).refusal(ANN, LeaveOrder(**ORDER | wrong), code)
