"""The seeded bodies, points and concave functions on which the lemmas are tried."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy.optimize import brentq

from asymptotix.geometry.bodies import Ball, Body
from asymptotix.geometry.depth import psi
from asymptotix.geometry.polytopes import Polytope
from asymptotix.geometry.standard import cross_polytope, cube, random_polytope, simplex
from asymptotix.geometry.vectors import lengths, normalised
from asymptotix.support.arrays import Floats, as_integer

_MAX_DIMENSION = 6


def started(d: int) -> tuple[int, np.random.Generator]:
    d = as_integer(d, "d", 1, _MAX_DIMENSION)
    return d, np.random.default_rng(d)


def skew(d: int, rng: np.random.Generator) -> Floats:
    """A random invertible matrix, with a condition number of at most 16."""
    left, _, right = np.linalg.svd(rng.standard_normal((d, d)))
    return left * 4 ** rng.uniform(-1, 1, d) @ right


@cache
def trial_bodies(d: int, may_touch_origin: bool = True) -> list[Body]:
    d, rng = started(d)
    bodies = [cube(d), simplex(d), cross_polytope(d), Ball(np.zeros(d))]
    count, spare = (16, 8) if d <= 4 else (4, 2)
    bodies += [random_polytope(d, d + 1 + k % spare, rng).transformed(skew(d, rng)) for k in range(count)]
    if may_touch_origin:
        bodies += [simplex(d).translated(simplex(d).vertices[0] / d), Ball(np.eye(d)[0])]
    return bodies


def radius_of(body: Body) -> float:
    """That of the least ball about the origin that holds a polytope or ball."""
    return float(lengths(body.vertices).max() if isinstance(body, Polytope) else lengths(body.frame.center) + 1)


def views(d: int, distances: tuple[float, ...], may_touch_origin: bool = True) -> Iterator[tuple[Body, Floats]]:
    """Each body with points at multiples of its radius: along the first axis, and in a random direction."""
    d, rng = started(d)
    for body in trial_bodies(d, may_touch_origin):
        for direction in (np.eye(d)[0], normalised(rng.standard_normal(d))):
            yield from ((body, distance * radius_of(body) * direction) for distance in distances)


def scaled(body: Body, factor: float) -> Body:
    return body.transformed(factor * np.eye(body.dimension))


def moved_until(body: Body, x: Floats, depth: float) -> Floats:
    """A multiple of x from which Psi is 1% below `depth`. Far away, 1/Psi is nearly linear in the distance."""
    x = x * (2 * radius_of(body) / depth / lengths(x))
    return x * brentq(lambda t: 0.99 * depth / psi_or_one(body, t * x) - 1, 0, 2, rtol=1e-4)


def psi_or_one(body: Body, x: Floats) -> float:
    """Psi, continued into the body."""
    return 1.0 if body.contains(x) else psi(body, x)


def between(outer: Body, gamma: float, rng: np.random.Generator) -> list[Body]:
    """Bodies between outer/gamma and outer: the smallest, and for a polytope one with some vertices drawn out."""
    inner = scaled(outer, 1 / gamma)
    if not isinstance(outer, Polytope):
        return [inner]
    # In high dimensions each further vertex brings many facets.
    drawn_out = rng.permutation(outer.vertices)[: outer.dimension if outer.dimension <= 4 else 1]
    return [inner, Polytope(np.vstack([outer.vertices / gamma, drawn_out]))]


def roofs(d: int) -> Iterator[tuple[Floats, Floats]]:
    """Concave functions on sets in R^(d-1): their values at the corners of their linear pieces, and the pieces' shares.

    Each is the top of a polytope in R^d that stands on its shadow. The first is a cone, which is the extremal case.
    """
    d, rng = started(d)
    for peaks in (1, 2, 3, 5, 8) * 4:
        base = np.pad(rng.standard_normal((d + 4, d - 1)), [(0, 0), (0, 1)])
        tops = rng.dirichlet(np.full(len(base), 0.3), peaks) @ base + np.outer(rng.random(peaks), np.eye(d)[-1])
        body = Polytope(np.vstack([base, tops]))
        shares = np.maximum(body.mesh.piece_areas @ body.frame.inverse[:, -1], 0)
        yield body.vertices[body.mesh.simplices, -1], shares / shares.sum()
