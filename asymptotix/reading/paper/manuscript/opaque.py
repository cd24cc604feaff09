"""Macros whose expansion would say less than their name does."""

import re

from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.meanings import Macro
from asymptotix.reading.latex.tokens import source_of

_DRAWS = re.compile(
    r"\\(?:mathpalette|ooalign|[io]?halign|ialign|setbox|sbox|vcenter|futurelet|mathaccent|mathchar|protected@write"
    r"|tikz|rotatebox|reflectbox|@bsphack|m@th|stackon|stackunder)\b"
)
_EXPL3 = re.compile(r"\\[a-z]+ _[a-z_]+:[A-Za-z]")
_FRAMES_FORMULA = re.compile(r"\\end\b|\\\]")
_PROGRAM, _DRAWING = "it is a program in expl3", "it is made of TeX's boxes or internals"


class OpaqueMacros:
    def __init__(self, macros: Macros) -> None:
        self._macros = macros
        self._causes: dict[int, tuple[Macro, str]] = {}  # each keeps its macro, so that no other gets its id

    def cause(self, macro: Macro) -> str:
        """Why a macro is not expanded here, or nothing. In prose, a box may hold text that counts."""
        if id(macro) not in self._causes:
            self._causes[id(macro)] = macro, self._kind(macro)
        _, cause = self._causes[id(macro)]
        return "" if cause == _DRAWING and not self._macros.conditionals.is_math else cause

    def _kind(self, macro: Macro) -> str:
        known = self._macros.meanings.known
        helpers = [known[token.text] for token in macro.body if "@" in token.text and token.text in known]
        source = source_of(token for each in (macro, *helpers) for token in each.body)
        if _FRAMES_FORMULA.search(source):
            return ""
        if _EXPL3.search(source):
            return _PROGRAM
        return _DRAWING if _DRAWS.search(source) else ""
