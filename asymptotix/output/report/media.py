"""What differs between LaTeX and HTML below the level of a page: text, formulas, links and emphasis."""

import html
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from asymptotix.display import web
from asymptotix.display.escaping import escape
from asymptotix.display.mathml import mathml
from asymptotix.display.prose import LATEX, Style


@dataclass(frozen=True)
class Medium:
    """`formula` takes LaTeX, `link` a lemma's id and its place in the report, and the others plain text."""

    style: Style
    formula: Callable[[str], str]
    link: Callable[[str, int], str]
    code: Callable[[str], str]
    strong: Callable[[str], str]
    longest_proof: float = math.inf  # in steps, for one that no author outlined

    def words(self, text: str) -> str:
        return self.style.words(text)


def anchor(id: str) -> str:
    return f"s-{quote(id)}"


def address(id: str) -> str:
    return f"#{anchor(id)}"


def _latex_code(text: str) -> str:
    """A name or a path, which may break after its dots, slashes and underscores."""
    return r"\textsf{" + r"\allowbreak{}".join(map(escape, re.split(r"(?<=[./_])(?=\D)", text))) + "}"


PAPER = Medium(
    LATEX,
    formula="${}$".format,
    link=lambda id, place: rf"\hyperref[lemma:{place}]{{{_latex_code(id)}}}",
    code=_latex_code,
    strong=lambda text: rf"\textbf{{{escape(text)}}}",
    longest_proof=12,
)
SCREEN = Medium(
    web.HTML,
    formula=mathml,
    link=lambda id, place: f'<a class="id" href="{address(id)}">{html.escape(id)}</a>',
    code=lambda text: f"<code>{html.escape(text)}</code>",
    strong=lambda text: f"<strong>{html.escape(text)}</strong>",
)
