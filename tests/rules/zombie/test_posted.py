import pytest

from dreadpost_rules.model import Refused, Unconfirmed
from dreadpost_rules.zombie.events import Attacked, Rolled
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.state import Threat
from dreadpost_rules.zombie.tagging import Tag
from tests.refusals import refused_as
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, BOB, CAT, Party


def party(**setup):
    return Party(physical=[Threat(name="Horde", level=90)], science=[90], options={"attacks": "anyone"}, **setup)


def post(game, seat, words, **context):
    return game.do(seat, ZOMBIE.read_move(game.state, seat, words, "I go."), **context)


@pytest.mark.parametrize(
    ("words", "key", "hand"),
    [
        ("Strong, Axe vs Horde", "physical", "Strong Axe"),
        ("strong + axe against the horde", "physical", "Strong Axe"),
        ("my strong axe vs horde", "physical", "Strong Axe"),
        ("Quick and Rope v science", "science", "Quick Rope"),
        *(
            (f"Strong axe {gap} the Horde.", "physical", "Strong Axe")
            for gap in ("at", "on", "v.s.", "-", "->", ",", "")
        ),
        ("“Strong” (4d6) vs “Horde” with my rope!", "physical", "Strong Rope"),
        ("I fight the horde using str/axe", "physical", "Strong Axe"),
        ("Strong vs hordes", "physical", "Strong"),
        ("helping Bob quick", "physical", "Quick"),
        ("Quick to help Bob against the Horde", "physical", "Quick"),
        ("Clever explore science", "explore-science", "Clever"),
        ("Clever vs explore-science", "explore-science", "Clever"),
        ("vs Horde with Calm", "physical", "Calm"),
        ("roll Strong vs. physical", "physical", "Strong"),
        ("attack the Horde with Strong", "physical", "Strong"),
        ("help Bob with Quick, Axe", "physical", "Quick Axe"),
        ("help @Bob with Quick", "physical", "Quick"),
        ("help Bob, Quick, Axe", "physical", "Quick Axe"),
        ("help Horde: Quick", "physical", "Quick"),
        ("help Quick", "physical", "Quick"),
        ("help with Quick", "physical", "Quick"),
        ("explore science with Clever", "explore-science", "Clever"),
        ("explore science, Clever", "explore-science", "Clever"),
        ("scavenge Strong, Rope", "scavenge", "Strong Rope"),
        ("scavenge with Strong", "scavenge", "Strong"),
        ("attack Cat with Strong", f"attack-{CAT}", "Strong"),
    ],
)
def test_a_post_tags_and_rolls_with_itself_as_the_narration(words, key, hand):
    game = party()
    game.roll(BOB, "physical", faces=1)
    rolled = the(Rolled, post(game, ANN, words))
    assert (rolled.key, " ".join(source.name for source in rolled.sources), rolled.text) == (key, hand, "I go.")


def test_a_post_rests_readies_and_defends():
    game = party()
    for words in ("I rest.", "I’m ready!"):
        post(game, ANN, words)
    assert game.those("resting") == game.those("ready") == ["Ann"]
    assert the(Attacked, post(game, BOB, "attack ann")) and the(Rolled, post(game, ANN, "defend")).aim == "defence"


@pytest.mark.parametrize("words", ["Strong vs Horde", "rest", "ready", "attack Bob"])
def test_a_post_that_would_kill_its_writer_asks_first(words):
    game = party()
    game.amend("Ann", wounded="yes")
    with pytest.raises(Unconfirmed, match="Ann dies"):
        post(game, ANN, words, confirmed=False)


@pytest.mark.parametrize("words", ["Strong", "vs Horde", "disclose", "dance", "Strong vs Dragon", "help Horde: Calm"])
def test_a_refusal_is_the_same_whatever_is_secret(words):
    plain, secretive, refusals = party(), party(), set()
    secretive.amend("Ann", infected="yes")
    secretive.state.survivors[ANN].infection.told = True
    secretive.do(ANN, Tag(what="Quick", against="science"))
    for game in (plain, secretive):
        with pytest.raises(Refused) as refused:
            post(game, ANN, words)
        refusals.add(str(refused.value))
    assert len(refusals) == 1


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("rset", "not_found", "“rset”"),
        ("Strong vs Bob", "illegal", "[[attack Bob with Strong]]"),
        ("Calm", "ambiguous", "[[Calm vs Horde]]"),
        ("Stong vs Horde", "ambiguous", "Strong"),
        ("Strong, no axe vs Horde", "not_found", "“no”"),
        ("Strong vs Horde and science", "malformed", "one aim"),
        ("help Cat with Quick", "illegal", "Cat"),
        ("rest and ready", "malformed", "[[rest]] [[ready]]"),
    ],
)
def test_a_mistake_is_named_with_an_example_that_would_work(words, code, cause):
    with refused_as(code, naming=cause):
        post(party(), ANN, words)


@pytest.mark.parametrize("words", ["Fight, Horde vs Horde", "Fight with horde at horde", "on Horde: Fight + Horde"])
def test_a_trait_or_a_tool_may_share_its_name_with_a_verb_or_a_threat(words):
    game = party()
    game.amend("Ann", traits="Fight, Quick, Clever, Calm", tools="Horde")
    rolled = the(Rolled, post(game, ANN, words))
    assert (rolled.key, [source.name for source in rolled.sources]) == ("physical", ["Fight", "Horde"])


def test_exploring_again_opens_another_run_once_the_first_is_beaten():
    game = Party(physical=[9], science=[9])
    game.load("action", 6)
    keys = [the(Rolled, post(game, seat, "explore science with Strong, Axe, Rope")).key for seat in (ANN, BOB, CAT)]
    assert (keys[0], keys[-1][:16]) == ("explore-science", "explore-science+")
