"""Taylor series with rational coefficients, computed whole by FLINT."""

from __future__ import annotations

from functools import reduce
from operator import add, mul
from typing import Any

from flint import fmpq, fmpq_series

from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.arithmetic.balls import series_length
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.terms import Term

_AT_ZERO = ("exp", "sin", "cos", "tan", "asin", "atan", "sinh", "cosh", "tanh", "asinh", "atanh")
# Each is analytic, with a rational series, where its argument has this value.
_CENTRES = {**dict.fromkeys(_AT_ZERO, 0), "log": 1}
_MAX_POWER = 10_000


class _NotRational(Exception):
    pass


class RationalSeries:
    """Series in the distance to a finite rational point, to a number of coefficients."""

    def __init__(self, context: Context, approach: Approach, count: int) -> None:
        self.context, self.approach, self.count = context, approach, count
        self._known: dict[Term, fmpq_series | None] = {}

    def coefficients(self, term: Term) -> list[fmpq] | None:
        """None unless each function in the term is at a point where its series is rational. Polynomials are left
        alone, since their series have no remainder."""
        if self.approach.point.value is None or is_polynomial(term, self.approach.variable):
            return None
        try:
            with series_length(self.count):
                return self._of(term).coeffs()
        except _NotRational:
            return None

    def _of(self, term: Term) -> Any:
        if term not in self._known:
            self._known[term] = None
            self._known[term] = self._expand(term)
        series = self._known[term]
        if series is None or series.prec < self.count:
            raise _NotRational
        return series

    def _expand(self, term: Term) -> Any:
        if term == self.approach.variable:
            return fmpq_series([self._number(self.approach.point), self.approach.side], prec=self.count)
        if not term.has(self.approach.variable):
            return fmpq_series([self._number(term)], prec=self.count)
        if term.head in ("add", "mul"):
            return reduce(add if term.head == "add" else mul, map(self._of, term.args))
        if term.head == "pow" and not term.exponent.has(self.approach.variable):
            return self._power(self._of(term.base), self._number(term.exponent))
        if term.head in _CENTRES and (inner := self._of(term.argument))[0] == _CENTRES[term.head]:
            return getattr(inner, term.head)()
        raise _NotRational

    def _number(self, term: Term) -> fmpq:
        value = term.value if term.value is not None else self.context.value(term).rational
        if value is None:
            raise _NotRational
        return value

    def _power(self, base: Any, exponent: fmpq) -> Any:
        if exponent.q == 1 and abs(exponent) <= _MAX_POWER and (exponent > 0 or base[0] != 0):
            return (base if exponent > 0 else base.inv()) ** int(abs(exponent.p))
        if base[0] != 1:
            raise _NotRational
        return (base.log() * exponent).exp()
