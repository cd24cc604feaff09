"""Explicit functions whose properties can be read off their coefficients.

With y = x - centre, a function is
`level + dot(slope, y) + dot(curvature, y**2)/2`, plus the rarer parts `kink*Abs(y[1])`, `fold*Abs(y[1] - 1)`,
`soft*sqrt(1 + y[1]**2)`, `quartic*y[1]**4` and `twist*y[1]*y[-1]`. The first two make a maximum of affine functions, or
a bounded ramp. The soft one is both smooth and Lipschitz, as Huber's function is. A diagonal quadratic part loses
nothing, since the vectors beside it are drawn in every direction.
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
_ABSENT = np.zeros((1, 1))  # a part that no instance has, and that is then not computed


def _multiples(parts: list[tuple[Value, Callable[[], Value]]]) -> list[Value]:
    return [size * shape() for size, shape in parts if size is not _ABSENT]


@dataclass(frozen=True)
class Family:
    centre: Value
    level: Value
    slope: Value
    curvature: Value
    kink: Value
    fold: Value
    soft: Value
    quartic: Value
    twist: Value

    def at(self, point: Value) -> Value:
        y = total([point, -self.centre])
        first, last = y[..., 0], y[..., -1]
        bends = [
            (self.kink, lambda: abs(first)),
            (self.fold, lambda: abs(first - 1)),
            (self.soft, lambda: np.sqrt(1 + first**2)),
            (self.quartic, lambda: first**4),
            (self.twist, lambda: first * last),
        ]
        return total([self.level, summed(y * (self.slope + self.curvature * y / 2)), *_multiples(bends)])

    def gradient(self, point: Value) -> Value:
        """At a kink it is one of the subgradients."""
        y = total([point, -self.centre])
        first, last, axes = y[..., 0], y[..., -1], np.eye(y.shape[-1])
        along_first = [
            (self.kink, lambda: np.sign(first)),
            (self.quartic, lambda: 4 * first**3),
            (self.twist, lambda: last),
            (self.fold, lambda: np.sign(first - 1)),
            (self.soft, lambda: first / np.sqrt(1 + first**2)),
        ]
        slopes = (_multiples(along_first), axes[0]), (_multiples([(self.twist, lambda: first)]), axes[-1])
        bends = (widened(sum(parts), 1) * axis for parts, axis in slopes if parts)
        return total([self.slope, self.curvature * y, *bends])

    def _curves_by(self, least: Value, sign: int = 1) -> Value:
        sizes = (self.kink, self.fold, self.soft, self.quartic)
        bends = [margin_of(sign * size >= 0) for size in sizes if size is not _ABSENT]
        return both(
            all_true([*bends, margin_of(self.twist == 0)]),
            true_along(compared(sign * self.curvature, ">=", widened(least, 1)), -1),
        )

    def _is_at_most(self, size: Value, bound: Value, *absent: Value) -> Value:
        vanish = (margin_of(part == 0) for part in absent if part is not _ABSENT)
        return all_true([compared(size, "<=", bound), *vanish])

    def has(self, head: str, constant: Value) -> Value:
        """A margin that is positive only if the function has a property, with this constant if it takes one."""
        bend, kinks = abs(self.curvature).max(-1), abs(self.kink) + abs(self.fold)
        match head:
            case "Convex" | "StronglyConvex":
                return self._curves_by(constant)
            case "Concave":
                return self._curves_by(constant, -1)
            case "Differentiable":
                return margin_of(kinks == 0)
            case "Smooth":
                sharpest = np.maximum(bend, abs(self.curvature[..., 0] + self.soft))
                return self._is_at_most(sharpest, constant, kinks, self.quartic, self.twist)
            case "Lipschitz":
                steepest = length(self.slope) + kinks + abs(self.soft)
                return self._is_at_most(steepest, constant, bend, self.quartic, self.twist)
            case "Bounded":
                moving = (length(self.slope), bend, self.kink + self.fold, self.soft, self.quartic, self.twist)
                return self._is_at_most(abs(self.level) + abs(self.kink), constant, *moving)
        rise = self.slope[..., 0] if head == "Increasing" else -self.slope[..., 0]
        return self._is_at_most(kinks + abs(self.soft), rise, bend, self.quartic, self.twist)

    def is_best_at(self, point: Value, sign: int) -> Value:
        is_level = true_along(compared(self.gradient(point), "==", 0.0), -1)
        return both(is_level, self._curves_by(np.float64(0), sign))


Choice = Callable[[str, tuple[int, ...]], Value]

# The parts that a function with a property goes without.
_STRAIGHT = ("curvature", "quartic", "twist")
_LEFT_OUT = {
    **dict.fromkeys(("Convex", "Concave", "StronglyConvex"), ("twist",)),
    **dict.fromkeys(("Increasing", "Decreasing"), (*_STRAIGHT, "soft")),
    "Lipschitz": _STRAIGHT,
    "Bounded": (*_STRAIGHT, "slope", "soft"),
    "Smooth": ("kink", "fold", "quartic", "twist"),
    "Differentiable": ("kink", "fold"),
}


def _parts(choice: Choice, width: int, asked: dict[str, Value], left_out: set[str]) -> dict[str, Value]:
    """With the signs and the curvature that are asked for."""
    sign = -1 if "Concave" in asked else 1
    is_curved = not asked.keys().isdisjoint(("Convex", "Concave", "StronglyConvex"))
    parts = {"level": picked(REALS, choice("level", ())), "slope": picked(REALS, choice("slope", (width,)))}
    for part in ("kink", "fold", "soft", "quartic", "twist"):
        if part in left_out:
            parts[part] = _ABSENT
            continue
        is_rare = part not in ("kink", "soft") or "Lipschitz" not in asked
        size = np.where(is_rare & (choice(f"has {part}", ()) < _RARE), 0, picked(REALS, choice(part, ())))
        parts[part] = sign * abs(size) if is_curved else size
    bend, least = choice("curvature", (width,)), asked.get("StronglyConvex", np.float64(0))
    if "Smooth" not in asked:
        curvature = sign * (widened(least, 1) + picked(GAPS, bend)) if is_curved else picked(REALS, bend)
        return parts | {"curvature": curvature}
    soft = np.minimum(abs(parts["soft"]), 1) * (asked["Smooth"] - least)
    least, most = widened(least if is_curved else -asked["Smooth"], 1), widened(asked["Smooth"] - soft, 1)
    return parts | {"soft": sign * soft, "curvature": sign * (least + (most - least) * picked(SHARES, bend))}


def drawn_family(choice: Choice, width: int, asked: dict[str, Value], centre: Value | None) -> Family:
    """`asked` has the constant of each property that it should have. With a centre, it is level there."""
    left_out = {part for head in asked for part in _LEFT_OUT.get(head, ())}
    left_out |= {"twist"} if width == 1 else set()
    left_out |= {"slope", "fold"} if centre is not None else set()
    if "Smooth" not in asked and not {"Lipschitz", "Differentiable"} <= asked.keys():
        left_out.add("soft")  # it makes values irrational, so it stands only where nothing else can
    parts = _parts(choice, width, asked, left_out)
    parts |= {part: 0 * parts[part] for part in left_out if parts[part] is not _ABSENT}
    if "Bounded" in asked:
        parts["level"] = np.clip(parts["level"], -asked["Bounded"], asked["Bounded"])
        room = asked["Bounded"] - abs(parts["level"])
        parts["kink"] = np.clip(parts["kink"], -room, room) * (asked.keys() <= {"Bounded", "Lipschitz"})
        parts["fold"] = -parts["kink"]
    kinks = abs(parts["kink"]) + abs(parts["fold"])
    if "Increasing" in asked or "Decreasing" in asked:
        parts["slope"] = (1 if "Increasing" in asked else -1) * (abs(parts["slope"]) + widened(kinks, 1))
    if "Lipschitz" in asked:
        steepest = rounded_up(length(parts["slope"])) + kinks + abs(parts["soft"])
        scale = np.where(steepest > 0, rounded_down(asked["Lipschitz"]) / steepest, 0)
        scale = np.minimum(scale, 1) if "Bounded" in asked else scale
        parts |= {
            "slope": parts["slope"] * widened(scale, 1),
            "kink": parts["kink"] * scale,
            "fold": parts["fold"] * scale,
        }
        parts["soft"] = parts["soft"] * (np.minimum(scale, 1) if "Smooth" in asked else scale)
    return Family(np.zeros((1, 1, width)) if centre is None else centre, **parts)
