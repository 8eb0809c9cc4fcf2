"""What the buttons of readings.py do."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from discord import AppCommandOptionType, app_commands
from sqlalchemy import Connection, delete
from sqlalchemy.exc import SQLAlchemyError

from dreadpost.client import Interaction
from dreadpost.inputs.readings import CARRIED, Call
from dreadpost.interactions.refusals import DISCORD_TROUBLE
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.respond import respond
from dreadpost.messages.post import Address
from dreadpost.store import drafts
from dreadpost.store.schema import draft
from dreadpost_rules.model import Refused


async def carry_on(
    interaction: Interaction,
    address: Address,
    tree: app_commands.CommandTree[Any],
    by_verb: Callable[[Request, str], Answer | Awaitable[Answer]],
) -> None:
    """Takes the way that the command or form would have taken, with all of its checks."""
    id_, place = map(int, address.arg.split("/"))

    def take(connection: Connection) -> Call | None:
        if body := drafts.fetch(connection, id_, interaction.user.id):
            connection.execute(delete(draft).where(draft.c.id == id_))
        return Call(*body["calls"][place]) if body else None

    commands: dict[str, Any] = {f"/{command.qualified_name}": command for command in tree.walk_commands()}
    try:
        call = await interaction.client.writer.write(take)
        if call is None or (call.name.startswith("/") and call.name not in commands):
            raise Refused("That question has been answered, or is out of date. Give the command again.")
        interaction.extras[CARRIED], command = call, commands.get(call.name)
        options = await _options(interaction, command.parameters, call) if command else {}
    except (Refused, SQLAlchemyError) as error:
        await respond(interaction, partial(_fail, error), look_up=False)
        return
    if command:
        await command.callback(interaction, **options)
        return
    form = Address.parse(call.name)

    def submit(request: Request) -> Answer | Awaitable[Answer]:
        request.answers = call.values
        return by_verb(request, form.verb)

    await respond(interaction, submit, address=form)


async def _options(interaction: Interaction, parameters: list[app_commands.Parameter], call: Call) -> dict[str, Any]:
    options = {}
    for option in parameters:
        if (value := call.values.get(option.display_name)) is not None:
            is_user = option.type is AppCommandOptionType.user
            try:
                options[option.name] = await interaction.client.fetch_user(int(value)) if is_user else value
            except DISCORD_TROUBLE:
                raise Refused("Discord would not tell me who that member is. Give the command again.") from None
    return options


def _fail(error: Exception, request: Request) -> Answer:
    raise error
