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
from math import factorial
from operator import mul as multiply

from flint import arb, fmpq

from asymptotix.analysis import local_forms, special_forms
from asymptotix.analysis.context import Context
from asymptotix.analysis.depths import MAX_DEPTH, TooEarly, TooShallow, deepening
from asymptotix.analysis.derivative import differentiate, partial, smooth_at
from asymptotix.analysis.language import alternatives, arguments_of, conditions, definition_of, formula, record_of
from asymptotix.analysis.meromorphic import is_polynomial
from asymptotix.analysis.rational_series import RationalSeries
from asymptotix.analysis.taylor import taylor
from asymptotix.arithmetic.gauge import UNBOUNDED, Gauge
from asymptotix.arithmetic.growth import CONSTANT, Growth, Scale, over, power_of_x, raised, rational_power
from asymptotix.arithmetic.rational import Element, Scalar
from asymptotix.arithmetic.series import Series
from asymptotix.errors import NoAnswer
from asymptotix.syntax.conditions import COMPARISONS, NEGATIVE, NULL, POSITIVE, Approach, Relation
from asymptotix.syntax.terms import (
    BINDERS,
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ZERO,
    Term,
    add,
    fresh_symbol,
    is_infinite,
    make,
    mul,
    symbol,
)

_MIN_FLINT_DEPTH = 10
_MAX_STRIDE = 8
_MAX_EXACT_POWER = 8
_MAX_WAVE_POWER = 64
_Z = symbol("the argument")
NOT_ANALYTIC = ("Abs", "sign", "floor", "re")


