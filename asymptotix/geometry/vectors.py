"""Points and vectors, each along the last axis of an array."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from asymptotix.errors import InputError
from asymptotix.support.arrays import Floats, as_floats

Indices = NDArray[np.intp]
Seed = int | np.random.Generator

EPSILON = 2.0**-52


def as_points(given: ArrayLike, name: str, d: int | None = None, ndim: tuple[int, ...] = (0, 1, 2, 3, 4)) -> Floats:
    """Points of R^d. On a line, a bare number is a point."""
    array = np.atleast_1d(as_floats(given, name, ndim))
    if d is not None and array.shape[-1] != d:
        raise InputError(f"{name} has {array.shape[-1]} coordinates, but the body has dimension {d}")
    return array


def as_point(given: ArrayLike, name: str, d: int | None = None) -> Floats:
    return as_points(given, name, d, (0, 1)).copy()


def shown(point: ArrayLike) -> str:
    return "(" + ", ".join(f"{value:.10g}" for value in np.ravel(point)) + ")"


def lengths(vectors: Floats) -> Floats:
    """Euclidean norms, with no overflow."""
    return np.hypot.reduce(vectors, axis=-1, initial=0.0)


def normalised(vectors: Floats) -> Floats:
    return vectors / lengths(vectors)[..., None]


def directions(vectors: Floats) -> Floats:
    """A user's vectors, at length 1."""
    if not vectors.any(axis=-1).all():
        raise InputError("a shadow needs a direction, and the zero vector has none")
    return normalised(vectors)


def float_or_array(values: Floats) -> float | Floats:
    return values if values.ndim else float(values)
