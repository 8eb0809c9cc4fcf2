"""Discord gives a message with a link an embed, and a card may have none."""

import discord

from dreadpost.delivery.channels import Channels
from dreadpost.delivery.rate_limiter import RateLimiter
from dreadpost.messages.outgoing import OutgoingMessage
from dreadpost.setup.account import logged_in
from tests.wire import Wire


async def test_a_message_with_a_links_preview_can_be_edited_into_a_card(monkeypatch):
    async with Wire() as wire:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{wire.url}/bot/api/v10")
        place = wire.guild().channel()
        async with logged_in(wire.token) as client:
            channels = Channels(client, RateLimiter(1000))
            sent = await channels.send(place.id, OutgoingMessage(0, "I read https://example.com/map aloud."), "1")
            assert sent.embeds
            message = client.get_partial_messageable(place.id).get_partial_message(sent.id)
            await channels.edit(message, OutgoingMessage(0, "Taken back.", card="Undone.", colour=1))
        assert [(message.text, message.embeds) for message in place.messages] == [("Taken back.\nUndone.", [])]
