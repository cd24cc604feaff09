"""The rules that rewrite and compare integrals."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import convergence, integrals
from asymptotix.trusted.language.terms import at
from tests.trusted.twins import apply, relation, rewrite, rule_test, terms


@rule_test(
    integrals.substitution,
    rewrite("Integral(2*u*exp(-u**2), (u, 0, 2))"),
    falling={
        "old": "Integral(t, (t, 0, 1))",
        "new": "Integral(exp(-2*u), (u, 0, oo))",
        "inner": "exp(-u)",
        "gives": rewrite("Integral(exp(-2*u), (u, 0, oo))"),
    },
    no_jacobian={"new": "Integral(exp(-u**2), (u, 0, 2))"},
    wrong_upper_end={"new": "Integral(2*u*exp(-u**2), (u, 0, 4))"},
    wrong_lower_end={"new": "Integral(2*u*exp(-u**2), (u, 1, 2))"},
    infinite_end={"new": "Integral(2*u*exp(-u**2), (u, 0, oo))"},
    not_monotone={"old": "Integral(1, (t, 1, 4))", "new": "Integral(-2*u, (u, -2, 1))"},
    pole_inside={"old": "Integral(1, (t, 1, -1))", "new": "Integral(1/u**2, (u, -1, 1))", "inner": "1/u"},
    jump_inside={"old": "Integral(1, (t, -2, 2))", "new": "Integral(1, (u, -1, 1))", "inner": "u + sign(u)"},
    backward_range={"old": "Integral(1, (t, 1, 0))", "new": "Integral(7, (u, 1, 0))", "inner": "u"},
    captured_parameter={"old": "Integral(u, (t, 0, 1))", "new": "Integral(u, (u, 0, 1))", "inner": "u"},
    variable_in_the_hypotheses={"where": "u == 1"},
    break_outside={"breaks": ["3"]},
    old_is_a_sum={"old": "Sum(exp(-t), (t, 0, 4))"},
    new_is_a_sum={"new": "Sum(2*u*exp(-u**2), (u, 0, 2))"},
)
def test_substitution(
    old="Integral(exp(-t), (t, 0, 4))", new="Integral(2*u*exp(-u**2), (u, 0, 2))", inner="u**2", breaks=()
):
    return *terms(old, new, inner), terms(*breaks)


@rule_test(
    integrals.antiderivative,
    rewrite("-1"),
    infinite_range={"integral": "Integral(exp(-t), (t, 0, oo))", "primitive": "-exp(-u)", "gives": rewrite("1")},
    other_derivative={"primitive": "u*log(u)"},
    pole_inside={"integral": "Integral(1/t**2, (t, -1, 1))", "primitive": "-1/u"},
    jump_inside={"integral": "Integral(1, (t, -1, 1))", "primitive": "u + sign(u)"},
    infinite_at_the_start={"integral": "Integral(1/t, (t, 0, 1))", "primitive": "log(u)"},
    infinite_at_the_end={"integral": "Integral(1/t, (t, 1, oo))", "primitive": "log(u)"},
    no_limit={"integral": "Integral(cos(t), (t, 0, oo))", "primitive": "sin(u)"},
    backward_range={"integral": "Integral(1/t**2, (t, 1, -1))", "primitive": "-1/u"},
    captured_parameter={"integral": "Integral(u, (t, 0, 1))", "primitive": "u**2/2"},
    variable_in_the_hypotheses={"integral": "Integral(t, (t, 0, 2))", "primitive": "u", "where": "u == 1"},
    not_an_integral={"integral": "Sum(t, (t, 0, 1))", "primitive": "u**2/2"},
)
def test_antiderivative(integral="Integral(log(t), (t, 0, 1))", primitive="u*log(u) - u"):
    return terms(integral, "u", primitive)


def under_the_sign(
    binder="Derivative(Integral(x**2*t, (t, 0, 1)), x, 1, 1)", majorant="Integral(4, (t, 0, 1))", **changes
):
    """A case with the premises on offer, as far as the two integrals do converge."""

    def premises():
        body, x, _, point = formula(binder).args
        for integral in (formula(majorant), at(body, x, point)):
            with suppress(NoAnswer):
                yield apply(convergence.converges, changes.get("where", ""), integral)

    return {"binder": binder, "majorant": majorant, "offered": premises, **changes}


def keeps_the_point_free(statement, _):
    body, variable = statement.replacement.args[:2]
    assert statement.replacement.free == {"t"}
    assert at(body, variable, 1) == formula("2/(1 + t**2)")


@rule_test(
    integrals.leibniz,
    None,
    true=under_the_sign(gives=rewrite("Integral(2*t, (t, 0, 1))")),
    point_holds_the_name_of_the_inner_variable=under_the_sign(
        "Derivative(Integral(x**2*t, (t, 0, 1)), x, 1, 1/(1 + t**2))", gives=keeps_the_point_free
    ),
    premises_not_proved=under_the_sign(offered=lambda: ()),
    second_derivative=under_the_sign("Derivative(Integral(x**2*t, (t, 0, 1)), x, 2, 1/2)"),
    slope_too_large=under_the_sign(majorant="Integral(1, (t, 0, 1))", lower="0"),
    slope_too_negative=under_the_sign(
        "Derivative(Integral(-x**2*t, (t, 0, 1)), x, 1, 1)", "Integral(1, (t, 0, 1))", lower="0"
    ),
    majorant_diverges=under_the_sign(
        "Derivative(Integral(x**2*exp(-x**2*t), (t, 0, oo)), x, 1, 1)", "Integral(4 + 16*t, (t, 0, oo))", lower="0"
    ),
    integral_diverges=under_the_sign("Derivative(Integral(x + 1/t, (t, 0, 1)), x, 1, 1)"),
    majorant_on_another_range=under_the_sign(majorant="Integral(4, (t, 0, 1/2))"),
    range_moves=under_the_sign("Derivative(Integral(x, (t, 0, x)), x, 1, 1)", lower="0"),
    majorant_moves_with_the_range=under_the_sign(
        "Derivative(Integral(x, (t, 0, exp(x))), x, 1, 1)", "Integral(4, (t, 0, exp(y)))"
    ),
    backward_range=under_the_sign("Derivative(Integral(x**2*t, (t, 1, 0)), x, 1, 1)", "Integral(0, (t, 1, 0))"),
    corner_at_the_lower_end=under_the_sign("Derivative(Integral(Abs(x), (t, 0, 1)), x, 1, 0)", lower="0"),
    corner_at_the_upper_end=under_the_sign("Derivative(Integral(Abs(x), (t, 0, 1)), x, 1, 0)", upper="0"),
    jump_at_the_point=under_the_sign("Derivative(Integral(sign(x), (t, 0, 1)), x, 1, 0)"),
    captured_parameter=under_the_sign("Derivative(Integral(x*y*t, (t, 0, 1)), x, 1, 1)"),
    variable_in_the_hypotheses=under_the_sign(where="y == 0"),
    of_a_sum=under_the_sign("Derivative(Sum(x**2*t, (t, 0, 1)), x, 1, 1)"),
    majorant_is_a_sum=under_the_sign(majorant="Sum(4, (t, 0, 1))"),
    not_a_derivative=under_the_sign("Integral(Integral(x**2*t, (t, 0, 1)), (x, 1, 3/2))"),
)
def test_leibniz(binder, majorant, lower="-2", upper="2"):
    return terms(binder, "y", lower, upper, majorant)


CORNER = "Derivative(Abs(x), x, 1, 0)"


@rule_test(
    integrals.same_derivative,
    rewrite("Derivative(y, y, 1, 1)"),
    other_function={"other": "y**2"},
    differ_on_a_part={"lower": "-1"},
    point_at_the_lower_end={"binder": CORNER},
    point_at_the_upper_end={"binder": CORNER, "lower": "-1", "upper": "0", "other": "-y"},
    captured_parameter={"binder": "Derivative(x*y, x, 1, 1)", "other": "y**2"},
    end_holds_the_variable={"lower": "1 - exp(y)", "upper": "1 + exp(y)", "binder": "Derivative(x, x, 1, 1)"},
    variable_in_the_hypotheses={"where": "y == 1", "other": "1"},
    not_a_derivative={"binder": "Integral(x, (x, 0, 1))"},
)
def test_same_derivative(binder="Derivative(Abs(x), x, 1, 1)", lower="0", upper="oo", other="y"):
    return terms(binder, "y", lower, upper, other)


@rule_test(
    integrals.empty_range,
    rewrite("0"),
    where="a == 1",
    may_be_longer={"where": "a >= 1"},
    undefined_limits={"integral": "Integral(t, (t, 1/0, 1/0))"},
    infinite_limits={"integral": "Integral(t, (t, oo, oo))"},
    complex_limits={"integral": "Integral(t, (t, I, I))"},
    sum_of_one_term={"integral": "Sum(t, (t, 1, 1))"},
)
def test_empty_range(integral="Integral(t, (t, 1, a))"):
    return terms(integral)


@rule_test(
    integrals.split_range,
    rewrite("Integral(1/t**2, (t, 1, a)) + Integral(1/t**2, (t, a, oo))"),
    where="a > 1",
    may_be_below={"where": "a > 0"},
    above={"integral": "Integral(1/t**2, (t, 1, 2))", "where": "a > 2"},
    infinite_point={"point": "oo"},
    complex_point={"integral": "Integral(exp(-t**2), (t, -oo, oo))", "point": "I"},
    not_an_integral={"integral": "Sum(1/t**2, (t, 1, oo))"},
)
def test_split_range(integral="Integral(1/t**2, (t, 1, oo))", point="a"):
    return terms(integral, point)


@rule_test(
    integrals.reverse_range,
    rewrite("-Integral(t, (t, 0, a))"),
    not_an_integral={"integral": "Sum(t, (t, 3, 0))"},
)
def test_reverse_range(integral="Integral(t, (t, a, 0))"):
    return terms(integral)


FIRST, SECOND = "Integral(t, (t, 0, 1))", "Integral(u**2, (u, 0, 1))"
WHOLE_SUM = {"binder": "Sum(Abs(k), (k, 0, 5))", "parts": [("1", "Sum(j, (j, 0, 5))")]}
STEP = {"binder": "Integral(t*(2*t - 1)/(2*t - 1), (t, 0, 1))", "parts": [("1", FIRST)]}


@rule_test(
    integrals.linearity,
    rewrite(f"a*{FIRST} + 3*{SECOND}"),
    of_a_sum={**WHOLE_SUM, "gives": rewrite("Sum(j, (j, 0, 5))")},
    with_a_break={**STEP, "breaks": ["1/2"], "gives": rewrite(FIRST)},
    without_the_break=STEP,
    breaks_out_of_order={"breaks": ["2/3", "1/3"]},
    wrong_coefficient={"parts": [("a", FIRST), ("2", SECOND)]},
    missing_part={"parts": [("a", FIRST)]},
    other_range={"parts": [("a", FIRST), ("3", "Integral(u**2, (u, 0, 2))")]},
    other_kind={"parts": [("a", FIRST), ("3", "Sum(u**2, (u, 0, 1))")]},
    coefficient_is_the_variable={"parts": [("a", FIRST), ("3*t", FIRST)]},
    part_holds_the_variable={"parts": [("a", FIRST), ("3", "Integral(t*u, (u, 0, 1))")]},
    backward_range={"binder": "Integral(t, (t, 1, 0))", "parts": []},
    summands_differ={"binder": "Sum(Abs(k), (k, -1, 5))", "parts": [("1", "Sum(j, (j, -1, 5))")]},
    sum_with_no_parts={"binder": "Sum(0, (k, 1/2, 5))", "parts": []},
    product={"binder": "Product(2*k, (k, 1, 5))", "parts": [("2", "Product(k, (k, 1, 5))")]},
)
def test_linearity(binder="Integral(t*(a + 3*t), (t, 0, 1))", parts=(("a", FIRST), ("3", SECOND)), breaks=()):
    return formula(binder), tuple(terms(*part) for part in parts), terms(*breaks)


def bounded(statement, _):
    assert statement == relation("Abs(Integral(exp(-t)*sin(t), (t, 0, oo))) <= Integral(exp(-u), (u, 0, oo))")


@rule_test(
    integrals.integral_bound,
    bounded,
    too_large={"integral": "Integral(2*exp(-t), (t, 0, oo))"},
    too_negative={"integral": "Integral(-2*exp(-t), (t, 0, oo))"},
    not_smooth={"integral": "Integral(exp(-t)*sign(t - 1), (t, 0, oo))"},
    majorant_diverges={"integral": "Integral(sin(t), (t, 0, oo))", "majorant": "Integral(1, (u, 0, oo))"},
    other_range={"majorant": "Integral(exp(-u), (u, 9, oo))"},
    backward_range={"integral": "Integral(5, (t, 1, 0))", "majorant": "Integral(1, (u, 1, 0))"},
    captured_parameter={"integral": "Integral(t, (t, 0, 1))", "majorant": "Integral(t, (u, 0, 1))"},
    majorant_is_a_sum={"majorant": "Sum(exp(-u), (u, 0, oo))"},
    bounded_is_a_sum={"integral": "Sum(exp(-t), (t, 0, oo))"},
    backward_majorant={"integral": "Integral(0, (t, 1, 0))", "majorant": "Integral(1, (u, 1, 0))"},
)
def test_integral_bound(integral="Integral(exp(-t)*sin(t), (t, 0, oo))", majorant="Integral(exp(-u), (u, 0, oo))"):
    return terms(integral, majorant)
