"""What holds almost surely: a claim follows at one outcome from finitely many such facts."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.conditioning.known_tilts import draw_known_tilts
from asymptotix.search.general.definitions import consequences, meaning_at
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.linear.statements import Premise, Statement, statements
from asymptotix.search.general.outcomes import (
    GIVEN,
    at_outcome,
    event_at,
    is_about_null_sets,
    is_conditional,
    new_outcome,
    plain_mean,
    random_names,
    random_parts,
    variable_and_field,
)
from asymptotix.search.general.parts import distinct
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.trusted.kernel.rules import axioms, deduction, measures, null_sets
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.operators import COMPARING
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    all_of,
    compare,
    conjuncts,
    defined,
    for_all,
    has_outcome,
    negation,
    put,
    shape,
    strict_parts,
)
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make, substitute
from asymptotix.trusted.language.vocabulary.fields import is_countable
from asymptotix.trusted.language.vocabulary.probability import almost_surely

_MAX_INSTANCES = 4


class Surely:
    """A place at one outcome, at which some almost sure facts hold. Each is proved only if it is used."""

    def __init__(self, reasoner: Reasoner, goal: Term) -> None:
        self.outer, self.outcome = reasoner, new_outcome(reasoner, goal)
        self.there = reasoner.inside(self.outcome, TRUE)
        self._premises: dict[Hashable, Premise] = {}

    def assume(self, premise: Premise) -> None:
        event = event_at(premise.claim, self.outcome)
        for part in (part for part in conjuncts(event) if not self.there.recall(part)):
            self._premises[shape(part)] = premise
            self.there.add(Fact.assumed(part))

    def assume_given(self, about: Term) -> None:
        for premise in sure_premises(self.outer, about, self.outcome):
            self.assume(premise)

    def offer(self, claim: Term, prove: Callable[[], Fact]) -> None:
        """`prove` shows that the claim holds almost surely."""
        self.assume(Premise(almost_surely(claim, self.outcome), prove))

    def concluded(self, fact: Fact) -> Fact:
        """That what was shown at the outcome holds almost surely."""
        used = {id(p): p for part in fact.assumptions if (p := self._premises.get(shape(part))) is not None}.values()
        own = tuple(part for part in fact.assumptions if shape(part) not in self._premises)
        events = (event_at(premise.claim, self.outcome) for premise in used)
        theorem = Fact(fact.claim, (*own, *events), fact.theorems).theorem()
        claim, proofs = almost_surely(fact.claim, self.outcome), [premise.prove() for premise in used]
        proofs = [p if has_outcome(event_at(p.claim, self.outcome)) else _plain(self.outer, p) for p in proofs]
        return inferred(claim, Fact(TRUE, own), *proofs, using=[by(null_sets.almost_everywhere, theorem, self.outcome)])


def _plain(reasoner: Reasoner, fact: Fact) -> Fact:
    """What does not depend on the outcome is true if it is almost sure."""
    outcome = new_outcome(reasoner, fact.claim)
    claim = event_at(fact.claim, outcome)
    return _unless_never(reasoner, fact, outcome, claim, [])


def _unless_never(reasoner: Reasoner, fact: Fact, outcome: Term, claim: Term, theorems: list[Theorem]) -> Fact:
    """A claim without which, by the theorems, an almost sure event happens at no outcome."""
    event = event_at(fact.claim, outcome)
    there, (certain,) = reasoner.assuming(negation(claim)), consequences(reasoner, fact)
    using = [*theorems, by(deduction.indicator, event)]
    never = inferred(compare(make("Indicator", event), "=="), Fact.assumed(negation(claim)), using=using)
    everywhere = Fact.of(by(deduction.generalisation, never.theorem(), outcome))
    chance, _ = certain.claim.args
    there.add(certain)
    there.add(there.discharged(by(measures.mean_linearity, chance, (), ZERO), everywhere))
    if (absurd := linearly(there, FALSE)) is None:
        raise NoAnswer("no contradiction")
    return inferred(claim, absurd, dropping=[negation(claim)])


def _needing(reasoner: Reasoner, claim: Term, call: Term) -> tuple[Term, Callable[[], list[Theorem]]]:
    """The conditional mean without which a claim about a call is false, and the theorems that show so."""
    mean = call if call.head == "MeanGiven" else meaning_at(reasoner, call)

    def theorems() -> list[Theorem]:
        own = [by(deduction.strictness, claim, call), by(axioms.defining_facts, call, ())]
        if mean is call:
            return own
        return [*own, by(deduction.strictness, compare(call, "==", mean), mean), by(axioms.defining_facts, mean, ())]

    return mean, theorems


def stated_integrability(reasoner: Reasoner, premise: Premise, outcome: Term) -> Iterator[Premise]:
    """A variable is integrable if something holds almost surely of its conditional mean, which else has no value."""
    claim = event_at(premise.claim, outcome)

    def shown(exists: Term, theorems: Callable[[], list[Theorem]]) -> Fact:
        return _unless_never(reasoner, premise.prove(), outcome, exists, theorems())

    for call in distinct(part for part in strict_parts(claim) if part.head in ("MeanGiven", "VarianceGiven")):
        mean, theorems = _needing(reasoner, claim, call)
        exists = defined(plain_mean(variable_and_field(mean)[0], outcome))
        yield Premise(exists, partial(shown, exists, theorems))


def _under_quantifiers(claim: Term, outcome: Term) -> Term | None:
    """For a claim that each of countably many events is almost sure: that all of them happen at an outcome."""
    match claim:
        case Term(head="AlmostSurely"):
            return event_at(claim, outcome)
        case Term(head="ForAll", args=(Term(head="Implies", args=(inside, inner)), x)) if is_countable(x, inside):
            return (event := _under_quantifiers(inner, outcome)) and for_all([x], inside, event)
    return None


def all_at_once(reasoner: Reasoner, fact: Fact, outcome: Term) -> Fact:
    if fact.claim.head == "AlmostSurely":
        return fact
    (inside, inner), x = fact.claim.body.args, fact.claim.variable
    if inner.head != "AlmostSurely":
        each = for_all([x], inside, almost_surely(_under_quantifiers(inner, outcome) or TRUE, outcome))
        fact = reasoner.within(each, lambda there, _: all_at_once(there, _at_latest(there, fact), outcome))
    return reasoner.discharged(by(null_sets.countably_many, fact.claim), fact)


def _at_latest(reasoner: Reasoner, fact: Fact) -> Fact:
    instance = reasoner.discharged(by(deduction.specialisation, fact.claim, (reasoner.variables[-1],)), fact)
    condition, consequence = instance.claim.args
    return inferred(consequence, instance, reasoner.prove(condition))


def instances_about(reasoner: Reasoner, statement: Statement, parts: list[Term], outcome: Term) -> list[Fact]:
    """A quantified fact, wherever it speaks of one of some random parts."""
    patterns, facts = random_parts(statement.claim, outcome), []
    fitting = (statement.fits(pattern, part) for pattern in patterns for part in parts)
    values = {shape(substitute(statement.claim, found)): found for found in fitting if found}
    for found in [found for found in values.values() if reasoner.names.issuperset(_names_in(found))][:_MAX_INSTANCES]:
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            facts.append(statement.at(reasoner, found))
    return facts


def _names_in(values: dict[str, Term]) -> Iterator[str]:
    return (name for value in values.values() for name in value.free)


def sure_premises(reasoner: Reasoner, about: Term, outcome: Term) -> Iterator[Premise]:
    """One with a quantifier over the reals is taken only where it speaks of a part of the claim."""
    reasoner.names |= about.free
    for statement in list(statements(reasoner, ["AlmostSurely"])):
        if not statement.variables:
            yield Premise.of(statement.fact.restated(statement.claim))
        elif (event := _under_quantifiers(statement.fact.claim, outcome)) is not None:
            yield Premise(almost_surely(event, outcome), partial(all_at_once, reasoner, statement.fact, outcome))
        else:
            yield from map(Premise.of, instances_about(reasoner, statement, random_parts(about, outcome), outcome))


def at_every_outcome(reasoner: Reasoner, premises: list[Premise], prove: Callable[[Reasoner], Fact]) -> Fact:
    """A fact about means, shown as if some almost sure facts held at every outcome."""
    outcome = new_outcome(reasoner, all_of(*(premise.claim for premise in premises)))
    always = {for_all([outcome], TRUE, event_at(premise.claim, outcome)): premise for premise in premises}
    always = {claim: premise for claim, premise in always.items() if not reasoner.recall(claim)}
    there = reasoner.assuming(all_of(*always))
    fact = prove(there)
    if not (used := tuple(part for part in fact.assumptions if part in always)):
        return fact
    theorem = by(null_sets.null_set, fact.theorem(), used)
    own = Fact(TRUE, tuple(part for part in fact.assumptions if part not in used))
    return inferred(fact.claim, own, *(always[part].prove() for part in used), using=[theorem])


def surely_like(reasoner: Reasoner, mean: Term, other: Term) -> Fact:
    """That a mean is another, which exists, since their variables agree almost surely."""
    reasoner.prove(defined(other))
    place = Surely(reasoner, compare(mean, "==", other))
    place.assume_given(compare(mean, "==", other))
    first, second = (put(each.body, [each.variable], [place.outcome]) for each in (mean, other))
    premise = Premise.of(place.concluded(place.there.prove(compare(first, "==", second))))
    return at_every_outcome(
        reasoner, [premise], lambda there: there.apply(measures.mean_linearity, mean, ((ONE, other),), ZERO)
    )


def conditional_facts(place: Surely, about: Term) -> Iterator[Fact]:
    """At the outcome, those that speak of a random variable of a formula."""
    there, parts = place.there, random_parts(about, place.outcome)
    for statement in [each for each in statements(there, COMPARING) if is_conditional(each.claim)]:
        if statement.variables:
            yield from instances_about(there, statement, parts, place.outcome)
        elif statement.fact.assumptions and random_names(statement.claim) & random_names(about):
            yield statement.fact


def given_values(reasoner: Reasoner, about: Term, outcome: Term) -> list[tuple[Term, Term]]:
    """Each conditional mean of which a condition gives the value almost surely, and that value."""
    place = Surely(reasoner, about)
    place.assume_given(about)
    equations = (at_outcome(fact.claim, outcome) for fact in conditional_facts(place, about) if fact.claim.head == "Eq")
    pairs = (pair for equation in equations for pair in permutations(equation.args))
    return [(mean, value) for mean, value in pairs if mean.head in GIVEN and not is_conditional(value)]


def has_sure_facts(reasoner: Reasoner) -> bool:
    facts = (*reasoner.others, *reasoner.universals)
    return any(is_about_null_sets(fact.claim) and fact.assumptions for fact in facts)


def draw_stated(reasoner: Reasoner, about: Term) -> None:
    """Remembers that what has a conditional mean in a condition is integrable."""
    parts = frozenset(map(shape, random_parts(about, new_outcome(reasoner, about))))
    if not has_sure_facts(reasoner) or not reasoner.is_new("failed", "stated", parts):
        return
    draw_known_tilts(reasoner, about)
    place = Surely(reasoner, about)
    place.assume_given(about)
    for fact in list(conditional_facts(place, about)):
        sure = Premise(almost_surely(fact.claim, place.outcome), partial(place.concluded, fact))
        for premise in stated_integrability(reasoner, sure, place.outcome):
            with suppress(NoAnswer):
                reasoner.recall(premise.claim) or reasoner.remember(premise.prove())
