"""A clash of sorts or sizes names the subterm and both sorts."""

import pytest

import asymptotix as ax
from benchmarks.soundness.vocabulary import LET

NUMBER, VECTOR, MATRIX = "a number", "a vector", "a matrix"
SHORT, LONG, WIDE, SQUARE = "a vector in R^m", "a vector in R^n", "a matrix in R^(m, n)", "a matrix in R^(n, n)"


@pytest.mark.parametrize(
    ("statement", "subterm", "first", "second"),
    [
        ("norm(2*(x + A)) >= 0", "x + A", MATRIX, VECTOR),
        ("x + 1 == y", "x + 1", NUMBER, VECTOR),
        ("norm(u + v) >= 0", "u + v", LONG, SHORT),
        ("norm(x + u) >= 0", "x + u", SHORT, "a vector whose size is not declared"),
        ("s > 0 or x <= 1", "x <= 1", VECTOR, NUMBER),
        ("A == x", "A == x", MATRIX, VECTOR),
        ("A ⪯ 1", "A ⪯ 1", NUMBER, MATRIX),
        ("M ⪰ 0", "M ⪰ 0", WIDE, SQUARE),
        ("norm(M*u) >= 0", "M*u", SHORT, LONG),
        ("trace(M*M) >= 0", "M*M", WIDE, SQUARE),
        ("x*A == y", "x*A", VECTOR, MATRIX),
        ("transpose(u)*v == 0", "transpose(u)*v", LONG, SHORT),
        ("dot(x, 1) == 0", "dot(x, 1)", NUMBER, VECTOR),
        ("det(M) == 0", "det(M)", WIDE, SQUARE),
        ("M**-1 == M", "M**-1", WIDE, SQUARE),
        ("M + I == M", "M + I", "a matrix in R^(m, m)", WIDE),
        ("x**2 == 1", "x**2", VECTOR, NUMBER),
        ("exp(A) == B", "exp(A)", MATRIX, NUMBER),
        ("A[1] == 0", "A[1]", MATRIX, VECTOR),
        ("f(s) == 0", "f(s)", NUMBER, VECTOR),
        ("Cases(x, s > 0, A) == x", "Cases(x, s > 0, A)", MATRIX, VECTOR),
        ("Max(x, (i, 1, 3)) == 1", "Max(x, (i, 1, 3))", VECTOR, NUMBER),
        ("KL(u, v) >= 0", "KL(u, v)", LONG, SHORT),
        ("Var(X*x | G) == 0", "Var(X*x | G)", VECTOR, NUMBER),
        ("G + 1 == 1", "G + 1", "a σ-algebra", "a number, a vector or a matrix"),
        ("x == O(1)", "x == O(1)", VECTOR, NUMBER),
    ],
)
def test_a_clash_names_the_subterm_and_both_sorts(statement, subterm, first, second):
    with pytest.raises(ax.InputError) as raised:
        ax.check(statement, let=LET)
    cause, found, _ = str(raised.value).removeprefix("in the statement: ").partition(f" in {subterm} (column ")
    assert found and cause.startswith(f"{first} ") and cause.removesuffix(" must").endswith(f" {second}")
