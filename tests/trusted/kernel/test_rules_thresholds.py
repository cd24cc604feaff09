"""The rules for best constants."""

from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import thresholds
from asymptotix.trusted.kernel.statements import Threshold
from tests.trusted.twins import approach, point_of, relation, rule_test, terms


def threshold(valid, limit, least=True):
    def check(statement, arguments):
        assert statement == Threshold(arguments[0], *terms("c", valid, limit), least)

    return check


@rule_test(
    thresholds.sharp_at_point,
    threshold("1/4", "1/4"),
    where="0 <= x <= 1",
    with_a_gap={"valid": "1", "limit": "0", "point": "x == 0", "gives": threshold("1", "0")},
    greatest={"claim": "x*(x - 1) + 1/2 >= c", "least": False, "gives": threshold("1/4", "1/4", least=False)},
    not_valid={"valid": "1/5"},
    limit_too_high={"valid": "1", "limit": "1/2"},
    other_direction={"least": False},
    slack_at_the_point={"point": "x == 1/3"},
    point_not_allowed={"where": "0 <= x <= 1/4"},
    point_left_open={"claim": "c >= 1/4", "point": "", "where": "x > 1, x < 0"},
    complex_point={"claim": "c >= -x**2", "valid": "1", "limit": "1", "point": "x == I", "where": ""},
    point_sets_the_constant={"valid": "1", "limit": "1", "point": "x == 1/2, c == 0"},
    point_holds_the_constant={"claim": "x <= c", "valid": "1", "limit": "1", "point": "x == (c**2 + 1)/(c**2 + 1)"},
    constant_in_the_hypotheses={"where": "0 <= x <= 1, c**2 >= 0"},
    value_is_no_constant={"valid": "x"},
    complex_value={"claim": "c**2 <= -x", "valid": "I", "limit": "0", "point": "x == 1"},
    limit_is_no_constant={"limit": "-y**2"},
    undefined_limit={"claim": "x*c >= 0", "valid": "1", "limit": "sqrt(-1)", "point": "x == 1"},
    undefined_and_negative_limit={"claim": "c >= 0", "valid": "1", "limit": "-exp(sqrt(-1))"},
    complex_limit={"claim": "x*c >= 0", "valid": "1", "limit": "I", "point": "x == 1"},
    infinite_limit={"limit": "oo"},
    membership={"claim": "c in Integers", "valid": "1"},
)
def test_sharp_at_point(claim="x*(1 - x) <= c", valid="1/4", limit="1/4", least=True, point="x == 1/2"):
    return relation(claim), *terms("c", valid, limit), least, point_of(point)


AT_ZERO = {"claim": "1/(1 + x) <= c", "ratio": "1/(1 + x)", "limit": "x -> 0+"}
TWO_SYMBOLS = {"claim": "x*y <= c*(1 + x)", "where": "x > 0, 0 <= y <= 1", "point": "y == 1"}


@rule_test(
    thresholds.sharp_in_limit,
    threshold("1", "1"),
    where="x > 0",
    at_a_finite_point={**AT_ZERO, "gives": threshold("1", "1")},
    along_the_integers={"where": "x > 0, x in Integers", "gives": threshold("1", "1")},
    other_symbol_fixed={**TWO_SYMBOLS, "gives": threshold("1", "1")},
    greatest={
        "claim": "1 + x >= c*x",
        "ratio": "(1 + x)/x",
        "least": False,
        "gives": threshold("1", "1", least=False),
    },
    not_valid={"valid": "9/10"},
    ratio_too_high={"valid": "2", "ratio": "2*x/(1 + x)"},
    other_direction={"least": False},
    limit_out_of_reach={"where": "0 < x < 5"},
    other_side={**AT_ZERO, "where": "x < -1"},
    integers_do_not_accumulate={**AT_ZERO, "where": "x > 0, x in Integers"},
    never_whole_far_out={"where": "x > 0, 1/x in Integers"},
    point_not_allowed={**TWO_SYMBOLS, "where": "x > 0, 0 <= y <= 1/2"},
    not_true_near_the_limit={"claim": "1/(1 + x) <= c", "ratio": "1/2", "near": "0 < x < 1", "where": "x > 9"},
    near_holds_the_constant={"near": "x > 0, c**2 >= 0"},
    point_sets_the_constant={"valid": "2", "ratio": "2", "point": "c == 0"},
    point_sets_the_variable={"ratio": "1/2", "point": "x == 1", "where": "0 < x < 2", "near": ""},
    complex_point={"claim": "c >= -y**2", "point": "y == I", "ratio": "1"},
    ratio_holds_another_symbol={"ratio": "x/(1 + x) - y**2"},
    limit_holds_another_symbol={"limit": "x -> exp(y)"},
    constant_is_the_variable={"claim": "c >= 1", "limit": "c -> oo", "ratio": "1", "near": "", "where": ""},
    infinite_limit={"ratio": "-x"},
    no_limit={"ratio": "sin(x) - 2"},
    symbolic_limit_and_no_condition={"claim": "1 <= c", "ratio": "1", "limit": "x -> y", "near": "", "where": ""},
)
def test_sharp_in_limit(claim="x <= c*(1 + x)", valid="1", least=True, point="", **changes):
    texts = {"limit": "x -> oo", "near": "x > 0", "ratio": "x/(1 + x)", **changes}
    nearby = approach(texts["limit"]), conditions(texts["near"]), formula(texts["ratio"])
    return relation(claim), *terms("c", valid), least, point_of(point), *nearby
