"""Background tasks, and batching of jobs that wait together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, Generic, TypeVar

log = logging.getLogger(__name__)

Job = TypeVar("Job")
Result = TypeVar("Result")


class BackgroundTasks:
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

    def __init__(
        self, do: Callable[[list[Job]], Awaitable[Sequence[Result | Exception]]], most: int, *, hold: float = 0
    ) -> None:
        """While there is a next batch, results are kept up to `hold` seconds for it to call `hand_out`."""
        self._do, self._most, self._hold = do, most, hold
        self._waiting: list[tuple[Job, asyncio.Future[Result]]] = []
        self._done: list[tuple[asyncio.Future[Result], Result | Exception]] = []
        self._timer: asyncio.TimerHandle | None = None
        self._working = False
        self.tasks = BackgroundTasks()

    def submit(self, job: Job) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if not self._working:
            self._working = True
            self.tasks.start(self._work())
        return future

    def hand_out(self) -> None:
        if self._timer:
            self._timer.cancel()
        for future, result in self._done:
            if future.cancelled():
                continue
            if isinstance(result, Exception):
                future.set_exception(result)
            else:
                future.set_result(result)
        self._done = []

    async def _work(self) -> None:
        try:
            while batch := self._waiting[: self._most]:
                del self._waiting[: self._most]
                try:
                    results = await self._do([job for job, _ in batch])
                except Exception as error:
                    results = [error] * len(batch)
                self.hand_out()
                self._done += zip((future for _, future in batch), results, strict=True)
                if self._waiting and self._hold:
                    self._timer = asyncio.get_running_loop().call_later(self._hold, self.hand_out)
                else:
                    self.hand_out()
        finally:
            self._working = False
