from itertools import combinations_with_replacement

import pytest

from dreadpost_rules.audience import ALL_ROOMS, in_room
from dreadpost_rules.model import Elsewhere, Unconfirmed
from dreadpost_rules.zombie.day import Act
from dreadpost_rules.zombie.events import MissionCalledOff, MissionOpened, MissionResolved, Rolled, TeamsChanged
from dreadpost_rules.zombie.missions import CallOff, OpenMission
from dreadpost_rules.zombie.teams import AddTeam, Assign, DealTeams, RemoveTeam, RenameTeam
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, STRANGER, Party

RAID = {"name": "The raid", "stack": "physical", "level": 12}


def on_a_mission(players=4, teams=2, stacks=None, **mission):
    """Players are dealt in turn, so with two teams Ann and Cat are Red, and Bob and Dan are Blue."""
    game = Party(players, teams=teams, **stacks or {})
    game.do(GM, OpenMission(**RAID | mission))
    return game


def effects(events):
    return [result.effect for result in the(MissionResolved, events).results]


def test_rule_32_the_gm_makes_the_teams_and_they_change_nothing_outside_a_mission():
    game = Party(5, teams=2, material=[90])
    assert "GM" in game.refusal(ANN, DealTeams(), "forbidden")
    game.do(GM, AddTeam(name="Grey", channel=3))
    game.do(GM, RenameTeam(team="grey", name="Green"))
    assert sorted(map(len, the(TeamsChanged, game.do(GM, DealTeams())).teams.values())) == [1, 2, 2]
    game.roll(ANN, "material")
    helped = the(Rolled, game.roll(BOB, "material"))
    assert (helped.to.public, helped.running) == (True, 48)


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        (Assign(seat=ANN, team="Blue"), "duplicate", "Red"),
        (Assign(seat=STRANGER, team="Blue"), "not_found", "no survivor"),
        (RenameTeam(team="Red", name="BLUE"), "duplicate", "BLUE"),
        (RemoveTeam(team="Mauve"), "not_found", "“Mauve”"),
        (AddTeam(name="Grey", channel=7), "limit", "6"),
        (OpenMission(**RAID | {"bonus": "Red"}), "malformed", "Red +3"),
        (OpenMission(**RAID | {"name": None}), "malformed", "empty"),
        (CallOff(), "untimely", "mission"),
    ],
)
def test_faulty_team_work_is_refused(command, code, cause):
    assert cause in Party(6, teams=6).refusal(GM, command, code)


@pytest.mark.parametrize(
    "command",
    [AddTeam(name="Grey", channel=3), RemoveTeam(team="Red"), Assign(seat=ANN, team=None), DealTeams()],
)
def test_teams_cannot_change_during_a_mission(command):
    assert "mission" in on_a_mission().refusal(GM, command, "untimely")


def test_a_mission_takes_two_teams_with_members():
    assert "two teams" in Party(1, teams=2).refusal(GM, OpenMission(**RAID), "illegal")


def test_rule_33_a_team_adds_up_its_rolls_in_its_own_room_and_rivals_learn_nothing_until_dusk():
    game = on_a_mission()
    game.roll(ANN, "mission", 2, "Strong, Axe")
    rolled = the(Rolled, game.roll(CAT, None, 1))
    assert (rolled.to, rolled.running, game.view(ANN).own.mission.total) == (in_room(1), 16, 16)
    ann = game.view(BOB).sheets[0]
    assert (ann.tools, ann.traits[0].spent, game.view(BOB).own.mission.total) == (("Axe", "Rope"), False, 0)
    assert the(MissionResolved, game.dusk()).to == ALL_ROOMS
    assert game.view(BOB).sheets[0].tools == ("Rope",)


@pytest.mark.parametrize("room", [0, 2, None])
def test_rule_33_a_mission_roll_made_anywhere_else_is_sent_to_the_teams_room(room):
    with pytest.raises(Elsewhere) as redirected:
        on_a_mission().do(ANN, Act(what="Strong", text="Go."), room=room)
    assert redirected.value.room == 1


def test_rule_33_neglect_costs_nothing_while_a_mission_is_on():
    game = on_a_mission(stacks={"physical": [90], "material": [90]})
    game.dusk()
    assert game.those("wounded") == game.those("shortages") == []


