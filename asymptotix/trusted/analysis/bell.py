"""The shape of `amplitude*exp(phase)` near a peak, in a variable u that measures the distance in widths.

u is treated as a bounded wave. It may enter a coefficient only polynomially, and a function's argument only through
terms that are small by a power of X. So each remainder grows at most like a power of u, and the series holds for
|u| <= log(X)**2 once its remainder is raised by a small power of X.
"""

from dataclasses import dataclass

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import TooShallow, deepening
from asymptotix.trusted.analysis.expander import NOT_ANALYTIC, Expander
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.power_logs import depth_limit, top_power
from asymptotix.trusted.analysis.series_reading import Leading, Split
from asymptotix.trusted.arithmetic.growth import CONSTANT, Growth, power_of_x
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.terms import Term, add, make

MARGIN = fmpq(1, 32)
_SMALL = power_of_x(-MARGIN)


class _Stretched(Expander):
    """An expander for which u is a wave that may grow like a power of log(X)."""

    def __init__(self, context: Context, approach: Approach, depth: int, u: Term) -> None:
        super().__init__(context, approach, depth)
        self.u = u
        (self.place,) = self.forms.of(u).generators

    def is_steady(self, coefficient: Element) -> bool:
        return super().is_steady(coefficient) and self.place not in coefficient.generators

    def _expand(self, term: Term) -> Series:
        series = super()._expand(term)
        if term.has(self.u):
            exponents = (e for growth in (*series.terms, *series.errors) for _, e in growth if isinstance(e, Element))
            if term.head in NOT_ANALYTIC or any(self.forms.varying(e, self.u) for e in exponents):
                raise NoAnswer(f"{term} is not smooth near the peak")
            for coefficient in series.terms.values():
                if self.forms.varying(coefficient, self.u) not in ([], [self.place]) or (
                    self.place in coefficient.denominator.generators or not super().is_steady(coefficient)
                ):
                    raise NoAnswer(f"{term} is not smooth near the peak")
        return series

    def require_small(self, series: Series) -> None:
        self.require_within(series, _SMALL)
        if not all(self.is_steady(c) or self.scale.is_within(g, _SMALL) for g, c in series.terms.items()):
            raise NoAnswer("the peak is too wide for Taylor's theorem")

    def split(self, series: Series) -> Split:
        parts = super().split(series)
        self.require_small(parts.small)
        return parts

    def leading(self, series: Series) -> Leading:
        growth, coefficient = super().leading(series)
        self.require_small(self.relative_rest(series, growth, coefficient))
        return Leading(growth, coefficient)

    def by_power(self, coefficient: Element) -> dict[int, Element]:
        return {power: c for (power,), c in coefficient.coefficients([self.place]).items() if not c.is_zero}


@dataclass(frozen=True)
class Bell:
    """`height*exp(sum(c*u**m for m, c in shape))*(sum(c*u**m for m, c in layers) + O(order))`.

    Each layer is O(size). That is a sum of growths with no coefficients, since a coefficient may vanish.
    """

    height: Term
    shape: dict[int, Term]
    layers: dict[int, Term]
    order: Term
    size: Term


def bell(context: Context, approach: Approach, u: Term, amplitude: Term, phase: Term, span: int) -> Bell:
    """The remainder is `span` powers of X below the amplitude."""
    context.require_fresh(u, (approach.variable, approach.point))

    def attempt(depth: int) -> Bell:
        expander = _Stretched(context, approach, depth, u)
        level, shape, small = _exponent(expander, expander.of(phase))
        series = expander.of(amplitude)
        if series.size and not series.terms:
            raise TooShallow("the terms cancel further than they were computed")
        top = top_power(expander, series)
        relative, order = power_of_x(-span - 2 * MARGIN), power_of_x(top - span - MARGIN)
        expander.require_within(small, relative)
        expander.require_within(series, order)
        series = series.truncated(order) * expander.exp(small.truncated(relative))
        expander.require_within(series, order)
        layers: dict[int, dict[Growth, Element]] = {}
        for growth, coefficient in series.truncated(order).terms.items():
            for power, part in expander.by_power(coefficient).items():
                layers.setdefault(power, {})[growth] = part
        return Bell(
            make("exp", level),
            shape,
            {power: expander.sum_term(terms) for power, terms in sorted(layers.items())},
            expander.growth_term(power_of_x(top - span)),
            add(*map(expander.growth_term, series.size)),
        )

    return deepening(attempt, span + 3, depth_limit(span))


def _exponent(expander: _Stretched, phase: Series) -> tuple[Term, dict[int, Term], Series]:
    """The part that is free of u and not small, the part in u of constant size, and the small rest."""
    expander.require_within(phase, _SMALL)
    level, shape, small = [], {}, {}
    for growth, coefficient in phase.terms.items():
        if expander.scale.is_within(growth, _SMALL):
            small[growth] = coefficient
            continue
        for power, part in expander.by_power(coefficient).items():
            if expander.context.is_zero(part):
                continue
            if not power:
                level.append(expander.sum_term({growth: part}))
            elif growth == CONSTANT:
                shape[power] = expander.forms.term(part)
            else:
                raise NoAnswer("the peak is not at this point, or not of this width")
    return add(*level), shape, Series(expander.scale, small, phase.errors.items())


def half_moment(power: Term | int, flatness: int, steepness: Term) -> Term:
    """The integral of `u**power*exp(-c*u**m)` over u > 0."""
    return formula("gamma((p + 1)/m)*c**(-(p + 1)/m)/m", p=power, m=flatness, c=steepness)
