"""A polytope's vertices and facets, and its boundary in flat pieces."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from asymptotix.geometry.vectors import Indices
from asymptotix.support.arrays import Floats, blocks


@dataclass(frozen=True)
class Mesh:
    """A polytope around 0. A row of `planes` is a facet's unit normal and offset, and piece j is in facet owners[j].

    The pieces are `simplices`, each a row of indices of vertices.
    """

    vertices: Floats
    planes: Floats
    simplices: Indices
    owners: Indices

    @cached_property
    def piece_areas(self) -> Floats:
        """Each piece's area times its normal. A simplex's area comes from the volume of its cone."""
        count, d = self.simplices.shape
        cones = np.concatenate([np.linalg.det(self.vertices[self.simplices[rows]]) for rows in blocks(count, d * d)])
        planes = self.planes[self.owners]
        return planes[:, :-1] * (np.abs(cones) / planes[:, -1] * math.exp(-math.lgamma(d)))[:, None]

    @cached_property
    def facet_areas(self) -> Floats:
        return np.column_stack([np.bincount(self.owners, part, len(self.planes)) for part in self.piece_areas.T])

    def centroids(self) -> Floats:
        return reduce(np.add, (self.vertices[corner] for corner in self.simplices.T)) / self.vertices.shape[1]

    def simplices_in(self, pieces: Indices, rng: np.random.Generator) -> Indices:
        """A simplex of each piece, chosen by area."""
        return self.simplices[pieces]

    def points_in(self, pieces: Indices, rng: np.random.Generator) -> Floats:
        """A uniform point of each piece."""
        d = self.vertices.shape[1]
        points, weights = np.zeros((len(pieces), d)), rng.dirichlet(np.ones(d), len(pieces))
        for weight, corner in zip(weights.T, self.simplices_in(pieces, rng).T, strict=True):
            points += weight[:, None] * self.vertices[corner]
        return points

    def is_closed(self, noise: float) -> bool:
        """Whether the divergence theorem holds for linear fields, as it does not with a hole or an overlap."""
        if not len(self.owners):
            return False
        flux = self.piece_areas.T @ self.centroids()
        volume = flux.diagonal().mean()
        return bool(np.abs(flux - volume * np.eye(len(flux))).max() < volume * (1e-12 + 10 * noise))


Hull = tuple[Indices, Mesh]  # which of some points are vertices, and their mesh


def compact_hull(points: Floats, planes: Floats, simplices: Indices, owners: Indices) -> Hull:
    used, renumbered = np.unique(simplices, return_inverse=True)
    return used, Mesh(points[used], planes, renumbered.reshape(simplices.shape), owners)