@pytest.mark.parametrize(
    ("red", "blue", "boosted", "wounded", "repeats"),
    [
        (4, 3, ["Ann", "Cat"], ["Bob", "Dan"], False),
        (4, 5, ["Bob", "Dan"], [], False),
        (2, 3, [], ["Ann", "Cat"], True),
    ],
    ids=["one passes", "both pass", "neither passes"],
)
def test_rule_34_each_outcome_for_two_teams(red, blue, boosted, wounded, repeats):
    game = on_a_mission()
    game.roll(ANN, "mission", red)
    game.roll(BOB, "mission", blue)
    briefed = [opened.to for opened in every(MissionOpened, game.dusk())]
    assert (game.those("boosts"), game.those("wounded")) == (boosted, wounded)
    assert (briefed, bool(game.view().mission)) == ([in_room(0), in_room(1), in_room(2)] * repeats, repeats)


@pytest.mark.parametrize("teams", range(2, 7))
def test_rule_34_every_mix_of_passes_failures_and_ties_for_up_to_six_teams(teams):
    game = on_a_mission(teams, teams)
    opened = game.state
    # Four dice of 2 or 3 fail, and of 4 or 5 pass.
    for faces in combinations_with_replacement([2, 5, 3, 4], teams):
        game.state = opened
        for seat, face in zip(game.seats, faces, strict=True):
            game.roll(seat, "mission", face)
        best = "reward" if max(faces) > 3 else "spared"
        expected = [best if face == max(faces) else "nothing" if face > 3 else "consequence" for face in faces]
        assert effects(game.dusk()) == expected
        harm_and_gain = [(game[seat].wounded, game[seat].boosts) for seat in game.seats]
        assert harm_and_gain == [(effect == "consequence", effect == "reward") for effect in expected]
        assert (game.view().mission is None) == (best == "reward")


def test_rule_34_a_mission_repeats_from_nothing_until_a_team_passes():
    game = on_a_mission()
    for what, face, expected in (("Strong", 3, "spared"), ("Quick", 4, "spared"), ("Clever", 5, "reward")):
        game.roll(ANN, "mission", face, what)
        game.roll(BOB, "mission", face, what)
        assert effects(game.dusk()) == [expected, expected]


@pytest.mark.parametrize(
    ("mission", "gain", "harm"),
    [
        ({"stack": "material"}, lambda red: len(red.tools) == 3, lambda game: game[BOB].shortages == 1),
        ({"stack": "science"}, lambda red: red.heals == 1, lambda game: game.remaining() == {"science": 2}),
        ({"stack": "psychological"}, lambda red: len(red.unspent) == 4, lambda game: game.spent(BOB) == ["Strong"]),
        ({"reward": "science", "consequence": "material"}, lambda red: red.heals, lambda game: game[BOB].shortages),
    ],
)
def test_rule_35_each_member_gets_the_types_milestone_reward_or_its_failure(mission, gain, harm):
    game = on_a_mission(stacks={"science": [90]}, **mission)
    game.roll(ANN, "mission")
    game.dusk()
    assert gain(game[ANN]) and gain(game[CAT]) and harm(game) and not game.those("wounded")


def test_rule_35_a_team_that_never_rolls_scores_0_whatever_its_bonus():
    game = on_a_mission(bonus="Blue +50")
    assert [(r.total, r.effect) for r in the(MissionResolved, game.dusk()).results] == [(0, "spared")] * 2


def test_rule_35_the_gm_may_call_a_mission_off_and_nobody_suffers_for_the_lost_day():
    game = on_a_mission(stacks={"physical": [90]})
    game.roll(ANN, "mission")
    assert the(MissionCalledOff, game.do(GM, CallOff())).to == ALL_ROOMS
    assert "after dusk" in game.refusal(GM, RemoveTeam(team="Red"), "untimely")
    game.dusk()
    assert game.those("wounded") == game.those("boosts") == []
    assert game.view().fronts[0].verdict == "neglected"


def test_rule_36_the_gm_previews_chances_and_lives_at_risk_and_can_add_a_bonus():
    game = Party(3, teams=2)
    game.amend("Bob", wounded="yes", spent="Strong, Quick, Clever")
    mission = OpenMission(**RAID | {"bonus": "blue +7"})
    # Two dice, each one less, must make 6: 15 ways in 36.
    with pytest.raises(Unconfirmed, match=r"Blue \(1 survivor\) passes 42% of the time. Bob could die"):
        game.do(GM, mission, confirmed=False)
    game.do(GM, mission)
    game.roll(BOB, "mission", 4, "Calm")
    assert effects(game.dusk()) == ["consequence", "reward"]


def test_rule_35_a_mission_set_after_some_have_acted_opens_at_dawn():
    game = Party(teams=2, science=[90])
    game.roll(ANN, "science")
    game.do(GM, OpenMission(**RAID))
    assert game.view().mission is None
    game.dusk()
    assert game.view().mission and game.those("wounded") == []
