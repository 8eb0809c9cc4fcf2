"""The running bot, as its commands see it."""

from collections.abc import Container, Mapping
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from dreadpost.delivery.discord_transport import DiscordTransport, InstalledGame
from dreadpost.delivery.rate_limiter import RateLimiter
from dreadpost.delivery.sender import OutboxSender
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.clock import Clock
from dreadpost.engine.loader import GameLoader
from dreadpost.engine.user_queue import UserQueue
from dreadpost.engine.writer import Writer
from dreadpost.lru import LRU
from dreadpost.messages.post import Form
from dreadpost.store.database import Database
from dreadpost.store.shards import Shards
from dreadpost.wallclock import now

# discord.py sets no limit, and in a burst opening a connection for every reply costs more than the replies do.
CONNECTIONS = 100


class Bot(commands.Bot):
    def __init__(
        self,
        database_url: str,
        plugins: Mapping[str, InstalledGame],
        *,
        requests_a_second: float,
        shards: Shards,
        tree_cls: type[app_commands.CommandTree[Any]],
    ) -> None:
        # A Client takes one shard, and an AutoShardedClient several.
        sharding: dict[str, Any] = {"shard_count": shards.total, "shard_id": shards.ids[0], "shard_ids": shards.ids}
        # Until the bot connects, more can be switched on in this.
        self.wanted_intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=tree_cls,
            **(sharding if shards.total > 1 else {}),
            intents=self.wanted_intents,
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.2,
            # A longer wait is the sender's to schedule, not a request's to sleep through.
            max_ratelimit_timeout=30,
        )
        self.books = {name: plugin.rules for name, plugin in plugins.items()}
        self.database = Database(database_url, shards)
        self.loader = GameLoader(self.database, self.books)
        self.writer = Writer(self.database, self.books, now)
        self.limiter = RateLimiter(requests_a_second)
        self.transport = DiscordTransport(self, plugins, self.limiter, self.database, now)
        self.sender = OutboxSender(self.database, self.loader, self.writer, self.transport, now)
        self.clock = Clock(self.database, self.writer, now)
        self.clock.polls.append(self.sender.sweep)
        self.replies = BackgroundTasks()
        # The interactions among which Discord's repeats are looked for. The journal knows every older move.
        self.seen: LRU[int, None] = LRU(4096)
        # The forms that users have open. A form comes back without its labels and choices, which Try again needs.
        self.forms: LRU[tuple[int, str], Form] = LRU(512)
        # A queue for each user in each channel, and one for each user's heavy work wherever they ask for it.
        self.queue = UserQueue(most_waiting=25, longest_turn=5)
        self.heavy_queue = UserQueue(most_waiting=5, longest_turn=60)
        self.connected = False
        # The channels that games have used, so that a thread of any other costs no query.
        self.game_channels: Container[int] = ()

    def look_again(self) -> None:
        """For deadlines and posts that this process has not been watching."""
        if self.connected:
            self.clock.start()


Interaction = discord.Interaction[Bot]
