"""The rules that bound integrals and sums with no closed form, and those that use the bounds."""

from contextlib import suppress

import pytest
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import convergence, enclosures, sums
from asymptotix.trusted.kernel.statements import Bounds
from tests.trusted.reference import value
from tests.trusted.twins import apply, goal, relation, rule_test, terms


def encloses(truth, width):
    """The bounds are about the first argument, hold the value of `truth`, and are at most `width` apart."""

    def check(statement, arguments):
        with mp.workdps(30):
            lower, upper = value(statement.lower), value(statement.upper)
            assert lower <= value(truth) <= upper <= lower + width
        assert statement.term == getattr(getattr(arguments[0], "statement", None), "term", arguments[0])

    return check


def between_the_arguments(statement, arguments):
    assert statement == Bounds(*arguments)


@rule_test(
    enclosures.quadrature,
    encloses("sqrt(pi)*erf(1)/2", 1e-5),
    irrational_ends={"integral": "Integral(sin(x), (x, -E, pi))", "gives": encloses("1 + cos(E)", 1e-4)},
    kink={"integral": "Integral(Abs(x), (x, -1, 2))", "gives": encloses("5/2", 1e-4)},
    singular_lower_end={
        "integral": "Integral(log(x)/sqrt(x), (x, 0, 1))",
        "starts": ("1000000000000", "0"),
        "gives": encloses("-4", 1e-2),
    },
    singular_upper_end={
        "integral": "Integral(1/sqrt(1 - x**2), (x, 0, 1))",
        "starts": ("0", "1000000"),
        "gives": encloses("pi/2", 1e-2),
    },
    whole_line={
        "integral": "Integral(1/(1 + x**2), (x, -oo, oo))",
        "starts": ("100", "1000"),
        "gives": encloses("pi", 0.03),
    },
    mostly_tail={"integral": "Integral(x**(-3/2), (x, 1, oo))", "starts": ("0", "2"), "gives": encloses("2", 3)},
    sum={"integral": "Sum(x, (x, 0, 1))"},
    parameter={"integral": "Integral(exp(-a*x**2), (x, 0, 1))"},
    negative_threshold={"integral": "Integral(x**-2, (x, 1, oo))", "starts": ("0", "-2")},
    negative_threshold_at_a_finite_end={"integral": "Integral(1, (x, 0, 1))", "starts": ("-1", "0")},
    irrational_threshold={"integral": "Integral(1, (x, 0, 1))", "starts": ("pi", "0")},
    no_accuracy={"accuracy": 0},
    infinite_end_without_threshold={"integral": "Integral(1, (x, -1, oo))"},
    starts_at_infinity={"integral": "Integral(exp(-x**2), (x, oo, 0))", "starts": ("5", "0")},
    ends_at_minus_infinity={"integral": "Integral(exp(-x**2), (x, 0, -oo))", "starts": ("0", "5")},
    reversed={"integral": "Integral(exp(x), (x, 1, 0))"},
    thresholds_cross={"starts": ("3/2", "3/2")},
    diverges_at_infinity={"integral": "Integral(1/x, (x, 1, oo))", "starts": ("0", "100")},
    diverges_barely={"integral": "Integral(1/(x*log(x)), (x, 2, oo))", "starts": ("0", "100")},
    diverges_at_a_finite_end={"integral": "Integral(1/x, (x, 0, 1))", "starts": ("100", "0")},
    unbounded_without_threshold={"integral": "Integral(1/x, (x, 0, 1))"},
    pole_in_the_tail={"integral": "Integral((x - 20)**-2, (x, 0, oo))", "starts": ("0", "10")},
    pole_in_the_middle={"integral": "Integral((x - 1/3)**-2, (x, 0, 1))"},
    complex={"integral": "Integral(exp(I*x), (x, 0, 1))"},
)
def test_quadrature(integral="Integral(exp(-x**2), (x, 0, 1))", starts=("0", "0"), accuracy=20):
    return formula(integral), terms(*starts), accuracy, 3


