"""Affine maps from a round shape about the origin to a body."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import InputError
from asymptotix.geometry.vectors import EPSILON
from asymptotix.support.arrays import Floats, as_floats

OUT_OF_RANGE = "the body is too large or too small for floating point"
FLAT = "the body is flat: it lies in a hyperplane, as far as floating point can tell"


@dataclass(frozen=True)
class Frame:
    """The map p -> center + matrix @ p, from a round shape about the origin to a body."""

    center: Floats
    matrix: Floats
    inverse: Floats
    log_determinant: float

    @cached_property
    def rounding(self) -> float:
        """What the rounding of a point of the body amounts to on the shape."""
        extent = np.abs(self.center) + np.abs(self.matrix).sum(axis=1)
        return EPSILON * float((np.abs(self.inverse) @ extent).max())

    def to_shape(self, points: Floats) -> Floats:
        return (points - self.center) @ self.inverse.T

    def to_body(self, points: Floats) -> Floats:
        return self.center + points @ self.matrix.T


def rounding_frame(points: Floats, if_flat: str = FLAT) -> Frame:
    """The frame in which the points have mean 0 and covariance 1."""
    count, d = points.shape
    if np.abs(points).max() > 1e290:
        raise InputError(OUT_OF_RANGE)
    center = points.mean(axis=0)
    widths = np.ptp(points, axis=0)
    if count <= d or not widths.all():
        raise InputError(if_flat)
    _, spreads, turn = np.linalg.svd((points - center) / widths / math.sqrt(count), full_matrices=False)
    rounding = np.abs(turn) @ (EPSILON * np.abs(points).max(axis=0) / widths)
    if (spreads <= 8 * rounding).any():
        raise InputError(if_flat)
    matrix, inverse = widths[:, None] * turn.T * spreads, turn / spreads[:, None] / widths
    return Frame(center, matrix, np.ascontiguousarray(inverse), float(np.log(widths * spreads).sum()))


def linear_frame(name: str, given: ArrayLike, d: int) -> Frame:
    """The frame of an invertible d by d matrix. Rows and columns of very different sizes do not make it singular."""
    matrix = np.atleast_2d(as_floats(given, name, (0, 1, 2)))
    if matrix.shape != (d, d):
        raise InputError(f"{name} must be {d} by {d} for a body of dimension {d}, but has the shape {matrix.shape}")
    rows = np.abs(matrix).max(axis=1, keepdims=True)
    if rows.all() and (columns := np.abs(matrix / rows).max(axis=0)).all():
        balanced = matrix / rows / columns
        stretches = np.linalg.svd(balanced, compute_uv=False)
        if stretches[-1] > 4 * d * EPSILON * stretches[0]:
            inverse = np.linalg.inv(balanced) / columns[:, None] / rows.T
            return Frame(np.zeros(d), matrix, inverse, float(np.log(rows.T * columns * stretches).sum()))
    raise InputError(f"{name} is singular, so it would flatten the body")
