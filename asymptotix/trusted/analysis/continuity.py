"""Continuity, by the shape of a formula."""

from collections.abc import Sequence

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.terms import Term, make

# Each is continuous on the whole of its domain, ends included.
_CONTINUOUS = "add mul pow exp log sin cos tan sinh cosh tanh atan asin acos Abs Min Max erf erfc gamma".split()  # noqa: SIM905


def continuous_form(term: Term, variables: Sequence[Term]) -> Term:
    """A term such that, on any set where it is defined, the given one is continuous in the variables."""
    if term.head == "symbol" or not any(map(term.has, variables)):
        return term
    args = [continuous_form(arg, variables) for arg in term.args]
    match term.head, args:
        case "pow", [base, exponent] if any(map(exponent.has, variables)):  # 0**x jumps at 0
            return make("exp", exponent * make("log", base))
        case "xlogy", [x, y] if x == y:
            return term.with_args(args)
    if term.head not in _CONTINUOUS:
        raise NoAnswer(f"{term} may not be continuous")
    return term.with_args(args)
