import pytest

from dreadpost_rules.audience import EVERYONE, only
from dreadpost_rules.model import DAY, HOUR, MINUTE, Unconfirmed
from dreadpost_rules.table.attendance import ComeBack
from dreadpost_rules.table.events import Decided, Undone
from dreadpost_rules.table.lobby import Configure, Leave
from dreadpost_rules.table.motions import Vote
from dreadpost_rules.table.pauses import Extend
from dreadpost_rules.table.seats import AppointDeputy
from dreadpost_rules.table.undo import DEPTH
from dreadpost_rules.zombie.day import Act, Ready, Rest
from dreadpost_rules.zombie.desk import EditThreat
from dreadpost_rules.zombie.events import Rolled
from dreadpost_rules.zombie.infection import ManageInfection
from dreadpost_rules.zombie.orders import LeaveOrder
from dreadpost_rules.zombie.secrets import InfectionRolled
from tests.rules.tabletop import START, every, the
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, STRANGER, Party

ORDER = LeaveOrder(what="Calm", against="material", text="If I must.")


def test_an_undo_shows_what_it_will_take_back_and_then_says_so():
    game = Party(material=[90])
    before = game.view(ANN)
    game.roll(ANN, "material", what="Strong, Axe")
    assert "GM" in game.refusal(ANN, game.undoing(), "forbidden")
    with pytest.raises(Unconfirmed, match="Take back Ann's roll"):
        game.do(GM, game.undoing(), confirmed=False)
    undone = the(Undone, game.undo())
    assert (undone.to, undone.gists, game.view(ANN)) == (EVERYONE, ["Ann's roll"], before)


def test_an_undo_is_never_a_re_roll_whatever_is_changed_the_second_time():
    def faces(what, against):
        rolled = the(Rolled, game.do(ANN, Act(what=what, against=against, text=against)))
        return [face for source in rolled.sources for face in source.faces]

    game = Party(material=[90])
    first = faces("Strong, Axe", "material")
    game.undo()
    game.roll(BOB, "material")
    game.wait(HOUR)
    assert faces("Calm, Rope, Axe", "scavenge") == first


def test_an_undo_crosses_a_dusk_and_the_secret_dice_fall_the_same_way_again():
    game = Party(physical=[90])
    game.scripts.clear()
    before = game.view(GM).sheets, game.view(GM).desk
    first = every(InfectionRolled, game.wait(DAY))
    game.undo()
    assert (game.view(GM).sheets, game.view(GM).desk, game.state.table.missed) == (*before, {})
    assert (game.view().day, game.due()) == (1, game.now + DAY)
    assert every(InfectionRolled, game.dusk()) == first != []


def test_undoing_a_dusk_names_the_dusk_even_when_a_standing_order_began_it():
    game = Party(material=[90])
    game.do(ANN, ORDER)
    game.dusk()
    assert the(Undone, game.undo()).gists == ["Ann's roll", "the dusk of day 1"]


def test_a_dusk_that_everyone_was_ready_for_does_not_fall_again_at_once():
    game = Party(1)
    game.do(GM, Configure(last_word=False))
    game.do(ANN, Ready())
    game.undo()
    assert game.view().day == 1


def test_an_undo_takes_back_a_defeat():
    game = Party(physical=[90])
    game.dusk()
    game.dusk()
    game.undo()
    assert (game.view().ending, game.view().table.phase, game[ANN].fate) == (None, "playing", "alive")


@pytest.mark.parametrize(
    "secret", [ManageInfection(survivor="Ann", action="infect"), EditThreat(threat="material 2", level=5)]
)
def test_undoing_a_secret_change_shows_nowhere(secret):
    game = Party(material=[90, 90])
    desk = game.view(GM).desk
    game.do(GM, secret)
    game.wait(DAY - HOUR)
    game.do(ANN, Ready())
    game.do(BOB, ORDER)
    game.do(CAT, Extend())
    before = [game.view(seat) for seat in (None, *game.seats)]
    assert the(Undone, game.undo()).to.scope == "gm"
    assert ([game.view(seat) for seat in (None, *game.seats)], game.view(GM).desk) == (before, desk)


def test_a_player_whose_standing_order_goes_with_an_undo_is_told_privately():
    game = Party(material=[90])
    game.roll(ANN, "material")
    game.do(BOB, ORDER)
    assert [undone.to for undone in game.undo()] == [EVERYONE, only(BOB)]


@pytest.mark.parametrize(("left", "given"), [(10 * HOUR, 10 * HOUR), (MINUTE, 6 * HOUR)])
def test_an_undo_keeps_the_deadline_but_leaves_time_to_move_again(left, given):
    game = Party()
    game.do(ANN, Rest())
    game.wait(DAY - left)
    game.undo()
    assert game.due() == game.now + given


def test_an_undo_does_not_bench_someone_who_has_come_back():
    game = Party()
    game.wait(2 * DAY)
    game.do(ANN, Rest())
    game.do(BOB, ComeBack())
    game.undo()
    assert game.view().table.benched == (CAT, DAN)


def test_an_undo_never_takes_back_a_move_made_since_it_was_asked_for():
    game = Party()
    game.do(ANN, Rest())
    asked = game.undoing()
    game.do(BOB, Rest())
    assert "undo" in game.refusal(GM, asked, "stale")


def test_an_undo_reaches_back_30_moves_and_not_past_the_start_or_a_change_of_seats():
    game = Party()
    assert "undo" in game.refusal(GM, game.undoing(), "not_found")
    for number in range(1, DEPTH + 6):
        game.amend("Ann", boosts=number)
    for number in range(DEPTH + 4, 4, -1):
        game.undo()
        assert game[ANN].boosts == number
    assert "undo" in game.refusal(GM, game.undoing(), "not_found")
    game.do(ANN, Rest())
    game.do(GM, AppointDeputy(guest=STRANGER))
    assert "undo" in game.refusal(GM, game.undoing(), "not_found")


def test_with_no_gm_an_undo_goes_to_a_vote():
    game = Party(3, gm=False, material=[90])
    game.roll(ANN, "material")
    game.do(ANN, game.undoing())
    assert the(Undone, game.do(BOB, Vote(in_favour=True))) and game.spent(ANN) == []
    assert game.due() == START + DAY


def test_a_vote_to_undo_that_passes_because_someone_left_does_not_bring_them_back():
    game = Party(2, gm=False, material=[90])
    game.roll(ANN, "material")
    game.do(ANN, game.undoing())
    assert "Another move" in the(Decided, game.do(BOB, Leave())).obstacle
    assert game.view().table.players == {ANN: "Ann"}
