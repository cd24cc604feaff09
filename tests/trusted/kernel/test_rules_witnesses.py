"""The rule that checks polynomial witnesses, and the isolation of roots."""

import random
from math import prod

import pytest
from flint import fmpq, fmpq_poly

from asymptotix.errors import NoAnswer
from asymptotix.trusted.arithmetic.balls import ball_signs
from asymptotix.trusted.arithmetic.roots import sign_patterns
from asymptotix.trusted.kernel.rules.witnesses import Excluded, Products, Roots, polynomial_witness
from asymptotix.trusted.language.conditions import NULL
from tests.trusted.twins import goal, relation, rule_test, terms


def products(*summands):
    return Products(tuple(terms(*summand.split(",")) for summand in summands))


def roots(variable, *rows):
    return Roots(*terms(variable), tuple(terms(*row.split(",")) for row in rows))


def excluded(case, *steps):
    return Excluded(relation(case), steps)


def case(claim, where, *steps, holds=False):
    return {"claim": claim, "where": where, "steps": steps, **({"gives": goal} if holds else {})}


_SQUARE = products("x - y, x - y")
_DIVIDED = products("x, y")
_QUARTIC = roots("x", "1, -1, 0, 0, 1")


@rule_test(
    polynomial_witness,
    goal,
    a_product=case("x*y >= 1", "x >= 1, y >= 1", products("x - 1, y - 1", "x - 1", "y - 1"), holds=True),
    an_equation=case("x**2 == y**2", "x == y + 0*z, z > 0", holds=True),
    a_quotient=case("x/y > 0", "x > 0, y > 0", _DIVIDED, holds=True),
    a_case=case("y >= 0", "x > 0, x*y >= 0", excluded("y < 0", _DIVIDED), holds=True),
    one_variable=case("x**4 + 1 > x", "", _QUARTIC, holds=True),
    a_tangent=case("exp(x) >= 1 + x", "", holds=True),
    strict={"claim": "x**2 + y**2 > 2*x*y"},
    another_polynomial={"claim": "x**2 + y**2 >= 3*x*y"},
    no_steps={"steps": ()},
    no_square=case("x**2 >= y**2", "", products("x - y, x + y")),
    a_cube=case("x**3 >= 0", "", products("x, x, x")),
    a_negative_weight=case("x**2 <= 0", "", products("-1, x, x")),
    summands_of_both_signs=case("x >= y", "x > 0, y > 0", products("x", "-1, y")),
    a_factor_may_vanish=case("y >= 0", "x >= 0, x*y >= 0", excluded("y < 0", _DIVIDED)),
    the_sign_of_a_denominator=case("x >= 0", "x/y > 0"),
    a_case_is_not_refuted=case("y >= 0", "", excluded("y < 0")),
    a_case_is_not_kept=case("y > 0", "y >= 0", excluded("y < 0")),
    a_case_is_a_membership=case("y > 0", "", excluded("y in Integers")),
    an_undefined_factor=case("x != 0", "", products("x, 1/x")),
    an_undefined_case=case("x != 0", "", excluded("1/x > 0", products("x, 1/x"))),
    a_factor_is_not_real=case("x > 0", "", products("I, I")),
    a_side_is_not_real=case("x + I >= I", "x >= 0"),
    a_side_is_undefined=case("x/x >= 1", ""),
    a_membership=case("x in Integers", "x*y > 1, x*y < 1"),
    a_root_is_allowed=case("(x**2 - 2)**2 > 0", "", roots("x", "4, 0, -4, 0, 1")),
    an_interval_is_allowed=case("x**4 + 1/4 >= x", "", roots("x", "1/4, -1, 0, 0, 1")),
    roots_of_another_polynomial=case("x**4 > x", "", _QUARTIC),
    roots_in_another_variable=case("x**4 + 1 > y", "", _QUARTIC),
    no_polynomials=case("x > 0", "", roots("x")),
    a_symbolic_coefficient=case("x**2 + y > 0", "", roots("x", "y, 0, 1")),
    a_condition_of_a_fact=case("Abs(x) > 0", ""),
)
def test_polynomial_witness(claim="x**2 + y**2 >= 2*x*y", steps=(_SQUARE,)):
    return relation(claim), steps


@pytest.mark.parametrize("seed", range(30))
def test_the_patterns_are_those_at_and_between_known_roots(seed):
    rng = random.Random(seed)
    zeros = [fmpq(rng.randint(-4, 4), rng.choice((1, 3, 1000))) for _ in range(4)]
    factors = [*(fmpq_poly([-zero, 1]) for zero in zeros), fmpq_poly([1, 0, 1]), fmpq_poly([-1])]
    polynomials = [prod(rng.choices(factors, k=4)) for _ in range(3)]
    points = [zero + step for zero in zeros for step in (0, fmpq(1, 10**6), fmpq(-1, 10**6))]
    expected = {tuple(ball_signs(polynomial(point)) for polynomial in polynomials) for point in points}
    assert set(map(tuple, sign_patterns(polynomials))) == expected


def test_an_irrational_double_root_is_seen():
    assert [NULL] in list(sign_patterns([fmpq_poly([-2, 0, 1]) ** 2]))


@pytest.mark.parametrize("coefficients", [[], [1] * 500, [1, 2**5000]])
def test_a_polynomial_that_is_zero_or_too_long_is_refused(coefficients):
    with pytest.raises(NoAnswer):
        list(sign_patterns([fmpq_poly(coefficients)]))
