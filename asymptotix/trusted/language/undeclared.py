"""Numbers under a mean with nothing random beside them, which were probably meant to be declared random."""

from collections.abc import Iterator

from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import (
    LAWS,
    is_concrete,
    sort_of,
)
from asymptotix.trusted.language.propositions import slots_of
from asymptotix.trusted.language.sorts import (
    OUTCOME,
    PROBABILITY,
    REAL,
    Kind,
    parameters_of,
    sort_of_name,
)
from asymptotix.trusted.language.terms import (
    BINDING,
    Term,
)


def _taken_as_random(term: Term) -> Iterator[tuple[Term, frozenset[str]]]:
    """The formulas of which a term takes a mean, a law or the like, each with the indices that it binds there."""
    match term.head, term.args:
        case "Mean", (body, variable, measure) if sort_of(measure) == PROBABILITY and not body.has(variable):
            yield body, frozenset()
        case head, (function, *_) if head.removeprefix("Is") in LAWS or head.startswith("Independent"):
            yield from _random_members(function)
        case _, arguments if slots_of(term):
            yield from (member for argument in arguments for member in _random_members(argument))


def _random_members(function: Term) -> Iterator[tuple[Term, frozenset[str]]]:
    variables, body = parameters_of(function)
    if not variables or sort_of(variables[-1]) != OUTCOME:
        return
    members = body.args if body.head == "Tuple" else (body,)
    if len(variables) > 1:  # a family, whose second part is its range
        members = members[:1]
    yield from ((member, free_in(variables)) for member in members)


def constants_under_means(term: Term, bound: frozenset[str] = frozenset()) -> Iterator[str]:
    """The free numbers of each formula that has a mean, a law or independence, and yet nothing random in it."""
    if is_concrete(term):
        return
    for formula, indices in _taken_as_random(term):
        sorts = {name: sort_of_name(name) for name in sorted(formula.free - bound - indices)}
        if not any(sort.is_random or sort.kind is Kind.FIELD for sort in sorts.values()):
            yield from (name for name, sort in sorts.items() if sort == REAL)
    for place, arg in enumerate(term.args):
        is_body = term.head in BINDING and place == 0
        yield from constants_under_means(arg, bound | term.variable.free if is_body else bound)
