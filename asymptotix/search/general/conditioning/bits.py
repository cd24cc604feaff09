"""A function of a variable with two values is a straight line in it, so its mean follows from the variable's."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.cases import reopened
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import statements
from asymptotix.search.general.outcomes import is_plain_mean, new_outcome, plain_mean, random_parts
from asymptotix.search.general.parts import replaced, simplified
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.propositions import has_outcome, put, shape
from asymptotix.trusted.language.terms import ONE, ZERO, Term


def _two_values(reasoner: Reasoner, variable: Term) -> Iterator[tuple[Term, Term]]:
    for statement in statements(reasoner, ["Or"]):
        match statement.claim.args:
            case (first, second) if first.head == second.head == "Eq" and first.args[0] == second.args[0]:
                (own, a), (_, b) = first.args, second.args
                if own.args[:1] == variable.args[:1] and a.value is not None and b.value is not None and a != b:
                    yield a, b


def _decided(term: Term) -> Term:
    if term.head == "Indicator" and term.argument.head == "Eq" and not term.free:
        return ONE if shape(term.argument.args[0]) == shape(term.argument.args[1]) else ZERO
    return term.with_args(map(_decided, term.args))


def as_line(reasoner: Reasoner, mean: Term) -> Fact | None:
    if not is_plain_mean(mean) or has_outcome(mean):
        return None
    outcome = new_outcome(reasoner, mean)
    body = put(mean.body, [mean.variable], [outcome])
    match random_parts(body, outcome):
        case [variable] if variable != body:
            for a, b in _two_values(reasoner, variable):
                low, high = (simplified(_decided(replaced(body, variable, value))) for value in (a, b))
                slope = simplified((high - low) / (b - a))
                with suppress(NoAnswer):
                    line = ((slope, plain_mean(variable, outcome)),)
                    return reasoner.apply(measures.mean_linearity, mean, line, simplified(low - slope * a))
    return None


def by_two_values(reasoner: Reasoner, goal: Term) -> Fact | None:
    if not any(map(is_plain_mean, goal.walk())) or not any(statements(reasoner, ["Or"])):
        return None
    rewriting = Rewriting(there := reopened(reasoner, goal), goal)
    rewriting.exhaust(as_line)
    return rewriting.concluded(there.prove(rewriting.current)) if rewriting.has_moved else None
