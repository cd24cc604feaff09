"""The rules for sums and products, and for harmonic sums and integrals."""

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import harmonic, sums
from tests.trusted.reference import close, value
from tests.trusted.twins import apply, rewrite, rule_test, scaled, table, terms, transform, weights


@rule_test(
    sums.unroll,
    rewrite("x + x**2/2 + x**3/3"),
    product={"binder": "Product(x + k, (k, -1, 1))", "gives": rewrite("x**3 - x")},
    empty_sum={"binder": "Sum(k, (k, 5, 2))", "gives": rewrite("0")},
    empty_product={"binder": "Product(k, (k, 5, 2))", "gives": rewrite("1")},
    symbolic_start={"binder": "Sum(k, (k, n, n + 2))", "where": "n in Integers", "gives": rewrite("3*n + 3")},
    start_may_be_fractional={"binder": "Sum(k, (k, n, n + 2))"},
    fractional_start={"binder": "Sum(k, (k, 1/2, 3))"},
    symbolic_end={"binder": "Sum(k, (k, 1, n))", "where": "n in Integers"},
    undefined_end={"binder": "Sum(k, (k, 1, 3*x/x))"},
    infinite={"binder": "Sum(2**-k, (k, 1, oo))"},
    too_long={"binder": f"Sum(k, (k, 0, {sums.MAX_UNROLLED}))"},
    integral={"binder": "Integral(k, (k, 1, 3))"},
)
def test_unroll(binder="Sum(x**k/k, (k, 1, 3))"):
    return terms(binder)


@rule_test(
    sums.split_sum,
    rewrite("Sum(k, (k, 1, 2)) + Sum(k, (k, 3, n))"),
    where="n in Integers, n >= 3",
    before_the_range={"start": "0"},
    may_be_past_the_range={"where": "n in Integers, n >= 1"},
    fractional_start={"start": "5/2"},
    fractional_first={"binder": "Sum(k, (k, 1/2, n))"},
    fractional_last={"where": "n >= 3"},
    starts_at_infinity={"binder": "Sum(k, (k, oo, n))"},
    product={"binder": "Product(k, (k, 1, n))"},
)
def test_split_sum(binder="Sum(k, (k, 1, n))", start="3"):
    return terms(binder, start)


def same_sum(statement, arguments):
    assert (statement.term, statement.replacement) == arguments[:2]
    assert all(close(value(statement.term, n=n), value(statement.replacement, n=n), 12) for n in (-2, 0, 1, 6))


ENDLESS = {"binder": "Sum(2**-k, (k, n, oo))", "new": "Sum(2**(-n - j), (j, 0, oo))", "sign": 1}


@rule_test(
    sums.reindex,
    same_sum,
    where="n in Integers",
    shifted={"new": "Sum((n + j)**2, (j, 1 - n, 0))", "sign": 1, "gives": same_sum},
    endless={**ENDLESS, "gives": same_sum},
    endless_reversed={**ENDLESS, "new": "Sum(2**(j - n), (j, -oo, 0))", "sign": -1},
    endless_cut_short={**ENDLESS, "new": "Sum(2**(-n - j), (j, 0, 5))"},
    finite_made_endless={**ENDLESS, "binder": "Sum(2**-k, (k, n, n + 5))"},
    other_first={"new": "Sum((n - j)**2, (j, 1, n - 1))"},
    other_last={"new": "Sum((n - j)**2, (j, 0, n))"},
    other_summand={"new": "Sum(j**2, (j, 0, n - 1))"},
    stride={"binder": "Sum(k, (k, 0, 2*n))", "new": "Sum(2*j, (j, 0, n))", "origin": "0", "sign": 2},
    fractional_origin={"binder": "Sum(k, (k, 1/2, 5/2))", "new": "Sum(5/2 - j, (j, 0, 2))", "origin": "5/2"},
    fractional_end={"binder": "Sum(k, (k, 1/2, n))", "new": "Sum(n - j, (j, 0, n - 1/2))"},
    new_index_captures={"binder": "Sum(j*k, (k, 1, n))", "new": "Sum(j*(n - j), (j, 0, n - 1))"},
    old_summand_undefined={"binder": "Sum(k/k, (k, 0, n))", "new": "Sum(1, (j, 0, n))"},
    product={"new": "Product((n - j)**2, (j, 0, n - 1))"},
    old_is_a_product={"binder": "Product(k**2, (k, 1, n))"},
    reversed_from_infinity={**ENDLESS, "new": "Sum(2**(j - n), (j, oo, 0))", "sign": -1},
)
def test_reindex(binder="Sum(k**2, (k, 1, n))", new="Sum((n - j)**2, (j, 0, n - 1))", origin="n", sign=-1):
    return *terms(binder, new, origin), sign


