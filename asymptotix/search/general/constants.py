"""The constant of an order between general formulas: their atoms are unknown numbers for the search for orders."""

from collections.abc import Iterable

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, lifted
from asymptotix.search.general.facts import Fact, inferred, instantiated
from asymptotix.search.general.parts import Abstraction, atoms_of, is_explicit, leaves_of
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.search.general.sums.unfolding import Unfolder
from asymptotix.search.orders.settling import explicit_bound
from asymptotix.trusted.kernel.statements import BigO
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import all_of, concrete_relations, conjuncts, defined, shape
from asymptotix.trusted.language.terms import ONE, Term, add, at, make, symbol


def facts_about(reasoner: Reasoner, *terms: Term) -> list[Fact]:
    """The comparisons that have no other atoms than those of the terms."""
    parts = all_of(*map(defined, terms))
    draw_facts(reasoner, parts)
    own = {shape(leaf) for leaf in leaves_of(parts)}
    return [fact for fact in reasoner.comparisons if own.issuperset(map(shape, atoms_of(fact.claim)))]


def constant_between(
    reasoner: Reasoner, function: Term, order: Term, facts: Iterable[Fact], fixed: frozenset[str]
) -> tuple[Term, Fact]:
    """A constant in the `fixed` symbols, and the fact that the size of the function is at most that times the order."""
    facts = list(facts)
    names = Abstraction([function, order, *(fact.claim for fact in facts)], explicit=True)
    where = tuple(dict.fromkeys(concrete_relations(names.of(fact.claim) for fact in facts)))
    function, order = names.of(function), names.of(order)
    symbols = map(symbol, sorted(free_in((function, order)) | free_in(where)))
    claim = BigO(function, order, tuple(x for x in symbols if names.restored(x).free <= fixed))
    constant, theorem = explicit_bound(reasoner.shared.prover.space(where), claim)
    return names.restored(constant), reasoner.discharged(instantiated(lifted(theorem), names.values), *facts)


def _has_growth(term: Term) -> bool:
    """Whether there is more than polynomial arithmetic to do, for which a large constant can just be tried."""
    return any(
        part.head in ("log", "exp") or (part.head == "pow" and part.exponent.integer is None) or is_explicit(part)
        for part in term.walk()
    )


def with_found_constant(reasoner: Reasoner, goal: Term, constant: Term, fixed: frozenset[str]) -> tuple[Term, Fact]:
    """A value for a constant that is a factor of the larger side of each link of the goal, and the goal with it."""
    rewriting, found = Rewriting(reasoner, goal), []
    with reasoner.at_most(CONDITION):
        Unfolder(reasoner).rewrite(rewriting)
        links = conjuncts(rewriting.current)
        if not all(link.head == "Le" and link.has(constant) for link in links) or not _has_growth(rewriting.current):
            raise NoAnswer("the claim is not made of orders alone")
        for low, high in (link.args for link in links):
            order = at(high, constant, ONE)
            facts = facts_about(reasoner, low, order)
            found.append((low, order, *constant_between(reasoner, make("Max", low, 0), order, facts, fixed)))
        value = add(*(least for _, _, least, _ in found), ONE)
        shown = [
            by_template(
                reasoner, "u <= v*r", "Abs(Max(u, 0)) <= c*r, 0 < c, c <= v", fact, u=low, r=order, c=least, v=value
            )
            for low, order, least, fact in found
        ]
    link = Fact.of(instantiated(rewriting.link.theorem(), {constant.name: value}))
    return value, inferred(at(goal, constant, value), link, *shown)
