"""Terms as SymPy expressions.

Calls are built unevaluated, because SymPy decides things such as `floor(tanh(200))` in floating point.
"""

from collections.abc import Mapping
from typing import Any

import sympy

from asymptotix.syntax.terms import BINDERS, ONE, Term

_MAX_EVALUATED_BITS = 100_000
_OWN_FUNCTIONS = {"xlogy", "Coeff", "Mellin", "Residue"}


def to_sympy(term: Term, symbols: Mapping[str, Any] | None = None) -> Any:
    """`symbols` gives the caller's own SymPy symbols by name; the others carry no assumptions."""
    if term.value is not None:
        return sympy.Rational(int(term.value.p), int(term.value.q))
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
    if term.head in _OWN_FUNCTIONS:
        return sympy.Function(term.head)(*args)
    if term.head in BINDERS:
        return _binder(term, *args)
    if term.head == "rgamma":
        return 1 / sympy.gamma(*args, evaluate=False)
    if term.head == "zeta_derivative":
        s = sympy.Dummy("s")
        zeta = sympy.zeta(s) if term.args[2] == ONE else sympy.zeta(s, args[2])
        return sympy.Subs(sympy.Derivative(zeta, (s, args[0])), s, args[1])
    if term.head == "E1":
        return sympy.expint(1, *args, evaluate=False)
    return getattr(sympy, term.head)(*args, evaluate=False)


def _binder(term: Term, body: Any, variable: Any, *outer: Any) -> Any:
    if term.head == "Limit":
        return sympy.Limit(body, variable, outer[0], "+" if outer[1] == 1 else "-")
    if term.head == "Derivative":
        derivative = sympy.Derivative(body, (variable, outer[0]))
        return derivative if outer[1] == variable else sympy.Subs(derivative, variable, outer[1])
    return getattr(sympy, term.head)(body, (variable, *outer))
