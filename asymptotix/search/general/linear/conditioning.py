"""Conditional means: linearity, monotonicity, taking out what is known, and the tower rule."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.definitions import facts_of_call, meaning_at
from asymptotix.search.general.facts import Fact, by, sequent_of
from asymptotix.search.general.linear.almost_surely import (
    BY_MEANS,
    almost_surely,
    by_outcomes,
    conditional_means,
    event_at,
    mean_given,
    new_outcome,
    sure_facts,
    variable_and_field,
)
from asymptotix.search.general.linear.identities import by_identity
from asymptotix.search.general.linear.inequalities import by_vectors
from asymptotix.search.general.linear.lengths import inner
from asymptotix.search.general.linear.premises import Answers, Bench
from asymptotix.search.general.linear.statements import Premise, statements
from asymptotix.search.general.parts import all_atoms, distinct, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import averages
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    defined,
    fresh_like,
    shape,
)
from asymptotix.trusted.language.sorts import CHANCE, FIELD, REAL, declared
from asymptotix.trusted.language.terms import Term, add, make, mul, substitute
from asymptotix.trusted.language.vocabulary.fields import known_to

_WEAK = ("Eq", "Le", "Ge")


class _Averaging:
    """At one outcome. A part is marked if its mean is to be taken."""

    def __init__(self, reasoner: Reasoner, goal: Term) -> None:
        self.reasoner, self.outcome = reasoner, new_outcome(reasoner, goal)
        (self.mark,) = fresh_like([declared(FIELD, "mark")], reasoner.names | goal.free)

    def marked(self, part: Term) -> Term:
        return mean_given(part, self.mark, self.outcome)

    def with_marks(self, term: Term, variable_of: Callable[[Term], Term | None]) -> Term:
        """Each mean in which the term is linear is marked. Of two factors, that is the later."""
        if (variable := variable_of(term)) is not None:
            return self.marked(variable)
        if term.head == "Sum":
            return make("Sum", self.with_marks(term.body, variable_of), term.variable, *term.outer)
        if term.head not in (*_WEAK, "add", *averages.MULTILINEAR):
            return term
        args = [self.with_marks(arg, variable_of) for arg in term.args]
        places = [place for place, arg in enumerate(args) if arg.has(self.mark)]
        for place in places[:-1] if term.head in averages.MULTILINEAR else ():
            args[place] = term.args[place]
        return term.with_args(args)

    def premise(self, marked: Term, field: tuple[Term, ...], prove: Callable[[Term], Fact]) -> Premise:
        """The comparison of the means. `prove` shows that that of the parts holds almost surely."""
        theorem = by(averages.averaging, make("Lambda", marked, self.outcome), self.mark, field)
        before, *conditions = sequent_of(theorem).hypotheses

        def averaged() -> Fact:
            with self.reasoner.at_most(CONDITION):
                facts = list(map(self.reasoner.prove, conditions))
            return self.reasoner.discharged(theorem, prove(event_at(before, self.outcome)), *facts)

        return Premise(sequent_of(theorem).conclusion, averaged)

    def pointwise(self, premises: Sequence[Premise], claim: Term) -> Fact:
        return by_outcomes(self.reasoner, claim, self.outcome, premises)

    def _is_known(self, term: Term, field: Term) -> bool:
        return not term.has(self.outcome) or bool(self.reasoner.attempt(known_to(field, self.outcome, term), CONDITION))

    def _taken_apart(self, term: Term, field: Term) -> Term:
        """With marks on the least parts that are integrable and not known."""
        if self._is_known(term, field):
            return term
        if term.head == "add":
            return add(*(self._taken_apart(summand, field) for summand in term.args))
        unknown = [arg for arg in term.args if term.head in averages.MULTILINEAR and not self._is_known(arg, field)]
        if len(unknown) > 1 and term.head == "mul":
            return mul(*(factor for factor in term.args if factor not in unknown), self.marked(mul(*unknown)))
        if len(unknown) == 1 and (term.head == "mul" or self._is_integrable(*unknown)):
            return term.with_args(self._taken_apart(arg, field) for arg in term.args)
        return self.marked(term)

    def _is_integrable(self, term: Term) -> bool:
        return bool(self.reasoner.attempt(defined(make("Mean", term, self.outcome, CHANCE))))

    def tangents(self, claim: Term) -> Iterator[Premise]:
        """For each conditional mean that an inequality has squared, Jensen's, from the tangent at that mean."""
        squared = [part.base for part in subterms(claim) if part.head == "pow" and part.exponent.integer == 2]
        for mean in conditional_means(all_of(*map(defined, squared)), self.outcome) if claim.head != "Eq" else ():
            body, field = variable_and_field(mean)
            tangent = 2 * inner(mean, self.marked(body)) - inner(mean, mean)
            square = body**2 if sort_of(body) == REAL else inner(body, body)
            yield self.premise(compare(self.marked(square), ">=", tangent), (field,), partial(self.pointwise, ()))

    def expansion(self, mean: Term) -> Premise | None:
        """A conditional mean as a combination of simpler ones."""
        body, field = variable_and_field(mean)
        if body.head == "MeanGiven" and sort_of(body) == REAL and shape(variable_and_field(body)[1]) != shape(field):
            variable, finer = variable_and_field(body)
            claim = almost_surely(compare(mean, "==", mean_given(variable, field, self.outcome)), self.outcome)
            return Premise.by_law(
                self.reasoner, "tower", claim, X=make("Lambda", variable, self.outcome), G=finer, H=field
            )
        there = self.reasoner.inside(self.outcome, TRUE)
        normal = Bench(Answers(there, defined(body)), unfolds=True).forms.normal(body)
        parts = self._taken_apart(normal, field)
        if shape(parts) == shape(self.marked(body)):
            return None
        return self.premise(compare(self.marked(body), "==", parts), (field,), partial(self.pointwise, ()))


