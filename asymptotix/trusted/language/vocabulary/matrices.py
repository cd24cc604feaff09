"""Matrices, as linear maps between two spaces. All is defined by how they act on vectors.

A whole power is defined for every square matrix, and a negative one for an invertible matrix. A symmetric matrix has
any other power if it is positive definite, and a positive one if it is semidefinite. A matrix has eigenvalues, largest
first, if they are all real. The laws give them, and powers that are not whole, for symmetric matrices only. The
spectral theorem is a rule, which also says what the exponential and the logarithm of a symmetric matrix are.
"""

from collections.abc import Callable, Iterator
from functools import partial

from asymptotix.trusted.language import grids
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.grids import Grid, flattened, grid_of
from asymptotix.trusted.language.models import Bindings, Model, NoValue, Scalars, certain
from asymptotix.trusted.language.operators import K, Law, M, N, Operator, Sizes, Slot, define, sort_of, takes
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    basis,
    coefficients,
    compare,
    for_all,
    fresh_like,
    implication,
    in_range,
    index_for,
    only_if,
    zero,
)
from asymptotix.trusted.language.sorts import REAL, TRUTH, Kind, Sort, declared, matrix_in, vector_in
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, make, number

_MATRIX, _SQUARE, _VECTOR = matrix_in(M, N), matrix_in(N, N), vector_in(N)
_ONE, _TWO = (Slot.VALUE,), (Slot.VALUE, Slot.VALUE)


def _linearity(_: Sizes, call: Term) -> Iterator[Term]:
    """The call is linear in each of its arguments."""
    terms: list[tuple[Term, tuple[Term, ...]]] = [(ONE, ())]
    for argument in call.args:
        terms = [(a * b, (*chosen, base)) for a, chosen in terms for b, base in coefficients(argument)]
    yield compare(call, "==", add(*(coefficient * make(call.head, *chosen) for coefficient, chosen in terms)))


def _entrywise(operation: Callable[..., Grid]) -> Callable[[Model, Term, Bindings], Scalars]:
    return lambda model, term, bound: flattened(operation(*(grid_of(model, arg, bound) for arg in term.args)))


def _of_grid(function: Callable[[Model, Grid], Grid]) -> Callable[[Model, Term, Bindings], Scalars]:
    return lambda model, term, bound: flattened(function(model, grid_of(model, term.argument, bound)))


def _input_of(matrix: Term) -> Term:
    """A new variable for the vectors that a matrix takes."""
    _, columns = sort_of(matrix).spaces
    (x,) = fresh_like([declared(vector_in(columns), "x")], matrix.free)
    return x


def _form(matrix: Term, x: Term) -> Term:
    return make("dot", x, make("Apply", matrix, x))


def _entry(sizes: Sizes, matrix: Term, row: Term, column: Term) -> Term:
    _, columns = sort_of(matrix).spaces
    image = make("Apply", matrix, basis(column, columns))
    return only_if(in_range(column, ONE, sizes(columns)), make("Coordinate", image, row))


def _trace(sizes: Sizes, matrix: Term) -> Term:
    space, _ = sort_of(matrix).spaces
    i = index_for(matrix, sizes(space))
    return make("Sum", _form(matrix, basis(i, space)), i, 1, sizes(space))


def _diagonal(sizes: Sizes, vector: Term) -> Term:
    (space,) = sort_of(vector).spaces
    i = index_for(vector, sizes(space))
    unit = basis(i, space)
    return make("Sum", make("dot", vector, unit) * make("Outer", unit, unit), i, 1, sizes(space))


def _gram(matrix: Term) -> Term:
    return make("MatMul", make("Transposed", matrix), matrix)


def _operator_norm(_: Sizes, matrix: Term) -> Term:
    x = _input_of(matrix)
    return make("Sup", make("Tuple", make("norm", make("Apply", matrix, x)), compare(make("norm", x), "<=", 1)), x)


def _singular_values(model: Model, term: Term, bound: Bindings) -> list[Term]:
    return [value**HALF for value in _spectrum(model, _gram(term.argument), bound)]


def _least_singular_value(model: Model, term: Term, bound: Bindings) -> Scalars:
    rows, columns = map(model.size, sort_of(term.argument).spaces)
    return (_singular_values(model, term, bound)[min(rows, columns) - 1],)


