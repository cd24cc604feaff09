"""A paper as a row of pieces: formulas, runs of plain text, and the other tokens of its prose."""

from collections import deque
from collections.abc import Iterator

from asymptotix.errors import InputError
from asymptotix.reading.latex.notation import DISPLAYS
from asymptotix.reading.latex.packages import in_standard_latex
from asymptotix.reading.latex.reading import END_OF_FILE
from asymptotix.reading.latex.source import INLINE, closer_of
from asymptotix.reading.latex.tokens import PARAGRAPH, Token
from asymptotix.reading.paper.document import Formula, Trouble
from asymptotix.reading.paper.manuscript.commands import SECTIONS, TITLES, UNREAD
from asymptotix.reading.paper.manuscript.tidying import CASES, WITH_COLUMNS, printed, take_settings, without_footnotes
from asymptotix.reading.paper.manuscript.tolerant import RUNAWAY, TolerantReading

Piece = Token | Formula

_FORMULA = Token("$", "")  # a definition in a formula ends with it
_DISPLAYS = (*DISPLAYS, *CASES, *WITH_COLUMNS, "empheq", "darray", "dseries", "subeqnarray")
_OPENERS = {rf"\begin{{{name}{star}}}": name + star for name in _DISPLAYS for star in ("", "*")} | {r"\[": r"\["}


