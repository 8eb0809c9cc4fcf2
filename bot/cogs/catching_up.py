"""/recap."""

from discord import app_commands

from bot.ui import pings
from bot.ui.house import Interaction
from bot.ui.post import NIGHT, Button, Post
from bot.ui.recap import recap
from bot.ui.respond import respond
from bot.ui.table_words import MY_TURN
from bot.ui.text import lines, paragraphs, small
from bot.ui.tree import command, verb
from bot.ui.visit import Answer, Visit
from rules.names import those


@command("recap", "Catch up on what has happened since you last acted")
@app_commands.describe(whole="Tell the whole story instead")
async def recap_(interaction: Interaction, whole: bool = False) -> None:
    await respond(interaction, lambda visit: recap_page(visit, whole=whole))


@verb("recap")
async def _recap(visit: Visit) -> Answer:
    return await recap_page(visit, visit.arg, whole=False)


@verb("story")
async def _story(visit: Visit) -> Answer:
    return await recap_page(visit, visit.arg, whole=True)


async def recap_page(visit: Visit, page: str = "", *, whole: bool) -> Post:
    since, told, earlier, later = await visit.house.database.read(recap, visit.record, visit.seat, page, whole=whole)
    more = "recap" if since else "story"
    heading = f"### Since you last acted, <t:{since}:R>" if since else "### The story so far"
    waits = pings.awaiting(visit.record, visit.seat) if visit.seat and not later else []
    text = paragraphs(
        lines(heading, small("Continued") if earlier else ""),
        told or "Nothing has happened.",
        f"**Your move.** {pings.at_stake(waits[0])}" if waits else "",
    )
    buttons = {
        Button("Earlier", more, arg=earlier): earlier,
        Button("Later", more, arg=later, style="primary"): later,
        Button("The whole story", "story"): since,
    }
    return Post(text, NIGHT, buttons=[*those(buttons), MY_TURN])