@rule_test(
    enclosures.summation,
    encloses("(pi*coth(pi) - 1)/2", 1e-6),
    logarithms={"binder": "Sum(log(k)/k**2, (k, 1, oo))", "gives": encloses("-zeta_derivative(1, 2, 1)", 1e-12)},
    geometric={"binder": "Sum(k*2**-k, (k, 0, oo))", "gives": encloses("2", 1e-2)},
    oscillating={"binder": "Sum(cos(k)/k**2, (k, 1, oo))", "gives": encloses("pi**2/6 - pi/2 + 1/4", 0.11)},
    all_in_the_remainder={
        "binder": "Sum(frac(k + 99/100)/k**2, (k, 2, oo))",
        "start": 2,
        "gives": encloses("99/100*(zeta(2) - 1)", 6),
    },
    integral={"binder": "Integral(k**-2, (k, 1, oo))"},
    parameter={"binder": "Sum(a/k**2, (k, 1, oo))"},
    finite={"binder": "Sum(k**-2, (k, 1, 30))"},
    fractional_first={"binder": "Sum(k**-2, (k, 1/2, oo))"},
    start_before_the_range={"binder": "Sum(k**-2, (k, 30, oo))"},
    start_below_two={"binder": "Sum(2**-k, (k, 0, oo))", "start": 0},
    diverges={"binder": "Sum(1/sqrt(k), (k, 1, oo))"},
    diverges_barely={"binder": "Sum(1/(k*log(k)), (k, 2, oo))"},
    pole_in_the_head={"binder": "Sum((k - 5)**-2, (k, 1, oo))"},
    pole_in_the_tail={"binder": "Sum((k - 50)**-2, (k, 1, oo))"},
    complex={"binder": "Sum(I/k**2, (k, 1, oo))"},
    parameter_in_the_tail_alone={"binder": "Sum(k**-2 + 0*a, (k, 20, oo))"},
)
def test_summation(binder="Sum(1/(k**2 + 1), (k, 1, oo))", start=20):
    return formula(binder), start, 64, 3


@pytest.mark.parametrize(
    ("rule", "arguments", "least", "most"),
    [
        (enclosures.summation, (formula("Sum(exp(-k)/log(k)**20, (k, 2, oo))"), 2, 64, 3), 206.4, 206.6),
        (
            enclosures.quadrature,
            (formula("Integral(exp(-x)/x**3, (x, 1/20, oo))"), terms("0", "1/10"), 20, 3),
            181.96,
            181.98,
        ),
    ],
    ids=["logarithm below 1", "variable below 1"],
)
def test_a_tail_that_starts_below_one_is_refused_or_enclosed(rule, arguments, least, most):
    with suppress(NoAnswer):
        bounds = apply(rule, "", *arguments).statement
        assert value(bounds.lower) <= least
        assert value(bounds.upper) >= most


@rule_test(
    enclosures.integral_test,
    encloses("zeta(2)", 1e-3),
    no_head={"start": 1, "gives": encloses("zeta(2)", 0.51)},
    integral={"binder": "Integral(k**-2, (k, 1, oo))"},
    finite={"binder": "Sum(k**-2, (k, 1, 20))"},
    fractional_first={"binder": "Sum(k**-2, (k, 1/2, oo))"},
    start_before_the_range={"binder": "Sum(k**-2, (k, 20, oo))"},
    concave={"binder": "Sum(-k**-2, (k, 1, oo))"},
    not_yet_convex={"binder": "Sum(k**2*exp(-k), (k, 1, oo))", "start": 1},
    convex_only_from_the_start={"binder": "Sum(k*exp(-k), (k, 2, oo))", "start": 2},
    diverges={"binder": "Sum(1/k, (k, 1, oo))"},
    jump={"binder": "Sum(Heaviside(45/4 - k), (k, 1, oo))"},
    pole_in_the_head={"binder": "Sum(k**-2, (k, 0, oo))"},
    pole_in_the_tail={"binder": "Sum((k - 20)**-2, (k, 1, oo))"},
)
def test_integral_test(binder="Sum(k**-2, (k, 1, oo))", start=10):
    return formula(binder), start


def sums_compared(binder, lower="0", upper="Sum(k**-2, (k, 1, oo))", **others):
    return {"binder": binder, "lower": lower, "upper": upper, **others}


