"""A supremum or an infimum of an explicit function: its value at a point where it is attained, or a bound from any."""

from contextlib import suppress
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import lightly, linearly, quickly, settle, thoroughly
from asymptotix.search.general.comparisons import as_excess
from asymptotix.search.general.definitions import meaning_at
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.integrals import draw_signs
from asymptotix.search.general.named_parts import body_at
from asymptotix.search.general.objectives import Objective, is_explicit_extreme
from asymptotix.search.general.parts import atoms_of, linear_in, replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner, Unreached
from asymptotix.search.general.specialising import at_points, draw_facts
from asymptotix.trusted.kernel.rules import convexity, deduction
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.propositions import (
    all_of,
    compare,
    conjuncts,
    defined,
    for_all,
    needs,
    negation,
    proposition_of,
    put,
    relation_of,
)
from asymptotix.trusted.language.terms import ONE, Term, add

_MAX_ATTEMPTS = 2


def objective_of(reasoner: Reasoner, extreme: Term, *others: Term) -> Objective:
    """Where the optimum lies depends on the signs of the sums and means among the coefficients."""
    for atom in atoms_of(extreme.body.args[0]):
        draw_facts(reasoner, atom)
        draw_signs(reasoner, defined(atom))
    return Objective(reasoner, extreme, *others)


def _about_numbers(reasoner: Reasoner, goal: Term) -> Fact:
    """Straight to the scalar prover, whatever the number of unknowns."""
    if goal.head == "And":
        return inferred(goal, *(_about_numbers(reasoner, part) for part in conjuncts(goal)))
    if (fact := reasoner.recall(goal)) is not None or not relation_of(goal):
        return fact or reasoner.prove(goal)
    fact = settle(reasoner, goal, quickly) or settle(
        reasoner, goal, thoroughly if reasoner.shared.is_patient else lightly
    )
    if fact is None:
        raise Unreached(goal, reasoner.text(goal))
    return reasoner.remember(fact)


def _bounded(reasoner: Reasoner, objective: Objective, extreme: Term, member: Term, bound: Term) -> None:
    """Adds that the extreme exists, and that it obeys the bound."""
    x, value, condition = objective.variable, objective.value, objective.condition
    reasoner.add(_about_numbers(reasoner, all_of(put(condition, [x], [member]), *needs(member))))
    reasoner.remember(reasoner.within(for_all([x], condition, compare(value, objective.op, bound)), _about_numbers))
    reasoner.add(reasoner.apply(convexity.extreme_exists, extreme, member, bound))
    reasoner.add(reasoner.apply(convexity.extreme_is_best, extreme, ONE, bound))


def _value_at(reasoner: Reasoner, objective: Objective, extreme: Term, point: Term) -> Fact:
    """That the value at a point is no better than the extreme."""
    reasoner.add(
        _about_numbers(reasoner, all_of(put(objective.condition, [objective.variable], [point]), *needs(point)))
    )
    return at_points(reasoner, reasoner.apply(convexity.extreme_is_bound, extreme), [point])


def _attained_at(reasoner: Reasoner, objective: Objective, extreme: Term, point: Term) -> Fact | None:
    there, member, best = reasoner.copy(), objective.tidy(point), objective.tidy(objective.at(point))
    _bounded(there, objective, extreme, member, best)
    there.add(_value_at(there, objective, extreme, member))
    value = put(objective.value, [objective.variable], [member])
    there.add(is_best := _about_numbers(there, compare(value, "==", best)))
    reasoner.add(is_best)
    return linearly(there, compare(extreme, "==", best))


def _optimiser(reasoner: Reasoner, extreme: Term, target: Term | None = None) -> Term | None:
    """A point at which the extreme is attained. Its value is then known."""
    if not is_explicit_extreme(extreme) or not reasoner.is_new("failed", "attained", extreme, target):
        return None
    objective = objective_of(reasoner, extreme, *([target] if target else []))
    with reasoner.at_exactly(CONDITION):
        for point in islice(objective.optimisers(target), _MAX_ATTEMPTS):
            with suppress(NoAnswer):
                if fact := _attained_at(reasoner, objective, extreme, point):
                    reasoner.add(fact)
                    return objective.tidy(point)
    return None


