"""The series of a term near a limit. A series is returned only if the term is defined near the limit.

The variable is written in terms of X -> oo. Every function is expanded to `depth` terms; if that does not reveal a
term that is needed, `TooShallow` asks for a greater depth. A coefficient may hold "waves": atoms that depend on the
variable but stay bounded, such as `sin(x)` at infinity. Nothing is ever divided by a wave.

With `start`, every step is made to hold for all X from that threshold on, and remainders carry constants.

With `laurent`, the variable is complex and only expansions that hold in a whole punctured disc are used. With `ray`
too, branch points are allowed: the variable comes in along a ray, on which each function takes its principal value.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from operator import mul as multiply

from flint import fmpq

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.trusted.analysis import local_forms, special_forms
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import TooShallow, deepening
from asymptotix.trusted.analysis.derivative import differentiate, partial, smooth_at
from asymptotix.trusted.analysis.language import (
    alternatives,
    arguments_of,
    conditions,
    definition_of,
    formula,
    record_of,
)
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.analysis.rational_series import RationalSeries
from asymptotix.trusted.analysis.series_algebra import ARGUMENT, SeriesAlgebra
from asymptotix.trusted.arithmetic.gauge import UNBOUNDED
from asymptotix.trusted.arithmetic.growth import CONSTANT, power_of_x, raised
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.language.conditions import POSITIVE, Approach, Relation
from asymptotix.trusted.language.terms import (
    BINDERS,
    INFINITY,
    MINUS_ONE,
    ZERO,
    Term,
    fresh_symbol,
    make,
)

_MIN_FLINT_DEPTH = 10
_MAX_STRIDE = 8
_MAX_EXACT_POWER = 8
_MAX_WAVE_POWER = 64
NOT_ANALYTIC = ("Abs", "sign", "floor", "re")


class Expander(SeriesAlgebra):
    """`leaves` gives the series of binders, as a main term and an order. `near` may rewrite other binders."""

    def __init__(
        self,
        context: Context,
        approach: Approach,
        depth: int,
        *,
        laurent: bool = False,
        ray: bool = False,
        leaves: Mapping[Term, tuple[Term, Term]] | None = None,
        waves: tuple[Term, ...] = (),
        near: Context | None = None,
        start: fmpq | None = None,
    ) -> None:
        super().__init__(context, approach, depth, laurent=laurent, ray=ray, waves=waves, start=start)
        self.leaves, self.near = leaves or {}, near
        self._rational: RationalSeries | None = None
        self._taylor: dict[tuple[Term, int], list[Element]] = {}

    def _expand(self, term: Term) -> Series:
        if not term.has(self.variable):
            value = self.context.value(term)
            if not (self.laurent or self.forms.is_real(value)):
                raise NoAnswer(f"{term} may not be real")
            return self.constant(value)
        if self.depth >= _MIN_FLINT_DEPTH and not self.gauge and (series := self._by_flint(term)):
            return series
        if term in self.leaves:
            return self.with_error(*self.leaves[term], bounded=False)
        if term.head == "Derivative" and self.laurent:
            body, variable, order, point = term.args
            if variable == point == self.variable:
                self.of(body)  # which shows that it is analytic in a punctured disc
                return self.of(differentiate(body, variable, order.integer or 0))
        if term.head in BINDERS:
            rewritten = self.near.rewritten(term) if self.near else None
            if rewritten is None:
                raise NoAnswer(f"no rule expands {term}")
            return self.of(rewritten)
        if term.head == "add":
            return reduce(Series.__add__, map(self.of, term.args))
        if term.head == "mul":
            return reduce(multiply, map(self.of, term.args))
        if term.head == "pow":
            return self._power(*term.args)
        if (
            term.head == "log"
            and term.argument.head == "gamma"
            and self.tends_to(u := term.argument.argument) == INFINITY
        ):
            return special_forms.stirling(self, u, 0)
        if term.head == "exp":
            return self.exp(self.of(term.argument))
        if term.head == "log":
            return self.log(self.of(term.argument))
        return self._call(term)

    def _by_flint(self, term: Term) -> Series | None:
        if is_polynomial(term, self.variable):  # its series has no remainder
            return None
        if self._rational is None:  # a function of x**k reaches k times as far with as many terms
            powers = (e.integer or 1 for b, e in (part.base_and_exponent for part in term.walk()) if b == self.variable)
            stride = min(_MAX_STRIDE, max(1, *powers))
            self._rational = RationalSeries(self.context, self.approach, self.depth * stride)
        coefficients = self._rational.coefficients(term)
        if coefficients is None:
            return None
        series = Series(self.scale, {}, [(power_of_x(-self._rational.count), UNBOUNDED)])
        series.terms = {power_of_x(-k): self.forms.field.constant(c) for k, c in enumerate(coefficients) if c}
        return series

    def _power(self, base: Term, exponent: Term) -> Series:
        if exponent.has(self.variable):
            if not self.laurent and not self.of(base).size and self.sign(self.of(exponent)) == POSITIVE:
                return self.constant(0)
            if not base.has(self.variable) and self._is_signed_power(base, exponent):
                return self.of((-base) ** exponent).scaled(self.context.value(MINUS_ONE**exponent))
            return self.exp(self.of(exponent) * self.log(self.of(base)))
        value = self.of(exponent).terms.get(CONSTANT, self.forms.field.zero)
        whole = value.integer
        series = None
        if base.head == "gamma" and whole is not None and whole < 0 and self.laurent:
            self.leading(self.split(self.of(base.argument)).small)  # an argument that moves meets no pole nearby
            if series := local_forms.expand_specially(self, make("rgamma", base.argument)):
                value, whole = -value, -whole
        if series is None and whole is not None and -2 * self.depth <= whole < -2 and not self.gauge:
            return self.of(base ** (whole + 2)) * self.of(base**-2)  # Stirling's series needs all of these
        series = series or self.of(base)
        if whole is not None and whole > 0 and list(series.terms.values()) == [1] and not series.errors:
            return Series(self.scale, {raised(growth, whole): c for growth, c in series.terms.items()})
        most = _MAX_EXACT_POWER if all(map(self.is_steady, series.terms.values())) else _MAX_WAVE_POWER
        if whole is not None and 0 <= whole <= max(most, self.depth):
            return reduce(multiply, [series] * whole, self.constant(1))
        if not series.size and not self.laurent and self.context.signs(value) == POSITIVE:
            return series
        growth, coefficient, small = self._normalised(series)
        if whole is None:
            self._refuse_branch_point(growth)
        if self.context.is_integer(value):
            front = self.forms.formula("c**e", c=coefficient, e=value)
        else:
            front = self.forms.formula("exp(c)", c=value * self._logarithm(coefficient))
        coefficients = [self.forms.field.one]
        for k in range(1, self.depth):
            coefficients.append(coefficients[-1] * (value - k + 1) / k)
        return self._compose(small, coefficients, ARGUMENT ** self.forms.term(value), self.forms.field.one).scaled(
            front, raised(growth, value)
        )

    def _is_signed_power(self, base: Term, exponent: Term) -> bool:
        """Whether a negative base has an exponent that the hypotheses make an integer. Its sign is then a wave."""
        negative, whole = Relation(base, "<"), Relation(exponent, "in")
        return self.context.holds_evidently(negative) and self.context.holds_evidently(whole)

    def _call(self, call: Term) -> Series:
        function, definition = record_of(call), definition_of(call)
        if self.laurent and call.head in NOT_ANALYTIC:
            raise NoAnswer(f"{call} is not analytic")
        for arg in call.args:
            self.of(arg)
        if definition is not None:
            if not any(all(map(self.eventually, option)) for option in alternatives(function.domain, call)):
                raise NotShown(f"cannot show that {call} is defined near the limit")
            return self.of(definition)
        in_domain = (all(map(self.eventually, option)) for option in alternatives(function.domain, call))
        if function.values and any(in_domain):
            for condition, value in function.values:
                if all(map(self.eventually, conditions(condition, **arguments_of(call)))):
                    return self.of(formula(value, **arguments_of(call)))
        special = local_forms.expand_specially(self, call)
        if special is not None:
            return special
        (index, moving), *others = ((index, arg) for index, arg in enumerate(call.args) if arg.has(self.variable))
        large, centre, small = self.split(self.of(moving))
        if large or others:
            raise NoAnswer(f"no expansion of {call} is known at this limit")
        at_centre = _with_argument(call, index, self.forms.term(centre))
        coefficients = self.taylor(at_centre, index, self.depth)
        return self._compose(small, coefficients, _with_argument(call, index, ARGUMENT), centre)

    def taylor(self, call: Term, index: int, count: int) -> list[Element]:
        """The first Taylor coefficients of a function in one argument, by integrating the series of its derivative."""
        known = self._taylor.get((call, index))
        if known is None:
            if not any(self.context.holds(*option) for option in smooth_at(call, [index])):
                raise NoAnswer(f"the answer needs {call} to be a regular point; add a condition that ensures it")
            known = self._taylor[call, index] = [self.context.value(call)]
        name = record_of(call).names[index]
        if len(known) < count and name in record_of(call).derivatives:
            step = fresh_symbol("h", call.free | self.context.symbols | self.variable.free)
            inner = Expander(self.context, Approach(step, ZERO, 1), count - 1, laurent=True)
            inner._taylor = self._taylor
            slope = inner.of(partial(_with_argument(call, index, arguments_of(call)[name] + step), index))
            known = known[:1]
            with suppress(TooShallow):
                for k in range(count - 1):
                    known.append(inner.coefficient(slope, k) / (k + 1))
            self._taylor[call, index] = known
        return known[:count]


def _with_argument(call: Term, index: int, argument: Term) -> Term:
    return call.with_args(argument if place == index else old for place, old in enumerate(call.args))


def holds_eventually(context: Context, condition: Relation, approach: Approach) -> bool:
    """Whether a condition certainly holds near a limit."""
    try:
        return deepening(lambda depth: Expander(context, approach, depth).eventually(condition), limit=12)
    except TooShallow:
        return False
