"""Series that would be false but for one condition of the code that makes them."""

from contextlib import suppress

import pytest
from flint import arb, fmpq
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.bell import bell
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import TooEarly
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.power_logs import sector_series
from asymptotix.trusted.analysis.tame import Tameness
from asymptotix.trusted.analysis.taylor import taylor
from asymptotix.trusted.kernel.regularised import summation_constant
from asymptotix.trusted.kernel.summands import envelope_of, factors_of, gamma_argument
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.terms import ONE, ZERO, symbol
from tests.trusted.reference import close, value
from tests.trusted.twins import approach, point_of, rows

K, N, X, U = map(symbol, "knxu")


def expander(limit, where="", depth=3, **options):
    return Expander(Context(conditions(where)), approach(limit), depth, **options)


# Each has a point near its limit, at which a series that ignores a condition is far off.
NEAR_MISSES = """
sin(gamma(x)) | x -> oo | | x == 20
Abs(a*x) | x -> 0+ | a != 0 | a == -1, x == 1/1000
floor(a + x) | x -> 0- | | a == 0, x == -1/1000
exp(-x**a)/(1 + exp(-x**a)) | x -> oo | | a == -1, x == 1000
exp(log(x)*log(log(x))) | x -> oo | | x == 1000
1/(x**a + x) | x -> oo | | a == 1, x == 10**6
1/(x**a + x) | x -> oo | | a == 2, x == 10**6
zeta(3/2, 1 + x) | x -> 0+ | | x == 1/1000
zeta_derivative(1, x, 1) | x -> oo | | x == 30
stieltjes(1, 1 + x) | x -> 0+ | | x == 1/1000
uppergamma(2, x) | x -> 0+ | | x == 1/1000
bessely(-1, x) | x -> 0+ | | x == 1/1000
uppergamma(x - 1, x) | x -> 0+ | x > 0 | x == 1/100
Si(1 + x) | x -> 0+ | | x == 1/1000
polylog(3, -x) | x -> oo | | x == 1000
besselj(0, -x) | x -> oo | | x == 1000
"""


@pytest.mark.parametrize(("text", "limit", "where", "at"), rows(NEAR_MISSES))
def test_a_series_is_refused_or_near_its_function(text, limit, where, at):
    near, point = expander(limit, where), dict(point_of(at))
    with suppress(NoAnswer), mp.workdps(20):
        series = near.of(formula(text))
        wanted = value(text, **point)
        assert abs(value(near.sum_term(series.terms), **point) - wanted) <= abs(wanted) / 100


@pytest.mark.parametrize("text", ["exp(1 + x)", "log(2 + x)", "(1 + x)**x"])
def test_a_long_series_need_not_be_rational(text):
    near = expander("x -> 0+", depth=10)
    with mp.workdps(30):
        assert close(value(near.sum_term(near.of(formula(text)).terms), x="1/1000"), value(text, x="1/1000"))


UNDEFINED = """
(x - x)**(-x) | x -> oo
(x - x)**(-1/2) | x -> oo
xlogy(x - x, log(-x)) | x -> oo
loggamma(x - 3/2) | x -> 0+
besselj(-1/2, x - x) | x -> 0+
Ci(x) | x -> -oo
polygamma(-1, x) | x -> oo
zeta_derivative(-1, x, 1) | x -> 1+
LambertW(x, 1) | x -> oo
Derivative(floor(1/x), x) | x -> 0+
"""


@pytest.mark.parametrize(("text", "limit"), rows(UNDEFINED))
def test_a_term_that_is_undefined_near_the_limit_has_no_series(text, limit):
    with pytest.raises(NoAnswer):
        expander(limit).of(formula(text))


@pytest.mark.parametrize(
    ("text", "where"), [("1/(x*sin(x))", "sin(x) > 0"), ("exp(-x**a)", ""), ("exp(x**a - x**b)", "a > 0, b > 0")]
)
def test_a_limit_that_depends_on_a_wave_or_a_parameter_is_refused(text, where):
    with pytest.raises(NoAnswer):
        expander("x -> oo", where).limit(formula(text))


@pytest.mark.parametrize("limit", [Approach(X, ZERO, 0), Approach(2 * X, ZERO, 1), Approach(X, 2 * X, 1)])
def test_a_series_needs_one_side_of_a_fixed_point(limit):
    with pytest.raises(NoAnswer):
        Expander(Context(), limit, 3)


@pytest.mark.parametrize(
    ("text", "limit", "where"),
    [
        ("floor(5/x)", "x -> oo", ""),  # not yet 0
        ("uppergamma(-3001/1000, x)", "x -> 0+", ""),  # a later coefficient is larger
        ("zeta_derivative(60, x, 1)", "x -> 1+", ""),  # likewise
        ("sin(x**-a + x**-b)", "x -> oo", "1 <= a <= 2, 1 <= b <= 2"),  # a power of a sum exceeds the sum of the powers
    ],
)
def test_no_constant_is_claimed_where_its_bound_fails(text, limit, where):
    with pytest.raises(TooEarly):
        expander(limit, where, depth=2, start=fmpq(2)).of(formula(text))


@pytest.mark.parametrize("text", ["Derivative(floor(x), x)", "1/gamma(x - x)", "(x - x)**x"])
def test_a_laurent_series_needs_an_analytic_function(text):
    with pytest.raises(NoAnswer):
        laurent_part(Context(), formula(text), X, ZERO, 1)


