"""The random choices from which a batch is built, and how they change from one generation to the next.

A choice is a number in [0, 1) that picks from a palette of short fractions, the simplest first. So every instance has
exact values, and smaller choices make a simpler one.
"""

from collections.abc import Hashable
from copy import copy
from fractions import Fraction
from functools import lru_cache

import numpy as np

from asymptotix.search.instances.batches.arrays import Value, where, widened

_RICHNESS = (0.125, 0.25, 0.5, 0.5, 1.0)  # how much of each palette the instances use, in turn
_ALIKE = 4  # in one instance of so many, all the values of a sequence are the same
_GRID = 720
_ANY_SEED = np.random.SeedSequence(0)


def _palette(text: str) -> Value:
    return np.array([float(Fraction(word)) for word in text.split()])


REALS = _palette(
    "0 1 -1 2 1 -2 1/2 3 -1/2 0 -1 -3 3/2 1/4 4 -1/4 1/10 -1/10 5 -5 3/4 -3/2 10 -10 1/3 -2/3 7 9/10 1/100 -4 30 -30"
)
GAPS = _palette(
    "0 1 2 1/2 1 3 1/4 4 1/10 0 3/2 10 3/4 1/3 5 1/5 1/100 2/3 6 9/10 1/20 20 5/4 8 1/8 5/2 100 1/1000 2/5 50 7/4 1000"
)
SHARES = _palette(
    "0 1 1/2 1/4 3/4 1 1/10 9/10 0 1/3 2/3 1/2 1/5 4/5 1/100 99/100 2/5 3/5 1/8 7/8 1/20 19/20 3/10 7/10 1/1000 1"
)
MASSES = _palette("1 1 1 1 1 1 3 2 1 4 9 1 3 1 9 4 1 19 2 1 5 99 1 7")


def rounded_up(x: Value) -> Value:
    """The number itself if it is a short fraction, and else a short one a little above it."""
    scaled = x * _GRID
    is_short = abs(scaled - np.rint(scaled)) <= 1e-11 * abs(scaled)
    if np.count_nonzero(is_short) == is_short.size:
        return x
    unit = 2.0 ** (np.floor(np.log2(abs(x) + 1e-9)) - 5)
    return where(is_short, x, np.ceil(x / unit) * unit)


def rounded_down(x: Value) -> Value:
    return -rounded_up(-x)


@lru_cache(maxsize=64)
def _habits(instances: int) -> tuple[Value, Value]:
    places = np.arange(instances)[None]
    return np.take(_RICHNESS, places, mode="wrap"), places % _ALIKE == 0


class Noise:
    """If it `is_flat`, the terms of a sequence share their choices, and so do the coordinates of a vector."""

    def __init__(self, instances: int, seed: int, *, is_flat: bool = False) -> None:
        self.instances, self._random, self.is_flat = instances, np.random.default_rng(seed), is_flat
        self._richness, self._is_alike = _habits(instances)
        self._choices: dict[Hashable, Value] = {}

    def _fresh(self, shape: tuple[int, ...]) -> Value:
        return self._random.random(shape) * widened(self._richness, len(shape) - 2)

    def choice(self, kind: Hashable, key: Hashable, outcomes: int = 1, dimensions: tuple[int, ...] = ()) -> Value:
        """The same at every call. Those of one kind belong to one sequence."""
        shape = (outcomes, self.instances, *dimensions)
        if self.is_flat:
            if (kind, outcomes) not in self._choices:
                self._choices[kind, outcomes] = self._fresh(shape[:2])
            return np.broadcast_to(widened(self._choices[kind, outcomes], len(dimensions)), shape)
        if (kind, key, shape) not in self._choices:
            own = self._fresh(shape)
            first = self._choices.setdefault((kind, shape), own)
            is_alike = widened(self._is_alike, len(dimensions))
            self._choices[kind, key, shape] = own if first is own else np.where(is_alike, first, own)
        return self._choices[kind, key, shape]

    def copy(self) -> "Noise":
        """To breed from. This one stays as it is, down to its next random numbers."""
        other = copy(self)
        other._choices, other._random = dict(self._choices), np.random.default_rng(_ANY_SEED)
        other._random.bit_generator.state = self._random.bit_generator.state
        return other

    @property
    def complexity(self) -> Value:
        sums = (choice.swapaxes(0, 1).reshape(self.instances, -1).sum(1) for choice in self._choices.values())
        return sum(sums, np.zeros(self.instances))

    def breed(self, fitness: Value, *, simpler: bool = False) -> None:
        """The fittest stay, and the others become copies of them in which a few choices are new, or smaller."""
        kept = max(1, self.instances // 8)
        parents = np.argsort(-fitness, kind="stable")[np.arange(self.instances) % kept]
        count = sum(choice.size for choice in self._choices.values()) / self.instances
        rates = 2 ** self._random.integers(3, size=(1, self.instances)) / max(count, 3)
        rates[:, :kept] = 0
        for key, choice in self._choices.items():
            inherited = choice.take(parents, 1)
            changed = inherited * self._random.random(choice.shape) ** 2 if simpler else self._fresh(choice.shape)
            changes = self._random.random(choice.shape) < widened(rates, choice.ndim - 2)
            self._choices[key] = np.where(changes, changed, inherited)


def picked(palette: Value, choice: Value) -> Value:
    return palette.take((choice * len(palette)).astype(int))
