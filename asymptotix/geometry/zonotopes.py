"""The smallest shadow of a polytope.

With the facets' area vectors w_i, the shadow along a unit vector v is h(v) = sum |w_i.v|/2, the support function of a
zonotope. For the image under a matrix M, the smallest shadow is |det M| over the largest |M v| with h(v) <= 1. That
is a vertex of the zonotope's polar, orthogonal to d - 1 of the w_i. Where those choices are few, all are tried.
Otherwise a polytope around the polar is cut at its farthest vertex, until that vertex is in the polar.
"""

import math
from itertools import combinations

import numpy as np

from asymptotix.geometry.clipping import FULL, clip, reset
from asymptotix.geometry.vectors import lengths, normalised
from asymptotix.support.arrays import Floats, blocks

_FEW_CHOICES, _MOST_CHOICES = 300, 200_000
_ROOM = 1_000_000  # vertices of the outer polytope
_BUDGET = 5e8  # visits to a vertex or a facet
_CLOSED = 1e-12


def support(areas: Floats, directions: Floats) -> Floats:
    rows = directions.reshape(-1, areas.shape[1])
    values = np.empty(len(rows))
    for part in blocks(len(rows), len(areas)):
        values[part] = np.abs(rows[part] @ areas.T).sum(axis=1) / 2
    return values.reshape(directions.shape[:-1])


def _generators(areas: Floats) -> Floats:
    """The same zonotope, with parallel vectors added together."""
    areas = areas[areas.any(axis=1)]
    areas = areas * np.where(areas @ np.cos(np.arange(areas.shape[1])) < 0, -1, 1)[:, None]
    groups = np.unique(normalised(areas).round(13) + 0.0, axis=0, return_inverse=True)[1].ravel()
    return np.column_stack([np.bincount(groups, part) for part in areas.T])


def _by_enumeration(areas: Floats, matrix: Floats) -> Floats:
    d = len(matrix)
    choices = np.array(list(combinations(range(len(areas)), d - 1)), np.intp)
    parts = (areas[choices[rows]].transpose(0, 2, 1) for rows in blocks(len(choices), d * d))
    candidates = np.concatenate([np.linalg.qr(part, "complete")[0][:, :, -1] for part in parts])
    return candidates[np.argmax(lengths(candidates @ matrix.T) / support(areas, candidates))]


def _by_cutting(areas: Floats, matrix: Floats) -> tuple[Floats, float]:
    d = len(matrix)
    # h(v) |v| >= sum (w_i.v)^2/(2 |w_i|) bounds the polar. It is symmetric, so the simplex holds the half v_0 >= 0.
    radius = 2 / np.linalg.eigvalsh(normalised(areas).T @ areas)[0]
    corners = radius * (np.vstack([np.zeros(d), 2 * d * np.eye(d)]) - (np.arange(d) > 0))
    scale = np.abs(matrix).max() * radius
    images = corners @ (matrix.T / scale)
    points, links, signs = np.empty((_ROOM, d + 1)), np.empty((_ROOM, 3, d), np.int32), np.empty(_ROOM)
    sides, count = np.empty(_ROOM), reset(points, links, signs)
    best, reached, work, label = corners[1], 0.0, 0, d
    while True:
        mapped = points[:count] @ images
        squares = np.einsum("ij,ij->i", mapped, mapped)
        farthest = squares.argmax()
        vertex, bound = points[farthest] @ corners, math.sqrt(squares[farthest])
        normal = np.sign(areas @ vertex) @ areas / 2
        if (inside := bound / (normal @ vertex)) > reached:
            best, reached = vertex, inside
        if bound <= reached * (1 + _CLOSED):
            return best, 1.0
        sides[:count] = points[:count] @ (1 - corners @ normal)
        work, label = work + count + len(areas), label + 1
        if work > _BUDGET or (count := clip(points, links, signs, sides, count, label)) == FULL:
            return best, reached / bound


def thinnest_direction(areas: Floats, matrix: Floats) -> tuple[Floats, float]:
    """The best v found, and a share of its shadow that every shadow has: exactly 1 if the search ended."""
    areas = _generators(areas / np.abs(areas).max())
    d = len(matrix)
    if math.comb(len(areas), d - 1) <= (_FEW_CHOICES if d <= 6 else _MOST_CHOICES):
        return _by_enumeration(areas, matrix), 1.0
    return _by_cutting(areas, matrix)
