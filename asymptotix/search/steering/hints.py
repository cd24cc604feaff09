"""Hints to the search, as read from text. They are never trusted."""

from collections.abc import Callable
from dataclasses import dataclass

from asymptotix.errors import InputError
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.parser import Parser
from asymptotix.trusted.language.terms import ZERO, Term

FORMS = {
    "split": "split x < 1",
    "substitute": "substitute x = exp(t)",
    "use": "use log(x) <= x - 1",
    "through": "through 1 + x",
    "differentiate": "differentiate x",
    "induct": "induct n",
}


@dataclass(frozen=True)
class Hint:
    kind: str
    relations: Conditions = ()
    term: Term = ZERO

    def mapped(self, change: Callable[[Term], Term]) -> "Hint":
        relations = tuple(Relation(change(link.left), link.op, change(link.right)) for link in self.relations)
        return Hint(self.kind, relations, change(self.term))

    def __repr__(self) -> str:
        return f"{self.kind} {', '.join(map(repr, self.relations)) or self.term}"


def read_hint(text: str, parser: Callable[[str], Parser]) -> Hint:
    kind, _, rest = " ".join(text.split()).partition(" ")
    if kind not in FORMS:
        raise InputError(f"{text!r} is not a hint; hints look like: {'; '.join(FORMS.values())}")
    for filler in ("at ", "on ", "in "):
        rest = rest.removeprefix(filler)
    if kind in ("split", "substitute", "use"):
        hint = Hint(kind, parser(rest).conditions())
        fits = len(hint.relations) == 1 or (kind == "use" and hint.relations)
    else:
        hint = Hint(kind, term=parser(rest).whole_term())
        fits = kind == "through" or hint.term.head == "symbol"
    if not fits or (kind == "substitute" and hint.relations[0].op != "=="):
        raise InputError(f"write this hint as: {FORMS[kind]}")
    return hint
