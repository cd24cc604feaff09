"""Stronger claims, for a goal that does not pass from one integer to the next as it stands."""

from collections.abc import Iterator
from itertools import product

from asymptotix.search.general.comparisons import as_excess, integrals_in, integrand, spans_of
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import ascending, real_relation
from asymptotix.search.general.parts import all_atoms, atoms_of, gathered, replaced
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.bounds import INEQUALITIES, other_bodies
from asymptotix.search.general.sums.indices import Use, distance, functions_in, is_finite_range, uses_of
from asymptotix.search.general.sums.recursions import recursions
from asymptotix.search.general.sums.rewriting import span_in, tidy
from asymptotix.search.general.sums.summands import Expander
from asymptotix.search.general.sums.unfolding import consequences_of
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import compare, shape
from asymptotix.trusted.language.terms import ZERO, Term, add, at, substitute


def latest_uses(body: Term, index: Term) -> list[Use]:
    """Of each function that the body has at two places."""
    uses = list(dict.fromkeys(use for use in uses_of(body, index) if use.sign > 0))
    return [use for use in uses if any(use.name == o.name and distance(o.offset, use.offset) == 1 for o in uses)]


def _left_over(body: Term, index: Term) -> Term:
    """The part of a term that the next one is to cancel."""
    latest = latest_uses(body, index)
    names = {use.name for use in latest}

    def is_late(monomial: Term) -> bool:
        own = [use for use in uses_of(monomial, index) if use.name in names]
        return bool(own) and all(use in latest for use in own)

    return add(*(c * m for c, m in Expander(index, lambda _: False).of(body) if is_late(m))) if latest else ZERO


def with_potential(reasoner: Reasoner, goal: Term, n: Term) -> Iterator[Term]:
    """A bound on a sum that telescopes, or whose terms have bounds that do, leaves room for the last term."""
    if goal.head not in INEQUALITIES or not real_relation(goal):
        return
    excess, op = as_excess(goal)
    for span in (span for span in spans_of(goal) if span.is_finite_sum and span.outer[1].has(n)):
        span, (pairs, rest) = span_in(reasoner, span.over(excess)), integrals_in(excess, span)
        body, t, (_, last) = integrand(span, gathered(pairs), ZERO), span.variable, span.outer
        bodies = [body]
        if not latest_uses(body, t) and pairs:
            bodies = other_bodies(reasoner.inside(t, span.inside), body, t)
        for slack in [tidy(at(part, t, last)) for each in bodies if (part := _left_over(each, t)) != ZERO][:1]:
            if not set(map(shape, atoms_of(slack))) <= set(map(shape, atoms_of(rest))):
                low, high = ascending(goal)
                yield compare(low, op.replace(">", "<"), high - slack)


def with_leader(reasoner: Reasoner, goal: Term) -> Iterator[Term]:
    """A point with which a total is compared gives way to the one that is best so far, as in "be the leader"."""
    for variables, claims in (consequences_of(fact.claim) for fact in reasoner.universals):
        for leader, objective in (claim.args for claim in claims if claim.head in ("Minimises", "Maximises")):
            unknown = free_in((*variables, objective.variable))
            for total, atom in product(filter(is_finite_range, all_atoms(objective.body)), atoms_of(goal)):
                is_extreme = atom.head in ("Sup", "Inf")
                value = atom.body.args[0] if is_extreme else atom
                fits = (found for own in all_atoms(value) for found in matches(total, own, unknown))
                for found in (found for found in fits if found.keys() == unknown):
                    best, point = tidy(substitute(leader, found)), found[objective.variable.name]
                    yield (
                        replaced(goal, atom, replaced(value, point, best))
                        if is_extreme
                        else replaced(goal, point, best)
                    )


def with_history(reasoner: Reasoner, goal: Term) -> Iterator[Term]:
    """As for Grönwall's inequality: a term gives way to its bound by the sum of the earlier ones."""
    if any(each.depth == 0 for each in recursions(reasoner, goal)):
        draw_facts(reasoner, goal)
        for call in (atom for atom in atoms_of(goal) if atom.head == "Call"):
            for bound in reasoner.compared_with(call):
                if any(is_finite_range(atom) and functions_in(call) <= functions_in(atom) for atom in all_atoms(bound)):
                    yield tidy(replaced(goal, call, bound))
