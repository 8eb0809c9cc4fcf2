"""The running bot, as its commands see it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import aiohttp
import discord

from bot.store.database import Database
from bot.store.shards import Shards
from bot.table.batches import Errands
from bot.table.clock import Clock
from bot.table.courier import Courier
from bot.table.finder import Finder
from bot.table.referee import Referee
from bot.ui.carrier import DiscordCarrier
from bot.ui.gate import Gate
from bot.ui.turnstile import Arrivals, Turnstile
from rules.model import Instant

if TYPE_CHECKING:
    from bot.ui.stage import Stage

# discord.py sets no limit, and in a burst opening a connection for every reply costs more than the replies do.
CONNECTIONS = 100


def now() -> Instant:
    return int(discord.utils.utcnow().timestamp())


class House(discord.Client):
    def __init__(
        self, database_url: str, stages: Mapping[str, "Stage"], *, requests_a_second: float, shards: Shards
    ) -> None:
        # A Client takes one shard, and an AutoShardedClient several.
        sharding: dict[str, Any] = {"shard_count": shards.total, "shard_id": shards.ids[0], "shard_ids": shards.ids}
        super().__init__(
            **(sharding if shards.total > 1 else {}),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.2,
            # A longer wait is the courier's to schedule, not a request's to sleep through.
            max_ratelimit_timeout=30,
        )
        self.stages = stages
        self.books = {name: stage.rules for name, stage in stages.items()}
        self.database = Database(database_url, shards)
        self.finder = Finder(self.database, self.books)
        self.referee = Referee(self.database, self.books, now)
        self.carrier = DiscordCarrier(self, stages, Gate(requests_a_second), self.database, now)
        self.courier = Courier(self.database, self.finder, self.referee, self.carrier, now)
        self.clock = Clock(self.database, self.referee, now)
        self.clock.polls.append(self.courier.sweep)
        self.replies = Errands()
        self.arrivals = Arrivals()
        # A lane for each user in each channel, and one for each user's heavy work wherever they ask for it.
        self.turnstile = Turnstile(most_waiting=25, longest_turn=5)
        self.heavy_turnstile = Turnstile(most_waiting=5, longest_turn=60)
        self.connected = False

    async def login(self, token: str) -> None:
        self.http.connector = aiohttp.TCPConnector(limit=CONNECTIONS)
        await super().login(token)

    def look_again(self) -> None:
        """For deadlines and posts that this process has not been watching."""
        if self.connected:
            self.clock.start()


Interaction = discord.Interaction[House]
