"""Wires the bot together, and sees it start and stop."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable
from functools import cached_property
from typing import Any

import discord
from discord import app_commands
from discord.backoff import ExponentialBackoff

from dreadpost.client import Bot, Interaction
from dreadpost.cogs import add_cogs
from dreadpost.games.registry import FAILED, load_games
from dreadpost.hosting.departures import Departures
from dreadpost.hosting.logins import Logins
from dreadpost.hosting.reseeding import reseed
from dreadpost.interactions import disambiguation, threads
from dreadpost.interactions.permissions import invite_link
from dreadpost.interactions.request import OUT_OF_DATE, Answer, Request
from dreadpost.interactions.respond import respond, respond_to_choice
from dreadpost.messages import posting
from dreadpost.messages.post import Address
from dreadpost.plugin.cog import find_verb
from dreadpost.plugin.interface import PLUGINS, handler_of
from dreadpost.posts.inbox import Inbox, may_read_posts
from dreadpost.store import memos
from dreadpost.store.migrate import migrate
from dreadpost.store.shards import EVERY_SHARD, Shards
from dreadpost_rules.model import Stale

log = logging.getLogger(__name__)

# Discord allows 50, and the rest is left for what replies need.
REQUESTS_A_SECOND = 40
# Docker kills a process ten seconds after asking it to stop.
STOP_TIMEOUT = 3

load_games()


class Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For what fails before a command's own code runs, such as an option from an older version of it."""

        def fail(request: Request) -> Answer:
            raise error

        await respond(interaction, fail, look_up=False)


