"""Upper bounds on a coefficient of a positive series, by its value at or near the saddle point."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.equations import real_roots
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.asymptotics.saddles import saddle_of
from asymptotix.search.asymptotics.workspace import Workspace, first_answer
from asymptotix.search.scalar.goals import side_with
from asymptotix.search.scalar.probing import seems_false
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules import saddles
from asymptotix.trusted.kernel.summands import factors_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, add, at, open_binder, symbol


def _radii(space: Workspace, goal: Relation, binder: Term) -> Iterator[Term]:
    """Bases of powers that the goal names, the exact saddle point, the first terms of its series, and 1."""
    (function, z), (n,) = open_binder(binder, space.taken), binder.outer
    for part in goal.difference.walk(into_binders=False):
        base, exponent = part.base_and_exponent
        if part.head == "pow" and exponent.free & n.free:
            yield from (base, 1 / base)
    slope = z * differentiate(add(*(factor.logarithm for factor in factors_of(function, z))), z) - n
    yield from real_roots(space.assuming(Relation(z, ">")), slope, z)
    for name in sorted(n.free):
        with suppress(NoAnswer):
            if found := saddle_of(ExpansionSearch(space, Approach.to(symbol(name), INFINITY), binder).setting, binder):
                radius, _ = found
                yield from (add(*radius.summands[:count]) for count in range(1, len(radius.summands) + 1))
    yield ONE


def by_saddle_bound(space: Workspace, goal: Relation) -> Theorem | None:
    if (side := side_with(space, goal, "Coeff")) is None:
        return None
    binder, (n,) = side.part, side.part.outer

    def at_radius(radius: Term) -> Theorem | None:
        value = at(binder.body, binder.variable, radius) / radius**n if side.sign > 0 else ZERO
        if seems_false(space, side.remaining(value)):
            return None
        return side.through_bounds(space, value, space.apply(saddles.saddle_bound, binder, radius))

    if (theorem := first_answer(at_radius, _radii(space, goal, binder))) is None:
        raise NoAnswer(f"no saddle-point bound on {binder} is small enough")
    return theorem