def _without_abbreviations(reasoner: Reasoner, term: Term) -> Term:
    """With each conditional probability and variance as a conditional mean."""
    if term.head in BY_MEANS:
        return meaning_at(reasoner, term)
    return term.with_args(_without_abbreviations(reasoner, arg) for arg in term.args)


def _by_expansions(averaging: _Averaging, claim: Term, known: list[Premise]) -> Fact:
    stated = (claim, *(event_at(premise.claim, averaging.outcome) for premise in known))
    means = distinct(mean for each in stated for mean in conditional_means(each, averaging.outcome))
    expansions = [premise for mean in means if (premise := averaging.expansion(mean))]
    return averaging.pointwise([*expansions, *known, *averaging.tangents(claim)], claim)


def _by_variables(averaging: _Averaging, claim: Term, known: list[Premise]) -> Fact:
    """From the same comparison of the variables."""
    means = conditional_means(claim, averaging.outcome)
    if claim.head not in _WEAK or not means:
        raise NoAnswer("this is no comparison of conditional means")
    _, field = variable_and_field(means[-1])

    def variable_of(term: Term) -> Term | None:
        if term.head != "MeanGiven":
            return None
        variable, own = variable_and_field(term)
        return variable if shape(own) == shape(field) else None

    marked = averaging.with_marks(claim, variable_of)
    return averaging.premise(marked, (field,), partial(averaging.pointwise, known)).prove()


def is_conditional(claim: Term) -> bool:
    return any(part.head in ("MeanGiven", *BY_MEANS) for part in claim.walk())


def by_conditioning(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that something holds almost surely."""
    if goal.head != "AlmostSurely":
        return None
    averaging = _Averaging(there := reasoner.copy(), goal)
    claim, outcome = event_at(goal, averaging.outcome), averaging.outcome
    if (plain := _without_abbreviations(there, claim)) != claim:
        return averaging.pointwise([Premise.of(there.prove(almost_surely(plain, outcome)))], claim).restated(goal)
    known = list(map(Premise.of, sure_facts(there, goal, outcome)))
    events = (claim, *(event_at(premise.claim, outcome) for premise in known))
    is_nested = any(conditional_means(variable_and_field(m)[0], outcome) for m in conditional_means(claim, outcome))
    has_facts = sum(bool(conditional_means(event, outcome)) for event in events) > 1
    for method in (_by_expansions, _by_variables) if has_facts or is_nested else (_by_variables, _by_expansions):
        with suppress(NoAnswer):
            return method(averaging, claim, known).restated(goal)
    return None


def _is_plain_mean(term: Term) -> bool:
    return term.head == "Mean" and term.outer == (CHANCE,)


def by_tower(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A comparison of means, from what holds almost surely of the variables or of their conditional means."""
    means = list(filter(_is_plain_mean, all_atoms(goal)))
    has_sources = is_conditional(goal) or any(statements(reasoner, ["AlmostSurely"]))
    if goal.head not in _WEAK or not means or not has_sources:
        return None
    averaging = _Averaging(there := reasoner.copy(), goal)
    outcome, claims = averaging.outcome, [goal, *(fact.claim for fact in sure_facts(there, goal, averaging.outcome))]
    fields = distinct(variable_and_field(p)[1] for claim in claims for p in claim.walk() if p.head == "MeanGiven")
    fields = [field for field in fields if field.free <= there.names | goal.free][:1]
    if not fields and len(claims) == 1:
        return None

    def variable_of(term: Term) -> Term | None:
        if not _is_plain_mean(term) or not term.free <= goal.free:
            return None
        body = substitute(term.body, {term.variable.name: outcome})
        return mean_given(body, *fields, outcome) if fields else body  # type: ignore[call-arg]

    marked = averaging.with_marks(goal, variable_of)
    for mean in means if fields else ():
        there.remember(there.prove(defined(mean)))
        for fact in facts_of_call(there, variable_of(mean)):  # type: ignore[arg-type]
            there.add(fact)
    fact = averaging.premise(marked, (), lambda claim: there.prove(almost_surely(claim, outcome))).prove()
    if shape(fact.claim) == shape(goal):
        return fact.restated(goal)
    there.add(fact)
    return by_identity(there, goal) or linearly(there, goal) or by_vectors(there, goal)
