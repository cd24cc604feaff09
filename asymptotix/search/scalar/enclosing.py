"""Numerical bounds on integrals and infinite sums that have no closed form and no parameter."""

from contextlib import suppress

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.search.scalar.probing import Falsified, in_closed_form
from asymptotix.trusted.analysis.depths import TooEarly, TooShallow
from asymptotix.trusted.analysis.enclosure import enclose, precision, truth_of
from asymptotix.trusted.analysis.taylor import taylor
from asymptotix.trusted.arithmetic.balls import Ball
from asymptotix.trusted.kernel.rules import enclosures, series_tests
from asymptotix.trusted.kernel.statements import Bounds
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_ONE,
    ZERO,
    Term,
    is_infinite,
    number,
    open_binder,
    outer_binders,
    replace,
    symbol,
)

_ACCURACIES = (14, 40, 90)
_SUMMATIONS = ((32, 128, 6), (200, 400, 16), (1200, 4200, 4))  # terms, bits, depth
_BITS = 5000


def _threshold(space: Workspace, body: Term, approach: Approach, accuracy: int) -> Term:
    """0 at an end where the integrand is analytic, and else a threshold beyond which its integral is negligible."""
    centre = None if is_infinite(approach.point) else enclose(approach.point, 128)
    with precision(128):
        if centre is not None and taylor(body, approach.variable, {approach.variable.name: centre}, 2):
            return ZERO
        for exponent in (2, 3, 4, 6, 9, 14, 22, 36, 60, 100, 170, 300, 600):
            with suppress(TooEarly, TooShallow):
                if enclosures.tail_integral(body, approach, fmpq(2) ** exponent, 6) < fmpq(2) ** -accuracy:
                    return number(2**exponent)
    raise NoAnswer(f"no bound on the integral of {body} was found as {approach}")


def _enclosure(space: Workspace, binder: Term, level: int) -> Theorem:
    body, t = open_binder(binder, space.taken)
    if binder.head == "Integral":
        accuracy = _ACCURACIES[level]
        ends = (Approach.to(t, end, side) for end, side in zip(binder.ends, (1, -1), strict=True))
        return space.apply(
            enclosures.quadrature, binder, tuple(_threshold(space, body, e, accuracy) for e in ends), accuracy, 6
        )
    if binder.head != "Sum":
        raise NoAnswer(f"no rule encloses {binder}")
    first, last = binder.ends
    if last != INFINITY:
        raise NoAnswer(f"no rule encloses {binder}")
    terms, bits, depth = _SUMMATIONS[level]
    start = max(first.integer or 0, 0) + terms
    size = space.assuming(Relation(t, "in"), Relation(t, ">=", number(start))).tidy(body / MINUS_ONE**t)
    bases = (base for base, _ in (part.base_and_exponent for part in body.factors))
    if MINUS_ONE**t not in size.walk() and MINUS_ONE in bases:
        return space.apply(series_tests.alternating_sum, binder, size, 2 * (start // 2))
    try:
        return space.apply(enclosures.summation, binder, start, bits, depth)
    except NoAnswer:
        return space.apply(enclosures.integral_test, binder, start * 12)


def bounds_of(theorem: Theorem) -> Bounds:
    assert isinstance(theorem.statement, Bounds)
    return theorem.statement


def open_binders(space: Workspace, goal: Relation) -> list[Term]:
    """The goal's integrals and sums that have no closed form, and that balls do not evaluate as they stand."""

    def is_open(binder: Term) -> bool:
        return bool(outer_binders(in_closed_form(space, Relation(binder, "==")).left))

    return [b for b in outer_binders(goal.difference) if b.head in ("Integral", "Sum", "Product") and is_open(b)]


def enclosed(space: Workspace, binder: Term, level: int) -> Theorem:
    """Bounds on the binder, through a rewrite if it must be brought to a form that the rules enclose."""
    first, *_ = binder.outer
    needs_rewrite = binder.head == "Product" or is_infinite(first)
    rewrite = space.search.rewrite(space.hypotheses, binder) if needs_rewrite else None
    if rewrite is None or binder.head == "Integral":
        return _enclosure(space, binder, level)
    parts = tuple(_enclosure(space, part, level) for part in outer_binders(rewrite_of(rewrite).replacement))
    return space.apply(enclosures.rewritten_bounds, rewrite, parts)


def _as_balls(known: tuple[Theorem, ...]) -> tuple[dict[Term, Term], dict[str, arb]]:
    """A name for each enclosed binder, and its ball."""
    names = {bounds_of(theorem).term: symbol(f"binder {place}") for place, theorem in enumerate(known)}
    with precision(_BITS):
        bounds = map(bounds_of, known)
        return names, {names[b.term].name: arb(b.lower.value or 0).union(arb(b.upper.value or 0)) for b in bounds}


def value_by_enclosure(space: Workspace, term: Term, level: int) -> Ball | None:
    names, balls = _as_balls(tuple(enclosed(space, binder, level) for binder in outer_binders(term)))
    return enclose(replace(term, names), _BITS, balls)


def truth_by_enclosure(
    space: Workspace, goal: Relation, binders: list[Term], level: int
) -> tuple[bool | None, tuple[Theorem, ...]]:
    """What enclosures of some binders say of a relation, and those enclosures."""
    known = tuple(enclosed(space, binder, level) for binder in binders)
    names, balls = _as_balls(known)
    plain = in_closed_form(space, Relation(replace(goal.left, names), goal.op, replace(goal.right, names)))
    return None if goal.free else truth_of(plain, _BITS, balls), known


def by_enclosure(space: Workspace, goal: Relation) -> Theorem | None:
    binders = open_binders(space, goal)
    if not binders or any(binder.free for binder in binders) or goal.op == "==":
        return None
    for level in range(len(_ACCURACIES)):
        truth, known = truth_by_enclosure(space, goal, binders, level)
        if truth is False:
            raise Falsified(f"{goal} is false")
        if truth or goal.free:
            with suppress(NoAnswer):
                return space.apply(enclosures.within_bounds, goal, known)
    raise NoAnswer(f"enclosures of {binders[0]} are too wide to decide")
