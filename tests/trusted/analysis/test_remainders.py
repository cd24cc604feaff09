"""Explicit remainders hold from their threshold on: each is compared with ball arithmetic at seeded points."""

from contextlib import suppress
from random import Random

import pytest
from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import TooEarly, TooShallow
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.arithmetic.gauge import Gauge
from asymptotix.trusted.kernel.rules import calculus
from asymptotix.trusted.language.terms import is_infinite
from tests.trusted.twins import apply, approach, relation

BITS = 400
THRESHOLDS = [fmpq(text) for text in ("1/10", "1/2", "1", "3/2", "2", "3", "7", "16", "50", "1000")]


def ball(term, point):
    found = enclose(term, BITS, point)
    assert found is not None, f"{term} has no value at {point}"
    return arb(found)


def places(expander, random):
    """The variable at the threshold, just beyond it, and further on."""
    start, limit = expander.gauge.start, expander.approach
    for factor in (0, *(fmpq(random.randint(1, 100), scale) for scale in (1000, 100, 20, 3))):
        size = start * (1 + factor)
        yield size * -limit.side if is_infinite(limit.point) else limit.point.value + limit.side / size


def shares_used(text, limit, where="", values=({},), depths=(1, 2, 3, 5)):
    """Check the remainder at each threshold that has one, and give the share of it that each point uses."""
    function, random, shares = formula(text), Random(text + limit), []
    for start, depth in ((start, depth) for start in THRESHOLDS for depth in depths):
        expander = Expander(Context(conditions(where)), approach(limit), depth, start=start)
        try:
            series = expander.of(function)
        except (TooEarly, TooShallow):
            continue
        main = expander.sum_term(series.terms)
        orders = [(expander.growth_term(growth), constant) for growth, constant in series.errors.items()]
        for point in ({**given, "x": x} for x in places(expander, random) for given in values):
            with precision(BITS):
                gap = abs(ball(function, point) - ball(main, point))
                bound = sum((constant * abs(ball(order, point)) for order, constant in orders), arb(0))
                assert bound.is_finite()
                assert not gap > bound, f"from {start}, at depth {depth}, at {point}"
                shares.append(float(gap / bound) if gap > 0 else 0)
    return shares


EXPANSIONS = {
    "x -> oo": """gamma(x); rgamma(x); factorial(x); loggamma(x); loggamma(x/3 + 2); gamma(x + 1/2)/gamma(x);
        binomial(2*x, x); beta(x, 1/3); digamma(x); digamma(x - 5); trigamma(x); polygamma(4, x); harmonic(x);
        harmonic(x, 2); harmonic(x, 1/2); zeta(3, x); zeta(-5/2, x); zeta(-13/2, x); zeta(x); zeta(x, 1/2);
        dirichlet_eta(x); erfc(x); erfc(sqrt(x) - 2); erf(-x); E1(x); Ei(-x); expint(3, x); expint(-7/2, x);
        uppergamma(1/3, x); uppergamma(11/2, x); lowergamma(5/2, x); Si(x); Ci(x); LambertW(x); LambertW(x**2);
        besselj(0, x); besselj(7/3, x); besselj(9, x); bessely(1, x); bessely(-5/2, x); besselk(0, x);
        besselk(10/3, x); besselk(5, x); atan(x); asinh(x); acosh(x); tanh(x); coth(x); floor(x); sin(x + 1/x);
        sinc(x); (1 + 1/x)**x; x**(1/x); log(log(x + 1)); 1/(log(x) - 1); sqrt(x + log(x)); Abs(5 - x)/(x + 1)""",
    "x -> -oo": "Si(x); Ei(x); erfc(x); atan(x); 1/(1 + exp(x))",
    "x -> 0+": """gamma(x); gamma(x - 2); rgamma(x - 1); loggamma(x); digamma(x); polygamma(2, x - 1); harmonic(x);
        erf(x); E1(x); Ei(x); expint(3, x); uppergamma(1/3, x); uppergamma(-5/2, x); Si(x); Ci(x); LambertW(x);
        besselj(1/3, x); besselj(-7/2, x); besselj(1, x); besseli(0, x); besseli(2/3, x); bessely(1/3, x);
        besselk(1/4, x); tan(x); x**x; asin(x); floor(2 - x)/(1 + x); floor(1/2 + x)""",
    "x -> 0-": "gamma(x); Ei(x); Si(x); LambertW(x); log(1 + x)",
    "x -> 1+": "zeta(x); zeta(x**2); acosh(x); gamma(x); polylog(2, x/2)",
    "x -> 1-": "zeta(x); asin(x); acos(x); atanh(x)",
    "x -> 2+": "zeta(x)",
}
CASES = [(text.strip(), limit) for limit, texts in EXPANSIONS.items() for text in texts.split(";")]


