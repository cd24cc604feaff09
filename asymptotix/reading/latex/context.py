"""What is known where a part of a formula stands, and a reader's place among its atoms.

The modules for letters, binders and operators read through these two, so none of them imports the whole grammar.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from asymptotix.reading.latex.atoms import OPERANDS, SEPARATORS, Atom, split
from asymptotix.reading.latex.declaring import Names
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import Doubts, Vocabulary
from asymptotix.trusted.language.sorts import Sort, plain_name, sort_of_name
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class Context(ABC):
    vocabulary: Vocabulary
    doubts: Doubts
    names: Names = field(default_factory=Names)
    variables: Mapping[str, Term] = field(default_factory=dict)  # those that are bound here, by plain name
    integrated: frozenset[str] = frozenset()  # the bound variables that run through real numbers

    @property
    def bound(self) -> frozenset[str]:
        return frozenset(self.variables)

    def binding(self, *variables: Term) -> Self:
        return replace(self, variables={**self.variables, **{plain_name(v.name): v for v in variables}})

    def integrating(self, variable: Term) -> Self:
        return replace(self.binding(variable), integrated=self.integrated | variable.free)

    def sort_named(self, name: str) -> Sort | None:
        """The sort of a bound variable, or of a declared name."""
        return sort_of_name(self.variables[name].name) if name in self.variables else self.names.sort_named(name)

    def is_free_letter(self, name: str) -> bool:
        """Whether no mark, condition or binder has given a letter a meaning."""
        known = self.vocabulary.symbols | self.doubts.stated | self.bound | self.names.taken
        return known.isdisjoint((name, f"{name}_")) and name not in self.vocabulary.defined

    def finite_set(self, atoms: list[Atom], members: Sort) -> Term | None:
        """The set that some atoms name, if words call it finite where no mark declares it."""
        return None

    @abstractmethod
    def read(self, atoms: list[Atom], place: str) -> Term:
        """The quantity that all of the atoms make."""

    @abstractmethod
    def proposition(self, atoms: list[Atom], place: str) -> Term:
        """The statement, or the event, that all of the atoms make."""

    @abstractmethod
    def formula(self, atoms: list[Atom], place: str) -> Term:
        """A quantity or a proposition, whichever the atoms make."""


class Cursor(ABC):
    def __init__(self, atoms: list[Atom], context: Context, place: str) -> None:
        self.atoms, self.context, self.place, self.position = atoms, context, place, 0
        self._end = Atom("end", "", place)
        self.has_integral = any(atom.text == r"\int" for atom in atoms)
        self.differentials: set[int] = set()  # their positions, once the first integral has found them
        self.open_mean: Atom | None = None  # the last one in this product that may reach further than was read

    def peek(self, ahead: int = 0) -> Atom:
        at = self.position + ahead
        return self.atoms[at] if 0 <= at < len(self.atoms) else self._end

    def pop(self) -> Atom:
        atom = self.peek()
        self.position += 1
        return atom

    def read(self, atoms: list[Atom], owner: Atom) -> Term:
        return self.context.read(atoms, owner.place)

    def starts_factor(self) -> bool:
        return self.peek().kind in (*OPERANDS, "function", "operator", "set") or self.peek().text == r"\nabla"

    def arguments(self, bracket: Atom, *counts: int) -> list[Term]:
        """What a bracket lists. With `counts`, there must be so many."""
        require_matching(bracket)
        runs = split(bracket.inside, SEPARATORS)[0] if counts != (1,) else [bracket.inside]
        if counts and len(runs) not in counts:
            refuse(bracket.place, f"expected {' or '.join(map(str, counts))} argument(s), not {len(runs)}")
        return [self.read(run, bracket) for run in runs]

    @abstractmethod
    def factor(self) -> Term: ...

    @abstractmethod
    def factors(self) -> list[Term]:
        """Those up to the next + or -."""

    @abstractmethod
    def bare_argument(self, function: Atom) -> Term:
        """The argument of a function that has no brackets."""

    @abstractmethod
    def raised(self, base: Term, atom: Atom) -> Term:
        """The base with the atom's scripts."""


def require_matching(bracket: Atom) -> None:
    if bracket.closer != bracket.text:
        refuse(bracket.place, "a bracket is closed by one of another kind")
