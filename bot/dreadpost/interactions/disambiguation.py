"""Asks what ambiguous input meant, with buttons that each repeat the command or form. They outlive a restart."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from discord import app_commands
from sqlalchemy import Connection, delete

from dreadpost.client import Interaction
from dreadpost.interactions import drafts
from dreadpost.interactions.request import Request
from dreadpost.messages import forms
from dreadpost.messages.post import Address, Button
from dreadpost.store import drafts as stored_drafts
from dreadpost.store.schema import draft
from dreadpost_rules.model import Ambiguous, Stale

VERB = "meant"
# Where an interaction keeps the call that its button stands for.
CARRIED = "call"
# Text, whole numbers, true or false, users and decimals. A channel's permissions and a file come only with their own
# interaction.
_PLAIN_OPTIONS = (3, 4, 5, 6, 10)


class Call(NamedTuple):
    """A slash command, such as "/game pause", with its options; or a form's id, with its answers."""

    name: str
    values: dict[str, Any]

    def given(self, **values: Any) -> "Call":
        """A copy with these values in place of its own. One that is None is left out."""
        return Call(self.name, {name: value for name, value in (self.values | values).items() if value is not None})


def call_of(interaction: Interaction) -> Call | None:
    """The command or form that was sent, or None if a button could not repeat it."""
    data: Any = interaction.data
    if CARRIED in interaction.extras:
        return Call(*interaction.extras[CARRIED])
    if interaction.custom_id:
        return Call(interaction.custom_id, forms.answers(data))
    names, options = [data["name"]], data.get("options", ())
    while options and "value" not in options[0]:
        names.append(options[0]["name"])
        options = options[0].get("options", ())
    if any(option["type"] not in _PLAIN_OPTIONS for option in options):
        return None
    return Call(f"/{' '.join(names)}", {option["name"]: option["value"] for option in options})


async def buttons_for(request: Request, refusal: Ambiguous) -> list[Button]:
    """A button for each reading, which puts it in place of the ambiguous words."""
    call, typed = call_of(request.interaction), refusal.typed
    if call is None or not refusal.readings:
        return []
    texts = {name: value[0] if value and isinstance(value, list) else value for name, value in call.values.items()}
    # Prose or a longer name may repeat the words, so a whole item comes first, and then the shortest field.
    exact = re.escape(typed)
    holders = [
        (name, found)
        for pattern in (rf"(?:^|[,;\n]) *{exact}(?= *(?:[,;\n]|$))", rf"(?<!\w){exact}(?!\w)", exact)
        for name, text in sorted(texts.items(), key=lambda pair: len(str(pair[1])))
        if isinstance(text, str) and (found := re.search(pattern, text))
    ]
    if not holders:
        return []
    name, found = holders[0]
    before, after = found.string[: found.end() - len(typed)], found.string[found.end() :]
    in_a_form = isinstance(call.values[name], list)
    meant = {label: before + reading + after for label, reading in refusal.readings.items()}
    return await offer(
        request, {label: call.given(**{name: [new] if in_a_form else new}) for label, new in meant.items()}
    )


async def offer(request: Request, calls: Mapping[str, Call]) -> list[Button]:
    """A button for each label. Once one has been pressed, they are all spent."""
    key = await drafts.keep(request, {"calls": list(map(list, calls.values()))})
    return [Button(label, VERB, arg=f"{key}/{index}") for index, label in enumerate(calls)]


async def take_choice(
    interaction: Interaction, address: Address, tree: app_commands.CommandTree[Any]
) -> tuple[Call, Any]:
    """Spends the question's buttons. Returns the call that was chosen, and its slash command unless it is a form."""
    id_, index = map(int, address.arg.split("/"))

    def take(connection: Connection) -> Call | None:
        if body := stored_drafts.fetch(connection, id_, interaction.user.id):
            connection.execute(delete(draft).where(draft.c.id == id_))
        return Call(*body["calls"][index]) if body else None

    commands = {f"/{command.qualified_name}": command for command in tree.walk_commands()}
    call = await interaction.client.writer.write(take)
    if call is None or (call.name.startswith("/") and call.name not in commands):
        raise Stale("That question has been answered, or is out of date. Give the command again.")
    interaction.extras[CARRIED] = call
    return call, commands.get(call.name)