@pytest.mark.parametrize(("text", "limit"), CASES)
def test_the_remainder_holds_from_the_threshold_on(text, limit):
    assert shares_used(text, limit), "no threshold gave a remainder to check"


@pytest.mark.parametrize("text", ["digamma(x)", "trigamma(x)", "zeta(3, x)", "erfc(x)", "E1(x)", "besselk(0, x)"])
def test_an_enveloping_series_has_a_nearly_sharp_remainder(text):
    assert max(shares_used(text, "x -> oo", depths=(2,))) > 0.9


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Ei(x)", "x -> oo"),
        ("besseli(1, x)", "x -> oo"),
        ("polylog(2, x)", "x -> -oo"),
        ("polylog(-2, x)", "x -> 0+"),
        ("polylog(2, x)", "x -> 1-"),
        ("besselk(0, x)", "x -> 0+"),
        ("bessely(1, x)", "x -> 0+"),
        ("LambertW(-x, -1)", "x -> 0+"),
        ("LambertW(x - 1/E)", "x -> 0+"),
        ("zeta(x, 1/50)", "x -> 1+"),
        ("zeta_derivative(3, x, 1)", "x -> 1+"),
        ("zeta_derivative(2, 3, x)", "x -> oo"),
        ("stieltjes(1, x)", "x -> oo"),
        ("polylog(3, x)", "x -> 1-"),
        ("polylog(1/2, x)", "x -> 1-"),
    ],
)
def test_a_series_with_no_known_constant_is_refused_or_holds(text, limit):
    shares_used(text, limit, depths=(1, 3))


@pytest.mark.parametrize(
    ("text", "limit", "low", "high"),
    [
        ("(1 + x)**a", "x -> oo", "-3", "5/2"),
        ("(1 + a/x)**x", "x -> oo", "-2", "3"),
        ("1/(1 + x**-a)", "x -> oo", "1", "3"),
        ("1/(1 + log(x)**-a/9)", "x -> oo", "1", "3"),
        ("log(1 + exp(-a*x))", "x -> oo", "1/2", "2"),
        ("digamma(x + a)", "x -> oo", "-1", "2"),
        ("zeta(a, x)", "x -> oo", "3/2", "4"),
        ("uppergamma(a, x)", "x -> oo", "3/2", "11/2"),
        ("besselk(a, x)", "x -> oo", "1", "4"),
        ("besselj(a, x)", "x -> oo", "1", "7"),
        ("uppergamma(a, x)", "x -> 0+", "2/3", "3/4"),
    ],
)
def test_the_remainder_holds_for_each_value_of_a_parameter(text, limit, low, high):
    ends = fmpq(low), fmpq(high)
    values = [{"a": a} for a in (*ends, (4 * ends[0] + 3 * ends[1]) / 7)]
    assert shares_used(text, limit, f"{low} <= a <= {high}", values, depths=(2, 5))


def supremum(text, start, where=""):
    """The gauge's bound on a growth, which is written as a term."""
    expander = Expander(Context(conditions(where)), approach("x -> oo"), 3)
    ((growth, coefficient),) = expander.of(formula(text)).terms.items()
    assert coefficient.rational == 1
    return Gauge(expander.scale, fmpq(start), expander.measure).supremum(growth)


@pytest.mark.parametrize(
    ("text", "start", "where", "largest"),
    [
        ("x**-2", "1/10", "", "100"),
        ("1/(x*log(x)**3)", "2", "", "1/(2*log(2)**3)"),
        ("1/log(log(x))", "3", "", "1/log(log(3))"),
        ("log(x)**2/x", "2", "", "4/E**2"),
        ("log(x)**2/x", "20", "", "log(20)**2/20"),
        ("log(log(x))/log(x)", "3", "", "1/E"),
        ("exp(-x)", "1/10", "", "exp(-1/10)"),
        ("exp(-x)/x", "1/10", "", "10*exp(-1/10)"),
        ("exp(-x)/log(x)**6", "2", "", "exp(-2)/log(2)**6"),
        ("exp(-x)/log(log(x))**3", "4", "", "exp(-4)/log(log(4))**3"),
        ("x**-a", "1/2", "1 <= a <= 10", "1024"),
        ("x**-a", "2", "1 <= a <= 10", "1/2"),
        ("log(x)**-a", "2", "1 <= a <= 3", "log(2)**-3"),
        ("log(log(x))**-a", "3", "1 <= a <= 3", "log(log(3))**-3"),
        ("exp(-a*x)", "2", "1 <= a <= 3", "exp(-2)"),
        ("exp(-x)*x**-a", "1/2", "1 <= a <= 3", "8*exp(-1/2)"),
    ],
)
def test_the_supremum_is_at_least_the_largest_value_and_not_far_above(text, start, where, largest):
    bound, wanted = supremum(text, start, where), ball(formula(largest), {})
    assert not bound < wanted
    assert bound < 3 * wanted


