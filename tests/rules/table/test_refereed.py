"""A game that knows nothing of GMs gets the desk by offering the option."""

import pytest
from dreadpost_cellar import Cellar

from dreadpost.conformance import check
from dreadpost.plugin import GM_TOPICS, REFEREE, Setup
from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.table.desk import ActedFor, ActFor, Dawn
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.prepared import Narrated, Prepare
from tests.rules.tabletop import Tabletop, every, the


class Refereed(Cellar):
    new_options = (REFEREE,)


def test_the_referee_option_is_all_that_the_desk_takes():
    plugin, game = Refereed(), Tabletop(Cellar.rules)
    assert (plugin.gm_topics, Cellar().gm_topics) == (GM_TOPICS, {})
    game.do(1, plugin.opening(Setup()))
    for seat, name in enumerate(("Ann", "Bob"), 2):
        game.do(seat, plugin.rules.ready_made(name))
    game.do(1, Start())
    assert the(ActedFor, game.do(1, ActFor(character="Ann"))).name == "Ann"
    game.do(1, Prepare(text="A door."))
    with pytest.raises(Unconfirmed, match="no move from Bob"):
        game.do(1, Dawn(), confirmed=False)
    assert [event.text for event in every(Narrated, game.do(1, Dawn(text="Dark.")))] == ["Dark.", "A door."]
    check(plugin, seeds=[0], moves=20)
