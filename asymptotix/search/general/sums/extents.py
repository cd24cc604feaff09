"""A sum of bounded terms is at most their number times the bound, and a product of fractions at most 1."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import closed_form, helpful
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_signs, is_real_integral
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.parts import atoms_of, distinct, replaced, simplified, subterms
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.bounds import INEQUALITIES
from asymptotix.search.general.sums.closing import by_helpful, with_signs
from asymptotix.search.general.sums.indices import functions_in, is_finite_range, is_sum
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
    totals = (atom for atom in atoms_of(goal) if is_finite_range(atom) and functions_in(atom))
    for total in totals if reasoner.universals else ():
        if total.head == "Product":
            yield Premise(compare(total, "<=", ONE), partial(_below_one, reasoner, total))
        elif is_real_integral(total):
            yield from _of_sum(reasoner, total)


def by_extents(reasoner: Reasoner, goal: Term) -> Fact | None:
    """If the goal seems to need no more of its sums than their signs and those bounds."""
    if goal.head not in INEQUALITIES or not (premises := list(_extents(there := reasoner.copy(), goal))):
        return None
    signs = [compare(atom, ">=") for atom in atoms_of(goal) if is_sum(atom) or atom.head == "Product"]
    if (chosen := helpful(there, goal, [*signs, *(premise.claim for premise in premises)])) is None:
        return None
    if not chosen and all(premise.claim.args[0].head == "Product" for premise in premises):
        for premise in premises:  # the walk has missed the need for them, or the goal would have been proved
            with suppress(NoAnswer):
                there.add(premise.prove())
        return with_signs(there, goal)
    for sign in (claim for claim in chosen if claim in signs):
        draw_signs(there, sign)
    return by_helpful(there, goal, premises)
