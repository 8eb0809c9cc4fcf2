"""/recap and /games."""

import math

from discord import app_commands

from bot.store import games
from bot.store.games import Record
from bot.ui import pings
from bot.ui.house import Interaction
from bot.ui.post import AMBER, NIGHT, Button, Choice, Menu, Post
from bot.ui.recap import recap
from bot.ui.respond import respond
from bot.ui.table_words import MY_TURN
from bot.ui.text import bold, lines, paragraphs, plain, small, when
from bot.ui.tree import command, verb
from bot.ui.visit import Answer, Visit
from rules.model import Refused
from rules.names import those

FINISHED_SHOWN = 5


@command("recap", "Catch up on what has happened since you last acted")
@app_commands.describe(whole="Tell the whole story instead")
async def recap_(interaction: Interaction, whole: bool = False) -> None:
    await respond(interaction, lambda visit: _page(visit, whole=whole))


@verb("recap")
async def _recap(visit: Visit) -> Answer:
    return await _page(visit, visit.arg, whole=False)


@verb("story")
async def _story(visit: Visit) -> Answer:
    return await _page(visit, visit.arg, whole=True)


async def _page(visit: Visit, page: str = "", *, whole: bool) -> Post:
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


@command("games", "List all your games, with those that wait for you first", anywhere=True)
async def games_(interaction: Interaction) -> None:
    await respond(interaction, _games, look_up=False)


async def _mine(visit: Visit) -> list[Visit]:
    house = visit.house
    records = await house.database.read(games.of_user, house.books, visit.interaction.user.id)
    visits = (Visit(visit.interaction, record) for record in records)
    return [each for each in visits if each.seat in (each.table.host, *each.table.deputies, *each.table.players)]


async def _games(visit: Visit) -> Post:
    mine = await _mine(visit)
    if not mine:
        return Post("You are in no game. `/game new` opens one in any channel, and `/game join` joins one.")
    live = [(each, pings.awaiting(each.record, each.seat or 0)) for each in mine if each.table.phase != "closed"]
    urgent = sorted((pair for pair in live if pair[1]), key=lambda pair: pair[1][0].due or math.inf)
    calm = [each for each, waits in live if not waits]
    finished = [each for each in mine if each.table.phase == "closed"][:FINISHED_SHOWN]
    sections = {
        "Waiting for you": [lines(_title(each), *map(pings.at_stake, waits)) for each, waits in urgent],
        "Not waiting for you": [lines(_title(each), _standing(each)) for each in calm],
        "Finished": [_title(each) for each in finished],
    }
    # A page's buttons work only on their game's own server, and in DMs.
    here = [each for each, _ in urgent] + calm
    here = [each for each in here if visit.interaction.guild_id in (None, each.record.guild_id)]
    return Post(
        paragraphs(*(f"### {heading}\n{paragraphs(*listed)}" for heading, listed in sections.items() if listed)),
        AMBER if urgent else NIGHT,
        buttons=[Button("Notifications", "notify")],
        menus=[Menu("Catch up on a game", "catch up", [Choice(str(e.record.id), e.table.title) for e in here])],
    )


@verb("catch up")
async def _catch_up(visit: Visit) -> Answer:
    visit.found = next((each.record for each in await _mine(visit) if str(each.record.id) == visit.text()), None)
    if visit.found is None:
        raise Refused("You are no longer in that game. /games lists those that you are in.")
    return await _page(visit, whole=False)


def _title(visit: Visit) -> str:
    table, seat = visit.table, visit.seat or 0
    role = table.players.get(seat) or ("the GM" if table.has_gm else "the host")
    return f"{bold(table.title)} in {_channel(visit.record, seat)}, as {plain(role)}"


def _channel(record: Record, seat: int) -> str:
    return f"<#{record.rooms[record.rules.plays_in(record.state, seat)]}>"


def _standing(visit: Visit) -> str:
    table, seat = visit.table, visit.seat or 0
    due = min((wait.due for wait in table.waits if wait.due), default=None)
    standings = (
        (table.dormant, "Dormant. Any move wakes it."),
        (table.phase == "lobby", "In the lobby."),
        (table.phase == "over", "Over, and open for epilogues."),
        (table.paused_until, f"Paused until {when(table.paused_until or 0)}."),
        (seat in table.away, f"You are away until {when(table.away.get(seat, 0))}."),
        (seat in table.benched, "You are benched. `/back` there brings you in again."),
        (due, f"The next deadline is {when(due or 0)}."),
    )
    return next((words for holds, words in standings if holds), "Waiting for the others.")
