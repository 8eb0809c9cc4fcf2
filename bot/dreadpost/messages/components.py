"""Cards, buttons and menus as Discord's own JSON."""

import re
from collections.abc import Sequence
from itertools import islice

import discord

from dreadpost.discord_internals import Component
from dreadpost.messages.post import Address, Button, Choice, Menu
from dreadpost.messages.text import clip

ROW, BUTTON, MENU, TEXT, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 2, 3, 10, 12, 13, 14, 17
STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
MOST_COMPONENTS, ROWS, ROW_WIDTH, MOST_CHOICES = 40, 5, 5, 25
# Where a quotation or a list ends. Some clients would draw the next line as part of it.
_BLOCK_END = re.compile(r"^(> .*(?=\n(?!> ))|(?:-|\d+\.) .*(?=\n(?!- |\d+\. | )))\n", re.MULTILINE)


def text(markdown: str) -> Component:
    return {"type": TEXT, "content": markdown}


def image(url: str, alt: str) -> Component:
    return {"type": GALLERY, "items": [{"media": {"url": url}, "description": alt}]}


def file(name: str) -> Component:
    return {"type": FILE, "file": {"url": f"attachment://{name}"}}


def card(inside: list[Component], colour: int) -> Component:
    return {"type": CONTAINER, "accent_color": colour, "components": inside}


def blocks(markdown: str, most: int) -> list[Component]:
    """Makes each paragraph a text block of its own, if that takes no more than `most` components."""
    found: list[Component] = []
    for paragraph in filter(str.strip, [markdown] if "```" in markdown else markdown.split("\n\n")):
        found += [{"type": SEPARATOR, "divider": False}] if found else []
        found += map(text, filter(str.strip, _BLOCK_END.sub("\\1\0", paragraph).split("\0")))
    return found if len(found) <= most else [text(markdown)]


def rows(game_id: int, menus: Sequence[Menu], buttons: Sequence[Button]) -> list[Component]:
    def address(item: Button | Menu) -> str:
        return str(Address(game_id, item.verb, item.prompt, item.arg))

    found: list[list[Component]] = [
        [
            {
                "type": MENU,
                "custom_id": address(menu),
                "placeholder": clip(menu.placeholder, 150),
                "options": [option.to_dict() for option in offered],
                "min_values": min(menu.least, len(offered)),
                "max_values": min(menu.most, len(offered)),
            }
        ]
        for menu in menus
        if (offered := options(menu.choices, menu.most))
    ]
    # Discord refuses a whole message in which two controls have one id.
    left = (
        {"type": BUTTON, "style": STYLES[button.style], "label": clip(button.label, 80), "custom_id": custom_id}
        for custom_id, button in {address(button): button for button in buttons}.items()
    )
    while len(found) < ROWS and (row := list(islice(left, ROW_WIDTH))):
        found.append(row)
    return [{"type": ROW, "components": row} for row in found]


def options(choices: Sequence[Choice], most: int) -> list[discord.SelectOption]:
    """A menu's options, with no repeated value and no more chosen than may be, which Discord would refuse."""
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
