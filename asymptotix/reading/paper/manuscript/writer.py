"""The blocks that are open while a paper is read, and the prose that has not yet become sentences."""

from dataclasses import dataclass

from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.document import Block, Formula, Role
from asymptotix.reading.paper.manuscript.sentences import Flowing, Paragraph, sentences_of, words_of

MAX_DEPTH = 60  # a block that lies deeper gives its parts to the one around it


@dataclass(eq=False)
class Open:
    """A block that ends at the piece `end` at the latest. One that `is_loose` has no environment to end it."""

    block: Block
    end: int
    level: int | None = None  # of a section
    is_loose: bool = False


class Writer:
    def __init__(self, block: Block, end: int) -> None:
        self.open = [Open(block, end)]
        self._flow: list[Flowing] = []
        self._texts: list[Token] = []

    @property
    def top(self) -> Open:
        return self.open[-1]

    @property
    def is_algorithm(self) -> bool:
        return self.open[0].block.role == Role.ALGORITHM

    def write(self, text: Token) -> None:
        self._texts.append(text)

    def _end_words(self) -> None:
        if self._texts:
            follows_formula = bool(self._flow) and isinstance(self._flow[-1], Formula)
            self._flow += words_of(self._texts, follows_formula=follows_formula)
            self._texts = []

    def add(self, *parts: Flowing) -> None:
        self._end_words()
        self._flow += parts

    def end_paragraph(self) -> None:
        if not self.is_at_paragraph():
            self.add(Paragraph())

    def is_at_paragraph(self) -> bool:
        has_text = any(not token.text.isspace() for token in reversed(self._texts))
        return not has_text and (not self._flow or isinstance(self._flow[-1], Paragraph))

    def is_empty(self) -> bool:
        """Whether the innermost block has nothing in it so far."""
        return not self.top.block.parts and not self._flow and self.is_at_paragraph()

    def end_sentence(self) -> None:
        self._end_words()
        self.top.block.parts += sentences_of(self._flow)
        self._flow = []

    def begin(self, block: Block, end: int | None = None, level: int | None = None) -> None:
        self.end_sentence()
        outer = self.top
        outer.block.parts.append(block)
        if len(self.open) < MAX_DEPTH:
            self.open.append(Open(block, min(end or outer.end, outer.end), level, is_loose=end is None))

    def close(self) -> None:
        self.end_sentence()
        self.open.pop()
