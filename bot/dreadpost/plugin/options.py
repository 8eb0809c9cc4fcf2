"""The options that games add to `/game new` and `/game join`."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import discord

from dreadpost.messages.text import clip

MOST_OPTIONS, DESCRIPTION_LIMIT = 25, 100


class Option(NamedTuple):
    """Always optional. Whatever its type, the game gets it as text: a switch if on, and a file as a sheet."""

    name: str
    description: str
    kind: type[str | int | bool | discord.Attachment] = str
    # The only values that it takes.
    choices: Sequence[str] = ()
    # Values for autocomplete, with their labels. Others can be typed.
    suggestions: Mapping[str, str] = {}


def merged(by_game: Mapping[str, Sequence[Option]], taken: Collection[str] = ()) -> list[Option]:
    """One option for each name, described for each game that has it. Raises if Discord could not take them."""
    owners: dict[str, dict[str, Option]] = {}
    for game, options in by_game.items():
        for option in options:
            owners.setdefault(option.name, {})[game] = option
    if len(owners) + len(taken) > MOST_OPTIONS:
        raise ValueError(f"a command has room for only {MOST_OPTIONS} options")
    found = []
    for name, each in owners.items():
        if name in taken or len({(option.kind, bool(option.choices)) for option in each.values()}) > 1:
            raise ValueError(f"the option {name!r} is in use, with another type")
        if not (name.isidentifier() and name.islower() and len(name) <= 32):
            raise ValueError(f"the option {name!r} needs a name of up to 32 small letters")
        games: dict[str, list[str]] = {}
        for game, option in each.items():
            games.setdefault(option.description, []).append(game)
        described = [
            words if len(names) == len(by_game) else f"{', '.join(names).capitalize()}: {words}"
            for words, names in games.items()
        ]
        found.append(
            next(iter(each.values()))._replace(
                description=clip(". ".join(described), DESCRIPTION_LIMIT),
                choices=list(dict.fromkeys(choice for option in each.values() for choice in option.choices)),
                suggestions={key: label for option in each.values() for key, label in option.suggestions.items()},
            )
        )
    return found
