"""Jensen's inequality for a function of an average, however the weights are shared between the sum and its factor."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.compositions import curvatures_of
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.matching import matches
from asymptotix.search.general.parts import atoms_of, distinct, replaced, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.indices import is_sum
from asymptotix.search.general.sums.rewriting import Rewriting, span_in
from asymptotix.trusted.kernel.rules import convexity, measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, conjuncts, fresh_like, shape
from asymptotix.trusted.language.sorts import REAL, declared
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make, mul

_OUTER = ("Call", "exp", "log", "pow")


def _averages(goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Values of functions, each with its argument that is a multiple of a sum, and that sum."""
    for value in distinct(part for part in subterms(goal) if part.head in _OUTER and sort_of(part) == REAL):
        arguments = [value.base.argument] if value.head == "pow" and value.base.head == "norm" else value.args
        for argument in arguments:
            for total in (factor for factor in argument.factors if is_sum(factor) and Span.of(factor).is_finite):
                yield value, argument, total


def _points(goal: Term, span: Span, function: Term, body: Term) -> Iterator[Term]:
    """At which the goal's sums take the function; or else, if it is unknown, the last factor of the terms."""
    for total in (atom for atom in atoms_of(goal) if span.matches(atom)):
        for part in (part for part in subterms(span.body(total)) if part.head == function.body.head):
            for found in matches(function.body, part, function.variable.free)[:1]:
                yield from (point for point in found.values() if point.has(span.variable))
    if function.body.head == "Call":
        yield from [factor for factor in body.factors if sort_of(factor) == sort_of(function.variable)][-1:]


def _at(reasoner: Reasoner, value: Term, average: Term, total: Term, span: Span, function: Term, point: Term) -> Fact:
    front = mul(*(factor for factor in average.factors if factor is not total))
    others = [factor for factor in span.body(total).factors if shape(factor) not in map(shape, point.factors)]
    if len(others) + len(point.factors) != len(span.body(total).factors):
        raise NoAnswer("the point is no factor of the terms")
    weight, there = mul(front, *others), reasoner.copy()
    there.add(there.prove(compare(span.over(weight), "==", ONE)))
    inside = there.inside(span.variable, span.inside)
    for claim in curvatures_of(inside, function, [point], span.variable.free):
        if there.attempt(claim, CONDITION):
            fact = there.apply(convexity.jensen, claim, span.over(weight), (make("Lambda", point, span.variable),))
            *_, inequality = conjuncts(fact.claim)
            _, bound = inequality.args
            rewriting = Rewriting(there, make(inequality.head, value, bound))
            same = there.apply(measures.mean_linearity, span.over(weight * point), ((front, total),), ZERO)
            rewriting.put_in(same.restated(make("Eq", average, span.over(weight * point))))
            if shape(rewriting.current) == shape(inequality):
                return rewriting.concluded(fact)
    raise NoAnswer("the function is not known to be convex or concave")


def bounds_by_jensen(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """Each has a part of the goal on its left."""
    for value, average, total in _averages(goal):
        span = span_in(reasoner, total)
        (y,) = fresh_like([declared(sort_of(average), "y")], goal.free | reasoner.names | span.variable.free)
        function = make("Lambda", replaced(value, average, y), y)
        for point in distinct(_points(goal, span, function, span.body(total)))[:2]:
            with reasoner.at_most(CONDITION), suppress(NoAnswer):
                fact = _at(reasoner, value, average, total, span, function, point)
                break
        else:
            continue
        yield fact
