"""Order and arithmetic for the ends of ranges and strips, which may be infinite."""

from functools import reduce

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context, not_shown
from asymptotix.trusted.kernel.statements import Strip
from asymptotix.trusted.language.conditions import Conditions, Relation, between
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, Term, is_infinite, make


def in_closed_interval(t: Term, lower: Term, upper: Term) -> Conditions:
    """The ends may be infinite."""
    ends = ((">=", lower), ("<=", upper))
    return tuple(Relation(t, op, end) for op, end in ends if not is_infinite(end))


def in_range(index: Term, first: Term, last: Term) -> Conditions:
    return Relation(index, "in"), *in_closed_interval(index, first, last)


def in_span(head: str, t: Term, lower: Term, upper: Term) -> Conditions:
    """t is inside the interval of an integral, or is an index of a sum or product."""
    return between(lower, t, upper) if head == "Integral" else in_range(t, lower, upper)


def is_below(context: Context, lower: Term, upper: Term, op: str = "<") -> bool:
    """Whether `lower < upper`, or `lower <= upper`, is certain."""
    if not (is_infinite(lower) or is_infinite(upper)):
        return context.holds(Relation(lower, op, upper))
    real = all(is_infinite(end) or context.holds(Relation(end, "<=", end)) for end in (lower, upper))
    return real and (lower == MINUS_INFINITY or upper == INFINITY) and (op == "<=" or lower != upper)


def require_below(context: Context, lower: Term, upper: Term, purpose: str = "") -> None:
    if not is_below(context, lower, upper):
        raise not_shown(f"{lower} < {upper}", purpose)


def oriented(first: Term, second: Term, direction: int) -> tuple[Term, Term]:
    """Two ends as they are if the direction is 1, and swapped if it is -1."""
    return (first, second) if direction > 0 else (second, first)


def least(context: Context, ends: list[Term]) -> Term:
    def lesser(a: Term, b: Term) -> Term:
        return a if is_below(context, a, b, "<=") else b if is_below(context, b, a, "<=") else make("Min", a, b)

    return reduce(lesser, ends, INFINITY)


def greatest(context: Context, ends: list[Term]) -> Term:
    def greater(a: Term, b: Term) -> Term:
        return a if is_below(context, b, a, "<=") else b if is_below(context, a, b, "<=") else make("Max", a, b)

    return reduce(greater, ends, MINUS_INFINITY)


def intersection(context: Context, *strips: Strip) -> Strip:
    return Strip(greatest(context, [s.left for s in strips]), least(context, [s.right for s in strips]))


def sign_of(context: Context, term: Term) -> int:
    """1 or -1, for a real term that has one strict sign."""
    for sign in (1, -1):
        if context.holds(Relation(term * sign, ">")):
            return sign
    raise NoAnswer(f"the answer depends on the sign of {term}; add a condition that decides it")


def image(context: Context, strip: Strip, slope: Term, intercept: Term) -> Strip:
    """The strip of the points `slope*s + intercept`, for a real slope of known sign and a real intercept."""
    sign = sign_of(context, slope)
    context.require(Relation(intercept, "<=", intercept))

    def moved(end: Term) -> Term:
        if is_infinite(end):
            return end * sign
        if end.head in ("Min", "Max"):
            return make(end.head if sign > 0 else {"Min": "Max", "Max": "Min"}[end.head], *map(moved, end.args))
        return context.simplify(slope * end + intercept)

    return Strip(*oriented(moved(strip.left), moved(strip.right), sign))
