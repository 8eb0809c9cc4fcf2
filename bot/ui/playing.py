"""Takes a command to the referee, and answers with its post, or with the question that it must first ask."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.store import drafts
from bot.table.moves import Move, Receipt, Repeated
from bot.ui.house import now
from bot.ui.letters import letters
from bot.ui.post import AMBER, Post, confirmation
from bot.ui.refusals import DISCORD_TROUBLE, unheard
from bot.ui.reply import Reply
from bot.ui.table_words import MY_TURN
from bot.ui.text import plain, room_link
from bot.ui.visit import Do, Visit, awaited
from rules.game import Command
from rules.model import Refused, Unconfirmed

log = logging.getLogger(__name__)


async def play(visit: Visit, reply: Reply, do: Do) -> None:
    interaction, house = visit.interaction, visit.house
    in_public = not (do.then or reply.on_a_page or do.command.anonymous)
    move = Move(
        interaction.id if do.opens else visit.found.id if visit.found else None,
        do.command,
        interaction.user.id,
        # Two clicks on one Confirm are one request.
        do.confirms or interaction.id,
        interaction.channel_id,
        visit.prompt,
        confirmed=do.confirms is not None,
        moderator=visit.moderator,
        guest=do.guest,
        answers="privately" if do.private else "nothing" if do.then else "here" if in_public else "if private",
        opens=do.opens,
    )
    try:
        receipt = await _refereed(move, visit)
    except Repeated:
        if do.confirms:
            raise Refused("That has been done already. /board shows how things stand.") from None
        return
    except Unconfirmed as question:
        await _ask(visit, reply, do, str(question))
        return
    try:
        await _report(replace(visit, found=receipt.record), reply, do, receipt)
        if do.aside:
            await reply.privately(letters(Post(do.aside), receipt.record))
    except Exception as error:
        if unheard(error):
            raise
        log.exception("Incident %s", interaction.id)
        taken = f"That was taken, but I could not show the result. Try /board. Incident `{interaction.id}`."
        with suppress(*DISCORD_TROUBLE):
            await reply.privately(letters(Post(taken), None))
    finally:
        if receipt.claimed:
            house.courier.release(receipt.claimed, receipt.record)


async def _refereed(move: Move, visit: Visit) -> Receipt:
    try:
        return await visit.house.referee.play(move)
    except (Refused, Unconfirmed):
        # What is said next may link to one of the game's rooms, or need a button of its own.
        if move.game_id is None:
            visit.found = await visit.house.finder.game_in(move.channel_id or 0)
        raise


async def _report(visit: Visit, reply: Reply, do: Do, receipt: Receipt) -> None:
    record, parcel = receipt.record, receipt.claimed
    told = visit.house.carrier.letters(parcel, record) if parcel else []
    if parcel and told and not parcel.to.secret and not reply.late:
        # Counted first, so that the courier looks for the post unless Discord says where it is.
        parcel.attempts += 1
        place, message = await reply.publicly(told[0])
        if message:
            parcel.messages.append((place, message))
            parcel.status = "sent" if len(told) == 1 else "waiting"
        return
    page = letters(await awaited(do.then(visit)), record) if do.then else []
    if parcel and told and parcel.to.secret:
        await reply.privately(told + page)
        parcel.status = "sent"
        return
    rooms = [room_link(other.to.number) for other in receipt.parcels if not other.to.secret]
    # The page that this replaces had buttons, and whoever plays by them needs a way on.
    done = Post(f"Posted in {rooms[0]}." if rooms else "Noted.", buttons=[MY_TURN] if reply.on_a_page else [])
    await reply.privately(page or letters(done, record))


async def _ask(visit: Visit, reply: Reply, do: Do, question: str) -> None:
    interaction, record = visit.interaction, visit.record
    body = {"command": do.command.packed(), "private": do.private, "guest": do.guest}
    await visit.house.referee.write(
        lambda db: drafts.keep(db, interaction.id, record.id, interaction.user.id, now(), body)
    )
    # The answer is to the game as it stands now, so it goes stale with this day or scene.
    prompt = visit.prompt or next((wait.prompt for wait in visit.table.waits), visit.table.phase)
    buttons = confirmation("confirm", str(interaction.id), prompt)
    await reply.privately(letters(Post(plain(question), AMBER, buttons=buttons), record))


async def confirm(visit: Visit) -> Do:
    body = await visit.house.database.read(drafts.fetch, int(visit.arg), visit.interaction.user.id)
    if body is None:
        raise Refused("That question is out of date. Give the command again.")
    return Do(Command.unpack(body["command"]), body["private"], guest=body["guest"], confirms=int(visit.arg))