def unrolled(binder="Sum(k, (k, 1, 5))", where=""):
    return apply(sums.unroll, where, formula(binder))


@rule_test(
    sums.drop_terms,
    rewrite("15 - Sum(k, (k, 1, 2))", term="Sum(k, (k, 3, 5))"),
    all_of_them={"start": "6", "gives": rewrite("15 - Sum(k, (k, 1, 5))", term="Sum(k, (k, 6, 5))")},
    infinite={
        "whole": lambda: apply(sums.dirichlet_value, "", weights(exponent="-2"), formula("k")),
        "gives": rewrite("pi**2/6 - Sum(k**-2, (k, 1, 2))", term="Sum(k**-2, (k, 3, oo))"),
    },
    before_the_range={"start": "-1"},
    past_the_range={"start": "7"},
    fractional_start={"start": "5/2"},
    product={"whole": lambda: unrolled("Product(k, (k, 1, 5))")},
    premise_needs_more={"whole": lambda: unrolled("Sum(k, (k, 1, n))", "n == 5")},
)
def test_drop_terms(whole=unrolled, start="3"):
    return whole(), formula(start)


@rule_test(sums.reflect_sum, rewrite("Sum(2**(-k), (k, -3, oo))"), product={"binder": "Product(2**k, (k, 1, 3))"})
def test_reflect_sum(binder="Sum(2**k, (k, -oo, 3))"):
    return terms(binder)


@rule_test(sums.product_as_sum, rewrite("exp(Sum(log(k), (k, 1, n)))"), sum={"binder": "Sum(k, (k, 1, n))"})
def test_product_as_sum(binder="Product(k, (k, 1, n))"):
    return terms(binder)


@rule_test(
    sums.dirichlet_value,
    rewrite("pi**2/6", term="Sum(k**-2, (k, 1, oo))"),
    alternating={
        "alternating": True,
        "exponent": "-1",
        "gives": rewrite("-log(2)", term="Sum((-1)**k/k, (k, 1, oo))"),
    },
    shifted_with_a_logarithm={
        "first": "2",
        "shift": "1/2",
        "logs": 1,
        "gives": rewrite("-zeta_derivative(1, 2, 5/2)", term="Sum((k + 1/2)**-2*log(k + 1/2), (k, 2, oo))"),
    },
    geometric_with_a_factor={
        "geometric": True,
        "exponent": "-log(2)",
        "logs": 1,
        "gives": rewrite("2", term="Sum(exp(-log(2)*k)*k, (k, 1, oo))"),
    },
    alternating_geometric={
        "geometric": True,
        "alternating": True,
        "first": "-1",
        "gives": rewrite("-exp(2)/(1 + exp(-2))", term="Sum((-1)**k*exp(-2*k), (k, -1, oo))"),
    },
    harmonic_series={"exponent": "-1"},
    divergent={"exponent": "-1/2"},
    alternating_terms_stay_large={"alternating": True, "exponent": "0"},
    geometric_terms_grow={"geometric": True, "exponent": "1"},
    undecided_exponent={"exponent": "-a", "where": "a > 0"},
    complex_exponent={"exponent": "-2 + I"},
    base_reaches_zero={"first": "0"},
    fractional_first={"first": "1/2"},
    negative_logarithms={"logs": -1},
    too_many_logarithms={"logs": sums.MAX_LOGARITHMS + 1},
    index_in_the_weights={"geometric": True, "shift": "k"},
    index_in_the_hypotheses={"where": "k > 0"},
)
def test_dirichlet_value(exponent="-2", **changes):
    return weights(exponent=exponent, **changes), formula("k")


