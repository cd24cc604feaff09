"""O-statements, from series with remainders."""

from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.expander import Expander, holds_eventually
from asymptotix.trusted.arithmetic.growth import Growth
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.kernel.rules.evaluation import approach_of, counted_in_limit, limit_of, opened
from asymptotix.trusted.kernel.statements import Asymptotic, Exceeds, Rewrite
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import POSITIVE, Approach, Conditions, Relation
from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, at, is_infinite, outer_binders


@dataclass(frozen=True)
class Working:
    """How to expand: the number of terms of each function, conditions near the limit under which to rewrite, and which
    of the premises' constants to put in closed form."""

    depth: int
    near: Conditions
    evaluated: tuple[Term, ...] = ()


def near_limit(context: Context, approach: Approach, near: Conditions) -> Context:
    """The hypotheses, with further conditions that hold near the limit."""
    for condition in near:
        if condition not in approach.near and not holds_eventually(context, condition, approach):
            raise NoAnswer(f"cannot show that {condition} near the limit")
    return context.assuming(*near)


def require_limit(context: Context, term: Term, approach: Approach, target: Term) -> None:
    if limit_of(context, term, approach) != target:
        raise NoAnswer(f"{term} does not tend to {target} as {approach}")


def constants_of(statement: Asymptotic) -> list[Term]:
    """The integrals, sums and limits in an expansion's terms that do not move. The statement makes them defined."""
    return [binder for binder in outer_binders(statement.main) if not binder.has(statement.approach.variable)]


def expander_for(context: Context, approach: Approach, known: tuple[Asymptotic, ...], working: Working) -> Expander:
    if any(statement.approach != approach for statement in known):
        raise NoAnswer("a premise is about another limit")
    near = near_limit(context, approach, working.near)
    for constant in (c for statement in known for c in constants_of(statement) if c not in working.evaluated):
        context.take_as_defined(constant)
    leaves = {statement.function: (statement.main, statement.order) for statement in known}
    waves = tuple(wave for statement in known for wave in statement.waves)
    return Expander(context, approach, working.depth, leaves=leaves, waves=waves, near=near)


def _expander(scope: Scope, approach: Approach, known: tuple[Asymptotic, ...], working: Working) -> Expander:
    if known:
        scope.say("Put in these expansions, and collect terms.")
    else:
        scope.say("Expand each function near the limit, with its remainder, and collect terms.")
    return expander_for(scope, approach, known, working)


def _beyond(expander: Expander, series: Series, order: Growth) -> dict[Growth, object]:
    """The nonzero terms that are not certainly O(order), given that the remainder is."""
    expander.require_within(series, order)
    within, is_zero = expander.scale.is_within, expander.context.is_zero
    return {growth: c for growth, c in series.terms.items() if not within(growth, order) and not is_zero(c)}


def terms_beyond(expander: Expander, function: Term, order: Term) -> Term:
    """The sum of the terms of a function's series that are not O(order), given that the remainder is."""
    growth = expander.leading(expander.of(order)).growth
    series = expander.of(function)
    terms = {g: series.terms[g] for g in _beyond(expander, series, growth)}
    for other in terms:
        if expander.scale.compare(other, growth) != POSITIVE:
            raise expander.undecided_order(other, growth)
    return expander.sum_term(terms)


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
    main = terms_beyond(_expander(scope, approach, known, working), function, order)
    waves = tuple(dict.fromkeys(wave for premise in known for wave in premise.waves if wave in outer_binders(main)))
    return Asymptotic(function, main, order, approach, waves)


@rule
def order_bound(scope: Scope, claim: Asymptotic, known: tuple[Given[Asymptotic], ...], working: Working) -> Asymptotic:
    """A difference is O(order) if each term of its series, and the remainder, is."""
    if claim.waves:
        raise NoAnswer("this rule says nothing of waves")
    expander = _expander(scope, claim.approach, known, working)
    growth = expander.leading(expander.of(claim.order)).growth
    if left := _beyond(expander, expander.of(claim.function - claim.main), growth):
        raise NoAnswer(f"a term in {expander.growth_term(next(iter(left)))} does not cancel")
    scope.say("All terms larger than {} cancel.", claim.order)
    return claim


def _without_signs(expander: Expander, series: Series) -> Series:
    """The series, or its product with a sign such as `(-1)**n` if that makes the largest term steady."""
    for growth in series.size[:1]:
        for index in expander.forms.varying(series.terms.get(growth, expander.forms.field.zero), expander.variable):
            sign = expander.forms.field.generator(index)
            if sign * sign == 1 and expander.is_steady(series.terms[growth] * sign):
                return series.scaled(sign)
    return series


@rule
def order_exceeded(scope: Scope, claim: Asymptotic, known: tuple[Given[Asymptotic], ...], working: Working) -> Exceeds:
    """A difference that is asymptotic to a nonzero multiple of a growth larger than the order outgrows the order."""
    expander = _expander(scope, claim.approach, known, working)
    order = expander.leading(expander.of(claim.order)).growth
    growth, coefficient = expander.leading(_without_signs(expander, expander.of(claim.function - claim.main)))
    if expander.scale.compare(growth, order) != POSITIVE:
        raise NoAnswer("the difference does not outgrow the order")
    scope.say("The difference of the sides is asymptotic to {}, up to sign.", expander.sum_term({growth: coefficient}))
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


@rule
def limit_by_expansion(scope: Scope, binder: Term, known: Asymptotic) -> Rewrite:
    """A function that is a constant plus O of what tends to 0 has that limit. The end of a sum is an integer."""
    body, x = opened(scope, binder, "Limit")
    approach = approach_of(binder, x)
    if (known.function, known.approach) != (body, approach) or known.main.has(x):
        raise NoAnswer("the premise does not give this limit")
    scope.cite(scope.hypotheses + counted_in_limit(body, approach), known)
    require_limit(scope, known.order, approach, ZERO)
    scope.say("The remainder tends to 0.")
    return Rewrite(binder, known.main)
