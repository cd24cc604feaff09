"""The calculus of Mellin transforms, and the mapping between poles and expansions."""

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import harmonic, mapping, transforms
from tests.trusted.twins import apply, asymptotic, rewrite, rule_test, scaled, summed, table, terms, transform, weights

PLANE = ("-oo", "oo")


def exponential():
    return table("exponential")


def geometric_sum():
    """The sum of `exp(-2**k*x)` from k = 1, whose transform has a vertical line of poles."""
    return apply(harmonic.harmonic_sum, "", exponential(), weights(geometric=True), *terms("log(2)", "k"))


def theta_sum():
    return apply(harmonic.harmonic_sum, "", exponential(), weights(), *terms("2", "k"))


def with_waves_that_cancel():
    """`exp(-x - 1/x)`, as a sum whose parts converge absolutely on no common line."""
    waves = (scaled(table("cosine"), front=sign, power=power) for sign in ("1", "-1") for power in ("1", "-1"))
    return summed(*waves, table("two-exponentials", "1"))


def with_a_gap():
    """`exp(-x)`, of which nothing is known at 1."""
    return apply(transforms.mellin_same, "", exponential(), formula("exp(-x)*(x - 1)/(x - 1)"), terms("1"))


@rule_test(
    transforms.mellin_table,
    transform("(1 + x)**-a", "beta(s, a - s)", ("0", "a"), regular=True),
    where="a > 0",
    condition_fails={"where": "a >= 0"},
    complex_parameter={"name": "damped-sine", "parameters": ["I"]},
    undefined_parameter={"name": "damped-sine", "parameters": ["log(-a)"]},
    unknown_entry={"name": "gamma"},
    too_many_parameters={"parameters": ["a", "a"]},
    not_a_family={"name": "hyperbola", "order": 1},
    negative_order={"order": -1},
    order_too_high={"order": transforms.MAX_ORDER + 1},
    parameter_holds_the_variable={"parameters": ["exp(x)"]},
    parameter_holds_the_argument={"parameters": ["exp(s)"]},
    one_variable={"s": "x"},
    variable_is_no_symbol={"x": "2*x"},
    variable_in_the_hypotheses={"where": "a > 0, x > 1"},
    argument_in_the_hypotheses={"where": "a > 0, s == 1"},
)
def test_mellin_table(name="beta-line", parameters=("a",), order=0, x="x", s="s"):
    return name, terms(*parameters), order, *terms(x, s)


@rule_test(
    transforms.mellin_zero,
    transform("0", "0", PLANE),
    one_variable={"s": "x"},
    variable_is_no_symbol={"x": "1"},
    variable_in_the_hypotheses={"where": "x > 1"},
    argument_in_the_hypotheses={"where": "s > 1"},
)
def test_mellin_zero(x="x", s="s"):
    return terms(x, s)


@rule_test(
    transforms.mellin_scale,
    transform("3*x/(1 + 5*x**2)", "3*5**(-(s + 1)/2)*pi/(2*cos(pi*s/2))", ("-1", "1")),
    negative_power={
        "power": "-2",
        "gives": transform("3*x/(1 + 5/x**2)", "-3*5**((s + 1)/2)*pi/(2*cos(pi*s/2))", ("-3", "-1")),
    },
    moves_every_strip={
        "base": lambda: table("sine"),
        "gives": transform(
            "3*x*sin(5*x**2)",
            "3*5**(-(s + 1)/2)*gamma((s + 1)/2)*sin(pi*(s + 1)/4)/2",
            ("-3", "1"),
            reach=("-oo", "1"),
            absolute=("-oo", "-1"),
        ),
    },
    negative_factor={"factor": "-5"},
    factor_may_vanish={"factor": "a", "where": "a >= 0"},
    zero_power={"power": "0"},
    undecided_power={"power": "a", "where": "a != 0"},
    complex_front={"front": "I"},
    complex_shift={"shift": "I"},
    undefined_front={"front": "1/a"},
    front_holds_the_variable={"front": "x"},
    shift_holds_the_argument={"shift": "s"},
    factor_holds_the_variable={"factor": "exp(x)"},
    power_holds_the_argument={"power": "exp(s)"},
    variable_in_the_hypotheses={"where": "x > 1"},
    base_needs_more={"base": lambda: table("beta-line", "a", where="a > 0")},
)
def test_mellin_scale(base=lambda: table("pole"), front="3", shift="1", factor="5", power="2"):
    return base(), *terms(front, shift, factor, power)


