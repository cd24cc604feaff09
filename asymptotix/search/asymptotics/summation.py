"""Sums and products with closed forms: classical series, telescoping, and Wilf and Zeilberger's method."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain
from math import factorial

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.gosper import multiplier
from asymptotix.search.asymptotics.shapes import groups, moving_factors, power_logs, summands
from asymptotix.search.asymptotics.substitutions import joined
from asymptotix.search.asymptotics.weights import shift_of
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.kernel.rules import induction, integrals, power_series, series_tests, sums
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    at,
    is_infinite,
    make,
    mul,
    number,
    open_binder,
    outer_binders,
    symbol,
)

_MAX_SHIFT = 6


def _ratio_of_powers(space: Workspace, body: Term, k: Term) -> Term:
    """z, such that the body's factors with k in an exponent are a multiple of `z**k`."""
    ratio = ONE
    for factor in body.factors:
        base, exponent = (formula("E"), factor.argument) if factor.head == "exp" else factor.base_and_exponent
        if base.head == "pow" and base.exponent.has(k) and not exponent.has(k):
            base, exponent = base.base, base.exponent * exponent
        if exponent.has(k) and not base.has(k):
            ratio *= base ** space.tidy(at(exponent, k, k + 1) - exponent)
    return space.tidy(ratio)


def _parameters(space: Workspace, name: str, binder: Term, body: Term, k: Term) -> list[Term]:
    factors = moving_factors(space, space.element(body), k).moving
    if name == "negative-binomial":
        return [
            s
            for base, e in factors.items()
            if base.head == "gamma" and e == ONE
            if (s := shift_of(space, base.argument, k))
        ]
    if name == "polylogarithm":
        return [space.tidy(-factors[k])] if k in factors and not space.knows("e >= -1", e=factors[k]) else []
    _, last = binder.ends
    return [last if name == "binomial" else ZERO]


def by_classical_series(space: Workspace, binder: Term) -> Theorem:
    (body, k), (first, last) = open_binder(binder, space.taken), binder.ends
    if first.integer is None or not 0 <= first.integer <= _MAX_SHIFT:
        raise NoAnswer(f"{binder} is not a classical series")
    inside = space.assuming(*in_range(k, first, last))
    z = _ratio_of_powers(inside, body, k)
    for name, series in power_series.SERIES.items():
        start = int(series.first)
        if (series.last == "oo") != (last == INFINITY) or first.integer < start:
            continue
        for a in _parameters(inside, name, binder, body, k):
            with suppress(NoAnswer):
                standard = formula(series.coefficient, a=a, k=k) * z**k
                parts = power_logs(inside, inside.element(body / standard), k)
                if parts and all(logs == 0 and (p.integer or 0) >= 0 and p.integer is not None for _, p, logs in parts):
                    values = [space.apply(power_series.power_series, name, a, z, p.integer, k) for _, p, _ in parts]
                    return _combined(space, binder, [c for c, _, _ in parts], values)
    raise NoAnswer(f"{binder} is not a classical series")


def _combined(space: Workspace, binder: Term, coefficients: list[Term], values: list[Theorem]) -> Theorem:
    wholes = [rewrite_of(value).term for value in values]
    if wholes == [binder] and coefficients == [ONE]:
        return values[0]
    (own_first, _), (standard_first, _) = binder.ends, wholes[0].ends
    if standard_first != own_first:
        values = [space.apply(sums.drop_terms, value, own_first) for value in values]
    combination = tuple((c, rewrite_of(value).term) for c, value in zip(coefficients, values, strict=True))
    return joined(space, space.apply(integrals.linearity, binder, combination, ()), values)


def by_power_of_zero(space: Workspace, binder: Term) -> Theorem:
    """A factor `0**e` leaves only the term at which e is 0, if that is the first or the last."""
    (body, k), (first, last) = open_binder(binder, space.taken), binder.ends
    for base, exponent in (factor.base_and_exponent for factor in body.factors):
        if not exponent.has(k) or base.has(k) or outer_binders(base) or not space.element(base).is_zero:
            continue
        for end, start in ((first, first + 1), (last, last)):
            if not is_infinite(end) and space.element(at(exponent, k, end)).is_zero:
                return space.apply(sums.split_sum, binder, start)
        return space.apply(integrals.linearity, binder, ((ONE, make("Sum", ZERO, k, first, last)),), ())
    raise NoAnswer(f"{binder} has no power of 0")


