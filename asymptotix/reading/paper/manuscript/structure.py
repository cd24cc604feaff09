"""From a row of pieces to nested blocks of sentences."""

import re
from collections.abc import Iterable

from asymptotix.reading.latex.tokens import PARAGRAPH, Token
from asymptotix.reading.paper.document import Block, Formula, Item, Reference, Role, Word
from asymptotix.reading.paper.manuscript import commands
from asymptotix.reading.paper.manuscript.algorithms import Lines
from asymptotix.reading.paper.manuscript.cursor import BEGINS, Cursor
from asymptotix.reading.paper.manuscript.headings import as_heading, begin_passage, end_proof, without_stop
from asymptotix.reading.paper.manuscript.pieces import Piece
from asymptotix.reading.paper.manuscript.printing import text_printed
from asymptotix.reading.paper.manuscript.sentences import take_punctuation
from asymptotix.reading.paper.manuscript.theorems import HEADING, role_named, role_of, usual_name
from asymptotix.reading.paper.manuscript.writer import MAX_DEPTH, Writer

_MAX_HEADING = 80  # in pieces
_SQUARES = {r"\square", r"\blacksquare", r"\Box", "∎", "□", *commands.PROOF_ENDS}
_PARAGRAPH_LEVEL = commands.SECTIONS[r"\paragraph"]


