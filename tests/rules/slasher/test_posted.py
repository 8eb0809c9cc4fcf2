from random import Random

import pytest

from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.slasher import events as e
from dreadpost_rules.slasher.orders import GiveOrders
from dreadpost_rules.slasher.posted import words_for
from dreadpost_rules.slasher.tags import Tag
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.talk import HearPost, Say
from tests.refusals import refused_as
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, join, thrown
from tests.rules.tabletop import every, the


def post(game, seat, words, text="", **context):
    return game.do(seat, game.rules.read_move(game.state, seat, words, text), **context)


def refusal(game, seat, words, *codes):
    with refused_as(*codes) as refused:
        post(game, seat, words)
    return str(refused.value)


def test_a_scene_is_played_from_its_frame_to_its_end():
    game = Stage(length="month")
    game.load("slasher", 4)
    game.load("seat", 1)
    assert the(e.SceneFramed, post(game, ANN, "Frame Gym with Bob and Cy", "Dark.")).location == "Gym"
    post(game, BOB, "find Bat")
    opened = the(e.ConflictOpened, post(game, ANN, "chase Bob: It has him / He gets out"))
    assert (opened.arena, opened.stakes, opened.counter) == ("Fleeing", "It has him", "He gets out")
    assert list(thrown(post(game, BOB, "athlete, Bat vs slasher"), "Bob")) == ["Fleeing", "Athlete", "Bat"]
    assert the(e.BlowTaken, post(game, BOB, "take the Blow as Bloodied")).condition == "Bloodied"
    assert the(e.ConflictEnded, post(game, BOB, "give")).winners == ("The slasher",)
    post(game, ANN, "attack Cy")
    events = post(game, BOB, "roll, else give", "I am no athlete.") + post(game, CY, "all, else give")
    assert the(e.ConflictJoined, events).allies == ("Cy",) and every(e.ConflictEnded, events)
    assert every(e.SceneEnded, [event for seat in (ANN, BOB, CY) for event in post(game, seat, "end")])


def test_commas_colons_and_articles_are_forgiven():
    game = Stage()
    assert "[[frame Gym: Bob, Cy]]" in refusal(game, ANN, "frame Gym", "malformed")
    post(game, ANN, "Frame Gym, Bob, Cy")
    post(game, BOB, "find a bat")
    game.quarrel()
    game.roll(CY)
    assert list(thrown(post(game, BOB, "Athlete my sister and bat"), "Bob"))[1:] == ["Athlete", "My sister", "Bat"]


def test_a_name_on_the_sheet_comes_before_a_word_of_the_game():
    game = Stage(start=False)
    game.do(BOB, join("Bob", traits="Fight dirty 2d6, Give and take 1d8"))
    game.do(ANN, Start())
    game.frame().quarrel()
    game.roll(CY)
    assert list(thrown(post(game, BOB, "Give and take, Fight dirty"), "Bob"))[1:] == ["Fight dirty", "Give and take"]


@pytest.mark.parametrize("words", ["give", "blow Dead"])
def test_a_move_that_would_kill_its_maker_asks_first(words):
    game = Stage(house_rules={"lethal": "any-time"}).frame()
    game.load("slasher", 4)
    game.load("seat", 1)
    post(game, ANN, "kill Bob")
    post(game, BOB, "none")
    with pytest.raises(Unconfirmed):
        post(game, BOB, words, confirmed=False)


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("Athlete", "untimely", "[[attack Name]]"),
        ("vote Cy", "illegal", "secret"),
        ("end it all", "malformed", "[[end]]"),
        ("hand Bat", "malformed", "[[hand Bat to Cy]]"),
        ("attack Di", "illegal", "not in this scene"),
        ("", "untimely", "no conflict"),
        ("fnid Bat", "not_found", "[[find"),
        ("give", "untimely", "[[attack Name]]"),
    ],
)
def test_a_mistake_is_told_its_cause(words, code, cause):
    assert cause in refusal(Stage().frame(), BOB, words, code)


