"""One thing that a sentence says, with its stance and the names that it is about."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from asymptotix.reading.latex.atoms import Atom, split
from asymptotix.reading.latex.notation import ARROWS
from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.chains import Chain, Link
from asymptotix.reading.paper.clauses import Stance
from asymptotix.reading.paper.document import Formula, Sentence
from asymptotix.reading.paper.phrases import PROCESSES, Quality
from asymptotix.reading.paper.printed import letters_in, sides_of
from asymptotix.reading.paper.subjects import Subject
from asymptotix.reading.paper.uses import head_of, heads_in, subscripts_in

S = Stance


@dataclass(eq=False)
class Statement:
    """A relation in `atoms`, or else a `quality` of its subjects. `over` are the ranges of its own quantifiers.

    `start` and `end` are the first item of the sentence that says it, and the one after the last.
    """

    stance: Stance
    sentence: Sentence
    formula: Formula
    start: int
    end: int
    clause: int
    atoms: list[Atom] = field(default_factory=list)
    subjects: list[Subject] = field(default_factory=list)
    quality: Quality | None = None
    values: list[list[Atom]] = field(default_factory=list)
    over: list[Statement] = field(default_factory=list)
    links: tuple[Link, ...] = ()  # of a display; several for the two ends of a chain
    chain: Chain | None = None
    reason_for: Token | None = None  # the sign of the link beside which it stands; it holds for that link alone
    given: list[Atom] | None = None  # the σ-algebra given which it states a law; empty if that is in doubt
    is_definition: bool = False
    is_named_definition: bool = False  # by a word such as "define", or by :=
    is_general: bool = False  # of a definition that is for all values of its parameters
    is_cited: bool = False
    is_by_chance: bool = False  # it may hold only for some outcomes
    is_attached: bool = False  # as the range of another statement
    is_trailing: bool = False  # a range that follows what it is for

    @property
    def place(self) -> str:
        sign = self.links[-1].sign if self.links else None
        return sign.place if sign and sign.place else self.formula.place

    @cached_property
    def printed(self) -> list[Atom]:
        named = (atom for subject in self.subjects for part in (subject.atoms, *(subject.ends or ())) for atom in part)
        runs = (end for subject in self.subjects for end in subject.run or () if self.quality in PROCESSES)
        values = (atom for value in (*self.values, self.given or [], *runs) for atom in value)
        return [*self.atoms, *(named if self.quality else ()), *values]

    @property
    def whole(self) -> list[Atom]:
        """Its atoms, or those of all its chain."""
        return [*self.chain.atoms, Atom("sign", "=", ""), *self.atoms] if self.chain else self.printed

    @cached_property
    def quantified(self) -> frozenset[str]:
        """The variables of its ranges, and the parameters of a definition."""
        ranged = {name for each in self.over if each.stance is S.UNIVERSAL for name in each.subject_names}
        return frozenset(ranged | (set(self.parameters) if self.is_definition else set()))

    @cached_property
    def names(self) -> frozenset[str]:
        ranges = (name for each in self.over for name in heads_in(each.printed))
        return (heads_in(self.printed) | frozenset(ranges)) - self.quantified

    @cached_property
    def subject_names(self) -> frozenset[str]:
        return frozenset(head_of(subject.atoms[0]) for subject in self.subjects)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The letters in the scripts and the bracket of what is defined."""
        (left, right, *_), _ = sides_of(self.atoms)
        runs = [*subscripts_in(left[0])[0], *(split(left[1].inside, (",", ";", "||", "mid"))[0] if left[1:] else [])]
        upper = left[0].sup or []
        runs += [upper[0].inside if upper and upper[0].is_bracket("(") else upper]
        letters = (run[0] for run in runs if len(run) == 1 and run[0].kind == "letter" and run[0].sub is None)
        ranged = {name for each in self.over for name in each.subject_names if each.stance is S.UNIVERSAL}
        used = ranged | (heads_in(right) if self.is_general else set())
        return tuple(name for name in map(head_of, letters) if name in used)

    @property
    def is_mere_description(self) -> bool:
        """Whether it only names something, or calls it what is not understood."""
        return not self.atoms and self.quality in (None, Quality.DESCRIBED)

    @property
    def is_equation(self) -> bool:
        return any(atom.is_sign("=", ":=") for atom in self.atoms)

    @property
    def is_limit(self) -> bool:
        sides, signs = sides_of(self.atoms)
        return len(signs) == 1 and signs[0].is_sign(*ARROWS) and len(sides[0]) == 1 and sides[0][0].sub is None

    @property
    def gives_first_term(self) -> bool:
        """As x_0 = u does, which a recurrence needs though the step may not have x_0."""
        (left, *_), signs = sides_of(self.atoms)
        is_numbered = len(left) == 1 and any(part.text in ("0", "1", "2") for part in left[0].sub or [])
        return is_numbered and len(signs) == 1 and signs[0].is_sign("=", ":=")

    @property
    def is_value(self) -> bool:
        """Whether it gives a name a plain number, as a case or an example does."""
        sides, signs = sides_of(self.atoms)
        return bool(signs) and signs[0].is_sign("=") and not letters_in(sides[-1])
