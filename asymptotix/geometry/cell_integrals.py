"""The integral of u/(1 + u) over a clipped simplex of dimension m, for an affine u >= 0.

A face is the union of the cones from its first vertex, the apex, over those of its facets that miss that vertex. So
each chain of faces from the cell down to a vertex gives a simplex. The walk down these chains builds up a simplex's
volume, and its product for `simplex_means`, one apex at a time, so chains share the work on a common start.

A face where two cuts nearly coincide is not flat. The simplices still fit together, since the apex is always the first.
"""

from typing import NamedTuple

import numpy as np

from asymptotix.geometry.clipping import FACET, Links
from asymptotix.geometry.simplex_means import MAX_NODES, add_vertex, fill_rule, mean_with
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled, compiled_inline, compiled_loop

_FLAT = 1e-15  # a piece that is thinner than this, in units of its simplex, is left out
_END, _THROUGH_APEX = -1, -2
_SLOT_BITS = 6  # an entry of a list of vertices is a vertex, and below it the slot in which the list goes on
_SLOT = (1 << _SLOT_BITS) - 1


class Walk(NamedTuple):
    """Working space. Where there is a row for each depth, row k is for the face of codimension k in the chain."""

    tails: Links  # by label: the last entry so far in the list of the vertices of that facet of a face
    following: Links  # by vertex, depth and slot: the next entry in such a list
    waiting: Links  # the depth, label and first entry of each facet that is still to be visited
    chosen: Links  # by depth: the label of the facet that the chain goes on to
    depths: Links  # by label: the depth at which it was last chosen
    normals: Floats  # by depth: m - k linear forms that vanish along the edges between the apexes so far
    volumes: Floats  # by depth: the signed factor of the determinant that those edges make
    excesses: Floats  # by depth: D at each node, for the apexes so far
    rule: Floats  # nodes and weights


@compiled
def new_walk(m: int, room: int, labels: int) -> Walk:
    return Walk(
        np.full(labels, _END, np.int32),
        np.empty((room, m + 1, m), np.int32),
        np.empty((m * labels, 3), np.int32),
        np.full(m, _END, np.int32),
        np.zeros(labels, np.int32),
        np.empty((m, m, m + 1)),
        np.empty(m),
        np.empty((m, MAX_NODES)),
        np.empty((2, MAX_NODES)),
    )


@compiled_inline
def _rise(normals: Floats, depth: int, row: int, points: Floats, vertex: int) -> float:
    total = 0.0
    for c in range(len(normals)):
        total += normals[depth, row, c] * (points[vertex, c + 1] - points[0, c + 1])
    return total


@compiled_inline
def _eliminate(normals: Floats, depth: int, points: Floats, apex: int) -> float:
    """A step of Gaussian elimination, on the edge from vertex 0. Returns its signed factor of the determinant."""
    m, pivot, largest = len(normals), 0, 0.0
    for row in range(m - depth):
        normals[depth, row, m] = rise = _rise(normals, depth, row, points, apex)
        if abs(rise) > abs(largest):
            pivot, largest = row, rise
    if abs(largest) < _FLAT:
        return 0.0
    for row in range(m - depth - 1):
        source = row + 1 if row >= pivot else row
        factor = normals[depth, source, m] / largest
        for c in range(m):
            normals[depth + 1, row, c] = normals[depth, source, c] - factor * normals[depth, pivot, c]
    return -largest if pivot % 2 else largest


@compiled_inline
def _orientation(links: Links, vertex: int, chosen: Links, depths: Links) -> int:
    """It changes with each pair of the vertex's facets that was chosen out of the order of their slots."""
    m, flips, parity = len(chosen), 0, 0
    for s in range(m):
        label = links[vertex, FACET, s]
        depth = depths[label] if chosen[depths[label]] == label else m - 1
        parity ^= flips >> depth & 1
        flips ^= (1 << depth) - 1
    return 1 - 2 * parity


@compiled_inline
def _list_facets(
    links: Links, apex: int, entry: int, depth: int, tails: Links, following: Links, waiting: Links, pending: int
) -> int:
    """Sort a face's other vertices, from `entry` on, into its facets that miss the apex. Returns the new `pending`."""
    m, before = links.shape[2], pending
    for s in range(m):
        tails[links[apex, FACET, s]] = _THROUGH_APEX
    while entry != _END:
        v = entry >> _SLOT_BITS
        for s in range(m):
            label, own = links[v, FACET, s], v << _SLOT_BITS | s
            tail = tails[label]
            if tail == _THROUGH_APEX:
                continue
            if tail == _END:
                waiting[pending, 0], waiting[pending, 1], waiting[pending, 2] = depth, label, own
                pending += 1
            else:
                following[tail >> _SLOT_BITS, depth + 1, tail & _SLOT] = own
            following[v, depth + 1, s], tails[label] = _END, own
        entry = following[v, depth, entry & _SLOT]
    for s in range(m):
        tails[links[apex, FACET, s]] = _END
    for place in range(before, pending):
        tails[waiting[place, 1]] = _END
    return pending


@compiled_loop
def cell_integral(
    points: Floats, links: Links, signs: Floats, u: Floats, walk: Walk, budget: float
) -> tuple[float, int]:
    """The integral over a cell, where the whole simplex has volume 1, and the work that it took.

    Past the budget it stops, and leaves `walk` unfit for further use.
    """
    tails, following, waiting, chosen, depths, normals, volumes, excesses, rule = walk
    m, nodes, weights = links.shape[2], rule[0], rule[1]
    if m == 0:
        return u[0] / (1 + u[0]), 0
    largest = 0.0
    for v in range(len(u)):
        following[v, 0, 0] = (v + 1) << _SLOT_BITS if v + 1 < len(u) else _END
        largest = max(largest, u[v])
    count = fill_rule(nodes, weights, largest, m)
    for j in range(count):
        excesses[0, j] = nodes[j] * u[0]
    for row in range(m):
        for c in range(m):
            normals[0, row, c] = 1.0 if row == c else 0.0
    volumes[0] = 1 - 2 * (m % 2)
    total, work, depth, first, pending = 0.0, 0, 0, 0, 0
    while work <= budget:
        apex = first >> _SLOT_BITS
        entry = following[apex, depth, first & _SLOT]
        if volumes[depth] == 0:
            pass
        elif depth == m - 1:
            # Rounding can give an edge more than two ends. Their signs say which lead away from the first.
            while entry != _END:
                v = entry >> _SLOT_BITS
                volume = volumes[depth] * _rise(normals, depth, 0, points, v)
                mean = mean_with(nodes, weights, count, excesses[depth], u[v])
                total += signs[v] * _orientation(links, v, chosen, depths) * volume * mean
                entry, work = following[v, depth, entry & _SLOT], work + 4 * m + count
        else:
            pending, work = _list_facets(links, apex, entry, depth, tails, following, waiting, pending), work + 8 * m
        if not pending:
            break
        pending -= 1
        depth, label, first = waiting[pending, 0], waiting[pending, 1], waiting[pending, 2]
        chosen[depth], depths[label] = label, depth
        volumes[depth + 1] = volumes[depth] * _eliminate(normals, depth, points, first >> _SLOT_BITS)
        add_vertex(nodes, count, excesses[depth], u[first >> _SLOT_BITS], excesses[depth + 1])
        depth += 1
    return total, work
