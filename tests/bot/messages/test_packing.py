import random
from dataclasses import dataclass

from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.packing import packed
from dreadpost.messages.post import NIGHT, Button, Post
from tests.wire import File, sizes


@dataclass
class Drawing:
    broken: bool = False

    def alt(self):
        return "A map"

    def png(self):
        assert not self.broken
        return b"png"


async def accepted(message):
    """Its words, if Discord would take it."""
    parts = await message.to_send()
    components = parts["view"].to_components() if "view" in parts else []
    files = [File(file.filename, b"") for file in parts.get("files", ())]
    sizes.check_message(parts.get("content", ""), [], components, files, sizes.V2 * message.is_card)
    return " ".join([parts.get("content", ""), *(part.get("content", "") for part in sizes.walk(components))]).split()


async def test_any_posts_are_packed_within_discords_limits_with_every_word_in_order():
    chance, saved = random.Random(1), 0
    for _ in range(150):
        posts = [
            Post(
                "\n\n".join(
                    f"{n}{chance.choice('a雨') * chance.choice((3, 140))}" for n in range(chance.randint(1, 30))
                ),
                chance.choice((None, NIGHT)),
                buttons=[Button("Go", f"verb{n}") for n in range(chance.choice((0, 0, 1, 12)))],
                picture=chance.choice((None, None, Drawing())),
            )
            for _ in range(chance.randint(1, 6))
        ]
        apart = [message for post in posts for message in to_messages(post, None)]
        together = packed(apart)
        saved += len(apart) - len(together)
        assert [word for each in together for word in await accepted(each)] == " ".join(p.text for p in posts).split()
        assert sum(bool(each.shown_picture) for each in together) == sum(bool(post.picture) for post in posts)
    assert saved > 100


async def test_a_card_shows_a_picture_by_its_address_or_goes_without_it():
    posts = Post("Night.", NIGHT, image="https://example.com/a.png"), Post("Dawn.", NIGHT)
    (both,) = packed(message for post in posts for message in to_messages(post, None))
    shown = [str((await each.to_send())["view"].to_components()) for each in (both, both.without_picture())]
    assert ["a.png" in each for each in shown] == [True, False]


async def test_a_picture_that_cannot_be_drawn_is_left_out(caplog):
    (message,) = to_messages(Post("Dusk.", NIGHT, picture=Drawing(broken=True)), None)
    assert await accepted(message) == ["Dusk."] and "cannot be drawn" in caplog.text
