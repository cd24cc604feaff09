"""Runs tasks in persistent subprocesses, one for each thread that is calling.

`subprocess` is used, and not `multiprocessing`, so that a script needs no main guard and may itself be a daemon.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from numbers import Real
from typing import Any

from asymptotix.errors import InputError, InternalError, NoAnswer, TimedOut

DEFAULT_TIMEOUT = 30.0
_LONGEST_WAIT = 4e6
_START = "import sys; sys.path[:] = sys.argv[1:]; from asymptotix.worker.server import serve; serve()"


class _Worker:
    def __init__(self) -> None:
        package_root = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        # The working folder stays off the path, so that a stray file such as random.py is not imported.
        entries = (os.path.abspath(entry) for entry in sys.path)
        path = [entry for entry in entries if entry != os.getcwd() or entry == package_root]
        command = [sys.executable, "-P", "-c", _START, *path, package_root]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.owner, self.ready, self.expired = os.getpid(), False, False

    def call(self, request: bytes, timeout: float) -> tuple[bool, Any]:
        requests, replies = self.process.stdin, self.process.stdout
        assert requests is not None and replies is not None
        if not self.ready:  # start-up does not count against the caller's time
            try:
                self.ready = pickle.load(replies)
            except EOFError:
                raise InternalError("the worker process could not start") from None
        timer = threading.Timer(timeout, self._expire)
        timer.start()
        try:
            requests.write(request)
            requests.flush()
            return pickle.load(replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            if self.expired:
                raise TimedOut(f"it ran out of time after {timeout:g} s; a larger timeout may help") from None
            raise NoAnswer("the worker process died, perhaps for lack of memory") from None
        finally:
            timer.cancel()
            timer.join()

    def _expire(self) -> None:
        self.expired = True
        self.process.kill()

    def stop(self) -> None:
        if self.owner == os.getpid():
            self.process.kill()
            with contextlib.suppress(OSError), self.process:
                pass


_idle: list[_Worker] = []


def _take() -> _Worker:
    with contextlib.suppress(IndexError):
        while worker := _idle.pop():
            if worker.owner == os.getpid() and not worker.expired and worker.process.poll() is None:
                return worker
            worker.stop()
    return _Worker()


def warm_up() -> None:
    """Start a worker now, so that it loads while the caller does."""
    _idle.append(_take())


def run(task: str, *arguments: Any, timeout: float) -> Any:
    """The result of a task of `asymptotix.worker.server`."""
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not timeout > 0:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    seconds = float(min(timeout, _LONGEST_WAIT))
    try:
        request = pickle.dumps((task, arguments, seconds))
    except RecursionError:
        raise InputError("the input is nested too deeply to work with") from None
    worker = _take()
    try:
        succeeded, result = worker.call(request, seconds)
    except BaseException:
        worker.stop()
        raise
    _idle.append(worker)
    if not succeeded:
        raise result
    return result


@atexit.register
def _stop_all() -> None:
    while _idle:
        _idle.pop().stop()
