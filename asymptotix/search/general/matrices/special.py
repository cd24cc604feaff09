"""The equations that pseudoinverses, blocks, Hessians and sums over an orthonormal family obey."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by
from asymptotix.search.general.linear.statements import statements
from asymptotix.search.general.matrices.basics import lemma, lemma_in
from asymptotix.search.general.parts import all_atoms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules.deduction import generalisation
from asymptotix.trusted.kernel.rules.gradients import hessian_formula
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import components, fresh_like, shape
from asymptotix.trusted.language.sorts import Kind, declared
from asymptotix.trusted.language.terms import Term, make


def _of_blocks(reasoner: Reasoner, axes: Term, others: list[Term]) -> Iterator[Fact]:
    whole, own = sort_of(axes).spaces
    partners = [other for other in others if other.head != axes.head and sort_of(other).spaces[0] == whole]
    if not partners:
        yield lemma_in(reasoner, "one_block", {"k": whole, "m": own})
    for partner in partners if axes.head == "FirstAxes" else ():
        yield lemma_in(reasoner, "two_blocks", {"k": whole, "m": own, "n": sort_of(partner).spaces[1]})


def _of_hessian(reasoner: Reasoner, hessian: Term) -> Iterator[Fact]:
    function, point = hessian.args
    (v,) = fresh_like([declared(sort_of(point), "v")], reasoner.names | hessian.free)
    fact = reasoner.apply(hessian_formula, function, point, v)
    symmetric, image = fact.claim.args
    yield Fact.of(by(generalisation, fact.restated(image).theorem(), v))
    yield fact.restated(symmetric)


def _over_family(whole: Term) -> tuple[Term, Term] | None:
    """The weight and the vector in a sum of multiples of outer squares, as functions of the index."""
    match components(whole.body) if whole.head == "Sum" and kind_of(whole) is Kind.MATRIX else []:
        case [(weight, Term(head="Outer", args=(u, v)))] if u == v:
            return make("Lambda", weight, whole.variable), make("Lambda", u, whole.variable)
    return None


def _of_families(reasoner: Reasoner, atoms: list[Term]) -> Iterator[Fact]:
    sums = [(atom, *parts) for atom in atoms if (parts := _over_family(atom))]
    sides = (side for statement in statements(reasoner, ["Eq"]) for side in statement.claim.args)
    if sums and any(side.head == "Indicator" for side in sides):
        for (whole, a, v), (_, b, other) in product(sums[:2], repeat=2):
            if shape(v) == shape(other):
                yield lemma(reasoner, "orthonormal_product", a=a, b=b, v=v, j=whole.ends[0], k=whole.ends[1])


def has_special(goal: Term) -> bool:
    return any(part.head in ("PseudoInverse", "FirstAxes", "LastAxes", "Hessian", "Outer") for part in goal.walk())


def equations_of(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    atoms = all_atoms(goal)
    axes = [atom for atom in atoms if atom.head.endswith("Axes")]
    for atom in atoms:
        with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
            if atom.head == "PseudoInverse":
                yield lemma(reasoner, "penrose", A=atom.argument)
            elif atom.head == "Hessian":
                yield from list(_of_hessian(reasoner, atom))
            elif atom in axes:
                yield from list(_of_blocks(reasoner, atom, axes))
    with suppress(NoAnswer):
        yield from _of_families(reasoner, atoms)
