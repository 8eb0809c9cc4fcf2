"""The pages of /help, with one for each command in the tree."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from discord import app_commands

from dreadpost.messages.text import lines, plain

AnyCommand = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu


class Page(NamedTuple):
    heading: str
    text: str
    # The title of its game, where that is not the one being played here.
    game: str = ""
    is_command: bool = False
    # What else people call its subject: words and phrases, with commas between.
    keywords: str = ""

    @property
    def title(self) -> str:
        """Its heading, less any rule numbers."""
        return self.heading.partition(" (")[0]

    @property
    def name(self) -> str:
        return f"{self.game}: {self.heading}" if self.game and not self.is_command else self.heading


def command_pages(commands: Iterable[AnyCommand]) -> Iterator[Page]:
    for command in commands:
        if isinstance(command, app_commands.ContextMenu):
            how = f"Hold or right-click a message, and choose **Apps**, then **{command.name}**."
            yield Page(command.name, how, is_command=True)
        elif isinstance(command, app_commands.Group):
            inside = [each for each in command.walk_commands() if isinstance(each, app_commands.Command)]
            listed = (f"- `/{each.qualified_name}`: {plain(each.description)}" for each in inside)
            yield Page(f"/{command.qualified_name}", lines(f"{plain(command.description)}.", *listed), is_command=True)
            yield from command_pages(command.commands)
        else:
            options = (
                f"- `{option.display_name}`{' (needed)' * option.required}: {plain(option.description)}"
                for option in command.parameters
            )
            yield Page(f"/{command.qualified_name}", lines(f"{plain(command.description)}.", *options), is_command=True)
