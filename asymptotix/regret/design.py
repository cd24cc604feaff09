"""Designs: checking them, and reducing them to what the Shtarkov sum depends on.

A zero row has likelihood 1/2 for either label, so it leaves the sum alone. Rows equal up to sign are one row with a
count. Only the projection of w on the row space matters, and Gram-Schmidt on the rows, longest residual first, gives
an orthogonal basis q_i of that space. In the coordinates u_i = <q_i, w> every entry of a row is at most 1 in size,
however the columns were scaled, and the ball |w| <= R is the ellipsoid sum u_i^2/(R |q_i|)^2 <= 1.

The reduction is exact. If every entry prints with at most 15 digits, the entries mean those decimals, so that
(0.1, 0.3) and (0.3, 0.9) are parallel. Otherwise they mean their binary values. For single precision the limit is
6 digits, and for half precision 3.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
from flint import fmpz_mat
from numpy.typing import ArrayLike, NDArray
from scipy.sparse.csgraph import connected_components

from asymptotix.errors import InputError
from asymptotix.support.arrays import Floats, as_floats, as_generator, as_integer, as_number, as_printed, is_narrow

MAX_ENTRIES = 50_000_000
MAX_SHORT_SIDE = 1000  # of a design whose rank has to be found
_FELT = 0.01  # a change in <w, x> that is more than rounding


def as_design(X: ArrayLike, radius: float = math.inf) -> Floats:
    """The numbers that are meant. It is an error if weights of that norm can use what only a narrow type has added."""
    matrix = as_floats(X, "X", 2)
    check_size(*matrix.shape)
    given = np.asarray(X)
    if not is_narrow(given.dtype):
        return as_printed(matrix.astype(np.float32)) if was_single(matrix) else matrix
    is_as_typed = _are_short(matrix, np.finfo(given.dtype).precision) or (matrix == np.rint(matrix)).all()
    if not is_as_typed and owes_rank_to_rounding(matrix, given.dtype, radius):
        raise InputError(
            f"the rank of the design depends on its rounding to {given.dtype.name}, and so does the answer: drop the "
            "redundant columns, or compute it in float64. If the binary values are meant, convert them to float64"
        )
    return matrix


def was_single(matrix: Floats) -> bool:
    """Whether doubles are single precision written out in full, as `tolist` and `savetxt` leave it."""
    with np.errstate(over="ignore"):
        is_single = (matrix.astype(np.float32) == matrix).all()
    return bool(is_single and (matrix != np.rint(matrix)).any()) and not _are_short(matrix, 15)


def _are_short(matrix: Floats, digits: int) -> bool:
    return all(float(f"{entry:.{digits}g}") == entry for entry in np.unique(matrix))


def balanced(matrix: Floats) -> Floats:
    """With each column, and then each row, scaled to a largest entry of 1. That keeps the rank."""
    for axis in (0, 1):
        largest = np.abs(matrix).max(axis=axis, keepdims=True)
        matrix = matrix / np.where(largest > 0, largest, 1)
    return matrix


def owes_rank_to_rounding(matrix: Floats, narrow: np.dtype[Any], radius: float) -> bool:
    """Whether the rows span a direction that is no longer than their rounding, and the weights can reach along it."""
    unit = float(np.finfo(narrow).eps)
    if radius * float(np.abs(matrix).max()) * unit < _FELT or min(matrix.shape) > MAX_SHORT_SIDE:
        return False
    lengths = np.linalg.svd(balanced(matrix), compute_uv=False)
    shares = lengths / np.linalg.norm(lengths)
    return bool(((shares > max(matrix.shape) * np.finfo(float).eps) & (shares <= unit)).any())


def as_radius(radius: Any) -> float:
    return as_number(radius, "radius", 0, infinite=True)


def check_size(T: int, d: int) -> None:
    if T * d > MAX_ENTRIES:
        raise InputError(f"a design of {T:,} rows and {d:,} columns is past the limit of {MAX_ENTRIES:,} entries")


def random_design(T: int, d: int, seed: Any = 0) -> Floats:
    """T independent rows, uniform on the unit sphere of R^d. With the same d and seed, a longer design extends it."""
    check_size(T := as_integer(T, "T", 1), d := as_integer(d, "d", 1))
    rows = as_generator(seed).standard_normal((T, d))
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def grouped(matrix: Floats) -> tuple[Floats, Floats]:
    """The nonzero rows, distinct up to sign, and how often each occurs: the rarest first."""
    rows = matrix[matrix.any(axis=1)][:, matrix.any(axis=0)]
    if not rows.size:
        return rows, np.zeros(0)
    rows = rows * np.sign(rows[np.arange(len(rows)), (rows != 0).argmax(axis=1)])[:, None]
    rows = rows[np.lexsort(rows.T)]
    firsts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))
    counts = np.diff(firsts, append=len(rows))
    order = np.argsort(counts, kind="stable")
    return rows[firsts[order]], counts[order].astype(float)


def as_integers(matrix: Floats) -> tuple[NDArray[np.object_], int]:
    """The exact entries, as Python integers over a common denominator."""
    entries = matrix.ravel().tolist()
    if _are_short(matrix, 15):
        ratios = [Decimal(repr(entry)).as_integer_ratio() for entry in entries]
    else:
        ratios = [entry.as_integer_ratio() for entry in entries]
    denominator = math.lcm(*{below for _, below in ratios})
    integers = np.array([above * (denominator // below) for above, below in ratios], dtype=object)
    return integers.reshape(matrix.shape), denominator


def echelon(integers: NDArray[np.object_]) -> NDArray[np.object_]:
    """The rows in the basis of the first independent ones, times a common integer."""
    reduced, _, rank = fmpz_mat(integers.T.tolist()).rref()
    return np.array([[int(entry) for entry in row] for row in reduced.tolist()[:rank]], dtype=object).T


def independent_sets(coordinates: NDArray[np.object_]) -> list[NDArray[np.bool_]]:
    """The finest split of the rows of an echelon form into sets whose spans are independent."""
    uses = (coordinates != 0).astype(float)
    number, of_column = connected_components(uses.T @ uses, directed=False)
    of_row = of_column[uses.argmax(axis=1)]
    return [of_row == index for index in range(number)]


@dataclass(frozen=True)
class Reduced:
    """Rows of full column rank with their counts, and weights in the ellipsoid sum curvatures_i u_i^2 <= 1."""

    rows: Floats
    counts: Floats
    curvatures: Floats

    @property
    def rank(self) -> int:
        return self.rows.shape[1]


@dataclass(frozen=True)
class ExactDesign:
    """The rows integers/denominator with their counts, and the radius, which is positive."""

    integers: NDArray[np.object_]
    denominator: int
    counts: Floats
    radius: float

    def part(self, rows: NDArray[Any]) -> "ExactDesign":
        return ExactDesign(self.integers[rows], self.denominator, self.counts[rows], self.radius)

    @cached_property
    def basis(self) -> list[tuple[NDArray[np.object_], int, tuple[int, int]]]:
        """For each i: the rows' coordinates as numerators and a denominator, and |q_i|^2 as a fraction.

        This is Bareiss's elimination on the Gram matrix, of which only the pivots' columns are formed."""
        residuals, previous = (self.integers**2).sum(axis=1), 1
        steps: list[tuple[NDArray[np.object_], int, tuple[int, int]]] = []
        while pivot := residuals[row := residuals.argmax()]:
            column, before = self.integers @ self.integers[row], 1
            for earlier, earlier_pivot, _ in steps:
                column, before = (earlier_pivot * column - earlier * earlier[row]) // before, earlier_pivot
            steps.append((column, pivot, (pivot, previous * self.denominator**2)))
            residuals, previous = (pivot * residuals - column**2) // previous, pivot
        return steps

    @cached_property
    def reduced(self) -> Reduced:
        """Each number is rounded once. A semi-axis is made infinite past 1e60, where no fit goes, and is raised to
        1e-30, which moves a log-likelihood by less than one rounding of T."""
        rows = np.array([column / pivot for column, pivot, _ in self.basis], dtype=float).T.copy()
        curvatures = np.zeros(len(self.basis))
        if self.radius < math.inf:
            above, below = self.radius.as_integer_ratio()
            for i, (_, _, (square_above, square_below)) in enumerate(self.basis):
                top, bottom = square_below * below**2, square_above * above**2
                curvatures[i] = 1e60 if top > bottom * 10**60 else top / bottom
        return Reduced(rows, self.counts, np.where(curvatures < 1e-120, 0.0, curvatures))
