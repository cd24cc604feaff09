"""The pulling triangulation of a polytope's boundary, from which vertices lie on which facets.

A face is the union of the cones from its first vertex over those of its facets that miss that vertex. Faces share
their subfaces, so this description stays small where the list of simplices is huge: 2^d against d! for a cube.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from asymptotix.errors import InputError
from asymptotix.geometry.meshes import Hull, Mesh, compact_hull
from asymptotix.geometry.vectors import Indices, lengths
from asymptotix.support.arrays import Floats

EXACT_DIMENSION = 6  # up to which Psi is worth many seconds and a long list of simplices
_MAX_SIMPLICES, _MAX_SIMPLICES_ABOVE = 1_000_000, 50_000
_MAX_FACES, _BUDGET = 300_000, 1e8  # the latter in look-ups of a vertex

Set = frozenset[int]


@dataclass(frozen=True)
class _Face:
    """The cones from `apex` over the faces at the places `bases`, which come earlier. They make `count` simplices."""

    apex: int
    corners: int  # of each simplex
    bases: list[int]
    count: int


def _faces(facets: list[Set], neighbours: list[Set], d: int) -> tuple[list[_Face], list[int]]:
    """All the faces that pulling meets, and the places of the facets among them.

    A face is a set of vertices. Its own facets are its largest meetings with the other facets of its parent.
    """
    faces: list[_Face] = []
    places: dict[tuple[Set, int], int] = {}
    work = 0

    def pull(face: Set, corners: int, others: list[Set]) -> int:
        nonlocal work
        if (face, corners) not in places:
            apex, sides = min(face), list[Set]()
            if len(face) == corners:
                sides = [face - {apex}] if corners > 1 else []
            elif corners > 1:
                work += len(face) * len(others)
                for side in sorted(dict.fromkeys(face & other for other in others), key=len, reverse=True):
                    if corners - 1 <= len(side) < len(face) and not any(side < larger for larger in sides):
                        sides.append(side)
            if work > _BUDGET or len(faces) > _MAX_FACES:
                raise InputError("the polytope is too large: its boundary has too many faces to triangulate")
            bases = [pull(side, corners - 1, sides) for side in sides if apex not in side]
            bases = [base for base in bases if faces[base].count]
            places[face, corners] = len(faces)
            faces.append(_Face(apex, corners, bases, sum(faces[base].count for base in bases) if corners > 1 else 1))
        return places[face, corners]

    return faces, [pull(facet, d, [facets[i] for i in near]) for facet, near in zip(facets, neighbours, strict=True)]


def _simplices(faces: list[_Face]) -> list[Indices]:
    found: list[Indices] = []
    for face in faces:
        found.append(np.full((face.count, face.corners), face.apex))
        if face.bases:
            np.concatenate([found[base] for base in face.bases], out=found[-1][:, 1:])
    return found


@dataclass(frozen=True)
class _UnlistedMesh(Mesh):
    """One with too many simplices to list. Its pieces are its facets, which are at the places `roots` of `faces`."""

    faces: list[_Face]
    roots: list[int]

    @cached_property
    def _measures(self) -> tuple[Floats, Floats, Floats]:
        """Each face's volume and centroid, and for each of its cones in turn, its place plus a cumulative share."""
        volumes, centroids = np.ones(len(self.faces)), self.vertices[[face.apex for face in self.faces]]
        spans, marks = [], []  # orthonormal rows along each face
        for place, face in enumerate(self.faces):
            if not face.bases:
                spans.append(self.vertices[:0])
                continue
            across, apex = np.array([spans[base] for base in face.bases]), self.vertices[face.apex]
            rises = apex - centroids[face.bases]
            rises -= np.einsum("bk,bkc->bc", np.einsum("bkc,bc->bk", across, rises), across)
            heights = lengths(rises)
            cones, highest = heights * volumes[face.bases] / (face.corners - 1), heights.argmax()
            spans.append(np.vstack([across[highest], rises[highest] / heights[highest]]))
            volumes[place] = cones.sum()
            centroids[place] = apex + cones @ (centroids[face.bases] - apex) / cones.sum() * (1 - 1 / face.corners)
            marks.append(place + cones.cumsum() / cones.cumsum()[-1])
        return volumes, centroids, np.concatenate(marks)

    @cached_property
    def piece_areas(self) -> Floats:
        volumes, _, _ = self._measures
        return self.planes[self.owners, :-1] * volumes[self.roots, None]

    def centroids(self) -> Floats:
        _, centroids, _ = self._measures
        return centroids[self.roots]

    def simplices_in(self, pieces: Indices, rng: np.random.Generator) -> Indices:
        apexes = np.array([face.apex for face in self.faces])
        bases = np.array([base for face in self.faces for base in face.bases])
        _, _, cone_marks = self._measures
        chain = [np.array(self.roots)[pieces]]
        for _ in range(self.vertices.shape[1] - 1):
            marks = chain[-1] + rng.uniform(1e-10, 1, len(pieces))
            chain.append(bases[np.searchsorted(cone_marks, marks)])
        return apexes[np.column_stack(chain)]


def _grouped(keys: Indices, values: Indices, count: int) -> list[Set]:
    groups = [set[int]() for _ in range(count)]
    for key, value in zip(keys.tolist(), values.tolist(), strict=True):
        groups[key].add(value)
    return list(map(frozenset, groups))


def pulled(vertices: Floats, planes: Floats, facet_of: Indices, vertex_of: Indices) -> Hull:
    """The hull, given the pairs of a facet and a vertex on it. If those fit no polytope, its mesh is not closed."""
    d = vertices.shape[1]
    facets, through = _grouped(facet_of, vertex_of, len(planes)), _grouped(vertex_of, facet_of, len(vertices))
    neighbours = [frozenset().union(*(through[vertex] for vertex in facet if len(facet) > d)) for facet in facets]
    faces, roots = _faces(facets, neighbours, d)
    counts = [faces[root].count for root in roots]
    if sum(counts) > (_MAX_SIMPLICES if d <= EXACT_DIMENSION else _MAX_SIMPLICES_ABOVE):
        owners = np.flatnonzero([count > 0 for count in counts])
        mesh = _UnlistedMesh(vertices, planes, np.empty((0, d), np.intp), owners, faces, [roots[i] for i in owners])
        return np.arange(len(vertices)), mesh
    listed = _simplices(faces)
    simplices = np.concatenate([listed[root] for root in roots])
    return compact_hull(vertices, planes, simplices, np.repeat(np.arange(len(roots)), counts))


def extreme_points(facet_of: Indices, vertex_of: Indices) -> Indices:
    """Those that their facets single out. Qhull may also keep points inside a face."""
    facets, through = (
        _grouped(facet_of, vertex_of, facet_of.max() + 1),
        _grouped(vertex_of, facet_of, vertex_of.max() + 1),
    )
    return np.flatnonzero(
        [len(frozenset.intersection(*sorted((facets[i] for i in own), key=len))) == 1 for own in through]
    )
