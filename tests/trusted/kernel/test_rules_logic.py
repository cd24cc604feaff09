"""The rules that reduce a relation to others."""

import pytest

from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import logic
from asymptotix.trusted.language.conditions import Relation
from tests.trusted.twins import goal, point_of, relation, rule_test, terms


@rule_test(
    logic.cases,
    goal,
    on_a_membership={"claim": "x**2 >= 0", "condition": "x in Integers", "gives": goal},
    false_in_the_first_case={"claim": "Abs(x) == -x"},
    false_in_the_second_case={"claim": "Abs(x) == x"},
    undefined_condition={"claim": "x > 0", "condition": "log(x) > 0"},
    complex_condition={"claim": "x == 0", "condition": "I*x > 0"},
)
def test_cases(claim="Abs(x) >= x", condition="x >= 0"):
    return relation(claim), relation(condition)


@rule_test(
    logic.pieces,
    goal,
    no_integer_between={"claim": "x*(x - 1) >= 0", "where": "x in Integers", "gives": goal},
    points_in_any_order={"points": ["1", "0"], "gives": goal},
    excluded_by_the_hypotheses={"claim": "x**2 > 1", "where": "x > 1", "gives": goal},
    false_before={"claim": "x >= 0"},
    false_after={"claim": "x <= 1"},
    false_between={"claim": "x*(x - 1) >= 0"},
    false_at_the_first_point={"claim": "x**2 > 0"},
    false_at_the_last_point={"claim": "(x - 1)**2 > 0"},
    undefined_at_a_point={"claim": "x/x == 1"},
    an_integer_between={"claim": "x*(x - 2) >= 0", "points": ["0", "2"], "where": "x in Integers"},
    points_not_whole={"claim": "x**2 >= 1/4", "points": ["-1/2", "1/2"], "where": "x in Integers"},
    point_holds_the_variable={"claim": "x != 1", "points": ["2 - x"]},
    undefined_point={"claim": "a > 0", "points": ["log(a)"], "where": "exp(x) > 0"},
    complex_point={"claim": "x**2 < 0", "points": ["I"]},
    infinite_point={"points": ["oo"]},
    no_points={"points": []},
    not_a_symbol={"variable": "2*x"},
    true_at_a_moving_point={"claim": "1 > 0", "points": ["2 - x"]},
)
def test_pieces(claim="Abs(x) + Abs(x - 1) >= 1", variable="x", points=("0", "1")):
    return relation(claim), formula(variable), terms(*points)


@rule_test(
    logic.eliminate,
    goal,
    where="x + y == 1",
    false={"claim": "x*y < 1/4"},
    not_equal={"where": "x + y >= 1"},
    other_value={"claim": "x*y == 0", "value": "0"},
    value_holds_the_variable={"value": "2 - y - 2*x"},
    undefined_value={"value": "(1 - x)*x/x"},
    not_a_symbol={"claim": "1 == 1", "variable": "x + y", "value": "1"},
)
def test_eliminate(claim="x*y <= 1/4", variable="y", value="1 - x"):
    return relation(claim), *terms(variable, value)


@rule_test(
    logic.product,
    goal,
    where="x > 1, y >= 2",
    two_negative_factors={"factors": "1 < x, 2 <= y", "gives": goal},
    weak_factor={"claim": "x*y + 2 > 2*x + y"},
    one_negative_factor={"claim": "2*x + y >= x*y + 2", "factors": "1 < x, y >= 2"},
    other_product={"claim": "x*y >= 2*x + y"},
    factor_false={"where": "x > 0, y >= 2"},
    undefined_goal={"claim": "x*y + 2 + 0*log(y - 2) >= 2*x + y"},
    complex_sides={"claim": "x + I > 1 + I", "factors": "x > 1"},
    complex_factors={"claim": "x - x == 0", "factors": "I == I"},
    no_factors={"claim": "x < 0", "factors": ""},
    goal_is_a_membership={"claim": "x in Integers", "factors": "x > 0"},
    factor_is_a_membership={"claim": "x < 0", "factors": "x in Integers", "where": "x in Integers"},
)
def test_product(claim="x*y + 2 >= 2*x + y", factors="x > 1, y >= 2"):
    return relation(claim), conditions(factors)


