"""Singularity analysis, against the coefficients themselves."""

from mpmath import mp

from asymptotix.trusted.analysis.discs import Polar
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import singularities
from tests.trusted.coefficients import remainder_holds
from tests.trusted.reference import value
from tests.trusted.twins import approach, asymptotic, rule_test, terms

RIGHT, LEFT, ABOVE = ("1", "0"), ("1", "pi"), ("1", "pi/2")
TREES = {"radius": "1/E", "points": [("1/E", "0")]}


def case(function, *points, order=None, at=None, **changes):
    gives = {"gives": remainder_holds(order, **at or {})} if order else {}
    return {"function": function, "points": points, **gives, **changes}


@rule_test(
    singularities.singularity_analysis,
    remainder_holds("n**(-5/2)"),
    where="n in Integers",
    logarithms=case("log(1 - z)**2/(1 - z)**(1/3)", RIGHT, order="n**(-8/3)"),
    logarithm_at_a_whole_power=case("(1 - z)*log(1 - z)**2", RIGHT, order="n**-4"),
    symbolic_exponent=case(
        "exp(z)*(1 - z)**-a", RIGHT, order="n**(a - 3)", at={"a": "7/3"}, where="n in Integers, a > 0"
    ),
    both_sides=case("(1 + z)**(1/3)/sqrt(1 - z)", RIGHT, LEFT, order="n**(-5/2)"),
    conjugate_points=case("(2 + z)/sqrt(1 + z**2)", ABOVE, order="n**(-5/2)"),
    poles_inside=case("1/cos(z)", ("pi/2", "0"), ("pi/2", "pi"), radius="4", order="4**-n"),
    pole_before_a_branch_point=case("sqrt(1 - z)/(1 + 2*z)**2", RIGHT, ("1/2", "pi"), order="n**(-7/2)"),
    tree_function={"function": "1/(1 + LambertW(-z))", **TREES, "gives": remainder_holds("exp(n)*n**(-5/2)")},
    arcsine=case("asin(z)", RIGHT, LEFT, order="n**-3"),
    polylogarithm=case("polylog(3, z)", RIGHT, span=3, gives=asymptotic("n**-3", "n**-4", "n -> oo")),
    other_index={"index": "2*n + 1", "gives": remainder_holds("n**(-5/2)")},
    no_point_listed=case("1/sqrt(1 - z)"),
    left_point_missed=case("1/sqrt(1 - z**2)", RIGHT),
    complex_points_missed=case("1/sqrt(1 - z**3)", RIGHT),
    zero_on_the_left_missed=case("sqrt(1 + z)/(1 - z)", RIGHT),
    period_seen_too_late=case("sqrt(1 - z**14)", RIGHT),
    periodic_tree_function=case("LambertW(-z**2/E)", RIGHT),
    arcsine_on_one_side=case("asin(z)", RIGHT),
    arctangent_missed=case("atan(z)/(1 - z)", RIGHT),
    pole_inside_missed=case("1/((1 - z)*(1 + 2*z))", RIGHT),
    complex_poles_inside_missed=case("1/((1 - z)*(1 + z + 2*z**2))", RIGHT),
    pole_may_be_inside=case("1/((1 - z)*(1 - a*z))", RIGHT, where="n in Integers, 0 < a < 3, a != 1"),
    row_of_poles_missed=case("1/(2 - exp(z))", ("log(2)", "0"), radius="7"),
    supercritical=case("1/(1 - 2*z*(1 - sqrt(1 - z)))", RIGHT),
    branch_point_inside=case("1/sqrt(1 - z)", RIGHT, radius="2"),
    crosses_the_cut=case("sqrt((1 - z)**3)", RIGHT),
    exponential_crosses_the_cut=case("log(exp(4*z))/(1 - z)", RIGHT),
    point_outside=case("1/(1 - z)", RIGHT, radius="1/2"),
    point_listed_twice=case("1/(1 - z)", RIGHT, RIGHT),
    real_point_as_a_pair=case("1/(1 - z)", ("1", "2*pi")),
    negative_modulus=case("1/(1 + z)", ("-1", "0")),
    negative_radius=case("1/(1 - z)", radius="-1/2"),
    essential_on_the_rim=case("exp(-1/(1 - z))", RIGHT),
    essential_inside=case("exp(1/(1 - z))", RIGHT, radius="2"),
    oscillates=case("(1 - z)**5*sin(log(1 - z)) + 1/(1 - z)", RIGHT),
    complex_exponent=case("(1 + z**2)**z", ABOVE),
    branch_point_at_zero=case("sqrt(z)/(1 - z)", RIGHT),
    essential_at_zero=case("exp(1/z)/(1 - z)", RIGHT),
    kink=case("Abs(2 + z)/(1 - z)", RIGHT),
    unknown_singularities=case("gamma(1/2 + z)/(1 - z)", RIGHT),
    not_real=case("I/(1 - z)", RIGHT),
    undefined=case("1/(a*(1 - z))", RIGHT),
    function_moves=case("exp(n*z)/(1 - z)", RIGHT),
    disc_moves=case("1/(1 - z)", radius="1 - 1/n", where="n in Integers, n > 1"),
    radius_holds_the_bound_variable=case("exp(z)", radius="exp(z)"),
    fractional_index={"where": ""},
    index_falls={"index": "-n"},
    index_stays={"index": "5"},
    no_span={"span": 0},
    coefficient_with_no_real_part=case("exp(z)/(1 + z**2)", ABOVE),
    powers_with_no_evident_gap=case("(1 - z)**-a + (1 - z)**-b", RIGHT, where="n in Integers, 0 < a < b, b < a + 1"),
)
def test_singularity_analysis(function="exp(z)/sqrt(1 - z)", index="n", radius="1", points=(RIGHT,), span=2):
    polar = tuple(Polar(*terms(*point)) for point in points)
    return formula(f"Coeff({function}, z, {index})"), approach("n -> oo"), formula(radius), polar, span


