"""Decides which games this process owns."""

from functools import cache
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, ColumnElement, exists, literal, true

from dreadpost.store.schema import departure, game


class Shards(NamedTuple):
    """Any process may make a move in any game, but only the one with its server's shard keeps its time and posts."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def alone(self) -> bool:
        return len(self.ids) == self.total

    @property
    def first(self) -> bool:
        """Whether this process does the chores that only one should."""
        return 0 in self.ids

    @property
    def suffix(self) -> str:
        """What to add to the name of a memo that each process keeps for itself."""
        return "" if self.alone else f" {self.ids} of {self.total}"

    def owns(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.total in self.ids

    def owning(self, guild_id: Column[int]) -> ColumnElement[bool]:
        return true() if self.alone else (guild_id // literal(1 << 22, BigInteger) % self.total).in_(self.ids)


EVERY_SHARD = Shards()


@cache
def owned_by_shards(shards: Shards) -> ColumnElement[bool]:
    """The games of these shards, less those whose server is unavailable or has removed the bot."""
    return shards.owning(game.c.guild_id) & ~exists().where(departure.c.guild_id == game.c.guild_id)