def _partial_sums(inside: Workspace, body: Term, k: Term) -> Iterator[Term]:
    for summand in body.summands if len(body.summands) == 2 else ():
        yield from (-summand, at(summand, k, k - 1))
    if body.head == "log":
        yield from (make("log", partial) for partial in _partial_products(inside, body.argument, k))
    yield from _by_gosper(inside, body, k)
    yield from _by_polygamma(inside, body, k)
    yield from _by_parts(inside, body, k)
    yield from _by_hurwitz(inside, body, k)
    yield from _by_summands(inside, body, k)


def _rational_partial(inside: Workspace, body: Term, k: Term) -> Term | None:
    return next(chain(_by_gosper(inside, body, k), _by_polygamma(inside, body, k)), None)


def _by_summands(inside: Workspace, body: Term, k: Term) -> Iterator[Term]:
    """Terms of several kinds, such as `k + k/2**k`, are summed one kind at a time."""
    element = inside.element(body)
    kinds = [i for i in inside.context.forms.varying(element.numerator, k) if i not in inside.element(k).generators]
    parts = groups(inside, element, kinds)
    partials = [_rational_partial(inside, inside.term(part), k) for part in parts] if len(parts) > 1 else [None]
    if None not in partials:
        yield add(*filter(None, partials))


def _by_parts(inside: Workspace, body: Term, k: Term) -> Iterator[Term]:
    """A polynomial in the digamma function of k: its highest power is summed by parts, and then the next."""
    digamma, total = make("polygamma", 0, k), ZERO
    if not any(part.head in ("harmonic", "digamma", "polygamma") for part in body.walk()):
        return
    (place,) = inside.element(digamma).generators
    for _ in range(_MAX_SHIFT):
        if (element := inside.element(body)).is_zero:
            yield total
            return
        (degree,), leading = max(element.coefficients([place]).items(), key=lambda pair: pair[0])
        partial = _rational_partial(inside, inside.term(leading), k) if degree else _of_pieces(inside, body, k)
        if partial is None:
            return
        parts = inside.element(partial).coefficients([place]).items()
        step = add(
            *(
                inside.term(c) * digamma ** (degree + j) / (degree + 1) ** j if degree + j else inside.term(c)
                for (j,), c in parts
            )
        )
        total, body = total + step, inside.tidy(body - at(step, k, k + 1) + step)


def _of_pieces(inside: Workspace, body: Term, k: Term) -> Term | None:
    found = _rational_partial(inside, body, k)
    return found if found is not None else next(_by_hurwitz(inside, body, k), None)


def _by_hurwitz(inside: Workspace, body: Term, k: Term) -> Iterator[Term]:
    """Powers and logarithms are differences of Hurwitz's zeta function, and what is left may be hypergeometric."""
    partials, rest = [], []
    for summand in (part for term in body.summands for part in summands(inside, term, k)):
        parts = power_logs(inside, inside.element(summand), k)
        if not parts or any(p.integer is not None and not j for _, p, j in parts):
            rest.append(summand)
            continue
        for c, p, j in parts:
            zeta = make("stieltjes", j, k) if p == MINUS_ONE else make("zeta_derivative", j, -p, k) * (-1) ** j
            partials.append(-c * zeta)
    if partials and (other := _rational_partial(inside, inside.tidy(add(*rest)), k) if rest else ZERO) is not None:
        yield add(*partials, other)


def _by_gosper(inside: Workspace, body: Term, k: Term) -> Iterator[Term]:
    if (found := multiplier(inside, body, k)) is not None:
        yield found * body


def _shifts(inside: Workspace, bases: Collection[Term], k: Term) -> dict[Term, Term] | None:
    """For each base, a such that it is a multiple of k + a. None unless all are."""
    shifts = {base: shift for base in bases if (shift := shift_of(inside, base, k)) is not None}
    return shifts if len(shifts) == len(bases) else None


