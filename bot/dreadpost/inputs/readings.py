"""Buttons that give a refused command or form again, with the reading that was meant. They outlive a restart."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from dreadpost.client import Interaction
from dreadpost.interactions import drafts
from dreadpost.interactions.request import Request
from dreadpost.messages import forms
from dreadpost.messages.post import Button
from dreadpost_rules.model import Ambiguous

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
        """With these in place of its own. One that is None is left out."""
        return Call(self.name, {name: value for name, value in (self.values | values).items() if value is not None})


def call_of(interaction: Interaction) -> Call | None:
    """None for one that a button could not give again."""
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
    call, typed = call_of(request.interaction), refusal.typed
    if call is None:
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
    return [Button(label, VERB, arg=f"{key}/{place}") for place, label in enumerate(calls)]
