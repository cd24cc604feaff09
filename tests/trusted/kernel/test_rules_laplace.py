"""Watson's lemma and Laplace's method for a fixed phase."""

from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import laplace
from tests.trusted.remainders import encloses, follows
from tests.trusted.twins import approach, rule_test, terms

SIZES = (30, 3000)
RATES = (2, 3, 10, 100, 1000)
POLE = "exp(n)*E1(n)"
LOGARITHM = {"amplitude": "log(t)*exp(-t)"}, "-(EulerGamma + log(n + 1))/(n + 1)"
QUARTIC = {"amplitude": "1", "phase": "t**2 + t**4"}, "exp(n/8)*besselk(1/4, n/8)/4"
FALLING = {"amplitude": "1", "phase": "t - t**2/4", "ends": "0, 1"}
UPPER = {"amplitude": "1/(1 + t)", "phase": "-log(t)", "ends": "0, 1", "at_lower": False, "body": "t**n/(1 + t)"}
DIGAMMAS = "(digamma(n/2 + 1) - digamma(n/2 + 1/2))/2"
INFINITE = {"amplitude": "1/(t**2*(1 + 1/t))", "phase": "1/t", "at_lower": False}


def case(known, check, size, **more):
    changes, truth = known
    return {**changes, "gives": check(size, truth, **{"n": SIZES if check is follows else RATES, **more})}


def integral(amplitude="1/(1 + t)", phase="t", rate="n", front="1", ends="0, oo", t="t", body=None, head="Integral"):
    body = body or f"({front})*({amplitude})*exp(-({rate})*({phase}))"
    return formula(f"{head}({body}, (t, {ends}))"), laplace.Integrand(*terms(t, front, amplitude, rate, phase))


BAD_PARTS = {
    "another_integrand": {"body": "exp(-n*t)/(2 + t)"},
    "a_sum": {"head": "Sum"},
    "moving_end": {"ends": "0, n"},
    "moving_amplitude": {"amplitude": "1/(1 + n*t)"},
    "moving_phase": {"phase": "t + t**2/n"},
    "front_holds_the_variable": {"front": "t"},
    "variable_in_the_hypotheses": {"where": "n >= 2, t > 1"},
    "reversed_range": {"ends": "1, 0"},
    "pole_inside": {"amplitude": "1/(3 - t)"},
    "complex_amplitude": {"amplitude": "I"},
    "diverges_at_the_peak": {"amplitude": "1/t"},
}
BAD_PEAKS = {
    "complex_front": {"front": "I"},
    "may_diverge_at_the_peak": {"amplitude": "t**a"},
    "wrong_end": {"ends": "0, 1", "at_lower": False},
    "unbounded_phase": {"phase": "log(t)", "ends": "0, 1"},
    "logarithmic_phase": {"phase": "-t*log(t)", "ends": "0, 1/4"},
    "oscillates_at_the_peak": {"amplitude": "sin(1/t)"},
    "no_span": {"span": "0"},
}


@rule_test(
    laplace.laplace,
    follows("n**-4", POLE, n=SIZES),
    logarithm=case(LOGARITHM, follows, "n**-4"),
    curved_phase=case(QUARTIC, follows, "n**-2"),
    upper_end=case((UPPER, DIGAMMAS), follows, "n**-4"),
    infinite_end=case((INFINITE, POLE), follows, "n**-4"),
    symbolic_power=case(
        ({"amplitude": "t**a*exp(-t)", "where": "a > -1"}, "gamma(a + 1)/(n + 1)**(a + 1)"),
        follows,
        "n**(-a - 4)",
        a="-1/3",
    ),
    **BAD_PARTS,
    **BAD_PEAKS,
    bounded_rate={"rate": "1/n"},
    falling_rate={"rate": "-n"},
    rate_of_unknown_sign={"rate": "a*n"},
    second_peak_inside={"phase": "t*(t - 1)**2"},
    second_peak_at_the_far_end={"phase": "t*(1 - t)", "ends": "0, 1"},
    second_peak_at_infinity={"phase": "t/(1 + t**2)", "amplitude": "exp(-t)"},
    diverges_far_away={"amplitude": "exp(t**2)"},
    moving_safe_rate={"safe": "n"},
    safe_rate_holds_the_variable={"amplitude": "exp(t**2)", "safe": "2*t"},
    false_near_the_limit={"near": "n < 5"},
    growing_amplitude={"amplitude": "n/(1 + t)"},
    reversed_about_a_peak={"ends": "1, 0", "amplitude": "1", "phase": "(t - 1)**2"},
    kink_inside={"amplitude": "Abs(t - 3)"},
    phase_with_a_pole={"amplitude": "1", "phase": "t + 1/t", "ends": "0, 1"},
    irrational_span={"span": "pi"},
    moving_positive_safe_rate={"safe": "n**2 + 1"},
    series_stops_short_of_the_span={"amplitude": "1/(1 + t**(1/1000))"},
)
def test_laplace(at_lower=True, safe="1", span="3", near="n > 1", **parts):
    binder, integrand = integral(**parts)
    return binder, approach("n -> oo"), conditions(near), integrand, at_lower, *terms(safe, span)


