"""Wires the bot together, and sees it start and stop."""

import hashlib
import json
import logging
from collections.abc import Awaitable

import discord
from discord import app_commands

import bot.cogs
import bot.ui.table_words  # noqa: F401
from bot.games.registry import STAGES
from bot.store import memos
from bot.store.migrate import migrate
from bot.ui.house import House, Interaction
from bot.ui.permissions import invite_link
from bot.ui.post import Address
from bot.ui.respond import respond
from bot.ui.tree import COMMANDS, VERBS
from bot.ui.visit import Answer, Visit
from rules.model import Refused

log = logging.getLogger(__name__)

# Discord allows 50, and the rest is left for what replies need.
REQUESTS_A_SECOND = 40
# Docker kills a process ten seconds after asking it to stop.
PATIENCE_AT_STOP = 3


class Tree(app_commands.CommandTree[House]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For what fails before a command's own code runs, such as an option from an older version of it."""

        def fail(visit: Visit) -> Answer:
            raise error

        await respond(interaction, fail, look_up=False)


class Dreadpost(House):
    def __init__(self, database_url: str, *, requests_a_second: float = REQUESTS_A_SECOND) -> None:
        super().__init__(database_url, STAGES, requests_a_second=requests_a_second)
        self.tree = Tree(self)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await migrate(self.database.url)
        await self._sync_commands()
        log.info("To add Dreadpost to a server, open %s", invite_link(self.application_id or 0))

    async def on_connect(self) -> None:
        self.clock.start()

    async def on_resumed(self) -> None:
        self.clock.start()

    async def on_disconnect(self) -> None:
        self.clock.stop()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            address = Address.parse(interaction.custom_id or "")
            await respond(interaction, lambda visit: _by_verb(visit, address.verb), address=address)

    async def close(self) -> None:
        """Finishes what has been begun. Whatever the courier leaves is in the outbox for the next start."""
        await self.clock.finish()
        await self.replies.finish(PATIENCE_AT_STOP)
        await self.courier.finish(PATIENCE_AT_STOP)
        await super().close()
        await self.referee.finish()
        await self.database.close()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        payload = [self.application_id, [command.to_dict(self.tree) for command in COMMANDS]]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if await self.database.read(memos.recall, "commands") != digest:
            await self.tree.sync()
            await self.referee.write(lambda connection: memos.remember(connection, "commands", digest))


def _by_verb(visit: Visit, name: str) -> Answer | Awaitable[Answer]:
    handler = VERBS.get(name) or visit.stage.verbs.get(name)
    if handler is None:
        raise Refused("That button is out of date. /board has fresh ones.")
    return handler(visit)
