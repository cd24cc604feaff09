"""The cell of a simplex where one of some affine functions is least.

The functions are columns of `values`, which has a row for each vertex of the simplex. Many of them are equal all along
a face of the cell, so a cut often passes through vertices. It takes those away, which leaves no slivers behind.
"""

from typing import NamedTuple

import numpy as np

from asymptotix.geometry.clipping import FULL, Links, clip, reset
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled, compiled_inline, compiled_loop

_TIED = 1e-13  # a sum this small, relative to its terms, is 0 but for rounding
_JUST_OUTSIDE = -1e-30
_NEAR = 3  # times d: how many rivals are taken nearest first, since those make the cell's facets


class Cell(NamedTuple):
    """A polytope as `clipping` keeps it, and working space."""

    points: Floats
    links: Links
    signs: Floats
    sides: Floats  # by vertex
    cut: Floats
    order: Links  # of the rivals
    distances: Floats


@compiled
def new_cell(d: int, room: int, functions: int) -> Cell:
    polytope = np.empty((room, d)), np.empty((room, 3, d - 1), np.int32), np.empty(room)
    return Cell(*polytope, np.empty(room), np.empty(d), np.empty(functions, np.int32), np.empty(functions))


@compiled_inline
def _list_rivals(values: Floats, rivals: Links, own: int, order: Links, distances: Floats) -> int:
    """List those that are lower somewhere, with how far they differ. Returns -1 if one leaves no cell."""
    listed = 0
    for rival in range(len(rivals)):
        lowest = highest = 0.0
        for c in range(len(values)):
            cut = values[c, rivals[rival]] - values[c, rivals[own]]
            lowest, highest = min(lowest, cut), max(highest, cut)
        if highest == 0 and (lowest < 0 or rival < own):  # the earlier of two equal functions has the cell
            return -1
        order[listed], distances[listed] = rivals[rival], highest - lowest
        listed += lowest < 0
    return listed


@compiled_inline
def _bring_nearest(order: Links, distances: Floats, place: int, listed: int) -> None:
    best, least = place, distances[place]
    for k in range(place + 1, listed):
        if distances[k] < least:
            best, least = k, distances[k]
    order[place], order[best] = order[best], order[place]
    distances[place], distances[best] = least, distances[place]


@compiled_loop
def cut_out(cell: Cell, values: Floats, rivals: Links, own: int) -> tuple[int, int]:
    """Make the cell where the column rivals[own] is the least of `rivals`, and leave its values in `cell.sides`.

    Returns the number of vertices, or FULL, and the work that it took.
    """
    points, links, signs, sides, cut, order, distances = cell
    d, listed, work = len(values), _list_rivals(values, rivals, own, order, distances), len(values) * len(rivals)
    if listed < 0:
        return 0, work
    count = reset(points, links, signs)
    for place in range(listed):
        if place < _NEAR * d:
            _bring_nearest(order, distances, place, listed)
        for c in range(d):
            cut[c] = values[c, order[place]] - values[c, rivals[own]]
        is_lower = is_higher = False
        for v in range(count):
            side = size = 0.0
            for c in range(d):
                side += points[v, c] * cut[c]
                size += points[v, c] * abs(cut[c])
            is_lower |= side < -_TIED * size
            is_higher |= side > _TIED * size
            sides[v] = side if abs(side) > _TIED * size else _JUST_OUTSIDE * distances[place]
        work += count
        if is_lower:
            count = clip(points, links, signs, sides, count, d + place) if is_higher else 0
            if count in (0, FULL):
                return count, work
            work += d * count
    for v in range(count):
        sides[v] = 0.0
        for c in range(d):
            sides[v] += points[v, c] * values[c, rivals[own]]
    return count, work
