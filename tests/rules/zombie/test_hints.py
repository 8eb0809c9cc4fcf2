"""A hint on a posted move mends the mistake, and keeps the rest of what was written."""

import re
from functools import partial

import pytest

from dreadpost_rules.model import Refused, Unconfirmed
from dreadpost_rules.zombie.events import Rolled
from dreadpost_rules.zombie.missions import OpenMission
from dreadpost_rules.zombie.state import Threat
from dreadpost_rules.zombie.teams import Assign
from tests.refusals import refused_as
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, Party
from tests.rules.zombie.test_posted import party, post


def refusal(game, words, *codes):
    with refused_as(*codes) as refused:
        post(game, ANN, words)
    return str(refused.value)


def raid():
    game = party(teams=2)
    game.do(GM, OpenMission(name="Raid", stack="physical", level=40))
    return game


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("Quck vs science", "Quick vs science"),
        ("Quck, Rope vs scince", "Quick, Rope vs science"),
        ("Calm, Rpoe vs science", "Calm, Rope vs science"),
        ("Flying, Rope vs science", "Strong, Rope vs science"),
        ("Calm, Axe vs Dragon", "Calm, Axe vs Horde"),
        ("Calm, Axe", "Calm, Axe vs Horde"),
        ("explore science with Clevr", "explore science with Clever"),
        ("explore with Calm, Rope", "explore science with Calm, Rope"),
        ("scavange with Calm", "scavenge with Calm"),
        ("attack Cat with Quck", "attack Cat with Quick"),
        ("attack with Calm", "attack Bob with Calm"),
        ("Calm, Axe vs Cat", "attack Cat with Calm, Axe"),
        ("help Bob with Quck", "help Bob with Quick"),
        ("hlep Bob with Calm", "help Bob with Calm"),
        ("help Cat with Calm, Rope", "help Bob with Calm, Rope"),
        ("Calm, no axe vs science", "Calm vs science"),
        ("rset", "rest"),
    ],
)
def test_the_hint_keeps_what_was_right_and_works_when_copied(words, hint):
    game = party()
    game.roll(BOB, "science", faces=1)
    assert (
        re.findall(r"\[\[(.+?)\]\]", refusal(game, words, "ambiguous", "illegal", "malformed", "not_found"))[0] == hint
    )
    assert post(game, ANN, hint)


def weary(spent="Strong, Quick, Clever, Calm", **more):
    game = party()
    game.roll(BOB, "science", faces=1)
    game.amend("Ann", spent=spent, **more)
    return game


def acted(*, attacked=False):
    game = party()
    game.roll(ANN, "science", faces=1, what="Quick")
    if attacked:
        post(game, BOB, "attack Ann with Strong")
    return game


def beaten():
    game = Party(physical=[Threat(name="Horde", level=3)], science=[90], material=[90])
    game.roll(BOB, "physical")
    return game


SLIPS = (
    "ladder vs Horde; Quck vs Horde; Quick, Rpoe vs Horde; Axe vs Horde; Quick; Quick, Calm vs Hrode; "
    "Axe, Axe vs Hrode; dance; attack; attack Cat with Quck; Quick vs Cat; help Cat with Quick; help Bob; "
    "explore with Quick; scavange"
)


@pytest.mark.parametrize(
    "table",
    [party, weary, partial(weary, "Quick"), acted, partial(acted, attacked=True), beaten],
    ids=["fresh", "no trait", "one spent", "acted", "acted and attacked", "beaten"],
)
def test_any_move_that_a_refusal_advises_would_be_accepted(table):
    for words in SLIPS.split("; "):
        game = table()
        with pytest.raises(Refused) as refused:
            post(game, ANN, words)
        for hint in re.findall(r"\[\[(.+?)\]\]", str(refused.value))[:1]:
            assert post(game, ANN, hint), (words, hint)


def test_nobody_who_cannot_rest_is_told_to():
    told = refusal(weary(sleepless="yes"), "Quick vs Horde", "illegal")
    assert told.startswith("Quick is spent. You have no trait left, and rest brings none back") and "/rest" not in told


@pytest.mark.parametrize("hand", ["all my tools", "Axe, rope x2", "Axe, Rope ×2", "axe 2 ropes", "Axe and both ropes"])
def test_tools_can_be_counted_or_named_all_together(hand):
    game = weary("Quick", tools="Axe, Rope, Rope")
    assert len(the(Rolled, post(game, ANN, f"Calm, {hand} vs Horde")).sources) == 4


@pytest.mark.parametrize("hand", ["all my tools", "Axe, rope x2", "Axe, Rope ×2"])
def test_a_command_counts_tools_as_a_post_does(hand):
    game = weary("Quick", tools="Axe, Rope, Rope")
    assert len(the(Rolled, game.roll(ANN, "physical", what=f"Calm, {hand}")).sources) == 4


def test_to_help_a_teammate_is_to_roll_for_the_mission():
    assert the(Rolled, post(raid(), ANN, "help Cat with Strong", room=1)).aim == "mission"


@pytest.mark.parametrize("words", ["Quck", "Quick vs Riad", "help Bob with Quick", "Quick vs Dragon"])
def test_on_a_mission_a_hint_points_to_the_mission(words):
    assert "[[Quick vs Raid]]" in refusal(raid(), words, "ambiguous", "illegal", "not_found")


@pytest.mark.parametrize("words", ["help Cat with Quick", "Quick vs Raid"])
def test_someone_on_no_team_is_told_that_and_not_sent_against_a_stack(words):
    game = party(teams=2)
    game.do(GM, Assign(seat=ANN, team=None))
    game.do(GM, OpenMission(name="Raid", stack="physical", level=40))
    assert "on no team" in refusal(game, words, "illegal", "not_found") and "Horde" not in refusal(
        game, words, "illegal", "not_found"
    )


@pytest.mark.parametrize("words", ["dance", "Axe vs Horde", "help Bob"])
def test_a_hint_does_not_show_what_a_mission_roll_spent(words):
    first, second = raid(), raid()
    first.roll(ANN, "mission", what="Strong, Axe")
    second.roll(ANN, "mission", what="Calm")
    assert refusal(first, words, "duplicate", "illegal", "not_found") == refusal(
        second, words, "duplicate", "illegal", "not_found"
    )


def test_a_posted_rest_asks_first_if_the_mission_could_kill_its_writer():
    game = raid()
    game.amend("Cat", wounded="yes")
    game[CAT].refused = True
    for words in ("rest", "ready"):
        with pytest.raises(Unconfirmed, match="Cat dies at dusk if their team fails"):
            post(game, CAT, words, confirmed=False)
