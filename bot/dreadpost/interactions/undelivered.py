"""Private messages that Discord would not deliver, shown where only their owner looks."""

from dreadpost.engine.moves import contents
from dreadpost.interactions.request import Request
from dreadpost.messages.telling import story
from dreadpost.messages.text import paragraphs, small
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.audience import only

# Older ones are in /recap and /game export.
MOST_SHOWN = 10


def missed_messages(undelivered: list[OutboxItem], request: Request) -> str:
    own = [item for item in undelivered if request.seat and item.to == only(request.seat)]
    posts = [post.text for item in own[-MOST_SHOWN:] for post in story(contents(item, request.record))]
    if not posts:
        return ""
    older = f" {len(own) - MOST_SHOWN} older ones are in `/game export`." if len(own) > MOST_SHOWN else ""
    heading = "### Messages that could not reach you\n" + small(f"Your DMs from this server are closed.{older}")
    return paragraphs(heading, *posts)
