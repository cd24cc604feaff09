"""Summing a condition: in the terms of a sum, an unknown gives way to its bound in a quantified condition."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.comparisons import as_excess, integrals_in, integrand, pointwise, spans_of
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.integrals import draw_signs
from asymptotix.search.general.parts import atoms_of, distinct, gathered, linear_in, replaced, subterms
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.closing import by_arithmetic, with_powers
from asymptotix.search.general.sums.indices import functions_in, is_sum
from asymptotix.search.general.sums.rewriting import for_every, span_in
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, defined, implication, shape
from asymptotix.trusted.language.terms import ZERO, Term, add, split_coefficient

_MAX_BOUNDS = 3
INEQUALITIES = ("Le", "Ge", "Lt", "Gt")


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


def _is_for_summing(equation: Fact) -> bool:
    """An instance of a condition, and no update or definition of a term, which are put in elsewhere."""
    left, _ = equation.claim.args
    return left.head != "Call" and any(each.head == "ForAll" for each in equation.assumptions)


def other_bodies(there: Reasoner, body: Term, index: Term) -> list[Term]:
    """Long bounds come first, since they may telescope."""
    draw_facts(there, body)
    stated = (fact for fact in there.comparisons if fact.claim.head != "Eq" or _is_for_summing(fact))
    claims = [fact.claim for fact in stated if fact.claim.has(index) and fact.claim.head in (*INEQUALITIES, "Eq")]
    found = [
        (part, bound)
        for claim in sorted(claims, key=lambda claim: -claim.size)
        for part, bound in _solved(claim, body, index)
        if bound != ZERO and shape(part) not in map(shape, subterms(bound))
    ]
    return [replaced(body, part, bound) for part, bound in found]


def implication_by(reasoner: Reasoner, goal: Term, new: Term, link: Fact) -> Fact | None:
    """That a new goal implies the goal, given a comparison of the parts in which they differ."""
    there = reasoner.assuming(new)
    there.add(link)
    about = [there.prove(new), link]
    if (fact := linearly(there, goal) or settle(there, goal, quickly, about=about)) is None:
        for side in link.claim.args:
            draw_signs(there, defined(side))
        fact = settle(there, goal, quickly, about=about) or with_powers(there, goal, about)
    return fact and inferred(implication(new, goal), fact, dropping=[new])


def directions(goal: Term, part: Term) -> tuple[str, ...]:
    """How a part should compare with what takes its place, if its coefficient shows that."""
    excess, _ = as_excess(goal)
    pairs, _ = linear_in(excess, lambda other: other == part)
    match pairs:
        case [(coefficient, _)] if not any(factor.head == "add" for factor in coefficient.factors):
            scale, _ = split_coefficient(coefficient)
            return ("<=",) if scale < 0 else (">=",)
    return "<=", ">="


def _summed(reasoner: Reasoner, span: Span, termwise: Fact) -> Fact | None:
    """The comparison of two sums, from that of their terms."""
    there = reasoner.copy()
    there.universals = []  # nothing more is needed, and their instances would cost work
    there.add(for_every(reasoner, span.variable, span.inside, termwise))
    return pointwise(there, termwise.claim.with_args(map(span.over, termwise.claim.args)))


def weaker_goals(reasoner: Reasoner, goal: Term) -> Iterator[tuple[Term, Fact]]:
    """Goals with other terms in one sum, each with the fact that it implies the goal."""
    totals = [atom for atom in atoms_of(goal) if is_sum(atom) and functions_in(atom)]
    for total in totals if goal.head in INEQUALITIES and reasoner.universals else ():
        span = span_in(reasoner, total)
        body, there = span.body(total), reasoner.inside(span.variable, span.inside)
        for other, op in product(other_bodies(there, body, span.variable)[:_MAX_BOUNDS], directions(goal, total)):
            new, implied = replaced(goal, total, span.over(other)), None
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                if termwise := by_arithmetic(there, claim := compare(body, op, other)) or with_powers(there, claim):
                    link = _summed(reasoner, span, termwise)
                    implied = link and implication_by(reasoner, goal, new, link)
            if implied is not None:
                yield new, implied


def merged(reasoner: Reasoner, goal: Term) -> Term | None:
    """An inequality with its sums over one range made into one sum. What that sum equals becomes known."""
    excess, op = as_excess(goal)
    for span in (span for span in spans_of(goal) if span.is_finite and op != "=="):
        pairs, rest = integrals_in(excess, span)
        parts = gathered(pairs)
        if any(functions_in(a) & functions_in(b) for (_, a), (_, b) in combinations(parts, 2)):
            whole = span.over(integrand(span, parts, ZERO))
            reasoner.add(reasoner.apply(measures.mean_linearity, whole, tuple(parts), ZERO))
            return compare(whole + rest, op)
    return None
