"""The value of a supremum or an infimum of an explicit function, from a point at which it is attained."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import solutions
from asymptotix.search.asymptotics.workspace import Unaided, Workspace
from asymptotix.search.budget import SYMPY_UNITS, affords
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.definitions import meaning_at
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.named_parts import body_at
from asymptotix.search.general.parts import Abstraction, atoms_of, distinct, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules import convexity, deduction
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    compare,
    concrete_relations,
    conjuncts,
    defined,
    for_all,
    needs,
    negation,
    put,
)
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term

_MAX_CANDIDATES = 8


def _zeros(vanishing: Term, x: Term) -> list[Term]:
    if affords(SYMPY_UNITS):
        from asymptotix.search.symbolic import proposals  # SymPy is slow to load

        return list(proposals.solutions(vanishing, x))
    try:
        return list(solutions(Workspace((), Unaided()), vanishing, x, ZERO))
    except NoAnswer:
        return []


def _candidates(x: Term, value: Term, condition: Term) -> Iterator[Term]:
    """The points where the derivative vanishes, the ends of the range, and the corners."""
    names = Abstraction([value, condition, x])
    function = names.of(value)
    corners = [part.argument for part in function.walk() if part.head == "Abs"]
    ends = [relation.difference for relation in concrete_relations(map(names.of, conjuncts(condition)))]
    slopes = []
    with suppress(NoAnswer):
        slopes.append(differentiate(function, x))
    for vanishing in (*slopes, *ends, *corners):
        yield from map(names.restored, _zeros(vanishing, x))
    yield ZERO


def _attained_at(reasoner: Reasoner, extreme: Term, point: Term) -> Fact | None:
    x, value, condition = reasoner.opened(extreme)
    best, op = simplified(put(value, [x], [point])), "<=" if extreme.head == "Sup" else ">="
    there = reasoner.copy()
    if (is_allowed := there.attempt(put(condition, [x], [point]))) is None:
        return None
    there.add(is_allowed)
    there.add(there.prove(for_all([x], condition, compare(value, op, best))))
    there.add(there.apply(convexity.extreme_exists, extreme, point, best))
    there.add(there.apply(convexity.extreme_is_best, extreme, ONE, best))
    there.add(at_points(there, there.apply(convexity.extreme_is_bound, extreme), [point]))
    there.add(there.prove(compare(put(value, [x], [point]), "==", best)))
    return linearly(there, compare(extreme, "==", best))


def _optimiser(reasoner: Reasoner, extreme: Term) -> Term | None:
    """A point at which the extreme is attained. Its value is then known."""
    x, value, condition = reasoner.opened(extreme)
    is_explicit = not any(atom.has(x) for atom in atoms_of(value) + atoms_of(condition))
    if sort_of(x) != REAL or not is_explicit or not reasoner.is_new("failed", "attained", extreme):
        return None
    with reasoner.at_exactly(CONDITION):
        for point in distinct(_candidates(x, value, condition))[:_MAX_CANDIDATES]:
            with suppress(NoAnswer):
                if fact := _attained_at(reasoner, extreme, point):
                    reasoner.add(fact)
                    return point
    return None


def attained_value(reasoner: Reasoner, extreme: Term) -> Fact | None:
    _optimiser(reasoner, extreme)
    return reasoner.recall(defined(extreme))


def draw_attainment(reasoner: Reasoner, optimum: Term) -> None:
    """That a maximum or a minimum exists."""
    extreme, exists, _ = meaning_at(reasoner, optimum).args
    if (point := _optimiser(reasoner, extreme)) is not None:
        universal, there = exists.argument, reasoner.copy()
        example = there.prove(negation(body_at(universal, point)))
        instance = by(deduction.specialisation, universal, (point,))
        reasoner.add(inferred(exists, example, there.prove(all_of(*needs(point))), using=[instance]))


def draw_attained(reasoner: Reasoner, goal: Term) -> None:
    for atom in atoms_of(goal):
        if atom.head in ("Sup", "Inf"):
            _optimiser(reasoner, atom)
