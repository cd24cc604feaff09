"""Relations between terms, and limits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, TermLike, as_term, is_infinite, substitute

# What is known of a real number's sign is a set of these three bits.
NEGATIVE, NULL, POSITIVE = 1, 2, 4
NONNEGATIVE, NONPOSITIVE, NONZERO, ANY_SIGN = NULL | POSITIVE, NULL | NEGATIVE, NEGATIVE | POSITIVE, 7

# The signs of `left - right` at which each comparison is true.
COMPARISONS = {"==": NULL, "!=": NONZERO, "<": NEGATIVE, "<=": NONPOSITIVE, ">": POSITIVE, ">=": NONNEGATIVE}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "in": "not in", "not in": "in"}


def negate_signs(signs: int) -> int:
    return signs & NULL | (signs & NEGATIVE) << 2 | (signs & POSITIVE) >> 2


@dataclass(frozen=True)
class Relation:
    """Both sides are defined and compare as `op` says. The ops `in` and `not in` are about the integers."""

    left: Term
    op: str
    right: Term = ZERO

    def __post_init__(self) -> None:
        if self.op not in COMPARISONS and (self.op not in _OPPOSITE or self.right != ZERO):
            raise ValueError(f"{self.op!r} does not compare two terms")

    def __repr__(self) -> str:
        return f"{self.left} {self.op} {self.right if self.op in COMPARISONS else 'Integers'}"

    @property
    def difference(self) -> Term:
        return self.left if self.right == ZERO else self.left - self.right

    @property
    def free(self) -> frozenset[str]:
        return self.left.free | self.right.free

    def opposite(self) -> Relation:
        return Relation(self.left, _OPPOSITE[self.op], self.right)

    def substitute(self, values: Mapping[str, Term]) -> Relation:
        return Relation(substitute(self.left, values), self.op, substitute(self.right, values))


Conditions = tuple[Relation, ...]
Part = TypeVar("Part", Relation, Term)


def relation(left: TermLike, op: str, right: TermLike = ZERO) -> Relation:
    return Relation(as_term(left), op, as_term(right))


def between(lower: Term, variable: Term, upper: Term) -> Conditions:
    """The open interval, whose ends may be infinite."""
    ends = ((">", lower), ("<", upper))
    return tuple(Relation(variable, op, end) for op, end in ends if not is_infinite(end))


def free_in(parts: Iterable[Relation | Term]) -> frozenset[str]:
    return frozenset().union(*[part.free for part in parts])


def without(conditions: Conditions, *variables: Term) -> Conditions:
    """The conditions that mention none of the variables."""
    return tuple(c for c in conditions if not any(variable.name in c.free for variable in variables))


def bearing_on(conditions: tuple[Part, ...], symbols: frozenset[str]) -> tuple[Part, ...]:
    """The conditions that restrict the symbols, directly or through others."""
    while (wider := symbols.union(*(c.free for c in conditions if c.free & symbols))) != symbols:
        symbols = wider
    return tuple(condition for condition in conditions if condition.free & symbols)


@dataclass(frozen=True)
class Approach:
    """`variable` tends to `point` from above (side 1), from below (side -1) or from both sides (side 0)."""

    variable: Term
    point: Term
    side: int

    def __repr__(self) -> str:
        sign = "" if is_infinite(self.point) else {1: "+", -1: "-", 0: ""}[self.side]
        return f"{self.variable} -> {self.point}{sign}"

    @classmethod
    def to(cls, variable: Term, point: Term, side: int = 1) -> Approach:
        """An approach whose side, at an infinite point, is the only one possible."""
        return cls(variable, point, (-1 if point == INFINITY else 1) if is_infinite(point) else side)

    @property
    def large(self) -> Term:
        """X, which tends to infinity: the size of the variable, or the reciprocal of its distance from the point."""
        return self.variable * -self.side if is_infinite(self.point) else self.side / (self.variable - self.point)

    def place(self, size: TermLike) -> Term:
        """The value of the variable at which X is `size`."""
        return as_term(size) * -self.side if is_infinite(self.point) else self.point + self.side / as_term(size)

    def onward(self, start: Term, step: TermLike) -> Term:
        """A point that moves from `start` to the limit as the step grows from 0."""
        if is_infinite(self.point):
            return start - as_term(step) * self.side
        return self.point + (start - self.point) / (1 + step)

    @property
    def near(self) -> Conditions:
        """A simple condition that holds near the limit."""
        if is_infinite(self.point):
            return (Relation(self.variable, ">" if self.point == INFINITY else "<"),)
        return (Relation(self.variable, {1: ">", -1: "<", 0: "!="}[self.side], self.point),)
