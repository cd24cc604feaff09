"""Laplace's method for sums, and for integrals whose shape changes with the parameter."""

from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import peaks
from tests.trusted.reference import value
from tests.trusted.remainders import follows
from tests.trusted.twins import apply, approach, rule_test, terms

SIZES = (40, 4000)
WHOLE = "n in Integers"
UNIT_INTEGRAL = "Integral(exp(-s), (s, 0, oo))"


def limit(near="n > 10"):
    return approach("n -> oo"), conditions(near)


def gaussian(body="exp(-n*k**2)", ends="-oo, oo", head="Integral", **more):
    return {"binder": f"{head}({body}, (k, {ends}))", "centre": "0", "width": "1/sqrt(n)", **more}


@rule_test(
    peaks.inner_peak,
    follows("4**n/n**(5/2)", "binomial(2*n, n)", n=SIZES),
    where=WHOLE,
    stirling={
        "binder": "Integral(k**n*exp(-k), (k, 0, oo))",
        "centre": "n",
        "gives": follows("factorial(n)/n**2", "factorial(n)", n=SIZES),
    },
    poisson_mean={
        "binder": "Sum(n**k/(factorial(k)*(k + 1)), (k, 0, oo))",
        "centre": "n",
        "gives": follows("exp(n)/n**3", "(exp(n) - 1)/n", n=SIZES),
    },
    flat=gaussian("exp(-n*k**4)*(1 + k**2)", width="n**(-1/4)")
    | {"gives": follows("n**(-9/4)", "(gamma(1/4)/n**(1/4) + gamma(3/4)/n**(3/4))/2", n=SIZES)},
    wrong_centre={"centre": "n/3"},
    off_centre={"centre": "n/2 + sqrt(n)"},
    too_wide={"width": "n**(2/3)"},
    too_narrow={"width": "n**(1/3)"},
    negative_width={"width": "-sqrt(n)"},
    ends_not_whole={"where": ""},
    cut_at_the_peak=gaussian(ends="0, oo"),
    cut_by_an_end_that_holds_infinity=gaussian(ends=f"{UNIT_INTEGRAL} - 1, oo"),
    cut_at_a_centre_that_holds_infinity=gaussian(ends="0, oo", centre=f"{UNIT_INTEGRAL} - 1"),
    reversed_range=gaussian(ends="oo, -oo"),
    narrow_sum=gaussian(head="Sum"),
    trough=gaussian("exp(n*k**2)", ends="-1, 1"),
    inflection=gaussian("exp(-n*k**3)", ends="-1, 1", width="n**(-1/3)"),
    second_peak=gaussian("exp(-n*k**2*(k - 1)**2)"),
    large_amplitude=gaussian("exp(-n*k**2)*(1 + exp(k**4))"),
    pole_far_away=gaussian("exp(-n*k**2)/(k - 1)"),
    kink_at_the_peak=gaussian("exp(-n*k**2)*Abs(k)"),
    oscillates=gaussian("exp(-n*k**2)*cos(n*k)"),
    complex_body=gaussian("I*exp(-n*k**2)"),
    another_branch=gaussian("sqrt(exp(2*pi*I - n*k**2))"),
    alternates={"binder": "Sum((-1)**k*binomial(n, k)**2, (k, 0, n))"},
    beyond_the_poles_of_gamma={"binder": "Sum(binomial(n, k)**2, (k, 0, 2*n))"},
    undefined_front={"binder": "Sum(binomial(k, -1)*exp(-(k - n)**2/n), (k, 0, oo))", "centre": "n"},
    a_product={"binder": "Product(binomial(n, k)**2, (k, 0, n))"},
    no_span={"span": 0},
    false_near_the_limit={"near": "n < 5"},
    starts_at_infinity=gaussian(ends="oo, oo"),
    ends_at_minus_infinity=gaussian(ends="-oo, -oo"),
    centre_beyond_every_power=gaussian("exp(-n*(k - exp(n))**2)", centre="exp(n)"),
    width_beyond_every_power=gaussian("exp(-k**2*exp(-2*n))", width="exp(n)"),
    width_below_every_power=gaussian("exp(-k**2*exp(2*n))", width="exp(-n)"),
    kink_far_away=gaussian("exp(-n*k**2)*sqrt((k - 1)**2)"),
    negative_width_of_an_integral=gaussian(width="-1/sqrt(n)"),
    gamma_beyond_every_power=gaussian("exp(-n*k**2)*gamma(exp(n))"),
    gamma_of_either_sign=gaussian("exp(-n*k**2)*gamma(1/2 - n)", where="n in Integers, n > 0"),
    front_of_either_sign=gaussian("exp(-n*k**2)*(-2)**n"),
    exponent_with_a_kink_at_an_end={"binder": "Sum(exp(-(k - n)**2/n + 0*sqrt(k)), (k, 0, oo))", "centre": "n"},
)
def test_inner_peak(binder="Sum(binomial(n, k)**2, (k, 0, n))", centre="n/2", width="sqrt(n)", span=2, **more):
    return formula(binder), *limit(**more), *terms(centre, width), span


