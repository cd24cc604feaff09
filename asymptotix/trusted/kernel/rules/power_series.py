"""Tables of classical power series and Fourier integrals."""

from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.statements import Rewrite
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, ONE, ZERO, Term, make, substitute, symbol

MAX_DEGREE = 12


@dataclass(frozen=True)
class PowerSeries:
    """The sum of `coefficient*z**k` over k from `first` to `last`, which is analytic in z under the conditions."""

    title: str
    coefficient: str
    value: str
    conditions: str
    first: str = "0"
    last: str = "oo"


SERIES = {
    "geometric": PowerSeries("the geometric series", "1", "1/(1 - z)", "-1 < z < 1"),
    "exponential": PowerSeries("the exponential series", "1/factorial(k)", "exp(z)", ""),
    "logarithm": PowerSeries("the logarithmic series", "1/k", "-log(1 - z)", "-1 < z < 1", first="1"),
    "polylogarithm": PowerSeries("the polylogarithm", "k**(-a)", "polylog(a, z)", "-1 < z < 1", first="1"),
    "harmonic": PowerSeries("the series of harmonic numbers", "harmonic(k)", "-log(1 - z)/(1 - z)", "-1 < z < 1", "1"),
    "negative-binomial": PowerSeries(
        "the binomial series", "gamma(a + k)/(gamma(a)*factorial(k))", "(1 - z)**(-a)", "a > 0, -1 < z < 1"
    ),
    "binomial": PowerSeries("the binomial theorem", "binomial(a, k)", "(1 + z)**a", "a in Integers, a >= 0", last="a"),
    "newton": PowerSeries("Newton's binomial series", "binomial(a, k)", "(1 + z)**a", "-1 < z < 1"),
    "central": PowerSeries(
        "the series of central binomial coefficients", "binomial(2*k, k)", "1/sqrt(1 - 4*z)", "-1/4 < z < 1/4"
    ),
    "tree": PowerSeries("the tree function", "k**(k - 1)/factorial(k)", "-LambertW(-z)", "-1/E < z < 1/E", first="1"),
    "mappings": PowerSeries("the series of mappings", "k**k/factorial(k)", "1/(1 + LambertW(-z))", "-1/E < z < 1/E"),
    "cosh": PowerSeries("the series of cosh", "1/factorial(2*k)", "cosh(sqrt(z))", "z > 0"),
    "sinh": PowerSeries("the series of sinh", "1/factorial(2*k + 1)", "sinh(sqrt(z))/sqrt(z)", "z > 0"),
}


@rule
def power_series(scope: Scope, name: str, parameter: Term, point: Term, degree: int, index: Term) -> Rewrite:
    """A series of the table, with each term multiplied by `k**degree`, which applies `z*d/dz` so many times."""
    if name not in SERIES or not 0 <= degree <= MAX_DEGREE:
        raise NoAnswer("the table has no such series")
    series, z = SERIES[name], symbol("z")
    scope.require_fresh(index, (parameter, point))
    require_real(scope, parameter, point)
    scope.require(*conditions(series.conditions, a=parameter, z=point), purpose=f"for {series.title} to converge")
    value = formula(series.value)
    for _ in range(degree):
        value = z * differentiate(value, z)
    values = {"a": parameter, "z": point, "k": index}
    summand = (index**degree if degree else ONE) * formula(series.coefficient, **values) * point**index
    scope.say("This is {}.", f"{series.title}, differentiated" if degree else series.title)
    binder = make("Sum", summand, index, formula(series.first), formula(series.last, **values))
    return Rewrite(binder, substitute(value, values))


# The integrals over t > 0 of even functions of t, for every real a.
FOURIER = {
    "gaussian": ("exp(-t**2)*cos(a*t)", "sqrt(pi)*exp(-a**2/4)/2"),
    "cauchy": ("cos(a*t)/(1 + t**2)", "pi*exp(-Abs(a))/2"),
    "cauchy-slope": ("t*sin(a*t)/(1 + t**2)", "pi*sign(a)*exp(-Abs(a))/2"),
    "cauchy-squared": ("cos(a*t)/(1 + t**2)**2", "pi*(1 + Abs(a))*exp(-Abs(a))/4"),
    "secant": ("cos(a*t)/cosh(t)", "pi/(2*cosh(pi*a/2))"),
    "cosecant": ("sin(a*t)/sinh(t)", "pi*tanh(pi*a/2)/2"),
}


@rule
def fourier(scope: Scope, name: str, scale: Term, frequency: Term, t: Term, whole_line: bool) -> Rewrite:
    """A classical Fourier integral, with its variable scaled by a positive factor."""
    if name not in FOURIER:
        raise NoAnswer("the table has no such integral")
    scope.require_fresh(t, (scale, frequency))
    scope.require(*conditions("k > 0, w <= w", k=scale, w=frequency))
    body, value = (formula(text, t=scale * t, a=frequency / scale) for text in FOURIER[name])
    scope.say("This is a classical Fourier integral.")
    integral = make("Integral", body, t, MINUS_INFINITY if whole_line else ZERO, INFINITY)
    return Rewrite(integral, value * (2 if whole_line else 1) / scale)
