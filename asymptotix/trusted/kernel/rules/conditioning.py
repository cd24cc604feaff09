"""Given a σ-algebra, what it knows is constant, what is independent of it keeps its law, and a mean is still a mean.

Finitely many random numbers have a regular conditional law: a probability measure for each outcome, whose integrals
are versions of all their conditional means (Kallenberg, Foundations of Modern Probability, on disintegration).
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    bound_by,
    compare,
    defined,
    for_all,
    fresh_like,
    needs,
    put,
    shape,
    variable_of,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    FIELD,
    LINEAR,
    OMEGA,
    OUTCOME,
    Kind,
    declared,
    plain_name,
    sort_of_name,
)
from asymptotix.trusted.language.terms import BINDING, Term, make
from asymptotix.trusted.language.vocabulary.fields import as_quantity, known_to
from asymptotix.trusted.language.vocabulary.probability import almost_surely, mean_given

_VALUES = (*LINEAR, Kind.TRUTH)


def random_symbol(constant: Term) -> Term:
    return declared(sort_of_name(constant.name).of(OUTCOME), plain_name(constant.name))


class _Conditioned:
    """Reads formulas about one probability measure as formulas about the conditional law at an outcome."""

    def __init__(self, field: Term, known: tuple[Term, ...], outcome: Term) -> None:
        self.field, self.known, self.outcome = field, known, outcome
        self.integrable: list[Term] = []

    def of(self, term: Term, bound: frozenset[str]) -> Term:
        match term.head, term.args:
            case "Mean", (body, variable, measure) if measure == CHANCE and sort_of(variable) == OUTCOME:
                if term.has(self.outcome) or not term.free.isdisjoint(bound):
                    raise NoAnswer(f"{term} stands for infinitely many means")
                inner = self.of(put(body, [variable], [self.outcome]), frozenset())
                self.integrable.append(defined(make("Mean", inner, self.outcome, CHANCE)))
                return mean_given(inner, self.field, self.outcome)
            case "Call", (_, argument) if argument == self.outcome and kind_of(term) in _VALUES:
                return term
            case "symbol", _:
                sort = sort_of_name(term.name)
                if term == CHANCE or sort.is_random or sort.kind in (Kind.OUTCOME, Kind.FIELD):
                    raise NoAnswer(f"{term} stands in more than a plain mean of single variables")
                return make("Call", random_symbol(term), self.outcome) if term in self.known else term
        if term.head in BINDING:
            if term.variable in self.known:
                raise NoAnswer(f"{term.variable} is bound")
            bound |= term.variable.free
        return term.with_args(self.of(arg, bound) for arg in term.args)

    def surely(self, claim: Term) -> Term:
        given = self.of(claim, frozenset())
        return almost_surely(given, self.outcome) if given.has(self.outcome) else given

    def hypothesis(self, claim: Term) -> Term:
        is_for_every_outcome = claim.head == "ForAll" and sort_of(claim.variable) == OUTCOME
        return self.surely(put(claim.body, [claim.variable], [self.outcome]) if is_for_every_outcome else claim)


@rule
def disintegration(scope: Scope, premise: Given[Sequent], field: Expression, known: tuple[Expression, ...]) -> Sequent:
    """A theorem about finitely many means holds almost surely of the conditional means, if those exist.

    Each of the `known` constants becomes a random variable of the same name, which must be measurable in the σ-algebra.
    The premise is applied to the conditional law of its random variables, on the set where its hypotheses hold.
    """
    parts = (premise.conclusion, *premise.hypotheses)
    names = {part.name for claim in parts for part in claim.walk()}
    if field.head != "symbol" or sort_of(field) != FIELD:
        raise NoAnswer("the σ-algebra must be a symbol")
    if any(
        each.head != "symbol" or kind_of(each) not in _VALUES or random_symbol(each).name in names for each in known
    ):
        raise NoAnswer("only a constant with a name of its own can become a known variable")
    (outcome,) = fresh_like([OMEGA], names)
    given = _Conditioned(field, known, outcome)
    conclusion, hypotheses = given.surely(premise.conclusion), list(map(given.hypothesis, premise.hypotheses))
    measurable = (known_to(field, outcome, as_quantity(given.of(each, frozenset()))) for each in known)
    scope.say("conditioning")
    return sequent(conclusion, *hypotheses, *measurable, *given.integrable)


def _single(claim: Term, outcome: Term) -> tuple[Term, Term]:
    """What is said to be measurable, and in which σ-algebra."""
    if claim.head != "Measurable" or not sort_of(claim):
        raise NoAnswer(f"{claim} does not say that something is measurable")
    listed, field = claim.args
    member, *others = applied(listed, outcome).args
    if others:
        raise NoAnswer(f"{claim} is about a list")
    return member, field


@rule
def known_still(scope: Scope, claim: Expression, earlier: Expression) -> Sequent:
    """What is measurable in a σ-algebra is so in a finer one, and so is what equals it at every outcome."""
    (outcome,) = fresh_like([OMEGA], free_in((claim, earlier)))
    (member, field), (other, coarser) = _single(claim, outcome), _single(earlier, outcome)
    is_same = TRUE if shape(member) == shape(other) else for_all([outcome], TRUE, compare(member, "==", other))
    is_finer = TRUE if shape(field) == shape(coarser) else known_to(field, outcome, coarser)
    sort_of(is_same)
    return sequent(claim, earlier, is_same, is_finer)


def _independent(outcome: Term, *members: Term) -> Term:
    return make("Independent", make("Lambda", make("Tuple", *members), outcome), CHANCE)


@rule
def independent_of_generated(scope: Scope, variable: Expression, field: Expression) -> Sequent:
    """One of some independent variables is independent of the σ-algebra that others generate."""
    if field.head != "Generated" or not sort_of(field):
        raise NoAnswer(f"{field} is not generated by a list")
    outcome = variable_of(variable, field)
    member, others = applied(variable, outcome), applied(field.argument, outcome).args
    claim, given = _independent(outcome, member, field), _independent(outcome, member, *others)
    sort_of(all_of(claim, given))
    return sequent(claim, given)


@rule
def independent_of_others(scope: Scope, family: Expression, index: Expression, kept: Expression) -> Sequent:
    """A member of an independent family is independent of the σ-algebra that others generate.

    `kept` says of an index whether it is among those others.
    """
    if family.head != "IndependentFamily" or not sort_of(family) or CHANCE not in family.args:
        raise NoAnswer(f"{family} does not say that a family is independent")
    subject, _ = family.args
    i, outcome = fresh_like([subject.variable, OMEGA], free_in((family, index, kept)))
    (member, is_member), (other, inside) = (applied(subject, each, outcome).args for each in (index, i))
    history = make("History", bound_by("Lambda", (i, outcome), make("Tuple", other, applied(kept, i))))
    are_others = for_all([i], applied(kept, i), all_of(inside, compare(i, "!=", index)))
    return sequent(_independent(outcome, member, history), family, is_member, are_others, *needs(index))


@rule
def independent_of_field(scope: Scope, independent: Expression, function: Expression) -> Sequent:
    """An integrable function of variables that are independent of a σ-algebra has its mean as its conditional mean.

    The σ-algebra is the last member of the list, and `function` takes the others.
    """
    if independent.head != "Independent" or not sort_of(independent) or CHANCE not in independent.args:
        raise NoAnswer(f"{independent} does not say that variables are independent")
    listed, _ = independent.args
    outcome = variable_of(listed, function)
    *members, field = applied(listed, outcome).args
    if sort_of(field) != FIELD:
        raise NoAnswer(f"{field} is no σ-algebra")
    value = applied(function, *members)
    mean = make("Mean", value, outcome, CHANCE)
    equation = compare(mean_given(value, field, outcome), "==", mean)
    scope.say("independence")
    return sequent(almost_surely(equation, outcome), independent, defined(mean), *needs(field))
