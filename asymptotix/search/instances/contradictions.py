"""The search for a contradiction among a claim's conditions, from which anything would follow.

It ends in an error or in nothing, never in a verdict. So it may take some textbook facts without a proof.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.general.arithmetic import quickly, settle
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import is_real_integral
from asymptotix.search.general.named_parts import Follows, is_law, real_relation, subject_of
from asymptotix.search.general.parts import atoms_of, replaced
from asymptotix.search.general.reasoner import CONDITION, OutOfWork, Reasoner, Shared
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.scalar.search import Prover
from asymptotix.search.scalar.witnesses import allowed_points
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    all_of,
    applied,
    compare,
    concrete_relations,
    conjuncts,
    fresh_like,
    implication,
    negation,
    opened,
    put,
    relation_of,
    shape,
)
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, REAL, parameters_of
from asymptotix.trusted.language.terms import ONE, ZERO, Term, is_infinite, make, symbol

_BRIEFLY = 60
_BITS = 128
_NEAR = formula("1/1000")
_WORK_PER_GOAL, _WORK_IN_ALL = 120, 700
_SLOWER_THAN_A_SQUARE = ("Lipschitz", "Bounded", "Concave", "Increasing", "Decreasing")
_WEAKENED = {"Lt": "Le", "Gt": "Ge"}


def _refuse(reasoner: Reasoner, *facts: Fact) -> None:
    conditions = dict.fromkeys(assumption for fact in facts for assumption in fact.assumptions)
    raise InputError(f"the conditions allow no instance: {', '.join(map(reasoner.text, conditions))}")


def look_briefly(claim: Sequent, root: Reasoner) -> None:
    """For a contradiction, or for a bound on a sum or mean that the other conditions rule out."""
    with suppress(NoAnswer):
        allowed_points(Prover().space(concrete_relations(claim.hypotheses)), frozenset())
    inequalities = (fact for fact in root.comparisons if fact.claim.head != "Eq")
    bounds = [fact for fact in inequalities if any(map(is_real_integral, atoms_of(fact.claim)))]
    root.shared.renew(patient=False, work=_BRIEFLY)
    for fact in (None, *sorted(bounds, key=lambda fact: fact.claim.size)):
        with suppress(OutOfWork):
            if absurd := root.copy().attempt(negation(fact.claim) if fact else FALSE, CONDITION):
                _refuse(root, absurd, *filter(None, [fact]))


def _moments(law: Term) -> Term:
    random_variable, distribution, parameters = Follows.of(law)
    variable = applied(random_variable, OMEGA)
    mean, variance = distribution.moments(parameters)
    bodies = (variable, variable**2)
    first, second = (make("Mean", body, OMEGA, CHANCE) if variable.has(OMEGA) else body for body in bodies)
    return all_of(compare(first, "==", mean), compare(second, "==", variance + mean**2))


def _on_the_support(law: Term, condition: Term) -> Iterator[Term]:
    """What a comparison that holds at every outcome says of values that the variable takes or comes near."""
    random_variable, distribution, parameters = Follows.of(law)
    (x,) = fresh_like([symbol("x")], condition.free | law.free)
    about_x = replaced(condition, applied(random_variable, OMEGA), x)
    if about_x.has(OMEGA) or not about_x.has(x) or real_relation(about_x) is None:
        return
    span, weight = distribution.support(parameters, x)
    if span.head == "Integral" and about_x.head in ("Ne", "NotWhole"):  # it may fail on a null set
        return
    about_x = Term(_WEAKENED.get(about_x.head, about_x.head), about_x.args) if span.head == "Integral" else about_x
    centres = [ZERO, *(side for side in (*about_x.args, *span.outer) if not side.has(x) and not is_infinite(side))]
    for centre, sign, step in product([*centres, *(-centre for centre in centres)], (1, -1), (ZERO, _NEAR, ONE)):
        point = centre + sign * step
        if span.head == "Sum" and point.integer is None:
            point = make("floor", point)
        is_likely = compare(weight, ">") if distribution.last in ("1", "n") else TRUE  # a coin may be certain
        yield put(implication(all_of(span.inside, is_likely), about_x), [x], [point])


def _textbook_facts(hypotheses: list[Term]) -> Iterator[Fact]:
    for law in filter(is_law, hypotheses):
        yield Fact(_moments(law), (law,))
        for other in hypotheses:
            for part in conjuncts(opened(other)):
                yield from (Fact(fact, (law, other)) for fact in dict.fromkeys(_on_the_support(law, part)))
    for independent in (h for h in hypotheses if h.head == "Independent"):
        members = applied(subject_of(independent), OMEGA).args
        for member in {member for member in members if members.count(member) > 1 and sort_of(member) == REAL}:
            first, second = (make("Mean", body, OMEGA, CHANCE) for body in (member, member**2))
            yield Fact(compare(second, "==", first**2), (independent,))
    for curved, other in product(hypotheses, repeat=2):
        if curved.head == "StronglyConvex" and other.head in _SLOWER_THAN_A_SQUARE:
            function, modulus = curved.args
            _, ranged = parameters_of(function)
            _, domain = ranged.args
            if shape(function) == shape(subject_of(other)) and domain == TRUE:
                yield Fact(compare(modulus, "<="), (curved, other))


def _goals(claim: Sequent, hypotheses: list[Term]) -> Iterator[tuple[Term, Term | None]]:
    """What would be absurd, and the hypothesis that it denies."""
    yield FALSE, None
    for hypothesis in sorted(hypotheses, key=lambda h: h.size):
        if relation_of(hypothesis) or hypothesis.head in ("Not", "Call"):
            yield negation(hypothesis), hypothesis
    if relation_of(claim.conclusion):
        yield negation(claim.conclusion), TRUE


def look_hard(claim: Sequent, shared: Shared) -> None:
    """For a claim that is proved: deny each condition in turn, and the conclusion, with the quantified ones in use."""
    hypotheses, root = [part for h in claim.hypotheses for part in conjuncts(h)], Reasoner(shared)
    for hypothesis in hypotheses:
        root.add(Fact.assumed(hypothesis))
    shared.renew(patient=False, work=_WORK_IN_ALL)
    with suppress(OutOfWork):
        for fact in _textbook_facts(hypotheses):
            if fact.claim.head != "Implies":
                root.add(fact)
                continue
            condition, consequence = fact.claim.args
            if root.attempt(condition):
                root.add(fact.restated(consequence))
    root.points += [(ZERO,), (ONE,)]
    left = _WORK_IN_ALL
    for goal, denied in _goals(claim, hypotheses):
        shared.renew(patient=False, work=min(left, _WORK_PER_GOAL))
        before = shared.work
        with suppress(OutOfWork, NoAnswer):
            absurd = _absurdity(root.inside(OMEGA, TRUE)) if denied is None else _without(root, denied).prove(goal)
            _refuse(root, absurd, Fact.assumed(all_of(*hypotheses) if denied == TRUE else denied or TRUE))
        left -= before - shared.work
        if left <= 0:
            return


def _absurdity(reasoner: Reasoner) -> Fact:
    """A contradiction at one outcome is enough, since there is one."""
    for _ in range(2):  # an instance may hold further quantifiers
        draw_facts(reasoner, all_of(*(fact.claim for fact in reasoner.comparisons)))
    for fact in reasoner.comparisons:
        if any(not r.free and truth_of(r, _BITS) is False for r in concrete_relations([fact.claim])):
            return Fact(FALSE, fact.assumptions)
    absurd = reasoner.attempt(FALSE, CONDITION)
    for fact in reasoner.comparisons if absurd is None else ():
        if (absurd := settle(reasoner, FALSE, quickly, about=[fact])) is not None:
            break
    if absurd is None:
        raise NoAnswer("no contradiction")
    return absurd


def _without(root: Reasoner, hypothesis: Term) -> Reasoner:
    there = root.copy()
    there.comparisons = [fact for fact in there.comparisons if fact.claim != hypothesis]
    return there
