"""A simplex of dimension m, cut down by half-spaces.

The polytope is kept simple: each vertex lies on exactly m facets, and giving up one of them leads along an edge to a
neighbour. Where more facets meet, the vertex is repeated. A cut only asks on which side each vertex is, so whatever
rounding answers, the result is a closed oriented complex, and signed volumes come out right with no tolerance.

For vertex v and slot s < m:

    points[v]             barycentric coordinates in the simplex
    links[v, FACET, s]    the label of a facet through v
    links[v, NEXT, s]     the neighbour reached by leaving that facet
    links[v, BACK, s]     the neighbour's slot that leads back to v
    signs[v]              the orientation of the m edges at v, in the order of their slots
"""

import numpy as np
from numpy.typing import NDArray

from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_loop

Links = NDArray[np.int32]

FACET, NEXT, BACK = range(3)
FULL = -1


@compiled_loop
def reset(points: Floats, links: Links, signs: Floats) -> int:
    """Make the whole simplex, whose facets have the labels 0 to m. Returns the number of vertices."""
    m = links.shape[2]
    for v in range(m + 1):
        signs[v] = 1 - 2 * (v % 2)
        for c in range(m + 1):
            points[v, c] = 1.0 if c == v else 0.0
        for s in range(m):
            other = s + 1 if s >= v else s
            links[v, FACET, s] = links[v, NEXT, s] = other
            links[v, BACK, s] = v - 1 if v > other else v
    return m + 1


@compiled_loop
def clip(points: Floats, links: Links, signs: Floats, sides: Floats, count: int, label: int) -> int:
    """Keep the part where the affine function with the values `sides` at the vertices is not negative.

    Some values must be negative and some positive. Returns the new number of vertices, or FULL if there is no room.
    """
    m = links.shape[2]
    total = count
    for out in range(count):
        if sides[out] >= 0:
            continue
        for s in range(m):
            kept, slot = links[out, NEXT, s], links[out, BACK, s]
            if sides[kept] < 0:
                continue
            if total == len(signs):
                return FULL
            # Two weights, rather than t and 1 - t, keep tiny coordinates accurate.
            span = sides[kept] - sides[out]
            of_kept, of_out = -sides[out] / span, sides[kept] / span
            for c in range(m + 1):
                points[total, c] = of_kept * points[kept, c] + of_out * points[out, c]
            for t in range(m):
                links[total, FACET, t] = links[kept, FACET, t]
            links[total, FACET, slot], links[total, NEXT, slot], links[total, BACK, slot] = label, kept, slot
            links[kept, NEXT, slot], links[kept, BACK, slot] = total, slot
            links[out, NEXT, s] = total
            signs[total], sides[total] = -signs[kept], 0.0
            total += 1

    # Join two new vertices by walking from one to the other round the lost part of a polygonal face.
    for out in range(count):
        if sides[out] >= 0:
            continue
        for s in range(m):
            new = links[out, NEXT, s]
            if new < count:
                continue
            for t in range(m):
                leave, stay, here = links[new, FACET, t], links[out, FACET, s], out
                if leave == label:
                    continue
                while True:
                    slot = 0
                    while links[here, FACET, slot] != leave:
                        slot += 1
                    here, back, leave = links[here, NEXT, slot], links[here, BACK, slot], stay
                    if here >= count:
                        break
                    stay = links[here, FACET, back]
                slot = 0
                while links[here, FACET, slot] != leave:
                    slot += 1
                links[new, NEXT, t], links[new, BACK, t] = here, slot

    # Fill each hole with the last vertex.
    for hole in range(count - 1, -1, -1):
        if sides[hole] >= 0:
            continue
        total -= 1
        if hole == total:
            continue
        signs[hole] = signs[total]
        for c in range(m + 1):
            points[hole, c] = points[total, c]
        for s in range(m):
            for field in range(3):
                links[hole, field, s] = links[total, field, s]
            links[links[hole, NEXT, s], NEXT, links[hole, BACK, s]] = hole
    return total
