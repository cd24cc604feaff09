"""Which symbols are integers because a sum or product ends at them, or they are an index."""

from collections.abc import Iterator, Sequence

from asymptotix.errors import InputError
from asymptotix.trusted.language.propositions import compare, conjuncts
from asymptotix.trusted.language.sorts import plain_name
from asymptotix.trusted.language.terms import BINDING, INFINITY, Term, split_coefficient, symbol

_COUNTING = ("Sum", "Product", "Coeff")
INDEXING = ("Coordinate", "Entry", "Eigenvalue")
_LETTERS_OF_COUNTS = "ijklmnMNTd"


def is_whole_formula(end: Term) -> bool:
    """Whether a term is built from symbols and integers by sums, products and powers other than roots and inverses."""
    if end.head == "pow":
        _, exponent = end.args
        if exponent.value is not None and (exponent.integer or 0) <= 0:
            return False
    elif end.head not in ("add", "mul"):
        return end.head == "symbol" or end.integer is not None
    return all(map(is_whole_formula, end.args))


def ends_in(term: Term, bound: frozenset[str] = frozenset()) -> Iterator[tuple[Term, frozenset[str]]]:
    """Each end of a sum or product, and each index of a coefficient or an entry, with the variables bound there."""
    if term.head in BINDING:
        body, variable, *outer = term.args
        if term.head in _COUNTING:
            yield from ((end, bound) for end in outer)
        yield from ends_in(body, bound | variable.free)
    else:
        outer = list(term.args)
        if term.head in INDEXING:
            _, *indices = outer
            yield from ((index, bound) for index in indices)
    for part in outer:
        yield from ends_in(part, bound)


def counted_by(end: Term, known: frozenset[str]) -> frozenset[str]:
    """The symbols that one end makes integers, given those that are known to be."""
    if not is_whole_formula(end):
        return frozenset()
    unknown = [summand for summand in end.summands if not summand.free <= known]
    if len(unknown) == 1:
        coefficient, (first, *others) = split_coefficient(unknown[0])
        if abs(coefficient) == 1 and first.head == "symbol" and not others:
            return first.free
    # That 2*n is an integer does not make n one. Only the choice of the letter says so.
    names = end.free - known
    is_customary = all(name.partition("_")[0].rstrip("0123456789") in tuple(_LETTERS_OF_COUNTS) for name in names)
    return names if is_customary and all(len(summand.free - known) == 1 for summand in unknown) else frozenset()


def _counts(terms: Sequence[Term], integers: frozenset[str]) -> list[str]:
    ends = [pair for term in terms for pair in ends_in(term)]
    found: dict[str, None] = {}
    while True:
        before = len(found)
        for end, bound in ends:
            found |= dict.fromkeys(sorted(counted_by(end, bound | integers | found.keys())))
        if len(found) == before:
            return list(found)


def is_said_to_be_real(condition: Term) -> bool:
    """`x in Reals` is read as `x <= x`."""
    return condition.head == "Le" and condition.args[0] == condition.args[1] and condition.args[0].head == "symbol"


def with_counts(conditions: Sequence[Term], terms: Sequence[Term]) -> list[Term]:
    """The conditions, and after them that the counts of the terms are integers. `x in Reals` has then served."""
    parts = [part for condition in conditions for part in conjuncts(condition)]
    integers = frozenset(part.args[0].name for part in parts if part.head == "Whole")
    counts = _counts(terms, integers)
    for name in (*counts, *_counts_of_limits(terms, integers)):
        x = symbol(name)
        if compare(x, "<=", x) in parts or compare(x, "not in") in parts:
            raise InputError(
                f"{plain_name(name)} is not said to be an integer but a real number, and a sum, product or coefficient "
                f"needs an integer there; write floor({plain_name(name)}) if that is meant"
            )
    implied = (compare(symbol(name), "in") for name in counts)
    return list(dict.fromkeys((*(part for part in parts if not is_said_to_be_real(part)), *implied)))


def runs_through_integers(variable: Term, body: Term) -> bool:
    """Whether a limit at infinity is that of a sequence, since the body has no value between the integers."""
    return any(variable.name in end.free - bound and is_whole_formula(end) for end, bound in ends_in(body))


def _counts_of_limits(terms: Sequence[Term], integers: frozenset[str]) -> Iterator[str]:
    for limit in (part for term in terms for part in term.walk() if part.head == "Limit"):
        body, variable, point, _ = limit.args
        if point == INFINITY and variable.name not in integers and runs_through_integers(variable, body):
            if variable.name not in _counts([body], integers):
                raise InputError(
                    f"{variable} stands inside the end of a sum, so its limit has no single meaning; "
                    f"add the condition {variable} in Integers, or write the end with floor"
                )
            yield variable.name
