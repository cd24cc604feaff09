"""What a method of expansion is given, and what it returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from flint import arb, fmpq

from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import deepening
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.arithmetic.balls import Ball
from asymptotix.trusted.arithmetic.growth import Growth
from asymptotix.trusted.kernel.rules.evaluation import limit_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Conditions
from asymptotix.trusted.language.terms import Term

BITS = 640
BETWEEN_POWERS = fmpq(3, 7)  # a step after which no usual series has a term

# From the exponent e wanted in a remainder O(X**-e), if it is known, and a number of further powers, to an expansion.
Leaf = Callable[[Term | None, int], Theorem]
# Expands a term near a limit to an order, or to a number of further powers.
Expand = Callable[[Workspace, Approach, Term, Term | int], Theorem]


class Leading(NamedTuple):
    """The growth to which a term is asymptotic, the same as a term, and its coefficient."""

    growth: Growth
    size: Term
    coefficient: Term


@dataclass
class Plan:
    """A rewrite of the binder under the conditions `near`, or none, and leaves. What they leave open is planned next.

    `estimate` stands in for the leaves when the remainder must be explicit. It takes the number of further powers.
    """

    rewrite: Theorem | None = None
    leaves: list[Leaf] = field(default_factory=list)
    near: Conditions = ()
    estimate: Callable[[Term | None, int], list[Theorem]] | None = None


@dataclass(frozen=True)
class Setting:
    """`near` holds near the limit, and may be used by rewrites."""

    space: Workspace
    approach: Approach
    near: Conditions
    expand: Expand
    symbols: frozenset[str]

    @property
    def x(self) -> Term:
        return self.approach.variable

    @property
    def large(self) -> Term:
        return self.approach.large

    @cached_property
    def close(self) -> Workspace:
        return self.space.assuming(*self.near)

    @cached_property
    def fixed(self) -> Workspace:
        return self.space.without(self.x)

    def rewriting(self, rewrite: Theorem) -> Plan:
        return Plan(rewrite, near=self.near)

    def limit(self, term: Term) -> Term:
        return limit_of(self.space.context, term, self.approach)

    def leading(self, term: Term) -> Leading:
        return leading_term(self.space.context, term, self.approach)

    @cached_property
    def sample(self) -> dict[str, Ball]:
        """Allowed values of the other symbols. Guesses are made there, and then checked by a rule for all."""
        values = self.space.search.sample(self.fixed.hypotheses, self.symbols - self.x.free)
        return {name: ball for name, value in values.items() if (ball := enclose(value, BITS)) is not None}

    def value(self, term: Term, size: fmpq | None = None, /, **others: Ball) -> arb:
        """A term's value at the sample, or NaN."""
        values = {**self.sample, **others}
        if size is not None and (x := enclose(self.approach.place(size), BITS, values)) is not None:
            values[self.x.name] = x
        ball = enclose(term, BITS, values)
        return arb(ball) if isinstance(ball, fmpq | arb) else arb.nan()


def leading_term(context: Context, term: Term, approach: Approach, limit: int = 40) -> Leading:
    def attempt(depth: int) -> Leading:
        expander = Expander(context, approach, depth)
        growth, coefficient = expander.leading(expander.of(term))
        return Leading(growth, expander.growth_term(growth), expander.forms.term(coefficient))

    return deepening(attempt, limit=limit)


def is_exponential(growth: Growth) -> bool:
    """Whether it has a factor that changes faster than every power of X. Those have the negative places."""
    return any(place < 0 for place, _ in growth)


def power_in(growth: Growth) -> fmpq:
    """The power of X in a growth, if it is a number, and else 0."""
    exponent = dict(growth).get(0, 0)
    return fmpq(exponent) if isinstance(exponent, int | fmpq) else fmpq(0)