def test_no_refusal_depends_on_a_secret():
    def refusals(*secrets):
        game = Stage().frame()
        game.quarrel()
        for seat in (BOB, CY):
            for secret in secrets:
                game.do(seat, secret)
        wrong = ("Liar, Liar", "Axe", "blow Alone", "end", "lurk", "Liar vs Di", "all, else blow Foolish")
        return [refusal(game, seat, words) for seat in (BOB, DI) for words in wrong]

    assert refusals() == refusals(Tag(what="Liar"), GiveOrders(conditions="Alone", text="Ow."))


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_takes_only_posts_and_a_ballot(seed):
    game = Stage(4 + seed, length="evening", premise="", seed=b"%d" % seed)
    rng = Random(seed)
    while game.state.table.phase == "playing":
        advised = ((pc.seat, game.rules.advise(game.view(pc.seat))) for pc in game.state.pcs)
        seat, advice = next(each for each in advised if each[1] and (game.view().suspects or not each[1].private))
        if advice.private or isinstance(advice.command, Say):
            game.do(seat, advice.filled())
        else:
            events = post(game, seat, words_for(advice.filled(advice.answers(rng.randrange))), "Prose.")
            assert not all(event.to.secret for event in events)
    assert game.state.revealed


@pytest.mark.parametrize("words", ["argue Cy", "attack Cy", "chase Cy", "kill Cy", "argue Janitor"])
def test_a_conflict_with_no_slasher_in_it_has_stakes_of_its_own(words):
    game = Stage().frame()
    post(game, ANN, "npc Janitor")
    opened = the(e.ConflictOpened, post(game, BOB, f"{words} with Liar"))
    assert opened.stakes and opened.counter and not opened.stakes.startswith("It ")
    post(game, BOB, "cancel")
    assert "beaten back" in the(e.ConflictOpened, post(game, BOB, "attack with none")).stakes


@pytest.mark.parametrize(
    ("words", "event"),
    [
        ("give up", e.Gave),
        ("Give in", e.Gave),
        ("everything", e.Exchanged),
        ("Roll everything against the slasher", e.Exchanged),
    ],
)
def test_a_move_is_read_by_the_names_that_the_bot_gives_it(words, event):
    game = Stage().frame()
    post(game, ANN, "attack Bob")
    assert "“fade”" in refusal(game, ANN, "fade", "not_found")
    assert every(e.LastLineMarked, post(game, ANN, "cut"))
    assert every(event, post(game, BOB, words))


def test_a_call_names_those_for_whom_giving_is_death():
    game = Stage(house_rules={"lethal": "any-time"}).frame()
    assert the(e.Called, post(game, ANN, "kill Bob")).mortal == ("Bob",)


@pytest.mark.parametrize("words", ["grab a bat", "pick up the bat", "take bat!"])
def test_whoever_takes_a_thing_too_soon_is_told_how_to_find_it(words):
    game = Stage().frame()
    assert "[[find bat]]" in refusal(game, BOB, words, "untimely")
    post(game, BOB, "look for a bat")
    post(game, BOB, "drop Bat")
    post(game, CY, words)
    assert [each.name for each in game.pc(CY).objects] == ["Bat"] and not game.state.cards[0].objects


def test_a_scene_is_played_in_a_newcomers_words():
    game = Stage(length="month")
    assert the(e.SceneFramed, post(game, ANN, "scene: the gym, Bob, Cy")).location == "The gym"
    assert "framer" in refusal(game, DI, "join", "untimely")
    post(game, BOB, "find Baseball bat")
    assert "“bat”" in refusal(game, BOB, "bat", "untimely")
    post(game, ANN, "The slasher attacks Bob!")
    assert "[[all]]" in refusal(game, BOB, "run", "illegal")
    assert the(e.ConflictJoined, post(game, CY, "help Bob")).allies == ("Bob",)
    post(game, CY, "none")
    events = post(game, BOB, "use bat")
    assert (list(thrown(events, "Bob")), list(thrown(events, "Cy"))) == (["Fighting", "Baseball bat"], ["Fighting"])


