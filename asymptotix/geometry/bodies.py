"""Convex bodies. Each is an affine image of a round shape about the origin, and work is done on the shape.

So a linear map or a shift costs one matrix product, and a thin, tiny or huge body is as accurate as a round one.
"""

import math
from abc import ABC, abstractmethod
from copy import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import InputError
from asymptotix.geometry.frames import OUT_OF_RANGE, Frame, linear_frame
from asymptotix.geometry.spheres import area_shares, log_ball_volume
from asymptotix.geometry.vectors import Seed, as_point, as_points, lengths, normalised, shown
from asymptotix.support.arrays import Floats, as_floats, as_generator, as_integer, as_positive, blocks

_ON_BOUNDARY = 1e-11


class Body(ABC):
    """A compact convex set with interior points. Methods named `shape_...` work in the coordinates of the shape.

    Areas and volumes of the shape are given in units of exp(log_unit), so that no dimension underflows.
    """

    frame: Frame
    holds_origin: bool
    log_unit = 0.0
    edge_table: Floats | None = None  # of a polygon that holds the origin

    def _place(self, frame: Frame) -> None:
        if not (np.isfinite(frame.matrix).all() and np.isfinite(frame.inverse).all()):
            raise InputError(OUT_OF_RANGE)
        self.frame = frame
        self.holds_origin = bool(self.contains(np.zeros(self.dimension)))

    @property
    def dimension(self) -> int:
        return len(self.frame.center)

    def transformed(self, matrix: ArrayLike) -> Self:
        """The image under an invertible matrix."""
        return self._moved(linear_frame("the matrix", matrix, self.dimension))

    def translated(self, shift: ArrayLike) -> Self:
        identity = np.eye(self.dimension)
        return self._moved(Frame(as_point(shift, "the shift", self.dimension), identity, identity, 0.0))

    def _moved(self, outer: Frame) -> Self:
        inner, image = self.frame, copy(self)
        with np.errstate(over="ignore", invalid="ignore"):
            matrix, inverse = outer.matrix @ inner.matrix, inner.inverse @ outer.inverse
        image._place(Frame(outer.to_body(inner.center), matrix, inverse, outer.log_determinant + inner.log_determinant))
        return image

    def contains(self, x: ArrayLike) -> Any:
        """Whether a point, or each of an array of points, is in the body or on its boundary, up to rounding."""
        x = as_points(x, "x", self.dimension)
        excess, _ = self.shape_excess(self.frame.to_shape(x.reshape(-1, self.dimension)))
        excess = excess.reshape(x.shape[:-1])
        return excess <= self.tolerance if excess.ndim else bool(excess <= self.tolerance)

    @property
    def tolerance(self) -> float:
        """How far outside the shape a point may be, and still count as on its boundary."""
        return _ON_BOUNDARY + self.margin

    @property
    def margin(self) -> float:
        """How far inside the shape a point must be for its image to be in the body, in spite of rounding."""
        return 16 * self.frame.rounding

    def sample_boundary(self, count: int, seed: Seed = 0) -> Floats:
        """Independent points of the boundary, uniform by area, one a row."""
        return self.frame.to_body(self.shape_sample(as_integer(count, "count", 0), as_generator(seed)))

    @property
    @abstractmethod
    def diameter(self) -> float: ...

    @property
    @abstractmethod
    def shape_radius(self) -> float:
        """That of a ball about the origin that holds the shape."""

    @abstractmethod
    def shape_excess(self, points: Floats) -> tuple[Floats, Floats]:
        """For each row, how far it is beyond the supporting plane that it passes most, and that plane's normal."""

    @abstractmethod
    def shape_exit(self, points: Floats, directions: Floats) -> Floats:
        """For each row, the largest t with point + t * direction in the shape. Directions have length 1.

        A line that misses the shape gives a point outside it.
        """

    @abstractmethod
    def shape_sample(self, count: int, rng: np.random.Generator) -> Floats:
        """Points whose images are uniform by area on the body's boundary."""

    @abstractmethod
    def shape_volume(self) -> float: ...

    @abstractmethod
    def shape_shadow(self, directions: Floats) -> Floats:
        """The shadows along vectors, times their lengths."""

    @abstractmethod
    def relative_area(self) -> float:
        """The body's surface area over the frame's determinant."""


class Ellipsoid(Body):
    """The points center + axes @ p with |p| <= 1. `axes` is a matrix, or half-widths along the coordinates."""

    shape_radius = 1.0

    def __init__(self, center: ArrayLike, axes: ArrayLike) -> None:
        center, axes = as_point(center, "the center"), as_floats(axes, "axes", (1, 2))
        if axes.ndim == 1 and (axes <= 0).any():
            raise InputError(f"an ellipsoid's half-widths must be above 0, unlike {shown(axes)}")
        frame = linear_frame("the matrix of axes", np.diag(axes) if axes.ndim == 1 else axes, len(center))
        self._place(replace(frame, center=center))

    def _place(self, frame: Frame) -> None:
        super()._place(frame)
        self.log_unit = log_ball_volume(self.dimension)

    @property
    def center(self) -> Floats:
        return self.frame.center.copy()

    @property
    def axes(self) -> Floats:
        return self.frame.matrix.copy()

    @property
    def diameter(self) -> float:
        return 2 * float(np.linalg.norm(self.frame.matrix, 2))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of dimension {self.dimension} about {shown(self.center)}>"

    def shape_excess(self, points: Floats) -> tuple[Floats, Floats]:
        radii = lengths(points)
        return radii - 1, points / np.where(radii > 0, radii, 1)[:, None]

    def shape_exit(self, points: Floats, directions: Floats) -> Floats:
        along = (points * directions).sum(axis=1)
        miss = np.minimum(lengths(points - along[:, None] * directions), 1)
        return np.sqrt((1 - miss) * (1 + miss)) - along

    def shape_sample(self, count: int, rng: np.random.Generator) -> Floats:
        stretch = self.frame.inverse / np.linalg.norm(self.frame.inverse, 2)
        samples = np.empty((count, self.dimension))
        for rows in blocks(count, self.dimension):
            missing = np.arange(*rows.indices(count))
            while missing.size:
                samples[missing] = normalised(rng.standard_normal((missing.size, self.dimension)))
                missing = missing[rng.random(missing.size) > lengths(samples[missing] @ stretch)]
        return samples

    def shape_volume(self) -> float:
        return 1.0

    def shape_shadow(self, directions: Floats) -> Floats:
        return math.exp(log_ball_volume(self.dimension - 1) - self.log_unit) * lengths(directions)

    def relative_area(self) -> float:
        return self.dimension * float(area_shares(self.frame.inverse).sum())


class Ball(Ellipsoid):
    """The points within `radius` of `center`. Its linear images are ellipsoids."""

    def __init__(self, center: ArrayLike, radius: float = 1.0) -> None:
        center, self.radius = as_point(center, "the center"), as_positive(radius, "the radius")
        identity = np.eye(len(center))
        self._place(Frame(center, identity * self.radius, identity / self.radius, len(center) * math.log(self.radius)))

    def transformed(self, matrix: ArrayLike) -> Ellipsoid:  # type: ignore[override]
        ellipsoid = Ellipsoid.__new__(Ellipsoid)
        ellipsoid._place(self.frame)
        return ellipsoid.transformed(matrix)


def checked(body: Any, name: str = "the body") -> Body:
    if not isinstance(body, Body):
        raise InputError(f"{name} must be a Polytope, Ball, Ellipsoid or LevelSet, not a {type(body).__name__}")
    return body
