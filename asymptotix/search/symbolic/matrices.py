"""SymPy's matrix expressions as formula text, and terms as such expressions.

A matrix with one column is a vector, and one with a single entry is a number. SymPy counts entries from 0.
"""

from collections.abc import Callable, Mapping
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from asymptotix.errors import InputError, NoAnswer
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import is_origin
from asymptotix.trusted.language.sorts import plain_name
from asymptotix.trusted.language.terms import Term

Text = Callable[[Any], str]

# SymPy calls a matrix positive definite if its quadratic form is, though it may not be symmetric.
_PREDICATES = {
    "symmetric": "Symmetric({0})",
    "positive_definite": "PositiveDefinite({0} + transpose({0}))",
    "invertible": "Defined({0}**-1)",
    "orthogonal": "transpose({0})*{0} == I",
}
_OF_ONE = {sympy.Trace: "trace", sympy.Determinant: "det", sympy.Transpose: "transpose"}
_CALLS: dict[str, Callable[..., Any]] = {
    "Apply": sympy.MatMul,
    "MatMul": sympy.MatMul,
    "Outer": lambda u, v: u * v.T,
    "Transposed": sympy.Transpose,
    "Inverse": sympy.Inverse,
    "MatPow": sympy.MatPow,
    "Trace": sympy.Trace,
    "Determinant": sympy.Determinant,
    "Diagonal": sympy.DiagMatrix,
    "dot": lambda u, v: MatrixElement(u.T * v, 0, 0),
    "norm": lambda u: sympy.sqrt(MatrixElement(u.T * u, 0, 0)),
    "FrobeniusNorm": lambda a: sympy.sqrt(sympy.Trace(a.T * a)),
}


def _is_number(matrix: Any) -> bool:
    return bool(matrix.shape == (1, 1))


def declaration_of(symbol: Any, text: Text) -> str | None:
    rows, columns = symbol.shape
    if rows == 1 and columns != 1:
        raise InputError(f"{symbol} has one row; make it a column, and use its transpose")
    if columns != 1:
        return f"matrix {symbol} in R^({text(rows)}, {text(columns)})"
    return None if rows == 1 else f"vector {symbol} in R^({text(rows)})"


def _by_rows(rows: list[list[Any]], text: Text) -> str:
    return f"Matrix([{', '.join('[' + ', '.join(map(text, row)) + ']' for row in rows)}])"


def _zero(rows: Any, columns: Any, text: Text) -> str:
    column = "" if rows == 1 else f"*basis(1, {text(rows)})"
    return f"(0{column})" if columns == 1 else f"(0{column}*transpose(basis(1, {text(columns)})))"


def _entry(item: Any, text: Text) -> str:
    (rows, columns), whole = item.parent.shape, text(item.parent)
    if _is_number(item.parent) and (item.i, item.j) == (0, 0):
        return whole
    if rows == 1 or (columns == 1 and item.j != 0):
        raise InputError(f"{item} is not read; take an entry of a column or of a matrix")
    return f"({whole})[{', '.join(text(index + 1) for index in ((item.i,) if columns == 1 else (item.i, item.j)))}]"


def matrix_text(item: Any, text: Text) -> str | None:
    """None for what is no such expression, or is a plain sum or product."""
    if isinstance(item, sympy.MatrixBase):
        return text(item[0, 0]) if _is_number(item) else _by_rows(item.tolist(), text)
    if isinstance(item, sympy.BlockMatrix):
        return _by_rows(item.blocks.tolist(), text)
    if isinstance(item, sympy.MatPow):
        return f"({text(item.base)}**{text(item.exp)})"
    if isinstance(item, sympy.Identity):
        return "1" if _is_number(item) else f"identity({text(item.rows)})"
    if isinstance(item, sympy.ZeroMatrix):
        return _zero(item.rows, item.cols, text)
    if isinstance(item, sympy.DiagMatrix):
        return f"diag({text(item.args[0])})"
    if isinstance(item, MatrixElement):
        return _entry(item, text)
    if name := _OF_ONE.get(type(item)):
        return text(item.arg) if _is_number(item.arg) else f"{name}({text(item.arg)})"
    if isinstance(item, sympy.AppliedPredicate) and (template := _PREDICATES.get(str(item.function.name))):
        return template.format(*map(text, item.arguments))
    return None


def shape_of(term: Term, convert: Callable[[Term], Any]) -> tuple[Any, Any]:
    sizes = [space.size for space in sort_of(term).spaces]
    if None in sizes:
        raise NoAnswer("SymPy needs the size of each vector and matrix; declare it, as in 'matrix A in R^(n, n)'")
    rows, columns, *_ = (*map(convert, filter(None, sizes)), 1)
    return rows, columns


def matrix_expression(term: Term, symbols: Mapping[str, Any], convert: Callable[[Term], Any]) -> Any:
    """For a vector or a matrix other than a sum or a multiple, and for a number that one has."""
    if term.head == "symbol":
        name = plain_name(term.name)
        return symbols[name] if name in symbols else sympy.MatrixSymbol(name, *shape_of(term, convert))
    if is_origin(term):
        return sympy.ZeroMatrix(*shape_of(term, convert))
    if term.head in ("add", "mul"):
        return (sympy.MatAdd if term.head == "add" else sympy.MatMul)(*map(convert, term.args)).doit(deep=False)
    if term.head == "Identity":
        return sympy.Identity(shape_of(term, convert)[0])
    if term.head == "basis" and (size := shape_of(term, convert)[0]).is_Integer and term.args[0].integer:
        return sympy.ImmutableMatrix([int(k + 1 == term.args[0].integer) for k in range(size)])
    if term.head not in _CALLS:
        raise NoAnswer(f"SymPy has nothing for {term.head}")
    return _CALLS[term.head](*map(convert, term.args))