@rule_test(
    harmonic.harmonic_sum,
    transform("Sum(exp(-k**2*x), (k, 1, oo))", "gamma(s)*zeta(2*s)", ("1/2", "oo"), reach=("1/2", "oo")),
    weighted={
        "exponent": "3",
        "gives": transform("Sum(k**3*exp(-k**2*x), (k, 1, oo))", "gamma(s)*zeta(2*s - 3)", ("2", "oo")),
    },
    alternating_needs_the_same_strip={
        "alternating": True,
        "rate": "1",
        "gives": transform("Sum((-1)**k*exp(-k*x), (k, 1, oo))", "-gamma(s)*dirichlet_eta(s)", ("1", "oo")),
    },
    geometric={
        "geometric": True,
        "rate": "log(2)",
        "gives": transform("Sum(exp(-2**k*x), (k, 1, oo))", "gamma(s)/(2**s - 1)", ("0", "oo")),
    },
    divergent={"kernel": lambda: table("pole"), "rate": "1"},
    scales_shrink={"rate": "-1"},
    one_scale={"rate": "0"},
    undecided_rate={"rate": "a"},
    only_conditional={"kernel": lambda: table("cosine")},
    discontinuous={"kernel": lambda: table("beta", "1/2")},
    base_reaches_zero={"first": "0"},
    fractional_first={"first": "3/2"},
    complex_exponent={"exponent": "I"},
    index_in_the_kernel={"kernel": lambda: table("damped-cosine", "k")},
    index_is_the_variable={"index": "x"},
    index_is_the_argument={"index": "s"},
    weights_hold_the_variable={"geometric": True, "shift": "x"},
    variable_in_the_hypotheses={"where": "x > 1"},
)
def test_harmonic_sum(kernel=lambda: table("exponential"), rate="2", index="k", **changes):
    return kernel(), weights(**changes), *terms(rate, index)


@rule_test(
    harmonic.harmonic_integral,
    transform("Integral(exp(-x*t)/(1 + t), (t, 0, oo))", "gamma(s)*pi/sin(pi*s)", ("0", "1"), reach=("0", "1")),
    finite_range={
        "weight": lambda: table("beta", "2"),
        "mass": "Integral(1 - t, (t, 0, 1))",
        "gives": transform("(exp(-x) - 1 + x)/x**2", "gamma(s)/((1 - s)*(2 - s))", ("0", "1")),
    },
    other_weight={"mass": "Integral(1/(2 + t), (t, 0, oo))"},
    weight_outlives_the_range={"mass": "Integral(1/(1 + t), (t, 0, 1))"},
    weight_starts_before_the_range={"mass": "Integral(1/(1 + t), (t, 1, oo))"},
    divergent={"weight": lambda: scaled(table("pole"), shift="-1"), "mass": "Integral(1/(t*(1 + t)), (t, 0, oo))"},
    kernel_only_conditional={"kernel": lambda: table("cosine")},
    weight_only_conditional={"weight": lambda: table("cosine"), "mass": "Integral(cos(t), (t, 0, oo))"},
    neither_continuous={
        "kernel": lambda: table("beta", "1/2"),
        "weight": lambda: table("beta", "1/2"),
        "mass": "Integral(1/sqrt(1 - t), (t, 0, 1))",
    },
    other_argument={"weight": lambda: table("pole", s="z")},
    captured_parameter={"kernel": lambda: table("damped-cosine", "t")},
    integrates_over_the_variable={"mass": "Integral(1/(1 + x), (x, 0, oo))"},
    integrates_over_the_argument={"mass": "Integral(1/(1 + s), (s, 0, oo))"},
    variable_in_the_hypotheses={"where": "s > 0"},
    not_an_integral={"mass": "Sum(1/(1 + t), (t, 0, oo))"},
)
def test_harmonic_integral(
    kernel=lambda: table("exponential"), weight=lambda: table("pole"), mass="Integral(1/(1 + t), (t, 0, oo))"
):
    return kernel(), weight(), formula(mass), ()
