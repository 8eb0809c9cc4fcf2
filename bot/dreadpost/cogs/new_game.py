"""/game new and /game join, whose options depend on which games are installed."""

from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.cogs.lobby import join_game
from dreadpost.engine.moves import Opening
from dreadpost.interactions import permissions, places
from dreadpost.interactions.attachments import sheet_text
from dreadpost.interactions.options import Line, Suggester, given, matching
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Choice
from dreadpost.messages.text import lines
from dreadpost.pages.settings import pace_as_read, read_pace
from dreadpost.plugin.cog import AnyHandler, Cog, slash
from dreadpost.plugin.interface import PLUGINS, GamePlugin, Setup, plugin_of
from dreadpost.plugin.options import Option, merged
from dreadpost_rules.model import Malformed, NotFound
from dreadpost_rules.names import listed

TITLE = Option("title", "What to call it")
PACE = Option(
    "pace", "Time for each move: 24h, 90m, 2 days, 20:00 New York, live or manual. Each game has its own default"
)


def new_game_cog(games: Mapping[str, GamePlugin[Any]]) -> type[Cog]:
    which = Option("game", "Which game to play", choices=list(games))

    class NewGameCog(Cog):
        @slash("game new", "Open a game here, for others to join. Threads and forum posts work too", look_up=False)
        @_options([which, TITLE, PACE, *merged({name: each.new_options for name, each in games.items()})], which)
        async def new(self, request: Request, /, **options: object) -> Answer:
            return await _new(request, await _as_text(options))

        @slash("game join", "Make a character. With no options, it opens a form")
        @_options(merged({name: each.join_options for name, each in games.items()}))
        async def join(self, request: Request, /, **options: object) -> Answer:
            typed = await _as_text(options)
            _require_known(typed, plugin_of(request).join_options, request.record.rules.title)
            return join_game(request, typed)

    return NewGameCog


def _options(options: list[Option], required: Option | None = None) -> Callable[[AnyHandler], AnyHandler]:
    """Gives a method these as its parameters, from which discord.py reads a command's options."""
    parameters = [Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("_self", "_request")]
    for option in options:
        kind = Line if option.kind is str and not option.choices else option.kind
        default = Parameter.empty if option is required else None
        parameters.append(Parameter(option.name, Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    choices = {o.name: [app_commands.Choice(name=each, value=each) for each in o.choices] for o in options if o.choices}

    def decorate(method: AnyHandler) -> AnyHandler:
        method.__dict__["__signature__"] = Signature(parameters)
        app_commands.describe(**{option.name: option.description for option in options})(method)
        app_commands.choices(**choices)(method)
        return app_commands.autocomplete(**{o.name: _suggesting(o) for o in options if o.suggestions})(method)

    return decorate


async def _as_text(options: dict[str, object]) -> dict[str, str]:
    files = {name: await sheet_text(file) for name, file in options.items() if isinstance(file, discord.Attachment)}
    return given(**{name: value for name, value in (options | files).items() if value is not False})


def _suggesting(option: Option) -> Suggester:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return matching(typed, (Choice(value, label) for value, label in option.suggestions.items()))

    return suggest


async def _new(request: Request, options: dict[str, str]) -> Answer:
    interaction, plugin = request.interaction, PLUGINS[options.pop("game")]
    places.require_writable(interaction, None)
    title, pace = options.pop("title", None), await read_pace(request, options.pop("pace", None))
    _require_known(options, plugin.new_options, plugin.rules.title)
    setup = Setup(title, pace or plugin.usual_pace(options), options)
    missed = permissions.missed(interaction.app_permissions)
    note = f"The game will work, but better if a moderator gives me {listed(missed)}." if missed else ""
    opens = Opening(plugin.rules, interaction.guild_id or 0)
    return Submit(plugin.opening(setup), opens=opens, aside=lines(pace_as_read(pace), note))


def _require_known(options: dict[str, str], known: Sequence[Option], title: str) -> None:
    takes = {option.name: option.choices for option in known}
    if foreign := [name for name in options if name not in takes]:
        instead = f" It takes {listed(takes)}." if takes else ""
        raise NotFound(f"{title} has no {listed(foreign, 'or')}, so leave that out.{instead}")
    for name, value in options.items():
        if takes[name] and value not in takes[name]:
            raise Malformed(f"In {title}, {name} is {listed(takes[name], 'or')}.")
