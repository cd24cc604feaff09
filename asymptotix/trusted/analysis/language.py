"""The formula language with the table's functions in it, and the table's own formulas filled in."""

from collections.abc import Mapping
from functools import cache, lru_cache

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.functions import FUNCTIONS, Function
from asymptotix.trusted.language.conditions import Conditions
from asymptotix.trusted.language.parser import TYPED, Limits, Parser
from asymptotix.trusted.language.terms import Term, TermLike, as_term, substitute

ARITIES = {name: sorted(count for other, count in FUNCTIONS if other == name) for name, _ in FUNCTIONS if name != "pow"}


def parser(text: str, definitions: Mapping[str, int] | None = None, limits: Limits = TYPED) -> Parser:
    return Parser(text, ARITIES, definitions or {}, limits)


@cache
def _template(text: str) -> Term:
    return parser(text).whole_term()


@cache
def _condition_template(text: str) -> Conditions:
    return parser(text).conditions()


@lru_cache(maxsize=8192)
def formula(text: str, /, **values: TermLike) -> Term:
    """One of our own formulas, with its symbols filled in."""
    return substitute(_template(text), {name: as_term(value) for name, value in values.items()})


@lru_cache(maxsize=8192)
def conditions(text: str, /, **values: TermLike) -> Conditions:
    terms = {name: as_term(value) for name, value in values.items()}
    return tuple(condition.substitute(terms) for condition in _condition_template(text))


def record_of(term: Term) -> Function:
    function = FUNCTIONS.get((term.head, len(term.args)))
    if function is None:
        raise NoAnswer(f"no rule handles {term} here")
    return function


def arguments_of(term: Term) -> dict[str, Term]:
    return dict(zip(record_of(term).names, term.args, strict=True))


@lru_cache(maxsize=4096)
def definition_of(term: Term) -> Term | None:
    """The call, written out by its function's definition, if it has one."""
    function = FUNCTIONS.get((term.head, len(term.args)))
    return formula(function.definition, **arguments_of(term)) if function and function.definition else None


def alternatives(texts: tuple[str, ...], term: Term) -> list[Conditions]:
    """A record's alternative conditions, at the arguments of a call."""
    return [conditions(text, **arguments_of(term)) for text in texts]


def domain_of(term: Term) -> list[Conditions]:
    """Alternative conditions under which a call is defined, given that its arguments are."""
    exponent = term.args[1].value if term.head == "pow" else None
    if exponent is None:
        return alternatives(record_of(term).domain, term)
    whole, fractional = ("", "b >= 0") if exponent >= 0 else ("b != 0", "b > 0")
    return alternatives((whole if exponent.q == 1 else fractional,), term)
