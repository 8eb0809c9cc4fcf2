"""Telling somebody that what they sent was not taken, and handing their writing back."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import aiohttp
import discord
from sqlalchemy.exc import OperationalError

from dreadpost.interactions.reply import Reply
from dreadpost.interactions.request import Request
from dreadpost.messages import forms
from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.post import Button, Post
from dreadpost.messages.text import handed_back, paragraphs
from dreadpost.store.games import Damaged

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


async def refuse(
    request: Request, reply: Reply, words: str, buttons: Sequence[Button] = (), *, way_out: int = 0
) -> None:
    kept = map(handed_back, _writing(request.interaction.data))
    told = to_messages(Post(paragraphs(words, *kept), buttons=buttons), request.found)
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


async def apologise(request: Request, reply: Reply, error: Exception) -> None:
    """For an error that is being handled, which goes to the log and is never shown."""
    if damaged := _damaged(request, error):
        log.exception("Game %s cannot be loaded", damaged)
        await refuse(request, reply, DAMAGED.format(damaged), way_out=damaged)
        return
    log.exception("Incident %s", request.interaction.id)
    cause = "I cannot save anything just now" if isinstance(error, OperationalError) else WENT_WRONG
    sorry = f"{cause}, and that was not taken. Try again in a minute."
    await refuse(request, reply, f"{sorry} If it goes on, give whoever hosts me incident `{request.interaction.id}`.")


def _damaged(request: Request, error: Exception) -> int | None:
    if isinstance(error, Damaged):
        return error.game_id
    return request.found.id if request.found and not request.found.loads else None


def unheard(error: Exception) -> bool:
    """No other answer would get through either. Where Discord has only refused this one, another can."""
    return isinstance(error, DISCORD_TROUBLE) and getattr(error, "status", None) not in (400, 413)
