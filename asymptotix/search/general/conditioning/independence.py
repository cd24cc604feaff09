"""What is independent of a σ-algebra has its plain moments as its conditional ones."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by
from asymptotix.search.general.linear.statements import Premise, statements
from asymptotix.search.general.matching import matches
from asymptotix.search.general.outcomes import is_plain_mean, plain_mean, random_parts, variable_and_field
from asymptotix.search.general.parts import distinct, replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import conditioning
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, bound_by, compare, defined, fresh_like, put, shape
from asymptotix.trusted.language.sorts import FIELD, declared
from asymptotix.trusted.language.terms import Term, make
from asymptotix.trusted.language.vocabulary.probability import almost_surely, mean_given


def _as_stated(reasoner: Reasoner, variable: Term, field: Term, outcome: Term) -> Iterator[Fact]:
    for statement in list(statements(reasoner, ["Independent"])):
        *members, last = applied(statement.claim.args[0], outcome).args
        wanted = make("Tuple", variable, field)
        for member in members if sort_of(last) == FIELD else ():
            if (found := statement.fits(make("Tuple", member, last), wanted)) is not None:
                yield statement.at(reasoner, found)


def _by_generators(reasoner: Reasoner, variable: Term, field: Term, outcome: Term) -> Iterator[Fact]:
    if field.head == "Generated":
        yield reasoner.apply(conditioning.independent_of_generated, make("Lambda", variable, outcome), field)
    for family in [fact.claim for fact in reasoner.others if fact.claim.head == "IndependentFamily"]:
        (i,) = fresh_like([family.args[0].variable], reasoner.names | field.free | variable.free)
        member, _ = applied(family.args[0], i, outcome).args
        generator, inside = applied(field.argument, i, outcome).args if field.head == "History" else (None, i)
        for found in matches(member, variable, i.free)[:1] if generator == member else ():
            yield reasoner.apply(conditioning.independent_of_others, family, found[i.name], make("Lambda", inside, i))


def _independence(reasoner: Reasoner, variable: Term, field: Term, outcome: Term) -> Fact | None:
    for source in (_as_stated, _by_generators):
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            if fact := next(source(reasoner, variable, field, outcome), None):
                return fact
    return None


def _moment(reasoner: Reasoner, independence: Fact, body: Term, outcome: Term) -> Fact:
    *members, _ = applied(independence.claim.args[0], outcome).args
    letters = fresh_like((declared(sort_of(member), "y") for member in members), body.free)
    for member, letter in zip(members, letters, strict=True):
        body = replaced(body, member, letter)
    theorem = by(conditioning.independent_of_field, independence.claim, bound_by("Lambda", letters, body))
    with reasoner.at_most(CONDITION):
        return reasoner.discharged(theorem, independence)


def moment_premises(
    reasoner: Reasoner, field: Term, means: list[Term], claims: list[Term], outcome: Term
) -> Iterator[Premise]:
    """For the independent variables of some claims: their own means, and their moments that are given."""
    if not any(statements(reasoner, ["Independent", "IndependentFamily"])):
        return
    variables = distinct(part for claim in claims for part in random_parts(claim, outcome) if part.head == "Call")
    for variable in (variable for variable in variables if variable.free <= reasoner.names | outcome.free):
        if (independence := _independence(reasoner, variable, field, outcome)) is None:
            continue
        members = set(map(shape, applied(independence.claim.args[0], outcome).args))
        for statement in [each for each in statements(reasoner, ("Eq", "Le", "Ge")) if each.variables]:
            for found in filter(None, (statement.fits(p, variable) for p in random_parts(statement.claim, outcome))):
                with suppress(NoAnswer):
                    reasoner.add(statement.at(reasoner, found))
        given = [mean for mean, _ in reasoner.defined.values() if is_plain_mean(mean) and not mean.has(outcome)]
        bodies = [variable_and_field(mean)[0] for mean in means] + [put(m.body, [m.variable], [outcome]) for m in given]
        for body in distinct(bodies):
            parts = set(map(shape, random_parts(body, outcome)))
            if shape(variable) in parts and parts <= members and reasoner.attempt(defined(plain_mean(body, outcome))):
                claim = compare(mean_given(body, field, outcome), "==", plain_mean(body, outcome))
                yield Premise(almost_surely(claim, outcome), partial(_moment, reasoner, independence, body, outcome))
