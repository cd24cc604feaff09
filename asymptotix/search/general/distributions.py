"""Means and probabilities under a named distribution, as explicit sums and integrals."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_expansions, value_like
from asymptotix.search.general.named_parts import Follows, is_law
from asymptotix.search.general.parts import replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import pool_of
from asymptotix.trusted.kernel.rules import probability
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, fresh_like, relation_of, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import Term, make, mul, symbol


def _as_signs(event: Term) -> Term:
    """The indicator of an event in terms of signs, which the rules for explicit sums and integrals can read."""
    if event.head == "Not":
        return 1 - _as_signs(event.argument)
    if event.head == "And":
        return mul(*map(_as_signs, event.args))
    if event.head == "Or":
        return 1 - mul(*(1 - _as_signs(part) for part in event.args))
    if (relation := relation_of(event)) is None or len(event.args) != 2 or sort_of(relation.left) != REAL:
        return make("Indicator", event)
    above, below = (make("Max", 0, side * make("sign", relation.difference)) for side in (1, -1))
    forms = {">": above, "<": below, ">=": 1 - below, "<=": 1 - above, "!=": above + below, "==": 1 - above - below}
    return forms[relation.op]


def _without_indicators(term: Term) -> Term:
    return _as_signs(term.argument) if term.head == "Indicator" else term.with_args(map(_without_indicators, term.args))


def _has_many_terms(law: Term) -> bool:
    """Whether the law's values are integers, up to no explicit bound. Signs are of no help in such a sum."""
    _, distribution, parameters = Follows.of(law)
    values, _ = distribution.support(parameters, symbol("x"))
    _, last = values.outer
    return values.head == "Sum" and last.integer is None


def by_distribution(reasoner: Reasoner, mean: Term) -> Fact | None:
    """The mean of a function of one variable with a named distribution."""
    for law in (fact.claim for fact in reasoner.others if is_law(fact.claim)):
        span, random_variable = Span.of(mean, law), Follows.of(law).random_variable
        if sort_of(span.variable) == sort_of(random_variable.variable):
            (y,) = fresh_like([symbol("y")], mean.free)
            function = replaced(span.body(mean), applied(random_variable, span.variable), y)
            explicit = function if _has_many_terms(law) else _without_indicators(function)
            for signed in (False, True) if not function.has(span.variable) else ():
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    fact = reasoner.apply(probability.distribution, law, make("Lambda", explicit, y), signed)
                    if explicit == function:
                        return fact
                    return value_like(reasoner, mean, fact)
    return None


def draw_distributions(reasoner: Reasoner, goal: Term) -> None:
    for atom in (atom for atom in pool_of(reasoner, goal) if atom.head == "Mean"):
        if reasoner.is_new("law", shape(atom)) and (fact := by_distribution(reasoner, atom)):
            reasoner.add(fact)
    draw_expansions(reasoner, goal)
