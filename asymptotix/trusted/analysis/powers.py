"""Exponentials, logarithms, powers and absolute values in normal form.

A positive base gives `b**e == exp(e*log(b))`. A logarithm splits over positive factors, an exponential over the
monomials of its exponent, and `exp(r*log(p))` is a root of p when r is rational. One generator, the GRAIN-th root,
serves for all the usual rational powers of an atom.
"""

from __future__ import annotations

from flint import fmpq, fmpz

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.language import arguments_of
from asymptotix.trusted.analysis.normal_form import Atom, Identities, NormalForm
from asymptotix.trusted.analysis.trig_identities import parity, rotation
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import NEGATIVE, NONZERO, NULL, POSITIVE
from asymptotix.trusted.language.terms import make

GRAIN = 5040
_MAX_TESTED_BITS = 4096  # FLINT tests whether a cofactor is prime, which can take minutes for a longer one
_SMALL_BITS = 16
_SMALL_PRIMES = fmpz.primorial_ui(1 << _SMALL_BITS)  # type: ignore[arg-type]
_MAX_SHARE = 1000  # larger multiples of an exponent get generators of their own, to keep degrees small
_MAX_BITS = 1 << 20
_MAX_EXPANSION = 20_000


def _grain_and_count(share: fmpq) -> tuple[int, int]:
    grain = GRAIN if GRAIN % share.q == 0 else int(share.q)
    return grain, int((share * grain).p)


def _is_small(share: fmpq) -> bool:
    return abs(share) <= _MAX_SHARE and share.q <= GRAIN


def exp(forms: NormalForm, exponent: Element) -> Element:
    return forms.product(_exp_of_piece(forms, share, unit) for share, unit in exponent.pieces())


def _exp_of_piece(forms: NormalForm, share: fmpq, unit: Element) -> Element:
    atom = forms.sole_atom(unit)
    if atom and atom.kind == "log" and atom.inner is not None and _is_small(share):
        return _root(forms, atom.inner, share)
    if atom and atom.term.head == "LambertW" and share.q == 1 and _is_small(share):
        argument = forms.of(arguments_of(atom.term)["x"])
        if not forms.context.signs(argument) & NULL:
            return (argument / unit) ** int(share.p)
    real = forms.is_real(unit)
    if not real and (turned := rotation(forms, share, unit / forms.i)) is not None:
        return turned
    if not _is_small(share):
        unit, share = unit * abs(share), share / abs(share)
    grain, count = _grain_and_count(share)
    return forms.field.generator(forms.index(Atom(make("exp", forms.term(unit)), "exp", unit, real), grain), count)


def _root(forms: NormalForm, base: Element, share: fmpq) -> Element:
    """A rational power of a nonnegative polynomial, which is nonzero if the power is negative."""
    whole = int(share.floor())
    if share == whole:
        return _integer_power(forms, base, whole)
    grain, count = _grain_and_count(share - whole)
    index = forms.index(Atom(forms.expanded(base), "root", base), grain, (grain, base))
    return _integer_power(forms, base, whole) * forms.field.generator(index, count)


def _is_cheap_power(base: Element, exponent: int) -> bool:
    height = max((coefficient.height_bits() for coefficient, _ in base.monomials()), default=0)
    if base.length <= 1:
        return abs(exponent) * (height - 1) <= _MAX_BITS and (abs(exponent) <= _MAX_BITS or not base.generators)
    if abs(exponent) <= 2:
        return True
    by_terms, by_degree = fmpz.bin_uiui, (abs(exponent) * base.length) ** len(base.generators)
    return abs(exponent) <= _MAX_SHARE and (
        min(by_terms(abs(exponent) + base.length - 1, base.length - 1), by_degree) <= _MAX_EXPANSION
    )


def _integer_power(forms: NormalForm, base: Element, exponent: int) -> Element:
    if base.rational in (0, 1, -1) and abs(exponent) > 2:
        exponent = (2 - exponent % 2) * (1 if exponent > 0 else -1)
    return base**exponent if _is_cheap_power(base, exponent) else forms.atom("pow", base, exponent)


