"""Last touches to a presented formula, for a reader. Stored text does without them, so they may change freely."""

from collections.abc import Iterable

from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.sorts import Space, spaces_text
from asymptotix.trusted.language.templates import Filling, filled
from asymptotix.trusted.language.terms import ZERO, Term, symbol

INTEGERS = symbol("Integers")
_TYPED_HEADS = {"Mapping": "Lambda", "Members": "Lambda", "SumOver": "@Sum", "ProductOf": "@Product", "Rows": "@"}
_RANGING = ("Ranging", "ForAll", "Exists", "Sup", "Inf")


def as_variance(shown: Term) -> Term:
    """`Var(X)` for `E((X - E(X))**2)`, and any other term as it is."""
    if shown.head != "E":
        return shown
    subject, *law = shown.args
    base, exponent = subject.base_and_exponent
    centre = -base.summands[-1] if exponent.integer == 2 else ZERO
    match centre.head, centre.args:
        case "E", (variable, *other_law) if other_law == law and base == variable - centre:
            return Term("Var", centre.args)
    return shown


def for_plain_text(shown: Term) -> Term:
    """With variances, and with integers named where `(x, 0, 2)` would look like an interval.

    A letter from i to n is taken for an index as it is.
    """
    shown = as_variance(shown)
    if shown.head in OPERATORS and OPERATORS[shown.head].text:
        return _written(filled(OPERATORS[shown.head].text, list(map(_filling, shown.args))))
    args: list[Term] = []
    for arg in map(for_plain_text, shown.args):
        match arg.head, arg.args:
            case "@", (x, first, last) if shown.head in _RANGING and args and x.name[0] not in "ijklmn":
                args += [x, Term("in", (x, INTEGERS)), Term("<=", (first, x, last))]
            case _:
                args.append(arg)
    return _as_typed(Term(shown.head, tuple(args), shown.name, shown.value))


def _written(text: str) -> Term:
    return Term("written", name=text)


def _texts(parts: Iterable[Term]) -> str:
    return ", ".join(repr(part) for part in parts)


def _filling(shown: Term) -> Filling:
    if shown.head == "Listing":
        return Filling(_texts(map(for_plain_text, shown.args)), is_tight=False)
    return Filling.of(shown, repr(for_plain_text(shown)))


def _as_typed(shown: Term) -> Term:
    match shown.head, shown.args:
        case "Ranging", parts:
            return _written(_texts(parts))
        case "Set", members:
            return _written(f"{{{_texts(members)}}}")
        case "Space", sizes:
            return _written(spaces_text(tuple(map(Space, sizes))))
        case "Partial", (name, *first):
            return Term(f"@{name}", tuple(first))
        case "Towards", (x, point, side):
            return _written(repr(Approach(x, point, side.integer or 0)))
        case head, args if head in _TYPED_HEADS:
            return Term(_TYPED_HEADS[head], args)
    return shown
