"""A boosted ensemble for examples, which needs only NumPy: AdaBoost on decision stumps in the plane."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from asymptotix.support.arrays import Floats, as_generator, as_integer

_CUTS = 16
_NOISE = 0.02


def example(
    points: int = 200_000, classifiers: int = 300, seed: Any = 0
) -> tuple[NDArray[np.int8], Floats, NDArray[np.int8]]:
    """Votes, weights and labels. Stumps in the plane have VC dimension 3.

    Points are uniform on a 16 by 16 grid. The label is 1 inside a corner of it, and is flipped with probability 0.02.
    """
    points, classifiers = as_integer(points, "points", 1, 10**6), as_integer(classifiers, "classifiers", 1, 1000)
    rng, place = as_generator(seed), np.indices((_CUTS, _CUTS)).reshape(2, -1)
    cells = rng.integers(_CUTS**2, size=points)
    positive = (place.min(axis=0) >= 5)[cells] ^ (rng.random(points) < _NOISE)
    stumps = np.where(place[:, None, :] >= np.arange(_CUTS)[:, None], 1, -1).reshape(-1, _CUTS**2)
    stumps = np.concatenate([stumps, -stumps])
    # Points of one cell and label keep the same mass, so boosting runs on the counts.
    masses = np.array([np.bincount(cells[side], minlength=_CUTS**2) for side in (positive, ~positive)], dtype=float)
    chosen, weights = np.empty((classifiers, _CUTS**2), dtype=np.int8), np.empty(classifiers)
    for i in range(classifiers):
        masses /= masses.sum()
        edges = stumps @ (masses[0] - masses[1])
        chosen[i], weights[i] = stumps[edges.argmax()], np.arctanh(min(edges.max(), 1 - 1e-12))
        masses *= np.exp(weights[i] * np.outer([-1, 1], chosen[i]))
    return chosen.T[cells], weights, np.where(positive, 1, -1).astype(np.int8)
