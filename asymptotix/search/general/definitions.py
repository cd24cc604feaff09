"""What the records of the operators say of a call: its meaning, and the facts that define it."""

from collections.abc import Callable

from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.named_parts import stated_size
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import axioms
from asymptotix.trusted.language.operators import OPERATORS, PROPERTIES, sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    any_of,
    conjuncts,
    defined,
    implication,
    negation,
    space_named_in,
)
from asymptotix.trusted.language.sorts import TRUTH, Space, spaces_in
from asymptotix.trusted.language.terms import Term


def has_definition(call: Term) -> bool:
    operator = OPERATORS.get(call.head)
    return operator is not None and bool(operator.meaning or operator.facts) and call.head not in PROPERTIES


def known_dimensions(reasoner: Reasoner) -> dict[Space, Term]:
    """The proposition that gives the size of each space."""
    return {space_named_in(fact.claim): fact.claim for fact in reasoner.others if fact.claim.head == "Dimension"}


def _defining(reasoner: Reasoner, call: Term) -> Fact:
    known = known_dimensions(reasoner)
    dimensions = tuple(known[space] for space in spaces_in(call) if space in known)
    return reasoner.apply(axioms.defining_facts, call, dimensions)


def meaning_at(reasoner: Reasoner, call: Term) -> Term:
    operator, known = OPERATORS[call.head], known_dimensions(reasoner)
    assert operator.meaning is not None
    return operator.meaning(lambda space: stated_size(known[space]), *call.args)


def _simplest(reasoner: Reasoner, fact: Fact) -> Fact | None:
    """An implication without the conditions that hold, or None if one of them fails."""
    if fact.claim.head != "Implies":
        return fact
    condition, consequence = fact.claim.args
    shown, unsettled = [], []
    for part in conjuncts(condition):
        if reasoner.recall(negation(part)):
            return None
        if proof := reasoner.recall(part) or (part.head != "Or" and reasoner.attempt(part)):
            shown.append(proof)
        elif part.head != "Or" and reasoner.attempt(negation(part)):
            return None
        else:
            unsettled.append(part)
    return inferred(implication(all_of(*unsettled), consequence), fact, *shown)


def facts_of_call(reasoner: Reasoner, call: Term) -> list[Fact]:
    """For a call that has a value, not a truth value."""
    if not has_definition(call) or sort_of(call) == TRUTH:
        return []
    if not OPERATORS[call.head].is_total:
        reasoner.prove(defined(call))
    fact = _defining(reasoner, call)
    return [simple for part in conjuncts(fact.claim) if (simple := _simplest(reasoner, fact.restated(part)))]


def consequences(reasoner: Reasoner, fact: Fact) -> list[Fact]:
    """What a known proposition, or its denial, comes to."""
    is_denied = fact.claim.head == "Not"
    call = fact.claim.argument if is_denied else fact.claim
    if not has_definition(call) or OPERATORS[call.head].meaning is None:
        return []
    definition, meaning = _defining(reasoner, call), meaning_at(reasoner, call)
    return [inferred(negation(meaning) if is_denied else meaning, fact, definition)]


def by_meaning(reasoner: Reasoner, goal: Term) -> Fact | None:
    if not has_definition(goal) or OPERATORS[goal.head].meaning is None:
        return None
    return with_meaning(reasoner, goal, reasoner.prove)


def with_meaning(reasoner: Reasoner, goal: Term, prove: Callable[[Term], Fact]) -> Fact:
    definition = _defining(reasoner, goal)
    return inferred(goal, definition, prove(meaning_at(reasoner, goal)))


def value_by_definition(reasoner: Reasoner, call: Term) -> Fact | None:
    """A fact that shows a call to be defined. What the call then is becomes known too."""
    if (fact := _with_value(reasoner, call)) is not None:
        reasoner.remember(fact)
        for defining in facts_of_call(reasoner, call):
            reasoner.add(defining)
    return fact


def _gives_value(claim: Term, call: Term) -> bool:
    match claim:
        case Term(head="Eq", args=(left, _)):
            return left == call
    return False


def _with_value(reasoner: Reasoner, call: Term) -> Fact | None:
    fact = _defining(reasoner, call)
    conditional = [part.args for part in conjuncts(fact.claim) if part.head == "Implies"]
    equations = [(condition, consequence) for condition, consequence in conditional if _gives_value(consequence, call)]
    if call.head == "Cases":
        return _in_either_case(reasoner, call, fact, equations)
    for condition, equation in equations:
        _, value = equation.args
        return inferred(equation, fact, reasoner.prove(defined(value)).restated(condition))
    for condition, consequence in conditional:
        if defined(call) in conjuncts(consequence):
            return inferred(defined(call), fact, reasoner.prove(condition))
    return None


def _in_either_case(reasoner: Reasoner, cases: Term, fact: Fact, equations: list[tuple[Term, Term]]) -> Fact:
    _, condition, _ = cases.args
    options = condition, negation(condition)
    for option, (_, equation) in zip(options, equations, strict=True):
        if (holds := reasoner.attempt(option, CONDITION)) is not None:
            _, value = equation.args
            return inferred(equation, fact, holds, reasoner.prove(defined(value)))
    return reasoner.by_cases(defined(cases), Fact(any_of(*options)), options)
