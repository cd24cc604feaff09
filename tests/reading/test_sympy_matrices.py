"""SymPy's matrix expressions go in, and results come back in them."""

import pytest
import sympy
from sympy import BlockMatrix, Determinant, Eq, Identity, Matrix, MatrixSymbol, Q, Trace, ZeroMatrix

import asymptotix as ax

n, m, t = sympy.symbols("n m t")
A, B, X = MatrixSymbol("A", n, n), MatrixSymbol("B", n, n), MatrixSymbol("X", m, n)
u, v = MatrixSymbol("u", n, 1), MatrixSymbol("v", n, 1)
C = MatrixSymbol("C", 2, 2)
EMPTY = ZeroMatrix(m, n)


@pytest.mark.parametrize(
    ("left", "true", "false", "where"),
    [
        (Trace(A * B), Trace(B * A), Trace(B.T * A), []),
        (Trace(u * v.T), Trace(u.T * v), Trace(u.T * u), []),
        (Determinant(Identity(n) + u * v.T), 1 + Trace(v.T * u), 1 - Trace(v.T * u), []),
        (A.T * u, A * u, -A * u, [Q.symmetric(A)]),
        ((A * B).T * B.I.T, (B.I * A * B).T, A.T, [Q.invertible(B)]),
        (Trace(C), C[0, 0] + C[1, 1], C[0, 0] + C[0, 1], []),
        (Determinant(Matrix([[1, t], [t, 1]]) * C), (1 - t**2) * Determinant(C), Determinant(C), []),
        (Trace(BlockMatrix([[A, X.T], [EMPTY, Identity(m)]])), Trace(A) + m, Trace(A) + n, []),
    ],
)
def test_an_expression_is_read(left, true, false, where):
    assert ax.check(Eq(left, true, evaluate=False), where=where)
    assert ax.check(Eq(left, false, evaluate=False), where=where).status == "refuted"


def test_a_definite_matrix_of_sympy_need_not_be_symmetric():
    assert ax.check(Trace(u.T * A * u) >= 0, where=Q.positive_definite(A))
    assert ax.check(Q.symmetric(A), where=Q.positive_definite(A)).status == "refuted"


def test_a_size_keeps_its_assumptions():
    k = sympy.Symbol("k", even=True)
    whole = MatrixSymbol("A", k, k)
    assert ax.check(Eq(Trace(whole), 0)).counterexample["k"] % 2 == 0


def test_a_counterexample_has_matrices_of_the_right_shapes():
    found = ax.check(Eq(Trace(X * A * X.T), Trace(X * X.T) * Trace(A))).counterexample
    assert found["X"].shape == (found["m"], found["n"])
    assert (found["X"] * found["A"] * found["X"].T).trace() != (found["X"] * found["X"].T).trace() * found["A"].trace()


def test_a_result_comes_back_in_the_callers_symbols():
    value = ax.simplify((A + B) * (A - B) - A * A)
    assert (value.expr - (B * A - A * B - B * B)).doit().expand() == ZeroMatrix(n, n)
    assert ax.verify(value.certificate)
    assert ax.simplify("Matrix([[1, t], [0, 2]])**-1").expr.as_explicit() == Matrix([[1, t], [0, 2]]).inv()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ax.check(Eq(Trace(MatrixSymbol("r", 1, n) * u), 0)), ax.InputError, "has one row"),
        (lambda: ax.check(Eq(sympy.HadamardProduct(A, B), A)), ax.InputError, "nothing for SymPy's HadamardProduct"),
        (lambda: ax.check(Eq(Trace(A), Trace(MatrixSymbol("A", m, m)))), ax.InputError, "both named A"),
        (lambda: ax.check("det(Matrix([[1, 2], [3]])) == 0"), ax.InputError, "rows differ in length"),
        (lambda: ax.simplify("t + t"), ax.InputError, "use evaluate"),
        (lambda: ax.simplify(A.I * B), ax.NoAnswer, "defined"),
        (lambda: ax.simplify("A + A", let="matrix A").expr, ax.NoAnswer, "needs the size"),
    ],
)
def test_what_cannot_be_done_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