class Pieces:
    def __init__(self, reading: TolerantReading) -> None:
        self.stray_marks: list[Token] = []
        self._reading, self._tokens = reading, iter(reading)
        self._again: deque[Token] = deque()
        self._marks: list[Token] = []
        self._unclosed: set[str] = set()  # environments of which no end is left

    def _next(self) -> Token | None:
        return self._again.popleft() if self._again else next(self._tokens, None)

    def _take(self, text: str) -> bool:
        token = self._next()
        if token is not None and token.text != text:
            self._again.appendleft(token)
        return token is not None and token.text == text

    def __iter__(self) -> Iterator[Piece]:
        pieces = list(self._gathered())
        if self._reading.is_preamble:
            self._reading.is_preamble = False
            self._reading.troubles[Trouble(f"{self._reading.files.root}:1", r"\begin{document} is missing")] = None
            self._again.extend(piece for piece in pieces if isinstance(piece, Token))
            self._marks = []
            return self._gathered()
        return iter(pieces)

    def _gathered(self) -> Iterator[Piece]:
        reading, paragraph = self._reading, list[Piece]()
        prose_follows_mark = is_in_title = False
        while token := self._next():
            text = token.text
            if text.isalnum():
                paragraph.append(
                    token
                    if self._again or not reading.files.open
                    else Token(text + reading.stream.drop_words(), *token[1:])
                )
                prose_follows_mark = True
            elif token.is_mark:
                self._marks.append(token)
                prose_follows_mark = False
            elif text == RUNAWAY:
                _drop_expansion(paragraph, token.place)
            elif reading.is_preamble and not (is_in_title and text in INLINE):
                paragraph.append(token)
                is_in_title = text in TITLES or (is_in_title and text not in (PARAGRAPH, r"\author"))
            elif text in INLINE or text in _OPENERS or text == r"\ensuremath":
                reading.macros.conditionals.is_math = True
                reading.macros.meanings.open_group(_FORMULA)
                paragraph.append(self._formula(token))
                reading.macros.meanings.close_group(_FORMULA.text)
                reading.macros.conditionals.is_math = False
            elif text.startswith(r"\begin{") and UNREAD.fullmatch(text[len(r"\begin{") : -1]):
                self._pass_over(token)
            else:
                paragraph.append(token._replace(text=" ") if text == END_OF_FILE else token)
                if text == r"\begin{document}" or (text == PARAGRAPH and token.is_typed and prose_follows_mark):
                    self.stray_marks += self._marks
                    self._marks = []
                    yield from paragraph
                    paragraph = []
        self.stray_marks += self._marks
        yield from paragraph

    def _pass_over(self, begun: Token) -> None:
        passed, depth, end = list[Token](), 1, begun.text.replace("begin", "end", 1)
        while depth and begun.text not in self._unclosed and (token := self._next()):
            passed.append(token)
            depth += (token.text == begun.text) - (token.text == end)
        if depth:
            self._reading.troubles[Trouble(begun.place, f"{begun.text} is never closed")] = None
            self._unclosed.add(begun.text)
            self._again.extend(passed)
        elif display := next((token for token in passed if token.text in _OPENERS), None):
            self._reading.troubles[Trouble(display.place, f"a display within {begun.text} is not read")] = None

    def _formula(self, start: Token) -> Formula:
        environment = "$$" if start.text == "$" and self._take("$") else _OPENERS.get(start.text, "")
        formula = Formula([], start.place, environment.removesuffix("*"), end=start.place)
        if doubts := self._reading.doubts:
            formula.doubt = f"only TeX can tell whether it is typeset, because of {doubts[-1]}"
        if start.text == r"\ensuremath":
            self._take(" ")
            tokens = self._until("}", formula) if self._take("{") else list(filter(None, [self._next()]))
        else:
            tokens = self._until(closer_of(environment) if environment else INLINE[start.text], formula)
        self._marks += (token for token in tokens if token.is_mark)
        if environment:
            formula.marks, self._marks = self._marks, []
        tokens, footnotes = without_footnotes(tokens)
        self._again.extendleft(reversed(footnotes))
        formula.tokens = printed(tokens, formula)
        try:
            if environment:
                take_settings(formula)
            formula.tokens = in_standard_latex(formula.tokens, self._reading.macros.packages)
        except InputError as error:
            formula.doubt = self._reading.note(error, formula.place)
            if formula.doubt.startswith("\\"):
                formula.unfollowed[formula.doubt.split()[0]] = formula.doubt
        if environment:  # equal tokens of a line are one object, and a link is found by the identity of its sign
            formula.tokens = [token if token.text.isalnum() else Token(*token) for token in formula.tokens]
        return formula

    def _until(self, closer: str, formula: Formula) -> list[Token]:
        """A formula that is never closed ends with its paragraph."""
        tokens, depth, nested = list[Token](), 0, 0
        closers = (closer, closer.replace("*", ""), closer.replace("}", "*}"))  # \endalign ends align* too
        while token := self._next():
            text = token.text
            is_closer = text in closers and (depth <= 0 or (closer not in "$}" and not nested))
            if is_closer and (formula.environment != "$$" or self._take("$")):
                formula.end = token.place
                return tokens
            tokens.append(token)
            nested += text in _OPENERS  # as in a footnote
            if len(text) == 1 or text.startswith("\0{"):
                depth += (text == "{" or len(text) > 1) - (text == "}")
            elif _cuts_off(token, depth, is_inline=not formula.is_display):
                break
            elif text == RUNAWAY:
                _drop_expansion(tokens, tokens.pop().place)
                depth = sum((part.text in ("{", "\0{")) - (part.text == "}") for part in tokens)
            elif not self._again and (problem := self._reading.problem_of(token)):
                formula.unfollowed[text] = problem
        last = len(tokens) - 1 if token else len(tokens)
        cut = next((number for number, part in enumerate(tokens) if part.text == PARAGRAPH), last)
        self._again.extendleft(reversed(tokens[cut:]))
        formula.doubt = f"this formula is never closed by {'$$' if formula.environment == '$$' else closer}"
        formula.end = tokens[cut - 1].place if cut else formula.place
        self._reading.troubles[Trouble(formula.place, formula.doubt)] = None
        return tokens[:cut]


def _cuts_off(token: Token, depth: int, *, is_inline: bool) -> bool:
    """Whether a token shows that the formula before it was never closed."""
    if token.text == PARAGRAPH:
        return token.is_typed and is_inline
    return token.text in SECTIONS or token.text == r"\begin{document}" or (token.text in _OPENERS and depth <= 0)


def _drop_expansion(pieces: list[Piece] | list[Token], place: str) -> None:
    while pieces and (last := pieces[-1]).place == place and not (isinstance(last, Token) and last.is_typed):
        pieces.pop()
