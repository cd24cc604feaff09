"""Vectors and matrices of a small, known size, written out entry by entry."""

from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import equivalence, sequent
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language import grids
from asymptotix.trusted.language.grids import Grid, flattened, times, transposed
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import all_of, basis, compare, has_dimension, needs, number_in
from asymptotix.trusted.language.sorts import REAL, TRUTH, Space
from asymptotix.trusted.language.terms import HALF, Term, add, make, mul, number

MAX_SIZE, _MAX_POWER, _MAX_LENGTH = 4, 4, 5_000
_SIGNS = {"PositiveSemidefinite": ">=", "PositiveDefinite": ">"}
_ROOTS = {"LargestEigenvalue": 1, "LeastEigenvalue": -1}


class _Entries:
    """A vector is one column, and a number has one entry. `conditions` gathers what the entries take for granted."""

    def __init__(self) -> None:
        self.conditions: list[Term] = []

    def _size(self, space: Space) -> int:
        size = None if space.size is None else space.size.integer
        if size is None or not 1 <= size <= MAX_SIZE:
            raise NoAnswer("a size is not a small number")
        self.conditions.append(has_dimension(space, number(size)))
        return size

    def of(self, term: Term) -> Grid:
        grid = [[term]] if sort_of(term) == REAL else self._of_array(term)
        if sum(entry.size for entry in flattened(grid)) > _MAX_LENGTH:
            raise NoAnswer("the entries are too long")
        return grid

    def _of_array(self, term: Term) -> Grid:
        spaces = sort_of(term).spaces
        rows, *_ = sizes = list(map(self._size, spaces))
        match term.head, term.args:
            case "add", summands:
                return [list(map(add, *lines)) for lines in zip(*map(self.of, summands), strict=True)]
            case "mul", factors:
                (array,) = (factor for factor in factors if sort_of(factor) != REAL)
                scale = mul(*(factor for factor in factors if factor is not array))
                return [[scale * entry for entry in line] for line in self.of(array)]
            case (("Apply" | "MatMul"), (first, second)):
                return times(self.of(first), self.of(second))
            case "Outer", (first, second):
                return times(self.of(first), transposed(self.of(second)))
            case "Transposed", (matrix,):
                return transposed(self.of(matrix))
            case "Identity", _:
                return grids.identity(rows)
            case "Diagonal", (vector,):
                return [
                    [x * unit for unit in line]
                    for (x,), line in zip(self.of(vector), grids.identity(rows), strict=True)
                ]
            case "Inverse", (matrix,):
                return grids.by_cofactors(self.of(matrix))
            case "MatPow", (matrix, Term(integer=int(count))) if 1 <= count <= _MAX_POWER:
                return self.of(matrix if count == 1 else make("MatMul", matrix, make("MatPow", matrix, count - 1)))
            case "basis", _ if (place := number_in(term).integer) is not None and 1 <= place <= rows:
                return [[line[place - 1]] for line in grids.identity(rows)]
        units = [[basis(number(k + 1), space) for k in range(size)] for space, size in zip(spaces, sizes, strict=True)]
        images = [make("Apply", term, unit) for unit in units[1]] if units[1:] else [term]
        return [[make("dot", unit, image) for image in images] for unit in units[0]]

    def _inner(self, first: Term, second: Term) -> Term:
        return add(*map(mul, flattened(self.of(first)), flattened(self.of(second))))

    def value(self, term: Term) -> Term:
        match term.head, term.args:
            case "dot", (first, second):
                return self._inner(first, second)
            case (("norm" | "FrobeniusNorm"), (array,)):
                return add(*(entry**2 for entry in flattened(self.of(array)))) ** HALF
            case "Trace", (matrix,):
                return add(*(line[k] for k, line in enumerate(self.of(matrix))))
            case "Determinant", (matrix,):
                return grids.determinant(self.of(matrix))
            case head, (matrix,) if head in _ROOTS and len(grid := self.of(matrix)) == 2:
                (a, b), (c, d) = grid
                self.conditions.append(compare(discriminant := (a - d) ** 2 + 4 * b * c, ">="))
                return (a + d + _ROOTS[head] * discriminant**HALF) / 2
        raise NoAnswer(f"the entries do not tell {term}")

    def meaning(self, claim: Term) -> Term:
        match claim.head, claim.args:
            case "Eq", (left, right):
                pairs = zip(flattened(self.of(left)), flattened(self.of(right)), strict=True)
                return all_of(*(compare(a, "==", b) for a, b in pairs))
            case "Symmetric", (matrix,):
                grid = self.of(matrix)
                return all_of(*(compare(grid[j][k], "==", grid[k][j]) for j, k in combinations(range(len(grid)), 2)))
            case head, (matrix,) if head in _SIGNS:
                signs = (compare(minor, _SIGNS[head]) for minor in grids.principal_minors(self.of(matrix)))
                return all_of(self.meaning(make("Symmetric", matrix)), *signs)
        raise NoAnswer(f"the entries do not tell {claim}")


@rule
def by_entries(scope: Scope, subject: Expression) -> Sequent:
    """Where all is defined and the sizes are small numbers, a number or a proposition is its formula in the entries.

    An inverse has Cramer's rule, definiteness Sylvester's criterion, and an eigenvalue of size 2 the quadratic formula.
    """
    entries = _Entries()
    if sort_of(subject) == TRUTH:
        said = equivalence(subject, entries.meaning(subject))
    else:
        said = compare(subject, "==", entries.value(subject))
    scope.say("writing out the entries")
    return sequent(said, *entries.conditions, *needs(*subject.args))
