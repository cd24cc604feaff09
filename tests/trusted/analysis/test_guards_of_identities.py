"""Identities, signs and balls, each at a point where it would fail but for one of its conditions."""

import pytest
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import smoothness
from asymptotix.trusted.analysis.enclosure import enclose, truth_of
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.ranges import is_real_binder
from asymptotix.trusted.language.conditions import ANY_SIGN
from asymptotix.trusted.language.terms import symbol
from tests.trusted.reference import close, is_true, value
from tests.trusted.twins import point_of, relation, rows

X = symbol("x")


@pytest.fixture(autouse=True)
def _precision():
    with mp.workdps(30):
        yield


def allowed(where, at):
    point = dict(point_of(at))
    assert all(is_true(condition, **point) for condition in conditions(where))
    return point


VALUES = """
exp(LambertW(x)/2) | x > 0 | x == 2
exp(LambertW(x)) | x >= 0 | x == 0
exp(log(x)**2) | x > 0 | x == 2
sqrt(log(x)) | x > 1 | x == 2
sqrt(x*y) | x >= 0, x*y >= 0 | x == 0, y == -1
sqrt(x**2*y) | x**2*y >= 0 | x == 0, y == -1
(-1)**(n*(n + 1)/2) | n in Integers | n == 1
(x - x)**y | y >= 0 | x == 1, y == 0
x**n | x != 0, n in Integers | x == 2, n == 3
x**(n - 1) | n in Integers, n >= 1 | x == 0, n == 1
x**(n + 1) | n in Integers, n >= -1 | x == 0, n == -1
exp(I*pi/5) | |
sin(pi*n/2) | n in Integers | n == 1
sin(atan(x)/2) | | x == 1
sin(atan(x)**(1/5040)) | x > 0 | x == 1
sin(x - pi/5) | | x == 1
polygamma(1, 6000) | |
gamma(x + 1) | x > -1 | x == 0
zeta_derivative(1, -2, 1/3) | |
zeta_derivative(3, 0, 1) | |
1/(1 + 2**(1/3)) | |
"""


@pytest.mark.parametrize(("text", "where", "at"), rows(VALUES))
def test_a_normal_form_keeps_the_value(text, where, at):
    point = allowed(where, at)
    assert close(value(Context(conditions(where)).simplify(formula(text)), **point), value(text, **point))


FALSE = """
y > 0 | y == zeta(s, a), s > 1 | s == 3, a == -1/4, y == zeta(3, -1/4)
y > 0 | zeta(s, a) <= y, s > 1 | s == 3, a == -1/4, y == 0
x > 0 | x**n < 2 | x == -1, n == 2
n < m | n <= m, n in Integers, m in Integers | n == 0, m == 0
n > m | n >= m, n in Integers, m in Integers | n == 0, m == 0
x < 2 | x**(1/5040) < 2 | x == 3
x*exp(y) > 1 | x**2 > 1, y > 0 | x == -2, y == 1
exp(y) < x | log(x**2) > 2*y | x == -2, y == 0
exp(x) > 2 | | x == 0
exp(x)*y > 0 | exp(x) > 1 | x == 1, y == 0
atan(x) >= 0 | | x == -1
1/n in Integers | n in Integers, n > 0 | n == 2
sqrt(n) in Integers | n in Integers, n > 0 | n == 2
I*x not in Integers | | x == 0
sin(I*x) != 0 | | x == 0
exp(I*x) != 1 | | x == 0
sin(I + x) != sin(I + y) | | x == 0, y == 0
polygamma(0, 1 + I*x) != polygamma(0, 1 + I*y) | | x == 0, y == 0
sin(I)**2 + cos(I)**2 != 1 | |
sin(x)**(1/5040) == sin(x) | sin(x) > 0 | x == 1/2
exp(I*x) == -1 | | x == 0
sqrt(11)*exp(I*pi/5) == 1 | |
2**(2520/5039)*exp(I*pi/5) == sqrt(2)*exp(I*pi/5) | |
2**(m + 1)*polygamma(m, 2*x) == polygamma(m, x) + polygamma(m, x + 1/2) | m in Naturals0, x > 0 | m == 0, x == 1
"""


