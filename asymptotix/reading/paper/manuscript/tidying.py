"""A formula's tokens, rid of what is no part of it: settings, footnotes, and the traces of how it was read."""

import re

from asymptotix.reading.latex.notation import TEXTS
from asymptotix.reading.latex.reading import END_OF_FILE
from asymptotix.reading.latex.tokens import DISCARDED, Stream, Token, braced, source_of, text_of
from asymptotix.reading.paper.document import Formula
from asymptotix.reading.paper.manuscript.tolerant import OWN_BEGIN, OWN_END

CASES = ("numcases", "subnumcases")
WITH_COLUMNS = ("alignat", "xalignat", "xxalignat", "IEEEeqnarray")
_PLAIN_EMPHEQ = re.compile(r"(?:(?:(?:inner|outer)?box ?=[^,]*|left ?=[{ ]*\\empheq(?:big)?lbrace[} \\,;]*),? ?)*")
_LABEL_KEY = re.compile(r"label ?= ?\{?([^,{}]*)")
_OPEN_TEXT = (*TEXTS, r"\intertext", r"\shortintertext", r"\tag", r"\textsc", r"\condition")


def without_footnotes(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The formula, and its footnotes."""
    if all(token.text != r"\footnote" for token in tokens):
        return tokens, []
    stream, kept, footnotes = Stream(tokens), list[Token](), list[Token]()
    while stream:
        token = stream.pop()
        if token.text == r"\footnote" and stream.take("{") and (text := stream.delimited(("}",))) is not None:
            footnotes += [token, *braced(text, token)]
        else:
            kept.append(token)
    return kept, footnotes


def _without_ensuremath(tokens: list[Token]) -> list[Token]:
    r"""`\ensuremath{x}` is `x` with no braces, and in text it is `$x$`."""
    found, is_text = list[Token](), False
    braces: list[tuple[str, bool]] = []  # what stands for each closing brace, and whether text goes on after it
    for token in tokens:
        text, command = token.text, found[-1].text if found else ""
        if text == "{" and command == r"\ensuremath":
            found.pop()
            text = "$" if is_text else ""
            braces.append((text, is_text))
            is_text = False
        elif text == "{":
            braces.append(("}", is_text))
            is_text |= command in _OPEN_TEXT
        elif text == "}" and braces:
            text, is_text = braces.pop()
        elif text in ("$", r"\(", r"\)"):
            is_text = not is_text
        if text:
            found.append(token._replace(text=text))
    return found


def printed(tokens: list[Token], formula: Formula) -> list[Token]:
    """Where only TeX can choose a branch, all branches stay, after the command that chooses."""
    found = []
    for token in tokens:
        if token.text[0] not in "\0%":
            found.append(token)
        elif not token.text.startswith(("%", DISCARDED, END_OF_FILE, OWN_BEGIN, OWN_END)):
            name = token.text[1:].removeprefix("{")
            formula.unfollowed[name] = "only TeX can follow it"
            formula.doubt = formula.doubt or f"only TeX can follow {name} at {token.place}"
            found.append(token._replace(text=name))
            if token.text.startswith("\0{"):
                found.append(token._replace(text="{"))
    return _without_ensuremath(found) if any(token.text == r"\ensuremath" for token in found) else found


def take_settings(formula: Formula) -> None:
    """Take off the arguments of a display's environment."""
    name, owner = formula.environment, Token(formula.environment, formula.place)
    stream, before, after = Stream(formula.tokens), list[Token](), list[Token]()
    if name in WITH_COLUMNS:
        stream.optional(owner)
        stream.argument(owner)
    elif name == "empheq":
        if not _PLAIN_EMPHEQ.fullmatch(source_of(stream.optional(owner) or ())):
            formula.doubt = "the options of empheq add to it"
        formula.environment = text_of(stream.argument(owner)).partition("=")[0].removesuffix("*")
    elif name in CASES:
        before = [*stream.argument(owner), owner._replace(text=r"\begin{cases}")]
        after = [Token(r"\end{cases}", formula.end)]
    elif name in ("dmath", "darray", "dseries") and stream.ahead() == "[":
        options = text_of(stream.optional(owner) or ())
        if label := _LABEL_KEY.search(options):
            letters = [Token(letter, formula.place) for letter in label[1]]
            after = [owner._replace(text=r"\label"), *braced(letters, owner)]
    formula.tokens = [*before, *stream.drain(), *after]
