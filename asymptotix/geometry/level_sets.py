"""The level set K = {y: f(y) <= level} of a convex function, as a polytope inside it with a bound on the error.

Rays from a point inside K meet its boundary, and the polytope is the hull of those points. If the ray through the
centroid of a boundary simplex goes on to t times that length, then the gauge of K is 1/t there. One minus the gauge is
concave and not negative on the simplex, so it is nowhere above d (1 - 1/t). That bounds how far K reaches beyond the
simplex, from values of f alone. Where the bound is too large, the ray's end becomes a vertex.

Once no more vertices can be afforded, the bound is sharpened. Shrink the simplex by a factor h, and reflect it through
its centroid. If the gauge rises by at most r from the centroid to the corners of that small simplex, then by convexity
it falls by at most r/h on the whole one.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import InputError, NoAnswer
from asymptotix.geometry.bodies import Body, checked
from asymptotix.geometry.frames import Frame, rounding_frame
from asymptotix.geometry.functions import Function
from asymptotix.geometry.hulls import hull_of
from asymptotix.geometry.polytopes import Polytope
from asymptotix.geometry.vectors import EPSILON, as_point, lengths, normalised, shown
from asymptotix.support.arrays import Floats, as_number, as_positive

_USUAL_ERROR = 0.01
_USUAL_RAYS, _MOST_RAYS = 20_000, 300_000
_MAX_DIMENSION = 7
_PRECISION = 1e-12  # of the end of a ray
_SHRINK = 1 / 16
_UNRESOLVED = "the level set is unbounded, or too thin or small for floating point"


@dataclass(frozen=True)
class _Rays:
    function: Function
    level: float
    domain: Body | None

    def limits(self, start: Floats, vectors: Floats) -> Floats:
        """How many times each vector fits before the domain ends, which rounding must not pass."""
        if self.domain is None:
            return np.full(len(vectors), np.inf)
        frame, shrink = self.domain.frame, 1 - self.domain.margin
        steps, starts = vectors @ frame.inverse.T, np.tile(frame.to_shape(start), (len(vectors), 1))
        return np.maximum(shrink * self.domain.shape_exit(starts / shrink, normalised(steps)), 0) / lengths(steps)

    def ends(self, start: Floats, vectors: Floats) -> Floats:
        """For each vector, the largest t with start + t * vector in the level set. Most are near 1."""
        from scipy.optimize import brentq

        depth = self.level - self.function(start)
        if not depth > 0:
            raise InputError(f"{self.function.name} is not convex: its level set has a hole at {shown(start)}")

        def height(t: float, vector: Floats) -> float:
            return min((self.function(start + t * vector) - self.level) / depth, 1e6) if t else -1.0

        found = self.limits(start, vectors)
        for i, (vector, limit) in enumerate(zip(vectors, found.tolist(), strict=True)):
            low, high = 0.0, min(1.25, limit)
            while (is_short := height(high, vector) <= 0) and high < limit:
                low, high = high, min(4 * high, limit)
                if high > 1e100:
                    raise InputError(f"the level set is unbounded along {shown(normalised(vector))}; give a domain")
            if not is_short:
                found[i] = brentq(height, low, high, (vector,), 1e-300, _PRECISION, 2000) * (1 - 2 * _PRECISION)
        return found

    def sharpened(self, frame: Frame, corners: Floats, ends: Floats, reach: Floats) -> float:
        """A bound on one minus the gauge on all the simplices, whose `corners` are taken from the frame's centre.

        `ends` are those of the rays through their centroids, and `reach` has a bound for each already.
        """
        start, worst, noise = frame.center, 0.0, 4 * (_PRECISION + frame.rounding)
        probes = (1 + _SHRINK) * corners.mean(axis=1, keepdims=True) - _SHRINK * corners
        limits = self.limits(start, probes.reshape(-1, len(start))).reshape(len(probes), -1).min(axis=1)
        for j in np.argsort(-reach):
            if reach[j] <= worst:
                break
            gauge = 1 / ends[j] - noise
            allowed = gauge + _SHRINK * (gauge - 1 + worst)  # at a probe, if this simplex is to be no worse
            if allowed * limits[j] < 1 or max(map(self.function, start + probes[j] / allowed)) > self.level:
                rise = 1 / self.ends(start, probes[j]).min() - gauge
                worst = max(worst, min(reach[j], 1 - gauge + rise / _SHRINK))
        return float(worst)

    def rounded(self, start: Floats) -> tuple[Floats, Frame]:
        """A few points spread over the boundary, and their frame, in which the level set is fairly round."""
        d = len(start)
        axes = np.eye(d)
        star = np.array([*axes, *(axes[i] + sign * axes[j] for i in range(d) for j in range(i) for sign in (1, -1))])
        star = normalised(np.vstack([star, -star])) * math.sqrt(d)
        matrix = axes if self.domain is None else self.domain.frame.matrix
        for _ in range(100):
            vectors = star @ matrix.T
            points = start + self.ends(start, vectors)[:, None] * vectors
            frame = rounding_frame(points, _UNRESOLVED)
            if frame.rounding > 1e-4:
                break
            if np.linalg.cond(frame.inverse @ matrix) < 1.5 and lengths(frame.to_shape(start)) < 0.5:
                return points, frame
            # Of the maps that fit, the nearest to the last one keeps the rays from turning.
            left, _, right = np.linalg.svd(frame.inverse @ matrix)
            start, matrix = frame.center, frame.matrix @ left @ right
        raise InputError(_UNRESOLVED)


class LevelSet(Polytope):
    """{y in domain: function(y) <= level} for a convex function, which is below `level` at the point `inside`.

    This polytope is inside the level set, and covers it if enlarged by the factor 1 + `error` about its `center`.
    `error` is at most `tolerance`. With none given it is at most 0.01, or else what a few seconds' work reached.
    """

    error: float

    def __init__(
        self,
        function: Callable[[Floats], Any],
        level: float,
        inside: ArrayLike,
        domain: Body | None = None,
        tolerance: float | None = None,
    ) -> None:
        if not isinstance(function, Function):
            function = Function(function, "the function", allows_infinity=True)
        inside = as_point(inside, "inside", None if domain is None else checked(domain, "the domain").dimension)
        rays = _Rays(function, as_number(level, "level"), domain)
        wanted = _USUAL_ERROR if tolerance is None else as_positive(tolerance, "tolerance")
        if len(inside) > _MAX_DIMENSION:
            raise InputError(f"a level set may have dimension at most {_MAX_DIMENSION}, not {len(inside)}")
        points, frame = rays.rounded(_well_inside(rays, inside))
        function.test_convexity(points, np.random.default_rng(0).permutation(points), frame.rounding)
        function.test_convexity(points, np.broadcast_to(inside, points.shape), frame.rounding)
        self._refine(rays, np.vstack([points, inside]), frame, wanted, _MOST_RAYS if tolerance else _USUAL_RAYS)
        if tolerance and self.error > wanted:
            raise NoAnswer(f"the level set is too costly at the tolerance {wanted:g}; it reached {self.error:.3g}")
        self._place(frame)

    @property
    def center(self) -> Floats:
        return self.frame.center.copy()

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, error {self.error:.2g}>"

    def _refine(self, rays: _Rays, points: Floats, frame: Frame, wanted: float, budget: int) -> None:
        d, allowed = points.shape[1], wanted / (1 + wanted)
        known: dict[bytes, float] = {}  # by simplex, the t of the ray through its centroid
        while True:
            used, self.mesh = hull_of(frame.to_shape(points))
            self.vertices = points[used]
            simplices = np.sort(used[self.mesh.simplices], axis=1)
            vectors = points[simplices].mean(axis=1) - frame.center
            keys = [simplex.tobytes() for simplex in simplices]
            if fresh := [i for i, key in enumerate(keys) if key not in known]:
                known.update(zip((keys[i] for i in fresh), rays.ends(frame.center, vectors[fresh]), strict=True))
            ends = np.array([known[key] for key in keys])
            if ends.min() < 1 - 1e-6:
                corners = points[simplices[ends.argmin()]]
                witness = np.vstack([corners, corners.mean(axis=0)])
                values = rays.function.at(witness)
                noise = rays.function.noise(np.append(values, rays.function(frame.center)), frame.rounding)
                rays.function.refuse_if_above_mean(witness, values, noise)
            reach = d * np.maximum(1 - 1 / ends + 4 * _PRECISION, 0)
            # A new vertex makes about d! new simplices.
            affordable = min((budget - len(known)) // math.factorial(d), len(points))
            if (farthest := float(reach.max())) <= allowed or affordable <= 0 or not fresh:
                break
            worst = np.argsort(-reach, kind="stable")[: min(affordable, (reach > allowed).sum())]
            points = np.vstack([points, frame.center + ends[worst, None] * vectors[worst]])
        if farthest > allowed:
            farthest = rays.sharpened(frame, points[simplices] - frame.center, ends, reach)
        self.error = farthest / (1 - farthest) if farthest < 1 else math.inf


def _well_inside(rays: _Rays, inside: Floats) -> Floats:
    """A point of the level set that is off the domain's boundary."""
    function, domain = rays.function, rays.domain
    if domain is not None and not domain.contains(inside):
        raise InputError(f"inside = {shown(inside)} is outside the domain")
    value = function(inside)
    if not rays.level - value > 1e3 * EPSILON * abs(value):
        raise InputError(
            f"{function.name} is {value!s} at {shown(inside)}, but must be clearly below the level {rays.level!s} there"
        )
    if domain is None:
        return inside
    step = domain.frame.center - inside
    while function(inside + step) > (value + rays.level) / 2 and step.any():
        step = step / 4
    return inside + step
