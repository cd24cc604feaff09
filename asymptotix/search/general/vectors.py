"""What the axioms and the triangle inequality say of a goal with vectors."""

from contextlib import suppress
from itertools import combinations, permutations, product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.congruence import carried_over, congruent, in_equations
from asymptotix.search.general.facts import Fact, by
from asymptotix.search.general.parts import (
    all_atoms,
    atoms_of,
    distinct,
    is_plainly_equal,
    replaced,
    simplified,
    subterms,
)
from asymptotix.search.general.reasoner import STEP, Reasoner
from asymptotix.search.general.specialising import U, V, axiom, draw_facts, pool_of
from asymptotix.trusted.kernel.rules import axioms, deduction
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, coefficients, defined, fresh_like, shape
from asymptotix.trusted.language.sorts import declared
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make

_MAX_ANGLES = 6


def draw_angles(reasoner: Reasoner, goal: Term) -> None:
    """Bounds on inner products by norms, and inner products with both sides of an equation of vectors."""
    products = [atom for atom in pool_of(reasoner, goal) if atom.head == "dot"]
    plain = [atom for atom in products if not any(arg.head in ("add", "mul") for arg in atom.args)]
    for u, v in (atom.args for atom in (*plain[:_MAX_ANGLES], *(a for a in atoms_of(goal) if a in products))):
        if shape(u) != shape(v):
            reasoner.add(axiom(reasoner, "angle", u=u, v=v))
        for vector in (u, v):
            reasoner.add(axiom(reasoner, "norm", u=vector))
    for fact in [fact for fact in reasoner.others if fact.claim.head == "Eq"]:
        left, _ = fact.claim.args
        vectors = distinct(arg for atom in plain for arg in atom.args if sort_of(arg) == sort_of(left))
        for vector in vectors[:_MAX_ANGLES]:
            reasoner.add(congruent(reasoner, make("dot", left, vector), 0, fact))
    draw_facts(reasoner, goal)


def _measured_vectors(goal: Term) -> list[Term]:
    """The first few vectors whose lengths are in the goal."""
    return [atom.argument for atom in all_atoms(goal) if atom.head == "norm"][:_MAX_ANGLES]


def draw_triangles(reasoner: Reasoner, goal: Term) -> None:
    """The triangle inequality, wherever one vector is the sum or the difference of two others."""
    vectors = _measured_vectors(goal)
    for whole, (u, v), (a, b) in product(vectors, combinations(vectors, 2), product((ONE, -ONE), repeat=2)):
        is_one_space = sort_of(whole) == sort_of(u) == sort_of(v)
        if whole not in (u, v) and is_one_space and is_plainly_equal(whole, a * u + b * v):
            reasoner.add(fact := reasoner.standard("triangle", {U.name: u, V.name: v, "a": a, "b": b}))
            length, _ = fact.claim.args
            reasoner.add(carried_over(reasoner, reasoner.prove(defined(length)), make("norm", whole)))


def draw_lengths(reasoner: Reasoner, goal: Term) -> None:
    """The Cauchy-Schwarz inequality for two vectors whose lengths are in the goal, and the equation that expands it."""
    if not any(atom.head == "dot" for atom in all_atoms(goal)):
        return
    for u, v in combinations(_measured_vectors(goal), 2):
        if sort_of(u) != sort_of(v):
            continue
        reasoner.add(axiom(reasoner, "angle", u=u, v=v))
        reasoner.add(reasoner.apply(axioms.bilinearity, u, v))


def are_equal(reasoner: Reasoner, goal: Term) -> Fact | None:
    """By their coefficients; or else by the length of the difference, if something is known of lengths."""
    left, right = goal.args
    theorem = by(axioms.same_coefficients, left, right)
    differences = [simplified(coefficient) for coefficient, _ in coefficients(left - right)]
    if reasoner.effort == STEP or all(d == ZERO or in_equations(reasoner, d) for d in differences):
        with suppress(NoAnswer):
            return reasoner.discharged(theorem)
    if reasoner.effort == STEP or any(fact.claim.head == "Eq" for fact in reasoner.others):
        return axiom(reasoner, "definite", u=left, v=right)
    return None


def after_equations(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Put in the value that an equation gives to one of the goal's vectors."""
    for fact in [fact for fact in reasoner.others if fact.claim.head == "Eq"]:
        for old, new in permutations(sorted(fact.claim.args, key=lambda side: side.size)):
            if shape(old) in map(shape, subterms(goal)) and shape(old) not in map(shape, subterms(new)):
                (hole,) = fresh_like([declared(sort_of(old), "y")], goal.free | new.free)
                place, there = make("Lambda", replaced(goal, old, hole), hole), reasoner.copy()
                there.others.remove(fact)
                theorem = by(deduction.equals_for_equals, place, new, old)
                return reasoner.discharged(theorem, fact, there.prove(applied(place, new))).restated(goal)
    return None
