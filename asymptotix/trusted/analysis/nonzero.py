"""Whether a real or complex element is nowhere 0: each factor of its numerator must be so.

In a context with a generic symbol, isolated zeros in that symbol are allowed.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.arithmetic.balls import excludes_zero
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import NULL
from asymptotix.trusted.language.terms import Term

if TYPE_CHECKING:
    from asymptotix.trusted.analysis.context import Context

_MAX_GENERIC_DEGREE = 12


def is_nonzero(context: Context, element: Element) -> bool:
    return not context.signs(element) & NULL or _every_factor(element, lambda part: _is_nonzero_factor(context, part))


def _every_factor(element: Element, passes: Callable[[Element], bool]) -> bool:
    constant, monomial, polynomials = element.numerator.factors()
    factors = [*map(element.field.generator, monomial), *(polynomial for polynomial, _ in polynomials)]
    return constant != 0 and all(map(passes, factors))


def _is_nonzero_factor(context: Context, factor: Element) -> bool:
    forms = context.forms
    if context.generic is not None and _has_isolated_zeros(context, factor, context.generic, _MAX_GENERIC_DEGREE):
        return True
    if forms.is_real(factor):
        return not context.signs(factor) & NULL
    atom = forms.atoms[factor.generators[0]]
    if factor.length == 1 and (atom.kind == "exp" or atom.term.head == "gamma"):
        return True
    if factor.length == 1 and atom.term.head in ("sin", "cos"):
        turns = forms.of(atom.term.args[0]) / forms.pi + fmpq(atom.term.head == "cos", 2)
        return context.integrality.is_not_integer(turns)
    term = forms.expanded(factor)
    ball = None if term.free else enclose(term, 256)
    parts = forms.real_and_imaginary(factor) or ()
    return (ball is not None and excludes_zero(ball)) or any(not context.signs(part) & NULL for part in parts)


def _has_isolated_zeros(context: Context, factor: Element, variable: Term, budget: int) -> bool:
    """An analytic function has only isolated zeros if it or one of its derivatives has."""
    forms = context.forms
    if not context.signs(factor) & NULL:
        return True
    if not budget or not forms.varying(factor, variable):
        return False
    atom = forms.sole_atom(factor)
    if atom and atom.term != variable and atom.term.head != "pow":
        return any(context.moves(forms.of(arg)) for arg in atom.term.args)
    try:
        derivative = forms.of(differentiate(forms.expanded(factor), variable))
    except NoAnswer:
        return False
    return _every_factor(derivative, lambda part: _has_isolated_zeros(context, part, variable, budget - 1))
