"""Harmonic sums and integrals: superpositions of one function at many scales, whose transforms are products."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.evaluation import opened
from asymptotix.trusted.kernel.rules.sums import Weights
from asymptotix.trusted.kernel.rules.transforms import require_restriction, require_variables, simplified
from asymptotix.trusted.kernel.statements import Strip, Transform
from asymptotix.trusted.kernel.strips import image, intersection, require_below
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.terms import INFINITY, Term, at, fresh_symbol, make, number


def _common_strip(scope: Scope, kernel: Transform, other: Strip, what: str) -> Strip:
    strip = intersection(scope, kernel.strip, kernel.absolute, other)
    require_below(scope, strip.left, strip.right, f"for the {what} to converge absolutely")
    return strip


@rule
def harmonic_integral(
    scope: Scope, kernel: Given[Transform], weight: Given[Transform], mass: Term, breaks: tuple[Term, ...]
) -> Transform:
    """The integral of `g(t)*h(x*t)` over t has the transform `H(s)*G(1 - s)` where both converge absolutely (Fubini).

    It is continuous and O(x**-c) there if g or h is (dominated convergence). `mass` is the integral of g itself.
    """
    x, s = require_variables(scope, kernel, mass)
    require_restriction(scope, weight, mass, breaks)
    if (weight.variable, weight.argument) != (x, s) or not (kernel.regular or weight.regular):
        raise NoAnswer("the kernel or the weight must be continuous, and their transforms in the same variables")
    body, t = opened(scope, mass, "Integral")
    if t in (x, s) or kernel.function.has(t):
        raise NoAnswer(f"{t} is not a fresh variable")
    mirrored = image(scope, intersection(scope, weight.strip, weight.absolute), number(-1), number(1))
    strip = _common_strip(scope, kernel, mirrored, "double integral")
    scope.say("Swap the two integrals, which converge absolutely, and scale {} by {}.", x, t)
    scope.say("That gives the first transform at {} times the second at {}.", s, 1 - s)
    function = make("Integral", at(kernel.function, x, x * t) * body, t, *mass.ends)
    transform = simplified(scope, kernel.formula * at(weight.formula, s, 1 - s), s)
    return Transform(function, x, s, transform, strip, strip, strip, regular=True)


@rule
def harmonic_sum(scope: Scope, kernel: Given[Transform], weights: Weights, rate: Term, index: Term) -> Transform:
    """The sum of `w(k)*h(x*b(k)**rate)` has the transform H(s) times the Dirichlet series of `w(k)*b(k)**(-rate*s)`,
    where both converge absolutely. It is continuous and O(x**-c) there, if h is (Weierstrass's test)."""
    x, s = require_variables(scope, kernel, rate, *weights.terms)
    scope.require_fresh(index, (x, s, kernel.function, rate, *weights.terms))
    if not kernel.regular:
        raise NoAnswer("the function that is summed at many scales must be continuous")
    z = fresh_symbol("z", scope.symbols.union(*(term.free for term in weights.terms)))
    series = at(weights.dirichlet_series(scope, z), z, rate * s - weights.exponent)
    half_plane = image(scope, Strip(number(weights.abscissa), INFINITY), 1 / rate, weights.exponent / rate)
    strip = _common_strip(scope, kernel, half_plane, "sum")
    scope.say("Transform term by term, as the sum converges absolutely; the scales give the Dirichlet series {}.",
              simplified(scope, series, s))  # fmt: skip
    summand = weights.at(index) * at(kernel.function, x, weights.base_power(index, rate) * x)
    function = make("Sum", summand, index, weights.first, INFINITY)
    return Transform(function, x, s, simplified(scope, kernel.formula * series, s), strip, strip, strip, regular=True)
