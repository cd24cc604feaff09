"""O-statements, from series with remainders."""

from dataclasses import dataclass

from asymptotix.analysis.expander import Expander, TooShallow, holds_eventually
from asymptotix.arithmetic.growth import Growth
from asymptotix.arithmetic.series import Series
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules.evaluation import limit_of
from asymptotix.kernel.statements import Asymptotic, Exceeds
from asymptotix.kernel.theorems import Given, Scope, rule
from asymptotix.syntax.conditions import POSITIVE, Approach, Conditions, Relation
from asymptotix.syntax.terms import INFINITY, ZERO, Term, at, is_infinite, outer_binders


@dataclass(frozen=True)
class Working:
    """How to expand: the number of terms of each function, and conditions near the limit under which to rewrite."""

    depth: int
    near: Conditions


def expander_for(scope: Scope, approach: Approach, known: tuple[Asymptotic, ...], working: Working) -> Expander:
    if any(statement.approach != approach for statement in known):
        raise NoAnswer("a premise is about another limit")
    plain = Expander(scope, approach, working.depth)
    for condition in working.near:
        if not plain.eventually(condition):
            raise NoAnswer(f"cannot show that {condition} near the limit")
    if known:
        scope.say("Put in these expansions, and collect terms.")
    else:
        scope.say("Expand each function near the limit, with its remainder, and collect terms.")
    leaves = {statement.function: (statement.main, statement.order) for statement in known}
    waves = tuple(wave for statement in known for wave in statement.waves)
    return Expander(scope, approach, working.depth, leaves=leaves, waves=waves, near=scope.assuming(*working.near))


def _beyond(expander: Expander, series: Series, order: Growth) -> dict[Growth, object]:
    """The nonzero terms that are not certainly O(order), given that the remainder is."""
    if not all(expander.scale.is_within(error, order) for error in series.errors):
        raise TooShallow("the expansion does not reach the order asked for")
    within, is_zero = expander.scale.is_within, expander.context.is_zero
    return {growth: c for growth, c in series.terms.items() if not within(growth, order) and not is_zero(c)}


@rule
def expansion(
    scope: Scope,
    function: Term,
    order: Term,
    approach: Approach,
    known: tuple[Given[Asymptotic], ...],
    working: Working,
) -> Asymptotic:
    """A function is the sum of the terms of its series that are not O(order), plus O(order), if the remainder is."""
    expander = expander_for(scope, approach, known, working)
    growth = expander.leading(expander.of(order))[0]
    series = expander.of(function)
    terms = {g: series.terms[g] for g in _beyond(expander, series, growth)}
    for other in terms:
        if expander.scale.compare(other, growth) != POSITIVE:
            raise expander.undecided_order(other, growth)
    main = expander.sum_term(terms)
    waves = tuple(dict.fromkeys(wave for premise in known for wave in premise.waves if wave in outer_binders(main)))
    return Asymptotic(function, main, order, approach, waves)


@rule
def order_bound(scope: Scope, claim: Asymptotic, known: tuple[Given[Asymptotic], ...], working: Working) -> Asymptotic:
    """A difference is O(order) if each term of its series, and the remainder, is."""
    if claim.waves:
        raise NoAnswer("this rule says nothing of waves")
    expander = expander_for(scope, claim.approach, known, working)
    growth = expander.leading(expander.of(claim.order))[0]
    if left := _beyond(expander, expander.of(claim.function - claim.main), growth):
        raise NoAnswer(f"a term in {expander.growth_term(next(iter(left)))} does not cancel")
    scope.say("All terms larger than {} cancel.", claim.order)
    return claim


@rule
def order_exceeded(scope: Scope, claim: Asymptotic, known: tuple[Given[Asymptotic], ...], working: Working) -> Exceeds:
    """A difference that is asymptotic to a nonzero multiple of a growth larger than the order outgrows the order."""
    expander = expander_for(scope, claim.approach, known, working)
    order = expander.leading(expander.of(claim.order))[0]
    growth, coefficient = expander.leading(expander.of(claim.function - claim.main))
    if expander.scale.compare(growth, order) != POSITIVE:
        raise NoAnswer("the difference does not outgrow the order")
    scope.say("The difference of the sides is asymptotic to {}.", expander.sum_term({growth: coefficient}))
    return Exceeds(claim)


@rule
def limit_substitution(scope: Scope, known: Given[Asymptotic], inner: Term, approach: Approach) -> Asymptotic:
    """An O-statement in y holds with `inner` for y, if `inner` tends to the same limit from the same side."""
    y, target, parts = known.approach.variable, known.approach.point, (known.function, known.main, known.order)
    scope.require_fresh(y, (inner,))
    if any(part.has(approach.variable) for part in (*parts, *known.waves)) or target not in (ZERO, INFINITY):
        raise NoAnswer(f"the premise must be at 0 or infinity, and free of {approach.variable}")
    side = Relation(inner * known.approach.side, ">")
    if limit_of(scope, inner, approach) != target or not (
        is_infinite(target) or holds_eventually(scope, side, approach)
    ):
        raise NoAnswer(f"cannot show that {inner} tends to the limit {known.approach}")
    scope.say("Put {}.", Relation(y, "==", inner))
    function, main, order = (at(part, y, inner) for part in parts)
    return Asymptotic(function, main, order, approach, tuple(at(wave, y, inner) for wave in known.waves))