def test_a_derivative_at_another_point_is_not_that_at_the_variable():
    with suppress(NoAnswer):
        assert laurent_part(Context(), formula("Derivative(x**2, x, 1, 2*x)"), X, ZERO, 1) == {1: 4}


def test_a_positive_power_of_gamma_has_a_pole():
    assert laurent_part(Context(), formula("gamma(x)**2"), X, ZERO, -2) == {-2: 1}


def test_an_unbounded_argument_has_no_centre_on_a_ray():
    with pytest.raises(NoAnswer):
        expander("x -> 0+", laurent=True, ray=True).of(formula("Si(1/x)"))


@pytest.mark.parametrize("text", ["sqrt(log(x))", "1/log(x)", "log(log(x))", "floor(x)/x**9"])
def test_a_series_in_a_sector_has_only_powers_and_whole_powers_of_the_logarithm(text):
    with pytest.raises(NoAnswer):
        sector_series(Context(), formula(text), approach("x -> oo"), 2)


@pytest.mark.parametrize("text", ["gamma(x)", "1/x", "log(x)", "sqrt(x)"])
def test_balls_have_no_taylor_series_across_a_singularity(text):
    assert taylor(formula(text), X, {"x": arb(0, 1)}, 3) is None


WILD = [
    "k**n", "n**k", "exp(k + n)", "exp(gamma(k + n))", "log(frac(k*sqrt(n) + 1))", "xlogy(k, exp(exp(n)))",
    "harmonic(k + n, -n)", "polygamma(n, k)", "log(exp(exp(k + n)))", "digamma(erfc(k + n))",
    "digamma(-k - 1 - erfc(n))", "sin(I*k*n)", "1/(erfc(n) + erfc(n)/k)", "1/erfc(k + n)**a",
    "(k + n)**(k + n)", "xlogy(exp(k + n), k)", "harmonic(erfc(k + n) - 1, k + n)",
]  # fmt: skip


@pytest.mark.parametrize("text", WILD)
def test_a_term_that_outgrows_every_power_is_not_tame(text):
    outside = Context(conditions("n in Integers, n > 0, a > 0"))
    inside = outside.assuming(*conditions("k in Integers, k >= 1"))
    assert not Tameness(outside, approach("n -> oo"), inside, K, counting=True).holds(formula(text))


def test_a_term_in_a_real_variable_must_be_tame_at_finite_points_too():
    inside = Context(conditions("0 < k < 1"))
    with pytest.raises(NoAnswer):
        Tameness(Context(), approach("n -> oo"), inside, K, counting=False).require(1 / K)


# The amplitude and the phase, for |u| <= log(n)**2.
ROUGH = """
1/(1 + u**2) | -u**2
Abs(n + u) | -u**2
n**u | -u**2
exp(u) | -u**2
u*sin(n) | -u**2
1 + exp(u**3/log(n))/n**5 | -u**2
1 + exp(u**3*(floor(log(n)) - log(n))/log(n))/n**5 | -u**2
1 + 1/((log(n) + u)*n**5) | -u**2
1 + floor(n) - n | -u**2
1 | -u**2 + (floor(sqrt(n)) - sqrt(n))/sqrt(n)
1 | -u**2 + floor(n)
"""


@pytest.mark.parametrize(("amplitude", "phase"), rows(ROUGH))
def test_a_bell_needs_taylor_series_that_hold_across_its_width(amplitude, phase):
    with pytest.raises(NoAnswer):
        bell(Context(), approach("n -> oo"), U, formula(amplitude), formula(phase), 1)


def test_a_bell_divides_by_no_wave():
    with pytest.raises(NoAnswer):
        bell(Context(conditions("sin(n) > 0")), approach("n -> oo"), U, formula("1/sin(n)"), -(U**2), 1)


def test_a_bell_has_every_layer_above_its_remainder():
    assert 21 in bell(Context(), approach("n -> oo"), U, ONE, formula("u**3/n**(1/8) - u**2"), 1).layers


def test_a_bell_needs_a_variable_of_its_own():
    with pytest.raises(NoAnswer):
        bell(Context(conditions("u == 0")), approach("n -> oo"), U, ONE, -(U**2), 1)


@pytest.mark.parametrize("text", ["gamma(k)**k", "gamma(a)", "exp(k)", "(k + 1)**n"])
def test_stirling_s_formula_is_only_for_a_fixed_power_of_gamma(text):
    (factor,) = factors_of(formula(text), K, N)
    assert gamma_argument(factor, K) is None


def test_an_envelope_stays_away_from_the_poles_of_gamma():
    with pytest.raises(NoAnswer):
        envelope_of(factors_of(formula("gamma(k)"), K), Context(conditions("k > 0")), K)


def test_an_envelope_takes_no_logarithm_of_a_negative_number():
    envelope = envelope_of(factors_of(formula("gamma(k + 3)"), K), Context(conditions("k >= -2")), K)
    assert value(envelope, k=-2) == -1


def test_the_constant_of_a_sum_depends_on_whether_a_power_is_whole():
    with pytest.raises(NoAnswer):
        summation_constant(Context(conditions("1/2 < a < 3/2")), formula("k**a"), K, 1)