@rule_test(
    enclosures.comparison,
    between_the_arguments,
    sum=sums_compared("Sum(1/(k**2 + 1), (k, 1, oo))", gives=between_the_arguments),
    part_of_a_sum=sums_compared("Sum(k**-3, (k, 2, n))", where="n in Integers", gives=between_the_arguments),
    larger_range={"upper": "Integral(1, (x, -1, 2))", "gives": between_the_arguments},
    product=sums_compared("Product(1/2, (k, 1, 0))", upper="Product(1/2, (k, 0, 1))"),
    upper_of_another_kind={"binder": "Sum(1, (x, 0, 1))", "lower": "0"},
    lower_of_another_kind={"binder": "Integral(1, (x, 0, 1))", "lower": "Sum(1, (x, 0, 1))"},
    lower_over_another_range={"lower": "Integral(x**2, (x, 0, 2))"},
    starts_at_infinity=sums_compared("Sum(0, (k, oo, oo))", upper="Sum(2**-k, (k, 1, oo))"),
    ends_at_minus_infinity=sums_compared("Sum(0, (k, -oo, -oo))", upper="Sum(2**k, (k, -oo, 0))"),
    upper_diverges=sums_compared("Sum(1/(k + 1), (k, 1, oo))", upper="Sum(1/k, (k, 1, oo))"),
    lower_diverges=sums_compared("Sum(-1/(k + 1), (k, 1, oo))", "Sum(-1/k, (k, 1, oo))"),
    reversed={"binder": "Integral(1/2, (x, 1, 0))", "lower": "0", "upper": "Integral(1, (x, 1, 0))"},
    not_smooth={"binder": "Integral(Abs(x - 1/2), (x, 0, 1))", "lower": "0"},
    fractional_first=sums_compared("Sum(k**-3, (k, 3/2, oo))"),
    upper_starts_late=sums_compared("Sum(k**-2, (k, 1, oo))", upper="Sum(k**-2, (k, 2, oo))"),
    upper_ends_early={"upper": "Integral(1, (x, 0, 1/4))"},
    upper_negative_outside={"upper": "Integral(x, (x, -1, 1))", "binder": "Integral(x**2, (x, 0, 1))"},
    below_the_lower={"lower": "Integral(1, (x, 0, 1))"},
    negative={"binder": "Integral(-x, (x, 0, 1))", "lower": "0"},
    above_the_upper={"upper": "Integral(x**2, (x, 0, 1))"},
    parameter_named_like_the_variable={"upper": "Integral(x, (t, 0, 1))"},
)
def test_comparison(binder="Integral(x, (x, 0, 1))", lower="Integral(x**2, (x, 0, 1))", upper="Integral(1, (x, 0, 1))"):
    return terms(binder, lower, upper)


def summed_from(first):
    return apply(enclosures.summation, "", formula(f"Sum(k**-2, (k, {first}, oo))"), 10, 64, 3)


def split_at_three(binder, where=""):
    return apply(sums.split_sum, where, *terms(binder, "3"))


def head_and_tail(where="", head="Sum(k**-2, (k, 1, 2))"):
    """Bounds on the parts of a sum, of which the first may be symbolic."""
    return apply(enclosures.comparison, where, *terms(head, head, head)), summed_from(3)


@rule_test(
    enclosures.rewritten_bounds,
    encloses("zeta(2)", 1e-12),
    whole_replacement={
        "rewritten": lambda: apply(sums.reflect_sum, "", formula("Sum((-k)**-2, (k, -oo, -3))")),
        "gives": encloses("zeta(2) - 5/4", 1e-12),
    },
    part_not_bounded={"known": lambda: ()},
    bounds_on_another_sum={"known": lambda: (summed_from(4),)},
    bounds_need_a_hypothesis={"known": lambda: head_and_tail("a > 0")},
    bounds_with_a_parameter={
        "known": lambda: (
            apply(enclosures.comparison, "a >= 1", *terms("Sum(k**-2, (k, 3, oo))", "0", "Sum(a/k**2, (k, 3, oo))")),
        ),
        "where": "a >= 1",
    },
)
def test_rewritten_bounds(rewritten=lambda: split_at_three("Sum(k**-2, (k, 1, oo))"), known=lambda: (summed_from(3),)):
    return rewritten(), known()


ZETA_TWO = "Sum(k**-2, (k, 1, oo))"


@rule_test(
    enclosures.within_bounds,
    goal,
    two_binders={"claim": f"{ZETA_TWO} > Sum(k**-2, (k, 2, oo))", "firsts": (1, 2), "gives": goal},
    too_small={"claim": f"{ZETA_TWO} < 1.644"},
    too_large={"claim": f"{ZETA_TWO} > 1.645"},
    two_binders_are_two_numbers={"claim": f"{ZETA_TWO} == Sum(k**-2, (k, 2, oo))", "firsts": (1, 2)},
    symbol_of_the_goal={"claim": f"{ZETA_TWO} == y"},
    symbol_of_the_hypotheses={"claim": f"{ZETA_TWO} > 2", "where": "y > 2"},
    another_binder={"claim": "Sum(1/k, (k, 1, oo)) < 2"},
    undefined={"claim": f"0*log(1 - {ZETA_TWO}) < 1"},
)
def test_within_bounds(claim=f"{ZETA_TWO} < 1.645", firsts=(1,)):
    return relation(claim), tuple(map(summed_from, firsts))


def converging(*binders, where=""):
    return lambda: [apply(convergence.converges, where, binder) for binder in terms(*binders)]


