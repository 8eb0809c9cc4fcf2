"""Where modules register their slash commands and verbs, and how those get their suggestions."""

from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.request import Handler
from dreadpost.messages.components import MOST_CHOICES
from dreadpost.messages.post import Choice
from dreadpost.messages.text import clip, length
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, split

H = TypeVar("H", bound=Handler)
T = TypeVar("T")
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

# Discord's own ceiling. The rules' limits are lower, and their refusals hand the text back.
Text = app_commands.Range[str, 1, 6000]
Line = app_commands.Range[str, 1, 1000]

TopLevel = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
COMMANDS: list[TopLevel] = []
# Buttons, menus and forms that work in every game. A game's own are in its GamePlugin.
VERBS: dict[str, Handler] = {}
# Those of them whose work is slow, and is done singly for each user.
HEAVY_VERBS: set[str] = set()


def register(made: TopLevel, parent: str = "") -> None:
    """`parent` is the full name of its group, if it has one."""
    groups = {
        each.qualified_name: each for each in (*COMMANDS, *_subcommands()) if isinstance(each, app_commands.Group)
    }
    if parent:
        assert not isinstance(made, app_commands.ContextMenu)
        groups[parent].add_command(made)
        return
    if any(made.name == other.name for other in COMMANDS):
        raise ValueError(f"there is a command called {made.name!r} already")
    # The bot cannot run a game where only a user has installed it.
    COMMANDS.append(app_commands.guild_install(made))


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Takes back whatever was registered inside, if that ends in an exception."""
    tops, verbs = list(COMMANDS), set(VERBS)
    nested = _subcommands()
    try:
        yield
    except Exception:
        COMMANDS[:] = tops
        for name in VERBS.keys() - verbs:
            del VERBS[name]
        for each in _subcommands() - nested:
            if each.parent:
                each.parent.remove_command(each.name)
        raise


def full_names() -> frozenset[str]:
    return frozenset(each.qualified_name for each in (*COMMANDS, *_subcommands()))


def _subcommands() -> set[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    return {each for top in COMMANDS if isinstance(top, app_commands.Group) for each in top.walk_commands()}


def group(name: str, description: str) -> None:
    """By its full name, such as "gm threat". It comes before its commands."""
    parent, _, own = name.rpartition(" ")
    register(app_commands.Group(name=own, description=description, guild_only=not parent), parent)


def verb(name: str, *, heavy: bool = False) -> Callable[[H], H]:
    def decorate(handler: H) -> H:
        if VERBS.setdefault(name, handler) is not handler:
            raise ValueError(f"there is a verb called {name!r} already")
        if heavy:
            HEAVY_VERBS.add(name)
        return handler

    return decorate


group("game", "Open, join and run a game")
group("gm", "The GM's desk")


def given(**options: object) -> dict[str, str]:
    return {name: str(value) for name, value in options.items() if value is not None}


def needed(value: T | None, option: str, what: str) -> T:
    if value is None:
        raise Refused(f"Give the command again with its “{option}” option, to say {what}.")
    return value


def matching(typed: str, choices: Iterable[Choice], *, listing: bool = False) -> list[app_commands.Choice[str]]:
    """With `listing`, the option is a list with commas between, and its last item is the one completed."""
    done = split(typed) if listing else []
    if listing:
        typed = "" if typed.rstrip().endswith(",") or not done else done.pop()
    unused = list(choices)
    for item in done:
        # Twins, such as two unnamed tools, are used up one at a time.
        if used := next((choice for choice in unused if fold(choice.value).startswith(fold(item))), None):
            unused.remove(used)
    found = {
        ", ".join([*done, choice.value]): ", ".join([*done, choice.label])
        for choice in unused
        if fold(typed) in fold(choice.label)
    }
    fitting = [(value, label) for value, label in found.items() if length(value) <= 100][:MOST_CHOICES]
    return [app_commands.Choice(name=clip(label, 100), value=value) for value, label in fitting]
