"""Seeded checks of intervals, normal forms, signs, substitution and series against values at points."""

import operator
import random
from fractions import Fraction

import pytest
from flint import arb, fmpq
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.arithmetic.balls import ball_signs, integer_power, lower_bound, upper_bound
from asymptotix.trusted.arithmetic.intervals import Interval
from asymptotix.trusted.language.conditions import ANY_SIGN, NEGATIVE, NULL, POSITIVE
from asymptotix.trusted.language.terms import add, make, number, open_binder, replace, substitute, symbol
from tests.trusted.reference import NoValue, close, is_true, midpoint, value
from tests.trusted.twins import approach

X = symbol("x")
ENDS = [fmpq(n, 2) for n in (-6, -2, -1, 0, 1, 2, 5)]


def contains(interval, point):
    low, high = interval.lower, interval.upper
    above = low is None or low < point or (low == point and not interval.low.open)
    return above and (high is None or point < high or (point == high and not interval.high.open))


def sign_bit(point):
    return NEGATIVE if point < 0 else POSITIVE if point > 0 else NULL


def interval_and_members(rng):
    """Its members include each closed end, and points next to each open one."""
    candidates = [end + step for end in ENDS for step in (0, fmpq(1, 1000), fmpq(-1, 1000))] + [fmpq(99), fmpq(-99)]
    while True:
        ends = (rng.choice([*ENDS, None]) for _ in range(2))
        interval = Interval.spanning(*ends, rng.random() < 0.5, rng.random() < 0.5)
        members = [point for point in candidates if contains(interval, point)]
        assert interval.is_empty == (not members)
        if members:
            return interval, members


@pytest.mark.parametrize("operation", [operator.add, operator.mul])
def test_interval_operations_contain_their_values(operation):
    rng = random.Random(1)
    for _ in range(400):
        (first, xs), (second, ys) = interval_and_members(rng), interval_and_members(rng)
        result = operation(first, second)
        assert all(contains(result, operation(x, y)) for x in xs for y in ys)


def test_intersection_has_exactly_the_common_points():
    rng = random.Random(2)
    for _ in range(400):
        (first, xs), (second, ys) = interval_and_members(rng), interval_and_members(rng)
        assert all(contains(first & second, point) == (point in xs and point in ys) for point in xs + ys)


def test_functions_of_one_interval_contain_their_values():
    rng = random.Random(3)
    for _ in range(300):
        interval, members = interval_and_members(rng)
        assert interval.signs == sum({sign_bit(point) for point in members})
        cubes, falling = interval.image(lambda x: x**3, rising=True), interval.image(lambda x: -2 * x, rising=False)
        powers = {n: interval**n for n in range(-3, 6)}
        for x in members:
            assert contains(-interval, -x)
            assert contains(abs(interval), abs(x))
            assert x.q != 1 or contains(interval.integers(), x)
            assert all(contains(power, x**n) for n, power in powers.items() if n >= 0 or x != 0)
            assert contains(cubes, x**3)
            assert contains(falling, -2 * x)


def test_open_ends_stay_open():
    unit = Interval.spanning(fmpq(0), fmpq(1), True, True)
    assert (unit * unit).signs == (unit + unit).signs == unit.reciprocal().signs == POSITIVE
    assert not contains(unit**2, fmpq(1))
    assert unit.integers().is_empty


def test_questions_about_balls():
    assert ball_signs(arb(0, 1)) == ball_signs(arb.nan()) == ANY_SIGN
    assert (ball_signs(arb(0)), ball_signs(arb(2, 1)), ball_signs(fmpq(-1, 3))) == (NULL, POSITIVE, NEGATIVE)
    assert lower_bound(arb(1) / 3) < fmpq(1, 3) < upper_bound(arb(1) / 3)
    assert upper_bound(arb(2) ** 10**6) is None
    assert lower_bound(arb(2) ** -(10**6)) >= 0 < upper_bound(arb(2) ** -(10**6))
    assert all(integer_power(arb(0.5, 1), 3).contains(arb(x) ** 3) for x in (-0.5, 0, 1.5))