class Dreadpost(Bot):
    def __init__(
        self,
        database_url: str,
        *,
        requests_a_second: float = REQUESTS_A_SECOND,
        shards: Shards = EVERY_SHARD,
        migrated: bool = False,
        message_content: bool = False,
    ) -> None:
        """`message_content` asks for that intent whatever the application's flags say, as a simulated Discord needs."""
        # Discord's limit is for the whole bot, so each process takes its shards' share.
        share = requests_a_second * len(shards.ids) / shards.total
        super().__init__(database_url, PLUGINS, requests_a_second=share, shards=shards, tree_cls=Tree)
        self._migrated, self._logins = migrated, Logins(self)
        self.wanted_intents.message_content = message_content
        self.inbox = Inbox(self)
        # First, so that the games of a server that has gone neither tick nor post.
        self.clock.polls.insert(0, Departures(self, self.inbox.unread_servers).review)

    async def setup_hook(self) -> None:
        await add_cogs(self)
        for name in self.books.keys() - PLUGINS.keys():
            del self.books[name]
        for name, why in FAILED.items():
            log.error("The game %s was not loaded, and its stored games wait until it is. %s", name, why)
        if not self._migrated:
            await migrate(self.database.url)
        await self.writer.write(reseed)
        # Asking for it with the switch off would close the connection.
        self.wanted_intents.message_content |= may_read_posts(self.application_flags)
        posting.mention_needed = "" if self.intents.message_content or not self.user else self.user.name
        if not self.intents.message_content:
            log.warning("Message Content is off, so a post must mention the bot. `dreadpost check` says what to do")
        await self.inbox.load()
        await self.sender.load()
        if self.database.shards.first:
            await self._sync_commands()
        log.info("To add Dreadpost to a server, open %s", invite_link(self.application_id or 0))

    async def connect(self, *, reconnect: bool = True) -> None:
        backoff = ExponentialBackoff()
        while True:
            await self._logins.wait_turn()
            try:
                return await super().connect(reconnect=reconnect)
            except AttributeError as error:
                # If its first connection fails, discord.py tries to resume a session that it never had.
                if (error.obj, error.name) != (None, "sequence"):
                    raise
            await asyncio.sleep(backoff.delay())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        if not initial:
            await self._logins.wait_turn()

    async def on_connect(self) -> None:
        """A new session, in which Discord replays nothing."""
        self.connected = True
        self.inbox.fall_behind()

    async def on_ready(self) -> None:
        await self._reached()

    on_resumed = on_ready

    async def on_disconnect(self) -> None:
        self._lost()

    async def _reached(self) -> None:
        """No deadline may pass before what was posted in time has been read."""
        self.connected = True
        await self.inbox.catch_up()
        self.look_again()

    def _lost(self) -> None:
        self.connected = False
        self.clock.stop()

    def look_again(self) -> None:
        if self.inbox.caught_up:
            super().look_again()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.inbox.caught_up or guild.id in self.inbox.unread_servers:
            await self._server_changed(guild)

    async def _server_changed(self, guild: discord.Guild) -> None:
        """The clock's next look stops its games, or gives them their time back."""
        await self.inbox.catch_up_with(guild.id)
        self.look_again()

    on_guild_join = on_guild_available
    on_guild_unavailable = on_guild_remove = _server_changed

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # Most messages concern no game, and get no task. Nor do slash commands, which the tree has.
        if event == "socket_event_type":
            return
        if event == "message":
            self.inbox.message(args[0])
        elif event == "raw_message_edit":
            self.inbox.edit(args[0].message)
        elif event == "raw_message_delete":
            self.inbox.deletion(args[0].channel_id, {args[0].message_id})
        elif event == "raw_bulk_message_delete":
            self.inbox.deletion(args[0].channel_id, args[0].message_ids)
        elif event != "interaction" or args[0].custom_id:
            super().dispatch(event, *args, **kwargs)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self.sender.thread_changed(event.thread_id, locked=event.data["thread_metadata"].get("locked", False))
        await threads.changed(self, event.thread_id, event.data["name"])

    async def on_guild_channel_update(self, _before: object, channel: discord.abc.GuildChannel) -> None:
        await threads.changed(self, channel.id, channel.name)

    async def on_interaction(self, interaction: Interaction) -> None:
        address = Address.parse(interaction.custom_id or "")
        if address.verb == disambiguation.VERB:
            await respond_to_choice(interaction, address, self.tree, _by_verb)
            return
        heavy = bool((shared := find_verb(self, address.verb)) and shared.heavy)
        await respond(interaction, lambda request: _by_verb(request, address.verb), address=address, heavy=heavy)

    async def close(self) -> None:
        """Finishes what has been begun. Whatever the sender leaves is in the outbox for the next start."""
        self.connected = False
        await self.clock.finish()
        await asyncio.gather(self.replies.finish(STOP_TIMEOUT), self.inbox.finish(STOP_TIMEOUT))
        # Marking the last replies as sent is what sets the sender off.
        await self.writer.finish()
        await self.sender.finish(STOP_TIMEOUT)
        await super().close()
        await self.writer.finish()
        await self.database.close()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        payload = [self.application_id, [command.to_dict(self.tree) for command in self.tree.get_commands()]]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if await self.database.read(memos.recall, "commands") != digest:
            await self.tree.sync()
            await self.writer.write(lambda connection: memos.remember(connection, "commands", digest))


class ShardedDreadpost(Dreadpost, discord.AutoShardedClient):
    """For a process with several shards. It counts as connected only while all of them are."""

    async def on_connect(self) -> None:
        """These events do not say which shard they are about, and the ones below do."""

    on_ready = on_resumed = on_disconnect = on_connect

    @cached_property
    def _down(self) -> set[int]:
        return set(self.database.shards.ids)

    async def on_shard_connect(self, _shard_id: int) -> None:
        self.inbox.fall_behind()

    async def on_shard_ready(self, shard_id: int) -> None:
        self._down.discard(shard_id)
        if not self._down:
            await self._reached()

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._down.add(shard_id)
        self._lost()


def _by_verb(request: Request, name: str) -> Answer | Awaitable[Answer]:
    handler = handler_of(request, name)
    if handler is None:
        raise Stale(OUT_OF_DATE)
    return handler(request)
