"""Last touches to a presented formula, for a reader. Stored text does without them, so they may change freely."""

from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.templates import Filling, filled
from asymptotix.trusted.language.terms import ZERO, Term, symbol

INTEGERS = symbol("Integers")
_TYPED_HEADS = {"Mapping": "Lambda", "Members": "Lambda", "SumOver": "@Sum"}
_RANGING = ("Ranging", "ForAll", "Exists", "Sup", "Inf")


def as_variance(shown: Term) -> Term:
    """`Var(X)` for `E((X - E(X))**2)`, and any other term as it is."""
    if shown.head != "E":
        return shown
    base, exponent = shown.args[0].base_and_exponent
    centre = -base.summands[-1] if exponent.integer == 2 else ZERO
    is_variance = centre.head == "E" and centre.args[1:] == shown.args[1:] and base == centre.args[0] - centre
    return Term("Var", centre.args) if is_variance else shown


def for_plain_text(shown: Term) -> Term:
    """With variances, and with integers named where `(x, 0, 2)` would look like an interval.

    A letter from i to n is taken for an index as it is.
    """
    shown = as_variance(shown)
    if not shown.args:
        return shown
    args: list[Term] = []
    for arg in map(for_plain_text, shown.args):
        is_range = shown.head in _RANGING and arg.head == "@" and len(arg.args) == 3 and bool(args)
        if is_range and arg.args[0].name[0] not in "ijklmn":
            x, first, last = arg.args
            args += [x, Term("in", (x, INTEGERS)), Term("<=", (first, x, last))]
        else:
            args.append(arg)
    return _as_typed(Term(shown.head, tuple(args)))


def _as_typed(shown: Term) -> Term:
    """An operator that has a record, or a part of one, as a symbol whose name is its text."""
    texts = list(map(repr, shown.args))
    if shown.head in OPERATORS and OPERATORS[shown.head].text:
        text = filled(OPERATORS[shown.head].text, list(map(Filling.of, shown.args, texts)))
        return Term("written", name=text if Filling.of(shown, text).is_tight or "*" not in text else f"({text})")
    if shown.head in ("Ranging", "Listing"):
        return Term("written", name=", ".join(texts))
    if shown.head == "Towards":
        x, point, side = shown.args
        return Term("written", name=repr(Approach(x, point, side.integer or 0)))
    return Term(_TYPED_HEADS.get(shown.head, shown.head), shown.args)
