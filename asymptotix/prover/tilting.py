"""Chernoff's device for a tail of a binomial sum: weigh term j by `z**(j - cut)`, and sum over all j."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.analysis.language import formula
from asymptotix.asymptotics.workspace import Workspace
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules import enclosures, logic
from asymptotix.kernel.rules.calculus import gap_of
from asymptotix.kernel.rules.induction import in_range
from asymptotix.kernel.theorems import Theorem
from asymptotix.prover.probing import seems_false, signs_seen
from asymptotix.prover.restating import INEQUALITIES
from asymptotix.syntax.conditions import NEGATIVE, POSITIVE, Relation
from asymptotix.syntax.terms import ONE, ZERO, Term, at, make, open_binder, outer_binders, replace

# Values of z, for terms that are binomial(n, j)*r**j and a cut at m: none, Sauer's, the multiplicative one, the best,
# and Hoeffding's.
_TILTS = ("1", "m/(n*r)", "m*(1 + r)/(n*r)", "m/((n - m)*r)", "exp(4*(m/n - r/(1 + r)))")


def with_part(goal: Relation, old: Term, new: Term) -> Relation:
    return Relation(replace(goal.left, {old: new}), goal.op, replace(goal.right, {old: new}))


def _tilted(space: Workspace, binder: Term) -> Iterator[tuple[Term, Term]]:
    """Sums that seem to dominate the binder, each with its value."""
    (body, j), (first, last) = open_binder(binder, space.taken), binder.args[2:]
    choices = [part for part in body.factors if part.head == "binomial" and part.args[1] == j]
    if len(choices) != 1 or (n := choices[0].args[0]).has(j):
        return
    rest = space.assuming(*in_range(j, ZERO, n)).tidy(replace(body, {choices[0]: ONE}))
    ratio = space.tidy(at(rest, j, j + 1) / rest)
    cut, wrong = (last, POSITIVE) if first == ZERO else (first, NEGATIVE) if last == n else (first, 0)
    for text in () if ratio.has(j) else _TILTS:
        with suppress(NoAnswer):
            z = space.tidy(formula(text, m=cut, n=n, r=ratio))
            if z == ONE or first == last or (wrong and not signs_seen(space, z - 1) & wrong):
                value = at(rest, j, 0) * (1 + ratio * z) ** n * z**-cut
                yield make("Sum", body * z ** (j - cut) if z != ONE else body, j, 0, n), value


def bounds_from_above(space: Workspace, goal: Relation, part: Term) -> bool:
    """Whether the goal seems to hold with 0 for the part, and to get harder as the part grows."""
    loss = gap_of(with_part(goal, part, ZERO)) - gap_of(with_part(goal, part, ONE))
    return (
        bool(goal.free)
        and signs_seen(space, space.tidy(loss)) == POSITIVE
        and not seems_false(space, with_part(goal, part, ZERO))
    )


def _bound_tail(space: Workspace, stated: Relation, part: Term, binder: Term) -> Theorem | None:
    """Bound a part of the goal, which is equal to the binder."""
    goal = with_part(stated, part, binder)
    for upper, value in _tilted(space, binder):
        enough = with_part(goal, binder, value)
        if seems_false(space, enough):
            continue
        if (end := _singular_end(space, binder, value, upper.args[3])) is not None:
            return space.apply(logic.pieces, stated, end.left, (end.right,))
        with suppress(NoAnswer):
            theorem = through_bound(space, goal, space.apply(enclosures.comparison, binder, ZERO, upper), enough)
            return theorem if goal == stated else space.apply(logic.product, stated, (goal,), offered=[theorem])
    return None


def _singular_end(space: Workspace, binder: Term, value: Term, n: Term) -> Relation | None:
    """An allowed end of the cut's range at which the tilted sum is undefined."""
    cut = binder.args[3 if binder.args[2] == ZERO else 2]
    for end in (Relation(cut, "==", end) for end in (ZERO, n) if cut.head == "symbol" and not end.has(cut)):
        there = Relation(value, "<=", value).substitute({cut.name: end.right})
        if not space.context.holds_evidently(end.opposite()) and not logic.with_value(
            space.context, cut, end.right
        ).holds_evidently(there):
            return end
    return None


def through_bound(space: Workspace, goal: Relation, bounds: Theorem, enough: Relation) -> Theorem:
    """Put the bound in for the sum. What is then left is a goal of its own, with no unknown in it."""
    on_left = enough.right == goal.right
    middle, weak = enough.left if on_left else enough.right, goal.op[0] + "="
    link = Relation(goal.left, weak, middle) if on_left else Relation(middle, weak, goal.right)
    offered = [space.apply(enclosures.within_bounds, link, (bounds,))]
    return space.apply(logic.through, goal, middle, not on_left, offered=offered)


def by_tilting_a_sum(space: Workspace, goal: Relation) -> Theorem | None:
    binders = outer_binders(goal.difference)
    if goal.op not in INEQUALITIES or [binder.head for binder in binders] != ["Sum"]:
        return None
    return _bound_tail(space, goal, binders[0], binders[0]) if bounds_from_above(space, goal, binders[0]) else None


def by_tilting_a_term(space: Workspace, goal: Relation) -> Theorem | None:
    """A binomial coefficient of two symbols is a sum of one term."""
    terms = {part for part in goal.difference.walk(into_binders=False) if part.head == "binomial"}
    if goal.op not in INEQUALITIES or len(terms) != 1 or outer_binders(goal.difference):
        return None
    (term,) = terms
    (n, k), j = term.args, space.fresh("ji", goal.difference)
    if not n.free - k.free or not k.free or not space.knows("n in Integers, k in Integers, 0 <= k <= n", n=n, k=k):
        return None
    binder = make("Sum", make("binomial", n, j), j, k, k)
    return _bound_tail(space, goal, term, binder) if bounds_from_above(space, goal, term) else None
