"""A term's value as a ball. A ball is returned only if the term is defined, and holds its value."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import reduce
from operator import add, mul
from typing import Any

import flint
from flint import acb, arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge, counted_cache
from asymptotix.trusted.analysis.language import definition_of, record_of
from asymptotix.trusted.arithmetic.balls import Ball, ball_signs, excludes_zero, inexact, integer_power
from asymptotix.trusted.language.conditions import COMPARISONS, Relation
from asymptotix.trusted.language.terms import Term

MAX_PRECISION = 1 << 22
_MAX_EXACT_BITS = 20_000
_MAX_SUMMANDS = 200_000
_MAX_REMEMBERED_BITS = 2048

_CONSTANTS: dict[str, Callable[[], Ball]] = {
    "pi": arb.pi,
    "E": arb.const_e,
    "EulerGamma": arb.const_euler,
    "Catalan": arb.const_catalan,
    "I": lambda: acb(0, 1),
}
_EXACT = {"Abs": abs, "Min": min, "Max": max, "floor": lambda x: fmpq(x.floor())}


def precision(bits: int) -> AbstractContextManager[None]:
    if not 2 <= bits <= MAX_PRECISION:
        raise NoAnswer(f"the precision must be between 2 and {MAX_PRECISION:,} bits")
    return flint.ctx.workprec(bits)


def enclose(term: Term, bits: int, values: Mapping[str, Ball] | None = None) -> Ball | None:
    """The value at the given precision, or None if the term is undefined or the precision too low to tell."""
    return _enclose(term, bits, values or {}) if values or bits > _MAX_REMEMBERED_BITS else _of_constant(term, bits)


def _enclose(term: Term, bits: int, values: Mapping[str, Ball]) -> Ball | None:
    charge(5)
    if term.value is not None:
        return term.value
    if term.head == "symbol" and term.name in values:
        return values[term.name]
    with precision(bits):
        try:
            return _Evaluation().of(term, values)
        except (NoAnswer, ValueError, ZeroDivisionError, OverflowError):
            return None


@counted_cache(1 << 14)
def _of_constant(term: Term, bits: int) -> Ball | None:
    return _enclose(term, bits, {})


def truth_of(relation: Relation, bits: int, values: Mapping[str, Ball] | None = None) -> bool | None:
    """Whether a relation is true. None if a side may be undefined, or balls of this precision cannot tell."""
    left, right = enclose(relation.left, bits, values), enclose(relation.right, bits, values)
    if left is None or right is None:
        return None
    if isinstance(left, fmpq) and isinstance(right, fmpq):
        difference: Any = left - right
    else:
        with precision(bits):
            difference = left - right
    if relation.op not in COMPARISONS:
        whole = _integer(difference) is not None
        decided = whole or isinstance(difference, fmpq) or not difference.contains_integer()
        return whole == (relation.op == "in") if decided else None
    if isinstance(left, acb) or isinstance(right, acb):
        return relation.op == "!=" if relation.op in ("==", "!=") and excludes_zero(difference) else None
    signs, wanted = ball_signs(difference), COMPARISONS[relation.op]
    return True if not signs & ~wanted else False if not signs & wanted else None


class _Evaluation:
    def __init__(self) -> None:
        self.summands = 0

    def of(self, term: Term, values: Mapping[str, Ball]) -> Ball:
        if term.value is not None:
            return term.value
        if term.name in values and term.head == "symbol":
            return values[term.name]
        if term.head == "constant" and term.name in _CONSTANTS:
            return _CONSTANTS[term.name]()
        charge(3 + flint.ctx.prec // 1024)
        ball = self._node(term, values)
        if isinstance(ball, fmpq):
            return ball if ball.height_bits() <= max(_MAX_EXACT_BITS, flint.ctx.prec) else arb(ball)
        # FLINT signals a domain error by NaN, and a later step could hide one, so every node is checked.
        if not ball.is_finite():
            raise ValueError("outside the domain")
        return ball.real if isinstance(ball, acb) and ball.imag.is_zero() else ball

    def _node(self, term: Term, values: Mapping[str, Ball]) -> Any:
        if term.head in ("Sum", "Product"):
            return self._iterated(term, values)
        if term.head in ("add", "mul"):
            return reduce(add if term.head == "add" else mul, [self.of(arg, values) for arg in term.args])
        if term.head == "pow":
            return _power(self.of(term.base, values), self.of(term.exponent, values))
        function = record_of(term)
        args = [self.of(arg, values) for arg in term.args]
        if term.head in _EXACT and all(isinstance(arg, fmpq) for arg in args):
            return _EXACT[term.head](*args)  # type: ignore[operator]
        complex_names = {name for name, arg in zip(function.names, args, strict=True) if isinstance(arg, acb)}
        definition = definition_of(term) if function.ball is None or complex_names else None
        if definition is not None:
            return self.of(definition, values)
        if function.ball is None or (complex_names - {function.meromorphic_in} and term.head != "re"):
            raise ValueError("not real")
        balls = [acb(arg) if complex_names else inexact(arg) for arg in args]
        value = function.ball(*balls)
        # A record may compute in complex balls; at real points of its domain it is real.
        return value.real if isinstance(value, acb) and not complex_names else value

    def _iterated(self, term: Term, values: Mapping[str, Ball]) -> Ball:
        body, index, *ends = term.args
        first, last = (_integer(self.of(end, values)) for end in ends)
        if first is None or last is None:
            raise ValueError("the limits are not integers")
        self.summands += max(0, last - first + 1)
        if self.summands > _MAX_SUMMANDS:
            raise ValueError("too many terms")
        total: Any = fmpq(1 if term.head == "Product" else 0)
        for k in range(first, last + 1):
            item = self.of(body, {**values, index.name: fmpq(k)})
            total = total + item if term.head == "Sum" else total * item
            if isinstance(total, fmpq) and total.height_bits() > _MAX_EXACT_BITS:
                total = arb(total)
        return total


def _integer(ball: Ball) -> int | None:
    if isinstance(ball, fmpq):
        return int(ball.p) if ball.q == 1 else None
    whole = ball.unique_fmpz() if isinstance(ball, arb) and ball.is_integer() and abs(ball) < 2**64 else None
    return None if whole is None else int(whole)


def _power(base: Ball, exponent: Ball) -> Ball:
    whole = _integer(exponent)
    if whole is not None:
        if isinstance(base, fmpq) and abs(whole) * base.height_bits() <= _MAX_EXACT_BITS:
            return base**whole
        return integer_power(inexact(base), whole)
    if isinstance(base, acb):
        raise ValueError("not real")
    if base == 0 and not isinstance(exponent, acb) and exponent > 0:
        return fmpq(0)
    if not base > 0:
        raise ValueError("a negative base takes only integer powers")
    return acb(base) ** exponent if isinstance(exponent, acb) else arb(base) ** exponent
