from random import Random

from dreadpost_rules.model import DAY
from dreadpost_rules.table.events import Reminded
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.zombie.day import Act, Ready, Rest, TakeLead
from dreadpost_rules.zombie.dice import Pool, chance, in_percent
from dreadpost_rules.zombie.events import Ended, HelpCalled, InfectionLoomed, Mourned, Rolled, Stalked
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.infection import Stalk
from dreadpost_rules.zombie.missions import OpenMission
from dreadpost_rules.zombie.secrets import SymptomsFelt, Told
from dreadpost_rules.zombie.state import STACKS, Threat
from dreadpost_rules.zombie.survivors import JoinReadyMade
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, Party


def horde(level=14, **setup):
    return Party(physical=[Threat(name="The Horde", level=level)], **setup)


def scaled(players, **setup):
    return Party(
        players, gm=False, **{stack: [Threat(name=f"{stack} {n}") for n in range(5)] for stack in STACKS}, **setup
    )


def advice(game, seat):
    return ZOMBIE.advise(game.view(seat))


def follow(game, seat):
    """Unconfirmed and from the main channel, as Do it would."""
    return game.do(seat, advice(game, seat).filled(), confirmed=False)


def test_it_says_who_dies_and_then_has_the_helper_take_the_lead():
    game = horde()
    game.amend("Ann", wounded="yes")
    game.roll(ANN, "physical", [3, 3, 2, 2])
    assert advice(game, BOB).why == "It takes 9 more to beat The Horde, or Ann dies at dusk."
    game.load("seat3/action", 1)
    follow(game, BOB)
    assert advice(game, BOB).command == TakeLead()
    follow(game, BOB)
    game.dusk()
    assert (game[ANN].fate, game.those("wounded")) == ("alive", ["Ann", "Bob"])


def test_whoever_is_sent_elsewhere_than_the_call_for_help_is_told_so():
    game = Party(physical=[Threat(name="The Horde", level=90)], material=[Threat(name="Fuel", level=5)])
    game.roll(ANN, "physical")
    assert advice(game, BOB).command.against == "material"
    assert "Ann needs help too, but you do more good here." in advice(game, BOB).why


def test_with_nothing_to_face_it_is_rest_then_ready_then_nothing():
    game = horde(1)
    game.roll(ANN, "physical")
    for command in (Rest(), Ready(ready=True)):
        assert advice(game, BOB).command == command
        follow(game, BOB)
    assert advice(game, BOB) is None


def test_it_plays_a_mission_from_any_channel_and_in_secret():
    game = Party(teams=2)
    game.do(GM, OpenMission(name="Raid", stack="material", level=18))
    assert advice(game, ANN).private and not the(Rolled, follow(game, ANN)).to.public


def test_everyone_gets_the_same_advice_whoever_is_infected():
    twins, random = [scaled(5, start=False) for _ in range(3)], Random(1)
    for game, (whether, who) in zip(twins, ((1, 1), (1, 4), (6, 1)), strict=True):
        game.scripts |= {"looming/whether": whether, "looming/who": who, "looming/when": 1}
        game.do(ANN, Start())
    while twins[0].state.day < 7:
        seat = random.choice(twins[0].seats)
        (given,) = {repr(advice(game, seat)) for game in twins}
        for game in twins if given != "None" else ():
            follow(game, seat)
    assert [{told.name for told in every(Told, game.events)} for game in twins] == [{"Ann"}, {"Dan"}, set()]
    assert all(the(InfectionLoomed, game.events) for game in twins)


def test_those_who_can_still_help_are_called_once_and_at_once_for_a_life():
    game = horde(90)
    game.amend("Ann", wounded="yes")
    game.do(CAT, Rest())
    game.amend("Dan", spent="Strong, Quick, Clever, Calm")
    assert the(HelpCalled, game.roll(ANN, "physical")).seats == (BOB, CAT)
    assert not every(HelpCalled, game.roll(BOB, "physical"))


def test_for_a_wound_they_are_called_only_once_it_is_late():
    game = horde(90)
    game.do(CAT, Rest())
    assert not every(HelpCalled, game.roll(ANN, "physical"))
    events = game.wait(DAY * 7 // 8)
    assert the(HelpCalled, events).seats == (CAT,) and the(Reminded, events).seats == (BOB, DAN)


def test_a_leader_with_a_wound_at_stake_spends_tools_for_a_fair_chance():
    game = horde(18)
    game.amend("Ann", tools="Axe, Rope, Map")
    command = advice(game, ANN).command
    assert command.against == "physical" and command.tools
    assert chance([Pool(4 + 2 * len(command.tools))], 19) >= 0.6


def test_a_survivor_with_tools_to_spare_spends_them_where_one_with_few_would_not():
    def spent(tools):
        game = Party(science=[20] * 6)
        game[ANN].tools = ["Rope"] * tools
        return len(advice(game, ANN).command.tools)

    assert spent(1) == 0 and spent(8) >= 3


def test_they_are_called_when_everyone_has_moved_and_nobody_is_on_the_physical_threat():
    game = horde(players=2)
    assert not every(HelpCalled, game.do(ANN, Rest()))
    assert the(HelpCalled, game.do(BOB, Rest())).seats == (ANN, BOB)
    assert isinstance(advice(game, ANN).command, Act)


def test_the_wounded_get_the_same_symptoms_infected_or_not():
    felt = []
    for face in (1, 6):
        game = horde(90, gm=False)
        game.scripts["infection"] = face
        game.roll(BOB, "physical")
        felt.append(the(SymptomsFelt, game.dusk()))
    assert felt[0] == felt[1]


def test_the_turned_stalk_speak_as_their_zombie_and_are_invited_back():
    game = Party(gm=False, science=[90], start=False)
    game.scripts |= {"looming/whether": 1, "looming/who": 4, "looming/when": 1, "turning": 1}
    game.do(ANN, Start())
    assert "turned" in game.refusal(DAN, Stalk(prey="Bob"), "forbidden")
    for _ in range(5):
        game.dusk()
    assert the(Mourned, game.events).seats == (DAN,) and ZOMBIE.voice(game.state, DAN) == "Dan, turned"
    assert advice(game, DAN).command == JoinReadyMade()
    assert the(Stalked, game.do(DAN, Stalk(prey="Bob", text="Scratch."))).prey == "Bob"
    game.dusk()
    assert game.those("wounded") == ["Bob"]


def test_with_no_gm_too_many_deaths_lose_the_game_however_many_come_back():
    game = horde(900, players=3, gm=False)
    for seat, trait in ((ANN, "Strong"), (ANN, "Quick"), (BOB, "Strong"), (BOB, "Quick")):
        if game[ANN].fate == "dead":
            game.do(ANN, JoinReadyMade())
        game.roll(seat, "physical", what=trait)
        game.dusk()
    assert the(Ended, game.events).ending == "broken"


def test_one_survivor_has_shorter_stacks_and_can_rest_after_a_day_of_fighting():
    game = scaled(1)
    assert set(game.remaining().values()) == {3}
    game.roll(ANN, "physical")
    game.wait(2 * DAY)
    assert game.those("wounded") == []
    game.wait(DAY)
    assert game.those("wounded") == ["Ann"]


def test_what_can_fail_is_never_certain():
    assert chance([Pool(30)], 31) < 1 and in_percent(chance([Pool(30)], 31)) == "99%"
    assert [in_percent(chance([Pool(4)], needs)) for needs in (4, 24, 25)] == ["100%", "1%", "0%"]
