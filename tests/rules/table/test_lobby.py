import pytest

from dreadpost_rules.table.events import SettingsChanged
from dreadpost_rules.table.lobby import Configure, Start
from dreadpost_rules.zombie.day import Rest
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, GM, Party


def test_the_lobby_shows_every_player_the_house_rules_and_the_content_limits():
    game = Party(start=False)
    events = game.do(GM, Configure(house_rules={"INFECT": "vir"}, content_limits="No harm to animals"))
    assert the(SettingsChanged, events).to.public
    table = game.view().table
    assert [(rule.name, rule.value) for rule in table.house_rules if not rule.usual] == [("infection", "virulent")]
    assert table.content_limits == "No harm to animals"


@pytest.mark.parametrize(
    ("started", "actor", "command", "code", "cause"),
    [
        (False, ANN, Start(), "forbidden", "host"),
        (False, ANN, Rest(), "untimely", "start"),
        (False, ANN, Configure(title="Mine"), "forbidden", "GM"),
        (False, GM, Configure(house_rules={"ties": "coin"}), "not_found", "must-exceed or equal-wins"),
        (False, GM, Configure(), "duplicate", "set"),
        (True, GM, Start(), "untimely", "under way"),
        (True, GM, Configure(house_rules={"ties": "equal"}), "untimely", "House rules"),
    ],
)
def test_a_move_out_of_its_time_or_place_is_refused(started, actor, command, code, cause):
    assert cause in Party(start=started).refusal(actor, command, code)
