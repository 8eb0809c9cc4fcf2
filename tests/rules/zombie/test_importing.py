import pytest

from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.zombie.desk import AddThreat
from dreadpost_rules.zombie.events import Opened, ThreatShown, ThreatWithdrawn
from dreadpost_rules.zombie.importing import Imported, ImportScenario, present_scenario
from dreadpost_rules.zombie.scenario import Card, Scenario
from dreadpost_rules.zombie.state import Threat
from tests.refusals import refused_as
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, GM, Party

RATS = Scenario(
    title="The Cellar",
    opening="It is dark.",
    cards=[
        Card(stack="physical", threat=Threat(name="Rats", level=27, zombie=False)),
        Card(stack="physical", threat=Threat(name="The cellarman")),
    ],
)


def test_an_import_is_previewed_before_anything_changes():
    party = Party(science=[9], start=False)
    with pytest.raises(Unconfirmed) as preview:
        party.do(GM, ImportScenario(scenario=RATS, remarks=["Ignored a column."]), confirmed=False)
    assert str(preview.value).splitlines()[:4] == [
        "Replace all four stacks (1 threat now), the opening and the endings with this?",
        "The Cellar: 2 threats, with an opening.",
        "Physical, in order: Rats (level 27, no zombie); The cellarman (scaled)",
        "Material: empty, so out of play.",
    ]
    assert str(preview.value).endswith("Two fresh survivors beat level 27 54% of the time.\nIgnored a column.")


def test_in_the_lobby_the_table_sees_the_new_opening_and_no_threat():
    party = Party(science=[9], start=False)
    events = party.do(GM, ImportScenario(scenario=RATS))
    assert [event for event in events if not event.to.secret] == [the(Opened, events)]
    assert (party.state.table.title, party.state.open_script().opening) == ("The Cellar", "It is dark.")
    assert the(Imported, events).sizes == {"physical": 2, "material": 0, "science": 0, "psychological": 0}


def test_in_play_old_tops_go_with_their_penalties_and_it_can_be_undone():
    party = Party(material=[9])
    party.dusk()
    events = party.do(GM, ImportScenario(scenario=RATS))
    assert (the(ThreatWithdrawn, events).name, the(ThreatShown, events).name) == ("Material threat 1", "Rats")
    assert (party.remaining(), party.those("shortages")) == ({"physical": 2}, [])
    party.undo()
    assert (party.remaining(), party[ANN].shortages) == ({"material": 1}, 1)


def test_a_threat_that_was_rolled_against_today_cannot_be_swept_away():
    party = Party(science=[99])
    party.roll(ANN, "science")
    assert "Science threat 1" in party.refusal(GM, ImportScenario(scenario=RATS), "untimely", confirmed=False)


def test_the_present_stacks_brought_back_change_nothing():
    party = Party(physical=[Threat(name=name) for name in "ABCD"], science=[1])
    party.roll(ANN, "physical")
    party.roll(BOB, "science")
    party.dusk()
    party.roll(ANN, "physical", 1, "Quick")
    before = party.state.stacks
    events = party.do(GM, ImportScenario(scenario=present_scenario(party.state, GM)))
    assert events == every(Imported, events)
    assert party.state.stacks == before


def test_a_new_level_on_a_top_threat_is_announced():
    party = Party(physical=[Threat(name="Rats", level=9)])
    shown = the(ThreatShown, party.do(GM, ImportScenario(scenario=RATS)))
    assert (shown.needs, shown.changed) == (28, True)


def test_only_the_gm_imports_or_sees_the_stacks():
    party = Party(science=[9])
    assert "GM" in party.refusal(ANN, ImportScenario(scenario=RATS), "forbidden")
    with refused_as("forbidden"):
        present_scenario(party.state, ANN)


def test_with_no_gm_the_host_imports_in_the_lobby_and_never_sees_the_deal():
    lobby, playing = Party(gm=False, science=[9], start=False), Party(gm=False, science=[9])
    assert "host" in lobby.refusal(BOB, ImportScenario(scenario=RATS), "forbidden")
    assert "before the start" in playing.refusal(ANN, ImportScenario(scenario=RATS), "forbidden")
    assert every(Imported, lobby.do(ANN, ImportScenario(scenario=RATS)))
    assert present_scenario(lobby.state, ANN).cards == []


def test_an_import_that_the_table_cannot_see_is_undone_by_itself():
    party = Party(science=[9, 9])
    party.do(GM, AddThreat(stack="science", name="Mould", level=9))
    scenario = present_scenario(party.state, GM).model_copy(update={"safe_ending": "Sunrise."})
    scenario.cards.append(Card(stack="science", threat=Threat(name="Rust")))
    party.do(GM, ImportScenario(scenario=scenario))
    party.undo()
    assert (party.remaining(), party.state.open_script().safe_ending) == ({"science": 3}, "")
