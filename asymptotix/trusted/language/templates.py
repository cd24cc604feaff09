"""Filling in the text and the LaTeX of an operator's record."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.terms import Term

_PLACE = re.compile(r"#(?:(?P<plain>\d)|\((?P<tight>\d)\)|\[(?P<factor>\d)\])")


class Filling(NamedTuple):
    """An argument as written. It is tight if it needs no brackets anywhere, and loose if it needs them in a product."""

    text: str
    is_tight: bool = True
    is_loose: bool = False

    @classmethod
    def of(cls, term: Term, text: str) -> "Filling":
        template = OPERATORS[term.head].text if term.head in OPERATORS else ""
        is_infix = template.startswith("#") and not template.endswith("]")
        is_signed = term.value is not None and (term.value < 0 or term.integer is None)
        is_loose = term.head in ("add", "mul")
        return cls(text, not (is_loose or is_infix or is_signed or term.head == "pow"), is_loose)


def filled(template: str, fillings: Sequence[Filling], bracketed: Callable[[str], str] = "({})".format) -> str:
    def replacement(place: re.Match[str]) -> str:
        filling = fillings[int(place[place.lastindex or 0]) - 1]
        needs_brackets = (place["tight"] and not filling.is_tight) or (place["factor"] and filling.is_loose)
        return bracketed(filling.text) if needs_brackets else filling.text

    return _PLACE.sub(replacement, template)
