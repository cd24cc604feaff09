"""Sums bounded by integrals or by their own partial sums, and sums of rational functions by residues."""

from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.kernel.rules.enclosures import numerical_bounds
from asymptotix.trusted.kernel.rules.evaluation import body_at, limit_of, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.statements import Bounds, Rewrite
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    at,
    make,
    mul,
    number,
)


@rule
def monotone_sum(scope: Scope, binder: Term, falling: bool, keep_first: bool) -> Bounds:
    """A sum of a smooth monotone function from a to b lies between its integrals from a to b + 1 and from a - 1 to b.

    With `keep_first`, the second is the first term plus the integral from a to b. An infinite sum must fall, and stay
    nonnegative.
    """
    body, k = opened(scope, binder, "Sum")
    first, last = binder.ends
    start, beyond = first if keep_first else first - 1, last if last == INFINITY else last + 1
    scope.require(Relation(first, "in"))
    if last == INFINITY:
        inside = scope.assuming(Relation(k, ">=", start))
        if not falling:
            raise NoAnswer("the terms of an infinite sum must fall")
        inside.require(Relation(body, ">="))
    else:
        inside = scope.assuming(Relation(k, ">=", start), Relation(k, "<=", beyond))
        scope.require(Relation(last, "in"), Relation(last, ">=", first))
    inside.require_smooth(body, k, k)
    inside.require(Relation(inside.simplify(differentiate(body, k)), "<=" if falling else ">="))
    later = make("Integral", body, k, first, beyond)
    earlier = make("Integral", body, k, start, last) + (at(body, k, first) if keep_first else ZERO)
    require_real(scope, later, earlier)
    scope.say("The terms {}, so integrals bound the sum on both sides.", "fall" if falling else "rise")
    return Bounds(binder, later, earlier) if falling else Bounds(binder, earlier, later)


@rule
def alternating_sum(scope: Scope, binder: Term, size: Term, stop: int) -> Bounds:
    """If the terms are `(-1)**k*size`, where the size is convex and falls to 0 from an even index on, the tail from
    there lies between half its first term and that plus half the first difference (Leibniz's test, applied twice)."""
    opened(scope, binder, "Sum")
    body, k, first, last = binder.args
    scope.require_fresh(k, (first,))
    if last != INFINITY or first.integer is None or first.integer > stop or stop % 2:
        raise NoAnswer("this needs an infinite sum from an integer, and an even index")
    beyond = scope.assuming(Relation(k, ">=", number(stop)))
    beyond.assuming(Relation(k, "in")).require(Relation(body, "==", MINUS_ONE**k * size))
    beyond.require_smooth(size, k, k)
    beyond.require(Relation(beyond.simplify(differentiate(size, k, 2)), ">="))
    scope.require(Relation(limit_of(scope, size, Approach.to(k, INFINITY)), "=="))
    lower = make("Sum", body, k, first, stop - 1) + at(size, k, stop) / 2
    upper = lower + (at(size, k, stop) - at(size, k, stop + 1)) / 2
    scope.say("The terms alternate, and their size is convex and tends to 0.")
    return numerical_bounds(binder, lower, upper)


@rule
def sum_by_residues(scope: Scope, binder: Term, index: Term, top: Term, poles: tuple[tuple[Term, int], ...]) -> Rewrite:
    """The sum over all integers of a rational function R that is O(k**-2), with no integer pole, is minus the sum of
    the residues of `pi*cot(pi*z)*R(z)` at its poles. If R is even, that gives the sum from 0 or 1 too."""
    opened(scope, binder, "Sum")
    body, (first, last) = body_at(binder, index), binder.ends
    scope.require_fresh(index, (binder, *(pole for pole, _ in poles)))
    if last != INFINITY or first not in (MINUS_INFINITY, ZERO, ONE) or not is_polynomial(top, index):
        raise NoAnswer("this needs a rational function, summed over the integers or the natural numbers")
    if any(not 1 <= order <= 20 for _, order in poles):
        raise NoAnswer("a pole has an order from 1 to 20")
    degree = sum(order for _, order in poles)
    scope.require(Relation(differentiate(top, index, max(degree - 1, 0)), "=="), purpose="for the sum to converge")
    scope.require(*(Relation(pole, "not in") for pole, _ in poles))
    scope.require(*(Relation(a, "!=", b) for (a, _), (b, _) in combinations(poles, 2)))
    bottom, whole = mul(*((index - pole) ** order for pole, order in poles)), scope.assuming(Relation(index, "in"))
    whole.require(Relation(body * bottom, "==", top))
    kernel = formula("pi*cot(pi*k)", k=index) * top / bottom
    total = -add(*(make("Residue", kernel, index, pole) for pole, _ in poles))
    if first != MINUS_INFINITY:
        whole.require(Relation(body, "==", at(body, index, -index)))
        total = (total + at(body, index, 0) * (1 - 2 * first)) / 2
    scope.say("Integrate {} around large squares: all its residues add up to 0.", kernel)
    return Rewrite(binder, total)
