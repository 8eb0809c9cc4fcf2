"""The types of slash commands' options, and helpers for reading and suggesting their values."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, TypeVar

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.messages.components import MOST_CHOICES
from dreadpost.messages.post import Choice
from dreadpost.messages.text import clip, length
from dreadpost_rules.model import Malformed
from dreadpost_rules.names import fold, split

T = TypeVar("T")
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

# Discord's own ceiling. The rules' limits are lower, and their refusals hand the text back.
Text = app_commands.Range[str, 1, 6000]
Line = app_commands.Range[str, 1, 1000]


def given(**options: object) -> dict[str, str]:
    return {name: str(value) for name, value in options.items() if value is not None}


def needed(value: T | None, option: str, what: str) -> T:
    if value is None:
        raise Malformed(f"Give the command again with its “{option}” option, to say {what}.")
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
