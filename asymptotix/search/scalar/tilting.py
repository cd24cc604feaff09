"""Chernoff's device for a tail of a binomial or Poisson sum: weigh term j by `z**(j - cut)`, and sum over all j."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.goals import INEQUALITIES, Side, side_of, side_with
from asymptotix.search.scalar.probing import seems_false, signs_seen
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import enclosures, logic
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, POSITIVE, Relation
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, at, make, open_binder, outer_binders, replace

# Values of z, for terms that are binomial(n, j)*r**j and a cut at m: none, Sauer's, the multiplicative one, the best,
# and Hoeffding's.
_TILTS = ["1", "m/(n*r)", "m*(1 + r)/(n*r)", "m/((n - m)*r)", "exp(4*(m/n - r/(1 + r)))"]
_POISSON_TILTS = ["1", "m/r"]  # for terms that are r**j/factorial(j)


def _tilted(space: Workspace, binder: Term) -> Iterator[tuple[Term, Term]]:
    """Sums that seem to dominate the binder, each with its value."""
    (body, j), (first, last) = open_binder(binder, space.taken), binder.ends
    tops = [n for n, index in (part.args for part in body.factors if part.head == "binomial") if index == j]
    if len(tops) == 1 and not (n := tops[0]).has(j):
        weight, tilts, total = make("binomial", n, j), _TILTS, "(1 + x)**n"
    elif (weight := 1 / make("factorial", j)) in body.factors:
        n, tilts, total = INFINITY, _POISSON_TILTS, "exp(x)"
    else:
        return
    rest = space.assuming(*in_range(j, ZERO, n)).tidy(replace(body, {weight: ONE}))
    ratio = space.tidy(at(rest, j, j + 1) / rest)
    cut, wrong = (last, POSITIVE) if first == ZERO else (first, NEGATIVE) if last == n else (first, 0)
    for text in () if ratio.has(j) or cut == INFINITY else tilts:
        with suppress(NoAnswer):
            z = space.tidy(formula(text, m=cut, n=n, r=ratio))
            if z == ONE or first == last or (wrong and not signs_seen(space, z - 1) & wrong):
                value = at(rest, j, 0) * formula(total, x=ratio * z, n=n) * z**-cut
                yield make("Sum", body * z ** (j - cut) if z != ONE else body, j, 0, n), value


def _bound_tail(space: Workspace, side: Side | None, binder: Term) -> Theorem | None:
    """Bound a part of the goal, which is equal to the binder."""
    if side is None or side.sign < 0 or not side.goal.free or seems_false(space, side.remaining(ZERO)):
        return None
    stated, goal = side.goal, side.remaining(binder)
    for upper, value in _tilted(space, binder):
        if seems_false(space, side.remaining(value)):
            continue
        _, last = upper.ends
        if (end := _singular_end(space, binder, value, last)) is not None:
            return space.apply(logic.pieces, stated, end.left, (end.right,))
        with suppress(NoAnswer):
            known = space.apply(enclosures.comparison, binder, ZERO, upper)
            theorem = Side(goal, binder, 1).through_bounds(space, value, known)
            return theorem if goal == stated else space.apply(logic.product, stated, (goal,), offered=[theorem])
    return None


def _singular_end(space: Workspace, binder: Term, value: Term, n: Term) -> Relation | None:
    """An allowed end of the cut's range at which the tilted sum is undefined."""
    first, last = binder.ends
    cut = last if first == ZERO else first
    for end in (end for end in (ZERO, n) if cut.head == "symbol" and not end.has(cut) and end != INFINITY):
        is_defined = Relation(value, "<=", value).substitute({cut.name: end})
        is_allowed = not space.context.holds_evidently(Relation(cut, "!=", end))
        if is_allowed and not logic.with_value(space.context, cut, end).holds_evidently(is_defined):
            return Relation(cut, "==", end)
    return None


def by_tilting_a_sum(space: Workspace, goal: Relation) -> Theorem | None:
    side = side_with(space, goal, "Sum")
    return None if side is None else _bound_tail(space, side, side.part)


def by_tilting_a_term(space: Workspace, goal: Relation) -> Theorem | None:
    """A binomial coefficient of two symbols is a sum of one term."""
    terms = {part for part in goal.difference.walk(into_binders=False) if part.head == "binomial"}
    if goal.op not in INEQUALITIES or len(terms) != 1 or outer_binders(goal.difference):
        return None
    (term,) = terms
    (n, k), j = term.args, space.fresh("ji", goal.difference)
    if not n.free - k.free or not k.free or not space.knows("n in Integers, k in Integers, 0 <= k <= n", n=n, k=k):
        return None
    return _bound_tail(space, side_of(space, goal, term), make("Sum", make("binomial", n, j), j, k, k))
