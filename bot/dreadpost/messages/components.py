"""Cards, buttons and menus as discord.py's items."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import discord
from discord import ui

from dreadpost.messages.post import Address, Button, Choice, Menu
from dreadpost.messages.text import clip

Item = ui.Item[Any]
Row = list[ui.Button[Any]] | list[ui.Select[Any]]

MOST_COMPONENTS, ROWS, ROW_WIDTH, MOST_CHOICES = 40, 5, 5, 25
# Where a quotation or a list ends. Some clients would draw the next line as part of it.
_BLOCK_END = re.compile(r"^(> .*(?=\n(?!> ))|(?:-|\d+\.) .*(?=\n(?!- |\d+\. | )))\n", re.MULTILINE)


def layout(items: Iterable[Item]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    # discord.py keeps no view that has stopped. Clicks are routed by their ids alone.
    view.stop()
    return view


def controls(found: Sequence[Row]) -> ui.View:
    """For the foot of an ordinary message."""
    view = ui.View(timeout=None)
    for number, row in enumerate(found):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def blocks(markdown: str, most: int) -> list[Item]:
    """Each paragraph is a block of its own, if that takes no more than `most` components."""
    found: list[Item] = []
    for paragraph in filter(str.strip, [markdown] if "```" in markdown else markdown.split("\n\n")):
        found += [ui.Separator(visible=False)] if found else []
        found += map(ui.TextDisplay, filter(str.strip, _BLOCK_END.sub("\\1\0", paragraph).split("\0")))
    return found if len(found) <= most else [ui.TextDisplay(markdown)]


def rows(game_id: int, menus: Sequence[Menu], buttons: Sequence[Button]) -> list[Row]:
    def address(item: Button | Menu) -> str:
        return str(Address(game_id, item.verb, item.prompt, item.arg))

    found: list[Row] = [
        [
            ui.Select(
                custom_id=address(menu),
                placeholder=clip(menu.placeholder, 150),
                options=offered,
                min_values=min(menu.least, len(offered)),
                max_values=min(menu.most, len(offered)),
            )
        ]
        for menu in menus
        if (offered := options(menu.choices, menu.most))
    ]
    # Discord refuses a whole message in which two controls have one id.
    left: Iterator[ui.Button[Any]] = (
        ui.Button(style=discord.ButtonStyle[button.style], label=clip(button.label, 80), custom_id=custom_id)
        for custom_id, button in {address(button): button for button in buttons}.items()
    )
    while len(found) < ROWS and (row := list(islice(left, ROW_WIDTH))):
        found.append(row)
    return found


def options(choices: Sequence[Choice], most: int) -> list[discord.SelectOption]:
    """Discord refuses a menu in which a value comes twice, or more are chosen than may be."""
    shown = list({choice.value: choice for choice in choices}.values())[:MOST_CHOICES]
    chosen = [choice for choice in shown if choice.chosen][:most]
    return [
        discord.SelectOption(
            label=clip(choice.label, 100),
            value=choice.value,
            description=clip(choice.description, 100) or None,
            default=choice in chosen,
        )
        for choice in shown
    ]
