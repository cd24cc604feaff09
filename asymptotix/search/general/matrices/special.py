"""The equations that pseudoinverses, blocks, Hessians and sums over an orthonormal family obey."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations, product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by
from asymptotix.search.general.linear.premises import function_of
from asymptotix.search.general.linear.statements import statements
from asymptotix.search.general.matrices.basics import bench_for, identity_like, lemma, lemma_in
from asymptotix.search.general.matrices.determinants import rank_ones, rotations
from asymptotix.search.general.parts import all_atoms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules.deduction import generalisation
from asymptotix.trusted.kernel.rules.gradients import hessian_formula
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import compare, components, fresh_like, shape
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


def _of_inverses(reasoner: Reasoner, first: Term, second: Term) -> Iterator[Fact]:
    """Those of two matrices that differ by one of rank one, or by the order of a product."""
    bench = bench_for(reasoner, first, unfolds=False)
    own, other = (bench.forms.of(matrix) for matrix in (first, second))
    if sort_of(first) == sort_of(second) and len(own) > len(other):
        for u, v, rest in rank_ones(bench, own, sort_of(first)):
            if bench.forms.of(rest) == other:
                fact = lemma(reasoner, "sherman_morrison", S=second, u=u, v=v)
                equation = compare(make("Inverse", bench.forms.normal(first)), "==", fact.claim.args[1])
                yield bench.concluded(equation, [(fact.claim, function_of(first, lambda z: z))], [fact])
    for scale, left, right in rotations(bench, first):
        if bench.forms.of(scale * identity_like(left) + make("MatMul", right, left)) == other != own:
            yield lemma(reasoner, "pushing_through", A=left, B=right, c=scale)


def has_special(goal: Term) -> bool:
    heads = ("PseudoInverse", "FirstAxes", "LastAxes", "Hessian", "Outer", "Inverse")
    return any(part.head in heads for part in goal.walk())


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
    inverted = [atom.argument for atom in atoms if atom.head == "Inverse"]
    is_identity = goal.head == "Eq" and kind_of(goal.args[0]) is Kind.NUMBER  # the others are multiplied out
    for first, second in permutations(inverted[:3], 2) if is_identity or goal.head != "Eq" else ():
        with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
            yield from list(_of_inverses(reasoner, first, second)) if first.head == "add" else ()
    with suppress(NoAnswer):
        yield from _of_families(reasoner, atoms)