class Structure:
    def __init__(self, pieces: list[Piece], place: str) -> None:
        self.title, self.body = "", Block(Role.PAPER, place)
        self._cursor = cursor = Cursor(pieces)
        self._writer, self._lines = Writer(self.body, 0), Lines(cursor)
        self._own_ends: list[int] = []  # of the author's environments that are open
        self._group_labels: tuple[tuple[str, ...], int] = (), 0  # of subequations, and where those end
        self._restatable: dict[str, Block] = {}  # by the command that states it again
        self._restated: Block | None = None
        self._depth = 0
        start = cursor.texts.index(r"\begin{document}") if r"\begin{document}" in cursor.texts else 0
        for number in range(start):
            if cursor.texts[number] in commands.TITLES:
                cursor.at = number + 1
                self._title()
        self._filled(self.body, range(start, cursor.end))

    def _filled(self, block: Block, span: range) -> Block:
        """Read a span into a block, apart from the sentence that is under way."""
        cursor = self._cursor
        around = cursor.at, cursor.end, self._writer
        cursor.at, cursor.end = span.start, span.stop
        self._writer = writer = Writer(block, span.stop)
        self._depth += 1
        while cursor.at < cursor.end:
            while writer.top.end <= cursor.at:
                writer.close()
            cursor.at += 1
            self._piece(cursor.pieces[cursor.at - 1])
        writer.end_sentence()
        self._depth -= 1
        cursor.at, cursor.end, self._writer = around
        return block

    def _items(self, span: range | None, owner: Block) -> list[Item]:
        """The words of a title. Its labels, footnotes and displays go to its owner."""
        if not span:
            return []
        if self._depth > MAX_DEPTH:
            self._cursor.at = span.start  # it is read as prose
            return []
        block, items = self._filled(Block(Role.ASIDE, owner.place), span), list[Item]()
        owner.labels += block.labels
        for part in block.parts:
            if isinstance(part, Block) or any(isinstance(item, Formula) and item.is_display for item in part.items):
                owner.parts.append(part)
            else:
                items += part.items
        return items

    def _piece(self, piece: Piece) -> None:
        if isinstance(piece, Formula):
            self._formula(piece)
        elif self._writer.is_algorithm and self._lines.obey(piece, self._writer):
            return
        elif (text := piece.text).startswith(BEGINS):
            self._environment(piece)
        elif text[0] == "\\":
            self._command(piece)
        elif text == "{" and self._cursor.peek() in commands.EMPHATIC_FONTS:
            self._run_in_heading(piece, self._cursor.at - 1)
        elif text not in "{}" and text[0] != "\0":
            self._writer.write(piece._replace(text=" ") if text in "~&" else piece)

    def _formula(self, formula: Formula) -> None:
        writer, texts = self._writer, {token.text for token in formula.tokens} - {" ", r"\hfill", "{", "}"}
        if formula.is_display:
            labels, end = self._group_labels
            formula.group_labels = labels if self._cursor.at <= end else ()
            writer.add(formula)
            if not texts.isdisjoint((r"\qed", r"\qedhere", r"\blacksquare")):
                end_proof(writer)
        elif texts and not (len(texts) == 1 and texts <= _SQUARES and end_proof(writer)):
            writer.add(formula, *take_punctuation(formula))

    def _command(self, token: Token) -> None:
        text, cursor, writer = token.text, self._cursor, self._writer
        if text == PARAGRAPH:
            self._paragraph()
        elif text in commands.SECTIONS:
            self._section(token)
        elif text == r"\item":
            self._item(token)
        elif text == r"\label":
            cursor.optional()
            writer.top.block.labels.append(cursor.text(cursor.argument()))
        elif text in commands.ASIDES:
            self._aside(token)
        elif text in commands.TITLES:
            self._title()
        elif text in commands.EMPHASES:
            self._run_in_heading(token, cursor.at)
        elif text in commands.PROOF_ENDS:
            end_proof(writer)
        elif text == r"\proof":
            block = Block(Role.PROOF, token.place, "Proof")
            block.title = self._items(cursor.optional(), block)
            self._passage(block, None)
        elif text in self._restatable:
            cursor.take("*")
            self._restated = self._restatable[text]
        elif commands.REFERENCE.fullmatch(text) or commands.CITATION.fullmatch(text):
            self._reference(token)
        elif printed := text_printed(token, cursor):
            writer.write(token._replace(text=printed))

    def _title(self) -> None:
        self._cursor.optional()
        items = self._items(self._cursor.group(), Block(Role.PAPER, ""))
        self.title = self.title or _plain(items)

    def _reference(self, token: Token) -> None:
        cursor = self._cursor
        if token.text == r"\hyperref":
            spans = [cursor.optional()]
        else:
            cursor.skip("soo")
            spans = [cursor.group() for _ in range(2 if token.text.endswith("range") else 1)]
        names = (name.strip() for span in spans if span for name in cursor.text(span).split(","))
        if labels := tuple(filter(None, names)):
            self._writer.add(Reference(labels, token.place, bool(commands.CITATION.fullmatch(token.text))))

    def _aside(self, token: Token) -> None:
        self._cursor.skip("smo" if token.text == r"\captionof" else "so")
        block = Block(Role.ASIDE, token.place, commands.ASIDES[token.text])
        if self._depth <= MAX_DEPTH and (span := self._cursor.group()):
            self._writer.add(self._filled(block, span))
            if block.name == "Caption":
                self._writer.top.block.labels += block.labels
                block.labels = []

    def _paragraph(self) -> None:
        """A statement that has no environment ends with its paragraph, unless a display or a list goes on with it."""
        writer, top = self._writer, self._writer.top
        writer.end_paragraph()
        if top.is_loose and top.level is None and top.block.role not in (Role.PROOF, Role.ITEM, Role.LIST):
            following = self._cursor.peek()
            goes_on = self._cursor.is_before_display() or commands.LISTS.fullmatch(_environment_of(following))
            if not goes_on and not writer.is_empty():
                writer.close()

    def _section(self, token: Token) -> None:
        writer, level = self._writer, commands.SECTIONS[token.text]
        self._cursor.skip("so")
        block = Block(Role.SECTION, token.place, token.text[1:].capitalize())
        block.title = self._items(self._cursor.group(), block)
        if level >= _PARAGRAPH_LEVEL and as_heading(block) and block.role in (Role.PROOF, Role.THEOREM):
            self._passage(block, self._own_end(token))
            return
        while (top := writer.top).is_loose and (top.level is None or top.level >= level):
            if level >= _PARAGRAPH_LEVEL and top.block.role in (Role.PROOF, Role.ITEM):
                break
            writer.close()
        self._restated = self._restated if level >= _PARAGRAPH_LEVEL else None
        writer.begin(block, level=level)

    def _item(self, token: Token) -> None:
        writer, block = self._writer, Block(Role.ITEM, token.place)
        block.title = self._items(self._cursor.optional(), block)
        owner = next(each for each in reversed(writer.open) if not each.is_loose or each.block.role == Role.LIST)
        if owner.block.role == Role.LIST:
            while writer.top is not owner:
                writer.close()
            writer.begin(block)
        elif as_heading(block):  # the head of a statement that is built on a list
            self._passage(block, self._own_end(token))
        else:
            writer.end_sentence()
            writer.add(*block.title, *(item for part in block.sentences() for item in part.items))

    def _own_end(self, token: Token) -> int | None:
        """The end of the author's environment whose code has the token."""
        while self._own_ends and self._own_ends[-1] < self._cursor.at:
            self._own_ends.pop()
        return self._own_ends[-1] if self._own_ends and not token.is_typed else None

    def _run_in_heading(self, token: Token, start: int) -> None:
        r"""Begin a block if the group at `start` is a heading such as `\textbf{Proof.}`."""
        cursor, resume = self._cursor, self._cursor.at
        cursor.at = start
        span = cursor.group()
        words = re.findall(r"(?<![\\\w])\w+", " ".join(cursor.texts[span.start : span.stop][:8])) if span else []
        if span and len(span) < _MAX_HEADING and words and words[0][0].isupper():
            is_proof = any(role_named(word) == Role.PROOF for word in words[:3])
            has_stop = cursor.text(span).rstrip("}\\,/ ").endswith((".", ":")) or cursor.peek() in (".", ":")
            is_first = self._writer.is_at_paragraph()
            is_set_off = has_stop or is_proof or len(words) > 1 or not token.is_typed
            if (is_first and is_set_off) or (is_proof and has_stop):
                block = Block(Role.REMARK, token.place)
                block.title = self._items(span, block)
                if as_heading(block):
                    if not cursor.take(".") and not cursor.take(":"):
                        block.title += self._items(cursor.optional(), block)
                    self._passage(block, self._own_end(token))
                    return
        cursor.at = resume

    def _passage(self, block: Block, end: int | None) -> None:
        """A proof that follows a restated theorem is given a title that refers to it."""
        restated, self._restated = self._restated, None
        if restated and block.role == Role.PROOF and not any(isinstance(item, Reference) for item in block.title):
            block.title = [*block.title, Reference((restated.labels[-1],), block.place)]
        begin_passage(self._writer, block, end)

    def _environment(self, token: Token) -> None:
        cursor, name = self._cursor, _environment_of(token.text).removesuffix("*")
        end = cursor.partners.get(cursor.at - 1)
        if cursor.take(HEADING):
            self._theorem(token, name, end)
        elif token.text[0] == "\0":
            self._own_end(token)
            self._own_ends.append(end or cursor.at)
            if printed := usual_name(name):
                self._passage(Block(role_of(printed), token.place, printed), end)
        elif printed := usual_name(name):
            block = Block(role_of(printed), token.place, printed)
            block.title = without_stop(self._items(cursor.optional(), block))
            self._passage(block, end)
        elif name == "subequations":
            labels = (cursor.text(cursor.argument()),) if cursor.take(r"\label") else ()
            self._group_labels = labels, end or 0
        elif name != "document":
            cursor.skip(commands.SETTINGS.get(name, "o"))
            self._container(token, name, end)

    def _theorem(self, token: Token, environment: str, end: int | None) -> None:
        """A declared environment is followed by its printed name, its title, a label and a command that restates it."""
        cursor, block = self._cursor, Block(Role.REMARK, token.place)
        printed = self._items(cursor.group(), block)
        words = [item for item in printed if isinstance(item, Word)]
        block.name = _plain(words) or usual_name(environment) or environment.capitalize()
        block.role = role_of(block.name)
        block.title = [item for item in printed if item not in words] + self._items(cursor.group(), block)
        label, command = cursor.text(cursor.argument()), cursor.text(cursor.argument())
        if command:
            self._restatable[f"\\{command}"] = block
        block.labels += filter(None, [label, command and f"\\{command}"])
        self._passage(block, end)

    def _container(self, token: Token, name: str, end: int | None) -> None:
        cursor, writer = self._cursor, self._writer
        if commands.LISTS.fullmatch(name):
            writer.begin(Block(Role.LIST, token.place, name), end)
            return
        if commands.ALGORITHMS.fullmatch(name) and not writer.is_algorithm:
            block = Block(Role.ALGORITHM, token.place, "Algorithm")
        elif commands.FLOATS.fullmatch(name):
            block = Block(Role.ASIDE, token.place, name.capitalize())
        else:
            return
        if end is not None and cursor.at <= end < cursor.end and self._depth <= MAX_DEPTH:
            writer.add(self._filled(block, range(cursor.at, end)))
            cursor.at = end + 1


def _environment_of(text: str) -> str:
    return text.partition("{")[2][:-1] if text.startswith(BEGINS) else ""


def _plain(items: Iterable[Item]) -> str:
    texts = []
    for item in items:
        if isinstance(item, Formula):
            texts.append("".join(token.text.removeprefix("\\") for token in item.tokens if token.text not in "{}"))
        elif isinstance(item, Word):
            texts.append(item.text)
    return re.sub(r" (?=[-:,.?!)])|(?<=\() ", "", " ".join(texts))
