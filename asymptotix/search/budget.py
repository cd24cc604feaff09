"""A budget of work for one search, and how its phases share it.

A thousand units take about a second. They are counted, not timed, so a claim has the same outcome on any machine and
whatever was settled before it. With no budget, nothing here has any effect.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from math import inf
from typing import TypeVar

from asymptotix.support.work import OutOfBudget, at_most, charge, ticks_left

__all__ = ["OutOfBudget", "affords", "is_limited", "limited_work", "share_of_work", "within_share"]

TICKS_PER_UNIT = 1000
SYMPY_UNITS = 2500  # its import, and one question

Result = TypeVar("Result")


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
