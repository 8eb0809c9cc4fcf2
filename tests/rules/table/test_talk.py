import pytest

from dreadpost_rules.audience import GM as THE_GM
from dreadpost_rules.audience import in_room, only
from dreadpost_rules.table.events import Said
from dreadpost_rules.table.talk import Say, Whisper
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, BOB, GM, STRANGER, Party


def test_a_player_speaks_as_their_character_in_the_room_where_they_are_and_the_gm_as_anyone():
    game = Party(teams=2)
    said = the(Said, game.do(ANN, Say(text="*Run.*"), room=1))
    assert (said.to, said.name, said.text) == (in_room(1), "Ann", "*Run.*")
    assert the(Said, game.do(GM, Say(text="Halt.", npc="A guard"), room=2)).name == "A guard"


def test_a_whisper_reaches_one_player_and_the_gms():
    assert [event.to for event in Party().do(GM, Whisper(seat=BOB, text="Psst."))] == [only(BOB), THE_GM]


@pytest.mark.parametrize(
    ("actor", "command", "code", "cause"),
    [
        (BOB, Say(text="Hello."), "forbidden", "channel"),
        (ANN, Say(text=" "), "malformed", "empty"),
        (ANN, Say(text="Hello.", npc="A guard"), "forbidden", "NPC"),
        (GM, Say(text="Hello.", npc="ann"), "duplicate", "ann"),
        (STRANGER, Say(text="Hello."), "forbidden", "not playing"),
        (ANN, Whisper(seat=BOB, text="Psst."), "forbidden", "GM"),
        (GM, Whisper(seat=STRANGER, text="Psst."), "not_found", "not playing"),
    ],
)
def test_faulty_talk_is_refused(actor, command, code, cause):
    assert cause in Party(teams=2).refusal(actor, command, code, room=1)
