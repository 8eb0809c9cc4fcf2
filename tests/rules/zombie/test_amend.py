import pytest

from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.events import Amended
from dreadpost_rules.zombie.missions import OpenMission
from dreadpost_rules.zombie.targets import runs
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, GM, Party, sheet

SLIP = {"subject": "Ann", "field": "wounded", "value": "yes", "reason": "a slip"}


@pytest.mark.parametrize(
    ("subject", "field", "typed", "old", "new"),
    [
        ("ann", "name", "Anne", "Ann", "Anne"),
        ("Ann", "traits", "A; B; C; D", "Strong, Quick, Clever, Calm", "A, B, C, D"),
        ("Ann", "spent", "calm, str", "none", "Strong, Calm"),
        ("Ann", "tools", "None", "Axe, Rope", "none"),
        ("Ann", "wound", "Y", "no", "yes"),
        ("Ann", "shortages", "２", "0", "2"),
        ("Ann", "sleepless", "true", "no", "yes"),
        ("Ann", "boosts", "+1", "0", "1"),
        ("Ann", "heals", "1", "0", "1"),
        ("Ann", "fate", "dead", "alive", "dead"),
        ("physical", "level", "12", "10", "12"),
        ("Physical threat 1", "name", "Rats", "Physical threat 1", "Rats"),
        ("physical 1", "description", "Many.", "none", "Many."),
        ("physical", "milestone", "on", "no", "yes"),
    ],
)
def test_a_public_value_is_amended_in_public_with_its_reason(subject, field, typed, old, new):
    game = Party(physical=[10, 20])
    amended = the(Amended, game.amend(subject, **{field: typed}))
    assert (amended.to, amended.old, amended.new, amended.reason) == (EVERYONE, old, new, "a slip")
    assert "has that already" in game.refusal(
        GM,
        Amend(**SLIP | {"subject": new if field == "name" else subject, "field": field, "value": typed}),
        "duplicate",
    )


@pytest.mark.parametrize(
    ("subject", "change"), [("Ann", {"infected": "yes"}), ("physical 2", {"level": 5}), ("physical", {"zombie": "no"})]
)
def test_a_secret_value_is_amended_in_private(subject, change):
    game = Party(physical=[10, 20])
    before, desk = game.view(ANN), game.view(GM).desk
    assert {event.to.scope for event in game.amend(subject, **change)} == {"gm"}
    assert game.view(ANN) == before and game.view(GM).desk != desk


@pytest.mark.parametrize(
    ("actor", "wrong", "code", "cause"),
    [
        (ANN, {}, "forbidden", "GM"),
        (GM, {"reason": " "}, "malformed", "reason"),
        (GM, {"subject": "Zed"}, "not_found", "“Zed”"),
        (GM, {"field": "height"}, "not_found", "name, traits"),
        (GM, {"value": "maybe"}, "not_found", "yes"),
        (GM, {"field": "shortages", "value": "-1"}, "malformed", "0 to 99"),
        (GM, {"field": "traits", "value": "A, B"}, "malformed", "four traits"),
        (GM, {"subject": "#77"}, "stale", "threat"),
    ],
)
def test_a_faulty_amendment_is_refused(actor, wrong, code, cause):
    assert cause in Party().refusal(actor, Amend(**SLIP | wrong), code)


def test_an_amendment_confirms_with_the_old_and_the_new():
    with pytest.raises(Unconfirmed, match="Ann, wounded, from “no” to “yes”, because “a slip”"):
        Party().do(GM, Amend(**SLIP), confirmed=False)


def test_what_a_mission_roll_has_spent_is_amended_in_the_teams_room():
    game = Party(teams=2)
    game.do(GM, OpenMission(name="Raid", stack="physical", level=9))
    game.roll(ANN, "mission")
    assert the(Amended, game.amend("Ann", spent="none")).to == in_room(1)


def test_the_dead_cannot_be_raised_into_a_seat_that_a_new_survivor_is_taking():
    game = Party()
    game.amend("Ann", fate="dead")
    game.do(ANN, sheet("Zed"))
    assert "new survivor" in game.refusal(GM, Amend(**SLIP | {"field": "fate", "value": "alive"}), "untimely")


def test_a_corrected_level_no_longer_sets_the_level_of_runs():
    game = Party(material=[200])
    game.amend("material", level=20)
    assert {run.needs for run in runs(game.state)} == {26}
