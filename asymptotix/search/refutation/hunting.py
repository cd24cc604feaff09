"""Where claims really fail: at huge and tiny scales, at critical points, and where the sides come closest."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.budget import SYMPY_UNITS, affords
from asymptotix.search.scalar.descent import approximate, decimal_exponent, minima
from asymptotix.search.scalar.probing import ends_of
from asymptotix.search.scalar.sampling import Sampler, Values
from asymptotix.search.scalar.spans import variables_of, zeros_of
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.arithmetic.balls import lower_bound
from asymptotix.trusted.kernel.rules.calculus import gap_of
from asymptotix.trusted.language.conditions import COMPARISONS, Relation
from asymptotix.trusted.language.terms import ZERO, Term, make, number, outer_binders, substitute

_EXPONENTS = (*range(1, 21), 25, 30, 40, 60, 100, 200, 400, 800, 2000, 10**4)
_DESCENT_STARTS = 4
_NOISE = fmpq(1, 2**78)


def ladders(space: Workspace, relation: Relation) -> Iterator[Values]:
    """One symbol at a time goes to a power of 10, or to within one of 0, an end of its range, or another symbol."""
    for values in Sampler(space, relation.free).points(1 if len(relation.free) < 2 else 4):
        for x in variables_of(relation):
            ends = [end for h in space.hypotheses if x.name in h.free for end in ends_of(h, x.name)]
            anchors = dict.fromkeys(
                [ZERO, *(substitute(end, values) for end in ends), *(v for n, v in values.items() if n != x.name)]
            )
            for exponent, sign in product(_EXPONENTS[:: 1 if len(relation.free) < 2 else 3], (1, -1)):
                yield {**values, x.name: sign * number(10) ** exponent}
                yield from (
                    {**values, x.name: anchor + sign * number(10) ** -exponent} for anchor in anchors if exponent < 500
                )


def critical_points(space: Workspace, relation: Relation) -> Iterator[Values]:
    """Exact points at which the sides may touch, or a denominator may vanish."""
    divisors = [
        p.base for p in relation.difference.walk(into_binders=False) if p.head == "pow" and (p.exponent.value or 0) < 0
    ]
    for x in variables_of(relation) if not outer_binders(relation.difference) else ():
        points: list[Term] = []
        with suppress(NoAnswer):
            for term in (*divisors, relation.difference, differentiate(relation.difference, x)):
                points += zeros_of(space, term, x) if term.has(x) else []
        for values in Sampler(space, relation.free).points(3 if len(relation.free) > 1 else 1):
            yield from ({**values, x.name: substitute(point, values)} for point in dict.fromkeys(points))


def resonances(space: Workspace, relation: Relation) -> Iterator[Values]:
    """Integers at which a sine or cosine nearly vanishes: the numerators of the convergents of its half period."""
    for part in relation.difference.walk(into_binders=False):
        for x in variables_of(relation) if part.head in ("sin", "cos", "tan") else ():
            if x in space.context.integer_symbols and part.has(x) and affords(SYMPY_UNITS):
                period = enclose(formula("pi/(2*a)", a=make("Abs", differentiate(part.argument, x))), 600)
                with precision(600):
                    rest = lower_bound(period) if isinstance(period, arb) else None
                values = next(Sampler(space, relation.free).points(1), {})
                for numerator in islice(_numerators(rest), 70) if rest else ():
                    yield from ({**values, x.name: number(numerator * k)} for k in (1, 2, 4))


def _numerators(value: fmpq) -> Iterator[int]:
    from sympy import Rational, continued_fraction, continued_fraction_convergents

    quotients = continued_fraction(Rational(int(value.p), int(value.q)))
    return (int(convergent.p) for convergent in continued_fraction_convergents(quotients))


def descents(space: Workspace, relation: Relation) -> Iterator[Values]:
    """Pattern search for the least gap, measured against the size of the sides so that tangencies stand out."""
    if relation.op not in COMPARISONS or relation.op in ("==", "!="):
        return
    score = gap_of(relation) / (make("Abs", relation.left) + make("Abs", relation.right))
    for value, point in minima(space, score, relation.free, _DESCENT_STARTS, enough=-_NOISE):
        if value < -_NOISE:
            yield {name: number(coordinate) for name, coordinate in point.items()}


def simpler(value: Term) -> Iterator[Term]:
    """Rationals near a value, simplest first."""
    exact = approximate(value)
    if (
        exact is None
        or exact == 0
        or (value.value is not None and value.value.height_bits() <= 4)
        or value.head == "pow"
    ):
        return
    magnitude = decimal_exponent(exact)
    sign = 1 if exact > 0 else -1
    if abs(magnitude) > 2:
        yield from (sign * number(10) ** (magnitude + shift) for shift in (0, 1, -1))
    for digits in range(40):
        unit = fmpq(10) ** (magnitude - digits)
        if digits < 3 and abs(magnitude) < 3:
            near = Fraction(int(exact.p), int(exact.q)).limit_denominator(4**digits)
            yield number(fmpq(near.numerator, near.denominator))
        for rounded in ((exact / unit).floor(), (exact / unit).ceil()):
            if rounded * unit == exact:
                return
            yield number(rounded * unit)