def _by_polygamma(inside: Workspace, body: Term, k: Term) -> Iterator[Term]:
    """A rational function with linear factors below: each partial fraction is a difference of polygamma functions."""
    element = inside.element(body)
    if inside.context.forms.varying(element, k) != inside.element(k).generators:
        return
    shifts = _shifts(inside, moving_factors(inside, element.denominator, k).moving, k) or {}
    total, rest, outside = ZERO, body, inside.without(k)
    for shift in shifts.values():
        for power, coefficient in laurent_part(outside.context, body, k, -shift, -1).items():
            value, order = outside.term(coefficient), -power - 1
            total += value * make("polygamma", order, k + shift) * fmpq((-1) ** order, factorial(order))
            rest -= value * (k + shift) ** power
    if total != ZERO:
        yield total + next(_by_gosper(inside, inside.tidy(rest), k), ZERO)


def _partial_products(inside: Workspace, body: Term, k: Term) -> Iterator[Term]:
    """Each linear factor gives a gamma function."""
    constant, factors = moving_factors(inside, inside.element(body), k)
    if (shifts := _shifts(inside, factors, k)) is not None:
        slopes = (inside.tidy(base / (k + shift)) ** factors[base] for base, shift in shifts.items())
        gammas = (make("gamma", k + shift) ** factors[base] for base, shift in shifts.items())
        ratio = inside.tidy(mul(constant, *slopes))
        yield mul(ONE if ratio == ONE else ratio**k, *gammas)


def by_telescoping(space: Workspace, binder: Term) -> Theorem:
    (body, k), (first, last) = open_binder(binder, space.taken), binder.ends
    failure = NoAnswer(f"{binder} does not telescope")
    if is_infinite(first):
        raise failure
    inside = space.assuming(*in_range(k, first, last))
    for partial in (_partial_sums if binder.head == "Sum" else _partial_products)(inside, body, k):
        if last != INFINITY and any(part.head in ("zeta_derivative", "stieltjes") for part in partial.walk()):
            continue  # for a finite sum, that is only another name
        for form in dict.fromkeys((partial, inside.tidy(partial))):
            try:
                return space.apply(induction.telescope, binder, k, form)
            except NoAnswer as error:
                failure = error
    raise failure


def by_recurrence(space: Workspace, binder: Term, value: Term) -> Theorem:
    """A proof that a sum of hypergeometric terms in n and k equals a given value."""
    (body, k), (first, last) = open_binder(binder, space.taken | value.free), binder.ends
    failure = NoAnswer(f"no recurrence for {binder} was found")
    for n in map(symbol, sorted(last.free & body.free)):
        start = space.context.ranges.of(n).lower
        if start is None:
            continue
        inside = space.assuming(*in_range(k, first, last - 1))
        ratio = ZERO if value == ZERO else space.tidy(at(value, n, n + 1) / value)
        for mate in _by_gosper(inside, inside.tidy(at(body, n, n + 1) / body - ratio) * body, k):
            with suppress(NoAnswer):
                mate = space.assuming(Relation(k, "in"), *in_range(k, first, last)).tidy(mate)
            try:
                return space.apply(induction.wilf_zeilberger, binder, n, number(start), k, ratio, mate, value)
            except NoAnswer as error:
                failure = error
    raise failure


def by_residues(space: Workspace, binder: Term) -> Theorem:
    """A rational function with poles off the real line."""
    (body, k), (first, last) = open_binder(binder, space.taken), binder.ends
    element = space.assuming(Relation(k, "in")).context.simplify(body)
    top, bottom = (space.term(part) for part in (space.element(element).numerator, space.element(element).denominator))
    rational = is_polynomial(top, k) and is_polynomial(bottom, k) and bottom.has(k)
    symmetric = is_infinite(first) or space.element(body - at(body, k, -k)).is_zero
    if not (rational and symmetric and last == INFINITY and space.search.may_ask_sympy(body)):
        raise NoAnswer(f"{binder} is not the sum of a rational function over the integers")
    from asymptotix.search.symbolic.proposals import roots  # loads SymPy

    poles = roots(bottom, k, space.context)
    monic = mul(*((k - pole) ** order for pole, order in poles))
    return space.apply(series_tests.sum_by_residues, binder, k, top * space.tidy(monic / bottom), poles)
