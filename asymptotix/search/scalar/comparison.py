"""Integrals and sums with no closed form: comparison and convergence."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, pairwise

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import gaps, solutions
from asymptotix.search.asymptotics.substitutions import new_integral, substituted
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.enclosing import open_binders
from asymptotix.search.scalar.goals import INEQUALITIES
from asymptotix.search.scalar.probing import in_closed_form, seems_false, signs_seen
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import convergence, enclosures, integrals, logic, series_tests
from asymptotix.trusted.kernel.strips import in_span, is_below
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, POSITIVE, Approach, Relation, between
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    at,
    is_infinite,
    make,
    mul,
    open_binder,
    outer_binders,
    replace,
    symbol,
)

_MAX_MAJORANTS = 6


def bound_integral(space: Workspace, goal: Relation) -> Theorem | None:
    """A goal of the form `Abs(Integral(f)) <= Integral(g)`, over one range."""
    left, right = goal.left, goal.right
    if goal.op != "<=" or left.head != "Abs" or not left.argument.head == right.head == "Integral":
        return None
    return space.apply(integrals.integral_bound, left.argument, right)


def _is_integrable(space: Workspace, body: Term, t: Term) -> bool:
    with suppress(NoAnswer):
        return convergence.behaviour(space.context, body, Approach.to(t, INFINITY)) == 0
    return False


def factorings(inside: Workspace, body: Term) -> list[tuple[Term, ...]]:
    """The factors as typed, and those of the normal form unless that spells `Min` and `Max` out."""
    has_cases = any(part.head in ("Min", "Max") for part in body.walk())
    return [body.factors] if has_cases else list(dict.fromkeys((body.factors, inside.tidy(body).factors)))


def _majorants(space: Workspace, binder: Term) -> Iterator[Term]:
    """The binder without some factors that are at most 1, over its own range or out to infinity."""
    (body, t), (lower, upper) = open_binder(binder, space.taken), binder.ends
    inside = space.assuming(*in_span(binder.head, t, lower, upper))
    for factors in factorings(inside, body):
        small = [
            f
            for f in factors
            if f.has(t) and signs_seen(inside, f) == POSITIVE and not signs_seen(inside, f - 1) & POSITIVE
        ]
        for dropped in (d for count in range(len(small) + 1) for d in combinations(small, count)):
            rest = mul(*(factor for factor in factors if factor not in dropped))
            if upper != INFINITY and _is_integrable(space, rest, t):
                yield make(binder.head, rest, t, lower, INFINITY)
            if dropped:
                yield make(binder.head, rest, t, lower, upper)


def _forms(space: Workspace, binder: Term) -> Iterator[tuple[Theorem | None, Term]]:
    if binder.head == "Integral" and binder.ends == (ZERO, formula("pi/2")):
        u = space.fresh("uv", binder)
        forms = (
            (make(inverse, u), new_integral(space, binder, u, make(inverse, u), ZERO, ONE))
            for inverse in ("asin", "acos")
        )
        inner, new = min(forms, key=lambda pair: pair[1].size)
        yield substituted(space, binder, new, inner), new
    yield None, binder


def by_comparison(space: Workspace, goal: Relation) -> Theorem | None:
    """One integral or sum, against another of its kind or against a majorant with a closed form."""
    binders = open_binders(space, goal)
    if goal.op not in INEQUALITIES or [binder.head for binder in binders] not in (["Integral"], ["Sum"]):
        return None
    (own,) = binders

    def seems_enough(value: Term) -> bool:
        left, right = (replace(side, {own: value}) for side in (goal.left, goal.right))
        there = in_closed_form(space, Relation(left, goal.op, right))
        return not outer_binders(there.difference) and not seems_false(space, there)

    for rewrite, binder in _forms(space, own) if seems_enough(ZERO) else ():
        stated = [other for other in outer_binders(goal.difference) if other != own and other.head == binder.head]
        for upper in filter(seems_enough, [*stated, *dict.fromkeys(_majorants(space, binder))][:_MAX_MAJORANTS]):
            with suppress(NoAnswer):
                bounds = space.apply(enclosures.comparison, binder, ZERO, upper)
                bounds = space.apply(enclosures.rewritten_bounds, rewrite, (bounds,)) if rewrite else bounds
                return space.apply(enclosures.within_bounds, goal, (bounds,))
    return None


def divergence(space: Workspace, binder: Term) -> Theorem | None:
    for rule in (convergence.diverges, convergence.terms_persist):
        with suppress(NoAnswer):
            return space.apply(rule, binder)
    if binder.head == "Integral" and not binder.variable.free & (space.taken | binder.free):
        body, t, lower, upper = binder.args
        with suppress(NoAnswer):
            inner = gaps(space, body + space.assuming(*between(lower, t, upper)).tidy(body), t, lower, upper)
            with suppress(NoAnswer):
                if inner:
                    return space.apply(convergence.diverges_in_pieces, binder, tuple(inner))
            for ends in pairwise((lower, *inner, upper)) if inner else ():
                if (part := divergence(space, make("Integral", body, t, *ends))) is not None:
                    return space.apply(convergence.diverges_in_part, binder, part)
    return None


def with_infinite_side(space: Workspace, goal: Relation) -> Theorem | None:
    if not (is_infinite(goal.left) or is_infinite(goal.right)):
        return None
    side = goal.right if is_infinite(goal.left) else goal.left
    if goal.op in ("==", "!=") and (known := divergence(space, side)) is not None:
        return space.apply(convergence.infinite, goal, known)
    known_finite = tuple(
        space.apply(convergence.converges, binder) for binder in open_binders(space, Relation(side, "=="))
    )
    return space.apply(convergence.finite, goal, known_finite)


def term_by_term(space: Workspace, goal: Relation) -> Theorem | None:
    """A linear relation between integrals, or between sums, over one range."""
    closed = in_closed_form(space, goal).difference
    binders = outer_binders(closed if len(outer_binders(goal.difference)) == 1 else goal.difference)
    if goal.op == "!=" or not binders:
        return None
    first, *others = binders
    if first.head not in ("Integral", "Sum") or any((b.head, b.outer) != (first.head, first.outer) for b in others):
        return None
    scratch = Workspace(space.hypotheses, space.search)
    for binder in binders:
        scratch.context.take_as_defined(binder)
    element, zero = scratch.element(goal.difference), scratch.context.forms.field.zero
    split = element.coefficients([scratch.element(binder).generators[0] for binder in binders])
    units = [tuple(int(i == j) for i in range(len(binders))) for j in range(-1, len(binders))]
    rest, *coefficients = (scratch.term(split.get(unit, zero)) for unit in units)
    if not set(split) <= set(units) or any(map(outer_binders, (rest, *coefficients))):
        return None
    offered = [space.apply(convergence.converges, binder) for binder in binders]
    t = space.fresh(first.variable.name + "tu", rest, *coefficients, *first.ends)
    parts = tuple(zip(coefficients, binders, strict=True))
    for primitive in _primitives(space, rest, first, t):
        with suppress(NoAnswer):
            return space.apply(enclosures.termwise, goal, parts, t, primitive, offered=offered)
    return None


def _primitives(space: Workspace, rest: Term, binder: Term, t: Term) -> Iterator[Term]:
    """Ways to spread the other terms over the range: not at all, by a limit on which they depend, or evenly."""
    (lower, upper), step = binder.ends, 1 if binder.head == "Sum" else 0
    yield ZERO
    for end, sign in ((upper + step, 1), (lower, -1)):
        for x in map(symbol, sorted(end.free & rest.free)):
            yield from (at(rest, x, value) * sign for value in solutions(space, end, x, t))
    if rest != ZERO and not (is_infinite(lower) or is_infinite(upper)):
        yield rest * t / (upper - lower + step)


def by_order_of_limits(space: Workspace, goal: Relation) -> Theorem | None:
    """Cases on which limit of an integral is the larger."""
    for integral in (b for b in outer_binders(goal.difference) if b.head == "Integral"):
        lower, upper = integral.ends
        if (
            not is_below(space.context, lower, upper)
            and not is_below(space.context, upper, lower)
            and (lower - upper).free
        ):
            if upper.head == "symbol" or lower.head == "symbol":
                x, point = (upper, lower) if upper.head == "symbol" else (lower, upper)
                return space.apply(logic.pieces, goal, x, (point,))
            strict = space.context.follows(Relation(lower, ">=", upper))
            return space.apply(logic.cases, goal, Relation(lower, ">" if strict else "<", upper))
    return None


def by_empty_sums(space: Workspace, goal: Relation) -> Theorem | None:
    """The case in which a sum's range runs backwards, as it may if nothing says that its length is positive."""
    for binder in (b for b in open_binders(space, goal) if b.head == "Sum" and not any(map(is_infinite, b.ends))):
        first, last = binder.ends
        if space.context.holds_evidently(Relation(last, "<", first)):
            empty = make("Sum", binder.body, binder.variable, first, first - 1)
            known = space.apply(enclosures.comparison, binder, ZERO, empty)
            return space.apply(enclosures.within_bounds, goal, (known,))
        if signs_seen(space, last - first + 1) & NEGATIVE:
            return space.apply(logic.cases, goal, Relation(last, "<", first))
    return None


