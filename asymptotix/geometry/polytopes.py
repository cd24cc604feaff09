"""Convex polytopes."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from asymptotix.errors import InputError
from asymptotix.geometry.bodies import Body
from asymptotix.geometry.cells import TOUCHING
from asymptotix.geometry.frames import Frame, rounding_frame
from asymptotix.geometry.halfspaces import intersection_of
from asymptotix.geometry.hulls import hull_of
from asymptotix.geometry.meshes import Mesh
from asymptotix.geometry.polygons import edge_table
from asymptotix.geometry.vectors import lengths
from asymptotix.geometry.zonotopes import support
from asymptotix.support.arrays import Floats, as_floats, blocks, require_length

MAX_DIMENSION = 64


def _rows(name: str, given: ArrayLike) -> Floats:
    array = as_floats(given, name, (1, 2))
    if array.size > len(array) * MAX_DIMENSION:
        raise InputError(f"a polytope may have dimension at most {MAX_DIMENSION}; {name} come one a row")
    return array.reshape(len(array), -1)


class Polytope(Body):
    """The convex hull of points, one a row. A flat list of numbers gives an interval."""

    mesh: Mesh
    vertices: Floats

    def __init__(self, vertices: ArrayLike) -> None:
        points = _rows("vertices", vertices)
        count, d = points.shape
        if count <= d:
            raise InputError(f"the body is flat: dimension {d} needs at least {d + 1} vertices, one a row, not {count}")
        frame = rounding_frame(points)
        used, self.mesh = hull_of(frame.to_shape(points))
        self.vertices = points[used]
        self._place(frame)

    @staticmethod
    def from_halfspaces(normals: ArrayLike, offsets: ArrayLike) -> "Polytope":
        """The points y with normals @ y <= offsets."""
        normals, offsets = _rows("normals", normals), as_floats(offsets, "offsets", 1)
        require_length(offsets, "offsets", len(normals), "normal")
        is_proper = normals.any(axis=1)
        if (impossible := np.flatnonzero(~is_proper & (offsets < 0))).size:
            raise InputError(f"the body is empty: half-space {impossible[0]} has a zero normal and a negative offset")
        polytope = Polytope.__new__(Polytope)
        polytope.vertices, frame, polytope.mesh = intersection_of(normals[is_proper], offsets[is_proper])
        polytope._place(frame)
        return polytope

    def _place(self, frame: Frame) -> None:
        super()._place(frame)
        mesh = self.mesh
        # What the compiled code takes, gathered once: a call lasts only microseconds.
        packed = (
            np.vstack([frame.inverse, frame.center]),
            mesh.vertices,
            mesh.planes,
            mesh.simplices,
            mesh.piece_areas,
        )
        self.edge_table = edge_table(mesh, frame) if self.dimension == 2 and self.holds_origin else None
        self.packed = tuple(map(np.ascontiguousarray, packed))

    def _moved(self, outer: Frame) -> Self:
        image = super()._moved(outer)
        image.vertices = outer.to_body(self.vertices)
        return image

    @property
    def halfspaces(self) -> tuple[Floats, Floats]:
        """The unit normals and offsets of the facets."""
        normals = self.mesh.planes[:, :-1] @ self.frame.inverse
        sizes = lengths(normals)
        return normals / sizes[:, None], (self.mesh.planes[:, -1] + normals @ self.frame.center) / sizes

    @property
    def facet_areas(self) -> Floats:
        """In the order of `halfspaces`."""
        return lengths(self.mesh.facet_areas @ self.frame.inverse) * np.exp(self.frame.log_determinant)

    @property
    def diameter(self) -> float:
        count = len(self.vertices)
        return max(float(cdist(self.vertices[rows], self.vertices).max()) for rows in blocks(count, count))

    def __repr__(self) -> str:
        parts = f"{len(self.vertices)} vertices and {len(self.mesh.planes)} facets"
        return f"<{type(self).__name__} of dimension {self.dimension} with {parts}>"

    @property
    def shape_radius(self) -> float:
        return float(lengths(self.mesh.vertices).max())

    def shape_excess(self, points: Floats) -> tuple[Floats, Floats]:
        normals, offsets = self.mesh.planes[:, :-1], self.mesh.planes[:, -1]
        worst = np.empty(len(points), np.intp)
        for rows in blocks(len(points), len(offsets)):
            worst[rows] = (points[rows] @ normals.T - offsets).argmax(axis=1)
        return (points * normals[worst]).sum(axis=1) - offsets[worst], normals[worst]

    def shape_exit(self, points: Floats, directions: Floats) -> Floats:
        normals, offsets = self.mesh.planes[:, :-1], self.mesh.planes[:, -1]
        exits = np.empty(len(points))
        for rows in blocks(len(points), len(offsets)):
            rates, slack = directions[rows] @ normals.T, offsets - points[rows] @ normals.T
            exits[rows] = np.divide(slack, rates, np.full_like(rates, np.inf), where=rates > TOUCHING).min(axis=1)
        return exits

    def piece_shares(self) -> Floats:
        """The share of the body's surface that each piece of the mesh has."""
        areas = lengths(self.mesh.piece_areas @ self.frame.inverse)
        return areas / areas.sum()

    def shape_sample(self, count: int, rng: np.random.Generator) -> Floats:
        shares = self.piece_shares()
        return self.mesh.points_in(rng.choice(len(shares), count, p=shares), rng)

    def shape_volume(self) -> float:
        return float(lengths(self.mesh.facet_areas) @ self.mesh.planes[:, -1]) / self.dimension

    def shape_shadow(self, directions: Floats) -> Floats:
        return support(self.mesh.facet_areas, directions)

    def relative_area(self) -> float:
        return float(lengths(self.mesh.facet_areas @ self.frame.inverse).sum())
