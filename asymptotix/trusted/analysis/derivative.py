"""Derivatives of terms, by the chain rule and the table."""

from itertools import product

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import (
    alternatives,
    arguments_of,
    conditions,
    definition_of,
    formula,
    record_of,
)
from asymptotix.trusted.language.conditions import Conditions
from asymptotix.trusted.language.terms import IMAGINARY_UNIT, ONE, ZERO, Term, add, mul, number

_MAX_SIZE = 200_000
_Powers = tuple[tuple[Term, int], ...]


def differentiate(term: Term, variable: Term, order: int = 1) -> Term:
    """The derivative, which is right wherever the conditions of `smoothness` hold and it is defined."""
    for step in range(order):
        term = _derivative(collected(term) if step else term, variable)
        if term.size > _MAX_SIZE:
            raise NoAnswer(f"a derivative of order {step + 1} is too large")
    return term


def collected(term: Term) -> Term:
    """A sum of products with like terms merged, without which repeated derivatives grow exponentially."""
    return add(*(mul(number(c), *(b**n for b, n in powers)) for powers, c in _products(term).items() if c != 0))


def _products(term: Term) -> dict[_Powers, fmpq]:
    if term.value is not None or (term.head == "pow" and term.exponent == ZERO):
        return {(): fmpq(1) if term.value is None else term.value}
    total: dict[_Powers, fmpq] = {}
    if term.head == "add":
        for powers, coefficient in (pair for arg in term.args for pair in _products(arg).items()):
            total[powers] = total.get(powers, 0) + coefficient
        return total
    if term.head != "mul":
        base, exponent = term.base_and_exponent
        return {((base, exponent.integer) if exponent.integer else (term, 1),): fmpq(1)}
    first, *rest = term.args
    for (left, a), (right, b) in product(_products(first).items(), _products(mul(*rest)).items()):
        counts = dict(left)
        for base, count in right:
            counts[base] = counts.get(base, 0) + count
        powers = tuple((base, counts[base]) for base in sorted(counts, key=repr) if counts[base])
        total[powers] = total.get(powers, 0) + a * b
    return total


def _derivative(term: Term, variable: Term) -> Term:
    if not term.has(variable):
        return ZERO
    if term == variable:
        return ONE
    args = term.args
    if term.head == "add":
        return add(*(_derivative(arg, variable) for arg in args))
    varying = [(index, _derivative(arg, variable)) for index, arg in enumerate(args) if arg.has(variable)]
    if term.head == "mul":
        return add(*(mul(*args[:index], inner, *args[index + 1 :]) for index, inner in varying))
    if term.head == "pow" and term.exponent == ZERO:
        return ZERO
    definition = definition_of(term)
    if definition is not None:
        return _derivative(definition, variable)
    return add(*(partial(term, index) * inner for index, inner in varying))


def partial(call: Term, index: int) -> Term:
    """The derivative of a call in one of its arguments."""
    function = record_of(call)
    name = function.names[index]
    if name not in function.derivatives:
        raise NoAnswer(f"the derivative of {call.head} in its argument {name} is not in the table")
    return formula(function.derivatives[name], **arguments_of(call))


def smooth_at(call: Term, moving: list[int]) -> list[Conditions]:
    """Alternative conditions under which a function is analytic in the moving arguments, near those of a call."""
    function = record_of(call)
    names = {function.names[index] for index in moving}
    if not names <= {*function.derivatives, function.meromorphic_in}:
        raise NoAnswer(f"{call} is not known to be analytic in its argument {min(names)}")

    def is_open(text: str) -> bool:
        return not any(c.op in ("in", "==") and c.free & names for c in conditions(text))

    return alternatives(tuple(filter(is_open, function.domain if function.smooth is None else function.smooth)), call)


def smoothness(term: Term, variable: Term) -> list[list[Conditions]]:
    """Obligations, each a list of alternatives, under which a defined term is analytic in the variable."""
    if not term.has(variable) or term == variable:
        return []
    definition = definition_of(term)
    if definition is not None:
        return smoothness(definition, variable)
    inner = [obligation for arg in term.args for obligation in smoothness(arg, variable)]
    if term.head in ("add", "mul"):
        return inner
    moving = [index for index, arg in enumerate(term.args) if arg.has(variable)]
    any_complex = {record_of(term).meromorphic_in}
    if term.head == "pow":
        any_complex |= {"e"} if term.exponent.integer is None else {"b", "e"}
    real = (arg for name, arg in arguments_of(term).items() if arg.has(variable) and name not in any_complex)
    if any(IMAGINARY_UNIT in arg.walk() for arg in real):
        raise NoAnswer(f"{term} needs a real argument")
    return [*inner, smooth_at(term, moving)]
