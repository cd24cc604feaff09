"""The range of one symbol under the hypotheses, and the special points of a term inside it."""

from contextlib import suppress

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import moving_factors, solutions
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.probing import ends_of, signs_seen
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.conditions import NEGATIVE, NULL, POSITIVE, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Term,
    at,
    make,
    number,
    outer_binders,
    symbol,
)


def variables_of(goal: Relation) -> list[Term]:
    """The goal's symbols, those that occur least often first."""
    parts = list(goal.difference.walk())
    return sorted(map(symbol, sorted(goal.free)), key=parts.count)


def span_of(space: Workspace, x: Term, *, constant: bool = False) -> tuple[Term, Term]:
    """The tightest lower and upper ends that the hypotheses evidently give. They may be infinite."""
    context, interval = space.context, space.context.ranges.of(x)
    stated = [end for h in space.hypotheses if x.name in h.free for end in ends_of(h, x.name)]
    stated = [
        end for end in stated if not (constant and end.free) and context.holds_evidently(Relation(end, "<=", end))
    ]
    stated.sort(key=lambda end: bool(end.free))  # of two that do not compare, the later is taken

    def tightest(weak: str, strict: str, bound: fmpq | None, infinity: Term) -> Term:
        best = infinity if bound is None else number(bound)
        for end in stated:
            if context.follows(Relation(x, weak, end)) and (
                best == infinity or not context.follows(Relation(best, strict, end)) or _is_rounding(best, end)
            ):
                best = end
        return best

    return tightest(">=", ">", interval.lower, MINUS_INFINITY), tightest("<=", "<", interval.upper, INFINITY)


def _is_rounding(bound: Term, end: Term) -> bool:
    return end.value is None and bound.value is not None and bound.value.q > 1 << 40


def zeros_of(space: Workspace, term: Term, x: Term) -> list[Term]:
    """Terms for x at which the term seems to vanish: found by solving its factors, or by trying likely values."""
    found: list[Term] = []
    with suppress(NoAnswer):
        for base in moving_factors(space, space.element(term).numerator, x).moving:
            has_logarithm = any(part.head == "log" for part in base.walk())
            for equation in (base, make("exp", base) - 1) if has_logarithm else (base,):
                with suppress(NoAnswer):
                    found += map(space.tidy, solutions(space, space.tidy(equation), x, ZERO))
    likely = [ZERO, ONE, formula("1/2"), *map(symbol, sorted(term.free - x.free))]
    for part in term.walk(into_binders=False):
        if part.has(x) and part.head in ("log", "exp"):
            with suppress(NoAnswer):
                likely += map(space.tidy, solutions(space, part.argument, x, ONE if part.head == "log" else ZERO))
    rest = space.without(x) if not term.free - x.free else space
    return [
        p
        for p in dict.fromkeys(found + likely)
        if not p.has(x) and not outer_binders(p) and signs_seen(rest, at(term, x, p)) == NULL
    ]


def is_inside(space: Workspace, x: Term, point: Term) -> bool:
    """Whether x seems to take values on both sides of the point."""
    if not point.free:
        return not any(space.context.follows(Relation(x, op, point)) for op in ("<=", ">="))
    both = POSITIVE | NEGATIVE
    return signs_seen(space, x - point) & both == both
