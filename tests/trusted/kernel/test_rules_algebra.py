"""The rules that settle relations: by normal forms, by balls and by Z3."""

from asymptotix.trusted.kernel.rules import algebra, polynomials
from tests.trusted.twins import goal, relation, rule_test


@rule_test(
    algebra.evident,
    goal,
    where="x > 0",
    inequality={"claim": "x*exp(x)/(1 + x) > 0", "gives": goal},
    left_undefined={"claim": "x/x == 1", "where": "x >= 0"},
    right_undefined={"claim": "0 == 0*log(x - 1)"},
    unequal={"claim": "log(x**2)/x == log(x)/x"},
    wider_domain={"claim": "sqrt(x**2) == x", "where": "x != 0"},
    not_strict={"claim": "(x - 1)**2 > 0"},
    not_real={"claim": "x + I > I"},
    not_whole={"claim": "x/2 in Integers", "where": "x in Integers"},
    whole_on_a_grid={"claim": "m*n*(m + n)/2 in Integers", "where": "m in Integers, n in Integers", "gives": goal},
    whole_on_too_small_a_grid={"claim": "n*(n - 1)*(n - 2)/12 in Integers", "where": "n in Integers"},
    lambert={"claim": "LambertW(x*exp(x)) == x", "where": "x >= -1", "gives": goal},
    lambert_past_the_branch_point={"claim": "LambertW(x*exp(x)) == x", "where": "x >= -2"},
    lambert_on_the_other_branch={"claim": "LambertW(-exp(-1/2)/2, -1) == -1/2"},
    reciprocal_gamma={"claim": "rgamma(x) == x*rgamma(x + 1)", "where": "", "gives": goal},
    reciprocal_gamma_the_other_way={"claim": "rgamma(x + 1) == x*rgamma(x)", "where": ""},
    may_be_whole={"claim": "2*x not in Integers", "where": "x not in Integers"},
    infinite={"claim": "oo == oo"},
    divergent={"claim": "0*Integral(1/t, (t, 0, 1)) == 0"},
    power_of_a_power={"claim": "(x**2)**(3/2) == x**3", "where": ""},
    outside_the_principal_range={"claim": "asin(sin(x)) == x"},
)
def test_evident(claim="log(x**2)/x == 2*log(x)/x"):
    return (relation(claim),)


@rule_test(
    algebra.balls,
    goal,
    complex_and_unequal={"claim": "exp(I) != 1", "gives": goal},
    false={"claim": "exp(pi*sqrt(163)) > 640320**3 + 744"},
    too_few_bits={"bits": 53},
    no_bits={"bits": 0},
    nearly_equal={"claim": "1 + exp(-1000) == 1"},
    equal={"claim": "sqrt(2)**2 != 2"},
    equal_and_complex={"claim": "exp(I*pi) != -1"},
    undefined={"claim": "0*log(-1) < 1"},
    not_real={"claim": "I < I + 1"},
    not_constant={"claim": "x < 1"},
    membership={"claim": "1/2 in Integers"},
)
def test_balls(claim="exp(pi*sqrt(163)) < 640320**3 + 744", bits=200):
    return relation(claim), bits


@rule_test(
    algebra.by_logarithms,
    goal,
    negative_sides={"claim": "-4**x == -2**(2*x)", "sign": -1, "gives": goal},
    false={"claim": "2**(10**12) > 3**(10**12)"},
    sides_not_positive={"claim": "-2 < -3"},
    order_of_negative_sides={"claim": "-2 < -3", "sign": -1},
    not_a_sign={"claim": "-2 < -3", "sign": -2},
    membership={"claim": "E in Integers"},
)
def test_by_logarithms(claim="2**(10**12) < 3**(10**12)", sign=1):
    return relation(claim), sign


@rule_test(
    algebra.by_exponentials,
    goal,
    false={"claim": "log(3 + 2*sqrt(2)) == 3*asinh(1)"},
    flipped={"claim": "log(3) < log(2)"},
    not_real={"claim": "2*pi*I == 0"},
    membership={"claim": "log(2) in Integers"},
)
def test_by_exponentials(claim="log(3 + 2*sqrt(2)) == 2*asinh(1)"):
    return (relation(claim),)


@rule_test(
    algebra.by_angles,
    goal,
    false={"claim": "atan(1/2) + atan(1/4) == pi/4"},
    half_a_turn_above={"claim": "atan(1/2) + atan(1/3) == -3*pi/4"},
    half_a_turn_below={"claim": "atan(1/2) + atan(1/3) == 5*pi/4"},
    multiple_leaves_the_range={"claim": "atan(1/2) + atan(1/3) == 0", "multiple": 4},
    multiple_is_zero={"claim": "1 == 2", "multiple": 0},
    not_an_equation={"claim": "atan(1/2) + atan(1/3) < pi/4"},
)
def test_by_angles(claim="atan(1/2) + atan(1/3) == pi/4", multiple=1):
    return relation(claim), multiple


@rule_test(
    algebra.weakening,
    goal,
    not_stronger={"claim": "x**2 > 0", "stronger": ">="},
    premise_false={"claim": "x >= 0"},
    not_real={"claim": "I <= I", "stronger": "=="},
    goal_is_a_membership={"claim": "1/2 in Integers"},
    premise_is_a_membership={"claim": "-1 >= 0", "stronger": "in"},
)
def test_weakening(claim="exp(x) >= 0", stronger=">"):
    return relation(claim), stronger


@rule_test(
    polynomials.real_algebra,
    goal,
    where="x > 0, y > 0",
    with_integers={"claim": "n**2 >= n", "where": "n in Integers", "integers": True, "gives": goal},
    with_a_tangent={"claim": "exp(x) >= 1 + x", "gives": goal},
    strict={"claim": "x/y + y/x > 2"},
    tighter={"claim": "x/y + y/x >= 2 + 1/10**9"},
    wider_domain={"where": "x > 0, y != 0"},
    undefined={"claim": "1/(x - y)**2 >= 0"},
    not_real={"claim": "x + I >= I"},
    not_an_integer={"claim": "x**2 >= x", "integers": True},
    only_a_multiple_is_whole={"claim": "x**2 >= x", "where": "2*x in Integers", "integers": True},
    only_a_power_is_whole={"claim": "exp(x/2) >= 2", "where": "exp(x) in Integers, exp(x/2) > 1", "integers": True},
    beyond_the_tangent={"claim": "exp(x) >= 1 + 2*x"},
    root_of_either_sign={"claim": "sqrt(x) <= 0"},
    membership={"claim": "x in Integers"},
    coefficient_too_long={"claim": "2**140000*x + y > 0"},
    degree_too_high={"claim": "x**65 + x + 1 > 0"},
    root_of_too_high_an_order={"claim": "x**(1/70) + 1 > 0"},
    membership_at_no_point={"claim": "x in Integers", "where": "x*y > 1, x*y < 0"},
)
def test_real_algebra(claim="x/y + y/x >= 2", integers=False):
    return relation(claim), integers
