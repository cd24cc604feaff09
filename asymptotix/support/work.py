"""A count of work that is the same on any machine, and a limit on it.

Work is counted in ticks, each about a microsecond. The count decides no truth: all it can do is end a computation.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, wraps
from math import inf
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class OutOfBudget(Exception):
    """The work has reached its limit. This is no `NoAnswer`, so that nothing catches it to try another way."""

    def __str__(self) -> str:
        return "the search reached its limit of work"


@dataclass(slots=True)
class _Meter:
    spent: int = 0
    limit: float = inf


_meter = _Meter()


def charge(ticks: int) -> None:
    _meter.spent += ticks
    if _meter.spent > _meter.limit:
        raise OutOfBudget


def ticks_spent() -> int:
    return _meter.spent


def ticks_left() -> float:
    return max(0, _meter.limit - _meter.spent)


@contextmanager
def at_most(ticks: float) -> Iterator[None]:
    """Work that is refused is not done, so no more than the limit counts against an outer one."""
    outer, _meter.limit = _meter.limit, min(_meter.limit, _meter.spent + ticks)
    try:
        yield
    finally:
        _meter.spent, _meter.limit = int(min(_meter.spent, _meter.limit)), outer


@contextmanager
def uncounted() -> Iterator[None]:
    """For work that a process does once, and that must come out the same under any limit."""
    spent, limit, _meter.limit = _meter.spent, _meter.limit, inf
    try:
        yield
    finally:
        _meter.spent, _meter.limit = spent, limit


def counted_cache(size: int) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """A cache for a function whose work is counted. A remembered result costs what it did at first, so that the count
    does not depend on what the process did before."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @lru_cache(maxsize=size)
        def with_cost(*args: Arguments.args, **kwargs: Arguments.kwargs) -> tuple[Result, int]:
            before = _meter.spent
            result = function(*args, **kwargs)
            cost, _meter.spent = _meter.spent - before, before
            return result, cost

        @wraps(function)
        def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            result, cost = with_cost(*args, **kwargs)  # type: ignore[arg-type]
            charge(cost)
            return result

        remembered.cache_clear = with_cost.cache_clear  # type: ignore[attr-defined]
        return remembered

    return decorate
