"""What holds almost surely: a claim follows at each outcome from finitely many such facts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.definitions import consequences, facts_of_call, meaning_at
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.linear.statements import Premise, law_at, statements
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.rules import axioms, deduction, measures
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    all_of,
    applied,
    compare,
    defined,
    fresh_like,
    negation,
    shape,
    strict_parts,
)
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, OUTCOME, sort_of_name
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make, substitute

BY_MEANS = ("ChanceGiven", "VarianceGiven")


def almost_surely(claim: Term, outcome: Term) -> Term:
    return make("AlmostSurely", make("Lambda", claim, outcome), CHANCE)


def event_at(surely: Term, outcome: Term) -> Term:
    event, _ = surely.args
    return applied(event, outcome)


def mean_given(body: Term, field: Term, outcome: Term) -> Term:
    return make("MeanGiven", make("Lambda", body, outcome), field, CHANCE, outcome)


def variable_and_field(mean: Term) -> tuple[Term, Term]:
    """The variable of a conditional mean at its own outcome, and the σ-algebra."""
    variable, field, _, outcome = mean.args
    return applied(variable, outcome), field


def new_outcome(reasoner: Reasoner, goal: Term) -> Term:
    (outcome,) = fresh_like([OMEGA], reasoner.names | goal.free)
    return outcome


def conditional_means(claim: Term, outcome: Term) -> list[Term]:
    return distinct(part for part in claim.walk() if part.head == "MeanGiven" and part.args[-1] == outcome)


def _needing(reasoner: Reasoner, claim: Term) -> Iterator[tuple[Term, list[Theorem]]]:
    """Each conditional mean without which a claim is false, and the theorems that show so."""
    for call in distinct(part for part in strict_parts(claim) if part.head in ("MeanGiven", "VarianceGiven")):
        theorems = [by(deduction.strictness, claim, call), by(axioms.defining_facts, call, ())]
        if call.head == "MeanGiven":
            yield call, theorems
        else:
            mean = meaning_at(reasoner, call)
            equation = compare(call, "==", mean)
            yield mean, [*theorems, by(deduction.strictness, equation, mean), by(axioms.defining_facts, mean, ())]


def _draw_integrability(reasoner: Reasoner, fact: Fact) -> None:
    """A variable is integrable if something holds almost surely of its conditional mean, which else has no value."""
    outcome = new_outcome(reasoner, fact.claim)
    claim = event_at(fact.claim, outcome)
    for mean, theorems in _needing(reasoner, claim):
        body, _ = variable_and_field(mean)
        exists = defined(make("Mean", body, outcome, CHANCE))
        if reasoner.recall(exists):
            continue
        there, (certain,) = reasoner.assuming(negation(exists)), consequences(reasoner, fact)
        theorems.append(by(deduction.indicator, claim))
        never = inferred(compare(make("Indicator", claim), "=="), Fact.assumed(negation(exists)), using=theorems)
        everywhere = Fact.of(by(deduction.generalisation, never.theorem(), outcome))
        chance, _ = certain.claim.args
        there.add(certain)
        there.add(there.discharged(by(measures.mean_linearity, chance, (), ZERO), everywhere))
        if absurd := linearly(there, FALSE):
            reasoner.add(inferred(exists, absurd, dropping=[negation(exists)]))


def sure_facts(reasoner: Reasoner, goal: Term, outcome: Term) -> list[Fact]:
    """Those that share a random variable with the goal. Quantified ones are taken at its random variables."""
    random = [part for part in goal.walk() if part.head in ("Call", "MeanGiven") and len(part.args) > 2]
    random = distinct(_with_outcome(part, outcome) for part in random)
    facts = []
    for statement in statements(reasoner, ["AlmostSurely"]):
        if not statement.variables:
            facts += [statement.fact] if statement.claim.free & goal.free - CHANCE.free else []
            continue
        patterns = [_with_outcome(p, outcome) for p in statement.claim.walk() if p.head in ("Call", "MeanGiven")]
        fitting = (statement.fits(pattern, part) for pattern in patterns for part in random)
        for found in {shape(substitute(statement.claim, found)): found for found in fitting if found}.values():
            with suppress(NoAnswer):
                facts.append(statement.at(reasoner, found))
    for fact in facts:
        with suppress(NoAnswer):
            _draw_integrability(reasoner, fact)
    return facts


def _with_outcome(term: Term, outcome: Term) -> Term:
    return substitute(term, {name: outcome for name in term.free if sort_of_name(name) == OUTCOME})


def by_outcomes(reasoner: Reasoner, claim: Term, outcome: Term, premises: Sequence[Premise]) -> Fact:
    """That a claim holds almost surely, since it holds at each outcome at which the premises do."""
    there = reasoner.inside(outcome, all_of(*(event_at(premise.claim, outcome) for premise in premises)))
    for call in (atom for atom in all_atoms(claim) if atom.head in BY_MEANS):
        for definition in facts_of_call(there, call):
            there.add(definition)
    fact = there.prove(claim)
    used = [premise.prove() for premise in premises if fact.rests_on(event_at(premise.claim, outcome))]

    def both(first: Fact, second: Fact) -> Fact:
        (u, _), (v, _) = first.claim.args, second.claim.args
        return reasoner.discharged(law_at(reasoner, "both_surely", U=u, V=v), first, second)

    known = reduce(both, used) if used else _trivially(reasoner, outcome)
    condition = event_at(known.claim, outcome)
    implied = inferred(make("Implies", condition, claim), Fact.of(fact.theorem()), dropping=[condition])
    always = Fact.of(by(deduction.generalisation, implied.theorem(), outcome))
    events = {"U": make("Lambda", condition, outcome), "V": make("Lambda", claim, outcome)}
    return reasoner.discharged(law_at(reasoner, "surely_implied", **events), known, always)


def _trivially(reasoner: Reasoner, outcome: Term) -> Fact:
    surely, one = almost_surely(TRUE, outcome), compare(make("Indicator", TRUE), "==", 1)
    everywhere = by(deduction.generalisation, inferred(one, using=[by(deduction.indicator, TRUE)]).theorem(), outcome)
    chance, _ = meaning_at(reasoner, surely).args
    certain = reasoner.discharged(by(measures.mean_linearity, chance, (), ONE), Fact.of(everywhere))
    return inferred(surely, certain, reasoner.apply(axioms.defining_facts, surely, ()))
