"""The parts of a derivation, as its author states them. Nothing here is checked yet."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from asymptotix.derivation.questions import Assumption, Question, terms_in
from asymptotix.reading.inputs import Named
from asymptotix.results.verdicts import Status
from asymptotix.trusted.language.conditions import Conditions
from asymptotix.trusted.language.terms import Term


class Referrer(Protocol):
    def refer(self, base: Reference, *, values: Mapping[str, Any] | None = None, growth: Any = None) -> Reference: ...


class Origin(StrEnum):
    PRINTED = "printed"
    RECONSTRUCTED = "reconstructed"


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: tuple[Term, ...]
    body: Term
    note: str

    @property
    def call(self) -> Term:
        return Term(f"@{self.name}", self.parameters)


@dataclass(frozen=True)
class Link:
    """An evaluator of a lemma's left side, by its dotted name, and the values of each argument to try it at."""

    evaluator: str
    function: Callable[..., Any]
    grid: Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Picture:
    """A figure for the report. `draw` returns a Matplotlib figure; `after` is the id of a lemma, or empty."""

    id: str
    draw: Callable[..., Any]
    caption: str
    after: str


@dataclass(frozen=True, eq=False)
class Reference(Named):
    """A lemma's result, or one coefficient of it, perhaps at given values of its symbols.

    Put it in an f-string to use it in a later formula.
    """

    derivation: Referrer = field(repr=False)
    lemma: Lemma
    name: str
    substitutions: tuple[Mapping[str, Term], ...] = ()  # made one after another
    coefficient_of: Term | None = None

    def __str__(self) -> str:
        return self.name

    def at(self, **values: Any) -> Reference:
        """The result with symbols replaced, here and in the lemma's conditions."""
        return self.derivation.refer(self, values=values)

    def coefficient(self, growth: Any) -> Reference:
        """The coefficient of one term of an expansion, such as "1/w"."""
        return self.derivation.refer(self, growth=growth)


@dataclass(eq=False)
class Lemma:
    """One node of the graph: a question, with what its author says and expects of it.

    `where` has the conditions that the question does not hold itself.
    """

    id: str
    question: Question
    title: str
    note: str
    section: str
    where: Conditions
    uses: tuple[str, ...]
    name: str = ""
    export: str = ""
    expect: Status = Status.PROVED
    expect_overall: Status | None = None
    corrected_by: str = ""
    passage: str = ""
    reconstruction: str = ""
    headline: bool = False
    timeout: float = 60.0
    link: Link | None = None
    place: str = ""  # where a paper or a claim file states it, such as "paper.tex:12"
    doubt: str = ""  # the command, with its place, because of which TeX may leave this formula out of its paper
    script_line: str = ""  # where a script does; reports leave it out, since they must not depend on the folder

    @property
    def location(self) -> str:
        return self.place or self.script_line

    @property
    def origin(self) -> Origin | None:
        """Whether the source prints it, if its author says so. An erratum is printed unless it says otherwise."""
        if self.reconstruction:
            return Origin.RECONSTRUCTED
        is_quoted = self.corrected_by or (self.passage and self.expect is Status.REFUTED)
        return Origin.PRINTED if is_quoted else None

    @property
    def terms(self) -> list[Term]:
        """Every term that the lemma states."""
        return [side for link in self.where for side in (link.left, link.right)] + terms_in(self.question)

    @property
    def source(self) -> str:
        return self.question.source if isinstance(self.question, Assumption) else ""
