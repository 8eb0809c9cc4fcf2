from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.packing import SCREENFUL, packed
from dreadpost.messages.post import AMBER, Button, Post
from dreadpost.messages.text import paragraphs, quote


def sent(*posts):
    return packed((message for post in posts for message in to_messages(post, None)), most_own=SCREENFUL)


def test_a_long_card_is_parted_between_paragraphs_with_its_buttons_last():
    told = [f"{number}" * 500 for number in range(5)]
    parts = sent(Post(paragraphs(*told), AMBER, buttons=[Button("Go", "go")]))
    assert [part.card for part in parts] == [paragraphs(*told[:2]), paragraphs(*told[2:4]), told[4]]
    assert [len(part.buttons) for part in parts] == [0, 0, 1]


def test_posts_are_not_merged_past_a_screenful():
    assert len(sent(Post("a" * 700, AMBER), Post("b" * 700, AMBER))) == 2


def test_a_players_prose_does_not_count():
    text = paragraphs("a" * 500, quote("word " * 400 + "\n\nand more"), "b" * 500)
    assert [part.card for part in sent(Post(text, AMBER))] == [text]
