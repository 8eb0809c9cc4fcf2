"""The kinds of delivery failure, and the back-off and nonce with which a send is safely retried."""

import hashlib
import logging
import math

import aiohttp
import discord
from sqlalchemy.exc import OperationalError

from dreadpost.store.games import Record

FIRST_RETRY, LONGEST_RETRY = 6, 900
DISCORD_TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
# Trouble with the database or with Discord, after which the same work is worth another try.
TRANSIENT = (OperationalError, *DISCORD_TROUBLE)


class Undeliverable(Exception):
    """Discord will never take this message."""

    @property
    def code(self) -> int:
        return int(self.args[0]) if self.args else 0


class Unreachable(Undeliverable):
    """Discord will take no message at this address, until somebody mends it."""


class Blocked(Undeliverable):
    """The server's filters, or Discord's, refuse these words."""


def log_level(error: BaseException) -> int:
    """Trouble outside the bot is a warning. Anything else is a bug, and so an error."""
    return logging.WARNING if isinstance(error, (Undeliverable, *TRANSIENT)) else logging.ERROR


def back_off(attempts: int, error: Exception) -> int:
    asked = math.ceil(error.retry_after) if isinstance(error, discord.RateLimited) else 0
    return max(asked, min(LONGEST_RETRY, FIRST_RETRY << min(attempts - 1, 10)))


def nonce(record: Record, *parts: object) -> str:
    """An id that is the same on every try, so Discord drops a repeat. A key hides the move's number in it."""
    message = "|".join(map(str, (record.id, *parts))).encode()
    return hashlib.blake2b(message, key=record.seed, digest_size=12).hexdigest()
