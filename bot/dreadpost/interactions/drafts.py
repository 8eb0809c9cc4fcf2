"""Keeps a command for its Confirm button, and a refused form for Try again."""

from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy.exc import SQLAlchemyError

from dreadpost.interactions.request import Request, Submit
from dreadpost.messages import forms
from dreadpost.messages.post import AMBER, Address, Button, Form, Post, confirmation
from dreadpost.messages.text import paragraphs, plain
from dreadpost.store import drafts
from dreadpost.wallclock import now
from dreadpost_rules.game import Command
from dreadpost_rules.model import Duplicate, Stale

CANCELLED = "Cancelled. Nothing has changed."
DONE = "That has been done already. /board shows how things stand."


async def ask(request: Request, submit: Submit, question: str) -> Post:
    body = {"command": submit.command.packed(), "private": submit.private, "guest": submit.guest}
    key = await keep(request, body | {"typed": request.typed})
    # The answer is to the game as it stands now, so it goes stale with this day or scene.
    prompt = request.prompt or next((wait.prompt for wait in request.table.waits), request.table.phase)
    yes, no = confirmation("confirm", key, prompt)
    return Post(plain(question), AMBER, buttons=[yes, no._replace(verb="discard", arg=key)])


async def confirm(request: Request) -> Submit:
    if not (body := await fetch(request)):
        raise Stale("That question is out of date. Give the command again.")
    if "done" in body:
        raise Duplicate(DONE)
    return Submit(Command.unpack(body["command"]), body["private"], guest=body["guest"], confirms=request.numbers()[0])


async def discard(request: Request) -> Post:
    return Post(paragraphs(CANCELLED, await typed_earlier(request)))


async def typed_earlier(request: Request) -> str:
    """What was typed for the command that this button asks about, to hand back."""
    return forms.hand_back((await fetch(request)).get("typed", {}))


async def try_again(request: Request, address: Address, *, storing: bool) -> Button:
    """A button that reopens a form filled in, since Discord empties it. Kept in memory if it cannot be stored."""
    interaction, recent = request.interaction, request.bot.forms
    form = forms.filled_in(recent.get((interaction.user.id, str(address))), address, interaction.data)
    again = Button("Try again", "reopen", address.prompt, str(interaction.id), "primary")
    with suppress(SQLAlchemyError):
        if storing:
            await keep(request, {"form": _form_format().dump_python(form, mode="json")})
            return again
    recent.keep((interaction.user.id, again.arg), form)
    return again


async def reopen(request: Request) -> Form:
    if form := request.bot.forms.get((request.interaction.user.id, request.arg)):
        return form
    if body := await fetch(request):
        return _form_format().validate_python(body["form"])
    raise Stale("I no longer have that form. Open it again: what you typed is in the message with this button.")


@cache
def _form_format() -> TypeAdapter[Form]:
    return TypeAdapter(Form)


async def keep(request: Request, body: dict[str, Any]) -> str:
    interaction, game_id = request.interaction, request.found.id if request.found else None
    await request.bot.writer.write(
        lambda db: drafts.keep(db, interaction.id, game_id, interaction.user.id, now(), body)
    )
    return str(interaction.id)


async def fetch(request: Request) -> dict[str, Any]:
    key = int(request.arg) if request.arg.isdecimal() else 0
    return await request.bot.database.read(drafts.fetch, key, request.interaction.user.id) or {}
