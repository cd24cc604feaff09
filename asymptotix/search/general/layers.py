"""Comparisons of suprema, infima and their means, taken apart from the outside in.

A supremum on the small side gives way to its value at a new point, which loses nothing. One on the large side gives
way to its value at a point that an earlier layer has brought in. Means are compared outcome by outcome, and last.
"""

from collections.abc import Iterator

from asymptotix.search.budget import within_share
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.comparisons import as_excess, by_extremes, pointwise
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.parts import atoms_of, gathered, linear_in, replaced
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules import convexity, measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, put, zero
from asymptotix.trusted.language.sorts import LINEAR
from asymptotix.trusted.language.terms import Term

_EXTREMES = ("Sup", "Inf")
_SHARE = 0.8
_INSIDE = ("layers",)


def _is_layered(term: Term) -> bool:
    return any(part.head in _EXTREMES for part in term.walk())


def _points(reasoner: Reasoner, extreme: Term) -> Iterator[Term]:
    """The variables that lie in its range, latest first; and any point at all, if its value is constant."""
    x, (value, condition) = extreme.variable, extreme.body.args
    origin = [] if value.has(x) or sort_of(x).kind not in LINEAR else [zero(sort_of(x))]
    for point in (*reversed(reasoner.variables), *origin):
        if sort_of(point) == sort_of(x) and reasoner.attempt(put(condition, [x], [point])):
            yield point


def _at_point(reasoner: Reasoner, goal: Term, extreme: Term, point: Term) -> Fact | None:
    bound = at_points(reasoner, reasoner.apply(convexity.extreme_is_bound, extreme), [point])
    value, _ = bound.claim.args
    reasoner.remember(bound)
    about = [bound, reasoner.prove(replaced(goal, extreme, value))]
    for fact in about:
        reasoner.add(fact)
    return linearly(reasoner, goal) or settle(reasoner, goal, quickly, about=about)


def _by_outcomes(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A finite sum of means is first made the mean of a sum."""
    rewriting = Rewriting(reasoner, goal)
    for atom in atoms_of(goal):
        if atom.head == "Sum" and atom.body.head == "Mean" and Span.of(atom).is_finite_sum:
            rewriting.put_in(reasoner.remember(reasoner.apply(measures.exchange, atom)))
    fact = pointwise(reasoner, rewriting.current)
    return fact and rewriting.concluded(fact)


def _peeled(reasoner: Reasoner, goal: Term) -> Fact | None:
    excess, op = as_excess(goal)
    pairs, rest = linear_in(excess, lambda part: part.head in _EXTREMES)
    has_means = any(atom.head == "Mean" and _is_layered(atom) and not is_chance(atom) for atom in atoms_of(rest))
    if not (extremes := gathered(pairs)):
        return _by_outcomes(reasoner, goal) if has_means else None
    if op == "==":
        return by_extremes(reasoner, goal)
    for scale, extreme in extremes:
        if reasoner.attempt(compare(scale, "<=" if extreme.head == "Sup" else ">=")):
            reasoner.add(reasoner.apply(convexity.extreme_is_bound, extreme))  # so its values are known to exist
            return by_extremes(reasoner, goal)
    for _, extreme in extremes:
        for point in _points(reasoner, extreme):
            return _at_point(reasoner, goal, extreme, point)
    return _by_outcomes(reasoner, goal) if has_means else None


def by_layers(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge", "Eq") or not _is_layered(goal):
        return None
    there = reasoner.copy()
    there.done.add(_INSIDE)
    return _peeled(there, goal) if _INSIDE in reasoner.done else within_share(_SHARE, lambda: _peeled(there, goal))
