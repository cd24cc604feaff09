"""A second opinion on the coefficients of power series, from FLINT's series of balls alone."""

import operator
from functools import reduce

from flint import arb, arb_series, ctx
from mpmath import mp

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.terms import mul
from tests.trusted.reference import midpoint, value

_BITS = 1200


def _series(term, point):
    if term.value is not None:
        return arb_series([arb(term.value)])
    if not term.args:
        return point[term.name]
    if term.head == "mul" and term.args[-1].base_and_exponent[1].integer == -1:  # the divisor may vanish at 0
        return _series(mul(*term.args[:-1]), point) / _series(term.args[-1].args[0], point)
    args = [_series(arg, point) for arg in term.args]
    if term.head in ("add", "mul"):
        return reduce(getattr(operator, term.head), args)
    if term.head != "pow":
        return getattr(args[0], term.head.lower())()
    exponent = None if args[1].length() > 1 else args[1][0].unique_fmpz()
    if exponent is None:
        return (args[0].log() * args[1]).exp()
    power = arb_series([1])
    for bit in bin(abs(int(exponent)))[2:]:
        power = power * power * args[0] if bit == "1" else power * power
    return power if exponent >= 0 else 1 / power


def coefficient(binder, **point):
    """The value of `Coeff(f, z, n)`, for a function that is analytic at 0."""
    function, z, index = (formula(binder) if isinstance(binder, str) else binder).args
    index, saved = int(mp.nint(value(index, **point))), (ctx.prec, ctx.cap)
    ctx.prec, ctx.cap = _BITS, index + 2
    try:
        values = {name: _series(formula(str(text)), {}) for name, text in point.items()}
        return midpoint(_series(function, {**values, "E": arb_series([1]).exp(), z.name: arb_series([0, 1])})[index])
    finally:
        ctx.prec, ctx.cap = saved


def remainder_holds(order, **point):
    """The conclusion has this order, up to a constant. Its error, in units of that, is small and does not grow."""

    def check(statement, arguments):
        assert statement.function == arguments[0]

        def share(n):
            error = coefficient(statement.function, n=n, **point) - value(statement.main, n=n, **point)
            return abs(error / value(order, n=n, **point))

        with mp.workdps(120):
            early, late = (max(share(n + j) for j in range(4)) for n in (30, 120))
            assert late < min(1.6 * early + 1e-20, 50)
            first, second = (abs(value(statement.order / formula(order), n=n, **point)) for n in (30, 120))
            assert 2 / 3 < first / second < 3 / 2

    return check
