"""Cards, buttons and menus as Discord's own JSON."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

import discord

from dreadpost.messages.post import Address, Button, Choice, Menu
from dreadpost.messages.text import clip

Component = dict[str, Any]

ROW, BUTTON, MENU, TEXT, GALLERY, FILE, GAP, CARD = 1, 2, 3, 10, 12, 13, 14, 17
STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
MOST_COMPONENTS, ROWS, ROW_WIDTH, MOST_CHOICES = 40, 5, 5, 25
# Where a quotation or a list ends. Some clients would draw the next line as part of it.
_BLOCK_END = re.compile(r"^(> .*(?=\n(?!> ))|(?:-|\d+\.) .*(?=\n(?!- |\d+\. | )))\n", re.MULTILINE)


class Layout(discord.ui.LayoutView):
    """Hands discord.py components that are ready to send. It keeps none: clicks are routed by their ids alone."""

    timeout = None

    def __init__(self, components: list[Component]) -> None:
        # None of a view's machinery is set up, since discord.py does not look into one that has finished.
        self._components = components

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(component["type"] != ROW for component in self._components)


def text(markdown: str) -> Component:
    return {"type": TEXT, "content": markdown}


def card(markdown: str, colour: int, extras: list[Component]) -> Component:
    """Each paragraph is a block of its own, as long as Discord's count of components allows."""
    room = MOST_COMPONENTS - 2 - sum(1 + len(extra.get("components", ())) for extra in extras)
    blocks: list[Component] = []
    for paragraph in filter(str.strip, [markdown] if "```" in markdown else markdown.split("\n\n")):
        blocks += [{"type": GAP, "divider": False}] if blocks else []
        blocks += map(text, filter(str.strip, _BLOCK_END.sub("\\1\0", paragraph).split("\0")))
    if len(blocks) > room:
        blocks = [text(markdown)]
    return {"type": CARD, "accent_color": colour, "components": blocks + extras}


def picture(filename: str, alt: str) -> Component:
    return {"type": GALLERY, "items": [{"media": {"url": f"attachment://{filename}"}, "description": alt}]}


def file(filename: str) -> Component:
    return {"type": FILE, "file": {"url": f"attachment://{filename}"}}


def rows(game_id: int, menus: Sequence[Menu], buttons: Sequence[Button]) -> list[Component]:
    def address(item: Button | Menu) -> str:
        return str(Address(game_id, item.verb, item.prompt, item.arg))

    # Discord refuses a whole message in which two controls have one id.
    buttons = list({address(button): button for button in buttons}.values())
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
    left = (
        {"type": BUTTON, "style": STYLES[button.style], "label": clip(button.label, 80), "custom_id": address(button)}
        for button in buttons
    )
    while len(found) < ROWS and (row := list(islice(left, ROW_WIDTH))):
        found.append(row)
    return [{"type": ROW, "components": row} for row in found]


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
