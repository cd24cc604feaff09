"""Steps in a weighted norm. They need no more of the weight than its sign and its bounds, so a letter stands for it."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, instantiated
from asymptotix.search.general.linear.inequalities import by_vectors
from asymptotix.search.general.matrices.basics import bench_for, is_square, lemma, plain_order
from asymptotix.search.general.matrices.cones import Cone, definite, semidefinite
from asymptotix.search.general.matrices.quadratic_forms import at_vector
from asymptotix.search.general.parts import all_atoms, distinct, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.multilinear.words import as_power
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, fresh_like, shape
from asymptotix.trusted.language.sorts import declared
from asymptotix.trusted.language.terms import BINDING, Term, add

_MAX_ATOMS = 6


def _weight_of(atom: Term) -> Term | None:
    match atom:
        case Term(head="dot", args=(x, Term(head="Apply", args=(matrix, y)))) if shape(x) == shape(y):
            return matrix
    return None


def _sign_of(reasoner: Reasoner, atom: Term) -> Fact | None:
    matrix = _weight_of(atom) or atom.args[0]
    if atom.head == "dot":
        order = plain_order(reasoner, semidefinite(matrix)) if _weight_of(atom) else None
        return order and at_vector(reasoner, order, atom.args[0])
    order = plain_order(reasoner, definite(matrix))
    name = "definite_matrix" if atom.head == "Determinant" else "positive_spectrum"
    return order and lemma(reasoner, name, order, S=matrix).restated(compare(atom, ">"))


def draw_signs(reasoner: Reasoner, term: Term) -> None:
    """Those of its quadratic forms, determinants, traces and extreme eigenvalues."""
    heads = ("dot", "Determinant", "Trace", "LeastEigenvalue", "LargestEigenvalue")
    for atom in [atom for atom in all_atoms(term) if atom.head in heads][:_MAX_ATOMS]:
        if reasoner.is_new("failed", "sign", shape(atom)):
            with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
                if fact := _sign_of(reasoner, atom):
                    reasoner.add(fact)


def _weights(goal: Term) -> Iterator[Term]:
    for part in subterms(goal):
        if (matrix := part if part.head in ("Inverse", "MatPow") else _weight_of(part)) is not None:
            base, _ = as_power(matrix)
            yield base


def _with_letter(term: Term, matrix: Term, letter: Term) -> Term:
    """Also where the matrix is a part of a longer sum."""
    if not matrix.free <= term.free or (term.head in BINDING and matrix.has(term.variable)):
        return term
    own, shapes = list(map(shape, matrix.summands)), list(map(shape, term.summands))
    if all(shapes.count(each) == own.count(each) for each in own):
        others = (each for each in term.summands if shape(each) not in own)
        return add(letter, *(_with_letter(each, matrix, letter) for each in others))
    return term.with_args(_with_letter(arg, matrix, letter) for arg in term.args)


def by_weight(reasoner: Reasoner, goal: Term) -> Fact | None:
    weights = sorted(distinct(_weights(goal)), key=lambda weight: weight.size)
    if not weights or not is_square(weight := weights[0]) or weight.head == "Identity":
        return None
    order = plain_order(reasoner, definite(weight)) or plain_order(reasoner, semidefinite(weight))
    if order is None:
        return None
    (letter,) = fresh_like([declared(sort_of(weight), "W")], reasoner.names | goal.free)
    general = _with_letter(goal, weight, letter)
    if any(part in weight.summands and part.head != "mul" for part in general.walk()):
        return None
    bounds = [each for c, each in Cone(bench_for(reasoner, goal), [weight]).lower_bounds(weight) if c.value != 0]
    known = [order, *(bound.prove() for bound in bounds[:1]), *reasoner.comparisons, *reasoner.others]
    facts = [
        fact for fact in known if _with_letter(fact.claim, weight, letter) != fact.claim and fact.claim.head != "Eq"
    ]
    there = reasoner.copy()
    there.comparisons = [fact for fact in there.comparisons if fact not in facts]
    there.others = [fact for fact in there.others if fact not in facts]
    for fact in facts:
        there.add(Fact.assumed(_with_letter(fact.claim, weight, letter)))
    proof = by_vectors(there, general)
    return proof and reasoner.discharged(instantiated(proof.theorem(), {letter.name: weight}), *facts).restated(goal)
