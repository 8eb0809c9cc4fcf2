"""How days end, and the game that the bot referees."""

from dreadpost_rules.model import DAY, HOUR
from dreadpost_rules.table.events import Decided
from dreadpost_rules.table.lobby import Configure
from dreadpost_rules.table.motions import Vote
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.pauses import LoseRoom
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.day import Ready, Rest
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.events import EveryoneActed, MissionCalledOff, MissionOpened
from dreadpost_rules.zombie.secrets import InfectionRolled, Told
from dreadpost_rules.zombie.teams import DealTeams
from dreadpost_rules.zombie.vetoes import VetoNarration, VetoTool
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, Party


def test_a_day_ends_early_when_everyone_is_ready():
    game = Party(2)
    game.do(GM, Configure(last_word=False))
    game.wait(HOUR)
    game.do(ANN, Ready())
    assert game.view().day == 1
    game.do(BOB, Ready())
    assert (game.view().day, game.due(), game.those("ready")) == (2, game.now + DAY, [])


def test_at_manual_pace_everyone_having_acted_calls_the_gm_once_and_does_not_end_the_day():
    game = Party(2, pace=Pace(seconds=None))
    for seat in game.seats:
        game.do(seat, Rest())
        game.do(seat, Ready())
    assert (the(EveryoneActed, game.events).gm, game.view().day) == (GM, 1)
    assert game.view().table.waits[-1].seats == (GM,)


def test_with_no_gm_the_host_plays_and_nobody_is_shown_the_secret_rolls():
    game = Party(gm=False, physical=[90], material=[90])
    game.scripts |= {"infection": 1, "incubation": 1}
    game.roll(BOB, "physical")
    assert "no GM" in game.refusal(ANN, EndDay(), "unavailable")
    roll = the(InfectionRolled, game.dusk())
    assert not any(game.view(seat).table.viewer.sees(roll.to) or game.view(seat).desk for seat in game.seats)
    for seat in (ANN, CAT):
        game.roll(seat, "physical")
        game.dusk()
    readers = {
        seat for told in every(Told, game.events) for seat in game.seats if game.view(seat).table.viewer.sees(told.to)
    }
    assert readers == {BOB}


def test_with_no_gm_vetoes_and_corrections_go_to_a_vote():
    game = Party(3, gm=False, material=[90])
    game.roll(CAT, "material")
    amend = Amend(subject="Cat", field="shortages", value="1", reason="greed")
    for decision in (VetoNarration(survivor="Cat"), VetoTool(survivor="Cat", tool="Axe"), amend):
        before = game[CAT], game.view().vetoed
        game.do(ANN, decision)
        assert (game[CAT], game.view().vetoed) == before
        assert the(Decided, game.do(BOB, Vote(in_favour=True))).passed
        assert (game[CAT], game.view().vetoed) != before


def test_with_no_gm_an_amendment_neither_reaches_nor_names_a_secret():
    game = Party(gm=False, material=[10, 20])
    assert "threat 2" not in game.refusal(
        ANN, Amend(subject="material 2", field="level", value="1", reason="why not"), "not_found"
    )
    assert "no GM" in game.refusal(
        ANN, Amend(subject="Bob", field="infected", value="no", reason="why not"), "unavailable"
    )


def test_the_bot_stages_a_mission_evens_the_teams_and_calls_it_off_if_nobody_passes_twice():
    game = Party(5, gm=False, teams=2, science=[90])
    assert "host" in game.refusal(BOB, DealTeams(), "forbidden")
    days = [game.dusk() for _ in range(5)]
    assert [len(every(MissionOpened, dusk)) for dusk in days] == [0, 0, 3, 3, 0]
    assert list(every(MissionOpened, days[2])[0].bonuses) == ["Blue"]
    assert the(MissionCalledOff, days[4]) and game.view().fronts[0].verdict == "neglected"


def test_with_no_gm_a_team_whose_channel_is_gone_is_disbanded_and_the_game_goes_on():
    game = Party(gm=False, teams=2, science=[90])
    for _ in range(3):
        game.dusk()
    assert the(MissionCalledOff, game.do(None, LoseRoom(room=1))).lost == "Red"
    game.wait(DAY)
    assert game.view().day == 5
