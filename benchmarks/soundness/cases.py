"""A question with a known answer, and how one is put to the tasks of the worker in this process."""

import signal
import sys
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import asymptotix as ax
from asymptotix.runtime import client, server

FAULTS = ("wrong", "crash", "survived")


class OutOfTime(BaseException):
    """Not an Exception, so that no handler in the search or in SymPy takes it."""


@dataclass(frozen=True)
class Case:
    """`is_right` judges a proved or refuted result. It returns None if the reference has no opinion."""

    call: str
    arguments: tuple[str, ...]
    options: dict[str, Any]
    is_right: Callable[[Any], bool | None]

    def ask(self):
        return CALLS[self.call](*self.arguments, **self.options)

    def __str__(self):
        options = [f"{name}={given!r}" for name, given in self.options.items() if given != ""]
        return f"{self.call}({', '.join([*map(repr, self.arguments), *options])})"


@dataclass(frozen=True)
class Trial:
    """One attempt, and what came of it."""

    family: str
    outcome: str
    question: str = ""
    answer: str = ""
    certificate: dict | None = None

    @property
    def rules(self):
        return frozenset(step["rule"] for step in self.certificate["steps"]) if self.certificate else frozenset()


def _inequality(formula, *, start, **options):
    return ax.expand(formula, **options).inequality(start)


CALLS = {name: getattr(ax, name) for name in ("check", "evaluate", "expand", "mellin", "residue", "big_o")}
CALLS |= {"best_constant": ax.best_constant, "inequality": _inequality}


def known(truth, *arguments, call="check", **options):
    return Case(call, arguments, options, lambda result: bool(result) == truth)


@contextmanager
def cpu_limit(seconds):
    stops = []

    def stop(_, frame):
        if frame.f_globals.get("__name__", "").startswith("z3"):  # a finaliser that is cut short frees memory twice
            return
        stops.append(True)
        raise OutOfTime

    previous = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds, 0.05)  # again and again, as a finaliser swallows what it raises
    try:
        yield
    except Exception:
        if stops:  # a library can turn the stop into an error of its own
            raise OutOfTime from None
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


def _as_the_worker_does(task, arguments, _):
    depth, digits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    sys.setrecursionlimit(8_000)
    sys.set_int_max_str_digits(0)
    try:
        succeeded, reply = server._do(task, arguments)
    finally:
        sys.setrecursionlimit(depth)
        sys.set_int_max_str_digits(digits)
    if not succeeded:
        raise reply
    return reply


@contextmanager
def in_this_process():
    """A time limit then costs no restart of a worker."""
    token = client.route.set(_as_the_worker_does)
    try:
        yield
    finally:
        client.route.reset(token)
