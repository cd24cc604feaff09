"""Upper bounds on a coefficient of a positive series, by its value at or near the saddle point."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.analysis.derivative import differentiate
from asymptotix.asymptotics.equations import real_roots
from asymptotix.asymptotics.expansions import ExpansionSearch
from asymptotix.asymptotics.saddles import saddle_of
from asymptotix.asymptotics.workspace import Workspace
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules import enclosures, saddles
from asymptotix.kernel.summands import factors_of
from asymptotix.kernel.theorems import Theorem
from asymptotix.prover.probing import seems_false
from asymptotix.prover.restating import INEQUALITIES
from asymptotix.prover.tilting import bounds_from_above, through_bound, with_part
from asymptotix.syntax.conditions import Approach, Relation
from asymptotix.syntax.terms import INFINITY, ONE, ZERO, Term, add, at, open_binder, outer_binders, symbol


def _radii(space: Workspace, goal: Relation, binder: Term) -> Iterator[Term]:
    """Bases of powers that the goal names, the exact saddle point, the first terms of its series, and 1."""
    (function, z), n = open_binder(binder, space.taken), binder.args[2]
    for part in goal.difference.walk(into_binders=False):
        base, exponent = part.base_and_exponent
        if part.head == "pow" and exponent.free & n.free:
            yield from (base, 1 / base)
    slope = z * differentiate(add(*(factor.logarithm for factor in factors_of(function, z))), z) - n
    yield from real_roots(space.assuming(Relation(z, ">")), slope, z)
    for name in sorted(n.free):
        with suppress(NoAnswer):
            if found := saddle_of(ExpansionSearch(space, Approach.to(symbol(name), INFINITY), binder).setting, binder):
                yield from (add(*found[0].summands[:count]) for count in range(1, len(found[0].summands) + 1))
    yield ONE


def by_saddle_bound(space: Workspace, goal: Relation) -> Theorem | None:
    binders = outer_binders(goal.difference)
    if goal.op not in INEQUALITIES or [binder.head for binder in binders] != ["Coeff"]:
        return None
    (binder,), failure = binders, None
    from_above = bounds_from_above(space, goal, binder)
    for radius in _radii(space, goal, binder):
        value = at(binder.args[0], binder.args[1], radius) / radius ** binder.args[2] if from_above else ZERO
        if not seems_false(space, enough := with_part(goal, binder, value)):
            try:
                bounds = space.apply(saddles.saddle_bound, binder, radius)
                if not from_above:
                    return space.apply(enclosures.within_bounds, goal, (bounds,))
                return through_bound(space, goal, bounds, enough)
            except NoAnswer as error:
                failure = error
    raise failure or NoAnswer(f"no saddle-point bound on {binder} is small enough")