@pytest.mark.parametrize(
    ("text", "start", "where"),
    [
        ("x**(1/100)", "2", ""),
        ("log(x)", "2", ""),
        ("log(log(x))", "20", ""),
        ("exp(x)/x**9", "2", ""),
        ("exp(x - sqrt(x))", "2", ""),
        ("1/log(x)", "1", ""),
        ("1/log(x)**2", "1/2", ""),
        ("1/log(log(x))**2", "2", ""),
        ("exp(-x)/log(x)**2", "1/2", ""),
        ("exp(-x/log(x))", "1/2", ""),
        ("x**a", "2", "-1 <= a <= 1/100"),
        ("x**-a", "1/2", "a >= 1"),
        ("log(x)*x**-a", "2", "0 <= a <= 1"),
        ("exp(-a*x)", "2", "-1/100 <= a <= 1"),
        ("x*exp(-a*x)", "2", "0 <= a <= 1"),
    ],
)
def test_an_unbounded_growth_has_no_supremum(text, start, where):
    assert not supremum(text, start, where).is_finite()


@pytest.mark.parametrize("seed", range(6))
def test_random_growths_stay_below_their_suprema(seed):
    random, bounded = Random(seed), 0
    bases = ("exp(x**2)", "exp(x)", "exp(x/log(x))", "exp(sqrt(x))", "exp(log(x)**2)", "x", "log(x)", "log(log(x))")
    for _ in range(60):
        chosen = random.sample(bases[:5], random.randint(0, 2)) + random.sample(bases[5:], random.randint(1, 3))
        exponents = [random.choice(("-6", "-2", "-1", "-1/3", "1/2", "2", "a", "-a")) for _ in chosen]
        text = "*".join(f"{base}**({exponent})" for base, exponent in zip(chosen, exponents, strict=True))
        low = fmpq(random.randint(-3, 4), 2)
        high, start = low + random.randint(1, 3), random.choice(THRESHOLDS)
        bound = supremum(text, start, f"{low} <= a <= {high}")
        if bound.is_finite():
            bounded += 1
            for point in ({"x": start * fmpq(5, 4) ** (j * j), "a": a} for j in range(8) for a in (low, high)):
                assert not ball(formula(text), point) > bound, f"{text} from {start}, at {point}"
    assert bounded >= 5


def dominates(claim, start, where=""):
    where = ", ".join(filter(None, (f"x >= {start}", where)))
    with suppress(NoAnswer):
        return bool(apply(calculus.dominant_term, where, relation(claim), approach("x -> oo"), formula(start), 3))
    return False


@pytest.mark.parametrize(
    ("claim", "where", "false_from", "true_from"),
    [
        ("exp(-x)/x < 1", "", "1/10", "1"),
        ("exp(-x)/log(x)**6 < 1", "", "2", "3"),
        ("x**-a < 3", "1 <= a <= 10", "1/2", "1"),
        ("log(x)**-a < 2", "1 <= a <= 3", "2", "3"),
        ("0*asin(x**-a) + 1 > 0", "1 <= a <= 2", "1/10", "2"),
        ("0*asin(x**-a + x**-b) + 1 > 0", "1 <= a <= 2, 1 <= b <= 2", "1/10", None),
        ("asin(x**-a + x**-b)**0 > 0", "1 <= a <= 2, 1 <= b <= 2", "1/10", None),
        ("0*LambertW(1/x - 1/E, -1) + 1 > 0", "", "1/10", None),
    ],
)
def test_a_leading_term_does_not_dominate_too_early(claim, where, false_from, true_from):
    assert not dominates(claim, false_from, where)
    assert true_from is None or dominates(claim, true_from, where)


def test_a_remainder_is_not_lost_in_a_chain_of_comparisons():
    """The second power is plainly within the first, and that within the third, but not the second within the third."""
    claim = "frac(x)*x**(-3 - 1/b) + 2*(10**6*frac(x)*x**(c - a) + frac(x)/x**3) < 1"
    assert not dominates(claim, "2", "a - c >= 3 + 1/b, 1 <= b <= 2")
