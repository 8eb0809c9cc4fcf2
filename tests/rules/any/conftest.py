import pytest

from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.sheets import Join
from dreadpost_rules.roster import Open
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.pace import Pace
from tests.rules.tabletop import Tabletop


@pytest.fixture
def game():
    """A GM in seat 1, with Ann, Bob and Cy in seats 2 to 4."""
    game = Tabletop(ANY)
    game.do(1, Open(title="Ours", pace=Pace(), has_gm=True))
    for seat, name in enumerate(("Ann", "Bob", "Cy"), 2):
        game.do(seat, Join(name=name, entries="Wits: +4, Spot: 1d20+Wits, Blood: 9/9, Hunt: 2"))
    game.do(1, Start())
    return game
