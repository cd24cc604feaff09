"""Polynomials in a wide ring, of which each term uses few generators.

FLINT keeps an exponent of every generator in every term, and some of its methods cost far more than that.
"""

from functools import reduce
from itertools import compress, count
from math import prod
from random import Random

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

WIDE = 64  # generators
_MAX_DEGREE = 200

Monomial = dict[int, int]


def is_wide(polynomial: fmpq_mpoly) -> bool:
    return polynomial.context().nvars() > WIDE


def exponents_of(polynomial: fmpq_mpoly) -> list[Monomial]:
    """For each term, its generators' indices in rising order, with their exponents. The last index leads the ring."""
    rows = (polynomial.monomial(place)[::-1] for place in range(len(polynomial)))
    return [{index: int(row[index]) for index in compress(count(), row)} for row in rows]


def widened(polynomial: fmpq_mpoly, ring: fmpq_mpoly_ctx) -> fmpq_mpoly:
    """The same polynomial in a ring that has further generators."""
    if polynomial.is_constant():
        return ring.constant(polynomial.leading_coefficient() if len(polynomial) else 0)
    if ring.nvars() <= WIDE or len(polynomial) > ring.nvars():
        return polynomial.project_to_context(ring)  # which fills a matrix of the two rings' sizes
    total, last = ring.constant(0), ring.nvars() - 1
    for coefficient, monomial in zip(polynomial.coeffs(), exponents_of(polynomial), strict=True):
        total += prod((ring.gen(last - index) ** e for index, e in monomial.items()), start=ring.constant(coefficient))
    return total


def is_plainly_irreducible(polynomial: fmpq_mpoly) -> bool:
    """Whether it keeps its degree on some line, and has no factors there. Then it has none itself.

    FLINT needs memory like the cube of the number of generators to tell so."""
    degree = polynomial.total_degree()
    if not 1 < degree <= _MAX_DEGREE:
        return degree == 1
    monomials = exponents_of(polynomial)
    random, indices = Random(0), sorted({index for monomial in monomials for index in monomial})
    line = {index: fmpq_poly([random.getrandbits(24), random.getrandbits(24)]) for index in indices}
    restricted = fmpq_poly()
    for coefficient, monomial in zip(polynomial.coeffs(), monomials, strict=True):
        restricted += prod((line[index] ** e for index, e in monomial.items()), start=fmpq_poly([coefficient]))
    _, factors = restricted.factor()
    return [factor.degree() for factor, _ in factors] == [degree]


def content_of(polynomial: fmpq_mpoly) -> fmpq:
    """The rational that FLINT takes out of a factor: it leaves coprime integers, of which the first is positive."""
    content = abs(reduce(fmpq.gcd, polynomial.coeffs()))
    return content if polynomial.leading_coefficient() > 0 else -content
