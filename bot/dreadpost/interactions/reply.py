"""The answer to one interaction, which Discord must have within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

import aiohttp
import discord

from dreadpost.client import Interaction
from dreadpost.discord_internals import answer
from dreadpost.messages.outgoing import OutgoingMessage

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER = 2.0
# An upload counts towards the three seconds. At a megabit a second, this takes one of them.
LARGE_FILE = 128 * 2**10
ALREADY_ANSWERED = 40060
NEW_MESSAGE, SAME_MESSAGE = (
    discord.InteractionResponseType.channel_message,
    discord.InteractionResponseType.message_update,
)


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)
        self._answered = False
        message = interaction.message
        # A private page turns into its answer, so that its buttons go when they are used.
        self.on_a_page = bool(message and message.flags.ephemeral)

    @property
    def late(self) -> bool:
        return self._deferral is not None

    def close(self) -> None:
        self._timer.cancel()

    async def publicly(self, outgoing: OutgoingMessage) -> int | None:
        """Answers in the channel. Returns the message's id, if Discord gives it."""
        self.close()
        message_id = await _even_without_picture(self._send_public, outgoing)
        self._answered = True
        return message_id

    async def privately(self, messages: Sequence[OutgoingMessage], *, replacing: bool = True) -> None:
        self.close()
        for outgoing in messages:
            if not (self._answered or self.late) and sum(len(file.content) for file in outgoing.uploads) > LARGE_FILE:
                self._defer()
            await _even_without_picture(partial(self._send_private, replacing=replacing), outgoing)
            self._answered = True

    async def form(self, modal: discord.ui.Modal) -> None:
        self.close()
        await _with_retry(partial(self._interaction.response.send_modal, modal))

    async def _send_public(self, outgoing: OutgoingMessage) -> int:
        return await answer(self._interaction, NEW_MESSAGE, **await outgoing.to_send())

    async def _send_private(self, outgoing: OutgoingMessage, *, replacing: bool) -> None:
        interaction, page = self._interaction, self._interaction.message
        if self._answered:
            await interaction.followup.send(**await outgoing.to_send(), ephemeral=True)
        elif self._deferral:
            await self._deferral
            await interaction.edit_original_response(**await outgoing.to_edit())
        elif page and self.on_a_page and replacing:
            await answer(interaction, SAME_MESSAGE, **await outgoing.to_edit(of_a_card=page.flags.components_v2))
        else:
            await answer(
                interaction, NEW_MESSAGE, **await outgoing.to_send(), flags=discord.MessageFlags(ephemeral=True)
            )

    def _defer(self) -> None:
        # Always privately: a deferral fixes who can see the answer, and the answer may yet be a secret.
        defer = partial(self._interaction.response.defer, ephemeral=True, thinking=True)
        self._deferral = asyncio.create_task(_with_retry(defer))


async def _even_without_picture(send: Callable[[OutgoingMessage], Awaitable[T]], message: OutgoingMessage) -> T | None:
    """A picture that Discord will not take must not take the words with it."""
    try:
        return await _with_retry(partial(send, message))
    except discord.HTTPException as error:
        if (bare := message.without_picture()) == message:
            raise
        log.warning("A reply goes without its picture", exc_info=error)
        return await _with_retry(partial(send, bare))


async def _with_retry(send: Callable[[], Awaitable[T]]) -> T | None:
    """Discord takes one first response, so trying again is safe. None if a try whose reply was lost went through."""
    try:
        with suppress(aiohttp.ClientConnectionError):
            return await send()
        return await send()
    except discord.HTTPException as error:
        if error.code == ALREADY_ANSWERED:
            return None
        raise
