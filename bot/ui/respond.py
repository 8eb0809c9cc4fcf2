"""The one path from a slash command, button, menu or form to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from inspect import isawaitable
from typing import Any, TypeVar

import aiohttp
import discord
from sqlalchemy.exc import OperationalError

from bot.store import drafts
from bot.store.games import Damaged
from bot.table.moves import Move, Receipt, Repeated
from bot.ui import forms
from bot.ui.house import Interaction, now
from bot.ui.letters import letters
from bot.ui.post import AMBER, Address, Ask, Button, Form, Post
from bot.ui.reply import Reply
from bot.ui.table_words import MY_TURN
from bot.ui.text import lines, paragraphs, plain, room_link
from bot.ui.visit import Aloud, Do, Handler, Visit
from rules.decide import require_fresh
from rules.game import Command
from rules.model import Elsewhere, Refused, Unconfirmed
from rules.names import within

log = logging.getLogger(__name__)

T = TypeVar("T")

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
            await _refuse(Visit(interaction, None), reply, str(refusal))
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
        answer = await _awaited(handler(visit))
        await _answer(visit, reply, answer)
    except Refused as refusal:
        where = f"Go to {room_link(refusal.room)}." if isinstance(refusal, Elsewhere) else ""
        # A refusal names commands, and somebody who plays by buttons needs a way on too.
        onward = [MY_TURN] if address and visit.found and not where else []
        await _refuse(visit, reply, lines(plain(str(refusal)), where), onward)
    except Exception as error:
        if answer is not None and _unheard(error):
            raise
        if damaged := _damaged(visit, error):
            log.exception("Game %s cannot be loaded", damaged)
            await _refuse(visit, reply, DAMAGED.format(damaged), way_out=damaged)
            return
        log.exception("Incident %s", interaction.id)
        cause = "I cannot save anything just now" if isinstance(error, OperationalError) else WENT_WRONG
        sorry = f"{cause}, and that was not taken. Try again in a minute."
        await _refuse(visit, reply, f"{sorry} If it goes on, give whoever hosts me incident `{interaction.id}`.")


def _damaged(visit: Visit, error: Exception) -> int | None:
    if isinstance(error, Damaged):
        return error.game_id
    return visit.found.id if visit.found and not visit.found.loads else None


def _unheard(error: Exception) -> bool:
    """No other answer would get through either. Where Discord has only refused this one, another can."""
    return isinstance(error, DISCORD_TROUBLE) and getattr(error, "status", None) not in (400, 413)


async def confirm(visit: Visit) -> Do:
    body = await visit.house.database.read(drafts.fetch, int(visit.arg), visit.interaction.user.id)
    if body is None:
        raise Refused("That question is out of date. Give the command again.")
    return Do(Command.unpack(body["command"]), body["private"], guest=body["guest"], confirms=int(visit.arg))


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
        await _play(visit, reply, answer if isinstance(answer, Do) else Do(answer))


async def _play(visit: Visit, reply: Reply, do: Do) -> None:
    interaction, house = visit.interaction, visit.house
    in_public = not (do.then or reply.on_a_page or do.command.anonymous)
    move = Move(
        interaction.id if do.opens else visit.record.id,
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
        receipt = await house.referee.play(move)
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
        if _unheard(error):
            raise
        log.exception("Incident %s", interaction.id)
        taken = f"That was taken, but I could not show the result. Try /board. Incident `{interaction.id}`."
        with suppress(*DISCORD_TROUBLE):
            await reply.privately(letters(Post(taken), None))
    finally:
        if receipt.claimed:
            house.courier.release(receipt.claimed, receipt.record)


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
    page = letters(await _awaited(do.then(visit)), record) if do.then else []
    if parcel and told and parcel.to.secret:
        await reply.privately(told + page)
        parcel.status = "sent"
        return
    rooms = [room_link(other.to.number) for other in receipt.parcels if not other.to.secret]
    await reply.privately(page or letters(Post(f"Posted in {rooms[0]}." if rooms else "Noted."), record))


async def _ask(visit: Visit, reply: Reply, do: Do, question: str) -> None:
    interaction, record = visit.interaction, visit.record
    body = {"command": do.command.packed(), "private": do.private, "guest": do.guest}
    await visit.house.referee.write(
        lambda db: drafts.keep(db, interaction.id, record.id, interaction.user.id, now(), body)
    )
    # The answer is to the game as it stands now, so it goes stale with this day or scene.
    prompt = visit.prompt or next((wait.prompt for wait in visit.table.waits), visit.table.phase)
    buttons = Button("Confirm", "confirm", prompt, str(interaction.id), "danger"), Button("Cancel", "cancel")
    await reply.privately(letters(Post(plain(question), AMBER, buttons=buttons), record))


async def _refuse(visit: Visit, reply: Reply, words: str, buttons: Sequence[Button] = (), *, way_out: int = 0) -> None:
    kept = [f"-# Your text, so that it is not lost:\n{plain(text)}" for text in _writing(visit.interaction.data)]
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


async def _awaited(value: T | Awaitable[T]) -> T:
    return await value if isawaitable(value) else value
