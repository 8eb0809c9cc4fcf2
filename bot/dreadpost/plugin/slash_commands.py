"""Slash commands and message menus, made from handlers like those of buttons."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.request import Answer
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import register

H = TypeVar("H", bound=Callable[..., Answer | Awaitable[Answer]])


def slash(
    name: str, description: str, *, anywhere: bool = False, look_up: bool = True, heavy: bool = False
) -> Callable[[H], H]:
    """Registers a handler as the command of this full name, such as "game undo", and leaves it as it is.

    Its parameters after the request are the command's options. `look_up` and `heavy` are those of `respond`.
    """

    def decorate(handler: H) -> H:
        # discord.py reads the options, and what its own decorators say of them, from the wrapped function.
        @wraps(handler)
        async def callback(interaction: Interaction, **options: object) -> None:
            await respond(interaction, lambda request: handler(request, **options), look_up=look_up, heavy=heavy)

        parent, _, own = name.rpartition(" ")
        made = app_commands.Command[Any, ..., None](name=own, description=description, callback=callback)
        register(made if anywhere or parent else app_commands.guild_only(made), parent)
        return handler

    return decorate


def message_menu(name: str) -> Callable[[H], H]:
    """Registers a handler of a request and a message as an entry of the Apps menu."""

    def decorate(handler: H) -> H:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            await respond(interaction, lambda request: handler(request, message))

        register(app_commands.guild_only(app_commands.ContextMenu(name=name, callback=callback)))
        return handler

    return decorate
