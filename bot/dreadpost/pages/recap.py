"""The page of /recap: what has happened since a player last acted."""

from dreadpost import access
from dreadpost.delivery import pings
from dreadpost.interactions.request import Request
from dreadpost.interactions.undelivered import with_unread
from dreadpost.messages.board import awaited
from dreadpost.messages.post import NIGHT, Button, Post
from dreadpost.messages.recap import recap
from dreadpost.messages.table_words import MY_TURN
from dreadpost.messages.text import excerpt, lines, paragraphs, small
from dreadpost.plugin.interface import plugin_of
from dreadpost.posts.inbox import inbox_of
from dreadpost_rules.model import Forbidden
from dreadpost_rules.names import true_keys

# The longest wait for a game's messages to be checked after an outage.
CATCH_UP_TIMEOUT = 5
WANTED_LIMIT = 700


async def prepare_to_retell(request: Request, patience: float) -> None:
    """Refuses a user who may not read old posts, and waits for the record to follow what the channels hold."""
    may = request.access or access.here(request.interaction)
    if not (may.history or request.record.takes_part(request.interaction.user.id)):
        raise Forbidden("Only the table, and those with Read Message History in its channel, can read its story.")
    if await inbox_of(request.bot).up_to_date(request.record, patience):
        request.found = await request.bot.loader.game(request.record.id)


async def recap_page(request: Request, whole: bool = False) -> Post:
    await prepare_to_retell(request, CATCH_UP_TIMEOUT)
    wanted = _wanted(request)
    since, told, earlier, later, position, link = await request.bot.database.read(
        recap, request.record, await request.reader(), request.arg, wanted, whole=whole
    )
    more = "recap" if since else "story"
    heading = f"### Since you last acted, <t:{since}:R>" if since else "### The story so far"
    way_in = small(f"[Read it in the channel]({link})") if link else ""
    text = paragraphs(lines(heading, small(position)), told, way_in)
    buttons = {
        Button("Earlier", more, arg=earlier): earlier,
        Button("Later", more, arg=later, style="primary"): later,
        Button("The whole story", "story"): since,
    }
    return await with_unread(request, Post(text, NIGHT, buttons=[*true_keys(buttons), MY_TURN]))


def _wanted(request: Request) -> str:
    """What the game wants now: of the reader, or else of whom."""
    table = request.table
    if table.phase in ("over", "closed"):
        return "**The game is over.**"
    if request.seat and (waits := pings.awaiting(request.record, request.seat)):
        return f"**Your move.** {excerpt(pings.at_stake(waits[0]), WANTED_LIMIT)}"
    wait = next((wait for wait in table.waits if wait.seats), None)
    waiting = f"**Waiting for** {awaited(table, wait)}." if wait and not table.paused_until else ""
    return lines(plugin_of(request).warning(request.view), waiting)
