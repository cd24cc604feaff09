"""A budget of work for one search, and how its phases share it.

A thousand units take about a second. They are counted, not timed, so a claim has the same outcome on any machine and
whatever was settled before it. With no budget, nothing here has any effect.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from math import inf
from typing import TypeVar

from asymptotix.support.work import OutOfBudget, at_most, charge, ticks_left

__all__ = [
    "OutOfBudget",
    "affords",
    "is_limited",
    "last_look",
    "limited_work",
    "only_for_proof",
    "share_of_work",
    "within_share",
]

TICKS_PER_UNIT = 1000
SYMPY_UNITS = 2500  # its import, and one question
_BRIEF_LOOK = 60  # units

Result = TypeVar("Result")
_units_of_last_look = ContextVar("units_of_last_look", default=inf)


def limited_work(units: float) -> AbstractContextManager[None]:
    """Inside it, a search raises `OutOfBudget` once it has done this much work. Budgets may be nested."""
    return at_most(units * TICKS_PER_UNIT)


def is_limited() -> bool:
    return ticks_left() < inf


def affords(units: int) -> bool:
    """Pays for a step whose work cannot be counted, if that takes no more than half of what is left."""
    if 2 * units * TICKS_PER_UNIT > ticks_left():
        return False
    charge(units * TICKS_PER_UNIT)
    return True


def share_of_work(share: float) -> AbstractContextManager[None]:
    """A budget of a part of what is left."""
    return at_most(share * ticks_left())


def within_share(share: float, phase: Callable[[], Result]) -> Result | None:
    """The result of a phase that may use a part of what is left, or None if it needs more."""
    with suppress(OutOfBudget), share_of_work(share):
        return phase()
    return None


@contextmanager
def only_for_proof() -> Iterator[None]:
    """For a caller who has little use for a counterexample. Under a budget, each `last_look` is then brief."""
    before = _units_of_last_look.set(_BRIEF_LOOK if is_limited() else inf)
    try:
        yield
    finally:
        _units_of_last_look.reset(before)


def last_look(share: float, phase: Callable[[], Result]) -> Result | None:
    """`within_share`, for a phase that seeks a counterexample after the search for a proof has failed."""
    with suppress(OutOfBudget), share_of_work(share), limited_work(_units_of_last_look.get()):
        return phase()
    return None
