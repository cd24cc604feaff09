"""That a random quantity is known to a σ-algebra: as stated, at an earlier time, or by how it is defined."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import consequences, facts_of_call, meaning_at
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.linear.statements import Statement, statements
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.outcomes import BY_MEANS, at_outcome, new_outcome, random_parts
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.trusted.kernel.rules import axioms, conditioning, index_ranges
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, applied, conjuncts, fresh_like, shape
from asymptotix.trusted.language.sorts import FIELD, OUTCOME
from asymptotix.trusted.language.terms import ZERO, Term, at, make, number, substitute, symbol
from asymptotix.trusted.language.vocabulary.fields import known_to

_MAX_STEPS_BACK = 2


def is_known(reasoner: Reasoner, term: Term, field: Term, outcome: Term) -> bool:
    return not term.has(outcome) or bool(reasoner.attempt(known_to(field, outcome, term), CONDITION))


def _fits(statement: Statement, pattern: Term, term: Term) -> Iterator[Found]:
    """Values of the variables that the pattern has. One that only the σ-algebra has is left to the caller."""
    names = free_in(statement.variables) & pattern.free
    if not names:
        yield from [{}] if shape(pattern) == shape(term) else []
    elif pattern.head == term.head:
        yield from (found for found in matches(pattern, term, names)[:1] if found.keys() == names)


def _stated(reasoner: Reasoner, member: Term, field: Term, outcome: Term) -> Iterator[Fact]:
    """That it is measurable in some σ-algebra, alone or in a list."""
    for statement in list(statements(reasoner, ["Measurable"])):
        listed, own_field = statement.claim.args
        members = applied(listed, outcome).args
        for found in (found for own in members for found in _fits(statement, own, member)):
            if any(value.has(outcome) for value in found.values()):
                continue
            idle = {x.name: outcome for x in statement.variables if sort_of(x) == OUTCOME}
            values = idle | next(_fits(statement, own_field, field), {}) | found
            if len(values) == len(statement.variables):
                with suppress(NoAnswer):
                    fact = statement.at(reasoner, values)
                    parts = [reasoner.apply(axioms.defining_facts, fact.claim, ())] if members[1:] else []
                    yield inferred(known_to(substitute(own_field, values), outcome, member), fact, *parts)


def _by_own_field(reasoner: Reasoner, member: Term, field: Term, outcome: Term) -> Iterator[Fact]:
    """A conditional mean is known to its σ-algebra, and a generator to the one that it generates."""
    calls = [member] if member.head == "MeanGiven" else []
    for call in calls + ([field] if field.head in ("Generated", "History") else []):
        there = reasoner.copy()
        for fact in facts_of_call(there, call):
            there.add(fact)
        yield from _stated(there, member, field, outcome)


def _still(reasoner: Reasoner, goal: Term, earlier: Fact) -> Fact:
    if shape(earlier.claim) == shape(goal):
        return earlier.restated(goal)
    return reasoner.discharged(by(conditioning.known_still, goal, earlier.claim), earlier)


def _in_filtration(reasoner: Reasoner, goal: Term, earlier: Term, later: Term) -> Fact | None:
    for fact in [fact for fact in reasoner.others if fact.claim.head == "Filtration"]:
        (_, *first), (_, *second) = earlier.args, later.args
        if len(first) == 1 and shape(applied(fact.claim.argument, *first)) == shape(earlier):
            (meaning,) = consequences(reasoner, fact)
            instance = at_points(reasoner, meaning, [*first, *second])
            return instance if shape(instance.claim) == shape(goal) else None
    return None


def _by_parts(reasoner: Reasoner, goal: Term) -> Fact | None:
    definition = reasoner.apply(axioms.defining_facts, goal, ())
    for part in conjuncts(definition.claim):
        condition, consequence = part.args if part.head == "Implies" else (TRUE, part)
        if shape(consequence) == shape(goal) and shape(goal) not in map(shape, conjuncts(condition)):
            return inferred(goal, definition, reasoner.prove(condition))
    return None


def definitions_of(reasoner: Reasoner, variable: Term, outcome: Term) -> Iterator[tuple[Statement, Term]]:
    """Each equation that gives the variable at every outcome, and the value."""
    for statement in list(statements(reasoner, ["Eq"])):
        subject, value = statement.claim.args
        if subject.head == "Call" and OUTCOME in map(sort_of, statement.variables):
            found = statement.fits(subject, variable)
            if found is not None and shape(variable) not in map(shape, (value := substitute(value, found)).walk()):
                yield statement, at_outcome(value, outcome)


def _earlier_terms(variable: Term, value: Term, outcome: Term) -> list[Term]:
    return [part for part in random_parts(value, outcome) if part.args[0] == variable.args[0]]


def _by_recurrence(reasoner: Reasoner, goal: Term, member: Term, outcome: Term) -> Fact | None:
    """By induction on the index, from a first term that an equation gives or that is stated to be known."""
    function, *indices, _ = member.args
    if len(indices) != 1 or len(names := indices[0].free) != 1 or ("recurring", function) in reasoner.done:
        return None
    (n,), (k,) = map(symbol, names), fresh_like([symbol("k")], reasoner.names | goal.free)
    stated = (s.claim for s in statements(reasoner, ["Eq", "Measurable"]) if function.name in s.claim.free)
    terms = (part for claim in stated for part in random_parts(claim, outcome) if part.args[0] == function)
    firsts = sorted({first for part in terms if (first := part.args[1].integer) is not None})
    if not firsts or (offset := at(indices[0], n, ZERO).integer) is None or indices[0] not in (n, n + offset):
        return None
    there = reasoner.copy()
    there.done = {work for work in there.done if work[0] != "back"} | {("recurring", function)}
    place, start = make("Lambda", at(goal, n, k), k), number(firsts[0] - offset)
    return there.apply(index_ranges.induction_over_range, place, start, n)


def _by_definition(reasoner: Reasoner, goal: Term, member: Term, field: Term, outcome: Term) -> Fact | None:
    if member.head in BY_MEANS:
        return _still(reasoner, goal, reasoner.prove(known_to(field, outcome, meaning_at(reasoner, member))))
    for _, value in definitions_of(reasoner, member, outcome):
        there = reasoner.copy()
        if is_recursive := bool(_earlier_terms(member, value, outcome)):
            there.done.add(("back", shape(goal)))
        with suppress(NoAnswer):
            if sum(kind == "back" for kind, *_ in there.done) <= _MAX_STEPS_BACK:
                return _still(there, goal, there.prove(known_to(field, outcome, value)))
        if is_recursive:
            return _by_recurrence(reasoner, goal, member, outcome)
    return None


def by_knowledge(reasoner: Reasoner, goal: Term) -> Fact | None:
    listed, field = goal.args
    outcome = new_outcome(reasoner, goal)
    member, *others = applied(listed, outcome).args
    if others:
        return _by_parts(reasoner, goal)
    for source in (_stated, _by_own_field):
        with suppress(NoAnswer):
            for earlier in source(reasoner, member, field, outcome):
                with suppress(NoAnswer):
                    return _still(reasoner, goal, earlier)
    if member.head == field.head == "Call" and sort_of(member) == FIELD:
        return _in_filtration(reasoner, goal, member, field)
    if outcome in member.args:
        return _by_definition(reasoner, goal, member, field, outcome)
    return _by_parts(reasoner, goal)
