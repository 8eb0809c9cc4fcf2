"""Telling somebody that what they sent was not taken, and handing their writing back."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import aiohttp
import discord
from sqlalchemy.exc import OperationalError

from bot.store.games import Damaged
from bot.ui import forms
from bot.ui.letters import letters
from bot.ui.post import Button, Post
from bot.ui.reply import Reply
from bot.ui.text import handed_back, paragraphs
from bot.ui.visit import Visit

log = logging.getLogger(__name__)

DISCORD_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
# Text as long as this is handed back with a refusal, so that nobody has to write it again.
WORTH_KEEPING = 100
WRITING = ("narration", "text")
WENT_WRONG = "Something went wrong on my side"
DAMAGED = (
    "I cannot load this game, so that was not taken. The game is paused, and no deadline will pass. "
    "Whoever hosts me may be able to mend it: give them game `{}`. Or its GM, its host or a moderator can give it up."
)
WAYS_OUT = Button("End it", "damaged", arg="end"), Button("Delete it", "damaged", arg="delete")


async def refuse(visit: Visit, reply: Reply, words: str, buttons: Sequence[Button] = (), *, way_out: int = 0) -> None:
    kept = map(handed_back, _writing(visit.interaction.data))
    told = letters(Post(paragraphs(words, *kept), buttons=buttons), visit.found)
    if way_out:
        told[-1].game_id, told[-1].buttons = way_out, WAYS_OUT
    await reply.privately(told, replacing=False)


def _writing(data: Any) -> Iterator[str]:
    """The prose among an interaction's options or fields."""
    typed = {name: values[0] for name, values in forms.answers(data).items() if values}
    options = data.get("options", ())
    while options and "options" in options[0]:
        options = options[0]["options"]
    typed |= {option["name"]: option.get("value") for option in options}
    for name, text in typed.items():
        if isinstance(text, str) and text and (name in WRITING or len(text) >= WORTH_KEEPING):
            yield text


async def apologise(visit: Visit, reply: Reply, error: Exception) -> None:
    """For an error that is being handled, which goes to the log and is never shown."""
    if damaged := _damaged(visit, error):
        log.exception("Game %s cannot be loaded", damaged)
        await refuse(visit, reply, DAMAGED.format(damaged), way_out=damaged)
        return
    log.exception("Incident %s", visit.interaction.id)
    cause = "I cannot save anything just now" if isinstance(error, OperationalError) else WENT_WRONG
    sorry = f"{cause}, and that was not taken. Try again in a minute."
    await refuse(visit, reply, f"{sorry} If it goes on, give whoever hosts me incident `{visit.interaction.id}`.")


def _damaged(visit: Visit, error: Exception) -> int | None:
    if isinstance(error, Damaged):
        return error.game_id
    return visit.found.id if visit.found and not visit.found.loads else None


def unheard(error: Exception) -> bool:
    """No other answer would get through either. Where Discord has only refused this one, another can."""
    return isinstance(error, DISCORD_TROUBLE) and getattr(error, "status", None) not in (400, 413)
