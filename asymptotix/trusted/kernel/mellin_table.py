"""The base Mellin transforms. Each entry is a theorem about a family of functions, with its conditions.

`reach` and `absolute` are explained at `Transform`. They are the whole plane for a function that has a complete
expansion in powers and logarithms at 0 and at infinity, or is smaller there than every power.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import factorial

from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, at, symbol

Pair = tuple[Term, Term]
_PLANE = ("-oo", "oo")


@dataclass(frozen=True)
class Entry:
    """`member(function, transform, k)` gives the k-th further member of the family, which has the same strip, unless
    the strip mentions k."""

    title: str
    parameters: str
    function: str
    transform: str
    strip: tuple[str, str]
    conditions: str = ""
    reach: tuple[str, str] = _PLANE
    absolute: tuple[str, str] = _PLANE
    regular: bool = True
    member: Callable[[Term, Term, int], Pair] | None = None

    @property
    def names(self) -> list[str]:
        return self.parameters.split(", ") if self.parameters else []


def _differentiated(factor: str, name: str) -> Callable[[Term, Term, int], Pair]:
    """Differentiation under the integral sign, in a parameter whose derivative multiplies the function by `factor`."""

    def member(function: Term, transform: Term, order: int) -> Pair:
        return function * formula(factor) ** order, differentiate(transform, symbol(name), order)

    return member


def _quadratic_power(function: Term, transform: Term, order: int) -> Pair:
    """Differentiation under the integral sign in c."""
    function = formula("(-2*x)**k*factorial(k)/(1 + 2*c*x + x**2)**(k + 1)", k=order)
    return function, differentiate(transform, symbol("c"), order)


def _geometric_power(divisor: str) -> Callable[[Term, Term, int], Pair]:
    """The binomial series, term by term: its n-th coefficient is a polynomial in n + a, whose powers shift s."""

    def member(function: Term, transform: Term, order: int) -> Pair:
        s, coefficients = symbol("s"), [ONE]
        for j in range(1, order + 1):
            lower = [c * formula("j - a", j=j) for c in coefficients]
            coefficients = [add(a, b) for a, b in zip([*lower, ZERO], [ZERO, *coefficients], strict=True)]
        front, series = transform.factors
        shifted = add(*(c * at(series, s, s - i) for i, c in enumerate(coefficients)))
        return function / formula(divisor) ** order, front * shifted / factorial(order)

    return member


# fmt: off
TABLE = {
    "exponential": Entry("Euler's gamma integral", "", "exp(-x)", "gamma(s)", ("0", "oo")),
    "pole": Entry("the beta integral over the half-line", "", "1/(1 + x)", "pi/sin(pi*s)", ("0", "1")),
    "beta-line": Entry("the beta integral over the half-line", "a", "(1 + x)**(-a)", "gamma(s)*gamma(a - s)/gamma(a)",
                       ("0", "a"), "a > 0", member=_differentiated("-log(1 + x)", "a")),
    "beta": Entry("the beta integral", "b", "Abs(1 - x)**(b - 1)*Heaviside(1 - x)", "gamma(s)*gamma(b)/gamma(s + b)",
                  ("0", "oo"), "b > 0", regular=False, member=_differentiated("log(Abs(1 - x))", "b")),
    "quadratic": Entry("the integral of a quadratic denominator", "c", "1/(1 + 2*c*x + x**2)",
                       "pi*sin((1 - s)*acos(c))/(sqrt(1 - c**2)*sin(pi*s))", ("0", "2"), "-1 < c < 1",
                       member=_quadratic_power),
    "real-quadratic": Entry("the integral of a quadratic denominator", "c", "1/(1 + 2*c*x + x**2)",
                            "pi*sinh((1 - s)*acosh(c))/(sqrt(c**2 - 1)*sin(pi*s))", ("0", "2"), "c > 1",
                            member=_quadratic_power),
    "power-ratio": Entry("the difference of two principal values", "a", "(1 - x**a)/(1 - x)",
                         "pi*(cot(pi*s) - cot(pi*(s + a)))", ("0", "1 - a"), "0 < a < 1", regular=False),
    "bose": Entry("the integral for Hurwitz's zeta function", "a", "exp(-a*x)/(1 - exp(-x))", "gamma(s)*zeta(s, a)",
                  ("k + 1", "oo"), "a > 0", member=_geometric_power("1 - exp(-x)")),
    "fermi": Entry("the integral for the alternating zeta function", "a", "exp(-a*x)/(1 + exp(-x))",
                   "gamma(s)*(2**(-s)*zeta(s, a/2) - 2**(-s)*zeta(s, (a + 1)/2))", ("0", "oo"), "a > 0",
                   member=_geometric_power("1 + exp(-x)")),
    "log-bose": Entry("the logarithmic series, term by term", "", "log(1 - exp(-x))", "-gamma(s)*zeta(s + 1)", ("0",
                      "oo")),
    "log-fermi": Entry("the alternating logarithmic series, term by term", "", "log(1 + exp(-x))",
                       "gamma(s)*(1 - 2**(-s))*zeta(s + 1)", ("0", "oo")),
    "fugacity": Entry("the integral for the polylogarithm", "z", "z/(exp(x) - z)", "gamma(s)*polylog(s, z)", ("0",
                      "oo"),
                      "z < 1", reach=("0", "oo")),
    "logarithm": Entry("the beta integral, by parts", "", "log(1 + x)", "pi/(s*sin(pi*s))", ("-1", "0")),
    "arctangent": Entry("the beta integral, by parts", "", "atan(x)", "-pi/(2*s*cos(pi*s/2))", ("-1", "0")),
    "half-pole": Entry("the integral for the digamma function", "", "Heaviside(1 - x)/(1 + x)",
                       "(polygamma(0, (s + 1)/2) - polygamma(0, s/2))/2", ("0", "oo"), regular=False),
    "half-log-ratio": Entry("the integral for the trigamma function", "", "Heaviside(1 - x)*log(x)/(x - 1)",
                            "polygamma(1, s)", ("0", "oo"), regular=False),
    "damped-sine": Entry("the gamma integral on a ray", "b", "exp(-x)*sin(b*x)",
                         "gamma(s)*sin(s*atan(b))*(1 + b**2)**(-s/2)", ("-1", "oo"), "b <= b"),
    "damped-cosine": Entry("the gamma integral on a ray", "b", "exp(-x)*cos(b*x)",
                           "gamma(s)*cos(s*atan(b))*(1 + b**2)**(-s/2)", ("0", "oo"), "b <= b"),
    "sine": Entry("the gamma integral on the imaginary axis", "", "sin(x)", "gamma(s)*sin(pi*s/2)", ("-1", "1"),
                  reach=("-oo", "1"), absolute=("-oo", "0")),
    "cosine": Entry("the gamma integral on the imaginary axis", "", "cos(x)", "gamma(s)*cos(pi*s/2)", ("0", "1"),
                    reach=("-oo", "1"), absolute=("-oo", "0")),
    "log-normal": Entry("the Gaussian integral", "", "exp(-log(x)**2)", "sqrt(pi)*exp(s**2/4)", _PLANE),
    "log-ratio": Entry("the integral of a logarithm over a pole", "", "log(x)/(x - 1)", "pi**2/sin(pi*s)**2", ("0",
                       "1"),
                       regular=False),
    "log-distance": Entry("the integral of a logarithmic singularity", "", "log(Abs(1 - x))", "pi*cot(pi*s)/s",
                          ("-1", "0"), regular=False),
    "log-power": Entry("Euler's gamma integral in the logarithm", "a", "Abs(log(x))**(a - 1)*Heaviside(1 - x)",
                       "gamma(a)*s**(-a)", ("0", "oo"), "a > 0", reach=("0", "oo"), regular=False),
    "hyperbola": Entry("the beta integral on a hyperbola", "a", "(x + sqrt(1 + x**2))**(-a)",
                       "2**(-s - 1)*a*gamma(s)*gamma((a - s)/2)/gamma((a + s)/2 + 1)", ("0", "a"), "a > 0"),
    "hyperbola-slope": Entry("the beta integral on a hyperbola", "a", "(x + sqrt(1 + x**2))**(-a)/sqrt(1 + x**2)",
                             "2**(-s)*gamma(s)*gamma((1 + a - s)/2)/gamma((1 + a + s)/2)", ("0", "a + 1"), "a > -1"),
    "exponential-head": Entry("the incomplete gamma integral", "a", "exp(-a*x)*Heaviside(1 - x)",
                              "a**(-s)*lowergamma(s, a)", ("0", "oo"), "a > 0", regular=False),
    "exponential-tail": Entry("the incomplete gamma integral", "a", "exp(-a*x)*Heaviside(x - 1)",
                              "a**(-s)*uppergamma(s, a)", _PLANE, "a > 0", regular=False),
    "exponential-pole": Entry("the integral for the incomplete gamma function", "a", "exp(-a*x)/(1 + x)",
                              "exp(a)*gamma(s)*uppergamma(1 - s, a)", ("0", "oo"), "a > 0"),
    "two-exponentials": Entry("the integral for the Bessel function K", "a", "exp(-a*x - a/x)", "2*besselk(s, 2*a)",
                              _PLANE, "a > 0"),
    "erfc": Entry("the moments of the Gaussian tail", "", "erfc(x)", "gamma((s + 1)/2)/(s*sqrt(pi))", ("0", "oo")),
    "scaled-erfc": Entry("the transform of Mills' ratio", "", "exp(x**2)*erfc(x)", "gamma(s/2)/(2*cos(pi*s/2))",
                         ("0", "1")),
    "upper-gamma": Entry("the moments of the incomplete gamma function", "a", "uppergamma(a, x)", "gamma(s + a)/s",
                         ("Max(0, -a)", "oo"), "a <= a"),
    "scaled-upper-gamma": Entry("the transform of the scaled incomplete gamma function", "a", "exp(x)*uppergamma(a, x)",
                                "gamma(s)*gamma(s + a)*gamma(1 - a - s)/gamma(1 - a)", ("Max(0, -a)",
                                "1 - a"), "a < 1"),
    "sine-integral": Entry("the transform of the sine integral", "", "pi/2 - Si(x)", "gamma(s)*sin(pi*s/2)/s",
                           ("0", "2"), reach=("-oo", "2"), absolute=("-oo", "1")),
    "cosine-integral": Entry("the transform of the cosine integral", "", "Ci(x)", "-gamma(s)*cos(pi*s/2)/s",
                             ("0", "2"), reach=("-oo", "2"), absolute=("-oo", "1")),
    "bessel-j": Entry("Weber's integral", "n", "besselj(n, x)", "2**(s - 1)*gamma((n + s)/2)*rgamma((n - s)/2 + 1)",
                      ("-n", "3/2"), "n > -1", reach=("-oo", "3/2"), absolute=("-oo", "1/2")),
    "bessel-y": Entry("the transform of the Bessel function Y", "n", "bessely(n, x)",
                      "-2**(s - 1)*gamma((s + n)/2)*gamma((s - n)/2)*cos(pi*(s - n)/2)/pi", ("Abs(n)", "3/2"),
                      "-3/2 < n < 3/2", reach=("-oo", "3/2"), absolute=("-oo", "1/2")),
    "bessel-jj": Entry("the Weber-Schafheitlin integral", "m, n", "besselj(m, x)*besselj(n, x)",
                       "2**(s - 1)*gamma(1 - s)*gamma((m + n + s)/2)*rgamma((m - n - s)/2 + 1)"
                       "*rgamma((n - m - s)/2 + 1)*rgamma((m + n - s)/2 + 1)", ("-m - n", "1"),
                       "m > -1, n > -1, m + n > -1", reach=("-oo", "2"), absolute=("-oo", "1")),
    "bessel-k": Entry("the moments of the Bessel function K", "n", "besselk(n, x)",
                      "2**(s - 2)*gamma((s - n)/2)*gamma((s + n)/2)", ("Abs(n)", "oo"), "n <= n"),
    "bessel-kk": Entry("the moments of a product of Bessel functions K", "m, n", "besselk(m, x)*besselk(n, x)",
                       "2**(s - 3)*gamma((s + m + n)/2)*gamma((s + m - n)/2)*gamma((s - m + n)/2)*gamma((s - m - n)/2)"
                       "/gamma(s)", ("Abs(m) + Abs(n)", "oo"), "m <= m, n <= n"),
    "damped-bessel-k": Entry("the transform of a damped Bessel function K", "n", "exp(-x)*besselk(n, x)",
                             "sqrt(pi)*2**(-s)*gamma(s - n)*gamma(s + n)/gamma(s + 1/2)", ("Abs(n)", "oo"), "n <= n"),
    "scaled-bessel-k": Entry("the transform of the scaled Bessel function K", "n", "exp(x)*besselk(n, x)",
                             "cos(pi*n)*2**(-s)*gamma(s - n)*gamma(s + n)*gamma(1/2 - s)/sqrt(pi)", ("Abs(n)", "1/2"),
                             "-1/2 < n < 1/2"),
    "scaled-bessel-i": Entry("the transform of the scaled Bessel function I", "n", "exp(-x)*besseli(n, x)",
                             "2**(-s)*gamma(s + n)*gamma(1/2 - s)*rgamma(1 + n - s)/sqrt(pi)", ("-n",
                             "1/2"), "n > -1/2"),
    "lambert": Entry("the transform of Lambert's W function", "", "LambertW(x)", "(-s)**(-s)*gamma(s)/s", ("-1", "0"),
                     reach=("-oo", "0")),
    "lambert-power": Entry("the transform of a power of Lambert's W function", "a", "LambertW(x)**a",
                           "a*(-s)**(-s - a - 1)*gamma(s + a)", ("-a", "0"), "a > 0", reach=("-a", "0")),
    "polylogarithm": Entry("Ramanujan's master theorem for the polylogarithm", "n", "polylog(n, -x)",
                           "pi*(-s)**(-n)/sin(pi*s)", ("-1", "0"), "n <= n", reach=("-oo", "0")),
    "digamma": Entry("Ramanujan's master theorem for the digamma function", "", "polygamma(0, 1 + x) + EulerGamma",
                     "-pi*zeta(1 - s)/sin(pi*s)", ("-1", "0")),
    "polygamma": Entry("Ramanujan's master theorem for the polygamma function", "n", "polygamma(n, 1 + x)",
                       "(-1)**(n + 1)*gamma(s)*gamma(n + 1 - s)*zeta(n + 1 - s)", ("0", "n"), "n in Integers, n >= 1"),
    "sawtooth": Entry("the integral for zeta in the critical strip", "", "frac(x)", "zeta(-s)/s", ("-1", "0"),
                      reach=("-oo", "0"), regular=False),
}
# fmt: on
