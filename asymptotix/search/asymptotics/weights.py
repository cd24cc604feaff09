"""Recognising the weights of Dirichlet series, and sums that have closed forms through them."""

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import as_line, moving_factors, summands
from asymptotix.search.asymptotics.substitutions import joined
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.trusted.kernel.rules import integrals, sums
from asymptotix.trusted.kernel.rules.sums import Weights
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    E,
    Term,
    at,
    make,
    open_binder,
)


def over_range(space: Workspace, k: Term, first: Term) -> Workspace:
    return space.assuming(*in_range(k, first, INFINITY))


def shift_of(space: Workspace, base: Term, k: Term) -> Term | None:
    """a, if the base is a multiple of k + a."""
    if (line := as_line(space, space.element(base), k)) is None:
        return None
    slope, level = line
    return space.term(level / slope)


def as_weights(space: Workspace, term: Term, k: Term, first: Term, shift: Term | None) -> list[tuple[Term, Weights]]:
    """The term as a combination of weights, in powers of k + shift, or geometric if there is no shift."""
    sign, found = MINUS_ONE**k, []
    signs = space.element(sign)
    element = space.element(term)
    for (odd,), part in element.coefficients(signs.generators).items():
        if space.context.forms.varying(part.denominator, k) and set(signs.generators) & set(part.generators):
            raise NoAnswer(f"{term} is not the weight of a known Dirichlet series")
        v = space.fresh("v", term, first, shift or k)
        inner = space.without(k).assuming(Relation(v, ">", ZERO))
        shifted = at(space.term(part), k, v if shift is None else v - shift)
        for summand in summands(inner, shifted, v):
            coefficient, factors = moving_factors(inner, inner.element(summand), v)
            logs = factors.pop(v if shift is None else make("log", v), ZERO).integer
            exponent = inner.tidy(factors.pop(E, ZERO) / v) if shift is None else factors.pop(v, ZERO)
            if factors or logs is None or logs < 0 or exponent.has(v):
                raise NoAnswer(f"{term} is not the weight of a known Dirichlet series")
            found.append((coefficient, Weights(shift is None, bool(odd), first, shift or ZERO, exponent, logs)))
    return found


def to_one_sided(space: Workspace, binder: Term) -> Theorem | None:
    """A rewrite of a sum that starts at -oo as sums that end at oo."""
    first, last = binder.ends
    if first != MINUS_INFINITY:
        return None
    if last != INFINITY:
        return space.apply(sums.reflect_sum, binder)
    split = space.apply(sums.split_sum, binder, ZERO)
    negative_part, _ = rewrite_of(split).replacement.args
    return joined(space, split, [space.apply(sums.reflect_sum, negative_part)])


def dirichlet_sum(space: Workspace, binder: Term) -> Theorem:
    if (reflected := to_one_sided(space, binder)) is not None:
        return reflected
    (body, k), (first, last) = open_binder(binder, space.taken), binder.ends
    if last != INFINITY:
        raise NoAnswer(f"no rule evaluates {binder}")
    inside = over_range(space, k, first)
    bases = [base for base in moving_factors(inside, inside.element(body), k).moving if base != E]
    shifts = [shift_of(inside, base.argument if base.head == "log" else base, k) for base in bases]
    failure = NoAnswer(f"no rule evaluates {binder}")
    for shift in dict.fromkeys([*shifts, None]):
        try:
            parts = as_weights(inside, body, k, first, shift)
            values = [space.apply(sums.dirichlet_value, weights, k) for _, weights in parts]
        except NoAnswer as error:
            failure = error
            continue
        combination = tuple((c, rewrite_of(value).term) for (c, _), value in zip(parts, values, strict=True))
        if combination == ((ONE, binder),):
            return values[0]
        return joined(space, space.apply(integrals.linearity, binder, combination, ()), values)
    raise failure
