"""All that we use of discord.py's private parts, which is to pass JSON without making objects of it.

docs/performance.md says what that earns, and tests/bot/test_discord_internals.py fails when these parts change.
"""

from collections.abc import Callable
from typing import Any

import discord
from discord.webhook.async_ import async_context, interaction_message_response_params

Component = dict[str, Any]


class Components(discord.ui.LayoutView):
    """Components that are ready to send. discord.py keeps no view that has finished: clicks are routed by their ids."""

    timeout = None

    def __init__(self, components: list[Component], *, laid_out: bool) -> None:
        self._components, self._laid_out = components, laid_out

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._laid_out


async def answer(interaction: discord.Interaction[Any], kind: discord.InteractionResponseType, **parts: Any) -> int:
    """The request that `interaction.response` makes. It gives the message's id, or 0 if Discord does not say it."""
    params = interaction_message_response_params(type=kind.value, **parts)
    sent = await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=params
    )
    return int(sent["interaction"].get("response_message_id") or 0)


def filter_events(client: discord.Client, event: str, wanted: Callable[[dict[str, Any]], bool]) -> None:
    """Drops gateway events of this name before discord.py parses them."""
    parse = client._connection.parsers[event]
    client._connection.parsers[event] = lambda data: parse(data) if wanted(data) else None
