"""Writes docs/commands.md from the real command tree and command line. `make docs` runs it."""

import asyncio
from pathlib import Path

import click

from dreadpost.cli import game_commands, main
from dreadpost.cogs import offline_bot
from dreadpost.plugin.interface import PLUGINS, command_owners

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
SUBCOMMAND, GROUP, SLASH = 1, 2, 1
SWITCH = 5
SHARED = "Every game"
BOT = asyncio.run(offline_bot())
HEAD = """\
# Commands

<!-- Written by `make docs`. Change the commands' own descriptions, not this page. -->

Options in **bold** are required. A command that lacks something else that it needs opens a form.

This page names every option, and describes those that are True or False. Discord describes them all as you type, and
so do `/help topic:/game new` and `dreadpost verify --help`, for any command.
"""


def payload():
    """What Discord is sent."""
    return [command.to_dict(BOT.tree) for command in BOT.tree.get_commands()]


def leaves(nodes, path=()):
    """Each slash command's full name, with its part of the payload."""
    for node in nodes:
        name, children = (*path, node["name"]), node.get("options", [])
        if children and children[0]["type"] in (SUBCOMMAND, GROUP):
            yield from leaves(children, name)
        elif path or node["type"] == SLASH:
            yield " ".join(name), node


def page():
    owners, described = command_owners(BOT), set()
    sections = {title: [] for title in (SHARED, *(plugin.rules.title for plugin in PLUGINS.values()))}
    for name, node in sorted(leaves(payload()), key=lambda leaf: leaf[0]):
        title = PLUGINS[owners[name]].rules.title if name in owners else SHARED
        does = node["description"].removeprefix("Zombie: ").removeprefix("Teen Slasher: ")
        options = _slash_options(node.get("options", []), described)
        sections[title].append((f"`/{name}`", does[0].upper() + does[1:], options))
    parts = [HEAD, *(_table(title, rows) for title, rows in sections.items())]
    if menus := [f"**{node['name']}**" for node in payload() if node["type"] != SLASH]:
        parts.append(f"## On a message\n\nHold or right-click it, and choose Apps: {', '.join(menus)}.\n")
    shell = [_shell("dreadpost", main), *(_shell(f"dreadpost {n}", c) for n, c in sorted(main.commands.items()))]
    for name, by_game in game_commands().items():
        shell += [_shell(f"dreadpost {name}" + f" --game {g}" * bool(n), c) for n, (g, c) in enumerate(by_game.items())]
    return "\n".join([*parts, _table("The command line", shell)])


def _slash_options(options, described):
    """Adds to `described`, so that a switch that several commands share is described only at the first."""
    named, switches = [], []
    for option in options:
        line = f"{_named(option)}: {option['description']}"
        if option["type"] == SWITCH and line not in described:
            described.add(line)
            switches.append(line)
        else:
            named.append(_named(option))
    return "<br>".join(filter(None, [", ".join(named), *switches]))


def _named(option):
    name = f"**`{option['name']}`**" if option.get("required") else f"`{option['name']}`"
    choices = ", ".join(choice["name"] for choice in option.get("choices", []))
    return f"{name} ({choices})" if choices else name


def _shell(name, command):
    context = click.Context(command)
    arguments = [each.make_metavar(context) for each in command.params if isinstance(each, click.Argument)]
    flags = (flag for each in command.params for flag in each.opts if flag.startswith("--"))
    options = ", ".join(f"`{flag}`" for flag in flags)
    return f"`{' '.join([name, *arguments])}`", command.help, options


def _table(title, rows):
    cells = ([" ".join(cell.split()).replace("|", "\\|").replace(" * ", " \\* ") for cell in row] for row in rows)
    body = "".join(f"| {' | '.join(row)} |\n" for row in cells)
    return f"## {title}\n\n| Command | What it does | Options |\n|---|---|---|\n{body}"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
