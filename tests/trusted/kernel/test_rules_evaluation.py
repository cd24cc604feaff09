"""The rules for derivatives, limits, residues and chains of rewrites."""

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import algebra, evaluation, sums
from tests.trusted.twins import apply, approach, relation, rewrite, rule_test, table

NESTED = "Sum(Limit(sin(k*x)/x, x, 0), (k, 3, 3))"


@rule_test(
    evaluation.chain,
    rewrite("3", term=NESTED),
    first_needs_more={"first_where": "a > 0"},
    second_needs_more={"second_where": "a > 0"},
    not_a_rewrite={"equation": True},
)
def test_chain(first_where="", second_where="", equation=False):
    first = apply(sums.unroll, first_where, formula(NESTED))
    second = apply(evaluation.limit, second_where, first.statement.replacement)
    return first, (apply(algebra.evident, "", relation("1 == 1")) if equation else second,)


@rule_test(
    evaluation.derivative,
    rewrite("1/x"),
    where="x > 0",
    at_a_point={"binder": "Derivative(x*t**3, t, 2, x)", "gives": rewrite("6*x**2")},
    undefined={"where": "x != 0"},
    hypothesis_on_another_x={"binder": "Derivative(Abs(x), x, 1, 0)"},
    jump={"binder": "Derivative(floor(x), x)"},
    end_of_the_domain={"binder": "Derivative(t**(3/2), t, 1, 0)"},
    corner_in_a_definition={"binder": "Derivative(Max(x, 1), x)"},
    exponent_of_a_negative_base={"binder": "Derivative((-1)**t, t, 1, 2)"},
    complex_point={"binder": "Derivative(t**2, t, 1, I)"},
    undefined_point={"binder": "Derivative(1, t, 1, log(-x))"},
    infinite_point={"binder": "Derivative(1, t, 1, oo)"},
    order_too_high={"binder": f"Derivative(x, x, {evaluation.MAX_DERIVATIVE + 1})"},
    not_a_derivative={"binder": "Integral(t, (t, 1, 2))"},
)
def test_derivative(binder="Derivative(x*log(x), x, 2)"):
    return (formula(binder),)


@rule_test(
    evaluation.limit,
    rewrite("exp(a)"),
    from_below={"binder": "Limit(Abs(x)/x, x, 0, '-')", "gives": rewrite("-1")},
    hypothesis_on_another_x={"binder": "Limit(Abs(x)/x, x, 0, '-')", "where": "x > 0", "gives": rewrite("-1")},
    infinite={"binder": "Limit(log(x), x, 0)"},
    oscillating={"binder": "Limit(sin(x), x, oo)"},
    undefined_on_that_side={"binder": "Limit(x*log(x), x, 0, '-')"},
    undefined_again_and_again={"binder": "Limit(sin(x)/(x*sin(x)), x, oo)"},
    undecided_exponent={"binder": "Limit(x**a, x, 0)", "where": "a >= 0"},
    undecided_coefficient={"binder": "Limit(a*x/(1 + a*x), x, oo)"},
    complex_point={"binder": "Limit(x, x, I)"},
    not_a_limit={"binder": "Integral(x, (x, 0, 1))"},
)
def test_limit(binder="Limit((1 + a/x)**x, x, oo)"):
    return (formula(binder),)


@pytest.mark.parametrize(
    ("term", "limit", "wanted"),
    [("floor(x)", "x -> 1-", "0"), ("Heaviside(x)", "x -> 0+", "1"), ("0**x", "x -> 0+", "0")],
)
def test_limit_at_a_jump_is_not_the_value(term, limit, wanted):
    assert evaluation.limit_of(Context(), formula(term), approach(limit)) == formula(wanted)


@pytest.mark.parametrize(
    ("term", "limit"),
    [("sqrt(x)", "x -> 0-"), ("xlogy(x, x)", "x -> 0-"), ("(-1)**x", "x -> 2+"), ("besselj(x, -1)", "x -> 1+")],
)
def test_value_at_the_point_alone_is_no_limit(term, limit):
    with pytest.raises(NoAnswer):
        evaluation.limit_of(Context(), formula(term), approach(limit))


@rule_test(
    evaluation.residue,
    rewrite("-1/6"),
    double_pole={"binder": "Residue(gamma(s)*zeta(s + 1), s, 0)", "gives": rewrite("0")},
    regular_point={"binder": "Residue(gamma(s), s, 1/2)", "gives": rewrite("0")},
    another_function={"binder": "Residue(Mellin(exp(-2*x), x, s), s, -3)"},
    transform_needs_more={"known": lambda: table("exponential", where="a > 0")},
    function_moves_with_the_variable={
        "binder": "Residue(Mellin(exp(-x)*sin(z*x), x, z), z, -1)",
        "known": lambda: table("damped-sine", "z"),
    },
    transform_has_a_cut={
        "binder": "Residue(Mellin(LambertW(x), x, s), s, -1)",
        "known": lambda: table("lambert"),
    },
    undefined_point={"binder": "Residue(1, s, 1/0)"},
    branch_point={"binder": "Residue(1/sqrt(s), s, 0)"},
    logarithmic_point={"binder": "Residue(log(s)/s, s, 0)"},
    on_the_cut={"binder": "Residue(log(s)/(s + 1), s, -1)"},
    on_the_cut_of_atan={"binder": "Residue(atan(s)/(s - 2*I), s, 2*I)"},
    one_sided_root={"binder": "Residue(sqrt(s**2)/s**2, s, 0)"},
    not_analytic={"binder": "Residue(Abs(s)/s**2, s, 0)"},
    not_analytic_by_definition={"binder": "Residue(Max(s, 0)/s**2, s, 0)"},
    essential={"binder": "Residue(exp(1/s), s, 0)"},
    poles_may_meet={"binder": "Residue(1/((s - a)*(s - b)), s, a)"},
    may_be_a_pole={"binder": "Residue(gamma(s)/(s - a), s, a)"},
    not_a_residue={"binder": "Limit(1/s, s, 0)"},
)
def test_residue(binder="Residue(Mellin(exp(-x), x, s), s, -3)", known=lambda: table("exponential")):
    return formula(binder), (known(),)


@rule_test(
    evaluation.residue_at_infinity,
    rewrite("1/6"),
    shifted={"binder": "Residue(s*exp(1/(s - 2)), s, 2)", "gives": rewrite("5/2")},
    another_pole={"binder": "Residue(exp(1/s)/(1 - s), s, 0)"},
    poles_accumulate={"binder": "Residue(tan(1/s), s, 0)"},
    complex_poles_accumulate={"binder": "Residue(tanh(1/s), s, 0)"},
    undefined_point={"binder": "Residue(1, s, 1/0)"},
    infinite_point={"binder": "Residue(1, s, oo)"},
    essential_at_infinity_too={"binder": "Residue(exp(s + 1/s), s, 0)"},
    analytic_only_on_the_real_line={"binder": "Residue(exp(1/s)*Abs(s)**2, s, 0)"},
    not_a_residue={"binder": "Limit(exp(1/s), s, 0)"},
)
def test_residue_at_infinity(binder="Residue(s**2*exp(1/s), s, 0)"):
    return (formula(binder),)
