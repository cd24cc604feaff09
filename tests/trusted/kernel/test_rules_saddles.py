"""The saddle-point method and the saddle-point bound, against the coefficients themselves."""

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import saddles
from tests.trusted.coefficients import coefficient, remainder_holds
from tests.trusted.reference import value
from tests.trusted.twins import apply, approach, rule_test, same, terms

STIRLING = "1/(n**2*factorial(n))"
AT_ONE = {"radius": "1"}
AT_ROOT = {"radius": "sqrt(n)"}
AT_POLE = {"radius": "1 - n**(-1/2)", "width": "n**(-3/4)"}


@rule_test(
    saddles.saddle_point,
    remainder_holds(STIRLING),
    where="n in Integers, n >= 1",
    large_power={"function": "(1 + z + z**2)**n", **AT_ONE, "gives": remainder_holds("3**n*n**(-5/2)")},
    amplitude={"function": "exp(n*z)/(2 - z)", **AT_ONE, "gives": remainder_holds("exp(n)*n**(-5/2)")},
    amplitude_of_both_signs={"function": "(1 - 3*z)*exp(z)", "gives": remainder_holds(f"n*{STIRLING}")},
    period_broken_by_a_smaller_term={
        "function": "exp(z + z**2/2)",
        "radius": "sqrt(n) - 1/2",
        "gives": remainder_holds("exp(n/2 + sqrt(n))*n**(-n/2 - 5/2)"),
    },
    beside_a_pole={"function": "exp(z/(1 - z))", **AT_POLE, "gives": remainder_holds("exp(2*sqrt(n))*n**(-11/4)")},
    alternating_front={"function": "(-1)**n*exp(z)/(n - 3)", "gives": remainder_holds(f"{STIRLING}/n")},
    front_under_a_root={"function": "sqrt(4**n*exp(2*z))", "gives": remainder_holds(f"2**n*{STIRLING}")},
    not_the_saddle={"radius": "2*n"},
    a_width_off_the_saddle={"radius": "n + sqrt(n)"},
    too_narrow={"width": "1/n"},
    too_wide={"width": "n**(-1/4)"},
    negative_width={"width": "-n**(-1/2)"},
    negative_radius={"function": "exp(-z)", "radius": "-n"},
    periodic={"function": "exp(z**2/2)", **AT_ROOT},
    periodic_power={"function": "(1 + z**2)**n", **AT_ONE},
    period_barely_broken={"function": "exp(z**2/2 + z/sqrt(n))", **AT_ROOT},
    period_broken_by_terms_that_cancel={
        "function": "E**(9*n*z + 9*n*(1/(1 - z**2) - z))",
        "index": "8*n + 1",
        "radius": "1/2",
    },
    larger_on_the_left={"function": "exp(z**2/2 - z)", "radius": "sqrt(n) + 1/2"},
    base_of_both_signs={"function": "(3 - z + 3*z**2)**n", **AT_ONE},
    fractional_power={"function": "(1 + z)**(3*n/2)", "radius": "2"},
    pole_inside={"function": "exp(n*z)/(1 - 2*z)", **AT_ONE},
    pole_on_the_left={"function": "exp(n*z)/(1 + 2*z)", **AT_ONE},
    amplitude_large_elsewhere={"function": "exp(z)*(1 + exp(-2*z))"},
    branch_point_at_zero={"function": "sqrt(z)*exp(z)"},
    hidden_branch_point_at_zero={"function": "sqrt(z**(2*n))*exp(z)", "index": "2*n"},
    front_may_be_undefined={"function": "exp(z)/a"},
    front_is_undefined={"function": "log(-n)*exp(z)"},
    negative_base_under_a_root={"function": "sqrt((-1)**(2*n)*exp(2*z))"},
    fractional_index={"where": "n >= 1"},
    false_near_the_limit={"near": "n < 5"},
    radius_holds_the_bound_variable={"radius": "n + z - z"},
    no_span={"span": 0},
    large_negative_coefficient={"function": "exp(n*(100*z - z**2))", "index": "98*n", **AT_ONE},
    base_with_a_small_negative_term={"function": "(100 + 100*z - z**2)**(199*n)", "index": "98*n", **AT_ONE},
    width_below_every_power={
        "function": "exp(2**n*z)",
        "index": "2**n",
        "radius": "1",
        "width": "2**(-n/2)",
        "where": "n in Integers, 2**n in Integers",
    },
    side_peaks_near_the_axis={"function": "exp(z + n*exp(z - n))", "index": "n**2 + n", "width": "n**(-3/2)"},
    factor_beyond_every_power={"function": "(2**n + z)*(2**-n + 2**-n*z)*exp(z)"},
)
def test_saddle_point(function="exp(z)", index="n", near="", radius="n", width="n**(-1/2)", span=2):
    return formula(f"Coeff({function}, z, {index})"), approach("n -> oo"), conditions(near), *terms(radius, width), span


def test_a_saddle_point_is_refused_for_what_is_no_coefficient():
    with pytest.raises(NoAnswer, match="n is not a Coeff"):
        apply(saddles.saddle_point, "", formula("n"), approach("n -> oo"), (), *terms("n", "n**(-1/2)"), 2)


def at_most(upper):
    def check(statement, arguments):
        assert (statement.term, statement.lower) == (arguments[0], formula("0"))
        assert same(statement.upper, upper)
        assert all(0 <= coefficient(statement.term, n=n) <= value(upper, n=n) for n in range(1, 12))

    return check


@rule_test(
    saddles.saddle_bound,
    at_most("exp(n)/n**n"),
    where="n in Integers, n >= 1",
    catalan={"function": "1 - sqrt(1 - 4*z)", "radius": "3/16", "gives": at_most("(16/3)**n/2")},
    first_terms_removed={"function": "exp(exp(z) - 1 - z)", "radius": "1", "gives": at_most("exp(E - 2)")},
    alternating={"function": "exp(-z)"},
    negative={"function": "-exp(z)"},
    negative_constant={"function": "exp(z) - 2"},
    one_negative_coefficient={"function": "exp(z) - z**3"},
    negative_after_a_shift={"function": "z**2*(exp(z) - 2)"},
    sign_unknown={"function": "exp(a*z)"},
    fractional_power={"function": "(1 + z)**(5/2)", "radius": "1/2"},
    signs_change={"function": "2 - (1 - z)**(3/2)", "radius": "1/2"},
    imaginary_constant_turns_the_signs={"function": "2 + exp(I*pi + z)"},
    beyond_a_pole={"function": "(1 - z)**-2", "radius": "3"},
    beyond_an_inner_pole={"function": "1/(2 - 1/(1 - z))", "radius": "3"},
    beyond_a_pole_of_the_tangent={"function": "tan(z)", "radius": "4"},
    pole_at_zero={"function": "exp(z)/z"},
    branch_point_at_zero={"function": "sqrt(z)"},
    negative_radius={"radius": "-1"},
    fractional_index={"where": "n >= 1"},
)
def test_saddle_bound(function="exp(z)", radius="n"):
    return terms(f"Coeff({function}, z, n)", radius)