@rule_test(
    logic.instance,
    goal,
    where="x > 1",
    rearranged={"claim": "x**4 - x**2 > 0", "gives": goal},
    values_go_in_at_once={
        "claim": "y >= x",
        "general": "x >= y",
        "needs": "x > y",
        "values": "x == y, y == x",
        "where": "y > x",
        "gives": goal,
    },
    condition_not_met={"where": "x > 0"},
    general_is_false={"needs": "u > 0"},
    general_leans_on_the_hypotheses={"claim": "1/4 > 1/2", "general": "x**2 > x", "needs": "", "values": "x == 1/2"},
    other_sides={"claim": "x**4 > 2*x**2"},
    other_comparison={"claim": "x**4 < x**2"},
    complex_value={"claim": "I**2 >= 0", "general": "u**2 >= 0", "needs": "", "values": "u == I"},
    undefined_value={"claim": "log(-x)**2 >= 0", "general": "u**2 >= 0", "needs": "", "values": "u == log(-x)"},
    complex_sides={"claim": "x**4 + I > x**2 + I"},
)
def test_instance(claim="(x**2)**2 > x**2", general="u**2 > u", needs="u > 1", values="u == x**2"):
    return relation(claim), relation(general), conditions(needs), point_of(values)


_TOTAL = "Sum(1/(k + x), (k, 1, n))"


@rule_test(
    logic.named_parts,
    goal,
    where="n in Naturals, x > 0",
    does_not_follow={"claim": f"{_TOTAL} <= n/2"},
    false_bound={"claim": f"{_TOTAL} <= 0", "bounds": f"{_TOTAL} <= 0"},
    no_bound={"claim": "log(-x) - log(-x) <= 0", "names": [("log(-x)", "y")], "bounds": "x >= 0"},
    a_part_that_is_not_real={"claim": "I**2 >= 0", "names": [("I", "y")], "bounds": "I == I"},
    name_in_use={"claim": f"{_TOTAL} > 0", "names": [(_TOTAL, "x")]},
    one_name_for_two={
        "claim": f"{_TOTAL} == 1/n", "names": [(_TOTAL, "y"), ("1/n", "y")], "bounds": f"{_TOTAL} <= n, 1/n <= n",
    },
)  # fmt: skip
def test_named_parts(claim=f"2*{_TOTAL} <= 3*n", names=((_TOTAL, "y"),), bounds=f"{_TOTAL} <= n"):
    return relation(claim), tuple(terms(*pair) for pair in names), conditions(bounds)


@rule_test(
    logic.using,
    goal,
    where="x > 1",
    fact_false={"where": "x > 0"},
    one_fact_false={"claim": "x > 2", "facts": "x**2 > x, x > 2"},
    fact_undefined={"claim": "x > 2", "facts": "0*log(x - 2) == 0"},
    does_not_follow={"claim": "x**2 > 2*x"},
)
def test_using(claim="x**2 - x > 0", facts="x**2 > x"):
    return relation(claim), conditions(facts)


@rule_test(
    logic.through,
    goal,
    where="x < 1, y >= 1",
    strict_second={"claim": "y > x", "strict_first": False, "gives": goal},
    weak={"claim": "x <= y", "where": "x <= 1, y >= 1", "gives": goal},
    neither_strict={"where": "x <= 1, y >= 1"},
    neither_strict_in_the_other_order={"where": "x <= 1, y >= 1", "strict_first": False},
    first_false={"where": "x < 2, y >= 1"},
    second_false={"where": "x < 1, y >= 0"},
    undefined_middle={"middle": "x/x"},
    inequation={"claim": "0 != 0"},
    membership={"claim": "x in Integers"},
)
def test_through(claim="x < y", middle="1", strict_first=True):
    return relation(claim), formula(middle), strict_first


@pytest.mark.parametrize("op", ["in", "not in", "=>"])
def test_only_a_comparison_has_a_right_side(op):
    x = formula("x")
    with pytest.raises(ValueError, match="does not compare"):
        Relation(x, op, x)