@rule_test(
    transforms.mellin_logarithm,
    transform("exp(-x)*log(x)**2", "gamma(s)*(digamma(s)**2 + trigamma(s))", ("0", "oo")),
    negative_order={"order": -1},
    order_too_high={"order": transforms.MAX_ORDER + 1},
    argument_in_the_hypotheses={"where": "s == 1"},
)
def test_mellin_logarithm(order=2):
    return exponential(), order


@rule_test(
    transforms.mellin_same,
    transform("exp(-x)", "gamma(s)", ("0", "oo"), regular=True),
    a_break_costs_continuity={
        "function": "exp(-x)*(x - 1)/(x - 1)",
        "breaks": ["1"],
        "gives": transform("exp(-x)", "gamma(s)", ("0", "oo"), regular=False),
    },
    undefined_at_a_point={"function": "exp(-x)*(x - 1)/(x - 1)"},
    differs={"function": "exp(-2*x)"},
    differs_past_the_break={"function": "exp(-x)*Heaviside(1 - x)", "breaks": ["1"]},
    differs_before_the_break={"function": "exp(-x)*Heaviside(x - 1)", "breaks": ["1"]},
    base_has_a_gap={"base": with_a_gap, "function": "exp(-x)*(x - 1)/(x - 1)"},
    negative_break={"breaks": ["-1"]},
    moving_break={"breaks": ["exp(x)"]},
    holds_the_argument={"function": "exp(-x) + s - s"},
    variable_in_the_hypotheses={"function": "exp(-1)", "where": "x == 1"},
)
def test_mellin_same(base=exponential, function="cosh(x) - sinh(Abs(x))", breaks=()):
    return base(), formula(function), terms(*breaks)


@rule_test(
    transforms.mellin_form,
    transform("1/(1 + x)", "pi/sin(pi*s)", ("0", "1")),
    differs={"closed_form": "gamma(s)*gamma(2 - s)"},
    agrees_only_on_the_real_line={"closed_form": "pi*Abs(exp(s))/(exp(s)*sin(pi*s))"},
    holds_the_variable={"closed_form": "pi/sin(pi*s) + x - x"},
    argument_in_the_hypotheses={"closed_form": "pi", "where": "s == 1/2"},
)
def test_mellin_form(closed_form="gamma(s)*gamma(1 - s)"):
    return table("pole"), formula(closed_form)


@rule_test(
    transforms.mellin_derivative,
    transform("-x*exp(-x)", "-gamma(s + 1)", ("0", "oo"), regular=False, absolute=("0", "0")),
    keeps_to_absolute_convergence={
        "base": lambda: table("sine"),
        "gives": transform("x*cos(x)", "-gamma(s + 1)*sin(pi*s/2)", ("-1", "0"), reach=("-oo", "0")),
    },
    jump={"base": lambda: table("beta", "1")},
    not_bounded_by_powers={
        "base": lambda: apply(transforms.mellin_same, "", exponential(), formula("exp(-x)"), terms("1"))
    },
    not_seen_to_be_smooth={
        "base": lambda: apply(transforms.mellin_same, "", exponential(), formula("exp(-x) + 0*Abs(x - 1)"), ())
    },
    boundary_terms_stay={"base": lambda: table("cosine")},
    variable_in_the_hypotheses={"where": "x > 1"},
    derivative_undefined_at_each_multiple_of_pi={
        "base": lambda: apply(
            transforms.mellin_same, "", exponential(), formula("exp(-x) + 0*polylog(2, sin(x)/2)"), ()
        )
    },
)
def test_mellin_derivative(base=exponential):
    return (base(),)


