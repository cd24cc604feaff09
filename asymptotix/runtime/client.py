"""Runs tasks in persistent subprocesses, one for each thread that is calling.

`subprocess` is used, and not `multiprocessing`, so that a script needs no main guard and may itself be a daemon.
"""

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from numbers import Real
from typing import Any, cast
from weakref import WeakSet

from asymptotix.errors import InputError, InternalError, Overdue, TimedOut, WorkerDied

DEFAULT_TIMEOUT = 30.0
_LONGEST_WAIT = 4e6
_MAX_TASKS = 2_000  # then a worker is replaced, since the libraries in it keep some of what they have seen
# The caller handles an interrupt, so the worker starts with it blocked, and ignores it from its first line on.
_START = (
    "import gc, signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[2:]; gc.disable(); "
    "from asymptotix.runtime.server import serve; serve(int(sys.argv[1]))"
)
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_DIED = "the worker process died, perhaps for lack of memory"

Arguments = tuple[Any, ...]
Route = Callable[[str, Arguments, float], Any]  # from a task, its arguments and its seconds to its result

_workers: WeakSet["Worker"] = WeakSet()
_starting = threading.RLock()  # a fork waits for it, and so copies no pipe that is not yet in `_workers`


@contextlib.contextmanager
def _interrupt_blocked() -> Iterator[None]:
    """A process that is started meanwhile inherits the block."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield


class Worker:
    def __init__(self) -> None:
        package_root = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        # The working folder stays off the path, so that a stray file such as random.py is not imported.
        entries = (os.path.abspath(entry) for entry in sys.path)
        path = [entry for entry in entries if entry != os.getcwd() or entry == package_root]
        with _starting, _interrupt_blocked():
            watched, held = os.pipe()  # never written to: it closes when this process ends, however it ends
            self._lifeline = open(held, "wb", buffering=0)  # noqa: SIM115
            with open(watched, "rb", buffering=0):
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _START, str(watched), *path, package_root],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, **_ONE_THREAD},
                    pass_fds=[watched] if sys.platform == "linux" else [],
                )
            _workers.add(self)
        self.owner, self.ready, self.expired, self.tasks = os.getpid(), False, False, 0

    def call(self, task: str, arguments: Arguments, seconds: float, sharers: int = 1) -> Any:
        """A task has `seconds` of processor time. The clock allows as much for each of those who share the machine."""
        try:
            request = pickle.dumps((task, arguments, seconds))
        except RecursionError:
            raise InputError("the input is nested too deeply to work with") from None
        self.tasks += 1
        try:
            succeeded, result = self._exchange(request, seconds, min(seconds * sharers, _LONGEST_WAIT))
        except BaseException:
            self.stop()
            raise
        if not succeeded:
            raise result
        return result

    def _exchange(self, request: bytes, seconds: float, wait: float) -> tuple[bool, Any]:
        requests, replies = self.process.stdin, self.process.stdout
        assert requests is not None and replies is not None
        if not self.ready:  # start-up does not count against the caller's time
            try:
                self.ready = pickle.load(replies)
            except EOFError:
                if self.process.wait() < 0:
                    raise WorkerDied(_DIED) from None
                raise InternalError("the worker process could not start") from None
        timer = threading.Timer(wait, self._expire)
        try:
            timer.start()
            requests.write(request)
            requests.flush()
            return pickle.load(replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.process.kill()
            if self.expired or -self.process.wait() == getattr(signal, "SIGPROF", None):
                kind = Overdue if self.expired else TimedOut
                raise kind(f"it ran out of time after {seconds:g} s; a larger timeout may help") from None
            raise WorkerDied(_DIED) from None
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()

    def _expire(self) -> None:
        self.expired = True
        self.process.kill()

    @property
    def is_usable(self) -> bool:
        is_spent = self.expired or self.tasks >= _MAX_TASKS
        return self.owner == os.getpid() and not is_spent and self.process.poll() is None

    def stop(self) -> None:
        self._lifeline.close()
        if self.owner == os.getpid():
            self.process.kill()
            with contextlib.suppress(OSError), self.process:
                pass

    def disown(self) -> None:
        """Close a forked child's copies of the pipes, which could keep the worker alive or repeat a request."""
        self._lifeline.close()
        for pipe in (self.process.stdin, self.process.stdout):
            cast(Any, pipe).raw.close()


_idle: list[Worker] = []


def _after_fork() -> None:
    global _starting
    _starting = threading.RLock()
    for worker in _workers:
        worker.disown()


if sys.platform != "win32":
    os.register_at_fork(
        before=lambda: _starting.acquire(), after_in_parent=lambda: _starting.release(), after_in_child=_after_fork
    )


def _take(wanted: Worker | None = None) -> Worker:
    with contextlib.suppress(ValueError):
        if wanted is not None and wanted.is_usable:
            _idle.remove(wanted)
            return wanted
    with contextlib.suppress(IndexError):
        while not (worker := _idle.pop()).is_usable:
            worker.stop()
        return worker
    return Worker()


@contextlib.contextmanager
def borrowed(wanted: Worker | None = None) -> Iterator[Worker]:
    """The one that is wanted if it is idle, and else any."""
    worker = _take(wanted)
    try:
        yield worker
    finally:
        if worker.is_usable:
            _idle.append(worker)
        else:
            worker.stop()


def warm_up() -> None:
    """Start a worker now, so that it loads while the caller does."""
    _idle.append(_take())


def _alone(task: str, arguments: Arguments, seconds: float) -> Any:
    with borrowed() as worker:
        return worker.call(task, arguments, seconds)


# How this thread's tasks reach a worker. A `Session` puts in its own way.
route: ContextVar[Route] = ContextVar("route", default=_alone)


@contextlib.contextmanager
def rerouted(way: Route) -> Iterator[None]:
    before = route.set(way)
    try:
        yield
    finally:
        route.reset(before)


def require_timeout(timeout: float) -> None:
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not timeout > 0:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")


def run(task: str, *arguments: Any, timeout: float) -> Any:
    """The result of a task of `asymptotix.runtime.server`."""
    require_timeout(timeout)
    return route.get()(task, arguments, float(min(timeout, _LONGEST_WAIT)))


@atexit.register
def _stop_all() -> None:
    while _idle:
        _idle.pop().stop()
