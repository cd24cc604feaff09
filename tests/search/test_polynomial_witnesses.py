"""Polynomial steps get a witness in the place of Z3's word, and false ones get none."""

import random

import pytest

import asymptotix as ax
from asymptotix.search.scalar.polynomial import solve
from asymptotix.search.scalar.search import Prover
from asymptotix.search.scalar.signs.proofs import by_witness
from asymptotix.trusted.analysis.language import conditions
from tests.trusted.twins import relation, rows

_STEPS = """
a chain | a <= d | a <= b, b < c, c <= d | <= d -> <= d - 1
an equation | a == c | a <= b, b <= c, c <= a | == c -> == 2*c
a divisor | u <= 2 | v <= T, T >= 1, T*u <= v + T | 2 -> 1
a square | x/y + y/x >= 2 | x > 0, y > 0 | >= -> >
three squares | a**2 + b**2 + c**2 >= a*b + b*c + c*a | | c*a -> 2*c*a
a root | x <= (e/2 + sqrt(y + e**2/4))**2 | x - y <= e*sqrt(x), x >= 0, y >= 0, e >= 0 | e/2 + -> e/4 +
a size | Abs(a + b) <= Abs(a) + Abs(b) | | + Abs -> - Abs
a mixture | l/p + (1 - l)/q > 0 | 0 <= l <= 1, p > 0, q > 0 | (1 - l) -> (l - 1)
a logarithm | log(a) <= log(b) | 0 < a, a <= b | <= -> <
one variable | x**9 - 9*x + 8 >= 0 | x >= 0 | >= -> >
a bound in a square | x**2 <= b**2 | 0 <= x, x <= b | b**2 -> b
"""


def witness(claim, where):
    return by_witness(Prover().space(conditions(where)), relation(claim))


@pytest.mark.parametrize(("name", "claim", "where", "slip"), rows(_STEPS))
def test_a_step_has_a_witness_and_its_twin_has_none(name, claim, where, slip):
    assert witness(claim, where).rule == "polynomial-witness"
    assert witness(claim.replace(*slip.split(" -> ")), where) is None


def test_no_witness_is_found_where_z3_has_a_solution():
    rng, found = random.Random(0), 0

    def comparison():
        monomials = rng.sample(["1", "x", "y", "x*y", "x**2", "y**2"], 2)
        summands = " + ".join(f"({rng.choice((-2, -1, 1))})*{monomial}" for monomial in monomials)
        return f"{summands} {rng.choice(['<', '<=', '>', '>=', '!='])} 0"

    for _ in range(60):
        claim, where = comparison(), ", ".join(comparison() for _ in range(3))
        if witness(claim, where):
            found += 1
            assert solve(Prover().space(conditions(where)), (relation(claim).opposite(),))[0] == "unsat", (claim, where)
    assert found >= 10


def test_a_verdict_tells_whether_it_relies_on_z3():
    exact = ax.check("x**4 + 1 > x")
    assert exact
    assert not exact.relies_on_z3
    assert not ax.verify(exact.certificate)[0].relies_on_z3
    assert ax.check("x/(y + z) + y/(z + x) + z/(x + y) >= 3/2", where="x > 0, y > 0, z > 0").relies_on_z3
