"""The linear programme that looks for a linear inequality among Shannon's and some others. It only proposes.

A set of variables is a mask of bits. Every Shannon inequality is a sum of elemental ones: that one variable adds
nothing negative to all the others, and that two have no negative mutual information given some of the rest (Yeung,
Information Theory and Network Coding, chapter 14).
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations

from flint import fmpq

from asymptotix.support.work import charge

Vector = Mapping[Hashable, fmpq]
_TOLERANCE = 1e-7


def elemental_pairs(count: int) -> Iterator[tuple[int, int]]:
    """The two sets of each elemental instance of submodularity."""
    for first, second in combinations((1 << place for place in range(count)), 2):
        yield from ((given | first, given | second) for given in range(1 << count) if not given & (first | second))


def support(wanted: Vector, columns: Sequence[Vector], costs: Sequence[float]) -> list[int] | None:
    """The places of a few columns of which the wanted vector is a sum, with weights that are positive."""
    if not wanted:
        return []
    from scipy.optimize import linprog

    keys = list(dict.fromkeys(key for vector in (wanted, *columns) for key in vector))
    charge(1200 + len(keys) * len(columns) // 4)
    matrix = [[float(column[key]) if key in column else 0.0 for column in columns] for key in keys]
    found = linprog(costs, A_eq=matrix, b_eq=[float(wanted.get(key, 0)) for key in keys], method="highs-ds")
    return [place for place, weight in enumerate(found.x) if weight > _TOLERANCE] if found.success else None
