"""Minimal surface area position of a polytope, from its facets' area vectors w_i.

A map with determinant 1 sends each w_i to B w_i, where B is its inverse transpose, so the task is to minimise
sum |B w_i|. Since |B w| <= (|B w|^2/|w| + |w|)/2, with equality at B = 1, the B that minimises the right side lowers
the area. That B whitens C = sum w w^T/|w|. The least area is where C is a multiple of the identity (Petty's theorem),
and near there each step at least halves the error.
"""

import math

import numpy as np

from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled

_MAX_STEPS = 200
_SETTLED = 2e-15


@compiled
def make_isotropic(vectors: Floats, facets: int) -> None:
    """Apply to all rows of `vectors` the map that makes the first `facets` of them isotropic."""
    d = vectors.shape[1]
    factor = np.empty((d, d))
    for _ in range(_MAX_STEPS):
        factor.fill(0.0)
        area = 0.0
        for i in range(facets):
            square = 0.0
            for r in range(d):
                square += vectors[i, r] * vectors[i, r]
            if square:
                length = math.sqrt(square)
                area += length
                for r in range(d):
                    unit = vectors[i, r] / length
                    for c in range(r + 1):
                        factor[r, c] += unit * vectors[i, c]
        change = 0.0
        for r in range(d):  # Cholesky's factor of C, scaled to trace d
            for c in range(r + 1):
                entry = factor[r, c] * d / area
                for k in range(c):
                    entry -= factor[r, k] * factor[c, k]
                factor[r, c] = math.sqrt(entry) if r == c else entry / factor[c, c]
                change = max(change, abs(factor[r, c] - (1.0 if r == c else 0.0)))
        if change < _SETTLED * math.sqrt(facets):
            return
        for i in range(len(vectors)):
            for r in range(d):
                for c in range(r):
                    vectors[i, r] -= factor[r, c] * vectors[i, c]
                vectors[i, r] /= factor[r, r]
