"""PluralKit, Tupperbox and Discord's own client on the simulated server, doing what their source does."""

import contextlib

from tests.bot.posts.table import write


class Proxy:
    def __init__(self, server, *, copy_first=True):
        self.server, self.copy_first = server, copy_first
        self.webhook = server.guild.create_webhook(server.channel, "Proxy")

    async def post(self, person, text, tag="m: {}", name="Mara", copied=None):
        return await self.swap(await write(person, tag.format(text)), copied or text, name)

    async def swap(self, old, text, name="Mara"):
        """Sends a copy and deletes the message before it, as for a new post, an edit to a tag or `pk;reproxy`."""
        if not self.copy_first:
            await self.delete(old)
        copy = await self.webhook.send(text, username=name)
        if self.copy_first:
            await self.delete(old)
        return copy

    async def edit(self, copy, text):
        self.server.env.backend.edit_message(self.server.channel.id, copy.id, {"content": text})
        await self.server.env.settle()

    async def delete(self, message):
        self.server.env.backend.delete_message(self.server.channel.id, message.id)
        await self.server.env.settle()


@contextlib.asynccontextmanager
async def outage(server):
    """The bot hears nothing of what is done inside, and then starts again."""
    server.env.backend.subscribers.clear()
    yield
    await server.restart()


async def forward(person, message):
    server = person.server
    source = {"type": 1, "channel_id": str(message.channel.id), "message_id": str(message.id)}
    server.env.backend.create_message(server.channel.id, person.id, "", reference=source)
    await server.env.settle()
