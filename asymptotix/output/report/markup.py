"""An author's text in a report. What stands between dollar signs is typeset if it reads as a formula; all else is
text."""

import re
from contextlib import suppress

from asymptotix.derivation.resolution import Resolver
from asymptotix.display.latex import latex
from asymptotix.display.prose import chain_latex
from asymptotix.errors import InputError
from asymptotix.output.report.media import Medium
from asymptotix.trusted.analysis.language import parser


def marked_up(text: str, resolver: Resolver, medium: Medium) -> str:
    written = []
    for place, piece in enumerate(re.split(r"(\$[^$]+\$)", text)):
        formula = _formula(piece.strip("$"), resolver) if place % 2 else ""
        written.append(medium.formula(formula) if formula else medium.words(piece))
    return "".join(written)


def _formula(text: str, resolver: Resolver) -> str:
    names = resolver.derivation.names
    with suppress(InputError):
        if "->" in text or "→" in text:
            return latex(parser(text, names).approach())
        return latex(resolver.shown(parser(text, names).whole_term()), inline=True)
    with suppress(InputError):
        return chain_latex(resolver.relations(parser(text, names).conditions(), to_show=True))
    return ""
