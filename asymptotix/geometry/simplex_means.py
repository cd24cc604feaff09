"""The mean of u/(1 + u) on a simplex of dimension m >= 1, for an affine u with the values u_i >= 0 at its vertices.

The mean of (1 + s u)^-(m+1) is 1/prod (1 + s u_i), which is Feynman's formula. Integrating over s gives

    mean of u/(1 + u)  =  integral over (0, 1) of  m (1 - s)^(m-1) D/(1 + D) ds,    D = prod (1 + s u_i) - 1.

D is a sum of positive terms, so nothing cancels, however small or close the values are. The integrand's poles are at
s = -1/u_i, so Gauss's rule is exact to rounding on panels that start short and grow geometrically.
"""

from numpy import uintp
from numpy.polynomial.legendre import leggauss

from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_inline

_ORDER, _GROWTH = 16, 3.0
_NODES, _WEIGHTS = leggauss(_ORDER)
_NODES, _WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2
_HUGE = 1e30  # for a value of u, or of D, that is as good as infinite
MAX_NODES = 72 * _ORDER


@compiled_inline
def _first_panel(largest: float, m: int) -> float:
    return min(1.0, 12 / (max(m, 6) * (1 + min(largest, _HUGE))))


@compiled_inline
def triangle_mean(a: float, b: float, c: float) -> float:
    first, second, third = a + b + c, a * b + (a + b) * c, a * b * c
    total, low, high = 0.0, 0.0, _first_panel(max(a, b, c), 2)
    while low < 1:
        for j in range(_ORDER):
            s = low + (high - low) * _NODES[j]
            excess = s * (first + s * (second + s * third))
            total += (high - low) * _WEIGHTS[j] * (1 - s) * excess / (1 + excess)
        low, high = high, min(1.0, _GROWTH * high)
    return 2 * total


@compiled_inline
def fill_rule(nodes: Floats, weights: Floats, largest: float, m: int) -> int:
    """A rule for the weight m (1 - s)^(m-1), good for values of u up to `largest`. Returns its number of nodes."""
    count, low, high = 0, 0.0, _first_panel(largest, m)
    while low < 1:
        for j in range(_ORDER):
            nodes[count] = low + (high - low) * _NODES[j]
            weights[count] = (high - low) * _WEIGHTS[j] * m * (1 - nodes[count]) ** (m - 1)
            count += 1
        low, high = high, min(1.0, _GROWTH * high)
    return count


@compiled_inline
def add_vertex(nodes: Floats, count: int, before: Floats, u: float, after: Floats) -> None:
    """From D at each node for some of the vertices, to D with one more."""
    for start in range(0, count, _ORDER):
        for j in range(_ORDER):
            at = uintp(start + j)
            after[at] = min(before[at] + nodes[at] * u * (1 + before[at]), _HUGE)


@compiled_inline
def mean_with(nodes: Floats, weights: Floats, count: int, before: Floats, u: float) -> float:
    """The mean, given D for all vertices but the last."""
    total = 0.0
    for start in range(0, count, _ORDER):
        for j in range(_ORDER):
            at = uintp(start + j)
            excess = before[at] + nodes[at] * u * (1 + before[at])
            total += weights[at] * excess / (1 + excess)
    return total