SHAPES = [
    *["u + v", "u - v", "u*v", "u/v"] * 4,
    *[
        "u**2",
        "u**3",
        "1/u",
        "sqrt(u)",
        "u**(1/3)",
        "(u**2)**(3/2)",
        "u**v",
        "2**u",
        "(-1)**floor(u)",
        "exp(u)",
        "exp(-u)",
    ],
    *["log(u)", "log(u*v)", "log(1 + u**2)", "sin(u)", "cos(pi*u)", "sin(u + pi/2)", "tan(u)", "tanh(u)", "sinh(u)"],
    *["atan(u)", "atan(1/u)", "asin(sin(u))", "acos(u)", "asinh(u)", "Abs(u)", "sign(u)", "floor(u)", "frac(u)"],
    *["Max(u, v)", "Min(u, v)", "gamma(u)", "gamma(u + 1)/gamma(u)", "gamma(2*u)", "rgamma(u)", "digamma(u + 1)"],
    *["erf(u)", "LambertW(u)", "xlogy(u, v)", "binomial(u, 2)", "sqrt(u**2)", "Heaviside(u)"],
]
LEAVES = ["x", "x", "x", "y", "y", "-x", "x - 1", "1", "2", "-1", "1/2", "pi"]
REGIONS = [
    "",
    "x > 0, y > 0",
    "x >= 0, y <= 0",
    "0 < x < 1, y >= 1",
    "-1 <= x <= 1, y != 0",
    "x < 0, y < x",
    "x in Integers, x >= 0, y > 0",
    "x in Integers, y not in Integers",
    "x*y > 1",
    "x**2 + y**2 <= 1",
    "x == 2*y, y > -1",
]
GRID = [Fraction(text) for text in ["-3", "-7/4", "-1", "-1/2", "0", "1/3", "1/2", "1", "5/3", "2", "4"]]


