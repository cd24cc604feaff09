"""A paper's marks, displays and headings, in the order in which TeX would meet them."""

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pylatexenc.latex2text import LatexNodes2Text

from asymptotix.files import read_text
from asymptotix.lemmas.discovery import input_path
from asymptotix.lemmas.papers.macros import INPUTS, Macros
from asymptotix.lemmas.papers.notation import DISPLAYS
from asymptotix.lemmas.papers.tokens import MAX_TOKENS, PARAGRAPH, Stream, Token, refuse, source_of, text_of, tokenize

_END_OF_FILE = "\0end"
_SHIPPED_WITH_TEX = ("glyphtounicode", "xy", "xypic", "epsf", "pdfcolor")
_PACKAGES = (r"\usepackage", r"\RequirePackage")
_MAX_PACKAGES = 100
_STEP_COST = 100  # in tokens, of expanding a command in prose, so that a loop ends soon
_MAX_TITLE_TOKENS = 300

# With no handler, Python would print the library's complaints about a damaged title.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Display:
    """`tokens` are as typed. `marks` stand before it or inside it; with `follows_mark`, no prose stands between."""

    environment: str
    tokens: list[Token]
    marks: list[Token]
    place: str
    follows_mark: bool


@dataclass(frozen=True)
class Heading:
    command: str
    text: str


