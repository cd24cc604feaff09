"""Means that are bounded through a tangent, whose slope has the mean 0 or a known one."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.comparisons import as_excess, integrand, pointwise
from asymptotix.search.general.conditioning.measurability import definitions_of
from asymptotix.search.general.conditioning.squares import Squares
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.inequalities import by_vectors
from asymptotix.search.general.linear.statements import statements
from asymptotix.search.general.outcomes import is_plain_mean, new_outcome, plain_mean
from asymptotix.search.general.parts import Abstraction, all_atoms, atoms_of, distinct, linear_in, replaced, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts, pool_of
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import applied, compare, has_outcome, put, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, at, make, split_coefficient

_CURVED = {"Smooth": ("<=", 1), "StronglyConvex": (">=", 1), "Convex": (">=", 0)}


def _tangents(reasoner: Reasoner, goal: Term, value: Term, op: str) -> Iterator[Term]:
    """Bounds on a function's value, from each point at which the goal has that function or its gradient."""
    *call, y = value.args
    gradients = [atom for atom in all_atoms(goal) if atom.head == "Gradient" and not has_outcome(atom)]
    values = (atom for atom in all_atoms(goal) if atom.head == "Call" and list(atom.args[:-1]) == call)
    points = distinct(atom.args[-1] for atom in (*gradients, *values))
    for statement in statements(reasoner, _CURVED):
        subject, *constants = statement.claim.args
        body = subject.body.args[0] if subject.body.head == "Tuple" else subject.body
        function, (own, is_curved) = make("Lambda", body, subject.variable), _CURVED[statement.claim.head]
        for x in points[:1] if own == op and not statement.variables and applied(function, y) == value else ():
            curve = constants[0] / 2 * make("norm", y - x) ** 2 if is_curved else ZERO
            yield applied(function, x) + make("dot", make("Gradient", function, x), y - x) + curve


def by_tangent_at_point(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a smooth or a convex function at a random point, from a point that is not random."""
    if goal.head not in ("Le", "Ge") or not any(statements(reasoner, _CURVED)):
        return None
    pairs, _ = linear_in(as_excess(goal)[0], lambda part: is_plain_mean(part) and part.body.head == "Call")
    for scale, mean in (pair for pair in pairs if is_vector(pair[1].body.args[-1])):
        outcome, op = new_outcome(reasoner, goal), ">=" if split_coefficient(scale)[0] > 0 else "<="
        value = put(mean.body, [mean.variable], [outcome])
        point = value.args[-1]
        for tangent in _tangents(reasoner, goal, value, op):
            for _, update in list(definitions_of(reasoner, point, outcome))[:1]:
                tangent = replaced(tangent, point, update)
            there, bound = reasoner.copy(), plain_mean(tangent, outcome)
            with there.at_most(CONDITION), suppress(NoAnswer):
                for summand in tangent.summands:
                    Squares(there, outcome).integrable(summand.factors[-1])
                if (step := pointwise(there, compare(mean, op, bound))) is not None:
                    rest = replaced(goal, mean, bound)
                    there.add(by_vectors(there, rest) or there.prove(rest))
                    there.add(step)
                    return linearly(there, goal) or settle(there, goal, quickly)
    return None


def by_tangent_at_mean(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a function of one variable whose mean is given: it is enough that it is above its slope at that mean."""
    pairs, rest = linear_in(as_excess(goal)[0], is_plain_mean) if goal.head in ("Le", "Ge") else ([], ZERO)
    if not pairs:
        return None
    span = reasoner.span_of(pairs[0][1])
    excess = integrand(span, pairs, rest)
    match [atom for atom in atoms_of(excess) if atom.has(span.variable)]:
        case [variable] if sort_of(variable) == REAL and variable.head == "Call":
            mean = span.over(variable)
        case _:
            return None
    draw_facts(reasoner, compare(mean, "==", mean))
    for value in [value for value in reasoner.compared_with(mean, ["Eq"]) if not atoms_of(value)][:1]:
        names = Abstraction([excess, value])
        abstract, x = names.of(excess), names.name(variable)
        if (slope := simplified(names.restored(at(differentiate(abstract, x), x, value)))) != ZERO:
            there = reasoner.copy()
            with there.at_most(CONDITION):
                for op in (">=", "<="):
                    if end := bound_on(there.inside(span.variable, span.inside), variable, span.variable.free, op):
                        there.add(there.prove(span.everywhere(compare(variable, op, end))))
                if fact := pointwise(there, compare(as_excess(goal)[0] - slope * (mean - value), ">=")):
                    there.add(fact)
                    return linearly(there, goal) or settle(there, goal, quickly)
    return None


def draw_variances(reasoner: Reasoner, goal: Term) -> None:
    """The square of a mean is at most the mean of the square, wherever the goal is tied to both."""
    means = [atom for atom in pool_of(reasoner, goal) if is_plain_mean(atom) and sort_of(atom) == REAL]
    for mean in means:
        span = Span.of(mean)
        if shape(square := span.over(span.body(mean) ** 2)) in map(shape, means):
            with reasoner.at_most(CONDITION), suppress(NoAnswer):
                reasoner.add(reasoner.apply(measures.cauchy_schwarz, mean, square, span.over(1), ONE))
                reasoner.add(reasoner.apply(measures.mean_linearity, span.over(1), (), ONE))


def by_shifted_exponent(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For the mean of an exponential, from a bound on one whose exponent differs by a constant."""

    def exponentials(term: Term) -> list[Term]:
        return [atom for atom in atoms_of(term) if is_plain_mean(atom) and atom.body.head == "exp"]

    for mean in exponentials(goal):
        for fact, other in ((each, part) for each in reasoner.comparisons for part in exponentials(each.claim)):
            shift = simplified(mean.body.argument - put(other.body.argument, [other.variable], [mean.variable]))
            if shift != ZERO and not shift.has(mean.variable):
                with reasoner.at_most(CONDITION):
                    scaled = reasoner.apply(measures.mean_linearity, mean, ((make("exp", shift), other),), ZERO)
                return settle(reasoner, goal, quickly, about=[fact, scaled])
    return None
