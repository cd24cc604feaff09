"""Volume, surface area, shadows, and the position in which the surface area is least."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import NoAnswer
from asymptotix.geometry.bodies import Body, checked
from asymptotix.geometry.isotropy import make_isotropic
from asymptotix.geometry.polytopes import Polytope
from asymptotix.geometry.spheres import area_shares
from asymptotix.geometry.vectors import as_points, directions, float_or_array, lengths, normalised
from asymptotix.geometry.zonotopes import thinnest_direction
from asymptotix.support.arrays import Floats


@dataclass(frozen=True)
class Shadow:
    """The shadow along `direction` has the given `area`, and no shadow is below `lower_bound`."""

    area: float
    direction: Floats
    lower_bound: float
    is_exact: bool


def _in_full(body: Body, relative: Any) -> Any:
    return float_or_array(np.exp(body.frame.log_determinant + body.log_unit + np.log(relative)))


def volume(body: Body) -> float:
    return _in_full(body, checked(body).shape_volume())


def surface_area(body: Body) -> float:
    """The (d - 1)-dimensional measure of the boundary. An interval's is 2."""
    return _in_full(body, checked(body).relative_area())


def shadow(body: Body, direction: ArrayLike) -> Any:
    """The (d - 1)-dimensional volume of the projection along a direction of any length, or along each of an array."""
    direction = directions(as_points(direction, "the direction", checked(body).dimension))
    return _in_full(body, body.shape_shadow(direction @ body.frame.inverse.T))


def _thinnest(body: Body, allow_bound: bool) -> tuple[Floats, float, float]:
    """The direction, its relative shadow, and the share of that which every shadow has."""
    matrix = checked(body).frame.matrix
    if isinstance(body, Polytope):
        best, share = thinnest_direction(body.mesh.facet_areas, matrix)
    else:
        _, _, (best, *_) = np.linalg.svd(matrix)
        share = 1.0
    relative = float(body.shape_shadow(best) / lengths(matrix @ best))
    if share < 1 and not allow_bound:
        area = _in_full(body, relative)
        raise NoAnswer(
            f"the smallest shadow is too costly to find exactly; it lies between {share * area:.6g} and {area:.6g}, "
            "which smallest_shadow(body, allow_bound=True) returns"
        )
    return normalised(matrix @ best), relative, share


def smallest_shadow(body: Body, *, allow_bound: bool = False) -> Shadow:
    """The least shadow over all directions. If the search is too costly, an error, or bounds where they are allowed."""
    direction, relative, share = _thinnest(body, allow_bound)
    area = _in_full(body, relative)
    return Shadow(area, direction, share * area, share == 1)


def surface_shadow_ratio(body: Body) -> float:
    """The surface area over the smallest shadow. In minimal surface area position it is at most 2d."""
    _, relative_shadow, _ = _thinnest(body, allow_bound=False)
    return body.relative_area() / relative_shadow


def minimal_surface_position(body: Body) -> Floats:
    """The symmetric positive definite matrix T with determinant 1 for which T(body) has the least surface area."""
    d, frame = checked(body).dimension, body.frame
    position, log_determinant = frame.inverse, -frame.log_determinant
    if isinstance(body, Polytope):
        areas = body.mesh.facet_areas
        vectors = np.vstack([areas / np.abs(areas).max(), np.eye(d)])
        make_isotropic(vectors, len(areas))
        triangle = vectors[len(areas) :]
        position = np.linalg.solve(triangle, np.eye(d)) @ position
        log_determinant -= np.log(triangle.diagonal()).sum()
    # Turning the answer keeps small entries accurate, where a square root of T^T T would lose them.
    left, _, right = np.linalg.svd(position)
    turned = (left @ right).T @ position
    sign, _ = np.linalg.slogdet(turned)
    if sign < 0:  # the least singular value was lost in rounding, and its sign with it
        turned -= 2 * np.outer(right[-1], right[-1] @ turned)
    return turned * np.exp(-log_determinant / d)


def isotropy_residual(body: Body) -> float:
    """The spectral norm of d E[n n^T] - 1, for the normal n at a point uniform by area. It is 0 just in position."""
    inverse = checked(body).frame.inverse
    if isinstance(body, Polytope):
        areas = body.mesh.facet_areas @ inverse
        areas = areas[areas.any(axis=1)]
        shares = np.linalg.eigvalsh(normalised(areas).T @ areas)
    else:
        shares = area_shares(inverse)
    return float(np.abs(shares / shares.mean() - 1).max())
