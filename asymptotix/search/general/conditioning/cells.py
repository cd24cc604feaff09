"""Ratios of probabilities. The events cut the outcomes into cells, whose probabilities are the unknowns."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product

from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.definitions import facts_of_call
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.outcomes import chance_of, new_outcome
from asymptotix.search.general.parts import atoms_of, distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import deduction, measures
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import TRUE, all_of, compare, negation, put, shape
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make

_CONNECTIVES = ("And", "Or", "Not", "Implies")
_MAX_LETTERS, _MAX_CELLS, _MAX_EVENTS = 6, 8, 10


def _letters(event: Term) -> Iterator[Term]:
    if event.head in _CONNECTIVES:
        yield from (letter for arg in event.args for letter in _letters(arg))
    elif event != TRUE:
        yield event


def _happens(event: Term, truths: Mapping[Hashable, bool]) -> bool:
    if event.head not in _CONNECTIVES:
        return event == TRUE or truths[shape(event)]
    parts = [_happens(arg, truths) for arg in event.args]
    if event.head in ("Not", "Implies"):
        return not parts[0] or any(parts[1:])
    return all(parts) if event.head == "And" else any(parts)


def _additivity(reasoner: Reasoner, outcome: Term, whole: Term, parts: Sequence[Term]) -> Fact:
    """The parts exclude each other and make up the whole, by their connectives alone."""
    equation = compare(make("Indicator", whole), "==", add(*(make("Indicator", part) for part in parts)))
    cases = []
    for case in (*parts, negation(whole)):
        there = Reasoner(reasoner.shared)
        for event in (whole, *parts):
            value = compare(make("Indicator", event), "==", int(case in parts and event in (whole, case)))
            there.add(inferred(value, Fact.assumed(case), using=[by(deduction.indicator, event)]))
        cases.append(inferred(equation, Fact.of(there.prove(equation).theorem()), dropping=[case]))
    always = Fact.of(by(deduction.generalisation, inferred(equation, *cases).theorem(), outcome))
    summands = tuple((ONE, chance_of(part, outcome)) for part in parts)
    return reasoner.discharged(by(measures.mean_linearity, chance_of(whole, outcome), summands, ZERO), always)


def _has_ratios(goal: Term) -> bool:
    return any(atom.head == "ChanceOnEvent" for atom in atoms_of(goal))


def _relations(reasoner: Reasoner, outcome: Term, events: Sequence[Term]) -> Iterator[list[Fact]]:
    """First that equivalent events are equally likely, and then all that the cells say."""
    letters = distinct(letter for event in events for letter in _letters(event))
    if len(letters) > _MAX_LETTERS:
        return
    tables = (dict(zip(map(shape, letters), row, strict=True)) for row in product((True, False), repeat=len(letters)))
    rows = list(dict.fromkeys(tuple(_happens(event, truths) for event in events) for truths in tables))
    first: dict[tuple[bool, ...], Term] = {}
    pairs = [(e, first.setdefault(column, e)) for e, column in zip(events, zip(*rows, strict=True), strict=True)]
    yield (same := [_additivity(reasoner, outcome, event, [other]) for event, other in pairs if event is not other])
    if len(rows) > _MAX_CELLS:
        return
    cells = [
        all_of(*(event if column[place] else negation(event) for column, event in first.items()))
        for place in range(len(rows))
    ]
    facts = [reasoner.apply(measures.positivity, chance_of(cell, outcome), False) for cell in cells]
    for column, event in first.items():
        parts = [cell for cell, is_inside in zip(cells, column, strict=True) if is_inside]
        facts.append(_additivity(reasoner, outcome, event, parts))
    yield [*same, *facts, reasoner.apply(measures.mean_linearity, chance_of(TRUE, outcome), (), ONE)]


def by_cells(reasoner: Reasoner, goal: Term) -> Fact | None:
    stated = [fact.claim for fact in reasoner.comparisons if fact.claim.has(CHANCE) and not fact.theorems]
    if not any(map(_has_ratios, (goal, *stated))):
        return None
    names = goal.free | free_in(claim for claim in stated if claim.free & goal.free - CHANCE.free)
    tied = [f.claim for f in reasoner.comparisons if f.claim.free & names - CHANCE.free and not f.theorems]
    if not any(map(_has_ratios, (goal, *tied))):
        return None
    there, outcome = reasoner.copy(), new_outcome(reasoner, goal)
    with there.at_most(CONDITION):
        ratios = (atom for atom in atoms_of(all_of(goal, *tied)) if atom.head == "ChanceOnEvent")
        definitions = [fact for ratio in ratios for fact in facts_of_call(there, ratio) if fact.claim.head == "Eq"]
        for definition in definitions:
            there.add(definition)
        chances = filter(is_chance, atoms_of(all_of(goal, *tied, *(fact.claim for fact in definitions))))
        events = distinct([TRUE, *(put(chance.body.argument, [chance.variable], [outcome]) for chance in chances)])
        for facts in _relations(there, outcome, events) if len(events) <= _MAX_EVENTS else ():
            if fact := settle(there, goal, quickly, about=[*definitions, *facts]):
                return fact
    return linearly(there, goal)