def gregory_sums(statement, _):
    """The sum of the first n + 1 of Gregory's coefficients, with their signs, is an integral over 0 < t < 1."""
    with mp.workdps(30):
        for n in (10**4, 10**16):
            exact = mp.quad(lambda t, n=n: mp.binomial(n - t, n), [0, 0.1, 1])
            assert abs(exact - value(statement.main, n=n)) < 2 * value(statement.order, n=n) < 3 / mp.log(n) ** 3


@rule_test(
    singularities.logarithmic_singularity,
    gregory_sums,
    where="n in Integers",
    root_of_a_logarithm={"function": "sqrt(log(1/(1 - z))/z)/(1 - z)", "gives": remainder_holds("log(n)**(-3/2)")},
    root_on_the_left={
        "function": "sqrt(z/log(1 + z))/(1 + z)",
        "point": LEFT,
        "gives": remainder_holds("log(n)**(-5/2)"),
    },
    root_crosses_the_cut={"function": "sqrt((log(1/(1 - z))/z)**9)"},
    root_of_a_logarithm_with_zeros={"function": "sqrt(-log((1 - z)*(1 + 9*z/10))/z)"},
    root_at_zero={"function": "sqrt(log(1/(1 - z)))"},
    index_not_whole={"where": ""},
    off_the_real_line={"function": "z**2/log(1 + z**2)", "point": ABOVE},
    another_singularity={"function": "z/((1 - z**2)*log(1/(1 - z)))"},
    a_zero_of_the_logarithm={"function": "1/log((1 - z)*3)"},
    beyond_the_singularity={"point": ("2", "0")},
    iterated_logarithm={"function": "log(1 + log(1/(1 - z)))"},
    essential={"function": "exp(1/(1 - z))/log(E/(1 - z))"},
    function_moves={"function": "z/((1 - z)**n*log(1/(1 - z)))"},
    no_terms={"count": 0},
    essential_below_the_terms={"function": "z/((1 - z)*log(1/(1 - z))) + sin(1/(1 - z))"},
    irrational_power={"function": "z/((1 - z)**pi*log(1/(1 - z)))"},
)
def test_logarithmic_singularity(function="z/((1 - z)*log(1/(1 - z)))", point=RIGHT, count=2):
    return formula(f"Coeff({function}, z, n)"), approach("n -> oo"), Polar(*terms(*point)), count