class Source:
    """Iteration yields a list of marks where no display follows them. `macros` is as of the last item."""

    def __init__(self, path: Path) -> None:
        self.macros, self._root, self._stream = Macros(), path, Stream()
        self._files: list[Path] = []
        self._packages: set[Path] = set()
        self._marks: list[Token] = []
        self._is_preamble = False
        self._read(path, str(path))

    def __iter__(self) -> Iterator[Display | Heading | list[Token]]:
        stream = self._stream
        is_inline = prose_follows = False
        last_end = ""
        while stream:
            token = self._next()
            text = token.text
            if text[0] == "%":
                if token.place == last_end:
                    refuse(
                        token.place, "this mark follows a formula on its line; put it on the line before the formula"
                    )
                if prose_follows:
                    yield from self._unused_marks()
                self._add_mark(token)
                prose_follows = False
            elif text == PARAGRAPH:
                is_inline = False
                if prose_follows:
                    yield from self._unused_marks()
            elif not self._is_preamble and (environment := self._opens(token, is_inline)):
                tokens, last_end = self._body(token, environment)
                marks, self._marks = self._marks, []
                yield Display(environment.removesuffix("*"), tokens, marks, token.place, not prose_follows)
            elif text == r"\end{document}":
                if len(self._files) == 1:
                    break
                self._end_file()
            elif text != " ":
                prose_follows = True
                is_inline ^= text == "$"
                yield from self._prose(token)
                stream.drop_words()
        yield from self._unused_marks()

    def _unused_marks(self) -> Iterator[list[Token]]:
        marks, self._marks = self._marks, []
        if marks:
            yield marks

    def _add_mark(self, mark: Token) -> None:
        """A mark may define a command, such as one that comes from a package."""
        if not mark.text.startswith("%\\"):
            self._marks.append(mark)
            return
        file, _, line = mark.place.rpartition(":")
        stream = Stream(tokenize(mark.text[1:], file, int(line)))
        while stream.peek():
            if not self.macros.obey(token := stream.pop(), stream):
                refuse(mark.place, rf"a mark cannot start with {token.text}; it may define a command by \newcommand")

    def _next(self) -> Token:
        """The next token, with an environment's name joined to it, once files and structural commands are opened."""
        stream = self._stream
        while True:
            token = stream.pop()
            if token.text in (r"\begin", r"\end") and stream.peek() == "{":
                token = token._replace(text=f"{token.text}{{{text_of(stream.argument(token))}}}")
            if token.text == _END_OF_FILE:
                self._files.pop()
                return token._replace(text=" ")
            if token.text in INPUTS and self._files:
                self._input(token)
            elif self.macros.is_structural(token.text) and not token.is_primitive:
                stream.room -= _STEP_COST
                self.macros.expand(token, stream)
            else:
                return token
            if not stream:
                return token._replace(text=" ")

    def _prose(self, token: Token) -> Iterator[Heading]:
        text, stream = token.text, self._stream
        if self.macros.obey(token, stream) or text[0] != "\\":
            return
        if text.startswith(r"\begin{") and text != r"\begin{document}":
            self.macros.open("group")
        elif text.startswith(r"\end{"):
            self.macros.close("group")
        elif text == r"\endinput":
            self._end_file()
        elif text in (r"\documentclass", r"\begin{document}"):
            self._is_preamble = text == r"\documentclass"
        elif text in _PACKAGES:
            self._use_packages(token, stream)
        elif text in (r"\title", r"\section") and (stream.take("*") or stream.optional(token) or stream.peek() == "{"):
            title = re.split(r"\\thanks|\\footnote|\\label", source_of(stream.argument(token)[:_MAX_TITLE_TOKENS]))[0]
            yield Heading(text, _as_text(title))

    def _use_packages(self, token: Token, stream: Stream) -> None:
        """Take the definitions of packages that lie beside the paper, as far as they can be followed without TeX."""
        options = {option.strip() for option in text_of(stream.optional(token) or ()).split(",")} - {""}
        for name in text_of(stream.argument(token)).split(","):
            self.macros.packages.setdefault(name.strip(), set()).update(options)
            path = self._root.parent / f"{name.strip()}.sty"
            if path in self._packages or len(self._packages) >= _MAX_PACKAGES or not os.path.isfile(path):
                continue
            self._packages.add(path)
            code = Stream(tokenize(read_text(path, errors="replace"), str(path)))
            with self.macros.package():
                while code and (part := code.pop()).text != r"\endinput":
                    if part.text in _PACKAGES:
                        self._use_packages(part, code)
                    elif part.text[0] == "%":
                        self._add_mark(part)
                    else:
                        self.macros.obey(part, code)

    def _opens(self, token: Token, is_inline: bool) -> str:
        text, stream = token.text, self._stream
        if text == "$" and not is_inline and stream.ahead() == "$":
            return stream.pop().text * 2
        name = text.removeprefix(r"\begin{")[:-1] if text.startswith(r"\begin{") else ""
        if name.removesuffix("*") not in DISPLAYS:
            return text if text == r"\[" else ""
        if name.startswith(("alignat", "IEEE")):
            stream.argument(token)
        return name

    def _body(self, start: Token, environment: str) -> tuple[list[Token], str]:
        """A display's tokens, and the place of its end."""
        closer = {"$$": "$", r"\[": r"\]"}.get(environment, rf"\end{{{environment}}}")
        tokens, depth = list[Token](), 0
        while self._stream and (token := self._next()).text != r"\end{document}":
            if token.text == closer and (closer != "$" or (not depth and self._stream.take("$"))):
                return tokens, token.place
            depth += (token.text == "{") - (token.text == "}")
            if token.text[0] == "%":
                self._add_mark(token)
            else:
                tokens.append(token)
        refuse(start.place, f"this display is never closed by {closer * (1 + (closer == '$'))}")

    def _input(self, token: Token) -> None:
        stream = self._stream
        if stream.peek() == "{":
            name = text_of(self.macros.expanded(stream.argument(token)))
        else:
            name = ""
            while stream.ahead() not in ("", " ", "}", _END_OF_FILE) and stream.ahead()[0] not in "\\%":
                name += stream.pop().text
        if token.text in (r"\import", r"\subimport"):
            name = os.path.join(name, text_of(stream.argument(token)))
        path = input_path(name, self._root.parent, self._files[-1].parent)
        is_optional = token.text == r"\InputIfFileExists"
        if path is not None:
            self._read(path, token.place)
        elif not is_optional and name.removesuffix(".tex") not in _SHIPPED_WITH_TEX:
            refuse(token.place, f"{token.text} names {name!r}, but there is no such file beside {self._root}")

    def _read(self, path: Path, place: str) -> None:
        if any(os.path.samefile(path, file) for file in self._files):
            refuse(place, f"these files input one another: {' -> '.join(map(str, [*self._files, path]))}")
        self._files.append(path)
        # Prose in another encoding does no harm, and a formula with a replaced character is refused.
        tokens = list(tokenize(read_text(path, errors="replace"), str(path)))
        self._stream.push([*tokens, Token(_END_OF_FILE, place)])
        self._stream.room -= 5 * _STEP_COST
        if self._stream.room < 0:
            refuse(place, f"with its inputs, the paper has more than {MAX_TOKENS:,} tokens")

    def _end_file(self) -> None:
        while self._stream.ahead() not in ("", _END_OF_FILE):
            self._stream.pop()


def _as_text(latex: str) -> str:
    try:
        return " ".join(LatexNodes2Text().latex_to_text(latex).split())
    except Exception:  # the library fails in many ways on broken arguments, and a title decides no verdict
        return latex
