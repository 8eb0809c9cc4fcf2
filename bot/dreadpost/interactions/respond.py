"""The one path from a slash command, button, menu or form to its answer."""

import asyncio
import logging
from contextlib import nullcontext, suppress

import discord

from dreadpost.client import Interaction
from dreadpost.interactions.playing import play
from dreadpost.interactions.refusals import DISCORD_TROUBLE, apologise, refuse, unheard
from dreadpost.interactions.reply import Reply
from dreadpost.interactions.request import Handler, PublicReply, Request, Submit, awaited
from dreadpost.messages import forms
from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.post import Address, Ask, Form, Post
from dreadpost.messages.table_words import MY_TURN
from dreadpost.messages.text import lines, plain, room_link
from dreadpost_rules.decide import require_fresh
from dreadpost_rules.game import Command
from dreadpost_rules.model import Elsewhere, Refused
from dreadpost_rules.names import within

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
    bot = interaction.client
    if not bot.seen.is_new(interaction.id):
        return
    if task := asyncio.current_task():
        bot.replies.watch(task)
    reply, queue = Reply(interaction), bot.heavy_queue if heavy else bot.queue
    lane, turn = (interaction.user.id, None if heavy else interaction.channel_id), None
    try:
        turn = queue.join(lane)
        prompt = queue.is_first(lane, turn)
        if not prompt:
            await queue.wait(lane, turn)
        # Other tables' posts do not wait for a flood, or for slow work.
        with bot.sender.standing_aside() if prompt and not heavy else nullcontext():
            await _attend(interaction, reply, handler, address, look_up)
    except Refused as refusal:
        with suppress(*DISCORD_TROUBLE):
            await refuse(Request(interaction, None), reply, str(refusal))
    except DISCORD_TROUBLE as error:
        log.warning("Interaction %s could not be answered: %s", interaction.id, type(error).__name__)
    except Exception:
        log.exception("Incident %s, of which its user could not be told", interaction.id)
    finally:
        reply.close()
        if turn:
            queue.leave(lane, turn)


async def _attend(
    interaction: Interaction, reply: Reply, handler: Handler, address: Address | None, look_up: bool
) -> None:
    request, answer = Request(interaction, None), None
    try:
        if address:
            request = await _from_component(interaction, address)
            if request.found and address.prompt:
                require_fresh(request.found.rules, request.found.state, address.prompt)
        elif look_up:
            request.found = await interaction.client.loader.game_in(interaction.channel_id or 0)
        answer = await awaited(handler(request))
        await _answer(request, reply, answer)
    except Refused as refusal:
        where = f"Go to {room_link(refusal.room)}." if isinstance(refusal, Elsewhere) else ""
        # A refusal names commands, and somebody who plays by buttons needs a way on too.
        onward = [MY_TURN] if address and request.found and not where else []
        await refuse(request, reply, lines(plain(str(refusal)), where), onward)
    except Exception as error:
        if answer is not None and unheard(error):
            raise
        await apologise(request, reply, error)


async def _from_component(interaction: Interaction, address: Address) -> Request:
    record = await interaction.client.loader.game(address.game_id) if address.game_id else None
    if address.game_id and (record is None or interaction.guild_id not in (None, record.guild_id)):
        raise Refused("That game is gone. Open another with /game new.")
    return Request(interaction, record, address.prompt, address.arg, forms.answers(interaction.data))


async def _answer(request: Request, reply: Reply, answer: object) -> None:
    if isinstance(answer, PublicReply):
        # A deferral is private, so it is filled first, and the whole answer follows it.
        late = reply.late
        await (
            reply.privately(to_messages(Post("Posted below."), None)) if late else reply.publicly(answer.messages[0])
        )
        for outgoing in answer.messages if late else answer.messages[1:]:
            await request.interaction.followup.send(**await outgoing.to_send())
    elif isinstance(answer, Post | list):
        posts = [answer] if isinstance(answer, Post) else answer
        await reply.privately([outgoing for post in posts for outgoing in to_messages(post, request.found)])
    elif isinstance(answer, Form):
        # Discord does not let one form be answered with another.
        if request.interaction.type is discord.InteractionType.modal_submit:
            raise Refused("That form lacked something that I need, so nothing has changed. Please open it again.")
        if reply.late:
            raise Refused("I was too slow to open the form. Nothing has changed: please try again.")
        for field in answer.fields:
            # Discord would be sent only what fits the box, and the rest would be lost.
            if isinstance(field, Ask) and field.long:
                within(field.default, "text", field.limit)
        await reply.form(answer, request.found.id if request.found else 0)
    else:
        assert isinstance(answer, Submit | Command)
        await play(request, reply, answer if isinstance(answer, Submit) else Submit(answer))
