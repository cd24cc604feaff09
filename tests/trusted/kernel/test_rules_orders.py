"""The rules that make and refute O-statements."""

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import integrals, orders, poisson
from asymptotix.trusted.kernel.statements import Asymptotic, Exceeds
from tests.trusted.twins import apply, approach, asymptotic, expanded, goal, rewrite, rule_test, terms

THETA = "Sum(exp(-k**2*x), (k, 1, oo))"


def theta(order="x**2"):
    return (expanded(THETA, "x -> 0+", order),)


@rule_test(
    orders.expansion,
    asymptotic("x - x**2/2", "x**3", "x -> 0+"),
    from_a_premise={
        "function": f"{THETA}**2",
        "order": "x",
        "known": theta,
        "gives": asymptotic("pi/(4*x) - sqrt(pi/x)/2 + 1/4", "x", "x -> 0+"),
    },
    too_shallow={"depth": 1},
    no_depth={"depth": 0},
    premise_too_coarse={"function": f"{THETA}**2", "order": "x", "known": lambda: theta("x")},
    premise_at_another_limit={"function": THETA, "order": "1", "limit": "x -> oo", "known": theta},
    no_premise={"function": THETA, "order": "1"},
    undefined_near_the_limit={"function": "log(-x)"},
    not_real={"function": "I*x"},
    two_sided={"function": "Abs(x)", "limit": "x -> 0"},
    order_is_zero={"order": "0"},
    order_may_be_zero={"order": "a*x**3"},
    order_oscillates={"function": "1/x", "order": "sin(x)", "limit": "x -> oo"},
    undecided_term={"function": "x**a", "where": "a > 0"},
    false_near_the_limit={"near": "x > 1"},
)
def test_expansion(function="log(1 + x)", order="x**3", limit="x -> 0+", known=tuple, depth=5, near=""):
    return *terms(function, order), approach(limit), known(), orders.Working(depth, conditions(near))


def bound(function, main, order, limit, waves=(), known=tuple, depth=5, near=""):
    claim = Asymptotic(*terms(function, main, order), approach(limit), terms(*waves))
    return claim, known(), orders.Working(depth, conditions(near))


@rule_test(
    orders.order_bound,
    goal,
    bounded_wave={"function": "sin(n)/n", "main": "0", "gives": goal},
    wrong_constant={"main": "log(n) + 577/1000"},
    tighter={"order": "1/(n*log(n))"},
    remainder_too_large={"main": "log(n) + EulerGamma + 1/(2*n)", "order": "n**-9", "depth": 1},
    wave_in_the_order={"function": "1/n", "main": "0", "order": "sin(n)"},
    unbounded_wave={"function": "tan(n)/n", "main": "0"},
    claims_a_wave={"waves": ["n"]},
    undefined_main_term={"main": "log(n) + EulerGamma + 0*log(-n)"},
    undecided_exponent={"order": "n**-a", "where": "a > 0"},
    undecided_coefficient={"main": "log(n) + a"},
    false_near_the_limit={"near": "n < 5"},
    premise_at_another_limit={"known": theta},
)
def test_order_bound(function="harmonic(n)", main="log(n) + EulerGamma", order="1/n", limit="n -> oo", **more):
    return bound(function, main, order, limit, **more)


ALTERNATING = {"function": "(-1)**n", "main": "0", "order": "1/n", "limit": "n -> oo"}


def exceeded(statement, arguments):
    assert statement == Exceeds(arguments[0])


@rule_test(
    orders.order_exceeded,
    exceeded,
    same_size={"order": "x**3"},
    smaller={"order": "x**2"},
    no_difference={"function": "x"},
    cancels_beyond_the_depth={"main": "x - x**3/6", "depth": 2},
    coefficient_may_vanish={"function": "x + a*x**3"},
    undecided_exponent={"order": "x**a", "where": "a >= 3"},
    difference_oscillates={"main": "0", "order": "1/x", "limit": "x -> oo"},
    false_near_the_limit={"near": "x > 1"},
    premise_at_another_limit={"limit": "x -> 0-", "known": theta},
    alternates={**ALTERNATING, "where": "n in Integers", "gives": exceeded},
    vanishes_at_odd_numbers={**ALTERNATING, "function": "1 + (-1)**n", "where": "n in Integers"},
    sign_of_a_fraction=ALTERNATING,
)
def test_order_exceeded(function="sin(x)", main="x", order="x**4", limit="x -> 0+", **more):
    return bound(function, main, order, limit, **more)


@rule_test(
    orders.limit_substitution,
    asymptotic("1/n**2", "1/n**4", "n -> oo"),
    to_infinity={
        "known": ("atan(y)", "y -> oo", "1/y"),
        "inner": "log(n)",
        "gives": asymptotic("pi/2", "1/log(n)", "n -> oo"),
    },
    other_limit={"inner": "1 + 1/n"},
    other_side={"inner": "-1/n"},
    both_sides={"inner": "sin(n)/n"},
    at_the_point={"inner": "0"},
    other_infinity={"known": ("atan(y)", "y -> oo", "1/y"), "inner": "-n"},
    premise_at_one={"known": ("Abs(y - 1)", "y -> 1+", "(y - 1)**2"), "inner": "1 - 1/n"},
    constant_depends_on_the_variable={"known": ("exp(n*y)", "y -> 0+", "y"), "inner": "1/n"},
    inner_holds_the_old_variable={"inner": "exp(y)/n"},
    old_variable_in_the_hypotheses={"where": "y > 0"},
)
def test_limit_substitution(known=("Abs(sin(y))", "y -> 0+", "y**2"), inner="1/n**2"):
    return expanded(*known), formula(inner), approach("n -> oo")


