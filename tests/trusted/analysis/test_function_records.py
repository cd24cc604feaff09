"""Every record of the table of functions, against mpmath."""

import random
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import pytest
from flint import arb
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.language.terms import make
from tests.trusted.reference import FUNCTIONS as REFERENCE
from tests.trusted.reference import NoValue, as_number, call, close, is_true, midpoint, value

SPECIAL = ["-3", "-2", "-1", "-1/2", "-1/4", "0", "1/2", "1", "2", "3"]
IRRATIONAL = ["-pi", "-pi/2", "pi/2", "pi", "3*pi/2", "E", "-exp(-1)"]
# Arguments of a function's own, where the general ones are too slow in mpmath or miss a case of the record.
OWN_POINTS = {
    ("stieltjes", 1): [("1",), ("-1",), ("1/2",)],
    ("stieltjes", 2): [("0", "3/2"), ("2", "1/2"), ("1", "0"), ("1/2", "1"), ("-1", "1")],
    ("zeta_derivative", 3): [*product(("0", "2"), ("-5/2", "0", "1", "7/3"), ("1/3", "2")), ("1", "2", "-1")],
    ("harmonic", 2): list(product(("-2", "-1/2", "0", "3", "7/3"), ("-2", "1/2", "1", "2"))),
    ("polylog", 2): [
        *product(("-1", "0", "1", "2", "3"), ("-3", "-1", "0", "1/2", "1", "2")),
        *[("1/2", "-1/3"), ("-1/2", "7")],
    ],
    ("LambertW", 2): list(product(("-1", "-exp(-1)", "-1/4", "0", "2"), ("-2", "-1", "0", "1"))),
    **{
        (name, 2): list(product(("-2", "-2/3", "0", "1/2", "1"), ("-3/2", "0", "7/3")))
        for name in ("besselj", "bessely", "besseli", "besselk")
    },
}


@pytest.fixture(autouse=True)
def _precision():
    with mp.workdps(30):
        yield


@pytest.fixture(params=FUNCTIONS, ids=lambda key: f"{key[0]}/{key[1]}")
def record(request):
    assert request.param in REFERENCE, f"add {request.param} to the mpmath functions in tests/trusted/reference.py"
    return FUNCTIONS[request.param]


@cache
def points(record):
    """Arguments as texts, by name: integers and other special points, and seeded ones."""
    rng, count = random.Random(record.name), len(record.names)
    seeded = [str(Fraction(rng.randint(-97 * size, 97 * size), 97)) for size in (1, 4, 1, 9) * 3]
    grid = product(SPECIAL + IRRATIONAL + seeded if count == 1 else SPECIAL + seeded[:2], repeat=count)
    return [dict(zip(record.names, row, strict=True)) for row in OWN_POINTS.get((record.name, count), grid)]


def satisfies(point, *alternatives):
    return any(all(is_true(condition, **point) for condition in conditions(text)) for text in alternatives)


def term_at(record, point):
    return make(record.name, *map(formula, point.values()))


def reference(record, point):
    return call(record.name, *map(as_number, point.values()))


def has_value(record, point):
    """Rounding moves a pole at a multiple of pi, so a huge value counts as none."""
    try:
        return abs(reference(record, point)) < 1e20
    except NoValue:
        return False


@cache
def defined_points(record):
    """The points at which the kernel takes the function to be defined."""
    found = []
    for point in points(record):
        try:
            Context().require_defined(term_at(record, point))
        except NoAnswer:
            continue
        found.append(point)
    assert found, f"no point lies in the domain of {record.name}: add some to OWN_POINTS"
    return found


def where(record, condition):
    found = [point for point in defined_points(record) if satisfies(point, condition)]
    assert found, f"no point has {condition} for {record.name}: add one to OWN_POINTS"
    return found


def test_domain(record):
    for point in defined_points(record):
        assert satisfies(point, *record.domain), point
        assert has_value(record, point), point


