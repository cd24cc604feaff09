"""The sentences of a paper in one row, each with the blocks around it. A position counts the items from the start."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.clauses import Parsed, parse
from asymptotix.reading.paper.document import Block, Document, Formula, Reference, Role, Sentence, Word
from asymptotix.reading.paper.gathering import statements_in
from asymptotix.reading.paper.printed import every_atom
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.typeset import BROKEN, atoms_of
from asymptotix.reading.paper.uses import heads_in

_PARTS = (Role.LIST, Role.ITEM, Role.ASIDE)
_SUPPOSES_LIST = re.compile(r"\b(?:suppose|assume)(?: (?!then|we)[a-z]+){0,8}(?: :| that)$")
_EPONYM = re.compile(r"[A-Z]\w+(?:'s|s'|--?[A-Z]\w+) (?i:inequality|lemma|theorem|bound|formula|identity)")
_OPTIONS = re.compile(r"\b(?:one|either|any|some|not|none|or)\b")
_TEXT = (Role.PAPER, Role.SECTION)


@dataclass(eq=False)
class Stretch:
    """A block with its positions. `proved` is the theorem of a proof."""

    block: Block
    parent: Stretch | None
    start: int
    end: int = 0
    passages: list[Passage] = field(default_factory=list)  # its own, and those of its lists
    proofs: list[Stretch] = field(default_factory=list)
    proved: Stretch | None = None

    @property
    def role(self) -> Role:
        return self.block.role

    @property
    def is_text(self) -> bool:
        return self.role in _TEXT

    @cached_property
    def home(self) -> Stretch:
        """The theorem, proof, section or the like that it is, or is a part of."""
        return self.parent.home if self.role in _PARTS and self.parent else self

    @property
    def unit(self) -> Stretch:
        """Within which a letter keeps its meaning: a theorem with its proofs, or else the home."""
        home = self.home
        return home.proved or home

    @property
    def is_quoted(self) -> bool:
        """Whether it is a theorem that the paper credits to others, and does not prove."""
        title = self.block.title
        is_cited = any(isinstance(item, Reference) and item.is_citation for item in title)
        words = " ".join(item.text for item in title if isinstance(item, Word))
        return self.role is Role.THEOREM and not self.proofs and (is_cited or bool(_EPONYM.search(words)))

    @property
    def section(self) -> Stretch:
        return self if self.is_text or self.parent is None else self.parent.section


@dataclass(eq=False)
class Passage:
    """One sentence."""

    parsed: Parsed
    stretch: Stretch
    start: int
    statements: list[Statement]
    number: int
    place_at_home: int  # among the sentences of its theorem, proof or section
    paragraph_end: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.parsed.words)

    @property
    def labels_cited(self) -> list[str]:
        references = (item for item in self.parsed.sentence.items if isinstance(item, Reference))
        return [label for reference in references if not reference.is_citation for label in reference.labels]


def _hidden(command: Token) -> Token:
    """A command whose meaning is not known is no standard one, whatever its name."""
    return command._replace(text=f"{command.text} ")


def _announces_hypotheses(passage: Passage, listed: Block) -> bool:
    """Whether a theorem or a proof supposes all of the list that follows."""
    text = passage.parsed.text
    if passage.stretch.home.is_text or not _SUPPOSES_LIST.search(text) or _OPTIONS.search(text):
        return False
    ends = (item for sentence in listed.sentences() for item in (sentence.items[0], *sentence.items[-2:]))
    return not any(isinstance(item, Word) and item.text.lower() == "or" for item in ends)


class Outline:
    def __init__(self, document: Document) -> None:
        self.passages: list[Passage] = []
        self.stretches: list[Stretch] = []
        self.labelled: dict[str, Stretch] = {}
        self._atoms: dict[tuple[str, ...], list[Atom]] = {}
        self._position, self._serial = 0, count(1)
        self._names: set[str] = set()
        self.whole = self._enter(document.body, None)
        self._join_proofs()

    def _typeset(self, tokens: list[Token]) -> list[Atom]:
        """Lost parts are numbered within the paper, so that it prints the same in every review."""
        atoms = atoms_of(tokens)
        for atom in (atom for atom in every_atom(atoms) if atom.kind == BROKEN):
            atom.closer = str(next(self._serial))
        return atoms

    def _atoms_of(self, formula: Formula) -> list[Atom]:
        """Most inline formulas are one letter, and come again and again."""
        if formula.is_display or formula.unfollowed or len(formula.tokens) > 6:
            return self._typeset(
                [_hidden(token) if token.text in formula.unfollowed else token for token in formula.tokens]
            )
        text = tuple(token.text for token in formula.tokens)
        if text not in self._atoms:
            self._atoms[text] = self._typeset(formula.tokens)
        return self._atoms[text]

    def _enter(self, block: Block, parent: Stretch | None) -> Stretch:
        stretch = Stretch(block, parent, self._position)
        self.stretches.append(stretch)
        if block.name == "Chapter":  # a single letter begins a new life
            self._names = {name for name in self._names if len(name) > 1}
        self.labelled.update(dict.fromkeys(block.labels, stretch))
        paragraph: list[Passage] = []
        ends: dict[Passage, tuple[list[Passage], int]] = {}  # of the paragraphs, by their first sentences
        before: Stretch | None = None
        for part in block.parts:
            if isinstance(part, Sentence):
                paragraph = [] if part.starts_paragraph else paragraph
                paragraph.append(self._read(part, stretch))
                before = before if not part.starts_paragraph or len(paragraph) < 3 else None
            elif part.role is Role.LIST and paragraph and _announces_hypotheses(paragraph[-1], part):
                paragraph += [self._read(sentence, stretch, Role.ASSUMPTION) for sentence in part.sentences()]
            else:
                inner = self._enter(part, stretch)
                if inner.role is Role.PROOF:
                    inner.proved, before = before, None
                elif inner.role not in _PARTS:
                    before, paragraph = inner if inner.role is Role.THEOREM else None, []
            if paragraph:
                ends[paragraph[0]] = paragraph, self._position
        for passages, end in ends.values():
            for passage in passages:
                passage.paragraph_end = end
        stretch.end = self._position
        return stretch

    def _read(self, sentence: Sentence, stretch: Stretch, role: Role | None = None) -> Passage:
        parsed = parse(sentence, self._atoms_of)
        statements = statements_in(parsed, role or stretch.home.role, self._names)
        self._names.update(*(heads_in(mention.atoms) for mention in parsed.mentions))
        passage = Passage(parsed, stretch, self._position, statements, len(self.passages), len(stretch.home.passages))
        self.passages.append(passage)
        stretch.home.passages.append(passage)
        self._position += len(sentence.items)
        return passage

    def _join_proofs(self) -> None:
        """A proof is of the theorem that its title names, or else of the one just before it."""
        for proof in (stretch for stretch in self.stretches if stretch.role is Role.PROOF):
            labels = [label for item in proof.block.title if isinstance(item, Reference) for label in item.labels]
            named = [self.labelled[label] for label in labels if label in self.labelled]
            theorems = [stretch.home for stretch in named if stretch.home.role is Role.THEOREM]
            if labels:
                proof.proved = theorems[0] if len(theorems) == 1 else None
            if proof.proved:
                proof.proved.proofs.append(proof)
