"""A sum of bounded terms is at most their number times the bound, and a product of fractions at most 1."""

from collections.abc import Iterator
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import closed_form, helpful
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import is_real_integral
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.parts import atoms_of, distinct, replaced, simplified, subterms
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.bounds import INEQUALITIES
from asymptotix.search.general.sums.closing import by_helpful
from asymptotix.search.general.sums.indices import functions_in, is_finite_range
from asymptotix.search.general.sums.rewriting import span_in
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.propositions import compare
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make


def _termwise(reasoner: Reasoner, claim: Term) -> Fact:
    with reasoner.at_most(GUESS):
        if (fact := pointwise(reasoner, claim)) is None:
            raise NoAnswer(f"cannot show {reasoner.text(claim)}")
    return fact


def _of_sum(reasoner: Reasoner, total: Term) -> Iterator[Premise]:
    """The one unknown of its terms is put at each of its bounds."""
    span = span_in(reasoner, total)
    body, i = span.body(total), span.variable
    match [atom for atom in atoms_of(body) if atom.has(i)]:
        case [unknown] if not replaced(body, unknown, ONE).has(i):
            draw_facts(there := reasoner.inside(i, span.inside), body)
            parts = (part for part in (*subterms(body), make("Abs", unknown)) if unknown in subterms(part))
            ends = ((part, end) for part in distinct(parts) for end in there.compared_with(part) if not end.has(i))
            values = (replaced(replaced(body, part, end), unknown, end) for part, end in ends)
            for value in distinct(value for value in map(simplified, values) if value != ZERO):
                for op in (op for op in ("<=", ">=") if helpful(there, compare(body, op, value)) is not None):
                    claim = compare(total, op, span.mass()[0] * value)
                    yield Premise(claim, partial(_termwise, reasoner, claim))


def _below_one(reasoner: Reasoner, product: Term) -> Fact:
    ones = product.with_args((ONE, *product.args[1:]))
    with reasoner.at_most(GUESS):
        reasoner.add(reasoner.apply(measures.factor_by_factor, product, ones, False))
        if value := closed_form(reasoner, ones):
            reasoner.add(value)
        return reasoner.prove(compare(product, "<=", ONE))


def _extents(reasoner: Reasoner, goal: Term) -> Iterator[Premise]:
    for total in (atom for atom in atoms_of(goal) if is_finite_range(atom) and functions_in(atom)):
        if total.head == "Product":
            yield Premise(compare(total, "<=", ONE), partial(_below_one, reasoner, total))
        elif is_real_integral(total):
            yield from _of_sum(reasoner, total)


def by_extents(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in INEQUALITIES or not reasoner.universals:
        return None
    there = reasoner.copy()
    return by_helpful(there, goal, _extents(there, goal))
