"""Terms as SymPy expressions.

Calls are built unevaluated, because SymPy decides things such as `floor(tanh(200))` in floating point.
"""

from collections.abc import Mapping
from typing import Any

import mpmath
import sympy

from asymptotix.search.symbolic.matrices import matrix_expression
from asymptotix.trusted.language.combining import sort_as_written
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.sorts import plain_name
from asymptotix.trusted.language.terms import BINDERS, Term

_MAX_EVALUATED_BITS = 100_000
OWN_FUNCTIONS = {"Coeff", "Mellin", "Residue"}


class xlogy(sympy.Function):
    """`x*log(y)`, but 0 where `x` is."""

    @classmethod
    def eval(cls, x: Any, y: Any) -> Any:
        return x if x.is_zero else x * sympy.log(y) if y.is_positive else None


class ZetaDerivative(sympy.Subs):
    """A derivative of the zeta function at a point. SymPy's own `Subs` recurses without end in `evalf`."""

    evalf = n = sympy.Expr.evalf

    def _eval_evalf(self, prec: int) -> Any:
        if self.free_symbols:
            return None
        (point,), (_, *shift) = self.point, self.expr.expr.args
        numbers = (point, *shift)
        with mpmath.workprec(prec + 10):
            value = mpmath.zeta(*(a._to_mpmath(prec + 10) for a in numbers), derivative=int(self.expr.derivative_count))
        return sympy.Expr._from_mpmath(value, prec)


def to_sympy(term: Term, symbols: Mapping[str, Any] | None = None) -> Any:
    """`symbols` gives the caller's own SymPy symbols by name; the others carry no assumptions."""
    if term.value is not None:
        return sympy.Rational(int(term.value.p), int(term.value.q))
    if term.head in OPERATORS or sort_as_written(term).spaces:
        return matrix_expression(term, symbols or {}, lambda part: to_sympy(part, symbols))
    if term.head == "symbol":
        return (symbols or {}).get(term.name, sympy.Symbol(term.name))
    if term.head == "constant":
        return getattr(sympy, term.name)
    args = [to_sympy(arg, symbols) for arg in term.args]
    if term.head in ("add", "mul"):
        return (sympy.Add if term.head == "add" else sympy.Mul)(*args)
    if term.head == "pow":
        base, exponent = args
        huge = (
            base.is_Rational
            and exponent.is_Rational
            and abs(exponent) * max(abs(base.p), base.q).bit_length() > _MAX_EVALUATED_BITS
        )
        return sympy.Pow(base, exponent, evaluate=not huge)
    if term.head == "xlogy":
        return xlogy(*args, evaluate=False)
    if term.head in OWN_FUNCTIONS:
        return sympy.Function(term.head)(*args)
    if term.head in BINDERS:
        return _binder(term, *args)
    if term.head == "rgamma":
        return 1 / sympy.gamma(*args, evaluate=False)
    if term.head == "zeta_derivative":
        return _zeta_derivative(*args)
    if term.head == "E1":
        return sympy.expint(1, *args, evaluate=False)
    return getattr(sympy, term.head)(*args, evaluate=False)


def _zeta_derivative(order: Any, point: Any, shift: Any) -> Any:
    variable, shifts = sympy.Dummy("xi"), [] if shift == 1 else [shift]
    if order == 0:
        return sympy.zeta(point, *shifts, evaluate=False)
    return ZetaDerivative(sympy.Derivative(sympy.zeta(variable, *shifts), (variable, order)), variable, point)


def _binder(term: Term, body: Any, variable: Any, *outer: Any) -> Any:
    if term.head == "Limit":
        point, side = outer
        return sympy.Limit(body, variable, point, "+" if side == 1 else "-")
    if term.head == "Derivative":
        order, point = outer
        derivative = sympy.Derivative(body, (variable, order))
        return derivative if point == variable else sympy.Subs(derivative, variable, point)
    return getattr(sympy, term.head)(body, (variable, *outer))


def matrices_in(values: Mapping[str, Term], symbols: Mapping[str, Any]) -> dict[str, Any]:
    """The values of the caller's own matrix symbols in a finite instance."""
    sizes = {own: to_sympy(values[name]) for name, own in symbols.items() if name in values and own.is_Symbol}
    given = {plain_name(name): value for name, value in values.items() if value.head == "Tuple"}
    return {
        name: sympy.Matrix(*(sympy.S(size).subs(sizes) for size in own.shape), list(map(to_sympy, given[name].args)))
        for name, own in symbols.items()
        if name in given and isinstance(own, sympy.MatrixSymbol)
    }
