"""What the parts of a context ask one another.

Normal forms, ranges, signs and integrality each need the answers of the others. They get them through this protocol,
and so none needs to know how the others are put together.
"""

from collections.abc import Mapping, Set
from typing import Protocol

from flint import fmpq

from asymptotix.trusted.arithmetic.rational import Element, Scalar
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import Term


class Knowledge(Protocol):
    """An answer holds at every point that the hypotheses allow. False means only that it is not plain to see."""

    @property
    def generic(self) -> Term | None:
        """The symbol, if any, at isolated values of which an answer may fail."""

    @property
    def bindings(self) -> Mapping[Term, Term]:
        """Symbols, and the terms that they equal."""

    @property
    def integer_symbols(self) -> Set[Term]: ...

    def rewritten(self, binder: Term) -> Term | None: ...

    def follows(self, condition: Relation) -> bool: ...

    def signs(self, element: Scalar) -> int: ...

    def lower_bound(self, element: Element) -> fmpq | None: ...

    def is_integer(self, element: Element) -> bool: ...

    def is_not_integer(self, element: Element) -> bool: ...

    def moves(self, element: Element) -> bool: ...
