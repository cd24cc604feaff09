"""Choosing how many terms of each function to keep."""

from collections.abc import Callable
from math import ceil
from typing import TypeVar

from flint import fmpq

from asymptotix.errors import NoAnswer

MAX_DEPTH = 400

Result = TypeVar("Result")


class TooShallow(NoAnswer):
    """Too few terms were kept to go on. `gap` is the power of X by which the remainder is too large, if known."""

    def __init__(self, message: str, gap: fmpq | None = None) -> None:
        super().__init__(message)
        self.gap = gap


class TooEarly(NoAnswer):
    """The threshold is too low for a step to hold from there on."""


def deepening(attempt: Callable[[int], Result], start: int = 2, limit: int = 40) -> Result:
    """The result of the attempt at the first depth that is enough. Two known gaps predict that depth."""
    depth = min(start, limit)
    last_depth, last_gap = 0, None
    while True:
        try:
            return attempt(depth)
        except TooShallow as error:
            if depth == limit:
                raise
            step = max(1, depth // 2)
            if last_gap and error.gap and error.gap < last_gap:
                step = max(1, ceil(float(error.gap / (last_gap - error.gap)) * (depth - last_depth)))
            last_depth, last_gap = depth, error.gap
            depth = min(limit, depth + min(step, 3 * depth))
