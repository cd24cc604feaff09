"""Psi, the depth of a body K over its distance from a point x (Eq. 4 of Lattimore's paper).

K holds the origin and x is outside it. For z in the shadow of K along x, let y be the point of K on the line z + t x
that has the least t. Then Psi(x, z) is the share of the segment from x to y that lies in K. `psi` is its mean over the
shadow, and `psi_max` its maximum.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike

from asymptotix.errors import InputError, NoAnswer
from asymptotix.geometry.bodies import Body, checked
from asymptotix.geometry.cells import NO_ROOM, NOT_OUTSIDE, TOO_COSTLY, TOUCHING, psi_by_cells, solid_psi
from asymptotix.geometry.estimates import Estimate
from asymptotix.geometry.polygons import polygon_psi
from asymptotix.geometry.polytopes import Polytope
from asymptotix.geometry.pulling import EXACT_DIMENSION
from asymptotix.geometry.spheres import ball_psi
from asymptotix.geometry.vectors import (
    Seed,
    as_point,
    as_points,
    directions,
    float_or_array,
    lengths,
    normalised,
    shown,
)
from asymptotix.support.arrays import Floats, as_generator, as_integer

_ROOMS = 32, 2048, 65536  # for the vertices of a cell
# Units of work, of which a second holds some 4e8.
_BUDGET, _BUDGET_ABOVE, _BUDGET_FOR_MAXIMUM = 2e10, 1e9, 1e7
_FEW_TRIANGLES = 2048  # whose cells take seconds at worst
_SOLVER_TOLERANCES = 1e-10, 1e-9, 1e-8  # HiGHS can fail at the first, if facets are coplanar to about as much
_FLOAT = np.dtype(float)


def _viewpoints(body: Body, x: ArrayLike) -> Floats:
    """x, checked, with the body."""
    x = as_points(x, "x", checked(body).dimension)
    if not body.holds_origin:
        raise InputError("Psi needs the origin in the body, and it is outside; shift the body with translated()")
    rows = x.reshape(-1, body.dimension)
    with np.errstate(all="ignore"):
        excess, _ = body.shape_excess(body.frame.to_shape(rows))
    if (huge := ~(np.abs(excess) < 1e280)).any():
        raise InputError(f"x = {shown(rows[huge][0])} is too far away: over 1e280 times the size of the body")
    if (inside := excess <= 2 * TOUCHING).any():
        raise InputError(f"Psi needs x outside the body, and x = {shown(rows[inside][0])} is in it or on its boundary")
    return x


def _by_cells(body: Polytope, x: Floats, is_maximum: bool) -> float:
    if not len(body.mesh.simplices):
        _viewpoints(body, x)
        return TOO_COSTLY
    budget = _BUDGET_FOR_MAXIMUM if is_maximum else _BUDGET if len(x) <= EXACT_DIMENSION else _BUDGET_ABOVE
    for room in _ROOMS:
        if (value := psi_by_cells(x, *body.packed, is_maximum, room + len(x), budget)) != NO_ROOM:
            return value
    return TOO_COSTLY


def _mean(body: Body, x: Floats) -> float:
    if not isinstance(body, Polytope):
        return ball_psi(body.frame.to_shape(x), normalised(body.frame.inverse @ x))
    if body.edge_table is not None:
        return polygon_psi(body.edge_table, *x.tolist())
    if len(x) == 3 and len(body.mesh.simplices) <= _FEW_TRIANGLES and (value := solid_psi(x, *body.packed)) != NO_ROOM:
        return value
    value = _by_cells(body, x, False)
    return estimate_psi(body, x) if value == TOO_COSTLY else value


def _maximum(body: Body, x: Floats) -> float:
    if not isinstance(body, Polytope):
        return 2 / (float(lengths(body.frame.to_shape(x))) + 1)
    value = _by_cells(body, x, True)
    return _maximum_by_program(body.mesh.planes, body.frame.to_shape(x)) if value == TOO_COSTLY else value


def _maximum_by_program(planes: Floats, x: Floats) -> float:
    """The largest p such that some s is in (1 - p) K, with s + p x in K. The unknown p |x| is of order 1."""
    from scipy.optimize import linprog

    normals, offsets, distance = planes[:, :-1], planes[:, -1], float(lengths(x))
    rows = np.column_stack([np.vstack([normals, normals]), np.concatenate([offsets, normals @ x]) / distance])
    limits, objective = np.tile(offsets, 2), np.eye(len(x) + 1)[-1]
    for tolerance in _SOLVER_TOLERANCES:
        options = {"primal_feasibility_tolerance": tolerance, "dual_feasibility_tolerance": tolerance}
        best = linprog(-objective, rows, limits, bounds=(None, None), method="highs-ds", options=options)
        if best.success:
            # The solver drops tiny coefficients, which far points give. Its multipliers put them back, to first order.
            return float(best.x[-1] - best.ineqlin.marginals @ (limits - rows @ best.x)) / distance
    raise NoAnswer("the linear program for the maximum of Psi could not be solved")


def _at_each(function: Callable[[Body, Floats], float], body: Body, x: Any) -> Any:
    # One good point and a polytope skip the checks, which the compiled code repeats, and which take longer than it.
    if isinstance(body, Polytope) and body.holds_origin:
        is_plain = type(x) is ndarray and x.dtype is _FLOAT and x.flags.carray
        row = x if is_plain else as_points(x, "x").copy()
        if row.shape == body.frame.center.shape and (value := function(body, row)) != NOT_OUTSIDE:
            return value
    x = _viewpoints(body, x)
    values = [function(body, row) for row in x.reshape(-1, body.dimension).copy()]
    if x.ndim == 1:
        return values[0]
    return np.array(values, object if Estimate in map(type, values) else float).reshape(x.shape[:-1])


def psi(body: Body, x: ArrayLike) -> Any:
    """The mean of Psi(x, z) over the shadow, for a point x or for each of an array of points.

    It is exact up to rounding. For a polytope where that is too costly, it is an `Estimate` from `estimate_psi`.
    """
    # In the plane, even the calls on the way to the compiled code would cost more than it does.
    table = getattr(body, "edge_table", None)
    if table is not None and type(x) is ndarray and x.dtype is _FLOAT and x.shape == (2,):
        first, second = x.tolist()
        if (value := polygon_psi(table, first, second)) >= 0.0:
            return value
    return _at_each(_mean, body, x)


def psi_max(body: Body, x: ArrayLike) -> Any:
    """The maximum of Psi(x, z) over the shadow, for a point x or for each of an array of points."""
    return _at_each(_maximum, body, x)


def _rays(body: Body, x: ArrayLike, z: ArrayLike) -> tuple[Floats, Floats, tuple[int, ...]]:
    """The viewpoints and their far points, as rows on the shape, and the shape of the array that they came from."""
    x, z = _viewpoints(body, x), as_points(z, "z", body.dimension)
    try:
        x, z = np.broadcast_arrays(x, z)
    except ValueError:
        raise InputError(f"x of shape {x.shape} and z of shape {z.shape} do not broadcast") from None
    shape, frame = x.shape[:-1], body.frame
    x, z = x.reshape(-1, body.dimension), z.reshape(-1, body.dimension)
    away, start = -normalised(x @ frame.inverse.T), frame.to_shape(z)
    far = start + body.shape_exit(start, away)[:, None] * away
    excess, _ = body.shape_excess(far)
    if (misses := excess > body.tolerance * (1 + lengths(start))).any():
        raise InputError(f"z = {shown(z[misses][0])} is outside the body's shadow along x = {shown(x[misses][0])}")
    return frame.to_shape(x), far, shape


def _depths(body: Body, x: Floats, far: Floats) -> Floats:
    distances = lengths(x - far)
    return np.clip(body.shape_exit(far, (x - far) / distances[:, None]) / distances, 0, 1)


def far_point(body: Body, x: ArrayLike, z: ArrayLike) -> Floats:
    """The paper's pi(x, z): the point of the body on the line z + t x that has the least t."""
    _, far, shape = _rays(body, x, z)
    return body.frame.to_body(far).reshape(*shape, body.dimension)


