"""Functions that a user gives as callables: their values, evidence against convexity, and their minima."""

import math
import reprlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from asymptotix.errors import InputError
from asymptotix.geometry.bodies import Body
from asymptotix.geometry.vectors import EPSILON, lengths, shown
from asymptotix.support.arrays import Floats

_ALONG_A_CHORD = np.linspace(0, 1, 6)[:, None]
_NOISE = 1e-9  # a value may be this far above a chord, relative to the values around it


class NotConvex(InputError):
    """The last of `points` is the mean of the others, and its entry in `values` is above the mean of theirs."""

    points: Floats
    values: Floats


class Function:
    """A callable from one point, an array of d floats, to a number. `name` is what errors call it."""

    def __init__(self, function: Callable[[Floats], Any], name: str, allows_infinity: bool = False) -> None:
        if not callable(function):
            raise InputError(f"{name} must be a function of a point, not {type(function).__name__}")
        self.function, self.name, self.allows_infinity = function, name, allows_infinity

    def __call__(self, point: Floats) -> float:
        try:
            given = self.function(point.copy())
        except Exception as error:
            raise InputError(f"{self.name} fails at {shown(point)}: {type(error).__name__}: {error}") from error
        value = given if isinstance(given, float) else self._converted(given)
        if math.isfinite(value) or (self.allows_infinity and value > 0):
            return value
        raise InputError(f"{self.name} gives {reprlib.repr(given)} at {shown(point)}, but must give one finite number")

    def _converted(self, given: Any) -> float:
        try:
            array = np.asarray(given)
            value = float(array.item())
        except (TypeError, ValueError):
            return math.nan
        if array.dtype in (np.float16, np.float32):
            raise InputError(f"{self.name} gives {array.dtype}, which is too coarse for level sets; use float64")
        return value

    def at(self, points: Floats) -> Floats:
        return np.array([self(point) for point in points.reshape(-1, points.shape[-1])]).reshape(points.shape[:-1])

    def refuse_if_above_mean(self, points: Floats, values: Floats, noise: float) -> None:
        """The last of the points is the mean of the others."""
        if values[-1] > values[:-1].mean() + noise:
            error = NotConvex(
                f"{self.name} is not convex: it is {values[-1]:.10g} at {shown(points[-1])}, which is the mean of "
                f"{' and '.join(map(shown, points[:-1]))}, where its mean is only {values[:-1].mean():.10g}"
            )
            error.points, error.values = points, values
            raise error

    def noise(self, values: Floats, rounding: float) -> float:
        """How much of a bulge in these values rounding may explain, where that of the points is `rounding`."""
        finite = values[np.isfinite(values)]
        return float(_NOISE * np.abs(finite).max() + 64 * rounding * np.ptp(finite))

    def test_convexity(self, starts: Floats, ends: Floats, rounding: float) -> None:
        """Refuse the function if it bulges along one of the chords."""
        points = starts[:, None] + _ALONG_A_CHORD * (ends - starts)[:, None]
        values = self.at(points)
        with np.errstate(invalid="ignore"):
            bulges = np.nan_to_num(values[:, 1:-1] - (values[:, :-2] + values[:, 2:]) / 2)
        chord, first = np.unravel_index(bulges.argmax(), bulges.shape)
        triple = first + np.array([0, 2, 1])
        self.refuse_if_above_mean(points[chord, triple], values[chord, triple], self.noise(values, rounding))


def minimise(functions: Sequence[Function], domain: Body, tolerance: float) -> tuple[Floats, Floats]:
    """The minimiser and minimum of each convex function, by the ellipsoid method, which does not mind kinks.

    Each function has an ellipsoid {center + axes @ p: |p| <= 1} around its minimiser, on the domain's shape. Slopes
    are differences along its axes, and their norm bounds the distance to the minimum, which is to be at most
    `tolerance` times the first such bound. No point outside the domain is tried.
    """
    count, d, margin = len(functions), domain.dimension, domain.margin
    # An irregular start keeps the centres off the kinks of symmetric functions.
    centers = np.tile(np.cos(np.arange(1, d + 1)) / (8 * d), (count, 1))
    axes = np.tile(np.eye(d) * (domain.shape_radius + 1 / 8), (count, 1, 1))
    minimisers, minima = np.zeros((count, d)), np.full(count, np.inf)
    first_gaps, steps, active = np.zeros(count), np.full(count, max(1e-7, 1e3 * margin)), np.arange(count)
    for _ in range(100 * d * (d + 1)):
        center, axis, step = centers[active], axes[active], steps[active]
        offsets = np.concatenate([np.zeros((len(active), 1, d)), axis.transpose(0, 2, 1) * step[:, None, None]], axis=1)
        probes = center[:, None] + offsets
        excess, normals = domain.shape_excess(probes.reshape(-1, d))
        worst = np.arange(len(active)) * (d + 1) + excess.reshape(-1, d + 1).argmax(axis=1)
        slopes = np.einsum("jr,jrc->jc", normals[worst], axis)
        depths = excess[worst] + margin - (normals[worst] * offsets.reshape(-1, d)[worst]).sum(axis=1)
        is_done = np.zeros(len(active), bool)
        if (is_in := excess[worst] < -margin).any():
            tried, points = active[is_in], domain.frame.to_body(probes[is_in])
            values = np.array([list(map(functions[j], rows)) for j, rows in zip(tried, points, strict=True)])
            is_lower = values[:, 0] < minima[tried]
            minimisers[tried[is_lower]], minima[tried[is_lower]] = points[is_lower, 0], values[is_lower, 0]
            slopes[is_in] = (values[:, 1:] - values[:, :1]) / step[is_in, None]
            depths[is_in] = values[:, 0] - minima[tried]
            gaps = lengths(slopes[is_in])
            first_gaps[tried] = np.where(first_gaps[tried] > 0, first_gaps[tried], gaps)
            noise = EPSILON * np.abs(values[:, 0]) + margin / 16 * first_gaps[tried]
            is_done[is_in] = gaps - depths[is_in] <= np.maximum(tolerance * first_gaps[tried], 100 * noise)
            # The shortest step that rounding allows is the least likely to straddle a kink.
            steps[tried] = np.clip(1e5 * noise / np.maximum(gaps, 1e-300), 1e-8, 1e-2)
        is_open = ~is_done & (depths < lengths(slopes))
        if not is_open.any():
            break
        active, axis, slopes = active[is_open], axis[is_open], slopes[is_open]
        sizes = lengths(slopes)[:, None]
        normal, depth = slopes / sizes, np.minimum(depths[is_open, None] / sizes, 0.5)
        reach = np.einsum("jrc,jc->jr", axis, normal)
        along, across = d * (1 - depth) / (d + 1), d * np.sqrt((1 - depth**2) / max(d * d - 1, 1))
        centers[active] -= (1 + d * depth) / (d + 1) * reach
        axes[active] = across[:, :, None] * axis + ((along - across) * reach)[:, :, None] * normal[:, None]
    return minimisers, minima
