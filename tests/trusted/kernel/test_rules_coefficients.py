"""The rules that give a coefficient exactly, or turn a sum, a residue or an integral into one."""

from mpmath import mp

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import coefficients
from asymptotix.trusted.language.terms import outer_binders, replace, symbol
from tests.trusted.coefficients import coefficient
from tests.trusted.reference import close, value
from tests.trusted.twins import rewrite, rule_test, terms


def evaluated(term, **point):
    binders = [binder for binder in outer_binders(term) if binder.head == "Coeff"]
    values = {f"c{place}": coefficient(binder, **point) for place, binder in enumerate(binders)}
    return value(replace(term, dict(zip(binders, map(symbol, values), strict=True))), **point, **values)


def agrees(*indices, **point):
    def check(statement, arguments):
        assert statement.term == arguments[0] != statement.replacement
        with mp.workdps(25):
            for n in indices:
                assert close(*(evaluated(side, n=n, **point) for side in (statement.term, statement.replacement)), 15)

    return check


def sequence(name, parameter="0", ratio="1"):
    return coefficients.Sequence(name, *terms(parameter, ratio))


@rule_test(
    coefficients.taylor_coefficient,
    rewrite("2/15"),
    far_out={"function": "exp(z**2/(1 - z))*sqrt(1 + asin(z))", "index": "40", "gives": agrees(0)},
    with_a_parameter={"function": "(1 + z)**a", "index": "2", "gives": rewrite("a*(a - 1)/2")},
    at_a_pole={"function": "1/(exp(z) - 1)", "index": "-1", "gives": rewrite("1")},
    before_the_first={"index": "-3", "gives": rewrite("0")},
    symbolic_index={"index": "n", "where": "n in Integers"},
    fractional_index={"index": "1/2"},
    index_too_large={"index": "1000"},
    branch_point={"function": "sqrt(z)"},
    logarithm={"function": "z**9*log(z)"},
    kink={"function": "Abs(z)"},
    hidden_kink={"function": "sqrt(z**2)"},
    essential={"function": "exp(-1/z**2)"},
    undefined={"function": "log(z - 1)"},
    order_of_the_pole_unknown={"function": "1/(a + z)"},
    residue={"head": "Residue"},
    index_too_large_for_a_polynomial={"function": "z", "index": "1000"},
)
def test_taylor_coefficient(function="tan(z)", index="5", head="Coeff"):
    return terms(f"{head}({function}, z, {index})")


GEOMETRIC, LOGARITHM = ("geometric",), ("logarithm",)


@rule_test(
    coefficients.known_coefficient,
    agrees(2, 3, 9),
    where="n in Integers, n >= 2",
    product={
        "function": "3*z*log(1 - z)**2",
        "sequences": [LOGARITHM, LOGARITHM],
        "gives": agrees(2, 3, 9),
    },
    newton={"function": "3*z*sqrt(1 - 2*z)", "sequences": [("newton", "1/2", "-2")], "gives": agrees(2, 7)},
    trees={"function": "-3*z*LambertW(-z)", "sequences": [("tree",)], "gives": agrees(2, 7)},
    parameter_named_like_the_index={
        "function": "3*z*exp(k*z)/(1 - z)",
        "sequences": [("exponential", "0", "k"), GEOMETRIC],
        "gives": agrees(2, 5, k=2),
    },
    other_front={"front": "2"},
    other_shift={"shift": 0},
    other_ratio={"sequences": [GEOMETRIC]},
    before_the_first_term={"where": "n in Integers, n >= 0"},
    logarithm_at_its_constant={"function": "-3*z**2*log(1 - z)", "shift": 2, "sequences": [LOGARITHM]},
    fractional_index={"where": "n >= 2"},
    agrees_on_one_side={"function": "3*Abs(z)/(1 - 2*z)"},
    gamma_has_a_pole={"function": "3*z*(1 - z)**2", "sequences": [("negative-binomial", "-2")]},
    front_holds_the_bound_variable={"function": "3*z**2/(1 - 2*z)", "front": "3*z"},
    ratio_holds_the_bound_variable={"function": "3*z/(1 - z**2)", "sequences": [("geometric", "0", "z")]},
    complex_ratio={"function": "3*z*exp(I*z)", "sequences": [("exponential", "0", "I")]},
    unknown_series={"sequences": [("tangent",)]},
    no_series={"function": "3*z", "sequences": []},
    three_series={"function": "3*z/(1 - z)**3", "sequences": [GEOMETRIC] * 3},
    residue={"head": "Residue"},
)
def test_known_coefficient(
    function="3*z/(1 - 2*z)", front="3", shift=1, sequences=(("geometric", "0", "2"),), head="Coeff"
):
    return *terms(f"{head}({function}, z, n)", front), shift, tuple(sequence(*parts) for parts in sequences)


