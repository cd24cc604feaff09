"""Whether a real or complex element is nowhere 0: each factor of its numerator must be so.

In a context with a generic symbol, isolated zeros in that symbol are allowed.
"""

from __future__ import annotations

from collections.abc import Callable

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.normal_form import NormalForm
from asymptotix.trusted.arithmetic.balls import excludes_zero
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import NULL
from asymptotix.trusted.language.terms import Term

_MAX_GENERIC_DEGREE = 12


def is_nonzero(forms: NormalForm, element: Element) -> bool:
    if not forms.context.signs(element) & NULL:
        return True
    return _every_factor(element, lambda part: _is_nonzero_factor(forms, part))


def _every_factor(element: Element, passes: Callable[[Element], bool]) -> bool:
    constant, monomial, polynomials = element.numerator.factors()
    factors = [*map(element.field.generator, monomial), *(polynomial for polynomial, _ in polynomials)]
    return constant != 0 and all(map(passes, factors))


def _is_nonzero_factor(forms: NormalForm, factor: Element) -> bool:
    context = forms.context
    if context.generic is not None and _has_isolated_zeros(forms, factor, context.generic, _MAX_GENERIC_DEGREE):
        return True
    if forms.is_real(factor):
        return not context.signs(factor) & NULL
    atom = forms.atoms[min(factor.generators)]  # the only one, if the factor has one term
    if factor.length == 1 and (atom.kind == "exp" or atom.term.head == "gamma"):
        return True
    if factor.length == 1 and atom.term.head in ("sin", "cos"):
        offset = fmpq(1, 2) if atom.term.head == "cos" else fmpq(0)
        return context.is_not_integer(forms.of(atom.term.argument) / forms.pi + offset)
    term = forms.expanded(factor)
    ball = None if term.free else enclose(term, 256)
    parts = forms.real_and_imaginary(factor) or ()
    return (ball is not None and excludes_zero(ball)) or any(not context.signs(part) & NULL for part in parts)


def _has_isolated_zeros(forms: NormalForm, factor: Element, variable: Term, budget: int) -> bool:
    """An analytic function has only isolated zeros if it or one of its derivatives has."""
    context = forms.context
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
    return _every_factor(derivative, lambda part: _has_isolated_zeros(forms, part, variable, budget - 1))
