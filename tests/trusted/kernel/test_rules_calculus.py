"""The rules for inequalities in a real variable."""

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import calculus
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.terms import INFINITY
from tests.trusted.twins import approach, goal, relation, rule_test, terms

FALLING_TO_ZERO = {"upper": "0", "rising": False, "where": "x < -3"}


@rule_test(
    calculus.monotone,
    goal,
    where="x > 0",
    falling={"claim": "atan(x) < pi/2", "rising": False, "gives": goal},
    constant={"claim": "atan(x) + atan(1/x) == pi/2", "gives": goal},
    weakly_from_a_positive_value={"claim": "1 > 0", "strictly": False, "gives": goal},
    negative_at_the_start={"claim": "x > 1"},
    negative_at_the_end={"claim": "atan(x) < 1", "rising": False},
    infinite_at_the_start={"claim": "log(x) > 0"},
    does_not_rise={"claim": "1 > x"},
    does_not_fall={"claim": "x > 1/2", "rising": False, "upper": "1", "where": "0 < x < 1"},
    not_strictly={"claim": "x > x"},
    weakly_from_zero={"claim": "x > x", "strictly": False},
    not_constant={"claim": "x == 0"},
    another_constant={"claim": "atan(x) + atan(1/x) == 0"},
    jump={"claim": "x > 2*floor(x)"},
    pole={"claim": "1/(1 - x) > 1", "where": "x > 0, x != 1"},
    at_the_lower_end={"where": "x >= 0"},
    past_the_upper_end={"claim": "2*x > x**2", "upper": "1"},
    slope_known_only_at_allowed_points={"claim": "x**2 > 4*x", "where": "x > 3"},
    lower_end_holds_the_variable={"claim": "x**2 > -4*x", "lower": "2*x + 3", **FALLING_TO_ZERO},
    upper_end_holds_the_variable={"claim": "x**2 > 4*x", "upper": "2*x - 3", "where": "x > 3"},
    starts_at_infinity={"claim": "atan(x) > 1", "lower": "oo"},
    ends_at_minus_infinity={"claim": "exp(x) < 0", "upper": "-oo", "rising": False},
    complex_sides={"claim": "x + I > I"},
    inequation={"claim": "x != x", "strictly": False},
    membership={"claim": "x in Integers"},
    not_a_symbol={"claim": "x > 1", "variable": "2*x"},
    true_in_no_symbol={"claim": "1 > 0", "variable": "2*x", "strictly": False},
)
def test_monotone(claim="x > log(1 + x)", variable="x", lower="0", upper="oo", rising=True, strictly=True):
    return relation(claim), *terms(variable, lower, upper), rising, strictly


NEAR_ZERO = {"claim": "sin(x) < x", "limit": approach("x -> 0+"), "start": "2", "where": "0 < x <= 1/2"}


@rule_test(
    calculus.dominant_term,
    goal,
    where="x >= 10",
    near_a_point={**NEAR_ZERO, "gives": goal},
    downward={"claim": "x**3 < 5*x**2", "limit": approach("x -> -oo"), "where": "x <= -10", "gives": goal},
    flipped={"claim": "x**2 < 5*x + 1"},
    not_an_equation={"claim": "x**2 == 5*x + 1"},
    equal_sides={"claim": "(x + 1)**2 > x**2 + 2*x + 1"},
    before_the_threshold={"where": "x >= 1"},
    threshold_too_low={"start": "5", "where": "x >= 5"},
    remainder_too_large={"claim": "exp(30/x) < 10", "depth": 1},
    undefined_past_the_threshold={"claim": "x + 0*log(x - 11) > 0"},
    logarithm_not_yet_positive={"claim": "log(x) > 0", "start": "1/2", "where": "x >= 1/2"},
    at_the_point={**NEAR_ZERO, "where": "0 <= x <= 1/2"},
    other_side={**NEAR_ZERO, "where": "-1/2 <= x < 0"},
    too_far_from_the_point={**NEAR_ZERO, "claim": "x > x**2", "where": "0 < x <= 2"},
    infinity_from_above={
        "claim": "x > 0",
        "limit": Approach(formula("x"), INFINITY, 1),
        "start": "1",
        "where": "x <= -1",
    },
    unbounded_parameter={"claim": "x > a"},
    hypothesis_on_the_variable_is_dropped={"claim": "x > 20", "where": "x == 10"},
    negative_threshold={"claim": "x > 0", "start": "-1", "where": "x >= -1"},
    threshold_is_zero={"claim": "x > 0", "start": "0", "where": "x >= 0"},
    symbolic_threshold={"start": "a", "where": "x >= a, a > 0"},
    membership={"claim": "x in Integers"},
    constant_from_a_negative_threshold={"claim": "1 > 0", "start": "-1", "where": "x >= -1"},
)
def test_dominant_term(claim="x**2 > 5*x + 1", limit=None, start="10", depth=4):
    return relation(claim), limit or approach("x -> oo"), formula(start), depth


