"""What a verdict says was checked: the claim with its declarations, its scope and its conditions."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from asymptotix.display.lists import chained
from asymptotix.display.prose import TEXT, Style, as_formula
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.kernel.outcomes import Sentence
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, Sequent, parts_of
from asymptotix.trusted.language.conditions import Conditions, free_in
from asymptotix.trusted.language.declaration_parser import known_calls
from asymptotix.trusted.language.sorts import CHANCE, plain_name
from asymptotix.trusted.language.terms import Term, symbol
from asymptotix.trusted.language.vocabulary.orders import NEAR_LIMIT
from asymptotix.trusted.language.writing import Written, written

NO_INSTANCE = "no instance of the conditions was found, so they may contradict one another"
_NOUNS = {
    "real": "constant", "random": "random variable", "set": "set", "real set": "set of numbers",
    "probability": "probability measure", "sigma algebra": "σ-algebra",
}  # fmt: skip


@dataclass(frozen=True)
class Stated:
    """A claim in plain text. `ax.check` reads the whole, or the statement and the conditions, as the same claim."""

    statement: str
    scope: str
    where: str

    def __str__(self) -> str:
        return " ".join(filter(None, (self.statement, self.scope))) + (f", where {self.where}" if self.where else "")


def _written(claim: Sequent) -> Written:
    return written(claim.hypotheses, claim.conclusion, known_calls(ARITIES))


def fixed_symbols(claim: Assertion) -> list[str]:
    """The symbols that an O-statement holds fixed, on which its constant may depend."""
    if isinstance(claim, Sequent):
        orders = [part for part in claim.conclusion.walk() if part.head in NEAR_LIMIT]
        return sorted(map(plain_name, free_in(orders) & claim.conclusion.free - CHANCE.free))
    return sorted({name for part in parts_of(claim) if isinstance(part, Asymptotic) for name in part.free})


def scope_of(claim: Assertion, fixed: list[str]) -> Sentence:
    """The words that qualify a claim's relations."""
    words, parts = as_formula(claim)[1]
    return (f"{words} with {{}} fixed", (*parts, list(map(symbol, fixed)))) if fixed else (words, parts)


def declarations_of(claim: Assertion) -> Sentence:
    """Such as "the random variables X, Y and the function f". Bound variables are left out."""
    if not isinstance(claim, Sequent):
        return "", ()
    free = set(map(plain_name, free_in((claim.conclusion, *claim.hypotheses))))
    entries = (entry for entry in _written(claim).declared if entry.name in free)
    texts, parts = list[str](), list[Any]()
    for (kind, spaces), group in groupby(entries, lambda entry: (entry.kind, entry.spaces if entry.size else ())):
        names = [symbol(entry.name) for entry in group]
        texts.append(f"the {_noun(kind, len(names))} {{}}" + (" in {}" if spaces else ""))
        sizes = tuple(symbol("*") if space.size is None else space.size for space in spaces)
        parts += [names, Term("Space", sizes)] if spaces else [names]
    text = " and ".join([", ".join(texts[:-1]), texts[-1]] if texts[1:] else texts)
    return text, tuple(parts)


def _noun(kind: str, count: int) -> str:
    noun, of, rest = _NOUNS.get(kind, kind).partition(" of ")
    return (noun if count == 1 else f"{noun}s".replace("matrixs", "matrices")) + of + rest


def stated(claim: Assertion, where: Conditions, checked: Assertion | None = None) -> Stated:
    """`checked` is the claim with its names written out, if it has any."""
    if isinstance(claim, Sequent):
        text = _written(claim)
        fixed = ", ".join(fixed_symbols(checked or claim))
        return Stated(text.statement, f"with {fixed} fixed" if fixed else "", text.where)
    statement = " and ".join(map(TEXT.part, chained(as_formula(claim)[0])))
    words, parts = scope_of(claim, fixed_symbols(checked or claim))
    return Stated(statement, TEXT.sentence((f" {words}", parts)).strip(), TEXT.part(list(where)))


def described(claim: Assertion, where: Conditions, style: Style, checked: Assertion | None = None) -> str:
    if not style.is_typeset:
        return str(stated(claim, where, checked))
    relations, (words, parts) = as_formula(claim)[0], scope_of(claim, fixed_symbols(checked or claim))
    text = style.sentence((f"{{}}{',' if words.startswith('where') else ''} {words}".strip(), (relations, *parts)))
    if where and not isinstance(claim, Sequent):
        text += style.sentence((", where {}", (list(where),)))
    declared, names = declarations_of(checked or claim)
    return text + (style.sentence((f", for {declared}", names)) if declared else "")
