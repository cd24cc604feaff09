"""Summing a condition: in the terms of a sum, an unknown gives way to its bound in a quantified condition."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import quickly, settle
from asymptotix.search.general.comparisons import as_excess, integrals_in, integrand, pointwise, spans_of
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.integrals import draw_signs
from asymptotix.search.general.parts import atoms_of, distinct, gathered, linear_in, replaced, subterms
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.indices import functions_in, is_sum
from asymptotix.search.general.sums.rewriting import span_in
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.propositions import compare, shape
from asymptotix.trusted.language.terms import ZERO, Term, add

_MAX_BOUNDS = 3
_INEQUALITIES = ("Le", "Ge", "Lt", "Gt")


def _solved(claim: Term, body: Term, index: Term) -> Iterator[tuple[Term, Term]]:
    """Parts of the body, each with what a comparison sets it against."""
    parts = distinct(part for part in subterms(body) if part.has(index) and atoms_of(part))
    left, right = claim.args
    for side, other in ((left, right), (right, left)):
        if shape(side) in map(shape, parts):
            yield side, other
            return
        if side.head == "Abs" and shape(side.argument) in map(shape, parts):
            yield from ((side.argument, other), (side.argument, -other))
            return
    for part in (part for part in parts if part.head != "add"):
        pairs, rest = linear_in(left - right, lambda other, part=part: shape(other) == shape(part))  # type: ignore[misc]
        if pairs:
            yield part, -rest / add(*(coefficient for coefficient, _ in pairs))
            return


def _other_bodies(there: Reasoner, body: Term, index: Term) -> list[tuple[Term, Term]]:
    """With the unknown that each is rid of. Long bounds come first, since they may telescope."""
    draw_facts(there, body)
    claims = [fact.claim for fact in there.comparisons if fact.claim.has(index) and fact.claim.head in _INEQUALITIES]
    found = [
        (part, bound)
        for claim in sorted(claims, key=lambda claim: -claim.size)
        for part, bound in _solved(claim, body, index)
        if bound != ZERO and shape(part) not in map(shape, subterms(bound))
    ]
    return [(part, replaced(body, part, bound)) for part, bound in found]


def _suffices(reasoner: Reasoner, goal: Term, new: Term, link: Term) -> Fact | None:
    """That the goal follows from a new one and a comparison, which are assumed."""
    there = reasoner.assuming(new).assuming(link)
    about = [there.prove(new), there.prove(link)]
    if (fact := settle(there, goal, quickly, about=about)) is None:
        draw_signs(there, goal)
        fact = settle(there, goal, quickly, about=about)
    return fact


def weaker_goals(reasoner: Reasoner, goal: Term) -> Iterator[tuple[Term, Fact]]:
    """Goals with other terms in one sum, each with the fact that it implies the goal."""
    if goal.head not in _INEQUALITIES or not reasoner.universals:
        return
    totals = [atom for atom in atoms_of(goal) if is_sum(atom) and functions_in(atom)]
    for total in totals:
        span = span_in(reasoner, total)
        body, there = span.body(total), reasoner.inside(span.variable, span.inside)
        for _, other in _other_bodies(there, body, span.variable)[:_MAX_BOUNDS]:
            new = replaced(goal, total, span.over(other))
            with suppress(NoAnswer):
                if fact := _through(reasoner, there, goal, new, (total, span.over(other)), (body, other)):
                    yield new, fact


def _through(
    reasoner: Reasoner, inside: Reasoner, goal: Term, new: Term, totals: tuple[Term, Term], bodies: tuple[Term, Term]
) -> Fact | None:
    (total, bound), (body, other) = totals, bodies
    for op in ("<=", ">="):
        link = compare(total, op, bound)
        if (enough := _suffices(reasoner, goal, new, link)) and inside.attempt(compare(body, op, other)):
            with reasoner.at_most(GUESS):
                shown = pointwise(reasoner, link)
            if shown is not None:
                closed = inferred(goal, enough, dropping=[new, link])
                return inferred(Term("Implies", (new, goal)), closed, shown)
    return None


def merged(reasoner: Reasoner, goal: Term) -> Term | None:
    """An inequality with its sums over one range made into one sum. What that sum equals becomes known."""
    excess, op = as_excess(goal)
    for span in (span for span in spans_of(goal) if span.is_finite and op != "=="):
        pairs, rest = integrals_in(excess, span)
        if len(parts := gathered(pairs)) > 1:
            whole = span.over(integrand(span, parts, ZERO))
            reasoner.add(reasoner.apply(measures.mean_linearity, whole, tuple(parts), ZERO))
            return compare(whole + rest, op)
    return None
