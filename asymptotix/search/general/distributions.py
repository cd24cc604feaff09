"""Means and probabilities under a named distribution, as explicit sums and integrals."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_expansions
from asymptotix.search.general.parts import replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import pool_of
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.kernel.rules import measures, probability
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, fresh_like, relation_of, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make, mul, symbol


def _as_signs(event: Term) -> Term:
    """The indicator of an event in terms of signs, which the rules for explicit sums and integrals can read."""
    if event.head == "Not":
        return 1 - _as_signs(event.args[0])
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
    return _as_signs(term.args[0]) if term.head == "Indicator" else term.with_args(map(_without_indicators, term.args))


def _has_many_terms(law: Term) -> bool:
    """Whether the law's values are integers, up to no explicit bound. Signs are of no help in such a sum."""
    values, _ = DISTRIBUTIONS[law.head[2:]].support(law.args[2:], symbol("x"))
    return values.head == "Sum" and values.outer[1].integer is None


def by_distribution(reasoner: Reasoner, mean: Term) -> Fact | None:
    """The mean of a function of one variable with a named distribution."""
    for law in (fact.claim for fact in reasoner.others if fact.claim.head[2:] in DISTRIBUTIONS):
        span = Span.of(mean, law)
        if sort_of(span.variable) == sort_of(law.args[0].args[1]):
            (y,) = fresh_like([symbol("y")], mean.free)
            function = replaced(span.body(mean), applied(law.args[0], span.variable), y)
            explicit = function if _has_many_terms(law) else _without_indicators(function)
            for signed in (False, True) if not function.has(span.variable) else ():
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    fact = reasoner.apply(probability.distribution, law, make("Lambda", explicit, y), signed)
                    if explicit == function:
                        return fact
                    reasoner.add(fact)
                    return reasoner.apply(measures.mean_linearity, mean, ((ONE, fact.claim.args[0]),), ZERO)
    return None


def draw_distributions(reasoner: Reasoner, goal: Term) -> None:
    for atom in (atom for atom in pool_of(reasoner, goal) if atom.head == "Mean"):
        if reasoner.is_new("law", shape(atom)) and (fact := by_distribution(reasoner, atom)):
            reasoner.add(fact)
    draw_expansions(reasoner, goal)
