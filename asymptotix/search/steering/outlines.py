"""A claim with what its author says of the proof: the lines of an outline, and hints. None of that is trusted."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from asymptotix.search.steering.hints import Hint
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.terms import Term

Sources = Mapping[str, tuple[str, Json]]  # the title and certificate of each cited lemma of a derivation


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

    def mapped(self, change: Callable[[Term], Term]) -> Move:
        def changed(citation: Citation) -> Citation:
            values = tuple((name, parameters, change(value)) for name, parameters, value in citation.values)
            return Citation(citation.name, values)

        points = tuple(tuple(map(change, point)) for point in self.points)
        return Move(self.text, self.claim and change(self.claim), points, tuple(map(changed, self.citations)))


@dataclass(frozen=True)
class Outline:
    """`granted` has the titles of the lemmas that are not proved, whose statements are among the hypotheses.

    That of a standard lemma has its `name`.
    """

    claim: Claim
    moves: tuple[Move, ...] = ()
    hints: tuple[Hint, ...] = ()
    granted: tuple[str, ...] = ()
    name: str = ""

    @property
    def terms(self) -> list[Term]:
        found: list[Term] = []

        def noted(term: Term) -> Term:
            found.append(term)
            return term

        self.mapped(noted)
        return found

    def mapped(self, change: Callable[[Term], Term]) -> Outline:
        moves, hints = (
            tuple(move.mapped(change) for move in self.moves),
            tuple(hint.mapped(change) for hint in self.hints),
        )
        return Outline(self.claim.mapped(change), moves, hints, self.granted)

    def given(self, *hypotheses: Term) -> Outline:
        """With further hypotheses first."""
        return replace(self, claim=self.claim.given(*hypotheses))
