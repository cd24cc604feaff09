"""Identically distributed variables: the mean of a function of any member is that at the first."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import statements
from asymptotix.search.general.named_parts import subject_of
from asymptotix.search.general.outcomes import plain_mean
from asymptotix.search.general.parts import distinct
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.search.general.sums.rewriting import Rewriting, equation_by
from asymptotix.search.general.tails.families import function_of, occurrences
from asymptotix.search.general.tails.forms import span_from
from asymptotix.trusted.kernel.rules import laws_of_variables, measures
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, conjuncts, fresh_like
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make, substitute, symbol


def _at_other_member(reasoner: Reasoner, mean: Term, target: Term | None) -> Fact | None:
    chance = reasoner.span_of(mean)
    outcome, body = chance.variable, chance.body(mean)
    for statement in statements(reasoner, ["Identical"]):
        family = subject_of(statement.claim)
        (i,) = fresh_like([family.variable], reasoner.names | mean.free | statement.claim.free)
        pattern, inside = applied(family, i, outcome).args
        span = span_from(i, conjuncts(inside))
        if span is None or span.head != "Sum":
            continue
        for found in occurrences(pattern, body, free_in((i, *statement.variables))):
            index, wanted = found[i.name], target or substitute(span.outer[0], found)
            if index != wanted and (function := function_of(body, substitute(pattern, found), outcome)):
                there = reasoner.copy()
                there.add(known := statement.at(there, {name: found[name] for name in found if name != i.name}))
                return equation_by(there, laws_of_variables.same_law, known.claim, function, index, wanted)
    return None


def at_first_member(reasoner: Reasoner, mean: Term, target: Term | None = None) -> Fact | None:
    """That a mean equals the same one of the first member, or of the target. Means inside it, as in a variance, too."""
    if mean.head != "Mean" or mean.outer != (CHANCE,) or not any(statements(reasoner, ["Identical"])):
        return None
    with suppress(NoAnswer):
        if (moved := _at_other_member(reasoner, mean, target)) is None:
            return None
        rewriting = Rewriting(reasoner, mean)
        rewriting.put_in(reasoner.remember(moved))
        inner = (part for part in mean.body.walk() if part.head == "Mean" and part.free <= mean.free)
        for equation in filter(None, (at_first_member(reasoner, part, target) for part in distinct(inner))):
            rewriting.put_in(equation)
        return reasoner.remember(rewriting.link)
    return None


def draw_first_member(reasoner: Reasoner) -> None:
    """What is said of each of some identically distributed variables, of the first."""
    for family in [subject_of(fact.claim) for fact in reasoner.others if fact.claim.head == "Identical"]:
        member, inside = family.body.body.args
        if (span := span_from(family.variable, conjuncts(inside))) is not None and span.head == "Sum":
            for fact in [fact for fact in reasoner.universals if sort_of(fact.claim.variable) == REAL]:
                is_about = fact.claim.free & member.free and fact.claim.body.head == "Implies"
                if is_about and span_from(fact.claim.variable, conjuncts(fact.claim.body.args[0])):
                    with reasoner.at_most(GUESS), suppress(NoAnswer):
                        reasoner.add(at_points(reasoner, fact, span.outer[:1]))


def draw_copies(reasoner: Reasoner, goal: Term) -> None:
    """Two variables with one law, such as a variable and its copy, have the same first and second moments."""
    for family in [fact.claim for fact in reasoner.others if fact.claim.head == "Identical"]:
        (outcome,) = fresh_like([OMEGA], reasoner.names | goal.free)
        pairs = [applied(subject_of(family), index, outcome).args for index in (ZERO, ONE)]
        (member, _), (y,) = pairs[0], fresh_like([symbol("y")], goal.free)
        if member.head != "Cases" or sort_of(member) != REAL or not reasoner.is_new("copies", family):
            continue
        for function in (make("Lambda", y, y), make("Lambda", y**2, y)):
            plain = [plain_mean(applied(function, variable), outcome) for variable in member.args[::2]]
            with reasoner.at_most(CONDITION), suppress(NoAnswer):
                there = reasoner.copy()
                for (listed, _), mean in zip(pairs, plain, strict=True):
                    own = plain_mean(applied(function, listed), outcome)
                    there.add(there.apply(measures.mean_linearity, own, ((ONE, mean),), ZERO))
                there.add(equation_by(there, laws_of_variables.same_law, family, function, ZERO, ONE))
                reasoner.add(there.prove(make("Eq", *plain)))
