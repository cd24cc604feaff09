"""The chambers of the hyperplanes <w, x_t> = 0, which are the labellings that some w separates strictly.

Adding a hyperplane H to an arrangement adds one chamber for each chamber that the earlier ones cut out of H. That
recursion runs in integers, down to planes, where n distinct lines make 2n chambers.
"""

import math
from numbers import Rational

import numpy as np
from numpy.typing import ArrayLike, NDArray

from asymptotix.errors import InputError
from asymptotix.regret.design import as_design, as_integers, echelon, grouped, independent_sets
from asymptotix.support.arrays import as_integer

Integers = NDArray[np.object_]

MAX_WORK = 10**8  # entries that are formed: about a minute
_CALL = 100  # the overhead of one restriction, in entries
_MAX_ROUNDS, _MAX_DIMENSION = 10**18, 10_000


def general_position_chambers(T: int, d: int) -> int:
    """2 sum_(i<d) binomial(T - 1, i): the number if every d rows are independent, and an upper bound otherwise."""
    T, d = as_integer(T, "T", 1, _MAX_ROUNDS), as_integer(d, "d", 1, _MAX_DIMENSION)
    total, binomial = 0, 1
    for i in range(min(d, T)):
        total, binomial = total + binomial, binomial * (T - 1 - i) // (i + 1)
    return 2 * total


def chambers(X: ArrayLike) -> int:
    """How many labellings of the rows some weight vector separates strictly. A zero row allows none.

    Integers and fractions are taken exactly, and floats as in `shtarkov`."""
    normals = _exact_rows(X)
    if not (normals != 0).any(axis=1).all():
        return 0
    normals = _distinct(normals)
    counter = _Counter()
    counter.charge(normals.size * min(normals.shape) ** 2 // 300)  # for the elimination
    coordinates = echelon(normals)
    factors = [_distinct(coordinates[rows]) for rows in independent_sets(coordinates)]
    factors = [factor[:, (factor != 0).any(axis=0)] for factor in factors]
    for factor in factors:
        m, rank = factor.shape
        if (
            rank > 2
            and 2 * math.comb(m, rank - 1) + _CALL * math.comb(m, rank - 2) > MAX_WORK
            and _looks_general(factor)
        ):
            raise _too_many(f"{m:,} hyperplanes of rank {rank}")
    return math.prod(map(counter.count, factors))


def _too_many(what: str) -> InputError:
    return InputError(
        f"counting the chambers of {what} is past the limit of {MAX_WORK:,} steps; "
        "general_position_chambers(T, d) is an upper bound, and exact if every d rows are independent"
    )


def _exact_rows(X: ArrayLike) -> Integers:
    matrix = as_design(X)
    given = np.asarray(X, dtype=None if isinstance(X, np.ndarray) else object)
    if given.dtype.kind != "f" and all(isinstance(entry, Rational) for entry in given.flat):
        scale = math.lcm(*{int(entry.denominator) for entry in given.flat})
        return np.frompyfunc(lambda entry: int(entry.numerator) * (scale // int(entry.denominator)), 1, 1)(given)
    rows = np.zeros((1, 1))  # one zero row stands for a design that has any
    if matrix.any(axis=1).all():
        rows, _ = grouped(matrix)
    integers, _ = as_integers(rows)
    return integers


def _distinct(normals: Integers) -> Integers:
    """One primitive normal for each hyperplane, in the order of first appearance. Zero rows are dropped."""
    seen: dict[tuple[int, ...], None] = {}
    for row in normals.tolist():
        if divisor := math.gcd(*row):
            divisor = divisor if next(filter(None, row)) > 0 else -divisor
            seen[tuple([entry // divisor for entry in row])] = None
    return np.array(list(seen), dtype=np.object_).reshape(-1, normals.shape[1])


def _restricted(normals: Integers, index: int) -> Integers:
    """The hyperplanes before this one, within it."""
    normal, earlier = normals[index], normals[:index]
    pivot = next(i for i, entry in enumerate(normal) if entry)
    others = [i for i in range(len(normal)) if i != pivot]
    return earlier[:, others] * normal[pivot] - earlier[:, pivot, None] * normal[others]


def _looks_general(normals: Integers) -> bool:
    """Whether one descent meets no coincidence, so that the count would take as long as it can."""
    while normals.shape[1] > 2:
        before, normals = len(normals), _distinct(_restricted(normals, len(normals) - 1))
        if len(normals) < before - 1:
            return False
    return True


def _lines(normals: Integers) -> int:
    """How many distinct lines these nonzero normals give. Equal slopes round alike, so unequal floats settle it."""
    try:
        if len(set((normals[:, 0] / normals[:, 1]).tolist())) == len(normals):
            return len(normals)
    except (ZeroDivisionError, OverflowError):
        pass
    return len(_distinct(normals))


class _Counter:
    def __init__(self) -> None:
        self._work = 0

    def charge(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise _too_many("this design")

    def count(self, normals: Integers) -> int:
        """A stack takes the place of recursion, which would be as deep as the rank."""
        total, stack = 0, [(normals, -1)]
        while stack:
            normals, index = stack.pop()
            if index >= 0:
                normals = _restricted(normals, index)
            self.charge(normals.size + _CALL)
            if normals.shape[1] == 2:
                total += 2 * _lines(normals)
                continue
            normals = _distinct(normals)
            free = _independent_prefix(normals)
            total += 2**free
            stack += [(normals, index) for index in range(free, len(normals))]
        return total


def _independent_prefix(normals: Integers) -> int:
    """How many leading rows are independent."""
    coordinates = echelon(normals[: normals.shape[1]])
    return next((i for i in range(coordinates.shape[1]) if not coordinates[i, i]), coordinates.shape[1])
