"""What an operator's record may ask of a finite instance, to give its value there.

A value is a tuple of terms about numbers: one for a number or an outcome, the coordinates of a vector, the entries of a
matrix row by row, and for a σ-algebra a label of each outcome's block.
"""

from collections.abc import Iterable, Mapping
from typing import Protocol

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.sorts import Sort, Space
from asymptotix.trusted.language.terms import Term

Scalars = tuple[Term, ...]
Bindings = Mapping[str, Scalars]


class NoValue(NoAnswer):
    """The term is certainly undefined."""


class Model(Protocol):
    """True and false are certain, and None is neither. A method that cannot answer raises `NoAnswer`."""

    def of(self, term: Term, bound: Bindings) -> Scalars:
        """Terms that are defined exactly where the term is, and equal to it there."""

    def defined(self, term: Term, bound: Bindings) -> Scalars:
        """The same, for a term that is shown to be defined."""

    def truth(self, claim: Term, bound: Bindings) -> bool | None: ...

    def decide(self, relation: Relation) -> bool | None: ...

    def rational(self, scalar: Term) -> fmpq: ...

    def size(self, space: Space) -> int: ...

    def width(self, sort: Sort) -> int:
        """The number of terms in a value."""

    def entry(self, term: Term, bound: Bindings) -> tuple[Term, Bindings]:
        """What a declared name or a call stands for, with the values of its variables."""

    def atoms(self, measure: Term, variable: Term, bound: Bindings) -> list[tuple[Term, Scalars]]:
        """The weights and the points of a measure."""

    def points(self, variable: Term, condition: Term, bound: Bindings) -> list[Bindings]:
        """The bindings with each of the finitely many values of the variable at which the condition is true."""

    def unknown(self, variable: Term) -> Scalars:
        """New symbols for the coordinates of a variable."""

    def everywhere(self, universal: Term, bound: Bindings) -> bool | None: ...

    def follows(self, relations: Iterable[Relation], *goals: Relation) -> bool: ...

    def slope(self, scalar: Term, unknowns: Scalars, point: Scalars) -> Scalars:
        """The partial derivatives at a point, of a term that is shown to be differentiable there."""

    def along_lines(self, scalar: Term, unknowns: Scalars) -> tuple[Term, Term, Term]:
        """The first two derivatives in an unknown direction, and the square of its length, of a term that is shown to
        be analytic along every line."""


def certain(truth: bool | None) -> bool:
    if truth is None:
        raise NoAnswer("a condition cannot be decided")
    return truth


def every(truths: Iterable[bool | None]) -> bool | None:
    """Conjunction in three values."""
    result: bool | None = True
    for truth in truths:
        if truth is False:
            return False
        if truth is None:
            result = None
    return result


def negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def some(truths: Iterable[bool | None]) -> bool | None:
    return negated(every(map(negated, truths)))
