"""A second opinion: the values of terms and of Mellin integrals, from mpmath alone."""

import operator
from fractions import Fraction

from mpmath import mp

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.terms import Term


class NoValue(Exception):
    """The term has no finite value here, or no real one although its arguments are real."""


def _power(base, exponent):
    return mp.power(base, int(exponent.real) if mp.isint(exponent) else exponent)


def _polylog(s, x):
    if x == 1:
        return mp.zeta(s) if s > 1 else mp.inf
    # Left of the cut, mpmath's formulas leave an imaginary rounding error.
    return mp.polylog(s, x).real if x < 1 and not mp.im(s) else mp.polylog(s, x)


def _polygamma(n, x):
    return mp.inf if mp.isnpint(x) else mp.psi(int(n), x)


def _hurwitz(s, a, order=0):
    return mp.inf if s == 1 or (mp.isnpint(a) and mp.re(s) > 0) else mp.zeta(s, a, int(order))


def _stieltjes(n, a=1):
    return mp.stieltjes(int(n), a) if mp.isnpint(-n) and not mp.isnpint(a) else mp.inf


def _lambert(x, branch=0):
    return -mp.one if mp.almosteq(x, -mp.exp(-1)) and branch in (0, -1) else mp.lambertw(x, int(branch))


_SAME_NAME = """exp log sin cos tan cot sec csc sinc sinh cosh tanh coth sech csch atan acot asin acos asinh acosh atanh
    sign floor frac re im gamma rgamma factorial digamma harmonic zeta erf erfc"""

FUNCTIONS = {
    **{(name, 1): getattr(mp, name) for name in _SAME_NAME.split()},
    **{(name, 2): getattr(mp, name) for name in ("beta", "expint", "besselj", "bessely", "besselk")},
    **{(name, 1): getattr(mp, name.lower()) for name in ("E1", "Ei", "Si", "Ci")},
    ("pow", 2): _power,
    ("besseli", 2): lambda n, x: mp.besseli(abs(n) if mp.isint(n) else n, x),
    ("xlogy", 2): lambda x, z: x and x * mp.log(z),
    ("Abs", 1): abs,
    ("Min", 2): min,
    ("Max", 2): max,
    ("Heaviside", 1): lambda x: mp.mpf(1 if x > 0 else 0 if x < 0 else 0.5),
    ("ceiling", 1): mp.ceil,
    ("loggamma", 1): mp.loggamma,
    ("binomial", 2): mp.binomial,
    ("polygamma", 2): _polygamma,
    ("trigamma", 1): lambda x: _polygamma(1, x),
    ("harmonic", 2): lambda x, m: mp.zeta(m) - _hurwitz(m, x + 1),
    ("zeta", 2): _hurwitz,
    ("zeta_derivative", 3): lambda n, s, a: _hurwitz(s, a, n),
    ("dirichlet_eta", 1): mp.altzeta,
    ("stieltjes", 1): _stieltjes,
    ("stieltjes", 2): _stieltjes,
    ("uppergamma", 2): lambda a, x: mp.gammainc(a, x),
    ("lowergamma", 2): lambda a, x: mp.gammainc(a, 0, x),
    ("LambertW", 1): _lambert,
    ("LambertW", 2): _lambert,
    ("polylog", 2): _polylog,
}
_CONSTANTS = {"pi": mp.pi, "E": mp.e, "EulerGamma": mp.euler, "Catalan": mp.catalan, "I": mp.j, "oo": mp.inf}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FOURIER_TERMS = 12


def as_number(item):
    if isinstance(item, str | Term):
        return value(item)
    return mp.mpf(item.numerator) / item.denominator if isinstance(item, Fraction) else mp.convert(item)


def value(term, /, **point):
    """The value of a term or a text at mpmath's working precision.

    An infinite sum is cut short, which suits only the Fourier series of periodic terms.
    """
    return _value(formula(term) if isinstance(term, str) else term, {k: as_number(v) for k, v in point.items()})


