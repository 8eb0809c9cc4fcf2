"""Nothing shows a die that is not spent: a move is refused under every seed in the same words, or under none."""

import pytest

from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.sheets import Join, SetEntries
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.model import Refused, Unconfirmed
from dreadpost_rules.roster import Open
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.steps import StoppedShort
from dreadpost_rules.table.talk import HearPost, MoveStatus
from dreadpost_rules.zombie.tagging import Tag
from tests.rules.tabletop import Tabletop, the
from tests.rules.zombie.party import Party


@pytest.fixture
def game():
    game = Tabletop(ANY)
    game.do(1, Open(title="Ours", pace=Pace(), has_gm=True))
    game.do(2, Join(name="Ann", entries="Gold: 0, Gear: rope, Blood: 9/9, Hoard: (Gold*Gold*Gold+1)d6"))
    game.do(3, Join(name="Bob"))
    game.do(1, Start())
    return game


def post(*moves, **more):
    return HearPost(message=1, text="I dig.", moves=list(moves), **more)


def objections(game, command):
    found = set()
    for seed in range(12):
        try:
            game.attempt(2, command, Dice(bytes([seed]), 7), confirmed=False)
            found.add(None)
        except (Refused, Unconfirmed) as objection:
            found.add(str(objection))
    return found


@pytest.mark.parametrize(
    "command",
    [
        post("my Gold +1d20", "give 999 Gold to Bob"),
        post("my Gold +1d20", "give 10 Gold to Bob"),
        post("my Gold +1d20", "Hoard"),
        post("my Gold +1d20", status=MoveStatus.TO_TRY),
        SetEntries(entries="Gold +1d20"),
        SetEntries(entries="Gear +1d20"),
        SetEntries(entries="Gold +1d20, Blood -Hoard"),
    ],
    ids=lambda command: " & ".join(getattr(command, "moves", None) or [command.entries]),
)
def test_no_refusal_depends_on_the_dice(game, command):
    assert len(objections(game, command)) == 1


@pytest.mark.parametrize(("face", "left", "stopped"), [(3, "3", True), (8, "3", False)])
def test_a_roll_stands_when_it_rules_out_the_move_after_it(game, face, left, stopped):
    game.load("roll 1", face)
    events = game.do(2, post("my Gold +1d8", "give 5 Gold to Bob"))
    assert game.view().sheets[2]["Gold"] == left and game.state.rolls == {2: 1}
    assert ("You have 3 of Gold" in repr(events)) == stopped


def test_a_slip_after_a_roll_still_refuses_the_whole_post(game):
    assert "“Bbo”" in game.refusal(2, post("my Gold +1d8", "give 5 Gold to Bbo"), "not_found")


def test_a_wounded_survivor_is_asked_nothing_that_their_next_roll_decides():
    party = Party(physical=[14])
    party[2].wounded = True
    party.do(2, Tag(what="Strong", against="physical"))
    party[2].tagged.warned = True
    assert objections(party, post("Strong vs physical", "ready")) == {None}
    party.load("action", 1)
    stopped = the(StoppedShort, party.do(2, post("Strong vs physical", "ready"), confirmed=False))
    assert stopped.asks and "dies" in stopped.cause and not party[2].ready
