"""A paper's body as a row of pieces: formulas, runs of plain text, and the other tokens of its prose."""

from collections import deque
from collections.abc import Iterator

from asymptotix.errors import InputError
from asymptotix.reading.latex.notation import DISPLAYS
from asymptotix.reading.latex.packages import in_standard_latex
from asymptotix.reading.latex.reading import END_OF_FILE
from asymptotix.reading.latex.source import INLINE, closer_of
from asymptotix.reading.latex.tokens import DISCARDED, PARAGRAPH, Stream, Token
from asymptotix.reading.paper.document import Formula, Trouble
from asymptotix.reading.paper.manuscript.commands import SECTIONS, UNREAD
from asymptotix.reading.paper.manuscript.tolerant import OWN_BEGIN, OWN_END, TolerantReading

Piece = Token | Formula

_DISPLAYS = (*DISPLAYS, "empheq", "dgroup", "darray", "dseries", "xalignat", "xxalignat", "numcases", "subnumcases")
_OPENERS = {rf"\begin{{{name}{star}}}": name + star for name in _DISPLAYS for star in ("", "*")} | {r"\[": r"\["}
_WITH_ARGUMENT = ("alignat", "xalignat", "xxalignat", "IEEEeqnarray", "empheq")


def pieces_of(reading: TolerantReading) -> list[Piece]:
    return list(_Gathering(reading))


class _Gathering:
    def __init__(self, reading: TolerantReading) -> None:
        self._reading, self._tokens = reading, iter(reading)
        self._again: deque[Token] = deque()
        self._marks: list[Token] = []

    def _next(self) -> Token | None:
        return self._again.popleft() if self._again else next(self._tokens, None)

    def _take(self, text: str) -> bool:
        token = self._next()
        if token is not None and token.text != text:
            self._again.appendleft(token)
        return token is not None and token.text == text

    def __iter__(self) -> Iterator[Piece]:
        reading = self._reading
        while token := self._next():
            text = token.text
            if text.isalnum():
                yield token if self._again else token._replace(text=text + reading.stream.drop_words())
            elif token.is_mark:
                self._marks.append(token)
            elif reading.is_preamble:
                yield token
            elif text in INLINE or text in _OPENERS or text == r"\ensuremath":
                reading.macros.conditionals.is_math = True
                formula = self._formula(token)
                reading.macros.conditionals.is_math = False
                yield formula
            elif text.startswith(r"\begin{") and UNREAD.fullmatch(text[len(r"\begin{") : -1]):
                self._pass_over(token)
            else:
                yield token

    def _pass_over(self, begun: Token) -> None:
        passed, depth, end = list[Token](), 1, begun.text.replace("begin", "end", 1)
        while depth and (token := self._next()):
            passed.append(token)
            depth += (token.text == begun.text) - (token.text == end)
        if depth:
            self._reading.troubles[Trouble(begun.place, f"{begun.text} is never closed")] = None
            self._again.extend(token for token in passed if token.text != begun.text)

    def _formula(self, start: Token) -> Formula:
        environment = "$$" if start.text == "$" and self._take("$") else _OPENERS.get(start.text, "")
        formula = Formula([], start.place, environment.removesuffix("*"))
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
        formula.tokens = self._standard([token for token in tokens if not token.is_mark], formula)
        return formula

    def _until(self, closer: str, formula: Formula) -> list[Token]:
        """A formula that is never closed ends with its paragraph."""
        tokens, depth = list[Token](), 0
        while token := self._next():
            text = token.text
            if text == closer and (depth <= 0 or closer not in "$}"):
                if formula.environment != "$$" or self._take("$"):
                    formula.end = token.place
                    return tokens
            tokens.append(token)
            if text in ("{", "}") or text.startswith("\0{"):
                depth += -1 if text == "}" else 1
            elif (
                text in SECTIONS
                or (text in _OPENERS and depth <= 0 and formula.environment != "dgroup")
                or (text == PARAGRAPH and token.is_typed and closer in ("$", r"\)", "}"))
            ):
                break
            elif text[0] == "\\" and not self._again and (macro := self._reading.macros.meanings.of(token)):
                formula.unfollowed[text] = macro.problem or "it lacks an argument"
        last = len(tokens) - 1 if token else len(tokens)
        cut = next((number for number, part in enumerate(tokens) if part.text == PARAGRAPH), last)
        self._again.extendleft(reversed(tokens[cut:]))
        formula.doubt = f"this formula is never closed by {'$$' if formula.environment == '$$' else closer}"
        formula.end = tokens[cut - 1].place if cut else formula.place
        self._reading.troubles[Trouble(formula.place, formula.doubt)] = None
        return tokens[:cut]

    def _standard(self, tokens: list[Token], formula: Formula) -> list[Token]:
        found = []
        for token in tokens:
            if token.text[0] != "\0":
                found.append(token)
            elif token.text not in (DISCARDED, END_OF_FILE) and not token.text.startswith((OWN_BEGIN, OWN_END)):
                name = token.text[1:].removeprefix("{")
                formula.unfollowed[name] = "only TeX can follow it"
                found.append(token._replace(text=name))
                if token.text.startswith("\0{"):
                    found.append(token._replace(text="{"))
        try:
            if formula.environment in _WITH_ARGUMENT:
                stream, owner = Stream(found), Token(formula.environment, formula.place)
                stream.optional(owner)
                stream.argument(owner)
                found = stream.drain()
            return in_standard_latex(found, self._reading.macros.packages)
        except InputError as error:
            formula.doubt = self._reading.note(error, formula.place)
            return found