def _value(term, point):
    if term.value is not None:
        return mp.mpf(int(term.value.p)) / int(term.value.q)
    if not term.args:
        return point[term.name] if term.head == "symbol" else +_CONSTANTS[term.name]
    if term.head in ("Sum", "Product", "Integral"):
        body, variable = term.args[:2]
        first, last = (_value(end, point) for end in term.args[2:])

        def item(k):
            return _value(body, {**point, variable.name: mp.convert(k)})

        if term.head == "Integral":
            return mp.quad(item, [first, last])
        indices = range(int(first), int(first + _FOURIER_TERMS if mp.isinf(last) else last + 1))
        return (mp.fsum if term.head == "Sum" else mp.fprod)(map(item, indices))
    args = [_value(arg, point) for arg in term.args]
    if term.head in ("add", "mul"):
        return (mp.fsum if term.head == "add" else mp.fprod)(args)
    return call(term.head, *args)


def call(name, *args):
    try:
        result = mp.convert(FUNCTIONS[name, len(args)](*args))
    except (ValueError, ZeroDivisionError) as error:
        raise NoValue(f"{name}{args}") from error
    if not mp.isfinite(result) or (result.imag and not any(arg.imag for arg in args)):
        raise NoValue(f"{name}{args}")
    return result if result.imag else result.real


def close(found, wanted, digits=20):
    return abs(found - wanted) <= mp.mpf(10) ** -digits * max(1, abs(wanted))


def is_true(relation, /, **point):
    """Whether a relation holds at a point. Sides that agree to nearly the working precision count as equal."""
    left, right = value(relation.left, **point), value(relation.right, **point)
    if relation.op in ("in", "not in"):
        return close(left, mp.nint(left), mp.dps - 5) == (relation.op == "in")
    equal = close(left, right, mp.dps - 5)
    if relation.op in ("==", "!="):
        return equal == (relation.op == "==")
    return "=" in relation.op if equal else _COMPARISONS[relation.op](left, right)


def midpoint(ball):
    """The centre of an exact rational, or of a real or complex ball."""
    if hasattr(ball, "q"):
        return mp.mpf(int(ball.p)) / int(ball.q)
    real, imaginary = (mp.mpf(tuple(map(int, part.mid().man_exp()))) for part in (ball.real, ball.imag))
    return mp.mpc(real, imaginary) if imaginary else real


def mellin_integral(function, s, margin, mean=None):
    """The integral of `function(x)*x**(s - 1)` to about nine digits, where s is `margin` away from the strip's ends.

    A function that oscillates for ever about `mean` is blended smoothly into it, which changes the integral by less
    than that if no frequency is below 1. Then `margin` is that of the mean.
    """

    def blended(x):
        if mean is None or x < 2:
            return function(x)
        weight = mp.erfc((x - 48) / 9) / 2 if x < 96 else 0
        return (weight and weight * function(x)) + (1 - weight) * mean(x)

    def in_logarithm(u):
        # Subtracted terms cancel far out, and x - 1 does near u = 0.
        with mp.extraprec(20 + int(6 * abs(u)) + max(0, -mp.mag(u))):
            return blended(mp.exp(u)) * mp.exp(s * u)

    def half(*points):
        near = mp.quad(in_logarithm, points[:2], maxdegree=4)
        return near + mp.quad(in_logarithm, points[1:], method="gauss-legendre", maxdegree=3)

    with mp.workdps(18):
        far = max(30 / margin, 16)
        stops = [mp.mpf(0), *(mp.mpf(u) for u in (0.5, 2, 4, 8, 24, 64) if u < far), far]
        below = -half(*(-u for u in stops))
        if mean is None:
            return below + half(*stops)
        waves = mp.quad(lambda x: blended(x) * x ** (s - 1), range(1, 97), method="gauss-legendre", maxdegree=2)
        return below + waves + half(mp.log(96), *(u for u in stops if u > 5))
