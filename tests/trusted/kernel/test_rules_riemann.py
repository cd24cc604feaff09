"""Riemann sums, and Taylor's theorem under the sign of an integral or sum."""

from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import perturbation, riemann
from tests.trusted.remainders import encloses, follows
from tests.trusted.twins import approach, asymptotic, rule_test, terms

SIZES = (20, 400)
WHOLE = "n in Integers"
LIMIT = approach("n -> oo"), conditions("n > 10")


def on_grid(h="1/(1 + t)", ends="1, n", origin="0", length="n", front="1", t="t", body=None, head="Sum"):
    body = body or formula(f"({front})*({h})", t=formula(f"(k - {origin})/({length})"))
    grid = riemann.Grid(*terms(t, origin, length, front, h))
    return formula(f"{head}({body}, (k, {ends}))"), grid


BAD_GRIDS = {
    "another_body": {"body": "1/(2 + k/n)"},
    "an_integral": {"head": "Integral"},
    "length_not_whole": {"where": "n >= 1"},
    "origin_not_whole": {"origin": "1/2", "ends": "1/2, n + 1/2"},
    "end_far_from_the_grid": {"ends": "1, 2*n"},
    "moving_function": {"h": "1/(n + t)"},
    "variable_in_the_hypotheses": {"where": f"{WHOLE}, n >= 1, t > 0"},
    "pole_inside": {"h": "1/(3*t - 1)"},
    "kink_inside": {"h": "Abs(3*t - 1)"},
    "undefined_end_term": {"h": "1/t", "ends": "0, n"},
    "complex_function": {"h": "I*t"},
    "complex_front": {"front": "I"},
    "no_terms": {"count": 0},
}


@rule_test(
    riemann.riemann_sum,
    follows("n**-3", n=SIZES),
    where=WHOLE,
    loose_ends={"ends": "-2, n - 3", "gives": follows("n**-3", n=SIZES)},
    root={"h": "(1 - t)**(1/2)", "gives": follows("n**-3", n=SIZES)},
    logarithm={"h": "t*log(t)", "gives": follows("n**-3", n=SIZES)},
    poles_at_the_ends={"h": "log(t)/t + 1/(1 - t)**2", "ends": "1, n - 1", "gives": follows("n**-3", n=SIZES)},
    infinite={"h": "1/(1 + t)**2", "ends": "1, oo", "gives": follows("n**-3", "n**2*trigamma(n + 1)", n=SIZES)},
    **BAD_GRIDS,
    fixed_length={"length": "7", "ends": "1, 7"},
    oscillates_at_an_end={"h": "t**9*sin(1/t)"},
    flat_at_an_end={"h": "exp(-1/t)"},
    diverges={"ends": "1, oo"},
    oscillates_at_infinity={"h": "sin(t**9)/(1 + t)**9", "ends": "1, oo"},
    growing_function={"h": "n*t"},
    complex_front_with_no_loose_term={"front": "I", "ends": "1, n - 1"},
    too_many_loose_terms={"ends": "25, n", "h": "t"},
    hidden_kink={"h": "sqrt((3*t - 1)**2)"},
)
def test_riemann_sum(count=3, **grid):
    binder, found = on_grid(**grid)
    return binder, *LIMIT, found, count


POINTS = (1, 2, 5, 40)


@rule_test(
    riemann.riemann_estimate,
    encloses("1/(20*n**3)", n=POINTS),
    where=f"{WHOLE}, n >= 1",
    sharp={"h": "t**2", "count": 1, "gives": encloses("1/(5*n)", n=POINTS)},
    waves={"h": "cos(9*t)", "front": "-n", "gives": encloses("10/n**2", n=POINTS)},
    loose_ends={"ends": "3, n - 2", "where": f"{WHOLE}, n >= 4", "gives": encloses("1/n**3", n=(4, 5, 40))},
    **BAD_GRIDS,
    too_short={"ends": "3, n - 2", "where": f"{WHOLE}, n >= 3"},
    no_length={"where": WHOLE},
    singular_end={"h": "t**(1/2)"},
    parameter={"h": "a*t"},
    infinite={"h": "1/(1 + t)**2", "ends": "1, oo"},
)
def test_riemann_estimate(count=2, **grid):
    binder, found = on_grid(**grid)
    return binder, formula("n"), found, count