@rule_test(
    transforms.mellin_antiderivative,
    transform("1 - exp(-x)", "-gamma(s)", ("-1", "0")),
    from_infinity={"function": "-exp(-x)", "at_zero": False, "gives": transform("-exp(-x)", "-gamma(s)", ("0", "oo"))},
    not_zero_at_zero={"function": "-exp(-x)"},
    not_zero_at_infinity={"at_zero": False},
    other_derivative={"function": "1 - exp(-2*x)"},
    jump={"function": "1 - exp(-x) + Heaviside(x - 1)"},
    strip_on_the_other_side={
        "slope": lambda: apply(transforms.mellin_table, "", "quadratic", terms("0"), 1, *terms("x", "s")),
        "function": "-atan(x) - x/(1 + x**2)",
    },
    holds_the_argument={"function": "1 - exp(-x) + s - s"},
    variable_in_the_hypotheses={"where": "x < 1"},
)
def test_mellin_antiderivative(slope=lambda: scaled(exponential(), shift="1"), function="1 - exp(-x)", at_zero=True):
    return slope(), formula(function), at_zero


CUBIC = "Integral(t**3*exp(-t), (t, 0, oo))"
BETA = "Integral(1/sqrt(1 - t), (t, 0, 1))"
FERMI = "Integral(exp(-t)/(1 + exp(-t)), (t, 0, oo))"


@rule_test(
    transforms.mellin_integral,
    rewrite("6", term=CUBIC),
    finite_range={"base": lambda: table("beta", "1/2"), "integral": BETA, "gives": rewrite("2", term=BETA)},
    removable={"base": lambda: table("fermi", "1"), "integral": FERMI, "gives": rewrite("log(2)", term=FERMI)},
    other_integrand={"integral": "Integral(t**2*exp(-t), (t, 0, oo))"},
    ends_early={"integral": "Integral(t**3*exp(-t), (t, 0, 1))"},
    starts_late={"integral": "Integral(t**3*exp(-t), (t, 1, oo))"},
    starts_below_zero={"integral": "Integral(t**3*exp(-t), (t, -1, oo))"},
    diverges_at_zero={
        "base": lambda: scaled(exponential(), shift="-3/2"),
        "integral": "Integral(t**(-3/2)*exp(-t), (t, 0, oo))",
    },
    diverges_at_infinity={"base": lambda: table("sine"), "integral": "Integral(sin(t), (t, 0, oo))"},
    captured_parameter={"integral": "Integral(x**3*exp(-t), (t, 0, oo))"},
    sum={"integral": "Sum(t**3*exp(-t), (t, 0, oo))"},
)
def test_mellin_integral(base=lambda: scaled(exponential(), shift="3"), integral=CUBIC):
    return base(), formula(integral), ()


@rule_test(
    transforms.mellin_value,
    rewrite("24", term="Mellin(exp(-t), t, 5)"),
    continued={"binder": "Mellin(exp(-x), x, -1/2)", "gives": rewrite("-2*sqrt(pi)", "Mellin(exp(-x), x, -1/2)")},
    pole={"binder": "Mellin(exp(-t), t, -1)"},
    another_function={"binder": "Mellin(exp(-2*t), t, 5)"},
    captured_parameter={"binder": "Mellin(exp(-x), t, 5)"},
    right_of_a_cut={"base": lambda: table("lambert"), "binder": "Mellin(LambertW(x), x, 1)"},
    left_of_a_cut={"base": lambda: table("lambert-power", "1/2"), "binder": "Mellin(LambertW(x)**(1/2), x, -1)"},
    not_a_transform={"binder": "Residue(exp(-t), t, 5)"},
)
def test_mellin_value(base=exponential, binder="Mellin(exp(-t), t, 5)"):
    return base(), formula(binder)


