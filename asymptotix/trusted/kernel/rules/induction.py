"""Induction, and sums that telescope."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.ranges import is_real_binder
from asymptotix.trusted.kernel.rules.evaluation import body_at, limit_of, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.statements import Rewrite
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    Term,
    add,
    at,
    fresh_symbol,
    is_infinite,
    mul,
    open_binder,
    outer_binders,
    replace,
)

MAX_NEW_TERMS = 8


def growth_of_range(context: Context, binder: Term, n: Term) -> int:
    """By how many terms a sum or product grows when n grows by 1. Only its last index may depend on n."""
    first, last = binder.ends
    count = None if is_infinite(last) else context.value(at(last, n, n + 1) - last).integer
    if first.has(n) or is_infinite(first) or count is None or not 0 <= count <= MAX_NEW_TERMS:
        raise NoAnswer(f"the range of {binder} does not grow by a few terms with {n}")
    context.require(Relation(first, "in"), Relation(last, "in"), Relation(last, ">=", first - 1))
    return count


def _base_and_step(scope: Scope, n: Term, start: Term, end: Term) -> tuple[Context, Context]:
    """The hypotheses of the base and of the step, for an integer that the hypotheses keep between two ends."""
    if n.head != "symbol" or start.has(n) or end.has(n):
        raise NoAnswer("the ends must be free of the variable")
    scope.require(Relation(n, "in"), Relation(start, "in"), Relation(n, ">=", start))
    ordered: Conditions = ()
    last_step = INFINITY
    if end != INFINITY:
        scope.require(Relation(n, "<=", end))
        ordered, last_step = (Relation(start, "<=", end),), end - 1
    outside = scope.without(n).assuming(*ordered)
    return outside, outside.assuming(*in_range(n, start, last_step))


@rule
def induction(scope: Scope, goal: Relation, n: Term, start: Term, end: Term) -> Relation:
    """What holds at an integer, and passes from each integer to the next up to `end`, holds for all of them.

    In the step, a sum or product that ends at n is an unknown, and the next one is that unknown with its new terms.
    """
    outside, step = _base_and_step(scope, n, start, end)
    outside.require(goal.substitute({n.name: start}))
    taken, now, then = {*step.symbols, *goal.free}, {}, {}
    for binder in outer_binders(goal.difference):
        if binder.head in ("Sum", "Product") and binder.has(n):
            body, index = open_binder(binder, frozenset(taken))
            if body.has(n) or not is_real_binder(binder):
                raise NoAnswer(f"the terms of {binder} depend on {n}, or may not be real")
            stem, combine = ("S", add) if binder.head == "Sum" else ("P", mul)
            now[binder] = fresh_symbol(stem, taken)
            taken.add(now[binder].name)
            _, last = binder.ends
            new = [at(body, index, last + j + 1) for j in range(growth_of_range(step, binder, n))]
            then[at(binder, n, n + 1)] = combine(now[binder], *new)
    following = goal.substitute({n.name: n + 1})
    hypothesis = Relation(replace(goal.left, now), goal.op, replace(goal.right, now))
    step.assuming(hypothesis).require(Relation(replace(following.left, then), goal.op, replace(following.right, then)))
    scope.say("This is the base and the step of an induction on {} from {}.", n, start)
    if now:
        scope.say("In the step, {}.", [Relation(name, "==", binder) for binder, name in now.items()])
    return goal


@rule
def telescope(scope: Scope, binder: Term, index: Term, partial: Term) -> Rewrite:
    """If each term is `T(k + 1) - T(k)`, the sum from a to b is `T(b + 1) - T(a)`, for b >= a - 1, or its limit.

    Likewise a product of ratios `T(k + 1)/T(k)`.
    """
    opened(scope, binder, "Sum", "Product")
    scope.require_fresh(index, (binder,))
    body, (first, last) = body_at(binder, index), binder.ends
    scope.require(Relation(first, "in"))

    def undo(later: Term, earlier: Term) -> Term:
        return later - earlier if binder.head == "Sum" else later / earlier

    scope.assuming(*in_range(index, first, last)).require(
        Relation(body, "==", undo(at(partial, index, index + 1), partial))
    )
    if last == INFINITY:
        end = limit_of(scope, partial, Approach.to(index, INFINITY))
        require_real(scope, end)
        if binder.head == "Product":
            scope.require(Relation(end, "!="), purpose="for the product to converge")
    else:
        scope.require(Relation(last, "in"), Relation(last, ">=", first - 1))
        end = at(partial, index, last + 1)
    scope.say("The terms telescope: each is {}.", undo(at(partial, index, index + 1), partial))
    return Rewrite(binder, undo(end, at(partial, index, first)))


@rule
def wilf_zeilberger(
    scope: Scope, binder: Term, n: Term, start: Term, index: Term, ratio: Term, mate: Term, value: Term
) -> Rewrite:
    """A sum S(n) of terms F(n, k) has a closed form if both agree at the start and obey `S(n + 1) == ratio*S(n)`.

    For the sum that follows from `F(n + 1, k) - ratio*F(n, k) == G(k + 1) - G(k)` below its last index, G being the
    mate, and from the terms at and beyond that index.
    """
    opened(scope, binder, "Sum")
    scope.require_fresh(index, (binder, n, start, ratio, value))
    outside, step = _base_and_step(scope, n, start, INFINITY)
    outside.require(Relation(binder, "==", value).substitute({n.name: start}))
    body, (first, last) = body_at(binder, index), binder.ends
    following, count = at(body, n, n + 1), growth_of_range(step, binder, n)
    step.require(Relation(last, ">=", first), Relation(at(value, n, n + 1), "==", ratio * value))
    difference = Relation(following - ratio * body, "==", at(mate, index, index + 1) - mate)
    step.assuming(*in_range(index, first, last - 1)).require(difference)
    ends = add(*(at(following, index, last + j) for j in range(count + 1))) - ratio * at(body, index, last)
    step.require(Relation(at(mate, index, last) - at(mate, index, first) + ends, "=="))
    scope.say(
        "With the mate {}, the sum is multiplied by {} when {} grows by 1, as the closed form is.", mate, ratio, n
    )
    return Rewrite(binder, value)