def _axes(head: str, name: str, law: Law, *, is_last: bool) -> Operator:
    """It takes a vector to the first, or the last, coordinates of another space."""

    def value(model: Model, term: Term, _: Bindings) -> Scalars:
        rows, columns = map(model.size, sort_of(term).spaces)
        offset = rows - columns if is_last else 0
        return tuple(ONE if row == column + offset else ZERO for row in range(rows) for column in range(columns))

    typing = takes((Sort(Kind.SPACE, (N,)), Sort(Kind.SPACE, (M,)), _MATRIX))
    latex = rf"E^{{\mathrm{{{name.removesuffix('_axes')}}}}}_{{#2 \times #1}}"
    return Operator(head, typing, _TWO, "", f"{name}(#1, #2)", latex, is_total=True, laws=(law,), value=value)


def _hessian(_: Sizes, function: Term, point: Term) -> Term:
    """Row by row, the gradients of the slopes in each direction."""
    (space,) = sort_of(point).spaces
    x, v, matrix = fresh_like(
        [function.variable, declared(vector_in(space), "v"), declared(matrix_in(space, space), "H")],
        function.free | point.free,
    )
    bend = make("Gradient", make("Lambda", make("dot", make("Gradient", function, x), v), x), point)
    rows = compare(make("Apply", make("Transposed", matrix), v), "==", bend)
    return make("The", make("Lambda", for_all([v], TRUE, rows), matrix))


def _value_of_hessian(model: Model, term: Term, bound: Bindings) -> Scalars:
    function, point = term.args
    unknowns, there = model.unknown(function.variable), model.defined(point, bound)
    (value,) = model.of(function.body, {**bound, function.variable.name: unknowns})
    slopes = model.slope(value, unknowns, unknowns)
    return tuple(entry for slope in slopes for entry in model.slope(slope, unknowns, there))


def _rayleigh(head: str, _: Sizes, eigenvalue: Term) -> Iterator[Term]:
    matrix = eigenvalue.argument
    x = _input_of(matrix)
    extreme = make(head, make("Tuple", _form(matrix, x), compare(make("norm", x), "==", 1)), x)
    yield implication(make("Symmetric", matrix), compare(eigenvalue, "==", extreme))


def _spectrum(model: Model, matrix: Term, bound: Bindings) -> list[Term]:
    return grids.eigenvalues(model, grid_of(model, matrix, bound))


def _eigenvalue(model: Model, term: Term, bound: Bindings) -> Scalars:
    matrix, index = term.args
    (place,) = model.defined(index, bound)
    for rank, value in enumerate(_spectrum(model, matrix, bound), 1):
        if certain(model.decide(Relation(place, "==", number(rank)))):
            return (value,)
    raise NoValue("there is no such eigenvalue")


def _power(model: Model, term: Term, bound: Bindings) -> Scalars:
    matrix, exponent = term.args
    return flattened(grids.power(model, grid_of(model, matrix, bound), *model.defined(exponent, bound)))


def _is_definite(op: str, _: Sizes, matrix: Term) -> Term:
    x = _input_of(matrix)
    tested = TRUE if op == ">=" else make("Not", compare(x, "==", zero(sort_of(x))))
    return all_of(make("Symmetric", matrix), for_all([x], tested, compare(_form(matrix, x), op)))


def _is_below(definite: str, _: Sizes, low: Term, high: Term) -> Term:
    return all_of(make("Symmetric", low), make("Symmetric", high), make(definite, high - low))


def _orders(name: str, op: str, order: str, sign: str, latex: str) -> Iterator[Operator]:
    yield Operator(
        name,
        takes((_SQUARE, TRUTH)),
        _ONE,
        name=name,
        text=f"{name}(#1)",
        latex=rf"0 {latex} #1",
        meaning=partial(_is_definite, op),
        value=lambda model, claim, bound: grids.has_minors(model, grid_of(model, claim.argument, bound), op),
        title="the sign of the quadratic form",
    )
    yield Operator(
        order,
        takes((_SQUARE, _SQUARE, TRUTH)),
        _TWO,
        name=order,
        text=f"#1 {sign} #2",
        latex=f"#1 {latex} #2",
        meaning=partial(_is_below, name),
    )


def _of_one(head: str, name: str, latex: str, sort: Sort, **parts: object) -> Operator:
    """A number that one matrix has."""
    return Operator(head, takes((sort, REAL)), _ONE, name, f"{name}(#1)", latex, **parts)  # type: ignore[arg-type]


