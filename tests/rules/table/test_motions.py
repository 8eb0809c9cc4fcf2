import pytest

from dreadpost_rules.model import DAY
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.ending import End
from dreadpost_rules.table.events import Closed, Decided, Moved, Voted
from dreadpost_rules.table.lobby import Configure, Leave
from dreadpost_rules.table.motions import MOST_OPEN, Vote
from dreadpost_rules.table.pauses import Extend
from dreadpost_rules.zombie.vetoes import VetoTool
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, STRANGER, Party

AYE, NO = Vote(in_favour=True), Vote(in_favour=False)
VETO = VetoTool(survivor="Dan", tool="Axe")


def voting():
    game = Party(gm=False, material=[90])
    assert the(Moved, game.do(ANN, VETO)).voters == (BOB, CAT, DAN)
    return game


@pytest.mark.parametrize(("votes", "passed"), [([AYE, AYE], True), ([NO, NO], False), ([AYE, NO, NO], False)])
def test_a_motion_is_settled_as_soon_as_it_has_a_majority_or_cannot_get_one(votes, passed):
    game = voting()
    *early, last = [game.do(seat, vote) for seat, vote in enumerate(votes, BOB)]
    assert all(the(Voted, events).to.secret and len(events) == 1 for events in early)
    assert (the(Decided, last).passed, "Axe" not in game[DAN].tools) == (passed, passed)


@pytest.mark.parametrize(("vote", "passed"), [(AYE, True), (NO, False)])
def test_a_motion_that_runs_out_of_time_passes_unless_someone_objects_and_costs_nobody_a_miss(vote, passed):
    game = voting()
    game.do(BOB, vote)
    assert (the(Decided, game.wait(DAY // 2)).passed, game.state.table.missed) == (passed, {})


def test_a_player_has_one_vote_and_asking_for_the_same_thing_is_a_vote_for_it():
    game = voting()
    game.do(BOB, NO)
    game.do(BOB, VETO)
    game.do(BOB, AYE)
    assert [(motion.ayes, motion.noes) for motion in game.view().table.motions] == [(2, 0)]


def test_the_absent_are_not_counted():
    game = voting()
    game.do(BOB, AYE)
    assert the(Decided, game.do(CAT, GoAway(until=game.now + DAY))).passed


def test_a_motion_that_the_game_has_overtaken_fails_with_the_reason():
    game = voting()
    game.roll(DAN, "material", what="Strong, Axe")
    decided = the(Decided, game.wait(DAY // 2))
    assert not decided.passed and "Axe" in decided.obstacle


def test_outsiders_cannot_vote_and_a_settled_vote_takes_no_more():
    game = voting()
    game.refusal(STRANGER, AYE, "forbidden")
    game.wait(DAY // 2)
    assert "vote" in game.refusal(BOB, Vote(number=1, in_favour=False), "stale")
    game.refusal(BOB, NO, "stale", prompt="vote1")


def test_only_so_many_votes_are_open_at_once():
    game = Party(gm=False, material=[90])
    for number in range(MOST_OPEN):
        game.do(BOB, Configure(title=f"Title {number}"))
    assert "5 votes" in game.refusal(BOB, End(), "limit", confirmed=False)


def test_with_no_gm_even_the_host_needs_the_table_to_end_a_game_in_play():
    game = Party(2, gm=False, material=[90])
    assert not every(Closed, game.do(ANN, End()))
    assert the(Closed, game.do(BOB, AYE))


def test_a_lobby_that_everyone_leaves_closes_with_no_vote_or_timer_left():
    game = Party(2, gm=False, start=False, material=[90])
    game.do(BOB, Configure(title="Mine"))
    game.do(BOB, Leave())
    assert not the(Closed, game.do(ANN, Leave())).played
    assert (game.view().table.motions, game.wait(30 * DAY)) == ((), [])


def test_a_vote_lapses_once_the_gm_has_done_what_it_asked():
    game = Party(material=[90])
    game.do(ANN, Extend())
    game.do(GM, Extend())
    due = game.due()
    game.wait(DAY // 2 + DAY)
    assert game.due() == due
