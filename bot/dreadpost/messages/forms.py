"""Forms, to Discord and back. None is kept in memory, so one that is half filled in survives a restart."""

from collections.abc import Iterator
from typing import Any

import discord

from dreadpost.messages.components import options
from dreadpost.messages.post import Address, Ask, Form, Pick
from dreadpost.messages.text import clip, head


def modal(form: Form, game_id: int) -> discord.ui.Modal:
    address = Address(game_id, form.verb, form.prompt, form.arg)
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=str(address), timeout=None)
    for field in form.fields:
        if isinstance(field, Ask) or field.choices:
            hint = clip(field.hint, 100) or None
            shown.add_item(discord.ui.Label(text=clip(field.label, 45), description=hint, component=_input(field)))
    shown.stop()
    return shown


def _input(field: Ask | Pick) -> discord.ui.Item[Any]:
    if isinstance(field, Ask):
        return discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            default=head(field.default, field.limit) or None,
            required=field.required,
            max_length=field.limit,
        )
    choices = options(field.choices, field.most)
    return discord.ui.Select(
        custom_id=field.name,
        options=choices,
        required=field.required,
        min_values=int(field.required),
        max_values=min(field.most, len(choices)),
    )


def answers(data: Any) -> dict[str, list[str]]:
    """What was typed or picked: in a form, by field; in a lone menu, under "values"."""
    return dict(_filled(data.get("components", ()))) | {"values": data.get("values", [])}


def _filled(components: Any) -> Iterator[tuple[str, list[str]]]:
    for wrapper in components:
        if field := wrapper.get("component"):
            yield field["custom_id"], field.get("values") or ([field["value"]] if field.get("value") else [])
