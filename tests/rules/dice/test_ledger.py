from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.dice.ledger import Played, Recorded, faults, ledger_of, seal

SEED, SALT = bytes(range(32)), 1234567890123456789


def recorded(move, occasion, *, undone=False, secret=False):
    dice = Dice(SEED, SALT)
    dice.roll(occasion, 2, 6, seat=2, secret=secret)
    return Recorded(move, undone, dice.thrown[0])


ATTACK = "day/1/seat/2/attack"
GAME = [recorded(4, ATTACK, undone=True), recorded(6, ATTACK), recorded(7, "wound", secret=True)]
LEDGER = [throw.line for throw in GAME]


def found(throws, ledger=LEDGER):
    return list(faults(SEED, SALT, throws, {}, ledger))


def test_a_roll_that_was_undone_and_made_again_is_no_fault():
    assert found(GAME) == []


def test_an_altered_roll_is_named_with_its_true_faces():
    forged = GAME[0]._replace(throw=GAME[0].throw._replace(faces=(6, 6)))
    assert found([forged, *GAME[1:]]) == [
        f"Altered: {ATTACK} (2d6 in move 4, undone) shows [6, 6], and the seed gives [1, 6]."
    ]


def test_an_added_roll_is_named_even_when_its_faces_come_from_the_seed():
    assert found([*GAME, recorded(8, "extra")]) == ["Added: extra (2d6 in move 8) is not in the ledger."]
    assert found([*GAME, GAME[1]]) == [f"Added: {ATTACK} (2d6 in move 6) is not in the ledger."]


def test_a_roll_that_was_left_out_is_named():
    assert found(GAME[:2]) == ["Left out: wound (2d6 in move 7, secret) from die 0 for seat 2."]


def test_an_occasion_used_twice_in_live_play_is_a_fault():
    twice = [GAME[1], recorded(9, ATTACK)]
    assert [fault[:11] for fault in found(twice, [throw.line for throw in twice])] == ["Used twice:"]


def test_the_seal_is_as_the_manual_says():
    assert seal(LEDGER[:1]) == "d23b59fc455bb323b38582aaa13a6b4c256b6fe36fc5da666bee422284f46753"


def test_the_numbers_in_the_story_are_tied_to_the_throws_and_its_words_are_not():
    told = {"kind": "zombie.Rolled", "to": ["room", 0], "text": "I swing.", "sources": [["Axe", [1, 6]]]}
    ledger = ledger_of([Played(6, False, [told], [GAME[1].throw])])

    def with_story(story):
        return list(faults(SEED, SALT, [GAME[1]], story, ledger))

    assert with_story({6: [told | {"text": ""}]}) == []
    assert with_story({6: [told | {"sources": [["Axe", [6, 6]]]}]}) == [f"Altered in the story: {GAME[1].name}."]
    assert with_story({}) == [f"Left out of the story: {GAME[1].name}."]
