"""Explicit functions whose properties can be read off their coefficients.

With y = x - centre, a function is
`level + dot(slope, y) + dot(curvature, y**2)/2 + kink*Abs(y[1]) + quartic*y[1]**4 + twist*y[1]*y[-1]`.
A diagonal quadratic part loses nothing, since the vectors beside it are drawn in every direction.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from asymptotix.search.instances.batches.arrays import (
    Value,
    all_true,
    both,
    compared,
    length,
    margin_of,
    summed,
    total,
    true_along,
    widened,
)
from asymptotix.search.instances.batches.noise import GAPS, REALS, SHARES, picked, rounded_down, rounded_up

_RARE = 0.2  # a choice below this leaves out a part that is not quadratic


@dataclass(frozen=True)
class Family:
    centre: Value
    level: Value
    slope: Value
    curvature: Value
    kink: Value
    quartic: Value
    twist: Value

    def at(self, point: Value) -> Value:
        y = total([point, -self.centre])
        first, last = y[..., 0], y[..., -1]
        bends = (self.kink * abs(first), self.quartic * first**4, self.twist * first * last)
        return total([self.level, summed(y * (self.slope + self.curvature * y / 2)), *bends])

    def gradient(self, point: Value) -> Value:
        """At a kink it is one of the subgradients."""
        y = total([point, -self.centre])
        first, last, axes = y[..., 0], y[..., -1], np.eye(y.shape[-1])
        along_first = self.kink * np.sign(first) + 4 * self.quartic * first**3 + self.twist * last
        bends = (widened(along_first, 1) * axes[0], widened(self.twist * first, 1) * axes[-1])
        return total([self.slope, self.curvature * y, *bends])

    def _curves_by(self, least: Value, sign: int = 1) -> Value:
        bends_up = (sign * self.kink >= 0) & (sign * self.quartic >= 0) & (self.twist == 0)
        return both(margin_of(bends_up), true_along(compared(sign * self.curvature, ">=", widened(least, 1)), -1))

    def _is_at_most(self, size: Value, bound: Value, *absent: Value) -> Value:
        return all_true([compared(size, "<=", bound), *(margin_of(part == 0) for part in absent)])

    def has(self, head: str, constant: Value) -> Value:
        """A margin that is positive only if the function has a property, with this constant if it takes one."""
        bend = abs(self.curvature).max(-1)
        match head:
            case "Convex" | "StronglyConvex":
                return self._curves_by(constant)
            case "Concave":
                return self._curves_by(constant, -1)
            case "Differentiable":
                return margin_of(self.kink == 0)
            case "Smooth":
                return self._is_at_most(bend, constant, self.kink, self.quartic, self.twist)
            case "Lipschitz":
                return self._is_at_most(length(self.slope) + abs(self.kink), constant, bend, self.quartic, self.twist)
            case "Bounded":
                moving = (length(self.slope), bend, self.kink, self.quartic, self.twist)
                return self._is_at_most(abs(self.level), constant, *moving)
        rise = self.slope[..., 0] if head == "Increasing" else -self.slope[..., 0]
        return self._is_at_most(abs(self.kink), rise, bend, self.quartic, self.twist)

    def is_best_at(self, point: Value, sign: int) -> Value:
        is_level = true_along(compared(self.gradient(point), "==", 0.0), -1)
        return both(is_level, self._curves_by(np.float64(0), sign))


def drawn_family(
    choice: Callable[[str, tuple[int, ...]], Value], width: int, asked: dict[str, Value], centre: Value | None
) -> Family:
    """`asked` has the constant of each property that it should have. With a centre, it is level there."""

    def rare(part: str) -> Value:
        return np.where(choice(f"has {part}", ()) < _RARE, 0, picked(REALS, choice(part, ())))

    sign = -1 if "Concave" in asked else 1
    is_curved = not asked.keys().isdisjoint(("Convex", "Concave", "StronglyConvex"))
    is_straight = not asked.keys().isdisjoint(("Lipschitz", "Bounded", "Increasing", "Decreasing"))
    is_smooth = not asked.keys().isdisjoint(("Smooth", "Differentiable"))
    level, slope = picked(REALS, choice("level", ())), picked(REALS, choice("slope", (width,)))
    kink, quartic, twist = (
        picked(REALS, choice("kink", ())) if is_straight else rare("kink"),
        rare("quartic"),
        rare("twist"),
    )
    bend, least = choice("curvature", (width,)), widened(asked.get("StronglyConvex", np.float64(0)), 1)
    if "Smooth" in asked:
        most = widened(asked["Smooth"], 1)
        least = least if is_curved else -most
        curvature, quartic = sign * (least + (most - least) * picked(SHARES, bend)), 0 * quartic
    else:
        curvature = sign * (least + picked(GAPS, bend)) if is_curved else picked(REALS, bend)
    if is_curved:
        kink, quartic = sign * abs(kink), sign * abs(quartic)
    if is_curved or "Smooth" in asked or width == 1:
        twist = 0 * twist
    if is_straight:
        curvature, quartic, twist = 0 * curvature, 0 * quartic, 0 * twist
    if is_smooth or "Bounded" in asked:
        kink = 0 * kink
    if centre is not None or "Bounded" in asked:
        slope = 0 * slope
    if "Increasing" in asked or "Decreasing" in asked:
        slope = (1 if "Increasing" in asked else -1) * (abs(slope) + widened(abs(kink), 1))
    if "Bounded" in asked:
        level = np.clip(level, -asked["Bounded"], asked["Bounded"])
    if "Lipschitz" in asked:
        steepest = rounded_up(length(slope)) + abs(kink)
        scale = np.where(steepest > 0, rounded_down(asked["Lipschitz"]) / steepest, 0)
        slope, kink = slope * widened(scale, 1), kink * scale
    return Family(np.zeros((1, 1, width)) if centre is None else centre, level, slope, curvature, kink, quartic, twist)
