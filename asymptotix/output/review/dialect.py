"""A paper's formula in the LaTeX that the converter to MathML takes.

Text, and the signs of links, never pass through the converter. Each becomes one character of a private plane, for which
an element is put in afterwards.
"""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

from asymptotix.reading.latex.notation import BLACKBOARD, FONTS, REFERENCES, TEXTS
from asymptotix.reading.latex.tokens import Stream, Token, braced, text_of

_FIRST_STAND_IN = 0xF0000
_TEXTS = {*TEXTS, r"\textsc", r"\textsl", r"\intertext", r"\shortintertext", r"\fbox", r"\makebox"}
_SYNONYMS = {
    **dict.fromkeys(BLACKBOARD, r"\mathbb"), **dict.fromkeys((r"\bm", r"\pmb"), r"\boldsymbol"),
    **dict.fromkeys((r"\nicefrac", r"\sfrac"), r"\tfrac"), **dict.fromkeys((r"\coloneqq", r"\coloneq"), "≔"),
    **dict.fromkeys((r"\eqqcolon", r"\eqcolon"), "≕"), **dict.fromkeys((r"\dotsb", r"\dotsm"), r"\cdots"),
    r"\mleft": r"\left", r"\mright": r"\right", r"\mathup": r"\mathrm", r"\mathscr": r"\mathcal", r"\cr": "\\\\",
    r"\vcentcolon": ":", r"\colon": ":", r"\hfill": r"\quad", r"\lparen": "(", r"\rparen": ")",
    r"\arg": r"\operatorname{arg}", r"\vrule": "|",
}  # fmt: skip
_ENVIRONMENTS = {
    **dict.fromkeys(("aligned", "alignedat", "split"), "split"), **dict.fromkeys(("gathered", "multlined"), "matrix"),
    "dcases": "cases", "cases*": "cases", "dcases*": "cases", "subarray": "array", "tabular": "array",
}  # fmt: skip
# Commands that print nothing here, each with the number of the arguments that go with it.
_SILENT = {
    **dict.fromkeys((
        r"\nonumber", r"\notag", r"\qedhere", r"\qed", r"\relax", r"\allowbreak", r"\displaybreak", r"\xspace", r"\par",
        r"\protect", r"\small", r"\footnotesize", r"\scriptsize", r"\normalsize", r"\displaystyle", r"\nolimits", r"\/",
        r"\ensuremath", r"\lefteqn", r"\smash", r"\mathclap", r"\mathllap", r"\mathrlap", r"\shoveleft", r"\shoveright",
        r"\mathopen", r"\mathclose", r"\mathord", r"\mathinner", r"\mathop", r"\mathrel", r"\mathbin", r"\nobreak",
        r"\!", "$", r"\(", r"\)",
    ), 0),
    **dict.fromkeys((
        r"\label", r"\vspace", r"\color", r"\textcolor", r"\href", r"\style", r"\class", r"\stepcounter",
        r"\refstepcounter", r"\vphantom", r"\raisebox",
    ), 1),
    r"\addtocounter": 2, r"\setcounter": 2,
}  # fmt: skip
# Signs that carry a note, each with the number of its arguments.
_NOTED = {r"\overset": 2, r"\underset": 2, r"\stackrel": 2, r"\xrightarrow": 1, r"\xleftarrow": 1}
_DIGRAPHS = {(":", "="): "≔", ("=", ":"): "≕"}
_DEFINING = re.compile(r"\\(?:def|let|(?:re)?new(?:command|environment)|DeclareMathOperator)")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(.*)\}")
_ROW_SKIP = re.compile(r"\[ ?-?[0-9.]")
_IN_TEXT = {"~": " ", r"\,": " ", r"\;": " ", r"\quad": "  ", r"\qquad": "    ", "{": "", "}": "", r"\par": " "}


class Sign(NamedTuple):
    """`latex` has all that belongs to the sign which starts with `token`."""

    token: Token
    latex: str


