"""Cogs, and the decorators that declare their slash commands, message menus and verbs."""

import sys
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack
from copy import copy
from functools import partial, wraps
from typing import Any, ClassVar, NamedTuple, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from dreadpost.client import Interaction
from dreadpost.interactions.request import Answer, Handler, Request
from dreadpost.interactions.respond import respond

AnyHandler = Callable[..., Answer | Awaitable[Answer]]
MenuHandler = Callable[[Request, discord.Message], Awaitable[Answer]]
H = TypeVar("H", bound=AnyHandler)
SlashCommand = app_commands.Command[Any, ..., None] | app_commands.Group
# The attribute under which a class or a module keeps what was declared in it.
DECLARED = "__declared__"


class Slash(NamedTuple):
    """A command or a group. `parent` is the full name of the group that it is in, if any."""

    parent: str
    command: SlashCommand


class Verb(NamedTuple):
    name: str
    handler: AnyHandler
    heavy: bool = False


class Cog(commands.Cog):
    """A discord.py Cog whose handlers take a `Request` and return an `Answer`.

    discord.py lets only one Cog fill a group. These can all add to one, as every game may to /gm.
    """

    declared: ClassVar[list[Slash | Verb]] = []
    # The buttons, menus and forms of every game that a plain function answers. A method takes `@verb`.
    verbs: ClassVar[Mapping[str, Handler]] = {}
    # The entries of a message's Apps menu.
    menus: ClassVar[Mapping[str, MenuHandler]] = {}

    def __init_subclass__(cls) -> None:
        cls.declared = [each for base in reversed(cls.__mro__) for each in vars(base).get(DECLARED, ())]

    @classmethod
    def verb_names(cls) -> list[str]:
        return [*cls.verbs, *(each.name for each in cls.declared if isinstance(each, Verb))]

    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        methods = (each for each in self.declared if isinstance(each, Verb))
        self.bound_verbs = {each.name: each._replace(handler=partial(each.handler, self)) for each in methods}
        self.bound_verbs |= {name: Verb(name, handler) for name, handler in self.verbs.items()}

    async def cog_load(self) -> None:
        """Adds all of its commands to the tree, or none."""
        with ExitStack() as added:
            for each in self.declared:
                if isinstance(each, Slash):
                    self._add_slash(each, added)
            for name, handler in self.menus.items():
                self._add_menu(name, handler, added)
            self._added = added.pop_all()

    async def cog_unload(self) -> None:
        self._added.close()

    def _add_slash(self, declared: Slash, added: ExitStack) -> None:
        parent: Any = self.bot.tree
        for name in declared.parent.split():
            if not isinstance(parent := parent.get_command(name), app_commands.Group):
                raise ValueError(f"there is no group called {declared.parent!r}")
        command = declared.command
        if taken := parent.get_command(command.name):
            raise ValueError(f"there is a command called {taken.qualified_name!r} already")
        # Each bot gets its own, since a tree changes what it is given.
        if isinstance(command, app_commands.Group):
            command = app_commands.guild_only(app_commands.Group(name=command.name, description=command.description))
        else:
            command = copy(command)
            command.binding = self
        command.extras = {"cog": self}
        # First, because a group that is full raises only after it has taken the command.
        added.callback(parent.remove_command, command.name)
        # The bot cannot run a game where only a user has installed it.
        parent.add_command(app_commands.guild_install(command))

    def _add_menu(self, name: str, handler: MenuHandler, added: ExitStack) -> None:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            await respond(interaction, lambda request: handler(request, message))

        menu = app_commands.ContextMenu(name=name, callback=callback)
        self.bot.tree.add_command(app_commands.guild_install(app_commands.guild_only(menu)))
        added.callback(self.bot.tree.remove_command, menu.name, type=menu.type)


def find_verb(bot: commands.Bot, name: str) -> Verb | None:
    """The verb of this name that works in every game."""
    cogs = (cog for cog in bot.cogs.values() if isinstance(cog, Cog))
    return next((cog.bound_verbs[name] for cog in cogs if name in cog.bound_verbs), None)


def slash(
    name: str, description: str, *, anywhere: bool = False, look_up: bool = True, heavy: bool = False
) -> Callable[[H], H]:
    """Declares a Cog's method, or a game's function, as the command of this full name, such as "game undo".

    Its parameters after the request are the command's options. `look_up` and `heavy` are those of `respond`.
    """
    declarations, is_method = _callers_scope()

    def decorate(handler: H) -> H:
        # discord.py reads the options, and what its own decorators say of them, from the wrapped function.
        @wraps(handler)
        async def callback(cog: Cog, interaction: Interaction, /, **options: object) -> None:
            bound = partial(handler, cog, **options) if is_method else partial(handler, **options)
            await respond(interaction, bound, look_up=look_up, heavy=heavy)

        parent, _, own = name.rpartition(" ")
        command = app_commands.Command[Any, ..., None](name=own, description=description, callback=callback)
        declarations.append(Slash(parent, command if anywhere else app_commands.guild_only(command)))
        return handler

    return decorate


def group(name: str, description: str) -> None:
    """Declares a group by its full name, such as "gm threat". It comes before its commands."""
    parent, _, own = name.rpartition(" ")
    _callers_scope()[0].append(Slash(parent, app_commands.Group(name=own, description=description)))


def verb(name: str, *, heavy: bool = False) -> Callable[[H], H]:
    """Declares a Cog's method as the handler of the buttons, menus and forms with this verb, in every game."""
    declarations, _ = _callers_scope()

    def decorate(handler: H) -> H:
        declarations.append(Verb(name, handler, heavy))
        return handler

    return decorate


def _callers_scope() -> tuple[list[Slash | Verb], bool]:
    """The declarations of the class body, or else the module, that called our caller, and whether it is a class.

    `group(...)` is a bare statement, so it has no function to mark and no name to be found under.
    """
    frame = sys._getframe(2)
    in_class = "__qualname__" in frame.f_locals
    return (frame.f_locals if in_class else frame.f_globals).setdefault(DECLARED, []), in_class
