"""What the names of a claim stand for."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from asymptotix.trusted.language.combining import at_sort, put_in, sort_as_written
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, all_of, for_all, is_known_almost_surely, shape
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    OMEGA,
    OUTCOME,
    REAL,
    TRUTH,
    Kind,
    Sort,
    Space,
    declared,
    sort_of_name,
    spaces_in,
    vector_in,
)
from asymptotix.trusted.language.terms import Term, make


@dataclass(frozen=True)
class Running:
    """A variable that runs over a range. `span` is a sum's two ends, or a measure, or nothing."""

    variable: Term
    condition: Term = TRUE
    span: tuple[Term, ...] = ()
    is_restricted: bool = False  # whether the condition says more than the span

    def restricted(self, *conditions: Term) -> "Running":
        return Running(self.variable, all_of(self.condition, *conditions), self.span, True) if conditions else self


@dataclass
class Declarations:
    """By plain name. `written_out` pairs each use of an abbreviation, as typed, with what it stands for.

    `mentioned` has the symbols that are free in the declarations, and `weight` is the size of all that has been read.
    """

    symbols: dict[str, Term] = field(default_factory=dict)
    running: dict[str, Running] = field(default_factory=dict)
    abbreviations: dict[str, tuple[tuple[Term, ...], Term]] = field(default_factory=dict)
    written_out: dict[Term, Term] = field(default_factory=dict)
    implied: list[Term] = field(default_factory=list)
    mentioned: set[str] = field(default_factory=set)
    weight: int = 0
    spaces: dict[Hashable, Space] = field(default_factory=dict)

    def space(self, size: Term) -> Space:
        """The space of a size. `n + 1` and `1 + n` are one, and so are the common space and that of its dimension."""
        return self.spaces.setdefault(shape(size), Space(size))

    def only_space(self) -> Space | None:
        """The space that is meant where none is named, unless that is open."""
        spaces = spaces_in(*self.symbols.values())
        return COMMON if not spaces or COMMON in spaces else spaces[0] if len(spaces) == 1 else None

    def sort_named(self, name: str) -> Sort | None:
        """The sort of a declared name or of an abbreviation."""
        if name in self.abbreviations:
            parameters, body = self.abbreviations[name]
            return sort_as_written(body).of(*map(sort_of, parameters))
        return sort_of_name(self.symbols[name].name) if name in self.symbols else None

    def use(self, name: str, written: Sequence[Term]) -> Term:
        """A declared name or an abbreviation, at as many arguments as are written after it."""
        sort = self.sort_named(name)
        assert sort is not None
        arguments = [at_sort(term, wanted) for term, wanted in zip(written, sort.written_parameters, strict=True)]
        if sort.is_random:
            arguments.append(OMEGA)
        call = make("Call", declared(sort, name), *arguments) if arguments else declared(sort, name)
        if name not in self.abbreviations:
            return call
        parameters, body = self.abbreviations[name]
        value = put_in(body, parameters, arguments)
        if value.size > 3:
            self.written_out.setdefault(value, call)
        return value

    @property
    def taken(self) -> frozenset[str]:
        return frozenset((*self.symbols, *self.running, *self.abbreviations))

    @property
    def running_symbols(self) -> frozenset[str]:
        return frozenset(running.variable.name for running in self.running.values())

    def closed(self, proposition: Term, moving: Term | None = None) -> Term:
        """The proposition for every outcome, and for every value of each running variable that is free in it.

        One about a conditional mean is for almost every outcome. The variable of a limit, `moving`, stays free.
        """
        innermost_first = [running for running in reversed(self.running.values()) if running.variable != moving]
        has_random_range = any(running.condition.has(OMEGA) for running in innermost_first)
        innermost_first.insert(len(innermost_first) if has_random_range else 0, Running(OMEGA))
        for running in innermost_first:
            if running.variable == OMEGA and proposition.has(OMEGA) and is_known_almost_surely(proposition):
                proposition = make("AlmostSurely", make("Lambda", proposition, OMEGA), CHANCE)
            elif proposition.has(running.variable):
                proposition = for_all([running.variable], running.condition, proposition)
        return proposition


# What each kind of declaration gives: the kind of the values, and the arguments that are not written.
KINDS: dict[str, tuple[Kind, tuple[Kind, ...]]] = {
    "real": (Kind.NUMBER, ()),
    "vector": (Kind.VECTOR, ()),
    "matrix": (Kind.MATRIX, ()),
    "function": (Kind.NUMBER, ()),
    "random": (Kind.NUMBER, (Kind.OUTCOME,)),
    "random vector": (Kind.VECTOR, (Kind.OUTCOME,)),
    "random matrix": (Kind.MATRIX, (Kind.OUTCOME,)),
    "event": (Kind.TRUTH, (Kind.OUTCOME,)),
    "set": (Kind.TRUTH, (Kind.VECTOR,)),
    "real set": (Kind.TRUTH, (Kind.NUMBER,)),
    "finite set": (Kind.FINITE, ()),
    "measure": (Kind.MEASURE, ()),
    "probability": (Kind.PROBABILITY, ()),
    "sigma algebra": (Kind.FIELD, ()),
}


def sort_declared(kind: str, parameters: tuple[Sort, ...], spaces: tuple[Space, ...]) -> Sort:
    """The sort of a name of some kind. With no spaces, vectors and matrices are those of the common one."""
    result, unwritten = KINDS[kind]
    if Kind.VECTOR in unwritten:
        return TRUTH.of(*parameters, vector_in(*spaces or (COMMON,)))
    common = {Kind.VECTOR: (COMMON,), Kind.MATRIX: (COMMON, COMMON)}.get(result, ())
    return Sort(result, spaces or common, (*parameters, *map(Sort, unwritten)))


def declaration_of(sort: Sort) -> tuple[str, tuple[Sort, ...], tuple[Space, ...]] | None:
    """The arguments of `sort_declared` that give a sort, if there are any."""
    for kind, (result, unwritten) in KINDS.items():
        written = sort.parameters[: len(sort.parameters) - len(unwritten)]
        spaces = sort.parameters[-1].spaces if kind == "set" and sort.parameters else sort.spaces
        is_plain = OUTCOME not in written and (kind == "real") == (sort == REAL)
        is_plain &= kind != "set" or len(spaces) < 2
        if result is sort.kind and is_plain and sort_declared(kind, written, spaces) == sort:
            return kind, written, spaces
    return None
