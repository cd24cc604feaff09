"""Where the pieces of a sum run: on this process's threads, or on a dask cluster.

The pieces, and the order in which their results are combined, never depend on the workers, and so no result does.
"""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from asymptotix.errors import InputError
from asymptotix.support.arrays import as_integer
from asymptotix.support.cores import usable_cores

Progress = Callable[[float], None]  # is told the share of the work that is done
_CONNECT_SECONDS = 10


class ClusterLost(InputError):
    """The cluster can do no more of the work."""


@dataclass(frozen=True)
class Workers:
    submit: Callable[..., Any] | None = None  # returns a future; None runs each piece in the calling thread
    ahead: int = 1

    def map(self, function: Callable[..., Any], pieces: Iterable[Any]) -> Generator[Any, None, None]:
        """Results in order, with only a few pieces begun ahead. Closing the generator cancels those."""
        if self.submit is None:
            yield from map(function, pieces)
            return
        pending: deque[Any] = deque()
        try:
            for piece in pieces:
                pending.append(self.submit(function, piece))
                if len(pending) >= self.ahead:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()


@contextmanager
def _watched(client: Any) -> Iterator[None]:
    """Dask reports a lost scheduler in many ways, by what the client was doing at the time."""
    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    if client.status != "running":
        raise ClusterLost("the dask client is closed, or has lost its scheduler")
    address = client.scheduler.address
    try:
        yield
    except ClusterLost:
        raise
    except KilledWorker:
        raise ClusterLost(f"the workers of the dask scheduler at {address} keep dying") from None
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
            raise
        raise ClusterLost(f"lost the dask scheduler at {address}: start it again, and rerun") from None


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """A client that is closed while it seeks a lost scheduler logs its own stack, which would bury the error."""

    def is_plain(record: logging.LogRecord) -> bool:
        return not record.exc_info

    logger = logging.getLogger("distributed.client")
    logger.addFilter(is_plain)
    try:
        yield
    finally:
        logger.removeFilter(is_plain)


@contextmanager
def connect(scheduler: Any) -> Iterator[Any]:
    """A dask client for an address. A client that is given stays open afterwards."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs dask: pip install 'asymptotix[distributed]'") from None
    if isinstance(scheduler, Client):
        with _watched(scheduler):
            yield scheduler
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError(f"the scheduler must be an address or a dask Client, not {scheduler!r}")
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a dask scheduler at {scheduler}: {error}") from None
    with _without_tracebacks(), client, _watched(client):
        if not client.nthreads():
            try:
                client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
            except TimeoutError:
                raise InputError(f"the dask scheduler at {scheduler} has no workers") from None
        yield client


@contextmanager
def start(threads: int | None, scheduler: Any) -> Iterator[Workers]:
    if threads is None:
        threads = usable_cores()
    threads = as_integer(threads, "workers", 1, 4096)
    if scheduler is not None:
        with connect(scheduler) as client:
            ahead = 2 * sum(client.nthreads().values()) + 2
            yield Workers(lambda *call: client.submit(*call, pure=False), ahead)
    elif threads == 1:
        yield Workers()
    else:
        with ThreadPoolExecutor(threads) as pool:
            yield Workers(pool.submit, threads + 1)
