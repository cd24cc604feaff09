"""The estimator's kernel k(w|y): Student's t at the labels' fit, with the Hessian as its precision.

To the other rows, a very long row is a wall, and its curvature at the fit says nothing of the posterior's width. So
the kernel is an even mixture, with the Hessian of each part of the design that `proposal` has found.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from asymptotix.regret.design import Reduced
from asymptotix.support.arrays import Floats

_FREEDOM = 8
_ROWS_AT_ONCE = 256


class Kernels:
    """One for each sample. `packed` holds the Hessians of the whole design, which is the first part, and the ridge."""

    def __init__(self, parts: list[Reduced], ridge: Floats, centres: Floats, packed: Floats) -> None:
        (n, d), self._centres = centres.shape, centres
        precisions = np.zeros((len(parts), n, d, d))
        precisions[0][:, *np.tril_indices(d)] = packed
        for precision, part in zip(precisions, parts, strict=True):
            if part is not parts[0]:
                precision[:] = _hessians(part, centres) + np.diag(ridge)
            # Where the likelihood is flat, the prior's fall with distance keeps the posterior as wide as it is far.
            metric = (part.rows.T * part.counts) @ part.rows / part.counts.sum()
            precision += metric / (4 + np.abs(((centres @ metric) * centres).sum(axis=1)))[:, None, None]
        precisions[..., range(d), range(d)] *= 1 + 1e-10
        self._roots = np.linalg.cholesky(precisions)  # reads the lower triangle only
        self._inverse_roots = np.linalg.inv(self._roots)
        self._heights = np.log(self._roots[..., range(d), range(d)]).sum(axis=2) - math.log(len(parts))
        self._heights += gammaln((_FREEDOM + d) / 2) - gammaln(_FREEDOM / 2) - d / 2 * math.log(_FREEDOM * math.pi)

    def draw(self, rng: np.random.Generator, chosen: NDArray[np.intp], each: int) -> Floats:
        shape = len(chosen), each
        white = rng.standard_normal((*shape, self._centres.shape[1]))
        white *= np.sqrt(_FREEDOM / rng.chisquare(_FREEDOM, shape))[..., None]
        offsets = white @ self._inverse_roots[:, chosen]
        part = rng.integers(len(offsets), size=(1, *shape, 1))
        return self._centres[chosen, None] + np.take_along_axis(offsets, part, axis=0)[0]

    def log_density(self, chosen: NDArray[np.intp], w: Floats) -> Floats:
        white = (w - self._centres[chosen, None]) @ self._roots[:, chosen]
        falls = (_FREEDOM + w.shape[2]) / 2 * np.log1p(np.einsum("...i,...i", white, white) / _FREEDOM)
        return np.logaddexp.reduce(self._heights[:, chosen, None] - falls, axis=0)


def _hessians(part: Reduced, w: Floats) -> Floats:
    total = np.zeros((len(w), part.rank**2))
    for first in range(0, len(part.rows), _ROWS_AT_ONCE):
        rows, counts = part.rows[first : first + _ROWS_AT_ONCE], part.counts[first : first + _ROWS_AT_ONCE]
        e = np.exp(-np.minimum(np.abs(w @ rows.T), 200))
        total += (counts * e / (1 + e) ** 2) @ (rows[:, :, None] * rows[:, None, :]).reshape(len(rows), -1)
    return total.reshape(len(w), part.rank, part.rank)
