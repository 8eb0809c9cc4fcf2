"""Turns a post that pings into an ordinary message, since a card's push notification is empty."""

from dataclasses import replace

from dreadpost.messages.post import Button, Post
from dreadpost.messages.text import lines, mention, plain, small, when
from dreadpost.store.games import Record
from dreadpost_rules.audience import OUTSIDER
from dreadpost_rules.table.view import Awaited
from dreadpost_rules.table.viewing import table_view

WHAT_NOW, BOARD = Button("What now?", "next", style="primary"), Button("Board", "board")


def with_call(post: Post, record: Record) -> tuple[Post | None, Post]:
    """Splits a post that pings into what stays a card, and a message that says what is wanted of whom."""
    first = post.text.partition("\n")[0]
    heading = first.lstrip("# ") if first.startswith("#") else ""
    says_little = heading or first.startswith(("-#", ">")) or first.endswith(":") or not first
    wait = _wait(post, record) if says_little else None
    wanted = post.call or (plain(" ".join(wait.stake.split())) if wait else "")
    # The pinned board stays where it is, so whatever opens a chapter leads to it.
    onward = [WHAT_NOW, BOARD] if post.chapter else [WHAT_NOW]
    own = [button for button in post.buttons if button.verb != WHAT_NOW.verb]
    if heading and post.colour is not None:
        card = _unless_only_heading(replace(post, pings=(), buttons=own))
        call = Post(_headline(heading, wanted, wait), pings=post.pings, buttons=onward)
    else:
        card, call = None, replace(post, text=lines(wanted, post.text), colour=None, buttons=[*onward, *own])
    # The names go last, or a large table's would fill the notification.
    first, _, rest = call.text.partition("\n")
    called = [mention(seat) for seat in post.pings if mention(seat) not in first]
    call.text = lines(" ".join([first, *called]).strip(), rest)
    return card, call


def _unless_only_heading(card: Post) -> Post | None:
    """The call repeats the heading, so a card that holds nothing else is left out."""
    more = "\n" in card.text or any((card.buttons, card.menus, card.picture, card.uploads, card.image))
    return card if more else None


def _headline(heading: str, wanted: str, wait: Awaited | None) -> str:
    """A card's heading as a sentence, then what is wanted, and by when."""
    stop = "" if heading.endswith((".", "?", "!", "…")) else "."
    due = small(f"You have until {when(wait.due)}.") if wait and wait.due else ""
    return lines(f"**{heading}{stop}** {wanted}".strip(), due)


def _wait(post: Post, record: Record) -> Awaited | None:
    """What the game still wants of those whom the post calls, if that is what the post is about."""
    prompts = {button.prompt for button in post.buttons} - {""}
    for wait in table_view(record.rules, record.state, OUTSIDER).waits:
        about = wait.prompt in prompts if prompts else post.chapter
        if about and not set(wait.seats).isdisjoint(post.pings):
            return wait
    return None
