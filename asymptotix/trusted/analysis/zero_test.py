"""Whether an element is zero by identities that the normal form leaves alone, to keep its results readable.

Each step rewrites the numerator with equal values: Gauss's multiplication formula and Euler's reflection formula
(DLMF 5.5), then sines and cosines as exponentials, then relations among logarithms, and the minimal polynomial of a
root of unity.
"""

from __future__ import annotations

from math import gcd, lcm
from typing import NamedTuple

from flint import fmpq, fmpq_poly, fmpz, fmpz_poly

from asymptotix.trusted.analysis.normal_form import NormalForm
from asymptotix.trusted.analysis.powers import GRAIN
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import NULL
from asymptotix.trusted.language.terms import IMAGINARY_UNIT

_MAX_MULTIPLIER = 12
_MAX_STEPS = 64
_EXPONENTIALS = {"sin": "I*(exp(-I*x) - exp(I*x))/2", "cos": "(exp(I*x) + exp(-I*x))/2"}


def is_zero(forms: NormalForm, element: Element) -> bool:
    signs = forms.context.signs(element)
    if signs == NULL or not signs & NULL:
        return signs == NULL
    for step in (_raised, multiplied, reflected, _exponentials):
        if values := step(forms, element.numerator):
            element = element.numerator_at(values)
        if element.is_zero:
            return True
    return any(test(forms, element.numerator) for test in (_logarithms_cancel, _vanishes_at_root_of_unity))


def _logarithms_cancel(forms: NormalForm, element: Element) -> bool:
    """Whether each coefficient is a rational combination of logarithms whose arguments, so combined, make 1."""
    logs = [i for i in element.generators if forms.atoms[i].kind == "log" and not forms.atoms[i].term.free]
    if len(logs) < 2:
        return False
    for group in element.coefficients([i for i in element.generators if i not in logs]).values():
        pieces = [(share, forms.sole_atom(unit)) for share, unit in group.pieces()]
        scale = fmpq(lcm(*(int(share.q) for share, _ in pieces)), gcd(*(int(share.p) for share, _ in pieces)))
        product = forms.field.one
        for share, atom in pieces:
            if atom is None or atom.inner is None or abs(share * scale) > _MAX_STEPS:
                return False
            product *= atom.inner ** int(share * scale)
        if product != 1:
            return False
    return True


def _calls(forms: NormalForm, element: Element, *heads: str) -> list[tuple[int, str, list[Element]]]:
    atoms = ((index, forms.atoms[index]) for index in element.generators)
    return [
        (index, atom.term.head, [forms.of(arg) for arg in atom.term.args])
        for index, atom in atoms
        if atom.kind == "plain" and atom.term.head in heads
    ]


class _Gamma(NamedTuple):
    """A generator that is `polygamma(order, x)`, or with no order `gamma(x)`."""

    generator: int
    order: Element | None
    x: Element


def _gammas(forms: NormalForm, element: Element) -> list[_Gamma]:
    found = []
    for index, _, args in _calls(forms, element, "gamma", "polygamma"):
        match args:
            case [x]:
                found.append(_Gamma(index, None, x))
            case [order, x]:
                found.append(_Gamma(index, order, x))
    return found


def _moving_part(argument: Element) -> Element:
    return argument - argument.constant_term


def _raised(forms: NormalForm, element: Element) -> dict[int, Element]:
    """Each reciprocal gamma in terms of the highest that differs from it by whole steps."""
    calls = _calls(forms, element, "rgamma")
    values = {}
    for index, _, (x,) in calls:
        steps, top = max(((other - x).integer or 0, i) for i, _, (other,) in calls)
        if 0 < steps <= _MAX_STEPS:
            values[index] = forms.product(x + j for j in range(steps)) * forms.field.generator(top)
    return values