def combined(claim, *parts, where="", **others):
    """A case of `termwise`, with a premise for the convergence of each part."""
    offered = converging(*(binder for _, binder in parts), where=where)
    return {"claim": claim, "parts": parts, "where": where, "offered": offered, **others}


BELL, LINE = "Integral(exp(-x**2), (x, 0, 1))", "Integral(x, (x, 0, 1))"
TAIL, PARTIAL = "Sum(1/(k**2 + 1), (k, 2, oo))", "Sum(1/(k**2 + 1), (k, 2, n))"
HARMONIC, COUNT = "Sum(1/k, (k, 1, oo))", "Sum(1, (k, 1, n))"
FOUR = "Product(2, (k, 1, 2))"


def four_is_finite():
    return [apply(convergence.finite, "", relation(f"Abs({FOUR}) < oo"), ())]


@rule_test(
    enclosures.termwise,
    goal,
    true=combined(f"{BELL} > 0", ("1", BELL), gives=goal),
    two_parts=combined(f"{BELL} < 3*{BELL}", ("1", BELL), ("-3", BELL), gives=goal),
    primitive=combined(f"{BELL} < 1", ("1", BELL), primitive="-t", gives=goal),
    telescoping=combined(f"{TAIL} < 1", ("1", TAIL), primitive="1/(t - 1)", gives=goal),
    finite_telescoping=combined(
        f"{PARTIAL} < 1 - 1/n", ("1", PARTIAL), where="n in Integers, n >= 2", primitive="1/(t - 1)", gives=goal
    ),
    equation=combined(f"{LINE} == 1/2", ("1", LINE), primitive="-t**2/2", gives=goal),
    no_parts=combined("1 < 0"),
    part_is_no_binder={"claim": "y > 0", "parts": (("1", "y"),)},
    unequal=combined(
        "Integral(sign(x) + 2, (x, 0, 1)) != 0", ("1", "Integral(sign(x) + 2, (x, 0, 1))"), primitive="-t"
    ),
    unequal_parts_cancel=combined(f"{BELL} != {BELL}", ("1", BELL)),
    membership=combined(f"{BELL} in Integers", ("1", BELL)),
    product={"claim": "Product(2, (k, 1, 2)) == 2", "parts": (("1", "Product(2, (k, 1, 2))"),), "primitive": "-2*t"},
    variable_in_the_hypotheses=combined(f"{LINE} > 3/4", ("1", LINE), where="t > 3/4", primitive="-3*t/4"),
    variable_in_a_body=combined("Integral(x - t, (x, 0, 1)) == 0", ("1", "Integral(x - t, (x, 0, 1))"), primitive="0"),
    other_ranges=combined(f"{LINE} == Integral(x, (x, 0, 2))", ("1", LINE), ("-1", "Integral(x, (x, 0, 2))")),
    other_kinds=combined(f"{LINE} == Sum(x, (x, 0, 1))", ("1", LINE), ("-1", "Sum(x, (x, 0, 1))")),
    diverges={"claim": f"{HARMONIC} > 0", "parts": (("1", HARMONIC),)},
    infinite_side=combined(f"{BELL} + oo > oo", ("1", BELL)),
    complex_sides=combined(f"{BELL} + I > I", ("1", BELL)),
    empty_sum=combined(f"{COUNT} > 0", ("1", COUNT), where="n in Integers, n >= 0"),
    primitive_with_a_pole=combined(f"{BELL} > 4", ("1", BELL), primitive="-1/(t - 1/2)"),
    primitive_with_a_jump=combined(f"{BELL} > 2", ("1", BELL), primitive="-sign(t - 1/2)"),
    primitive_unbounded=combined(f"{BELL} > 2", ("1", BELL), primitive="log(t)"),
    last_term_counts=combined(f"{COUNT} == n - 1", ("1", COUNT), where="n in Integers, n >= 1", primitive="-t"),
    rest_of_the_other_sign=combined(f"{BELL} > 1", ("1", BELL)),
    bodies_of_the_other_sign=combined(f"{BELL} > 1", ("1", BELL), primitive="-t"),
    bodies_only_equal=combined(f"{LINE} > 1/2", ("1", LINE), primitive="-t**2/2"),
    wrong_coefficient=combined(f"{BELL} < 0", ("-1", BELL)),
    finite_product={"claim": f"{FOUR} == 2", "parts": (("1", FOUR),), "primitive": "-2*t", "offered": four_is_finite},
)
def test_termwise(claim, parts, primitive="0"):
    return relation(claim), tuple(terms(*part) for part in parts), *terms("t", primitive)
