"""LaTeX macros for the exported results of derivations, so that a paper never retypes a constant."""

import re
from collections.abc import Iterator

from flint import acb, arb

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.runner import Run
from asymptotix.derivation.stating import as_id
from asymptotix.display.latex import latex
from asymptotix.display.prose import as_formula, chain_latex
from asymptotix.errors import InputError
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.kernel.statements import Asymptotic, Sequent, parts_of
from asymptotix.trusted.language.terms import Term, make

_DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_SIGNIFICANT = 6


def _macro_name(export: str) -> str:
    """TeX allows only letters in a name: tail_2 becomes axTailTwo."""
    words = re.findall("[A-Za-z]+|[0-9]", as_id(export))
    return "ax" + "".join(_DIGITS[int(word)] if word.isdigit() else word[0].upper() + word[1:] for word in words)


def _decimal(value: Term) -> str | None:
    """A real number to six digits, rounded."""
    ball = None if value.free else enclose(value, 256)
    if ball is None or isinstance(ball, acb):
        return None
    with precision(256):
        ball = arb(ball)
        if not ball.is_finite() or (not ball.is_zero() and ball.rel_accuracy_bits() < 64):
            return None
        digits, _, exponent = ball.mid().str(_SIGNIFICANT, radius=False).partition("e")
    return digits + (rf" \times 10^{{{int(exponent)}}}" if exponent else "")


def _parts(run: Run, checked: Checked) -> Iterator[tuple[str, str]]:
    """The ending of each macro's name, and its text. Every definition is written out, as the paper may lack it."""
    result, found = run.exported(checked)
    last = parts_of(result.claim)[-1]
    yield "", latex(found.value)
    if not isinstance(last, Sequent):  # a general step's hypotheses are more than conditions
        yield "Statement", chain_latex(as_formula(result.claim)[0])
    if found.where:
        yield "Where", chain_latex(found.where)
    if isinstance(last, Asymptotic):
        yield "Remainder", latex(make("O", last.order))
    if decimal := _decimal(found.value):
        yield "Decimal", decimal


def macro_source(runs: list[Run]) -> str:
    lines = ["% Written by `asymptotix macros`: do not edit. The macros are for math mode, with amsmath and amssymb."]
    owners: dict[str, str] = {}
    for run in runs:
        for checked in (checked for checked in run.lemmas.values() if checked.lemma.export):
            owner = f"{run.derivation.name}/{checked.lemma.id}"
            lines += ["", f"% {owner}: {checked.overall}"]
            for ending, text in _parts(run, checked):
                name = _macro_name(checked.lemma.export) + ending
                if owners.setdefault(name, owner) != owner:
                    raise InputError(rf"{owners[name]} and {owner} would both define \{name}; change one's export")
                # In braces, a sum that the paper goes on to multiply is refused when the paper is checked.
                lines.append(rf"\newcommand{{\{name}}}{{{text if ending else f'{{{text}}}'}}}")
    if not owners:
        raise InputError("nothing is exported; give a claim the option 'export', with a name for its result")
    return "\n".join(lines) + "\n"