def multiplied(forms: NormalForm, element: Element) -> dict[int, Element]:
    """Gamma and polygamma at n*z, in terms of their values at z + j/n, when both multiples of z occur."""
    calls = _gammas(forms, element)
    values = {}
    for index, order, x in calls:
        moving = _moving_part(x)
        if order is None and (value := x.rational) is not None and value.q % 4 == 2:
            values[index] = forms.formula("2**(1 - 2*x)*sqrt(pi)*gamma(2*x)/gamma(x + 1/2)", x=x)
        ratios = [] if moving.is_zero else [(_moving_part(other.x) / moving).rational for other in calls]
        n = lcm(*(int(ratio.q) for ratio in ratios if ratio is not None))
        if not 1 < n <= _MAX_MULTIPLIER or (order is not None and order.integer is None):
            continue
        points = [(x + j) / n for j in range(n)]
        if order is None:
            scale = forms.formula("(2*pi)**((1 - n)/2)*n**(x - 1/2)", n=n, x=x)
            values[index] = scale * forms.product(forms.formula("gamma(x)", x=point) for point in points)
        else:
            logarithm = forms.formula("log(n)", n=n)
            parts = (forms.formula("polygamma(m, x)/n**(m + 1)", m=order, x=point, n=n) for point in points)
            values[index] = sum(parts, logarithm if order == 0 else forms.field.zero)
    return values


def reflected(forms: NormalForm, element: Element) -> dict[int, Element]:
    """Gamma and digamma at z, in terms of their values at 1 - z, for one of each such pair that occurs."""
    calls = _gammas(forms, element)
    values = {}
    for place, (index, order, x) in enumerate(calls):
        alike = (other for other in calls[:place] if (other.order is None) == (order is None))
        partnered = any((x + other.x).integer is not None for other in alike)
        if partnered and forms.follows("x not in Integers", x=x):
            if order is None:
                values[index] = forms.formula("pi/(sin(pi*x)*gamma(1 - x))", x=x)
            elif order == 0:
                values[index] = forms.formula("polygamma(0, 1 - x) - pi*cot(pi*x)", x=x)
            elif order == 1:
                values[index] = forms.formula("pi**2/sin(pi*x)**2 - polygamma(1, 1 - x)", x=x)
    return values


def _exponentials(forms: NormalForm, element: Element) -> dict[int, Element]:
    calls = _calls(forms, element, *_EXPONENTIALS)
    return {index: forms.formula(_EXPONENTIALS[head], x=x) for index, head, (x,) in calls}


def _vanishes_at_root_of_unity(forms: NormalForm, polynomial: Element) -> bool:
    """Write `I` and square roots of small primes as polynomials in z = exp(I*pi/GRAIN), and reduce."""
    order = 2 * GRAIN
    grained = [index for index in polynomial.generators if forms.field.grains[index] == GRAIN]
    turns = [i for i in grained if not forms.atoms[i].real and forms.atoms[i].inner == forms.i * forms.pi]
    if not turns:
        return False
    z = fmpq_poly([0, 1])
    turn = min(turns)
    images = {turn: (1, z)}
    for index in polynomial.generators:
        atom = forms.atoms[index]
        if atom.term == IMAGINARY_UNIT:
            images[index] = 1, z ** (order // 4)
        elif index in grained and atom.kind == "root" and atom.term.integer in (2, 3, 5, 7):
            images[index] = GRAIN // 2, _square_root(atom.term.integer, order)
    groups: dict[tuple[tuple[int, int], ...], fmpq_poly] = {}
    for coefficient, monomial in polynomial.monomials():
        image, rest = fmpq_poly([coefficient]), dict(monomial)
        for index, (stride, value) in images.items():
            count, rest[index] = divmod(rest.get(index, 0), stride)
            image = image.left_shift(count % order) if index == turn else image * value**count
        key = tuple(sorted(rest.items()))
        groups[key] = groups.get(key, fmpq_poly()) + image
    minimal = fmpq_poly(fmpz_poly.cyclotomic(order))
    return all((group % minimal).is_zero() for group in groups.values())


def _square_root(prime: int, order: int) -> fmpq_poly:
    """The positive square root, as a Gauss sum in a primitive root of unity of the given order."""
    z = fmpq_poly([0, 1])
    if prime == 2:
        return z ** (order // 8) + z ** (7 * order // 8)
    assert gcd(order, prime) == prime
    total = sum((z ** (k * order // prime) * fmpz(k).jacobi(prime) for k in range(1, prime)), fmpq_poly())
    return total if prime % 4 == 1 else -total * z ** (order // 4)
