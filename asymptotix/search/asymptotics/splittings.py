"""Ways to write a product that matches no entry of the table as a sum of simpler ones."""

from collections.abc import Callable, Iterator
from math import gcd

from asymptotix.search.asymptotics.shapes import groups, moving_factors, summands
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.terms import Term, add

_PRODUCTS = {
    ("sin", "sin"): "(cos(a - b) - cos(a + b))/2",
    ("sin", "cos"): "(sin(a + b) + sin(a - b))/2",
    ("cos", "sin"): "(sin(a + b) - sin(a - b))/2",
    ("cos", "cos"): "(cos(a - b) + cos(a + b))/2",
}
_MAX_PERIOD = 25
_PHASES = {"sin": "sin(a)*cos(b) + cos(a)*sin(b)", "cos": "cos(a)*cos(b) - sin(a)*sin(b)"}


def linear_in_waves(space: Workspace, element: Element, x: Term) -> Element:
    """The element with products of sines and cosines turned into sums, and constant phases taken out."""
    forms = space.context.forms
    while True:
        indices = [i for i in forms.varying(element.numerator, x) if forms.atoms[i].term.head in ("sin", "cos")]
        indices = [i for i in indices if forms.atoms[i].kind == "plain"]
        total = element.field.zero
        for counts, coefficient in element.coefficients(indices).items():
            waves = [forms.atoms[i].term for i, count in zip(indices, counts, strict=True) for _ in range(count)]
            if len(waves) > 1:
                a, b, *waves = waves
                waves.append(formula(_PRODUCTS[a.head, b.head], a=a.argument, b=b.argument))
            elif waves:
                parts = summands(space, waves[0].argument, x)
                moving, phase = (add(*(p for p in parts if p.has(x) == wanted)) for wanted in (True, False))
                waves = [formula(_PHASES[waves[0].head], a=moving, b=phase)]
            total += coefficient * forms.product(map(space.element, waves))
        if total == element:
            return element
        element = total


Polynomial = list[Element]


def _divide(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    rest, quotient = list(a), []
    while len(rest) >= len(b):
        factor = rest.pop() / b[-1]
        quotient.append(factor)
        for place, coefficient in enumerate(b[:-1], len(rest) - len(b) + 1):
            rest[place] -= factor * coefficient
    while rest and rest[-1].is_zero:
        rest.pop()
    return quotient[::-1], rest


class _Univariate:
    """Polynomials in one power of one generator, with other elements as coefficients."""

    def __init__(self, index: int, stride: int, element: Element) -> None:
        self.index, self.stride, self.field = index, stride, element.field

    def dense(self, element: Element) -> Polynomial:
        parts = element.coefficients([self.index])
        degree = max((count for (count,) in parts), default=-1) // self.stride
        return [parts.get((k * self.stride,), self.field.zero) for k in range(degree + 1)]

    def value(self, polynomial: Polynomial) -> Element:
        powers = (c * self.field.generator(self.index, k * self.stride) for k, c in enumerate(polynomial))
        return sum(powers, self.field.zero)

    def divide(self, a: Element, b: Element) -> tuple[Element, Element]:
        quotient, rest = _divide(self.dense(a), self.dense(b))
        return self.value(quotient), self.value(rest)

    def inverse(self, a: Element, modulus: Element) -> Element:
        """By Euclid's algorithm, for coprime polynomials."""
        old, new, old_factor, factor = modulus, a, self.field.zero, self.field.one
        while not new.is_zero:
            quotient, rest = self.divide(old, new)
            old, new, old_factor, factor = new, rest, factor, old_factor - quotient * factor
        return old_factor / old


def _moving_divisors(space: Workspace, element: Element, x: Term) -> list[tuple[Element, int]]:
    """The denominator's irreducible sums that depend on x, with their multiplicities."""
    *_, irreducibles = element.denominator.factors()
    return [(p, count) for p, count in irreducibles if space.context.forms.varying(p, x)]


def partial_fractions(space: Workspace, element: Element, x: Term) -> Iterator[list[Element]]:
    """The polynomial part, and a fraction for each factor, if the denominator is a polynomial in one generator."""
    forms = space.context.forms
    factors = _moving_divisors(space, element, x)
    denominator = forms.product(p**count for p, count in factors)
    indices = forms.varying(denominator, x)
    if len(indices) != 1:
        return
    (index,) = indices
    ring = _Univariate(index, _stride(denominator, index), element)
    powers = [p**count for p, count in factors]
    parts, numerator = [], element * denominator
    for group in groups(space, numerator, indices):
        _, monomial, _ = group.numerator.factors()
        top = element.field.generator(index, monomial.get(index, 0) // ring.stride * ring.stride)
        whole, _ = ring.divide(top, denominator)
        parts.append(group / top * whole)
        for power in powers:
            cofactor, _ = ring.divide(denominator, power)
            _, share = ring.divide(top * ring.inverse(cofactor, power), power)
            parts.append(group / top * share / power)
    yield [part for part in parts if not part.is_zero]


def _stride(polynomial: Element, index: int) -> int:
    return gcd(polynomial.field.grains[index], *(count for (count,) in polynomial.coefficients([index])))


def over_a_binomial(space: Workspace, element: Element, x: Term) -> Iterator[list[Element]]:
    """A denominator in an exponential that divides a power of `y**n + 1` or `y**n - 1`, completed to that."""
    forms = space.context.forms
    factors = _moving_divisors(space, element, x)
    base = forms.product(p for p, _ in factors)
    indices = forms.varying(base, x)
    if len(indices) == 1 and forms.atoms[indices[0]].kind == "exp" and base.length > 2:
        y = element.field.generator(indices[0], _stride(base, indices[0]))
        for binomial in (y**n + sign for n in range(3, _MAX_PERIOD) for sign in (1, -1)):
            if (binomial / base).is_polynomial:
                power = binomial ** max(count for _, count in factors)
                yield [part / power for part in groups(space, element * power, indices)]
                return


def rationalised(space: Workspace, element: Element, x: Term) -> Iterator[list[Element]]:
    """A denominator with a square root, multiplied by its conjugate."""
    for base, exponent in moving_factors(space, element, x).moving.items():
        roots = [p for p in base.walk() if p.head == "pow" and p.base.head == "add" and p.exponent.value is not None]
        if base.head == "add" and (exponent.integer or 0) < 0 and roots:
            parts = summands(space, base, x)
            conjugate = add(*(-part if roots[0] in part.walk() else part for part in parts))
            norm = space.element(base) * space.element(conjugate)
            if not norm.is_zero:
                count = -(exponent.integer or 0)
                yield [element * space.element(base) ** count * (space.element(conjugate) / norm) ** count]


SPLITTINGS: list[Callable[[Workspace, Element, Term], Iterator[list[Element]]]] = [
    over_a_binomial,
    partial_fractions,
    rationalised,
]
