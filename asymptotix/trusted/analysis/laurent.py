"""Laurent series of meromorphic terms."""

from math import factorial

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH, deepening
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.arithmetic.growth import Growth
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.terms import ZERO, Term, at


def laurent_part(context: Context, function: Term, variable: Term, point: Term, last: int) -> dict[int, Element]:
    """The nonzero Laurent coefficients of a meromorphic function at a point, up to the power `last`."""
    reached: list[list[Growth]] = []

    def attempt(depth: int) -> dict[int, Element]:
        expander = Expander(context, Approach(variable, point, 1), depth, laurent=True)
        series = expander.of(function)
        reached.append(list(series.errors))
        if reached[-4:] == [reached[-1]] * 4:
            raise NoAnswer(f"the Laurent series of {function} needs a derivative that is not in the table")
        expander.coefficient(series, last)
        powers = {-int(dict(growth).get(0, 0)): c for growth, c in series.terms.items()}  # type: ignore[arg-type]
        return {k: powers[k] for k in sorted(powers) if k <= last and not context.is_zero(powers[k])}

    return deepening(attempt, start=1, limit=MAX_DEPTH)


def regular_derivative(context: Context, function: Term, shift: Term, order: int) -> Element:
    """The derivative at 0 of a meromorphic function of `shift`, less its principal part.

    Shifting an exponent and differentiating puts logarithms into a formula for a power. Poles that cancel in a sum may
    be dropped from each summand.
    """
    if order == 0:
        try:
            return context.value(at(function, shift, ZERO))
        except NoAnswer:
            pass
    return laurent_part(context, function, shift, ZERO, order).get(order, context.forms.field.zero) * factorial(order)
