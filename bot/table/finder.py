"""Finds games for reading, without troubling the referee."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.store import games
from bot.store.database import Database
from bot.store.games import Record, Rulebooks
from bot.table.batches import Batches


class Finder:
    def __init__(self, database: Database, books: Rulebooks) -> None:
        async def find(query: Callable[..., dict[int, Record]], keys: list[int]) -> list[Record | None]:
            found = await database.read(query, books, set(keys))
            return [found.get(key) for key in keys]

        self.game: Callable[[int], Awaitable[Record | None]] = Batches(partial(find, games.by_id), 500).submit
        self.game_in: Callable[[int], Awaitable[Record | None]] = Batches(partial(find, games.by_channel), 500).submit
