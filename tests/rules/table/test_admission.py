from dreadpost_cellar import CellarRules, Dare

from dreadpost.plugin.testing import OfflineGame
from dreadpost_rules.model import DAY
from dreadpost_rules.roster import Join, Open
from dreadpost_rules.table.admission import Admit, JoinAsked
from dreadpost_rules.table.events import Decided, Left, Returned
from dreadpost_rules.table.lobby import Configure, Leave, Start
from dreadpost_rules.table.motions import Vote
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.removal import Remove
from dreadpost_rules.table.talk import Say
from tests.refusals import refused_as
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, STRANGER, Party, sheet

MANUAL = Pace(seconds=None)


def test_a_dead_survivors_player_is_not_asked_and_one_who_walked_out_is():
    game = Party(material=[90])
    game.do(GM, Configure(joining="ask"))
    game[ANN].fate = "dead"
    assert not every(JoinAsked, game.do(ANN, sheet("Second"))) and game.view().table.players[ANN] == "Second"
    game.do(BOB, Leave())
    assert the(JoinAsked, game.do(BOB, sheet("Bob"))) and BOB not in game.view().table.players


def test_a_request_shows_the_sheet_and_changes_nothing_that_the_table_sees():
    game = Party(material=[90])
    game.do(GM, Configure(joining="ask"))
    before = game.view()
    asked = the(JoinAsked, game.do(STRANGER, sheet("Sam")))
    assert asked.sheet == ["Traits: Strong 4, Quick 3, Clever 3, Calm 2", "Tools: Axe, Rope"] and game.view() == before
    game.refusal(ANN, Admit(guest=STRANGER), "forbidden")
    game.do(GM, Admit(guest=STRANGER))
    assert game.view().table.players[STRANGER] == "Sam"


def test_silence_removes_nobody_and_the_host_cannot_alone():
    game = Party(gm=False, pace=MANUAL, material=[90])
    game.do(ANN, Remove(guest=BOB))
    assert the(Decided, game.wait(4 * DAY)).lapsed and not game.state.table.vacant


def test_a_character_with_no_player_has_no_vote():
    game = Party(gm=False, pace=MANUAL, material=[90])
    game.do(STRANGER, Remove(guest=BOB), moderator=True)
    game.do(ANN, Remove(guest=CAT))
    assert the(Decided, game.do(DAN, Vote(in_favour=True))).passed and game.state.table.vacant == [BOB, CAT]


def test_a_character_whom_nobody_takes_over_leaves_after_90_days():
    game, events = Party(pace=MANUAL, material=[90]), []
    game.do(GM, Remove(guest=BOB))
    for _ in range(7):
        events += game.wait(13 * DAY) + game.do(ANN, Say(text="Here."))
    assert the(Left, events).name == "Bob" and not every(Returned, events) and not game.state.table.vacant


def test_somebody_elses_game_asks_and_removes_with_no_code_of_its_own():
    game = OfflineGame(CellarRules())
    for seat, command in ((GM, Open(title="Down", pace=MANUAL)), (GM, Join(name="Hal")), (GM, Start())):
        game.do(seat, command)
    assert the(JoinAsked, game.do(ANN, Join(name="Ann"))).name == "Ann"
    with refused_as("forbidden"):
        game.do(ANN, Dare(steps=1))
    game.do(GM, Admit(guest=ANN))
    assert game.state.names == {GM: "Hal", ANN: "Ann"}
    game.do(STRANGER, Remove(guest=ANN), moderator=True)
    assert [wait.seats for wait in game.view().table.waits] == [(GM,)]