@pytest.mark.parametrize("words", ["roll", "pick up dice", "run", "fight back", "attack the slasher"])
def test_a_roll_that_names_no_dice_has_those_that_its_prose_names_or_else_asks(words):
    def chased():
        game = Stage().frame()
        post(game, ANN, "chase Bob")
        return game

    events = post(chased(), BOB, words, "COACH always said I was no athlete. No liars here.")
    assert list(thrown(events, "Bob")) == ["Fleeing", "Athlete", "Coach"]
    with refused_as("ambiguous") as asked:
        post(chased(), BOB, words, "I run.")
    meant = {label: words.replace(asked.value.typed, reading) for label, reading in asked.value.readings.items()}
    rolled = {label: list(thrown(post(chased(), BOB, each), "Bob"))[1:] for label, each in meant.items()}
    assert (rolled["Liar"], rolled["The stat alone"]) == (["Liar"], [])
    assert rolled["All of them"] == ["Athlete", "Liar", "My sister", "Coach"]


def test_a_bare_roll_keeps_to_what_is_tagged():
    game = Stage().frame()
    post(game, ANN, "chase Bob")
    game.do(BOB, Tag(what="Liar"))
    assert list(thrown(post(game, BOB, "roll"), "Bob")) == ["Fleeing", "Liar"]


def test_a_bare_blow_asks_which_condition():
    game = Stage().frame()
    game.load("slasher", 4)
    game.load("seat", 1)
    post(game, ANN, "attack Bob")
    post(game, BOB, "Athlete")
    with refused_as("ambiguous") as asked:
        post(game, BOB, "take the Blow")
    assert list(asked.value.readings) == ["Pursued", "Alone", "Unprepared", "Bloodied"]
    assert the(e.BlowTaken, post(game, BOB, asked.value.readings["Alone"])).condition == "Alone"


def test_the_stakes_promise_no_death_to_someone_who_cannot_die_yet():
    game = Stage().frame()
    opened = the(e.ConflictOpened, post(game, ANN, "kill Bob"))
    assert opened.spared == ("Bob",) and "last thing" not in opened.stakes


@pytest.mark.parametrize("words", ["give Cy the Bat", "give my bat to Cy", "I hand the Bat to @Cy."])
def test_giving_somebody_a_thing_in_a_conflict_concedes_nothing(words):
    game = Stage().frame()
    post(game, BOB, "find Bat")
    post(game, ANN, "attack Bob, Cy")
    assert not every(e.Gave, post(game, BOB, words))
    assert [each.name for each in game.pc(CY).objects] == ["Bat"]


def test_the_finale_is_framed_by_its_place_alone():
    game = Stage(house_rules={"lethal": "any-time"}).frame()
    game.kill(BOB)
    game.kill(CY)
    game.unmask("Ann")
    framed = the(e.SceneFramed, post(game, game.state.framer, "frame Gym"))
    assert framed.finale and [role.name for role in framed.cast] == ["Di", "Ann"]


def offered(game, seat, text):
    heard = HearPost(message=game.moves, text=text)
    game.do(seat, heard)
    return heard.offer


def test_a_framers_prose_is_offered_as_the_frame_that_it_names():
    game = Stage().frame()
    game.cut()
    assert not offered(game, CY, "Di is in the gym.") and not offered(game, BOB, "Where is Di?")
    assert offered(game, BOB, "The gym is dark. Ann and Di wait for Bob.") == "frame Gym: Ann, Di"


def test_traits_in_the_prose_of_whoever_is_to_roll_are_offered_once():
    game = Stage().frame()
    assert not offered(game, BOB, "I was always a liar.")
    game.attack()
    assert not offered(game, CY, "I was always a liar.") and not offered(game, BOB, "I scream.")
    assert offered(game, BOB, "Bob is a liar and no athlete, but he swings.") == "Athlete, Liar"
    assert not offered(game, BOB, "A liar, I said.")


def test_only_the_next_framer_may_post_a_frame_early():
    assert "frames next" in refusal(Stage().frame(), CY, "frame Lake: Di", "untimely")
