"""From a row of pieces to nested blocks of sentences."""

import re
from dataclasses import dataclass

from asymptotix.reading.latex.tokens import PARAGRAPH, Token
from asymptotix.reading.paper.document import Block, Formula, Item, Reference, Role, Word
from asymptotix.reading.paper.manuscript import commands
from asymptotix.reading.paper.manuscript.cursor import Cursor, environment_of
from asymptotix.reading.paper.manuscript.pieces import Piece
from asymptotix.reading.paper.manuscript.sentences import Flowing, Paragraph, sentences_of, take_punctuation, words_of
from asymptotix.reading.paper.manuscript.theorems import TITLED, role_named, role_of, usual_name

_MAX_DEPTH = 60
_MAX_HEADING = 80  # in pieces
_LENGTH = re.compile(r"[-=+.0-9 ]*(?:(?:pt|em|ex|mm|cm|in|plus|minus|fill?)\b[-.0-9 ]*)*")
_TITLES = (r"\title", r"\icmltitle", r"\aistatstitle")


@dataclass
class _Open:
    """A block that ends at `end` at the latest. One that `is_loose` has no environment to end it."""

    block: Block
    end: int
    level: int | None = None  # of a section
    is_loose: bool = False


class Structure:
    def __init__(self, pieces: list[Piece], theorems: dict[str, str]) -> None:
        self.title = ""
        self._cursor, self._theorems = Cursor(pieces), theorems
        self._open: list[_Open] = []
        self._flow: list[Flowing] = []
        self._texts: list[Token] = []
        self._own_ends: list[int] = []  # of the author's environments that are open
        self._line_ends: set[int] = set()
        self._depth = 0
        self._is_algorithm = False

    def body(self, place: str) -> Block:
        cursor = self._cursor
        start = cursor.texts.index(r"\begin{document}") if r"\begin{document}" in cursor.texts else 0
        for number in range(start):
            if cursor.texts[number] in _TITLES:
                cursor.at = number + 1
                self._title()
        return self._filled(Block(Role.PAPER, place), range(start, cursor.end))

    def _filled(self, block: Block, span: range) -> Block:
        """Read a span into a block, apart from the sentence that is under way."""
        cursor = self._cursor
        around = cursor.at, cursor.end, self._open, self._flow, self._texts, self._is_algorithm
        cursor.at, cursor.end = span.start, span.stop
        self._open, self._flow, self._texts = [_Open(block, span.stop)], [], []
        self._is_algorithm = block.role == Role.ALGORITHM
        self._depth += 1
        while cursor.at < cursor.end:
            while self._open[-1].end <= cursor.at:
                self._close()
            cursor.at += 1
            self._piece(cursor.pieces[cursor.at - 1])
        self._end_flow()
        self._depth -= 1
        cursor.at, cursor.end, self._open, self._flow, self._texts, self._is_algorithm = around
        return block

    def _items(self, span: range | None, owner: Block) -> list[Item]:
        """The words of a title. Its labels, footnotes and displays go to its owner."""
        if not span or self._depth > _MAX_DEPTH:
            return []
        block, items = self._filled(Block(Role.ASIDE, owner.place), span), list[Item]()
        owner.labels += block.labels
        for part in block.parts:
            if isinstance(part, Block) or any(isinstance(item, Formula) and item.is_display for item in part.items):
                owner.parts.append(part)
            else:
                items += part.items
        return items

    def _end_words(self) -> None:
        if self._texts:
            follows_formula = bool(self._flow) and isinstance(self._flow[-1], Formula)
            self._flow += words_of(self._texts, follows_formula=follows_formula)
            self._texts = []

    def _add(self, part: Flowing) -> None:
        self._end_words()
        self._flow.append(part)

    def _end_flow(self) -> None:
        self._end_words()
        self._open[-1].block.parts += sentences_of(self._flow)
        self._flow = []

    def _begin(self, block: Block, end: int | None = None, level: int | None = None) -> None:
        self._end_flow()
        outer = self._open[-1]
        outer.block.parts.append(block)
        if len(self._open) < _MAX_DEPTH:
            self._open.append(_Open(block, min(end or outer.end, outer.end), level, is_loose=end is None))

    def _close(self) -> None:
        self._end_flow()
        self._open.pop()

    def _piece(self, piece: Piece) -> None:
        if isinstance(piece, Formula):
            self._formula(piece)
            return
        text, cursor = piece.text, self._cursor
        if text.startswith((r"\begin{", "\0begin{")):
            self._environment(piece)
        elif text[0] == "\\":
            self._command(piece)
        elif text == "{":
            if cursor.peek() in commands.EMPHATIC_FONTS:
                cursor.at -= 1
                if not self._run_in_heading(piece):
                    cursor.at += 1
        elif text == "}":
            if cursor.at in self._line_ends:
                self._end_flow()
        elif text[0] != "\0":
            self._texts.append(piece._replace(text=" ") if text in commands.SPACES else piece)

    def _formula(self, formula: Formula) -> None:
        texts = {token.text for token in formula.tokens} - {" ", r"\hfill", "{", "}"}
        if len(texts) == 1 and texts <= {r"\square", r"\blacksquare", r"\Box", *commands.PROOF_ENDS}:
            if self._end_proof() and not formula.is_display:
                return
        mark = None if formula.is_display else take_punctuation(formula)
        if texts or formula.is_display:
            self._add(formula)
        if mark:
            self._add(mark)
        if texts & {r"\qed", r"\qedhere"}:
            self._end_proof()

    def _command(self, token: Token) -> None:
        text, cursor = token.text, self._cursor
        if self._is_algorithm and self._statement(token):
            return
        if text == PARAGRAPH:
            self._paragraph()
        elif text in commands.SECTIONS:
            self._section(token)
        elif text == r"\item":
            self._item(token)
        elif text == r"\label":
            cursor.optional()
            self._open[-1].block.labels.append(cursor.text(cursor.argument()))
        elif text in commands.ASIDES:
            cursor.skip("so")
            self._aside(Block(Role.ASIDE, token.place, commands.ASIDES[text]), cursor.group)
        elif text in _TITLES:
            self._title()
        elif text in commands.EMPHASES:
            self._run_in_heading(token)
        elif text in commands.PROOF_ENDS:
            self._end_proof()
        elif text == r"\proof":
            cursor.take("*")
            self._begin(Block(Role.PROOF, token.place, "Proof"))
        elif commands.REFERENCE.fullmatch(text) or commands.CITATION.fullmatch(text):
            self._reference(token)
        else:
            self._printed(token)

    def _printed(self, token: Token) -> None:
        text, cursor = token.text, self._cursor
        if text in commands.ACCENTS:
            self._accent(token)
        elif text in commands.PRINTED:
            self._texts.append(token._replace(text=commands.PRINTED[text]))
            if (
                text[1:].isalpha()
                and len(commands.PRINTED[text]) == 1
                and cursor.texts[cursor.at : cursor.at + 1] == [" "]
            ):
                cursor.at += 1
        elif text in commands.SPACES:
            self._texts.append(token._replace(text=" "))
        elif text == r"\texorpdfstring":
            if first := cursor.group():
                cursor.at = first.start
                second = cursor.partners.get(first.stop + 1, first.stop)
                cursor.pieces[first.stop : second] = [token._replace(text="}")] * (second - first.stop)
        elif text in commands.LENGTHS:
            while cursor.at < cursor.end and _LENGTH.fullmatch(cursor.texts[cursor.at]):
                cursor.at += 1
        cursor.skip(commands.SILENT.get(text, ""))

    def _accent(self, token: Token) -> None:
        cursor = self._cursor
        cursor.take("{")
        letters = cursor.peek()
        if (letters.isascii() and letters[:1].isalpha()) or letters in (r"\i", r"\j"):
            cursor.take(letters)
            if letters[0] == "\\" and cursor.texts[cursor.at : cursor.at + 1] == [" "]:
                cursor.at += 1
            letters = letters.removeprefix("\\")
            self._texts.append(token._replace(text=letters[0] + commands.ACCENTS[token.text] + letters[1:]))

    def _title(self) -> None:
        self._cursor.optional()
        items = self._items(self._cursor.group(), Block(Role.PAPER, ""))
        self.title = self.title or re.sub(r" (?=[-:,.?!)])|(?<=\() ", "", " ".join(map(_plain, items)))

    def _reference(self, token: Token) -> None:
        cursor = self._cursor
        cursor.skip("soo")
        spans = [cursor.group() for _ in range(2 if token.text.endswith("range") else 1)]
        labels = tuple(label.strip() for span in spans if span for label in cursor.text(span).split(","))
        if labels:
            self._add(Reference(labels, token.place, is_citation=bool(commands.CITATION.fullmatch(token.text))))

    def _aside(self, block: Block, take_span) -> None:
        if self._depth <= _MAX_DEPTH and (span := take_span()):
            self._filled(block, span)
            if block.name == "Caption":
                self._open[-1].block.labels += block.labels
            self._add(block)

    def _paragraph(self) -> None:
        top = self._open[-1]
        is_statement = top.is_loose and top.block.role not in (Role.SECTION, Role.PROOF, Role.ITEM)
        self._add(Paragraph())
        has_begun = top.block.parts or any(not isinstance(part, Paragraph) for part in self._flow[-50:])
        if is_statement and has_begun and self._cursor.peek() != "$":
            self._close()

    def _section(self, token: Token) -> None:
        self._cursor.skip("so")
        block, level = Block(Role.SECTION, token.place, token.text[1:].capitalize()), commands.SECTIONS[token.text]
        block.title = self._items(self._cursor.group(), block)
        is_paragraph = level >= commands.SECTIONS[r"\paragraph"]
        if is_paragraph and self._begin_titled(block):
            return
        while (top := self._open[-1]).is_loose and (top.level is None or top.level >= level):
            if is_paragraph and top.block.role in (Role.PROOF, Role.ITEM):
                break
            self._close()
        self._begin(block, level=level)

    def _item(self, token: Token) -> None:
        block = Block(Role.ITEM, token.place)
        block.title = self._items(self._cursor.optional(), block)
        if any(each.block.role == Role.LIST for each in self._open):
            while self._open[-1].is_loose:
                self._close()
        if self._open[-1].block.role == Role.LIST:
            self._begin(block)
        elif not self._begin_titled(block):  # the head of a theorem that is made of a list
            self._end_flow()
            self._flow += [*block.title, *(item for part in block.sentences() for item in part.items)]

    def _run_in_heading(self, token: Token) -> bool:
        r"""Start a block at a heading such as `\textbf{Proof.}`, if the next group is one."""
        cursor, start = self._cursor, self._cursor.at
        is_first = not "".join(part.text for part in self._texts[-9:]).strip() and (
            not self._flow or isinstance(self._flow[-1], Paragraph)
        )
        span = cursor.group()
        if span and len(span) < _MAX_HEADING:
            first = next((text for text in cursor.texts[span.start : span.stop] if text[0].isalpha()), "")
            role = role_named(first.split()[0]) if first[:1].isupper() else None
            if role and (is_first or (role == Role.PROOF and cursor.text(span)[-1] in ".:")):
                block = Block(role, token.place)
                block.title = self._items(span, block)
                if self._begin_titled(block):
                    cursor.take(".") or cursor.take(":")
                    return True
        cursor.at = start
        return False

    def _begin_titled(self, block: Block) -> bool:
        """Start a block whose title is a heading such as "Lemma 2 (Jensen)." or "Proof of Theorem 1"."""
        match block.title:
            case [Word(text=name), *rest] if (role := role_named(name)) and role != Role.ALGORITHM:
                pass
            case _:
                return False
        words = [item.text for item in rest if isinstance(item, Word)]
        if role != Role.PROOF and words and words[0].isalpha() and len(words[0]) > 1:
            return False
        while rest and isinstance(last := rest[-1], Word) and last.text in ".:":
            rest.pop()
        top = self._open[-1]
        if top.block.role == role and self._is_empty():
            top.block.title = top.block.title or rest
            top.block.labels += block.labels
            top.block.parts += block.parts
            return True
        block.role, block.name, block.title = role, name, rest
        self._own_ends = [end for end in self._own_ends if end >= self._cursor.at]
        piece = self._cursor.pieces[self._cursor.at - 1]
        is_own = bool(self._own_ends) and isinstance(piece, Token) and not piece.is_typed
        if not is_own:
            self._close_loose(role)
        self._begin(block, self._own_ends[-1] if is_own else None)
        return True

    def _is_empty(self) -> bool:
        self._end_words()
        return not self._open[-1].block.parts and all(isinstance(part, Paragraph) for part in self._flow)

    def _close_loose(self, role: Role) -> None:
        """A statement or a proof that has no end of its own ends at the next one."""
        while (top := self._open[-1]).is_loose and top.block.role not in (Role.SECTION, Role.ITEM):
            self._close()

    def _end_proof(self) -> bool:
        """False if no proof is open."""
        proofs = [each for each in self._open if each.block.role == Role.PROOF]
        while proofs and proofs[-1].is_loose and proofs[-1] in self._open and self._open[-1].is_loose:
            self._close()
        return bool(proofs)

    def _environment(self, token: Token) -> None:
        cursor, name = self._cursor, environment_of(token.text).removesuffix("*")
        end = cursor.partners.get(cursor.at - 1)
        is_own = token.text[0] == "\0"
        if is_own:
            self._own_ends = [*(each for each in self._own_ends if each >= cursor.at), end or cursor.at]
            if printed := usual_name(name):
                self._theorem(Block(role_of(printed), token.place, printed), end)
            return
        if name == "restatable":
            title, name = cursor.optional(), cursor.text(cursor.argument())
            cursor.argument()
        else:
            cursor.skip(commands.SETTINGS.get(name, ""))
            title = None if name in commands.SETTINGS or name == "document" else cursor.optional()
        if printed := self._theorems.get(name) or self._theorems.get(f"{name}*") or usual_name(name):
            block = Block(role_of(printed), token.place, printed.removesuffix(TITLED))
            if printed.endswith(TITLED):
                title = cursor.group()
                block.labels += filter(None, [cursor.text(cursor.argument())])
            block.title = self._items(title, block)
            self._theorem(block, end)
        elif commands.LISTS.fullmatch(name):
            self._begin(Block(Role.LIST, token.place, name), end)
        elif commands.ALGORITHMS.fullmatch(name) and not self._is_algorithm:
            self._float(Block(Role.ALGORITHM, token.place, "Algorithm"), end)
        elif commands.FLOATS.fullmatch(name):
            self._float(Block(Role.ASIDE, token.place, name.capitalize()), end)

    def _theorem(self, block: Block, end: int | None) -> None:
        top = self._open[-1]
        if top.block.role == block.role and not top.is_loose and self._is_empty():  # one wraps the other
            top.block.name, top.block.title = block.name, block.title or top.block.title
            top.block.labels += block.labels
            top.block.parts += block.parts
            return
        self._close_loose(block.role)
        self._begin(block, end)

    def _float(self, block: Block, end: int | None) -> None:
        cursor = self._cursor
        if end is not None and cursor.at <= end < cursor.end and self._depth <= _MAX_DEPTH:
            self._add(self._filled(block, range(cursor.at, end)))
            cursor.at = end + 1

    def _statement(self, token: Token) -> bool:
        """Carry out a command of an algorithm. False if the token is none."""
        text, cursor = token.text, self._cursor
        keyword = commands.STATEMENTS.get(text[1:].lower())
        if text in commands.COMMENTS:
            cursor.skip("so")
            self._aside(Block(Role.ASIDE, token.place, "Comment"), cursor.group)
        elif text in commands.KEYWORDS:
            self._add(Word(commands.KEYWORDS[text], token.place))
        elif keyword is not None or text in (r"\;", r"\\"):
            self._end_flow()
            self._flow += (Word(word, token.place) for word in (keyword or "").split())
            cursor.optional()
            start = cursor.at
            while keyword and cursor.group() is not None:
                self._line_ends.add(cursor.at)
            cursor.at = start
        else:
            return False
        return True


def _plain(item: Item) -> str:
    if isinstance(item, Formula):
        return "".join(token.text.removeprefix("\\") for token in item.tokens if token.text not in "{}")
    return item.text if isinstance(item, Word) else ""
