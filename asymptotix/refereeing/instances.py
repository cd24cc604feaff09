"""The values that a step gives to the indices of a statement which is meant for all of them, as "a_t > 0" is."""

from collections.abc import Iterator

from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    carries,
    conjuncts,
    for_all,
    implication,
    in_range,
    shape,
)
from asymptotix.trusted.language.sorts import OMEGA, REAL, Kind, parameters_of, sort_of_name
from asymptotix.trusted.language.terms import BINDING, Term, add, substitute, symbol

Ranges = tuple[tuple[Term, Term], ...]  # each variable with its condition, the outermost first
_MOST_INSTANCES = 4


def parts_in_range(term: Term, ranges: Ranges = ()) -> Iterator[tuple[Term, Ranges]]:
    """Each subterm with the ranges around it, innermost first. The inside of an integral or a limit is left out."""
    inside = [(arg, ranges) for arg in (term.args[1:] if term.head == "Call" else term.args)]
    if term.head in BINDING:
        body, variable, *outer = term.args
        condition = _range_of(term)
        inside = [(arg, ranges) for arg in outer]
        if variable == OMEGA:
            inside.append((body, ranges))
        elif condition is not None and not any(variable == other or earlier.has(variable) for other, earlier in ranges):
            inside.append((body, (*ranges, (variable, condition))))
    for part, around in inside:
        yield from parts_in_range(part, around)
    yield term, ranges


def _range_of(binder: Term) -> Term | None:
    body, variable, *outer = binder.args
    if binder.head in ("Sum", "Product"):
        return in_range(variable, *outer)
    if binder.head == "ForAll" and body.head == "Implies":
        return body.args[0]
    if binder.head == "Mean":
        is_finite = sort_of_name((outer[0].args or outer)[0].name).kind is Kind.FINITE
        return carries(outer[0], variable) if is_finite else TRUE
    if binder.head == "ForAll" and body.head == "Implies":
        return body.args[0]
    if body.head == "Tuple" and binder.head in ("Sup", "Inf", "Lambda") and not parameters_of(body)[0]:
        return body.args[-1] if len(body.args) == 2 else None
    return None


def over_ranges(proposition: Term, ranges: Ranges) -> Term:
    """For all values of those variables that it has."""
    return _guarded(TRUE, proposition, ranges)


def _solved(pattern: Term, value: Term, letters: frozenset[str]) -> dict[str, Term] | None:
    """The index for which t, or t + 1, is a value."""
    if pattern.free.isdisjoint(letters):
        return {} if pattern == value else None
    variables = [part for part in pattern.summands if part.value is None]
    is_counted = pattern.head == "symbol" and (value.integer or 0) >= 1  # the term at 0 is often a case apart
    if len(variables) != 1 or variables[0].head != "symbol" or not (value.free or is_counted) or value.has(OMEGA):
        return None
    return {variables[0].name: value - add(*(part for part in pattern.summands if part.value is not None))}


def _matches(pattern: Term, call: Term, letters: frozenset[str]) -> dict[str, Term] | None:
    values: dict[str, Term] = {}
    for own, given in zip(pattern.args[1:], call.args[1:], strict=True):
        if own.head == "Call" and given.head == "Call" and own.args[0] == given.args[0] and own.free & letters:
            found = _matches(own, given, letters)
        else:
            found = _solved(own, given, letters) if own.free & letters else {}
        if found is None or any(values.setdefault(name, value) != value for name, value in found.items()):
            return None
    return values


def _guarded(limit: Term, proposition: Term, ranges: Ranges) -> Term:
    """For all values in the ranges that meet a limit."""
    stated = {shape(part) for _, condition in ranges for part in conjuncts(condition)}
    guard = all_of(*(part for part in conjuncts(limit) if shape(part) not in stated))
    for variable, condition in reversed(ranges):
        if proposition.has(variable):
            own = [part for part in conjuncts(guard) if part.has(variable)]
            proposition = for_all([variable], all_of(condition, *own), proposition)
            guard = all_of(*(part for part in conjuncts(guard) if part not in own))
    return implication(guard, proposition)


def instances_of(proposition: Term, letters: frozenset[str], step: Term, limit: Term = TRUE) -> list[Term]:
    """The proposition at the indices at which the step has its terms. A recurrence is taken where it gives one.

    `limit` is what the text has said of the letters, which any other value of them must meet.
    """
    letters = frozenset(name for name in letters & proposition.free if sort_of_name(name) == REAL)
    if not letters:
        return [proposition]
    subject = proposition.args[0] if proposition.head == "Eq" and proposition.args[0].head == "Call" else proposition
    patterns = [part for part in dict.fromkeys(subject.walk()) if part.head == "Call" and letters <= part.free]
    patterns = [subject] if subject in patterns else patterns
    is_recurrence = subject != proposition and not proposition.args[1].free.isdisjoint(subject.args[0].free)
    found: dict[Term, None] = {}
    bound = {part.variable.name for part in step.walk() if part.head in BINDING}
    if letters <= step.free or letters.isdisjoint(bound):
        found[proposition] = None
    calls = [(part, ranges) for part, ranges in parts_in_range(step) if part.head == "Call"]
    slopes = [(applied(*part.args), ranges) for part, ranges in parts_in_range(step) if part.head == "Gradient"]
    calls += [(value, ranges) for value, ranges in slopes if value.head == "Call"]
    for call, ranges in calls:
        for pattern in (each for each in patterns if each.args[0] == call.args[0]):
            values = _matches(pattern, call, letters)
            if values is None or values.keys() != letters:
                continue
            captured = {variable.name for variable, _ in ranges} & proposition.free - letters
            instance = substitute(proposition, values)
            earlier = {part for part in instance.walk() if part.head == "Call" and part.args[0] == call.args[0]}
            is_within = (
                not is_recurrence or earlier <= {part for part, _ in calls} or values == {n: symbol(n) for n in letters}
            )
            if not captured and is_within:
                is_same = instance == proposition and letters <= step.free
                found[_guarded(TRUE if is_same else substitute(limit, values), instance, ranges)] = None
    return list(found)[:_MOST_INSTANCES]
