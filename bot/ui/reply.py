"""The answer to one interaction, which Discord must have within three seconds."""

import asyncio
from collections.abc import Awaitable, Sequence
from typing import Any

import discord
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.ui.forms import modal
from bot.ui.house import Interaction
from bot.ui.letters import Letter
from bot.ui.post import Form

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

    async def publicly(self, letter: Letter) -> tuple[int, int]:
        self.close()
        place = self._interaction.channel_id or 0
        try:
            sent = await self._first(NEW_MESSAGE, await letter.to_send())
        except discord.HTTPException as error:
            # The first try went through, and only its reply was lost.
            if error.code == ALREADY_ANSWERED:
                return place, 0
            raise
        self._answered = True
        return place, int(sent["interaction"].get("response_message_id") or 0)

    async def privately(self, letters: Sequence[Letter], *, replacing: bool = True) -> None:
        self.close()
        interaction = self._interaction
        for letter in letters:
            if self._answered:
                await interaction.followup.send(**await letter.to_send(), ephemeral=True)
            elif self._deferral:
                await self._deferral
                await interaction.edit_original_response(**await letter.to_edit())
            elif self.on_a_page and replacing:
                card = bool(interaction.message and interaction.message.flags.components_v2)
                await self._first(SAME_MESSAGE, await letter.to_edit(of_a_card=card))
            else:
                await self._first(NEW_MESSAGE, await letter.to_send() | {"flags": discord.MessageFlags(ephemeral=True)})
            self._answered = True

    async def form(self, form: Form, game_id: int) -> None:
        self.close()
        await self._interaction.response.send_modal(modal(form, game_id))

    def _first(self, kind: int, parts: dict[str, Any]) -> Awaitable[Any]:
        """The request that `interaction.response` makes, less its building a whole Message out of the answer."""
        interaction = self._interaction
        params = interaction_message_response_params(type=kind, **parts)
        return async_context.get().create_interaction_response(
            interaction.id, interaction.token, session=interaction._session, params=params
        )

    def _defer(self) -> None:
        # Always privately: a deferral fixes who can see the answer, and the answer may yet be a secret.
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))