@pytest.mark.parametrize(("claim", "where", "at"), rows(FALSE))
def test_a_false_relation_does_not_follow(claim, where, at):
    assert not is_true(relation(claim), **allowed(where, at))
    assert not Context(conditions(where)).holds(relation(claim))


@pytest.mark.parametrize(
    ("claim", "where"),
    [
        ("y > 0", "y == besselk(n, x)"),  # besselk(3/2, -1) is 0
        ("y > 0", "y == polygamma(-1, x)"),
        ("y > 0", "y*exp(I*x) > 0"),  # x may be pi
        ("x + I <= x + I", ""),
        ("sqrt(exp(I*x)) == exp(I*x/2)", "sqrt(exp(I*x)) == 1"),
    ],
)
def test_a_hypothesis_brings_no_facts_from_outside_a_domain(claim, where):
    assert not Context(conditions(where)).holds(relation(claim))


@pytest.mark.parametrize(
    "claim",
    ["sin(x)**2 + cos(x)**2 != 1", "a != 0", "a*x + b != 0", "sin(a*x) != 0", "a*x not in Integers", "a*exp(x) != a*x"],
)
def test_what_may_fail_for_all_values_is_not_generic(claim):
    assert not any(is_true(relation(claim), a=0, b=0, x=x) for x in (1, 2))
    assert not Context(generic=X).holds(relation(claim))


def test_a_power_of_what_may_be_zero_is_not_generically_nonzero():
    assert not Context(conditions("a >= 0, x > 0"), generic=X).holds(relation("a**x != 0"))


def test_a_transform_of_a_real_function_need_not_be_real():
    assert not is_real_binder(formula("Mellin(re(exp(-x)), x, 1 + I)"))


def test_a_number_that_may_not_be_real_has_no_sign():
    context = Context()
    assert context.signs(context.value(formula("exp(I*x)"))) == ANY_SIGN


@pytest.mark.parametrize("text", ["x/(1 + x)", "sin(x)", "x**2"])
def test_what_is_not_affine_has_no_slope(text):
    forms = Context().forms
    assert forms.linear(forms.of(formula(text)), X) is None


@pytest.mark.parametrize("use", [Context.take_as_defined, Context.value, lambda context, term: context.forms.of(term)])
def test_infinity_is_no_number(use):
    with pytest.raises(NoAnswer):
        use(Context(), formula("1 + oo"))


@pytest.mark.parametrize(("text", "point"), [("x/a", "1"), ("x**2", "2*x"), ("x**2", "I"), ("I*x", "1")])
def test_a_smooth_term_is_defined_and_real_at_a_fixed_real_point(text, point):
    assert not Context().is_evidently_smooth(formula(text), X, formula(point))


@pytest.mark.parametrize("text", ["Abs(1 + I*x)", "sqrt(I*x - 1)"])
def test_only_a_meromorphic_function_is_smooth_in_a_complex_argument(text):
    with pytest.raises(NoAnswer):
        smoothness(formula(text), X)


NEAR_1 = "(sqrt(2)**2 - 1 + 10**-60)"


@pytest.mark.parametrize(
    "text",
    [
        f"(-1)**{NEAR_1}",
        f"polygamma({NEAR_1}, 1)",
        "(-1)**I",
        "0**I",
        "log(I - 1)",
        "Abs(I)",
        "binomial(-2, -1)",
    ],
)
def test_no_ball_is_given_outside_the_domain(text):
    assert enclose(formula(text), 64) is None


@pytest.mark.parametrize("claim", ["I < 2*I", "exp(I)*exp(-I) == 1"])
def test_balls_decide_only_that_complex_numbers_differ(claim):
    assert truth_of(relation(claim), 64) is None
