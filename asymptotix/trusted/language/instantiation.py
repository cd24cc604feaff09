"""Putting terms and functions in for the symbols of a formula, and what must then be defined."""

from collections.abc import Iterator, Mapping

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.operators import (
    sort_of,
)
from asymptotix.trusted.language.propositions import TRUE, applied, carries, implication, in_range, needs, strict_parts
from asymptotix.trusted.language.sorts import (
    TRUTH,
    parameters_of,
)
from asymptotix.trusted.language.terms import (
    BINDING,
    Term,
    make,
    open_binder,
    substitute,
)


def instance_of(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with symbols replaced, and each `Lambda` that takes a function's place applied."""
    term = substitute(term, values)
    return _reduced(term) if any(value.head == "Lambda" for value in values.values()) else term


def _is_applied(term: Term) -> bool:
    match term.head, term.args:
        case "Call", (Term(head="Lambda"), *_):
            return True
    return False


def _reduced(term: Term) -> Term:
    term = term.with_args(map(_reduced, term.args))
    if not _is_applied(term):
        return term
    function, *arguments = term.args
    parameters, body = parameters_of(function)
    for parameter, argument in zip(parameters, arguments, strict=True):
        if needs(argument) and parameter not in strict_parts(body):  # the call would gain a value that it lacked
            raise NoAnswer(f"the function ignores an argument, {argument}, that may be undefined")
    return applied(function, *arguments)


def _guard(term: Term, place: int) -> Term:
    """A condition without which one argument of a term does not matter."""
    match term.head, place, term.args:
        case "Mean", 0, (_, variable, measure):
            return carries(measure, variable)
        case (("Sum" | "Product"), 0, (_, index, first, last)):
            return in_range(index, first, last)
        case "Tuple", 0, (*_, condition) if sort_of(condition) == TRUTH:
            return condition
        case "Implies", 1, (condition, _):
            return condition
    return TRUE


def values_needed(term: Term) -> Iterator[Term]:
    """That each `Lambda` in a function's place has a value wherever it is used."""
    if term.head in BINDING:  # the ends of Sum(f(n), (n, n + 1, 2*n)) come under the quantifier too
        term = Term(term.head, (*open_binder(term, frozenset()), *term.outer))
    parts = list(enumerate(term.args))
    if _is_applied(term):
        _, *parts = parts
        if sort_of(value := _reduced(term)) != TRUTH:
            yield from needs(value)
    for place, part in parts:
        for need in values_needed(part):
            need = implication(_guard(Term(term.head, tuple(map(_reduced, term.args))), place), need)
            yield make("ForAll", need, term.variable) if term.head in BINDING and place == 0 else need
