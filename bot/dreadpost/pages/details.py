"""The page behind a post's Details button."""

from dreadpost.interactions.request import Request
from dreadpost.messages.post import NIGHT, Post
from dreadpost.messages.telling import story
from dreadpost.messages.text import paragraphs
from dreadpost.store import journal, schema
from dreadpost.store.bookmarks import position_of
from dreadpost_rules.model import Stale


async def details_page(request: Request) -> Post:
    """The details of those events of a move that this user may see."""
    record = request.record
    move, _ = position_of(record, request.arg) or (0, 0)
    entries = await request.bot.database.read(journal.entries, record.id, schema.journal.c.move == move)
    viewer = await request.reader({event.to.number for entry in entries for event in entry.events})
    seen = (event for entry in entries if not entry.undone for event in entry.events if viewer.sees(event.to))
    # Each team's channel gets its own copy of some news, and a GM sees them all.
    text = paragraphs(*dict.fromkeys(post.details for post in story(seen)))
    if not text:
        raise Stale("Those details are gone, or are no longer yours to see. /recap tells the story so far.")
    return Post(text, NIGHT)
