"""The exploratory distribution of Theorem 3 of Lattimore's paper.

Let the reference loss g have its minimum g* at the origin, and a loss f its minimum f* at x*. The point mass at the
origin serves f if f* >= g* - 1/n or g* - f* <= 2 (g* - f(0)). Any other f has a level e on a geometric grid such that
Psi of K = {g <= g* + e}, seen from x*, is in [1/(128d), 1/(32d)]. It is served by the measure on the boundary of K
that is uniform by area once K is in minimal surface area position. The distribution mixes these by the losses' weights.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import InputError
from asymptotix.geometry.bodies import Body, checked
from asymptotix.geometry.components import Component
from asymptotix.geometry.depth import estimate_psi, psi
from asymptotix.geometry.estimates import Estimate
from asymptotix.geometry.functions import Function, minimise
from asymptotix.geometry.level_sets import LevelSet
from asymptotix.geometry.measures import minimal_surface_position
from asymptotix.geometry.vectors import Indices, Seed, shown
from asymptotix.support.arrays import Floats, as_generator, as_integer, as_positive, as_weights, require_length

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Loss = Callable[[Floats], Any]

_LOW_DIMENSION = 3  # above it, level sets have so many facets that they are coarser, and Psi is sampled
_TOLERANCES = {1: 0.01, 2: 0.01, 3: 1 / 27}  # at most 1/(9d), the step of the grid, which Corollary 12 allows
_RESOLUTION = 5e-13  # the least level, relative to the reference's minimum
_REPLICATES = 8
_CHORDS = 10  # on which each loss is tested for convexity


@dataclass(frozen=True)
class Guarantee:
    """Eq. 2, which says that `regret` = E g - E f* is at most `bound` = alpha + sqrt(beta * information).

    `information` is E (g - f)^2, and `beta` is the one that Theorem 3 proves. `beta_needed` is the least that does.
    """

    regret: Estimate
    bound: float
    information: Estimate
    alpha: float
    beta: float
    beta_needed: Estimate

    @property
    def holds(self) -> bool:
        return self.regret <= self.bound


class ExploratoryDistribution:
    """For convex losses on a domain, each a function of one point, with weights that need not add up to 1.

    `horizon` is the paper's n. `strong_convexity` is its m, and sets the lowest level; the default is the paper's,
    1/((n + 1) diam^2). `tolerance` is the largest error of a level set; up to d = 3 the default is at most one
    step of the grid, and above it is that of `LevelSet`.
    """

    def __init__(
        self,
        domain: Body,
        reference: Loss,
        losses: Iterable[Loss],
        weights: ArrayLike | None = None,
        *,
        horizon: int,
        strong_convexity: float | None = None,
        tolerance: float | None = None,
    ) -> None:
        self.domain, d = checked(domain, "the domain"), domain.dimension
        self.horizon = n = as_integer(horizon, "horizon", 1)
        if not isinstance(losses, Iterable):
            raise InputError(f"losses must be a list of functions, not {type(losses).__name__}")
        self._reference = Function(reference, "the reference loss")
        self._losses = [Function(loss, f"losses[{j}]") for j, loss in enumerate(losses)]
        self.weights = _normalised_weights(weights, len(self._losses))
        self._tolerance = None if tolerance is None else as_positive(tolerance, "tolerance")
        if tolerance is None and d <= _LOW_DIMENSION:
            self._tolerance = _TOLERANCES[d]
        usual = 1 / ((n + 1) * domain.diameter**2)
        m = usual if strong_convexity is None else as_positive(strong_convexity, "strong_convexity")
        self.grid = _grid(d, n, m)

        (self.origin,), (self.reference_minimum,) = minimise([self._reference], domain, 0.0)
        self.minimisers, self.minima = minimise(self._losses, domain, min(1e-7, 1e-3 / n))
        self._test_convexity()
        self._built: dict[int, tuple[LevelSet, LevelSet]] = {}  # by place in the grid; the second is about the origin
        classes: dict[int, list[int]] = {}
        self.depths = np.full(len(self._losses), np.nan)
        for j, loss in enumerate(self._losses):
            gain, place = self.reference_minimum - self.minima[j], -1
            if gain > 1 / n and gain > 2 * (self.reference_minimum - loss(self.origin)):
                place, self.depths[j] = self._level_for(j, [place for place in classes if place >= 0])
            classes.setdefault(place, []).append(j)
        self.components = [self._component(place, np.array(classes[place])) for place in sorted(classes)]

    def __repr__(self) -> str:
        return f"<ExploratoryDistribution: losses {len(self._losses)}, classes {len(self.components)}>"

    def _test_convexity(self) -> None:
        """On chords between random points, and from each function's minimiser to one of them and to the origin."""
        domain, rng = self.domain, np.random.default_rng(0)
        for function, least in [(self._reference, self.origin), *zip(self._losses, self.minimisers, strict=True)]:
            count = _CHORDS * (20 if function is self._reference else 1)
            shrink = (1 - domain.margin) * np.minimum(2 * rng.random((2 * count, 1)), 1)
            starts, ends = np.split(domain.frame.to_body(shrink * domain.shape_sample(2 * count, rng)), 2)
            starts[:2], ends[0] = least, self.origin
            function.test_convexity(starts, ends, domain.frame.rounding)

    def _depth(self, place: int, j: int) -> float:
        """Psi of a level set from a loss's minimiser, or 1 from inside."""
        level = self.reference_minimum + self.grid[place]
        if place not in self._built:
            body = LevelSet(self._reference, level, self.origin, self.domain, self._tolerance)
            self._built[place] = body, body.translated(-self.origin)
        if self._reference(self.minimisers[j]) <= level:
            return 1.0
        (_, centred), x = self._built[place], self.minimisers[j] - self.origin
        return psi(centred, x) if len(x) <= _LOW_DIMENSION else estimate_psi(centred, x, 512)

    def _level_for(self, j: int, in_use: list[int]) -> tuple[int, float]:
        """A place in the grid that suits a loss, and Psi there. One in use is preferred, to keep the classes few."""
        d = self.domain.dimension
        target, step = 1 / (64 * d), math.log1p(1 / (9 * d))
        # Psi is about the ratio of a level set's size to that of the one through the minimiser.
        rise = max(self._reference(self.minimisers[j]) - self.reference_minimum, self.grid[0])
        place = int(np.searchsorted(self.grid, rise * target))
        # Psi is too small at `low`, or rounding hides that level, and too large at `high`.
        resolution = _RESOLUTION * abs(self.reference_minimum)
        low, high = int(np.searchsorted(self.grid, resolution)) - 1, len(self.grid)
        while high - low > 1:
            place = min(max(place, low + 1), high - 1)
            nearest = min((used for used in in_use if low < used < high), key=lambda u: abs(u - place), default=None)
            place = place if nearest is None else nearest
            depth = self._depth(place, j)
            if target / 2 <= depth <= 2 * target:
                return place, depth
            low, high = (place, high) if depth < target else (low, place)
            place += round(1.7 * math.log(target / depth) / step)
        raise InputError(
            f"no level of the grid suits losses[{j}], which is least at {shown(self.minimisers[j])}. Theorem 3 needs "
            f"losses with values in [0, 1] that are {self.horizon}-Lipschitz, and a strongly convex reference loss; "
            f"floating point needs a level above {resolution:.1e}"
        )

    def _component(self, place: int, members: Indices) -> Component:
        weight = float(self.weights[members].sum())
        if place < 0:
            return Component(0.0, weight, members, None, np.eye(self.domain.dimension))
        body, _ = self._built[place]
        return Component(float(self.grid[place]), weight, members, body, minimal_surface_position(body))

    def _points(self, component: Component, quantiles: Floats, rng: np.random.Generator) -> Floats:
        """Points of a component, on the simplices at the given quantiles of their shares in position."""
        body = component.body
        if body is None:
            return np.tile(self.origin, (*quantiles.shape, 1))
        # Neighbouring simplices come together, so that evenly spaced quantiles spread over the boundary.
        normals = body.mesh.planes[body.mesh.owners]
        order = np.argsort(np.arctan2(normals[:, -2], normals[:, 0]), kind="stable")
        shares = body.transformed(component.position).piece_shares()[order]
        chosen = order[np.searchsorted(shares.cumsum()[:-1], quantiles.ravel())]
        return body.frame.to_body(body.mesh.points_in(chosen, rng)).reshape(*quantiles.shape, body.dimension)

    def sample(self, count: int, seed: Seed = 0) -> Floats:
        """Independent points, one a row."""
        count, rng = as_integer(count, "count", 0), as_generator(seed)
        drawn = rng.choice(len(self.components), count, p=[component.weight for component in self.components])
        samples = np.empty((count, self.domain.dimension))
        for k, component in enumerate(self.components):
            samples[drawn == k] = self._points(component, rng.random((drawn == k).sum()), rng)
        return samples

    def _rules(self, samples: int, seed: Seed) -> Callable[[Function], list[Floats]]:
        """Independent stratified rules, as the map from a function to its values on each component, a rule a row."""
        share, rng = as_integer(samples, "samples", 1) / _REPLICATES, as_generator(seed)
        nodes = []
        for component in self.components:
            count = 2 * math.ceil(share * component.weight / 2 or 1) if component.body else 1
            nodes.append(self._points(component, (np.arange(count) + rng.random((_REPLICATES, 1))) / count, rng))
        return lambda function: [function.at(points) for points in nodes]

    def _means(self, values: Iterable[Floats]) -> Floats:
        return np.sum([c.weight * part.mean(axis=1) for c, part in zip(self.components, values, strict=True)], axis=0)

    def expectation(self, function: Loss, samples: int = 4096, seed: Seed = 0) -> Estimate:
        """The mean of a function of one point, from about `samples` of its values."""
        return Estimate.mean_of(self._means(self._rules(samples, seed)(Function(function, "the function"))))

    def guarantee(self, samples: int = 512, seed: Seed = 0) -> Guarantee:
        """Both sides of Eq. 2, from about `samples` values of each loss."""
        values_of = self._rules(samples, seed)
        reference = values_of(self._reference)
        gaps = ([(g - f) ** 2 for g, f in zip(reference, values_of(loss), strict=True)] for loss in self._losses)
        information = self.weights @ np.array([self._means(gap) for gap in gaps])
        regret, alpha = self._means(reference) - self.weights @ self.minima, 1 / self.horizon
        with np.errstate(divide="ignore", invalid="ignore"):
            needed = np.where(regret > alpha, (regret - alpha) ** 2 / information, 0.0)
        beta = 2.0**27 * self.domain.dimension**3 * (1 + len(self.grid))
        bound = alpha + math.sqrt(beta * information.mean())
        return Guarantee(
            Estimate.mean_of(regret), bound, Estimate.mean_of(information), alpha, beta, Estimate.mean_of(needed)
        )

    def plot(self) -> "Figure":
        """The minimisers by class, and samples over the level sets, in two dimensions."""
        from asymptotix.geometry.drawing import draw_distribution  # loads matplotlib

        if (d := self.domain.dimension) != 2:
            raise InputError(f"only a distribution in 2 dimensions can be plotted, and this one has {d}")
        return draw_distribution(self.domain, self.components, self.origin, self.minimisers, self.sample(400))


def _normalised_weights(weights: ArrayLike | None, count: int) -> Floats:
    if not count:
        raise InputError("losses is empty")
    given = np.ones(count) if weights is None else as_weights(weights)
    require_length(given, "weights", count, "loss")
    return given / given.sum()


def _grid(d: int, n: int, m: float) -> Floats:
    """The levels e_0 gamma^i that are at most 1, with e_0 = m/(2^17 d^2 n^4) and gamma = 1 + 1/(9d)."""
    lowest, step = math.log(m) - math.log(2**17 * d**2 * n**4), math.log1p(1 / (9 * d))
    if lowest > 0:
        raise InputError(f"the lowest level is above 1: no loss with values in [0, 1] is {m:g}-strongly convex here")
    return np.exp(lowest + step * np.arange(math.floor(-lowest / step) + 1))