def random_term(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return formula(rng.choice(LEAVES))
    return formula(rng.choice(SHAPES), u=random_term(rng, depth - 1), v=random_term(rng, depth - 1))


def ball_at(term, point):
    return enclose(term, 200, {name: fmpq(x.numerator, x.denominator) for name, x in point.items()})


def has_value(term, point):
    try:
        return mp.isfinite(value(term, **point))
    except NoValue:
        return False


def allowed_points(region):
    grid = ({"x": x, "y": y} for x in GRID for y in GRID)
    return [point for point in grid if all(is_true(condition, **point) for condition in conditions(region))]


def defined_terms(rng, region, count):
    """Terms that the kernel takes to be defined in the region, each with its context."""
    while count:
        context, term = Context(conditions(region)), random_term(rng, 3)
        try:
            context.value(term)
        except NoAnswer:
            continue
        count -= 1
        yield context, term


@pytest.mark.parametrize("region", REGIONS)
def test_normal_forms_ranges_and_signs_agree_with_balls(region):
    rng, points, compared = random.Random(f"values, {region}"), allowed_points(region), 0
    for context, term in defined_terms(rng, region, 80):
        simplified, interval = context.simplify(term), context.ranges.of(term)
        signs = context.signs(context.value(term))
        whole = context.is_integer(context.value(term))
        for point in rng.sample(points, min(6, len(points))):
            ball, case = ball_at(term, point), (term, point)
            if ball is None:  # on the edge of a domain, a ball cannot tell
                continue
            assert ball_signs(ball) & signs, case
            assert not (Interval.around(ball) & interval).is_empty, case
            assert not whole or arb(ball).contains_integer(), case
            if (difference := ball_at(term - simplified, point)) is not None:
                assert ball_signs(difference) & NULL, case
                compared += 1
    assert compared > 240


@pytest.mark.parametrize("region", REGIONS)
def test_terms_taken_as_defined_have_values(region):
    rng, points = random.Random(f"domains, {region}"), allowed_points(region)
    with mp.workdps(40):
        for _, term in defined_terms(rng, region, 60):
            for point in rng.sample(points, min(6, len(points))):
                assert ball_at(term, point) is not None or has_value(term, point), (term, point)


def test_derivatives_agree_with_differences():
    rng, step, compared = random.Random(5_000), Fraction(1, 10**15), 0
    with mp.workdps(50):
        for _ in range(150):
            term = substitute(random_term(rng, 3), {"y": formula("3/7")})
            x = rng.choice(GRID)
            try:
                Context().require_smooth(term, X, formula(str(x)))
                slope = ball_at(differentiate(term, X), {"x": x})
            except NoAnswer:
                continue
            if slope is not None and term.has(X):
                above, below = (value(term, x=x + h) for h in (step, -step))
                assert close((above - below) * 10**15 / 2, midpoint(slope), 12), (term, x)
                compared += 1
    assert compared > 40


def random_sum(rng, depth):
    """Nested finite sums over few names, so that names clash often."""
    names = [symbol(name) for name in ("j", "k", "k_1")]
    if depth == 0:
        return rng.choice(names) * rng.randint(1, 3) + rng.choice(names) * rng.choice(names)
    body = random_sum(rng, depth - 1) + rng.choice(names)
    return add(make("Sum", body, rng.choice(names), 0, make("Min", rng.choice(names), 2)), rng.choice(names))


def test_substitution_commutes_with_evaluation():
    rng, point = random.Random(4), {"j": 1, "k": 2, "k_1": 3}
    for _ in range(150):
        term = random_sum(rng, 2)
        values = {name: random_sum(rng, rng.randint(0, 1)) for name in rng.sample(sorted(point), 2)}
        moved = {**point, **{name: value(item, **point) for name, item in values.items()}}
        assert value(substitute(term, values), **point) == value(term, **moved), (term, values)


@pytest.mark.parametrize(
    "text",
    [
        "Integral(a*t, (t, 0, 1))",
        "Sum(a*t, (t, 0, 1))",
        "Product(a*t, (t, 0, 1))",
        "Limit(a*t, t, 0)",
        "Derivative(a*t, t, 1, 0)",
        "Coeff(a*t, t, 1)",
        "Mellin(a*t, t, 1)",
        "Residue(a*t, t, 0)",
    ],
)
def test_no_binder_captures(text):
    binder, t = formula(text), symbol("t")
    assert binder.free == {"a"}
    assert substitute(binder, {"t": number(5)}) == binder
    assert replace(binder, {t: number(5)}) == binder
    body, variable = substitute(binder, {"a": t}).args[:2]
    assert variable != t
    assert body == t * variable
    assert open_binder(binder, frozenset({"t", "t_1"}))[1].name not in ("t", "t_1", "a")


SERIES = {
    "x -> 0+": [
        "log(1 + sin(x))/tan(x)", "x**x", "(1 + x)**(1/x)", "sqrt(x + x**2)*log(x)", "gamma(x)*gamma(1/2 - x)",
        "zeta(1 + x)", "zeta(x - 2)", "trigamma(x - 1)", "rgamma(x - 2)", "loggamma(x)", "LambertW(x)", "erf(sqrt(x))",
        "acos(1 - x)", "asinh(x)/atanh(x)", "exp(-1/x)/(1 - x)", "E1(1 + x)", "besselj(1, 2 + x)",
        "floor(2 - x)/(1 + x)", "1/(1 + log(x))", "dirichlet_eta(1 + x)", "binomial(1/2 + x, 3)", "polylog(2, 1/3 + x)",
    ],
    "x -> 0-": ["Abs(sin(x))", "atan(1/x)", "gamma(x)", "Max(x, x**2)*exp(x)", "frac(x)**(1/3)"],
    "x -> 1-": ["log(1 - x**2)/x", "tan(pi*x/2)", "asin(x)", "zeta(x)**2"],
    "x -> oo": [
        "harmonic(x)", "loggamma(x)", "gamma(x + 1/2)/gamma(x)", "polygamma(2, x)", "erfc(x)*exp(x**2)", "atan(x)",
        "sqrt(x**2 + x) - x", "log(x + log(x))", "sin(x)/(x + 1)", "exp(x)*uppergamma(1/3, x)", "acosh(x)",
        "binomial(2*x, x)/4**x", "(1 + 1/x)**x", "x**(1/x)",
    ],
    "x -> -oo": ["sqrt(x**2 + 1)", "atan(x)", "asinh(x)"],
}  # fmt: skip


@pytest.mark.parametrize("depth", [3, 5])
@pytest.mark.parametrize(("limit", "text"), [(limit, text) for limit, texts in SERIES.items() for text in texts])
def test_series_is_within_its_remainder(limit, text, depth):
    near, term = approach(limit), formula(text)
    expander = Expander(Context(), near, depth)
    series = expander.of(term)
    main = expander.sum_term(series.terms)
    assert series.terms
    with mp.workdps(120):
        large = mp.mpf(10) ** 8
        x = -near.side * large if "oo" in limit else value(near.point) + near.side / large
        wanted = value(term, x=x)
        remainder = sum(abs(value(expander.growth_term(error), x=x)) for error in series.errors)
        assert remainder < abs(wanted) / 100
        assert abs(wanted - value(main, x=x)) <= 100 * remainder + abs(wanted) * 1e-110


@pytest.mark.parametrize("depth", [2, 5])
@pytest.mark.parametrize(
    ("text", "limit"),
    [
        *((f"polylog({s}, x)", "x -> 1-") for s in ("-2", "1/2", "3", "7/2", "4")),
        *((f"zeta_derivative({orders}, x)", "x -> oo") for orders in ("1, 2", "2, 1/2", "1, 0", "3, -2")),
        ("stieltjes(1, x)", "x -> oo"),
        ("stieltjes(2, 2*x + 1)", "x -> oo"),
    ],
)
def test_special_form_is_within_its_remainder(text, limit, depth):
    """The reference is slow far out, so these are compared nearer in."""
    expander = Expander(Context(), approach(limit), depth)
    series = expander.of(formula(text))
    with mp.workdps(22):
        x = mp.mpf(40) if "oo" in limit else 1 - mp.mpf(1) / 20
        remainder = sum(abs(value(expander.growth_term(error), x=x)) for error in series.errors)
        assert abs(value(text, x=x) - value(expander.sum_term(series.terms), x=x)) <= 5 * remainder


@pytest.mark.parametrize("text", ["zeta_derivative(-1, 2, x)", "zeta_derivative(1, 1, x)", "stieltjes(-1, x)"])
def test_an_undefined_call_has_no_series(text):
    with pytest.raises(NoAnswer):
        Expander(Context(), approach("x -> oo"), 3).of(formula(text))


@pytest.mark.parametrize(
    ("text", "vanishes"),
    [
        ("log(3 + 2*sqrt(2)) - 2*log(1 + sqrt(2))", True),
        ("x*log(2 + sqrt(5)) - 3*x*log(1 + sqrt(5)) + 3*x*log(2)", True),
        ("log(5 + 2*sqrt(6))/2 + log(sqrt(3) - sqrt(2))", True),
        ("log(3 + 2*sqrt(2)) - log(1 + sqrt(2))", False),
        ("log(3 + 2*sqrt(2)) - 2*log(1 + sqrt(2)) + 1", False),
        ("log(3 + 2*sqrt(2)) - 2*x*log(1 + sqrt(2))", False),
        ("log(3 + 2*sqrt(2))**2 - 2*log(1 + sqrt(2))**2", False),
        ("log(3 + 2*sqrt(2))*log(3) - 2*log(1 + sqrt(2))", False),
    ],
)
def test_logarithms_cancel_only_if_their_values_do(text, vanishes):
    context = Context()
    with mp.workdps(30):
        assert context.is_zero(context.value(formula(text))) == vanishes == close(value(text, x=3), 0)


def test_surds_keep_their_values_when_rationalised():
    rng, surds = random.Random(6), ["1", "sqrt(2)", "sqrt(3)", "sqrt(5)", "sqrt(6)", "sqrt(7)", "2**(1/3)", "x"]
    with mp.workdps(40):
        for _ in range(60):
            total = " + ".join(
                f"({rng.choice((-3, -1, 1, 2))})*{surd}" for surd in rng.sample(surds, rng.randint(2, 4))
            )
            for shape in ("1/u", "log(Abs(u))", "Abs(u)**(-1/3)"):
                term = formula(shape, u=formula(total))
                assert close(value(Context(conditions("x > 100")).simplify(term), x=101), value(term, x=101)), term
    assert Context().simplify(formula("1/(sqrt(2) - 1)")) == Context().simplify(formula("sqrt(2) + 1"))


@pytest.mark.parametrize(
    "text",
    [
        "exp(x**2)*tan(x)/sqrt(1 + asin(x))",
        "log(cosh(x))*(1 - x)**-3 + atanh(x**3)",
        "(2 + x)**(1/3)*exp(sqrt(x))/(1 - x**(1/3))",
        "gamma(1 + x)*exp(x)/x",
    ],
)
def test_a_long_series_is_within_its_remainder(text):
    """From this depth on, rational series come whole from FLINT, and products are those of polynomials."""
    expander = Expander(Context(), approach("x -> 0+"), 11)
    series = expander.of(formula(text))
    with mp.workdps(150):
        x = mp.mpf(10) ** -4
        (remainder,) = (value(expander.growth_term(error), x=x) for error in series.errors)
        assert remainder < x**3
        assert abs(value(text, x=x) - value(expander.sum_term(series.terms), x=x)) <= 1000 * remainder


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("gamma(s)**2*zeta(s)", "-1"),
        ("gamma(s)*zeta(s + 1)*3**-s", "0"),
        ("zeta(s)**2/s", "1"),
        ("zeta(s, 1/3)*cot(pi*s)", "1"),
        ("gamma(s/2)*gamma(1/2 - s)/gamma(s + 3/2)", "-2"),
        ("trigamma(s)*digamma(s)", "-1"),
        ("pi/(s*sin(pi*s)**2)", "0"),
        ("tan(s)**3", "pi/2"),
        ("exp(s)/(1 + s**2)**2", "I"),
        ("s**(1/3)*log(s)/(1 + s**2)**2", "-I"),
        ("gamma(s)/(1 - 2**-s)**2", "2*pi*I/log(2)"),
        ("1/(s**2*(exp(s) - 1))", "0"),
        ("atan(s)/(s - 1)**3", "1"),
        ("erfc(s)/s**4", "0"),
        ("1/(gamma(s)*s**3)", "0"),
    ],
)
def test_laurent_coefficients_are_contour_integrals(text, point):
    context = Context()
    part = laurent_part(context, formula(text), symbol("s"), formula(point), 1)
    assert min(part) < 0
    with mp.workdps(25):
        # The trapezoidal rule on a circle converges geometrically.
        steps = [root / 16 for root in mp.unitroots(16)]
        samples = [value(text, s=value(point) + step) for step in steps]
        for power in range(-5, 2):
            wanted = mp.fdot(samples, [step**-power for step in steps]) / len(steps)
            element = part.get(power)
            found = 0 if element is None else value(context.forms.term(element))
            assert close(found, wanted, 10), power
