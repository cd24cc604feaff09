"""Sums and integrals with a moving end."""

import pytest
from mpmath import mp

from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.regularised import summation_constant
from asymptotix.trusted.kernel.rules import primitives
from tests.trusted.reference import value
from tests.trusted.remainders import encloses, follows
from tests.trusted.twins import approach, asymptotic, rule_test, terms

SIZES = (20, 400)
WHOLE = "n in Integers"


def given(binder, main, order, local="k -> oo", **more):
    return {"binder": binder, "main": main, "order": order, "local": local, **more}


def primitive(main, order, local):
    return primitives.Primitive(approach(local), *terms(main, order))


HARMONIC = "Sum(1/j, (j, 1, n))", "log(k) + 1/(2*k)", "1/k**2"
BAD_RANGES = {
    "moving_body": {"binder": "Sum(1/j + 1/n**9, (j, 1, n))"},
    "moving_primitive": {"main": "log(k) + 1/(2*k) + n"},
    "no_moving_end": {"binder": "Sum(1/j, (j, 1, 5))"},
    "undefined_term": {"binder": "Sum(1/j, (j, 0, n))"},
    "start_not_whole": {"binder": "Sum(1/j, (j, 1/2, n))"},
    "empty_sum": {"binder": "Sum(1/j, (j, n, 1))"},
    "ends_out_of_order": {"binder": "Sum(1/j, (j, 3*n, n))"},
    "divergent_tail": {"binder": "Sum(1/j, (j, n, oo))"},
    "growing_order_for_a_tail": given("Sum(1/j, (j, n, oo))", "0", "2*k"),
    "a_product": {"binder": "Product(1/j, (j, 1, n))"},
    "wrong_primitive": {"main": "log(k)"},
    "undefined_primitive": given("Integral(t, (t, 1, n))", "k**2/2 + 1/a", "k"),
    "complex_body": given("Integral(I*t, (t, n, 2*n))", "I*k**2/2", "k"),
    "complex_terms": given("Sum(I, (j, n, 2*n))", "I*k", "k"),
    "pole_inside": given("Integral(1/(t - 1)**2, (t, 0, n))", "1/(1 - k)", "1/k"),
    "diverges_at_the_fixed_end": given("Integral(1/t**2, (t, 0, n))", "-1/k", "1/k"),
    "two_sided": given("Integral(t, (t, 1, 1/n))", "k**2/2", "k", "k -> 0"),
    "variable_not_fresh": {"binder": "Sum(1/j + k - k, (j, 1, n))"},
}


@rule_test(
    primitives.asymptotic_primitive,
    asymptotic("log(n) + EulerGamma + 1/(2*n)", "1/n**2", "n -> oo"),
    where=WHOLE,
    growing_order=given("Sum(sqrt(j), (j, 1, n))", "2*k**(3/2)/3", "sqrt(k)", gives=follows("sqrt(n)", n=SIZES)),
    both_ends_move={"binder": "Sum(1/j, (j, n, 2*n))", "gives": follows("1/n**2", n=SIZES)},
    tail=given("Sum(1/j**2, (j, n, oo))", "-1/k", "1/k**2", gives=follows("1/n**2", "trigamma(n)", n=SIZES)),
    by_parts=given("Integral(exp(t)/t, (t, 1, n))", "exp(k)/k", "exp(k)/k**2")
    | {"gives": follows("exp(n)/n**2", "Ei(n) - Ei(1)", n=SIZES)},
    towards_a_point=given("Integral(cos(t), (t, 1/n, 1))", "k", "k**3", "k -> 0+", gives=follows("n**-3", n=SIZES)),
    **BAD_RANGES,
    order_too_small={"order": "1/k**3"},
    order_has_another_limit={"order": "1 + 1/k**2"},
    order_may_vanish={"order": "a/k**2"},
    order_oscillates={"order": "(2 + sin(k))/k"},
    end_not_whole={"where": ""},
    end_has_another_limit=given("Integral(1/t**2, (t, 1, 2 + 1/n))", "-1/k", "1/k"),
    end_on_the_other_side=given("Integral(sqrt(t), (t, 0, -1/n))", "0", "k**(3/2)", "k -> 0+"),
    primitive_jumps=given("Integral(1, (t, 1, n))", "floor(k)", "1/k"),
    product_like_an_integral=given("Product(1, (t, 1, n))", "k", "k"),
    kink_inside=given("Integral(Abs(t - 2), (t, 1, n))", "k**2/2 - 2*k", "k"),
    fixed_end_past_the_point=given("Integral(1, (t, -1, 1/n))", "k", "k**3", "k -> 0+"),
    primitive_with_small_jumps=given("Integral(1, (t, n, 2*n))", "k + floor(k)/k**9", "k"),
)
def test_asymptotic_primitive(binder=HARMONIC[0], main=HARMONIC[1], order=HARMONIC[2], local="k -> oo"):
    return formula(binder), approach("n -> oo"), conditions("n > 10"), primitive(main, order, local), 6


