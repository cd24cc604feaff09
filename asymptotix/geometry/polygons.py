"""The mean of Psi for a polygon, in linear time.

As the far point y goes round the far side, the segment from x enters by each visible edge in turn, and passes from one
to the next where it meets their common vertex. In between, u = Psi/(1 - Psi) is affine in y.
"""

import math

import numpy as np

from asymptotix.geometry.cells import NOT_OUTSIDE, TOUCHING
from asymptotix.geometry.frames import Frame
from asymptotix.geometry.meshes import Mesh
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_loop

START, END, NORMAL, OFFSET, AREA = 0, 2, 4, 6, 7  # columns; all but the offset are the first of a pair


def edge_table(mesh: Mesh, frame: Frame) -> Floats:
    """The edges, one a row, anticlockwise. A last row holds the matrix that maps to the shape, and the centre."""
    ends = mesh.vertices[mesh.simplices]
    is_reversed = ends[:, 0, 0] * ends[:, 1, 1] < ends[:, 0, 1] * ends[:, 1, 0]
    ends[is_reversed] = ends[is_reversed, ::-1]
    middles = ends.sum(axis=1)
    edges = np.column_stack([ends.reshape(-1, 4), mesh.planes[mesh.owners], mesh.piece_areas])
    last = np.concatenate([frame.inverse.ravel(), frame.center, np.zeros(3)])
    return np.vstack([edges[np.argsort(np.arctan2(middles[:, 1], middles[:, 0]))], last])


@compiled_loop
def _dot(table: Floats, row: int, column: int, first: float, second: float) -> float:
    return table[row, column] * first + table[row, column + 1] * second


@compiled_loop
def _segment_mean(start: float, end: float) -> float:
    """The mean of u/(1 + u) between two values of u. That of 1/(1 + u) is atanh(r)/r times its value midway."""
    middle = (start + end) / 2
    r = (end - start) / (2 + 2 * middle)
    if abs(r) > 0.1:
        return 1 - math.log((1 + end) / (1 + start)) / (end - start)
    excess = 0.0
    for k in range(17, 1, -2):
        excess = (excess + 1 / k) * (r * r)
    return (middle - excess) / (1 + middle)


@compiled_loop
def polygon_psi(table: Floats, first: float, second: float) -> float:
    """From the point x = (first, second)."""
    n = len(table) - 1
    along_0, along_1 = _dot(table, n, 0, first, second), _dot(table, n, 2, first, second)
    first, second = first - table[n, 4], second - table[n, 5]
    x_0, x_1 = _dot(table, n, 0, first, second), _dot(table, n, 2, first, second)
    # Each side is walked from a clear member of the other, so that edges seen end on cannot upset the order.
    far, entry, widest, lowest = 0, 0, 0.0, 0.0
    for i in range(n):
        gap, rate = _dot(table, i, NORMAL, x_0, x_1) - table[i, OFFSET], _dot(table, i, NORMAL, along_0, along_1)
        if not abs(gap) < 1e300:
            return NOT_OUTSIDE
        if gap > widest:
            far, widest = i, gap
        if rate < lowest:
            entry, lowest = i, rate
    if widest <= TOUCHING:
        return NOT_OUTSIDE

    unvisited, coming, entry = n, entry, -1
    total = shadow = gap = 0.0
    for _ in range(n):
        far = far + 1 if far + 1 < n else 0
        weight = -_dot(table, far, AREA, along_0, along_1)
        if weight <= 0:
            continue
        shadow += weight
        p_0, p_1, q_0, q_1 = table[far, START], table[far, START + 1], table[far, END], table[far, END + 1]
        done = 0.0
        while done < 1:
            while unvisited and not _dot(table, coming, NORMAL, x_0, x_1) - table[coming, OFFSET] > TOUCHING:
                coming, unvisited = (coming or n) - 1, unvisited - 1
            if entry >= 0:
                w_0, w_1 = table[entry, START], table[entry, START + 1]
                before = (x_0 - w_0) * (p_1 - w_1) - (x_1 - w_1) * (p_0 - w_0)
                after = (x_0 - w_0) * (q_1 - w_1) - (x_1 - w_1) * (q_0 - w_0)
                is_passed = unvisited > 0 and after < 0
                reach = max(done, before / (before - after) if before > 0 else 0.0) if is_passed else 1.0
                u_p = max(table[entry, OFFSET] - _dot(table, entry, NORMAL, p_0, p_1), 0.0) / gap
                u_q = max(table[entry, OFFSET] - _dot(table, entry, NORMAL, q_0, q_1), 0.0) / gap
                mean = _segment_mean((1 - done) * u_p + done * u_q, (1 - reach) * u_p + reach * u_q)
                total, done = total + weight * (reach - done) * mean, reach
                if not is_passed:
                    break
            entry, gap = coming, _dot(table, coming, NORMAL, x_0, x_1) - table[coming, OFFSET]
            coming, unvisited = (coming or n) - 1, unvisited - 1
    return total / shadow
