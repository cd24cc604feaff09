"""Products of series whose exponents are rational, as products of polynomials."""

from math import lcm

from flint import fmpq, fmpq_poly

from asymptotix.trusted.arithmetic.growth import Growth, power_of_x, rational_power
from asymptotix.trusted.arithmetic.rational import Element

Terms = dict[Growth, Element]

_MIN_PAIRS = 12
_MAX_LENGTH = 5_000


def dense_product(left: Terms, right: Terms, errors: list[Growth]) -> Terms | None:
    """The terms of the product that are larger than the one remainder. None if the series are short or sparse."""
    if len(left) * len(right) < _MIN_PAIRS or len(errors) != 1:
        return None
    powers = [[rational_power(growth) for growth in growths] for growths in (left, right, errors)]
    if any(power is None for row in powers for power in row):
        return None
    first, second, (cut,) = ([fmpq(power or 0) for power in row] for row in powers)
    grain = lcm(*(int((origin - power).q) for origin, *others in (first, second) for power in others))
    top = max(first) + max(second)
    length = int(((top - cut) * grain).ceil())
    if length > _MAX_LENGTH:
        return None
    a, b = (_by_place(row, terms, grain, length) for row, terms in ((first, left), (second, right)))
    return {power_of_x(top - fmpq(place, grain)): c for place, c in _convolution(a, b, length).items() if not c.is_zero}


def _by_place(powers: list[fmpq], terms: Terms, grain: int, length: int) -> dict[int, Element]:
    top = max(powers)
    places = (int(((top - power) * grain).p) for power in powers)
    return {place: c for place, c in zip(places, terms.values(), strict=True) if place < length}


def _convolution(a: dict[int, Element], b: dict[int, Element], length: int) -> dict[int, Element]:
    if not a or not b:
        return {}
    if (p := _polynomial(a)) is not None and (q := _polynomial(b)) is not None:
        field = next(iter(a.values())).field
        return {place: field.constant(c) for place, c in enumerate(p.mul_low(q, length).coeffs()) if c}
    total: dict[int, Element] = {}
    for i, x in a.items():
        for j, y in b.items():
            if i + j < length:
                total[i + j] = total[i + j] + x * y if i + j in total else x * y
    return total


def _polynomial(terms: dict[int, Element]) -> fmpq_poly | None:
    coefficients = [fmpq(0)] * (max(terms) + 1)
    for place, element in terms.items():
        if (value := element.rational) is None:
            return None
        coefficients[place] = value
    return fmpq_poly(coefficients)
