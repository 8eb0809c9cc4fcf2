"""The page of /recap: what has happened since a player last acted."""

from dreadpost.delivery import pings
from dreadpost.interactions.request import Request
from dreadpost.interactions.undelivered import with_unread
from dreadpost.messages.post import NIGHT, Button, Post
from dreadpost.messages.recap import recap
from dreadpost.messages.table_words import MY_TURN
from dreadpost.messages.text import lines, paragraphs, small
from dreadpost.posts.inbox import inbox_of
from dreadpost_rules.names import true_keys

# The longest wait for a game's messages to be checked after an outage.
CATCH_UP_TIMEOUT = 5


async def recap_page(request: Request, whole: bool = False) -> Post:
    request.require_history()
    if await inbox_of(request.bot).up_to_date(request.record, CATCH_UP_TIMEOUT):
        request.found = await request.bot.loader.game(request.record.id)
    since, told, earlier, later, position = await request.bot.database.read(
        recap, request.record, await request.reader(), request.arg, whole=whole
    )
    more = "recap" if since else "story"
    heading = f"### Since you last acted, <t:{since}:R>" if since else "### The story so far"
    waits = pings.awaiting(request.record, request.seat) if request.seat and not later else []
    text = paragraphs(
        lines(heading, small(position)),
        told or "Nothing has happened.",
        f"**Your move.** {pings.at_stake(waits[0])}" if waits else "",
    )
    buttons = {
        Button("Earlier", more, arg=earlier): earlier,
        Button("Later", more, arg=later, style="primary"): later,
        Button("The whole story", "story"): since,
    }
    return await with_unread(request, Post(text, NIGHT, buttons=[*true_keys(buttons), MY_TURN]))
