"""Standard polytopes, each with the origin inside, and random losses."""

from collections.abc import Callable

import numpy as np

from asymptotix.geometry.polytopes import MAX_DIMENSION, Polytope
from asymptotix.geometry.vectors import Seed, normalised
from asymptotix.support.arrays import Floats, as_generator, as_integer


def cube(d: int) -> Polytope:
    """[-1, 1]^d."""
    axes = np.eye(as_integer(d, "d", 1, MAX_DIMENSION))
    body = Polytope.from_halfspaces(np.vstack([axes, -axes]), np.ones(2 * len(axes)))
    body.vertices = body.vertices.round()
    return body


def cross_polytope(d: int) -> Polytope:
    """The unit ball of the 1-norm."""
    axes = np.eye(as_integer(d, "d", 1, MAX_DIMENSION))
    return Polytope(np.vstack([axes, -axes]))


def simplex(d: int) -> Polytope:
    """A regular simplex with its vertices on the unit sphere."""
    d = as_integer(d, "d", 1, MAX_DIMENSION)
    vertices = np.vstack([np.eye(d), np.full(d, (1 - np.sqrt(d + 1)) / d)])
    return Polytope(normalised(vertices - vertices.mean(axis=0)))


def random_polytope(d: int, points: int | None = None, seed: Seed = 0) -> Polytope:
    """The hull of Gaussian points, 2d + 3 unless told, moved so that their mean is the origin."""
    d = as_integer(d, "d", 1, MAX_DIMENSION)
    count = 2 * d + 3 if points is None else as_integer(points, "points", d + 1)
    cloud = as_generator(seed).standard_normal((count, d))
    return Polytope(cloud - cloud.mean(axis=0))


def random_losses(d: int, count: int, seed: Seed = 0) -> list[Callable[[Floats], float]]:
    """Strongly convex quadratics from [-1, 1]^d to [0, 1], with random minimisers, shapes and minima.

    The first has the minimum 1/2, which is above all the others', so it makes a demanding reference loss.
    """
    d, rng = as_integer(d, "d", 1, MAX_DIMENSION), as_generator(seed)

    def quadratic(minimum: float) -> Callable[[Floats], float]:
        center, root = rng.uniform(-0.9, 0.9, d), rng.standard_normal((d, d))
        form = root @ root.T + 0.1 * np.eye(d)
        reach = 1 + np.abs(center)
        form *= (1 - minimum) / (reach @ np.abs(form) @ reach)
        return lambda x: minimum + float(form.dot(x - center).dot(x - center))

    return [quadratic(rng.uniform(0.35, 0.5) if j else 0.5) for j in range(as_integer(count, "count", 1))]
