"""The laws that speak of all points of a space, on functions and sets whose properties are known."""

import random

import pytest

from asymptotix.trusted.kernel.rules import axioms
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.propositions import shape
from asymptotix.trusted.language.sorts import declared, plain_name, sort_of_name
from asymptotix.trusted.language.terms import make, number
from benchmarks.soundness.finite_reference import Reference
from tests.trusted.general import read_sequent
from tests.trusted.values import LAWS_OF_SLOPES

_LET = "vector x, v, w in R^n; function f(x); set K in R^n"
_AT_TWO = "v in K, w in K, Defined(grad(f, v))"
_BOWL, _BALL = "x[1]**2 + x[1]*x[2] + x[2]**2", "norm(x) <= 3"  # its curvature lies between 1 and 3
# The hypotheses, values that meet them, and values that break one of them.
_CASES = {
    "convex_tangent": (f"Convex(f, K), {_AT_TWO}", {"f": "exp(x[1]/2) + x[2]**2"}, {"f": "x[1]*x[2]"}),
    "concave_tangent": (f"Concave(f, K), {_AT_TWO}", {"f": f"-({_BOWL})"}, {"f": _BOWL}),
    "strong_tangent": (f"StronglyConvex(f, c, K), {_AT_TWO}", {"c": 1}, {"c": 2}),
    "descent": ("Smooth(f, c)", {"c": 3}, {"c": 2}),
    "first_order": (
        "v in ArgMin(f(x), (x, K)), Convex(K), w in K, Defined(grad(f, v))",
        {"f": "x[1]", "v": (-3, 0)},
        {"f": "x[1]", "v": (0, 0)},
    ),
    "obtuse_angle": ("Convex(K), v in K, Defined(projection(w, K))", {"w": (4, 3)}, {"w": (4, 3), "v": (5, 0)}),
    "dual_norm": ("IsNorm(f)", {"f": "norm(x, 1)", "c": -2}, None),
    "duality": ("IsNorm(f)", {"f": "norm(x, oo)"}, None),
    "nearest_point": ("Closed(K), v in K", {"w": (4, 3)}, None),
}


def _value(name, given):
    if isinstance(given, tuple):
        return make("Tuple", *given)
    if isinstance(given, int):
        return number(given)
    claim = read_sequent(given if plain_name(name) == "K" else f"{given} == 0", let=_LET).conclusion
    body = claim if plain_name(name) == "K" else claim.args[0]
    return make("Lambda", body, declared(*sort_of_name(name).parameters, "x"))


def _truths(law, changes):
    rng = random.Random(0)
    for _ in range(12):
        points = {point: (rng.randint(-2, 2), rng.randint(-2, 2)) for point in "vw"}
        given = {"f": _BOWL, "K": _BALL, **points, **changes}
        values = {name: _value(name, given[plain_name(name)]) for name in free_in((law.conclusion,))}
        claim = instance_of(law.conclusion, {name: value for name, value in values.items() if plain_name(name) == "K"})
        yield Reference(2, values | {"n": number(2)}, tolerance=1e-4).truth(claim, {})


@pytest.mark.parametrize("name", LAWS_OF_SLOPES)
def test_a_law_holds_where_its_hypotheses_do(name):
    law, (where, meeting, breaking) = axioms.stated(name), _CASES[name]
    wanted = read_sequent("0 == 0", where=where, let=_LET).hypotheses
    assert set(map(shape, law.hypotheses)) == {shape(h) for h in wanted if h.head != "Dimension"}
    assert all(_truths(law, meeting))
    assert breaking is None or not all(_truths(law, breaking))
