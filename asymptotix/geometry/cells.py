"""The exact mean and maximum of Psi over the shadow of a polytope {a_i.y <= b_i}.

At a far point y, Psi = u/(1 + u), where u is the least of the affine functions (b_i - a_i.y)/(a_i.x - b_i) over the
facets that x sees. Each simplex of the far side is cut into the cells where one of them is least.
"""

from functools import partial

import numpy as np

from asymptotix.geometry.cell_cutting import cut_out, new_cell
from asymptotix.geometry.cell_integrals import cell_integral, new_walk
from asymptotix.geometry.clipping import FULL, Links
from asymptotix.geometry.triangles import triangle_integral
from asymptotix.geometry.vectors import Indices
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled, compiled_inline

# In place of a value of Psi.
NOT_OUTSIDE, NO_ROOM, TOO_COSTLY = -1.0, -2.0, -3.0

TOUCHING = 1e-14  # a point no farther than this from a facet, in units of the body's size, is on it
_ROUNDING = 4e-15  # of a vertex's distance from its own facet


@partial(compiled_inline, reorder=False)
def _visible(d: int, x: Floats, frame: Floats, planes: Floats, facing: Floats, view: Floats) -> int:
    """How many facets x sees, or 0 if it is absurdly far. `facing` gets a_i, b_i and 1/(a_i.x - b_i) in columns.

    `view` gets two rows in the coordinates of the shape: the point x, and the direction from the origin to it.
    """
    for r in range(d):
        view[0, r] = view[1, r] = 0.0
        for c in range(d):
            view[0, r] += frame[r, c] * (x[c] - frame[d, c])
            view[1, r] += frame[r, c] * x[c]
    visible = 0
    for i in range(len(planes)):
        gap = -planes[i, d]
        for c in range(d):
            gap += planes[i, c] * view[0, c]
        if not abs(gap) < 1e300:
            return 0
        if gap > TOUCHING:
            for c in range(d + 1):
                facing[c, visible] = planes[i, c]
            facing[d + 1, visible] = 1 / gap
            visible += 1
    return visible


@compiled_inline
def _shadow(d: int, areas: Floats, j: int, view: Floats) -> float:
    """That of simplex j, up to a common factor. It is positive on the far side."""
    total = 0.0
    for c in range(d):
        total -= areas[j, c] * view[1, c]
    return total


@partial(compiled_inline, reorder=False)
def _fill_values(d: int, facing: Floats, visible: int, vertices: Floats, corners: Indices, values: Floats) -> None:
    """The function of each visible facet, in a column, at each corner of a simplex."""
    for row in range(d):
        for i in range(visible):
            values[row, i] = facing[d, i]
        for c in range(d):
            coordinate = vertices[corners[row], c]
            for i in range(visible):
                values[row, i] -= facing[c, i] * coordinate
        for i in range(visible):
            values[row, i] = (values[row, i] if values[row, i] > _ROUNDING else 0.0) * facing[d + 1, i]


@compiled_inline
def _contenders(d: int, values: Floats, visible: int, found: Links) -> int:
    """List the columns of `values` that may be least somewhere on the simplex, starting with the least of each row."""
    count = 0
    for row in range(d):
        least = 0
        for i in range(1, visible):
            if values[row, i] < values[row, least]:
                least = i
        is_new = True
        for k in range(count):
            is_new &= found[k] != least
        found[count] = least
        count += is_new
    leaders = count
    for i in range(visible):
        for k in range(leaders):
            is_lower = False
            for row in range(d):
                is_lower |= values[row, i] < values[row, found[k]]
            if not is_lower:
                break
        else:
            found[count] = i
            count += 1
    return count


@compiled
def psi_by_cells(
    x: Floats,
    frame: Floats,
    vertices: Floats,
    planes: Floats,
    simplices: Indices,
    areas: Floats,
    is_maximum: bool,
    room: int,
    budget: float,
) -> float:
    """The mean or maximum of Psi. `frame` is the matrix that maps to the shape, above the body's centre.

    `planes` has the rows (a_i, b_i) and `areas` the simplices' area vectors. A cell may have `room` vertices.
    """
    d = len(x)
    facing, view = np.empty((d + 2, len(planes))), np.empty((2, d))
    visible = _visible(d, x, frame, planes, facing, view)
    if not visible:
        return NOT_OUTSIDE
    values, rivals = np.empty((d, visible)), np.empty(d + visible, np.int32)
    cell, walk = new_cell(d, room, visible), new_walk(d - 1, room, d + visible)
    shadow, mean, largest, work = 0.0, 0.0, 0.0, 0
    for j in range(len(simplices)):
        weight = _shadow(d, areas, j, view)
        if weight <= 0:
            continue
        _fill_values(d, facing, visible, vertices, simplices[j], values)
        contenders, integral, own = _contenders(d, values, visible, rivals), 0.0, 0
        work += d * visible
        allowed = budget * (0.1 + j / len(simplices))  # a hopeless case is given up early
        while own < contenders:
            count, spent = cut_out(cell, values, rivals[:contenders], own)
            work += spent
            if count == FULL:
                return NO_ROOM
            for v in range(count):
                largest = max(largest, cell.sides[v])
            if count and not is_maximum:
                part, spent = cell_integral(
                    cell.points, cell.links, cell.signs, cell.sides[:count], walk, allowed - work
                )
                integral += part
                work += spent
            if count:
                own += 1
            else:  # a function that is least nowhere need not be compared with the rest
                contenders -= 1
                rivals[own] = rivals[contenders]
            if work > allowed:
                return TOO_COSTLY
        shadow += weight
        mean += weight / shadow * (integral - mean)
    return largest / (1 + largest) if is_maximum else mean


@compiled
def solid_psi(x: Floats, frame: Floats, vertices: Floats, planes: Floats, simplices: Indices, areas: Floats) -> float:
    """The mean of Psi in three dimensions, as `psi_by_cells` gives it, but with no count of the work."""
    facing, view = np.empty((5, len(planes))), np.empty((2, 3))
    visible = _visible(3, x, frame, planes, facing, view)
    if not visible:
        return NOT_OUTSIDE
    values, rivals, space = np.empty((3, visible)), np.empty(3 + visible, np.int32), np.empty((2, 2 * visible + 8, 3))
    shadow = mean = 0.0
    for j in range(len(simplices)):
        weight = _shadow(3, areas, j, view)
        if weight > 0:
            _fill_values(3, facing, visible, vertices, simplices[j], values)
            integral = triangle_integral(values, rivals, _contenders(3, values, visible, rivals), space)
            if integral == FULL:
                return NO_ROOM
            shadow += weight
            mean += weight / shadow * (integral - mean)
    return mean