def _divided_out(whole: fmpz, divisor: fmpz) -> tuple[fmpz, int]:
    """What is left after dividing as often as is exact, and how often that is."""
    if whole % divisor:
        return whole, 0
    rest, squares = _divided_out(whole // divisor, divisor * divisor)
    return (rest, 2 * squares + 1) if rest % divisor else (rest // divisor, 2 * squares + 2)


def _factors_of(whole: fmpz) -> list[tuple[fmpz, int]]:
    if whole.bit_length() <= 100:
        return whole.factor()
    if whole.bit_length() <= _MAX_TESTED_BITS:
        return whole.factor_smooth(_SMALL_BITS, 0)
    charge(whole.bit_length() // 8)
    found = []
    for prime, _ in whole.gcd(_SMALL_PRIMES).factor_smooth(_SMALL_BITS, 0):
        whole, count = _divided_out(whole, prime)
        found.append((prime, count))
    return found if whole == 1 else [*found, (whole, 1)]


def _prime_powers(value: fmpq) -> list[tuple[fmpz, int]]:
    """A positive rational as a product of powers, of primes as far as is cheap."""
    return [
        (prime, side * int(count))
        for whole, side in ((value.p, 1), (value.q, -1))
        for prime, count in _factors_of(whole)
    ]


def surd_parts(forms: NormalForm, polynomial: Element) -> tuple[Element, Element] | None:
    """a and b, if the polynomial is a + b, where only b has the latest of its roots, as a square root."""
    roots = [index for index in polynomial.generators if forms.atoms[index].kind == "root"]
    if roots:
        latest = max(roots)
        parts, grain = polynomial.coefficients([latest]), forms.field.grains[latest]
        if set(parts) == {(0,), (grain // 2,)} and grain % 2 == 0:
            return parts[0,], polynomial - parts[0,]
    return None


def _without_cancellation(forms: NormalForm, factor: Element, count: int) -> list[tuple[Element, int]]:
    """A power of `sqrt(p) - q`, as powers of `p - q**2` and `sqrt(p) + q`, so that conjugates share their atoms."""
    parts = surd_parts(forms, factor)
    if parts is None or {forms.context.signs(part) for part in parts} != {POSITIVE, NEGATIVE}:
        return [(factor, count)]
    plain, surd = parts
    conjugate = plain - surd
    constant, monomial, polynomials = (factor * conjugate).factors()
    if monomial or constant == 0 or (abs(constant) != 1 and polynomials):
        return [(factor, count)]
    polynomials += [(forms.field.constant(fmpq(prime)), power) for prime, power in _prime_powers(abs(constant))]
    return [(conjugate * (constant / abs(constant)), -count), *((p, power * count) for p, power in polynomials)]


def _magnitudes(forms: NormalForm, element: Element, sign: int) -> list[tuple[Element, fmpq]]:
    """Nonnegative polynomials with exponents, whose product is |element|. `sign` is what is known of its sign."""
    if element.is_zero or not forms.is_real(element):
        raise NoAnswer(f"cannot take {forms.term(element)} as a positive real number")
    constant, monomial, polynomials = element.factors()
    field, signs_of = forms.field, forms.context.signs
    found = [(field.constant(fmpq(prime)), fmpq(count)) for prime, count in _prime_powers(abs(constant))]
    # Factors of unknown sign stay together. If no other factor can vanish, the sign of the whole gives theirs.
    orientation, inferable = (1 if constant > 0 else -1), sign in (POSITIVE, POSITIVE | NULL)
    for index, count in monomial.items():
        atom = forms.atoms[index]
        if atom.kind == "root" and atom.inner is not None:
            inferable &= sign == POSITIVE or count < 0 or not signs_of(atom.inner) & NULL
            found.append((atom.inner, fmpq(count, field.grains[index])))
        elif atom.kind == "exp":
            found.append((field.generator(index), fmpq(count)))
        else:
            polynomials.append((field.generator(index), count))
    polynomials = [pair for factor, count in polynomials for pair in _without_cancellation(forms, factor, count)]
    odd = []
    for factor, count in polynomials:
        signs = signs_of(factor)
        inferable &= (
            sign == POSITIVE or count < 0 or not signs & NULL or (signs & NONZERO == NONZERO and count % 2 == 1)
        )
        if signs & NONZERO != NONZERO:
            flip = -1 if signs & NEGATIVE else 1
            found.append((factor * flip, fmpq(count)))
            orientation *= flip ** (count % 2)
        elif count % 2:
            odd.append((factor, count))
        else:
            found.append((_modulus(forms, factor), fmpq(count)))
    if not inferable:
        return found + [(_modulus(forms, factor), fmpq(count)) for factor, count in odd]
    if len(odd) == 1:
        ((factor, count),) = odd
        return [*found, (factor * orientation, fmpq(count))]
    found += [(_modulus(forms, factor), fmpq(count - 1)) for factor, count in odd if count != 1]
    return [*found, (forms.product(factor for factor, _ in odd) * orientation, fmpq(1))] if odd else found


def _modulus(forms: NormalForm, factor: Element) -> Element:
    return forms.opaque(make("Abs", forms.expanded(factor)), relation=(2, factor * factor))


def _exponent_of(forms: NormalForm, base: Element) -> Element | None:
    """m, if the polynomial is a generator `exp(m)`."""
    match base.generators:
        case [index] if forms.atoms[index].kind == "exp" and base == forms.field.generator(index):
            inner = forms.atoms[index].inner
            return None if inner is None else inner / forms.field.grains[index]
    return None


def log(forms: NormalForm, positive: Element) -> Element:
    total = forms.field.zero
    for base, count in _magnitudes(forms, positive, POSITIVE):
        logarithm = _exponent_of(forms, base)
        if logarithm is None:
            logarithm = forms.field.generator(forms.index(Atom(make("log", forms.expanded(base)), "log", base)))
        total += logarithm * count
    return total


def _power_of_magnitude(forms: NormalForm, element: Element, share: fmpq, sign: int) -> Element:
    result = forms.field.one
    for base, count in _magnitudes(forms, element, sign):
        exponent = _exponent_of(forms, base)
        result *= _root(forms, base, count * share) if exponent is None else exp(forms, exponent * (count * share))
    return result


def absolute(forms: NormalForm, element: Element) -> Element:
    signs = forms.context.signs(element)
    if signs & NONZERO != NONZERO:
        return -element if signs & NEGATIVE else element
    return _power_of_magnitude(forms, element, fmpq(1), signs)


def power(forms: NormalForm, base: Element, exponent: Element) -> Element | None:
    whole, share = exponent.integer, exponent.rational
    if whole is not None and (_is_cheap_power(base, whole) or base.rational in (0, 1, -1)):
        return _integer_power(forms, base, whole)
    if base.is_zero:
        return base if forms.context.signs(exponent) == POSITIVE else None
    signs = forms.context.signs(base)
    if share is not None and whole is None and _is_small(share):
        return _power_of_magnitude(forms, base, share, POSITIVE if share < 0 or not signs & NULL else POSITIVE | NULL)
    if signs == POSITIVE:
        return exp(forms, exponent * log(forms, base))
    if signs == NEGATIVE and forms.context.is_integer(exponent):
        return parity(forms, exponent) * exp(forms, exponent * log(forms, -base))
    shift = int(exponent.constant_term)
    if shift and whole is None and abs(shift) <= _MAX_SHARE:
        rest = exponent - shift
        if not signs & NULL or (shift > 0 and forms.follows("e >= 0", e=rest)):
            return _integer_power(forms, base, shift) * forms.atom("pow", base, rest)
    return None


def floor(forms: NormalForm, element: Element) -> Element:
    context = forms.context
    whole = sum(
        (unit * int(share.floor()) for share, unit in element.pieces() if context.is_integer(unit)), 0 * element
    )
    rest = element - whole
    if rest.rational is not None or context.is_integer(rest):
        return whole + (0 if rest.rational is not None else rest)
    below = context.lower_bound(rest)
    for candidate in () if below is None else (int(below.floor()), int(below.floor()) + 1):
        if forms.follows("n <= x < n + 1", n=candidate, x=rest):
            return whole + candidate
    return whole + forms.atom("floor", rest)


def lambert(forms: NormalForm, x: Element, *branch: Element) -> Element | None:
    """`LambertW(y*exp(y)) == y` for y >= -1. The candidates for y are x less its exponentials, and multiples of
    a log."""
    _, monomial, _ = x.factors()
    exponentials = {i: count for i, count in monomial.items() if forms.atoms[i].kind == "exp"}
    logarithms = (forms.field.generator(i) for i in x.generators if forms.atoms[i].kind == "log")
    candidates = [x / forms.field.monomial(exponentials), *(y * k for y in logarithms for k in (1, -1, 2, 3))]
    return next(
        (y for y in candidates if not branch and y * exp(forms, y) == x and forms.follows("y >= -1", y=y)), None
    )


def real_part(forms: NormalForm, element: Element) -> Element | None:
    parts = forms.real_and_imaginary(element)
    if parts is None:
        return None
    real, _ = parts
    return real


IDENTITIES: Identities = {
    "exp": exp,
    "log": log,
    "pow": power,
    "Abs": absolute,
    "floor": floor,
    "LambertW": lambert,
    "re": real_part,
}