POINTS = (2, 3, 10, 100)


@rule_test(
    primitives.primitive_estimate,
    encloses("1/(10*n**2)", n=POINTS),
    where=f"{WHOLE}, n >= 2",
    growing_order=given("Sum(j, (j, 1, n))", "k**2/2", "k/2", gives=encloses("n/2", n=POINTS)),
    both_ends_move={"binder": "Sum(1/j, (j, n, 2*n))", "gives": encloses("1/n**2", n=POINTS)},
    tail=given("Sum(1/j**2, (j, n + 1, oo))", "-1/k", "1/k**2", gives=encloses("1/n**2", "trigamma(n + 1)", n=POINTS)),
    from_a_point=given("Integral(1/(1 + t), (t, 0, 1/n))", "k", "k**2/2", "k -> 0+")
    | {"gives": encloses("1/(2*n**2)", n=POINTS)},
    moving_lower_end=given("Integral(1/(t + t**2), (t, 1/n, 2))", "0", "-log(k)", "k -> 0+")
    | {"gives": encloses("2*log(n)", n=POINTS)},
    **BAD_RANGES,
    constant_too_small={"order": "1/(13*k**2)"},
    wrong_sign={"order": "-1/k**2"},
    end_before_the_start={"start": "3"},
    start_before_the_sum={"binder": "Sum(1/j, (j, 3, n + 5))"},
    threshold_not_whole={"start": "3/2"},
    moving_start={"start": "n"},
    undefined_at_the_start={"start": "0"},
    end_not_whole={"where": "n >= 2"},
    primitive_jumps=given("Integral(0, (t, 1, n))", "floor(k)", "1/k"),
    starts_at_the_end=given("Integral(0, (t, 1, n))", "0", "k", start="n"),
    start_holds_the_variable=given("Integral(0, (t, 1, n))", "0", "k", start="1 + k - k"),
    end_on_the_other_side=given("Integral(1, (t, 0, -1/n))", "k", "k**2/2", "k -> 0+"),
    jump_at_the_start=given("Integral(0, (t, 1, n))", "sign(k - 1)", "k"),
    jump_after_the_start=given("Integral(0, (t, 1, n))", "sign(k - 3)", "k"),
    constant_sum_up_to_a_fixed_end=given("Sum(1, (j, n, 5))", "k", "k", where=f"{WHOLE}, 5 <= n <= 6", start="4"),
    sum_towards_a_point=given("Sum(0, (j, 1, 3 + 0*n))", "0", "9 - k", "k -> 9-"),
    real_only_at_the_start=given("Integral(I, (t, n, 2*n))", "I*(k - 1)", "k"),
)
def test_primitive_estimate(binder=HARMONIC[0], main=HARMONIC[1], order="1/(11*k**2)", local="k -> oo", start="1"):
    return *terms(binder, "n"), primitive(main, order, local), formula(start)


@pytest.mark.parametrize(
    ("body", "first", "constant"),
    [
        ("log(k)", 1, "log(2*pi)/2"),
        ("k*log(k)", 1, "1/12 - zeta_derivative(1, -1, 1)"),
        ("k**2*log(k)", 1, "zeta(3)/(4*pi**2)"),
        ("log(k)/k", 1, "stieltjes(1)"),
        ("1/sqrt(k)", 2, "zeta(1/2) - 1"),
        ("k**3 + k + 1", 0, "1"),
    ],
)
def test_summation_constant(body, first, constant):
    assert mp.almosteq(value(summation_constant(Context(), *terms(body, "k"), first)), value(constant), 1e-12, 1e-12)
