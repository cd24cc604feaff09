"""The sorts of formulas, as data.

A set is a function to truth values, a random variable is a function of the outcome, and an event is both. An integer is
a real number with a condition. Each Euclidean space is known by its size. To the rules that is only a label: a
hypothesis `Dimension` says what the dimension is.

Every symbol has a value everywhere. A term is undefined if a part of it is, a comparison with an undefined side is
false, and logic is classical.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.terms import Name, Term, symbol


class Kind(StrEnum):
    NUMBER = "number"
    VECTOR = "vector"
    ROW = "transposed vector"
    MATRIX = "matrix"
    TRUTH = "proposition"
    OUTCOME = "outcome"
    FIELD = "σ-algebra"
    MEASURE = "measure"
    PROBABILITY = "probability measure"
    FINITE = "finite set"  # as the measure that counts its members
    SPACE = "space"


class Space(NamedTuple):
    size: Term | None


COMMON = Space(None)  # that of the vectors whose size is not given


class Sort(NamedTuple):
    """The kind of a value, and the spaces in which it lies. With `parameters`, a function that has such values."""

    kind: Kind
    spaces: tuple[Space, ...] = ()
    parameters: tuple[Sort, ...] = ()

    @property
    def result(self) -> Sort:
        return Sort(self.kind, self.spaces)

    @property
    def is_random(self) -> bool:
        return OUTCOME in self.parameters

    @property
    def written_parameters(self) -> tuple[Sort, ...]:
        """The outcome, which comes last, is never written."""
        return self.parameters[:-1] if self.parameters[-1:] == (OUTCOME,) else self.parameters

    def of(self, *parameters: Sort) -> Sort:
        return Sort(self.kind, self.spaces, parameters)

    def every_space(self) -> Iterator[Space]:
        yield from self.spaces
        for parameter in self.parameters:
            yield from parameter.spaces

    def moved(self, spaces: Mapping[Space, Space]) -> Sort:
        parameters = tuple(parameter.moved(spaces) for parameter in self.parameters)
        return Sort(self.kind, tuple(spaces.get(space, space) for space in self.spaces), parameters)

    def __str__(self) -> str:
        """Such as "a matrix in R^(m, n)". Different sorts have different texts."""
        text = f"{'an' if self.kind is Kind.OUTCOME else 'a'} {self.kind}"
        if self.spaces != (COMMON,) * len(self.spaces) or (self.kind is Kind.FINITE and self.spaces):
            text += f" in {spaces_text(self.spaces)}"
        if self.parameters:
            text += f" that depends on ({', '.join(map(str, self.parameters))})"
        return text


def spaces_text(spaces: tuple[Space, ...]) -> str:
    """Such as "R^d" or "R^(m, n + 1)". The common space has the size `*`."""
    sizes = ", ".join("*" if space.size is None else repr(space.size) for space in spaces)
    return f"R^{sizes}" if sizes.isidentifier() or sizes.isdigit() else f"R^({sizes})"


REAL, TRUTH, OUTCOME, FIELD = Sort(Kind.NUMBER), Sort(Kind.TRUTH), Sort(Kind.OUTCOME), Sort(Kind.FIELD)
MEASURE, PROBABILITY = Sort(Kind.MEASURE), Sort(Kind.PROBABILITY)
LINEAR = (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX)  # what can be added, and multiplied by a number
MEASURES = (Kind.MEASURE, Kind.PROBABILITY, Kind.FINITE)
_SPACES = {Kind.VECTOR: (1,), Kind.ROW: (1,), Kind.MATRIX: (2,), Kind.FINITE: (0, 1), Kind.SPACE: (1,)}


def is_well_formed(sort: Sort) -> bool:
    are_values = all(
        is_well_formed(p) and not p.parameters and p.kind in (*LINEAR, Kind.OUTCOME) for p in sort.parameters
    )
    return are_values and len(sort.spaces) in _SPACES.get(sort.kind, (0,))


def vector_in(space: Space) -> Sort:
    return Sort(Kind.VECTOR, (space,))


def matrix_in(rows: Space, columns: Space) -> Sort:
    return Sort(Kind.MATRIX, (rows, columns))


class IllSorted(NoAnswer):
    """A term is not a formula of the language. `part` is where that shows."""

    def __init__(self, cause: str, part: Term) -> None:
        super().__init__(f"{cause} in {part}")
        self.cause, self.part = cause, part


@lru_cache(maxsize=4096, typed=True)
def declared(sort: Sort, text: str) -> Term:
    """The symbol of a sort. Symbols of different sorts are different, even if they are spelled alike."""
    return symbol(text if sort == REAL else Name(text, sort))


def sort_of_name(name: str) -> Sort:
    return name.sort if isinstance(name, Name) else REAL


def plain_name(name: str) -> str:
    return name.text if isinstance(name, Name) else name


def space_term(space: Space) -> Term:
    """A space as an argument. It is no symbol, so nothing can be put in for it."""
    return Term("space", name=Name("", Sort(Kind.SPACE, (space,))))


def spaces_in(*terms: Term) -> list[Space]:
    """The spaces of their symbols, free or bound, and those that they name."""
    names = dict.fromkeys(part.name for term in terms for part in term.walk() if isinstance(part.name, Name))
    return list(dict.fromkeys(space for name in names for space in sort_of_name(name).every_space()))


def sizes_in(*terms: Term) -> frozenset[str]:
    """The symbols in the sizes of their spaces."""
    return free_in(space.size for space in spaces_in(*terms) if space.size is not None)


OMEGA, CHANCE = declared(OUTCOME, "omega"), declared(PROBABILITY, "P")


def is_variable(term: Term) -> bool:
    """Whether a quantifier may bind it."""
    sort = sort_of_name(term.name)
    return term.head == "symbol" and not sort.parameters and sort.kind in (*LINEAR, Kind.OUTCOME)


def parameters_of(function: Term) -> tuple[tuple[Term, ...], Term]:
    """The variables of nested `Lambda`s, and what they enclose."""
    if function.head != "Lambda":
        return (), function
    body, *variables = function.args
    inner, body = parameters_of(body)
    if len(variables) != 1 or not is_variable(function.variable) or function.variable in inner:
        raise IllSorted("the variables must be distinct symbols", function)
    return (*variables, *inner), body