@rule_test(
    perturbation.uniform_taylor,
    follows("1/n", n=SIZES),
    where=WHOLE,
    integral={"head": "Integral", "ends": "0, n", "gives": follows("1/n", n=SIZES)},
    another_body={"body": "1/(1 + k/n)"},
    value_does_not_vanish={"value": "1"},
    moving_function={"h": "1/(1 + n*t*e**2)"},
    not_uniform={"h": "e/(t + e)"},
    not_analytic={"h": "t*e**(1/2)"},
    pole_inside={"h": "e/(3*t - 1)"},
    beyond_the_grid={"ends": "1, 2*n"},
    before_the_grid={"ends": "-n, n"},
    part_of_the_grid={"head": "Integral", "ends": "1, n"},
    infinite={"ends": "1, oo"},
    ends_not_whole={"where": ""},
    one_variable_for_both={"small": "t"},
    symbol_in_the_hypotheses={"where": f"{WHOLE}, e > 1"},
    no_terms={"count": 0},
    complex_function={"h": "I*t*e"},
    a_product={"head": "Product", "ends": "0, n"},
    variable_in_the_hypotheses={"where": f"{WHOLE}, t > 0"},
    kink_inside={"h": "Abs(3*t - 1)*e"},
    complex_front={"front": "I", "body": "I/(1 + k/n**2)"},
    negative_length={"head": "Integral", "length": "-n", "ends": "0, -n", "body": "1/(1 - k/n**2)"},
)
def test_uniform_taylor(h="1/(1 + t*e)", value="1/n", small="e", count=2, body=None, **grid):
    body = body or formula(h, t=formula("k/n"), e=formula(value))
    binder, found = on_grid(h, body=body, **grid)
    return binder, *LIMIT, found, *terms(small, value), count


@rule_test(
    perturbation.dominated_taylor,
    follows("x**2", "exp(1/x)*E1(1/x)/x", x=("1/20", "1/2000")),
    finite_sum={
        "binder": "Sum(1/(k + x), (k, 1, 2))",
        "gives": asymptotic("3/2 - 5*x/4", "x**2", "x -> 0+"),
    },
    coefficient_diverges={"binder": "Integral(1/((1 + x*t)*(1 + t)**2), (t, 0, oo))"},
    majorant_diverges={"binder": "Integral(1/((1 + x*t)*(1 + t)**3), (t, 0, oo))"},
    unbounded_derivative={"binder": "Integral(exp(-t + x*t**2), (t, 0, oo))"},
    pole_comes_near={"binder": "Integral(exp(-t)/(1 - x*t), (t, 0, oo))"},
    not_uniform={"binder": "Integral(1/(t + x), (t, 0, 1))"},
    not_analytic={"binder": "Integral(t*sqrt(x), (t, 0, 1))"},
    moving_end={"binder": "Integral(1/(1 + x*t), (t, 0, 1/x))"},
    complex_body={"binder": "Integral(I*x*t, (t, 0, 1))"},
    from_below={"limit": "x -> 0-"},
    another_limit={"limit": "x -> oo"},
    no_binder={"binder": "x"},
    no_terms={"count": 0},
    moving_start={"binder": "Integral(exp(-t), (t, x, oo))"},
    end_moves_a_little={"binder": "Integral(exp(t), (t, -oo, x))"},
    kink_near_the_limit={"binder": "Integral(t*Abs(x - 1/16), (t, 0, 1))"},
    kink_inside={"binder": "Integral(0*Abs(t - 1/2) + x*t, (t, 0, 1))"},
    unbounded_factor={"binder": "Integral(exp(-t)*exp(x*t**2), (t, 0, oo))"},
)
def test_dominated_taylor(binder="Integral(exp(-t)/(1 + x*t), (t, 0, oo))", limit="x -> 0+", count=2):
    return formula(binder), approach(limit), count