@rule_test(
    mapping.mellin_sum,
    transform("exp(-x) - 1 + x", "gamma(s)", ("-2", "-1")),
    poles_cancel={
        "parts": lambda: (exponential(), scaled(table("pole"), front="-1")),
        "extra": "0",
        "gives": transform("exp(-x) - 1/(1 + x)", "gamma(s) - pi/sin(pi*s)", ("-2", "1")),
    },
    weakest_part_decides={
        "parts": lambda: (table("sine"), table("beta", "1")),
        "extra": "0",
        "gives": transform(
            "sin(x) + 1", "gamma(s)*sin(pi*s/2) + 1/s", ("0", "1"), absolute=("-oo", "0"), regular=False
        ),
    },
    constant_does_not_cancel={"extra": "-2 + x"},
    wrong_slope={"extra": "-1 - x"},
    skips_a_term={"extra": "x"},
    may_not_cancel={"extra": "-a"},
    logarithm_does_not_cancel={"extra": "-1 - log(x)"},
    strips_apart={"parts": lambda: (exponential(), table("logarithm")), "extra": "0"},
    beyond_the_reach={"parts": lambda: (scaled(table("sine"), shift="3"), exponential()), "extra": "-1"},
    not_a_power={"extra": "-x/(1 + x)"},
    divided_by_a_logarithm={"extra": "-1 + 1/log(x)"},
    undefined_extra={"extra": "-1 + 0/log(x)"},
    complex_extra={"extra": "-1 + I*x"},
    extra_holds_the_argument={"extra": "-1 + s - s"},
    other_variables={"parts": lambda: (exponential(), table("pole", x="y")), "extra": "0"},
    no_parts={"parts": tuple},
    variable_in_the_hypotheses={"where": "x > 1"},
)
def test_mellin_sum(parts=lambda: (exponential(),), extra="-1 + x"):
    return parts(), formula(extra)


@rule_test(
    mapping.mellin_continuation,
    transform("Sum(exp(-k**2*x), (k, 1, oo))", "gamma(s)*zeta(2*s)", ("1/2", "oo"), reach=PLANE, absolute=PLANE),
    complex_poles={"base": geometric_sum},
    no_decay={"base": lambda: table("sine")},
    discontinuous={"base": with_a_gap},
    only_conditional={"base": lambda: table("cosine")},
    not_meromorphic={"base": lambda: table("lambert")},
    variable_in_the_hypotheses={"where": "x > 1"},
)
def test_mellin_continuation(base=theta_sum):
    return (base(),)


WAVE = "2*Sum(re(gamma(2*pi*I*k/log(2))*exp(-2*pi*I*k*log(x)/log(2))), (k, 1, oo))/log(2)"


@rule_test(
    mapping.mellin_mapping,
    asymptotic("1 - x + x**2/2", "x**(5/2)", "x -> 0+"),
    at_infinity={
        "base": lambda: table("logarithm"),
        "at_zero": False,
        "cut": "3/2",
        "gives": asymptotic("log(x) + 1/x", "x**(-3/2)", "x -> oo"),
    },
    keeps_a_double_pole_on_the_line={
        "base": lambda: table("logarithm"),
        "at_zero": False,
        "cut": "0",
        "gives": asymptotic("log(x)", "1", "x -> oo"),
    },
    periodic={
        "base": geometric_sum,
        "cut": "-1/2",
        "gives": asymptotic(f"-(log(x) + EulerGamma)/log(2) - 1/2 + {WAVE}", "sqrt(x)", "x -> 0+"),
    },
    no_decay={"base": lambda: table("sine"), "at_zero": False, "cut": "3"},
    discontinuous={"base": with_a_gap},
    only_conditional={"base": lambda: table("cosine")},
    not_meromorphic={"base": lambda: table("lambert"), "at_zero": False, "cut": "1"},
    line_on_the_wrong_side={"base": lambda: table("pole"), "cut": "2"},
    unbounded_line={"cut": "-a", "where": "a > 0"},
    poles_may_meet={
        "base": lambda: table("bessel-k", "a", where="0 <= a < 1/2"),
        "where": "0 <= a < 1/2",
        "cut": "-1",
    },
    line_holds_the_variable={"cut": "-1 + x - x"},
    variable_in_the_hypotheses={"where": "x > 1"},
    nowhere_known_to_be_absolute={"base": with_waves_that_cancel, "cut": "-1/2"},
)
def test_mellin_mapping(base=exponential, at_zero=True, cut="-5/2"):
    return base(), at_zero, formula(cut)
