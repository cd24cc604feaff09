"""Several jobs at once, each with a worker process, and with the cache of certificates behind their tasks.

A job is a function that runs in a thread of its own. Only one job runs Python at a time: it gives way just while it
waits for a worker. So neither FLINT's global precision nor an author's evaluator has to be safe for threads.
"""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from contextvars import ContextVar
from queue import SimpleQueue
from typing import Any, Self

from asymptotix.errors import AsymptotixError, InputError
from asymptotix.runtime.cache import Cache, user_cache
from asymptotix.runtime.client import Arguments, Worker, borrowed, route
from asymptotix.runtime.questions import is_cached
from asymptotix.support.cores import usable_cores

MAX_JOBS = 256
_MAX_DEFAULT_JOBS = 8
# A job keeps to one worker, which remembers the terms, batches and proofs of its earlier questions.
_last_worker = ContextVar[Worker | None]("last_worker", default=None)


def default_jobs() -> int:
    return min(usable_cores(), _MAX_DEFAULT_JOBS)


class Session:
    """Leaving its `with` block, as on an interrupt, ends every worker that is still busy.

    A time limit allows for a machine that is shared with `rivals` other processes for each job.
    """

    def __init__(self, jobs: int | None = None, *, cache: bool = False, rivals: int = 0) -> None:
        if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS):
            raise InputError(f"the number of jobs must be a whole number from 1 to {MAX_JOBS}, not {jobs!r}")
        self.jobs = jobs or default_jobs()
        self._sharers = self.jobs * (1 + rivals)
        self.running: set[Any] = set()
        self._cache = user_cache() if cache else None
        self._turn = threading.Lock()
        self._finished: SimpleQueue[tuple[Any, Future[Any]]] = SimpleQueue()
        self._busy: set[Worker] = set()
        self._is_over = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self._is_over = True
        for worker in list(self._busy):
            worker.process.kill()
            worker.process.wait()
        if self._cache:
            self._cache.trim()

    @property
    def is_full(self) -> bool:
        return len(self.running) >= self.jobs

    def start(self, key: Any, job: Callable[..., Any], *arguments: Any) -> None:
        def work() -> None:
            route.set(self._run)
            future = Future[Any]()
            try:
                with self._turn:
                    future.set_result(job(*arguments))
            except BaseException as error:
                future.set_exception(error)
            self._finished.put((key, future))

        self.running.add(key)
        threading.Thread(target=work, daemon=True).start()  # an exit must not wait for an evaluator

    def next_finished(self) -> tuple[Any, Future[Any]]:
        """The key of the next job to end, and its result or error."""
        key, future = self._finished.get()
        self.running.remove(key)
        return key, future

    def map(self, job: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
        """The results in order, or else the error of the first item that has one."""
        futures: dict[int, Future[Any]] = {}
        for place, item in enumerate(items):
            if self.is_full:
                finished, futures[finished] = self.next_finished()
                if futures[finished].exception():
                    break
            self.start(place, job, item)
        futures.update([self.next_finished() for _ in range(len(self.running))])
        return [futures[place].result() for place in sorted(futures)]

    def _run(self, task: str, arguments: Arguments, seconds: float) -> Any:
        self._turn.release()
        try:
            if self._cache and is_cached(task, arguments):
                return self._through_cache(self._cache, task, arguments, seconds)
            return self._call(task, arguments, seconds)
        finally:
            self._turn.acquire()

    def _through_cache(self, cache: Cache, task: str, arguments: Arguments, seconds: float) -> Any:
        """The replay has a time limit of its own, so an entry that hangs takes nothing from the search."""
        try:
            entry = cache.entry(task, arguments)
        except RecursionError:  # the worker can go deeper than this process can print
            return self._call(task, arguments, seconds)
        if cache.holds(entry):
            with suppress(AsymptotixError):
                return self._call("recall", (entry, task, arguments), seconds)
        outcome = self._call(task, arguments, seconds)
        if outcome.certificate and not outcome.account:  # a replay could not give the account back
            cache.store(entry, outcome.certificate)
        return outcome

    def _call(self, task: str, arguments: Arguments, seconds: float) -> Any:
        self._require_open()
        with borrowed(_last_worker.get()) as worker:
            _last_worker.set(worker)
            self._busy.add(worker)
            try:
                self._require_open()
                return worker.call(task, arguments, seconds, self._sharers)
            finally:
                self._busy.remove(worker)
                self._require_open()

    def _require_open(self) -> None:
        if self._is_over:
            raise CancelledError
