import pytest

from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.scenario import OpenZombie
from tests.rules.tabletop import HOST, Tabletop

pytestmark = pytest.mark.parametrize("key", BUNDLED)


def shape(key):
    return [(c.stack, c.place, c.threat.level, c.threat.milestone, c.threat.zombie) for c in bundled(key).cards]


def test_it_has_all_its_prose(key):
    scenario = bundled(key)
    assert scenario.title == BUNDLED[key]
    assert scenario.opening and scenario.safe_ending and scenario.lost_ending
    assert all(c.threat.description and c.threat.beaten_line and c.threat.failed_line for c in scenario.cards)
    assert len({card.threat.name for card in scenario.cards}) == 32


def test_it_has_the_shape_that_the_levels_were_set_for(key):
    assert shape(key) == shape("low-water")


def test_a_replay_differs_but_keeps_its_finale(key):
    before, deals = bundled(key).model_copy(deep=True), set()
    for seed in range(5):
        table = Tabletop(ZOMBIE, bytes([seed]))
        table.do(HOST, OpenZombie(scenario=bundled(key)))
        stack = table.state.stacks["physical"]
        assert (len(stack.threats), len(stack.reserve)) == (5, 3)
        deals.add(tuple(threat.name for threat in stack.threats))
    assert len(deals) == 5
    assert len({deal[-1] for deal in deals}) == 1
    assert bundled(key) == before
