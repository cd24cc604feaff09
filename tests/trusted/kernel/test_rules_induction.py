"""Induction, and the rules for sums that telescope."""

from asymptotix.trusted.kernel.rules import induction
from tests.trusted.twins import goal, relation, rewrite, rule_test, terms

FROM_ZERO = "n in Integers, n >= 0"
UP_TO_THREE = {"claim": "n <= 3", "end": "3", "where": f"{FROM_ZERO}, n <= 3"}


@rule_test(
    induction.induction,
    goal,
    where=FROM_ZERO,
    product={"claim": "Product(2, (k, 1, n)) == 2**n", "gives": goal},
    two_new_terms={"claim": "Sum(k, (k, 1, 2*n)) == n*(2*n + 1)", "gives": goal},
    up_to_an_end={**UP_TO_THREE, "gives": goal},
    false_at_the_end={**UP_TO_THREE, "claim": "n <= 2"},
    false_at_a_fractional_end={**UP_TO_THREE, "claim": "n <= 2", "end": "7/2"},
    past_the_end={**UP_TO_THREE, "where": FROM_ZERO},
    end_holds_the_variable={"claim": "n != 1", "end": "2*n"},
    end_is_minus_infinity={"claim": "n <= 0", "end": "-oo"},
    base_false={"claim": "Sum(k, (k, 1, n)) == n*(n + 1)/2 + 1"},
    step_false={"claim": "Sum(k, (k, 1, n)) == n**2"},
    first_step_false={"claim": "n != 1"},
    before_the_start={"claim": "n >= 0", "where": "n in Integers"},
    not_an_integer={"claim": "n in Integers", "where": "n >= 0"},
    fractional_start={"claim": "n - 1/2 in Integers", "start": "-1/2"},
    start_holds_the_variable={"claim": "n >= 1", "start": "Min(n, 1)"},
    step_known_only_at_allowed_points={"claim": "n*(n - 9) >= 0", "where": "n in Integers, n >= 5"},
    terms_hold_the_variable={"claim": "Sum(n, (k, 1, n)) == n*(n - 1)/2"},
    first_index_moves={"claim": "Sum(1, (k, n, n)) == n + 1"},
    range_shrinks={"claim": "Sum(1, (k, -3, -n)) == 4"},
    range_grows_unevenly={"claim": "Sum(1, (k, 1, n**2)) == n"},
    range_starts_backward={"claim": "Sum(1, (k, 3, n)) == n"},
    too_many_new_terms={"claim": f"Sum(1, (k, 1, {induction.MAX_NEW_TERMS + 1}*n)) >= 0"},
    new_term_undefined={"claim": "Sum(1/(k - 3)**2, (k, 1, n)) >= 0"},
    complex_terms={"claim": "im(Sum(I, (k, 1, n))) <= 1"},
    parameter_named_like_the_unknown={"claim": "Sum(1, (k, 1, n)) <= S", "where": f"{FROM_ZERO}, S >= 0"},
    not_a_symbol={"claim": "1 > 0", "variable": "2*n"},
    starts_at_the_variable={"claim": "1 > 0", "start": "n"},
)
def test_induction(claim="Sum(k, (k, 1, n)) == n*(n + 1)/2", variable="n", start="0", end="oo"):
    return relation(claim), *terms(variable, start, end)


@rule_test(
    induction.telescope,
    rewrite("n/(n + 1)"),
    where=FROM_ZERO,
    infinite={"binder": "Sum(1/(k*(k + 1)), (k, 1, oo))", "gives": rewrite("1")},
    product={"binder": "Product(1 + 1/k, (k, 1, n))", "partial": "j", "gives": rewrite("n + 1")},
    infinite_product={"binder": "Product(1 - 1/k**2, (k, 2, oo))", "partial": "j/(j - 1)", "gives": rewrite("1/2")},
    other_terms={"partial": "1/j"},
    product_of_differences={"binder": "Product(1, (k, 1, n))", "partial": "j"},
    pole_in_the_range={"binder": "Sum(1/(k*(k + 1)), (k, -2, n))"},
    backward_range={"binder": "Sum(1, (k, 2, n))", "partial": "j"},
    fractional_first={"binder": "Sum(1, (k, 1/2, n))", "partial": "j"},
    fractional_last={"where": "n >= 0"},
    from_minus_infinity={"binder": "Sum(2**k, (k, -oo, n))", "partial": "2**j"},
    divergent={"binder": "Sum(1, (k, 1, oo))", "partial": "j"},
    oscillating={"binder": "Sum((-1)**k, (k, 0, oo))", "partial": "-(-1)**j/2"},
    product_tends_to_zero={"binder": "Product(k/(k + 1), (k, 1, oo))", "partial": "1/j"},
    captured_parameter={"binder": "Sum(j, (k, 1, n))", "partial": "j*(j - 1)/2"},
    index_in_the_hypotheses={"binder": "Sum(k, (k, 1, n))", "partial": "j", "where": f"{FROM_ZERO}, j == 1"},
    integral={"binder": "Integral(1, (k, 1, n))", "partial": "1"},
)
def test_telescope(binder="Sum(1/(k*(k + 1)), (k, 1, n))", partial="-1/j"):
    return terms(binder, "j", partial)


CONSTANT_TERMS = {"binder": "Sum(1, (k, 0, n))", "ratio": "(n + 2)/(n + 1)", "mate": "-j/(n + 1)", "value": "n + 1"}


@rule_test(
    induction.wilf_zeilberger,
    rewrite("2**n"),
    where=FROM_ZERO,
    constant_terms={**CONSTANT_TERMS, "gives": rewrite("n + 1")},
    base_false={"value": "3*2**n"},
    value_has_another_ratio={"value": "3**n"},
    sum_has_another_ratio={"value": "3**n", "ratio": "3"},
    wrong_mate={**CONSTANT_TERMS, "binder": "Sum(1 + k*(n - k)*(n - 1 - k), (k, 0, n))"},
    new_terms_do_not_cancel={**CONSTANT_TERMS, "ratio": "1", "mate": "0", "value": "1"},
    mate_at_the_first_index={"binder": "Sum(n + 1, (k, 0, 1))", "ratio": "1", "mate": "j - 2", "value": "2"},
    before_the_start={**CONSTANT_TERMS, "where": "n in Integers"},
    not_an_integer={**CONSTANT_TERMS, "where": "n >= 0"},
    first_index_moves={"binder": "Sum(1, (k, n, n))", "ratio": "1", "mate": "0", "value": "1"},
    empty_range={"binder": "Sum(n, (k, 1, 0))", "ratio": "1", "mate": "j", "value": "0"},
    infinite_range={"binder": "Sum(0, (k, 0, oo))", "ratio": "1", "mate": "0", "value": "0"},
    index_in_the_value={**CONSTANT_TERMS, "value": "n + 1 + j - j"},
    index_in_the_hypotheses={**CONSTANT_TERMS, "where": f"{FROM_ZERO}, j == 0"},
    product={"binder": "Product(2**n, (k, 0, 1))", "mate": "0", "value": "2**n"},
)
def test_wilf_zeilberger(
    binder="Sum(binomial(n, k), (k, 0, n))", ratio="2", mate="-binomial(n, j)*j/(n + 1 - j)", value="2**n"
):
    return terms(binder, "n", "0", "j", ratio, mate, value)
