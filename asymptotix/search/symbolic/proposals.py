"""SymPy's guesses at antiderivatives and roots. A rule checks each; none is believed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from inspect import CO_GENERATOR
from typing import Any

import sympy
from sympy.integrals.manualintegrate import manualintegrate

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.symbolic.from_sympy import SympyReader
from asymptotix.search.symbolic.to_sympy import to_sympy
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import parser
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import Term, make, symbol

# SymPy can run for hours, so each attempt gets a count of Python calls.
_MAX_CALLS = 400_000


class _Exhausted(BaseException):
    """Not an `Exception`, which SymPy would catch."""


def _within_limit(method: Callable[[Any, Any], Any], f: Any, x: Any) -> Any:
    calls = 0

    def count(frame: Any, event: str, argument: Any) -> None:
        nonlocal calls
        calls += 1
        # A generator that is being closed would swallow the exception, and the count would end with it.
        if (
            calls > _MAX_CALLS
            and not frame.f_code.co_flags & CO_GENERATOR
            and "importlib" not in frame.f_code.co_filename
        ):
            raise _Exhausted

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        return method(f, x)
    except (Exception, _Exhausted):
        return None
    finally:
        sys.settrace(earlier)


@lru_cache(maxsize=64)
def _attempt(method: Callable[[Any, Any], Any], f: Any, x: Any) -> Term | None:
    found = _within_limit(method, f, x)
    if found is None or found.has(sympy.Integral, sympy.Sum):
        return None
    generic = found.replace(
        sympy.Piecewise, lambda *cases: next((v for v, c in cases if not isinstance(c, sympy.Eq)), cases[0][0])
    )
    try:
        return parser(SympyReader().text(generic)).whole_term()
    except InputError:
        return None


def _symbols(term: Term, variable: Term, context: Context) -> dict[str, Any]:
    def declared(name: str) -> Any:
        x = symbol(name)
        sign = {"positive": True} if context.follows(Relation(x, ">")) else {"real": True}
        return sympy.Symbol(name, **sign, **({"integer": True} if x in context.integer_symbols else {}))

    return {name: declared(name) for name in sorted(term.free | variable.free)}


def _with_real_logarithms(term: Term, context: Context) -> Term:
    """SymPy's logarithms may be of negative quantities; the derivative is the same without the sign."""
    term = term.with_args(_with_real_logarithms(arg, context) for arg in term.args)
    if term.head == "log" and context.holds(Relation(term.argument, "<")):
        return make("log", -term.argument)
    return term


def _integrate(f: Any, x: Any) -> Any:
    return sympy.integrate(f, x, meijerg=False)


def antiderivatives(body: Term, variable: Term, context: Context) -> Iterator[Term]:
    symbols = _symbols(body, variable, context)
    f, x = to_sympy(body, symbols).doit(), symbols[variable.name]
    for method in [_integrate] if f.is_rational_function(x) else [manualintegrate, _integrate]:
        if (found := _attempt(method, f, x)) is not None:
            yield _with_real_logarithms(found, context)


def solutions(vanishing: Term, variable: Term) -> Iterator[Term]:
    """Values of the variable at which a term may be 0."""
    symbols = _symbols(vanishing, variable, Context())
    for found in _within_limit(sympy.solve, to_sympy(vanishing, symbols), symbols[variable.name]) or ():
        with suppress(InputError):
            if not found.has(sympy.I):
                yield parser(SympyReader().text(found)).whole_term()


def roots(polynomial: Term, variable: Term, context: Context) -> tuple[tuple[Term, int], ...]:
    """The roots that SymPy can write in radicals, with their multiplicities."""
    symbols = _symbols(polynomial, variable, context)
    found = sympy.roots(to_sympy(polynomial, symbols), symbols[variable.name], cubics=False, quartics=False)
    try:
        texts = sorted((SympyReader().text(sympy.expand_complex(root)), order) for root, order in found.items())
        return tuple((parser(text).whole_term(), int(order)) for text, order in texts)
    except InputError:  # the fault is not in the user's input
        raise NoAnswer(f"the roots of {polynomial} have no formula here") from None
