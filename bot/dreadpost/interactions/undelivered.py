"""Private messages that Discord would not deliver, shown where only their owner looks."""

from dataclasses import replace

from dreadpost.engine.moves import contents
from dreadpost.interactions.request import Request
from dreadpost.messages.post import Button, Post
from dreadpost.messages.telling import story
from dreadpost.messages.text import paragraphs, small
from dreadpost.store import outbox
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.audience import GM, only
from dreadpost_rules.game import Event
from dreadpost_rules.names import counted
from dreadpost_rules.table.desk import GmCalled
from dreadpost_rules.table.events import RoomLost, SeatChallenged, Voted, Whispered
from dreadpost_rules.table.whispers import WhisperedToGm, WhisperRead

# Older ones are in /recap and /game export.
MOST_SHOWN = 10


async def missed_messages(undelivered: list[OutboxItem], request: Request) -> str:
    """Shows a user's undelivered messages, and marks them as read."""
    own = [item for item in undelivered if request.seat and item.to == only(request.seat)]
    if any(item.not_before != outbox.READ for item in own):
        await request.bot.writer.write(lambda connection: outbox.mark_read(connection, own[-1]))
    if not (told := _told(own, request.record)):
        return ""
    older = f" {len(told) - MOST_SHOWN} older ones are in `/game export`." if len(told) > MOST_SHOWN else ""
    heading = "### Messages that could not reach you\n" + small(f"Your DMs from this server are closed.{older}")
    return paragraphs(heading, *told[-MOST_SHOWN:])


async def unread(request: Request) -> str:
    """A line that tells of undelivered messages on a private page, if there are any."""
    items = await request.bot.database.read(outbox.unread, request.record.id, request.seat) if request.seat else []
    told = _told(items, request.record)
    return f"**{counted(len(told), 'private message')} could not reach you:** your DMs are closed." if told else ""


async def with_unread(request: Request, page: Post) -> Post:
    if not (line := await unread(request)):
        return page
    return replace(page, text=paragraphs(line, page.text), buttons=[Button("Read", "missed"), *page.buttons])


def _told(items: list[OutboxItem], record: Record) -> list[str]:
    stories = (story([event for event in contents(item, record) if _matters(event, record)]) for item in items)
    return [text for posts in stories if (text := paragraphs(*(post.text for post in posts)))]


def _matters(event: Event, record: Record) -> bool:
    """A call goes stale, and the GM's page has its own place for whispers and for the last word."""
    table = record.state.table
    if isinstance(event, SeatChallenged):
        return any(motion.number == event.number for motion in table.motions)
    if isinstance(event, RoomLost):
        return event.room in table.lost_rooms
    on_the_page = event.to == GM and isinstance(event, GmCalled | Whispered | WhisperedToGm | WhisperRead)
    return not (on_the_page or isinstance(event, Voted))
