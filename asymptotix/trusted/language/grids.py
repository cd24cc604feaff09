"""Small explicit matrices, whose entries are terms about numbers: their values in a finite instance."""

from collections.abc import Callable, Iterator
from functools import cmp_to_key
from itertools import combinations

from flint import fmpq, fmpq_mat

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.models import Bindings, Model, NoValue, Scalars, certain, every
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, make, number

_MAX_SYMBOLIC_SIZE = 4
_MAX_MINORS_SIZE = 6
_MAX_POWER = 16

Grid = list[list[Term]]


def grid_of(model: Model, term: Term, bound: Bindings) -> Grid:
    """A matrix, or a vector as one column."""
    entries, rows = model.defined(term, bound), model.size(sort_of(term).spaces[0])
    width = len(entries) // rows
    return [list(entries[start : start + width]) for start in range(0, len(entries), width)]


def flattened(grid: Grid) -> Scalars:
    return tuple(entry for row in grid for entry in row)


def identity(size: int) -> Grid:
    return [[ONE if row == column else ZERO for column in range(size)] for row in range(size)]


def transposed(grid: Grid) -> Grid:
    return list(map(list, zip(*grid, strict=True)))


def times(first: Grid, second: Grid) -> Grid:
    columns = transposed(second)
    return [[add(*(a * b for a, b in zip(row, column, strict=True))) for column in columns] for row in first]


def _combined(a: Term, first: Grid, b: Term, second: Grid) -> Grid:
    return [[a * x + b * y for x, y in zip(*rows, strict=True)] for rows in zip(first, second, strict=True)]


def _without(grid: Grid, row: int, column: int) -> Grid:
    return [[entry for k, entry in enumerate(line) if k != column] for j, line in enumerate(grid) if j != row]


def determinant(grid: Grid) -> Term:
    if not grid:
        return ONE
    if all(entry.value is not None for entry in flattened(grid)):
        return number(fmpq_mat([[entry.value or 0 for entry in row] for row in grid]).det())
    if len(grid) > _MAX_SYMBOLIC_SIZE:
        raise NoAnswer("the matrix is too large")
    return add(*((-1) ** k * entry * determinant(_without(grid, 0, k)) for k, entry in enumerate(grid[0])))


def by_cofactors(grid: Grid) -> Grid:
    """The inverse, if there is one."""
    whole, places = determinant(grid), range(len(grid))
    return [[(-1) ** (j + k) * determinant(_without(grid, k, j)) / whole for k in places] for j in places]


def inverse(model: Model, grid: Grid) -> Grid:
    if certain(model.decide(Relation(determinant(grid), "=="))):
        raise NoValue("the matrix is singular")
    return by_cofactors(grid)


def pseudoinverse(model: Model, grid: Grid) -> Grid:
    """Of a rational matrix A: `C^T (B^T A C^T)^-1 B^T`, where B and C are bases of its columns and of its rows."""

    def spanning(matrix: fmpq_mat) -> fmpq_mat:
        echelon, rank = matrix.rref()
        return fmpq_mat(echelon.tolist()[:rank])

    whole = fmpq_mat([list(map(model.rational, row)) for row in grid])
    if not whole.rank():
        return transposed(grid)
    columns, rows = spanning(whole.transpose()), spanning(whole).transpose()
    return [list(map(number, row)) for row in (rows * (columns * whole * rows).inv() * columns).tolist()]


def principal_minors(grid: Grid) -> Iterator[Term]:
    choices = (kept for size in range(len(grid)) for kept in combinations(range(len(grid)), size + 1))
    return (determinant([[grid[j][k] for k in kept] for j in kept]) for kept in choices)


def is_symmetric(model: Model, grid: Grid) -> bool | None:
    return every(model.decide(Relation(grid[j][k], "==", grid[k][j])) for j, k in combinations(range(len(grid)), 2))


def has_minors(model: Model, grid: Grid, op: str) -> bool | None:
    """Whether it is symmetric, and all its principal minors compare so with 0. That is Sylvester's criterion."""
    if len(grid) > _MAX_MINORS_SIZE:
        raise NoAnswer("the matrix is too large")
    signs = (model.decide(Relation(minor, op)) for minor in principal_minors(grid))
    return every([is_symmetric(model, grid), every(signs)])


def _real_roots(coefficients: list[fmpq]) -> list[Term]:
    """Those of an irreducible polynomial that is monic, and linear or quadratic. Its constant term comes first."""
    match coefficients:
        case constant, _:
            return [number(-constant)]
        case constant, linear, _:
            if (discriminant := linear**2 / 4 - constant) < 0:
                raise NoValue("an eigenvalue is not real")
            return [number(-linear / 2) + sign * number(discriminant) ** HALF for sign in (1, -1)]
    raise NoAnswer("an eigenvalue has no simple form")


def eigenvalues(model: Model, grid: Grid) -> list[Term]:
    """Those of a rational matrix, largest first, if each is rational or a quadratic surd."""
    found: list[Term] = []
    for factor, count in fmpq_mat([list(map(model.rational, row)) for row in grid]).charpoly().factor()[1]:
        roots = _real_roots([coefficient / factor[factor.degree()] for coefficient in factor.coeffs()])
        found += roots * count

    def order(first: Term, second: Term) -> int:
        return 0 if first == second else -1 if certain(model.decide(Relation(first, ">", second))) else 1

    return sorted(found, key=cmp_to_key(order))


def power(model: Model, grid: Grid, exponent: Term) -> Grid:
    result = identity(len(grid))
    if certain(model.decide(Relation(exponent, "in"))):
        count = int(model.rational(exponent))
        if abs(count) > _MAX_POWER:
            raise NoAnswer("the power is too high")
        base = inverse(model, grid) if count < 0 else grid
        for _ in range(abs(count)):
            result = times(result, base)
        return result
    if not certain(is_symmetric(model, grid)):
        raise NoAnswer("no law speaks of this power")
    if not certain(has_minors(model, grid, ">=" if certain(model.decide(Relation(exponent, ">"))) else ">")):
        raise NoValue("the matrix has no such power")
    return _on_spectrum(model, grid, lambda value: value**exponent)


def exponential(model: Model, grid: Grid) -> Grid:
    if not certain(is_symmetric(model, grid)):
        raise NoAnswer("the matrix may have no basis of eigenvectors")
    return _on_spectrum(model, grid, lambda value: make("exp", value))


def logarithm(model: Model, grid: Grid) -> Grid:
    if not certain(is_symmetric(model, grid)):
        raise NoAnswer("no law speaks of this logarithm")
    if not certain(has_minors(model, grid, ">")):
        raise NoValue("the matrix has no logarithm")
    return _on_spectrum(model, grid, lambda value: make("log", value))


def _on_spectrum(model: Model, grid: Grid, function: Callable[[Term], Term]) -> Grid:
    """Sylvester's formula, for a symmetric matrix: the value at each eigenvalue, times the projection for that."""
    unit = identity(len(grid))
    result, spectrum = _combined(ZERO, unit, ZERO, unit), list(dict.fromkeys(eigenvalues(model, grid)))
    for value in spectrum:
        projection = unit
        for other in (other for other in spectrum if other != value):
            projection = times(projection, _combined(1 / (value - other), grid, other / (other - value), unit))
        result = _combined(ONE, result, function(value), projection)
    return result
