"""Probabilities: one event implies that one of some others happens, and the union bound."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from asymptotix.display.outlines import CITED
from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.comparisons import as_excess, pointwise
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.linear.statements import by_law, statements
from asymptotix.search.general.named_parts import ascending, real_relation
from asymptotix.search.general.outcomes import new_outcome
from asymptotix.search.general.parts import atoms_of, linear_in, replaced, subterms
from asymptotix.search.general.reasoner import CONDITION, STEP, Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    bound_by,
    compare,
    ends_of_range,
    fresh_like,
    implication,
    negation,
    put,
    shape,
)
from asymptotix.trusted.language.sorts import CHANCE, REAL
from asymptotix.trusted.language.terms import Term, add, make, split_coefficient, symbol

_MAX_EVENTS = 4
_DONE = ("events",)


class _Side(NamedTuple):
    """A probability, as that of its event or as 1 less that of the opposite."""

    chance: Term
    is_opposite: bool

    def event(self, outcome: Term) -> Term:
        event = put(self.chance.body.argument, [self.chance.variable], [outcome])
        return negation(event) if self.is_opposite else event

    @property
    def value(self) -> Term:
        return 1 - self.chance if self.is_opposite else self.chance


def is_chance(term: Term) -> bool:
    return term.head == "Mean" and term.body.head == "Indicator" and term.outer == (CHANCE,)


def _bounded(comparison: Term) -> list[_Side]:
    """The events whose probabilities it would keep small. A factor with no minus sign is taken as positive."""
    excess, op = as_excess(comparison)
    pairs, _ = linear_in(excess, is_chance)
    sides = [_Side(chance, split_coefficient(factor)[0] > 0) for factor, chance in pairs]
    return sides + [_Side(side.chance, not side.is_opposite) for side in sides if op == "=="]


def _says_large(event: Term) -> bool:
    """Its opposite bounds a size from above, which is two linear bounds."""
    return event.head in ("Le", "Lt", "Ge", "Gt") and ascending(event)[1].head == "Abs"


def _by_shared_part(reasoner: Reasoner, given: Term, wanted: Term, outcome: Term) -> Fact | None:
    """Where two comparisons depend on the outcome through one sum of terms, that is any number."""
    (y,) = fresh_like([symbol("y")], reasoner.names | wanted.free)
    for part in (part for part in subterms(given) if part.head == "add" and part.has(outcome)):
        general = replaced(implication(given, wanted), part, y)
        if not general.has(outcome) and (fact := reasoner.attempt(make("ForAll", general, y), STEP)):
            return at_points(reasoner, fact, [part])
    return None


def _covered(reasoner: Reasoner, small: _Side, others: Sequence[_Side]) -> Fact:
    """That one probability is at most the sum of those others that it takes to cover its event."""
    outcome = new_outcome(reasoner, compare(small.chance, "<=", add(*(other.chance for other in others))))
    first, *rest = others
    given, wanted = small.event(outcome), first.event(outcome)
    # A function is easier to apply than to undo, and what holds for all is easier to use than a witness to find.
    is_plain = real_relation(given) and real_relation(wanted)
    if (is_plain and (given.size > wanted.size or _says_large(given))) or negation(wanted).head == "ForAll":
        given, wanted = negation(wanted), negation(given)
    there = reasoner.inside(outcome, all_of(given, *(negation(other.event(outcome)) for other in rest)))
    fact = (_by_shared_part(there, given, wanted, outcome) if is_plain and not rest else None) or there.prove(wanted)
    used = [first, *(other for other in rest if fact.rests_on(negation(other.event(outcome))))]
    condition = all_of(given, *(negation(other.event(outcome)) for other in used[1:]))
    implied = inferred(implication(condition, wanted), Fact.of(fact.theorem()), dropping=[condition])
    always = Fact.of(by(deduction.generalisation, implied.theorem(), outcome))
    outer = reasoner.copy()
    outer.add(always.labelled(CITED + ("the union bound" if used[1:] else "the inclusion of the events")))
    with outer.at_most(CONDITION):
        if (bound := pointwise(outer, compare(small.value, "<=", add(*(other.value for other in used))))) is None:
            raise NoAnswer("the indicators do not compare")
    return bound


def _unions(reasoner: Reasoner, goal: Term, sides: Sequence[_Side]) -> Iterator[tuple[Span, Term]]:
    """Ranges and probabilities that are summed in the goal, or whose events its own say happen for some index."""
    for total in (atom for atom in atoms_of(goal) if atom.head in ("Sum", "Mean") and is_chance(atom.body)):
        if (span := reasoner.span_of(total)).is_finite and sort_of(span.variable) == REAL:
            yield span, span.body(total)
    for statement in statements(reasoner, ("Le", "Ge", "Lt", "Gt", "Eq")):
        universal = statement.fact.claim
        if len(statement.variables) == 1 and universal.body.head == "Implies":
            (index,), (condition, _) = statement.variables, universal.body.args
            ends = ends_of_range(universal.variable, condition)
            for chance in filter(is_chance, atoms_of(statement.claim)) if ends else ():
                if any(side.chance.free & chance.free - CHANCE.free for side in sides):
                    yield Span("Sum", index, ends), chance  # type: ignore[arg-type]


def _by_union(reasoner: Reasoner, goal: Term, small: _Side, span: Span, chance: Term, is_opposite: bool) -> Fact | None:
    outcome = new_outcome(reasoner, compare(chance, "==", small.chance))
    event = _Side(chance, is_opposite).event(outcome)
    there = reasoner.copy()
    there.done.add(_DONE)
    events = bound_by("Lambda", (span.variable, outcome), event)
    if span.head == "Sum":
        first, last = span.outer
        bound = by_law(there, "union_bound_range", A=events, m=first, n=last)
    else:
        bound = by_law(there, "union_bound_set", A=events, N=span.measure)
    there.add(bound)
    union, total = bound.claim.args
    if shape(union) != shape(small.value):
        there.add(_covered(there, small, [_Side(union, False)]))
    there.add(there.prove(replaced(goal, small.chance, 1 - total if small.is_opposite else total)))
    return linearly(there, goal) or settle(there, goal, quickly)


def by_events(reasoner: Reasoner, goal: Term) -> Fact | None:
    if _DONE in reasoner.done or goal.head not in ("Le", "Ge", "Lt", "Gt", "Eq") or not (sides := _bounded(goal)):
        return None
    names, there = frozenset().union(*(side.chance.free for side in sides)) - CHANCE.free, reasoner.copy()
    facts = [fact.claim for fact in reasoner.comparisons if fact.claim.head in ("Le", "Ge", "Lt", "Gt", "Eq")]
    known = [side for claim in facts for side in _bounded(claim) if side.chance.free & names]
    opposed = [_Side(side.chance, not side.is_opposite) for side in sides]
    sides.sort(key=lambda side: side.is_opposite)
    for small in sides[:2]:
        others = [o for o in (*opposed, *known) if shape(o.chance) != shape(small.chance)]
        for chosen in _choices(others[:_MAX_EVENTS], small):
            with suppress(NoAnswer):
                there.add(_covered(there, small, chosen))
                if fact := linearly(there, goal) or settle(there, goal, quickly):
                    return fact
                break
    for small in sides[:1] if goal.head != "Eq" else ():
        for span, chance in list(_unions(reasoner, goal, sides))[:2]:
            for is_opposite in dict.fromkeys((False, small.is_opposite)):
                with suppress(NoAnswer):
                    if fact := _by_union(reasoner, goal, small, span, chance, is_opposite):
                        return fact
    return None


def _choices(others: Sequence[_Side], small: _Side) -> Iterator[list[_Side]]:
    """An event and its opposite would cover anything, so they are tried apart."""
    unique = list(dict.fromkeys(others))
    both = [side for side in unique if _Side(side.chance, not side.is_opposite) in unique]
    for is_opposite in (small.is_opposite, not small.is_opposite) if both else (False,):
        if chosen := [side for side in unique if side not in both or side.is_opposite == is_opposite]:
            yield chosen
