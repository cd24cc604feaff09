"""The marks that may say what a step's proof has shown, from the plainest on. Each is only a proposal."""

import re
from collections.abc import Iterator
from itertools import product

from asymptotix.reading.latex.notation import STANDARD
from asymptotix.refereeing.review import Origin, Step
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.declaration_parser import known_calls
from asymptotix.trusted.language.sorts import REAL, plain_name, sort_of_name
from asymptotix.trusted.language.spelling import declarations_text
from asymptotix.trusted.language.terms import substitute
from asymptotix.trusted.language.writing import Written, written

Directives = list[str]


def text_of_claim(claim: Claim) -> Written:
    return written(claim.hypotheses, claim.conclusion, known_calls(ARITIES))


def _numbers(claim: Claim, text: Written) -> str:
    """Those that no declaration has."""
    declared = {each.name for each in text.declared}
    return ", ".join(sorted({plain_name(name) for name in claim.free if sort_of_name(name) == REAL} - declared))


def _directive(name: str, text: object) -> Directives:
    return [f"{name} {text}"] if text else []


def _declarations(text: Written) -> Directives:
    return _directive("let", declarations_text(text.declared))


def _conditions(claim: Claim, text: Written) -> Directives:
    found = _directive("where", text.where) + _directive("limit", claim.limit)
    if claim.depends_on is not None:
        found += _directive("depends_on", ", ".join(plain_name(each.name) for each in claim.depends_on)) or ["absolute"]
    return found


def _conventions(step: Step, claim: Claim) -> Iterator[Directives]:
    """What the paper may mean by its logarithms, its norms of matrices and its standard letters."""
    letters = set(re.findall("[A-Za-z]+", step.latex)) & STANDARD.keys() - set(map(plain_name, claim.free))
    has_matrix_norm = r"\|" in step.latex and any(len(sort_of_name(name).spaces) == 2 for name in claim.free)
    options = [
        ["log-base 2", "log-base e"] if re.search(r"log|\b[HI] \(", step.latex) else [],
        ["matrix-norm op", "matrix-norm F"] if has_matrix_norm else [],
        _directive("standard", ", ".join(sorted(letters))),
    ]
    return (list(filter(None, chosen)) for chosen in product(*(["", *each] for each in options)))


def following_pins(step: Step, claim: Claim) -> Iterator[tuple[Directives, Claim]]:
    """Those under which the display itself is read, each with the claim that it is to give."""
    defined = [f"define {each.latex}" for each in step.hypotheses if each.origin is Origin.DEFINITION]
    with_values = [claim.mapped(lambda term: substitute(term, step.values))] if step.values else []
    for meant in (claim, *with_values):
        text = text_of_claim(meant)
        for conventions, symbols, definitions in product(
            _conventions(step, meant), ([], _directive("symbol", _numbers(meant, text))), ([], defined)
        ):
            yield [*_declarations(text), *conventions, *symbols, *definitions, *_conditions(meant, text)], meant


def fixed_pins(claim: Claim, checksum: str) -> Iterator[tuple[Directives, Claim]]:
    """Those that spell out the claim, and fail once the display changes."""
    text = text_of_claim(claim)
    for numbers in ([], _directive("let real", _numbers(claim, text)), _directive("symbol", _numbers(claim, text))):
        reading = [f"read {text.conclusion}", *_conditions(claim, text), f"checksum {checksum}"]
        yield [*numbers, *_declarations(text), *reading], claim
