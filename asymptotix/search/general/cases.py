"""Reasoning by cases, by a witness, and by contradiction."""

from collections.abc import Callable

from asymptotix.search.general import integrals, specialising
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.knowledge import options_of
from asymptotix.search.general.named_parts import body_at, real_relation
from asymptotix.search.general.parts import atoms_of
from asymptotix.search.general.reasoner import CONDITION, STEP, Reasoner
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.language.operators import is_vector
from asymptotix.trusted.language.propositions import (
    FALSE,
    all_of,
    compare,
    conjuncts,
    fresh_like,
    implication,
    is_origin,
    negation,
    proposition_of,
    relation_of,
    shape,
)
from asymptotix.trusted.language.terms import Term, make

_MAX_SPLITS = 3
_MAX_SPLITS_IN_STEP = 5


def by_indicators(reasoner: Reasoner, goal: Term) -> Fact | None:
    for atom in (atom for atom in specialising.pool_of(reasoner, goal) if atom.head == "Indicator"):
        if not any(reasoner.recall(compare(atom, "==", value)) for value in (0, 1)):
            choice = reasoner.apply(deduction.indicator, atom.argument)
            return reasoner.by_cases(goal, choice, choice.claim.args)
    return None


def by_choices(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Split on the first choice that shares a symbol with the goal. The cases may split on the next."""
    near = [choice for choice in reasoner.choices if goal == FALSE or choice.claim.free & goal.free]
    limit = _MAX_SPLITS_IN_STEP if reasoner.effort == STEP else _MAX_SPLITS
    if not near or sum(kind == "split" for kind, *_ in reasoner.done) >= limit:
        return None
    choice, there = near[-1], reopened(reasoner, goal)
    there.done.add(("split", shape(choice.claim)))
    return there.by_cases(goal, choice, options_of(choice.claim))


def reopened(reasoner: Reasoner, goal: Term) -> Reasoner:
    there = reasoner.copy()
    there.done.discard(("open", shape(goal)))
    return there


def with_witness(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Name something that is known to exist."""
    for fact in reasoner.others:
        if fact.claim.head == "Not" and fact.claim.argument.head == "ForAll":
            return with_one(reasoner, goal, fact, Reasoner.prove)
    return None


def with_one(reasoner: Reasoner, goal: Term, fact: Fact, prove: Callable[[Reasoner, Term], Fact]) -> Fact:
    """`fact` says that something exists. `prove` shows that the goal follows from what it says of that thing."""
    universal = fact.claim.argument
    (x,) = fresh_like([universal.variable], reasoner.names | goal.free)
    there, otherwise = reopened(reasoner, goal), body_at(universal, x)
    there.others = [other for other in there.others if other is not fact]
    there.variables.append(x)
    proof = prove(there, implication(negation(otherwise), goal))
    contrary = inferred(otherwise, proof, Fact(negation(goal), (negation(goal),)))
    general = Fact.of(by(deduction.generalisation, contrary.theorem(), x))
    supposed = [] if reasoner.recall(negation(goal)) else [negation(goal)]
    return inferred(goal, fact, general, dropping=supposed)


def by_absurdity(reasoner: Reasoner, goal: Term) -> Fact | None:
    """The latest assumption may contradict the others, whatever the goal."""
    for fact in [fact for fact in reasoner.others if fact.claim.head == "Not"][-_MAX_SPLITS:]:
        denied = fact.claim.argument
        if not relation_of(denied) and ("denied", shape(denied)) not in reasoner.done:
            there = reasoner.copy()
            there.done.add(("denied", shape(denied)))  # a new variable would else make each round look new
            if contrary := there.attempt(denied, CONDITION):
                return inferred(goal, fact, contrary)
    absurd = linearly(reasoner, FALSE)
    assumed = {shape(part) for case in reasoner.cases[-_MAX_SPLITS:] for part in conjuncts(case)}
    latest = [fact for fact in reasoner.comparisons if not assumed.isdisjoint(map(shape, fact.assumptions))]
    latest = [fact for fact in latest if "Indicator" not in (atom.head for atom in atoms_of(fact.claim))]
    if absurd is None and latest and reasoner.is_new("failed", "absurd", len(reasoner.comparisons)):
        integrals.draw_expansions(reasoner, all_of(*(fact.claim for fact in latest)))
        absurd = settle(reasoner, FALSE, quickly, about=latest)
    return absurd and absurd.restated(goal)


def _by_size(reasoner: Reasoner, equation: Term) -> Fact | None:
    """A vector is not 0 if its square is known not to be."""
    match equation:
        case Term(head="Eq", args=(v, origin)) if is_origin(origin) and is_vector(v):
            square = make("dot", v, v)
            if nonzero := reasoner.recall(compare(square, "!=")):
                with reasoner.at_exactly(CONDITION):
                    vanishes = reasoner.prove(implication(equation, compare(square, "==")))
                opposed = reasoner.apply(deduction.opposition, compare(square, "=="))
                return inferred(negation(equation), nonzero, vanishes, opposed)
    return None


def negated(reasoner: Reasoner, goal: Term) -> Fact | None:
    denied = goal.argument
    if relation := real_relation(denied):
        opposite = reasoner.prove(proposition_of(relation.opposite()))
        return inferred(goal, opposite, reasoner.apply(deduction.opposition, denied))
    if fact := _by_size(reasoner, denied):
        return fact
    there = reasoner.copy()
    there.cases.append(denied)
    return there.prove(implication(denied, FALSE)).restated(goal)
