"""Background work that exists only while there is some to do."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, Generic, TypeVar

log = logging.getLogger(__name__)

Job = TypeVar("Job")
Result = TypeVar("Result")


class Errands:
    """Tasks that nobody awaits. A failure is logged, and a stop can wait for them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._tasks)

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        self.watch(asyncio.create_task(work))

    def watch(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    async def finish(self, patience: float | None = None) -> None:
        """Waits for them all, and cancels those that outlast our patience."""
        try:
            async with asyncio.timeout(patience):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        except TimeoutError:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)


class Batches(Generic[Job, Result]):
    """Does all the jobs that are waiting in one go, so that a crowd costs few queries and a lone job no delay."""

    def __init__(self, do: Callable[[list[Job]], Awaitable[Sequence[Result | Exception]]], most: int) -> None:
        self._do, self._most = do, most
        self._waiting: list[tuple[Job, asyncio.Future[Result]]] = []
        self._working = False
        self.errands = Errands()

    def submit(self, job: Job) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if not self._working:
            self._working = True
            self.errands.start(self._work())
        return future

    async def _work(self) -> None:
        try:
            while batch := self._waiting[: self._most]:
                del self._waiting[: self._most]
                try:
                    results = await self._do([job for job, _ in batch])
                except Exception as error:
                    results = [error] * len(batch)
                for (_, future), result in zip(batch, results, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(result, Exception):
                        future.set_exception(result)
                    else:
                        future.set_result(result)
        finally:
            self._working = False
