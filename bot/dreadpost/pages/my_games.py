"""The page of /games: all of one person's games, and which of them wait."""

import math

from dreadpost import access
from dreadpost.client import Interaction
from dreadpost.delivery import pings
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.undelivered import unread
from dreadpost.messages.post import AMBER, NIGHT, Button, Choice, Menu, Post
from dreadpost.messages.text import bold, lines, paragraphs, plain, when
from dreadpost.pages.recap import recap_page
from dreadpost.store import games
from dreadpost.store.games import Record
from dreadpost_rules.model import Stale
from dreadpost_rules.table.view import Awaited

FINISHED_SHOWN = 5


async def games_page(request: Request) -> Post:
    records = await games_of(request.interaction, finished=FINISHED_SHOWN)
    mine = [Request(request.interaction, record) for record in records]
    others = [Button("This server's games", "server games")] if request.interaction.guild_id else []
    if not mine:
        text = "You are in no game. `/game new` opens one in any channel, and `/game join` joins one."
        return Post(text, buttons=others)
    urgent, calm, finished = _by_urgency(mine)
    sections = {
        "Waiting for you": [lines(await _title(each), *map(pings.at_stake, _waits(each))) for each in urgent],
        "Not waiting for you": [lines(await _title(each), _standing(each)) for each in calm],
        "Finished": [await _title(each) for each in finished],
    }
    # A page's buttons work only on their game's own server, and in DMs.
    here = [each for each in urgent + calm if request.interaction.guild_id in (None, each.record.guild_id)]
    return Post(
        paragraphs(*(f"### {heading}\n{paragraphs(*listed)}" for heading, listed in sections.items() if listed)),
        AMBER if urgent else NIGHT,
        buttons=[Button("Notifications", "notify"), *others],
        menus=[Menu("Catch up on a game", "catch up", [Choice(str(e.record.id), e.table.title) for e in here])],
    )


def _by_urgency(mine: list[Request]) -> tuple[list[Request], list[Request], list[Request]]:
    """Those that wait for the user, the soonest first; the other live ones; and the finished."""
    live = [each for each in mine if each.table.phase != "closed"]
    urgent = sorted(filter(_waits, live), key=lambda each: _waits(each)[0].due or math.inf)
    return urgent, [each for each in live if not _waits(each)], [each for each in mine if each.table.phase == "closed"]


def _waits(request: Request) -> list[Awaited]:
    return pings.awaiting(request.record, request.seat or 0)


async def catch_up(request: Request) -> Answer:
    record = await request.bot.loader.game(int(request.text())) if request.text().isdecimal() else None
    if not (record and record.takes_part(request.interaction.user.id)):
        raise Stale("You are no longer in that game. /games lists those that you are in.")
    await request.enter(record)
    return await recap_page(request, whole=False)


async def games_of(interaction: Interaction, *, here: bool = False, finished: int | None = None) -> list[Record]:
    """Those that the caller takes part in and can see: on this server if `here`, and only so many `finished` ones."""
    bot, user_id = interaction.client, interaction.user.id
    found = await bot.database.read(games.of_user, bot.books, user_id)
    found = [one for one in found if one.takes_part(user_id) and (one.guild_id == interaction.guild_id or not here)]
    # Each can cost a request to Discord.
    too_old = [] if finished is None else [one.id for one in found if one.state.table.phase == "closed"][finished:]
    return [record for record, _ in await access.visible(interaction, [one for one in found if one.id not in too_old])]


async def _title(request: Request) -> str:
    record, table, seat = request.record, request.table, request.seat or 0
    place = record.rooms[record.rules.plays_in(record.state, seat)]
    role = table.players.get(seat) or ("the GM" if table.has_gm else "the host")
    missed = await unread(request)
    title = f"{bold(table.title)} in <#{place}>, as {plain(role)}"
    return lines(title, missed and f"{missed} Use `/next` there.")


def _standing(request: Request) -> str:
    table, seat = request.table, request.seat or 0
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
