"""The signs of polynomials in one variable along the real line, by isolating their roots."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import prod
from typing import Any

from flint import fmpq, fmpq_poly

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.arithmetic.balls import ball_signs, lower_bound, upper_bound
from asymptotix.trusted.language.conditions import NULL

_MAX_DEGREE, _MAX_BITS = 120, 2000


def _square_free(polynomial: fmpq_poly) -> fmpq_poly:
    return polynomial // polynomial.gcd(polynomial.derivative())


def _separating_points(square_free: fmpq_poly) -> list[fmpq]:
    """One before the first real root, one between each two, and one after the last.

    FLINT encloses each root apart from the others, and gives the real ones an imaginary part of exactly 0.
    """
    roots: list[Any] = square_free.complex_roots()  # with their multiplicities
    balls = [root.real for root, _ in roots if root.imag.is_zero()]
    ends = [
        end for ball in sorted(balls, key=lambda ball: ball.mid()) for end in (lower_bound(ball), upper_bound(ball))
    ]
    known = [end for end in ends if end is not None]
    if len(known) < len(ends):
        raise NoAnswer("a root is not enclosed")
    if not known:
        return [fmpq(0)]
    gaps = list(zip(known[1::2], known[2::2], strict=False))
    if any(before >= after for before, after in gaps):
        raise NoAnswer("two roots are not told apart")
    return [known[0] - 1, *((before + after) / 2 for before, after in gaps), known[-1] + 1]


def sign_patterns(polynomials: Sequence[fmpq_poly]) -> Iterator[list[int]]:
    """The signs that they have together, at each of their real roots and on each interval that those leave."""
    degree = sum(polynomial.degree() for polynomial in polynomials)
    coefficients = [coefficient for polynomial in polynomials for coefficient in polynomial.coeffs()]
    if not all(polynomials) or degree > _MAX_DEGREE or any(c.height_bits() > _MAX_BITS for c in coefficients):
        raise NoAnswer("a polynomial is 0, or too long for its roots to be isolated")
    charge(60 + 4 * degree**2)
    points = _separating_points(_square_free(prod(polynomials, start=fmpq_poly(1))))
    yield from ([ball_signs(polynomial(point)) for polynomial in polynomials] for point in points)
    simple = list(map(_square_free, polynomials))  # each of these changes its sign at each of its roots
    for before, after in pairwise(points):
        pairs = zip(polynomials, simple, strict=True)
        yield [NULL if part(before) * part(after) < 0 else ball_signs(whole(before)) for whole, part in pairs]
