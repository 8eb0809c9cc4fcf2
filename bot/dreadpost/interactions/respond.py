"""The one path from a slash command, button, menu or form to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import AppCommandOptionType, app_commands
from sqlalchemy.exc import SQLAlchemyError

from dreadpost.client import Interaction
from dreadpost.delivery.transport import DISCORD_TROUBLE
from dreadpost.engine.moves import GONE, Receipt, Repeated, Submission
from dreadpost.interactions import disambiguation, drafts, prose, threads
from dreadpost.interactions.refusals import apologise, is_delivery_error, refuse
from dreadpost.interactions.reply import Reply
from dreadpost.interactions.request import Answer, Handler, PublicReply, Request, Submit, awaited
from dreadpost.messages import forms
from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.packing import packed
from dreadpost.messages.post import Address, Ask, Form, Post
from dreadpost.messages.table_words import MY_TURN
from dreadpost.messages.text import room_link
from dreadpost_rules.decide import require_fresh
from dreadpost_rules.game import Command
from dreadpost_rules.model import MAIN_ROOM, Duplicate, Malformed, NotFound, Refused, Unavailable, Unconfirmed
from dreadpost_rules.names import within
from dreadpost_rules.table.channels import SetChannel
from dreadpost_rules.table.seats import Relocate

log = logging.getLogger(__name__)

# These say themselves what a thread is to be.
_PLACES_A_GAME = (Relocate, SetChannel)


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
    # Discord may deliver an interaction twice. The second could succeed where its user was told of a refusal.
    if interaction.id in bot.seen:
        return
    bot.seen.keep(interaction.id, None)
    if task := asyncio.current_task():
        bot.replies.watch(task)
    request, reply = Request(interaction, None, address=address), Reply(interaction)
    handled = False
    queue, channel_id = (bot.heavy_queue, None) if heavy else (bot.queue, interaction.channel_id)
    try:
        try:
            async with queue.turn((interaction.user.id, channel_id)) as waited:
                # Other tables' posts do not wait for a flood, or for slow work.
                with nullcontext() if waited or heavy else bot.sender.prioritise_replies():
                    if address or look_up:
                        await find_game(request)
                    answer: Answer = await awaited(handler(request))
                    handled = True
                    if isinstance(answer, Command | Submit):
                        await _play(request, reply, Submit(answer) if isinstance(answer, Command) else answer)
                    else:
                        await _show(request, reply, answer)
        except Refused as refusal:
            await refuse(request, reply, refusal)
        except Exception as error:
            if handled and is_delivery_error(error):
                raise
            await apologise(request, reply, error)
    except DISCORD_TROUBLE as error:
        log.warning("Interaction %s could not be answered: %s", interaction.id, type(error).__name__)
    except Exception:
        log.exception("Incident %s, of which its user could not be told", interaction.id)
    finally:
        reply.close()


async def respond_to_choice(
    interaction: Interaction,
    address: Address,
    tree: app_commands.CommandTree[Any],
    by_verb: Callable[[Request, str], Answer | Awaitable[Answer]],
) -> None:
    """Runs the command or form that a disambiguation button stands for, with all of its usual checks."""
    try:
        call, command = await disambiguation.take_choice(interaction, address, tree)
        options = await _options(interaction, command.parameters, call) if command else {}
    except (Refused, SQLAlchemyError) as error:
        await respond(interaction, partial(_fail, error), look_up=False)
        return
    if command:
        await command.callback(command.binding, interaction, **options)
        return
    form = Address.parse(call.name)

    def submit(request: Request) -> Answer | Awaitable[Answer]:
        request.answers = call.values
        return by_verb(request, form.verb)

    await respond(interaction, submit, address=form)


async def _options(
    interaction: Interaction, parameters: list[app_commands.Parameter], call: disambiguation.Call
) -> dict[str, Any]:
    """The call's values as a command's keyword arguments."""
    options = {}
    for option in parameters:
        if (value := call.values.get(option.display_name)) is not None:
            is_user = option.type is AppCommandOptionType.user
            try:
                options[option.name] = await interaction.client.fetch_user(int(value)) if is_user else value
            except DISCORD_TROUBLE:
                raise Unavailable("Discord would not tell me who that member is. Give the command again.") from None
    return options


def _fail(error: Exception, request: Request) -> Answer:
    raise error


async def find_game(request: Request) -> None:
    """Finds the game: a command's by its channel, and a button's, menu's or form's by its id."""
    interaction, address, record = request.interaction, request.address, None
    if address is None:
        record = await threads.game_of(interaction)
    else:
        request.prompt, request.arg, request.answers = address.prompt, address.arg, forms.answers(interaction.data)
    if address and address.game_id:
        record = await request.bot.loader.game(address.game_id)
        if record is None or interaction.guild_id not in (None, record.guild_id):
            raise NotFound(GONE)
    if record:
        await request.enter(record)
        if request.prompt:
            require_fresh(record.rules, record.state, request.prompt)
        # Prose can reach the channel with no move, as a correction does.
        if not request.may_write and request.typed.keys() & forms.PROSE:
            request.require_write_access()


async def _play(request: Request, reply: Reply, submit: Submit) -> None:
    """Takes a command to the writer, and answers with its post, or with the question that it must first ask."""
    interaction, bot = request.interaction, request.bot
    request.require_write_access(submit.command)
    submit = prose.with_story(request, submit)
    if not (submit.opens or isinstance(submit.command, _PLACES_A_GAME)):
        request.found = await threads.entered(interaction, request.found)
    move = _move_of(request, reply, submit)
    try:
        receipt = await bot.writer.play(move)
    except Repeated:
        if submit.confirms:
            raise Duplicate(drafts.DONE) from None
        return
    except (Refused, Unconfirmed) as objection:
        # What is said next may link to one of the game's rooms, or need a button of its own.
        if move.game_id is None:
            request.found = await bot.loader.game_in(move.channel_id or 0)
        if isinstance(objection, Refused):
            raise
        await reply.privately(to_messages(await drafts.ask(request, submit, str(objection)), request.found))
        return
    try:
        await _report(request, reply, submit, receipt)
        if submit.aside:
            await reply.privately(to_messages(Post(submit.aside), receipt.record))
    except Exception as error:
        if is_delivery_error(error):
            raise
        log.exception("Incident %s", interaction.id)
        taken = f"That was taken, but I could not show the result. Try /board. Incident `{interaction.id}`."
        with suppress(*DISCORD_TROUBLE):
            await reply.privately(to_messages(Post(taken), None))
    finally:
        if receipt.claimed:
            bot.sender.release(receipt.claimed, receipt.record)


def _move_of(request: Request, reply: Reply, submit: Submit) -> Submission:
    interaction = request.interaction
    in_public = not (submit.then or reply.on_a_page or submit.command.anonymous)
    return Submission(
        game_id=interaction.id if submit.opens else request.found.id if request.found else None,
        command=submit.command,
        user_id=interaction.user.id,
        # Two clicks on one Confirm are one request.
        request=submit.confirms or interaction.id,
        channel_id=interaction.channel_id,
        prompt=request.prompt,
        confirmed=submit.confirms is not None,
        moderator=request.moderator,
        muted_in=MAIN_ROOM if request.access and not request.access.write else None,
        guest=submit.guest,
        answers="privately" if submit.private else "nothing" if submit.then else "here" if in_public else "if private",
        opens=submit.opens,
    )


async def _report(request: Request, reply: Reply, submit: Submit, receipt: Receipt) -> None:
    record, item = receipt.record, receipt.claimed
    told = request.bot.transport.render(item, record) if item else []
    if item and told and not item.to.secret and await request.bot.sender.turn(item) and not reply.late:
        # Counted first, so that the sender looks for the post unless Discord says where it is.
        item.attempts += 1
        if message_id := await reply.publicly(told[0]):
            item.messages.append((request.interaction.channel_id or 0, message_id))
            item.status = "sent" if len(told) == 1 else "waiting"
        return
    page = to_messages(await awaited(submit.then(replace(request, found=record))), record) if submit.then else []
    if item and told and item.to.secret:
        await reply.privately(told + page)
        item.status = "sent"
        return
    posted = [other for other in receipt.items if not other.to.secret and (told or other is not item)]
    rooms = [room_link(other.to.number) for other in posted]
    # The page that this replaces had buttons, and whoever plays by them needs a way on.
    done = Post(f"Posted in {rooms[0]}." if rooms else "Noted.", buttons=[MY_TURN] if reply.on_a_page else [])
    await reply.privately(page or to_messages(done, record))


async def _show(request: Request, reply: Reply, answer: Answer) -> None:
    """Any answer but a move."""
    interaction = request.interaction
    if isinstance(answer, PublicReply):
        request.require_write_access()
        # A deferral is private, so it is filled first, and the whole answer follows it.
        if late := reply.late:
            await reply.privately(to_messages(Post("Posted below."), None))
        else:
            await reply.publicly(answer.messages[0])
        for outgoing in answer.messages if late else answer.messages[1:]:
            await interaction.followup.send(**await outgoing.to_send())
    elif isinstance(answer, Form):
        # Discord does not let one form be answered with another.
        if interaction.type is discord.InteractionType.modal_submit:
            raise Malformed("That form lacked something that I need, so nothing has changed.")
        if reply.late:
            raise Unavailable("I was too slow to open the form. Nothing has changed: please try again.")
        for field in answer.fields:
            # Discord would be sent only what fits the box, and the rest would be lost.
            if isinstance(field, Ask):
                within(field.default, field.name, field.limit)
        game_id = request.found.id if request.found else 0
        modal = forms.modal(answer, game_id)
        request.bot.forms.keep((interaction.user.id, modal.custom_id), answer)
        await reply.form(modal)
    elif isinstance(answer, Post):
        await reply.privately(to_messages(answer, request.found))
    elif isinstance(answer, list):
        await reply.privately(packed(outgoing for post in answer for outgoing in to_messages(post, request.found)))