@rule_test(
    coefficients.sum_as_coefficient,
    agrees(3, 4, 9),
    where="n in Integers, n >= 3",
    terms_left_out={"ends": "2, n - 2", "gives": agrees(3, 4, 9)},
    index_named_like_the_variable={"body": "n*2**z/(z*factorial(n - z))", "index": "z", "gives": agrees(3, 9)},
    terms_left_out_twice={"ends": "3, n - 3"},
    starts_too_early={"body": "n*2**k/factorial(n - k)", "a": ("geometric", "0", "2"), "ends": "-1, n"},
    ends_too_late={"body": "n*2**k/k", "b": GEOMETRIC, "ends": "1, n + 1"},
    half_the_range={"n": "2*n", "body": "n*2**k/(k*factorial(2*n - k))"},
    endless={"ends": "1, oo"},
    fractional_end={"where": "n >= 3"},
    other_front={"front": "1"},
    other_summand={"a": LOGARITHM},
    front_holds_the_index={"body": "2**k/factorial(n - k)", "front": "k"},
    unknown_series={"b": ("tangent",)},
    product={"head": "Product"},
    symbolic_start={"ends": "m, n", "where": "n in Integers, m in Integers, n >= m >= 1"},
)
def test_sum_as_coefficient(
    body="n*2**k/(k*factorial(n - k))",
    index="k",
    ends="1, n",
    front="n",
    n="n",
    a=("logarithm", "0", "2"),
    b=("exponential",),
    head="Sum",
):
    return *terms(f"{head}({body}, ({index}, {ends}))", front, n), sequence(*a), sequence(*b)


def coefficient_of(function, index):
    def check(statement, arguments):
        assert statement.term == arguments[0]
        assert statement.replacement.args[:2] == terms(function, "z")
        assert value(statement.replacement.args[2], n=7) == value(index, n=7)

    return check


@rule_test(
    coefficients.residue_as_coefficient,
    coefficient_of("exp(z)", "n"),
    where="n in Integers",
    several_powers={"body": "z**2*tan(z)*z**-n", "gives": coefficient_of("tan(z)", "n - 3")},
    fractional_power={"where": ""},
    root_of_a_power={"body": "exp(z)*(z**2)**(-n/2)"},
    power_of_a_root={"body": "exp(z)/(z**(n/2))**2"},
    exponent_moves={"body": "z**z/z**n"},
    other_point={"point": "1"},
    branch_point={"body": "log(z)/z**n"},
    essential={"body": "exp(1/z)/z**n"},
    plain_fractional_power={"body": "exp(z)*z**n", "where": ""},
)
def test_residue_as_coefficient(body="exp(z)/z**(n + 1)", point="0"):
    return terms(f"Residue({body}, z, {point})")


def wave(function):
    return {"body": f"({function.replace('z', 'exp(I*t)')})*exp(-I*n*t)", "function": function}


@rule_test(
    coefficients.cauchy_integral,
    agrees(0, 2),
    where="n in Integers",
    other_period={"ends": "-pi, pi", "gives": agrees(1)},
    half_a_period={"ends": "0, pi"},
    backwards={"ends": "2*pi, 0"},
    endless={"ends": "0, oo"},
    complex_ends={"ends": "I, I + 2*pi"},
    fractional_index={"where": ""},
    other_index={"index": "n + 1"},
    other_function={"function": "exp(2*z)"},
    pole_inside=wave("1/(1 - 2*z)"),
    pole_on_the_circle=wave("1/(1 - z)"),
    essential_at_zero=wave("exp(1/z)"),
    not_analytic=wave("re(z)"),
    coefficient_holds_the_angle={"body": "exp(t)*exp(-I*n*t)", "function": "exp(t)"},
    a_sum={"head": "Sum"},
)
def test_cauchy_integral(
    body="exp(exp(I*t))*exp(-I*n*t)", ends="0, 2*pi", function="exp(z)", index="n", head="Integral"
):
    return formula(f"{head}({body}, (t, {ends}))"), formula(f"Coeff({function}, z, {index})")


@rule_test(
    coefficients.coefficient_combination,
    agrees(0, 1, 4),
    where="n in Integers",
    in_one_step={
        "index": "n",
        "step": 1,
        "parts": [("3", "exp(z**2)", "n"), ("1", "1/(1 - z**4)", "n")],
        "gives": agrees(2, 3),
    },
    wrong_constant={"parts": [("2", "exp(z)", "n"), ("1", "1/(1 - z**2)", "n")]},
    wrong_index={"index": "2*n + 1"},
    index_of_a_part_not_whole={"where": ""},
    no_step={"function": "3", "index": "0", "step": 0, "parts": [("1", "3*z", "n")]},
    no_parts={"function": "0", "parts": []},
    part_with_a_branch_point={"function": "z", "parts": [("1", "sqrt(z)", "n")]},
    function_with_a_kink={"function": "z*Abs(z)", "parts": [("1", "z", "n")]},
    constant_holds_the_variable={"function": "z**2*exp(z**2)", "parts": [("z**2", "exp(z)", "n")]},
    residue={"head": "Residue"},
    part_is_a_residue={"part_head": "Residue"},
)
def test_coefficient_combination(
    function="3*exp(z**2) + 1/(1 - z**4)",
    index="2*n",
    step=2,
    parts=(("3", "exp(z)", "n"), ("1", "1/(1 - z**2)", "n")),
    head="Coeff",
    part_head="Coeff",
):
    combination = tuple(terms(constant, f"{part_head}({part}, z, {own})") for constant, part, own in parts)
    return formula(f"{head}({function}, z, {index})"), step, combination
