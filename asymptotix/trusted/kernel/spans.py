"""Sums, integrals and means as one thing: a positive linear functional on functions of a variable."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import between
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    carries,
    compare,
    for_all,
    in_range,
    needs,
    proposition_of,
    put,
    shape,
    variable_of,
)
from asymptotix.trusted.language.sorts import PROBABILITY, Kind
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, ONE, Term, TermLike, is_infinite, make

INTEGRALS = ("Sum", "Integral", "Mean")


@dataclass(frozen=True)
class Span:
    """A binder without its body. `outer` is the two ends, or the measure."""

    head: str
    variable: Term
    outer: tuple[Term, ...]

    @classmethod
    def of(cls, binder: Term, *others: Term, heads: tuple[str, ...] = INTEGRALS) -> Span:
        """The binder's span, with a variable that is free in neither it nor the others."""
        if binder.head not in heads:
            raise NoAnswer(f"{binder} is not one of: {', '.join(heads)}")
        sort_of(binder)
        if binder.head != "Mean":
            first, last = binder.ends
            if first == INFINITY or last == MINUS_INFINITY:
                raise NoAnswer(f"{binder} runs backwards")
            if binder.head in ("Sum", "Product") and is_infinite(first):
                raise NoAnswer(f"{binder} has no first term")
        return cls(binder.head, variable_of(binder, *others), binder.outer)

    @property
    def measure(self) -> Term:
        (measure,) = self.outer
        return measure

    def matches(self, binder: Term) -> bool:
        same_ends = binder.head == self.head and list(map(shape, binder.outer)) == list(map(shape, self.outer))
        return same_ends and sort_of(binder.variable) == sort_of(self.variable)

    def body(self, binder: Term) -> Term:
        if not self.matches(binder) or binder.has(self.variable):
            raise NoAnswer(f"{binder} runs over another range")
        return put(binder.body, (binder.variable,), (self.variable,))

    def over(self, body: TermLike) -> Term:
        return make(self.head, body, self.variable, *self.outer)

    @cached_property
    def inside(self) -> Term:
        if self.head == "Mean":
            return carries(self.measure, self.variable)
        first, last = self.outer
        if self.head == "Integral":
            return all_of(*map(proposition_of, between(first, self.variable, last)))
        return in_range(self.variable, first, last)

    def everywhere(self, *propositions: Term) -> Term:
        return for_all([self.variable], self.inside, all_of(*propositions))

    @property
    def conditions(self) -> tuple[Term, ...]:
        """Under which the span is a range."""
        finite = [end for end in self.outer if not is_infinite(end)]
        if self.head in ("Sum", "Product"):
            return tuple(compare(end, "in") for end in finite)
        match finite:
            case first, last:
                return (compare(first, "<=", last),)
        return needs(*finite)

    @property
    def is_probability(self) -> bool:
        return self.head == "Mean" and sort_of(self.measure) == PROBABILITY

    @property
    def is_finite_sum(self) -> bool:
        return self.head in ("Sum", "Product") and not any(map(is_infinite, self.outer))

    @property
    def is_finite(self) -> bool:
        """Whether the variable has finitely many values: between two ends, or in a finite set."""
        return self.is_finite_sum or (self.head == "Mean" and kind_of(self.measure) is Kind.FINITE)

    def mass(self) -> tuple[Term, tuple[Term, ...]]:
        """The functional's value at 1, and the further conditions under which it is."""
        if self.head == "Mean":
            return ONE if self.is_probability else self.over(1), ()
        first, last = self.outer
        if is_infinite(first) or is_infinite(last):
            raise NoAnswer("the range is infinite")
        return (last - first + 1, (compare(first - 1, "<=", last),)) if self.head == "Sum" else (last - first, ())
