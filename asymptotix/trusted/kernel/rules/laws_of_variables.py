"""A mean depends only on a law, independent variables have the product of their laws, and a measure is continuous.

These are textbook theorems that the rules for finite sums cannot give.
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.rules.probability import opened
from asymptotix.trusted.kernel.rules.rewriting import agreement
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    bound_by,
    compare,
    defined,
    for_all,
    fresh_like,
    implication,
    needs,
    negation,
)
from asymptotix.trusted.language.sorts import CHANCE, OUTCOME
from asymptotix.trusted.language.terms import INFINITY, Term, make, symbol
from asymptotix.trusted.language.vocabulary.fields import known_to


@rule
def same_law(scope: Scope, family: Expression, function: Expression, first: Expression, second: Expression) -> Sequent:
    """A function has the same mean at two identically distributed variables, if it has one at either."""
    subject, chance, _ = opened(family, "Identical", function, first, second)
    (one, has_one), (other, has_other) = (applied(subject, i, chance.variable).args for i in (first, second))
    means = (chance.over(applied(function, member)) for member in (one, other))
    scope.say("the common law")
    return sequent(agreement(*means), family, has_one, has_other, *needs(first, second))


@rule
def grouping(scope: Scope, family: Expression, first: Expression, second: Expression, is_first: Expression) -> Sequent:
    """What one part of an independent family determines is independent of what the rest determines.

    `is_first` says of an index whether it is in the first part.
    """
    subject, chance, (index,) = opened(family, "IndependentFamily", first, second, is_first)
    if chance.measure != CHANCE:
        raise NoAnswer("the family is on another space")
    outcome, choice = chance.variable, applied(is_first, index)
    member, inside = applied(subject, index, outcome).args
    variables = applied(first, outcome), applied(second, outcome)
    parts = (make("Tuple", member, all_of(inside, side)) for side in (choice, negation(choice)))
    fields = (make("History", bound_by("Lambda", (index, outcome), part)) for part in parts)
    known = (known_to(field, outcome, variable) for field, variable in zip(fields, variables, strict=True))
    scope.say("independence")
    return sequent(make("Independent", make("Lambda", make("Tuple", *variables), outcome), CHANCE), family, *known)


@rule
def fubini(scope: Scope, independent: Expression, function: Expression) -> Sequent:
    """An integrable function of two independent variables may be averaged over the second, and then over the first."""
    subject, outer, _ = opened(independent, "Independent", function)
    _, inner, _ = opened(independent, "Independent", function, outer.variable)
    together, (*_, apart) = (applied(subject, span.variable).args for span in (outer, inner))
    if len(together) != 2:
        raise NoAnswer("Fubini's theorem is about two variables")
    mean, (fixed, _) = outer.over(applied(function, *together)), together
    scope.say("Fubini's theorem")
    equation = compare(mean, "==", outer.over(inner.over(applied(function, fixed, apart))))
    return sequent(equation, independent, defined(mean))


def _to_infinity(binder: Term, head: str, *others: Term) -> Span:
    span = Span.of(binder, *others, heads=(head,))
    _, last = span.outer
    if last != INFINITY:
        raise NoAnswer(f"{binder} does not run to infinity")
    return span


def _chance_in(mean: Term, *others: Term) -> Span:
    span = Span.of(mean, *others, heads=("Mean",))
    if span.measure != CHANCE or sort_of(span.variable) != OUTCOME:
        raise NoAnswer(f"{mean} is no plain mean")
    return span


@rule
def tonelli(scope: Scope, series: Expression, smaller: Expression) -> Sequent:
    """A series of variables that are never negative has the series of their means as its mean, if either exists.

    Then it converges almost surely, so a variable that lies between 0 and it where it converges has no larger a mean.
    """
    terms = _to_infinity(series, "Sum", smaller)
    chance = _chance_in(terms.body(series), series, smaller, terms.variable)
    term, below = chance.body(terms.body(series)), chance.body(smaller)
    total = terms.over(term)
    is_below = chance.everywhere(compare(below, ">="), implication(defined(total), compare(below, "<=", total)))
    bound = implication(all_of(defined(series), is_below), compare(smaller, "<=", series))
    scope.say("monotone convergence")
    signs = terms.everywhere(chance.everywhere(compare(term, ">=")))
    return sequent(all_of(agreement(series, chance.over(total)), bound), signs, *terms.conditions)


@rule
def layer_cake(scope: Scope, mean: Expression, strict: bool) -> Sequent:
    """A variable that is never negative has the integral of its tail probabilities as its mean, if either exists."""
    (level,) = fresh_like([symbol("t")], mean.free)
    chance = _chance_in(mean, level)
    variable = chance.body(mean)
    tail = chance.over(make("Indicator", compare(variable, ">" if strict else ">=", level)))
    scope.say("the integral of the tails")
    equation = agreement(mean, make("Integral", tail, level, 0, INFINITY))
    return sequent(equation, chance.everywhere(compare(variable, ">=")))


@rule
def mean_by_tails(scope: Scope, mean: Expression, majorant: Expression) -> Sequent:
    """If X is never negative, and `P(X > t) <= g(t)` beyond some a >= 0, then E(X) exists, and is at most a plus the
    integral of g from a on."""
    levels = _to_infinity(majorant, "Integral", mean)
    chance = _chance_in(mean, levels.variable)
    variable, level, (start, _) = chance.body(mean), levels.variable, levels.outer
    tail = chance.over(make("Indicator", compare(variable, ">", level)))
    below = for_all([level], compare(level, ">", start), compare(tail, "<=", levels.body(majorant)))
    scope.say("the integral of the tails")
    signs = chance.everywhere(compare(variable, ">=")), compare(start, ">=")
    return sequent(compare(mean, "<=", start + majorant), below, defined(majorant), *signs)