@rule_test(
    laplace.laplace_estimate,
    encloses("100/n**3", POLE, n=RATES),
    where="n >= 2",
    logarithm=case(LOGARITHM, encloses, "100/n**3") | {"span": "5/2", "start": "2"},
    curved_phase=case(QUARTIC, encloses, "100/n**(3/2)") | {"start": "2", "rise": "1/4"},
    phase_below_its_tangent={**FALLING, "start": "2", "rise": "2/5", "gives": encloses("100/n**3", n=RATES)},
    upper_end=case((UPPER, DIGAMMAS), encloses, "200/n**3") | {"start": "4", "rise": "1/4"},
    infinite_end=case((INFINITE, POLE), encloses, "100/n**3"),
    negative_front=case(({"front": "-3"}, f"-3*{POLE}"), encloses, "300/n**3"),
    **BAD_PARTS,
    **BAD_PEAKS,
    rate_too_small={"where": "n >= 1"},
    no_least_rate={"least": "0"},
    rise_too_large={"rise": "1/2"},
    mass_too_small={"mass": "1/100"},
    symbolic_mass={"mass": "n"},
    threshold_below_one={"start": "1/2"},
    edge_outside_the_range={"ends": "0, 1/8"},
    phase_far_from_its_leading_term={"phase": "t + 8*t**2"},
    logarithm_at_the_cut={"amplitude": "log(t)*exp(-t)"},
    unbounded_coefficient={"amplitude": "1 + a*t"},
    irrational_threshold={"start": "pi"},
    threshold_below_one_with_no_remainder={"start": "1/2", "amplitude": "1"},
    irrational_mass={"mass": "pi"},
    negative_rise={"rise": "-1"},
)
def test_laplace_estimate(at_lower=True, span="2", start="3", least="2", rise="1/3", mass="1", **parts):
    binder, integrand = integral(**parts)
    return binder, formula("n"), integrand, at_lower, *terms(span, start, least), terms(rise, mass)


@rule_test(
    laplace.small_power,
    follows("2**-n", n=(10, 41)),
    where="n in Integers",
    **{name: changes for name, changes in BAD_PARTS.items() if name != "pole_inside"},
    pole_inside={"amplitude": "1/(4*t - 1)"},
    above_the_bound={"bound": "1/3"},
    below_the_bound={"phase": "t - 2/3"},
    negative_base_to_a_real_power={"where": ""},
    bounded_rate={"rate": "-n"},
    moving_bound={"bound": "n"},
    negative_safe_rate={"safe": -1},
    growing_amplitude={"amplitude": "n"},
    falling_rate={"phase": "1/4", "rate": "-n"},
    kink_inside={"amplitude": "Abs(4*t - 1)"},
)
def test_small_power(bound="1/2", safe=0, amplitude="1/(1 + t)", phase="t - 1/2", rate="n", front="1", **parts):
    parts = {"ends": "0, 1", "body": f"({front})*({amplitude})*({phase})**({rate})", **parts}
    binder, integrand = integral(amplitude, phase, rate, front, **parts)
    return binder, approach("n -> oo"), conditions("n > 1"), integrand, formula(bound), safe