def from_premise(function="atan(x)", limit="x -> oo", order="1/x", where="", **changes):
    def premise():
        return [apply(orders.expansion, where, *terms(function, order), approach(limit), (), orders.Working(5, ()))]

    return {"known": premise, "offered": premise, **changes}


@rule_test(
    orders.limit_by_expansion,
    rewrite("pi/2"),
    true=from_premise(gives=rewrite("pi/2")),
    premise_not_proved={"known": from_premise()["known"]},
    other_function=from_premise("atan(2*x)"),
    other_limit=from_premise(limit="x -> -oo"),
    other_side=from_premise("atan(1/x)", "x -> 0-", "x", binder="Limit(atan(1/x), x, 0)"),
    remainder_stays=from_premise(order="1"),
    main_term_moves=from_premise(order="x**-2"),
    only_along_integers=from_premise("sin(pi*x)", where="x in Integers", binder="Limit(sin(pi*x), x, oo)"),
    premise_has_hypotheses=from_premise("x**-a", order="x**-a", where="a > 0", binder="Limit(x**-a, x, oo)"),
)
def test_limit_by_expansion(known, binder="Limit(atan(x), x, oo)"):
    return formula(binder), known()[0].statement


WAVE = "2*Sum(re(gamma(2*pi*I*k/log(2))*exp(-2*pi*I*k*log(n)/log(2))), (k, 1, oo))/log(2)"
DEPTH = f"(log(n) + EulerGamma)/log(2) - 1/2 - {WAVE}"


@rule_test(
    poisson.poisson_approximation,
    asymptotic(DEPTH, "1/n", "n -> oo"),
    keeps_the_larger_error={"order": "n**(-1/2)", "gives": asymptotic(DEPTH, "1/n + n**(-1/2)", "n -> oo")},
    other_summand={"binder": "Sum(1 - (1 - 3**-k)**n, (k, 1, oo))"},
    other_approximation={"known": "Sum(1 - exp(-2*n*2**-k), (k, 1, oo))"},
    correction_is_missing={"count": 2},
    no_terms={"count": 0},
    too_many_terms={"count": poisson.MAX_CORRECTIONS + 1},
    other_range={"known": "Sum(1 - exp(-n*2**-k), (k, 2, oo))"},
    premise_is_no_sum={"known": "log(n)"},
    first_scale_is_one={"binder": "Sum(1 - (1 - 2**-k)**n, (k, 0, oo))", "known": "Sum(1 - exp(-n*2**-k), (k, 0, oo))"},
    finite_sum={"binder": "Sum(1 - (1 - 2**-k)**n, (k, 1, 5))"},
    other_limit={"limit": "n -> 0+", "order": "n**2"},
    scales_grow={"rate": "-log(2)"},
    errors_not_summable={"growth": "2"},
    summand_does_not_vanish={
        "binder": "Sum(2**-k*(1 - 2**-k)**n, (k, 1, oo))",
        "known": "Sum(2**-k*exp(-n*2**-k), (k, 1, oo))",
        "order": "n**-2",
        "plain": "0",
        "factor": "1",
        "growth": "-1",
    },
    not_a_polynomial={"plain": "1 + 0*exp(u)"},
    factor_not_smooth={"factor": "-1 + 0*Abs(a - 1/4)"},
    plain_part_holds_the_scale={"plain": "1 + a - a"},
    parts_hold_the_parameter={"plain": "1 + n - n"},
    parts_hold_the_index={"plain": "1 + k - k"},
    constant_holds_the_product={"growth": "u - u"},
    one_symbol_for_both={"u": "a"},
    integral={"binder": "Integral(1 - (1 - 2**-k)**n, (k, 1, oo))"},
    both_sums_finite={"binder": "Sum(1 - (1 - 2**-k)**n, (k, 1, 2))", "known": "Sum(1 - exp(-n*2**-k), (k, 1, 2))"},
    factor_with_a_hidden_kink={"factor": "-1 + 0*sqrt((a - 1/4)**2)"},
    premise_is_an_integral={"known": "Integral(1 - exp(-n*2**-k), (k, 1, oo))"},
)
def test_poisson_approximation(
    binder="Sum(1 - (1 - 2**-k)**n, (k, 1, oo))",
    known="Sum(1 - exp(-n*2**-k), (k, 1, oo))",
    limit="n -> oo",
    order="1/n",
    count=1,
    **changes,
):
    parts = {"a": "a", "u": "u", "plain": "1", "factor": "-1", "rate": "log(2)", "growth": "0", **changes}
    return expanded(known, limit, order), formula(binder), poisson.BinomialSummand(*terms(*parts.values())), count


def test_poisson_approximation_keeps_the_index_apart_from_the_parameter():
    zeros, geometric = terms("Sum(0, (k, 1, oo))", "Sum(2**-k, (k, 1, oo))")
    vanishes = apply(integrals.linearity, "", zeros, ((formula("0"), geometric),), ())
    limit, working = approach("n -> oo"), orders.Working(3, ())
    known = apply(orders.expansion, "", zeros, formula("1/n"), limit, (), working, offered=[vanishes])
    parts = poisson.BinomialSummand(*terms("a", "u", "0", "a*u", "log(2)", "0"))

    def approximated(binder):
        return apply(poisson.poisson_approximation, "", known, formula(binder), parts, 1).statement

    asymptotic("0", "1/n", "n -> oo")(approximated("Sum(n*4**-k*(1 - 2**-k)**n, (k, 1, oo))"), ())
    with pytest.raises(NoAnswer):  # a positive constant is not O(1/n)
        approximated("Sum(n*4**-n*(1 - 2**-n)**n, (n, 1, oo))")
