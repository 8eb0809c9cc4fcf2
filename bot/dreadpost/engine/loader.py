"""Loads games for reading, without going through the writer."""

from collections.abc import Awaitable, Callable
from functools import partial

from dreadpost.engine.batches import Batches
from dreadpost.store import games
from dreadpost.store.database import Database
from dreadpost.store.games import Record, Rulebooks


class GameLoader:
    def __init__(self, database: Database, books: Rulebooks) -> None:
        async def find(query: Callable[..., dict[int, Record]], keys: list[int]) -> list[Record | None]:
            found = await database.read(query, books, set(keys))
            return [found.get(key) for key in keys]

        self.game: Callable[[int], Awaitable[Record | None]] = Batches(partial(find, games.by_id), 500).submit
        self.game_in: Callable[[int], Awaitable[Record | None]] = Batches(partial(find, games.by_channel), 500).submit
