"""The titles of a paper and of its sections, as plain text."""

import logging
import re
from contextlib import suppress
from functools import cache

from pylatexenc import latex2text, latexwalker, macrospec

from asymptotix.errors import InputError
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.tokens import Token

_MAX_TOKENS = 300
# The library drops the argument of a command that it does not list. Of these, the last or the first is the text.
_STYLES = ("texttt", "textsf", "textup", "textmd", "textnormal", "mbox", "textsuperscript", "operatorname", "mathtt")
_WRAPPERS = {**dict.fromkeys(_STYLES, ("{", "%(1)s")), "texorpdfstring": ("{{", "%(1)s")}
_WRAPPERS |= dict.fromkeys(("thanks", "footnote", "label"), ("[{", ""))
_WRAPPERS |= {name: ("", name) for name in ("TeX", "LaTeX")}

# With no handler, Python would print the library's complaints about a damaged title.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


@cache
def _contexts() -> tuple[macrospec.LatexContextDb, macrospec.LatexContextDb]:
    """How commands take their arguments, and what they print."""
    parsing, printing = latexwalker.get_default_latex_context_db(), latex2text.get_default_latex_context_db()
    arguments = [macrospec.MacroSpec(name, kinds) for name, (kinds, _) in _WRAPPERS.items()]
    texts = [latex2text.MacroTextSpec(name, text) for name, (_, text) in _WRAPPERS.items()]
    parsing.add_context_category("titles", macros=arguments, prepend=True)
    printing.add_context_category("titles", macros=texts, prepend=True)
    return parsing, printing


def title_of(tokens: list[Token], macros: Macros) -> str:
    tokens = [token for token in tokens[:_MAX_TOKENS] if not token.is_mark]
    with suppress(InputError):
        tokens = macros.expanded(tokens, is_math=False)[:_MAX_TOKENS]
    latex = "".join(f"{token.text} " if token.text[1:].isalpha() else token.text for token in tokens)
    parsing, printing = _contexts()
    try:
        text = latex2text.LatexNodes2Text(printing).latex_to_text(latex, latex_context=parsing)
    except Exception:  # the library fails in many ways on broken arguments, and a title decides no verdict
        text = latex
    return re.sub(r"\s+", " ", text).strip()
