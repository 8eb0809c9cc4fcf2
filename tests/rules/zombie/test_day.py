import pytest

from dreadpost_rules.zombie.attacks import MakeAttack
from dreadpost_rules.zombie.day import Act, Renarrate, Rest
from dreadpost_rules.zombie.events import Renarrated, Rolled, ThreatResolved
from dreadpost_rules.zombie.state import Threat
from dreadpost_rules.zombie.tagging import Tag
from dreadpost_rules.zombie.vetoes import VetoNarration
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, STRANGER, Party

TRY = {"what": "Quick", "against": "material", "text": "I try."}


@pytest.mark.parametrize(
    "second",
    [
        Act(**TRY),
        Act(**TRY | {"against": "scavenge"}),
        Act(**TRY | {"against": "explore-material"}),
        Rest(),
        MakeAttack(target="Bob"),
    ],
)
def test_rule_10_a_survivor_has_one_action_a_day(second):
    game = Party(material=[90], options={"attacks": "anyone"})
    game.roll(ANN, "material")
    assert "acted" in game.refusal(ANN, second, "duplicate")
    game.dusk()
    assert game.do(ANN, second)


@pytest.mark.parametrize(
    ("actor", "wrong", "code", "cause"),
    [
        (ANN, {"what": "Strong, Quick"}, "illegal", "one trait"),
        (ANN, {"what": "Axe"}, "illegal", "one trait"),
        (ANN, {"what": "Quick, Axe, Axe"}, "illegal", "Axe"),
        (ANN, {"what": "Brave"}, "not_found", "Strong, Quick"),
        (ANN, {"what": "C"}, "ambiguous", "Clever or Calm"),
        (ANN, {"against": "dragon"}, "not_found", "“dragon”"),
        (ANN, {"against": None}, "malformed", "threat"),
        (ANN, {"text": " "}, "malformed", "Ann"),
        (ANN, {"text": "x" * 4001}, "limit", "4,000"),
        (STRANGER, {}, "forbidden", "/game join"),
        (GM, {}, "forbidden", "GM"),
    ],
)
def test_rule_11_a_roll_takes_one_trait_a_threat_and_a_narration(actor, wrong, code, cause):
    assert cause in Party(material=[90], science=[90]).refusal(actor, Act(**TRY | wrong), code)


def test_rule_11_any_number_of_tools_may_be_added_but_with_no_trait_left_nobody_rolls():
    game = Party(material=[90])
    assert the(Rolled, game.roll(ANN, "material", 1, " rópe; AXE,str")).total == 8
    game.amend("Bob", spent="Strong, Quick, Clever, Calm")
    assert "/rest" in game.refusal(BOB, Act(**TRY | {"what": "Axe"}), "illegal")
    assert "act" not in game.view(BOB).table.offers


def test_rule_12_the_first_roller_leads_totals_add_up_and_needless_help_is_refused():
    game = Party(material=[20])
    first, second = the(Rolled, game.roll(ANN, "material", 3)), the(Rolled, game.roll(BOB, "material", 3))
    assert (first.leads, first.running, second.leads, second.running) == (True, 12, False, 24)
    assert "beaten" in game.refusal(CAT, Act(**TRY), "illegal")


@pytest.mark.parametrize(("last", "verdict"), [(5, "failed"), (6, "beaten")])
def test_rule_13_the_total_must_exceed_the_level(last, verdict):
    game = Party(material=[20])
    assert the(Rolled, game.roll(ANN, "material", [5, 5, 5, last])).needs == 21
    assert the(ThreatResolved, game.dusk()).verdict == verdict


def test_rule_13_option_ties_lets_an_equal_total_win():
    game = Party(material=[20], options={"ties": "equal-wins"})
    assert the(Rolled, game.roll(ANN, "material", 5)).needs == 20
    assert the(ThreatResolved, game.dusk()).verdict == "beaten"


@pytest.mark.parametrize("again", [Renarrate(text="I dig."), Act(text="I dig."), Act(**TRY | {"text": "I dig."})])
def test_rule_14_a_vetoed_narration_is_rewritten_and_the_dice_stand(again):
    game = Party(material=[20])
    game.roll(ANN, "material")
    game.do(GM, VetoNarration(survivor="Ann"))
    assert "Ann" in game.refusal(ANN, Act(), "malformed")
    thrown = len(game.thrown)
    assert the(Renarrated, game.do(ANN, again)).text == "I dig."
    assert (len(game.thrown), game.view().fronts[0].total, game.view().vetoed) == (thrown, 24, ())


