"""Putting equals for equals in the arguments of atoms."""

from contextlib import suppress
from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by
from asymptotix.search.general.parts import all_atoms, distinct, is_atom, is_plainly_equal, leaves_of, operands
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.search.general.specialising import pool_of
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import bound_by, defined, fresh_like, shape
from asymptotix.trusted.language.sorts import LINEAR, REAL, declared
from asymptotix.trusted.language.terms import Term, make


def rewritten(reasoner: Reasoner, fact: Fact, place: Term, equation: Fact) -> Fact:
    """From a fact at the left side of an equation, that at its right side. `place` is a function to propositions."""
    return reasoner.discharged(by(deduction.equals_for_equals, place, *equation.claim.args), fact, equation)


def _with_hole(call: Term, place: int) -> tuple[Term, Term]:
    (hole,) = fresh_like([declared(sort_of(call.args[place]), "y")], call.free)
    return make(call.head, *call.args[:place], hole, *call.args[place + 1 :]), hole


def congruent(reasoner: Reasoner, atom: Term, place: int, equation: Fact) -> Fact:
    """That an atom keeps its value if one argument is replaced by its equal."""
    other, hole = _with_hole(atom, place)
    return rewritten(reasoner, reasoner.prove(defined(atom)), make("Lambda", make("Eq", atom, other), hole), equation)


def carried_over(reasoner: Reasoner, fact: Fact, goal: Term) -> Fact:
    """A fact, with the arguments of its claim or else of its right side changed one by one into the goal's."""
    for place, new in enumerate(goal.args):
        if fact.claim.head == goal.head:
            left, call = None, fact.claim
        else:
            left, call = fact.claim.args
        old = call.args[place]
        if shape(old) != shape(new):
            other, hole = _with_hole(call, place)
            claim = other if left is None else make("Eq", left, other)
            equation = reasoner.prove(make("Eq", old, new))
            fact = rewritten(reasoner, fact, bound_by("Lambda", [hole], claim), equation)
    return fact


def are_alike(first: Term, second: Term) -> bool:
    """Whether two atoms differ only in arguments that are numbers or vectors."""
    if first.head != second.head or len(first.args) != len(second.args) or not is_atom(first):
        return False
    differing = [
        (k, a, b) for k, (a, b) in enumerate(zip(first.args, second.args, strict=True)) if shape(a) != shape(b)
    ]
    start = len(first.args) - len(operands(first))  # a binder's body and a call's function must be the same
    return all(
        k >= start and a.head != "Lambda" and kind_of(a) in LINEAR and sort_of(a) == sort_of(b) for k, a, b in differing
    )


def in_equations(reasoner: Reasoner, term: Term) -> bool:
    """Whether some known equation is about a part of the term."""
    equations = (fact.claim for fact in (*reasoner.others, *reasoner.comparisons) if fact.claim.head == "Eq")
    own = set(map(shape, leaves_of(term)))
    return any(shape(leaf) in own for equation in equations for leaf in leaves_of(equation))


def may_agree(reasoner: Reasoner, first: Term, second: Term) -> bool:
    """Whether like atoms have arguments that are plainly equal, or that some equation is about."""
    pairs = [(a, b) for a, b in zip(first.args, second.args, strict=True) if shape(a) != shape(b)]
    return all(is_plainly_equal(a, b) or in_equations(reasoner, a - b) for a, b in pairs)


def draw_congruences(reasoner: Reasoner, goal: Term) -> None:
    own = all_atoms(goal)
    pool = distinct([*pool_of(reasoner, goal), *all_atoms(*(fact.claim for fact in reasoner.comparisons))])
    for first, second in combinations(pool, 2):
        is_own = first in own and first.head not in ("dot", "norm") and sort_of(first) == REAL
        if is_own and are_alike(first, second) and may_agree(reasoner, first, second):
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                reasoner.add(carried_over(reasoner, reasoner.prove(defined(first)), second))


def by_congruence(reasoner: Reasoner, goal: Term) -> Fact | None:
    alike = [fact for fact in reasoner.others if are_alike(fact.claim, goal)]
    for fact in reversed(alike):
        if may_agree(reasoner, fact.claim, goal):
            with reasoner.at_most(CONDITION), suppress(NoAnswer):
                return carried_over(reasoner, fact, goal)
    return None