def test_undefined(record):
    for condition in record.without_value:
        outside = [point for point in points(record) if satisfies(point, condition)]
        assert outside, f"no point has {condition} for {record.name}: add one to OWN_POINTS"
        for point in outside:
            assert not has_value(record, point), point
            assert point not in defined_points(record)
            assert enclose(term_at(record, point), 100) is None, point


def test_undefined_covers_all_outside_the_domain(record):
    """Otherwise a hypothesis that mentions a call would bring in facts that do not hold there."""
    if record.undefined:
        for point in points(record):
            assert point in defined_points(record) or satisfies(point, *record.undefined), point


def test_ball(record):
    compared = 0
    for point in points(record):
        ball = enclose(term_at(record, point), 150)
        if ball is not None:
            assert close(midpoint(ball), reference(record, point)), point
            compared += 1
    assert compared > len(defined_points(record)) / 2


def test_definition_and_normal_form(record):
    for point in defined_points(record):
        wanted = reference(record, point)
        assert not record.definition or close(value(record.definition, **point), wanted), point
        assert close(value(Context().simplify(term_at(record, point))), wanted), point


def test_cube_of_zero():
    assert Context().simplify(formula("(x - x)**3")) == formula("0")


def test_derivatives(record):
    smooth = record.domain if record.smooth is None else record.smooth
    step = mp.mpf(10) ** -9
    for name, derivative in record.derivatives.items():
        compared = 0
        for point in defined_points(record):
            if not satisfies(point, *smooth) or enclose(formula(derivative, **terms_of(point)), 100) is None:
                continue
            centre = as_number(point[name])
            above, below = (reference(record, {**point, name: centre + h}) for h in (step, -step))
            assert close(value(derivative, **point), (above - below) / (2 * step), 12), (name, point)
            compared += 1
        assert compared


def terms_of(point):
    return {name: formula(text) for name, text in point.items()}


def test_facts(record):
    for condition, fact in record.facts:
        for point in where(record, condition):
            with mp.workdps(60):  # erfc(-9) is within 1e-36 of its bound
                assert satisfies({**point, "y": reference(record, point)}, fact), (fact, point)


def test_values(record):
    for condition, text in record.values:
        for point in where(record, condition):
            assert close(value(text, **point), reference(record, point)), (text, point)


def test_monotonicity(record):
    if record.monotone:
        inside = sorted(as_number(*point.values()) for point in defined_points(record))
        with mp.workdps(60):
            values = [call(record.name, x) for x in dict.fromkeys(inside)]
            assert all((b - a) * record.monotone > 0 for a, b in pairwise(values))
        for point in points(record):
            assert point in defined_points(record) or not inside[0] <= as_number(*point.values()) <= inside[-1]


def in_the_plane(record):
    """The function of its complex parameter, with the others at some point of the domain."""
    point = defined_points(record)[-1]
    return lambda z: {**point, record.meromorphic_in: z}


def test_complex_values_and_poles(record):
    if record.meromorphic_in:
        at = in_the_plane(record)
        for z in ("1/3 + 2*I", "-5/2 - I/3"):
            assert close(midpoint(enclose(term_at(record, at(z)), 150)), reference(record, at(z)))
        poles = {"": [], "one": [1], "nonpositive integers": [-2, -1, 0]}[record.poles]
        for whole in range(-2, 3):
            near, nearer = (abs(reference(record, at(mp.mpc(whole, h)))) for h in (1e-3, 1e-6))
            assert (nearer > 100 * near) == (whole in poles), whole


def test_decay_along_vertical_lines(record):
    if record.meromorphic_in:
        at = in_the_plane(record)
        for sign in (1, -1):
            low, high = (mp.log(abs(reference(record, at(mp.mpc(2.25, sign * t))))) for t in (100, 200))
            excess = (high - low) / 100 + value(record.decay)
            assert excess < 0.05
            assert excess > -0.05 or not record.two_sided


@pytest.mark.parametrize("name", ["besselk", "bessely"])
def test_a_bessel_function_refuses_a_negative_argument_before_it_computes(name):
    with pytest.raises(ValueError, match="positive"):
        FUNCTIONS[name, 2].ball(arb(3), arb(-1))
