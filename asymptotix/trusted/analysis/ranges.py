"""The interval in which a defined term lies, from bounds on its symbols and the table's facts."""

from __future__ import annotations

from functools import lru_cache, reduce
from operator import add, mul

from flint import acb, arb, fmpq

from asymptotix.support.work import charge, counted_cache
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.analysis.knowledge import Knowledge
from asymptotix.trusted.analysis.language import arguments_of, conditions, definition_of
from asymptotix.trusted.arithmetic.intervals import Interval
from asymptotix.trusted.language.conditions import (
    COMPARISONS,
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Relation,
    negate_signs,
)
from asymptotix.trusted.language.terms import BINDERS, IMAGINARY_UNIT, Term

_BITS = 64
_MAX_EXPONENT = 1 << 16


@lru_cache(maxsize=4096)
def facts_about(call: Term) -> list[tuple[tuple[Relation, ...], tuple[Relation, ...]]]:
    """The table's implications about a defined call with real arguments."""
    function = FUNCTIONS.get((call.head, len(call.args)))
    if function is None:
        return []
    values = {**arguments_of(call), "y": call}
    return [(conditions(premise, **values), conditions(fact, **values)) for premise, fact in function.facts]


def mentions_imaginary(term: Term) -> bool:
    return IMAGINARY_UNIT in term.walk()


def is_real_binder(binder: Term) -> bool:
    if binder.head == "Sum" and binder.body.head == "re":
        return True
    return not mentions_imaginary(binder)


@counted_cache(4096)
def _around_constant(term: Term) -> Interval | None:
    ball = enclose(term, _BITS)
    with precision(_BITS):
        return None if ball is None or isinstance(ball, acb) else Interval.around(ball)


class Ranges:
    def __init__(self, context: Knowledge) -> None:
        self.context = context
        self.bounds: dict[Term, Interval] = {}
        self._cache: dict[Term, Interval] = {}
        self._unreal: set[Term] = set()
        self._nonzero: set[Term] = set()

    def restrict(self, term: Term, interval: Interval) -> None:
        self.bounds[term] = self.bounds.get(term, Interval()) & interval
        self._cache.clear()

    def of(self, term: Term) -> Interval:
        """The whole line for a term that may not be real."""
        interval = self._cache.get(term)
        if interval is None:
            charge(18)
            self._cache[term] = Interval()  # the facts may lead back to this term
            interval = self._compute(term)
            if term in self.bounds:
                interval &= self.bounds[term]
            if term in self.context.integer_symbols or term.head == "floor":
                interval = interval.integers()
            self._cache[term] = interval
        return interval

    def signs(self, term: Term) -> int:
        signs = self.of(term).signs
        return signs & ~NULL if term in self._nonzero else signs

    def is_real(self, term: Term) -> bool:
        self.of(term)
        return term not in self._unreal

    def _compute(self, term: Term) -> Interval:
        if term.value is not None:
            return Interval.around(term.value)
        if term.head in BINDERS:
            if not is_real_binder(term):
                self._unreal.add(term)
            return Interval()
        if term == IMAGINARY_UNIT or not all(map(self.is_real, term.args)):
            self._unreal.add(term)
            return Interval()
        if term.head in ("add", "mul"):
            return reduce(add if term.head == "add" else mul, map(self.of, term.args))
        around = None if term.free else _around_constant(term)
        if around is not None and around.signs in (POSITIVE, NEGATIVE) and term.head == "constant":
            return around
        interval = self._power(*term.args) if term.head == "pow" else self._call(term)
        return interval if around is None else interval & around

    def _power(self, base: Term, exponent: Term) -> Interval:
        bases, exponents, whole = self.of(base), self.of(exponent), exponent.integer
        if whole is not None and abs(whole) <= _MAX_EXPONENT:
            return bases**whole
        signs = bases.signs
        if exponent.value is not None and whole is None:
            bases, signs = bases & Interval.with_signs(NONNEGATIVE), signs & NONNEGATIVE
        if signs & NEGATIVE:
            return Interval()
        logarithms = _image(bases, arb.log, rising=True)
        positive = _image(exponents * logarithms, arb.exp, rising=True) & Interval.with_signs(POSITIVE)
        if signs == POSITIVE:
            return positive
        # A base of 0 adds the value 0, and 1 if the exponent may be 0.
        top = positive.high if exponents.signs == POSITIVE and signs != NULL else Interval().high
        return Interval(Interval.around(fmpq(0)).low, top)

    def _call(self, term: Term) -> Interval:
        function = FUNCTIONS.get((term.head, len(term.args)))
        if function is None:
            return Interval()
        definition = definition_of(term)
        interval = Interval() if definition is None or mentions_imaginary(definition) else self.of(definition)
        if function.monotone and function.ball:
            interval &= _image(self.of(term.argument), function.ball, rising=function.monotone > 0)
        if term.head == "Abs":
            interval &= abs(self.of(term.argument))
        for premises, facts in facts_about(term):
            if all(map(self.context.follows, premises)):
                for fact in facts:
                    signs, bound = COMPARISONS[fact.op], fact.right
                    if fact.left != term:
                        signs, bound = negate_signs(signs), fact.left
                    interval &= self.of(bound) + Interval.with_signs(signs)
                    if fact.op == "!=":
                        self._nonzero.add(term)
        return interval


def _image(interval: Interval, function: object, *, rising: bool) -> Interval:
    with precision(_BITS):
        return interval.image(function, rising=rising)  # type: ignore[arg-type]
