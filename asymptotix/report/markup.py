"""An author's text as LaTeX. What stands between dollar signs is typeset if it reads as a formula; all else is text."""

import re
from contextlib import suppress

from asymptotix.analysis.language import parser
from asymptotix.display.escaping import escape
from asymptotix.display.latex import latex
from asymptotix.display.prose import chain_latex
from asymptotix.errors import InputError
from asymptotix.lemmas.resolution import Resolver


def marked_up(text: str, resolver: Resolver) -> str:
    pieces = re.split(r"(\$[^$]+\$)", text)
    return "".join(_formula(piece, resolver) if place % 2 else escape(piece) for place, piece in enumerate(pieces))


def _formula(marked: str, resolver: Resolver) -> str:
    text, names = marked.strip("$"), resolver.derivation.names
    with suppress(InputError):
        if "->" in text or "→" in text:
            return f"${latex(parser(text, names).approach())}$"
        return f"${latex(resolver.shown(parser(text, names).whole_term()), inline=True)}$"
    with suppress(InputError):
        if relations := parser(text, names).conditions():
            return f"${chain_latex(resolver.relations(relations, to_show=True))}$"
    return escape(marked)
