"""The normalised maximum likelihood predictor, whose regret is log S on every labelling.

It gives a labelling the probability exp F(y)/S, with F its best log-likelihood, and predicts by conditioning.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import InputError
from asymptotix.regret.design import ExactDesign, as_design, as_integers, as_radius
from asymptotix.regret.refinement import Refiner
from asymptotix.support.arrays import Floats, as_signs, require_length

MAX_ROUNDS = 22
_CHUNK = 2**15


@dataclass(frozen=True, eq=False)
class Predictor:
    """`probabilities` has an axis for each round, where index 1 is the label +1. Labels are given as ±1 or 0/1.

    `error` bounds the error of `log_sum`, and half that of each log-probability."""

    log_sum: float
    error: float
    probabilities: Floats = field(repr=False)

    def predict(self, past: ArrayLike = ()) -> float:
        """The probability that the next label is +1."""
        seen = _indices(past, "past") if np.size(np.asarray(past, dtype=object)) else ()
        if len(seen) >= self.probabilities.ndim:
            raise InputError(f"past has {len(seen)} labels, but the design has only {self.probabilities.ndim} rounds")
        futures = self.probabilities[seen]
        return float(futures[1].sum() / futures.sum())

    def loss(self, labels: ArrayLike) -> float:
        """The total logarithmic loss of the predictions on a whole labelling."""
        index = _indices(labels, "labels")
        require_length(np.array(index), "labels", self.probabilities.ndim, "round")
        return -math.log(self.probabilities[index])


def _indices(labels: ArrayLike, name: str) -> tuple[int, ...]:
    return tuple(1 if label > 0 else 0 for label in as_signs(labels, name))


def nml(X: ArrayLike, radius: float = math.inf) -> Predictor:
    """The minimax predictor for the design X, one row a round, against weights of norm at most `radius`."""
    radius = as_radius(radius)
    matrix = as_design(X, radius)
    if len(matrix) > MAX_ROUNDS:
        raise InputError(f"the predictor holds all 2^T labellings, so T is at most {MAX_ROUNDS}, not {len(matrix):,}")
    telling = matrix.any(axis=1) & (radius > 0)
    m = int(telling.sum())
    likelihoods, error = np.ones(2**m), 0.0
    if m:
        refiner = Refiner(ExactDesign(*as_integers(matrix[telling]), np.ones(m), radius))
        for first in range(0, 2 ** (m - 1), _CHUNK):
            index = np.arange(first, min(first + _CHUNK, 2 ** (m - 1)))
            lower, upper = refiner.bounds((index[:, None] >> np.arange(m)[::-1] & 1).astype(float))
            likelihoods[index] = likelihoods[-1 - index] = np.exp((lower + upper) / 2)
            error = max(error, float((upper - lower).max()) / 2 + 1e-13)
    total = likelihoods.sum()
    table = likelihoods.reshape(np.where(telling, 2, 1)) / total / 2 ** (len(matrix) - m)
    return Predictor(math.log(total), error, np.broadcast_to(table, (2,) * len(matrix)))