def test_rule_14_an_unanswered_veto_lapses_at_dusk():
    game = Party(material=[20])
    game.roll(ANN, "material")
    game.do(GM, VetoNarration(survivor="Ann"))
    assert (the(ThreatResolved, game.dusk()).verdict, game.view().vetoed) == ("beaten", ())


def test_rule_14_a_voided_action_counts_for_nothing_is_refunded_and_its_player_rests():
    game = Party(material=[20])
    game.amend("Ann", spent="Calm")
    game.roll(ANN, "material", what="Strong, Axe")
    game.amend("Ann", traits="Mighty, Quick, Clever, Calm")
    game.do(GM, VetoNarration(survivor="Ann", void=True))
    assert (game.spent(ANN), sorted(game[ANN].tools)) == (["Calm"], ["Axe", "Rope"])
    assert "acted" in game.refusal(ANN, Act(**TRY), "duplicate")
    assert (the(ThreatResolved, game.dusk()).verdict, game.spent(ANN)) == ("neglected", [])


def test_rule_15_rest_restores_every_trait_at_dusk_and_doing_nothing_is_resting():
    game = Party()
    for name in ("Ann", "Bob"):
        game.amend(name, spent="Strong, Calm")
    game.do(ANN, Rest())
    assert game.spent(ANN) == ["Strong", "Calm"]
    game.dusk()
    assert game.spent(ANN) == game.spent(BOB) == []


def test_rule_15_a_rest_can_be_taken_back_or_given_up_by_acting():
    game = Party(material=[90])
    game.do(ANN, Rest())
    game.do(ANN, Rest(resting=False))
    assert ANN in game.view().table.waits[0].seats
    game.do(ANN, Rest())
    game.roll(ANN, "material")
    game.dusk()
    assert game.spent(ANN) == ["Strong"]


def test_rule_16_an_unbeaten_threat_stays_at_its_full_level_and_one_a_stack_falls_in_a_day():
    game = Party(science=[20, 1])
    game.roll(ANN, "science", 5)
    game.dusk()
    assert (game.view().fronts[0].total, game.view().fronts[0].needs) == (0, 21)
    game.roll(BOB, "science", 6, "Strong, Axe, Rope")
    game.dusk()
    assert game.view().fronts[0].name == "Science threat 2"


def test_tagging_spends_nothing_and_shows_the_exact_chance_of_what_is_still_needed():
    game = Party(material=[13])
    game.roll(BOB, "material", 1)
    game.amend("Ann", wounded="yes")
    assert game.do(ANN, Tag(what="Calm")) == []
    hand = game.view(ANN).own.hand
    assert (hand.dice, hand.leads, hand.chance, game.spent(ANN)) == (2, False, pytest.approx(1 / 36), [])
    game.do(ANN, Tag(tools=["Axe"]))
    assert [source.name for source in the(Rolled, game.do(ANN, Act(text="Go."))).sources] == ["Calm", "Axe"]


def test_the_name_of_a_finished_stack_never_opens_a_run():
    game = Party(physical=[5], material=[90])
    game.roll(ANN, "physical")
    game.dusk()
    for typed in ("physical", "phys"):
        assert "physical" in game.refusal(BOB, Tag(against=typed), "not_found")


def test_a_name_that_two_threats_share_is_refused():
    game = Party(physical=[Threat(name="Rats", level=5)], material=[Threat(name="Rats", level=5)])
    assert "Rats (physical) or Rats (material)" in game.refusal(ANN, Tag(against="rats"), "ambiguous")


def test_yesterdays_button_is_out_of_date():
    game = Party()
    prompt = game.view().table.waits[0].prompt
    game.do(ANN, Rest(), prompt=prompt)
    game.dusk()
    game.refusal(ANN, Rest(), "stale", prompt=prompt)


def test_after_a_leader_is_voided_a_helper_pays_nothing_and_the_next_to_roll_leads():
    for late_comer, short in ((None, []), (CAT, ["Cat"])):
        game = Party(material=[90])
        for seat in (ANN, BOB):
            game.roll(seat, "material")
        game.do(GM, VetoNarration(survivor="Ann", void=True))
        if late_comer:
            assert the(Rolled, game.roll(late_comer, "material")).leads
        assert the(ThreatResolved, game.dusk()).verdict == "failed"
        assert game.those("shortages") == short
