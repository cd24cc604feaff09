"""The files of somebody else's paper. One that is missing is noted, and a stand-in is read where there is one."""

import re
from pathlib import Path

from asymptotix.reading.latex import inputs
from asymptotix.reading.latex.files import Files
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.tokens import Lexer, Token, refuse, tokenize
from asymptotix.reading.paper.document import Trouble
from asymptotix.reading.paper.manuscript.shelves import Shelf

# Papers often come with copies of these. What they do is known, and their code is beyond what is followed.
_WELL_KNOWN = re.compile(
    r"algo(?:rithm(?:icx?|2e)?)|algpseudocode|algcompatible|natbib|fancy(?:hdr|vrb)|minted|listings|hyperref|cleveref"
    r"|url|ams(?:math|thm|symb|fonts|opn)|mathtools|thmtools|thm-restate|ntheorem|physics|commath|braket|breqn|bm|bbm"
    r"|booktabs|enumitem|(?:sub)?caption|subfig(?:ure)?|wrapfig|x?color|graphicx?|etoolbox|x?ifthen|xparse|xargs|xspace"
    r"|comment|verbatim|framed|mdframed|tcolorbox|todonotes|microtype|nicefrac|multirow|lineno|eso-pic|forloop|cite"
)
_CODE = re.compile(r"#([A-Za-z(][^#\n]*)#")


class _Lexer(Lexer):
    """TeX would stop at `#size()#`, so a tool of the author's must turn it into typewriter text first."""

    def piece(self) -> list[Token] | None:
        tokens = super().piece()
        if tokens and tokens[-1].text == "#" and (code := self.take(_CODE)):
            escaped = re.sub(r"[%&$_{}]", r"\\\g<0>", code[1].replace("\\", " "))
            made = tokenize(rf"\ensuremath{{\mathtt{{{escaped}}}}}", "")
            return [*tokens[:-1], *(Token(token.text, tokens[-1].place) for token in made)]
        return tokens


class TolerantFiles(Files):
    lexer = _Lexer

    def __init__(self, shelf: Shelf, troubles: dict[Trouble, None], path: Path, macros: Macros) -> None:
        self.texts: dict[str, str] = {}
        self._shelf, self._troubles = shelf, troubles
        super().__init__(path, macros)

    def has(self, path: Path) -> bool:
        return self._shelf.has(path)

    def text(self, path: Path) -> str:
        self.texts[str(path)] = text = self._shelf.text(path)
        return text

    def identity(self, path: Path) -> Path:
        return self._shelf.identity(path)

    def elsewhere(self, name: str, token: Token, searched: list[Path]) -> Path | None:
        """A generated file such as `intro-java.tex` is mostly the `intro.tex` from which it is made."""
        if inputs.is_not_the_authors(name) or self._macros.is_in_package:
            return None
        cause = f"{token.text} names {name!r}, but the paper has no such file"
        stem = name.removesuffix(".tex")
        shorter = re.sub(r"(?<=[^-_./])[-_.][A-Za-z]+$", "", stem)
        sources = inputs.candidates(stem, searched, (".tex.in", ".Rnw", ".Rtex", ".lhs"))
        recased = filter(None, map(self._shelf.in_any_case, inputs.candidates(name, searched)))
        others = (*recased, *sources, *inputs.candidates(shorter, searched, [".tex"]))
        path = next((path for path in others if self.has(path) and self.identity(path) not in self.read), None)
        if path is None:
            refuse(token.place, cause)
        self._troubles[Trouble(token.place, f"{cause}; {path} is read in its place")] = None
        return path

    def style(self, name: str, token: Token) -> Path | None:
        if _WELL_KNOWN.fullmatch(Path(name).stem):
            return None
        if path := super().style(name, token):
            return path
        found = [path for path in self._shelf.styles if path.name == Path(name).name and self.has(path)]
        found = [path for path in found if path.parent.name != path.stem]  # that is a copy of an installed package
        if not found:
            if "/" in name:
                self._troubles[Trouble(token.place, f"the paper has no file {name!r}")] = None
            return None
        path = min(found, key=lambda path: len(path.parts))
        self._troubles[Trouble(token.place, f"{name} is not beside the main file; {path} is read in its place")] = None
        return path
