"""The mean of a function: by Jensen's inequality whatever the other side is, a chord, or independence."""

from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import is_real_integral
from asymptotix.search.general.linear.identities import by_identity
from asymptotix.search.general.linear.statements import by_law
from asymptotix.search.general.methods import draw_by, jensen_between
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import atoms_of, replaced, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, conjuncts, shape
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import HALF, Term, make

_FUNCTIONS = ("log", "exp", "pow", "Abs", "Call")


def _has_mean(term: Term) -> bool:
    return any(part.head == "Mean" for part in term.walk())


def _point(mean: Term, other: Term) -> Term | None:
    """If the mean is that of a function whose value the other side is, the mean of its argument."""
    if mean.head != "Mean" or mean.body.head != other.head or other.head not in _FUNCTIONS:
        return None
    span = Span.of(mean)
    body = span.body(mean)
    if not span.is_probability or len(body.args) != len(other.args):
        return None
    differing = [own for own, its in zip(body.args, other.args, strict=True) if own != its]
    is_argument = len(differing) == 1 and differing[0].has(span.variable) and differing[0] != span.variable
    return span.over(differing[0]) if is_argument else None


def _through(reasoner: Reasoner, goal: Term, fact: Fact, mean: Term) -> Fact | None:
    """`fact` bounds the mean, which is one side of the goal."""
    *_, bound = conjuncts(fact.claim)
    (low, high), (small, large) = ascending(goal), ascending(bound)
    there = reasoner.copy()
    there.add(fact)
    there.add(there.prove(compare(large, "<=", high) if mean == low else compare(low, "<=", small)))
    return linearly(there, goal)


def _chord(reasoner: Reasoner, mean: Term, other: Term) -> Term | None:
    """If the integrand is a function of one bounded variable, whose mean is in the other side: its chord at that."""
    span = reasoner.span_of(mean)
    x, body = span.variable, span.body(mean)
    match [atom for atom in atoms_of(body) if atom.has(x)]:
        case [variable] if variable != body and shape(span.over(variable)) in map(shape, atoms_of(other)):
            there = reasoner.inside(x, span.inside)
            a, b = (bound_on(there, variable, x.free, op) for op in (">=", "<="))
            if a is not None and b is not None and span.is_probability:
                first, last = (simplified(replaced(body, variable, end)) for end in (a, b))
                return first + simplified((last - first) / (b - a)) * (span.over(variable) - a)
    return None


def by_chord(reasoner: Reasoner, goal: Term) -> Fact | None:
    """On an interval, a convex function is below its chord, and a concave one above it."""
    if goal.head not in ("Le", "Ge"):
        return None
    low, high = ascending(goal)
    for mean, op, other in ((low, "<=", high), (high, ">=", low)):
        if mean.head == "Mean" and is_real_integral(mean) and (chord := _chord(reasoner, mean, other)) is not None:
            there = reasoner.copy()
            with there.at_most(CONDITION):
                there.add(there.prove(compare(chord, op, other)))
                if fact := pointwise(there, compare(mean, op, chord)):
                    there.add(fact)
                    return linearly(there, goal)
    return None


def by_independence(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early try for an identity, once the means of products are products of means."""
    if goal.head != "Eq" or not any(fact.claim.head == "Independent" for fact in reasoner.others):
        return None
    there = reasoner.copy()
    is_drawn = None in list(draw_by(there, "independence", goal))
    return linearly(there, goal) or by_identity(there, goal) if is_drawn else None


def by_moments(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge"):
        return None
    low, high = ascending(goal)
    for mean, other in ((low, high), (high, low)):
        if (point := _point(mean, other)) is not None:
            with reasoner.at_most(CONDITION):
                fact = jensen_between(reasoner, mean, point, mean is low)
            return _through(reasoner, goal, fact, mean)
    is_root = high.head == "pow" and high.exponent == HALF and _has_mean(high) and high.base.head != "mul"
    if is_root and low.head == "Mean" and low.outer == (CHANCE,):
        with reasoner.at_most(CONDITION):
            fact = by_law(reasoner, "mean_square", X=make("Lambda", low.body, low.variable))
        return _through(reasoner, goal, fact, low)
    return None