class Translation:
    """`signs` has the identities of the tokens that are to be found again. `stand_ins` gives each a sign, or a text."""

    def __init__(self, signs: Container[int]) -> None:
        self.stand_ins: dict[str, Sign | str] = {}
        self._signs = signs

    def _stand_in(self, part: Sign | str) -> str:
        character = chr(_FIRST_STAND_IN + len(self.stand_ins))
        self.stand_ins[character] = part
        return character

    def formula(self, tokens: Iterable[Token]) -> str:
        stream, parts = Stream(tokens), []
        while stream:
            token = stream.pop()
            is_sign = id(token) in self._signs
            latex = self._next(token, stream)
            parts.append(self._stand_in(Sign(token, latex)) if is_sign else latex)
        return "".join(parts)

    def _noted(self, token: Token, stream: Stream) -> str:
        below = stream.optional(token) if _NOTED[token.text] == 1 else None
        arguments = "".join(f"{{{self.formula(stream.argument(token))}}}" for _ in range(_NOTED[token.text]))
        return token.text + (f"[{{{self.formula(below)}}}]" if below else "") + arguments

    def _next(self, token: Token, stream: Stream) -> str:
        text = _SYNONYMS.get(token.text, token.text)
        if text in _NOTED:
            return self._noted(token, stream)
        if digraph := _DIGRAPHS.get((text, stream.ahead())):
            stream.pop()
            return digraph
        if text == r"\MoveEqLeft":
            stream.optional(token)
            return "&"
        if text in _SILENT:
            for _ in range(_SILENT[text]):
                stream.take("*")
                stream.optional(token)
                stream.argument(token)
            return ""
        if text in (r"\tag", r"\hspace"):
            stream.take("*")
            inside = self._text(stream.argument(token))
            return rf"\quad({inside})" if text == r"\tag" else r"\;"
        if text in _TEXTS or text in REFERENCES:
            while stream.optional(token) is not None:
                pass
            return f"{{{self._text([token, *braced(stream.argument(token), token)])}}}"
        if text in FONTS or text == r"\mathbb":
            star = "*" if stream.take("*") else ""
            return f"{text}{star}{{{self.formula(_unbraced(stream.argument(token))).strip()}}}"
        if environment := _ENVIRONMENT.fullmatch(text):
            return self._environment(token, environment[1], environment[2], stream)
        if text == "\\\\" and _ROW_SKIP.match(stream.ahead(4)):
            stream.optional(token)
        if text == "\\\\" and stream.peek() == "[":
            return text + "{}"  # or the bracket would be taken for an option
        if _DEFINING.fullmatch(text) or text[0] == "%" or ord(text[0]) >= _FIRST_STAND_IN:
            return self._stand_in(text)
        return f"{text} " if text[1:].isalpha() else text

    @staticmethod
    def _environment(token: Token, side: str, name: str, stream: Stream) -> str:
        if side == "begin" and stream.ahead(3) in ("[t]", "[b]", "[c]"):
            stream.optional(token)
        if side == "begin" and name == "alignedat":
            stream.argument(token)
        return f"\\{side}{{{_ENVIRONMENTS.get(name, name)}}}"

    def _text(self, tokens: list[Token]) -> str:
        """Words, with any formulas between them."""
        stream, parts, words = Stream(tokens), list[str](), ""
        while stream:
            token = stream.pop()
            if token.text in ("$", r"\("):
                inside = self.formula(stream.until("$" if token.text == "$" else r"\)", token))
                parts, words = [*parts, self._stand_in(words), f"{{{inside}}}"], ""
            elif token.text in REFERENCES:
                stream.optional(token)
                words += f"[{text_of(stream.argument(token))}]"
            elif token.text in _TEXTS or token.text in _SILENT or token.text in (r"\rm", r"\it", r"\bf", r"\sf"):
                if token.text[1:].isalpha() and stream.ahead() == " ":
                    stream.pop()
            else:
                words += _IN_TEXT.get(token.text, token.text[1:] if len(token.text) == 2 else token.text)
        return "".join([*parts, self._stand_in(words)])


def _unbraced(tokens: list[Token]) -> list[Token]:
    stream = Stream(tokens)
    inside = stream.argument(tokens[0]) if stream.peek() == "{" else None
    return tokens if inside is None or stream.peek() else _unbraced(inside)


def in_rows(latex: str, environment: str) -> str:
    """The body of a display, within an environment that aligns its rows as the paper's does."""
    latex = "{}" * latex.lstrip().startswith("[") + latex
    if environment in ("eqnarray", "IEEEeqnarray"):
        return rf"\begin{{array}}{{rcl}}{latex}\end{{array}}"
    if "align" in environment:
        return rf"\begin{{split}}{latex}\end{{split}}"
    return rf"\begin{{matrix}}{latex}\end{{matrix}}" if environment in ("gather", "multline") else latex
