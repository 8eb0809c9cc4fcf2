"""Private messages that Discord would not deliver, shown where only their owner looks."""

from bot.store.outbox import Parcel
from bot.table.moves import contents
from bot.ui.telling import story
from bot.ui.text import paragraphs, small
from bot.ui.visit import Visit
from rules.audience import only

# Older ones are in /recap and /game export.
MOST_SHOWN = 10


def missed_messages(undelivered: list[Parcel], visit: Visit) -> str:
    own = [parcel for parcel in undelivered if visit.seat and parcel.to == only(visit.seat)]
    posts = [post.text for parcel in own[-MOST_SHOWN:] for post in story(contents(parcel, visit.record))]
    if not posts:
        return ""
    older = f" {len(own) - MOST_SHOWN} older ones are in `/game export`." if len(own) > MOST_SHOWN else ""
    heading = "### Messages that could not reach you\n" + small(f"Your DMs from this server are closed.{older}")
    return paragraphs(heading, *posts)