def explicit_extreme_exists(reasoner: Reasoner, extreme: Term) -> Fact | None:
    objective = objective_of(reasoner, extreme)
    for member in islice(objective.members(), 1):
        for bound in islice(objective.bounds(), _MAX_ATTEMPTS):
            with suppress(NoAnswer):
                _bounded(reasoner, objective, extreme, objective.tidy(member), objective.tidy(bound))
                return reasoner.recall(defined(extreme))
    return None


def draw_attainment(reasoner: Reasoner, optimum: Term, target: Term | None = None) -> None:
    """That a maximum or a minimum exists."""
    extreme, exists, _ = meaning_at(reasoner, optimum).args
    if not reasoner.recall(exists) and (point := _optimiser(reasoner, extreme, target)) is not None:
        universal, there = exists.argument, reasoner.copy()
        example = there.prove(negation(body_at(universal, point)))
        instance = by(deduction.specialisation, universal, (point,))
        reasoner.remember(inferred(exists, example, there.prove(all_of(*needs(point))), using=[instance]))


def _at_chosen_point(reasoner: Reasoner, goal: Term, extreme: Term, target: Term, *, may_split: bool) -> Fact | None:
    """The goal needs only some value to be as good as the target."""
    objective = objective_of(reasoner, extreme, target)
    level, doubtful = objective.names.of(target), None
    for point in objective.points(target):
        if not objective.seems_true(Relation(level, objective.op, objective.at(point))):
            continue
        if not objective.seems_allowed(point):
            bounds = objective.range_at(point)
            doubts = [b for b in bounds if not objective.seems_true(b) and not objective.seems_true(b.opposite())]
            doubtful = doubtful or next(iter(doubts), None)
            continue
        with suppress(NoAnswer):
            there, member = reasoner.copy(), objective.tidy(point)
            value = put(objective.value, [objective.variable], [member])
            about = [
                _about_numbers(there, replaced(goal, extreme, value)),
                _value_at(there, objective, extreme, member),
            ]
            for fact in about:
                there.add(fact)
            return linearly(there, goal) or settle(there, goal, quickly, about=about)
    if doubtful is None or not may_split:
        return None
    options = [objective.names.restored(proposition_of(case)) for case in (doubtful, doubtful.opposite())]
    cases = [reasoner.apply(deduction.opposition, option) for option in options[:1]]
    for option in options:
        if (shown := _at_chosen_point(reasoner.assuming(option), goal, extreme, target, may_split=False)) is None:
            return None
        cases.append(inferred(goal, Fact.of(shown.theorem()), dropping=[option]))
    return inferred(goal, *cases)


def by_explicit_extremes(reasoner: Reasoner, goal: Term) -> Fact | None:
    """The value of each extreme becomes known, unless one point settles the goal."""
    for atom in atoms_of(goal) if reasoner.is_new("failed", "extremes", goal) else ():
        extreme, *_ = meaning_at(reasoner, atom).args if atom.head in ("Maximum", "Minimum") else (atom,)
        if not is_explicit_extreme(extreme):
            continue
        excess, op = as_excess(goal) if goal.head != "Ne" else (ONE, "!=")
        pairs, rest = linear_in(excess, lambda part, atom=atom: part == atom)  # type: ignore[misc]
        scale = add(*(coefficient for coefficient, _ in pairs))
        target = -rest / scale if scale.value and atom not in atoms_of(rest) else None
        if atom != extreme:
            draw_attainment(reasoner, atom, target)
            continue
        if target is not None and op != "==" and ((scale.value or 0) > 0) == (extreme.head == "Sup"):
            there = reasoner.copy()
            if there.attempt(defined(extreme), CONDITION):
                return _at_chosen_point(there, goal, extreme, target, may_split=True)
        _optimiser(reasoner, extreme, target)
    return None
