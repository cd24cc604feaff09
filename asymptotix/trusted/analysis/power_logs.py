"""Series in powers and whole powers of the logarithm, which the asymptotic methods transform term by term."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH, TooShallow, deepening
from asymptotix.trusted.analysis.expander import NOT_ANALYTIC, Expander
from asymptotix.trusted.analysis.laurent import regular_derivative
from asymptotix.trusted.arithmetic.growth import Growth, has_exponential, power_of_x
from asymptotix.trusted.arithmetic.rational import Element, Scalar
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.terms import MINUS_ONE, ONE, Term, add, fresh_symbol, make

MAX_SPAN = 200


class PowerLog(NamedTuple):
    """`coefficient*s**power*log(s)**logs`, where s = 1/X tends to 0."""

    coefficient: Element
    power: Element
    logs: int


def power_logs(expander: Expander, terms: Mapping[Growth, Element]) -> list[PowerLog]:
    found = []
    for growth, coefficient in terms.items():
        power, logs = (dict(growth).get(base, 0) for base in (0, 1))
        if not isinstance(logs, int) or logs < 0 or growth != power_of_x(power, logs):
            raise NoAnswer(
                f"the term in {expander.growth_term(growth)} is not a power times whole powers of a logarithm"
            )
        if not expander.is_steady(coefficient):
            raise NoAnswer(f"a term oscillates like {expander.forms.term(coefficient)}")
        found.append(PowerLog(coefficient * (-1) ** logs, expander.forms.field.one * -power, logs))
    return found


def top_power(expander: Expander, series: Series) -> Scalar:
    """The power of X in a series' largest growth. One that is exponentially small counts as a constant."""
    if not series.size:
        return 0
    top, *_ = series.size
    if has_exponential(top) and not expander.scale.is_within(top, ()):
        raise NoAnswer(f"{expander.growth_term(top)} grows faster than every power")
    return 0 if has_exponential(top) else dict(top).get(0, 0)


def power_log_sum(context: Context, terms: list[PowerLog], s: Term) -> Term:
    def summand(term: PowerLog) -> Term:
        base, sign = (s.base, -1) if s.head == "pow" and s.exponent == MINUS_ONE else (s, 1)
        power = ONE if term.power.is_zero else base ** context.forms.term(term.power * sign)
        logarithm = make("log", base) ** term.logs if term.logs else ONE
        return context.forms.term(term.coefficient * sign**term.logs) * power * logarithm

    return add(*map(summand, terms))


def image(context: Context, term: PowerLog, transform: Callable[[Term], Term]) -> Term:
    """What a linear map makes of a term, given what it makes of `s**p`, less its principal part in p."""
    power = context.forms.term(term.power)
    shift = fresh_symbol("e", context.symbols | transform(power).free)
    return context.forms.term(
        regular_derivative(context, transform(power + shift), shift, term.logs) * term.coefficient
    )


def require_span(span: int) -> None:
    if not 1 <= span <= MAX_SPAN:
        raise NoAnswer(f"a method gives between 1 and {MAX_SPAN} powers")


def depth_limit(span: int | fmpq) -> int:
    """How deep it is worth going, for so many powers."""
    return min(MAX_DEPTH, 24 + 12 * abs(int(span)))


def series_to(
    context: Context, term: Term, approach: Approach, power: int, *, ray: bool = False, relative: bool = False
) -> tuple[Expander, Series, Element]:
    """A series that is exact or has the remainder `s**p`, and p. That is `power`, or so much beyond the first term."""

    def attempt(depth: int) -> tuple[Expander, Series, Element]:
        expander = Expander(context, approach, depth, laurent=ray, ray=ray)
        series = expander.of(term)
        if relative and series.size and not series.terms:
            raise TooShallow("the terms cancel further than they were computed")
        cut = context.forms.field.one * (power - top_power(expander, series) if relative else power)
        expander.require_within(series, power_of_x(-cut))
        return expander, series.truncated(power_of_x(-cut)), cut

    return deepening(attempt, max(2, power + 1), depth_limit(power))


def sector_series(
    context: Context, term: Term, approach: Approach, power: int, *, ray: bool = False, relative: bool = False
) -> tuple[list[PowerLog], Element]:
    """The terms, largest first, and p, of an expansion that holds for complex s too, and so may be differentiated."""
    expander, series, cut = series_to(context, term, approach, power, ray=ray, relative=relative)
    require_sector(expander, term)
    return power_logs(expander, dict(expander.ordered(series.terms))), cut


def require_sector(expander: Expander, term: Term) -> None:
    """The term's series holds off the real line too, if it was made of Taylor series, powers and logarithms alone: with
    no kink, wave or exponential growth."""
    moving = {part: found for part, found in expander.expanded.items() if part.has(expander.variable)}
    steady = all(expander.is_steady(c) for found in moving.values() for c in found.terms.values())
    if expander.scale.has_exponentials or not steady or any(part.head in NOT_ANALYTIC for part in moving):
        raise NoAnswer(f"as {expander.approach}, {term} does not behave like powers and logarithms")
