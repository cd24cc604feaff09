"""Untrusted values of terms with integrals and infinite sums, from mpmath. They can only lead to `tested`."""

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

import flint
import mpmath
from flint import acb, arb, arb_series, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.analysis.language import definition_of
from asymptotix.trusted.arithmetic.balls import Ball, inexact, series_length
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, Term, is_divisor, outer_binders, replace, symbol

_BITS = 100
_MAX_EVALUATIONS = 24_000
_DIRECT_TERMS = 4_000
_SPARE_TERMS = 12
TOLERANCE = mpmath.mpf(10) ** -15


class Estimator:
    """Each value is computed by two methods, and is refused if they disagree."""

    def __init__(self) -> None:
        self._evaluations = 0
        self.accuracy = mpmath.mpf(2) ** (-3 * _BITS)  # relative, of the values so far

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

    def _fast_sum(self, term: Callable[[Any], Any], first: Term, values: Mapping[str, Ball]) -> Any:
        """The sum of terms that soon become negligible, or None."""
        if first == MINUS_INFINITY:
            return None
        start, total, quiet = int(self.value(first, values)), mpmath.mpf(0), 0
        far, further = (abs(term(mpmath.mpf(start + k))) for k in (_DIRECT_TERMS // 2, _DIRECT_TERMS))
        for k in range(start, start + _DIRECT_TERMS) if further < far * TOLERANCE else ():
            total += (item := term(mpmath.mpf(k)))
            quiet = quiet + 1 if abs(item) < abs(total) * TOLERANCE**2 else 0
            if quiet > 20:
                return total
        return None

    def _binder(self, binder: Term, values: Mapping[str, Ball]) -> Any:
        body, variable = binder.body, binder.variable

        def function(x: Any) -> Any:
            return self.value(body, {**values, variable.name: _to_ball(x)})

        if binder.head == "Coeff":
            (index,) = binder.outer
            return _from_ball(_coefficient(body, variable, int(self.value(index, values)), values))
        self.accuracy = TOLERANCE / 10**6
        if binder.head not in ("Integral", "Sum", "Product"):
            raise NoAnswer(f"{binder} cannot be evaluated numerically")
        lower, upper = binder.ends
        if binder.head == "Integral":
            points, size = _breaks(function, *(self._end(end, values) for end in (lower, upper)))
            first, second = (size * mpmath.quad(lambda x: function(x) / size, points, maxdegree=d) for d in (5, 6))
        elif binder.head == "Sum" and upper == INFINITY and (total := self._fast_sum(function, lower, values)):
            return total
        elif upper == INFINITY and lower != MINUS_INFINITY:
            start = int(self.value(lower, values))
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


def _breaks(function: Callable[[Any], Any], lower: Any, upper: Any) -> tuple[list[Any], Any]:
    """Points that cut the range at the integrand's peak and where it has fallen, and the peak's height."""
    if mpmath.isfinite(upper - lower):
        grid = [lower + (upper - lower) * j / 64 for j in range(1, 64)]
        middle = [(lower + upper) / 2]
    else:
        origin = next((end for end in (lower, upper) if mpmath.isfinite(end)), 0)
        grid = sorted(origin + side * mpmath.mpf(2) ** (j / 4) for side in (1, -1) for j in range(-24, 48))
        middle = [origin - 1, origin, origin + 1]
    grid = [x for x in grid if min(lower, upper) < x < max(lower, upper)]
    sizes = {}
    for x in grid:
        with suppress(NoAnswer):
            sizes[x] = abs(function(x))
    peak = max(sizes, key=sizes.__getitem__, default=None)
    small = [x for x in sizes if sizes[x] < sizes[peak] * TOLERANCE]
    before, after = [x for x in small if x < peak][-1:], [x for x in small if x > peak][:1]
    inner: set[Any] = {x for x in (0, *middle, *([peak, *before, *after] if small else [])) if lower < x < upper}
    return [lower, *sorted(inner), upper], sizes.get(peak) or 1


def _coefficient(function: Term, z: Term, index: int, values: Mapping[str, Ball]) -> arb:
    def series(term: Term) -> Any:
        if term == z or not term.has(z):
            constant = fmpq(0) if term == z else enclose(term, flint.ctx.prec, values)
            return arb_series([constant, 1 if term == z else 0])  # type: ignore[list-item]
        if term.head in ("add", "mul"):
            below = [part.base**-part.exponent for part in term.args if term.head == "mul" and is_divisor(part)]
            above = (part for part in term.args if not (below and is_divisor(part)))
            return reduce(
                operator.truediv, map(series, below), reduce(getattr(operator, term.head), map(series, above))
            )
        if term.head == "pow":
            base, power = series(term.base), term.exponent
            if power.integer is None:
                return (base.log() * series(power)).exp()
            return base**power.integer if power.integer >= 0 else 1 / base**-power.integer
        definition = definition_of(term)
        return series(definition) if definition else getattr(series(*term.args), term.head.lower())()

    if not 0 <= index <= _DIRECT_TERMS:
        raise NoAnswer(f"the coefficient of index {index} is not computed")
    try:
        with precision(4 * _BITS + 8 * index), series_length(index + _SPARE_TERMS):
            found = series(function)
            if found.prec > index and found[index].is_finite():
                return found[index]
    except (AttributeError, TypeError, ValueError, ZeroDivisionError):
        pass
    raise NoAnswer(f"the coefficients of {function} could not be computed")


def _to_ball(value: Any) -> Ball:
    if isinstance(value, mpmath.mpc):
        return acb(inexact(_to_ball(value.real)), inexact(_to_ball(value.imag)))  # type: ignore[arg-type]
    if not mpmath.isfinite(value):  # whose mantissa is 0
        raise NoAnswer("a numerical value is not finite")
    sign, mantissa, exponent, _ = mpmath.mpf(value)._mpf_
    whole = (-1) ** sign * int(mantissa)
    return fmpq(whole << exponent) if 0 <= exponent < 200 else arb((whole, int(exponent)))


def _from_ball(ball: Ball) -> Any:
    if isinstance(ball, acb):
        return mpmath.mpc(_from_ball(ball.real), _from_ball(ball.imag))
    mantissa, exponent = inexact(ball).mid().man_exp()  # type: ignore[union-attr]
    return mpmath.ldexp(int(mantissa), int(exponent))
