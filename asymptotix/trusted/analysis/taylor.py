"""Taylor coefficients in balls. They are returned only if the term is analytic on the whole ball of centres."""

from collections.abc import Mapping
from functools import reduce
from operator import add, mul
from typing import Any

import flint
from flint import arb, arb_series, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.derivative import partial, smooth_at
from asymptotix.trusted.analysis.enclosure import enclose, truth_of
from asymptotix.trusted.analysis.language import definition_of
from asymptotix.trusted.arithmetic.balls import Ball, series_length
from asymptotix.trusted.language.terms import Term

# FLINT's own series, which are not finite unless the function is analytic at the centre.
_NATIVE = {
    "exp": "exp",
    "log": "log",
    "sin": "sin",
    "cos": "cos",
    "atan": "atan",
    "gamma": "gamma",
    "loggamma": "lgamma",
}


def taylor(term: Term, variable: Term, values: Mapping[str, Ball], count: int) -> list[arb] | None:
    """The first coefficients in the variable, at the current precision, about every point that the values hold."""
    try:
        with series_length(count):
            series = _Expansion(variable, values).of(term, count)
        return [series[k] for k in range(count)]
    except (NoAnswer, ValueError, ZeroDivisionError, OverflowError):
        return None


class _Expansion:
    def __init__(self, variable: Term, values: Mapping[str, Ball]) -> None:
        self.variable, self.values = variable, values
        self._known: dict[Term, arb_series] = {}

    def _value(self, term: Term) -> arb:
        ball = enclose(term, flint.ctx.prec, self.values) if term.value is None else term.value
        if not isinstance(ball, fmpq | arb):
            raise ValueError("not a real value")
        return arb(ball)

    def of(self, term: Term, count: int) -> arb_series:
        series = self._known.get(term)
        if series is None or series.prec < count:
            charge(count)
            series = self._known[term] = self._expand(term, count)
            # An index past a series' precision reads as an exact 0.
            if series.prec < count or not all(coefficient.is_finite() for coefficient in series.coeffs()):
                raise ValueError("not analytic")
        return series

    def _expand(self, term: Term, count: int) -> Any:
        if term == self.variable or not term.has(self.variable):
            slope = 1 if term == self.variable else 0
            return arb_series([self._value(term), slope], prec=count)
        if term.head in ("add", "mul"):
            return reduce(add if term.head == "add" else mul, (self.of(arg, count) for arg in term.args))
        if term.head == "pow":
            return self._power(self.of(term.base, count), term.exponent, count)
        if term.head in _NATIVE:
            inner = self.of(term.argument, count)
            if term.head in ("log", "loggamma") and not inner[0] > 0:
                raise ValueError("outside the domain")
            return getattr(inner, _NATIVE[term.head])()
        if (definition := definition_of(term)) is not None:
            self._value(term)
            return self.of(definition, count)
        return self._by_derivative(term, count)

    def _power(self, base: Any, exponent: Term, count: int) -> Any:
        whole = exponent.integer
        if whole is None:
            if not base[0] > 0:
                raise ValueError("the base is not positive")
            return (base.log() * self.of(exponent, count)).exp()
        if whole < 0 and base[0].contains(0):
            raise ValueError("a division by zero")
        base, result = base if whole >= 0 else base.inv(), arb_series([1], prec=count)
        for bit in f"{abs(whole):b}":
            result = result * result * base if bit == "1" else result * result
        return result

    def _by_derivative(self, call: Term, count: int) -> Any:
        args = [self.of(arg, count) for arg in call.args]
        moving = [index for index, arg in enumerate(call.args) if arg.has(self.variable)]
        if not any(all(truth_of(c, flint.ctx.prec, self.values) for c in option) for option in smooth_at(call, moving)):
            raise ValueError("not analytic")
        coefficients = [self._value(call)]
        if count > 1:
            slope = reduce(add, (self.of(partial(call, i), count - 1) * args[i].derivative() for i in moving))
            coefficients += [slope[k] / (k + 1) for k in range(count - 1)]
        return arb_series(coefficients, prec=count)
