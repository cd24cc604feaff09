"""Integrals by an antiderivative that SymPy proposes, by a table of Fourier transforms, and derivatives of
integrals."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import perm

from asymptotix.errors import NoAnswer, NotApplicable
from asymptotix.search.asymptotics.shapes import as_power, binomial_ratio, gaps, moving_factors, solutions
from asymptotix.search.asymptotics.substitutions import joined, new_integral, substituted
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import convergence, integrals, power_series
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import between
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    E,
    Term,
    add,
    at,
    make,
    open_binder,
    outer_binders,
)

_MAX_LOGARITHMS = 8


def by_antiderivative(space: Workspace, integral: Term) -> Theorem:
    (body, t), (lower, upper) = open_binder(integral, space.taken), integral.ends
    if points := gaps(space, body, t, lower, upper):
        return space.apply(integrals.split_range, integral, points[0])
    inside = space.assuming(*between(lower, t, upper))
    failure = NoAnswer(f"no antiderivative of {body} was found")
    if outer_binders(inside.tidy(body)):
        raise failure
    if (lower, upper) == (ZERO, ONE) and formula("sqrt(1 - t**2)", t=t) in body.walk():
        u = space.fresh("uv", integral)
        inner = formula("2*u/(1 + u**2)", u=u)
        return substituted(space, integral, new_integral(space, integral, u, inner, ZERO, ONE), inner)
    if not space.search.may_ask_sympy(body):
        raise failure
    from asymptotix.search.symbolic.proposals import antiderivatives  # loads SymPy

    for primitive in antiderivatives(inside.tidy(body) if outer_binders(body) else body, t, inside.context):
        try:
            return space.apply(integrals.antiderivative, integral, t, primitive)
        except NoAnswer as error:
            failure = error
    raise failure


def _polylogarithmic(space: Workspace, rational: Term, power: int, v: Term) -> Term:
    """A primitive of `log(v)**power` times a rational function with simple real poles, none between 0 and 1."""
    logarithm, parts, element = make("log", v), [], space.element(rational)
    for base in moving_factors(space, element.denominator, v).moving:
        pole = space.without(v).tidy(next(solutions(space, base, v, ZERO), v))
        residue = space.tidy(at(space.tidy(rational * (v - pole)), v, pole))
        if pole == ZERO:
            parts.append(residue * logarithm ** (power + 1) / (power + 1))
        for j in range(power + 1) if pole != ZERO else ():
            polylogarithm = make("polylog", j + 1, v / pole) * (logarithm ** (power - j) if j < power else ONE)
            parts.append(residue * polylogarithm * ((-1) ** (j + 1) * perm(power, j)))
    return add(*parts)


def by_polylogarithms(space: Workspace, integral: Term) -> Theorem:
    """An integrand `log(v)**m*R(v)` in a new variable v, with R rational."""
    (body, t), (lower, upper) = open_binder(integral, space.taken), integral.ends
    powers = (factor.base_and_exponent for factor in body.factors if factor.has(t))
    logarithms = [(base.argument, exponent.integer or 0) for base, exponent in powers if base.head == "log"]
    for argument, power in logarithms:
        if len(logarithms) > 1 or not 0 < power <= _MAX_LOGARITHMS:
            break
        inside, v = space.assuming(*between(lower, t, upper)), space.fresh("vu", integral)
        inner = 1 / argument if inside.knows("g > 1", g=argument) else argument
        density = inside.tidy(body / make("log", inner) ** power / differentiate(inner, t))
        unit = space.assuming(*between(ZERO, v, ONE))
        for old in islice(solutions(unit, inner, t, v), 1):
            rational = unit.element(at(density, t, old))
            if unit.context.forms.varying(rational, v) == unit.element(v).generators:
                primitive = at(_polylogarithmic(unit, unit.term(rational), power, v), v, inner)
                return space.apply(integrals.antiderivative, integral, t, primitive)
    raise NoAnswer(f"{body} has no primitive in polylogarithms")


def _scales(space: Workspace, body: Term, t: Term) -> Iterator[Term]:
    """Guesses at k, for a body that is a standard function of k*t."""
    for base, exponent in moving_factors(space, space.element(body), t).moving.items():
        inner = exponent if base == E else binomial_ratio(space, base, t) if base.head == "add" else None
        for term in [] if inner is None else [inner, 1 / inner, make("log", inner) / 2, -make("log", inner) / 2]:
            with suppress(NoAnswer):
                if (shape := as_power(space, term, t)) and shape.exponent.integer in (1, 2):
                    yield space.tidy(make("Abs", shape.coefficient) ** (1 / shape.exponent))


def by_fourier_table(space: Workspace, integral: Term) -> Theorem:
    (body, t), (lower, upper) = open_binder(integral, space.taken), integral.ends
    waves = [part for part in body.walk() if part.head in ("sin", "cos") and part.has(t)]
    if len(waves) != 1 or upper != INFINITY or lower not in (ZERO, MINUS_INFINITY):
        raise NoAnswer(f"{integral} is not a Fourier integral")
    inside = space.assuming(*between(ZERO, t, upper))
    frequency = inside.tidy(waves[0].argument / t)
    for scale in dict.fromkeys(_scales(inside, body, t)):
        for name in power_series.FOURIER:
            with suppress(NoAnswer):
                known = space.apply(power_series.fourier, name, scale, frequency, t, lower != ZERO)
                standard = rewrite_of(known).term
                if not (factor := inside.tidy(body / standard.body)).has(t):
                    return joined(space, space.apply(integrals.linearity, integral, ((factor, standard),), ()), [known])
    raise NotApplicable(f"{integral} is not in the table of Fourier integrals")


def _around(space: Workspace, point: Term) -> list[tuple[Term, Term]]:
    """An unbounded and a bounded interval around the point, which are positive if it is."""
    if space.knows("p > 0", p=point):
        return [(ZERO, INFINITY), (point / 2, 2 * point)]
    return [(MINUS_INFINITY, INFINITY), (point - 1, point + 1)]


def under_the_integral(space: Workspace, binder: Term) -> Theorem:
    """The derivative of an integral, dominated by the sum of its integrand's derivatives at two nearby points."""
    integral, _, order, point = binder.args
    if integral.head != "Integral" or order != ONE:
        raise NoAnswer(f"no rule differentiates {integral}")
    x = space.fresh("yv", binder)
    moved = at(integral, binder.variable, x)
    body, t = open_binder(moved, space.taken | point.free)
    _, (lower, upper) = _around(space, point)
    slope = differentiate(body, x)
    start, end = integral.ends
    inside = space.assuming(*between(start, t, end))
    at_lower, at_upper = (inside.tidy(make("Abs", at(slope, x, place))) for place in (lower, upper))
    majorant = make("Integral", at_lower + at_upper, t, *moved.ends)
    offered = [space.apply(convergence.converges, part) for part in (majorant, at(moved, x, point))]
    return space.apply(integrals.leibniz, binder, x, lower, upper, majorant, offered=offered)


def derivative_of_closed_form(space: Workspace, binder: Term) -> Theorem:
    """The derivative of a term with integrals or sums, which have closed forms near the point."""
    body, x = open_binder(binder, space.taken)
    if not outer_binders(body):
        raise NoAnswer(f"{body} has no integral or sum")
    _, point = binder.outer
    for lower, upper in _around(space, point):
        with suppress(NoAnswer):
            closed = space.assuming(*between(lower, x, upper)).context.simplify(body)
            return space.apply(integrals.same_derivative, binder, x, lower, upper, closed)
    raise NoAnswer(f"{body} has no closed form near {point}")
