"""The pages of /privacy: showing, exporting and erasing what is stored about a user."""

import gzip
import logging
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic_core import to_json

from dreadpost import access
from dreadpost.client import Bot
from dreadpost.engine import privacy
from dreadpost.engine.moves import Submission
from dreadpost.interactions.request import Request
from dreadpost.messages.post import AMBER, BONE, Button, Post, Upload, confirmation
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, paragraphs, small
from dreadpost.store import games
from dreadpost_rules.names import counted
from dreadpost_rules.table.withdrawal import Deleted, Withdraw, Withdrew

log = logging.getLogger(__name__)

GAMES_LISTED = 15
EXPORT, ERASE = Button("Export", "privacy-export"), Button("Erase", "privacy-erase", style="danger")
NOTHING = "I store nothing about you."
KEPT = (
    "For each game I keep your Discord id, your moves, what you wrote, and what I told you in private. "
    "Of your messages in a game's channels I keep the time, and where the game takes ordinary posts into its story, "
    "their ids, words and picture links, less what is out of character. I do not keep your username."
)
PARTLY_ERASED = (
    "- {} that I cannot read whole. I erased the posts and narration of yours that I could read. "
    "Your id, your character and your moves are still there, with any other words that you gave in them."
)
NOT_ERASED = "- {} from which I could erase nothing."
WARNING = """## Erase everything about you?
- You leave every game, on every server. A game that you run passes to a deputy or a player.
- Your id, your settings and your writing are erased, and your characters lose their names, traits and tools.
- Each game keeps what it needs to go on: its dice, the numbers and rolls that you gave NPCs, hid or put in a \
template, and the names of places, threats, NPCs and found objects.
- Posts already on Discord stay, and so do files that anyone has exported. The host's backups expire in their time.

This cannot be undone. Export first if you want a copy."""


async def export(request: Request) -> Post:
    found = await _user_data(request)
    upload = Upload("dreadpost-data.json", to_json(found, indent=1))
    if len(upload.content) > request.interaction.filesize_limit:
        upload = Upload(f"{upload.name}.gz", gzip.compress(upload.content))
    told = "This is all that I store about you."
    if damaged := sum(not part["complete"] for part in found["games"]):
        told = f"This is all that I can read of what I store about you. Part of {counted(damaged, 'game')} is "
        told += "unreadable, until whoever hosts me mends it."
    if not all(part["channel visible"] for part in found["games"]):
        told += " Where you can no longer see a game's channel, secrets that never reached you are left out."
    return Post(told, BONE, buttons=[ERASE], uploads=[upload])


def ask_to_erase(request: Request) -> Post:
    return Post(WARNING, AMBER, buttons=confirmation("privacy-erased"))


async def erase(request: Request) -> Post:
    bot, user_id = request.bot, request.interaction.user.id
    # For each game that could not be finished, whether their writing is gone from it.
    unfinished: dict[int, bool] = {}
    for record in await bot.database.read(games.of_user, bot.books, user_id, damaged_too=True):
        try:
            # With its seats unreadable, a game may hold anybody.
            if record.seat_of(user_id) or not record.seats:
                await _erase_from(bot, record.id, user_id)
        except Exception:
            log.exception("Incident %s: game %s could not be erased from", request.interaction.id, record.id)
            unfinished[record.id] = False
            with suppress(Exception):
                erase = partial(privacy.erase_writing, books=bot.books, game_id=record.id, user_id=user_id)
                unfinished[record.id] = await bot.writer.write(erase)
    # Rebuilding the file holds up every move, so it is not done for nothing.
    if await bot.writer.write(partial(privacy.forget, user_id=user_id, unfinished=[*unfinished])) or unfinished:
        await bot.database.scrub()
    if not unfinished:
        return Post(f"Erased. {NOTHING}", BONE)
    partly = sum(unfinished.values())
    left = {PARTLY_ERASED: partly, NOT_ERASED: len(unfinished) - partly}
    told = lines(
        "I could not finish erasing you. Your settings are gone, and so is your part in any game but these:",
        *(what.format(counted(number, "game")) for what, number in left.items() if number),
        f"Try again in a minute. If it goes on, give whoever hosts me incident `{request.interaction.id}`, "
        "and erase again once they have mended it.",
    )
    return Post(told, AMBER, buttons=[ERASE])


@tell.register
def _(event: Withdrew) -> Told:
    return small(f"In my records, that character is now {bold(event.alias)}.")


@tell.register
def _(event: Deleted) -> Told:
    return Post(f"{bold(event.title)} is deleted, and I keep nothing of it. `/game new` opens another game here.")


async def _user_data(request: Request) -> dict[str, Any]:
    bot, user_id = request.bot, request.interaction.user.id
    played = await bot.database.read(games.of_user, bot.books, user_id, damaged_too=True)
    seen = await access.visible(request.interaction, [record for record in played if record.rooms])
    return await bot.database.read(privacy.user_data, bot.books, user_id, {record.id for record, _ in seen})


async def show(request: Request) -> Post:
    found = await _user_data(request)
    played = found["games"]
    listed = list(map(_summary, played[:GAMES_LISTED]))
    if len(played) > GAMES_LISTED:
        listed.append(f"- and {counted(len(played) - GAMES_LISTED, 'older game')}")
    extras = {
        "preference": "Your `/notify` settings and time zone",
        "portrait": "Links to the portraits that you chose",
        "proxy_name": "The names and tags with which you have posted through a proxy bot",
        "draft": "Commands that asked you to confirm them, for a week",
        "notice": "Your recent posted moves that were refused, asked about or offered",
    }
    listed += [f"- {words}" for table, words in extras.items() if found[table]]
    if not listed:
        return Post(paragraphs("## Your data", NOTHING), BONE)
    return Post(paragraphs("## Your data", KEPT, lines(*listed)), BONE, buttons=[EXPORT, ERASE])


def _summary(part: dict[str, Any]) -> str:
    title = "A game that I cannot open" if part["title"] is None else bold(part["title"])
    more = "" if part["complete"] else ", and perhaps more that I cannot read"
    return f"- {title}: {counted(len(part['moves']), 'move')}, {counted(len(part['writing']), 'post')}{more}"


async def _erase_from(bot: Bot, game_id: int, user_id: int) -> None:
    await bot.writer.play(Submission(game_id, Withdraw(), guest=user_id))
    await bot.writer.write(partial(privacy.erase_from, books=bot.books, game_id=game_id, user_id=user_id))
    bot.sender.wake(game_id)
