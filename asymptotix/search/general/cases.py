"""Reasoning by cases, by a witness, and by contradiction."""

from asymptotix.search.general import integrals, specialising
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.knowledge import options_of
from asymptotix.search.general.parts import atoms_of
from asymptotix.search.general.reasoner import CONDITION, STEP, Reasoner
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    FALSE,
    all_of,
    compare,
    conjuncts,
    fresh_like,
    implication,
    negation,
    proposition_of,
    put,
    relation_of,
    shape,
)
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import Term

_MAX_SPLITS = 3


def by_indicators(reasoner: Reasoner, goal: Term) -> Fact | None:
    for atom in (atom for atom in specialising.pool_of(reasoner, goal) if atom.head == "Indicator"):
        if not any(reasoner.recall(compare(atom, "==", value)) for value in (0, 1)):
            choice = reasoner.apply(deduction.indicator, atom.args[0])
            return reasoner.by_cases(goal, choice, choice.claim.args)
    return None


def by_choices(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Split on the first choice that shares a symbol with the goal. The cases may split on the next."""
    near = [choice for choice in reasoner.choices if goal == FALSE or choice.claim.free & goal.free]
    if near and sum(work[0] == "split" for work in reasoner.done) < _MAX_SPLITS + 2 * (reasoner.effort == STEP):
        there = _reopened(reasoner, goal)
        there.done.add(("split", shape(near[-1].claim)))
        return there.by_cases(goal, near[-1], options_of(near[-1].claim))
    return None


def _reopened(reasoner: Reasoner, goal: Term) -> Reasoner:
    there = reasoner.copy()
    there.done.discard(("open", shape(goal)))
    return there


def with_witness(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Name something that is known to exist."""
    for fact in reasoner.others:
        if fact.claim.head == "Not" and (universal := fact.claim.args[0]).head == "ForAll":
            (x,) = fresh_like(universal.args[1:], reasoner.names | goal.free)
            there, otherwise = _reopened(reasoner, goal), put(universal.args[0], universal.args[1:], [x])
            there.others.remove(fact)
            there.variables.append(x)
            proof = there.prove(implication(negation(otherwise), goal))
            contrary = inferred(otherwise, proof, Fact(negation(goal), (negation(goal),)))
            general = Fact.of(by(deduction.generalisation, contrary.theorem(), x))
            return inferred(goal, fact, general, dropping=[negation(goal)] * (not reasoner.recall(negation(goal))))
    return None


def by_absurdity(reasoner: Reasoner, goal: Term) -> Fact | None:
    """The latest assumption may contradict the others, whatever the goal."""
    for fact in [fact for fact in reasoner.others if fact.claim.head == "Not"][-_MAX_SPLITS:]:
        if not relation_of(fact.claim.args[0]) and (contrary := reasoner.attempt(fact.claim.args[0], CONDITION)):
            return inferred(goal, fact, contrary)
    absurd = linearly(reasoner, FALSE)
    assumed = {shape(part) for case in reasoner.cases[-_MAX_SPLITS:] for part in conjuncts(case)}
    latest = [fact for fact in reasoner.comparisons if not assumed.isdisjoint(map(shape, fact.assumptions))]
    latest = [fact for fact in latest if "Indicator" not in (atom.head for atom in atoms_of(fact.claim))]
    if absurd is None and latest and reasoner.is_new("failed", "absurd", len(reasoner.comparisons)):
        integrals.draw_expansions(reasoner, all_of(*(fact.claim for fact in latest)))
        absurd = settle(reasoner, FALSE, quickly, about=latest)
    return absurd and absurd.restated(goal)


def negated(reasoner: Reasoner, goal: Term) -> Fact | None:
    relation = relation_of(goal.args[0])
    if relation and sort_of(relation.left) == REAL:
        opposite = reasoner.prove(proposition_of(relation.opposite()))
        return inferred(goal, opposite, reasoner.apply(deduction.opposition, goal.args[0]))
    there = reasoner.copy()
    there.cases.append(goal.args[0])
    return there.prove(implication(goal.args[0], FALSE)).restated(goal)
