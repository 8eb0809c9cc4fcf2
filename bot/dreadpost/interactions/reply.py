"""The answer to one interaction, which Discord must have within three seconds."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.webhook.async_ import async_context, interaction_message_response_params

from dreadpost.client import Interaction
from dreadpost.messages.forms import modal
from dreadpost.messages.outgoing import OutgoingMessage
from dreadpost.messages.post import Form

PATIENCE = 2.0
NEW_MESSAGE, SAME_MESSAGE = 4, 7
ALREADY_ANSWERED = 40060


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._defer)
        self._answered = False
        message = interaction.message
        # A private page turns into its answer, so that its buttons go when they are used.
        self.on_a_page = bool(message and message.flags.ephemeral)

    @property
    def late(self) -> bool:
        return self._deferral is not None

    def close(self) -> None:
        self._timer.cancel()

    async def publicly(self, outgoing: OutgoingMessage) -> tuple[int, int]:
        self.close()
        sent = await _insist(lambda: self._first(NEW_MESSAGE, outgoing.to_send()))
        self._answered = True
        return self._interaction.channel_id or 0, int((sent and sent["interaction"].get("response_message_id")) or 0)

    async def privately(self, messages: Sequence[OutgoingMessage], *, replacing: bool = True) -> None:
        self.close()
        interaction = self._interaction
        for outgoing in messages:
            if self._answered:
                await interaction.followup.send(**await outgoing.to_send(), ephemeral=True)
            elif self._deferral:
                await self._deferral
                await interaction.edit_original_response(**await outgoing.to_edit())
            elif self.on_a_page and replacing:
                await _insist(partial(self._turn_page, outgoing))
            else:
                await _insist(partial(self._whisper, outgoing))
            self._answered = True

    async def form(self, form: Form, game_id: int) -> None:
        self.close()
        await _insist(lambda: self._interaction.response.send_modal(modal(form, game_id)))

    def _turn_page(self, outgoing: OutgoingMessage) -> Awaitable[Any]:
        card = bool(self._interaction.message and self._interaction.message.flags.components_v2)
        return self._first(SAME_MESSAGE, outgoing.to_edit(of_a_card=card))

    def _whisper(self, outgoing: OutgoingMessage) -> Awaitable[Any]:
        return self._first(NEW_MESSAGE, outgoing.to_send(), flags=discord.MessageFlags(ephemeral=True))

    async def _first(self, kind: int, parts: Awaitable[dict[str, Any]], **more: Any) -> Any:
        """The request that `interaction.response` makes, less its building a whole Message out of the answer."""
        interaction = self._interaction
        params = interaction_message_response_params(type=kind, **await parts, **more)
        return await async_context.get().create_interaction_response(
            interaction.id, interaction.token, session=interaction._session, params=params
        )

    def _defer(self) -> None:
        # Always privately: a deferral fixes who can see the answer, and the answer may yet be a secret.
        defer = partial(self._interaction.response.defer, ephemeral=True, thinking=True)
        self._deferral = asyncio.create_task(_insist(defer))


async def _insist(answer: Callable[[], Awaitable[Any]]) -> Any:
    """Discord takes one first response, so trying again is safe. None if a try whose reply was lost went through."""
    try:
        with suppress(aiohttp.ClientConnectionError):
            return await answer()
        return await answer()
    except discord.HTTPException as error:
        if error.code == ALREADY_ANSWERED:
            return None
        raise