def _parting(first: str, last: str, *units: str) -> str:
    """That the columns of two matrices together are an orthonormal basis."""
    whole = f"{first}*transpose({first}) + {last}*transpose({last}) == I"
    return " and ".join([whole, *(f"transpose({unit})*{unit} == I" for unit in units)])


_FIRST, _LAST = "first_axes(m, k)", "last_axes(n, k)"
_TWO_BLOCKS = Law(
    "two_blocks", "", "k == m + n", f"{_parting(_FIRST, _LAST, _FIRST, _LAST)} and transpose({_FIRST})*{_LAST} == 0"
)
_ONE_BLOCK = Law(
    "one_block",
    "",
    "k == m + 1",
    f"{_parting(_FIRST, 'basis(k, k)', _FIRST)} and transpose({_FIRST})*basis(k, k) == 0"
    f" and {_parting('basis(1, k)', 'last_axes(m, k)', 'last_axes(m, k)')}"
    " and transpose(last_axes(m, k))*basis(1, k) == 0 and norm(basis(1, k)) == 1 and norm(basis(k, k)) == 1",
)

define(
    Operator(
        "Apply",
        takes((_MATRIX, _VECTOR, vector_in(M))),
        _TWO,
        text="#[1]*#(2)",
        latex="#[1] #[2]",
        is_total=True,
        facts=_linearity,
        laws=(Law("same_action", "the action on every vector", "ForAll(A*v == A2*v, v)", "A == A2"),),
        value=_entrywise(grids.times),
    ),
    Operator(
        "MatMul",
        takes((_MATRIX, matrix_in(N, K), matrix_in(M, K))),
        _TWO,
        text="#[1]*#(2)",
        latex="#[1] #[2]",
        is_total=True,
        facts=_linearity,
        laws=(Law("matrix_product", "", "", "(A*B)*z == A*(B*z)"),),
        value=_entrywise(grids.times),
    ),
    Operator(
        "Outer",
        takes((vector_in(M), _VECTOR, _MATRIX)),
        _TWO,
        text="#(1)*transpose(#2)",
        latex=r"#[1] #(2)^\top",
        is_total=True,
        facts=_linearity,
        laws=(Law("outer_product", "", "", "(u*transpose(v))*w == dot(v, w)*u"),),
        value=_entrywise(lambda first, second: grids.times(first, grids.transposed(second))),
    ),
    # It stands only while a product is read.
    Operator("Row", takes((_VECTOR, Sort(Kind.ROW, (N,)))), _ONE, text="transpose(#1)", latex=r"#(1)^\top"),
    Operator(
        "Transposed",
        takes((_MATRIX, matrix_in(N, M))),
        _ONE,
        text="transpose(#1)",
        latex=r"#(1)^\top",
        is_total=True,
        facts=_linearity,
        laws=(Law("adjoint", "", "", "dot(v, transpose(A)*u) == dot(A*v, u)"),),
        value=_entrywise(grids.transposed),
    ),
    Operator(
        "Identity",
        takes((Sort(Kind.SPACE, (N,)), _SQUARE)),
        _ONE,
        text="identity(#1)",
        latex="I",
        is_total=True,
        laws=(Law("identity_matrix", "", "", "identity(n)*v == v"),),
        value=lambda model, term, _: flattened(grids.identity(model.size(sort_of(term).spaces[0]))),
    ),
    Operator(
        "Inverse",
        takes((_SQUARE, _SQUARE)),
        _ONE,
        name="inverse",
        text="#(1)**(-1)",
        latex="#(1)^{-1}",
        laws=(
            Law("inverse", "the definition of the inverse", "Defined(S**-1)", "S*S**-1 == I and S**-1*S == I"),
            Law("right_inverse", "the definition of the inverse", "S*T == I", "S**-1 == T"),
            Law("regular", "", "det(S) != 0", "Defined(S**-1)"),
        ),
        value=_of_grid(grids.inverse),
    ),
    Operator(
        "MatPow",
        takes((_SQUARE, REAL, _SQUARE)),
        _TWO,
        text="#(1)**#(2)",
        latex="#(1)^{#2}",
        laws=(
            Law("power_zero", "", "p == 0", "S**p == I"),
            Law("power_one", "", "p == 1", "S**p == S"),
            Law("whole_power", "", "p in Naturals", "S**p == S**(p - 1)*S"),
            Law("negative_power", "", "-p in Naturals, Defined(S**-1)", "S**p == (S**-1)**(-p)"),
            Law("semidefinite_power", "", "PositiveSemidefinite(S), p > 0", "PositiveSemidefinite(S**p)"),
            Law("definite_power", "", "PositiveDefinite(S)", "PositiveDefinite(S**p)"),
            Law("sum_of_powers", "", "Symmetric(S), Defined(S**p), Defined(S**q)", "S**p*S**q == S**(p + q)"),
        ),
        value=_power,
    ),
    Operator(
        "MatExp",
        takes((_SQUARE, _SQUARE)),
        _ONE,
        name="matrix_exp",
        text="matrix_exp(#1)",
        latex=r"\exp(#1)",
        is_total=True,
        laws=(
            Law(
                "golden_thompson",
                "the Golden-Thompson inequality",
                "Symmetric(S), Symmetric(T)",
                "trace(matrix_exp(S + T)) <= trace(matrix_exp(S)*matrix_exp(T))",
            ),
        ),
        value=_of_grid(grids.exponential),
    ),
    Operator(
        "MatLog",
        takes((_SQUARE, _SQUARE)),
        _ONE,
        "matrix_log",
        "matrix_log(#1)",
        r"\log(#1)",
        value=_of_grid(grids.logarithm),
    ),
    Operator(
        "PseudoInverse",
        takes((_MATRIX, matrix_in(N, M))),
        _ONE,
        name="pinv",
        text="pinv(#1)",
        latex=r"#(1)^\dagger",
        is_total=True,
        laws=(
            Law(
                "penrose",
                "the definition of the pseudoinverse",
                "",
                "A*pinv(A)*A == A and pinv(A)*A*pinv(A) == pinv(A)"
                " and transpose(A*pinv(A)) == A*pinv(A) and transpose(pinv(A)*A) == pinv(A)*A",
            ),
        ),
        value=_of_grid(grids.pseudoinverse),
    ),
    _axes("FirstAxes", "first_axes", _TWO_BLOCKS, is_last=False),
    _axes("LastAxes", "last_axes", _ONE_BLOCK, is_last=True),
    Operator(
        "Hessian",
        takes((REAL.of(_VECTOR), _VECTOR, _SQUARE)),
        (Slot.FUNCTION, Slot.VALUE),
        name="hessian",
        text="hessian(#1, #2)",
        latex=r"\nabla^2 #(1)(#2)",
        meaning=_hessian,
        value=_value_of_hessian,
    ),
    Operator(
        "Entry",
        takes((_MATRIX, REAL, REAL, REAL)),
        (Slot.VALUE,) * 3,
        text="#(1)[#2, #3]",
        latex="[#1]_{#2, #3}",
        meaning=_entry,
    ),
    Operator(
        "Diagonal",
        takes((_VECTOR, _SQUARE)),
        _ONE,
        name="diag",
        text="diag(#1)",
        latex=r"\operatorname{diag}(#1)",
        is_total=True,
        meaning=_diagonal,
    ),
    _of_one("Trace", "trace", r"\operatorname{tr}(#1)", _SQUARE, is_total=True, meaning=_trace, facts=_linearity),
    _of_one(
        "Determinant",
        "det",
        r"\det(#1)",
        _SQUARE,
        is_total=True,
        laws=(
            Law("det_product", "the determinant of a product", "", "det(S*T) == det(S)*det(T)"),
            Law("det_transposed", "", "", "det(transpose(S)) == det(S)"),
            Law("det_identity", "", "", "det(identity(n)) == 1"),
            Law("det_scaled", "", "", "det(c*S) == c**n*det(S)"),
            Law(
                "definite_matrix",
                "",
                "PositiveDefinite(S)",
                "PositiveSemidefinite(S) and det(S) > 0 and PositiveDefinite(S**-1)",
            ),
            Law("det_rank_one", "the determinant lemma", "", "det(I + v*transpose(w)) == 1 + dot(v, w)"),
            Law("sylvester", "Sylvester's identity", "", "det(I + A*transpose(A2)) == det(I + transpose(A2)*A)"),
        ),
        value=lambda model, term, bound: (grids.determinant(grid_of(model, term.argument, bound)),),
    ),
    _of_one(
        "OperatorNorm",
        "norm",
        r"\|#1\|",
        _MATRIX,
        is_total=True,
        meaning=_operator_norm,
        laws=(
            Law("stretching", "the operator norm", "", "norm(A*v) <= norm(A)*norm(v)"),
            Law("norm_of_product", "submultiplicativity", "", "norm(A*B) <= norm(A)*norm(B)"),
            Law("norm_of_sum", "the triangle inequality", "", "norm(A + A2) <= norm(A) + norm(A2)"),
            Law("norm_of_multiple", "", "", "norm(c*A) == Abs(c)*norm(A)"),
            Law("norm_of_transpose", "", "", "norm(transpose(A)) == norm(A) and norm(A) >= 0"),
            Law("norm_of_outer_product", "", "", "norm(u*transpose(v)) == norm(u)*norm(v)"),
            Law("norm_of_identity", "", "", "norm(identity(n)) == 1"),
        ),
        value=lambda model, term, bound: tuple(_singular_values(model, term, bound)[:1]),
    ),
    _of_one(
        "FrobeniusNorm",
        "frobenius_norm",
        r"\|#1\|_F",
        _MATRIX,
        is_total=True,
        meaning=lambda _, matrix: make("Trace", _gram(matrix)) ** HALF,
        laws=(
            Law("frobenius_bound", "", "", "0 <= norm(A) <= frobenius_norm(A)"),
            Law("frobenius_product", "submultiplicativity", "", "frobenius_norm(A*B) <= norm(A)*frobenius_norm(B)"),
            Law(
                "frobenius_angle",
                "the Cauchy-Schwarz inequality",
                "",
                "Abs(trace(transpose(A)*A2)) <= frobenius_norm(A)*frobenius_norm(A2)",
            ),
        ),
    ),
    _of_one(
        "NuclearNorm",
        "nuclear_norm",
        r"\|#1\|_*",
        _MATRIX,
        is_total=True,
        meaning=lambda _, matrix: make("Trace", make("MatPow", _gram(matrix), HALF)),
        value=lambda model, term, bound: (add(*_singular_values(model, term, bound)),),
    ),
    _of_one(
        "LeastSingularValue",
        "sigma_min",
        r"\sigma_{\min}(#1)",
        _MATRIX,
        is_total=True,
        laws=(
            Law("tall_matrix", "", "n <= m", "sigma_min(A) == sqrt(lambda_min(transpose(A)*A))"),
            Law("wide_matrix", "", "m <= n", "sigma_min(A) == sqrt(lambda_min(A*transpose(A)))"),
        ),
        value=_least_singular_value,
    ),
    _of_one(
        "LargestEigenvalue",
        "lambda_max",
        r"\lambda_{\max}(#1)",
        _SQUARE,
        facts=partial(_rayleigh, "Sup"),
        laws=(
            Law(
                "rayleigh",
                "the Rayleigh quotient",
                "Symmetric(S)",
                "lambda_min(S)*norm(v)**2 <= dot(v, S*v) <= lambda_max(S)*norm(v)**2",
            ),
        ),
        value=lambda model, term, bound: tuple(_spectrum(model, term.argument, bound)[:1]),
    ),
    _of_one(
        "LeastEigenvalue",
        "lambda_min",
        r"\lambda_{\min}(#1)",
        _SQUARE,
        facts=partial(_rayleigh, "Inf"),
        value=lambda model, term, bound: tuple(_spectrum(model, term.argument, bound)[-1:]),
    ),
    Operator(
        "Eigenvalue",
        takes((_SQUARE, REAL, REAL)),
        _TWO,
        name="eigenvalue",
        text="eigenvalue(#1, #2)",
        latex=r"\lambda_{#2}(#1)",
        laws=(
            Law(
                "weyl",
                "Weyl's inequality",
                "S ⪯ p*T + c*I, Symmetric(T), p >= 0, i in Integers, 1 <= i <= n",
                "eigenvalue(S, i) <= p*eigenvalue(T, i) + c",
            ),
            Law(
                "ordered_eigenvalues",
                "",
                "Symmetric(S), i in Integers, j in Integers, 1 <= i <= j <= n",
                "lambda_max(S) >= eigenvalue(S, i) >= eigenvalue(S, j) >= lambda_min(S)",
            ),
        ),
        value=_eigenvalue,
    ),
    Operator(
        "Symmetric",
        takes((_SQUARE, TRUTH)),
        _ONE,
        name="Symmetric",
        text="Symmetric(#1)",
        latex=r"#1\text{ is symmetric}",
        meaning=lambda _, matrix: compare(make("Transposed", matrix), "==", matrix),
        title="symmetry",
    ),
    *_orders("PositiveSemidefinite", ">=", "Loewner", "⪯", r"\preceq"),
    *_orders("PositiveDefinite", ">", "StrictLoewner", "≺", r"\prec"),
)
