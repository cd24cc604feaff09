"""Untrusted values of terms with integrals and infinite sums, from mpmath. They can only lead to `tested`."""

from collections.abc import Mapping
from typing import Any

import mpmath
from flint import acb, arb, fmpq

from asymptotix.analysis.enclosure import enclose, precision
from asymptotix.arithmetic.balls import Ball, inexact
from asymptotix.errors import NoAnswer
from asymptotix.syntax.terms import INFINITY, MINUS_INFINITY, Term, outer_binders, replace, symbol

_BITS = 100
_MAX_EVALUATIONS = 12_000
TOLERANCE = mpmath.mpf(10) ** -15


class Estimator:
    """Each value is computed by two methods, and is refused if they disagree."""

    def __init__(self) -> None:
        self._evaluations = 0

    def value(self, term: Term, values: Mapping[str, Ball] | None = None) -> Any:
        self._evaluations += 1
        if self._evaluations > _MAX_EVALUATIONS:
            raise NoAnswer("numerical evaluation reached its limit of work")
        values = dict(values or {})
        with mpmath.workprec(_BITS), precision(4 * _BITS):
            ball = enclose(term, 4 * _BITS, values)
            if ball is None and (binders := outer_binders(term)):
                names = {binder: symbol(f"binder {place} of {term.size}") for place, binder in enumerate(binders)}
                values |= {name.name: _to_ball(self._binder(binder, values)) for binder, name in names.items()}
                ball = enclose(replace(term, names), 4 * _BITS, values)
            if ball is None:
                raise NoAnswer(f"{term} could not be evaluated numerically")
            return _from_ball(ball)

    def _end(self, term: Term, values: Mapping[str, Ball]) -> Any:
        return {INFINITY: mpmath.inf, MINUS_INFINITY: -mpmath.inf}.get(term) or self.value(term, values)

    def _binder(self, binder: Term, values: Mapping[str, Ball]) -> Any:
        body, variable, *outer = binder.args

        def function(x: Any) -> Any:
            return self.value(body, {**values, variable.name: _to_ball(x)})

        if binder.head == "Integral":
            lower, upper = (self._end(end, values) for end in outer)
            inner = [x for x in (-1, 0, 1) if lower < x < upper] or (
                [(lower + upper) / 2] if mpmath.isfinite(upper - lower) else []
            )
            first, second = (mpmath.quad(function, [lower, *inner, upper], maxdegree=degree) for degree in (5, 6))
        elif binder.head in ("Sum", "Product") and outer[1] == INFINITY and outer[0] != MINUS_INFINITY:
            start = int(self.value(outer[0], values))
            summand = function if binder.head == "Sum" else lambda k: mpmath.log(function(k))
            if not abs(summand(mpmath.mpf(start + 10**6))) * 10**4 < max(
                abs(summand(mpmath.mpf(start + k))) for k in range(9)
            ):
                raise NoAnswer(f"the terms of {binder} do not seem to tend to 0 fast")
            first, second = (
                mpmath.fsum(summand(mpmath.mpf(start + k)) for k in range(skip))
                + mpmath.nsum(summand, [start + skip, mpmath.inf])
                for skip in (0, 7)
            )
            first, second = (first, second) if binder.head == "Sum" else (mpmath.exp(first), mpmath.exp(second))
        else:
            raise NoAnswer(f"{binder} cannot be evaluated numerically")
        if not abs(first - second) <= TOLERANCE / 1000 * max(abs(first), abs(second), TOLERANCE):
            raise NoAnswer(f"numerical values of {binder} do not settle")
        return second


def _to_ball(value: Any) -> Ball:
    if isinstance(value, mpmath.mpc):
        return acb(inexact(_to_ball(value.real)), inexact(_to_ball(value.imag)))  # type: ignore[arg-type]
    sign, mantissa, exponent, _ = mpmath.mpf(value)._mpf_
    whole = (-1) ** sign * int(mantissa)
    return fmpq(whole << exponent) if 0 <= exponent < 200 else arb((whole, int(exponent)))


def _from_ball(ball: Ball) -> Any:
    if isinstance(ball, acb):
        return mpmath.mpc(_from_ball(ball.real), _from_ball(ball.imag))
    mantissa, exponent = inexact(ball).mid().man_exp()  # type: ignore[union-attr]
    return mpmath.ldexp(int(mantissa), int(exponent))
