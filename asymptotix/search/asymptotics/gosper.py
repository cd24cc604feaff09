"""Gosper's algorithm: a hypergeometric T with `T(k + 1) - T(k) == t(k)`, if there is one.

Write `t(k + 1)/t(k) == a(k)/b(k) * c(k + 1)/c(k)`, with no root of a a whole number of steps below one of b. Then
`T == b(k - 1)*x(k)/c(k)*t` for a polynomial x with `a(k)*x(k + 1) - b(k - 1)*x(k) == c(k)`.

SymPy has this too, but takes seconds once there is a parameter; on FLINT's polynomials it takes milliseconds.
"""

from asymptotix.search.asymptotics.elimination import combination
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.terms import Term, at

_MAX_SHIFT = 12
_SPARE_DEGREE = 2


def multiplier(space: Workspace, term: Term, k: Term) -> Term | None:
    """The rational function `T/t`."""
    forms, variable = space.context.forms, space.element(k)
    if space.element(term).is_zero:
        return None
    ratio, (index,) = space.element(at(term, k, k + 1) / term), variable.generators
    if set(forms.varying(ratio, k)) - {index}:
        return None

    def shifted(polynomial: Element, steps: int) -> Element:
        return polynomial.numerator_at({index: variable + steps}) / polynomial.denominator

    def degree(polynomial: Element) -> int:
        return max(count for (count,) in polynomial.coefficients([index]))

    a, b, c = ratio.numerator, ratio.denominator, forms.field.one
    for steps in range(1, _MAX_SHIFT):
        common = a / (a / shifted(b, steps)).numerator
        if index in common.generators:
            a, b = a / common, b / shifted(common, -steps)
            c *= forms.product(shifted(common, -j) for j in range(1, steps + 1))
    b = shifted(b, -1)
    powers = [variable**j for j in range(max(0, degree(c) - max(degree(a), degree(b))) + 2 + _SPARE_DEGREE)]
    columns = [(a * shifted(power, 1) - b * power).coefficients([index]) for power in powers]
    weights = combination(columns, c.coefficients([index]), forms.field.zero)
    if weights is None:
        return None
    return space.term(b * sum((w * power for w, power in zip(weights, powers, strict=True)), forms.field.zero) / c)