def psi_at(body: Body, x: ArrayLike, z: ArrayLike) -> Any:
    """Psi(x, z), where arrays of points broadcast. Only the part of z that is orthogonal to x matters."""
    viewpoints, far, shape = _rays(body, x, z)
    return float_or_array(_depths(body, viewpoints, far).reshape(shape))


def _far_sample(body: Body, x: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Far points of the shape whose projections are uniform on the shadow."""
    direction = normalised(body.frame.inverse @ x)
    if isinstance(body, Polytope):
        cast = np.maximum(-body.mesh.piece_areas @ direction, 0)
        return body.mesh.points_in(rng.choice(len(cast), count, p=cast / cast.sum()), rng)
    # Dropping two coordinates of a uniform point of a sphere leaves a uniform point of a ball.
    sphere = normalised(rng.standard_normal((count, body.dimension + 1)))
    along = sphere[:, 1:] @ direction
    return sphere[:, 1:] - np.outer(along + np.hypot(along, sphere[:, 0]), direction)


def sample_shadow(body: Body, x: ArrayLike, count: int, seed: Seed = 0) -> Floats:
    """Independent uniform points z of the shadow along x, one a row, each orthogonal to x."""
    x = directions(as_point(x, "x", checked(body).dimension))
    far = body.frame.to_body(_far_sample(body, x, as_integer(count, "count", 0), as_generator(seed)))
    return far - np.outer(far @ x, x)


def estimate_psi(body: Body, x: ArrayLike, samples: int = 1 << 16, seed: Seed = 0) -> Estimate:
    """The mean of Psi over random points of the shadow, with its standard error."""
    x = as_point(_viewpoints(body, x), "x")
    far = _far_sample(body, x, as_integer(samples, "samples", 2), as_generator(seed))
    return Estimate.mean_of(_depths(body, body.frame.to_shape(x), far))