class Expander:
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
        if not 1 <= depth <= MAX_DEPTH:
            raise NoAnswer(f"a series may have at most {MAX_DEPTH} terms")
        variable, point, side = approach.variable, approach.point, approach.side
        if (
            side not in (1, -1)
            or variable.head != "symbol"
            or point.has(variable)
            or approach != Approach.to(variable, point, side)
        ):
            raise NoAnswer(f"{approach} is not a one-sided limit")
        self.context, self.forms, self.approach, self.depth = context, context.forms, approach, depth
        self.variable, self.laurent, self.leaves, self.near = approach.variable, laurent, leaves or {}, near
        self.poles_only = laurent and not ray
        self.scale = Scale(self._signs)
        self._rational: RationalSeries | None = None
        self.gauge = self.scale.gauge = None if start is None else Gauge(self.scale, start, self.measure)
        self._measures: dict[Element, arb] = {}
        self._taylor: dict[tuple[Term, int], list[Element]] = {}
        self._series = {wave: self.constant(self.forms.opaque(wave)) for wave in waves}
        self._series[self.variable] = self._variable_series()

    def _signs(self, exponent: Scalar) -> int:
        if not isinstance(exponent, Element):
            return POSITIVE if exponent > 0 else NEGATIVE if exponent < 0 else NULL
        signs = self.context.signs(exponent)
        return NULL if signs & NULL and self.context.is_zero(exponent) else signs

    def _variable_series(self) -> Series:
        point, one = self.approach.point, self.forms.field.one
        if is_infinite(point):
            return Series(self.scale, {power_of_x(1): one if point == INFINITY else -one})
        if not (self.laurent or self.context.is_real(point)):
            raise NoAnswer(f"{point} is not real")
        return Series(self.scale, {CONSTANT: self.context.value(point), power_of_x(-1): one * self.approach.side})

    def constant(self, value: Scalar) -> Series:
        return Series(self.scale, {CONSTANT: self.forms.field.one * value})

    def of(self, term: Term) -> Series:
        if term not in self._series:
            series = self._expand(term)
            # A finite constant is also what shows that the term is defined from the threshold on.
            if self.gauge and not all(bound.is_finite() for bound in series.errors.values()):
                raise TooEarly(f"no explicit remainder is known for {term} from this threshold on")
            self._series[term] = series
        return self._series[term]

    @property
    def expanded(self) -> Mapping[Term, Series]:
        """Every term that has been expanded on the way."""
        return self._series

    def with_error(self, main: Term, order: Term, *, bounded: bool = True) -> Series:
        """`main + O(order)`. If `bounded`, the difference is at most `|order|` wherever both are defined."""
        errors = self.of(order).majorant().errors
        return self.of(main) + Series(self.scale, {}, ((g, b if bounded else UNBOUNDED) for g, b in errors.items()))

    def measure(self, value: Scalar) -> arb:
        """A ball that holds every value of a coefficient."""
        if not isinstance(value, Element):
            return arb(value)
        if value not in self._measures:
            term = self.forms.term(value)
            interval = self.context.ranges.of(term)
            low, high = interval.lower, interval.upper
            self._measures[value] = UNBOUNDED if low is None or high is None else arb(low).union(arb(high))
        return self._measures[value]

    def knows(self, text: str, /, **values: Term) -> bool:
        return not any(map(is_infinite, values.values())) and self.context.holds(*conditions(text, **values))

    def tends_to(self, term: Term) -> Term:
        if not self.laurent:
            return self.limit(term)
        large, centre, _ = self.split(self.of(term))
        if large:
            raise NoAnswer(f"{term} is unbounded near the point")
        return self.forms.term(centre)

    def require_below_one(self, series: Series) -> None:
        if self.gauge and not series.supremum() < 1:
            raise TooEarly("the leading term does not yet dominate")

    def _compose(self, small: Series, coefficients: list[Element], function: Term, centre: Element) -> Series:
        """A function of the symbol z, at `centre + small`, given its Taylor coefficients at the centre."""

        def constant(radius: arb) -> arb:  # Lagrange's remainder
            values = {name: self.measure(self.forms.of(symbol(name))) for name in function.free - {_Z.name}}
            found = taylor(
                function, _Z, {**values, _Z.name: self.measure(centre) + arb(0, radius.upper())}, len(coefficients) + 1
            )
            if found is None:
                raise TooEarly(f"{function} may not be smooth so far from the limit")
            return found[-1].abs_upper()

        return small.compose(coefficients, constant)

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
        if term.head == "Derivative" and self.laurent and term.args[1] == term.args[3] == self.variable:
            self.of(term.args[0])  # which shows that it is analytic in a punctured disc
            return self.of(differentiate(term.args[0], self.variable, term.args[2].integer or 0))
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
        if term.head == "log" and term.args[0].head == "gamma" and self.tends_to(u := term.args[0].args[0]) == INFINITY:
            return special_forms.stirling(self, u, 0)
        if term.head in ("exp", "log"):
            return (self.exp if term.head == "exp" else self.log)(self.of(term.args[0]))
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

    def is_steady(self, coefficient: Element) -> bool:
        return not self.forms.varying(coefficient, self.variable)

    def leading(self, series: Series) -> tuple[Growth, Element]:
        """The term to which the series is asymptotic."""
        while True:
            top = series.size
            if not top:
                raise NoAnswer("a quantity that must not vanish is exactly 0")
            if any(growth not in series.terms for growth in top):
                raise TooShallow("the terms cancel further than they were computed")
            vanishing = next((growth for growth in top if self.context.is_zero(series.terms[growth])), None)
            if vanishing is None:
                break
            series = Series(
                self.scale, {g: c for g, c in series.terms.items() if g != vanishing}, series.errors.items()
            )
        growth, coefficient = top[0], series.terms[top[0]]
        for other in (*series.terms, *series.errors):
            if other != growth and self.scale.compare(other, growth) != NEGATIVE:
                raise self.undecided_order(other, growth)
        if not self.is_steady(coefficient):
            raise NoAnswer(f"the leading coefficient {self.forms.term(coefficient)} oscillates")
        if not self.context.is_nonzero(coefficient):
            self._decide(self.forms.relation(coefficient, "!="))
        if self.gauge:
            self.require_below_one(self.relative_rest(series, growth, coefficient))
            if not self.gauge.is_positive(growth):
                raise TooEarly("a logarithm is not yet positive")
        return growth, coefficient

    def relative_rest(self, series: Series, growth: Growth, coefficient: Element) -> Series:
        rest = {g: c for g, c in series.terms.items() if self.scale.compare(g, growth) == NEGATIVE}
        return Series(self.scale, rest, series.errors.items()).scaled(1 / coefficient, raised(growth, -1))

    def undecided_order(self, a: Growth, b: Growth) -> NoAnswer:
        return NoAnswer(
            f"the answer depends on which of {self.growth_term(a)} and {self.growth_term(b)} is larger; "
            "add a condition that decides it"
        )

    def _decide(self, condition: Relation) -> None:
        if self.context.holds(condition):
            return
        if condition.free and not self.context.holds(condition.opposite()):
            raise NoAnswer(f"the answer depends on whether {condition}; add a condition that decides it")
        raise NoAnswer(f"a part is undefined near the limit, unless {condition}")

    def sign(self, series: Series) -> int:
        """The one sign that the series has near the limit."""
        if not series.size:
            return NULL
        coefficient = self.leading(series)[1]
        if self.context.holds(self.forms.relation(coefficient, "<")):
            return NEGATIVE
        self._decide(self.forms.relation(coefficient, ">"))
        return POSITIVE

    def eventually(self, condition: Relation) -> bool:
        """Whether the condition certainly holds near the limit."""
        if self.variable.name not in condition.free:
            return self.context.holds(condition)
        if condition.op not in COMPARISONS:
            return False
        try:
            series = self.of(condition.difference)
            if condition.op == "==":
                return not series.size
            return bool(self.sign(series) & COMPARISONS[condition.op])
        except (TooShallow, TooEarly):
            raise
        except NoAnswer:
            return False

    def split(self, series: Series) -> tuple[dict[Growth, Element], Element, Series]:
        """The unbounded terms, the constant term, and the rest, which tends to 0."""
        if any(self.scale.trend(error) != NEGATIVE for error in series.errors):
            raise TooShallow("an argument is not known to within o(1)")
        large, small = {}, {}
        for growth, coefficient in series.terms.items():
            trend = self.scale.trend(growth)
            if growth and trend not in (POSITIVE, NEGATIVE):
                raise self.undecided_order(growth, CONSTANT)
            if trend == NEGATIVE:
                small[growth] = coefficient
            elif not self.is_steady(coefficient):
                raise NoAnswer(f"an argument oscillates like {self.forms.term(coefficient)}")
            elif growth and not self.context.is_zero(coefficient):
                large[growth] = coefficient
        if large and self.poles_only:
            raise NoAnswer("the singularity is not a pole")
        return (
            large,
            series.terms.get(CONSTANT, self.forms.field.zero),
            Series(self.scale, small, series.errors.items()),
        )

    def limit(self, term: Term) -> Term:
        """A defined term, or `oo` or `-oo`."""
        series = self.of(term)
        if any(self.scale.trend(growth) == POSITIVE for growth in series.terms):
            trend = self.scale.trend(self.leading(series)[0])
            if trend == POSITIVE:
                return INFINITY if self.sign(series) == POSITIVE else MINUS_INFINITY
        large, centre, _ = self.split(series)
        if large:
            raise NoAnswer(f"cannot tell whether {term} stays bounded")
        return self.forms.term(centre)

    def exp(self, series: Series) -> Series:
        large, centre, small = self.split(series)
        growth = tuple(sorted(((self.scale.exponential(g), c) for g, c in large.items()), key=lambda pair: pair[0]))
        field = self.forms.field
        coefficients = [field.constant(fmpq(1, factorial(k))) for k in range(self.depth)]
        return self._compose(small, coefficients, make("exp", _Z), field.zero).scaled(
            self.forms.formula("exp(c)", c=centre), raised(growth, 1)
        )

    def _normalised(self, series: Series) -> tuple[Growth, Element, Series]:
        """g, c and z, such that the series is c*g*(1 + z) and z tends to 0."""
        growth, coefficient = self.leading(series)
        return growth, coefficient, self.relative_rest(series, growth, coefficient)

    def _refuse_branch_point(self, growth: Growth) -> None:
        if growth and self.poles_only:
            raise NoAnswer("the point may be a branch point")

    def _logarithm(self, value: Element) -> Element:
        """The logarithm of a positive number or, for a complex variable, the principal one off the real line."""
        parts = self.forms.real_and_imaginary(value) if self.laurent else None
        if parts is None or self.context.signs(parts[1]) not in (POSITIVE, NEGATIVE):
            self._decide(self.forms.relation(value, ">"))
            return self.forms.formula("log(c)", c=value)
        return self.forms.formula("log(a**2 + b**2)/2 + I*(sign(b)*pi/2 - atan(a/b))", a=parts[0], b=parts[1])

    def log(self, series: Series) -> Series:
        growth, coefficient, small = self._normalised(series)
        self._refuse_branch_point(growth)
        field = self.forms.field
        coefficients = [self._logarithm(coefficient)]
        coefficients += [field.constant(fmpq((-1) ** (k + 1), k)) for k in range(1, self.depth + 1)]
        logarithm = {self.scale.logarithm(base): field.one * exponent for base, exponent in growth}
        return Series(self.scale, logarithm) + self._compose(small, coefficients, make("log", _Z), field.one)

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
            self.leading(self.split(self.of(base.args[0]))[2])  # an argument that moves meets no pole nearby
            if series := local_forms.expand_specially(self, make("rgamma", base.args[0])):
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
        return self._compose(small, coefficients, _Z ** self.forms.term(value), coefficients[0]).scaled(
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
                raise NoAnswer(f"cannot show that {call} is defined near the limit")
            return self.of(definition)
        in_domain = (all(map(self.eventually, option)) for option in alternatives(function.domain, call))
        if function.values and any(in_domain):
            for condition, value in function.values:
                if all(map(self.eventually, conditions(condition, **arguments_of(call)))):
                    return self.of(formula(value, **arguments_of(call)))
        special = local_forms.expand_specially(self, call)
        if special is not None:
            return special
        moving = [index for index, arg in enumerate(call.args) if arg.has(self.variable)]
        large, centre, small = self.split(self.of(call.args[moving[0]]))
        if large or len(moving) > 1:
            raise NoAnswer(f"no expansion of {call} is known at this limit")
        at_centre = _with_argument(call, moving[0], self.forms.term(centre))
        coefficients = self.taylor(at_centre, moving[0], self.depth)
        return self._compose(small, coefficients, _with_argument(call, moving[0], _Z), centre)

    def taylor(self, call: Term, index: int, count: int) -> list[Element]:
        """The first Taylor coefficients of a function in one argument, by integrating the series of its derivative."""
        known = self._taylor.get((call, index))
        if known is None:
            if not any(self.context.holds(*option) for option in smooth_at(call, [index])):
                raise NoAnswer(f"the answer needs {call} to be a regular point; add a condition that ensures it")
            known = self._taylor[call, index] = [self.context.value(call)]
        if len(known) < count and record_of(call).names[index] in record_of(call).derivatives:
            step = fresh_symbol("h", call.free | self.context.symbols | self.variable.free)
            inner = Expander(self.context, Approach(step, ZERO, 1), count - 1, laurent=True)
            inner._taylor = self._taylor
            slope = inner.of(partial(_with_argument(call, index, call.args[index] + step), index))
            known = known[:1]
            with suppress(TooShallow):
                for k in range(count - 1):
                    known.append(inner.coefficient(slope, k) / (k + 1))
            self._taylor[call, index] = known
        return known[:count]

    def coefficient(self, series: Series, power: int) -> Element:
        """The coefficient of a power of the distance to the point, in a Laurent series."""
        growth = power_of_x(-power)
        if any(self.scale.compare(error, growth) != NEGATIVE for error in series.errors):
            raise TooShallow("the terms cancel further than they were computed", gap_of(series, power_of_x(-power - 1)))
        return series.terms.get(growth, self.forms.field.zero)

    def require_within(self, series: Series, order: Growth) -> None:
        if not all(self.scale.is_within(error, order) for error in series.errors):
            raise TooShallow("the expansion does not reach the order asked for", gap_of(series, order))

    def growth_term(self, growth: Growth) -> Term:
        """The growth as a term in the variable."""
        variable, point, side = self.variable, self.approach.point, self.approach.side
        distance, direction = (variable * -side, 1) if is_infinite(point) else ((variable - point) * side, -1)
        factors, exponent = [], []
        for base, power in growth:
            if base < 0 and (as_power := self._as_power(self.scale.logarithm(base), self.forms.field.one * power)):
                factors.append(as_power)
            elif base < 0:
                exponent.append(self.forms.term(power) * self.growth_term(self.scale.logarithm(base)))
            elif base == 0:
                factors.append(distance ** self.forms.term(power * direction))
            else:
                logarithm = make("log", distance**direction)
                for _ in range(base - 1):
                    logarithm = make("log", logarithm)
                factors.append(logarithm ** self.forms.term(power))
        return mul(*factors, *([make("exp", add(*exponent))] if exponent else []))

    def _as_power(self, logarithm: Growth, rate: Element) -> Term | None:
        """`exp(rate*logarithm)` in a form such as `4**n` or `n**-n`, if it has one."""
        if logarithm[-1] == (1, 1) and logarithm[0][0] == 0:
            return self.growth_term(power_of_x(1)) ** (self.forms.term(rate) * self.growth_term(logarithm[:-1]))
        atoms = [self.forms.sole_atom(unit) for _, unit in rate.pieces()]
        if all(atom and atom.kind == "log" for atom in atoms) and all(abs(share) <= 64 for share, _ in rate.pieces()):
            return self.forms.term(self.forms.formula("exp(c)", c=rate)) ** self.growth_term(logarithm)
        return None

    def ordered(self, terms: Mapping[Growth, Element]) -> list[tuple[Growth, Element]]:
        """The terms, largest first as far as that is known."""
        if all(rational_power(growth) is not None for growth in terms):
            return sorted(terms.items(), key=lambda pair: -(rational_power(pair[0]) or 0))
        rank = {g: sum(self.scale.compare(other, g) == POSITIVE for other in terms) for g in terms}
        return sorted(terms.items(), key=lambda pair: rank[pair[0]])

    def sum_term(self, terms: Mapping[Growth, Element]) -> Term:
        summands = []
        for growth, coefficient in self.ordered(terms):
            waves = self.forms.varying(coefficient, self.variable)
            if not waves:
                summands.append(self.forms.term(coefficient) * self.growth_term(growth))
                continue
            for counts, factor in sorted(coefficient.coefficients(waves).items(), key=lambda pair: pair[0]):
                wave = self.forms.field.monomial(dict(zip(waves, counts, strict=True)))
                summands.append(self.forms.term(factor) * self.forms.term(wave) * self.growth_term(growth))
        return add(*summands)


def gap_of(series: Series, order: Growth) -> fmpq | None:
    """The power of X by which the remainder exceeds an order, if that is a number."""
    exponents = [dict(over(error, order)) for error in series.errors]
    powers = [e.get(0, 0) for e in exponents if min(e, default=0) >= 0]
    return max((fmpq(p) for p in powers if not isinstance(p, Element)), default=None)


def _with_argument(call: Term, index: int, argument: Term) -> Term:
    return make(call.head, *call.args[:index], argument, *call.args[index + 1 :])


def holds_eventually(context: Context, condition: Relation, approach: Approach) -> bool:
    """Whether a condition certainly holds near a limit."""
    try:
        return deepening(lambda depth: Expander(context, approach, depth).eventually(condition), limit=12)
    except TooShallow:
        return False
