"""What the names of a general claim stand for, and the plain data of a proof's outline."""

from dataclasses import dataclass, field

from asymptotix.trusted.language.propositions import TRUE, for_all
from asymptotix.trusted.language.sorts import OMEGA
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class Running:
    """A variable that runs over a range. `span` is a sum's two ends, or a measure, or nothing."""

    variable: Term
    condition: Term = TRUE
    span: tuple[Term, ...] = ()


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

    @property
    def taken(self) -> frozenset[str]:
        return frozenset((*self.symbols, *self.running, *self.abbreviations))

    @property
    def running_symbols(self) -> frozenset[str]:
        return frozenset(running.variable.name for running in self.running.values())

    def closed(self, proposition: Term) -> Term:
        """The proposition for every outcome, and for every value of each running variable that is free in it."""
        innermost_first = list(reversed(self.running.values()))
        has_random_range = any(running.condition.has(OMEGA) for running in innermost_first)
        innermost_first.insert(len(innermost_first) if has_random_range else 0, Running(OMEGA))
        for running in innermost_first:
            if proposition.has(running.variable):
                proposition = for_all([running.variable], running.condition, proposition)
        return proposition


@dataclass(frozen=True)
class Citation:
    """A lemma or a method, by name, with values for some of a lemma's symbols: (name, parameters, value)."""

    name: str
    values: tuple[tuple[str, tuple[Term, ...], Term], ...] = ()


@dataclass(frozen=True)
class Move:
    """One line of an outline. With no claim, its reasons serve the claim that the whole outline proves."""

    text: str
    claim: Term | None = None
    points: tuple[tuple[Term, ...], ...] = ()
    citations: tuple[Citation, ...] = ()
