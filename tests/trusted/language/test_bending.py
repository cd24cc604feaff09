"""A property that derivatives show holds by its definition, on a grid."""

import random
from collections import Counter

import numpy as np
import pytest

from asymptotix.errors import NoAnswer
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.vocabulary import functions
from benchmarks.soundness.finite_reference import Reference
from tests.trusted.general import general

_PARTS = ["x**2", "x", "Abs(x - 1)", "sqrt(1 + x**2)", "x**4", "x**3", "Abs(x**2 - 1)", "1/x"]
_CLAIMS = [
    "Convex({}, x)",
    "Concave({}, x)",
    "StronglyConvex({}, 2, x)",
    "Lipschitz({}, 2, x)",
    "Smooth(Lambda(x, {}), 2)",
]
_GRID = np.array([-9, -2, -1, -0.25, 0, 0.5, 1, 1.5, 9])


def by_derivatives(claim, dimension=1):
    prover = Prover()
    prover.renew()
    model = Instance(dimension, {}, prover.space(()).context)
    try:
        if claim.head == "Smooth":
            return bool(OPERATORS["Smooth"].value(model, claim, {}))
        return functions._by_derivatives(model, claim, {})
    except NoAnswer:
        return False


def test_what_derivatives_show_is_true_on_a_grid():
    rng, shown = random.Random(2), Counter()
    for _ in range(150):
        formula = " + ".join(f"{rng.choice([1, -1, -1, 2])}*{part}" for part in rng.sample(_PARTS, rng.randint(1, 2)))
        claim = general(rng.choice(_CLAIMS).format(formula))
        if by_derivatives(claim):
            grids = dict.fromkeys(("x", "x_1", "x_2"), _GRID) | {"lambda": (0.25, 0.5)}
            assert Reference(1, {}, grids, tolerance=1e-4).truth(claim, {}), claim
            shown[claim.head] += 1
    assert len(shown) == len(_CLAIMS)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("StronglyConvex(dot(u, u) + Abs(u[1]), {}, u)", "2", "21/10"),
        ("Smooth(Lambda(u, u[1]*u[2]), {})", "1", "9/10"),
        ("Smooth(Lambda(u, -dot(u, u)), {})", "2", "19/10"),
        ("Lipschitz(3*u[1] + 4*Abs(u[2]), {}, u)", "5", "49/10"),
        ("Lipschitz(x - Abs(x), {}, x)", "2", "19/10"),
        ("Lipschitz(x, {}, x)", "1", "-1"),
        ("Concave({}*Abs(x) - x**2, x)", "-1", "1"),
        ("Convex(dot(u, u) {} 1, u)", "<=", ">="),
        ("Convex({} == 1, u)", "u[1]", "dot(u, u)"),
        ("Convex(x**2, x, x**2 {} 1)", "<=", ">="),
        ("Convex(x**2 + y**2 + {}*x*y, x, y)", "2", "3"),
    ],
)
def test_a_constant_is_sharp(text, right, wrong):
    assert by_derivatives(general(text.format(right)), 2)
    assert not by_derivatives(general(text.format(wrong)), 2)