def by_integral_test(space: Workspace, goal: Relation) -> Theorem | None:
    """A monotone sum, between two integrals."""
    return _between_integrals(space, goal, open_binders(space, goal))


def by_integrals_for_powers(space: Workspace, goal: Relation) -> Theorem | None:
    """A sum of powers whose exponent is a symbol has no closed form that is of use."""
    binders = outer_binders(goal.difference)
    powers = ((binder.variable, part) for binder in binders for part in binder.body.factors if part.head == "pow")
    has_one = any(power.base.has(k) and power.exponent.free and not power.exponent.has(k) for k, power in powers)
    return _between_integrals(space, goal, binders) if has_one else None


def _between_integrals(space: Workspace, goal: Relation, binders: list[Term]) -> Theorem | None:
    if goal.op not in INEQUALITIES or [binder.head for binder in binders] != ["Sum"]:
        return None
    (binder,) = binders
    (body, k), (first, _) = open_binder(binder, space.taken), binder.ends
    trend = signs_seen(space.assuming(Relation(k, ">", first)), differentiate(body, k))
    for keep_first in (False, True) if trend in (POSITIVE, NEGATIVE) else ():
        with suppress(NoAnswer):
            bounds = space.apply(series_tests.monotone_sum, binder, trend == NEGATIVE, keep_first)
            return space.apply(enclosures.within_bounds, goal, (bounds,))
    return None
