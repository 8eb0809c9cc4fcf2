"""Takes a command to the writer, and answers with its post, or with the question that it must first ask."""

import logging
from contextlib import suppress
from dataclasses import replace

from dreadpost.engine.moves import Move, Receipt, Repeated
from dreadpost.interactions.refusals import DISCORD_TROUBLE, unheard
from dreadpost.interactions.reply import Reply
from dreadpost.interactions.request import Request, Submit, awaited
from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.post import AMBER, Post, confirmation
from dreadpost.messages.table_words import MY_TURN
from dreadpost.messages.text import plain, room_link
from dreadpost.store import drafts
from dreadpost.wallclock import now
from dreadpost_rules.game import Command
from dreadpost_rules.model import Refused, Unconfirmed

log = logging.getLogger(__name__)


async def play(request: Request, reply: Reply, submit: Submit) -> None:
    interaction, bot = request.interaction, request.bot
    in_public = not (submit.then or reply.on_a_page or submit.command.anonymous)
    move = Move(
        interaction.id if submit.opens else request.found.id if request.found else None,
        submit.command,
        interaction.user.id,
        # Two clicks on one Confirm are one request.
        submit.confirms or interaction.id,
        interaction.channel_id,
        request.prompt,
        confirmed=submit.confirms is not None,
        moderator=request.moderator,
        guest=submit.guest,
        answers="privately" if submit.private else "nothing" if submit.then else "here" if in_public else "if private",
        opens=submit.opens,
    )
    try:
        receipt = await _written(move, request)
    except Repeated:
        if submit.confirms:
            raise Refused("That has been done already. /board shows how things stand.") from None
        return
    except Unconfirmed as question:
        await _ask(request, reply, submit, str(question))
        return
    try:
        await _report(replace(request, found=receipt.record), reply, submit, receipt)
        if submit.aside:
            await reply.privately(to_messages(Post(submit.aside), receipt.record))
    except Exception as error:
        if unheard(error):
            raise
        log.exception("Incident %s", interaction.id)
        taken = f"That was taken, but I could not show the result. Try /board. Incident `{interaction.id}`."
        with suppress(*DISCORD_TROUBLE):
            await reply.privately(to_messages(Post(taken), None))
    finally:
        if receipt.claimed:
            bot.sender.release(receipt.claimed, receipt.record)


async def _written(move: Move, request: Request) -> Receipt:
    try:
        return await request.bot.writer.play(move)
    except (Refused, Unconfirmed):
        # What is said next may link to one of the game's rooms, or need a button of its own.
        if move.game_id is None:
            request.found = await request.bot.loader.game_in(move.channel_id or 0)
        raise


async def _report(request: Request, reply: Reply, submit: Submit, receipt: Receipt) -> None:
    record, item = receipt.record, receipt.claimed
    told = request.bot.transport.render(item, record) if item else []
    if item and told and not item.to.secret and not reply.late:
        # Counted first, so that the sender looks for the post unless Discord says where it is.
        item.attempts += 1
        place, message = await reply.publicly(told[0])
        if message:
            item.messages.append((place, message))
            item.status = "sent" if len(told) == 1 else "waiting"
        return
    page = to_messages(await awaited(submit.then(request)), record) if submit.then else []
    if item and told and item.to.secret:
        await reply.privately(told + page)
        item.status = "sent"
        return
    rooms = [room_link(other.to.number) for other in receipt.items if not other.to.secret]
    # The page that this replaces had buttons, and whoever plays by them needs a way on.
    done = Post(f"Posted in {rooms[0]}." if rooms else "Noted.", buttons=[MY_TURN] if reply.on_a_page else [])
    await reply.privately(page or to_messages(done, record))


async def _ask(request: Request, reply: Reply, submit: Submit, question: str) -> None:
    interaction, record = request.interaction, request.record
    body = {"command": submit.command.packed(), "private": submit.private, "guest": submit.guest}
    await request.bot.writer.write(
        lambda db: drafts.keep(db, interaction.id, record.id, interaction.user.id, now(), body)
    )
    # The answer is to the game as it stands now, so it goes stale with this day or scene.
    prompt = request.prompt or next((wait.prompt for wait in request.table.waits), request.table.phase)
    buttons = confirmation("confirm", str(interaction.id), prompt)
    await reply.privately(to_messages(Post(plain(question), AMBER, buttons=buttons), record))


async def confirm(request: Request) -> Submit:
    body = await request.bot.database.read(drafts.fetch, int(request.arg), request.interaction.user.id)
    if body is None:
        raise Refused("That question is out of date. Give the command again.")
    return Submit(Command.unpack(body["command"]), body["private"], guest=body["guest"], confirms=int(request.arg))