def narrow(binder="Sum(2**-k*exp(-k/n), (k, 0, oo))", **more):
    return {"binder": binder, "width": "1", **more}


@rule_test(
    peaks.end_peak,
    follows("n**(-3/2)", n=(40, 400)),
    where=WHOLE,
    singular_weight={
        "binder": "Sum(exp(-k/n)/k, (k, 1, oo))",
        "width": "n",
        "gives": follows("n**-2", "-log(1 - exp(-1/n))", n=SIZES),
    },
    integral={
        "binder": "Integral((1 + k/n)**n*exp(-k), (k, 0, oo))",
        "gives": follows("n**(-3/2)", "exp(n)*uppergamma(n + 1, n)/n**n", n=(40, 400)),
    },
    fixed_width=narrow("Integral(exp(-k*(1 + 1/n)), (k, 1, oo))")
    | {"tilt": "-1", "gives": follows("n**-2", "exp(-1 - 1/n)/(1 + 1/n)", n=SIZES)},
    finite_moments=narrow("Sum(exp(-k**2 - k/n), (k, 0, n))") | {"gives": follows("n**-2", n=(40, 400))},
    wrong_tilt=narrow(tilt="-1"),
    moving_tilt=narrow(tilt="-1/n"),
    weight_does_not_fall=narrow("Sum(exp(-k/n)/(1 + k**2), (k, 0, oo))"),
    rises_again=narrow("Sum(exp(-k + k**2/n), (k, 0, n))"),
    short_range=narrow("Sum(2**-k*exp(-k/n), (k, 0, 5))"),
    moving_start=narrow("Sum(2**-k*exp(-k/n), (k, n, oo))"),
    no_start=narrow("Sum(exp(-k**2 - k/n), (k, -oo, oo))"),
    start_not_whole=narrow("Sum(2**-k*exp(-k/n), (k, 1/2, oo))"),
    undefined_term=narrow("Sum(2**-k*exp(-k/n)/(k - 3), (k, 0, oo))"),
    diverges_at_the_end=narrow("Integral(exp(-k - k/n)/k, (k, 0, oo))"),
    wrong_width={"width": "n"},
    negative_width={"width": "-sqrt(n)"},
    neither_narrow_nor_wide=narrow("Sum(exp(-k*(1 + 1/n)), (k, 0, oo))", width="2"),
    negative_start={"binder": "Sum(exp(-k**2/n), (k, -1, oo))"},
    oscillating_weight={"binder": "Sum(sin(k)*exp(-k**2/n), (k, 0, oo))"},
    trough={"binder": "Sum(exp(k**2/n), (k, 0, n))"},
    no_span={"span": 0},
    negative_width_of_an_integral={"binder": "Integral(exp(-n*k**2), (k, 0, oo))", "width": "-1/sqrt(n)"},
    symbolic_start={"binder": "Sum(exp(-k**2/n), (k, m, oo))", "where": "m in Integers, m >= 0"},
    moving_tilt_swells_the_remainder=narrow("Integral(exp(-n*k - k**2/n), (k, -1, oo))", tilt="-n"),
)
def test_end_peak(binder="Sum(factorial(n)/(factorial(n - k)*n**k), (k, 1, n))", width="sqrt(n)", tilt="0", span=2):
    return formula(binder), *limit(), *terms(width, tilt), span


def test_the_order_of_a_wide_peak_outlives_a_coefficient_that_vanishes():
    binder = formula("Sum((a + 1/n + 0*k)*exp(-k/n**(1/8))/k**2, (k, 1, oo))")
    found = apply(peaks.end_peak, "", binder, *limit(), *terms("n**(1/8)", "0"), 3).statement
    # The first term left out, for a == 0, is a multiple of this.
    assert value(found.order, a=0, n=10**40) >= value("n**(-15/8)", n=10**40)


@rule_test(
    peaks.end_terms,
    follows("2/n", n=(20, 200)),
    where=WHOLE,
    falling={"binder": "Sum(n**-k, (k, 0, n))", "gives": follows("1/n", n=(20, 200))},
    peak_inside={"binder": "Sum(binomial(n, k), (k, 0, n))"},
    negative_terms={"binder": "Sum(-n**k, (k, 0, n))"},
    short_range={"binder": "Sum(n**-k, (k, 0, 1))"},
    infinite_range={"binder": "Sum(n**-k, (k, 0, oo))"},
    ends_not_whole={"binder": "Sum(n**-k, (k, 0, n))", "where": ""},
    an_integral={"binder": "Integral(n**-k, (k, 0, n))"},
    no_binder={"binder": "n"},
    no_terms={"count": 0},
    start_not_whole={"binder": "Sum(n**-k, (k, 1/2, n))"},
)
def test_end_terms(binder="Sum(1/binomial(n, k), (k, 0, n))", count=2):
    return formula(binder), *limit(), count
