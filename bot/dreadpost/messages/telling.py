"""Turns events into words. Each game registers its own with `@tell.register`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import singledispatch

from dreadpost.messages.post import Picture, Post
from dreadpost.messages.text import lines, paragraphs
from dreadpost_rules.game import Event

# A Post begins a message. A string or a picture is added to the message before it, and None says nothing.
Told = Post | str | Picture | None


class Acknowledgement(str):
    """A line that only shows that a move was heard. It is left out if the move has more to tell."""


@singledispatch
def tell(event: Event) -> Told:
    raise LookupError(f"there are no words for {event.kind}")


def words_of(told: Told) -> str:
    return told.text if isinstance(told, Post) else told if isinstance(told, str) else ""


def story(events: Iterable[Event], words: Callable[[Event], Told] = tell) -> list[Post]:
    posts: list[Post] = []
    tellings = [told for event in events if (told := words(event))]
    for told in [each for each in tellings[:-1] if not isinstance(each, Acknowledgement)] + tellings[-1:]:
        if isinstance(told, Post):
            # A call stands alone, so that its own words are the notification.
            posts.append(_joined(posts.pop(), told) if told.follows and posts and not told.pings else told)
        else:
            last = posts.pop() if posts else Post("")
            posts.append(
                replace(last, text=lines(last.text, told)) if isinstance(told, str) else replace(last, picture=told)
            )
    return posts


def _joined(first: Post, second: Post) -> Post:
    # A later prompt takes the place of an earlier one, but not of a button that works at any time.
    later = {(button.verb, button.arg) for button in second.buttons}
    lasting = [each for each in first.buttons if not (each.prompt and later) and (each.verb, each.arg) not in later]
    return replace(
        first,
        text=paragraphs(first.text, second.text),
        colour=second.colour or first.colour,
        image=second.image or first.image,
        picture=second.picture or first.picture,
        buttons=[*second.buttons, *lasting],
        details=paragraphs(first.details, second.details),
    )
