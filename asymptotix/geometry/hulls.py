"""The convex hull of points.

Qhull finds the facets, in coordinates where the points are round. Its own triangulation of a facet with more than d
vertices can overlap itself, so such facets are tested, or triangulated anew from which vertices lie on which. If they
fit no polytope, Qhull is asked to merge more of them, and at last to joggle the points, so that none need merging.
"""

import math

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from asymptotix.errors import InputError
from asymptotix.geometry.meshes import Hull, compact_hull
from asymptotix.geometry.pulling import extreme_points, pulled
from asymptotix.support.arrays import Floats

_MAX_FACETS = 200_000
_MANY_FACETS = 1000  # with more, Qhull's triangulation is worth testing before it is replaced
_NOISES = 0, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9
_MAX_JOGGLE = 1e-6  # Qhull raises the joggle tenfold each time it fails, up to a hundredth of the body
_DEGENERATE = "the body is too nearly degenerate for its facets to be found; round its coordinates to the digits meant"


def _most_facets(count: int, d: int) -> int:
    """McMullen's upper bound theorem."""
    return math.comb(count - (d + 1) // 2, d // 2) + math.comb(count - d // 2 - 1, (d + 1) // 2 - 1)


def _refuse_a_huge_hull(points: Floats) -> None:
    """Qhull cannot be stopped, so where the hull might be huge, watch those of growing subsets first."""
    count, d = points.shape
    limit = min(_MAX_FACETS, 100 * _MAX_FACETS // d**2)  # a facet costs more in a high dimension
    if d <= 3 or _most_facets(count, d) <= 4 * limit:
        return
    shuffled, size, allowed = np.random.default_rng(0).permutation(points), d + 1, limit // 10
    while _most_facets(count, d) > allowed:
        size += 1
        while _most_facets(size + 1 + size // 50, d) <= allowed:
            size += 1 + size // 50
        try:
            facets = len(ConvexHull(shuffled[:size]).simplices)
        except QhullError:
            facets = len(ConvexHull(shuffled[:size], qhull_options="QJ").simplices)
        if facets > limit:
            raise InputError(f"the polytope is too large: its boundary has over {limit:,} faces")
        allowed = _most_facets(size, d) * (2 * limit // facets)


def _qhull(points: Floats, options: str | None) -> Hull:
    if points.shape[1] == 1:
        planes = np.array([[-1, -points.min()], [1, points.max()]])
        return compact_hull(points, planes, np.array([[points.argmin()], [points.argmax()]]), np.arange(2))
    hull = ConvexHull(points, qhull_options=options)
    equations = hull.equations
    equations[:, -1] *= -1
    rows = equations.view(f"V{equations.strides[0]}").ravel()
    _, firsts, owners = np.unique(rows, return_index=True, return_inverse=True)
    return compact_hull(points, equations[firsts], hull.simplices, owners)


def _merged_hull(points: Floats, noise: float) -> Hull | None:
    """The hull where facets that are coplanar to within `noise` are one, unless that leaves it inconsistent."""
    try:
        used, mesh = _qhull(points, f"C-{noise}" if noise else None)
    except QhullError:
        return None
    count, d = mesh.simplices.shape
    if len(mesh.planes) == count or ((d <= 3 or len(mesh.planes) > _MANY_FACETS) and mesh.is_closed(noise)):
        return used, mesh
    facet_of, vertex_of = mesh.owners.repeat(d), mesh.simplices.ravel()
    extreme = extreme_points(facet_of, vertex_of)
    is_kept = np.isin(vertex_of, extreme)
    if len(np.unique(facet_of[is_kept])) < len(mesh.planes):
        return None
    kept, mesh = pulled(
        mesh.vertices[extreme], mesh.planes, facet_of[is_kept], extreme.searchsorted(vertex_of[is_kept])
    )
    return (used[extreme[kept]], mesh) if mesh.is_closed(noise) else None


def _joggled_hull(points: Floats) -> Hull:
    """Its planes are those of the moved points, so the true vertices show how far those were moved."""
    used, mesh = _qhull(points, "QJ")
    planes = mesh.planes[mesh.owners]
    misses = (np.abs((mesh.vertices[ends] * planes[:, :-1]).sum(axis=1) - planes[:, -1]) for ends in mesh.simplices.T)
    if max(miss.max() for miss in misses) > _MAX_JOGGLE or not mesh.is_closed(_MAX_JOGGLE / 100):
        raise InputError(_DEGENERATE)
    return used, mesh


def hull_of(points: Floats) -> Hull:
    """The points are round, with the origin well inside."""
    try:
        _refuse_a_huge_hull(points)
        for noise in _NOISES:
            if hull := _merged_hull(points, noise):
                return hull
        return _joggled_hull(points)
    except QhullError:
        raise InputError(_DEGENERATE) from None
