"""What the semidefinite order and the extreme eigenvalues say at the vectors of a step."""

from collections.abc import Iterator, Sequence
from functools import partial

from asymptotix.search.general.definitions import consequences
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.premises import Bench
from asymptotix.search.general.linear.statements import Premise, law_at
from asymptotix.search.general.matrices.basics import form
from asymptotix.search.general.matrices.definiteness import ORDERS, STRICT, as_sign, difference_in
from asymptotix.search.general.parts import distinct, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, conjuncts, zero
from asymptotix.trusted.language.terms import Term, make

_MAX_VECTORS = 3


def _vectors(bench: Bench, matrix: Term, claims: Sequence[Term], atoms: set[Term]) -> list[Term]:
    """Those at which the quadratic form has only inner products that are among the atoms, or has some such."""
    parts = [part for claim in claims for part in subterms(claim) if part.head in ("dot", "norm", "Apply")]
    vectors = distinct(arg for part in parts for arg in part.args if sort_of(arg).spaces == sort_of(matrix).spaces[:1])

    def share(vector: Term) -> float:
        own = {atom for m in bench.forms.of(form(matrix, vector)) for atom, _ in m.numbers if atom in bench.forms.words}
        return len(own & atoms) / max(len(own), 1)

    return sorted(filter(share, vectors), key=share, reverse=True)[:_MAX_VECTORS]


def at_vector(reasoner: Reasoner, order: Fact, vector: Term, *, strictly: bool = False) -> Fact:
    fact = as_sign(reasoner, order)
    if fact.claim.head == "PositiveDefinite" and not strictly:
        matrix = fact.claim.argument
        fact = reasoner.discharged(law_at(reasoner, "definite_matrix", S=matrix), fact)
        fact = fact.restated(make("PositiveSemidefinite", matrix))
    (meaning,) = consequences(reasoner, fact)
    *_, universal = conjuncts(meaning.claim)
    return at_points(reasoner, meaning.restated(universal), [vector])


def of_orders(bench: Bench, claims: Sequence[Term], atoms: set[Term]) -> Iterator[Premise]:
    """`atoms` are those of the claims' normal forms."""
    reasoner, names = bench.reasoner, free_in(claims) | free_in(atoms)
    for fact in [fact for fact in reasoner.others if fact.claim.head in ORDERS and fact.claim.free & names]:
        matrix = difference_in(fact.claim)
        for vector in _vectors(bench, matrix, claims, atoms):
            is_nonzero = reasoner.recall(make("Not", compare(vector, "==", zero(sort_of(vector)))))
            strictly = bool(is_nonzero) and fact.claim.head in STRICT
            claim = compare(form(matrix, vector), ">" if strictly else ">=")
            yield Premise(claim, partial(at_vector, reasoner, fact, vector, strictly=strictly))
    stated = (*claims, *(fact.claim for fact in reasoner.comparisons if fact.claim.free & names))
    for value in distinct(part for claim in stated for part in subterms(claim) if part.head.endswith("stEigenvalue")):
        for vector in _vectors(bench, value.argument, claims, atoms):
            sides = value * make("norm", vector) ** 2, form(value.argument, vector)
            less, more = sides if value.head == "LeastEigenvalue" else sides[::-1]
            yield Premise.by_law(reasoner, "rayleigh", compare(less, "<=", more), S=value.argument, v=vector)
