"""The one path from a slash command, button, menu or form to its answer."""

import asyncio
import logging
from contextlib import nullcontext, suppress

import discord

from bot.ui import forms
from bot.ui.house import Interaction
from bot.ui.letters import letters
from bot.ui.playing import play
from bot.ui.post import Address, Ask, Form, Post
from bot.ui.refusals import DISCORD_TROUBLE, apologise, refuse, unheard
from bot.ui.reply import Reply
from bot.ui.table_words import MY_TURN
from bot.ui.text import lines, plain, room_link
from bot.ui.visit import Aloud, Do, Handler, Visit, awaited
from rules.decide import require_fresh
from rules.game import Command
from rules.model import Elsewhere, Refused
from rules.names import within

log = logging.getLogger(__name__)


async def respond(
    interaction: Interaction,
    handler: Handler,
    *,
    address: Address | None = None,
    look_up: bool = True,
    heavy: bool = False,
) -> None:
    """Without `look_up` the handler gets no game, and nothing is read. A user's `heavy` work is done singly."""
    house = interaction.client
    if not house.arrivals.is_new(interaction.id):
        return
    if task := asyncio.current_task():
        house.replies.watch(task)
    reply, turnstile = Reply(interaction), house.heavy_turnstile if heavy else house.turnstile
    lane, turn = (interaction.user.id, None if heavy else interaction.channel_id), None
    try:
        turn = turnstile.join(lane)
        prompt = turnstile.is_first(lane, turn)
        if not prompt:
            await turnstile.wait(lane, turn)
        # Other tables' posts do not wait for a flood, or for slow work.
        with house.courier.standing_aside() if prompt and not heavy else nullcontext():
            await _attend(interaction, reply, handler, address, look_up)
    except Refused as refusal:
        with suppress(*DISCORD_TROUBLE):
            await refuse(Visit(interaction, None), reply, str(refusal))
    except DISCORD_TROUBLE as error:
        log.warning("Interaction %s could not be answered: %s", interaction.id, type(error).__name__)
    except Exception:
        log.exception("Incident %s, of which its user could not be told", interaction.id)
    finally:
        reply.close()
        if turn:
            turnstile.leave(lane, turn)


async def _attend(
    interaction: Interaction, reply: Reply, handler: Handler, address: Address | None, look_up: bool
) -> None:
    visit, answer = Visit(interaction, None), None
    try:
        if address:
            visit = await _revisit(interaction, address)
            if visit.found and address.prompt:
                require_fresh(visit.found.rules, visit.found.state, address.prompt)
        elif look_up:
            visit.found = await interaction.client.finder.game_in(interaction.channel_id or 0)
        answer = await awaited(handler(visit))
        await _answer(visit, reply, answer)
    except Refused as refusal:
        where = f"Go to {room_link(refusal.room)}." if isinstance(refusal, Elsewhere) else ""
        # A refusal names commands, and somebody who plays by buttons needs a way on too.
        onward = [MY_TURN] if address and visit.found and not where else []
        await refuse(visit, reply, lines(plain(str(refusal)), where), onward)
    except Exception as error:
        if answer is not None and unheard(error):
            raise
        await apologise(visit, reply, error)


async def _revisit(interaction: Interaction, address: Address) -> Visit:
    record = await interaction.client.finder.game(address.game_id) if address.game_id else None
    if address.game_id and (record is None or interaction.guild_id not in (None, record.guild_id)):
        raise Refused("That game is gone. Open another with /game new.")
    return Visit(interaction, record, address.prompt, address.arg, forms.answers(interaction.data))


async def _answer(visit: Visit, reply: Reply, answer: object) -> None:
    if isinstance(answer, Aloud):
        # A deferral is private, so it is filled first, and the whole answer follows it.
        late = reply.late
        await (reply.privately(letters(Post("Posted below."), None)) if late else reply.publicly(answer.letters[0]))
        for letter in answer.letters if late else answer.letters[1:]:
            await visit.interaction.followup.send(**await letter.to_send())
    elif isinstance(answer, Post | list):
        posts = [answer] if isinstance(answer, Post) else answer
        await reply.privately([letter for post in posts for letter in letters(post, visit.found)])
    elif isinstance(answer, Form):
        # Discord does not let one form be answered with another.
        if visit.interaction.type is discord.InteractionType.modal_submit:
            raise Refused("That form lacked something that I need, so nothing has changed. Please open it again.")
        if reply.late:
            raise Refused("I was too slow to open the form. Nothing has changed: please try again.")
        for field in answer.fields:
            # Discord would be sent only what fits the box, and the rest would be lost.
            if isinstance(field, Ask) and field.long:
                within(field.default, "text", field.limit)
        await reply.form(answer, visit.found.id if visit.found else 0)
    else:
        assert isinstance(answer, Do | Command)
        await play(visit, reply, answer if isinstance(answer, Do) else Do(answer))
