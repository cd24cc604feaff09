"""The cells of a triangle. They are polygons, so a list of corners in order serves in place of `clipping`'s links."""

from asymptotix.geometry.clipping import FULL, Links
from asymptotix.geometry.simplex_means import triangle_mean
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_inline


@compiled_inline
def _value(corners: Floats, v: int, a: float, b: float, c: float) -> float:
    """That of the affine function which is a, b and c at the triangle's vertices."""
    return a * corners[v, 0] + b * corners[v, 1] + c * corners[v, 2]


@compiled_inline
def _clip(corners: Floats, count: int, a: float, b: float, c: float, kept: Floats) -> int:
    """Write to `kept` the part of a polygon where such a function is not negative. Returns its number of corners."""
    size, last, before = 0, count - 1, _value(corners, count - 1, a, b, c)
    for v in range(count):
        side = _value(corners, v, a, b, c)
        if size + 2 > len(kept):
            return FULL
        if (side < 0) != (before < 0):
            of_last, of_this = side / (side - before), before / (before - side)
            for k in range(3):
                kept[size, k] = of_last * corners[last, k] + of_this * corners[v, k]
            size += 1
        for k in range(3):
            kept[size, k] = corners[v, k]
        size += side >= 0
        last, before = v, side
    return size


@compiled_inline
def triangle_integral(values: Floats, rivals: Links, contenders: int, space: Floats) -> float:
    """The mean of u/(1 + u), where u is the least of the columns `rivals` of `values`.

    `space` holds two polygons. Returns FULL if they have no room.
    """
    integral, own = 0.0, 0
    while own < contenders:
        a, b, c = values[0, rivals[own]], values[1, rivals[own]], values[2, rivals[own]]
        count, now = 3, 0
        for v in range(3):
            for k in range(3):
                space[0, v, k] = v == k
        for rival in range(contenders):
            cut = values[0, rivals[rival]] - a, values[1, rivals[rival]] - b, values[2, rivals[rival]] - c
            if max(cut) <= 0 and (min(cut) < 0 or rival < own):  # the earlier of two equal functions has the cell
                count = 0
            elif min(cut) < 0:
                outside = 0
                for v in range(count):
                    outside += _value(space[now], v, cut[0], cut[1], cut[2]) < 0
                if outside == count:
                    count = 0
                elif outside:
                    count, now = _clip(space[now], count, cut[0], cut[1], cut[2], space[1 - now]), 1 - now
            if count == FULL:
                return FULL
            if not count:
                break
        if not count:
            contenders -= 1
            rivals[own] = rivals[contenders]
            continue
        corners, own = space[now], own + 1
        first, before = _value(corners, 0, a, b, c), _value(corners, 1, a, b, c)
        for v in range(2, count):
            area = (corners[v - 1, 1] - corners[0, 1]) * (corners[v, 2] - corners[0, 2])
            area -= (corners[v - 1, 2] - corners[0, 2]) * (corners[v, 1] - corners[0, 1])
            u = _value(corners, v, a, b, c)
            integral += area * triangle_mean(first, before, u)
            before = u
    return integral
