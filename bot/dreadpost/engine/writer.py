"""The one task that writes. No move is answered before it is on disk."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import OperationalError

from dreadpost.engine.batches import Batches
from dreadpost.engine.moves import Receipt, Submission
from dreadpost.engine.unit_of_work import UnitOfWork
from dreadpost.store import postgres
from dreadpost.store.database import Database
from dreadpost.store.games import Rulebooks
from dreadpost_rules.model import Instant

T = TypeVar("T")

# Deciding a batch holds the event loop, so a crowd is taken in parts.
BATCH = 100
# The longest that one batch's answers wait for the next to reach its commit, which a lock could put off.
HOLD = 0.1


class Note(NamedTuple):
    """One row for a statement. Those with the same statement are sent together."""

    statement: Executable
    row: dict[str, Any]


Job = Submission | Note | Callable[[Connection], Any]


class Writer:
    def __init__(self, database: Database, books: Rulebooks, now: Callable[[], Instant]) -> None:
        self._database, self._books, self._now = database, books, now
        self._batches: Batches[Job, Any] = Batches(self._commit, BATCH, hold=HOLD)
        # Each is told of every move once it is on disk.
        self.listeners: list[Callable[[Receipt], None]] = []

    def play(self, move: Submission) -> Awaitable[Receipt]:
        """Raises `Refused`, `Unconfirmed` or `Repeated`. After any exception the move was not taken."""
        return self._batches.submit(move)

    def note(self, statement: Executable, row: dict[str, Any]) -> Awaitable[None]:
        return self._batches.submit(Note(statement, row))

    def write(self, work: Callable[[Connection], T]) -> Awaitable[T]:
        return self._batches.submit(work)

    async def finish(self) -> None:
        await self._batches.tasks.finish()

    async def _commit(self, jobs: list[Job]) -> list[Any]:
        try:
            results = await self._database.write(partial(self._transact, jobs))
        except Exception as error:
            # A full disk or a lock is everyone's trouble. Anything else may be one job's, so each is tried alone.
            if len(jobs) == 1 or isinstance(error, OperationalError):
                return [error] * len(jobs)
            return [result for job in jobs for result in await self._commit([job])]
        for result in results:
            for listener in self.listeners if isinstance(result, Receipt) else ():
                listener(result)
        return results

    def _transact(self, jobs: list[Job], connection: Connection) -> list[Any]:
        # Other work goes first, so that the moves see what it wrote.
        results: dict[int, Any] = {
            index: job(connection) for index, job in enumerate(jobs) if not isinstance(job, (Submission, Note))
        }
        moves = {index: job for index, job in enumerate(jobs) if isinstance(job, Submission)}
        unit = UnitOfWork(connection, self._books, self._now(), list(moves.values()))
        for job in jobs:
            if isinstance(job, Note):
                unit.queue(*job)
        unit.flush()
        for index, move in moves.items():
            results[index] = result = unit.play(move)
            if isinstance(result, Receipt) and not self._database.shards.owns(result.record.guild_id):
                unit.queue(*postgres.notify_owner(result.record))
        unit.flush()
        # The last batch is answered while this one commits, when the event loop would otherwise be idle.
        self._batches.hand_out()
        return [results.get(index) for index in range(len(jobs))]
