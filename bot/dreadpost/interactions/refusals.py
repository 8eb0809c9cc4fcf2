"""Tells a user that what they sent was refused or failed, and hands back all that they typed."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from dreadpost.delivery import notices, transport
from dreadpost.interactions import disambiguation, drafts
from dreadpost.interactions.reply import Reply
from dreadpost.interactions.request import Request
from dreadpost.messages import forms, outgoing, table_words
from dreadpost.messages.post import Button, Post
from dreadpost.messages.text import bold, lines, paragraphs, plain, room_link
from dreadpost.store.games import Damaged, MissingPlugin
from dreadpost_rules.decide import require_fresh
from dreadpost_rules.model import Ambiguous, Elsewhere, Refused

log = logging.getLogger(__name__)

WENT_WRONG = "Something went wrong on my side"
DAMAGED = (
    "I cannot load this game, so that was not taken. The game is paused, and no deadline will pass. "
    "Whoever hosts me may be able to mend it: give them game `{}`. Or its GM, its host or a moderator can give it up."
)
NO_PLUGIN = (
    "This game needs the plug-in {}, which is not offered here or did not load, so that was not taken. The game is "
    "paused: nothing is lost, and no deadline will pass. Ask whoever hosts me to offer it. Or its GM, its host or a "
    "moderator can give it up."
)


async def refuse(request: Request, reply: Reply, refusal: Refused) -> None:
    address = request.address
    where = f"Go to {room_link(refusal.room)}." if isinstance(refusal, Elsewhere) else ""
    earlier = await drafts.typed_earlier(request) if address and address.verb == "confirm" else ""
    # A refusal names commands, and somebody who plays by buttons needs a way on too.
    onward = [table_words.MY_TURN] if address and request.found and not where else []
    meant = await disambiguation.buttons_for(request, refusal) if isinstance(refusal, Ambiguous) else []
    buttons = meant or [*await _try_again(request, storing=True), *onward]
    words = paragraphs(lines(plain(str(refusal)), where), earlier)
    await _tell(request, reply, words, buttons, address.game_id if address else 0)


async def apologise(request: Request, reply: Reply, error: Exception) -> None:
    """Logs the error that is being handled, and tells the user without showing it."""
    if request.found and not isinstance(error, Damaged) and not request.found.loads:
        error = Damaged(request.found.id)
    if isinstance(error, Damaged):
        # The sender tells the rest of the table.
        request.bot.sender.wake(error.game_id)
    if isinstance(error, MissingPlugin):
        log.warning("Game %s waits for its plug-in, %r", error.game_id, error.name)
        await _tell(request, reply, NO_PLUGIN.format(bold(error.name)), notices.WAYS_OUT, error.game_id)
    elif isinstance(error, Damaged):
        log.exception("Game %s cannot be loaded", error.game_id)
        await _tell(request, reply, DAMAGED.format(error.game_id), notices.WAYS_OUT, error.game_id)
    else:
        log.exception("Incident %s", incident := request.interaction.id)
        cause = "I cannot save anything just now" if isinstance(error, OperationalError) else WENT_WRONG
        sorry = f"{cause}, and that was not taken. Try again in a minute."
        words = f"{sorry} If it goes on, give whoever hosts me incident `{incident}`."
        game_id = request.address.game_id if request.address else 0
        await _tell(request, reply, words, await _try_again(request, storing=False), game_id)


def is_delivery_error(error: Exception) -> bool:
    """Whether no answer can get through. Where Discord has only refused this one, another can."""
    return isinstance(error, transport.DISCORD_TROUBLE) and getattr(error, "status", None) not in (400, 413)


async def _try_again(request: Request, *, storing: bool) -> list[Button]:
    """For a form, unless the moment that it was for has passed."""
    if request.address and request.submitted:
        with suppress(Refused):
            if record := request.found:
                require_fresh(record.rules, record.state, request.prompt)
            return [await drafts.try_again(request, request.address, storing=storing)]
    return []


async def _tell(request: Request, reply: Reply, words: str, buttons: Sequence[Button], game_id: int) -> None:
    told = outgoing.to_messages(Post(paragraphs(words, forms.hand_back(request.typed)), buttons=buttons), request.found)
    told[-1].game_id = game_id or told[-1].game_id
    await reply.privately(told, replacing=False)
