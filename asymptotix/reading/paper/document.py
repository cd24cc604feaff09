"""A paper as its reader meets it: sections, theorems and proofs, which hold sentences of words and formulas."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from asymptotix.reading.latex.tokens import Token


@dataclass(frozen=True)
class Word:
    """A word, a number or one mark of punctuation, as printed. "i.i.d." and "non-negative" are one word each."""

    text: str
    place: str


@dataclass(frozen=True)
class Reference:
    """To labels of the paper, or with `is_citation` to other works."""

    labels: tuple[str, ...]
    place: str
    is_citation: bool = False


@dataclass(eq=False)
class Formula:
    r"""Its tokens hold none of the author's macros, but for those in `unfollowed`, each with the reason.

    A display has an `environment`, such as "align" or "\[", and a `number`: its place among the displays, from 1.
    `doubt` says why TeX may not typeset it, or may typeset it otherwise.
    """

    tokens: list[Token]
    place: str
    environment: str = ""
    number: int = 0
    end: str = ""
    marks: list[Token] = field(default_factory=list)
    unfollowed: dict[str, str] = field(default_factory=dict)
    doubt: str = ""
    group_labels: tuple[str, ...] = ()  # of the subequations around it

    @property
    def is_display(self) -> bool:
        return bool(self.environment)


Item = Word | Reference | Formula


@dataclass(eq=False)
class Sentence:
    """A display belongs to the sentence that runs through it."""

    items: list[Item]
    starts_paragraph: bool = False


class Role(StrEnum):
    PAPER = "paper"
    SECTION = "section"  # at any depth, from a part to a titled paragraph
    THEOREM = "theorem"  # what claims something: also a lemma, a corollary, a fact
    DEFINITION = "definition"
    ASSUMPTION = "assumption"
    REMARK = "remark"  # any other titled passage: an example, an exercise, a solution
    PROOF = "proof"
    LIST = "list"
    ITEM = "item"
    ALGORITHM = "algorithm"
    ASIDE = "aside"  # a footnote, a caption, a table, the abstract


@dataclass(eq=False)
class Block:
    """`name` is as printed, such as "Lemma" or "Chapter". `title` is that of a section, or the note in brackets."""

    role: Role
    place: str
    name: str = ""
    title: list[Item] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    parts: list[Block | Sentence] = field(default_factory=list)

    def sentences(self) -> Iterator[Sentence]:
        for part in self.parts:
            yield from part.sentences() if isinstance(part, Block) else (part,)


@dataclass(frozen=True)
class Trouble:
    """Something in the source that could not be followed."""

    place: str
    cause: str


@dataclass(eq=False)
class Document:
    """`files` are all that were read, and `texts` has their contents, by the names that places give them.

    For a paper in an `archive`, `main` and `files` are names within that. `stray_marks` belong to no display.
    """

    main: Path
    title: str
    body: Block
    troubles: list[Trouble]
    files: list[Path]
    texts: dict[str, str] = field(default_factory=dict)
    archive: Path | None = None
    stray_marks: list[Token] = field(default_factory=list)

    def displays(self) -> Iterator[Formula]:
        items = (item for sentence in self.body.sentences() for item in sentence.items)
        return (item for item in items if isinstance(item, Formula) and item.is_display)
