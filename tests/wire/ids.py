"""Snowflakes that tell the real time, since discord.py reads an interaction's age from its id."""

import time
from datetime import UTC, datetime

EPOCH_MS = 1420070400000
_last = 0
# Seconds by which a benchmark has put the bot's clock forward.
ahead = 0


def snowflake():
    global _last
    _last = max(_last + 1, (int((time.time() + ahead) * 1000) - EPOCH_MS) << 22)
    return _last


def timestamp():
    return datetime.fromtimestamp(time.time() + ahead, UTC).isoformat()


def shard_of(guild_id, shards):
    return (guild_id >> 22) % shards if guild_id else 0
