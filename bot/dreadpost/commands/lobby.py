"""Opening, joining, starting and ending a game."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.commands.settings import pace_as_read
from dreadpost.engine.moves import Opening
from dreadpost.interactions import permissions, places
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.tree import Line, Suggester, Text, given, matching, verb
from dreadpost.messages.post import Ask, Choice, Form
from dreadpost.messages.text import lines
from dreadpost.parsing import times
from dreadpost.plugin.interface import PLUGINS, Setup, plugin_of
from dreadpost.plugin.options import Option, merged
from dreadpost.plugin.private_pages import onward
from dreadpost.plugin.slash_commands import slash
from dreadpost_rules.model import Refused
from dreadpost_rules.names import TEXT_LIMIT, listed
from dreadpost_rules.table.ending import End, WriteEpilogue
from dreadpost_rules.table.lobby import Leave

TITLE = Option("title", "What to call it")
PACE = Option(
    "pace", "Time for each move: 24h, 90m, 2 days, 20:00 New York, live or manual. Each game has its own default"
)
WithOptions = Callable[[Request, dict[str, str]], Answer]


def add_game_commands() -> None:
    """`/game new` and `/game join`, whose options depend on which games are installed."""
    which = Option("game", "Which game to play", choices=list(PLUGINS))
    own = merged({name: plugin.new_options for name, plugin in PLUGINS.items()})
    description = "Open a game here, for others to join. Threads and forum posts work too"
    _add("new", description, [which, TITLE, PACE, *own], _new, opens=True)
    own = merged({name: plugin.join_options for name, plugin in PLUGINS.items()})
    _add("join", "Make a character. With no options, it opens a form", own, _join_with, opens=False)


def _add(name: str, description: str, options: list[Option], handle: WithOptions, *, opens: bool) -> None:
    def handler(request: Request, **typed: object) -> Answer:
        return handle(request, given(**{name: value for name, value in typed.items() if value is not False}))

    parameters = [Parameter("request", Parameter.POSITIONAL_OR_KEYWORD)]
    for option in options:
        kind = Line if option.kind is str and not option.choices else option.kind
        default = Parameter.empty if opens and option.name == "game" else None
        parameters.append(Parameter(option.name, Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    # discord.py reads a command's options from its handler's signature.
    handler.__dict__["__signature__"] = Signature(parameters)
    app_commands.describe(**{option.name: option.description for option in options})(handler)
    choices = {o.name: [app_commands.Choice(name=each, value=each) for each in o.choices] for o in options if o.choices}
    app_commands.choices(**choices)(handler)
    app_commands.autocomplete(**{option.name: _suggesting(option) for option in options if option.suggestions})(handler)
    slash(f"game {name}", description, look_up=not opens)(handler)


def _suggesting(option: Option) -> Suggester:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return matching(typed, (Choice(value, label) for value, label in option.suggestions.items()))

    return suggest


def _new(request: Request, options: dict[str, str]) -> Answer:
    interaction, plugin = request.interaction, PLUGINS[options.pop("game")]
    places.require_writable(interaction, None)
    title, pace = options.pop("title", None), options.pop("pace", None)
    _require_known(options, plugin.new_options, plugin.rules.title)
    setup = Setup(title, times.pace(pace) if pace else plugin.usual_pace(options), options)
    missed = permissions.missed(interaction.app_permissions)
    note = f"The game will work, but better if a moderator gives me {listed(missed)}." if missed else ""
    opens = Opening(plugin.rules, interaction.guild_id or 0)
    return Submit(plugin.opening(setup), opens=opens, aside=lines(pace_as_read(pace), note))


def _join_with(request: Request, options: dict[str, str]) -> Answer:
    _require_known(options, plugin_of(request).join_options, request.record.rules.title)
    return plugin_of(request).join(request, options)


def _require_known(options: dict[str, str], known: Sequence[Option], title: str) -> None:
    takes = {option.name: option.choices for option in known}
    if foreign := [name for name in options if name not in takes]:
        instead = f" It takes {listed(takes)}." if takes else ""
        raise Refused(f"{title} has no {listed(foreign, 'or')}, so leave that out.{instead}")
    for name, value in options.items():
        if takes[name] and value not in takes[name]:
            raise Refused(f"In {title}, {name} is {listed(takes[name], 'or')}.")


@verb("join")
@onward
def _join(request: Request) -> Answer:
    return plugin_of(request).join(request, {})


@verb("start")
@onward
@slash("game start", "Start the game, once everyone has joined")
def start(request: Request) -> Answer:
    return plugin_of(request).start(request)


@slash("game leave", "Take your character out of the game")
def leave(request: Request) -> Answer:
    return Leave()


@verb("end")
@slash("game end", "End the game for good")
def end(request: Request) -> Answer:
    return End()


@verb("epilogue")
@onward
@slash("epilogue", "After the end, tell what became of your character")
@app_commands.describe(text="Your epilogue. Leave it out for a larger box")
def epilogue(request: Request, text: Text = "") -> Answer:
    if text := text or request.text("text"):
        return WriteEpilogue(text=text)
    request.check(WriteEpilogue(text="…"))
    return Form("Epilogue", "epilogue", [Ask("text", "What becomes of you?", TEXT_LIMIT, long=True)])
