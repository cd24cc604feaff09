"""A finite probability space in each instance of a batch. Its outcomes are the throws of some independent dice.

A σ-algebra is an array that gives, for each outcome and instance, the first outcome of its block.
"""

from collections.abc import Sequence
from functools import reduce
from math import prod

import numpy as np

from asymptotix.search.instances.batches.arrays import (
    Value,
    all_true,
    are_close,
    as_array,
    margin_of,
    snapped,
    summed,
    widened,
)


class Chance:
    """Each die is an array of the probabilities of its faces."""

    def __init__(self, dice: Sequence[Value], instances: int) -> None:
        self.sides = [len(die) for die in dice]
        self.shape = (prod(self.sides), instances)
        self.faces = np.indices(self.sides).reshape(len(dice), self.shape[0])
        self.weights = prod(
            (die[faces] for die, faces in zip(dice, self.faces, strict=True)), start=np.ones(self.shape)
        )

    def spread(self, value: Value, rank: int = 0) -> Value:
        """With an entry for every outcome and instance."""
        return as_array(value) + widened(np.zeros(self.shape), rank)

    def mean(self, value: Value, rank: int = 0) -> Value:
        axis = -2 - rank
        if as_array(value).shape[axis] == 1:
            return value
        return np.expand_dims(summed(value * widened(self.weights, rank), axis), axis)

    def mean_given(self, value: Value, field: Value, rank: int = 0) -> Value:
        shares = (field[:, None] == field[None, :]) * self.weights
        shares /= shares.sum(1, keepdims=True)
        own = "jk"[:rank]
        formula, value = f"vwb,...wb{own}->...vb{own}", self.spread(value, rank)
        return snapped(np.einsum(formula, shares, value), np.einsum(formula, shares, abs(value)))

    def first_dice(self, count: int) -> Value:
        """The σ-algebra that they generate."""
        block = prod(self.sides[max(count, 0) :])
        return np.broadcast_to((np.arange(self.shape[0]) // block * block)[:, None], self.shape)

    def generated(self, members: Sequence[tuple[Value, int]]) -> Value:
        """By values, each with its rank."""
        return self._agreement(members).argmax(1)

    def _agreement(self, members: Sequence[tuple[Value, int]]) -> Value:
        """For each two outcomes, whether all the members have the same values at them."""
        same = np.ones((self.shape[0], *self.shape), bool)
        for value, rank in members:
            listed = self.spread(value, rank).reshape(*self.shape, -1)
            same &= are_close(listed[:, None], listed[None, :]).all(-1)
        return same

    def _mass(self, members: Sequence[tuple[Value, int]]) -> Value:
        """At each outcome, the probability of the values that the members take there."""
        return (self._agreement(members) * self.weights).sum(1)

    def entropy(self, members: Sequence[tuple[Value, int]]) -> Value:
        return self.mean(snapped(-np.log(self._mass(members)), 1.0))

    def are_independent(self, members: Sequence[tuple[Value, int]]) -> Value:
        apart = reduce(np.multiply, (self._mass([member]) for member in members), np.ones(self.shape))
        return margin_of(are_close(self._mass(members), apart).all(0, keepdims=True))

    def have_one_law(self, members: Sequence[tuple[Value, int]]) -> Value:
        """Whether each member takes the values of the first as often as that does."""
        listed = [self.spread(value, rank).reshape(*self.shape, -1) for value, rank in members]
        masses = [(are_close(listed[0][:, None], each[None, :]).all(-1) * self.weights).sum(1) for each in listed]
        return all_true(margin_of(are_close(masses[0], each).all(0, keepdims=True)) for each in masses)

    def made_known(self, value: Value, field: Value, rank: int = 0) -> Value:
        """With the value of each block's first outcome on all of the block."""
        return self.spread(value, rank)[field, np.arange(self.shape[1])]

    def is_known(self, value: Value, field: Value, rank: int) -> Value:
        agrees = are_close(self.made_known(value, field, rank), value).reshape(*self.shape, -1)
        return margin_of(agrees.all((0, 2))[None])
