"""The margins y f(x) of a vote f = sum of lambda_i h_i, with h_i in [-1, 1] and weights that sum to 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.errors import InputError
from asymptotix.support.arrays import Floats, as_floats, as_signs, as_weights, require_length

_BLOCK = 2**16  # votes worked on at once, which fit in the processor's cache


@dataclass(frozen=True, eq=False, repr=False)
class Distribution:
    """The margins in the order of the sample and in increasing order, and the number of classifiers with any weight."""

    margins: Floats
    ordered: Floats
    classifiers: int

    def share(self, delta: Any) -> Any:
        """The share of the sample with margin at most `delta`, which may be an array."""
        return np.searchsorted(self.ordered, as_floats(delta, "delta", (0, 1)), side="right") / len(self.ordered)

    @property
    def error(self) -> float:
        """The share of the sample that is misclassified. A tied vote counts as an error."""
        return float(self.share(0))

    def __repr__(self) -> str:
        least, median = self.ordered[0], self.ordered[(len(self.ordered) - 1) // 2]
        return (
            f"{len(self.ordered)} margins of a vote of {self.classifiers}: "
            f"least {least:.4g}, median {median:.4g}, sample error {self.error:.4g}"
        )


def distribution(votes: Any, weights: Any, labels: Any) -> Distribution:
    """`votes` has a row for each point and a column for each classifier. The weights are scaled to sum to 1.

    Votes that are all 0 or 1, or booleans, are classes. Otherwise they lie in [-1, 1], and 0 abstains.
    """
    weights, labels = as_weights(weights), as_signs(labels, "labels")
    # A large array is checked and converted block by block, so that bytes are not all copied into floats.
    if not (type(votes) is np.ndarray and votes.dtype.kind in "biuf" and votes.ndim == 2 and votes.size):
        votes = as_floats(votes, "votes", 2, -1, 1)
    if votes.shape != (len(labels), len(weights)) and votes.shape == (len(weights), len(labels)):
        raise InputError(f"votes has shape {votes.shape}, but needs a row for each label; transpose it")
    require_length(labels, "labels", votes.shape[0], "row of votes")
    require_length(weights, "weights", votes.shape[1], "column of votes")
    margins = _weighted_votes(votes, weights, labels)
    margins *= labels
    margins /= weights.sum()
    # Rounding must not turn a tied vote into a correct one.
    margins[np.abs(margins) <= 2 * len(weights) * np.finfo(float).eps] = 0
    np.clip(margins, -1, 1, out=margins)
    return Distribution(margins, np.sort(margins), int(np.count_nonzero(weights)))


def _weighted_votes(votes: Any, weights: Floats, labels: Floats) -> Floats:
    sums, classes, signed = np.empty(len(votes)), True, False
    stride = 64 + _BLOCK // len(weights)
    for start in range(0, len(votes), stride):
        block = votes[start : start + stride]
        least, most = block.min(), block.max()
        if not -1 <= least <= most <= 1:
            as_floats(votes, "votes", 2, -1, 1)
        signed = signed or least < 0
        classes = classes and not signed and (block.dtype.kind != "f" or ((block == 0) | (block == 1)).all())
        np.matmul(block.astype(float, copy=False), weights, out=sums[start : start + stride])
    if classes:
        return 2 * sums - weights.sum()
    if not signed and labels.min() < 0:
        raise InputError("votes has fractions but nothing below 0; if they are probabilities p, pass 2*p - 1")
    return sums
