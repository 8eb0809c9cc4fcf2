from dreadpost_rules.table.talk import HearPost
from tests.rules.slasher.stage import BOB, CY, Stage


def offered(game, seat, text):
    game.do(seat, post := HearPost(message=1, text=text))
    return post.offer


def test_only_an_awaited_player_is_offered_the_dice_that_they_name_and_only_once():
    game = Stage().frame()
    game.state.table.chat = True
    trait = next(source.name for source in game.pc(BOB).sources if source.kind == "trait")
    text = f"I swing wildly. **{trait}**"
    assert not offered(game, BOB, text)
    game.attack()
    game.slasher_rolls()
    assert not offered(game, CY, text) and not offered(game, BOB, "I swing.")
    assert (words := offered(game, BOB, text)) == trait.casefold() and not offered(game, BOB, text)
    assert game.do(BOB, HearPost(message=2, text=text, moves=[words]))[1:]