SQUARE = {"box": [("x", "0", "1"), ("y", "0", "1")], "claim": "x*y < 1/2"}
GAPS = {"claim": "(x - 1/2)**2 > 1/8"}


@rule_test(
    calculus.subdivision,
    goal,
    where="0 <= x <= 1",
    part_excluded={**SQUARE, "where": "0 <= x <= 1, 0 <= y <= 1, x + y <= 1", "gives": goal},
    nothing_excluded={**SQUARE, "where": "0 <= x <= 1, 0 <= y <= 1"},
    on_the_integers={**GAPS, "where": "0 <= x <= 1, x in Integers", "gives": goal},
    between_the_integers=GAPS,
    only_a_multiple_is_whole={**GAPS, "where": "0 <= x <= 1, 2*x in Integers"},
    false_at_one_integer={"claim": "(x - 6)**2 > 1/2", "box": [("x", "0", "10")], "where": "0<=x<=10, x in Integers"},
    tighter={"claim": "exp(x) > 2*x + 62/100"},
    touches_inside={"claim": "(x - 1/3)**2 > 0"},
    touches_at_an_end={"claim": "x > 0"},
    narrow_dip={"claim": "exp(-10**8*(x - 1/3)**2) < 1/2"},
    undefined_at_a_point={"claim": "1/(3*x - 1)**2 > 0"},
    undefined_at_an_end={"claim": "1 + 0*log(x) > 0"},
    below_the_box={"claim": "x > -1/2", "where": "-1 <= x <= 1"},
    above_the_box={"claim": "x < 3/2", "where": "0 <= x <= 2"},
    symbol_outside_the_box={"claim": "x + y > -1"},
    symbol_twice={"box": [("x", "0", "1"), ("x", "0", "1")]},
    irrational_end={"box": [("x", "0", "pi")]},
    not_a_symbol={"claim": "1 > 0", "box": [("2*x", "0", "2")]},
    no_box={"claim": "1 > 2", "box": []},
    complex_sides={"claim": "x + 1 + I > I"},
    equation={"claim": "x + 1 == 0"},
)
def test_subdivision(claim="exp(x) > 2*x + 61/100", box=(("x", "0", "1"),)):
    return relation(claim), tuple(terms(*side) for side in box), 64


@rule_test(
    calculus.concave,
    goal,
    where="0 < x < 1",
    weakly={"claim": "x >= 0", "gives": goal},
    convex={"claim": "x**2 > x"},
    convex_and_weak={"claim": "x**2 >= x"},
    not_strictly={"claim": "x > x"},
    negative_at_the_lower_end={"claim": "sqrt(x) > 1/2"},
    negative_at_the_upper_end={"claim": "1/2 > x**2"},
    infinite_at_an_end={"claim": "log(x) > -5"},
    corner={"claim": "Abs(2*x - 1) >= 1"},
    at_the_lower_end={"where": "0 <= x < 1"},
    at_the_upper_end={"where": "0 < x <= 1"},
    concave_only_at_allowed_points={"claim": "x*(1 - x)*(x - 3/4) > 0", "where": "2/3 < x < 1"},
    end_holds_the_variable={"claim": "x > x**2", "lower": "x/2"},
    unbounded={"claim": "1 >= 0", "upper": "oo"},
    equation={"claim": "x == x**2"},
    inequation={"claim": "x != x"},
    membership={"claim": "x - x**2 in Integers"},
    complex_sides={"claim": "x + I > x**2 + I"},
    not_a_symbol={"claim": "x >= 0", "variable": "x**2", "where": "0 < x < 1"},
)
def test_concave(claim="sin(pi*x/2) > x", variable="x", lower="0", upper="1"):
    return relation(claim), *terms(variable, lower, upper)
