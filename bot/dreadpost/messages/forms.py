"""Converts forms to Discord's modals, and reads their answers. A half-filled one survives a restart."""

from collections.abc import Mapping
from typing import Any

import discord

from dreadpost.messages.components import options
from dreadpost.messages.post import Address, Ask, Choice, Form, Pick
from dreadpost.messages.text import clip, handed_back, head

# The options and fields that hold a player's prose.
PROSE = frozenset({"text", "narration"})
# The most that one of Discord's text boxes holds.
LONGEST_BOX = 4000


def modal(form: Form, game_id: int) -> discord.ui.Modal:
    address = Address(game_id, form.verb, form.prompt, form.arg)
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=str(address), timeout=None)
    for field in form.fields:
        if isinstance(field, Ask) or field.choices or field.members:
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
    if field.members:
        return discord.ui.UserSelect(custom_id=field.name, required=field.required)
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
    filled = {
        field["custom_id"]: field.get("values") or ([field["value"]] if field.get("value") else [])
        for field in _fields(data)
    }
    return filled | {"values": data.get("values", [])}


def typed(data: Any) -> dict[str, str]:
    """The text in a form's boxes, or in a command's options."""
    given = data.get("options", ())
    while given and "options" in given[0]:
        given = given[0]["options"]
    text = discord.AppCommandOptionType.string.value
    found = {option["name"]: option["value"] for option in given if option["type"] == text}
    return found | {field["custom_id"]: field["value"] for field in _fields(data) if field.get("value")}


def hand_back(texts: Mapping[str, str]) -> str:
    """Repeats what was typed: prose by itself, so that it can be copied, and the rest with its name."""
    named = "\n".join(f"{name}: {text}" for name, text in texts.items() if name not in PROSE)
    return handed_back("\n\n".join(filter(None, [named, *(text for name, text in texts.items() if name in PROSE)])))


def filled_in(form: Form | None, address: Address, data: Any) -> Form:
    """The form as its user sent it. One that a restart has lost is rebuilt from its answers."""
    given = answers(data)
    if form is None:
        fields: list[Ask | Pick] = [
            Pick(
                name,
                name.capitalize(),
                [Choice(value, value) for value in given[name]],
                most=len(given[name]),
                required=False,
            )
            if "values" in field
            else Ask(name, name.capitalize(), LONGEST_BOX, required=False, long=True)
            for field in _fields(data)
            for name in [field["custom_id"]]
        ]
        form = Form("Try again", address.verb, fields, address.prompt, address.arg)
    return form._replace(fields=[_holding(field, given.get(field.name, [])) for field in form.fields])


def _holding(field: Ask | Pick, values: list[str]) -> Ask | Pick:
    if isinstance(field, Ask):
        return field._replace(default="".join(values))
    return field._replace(choices=[choice._replace(chosen=choice.value in values) for choice in field.choices])


def _fields(data: Any) -> list[Any]:
    return [wrapper["component"] for wrapper in data.get("components", ()) if "component" in wrapper]
