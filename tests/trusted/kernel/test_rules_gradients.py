"""The rule for the gradient of a formula, against differences in floating point."""

import random

import numpy as np
import pytest

from asymptotix.trusted.kernel.rules.gradients import gradient_formula
from asymptotix.trusted.language.propositions import applied
from asymptotix.trusted.language.terms import make, number
from benchmarks.soundness.finite_reference import Reference
from tests.trusted.general import SYMBOLS, general, generals, says
from tests.trusted.twins import rule_test


def _gives(function, formula, *conditions):
    def check(statement, arguments):
        equation = make("Eq", make("Gradient", *arguments), general(formula))
        says(equation, *conditions)(statement, arguments)

    return {"function": function, "gives": check}


@rule_test(
    gradient_formula,
    _gives("", "w")["gives"],
    a_function=_gives("u -> 2*F(u)", "2*grad(F, v)", "Defined(grad(F, v))"),
    a_constant_needs_its_value=_gives("u -> dot(w, u) + log(x)", "w", "Defined(log(x))"),
    a_length={"function": "u -> norm(u)"},
    an_odd_power_of_a_length={"function": "u -> norm(u)**3"},
    a_reciprocal=_gives("u -> 1/dot(w, u)", "-dot(w, v)**-2*w", "Defined(1/dot(w, v))", "Defined(dot(w, v)**-2)"),
    a_logarithm=_gives("u -> log(dot(w, u))", "w/dot(w, v)", "Defined(log(dot(w, v)))", "Defined(1/dot(w, v))"),
    an_exponential=_gives("u -> exp(dot(w, u))", "exp(dot(w, v))*w"),
    a_root={"function": "u -> dot(w, u)**(3/2)"},
    a_moving_factor={"function": "u -> dot(w, dot(w, u)*u)"},
    only_the_factor_moves={"function": "u -> dot(w, dot(w, u)*w)"},
    a_moving_matrix={"function": "u -> dot(w, (dot(w, u)*S)*w)"},
    a_moving_number={"function": "u -> f(dot(w, u))"},
    a_moving_index={"function": "u -> dot(w, z(dot(w, u)))"},
    a_moving_base={"function": "u -> bregman(F, w, u)"},
    both_points_move={"function": "u -> bregman(F, u, 2*u)"},
    a_series={"function": "u -> Sum(dot(z(i), u), (i, 1, oo))"},
    a_moving_end={"function": "u -> Sum(dot(z(i), u), (i, 1, floor(dot(w, u))))"},
    a_number={"function": "x -> x**2", "point": "y"},
)
def test_gradient_formula(function="u -> dot(w, u)", point="v"):
    return generals(function, point)


@pytest.mark.parametrize("seed", range(25))
def test_a_formula_agrees_with_differences(seed):
    rng = random.Random(seed)

    def vector():
        return rng.choice(["u", "(u - w)", "(3*u + w)", "(S*u - w)", "(S*(w - 2*u))"])

    def factor():
        forms = ["dot({}, {})", "dot(w, {})**3", "norm({})**2", "F({})", "bregman(F, {}, w)", "Sum(i*F({}), (i, 1, 2))"]
        return rng.choice(forms).format(vector(), vector())

    function, point = generals(f"u -> {factor()}*{factor()} - {factor()}/2", "v")
    _, formula = gradient_formula((), function, point).statement.conclusion.args
    values = {"v": make("Tuple", 1, -1), "w": make("Tuple", 2, 1), "S": make("Tuple", 1, 2, 0, -1)}
    values["F"] = general("u -> dot(u, u)**2/9 + dot(u, basis(1))")
    reference = Reference(2, {SYMBOLS[name].name: value for name, value in values.items()})
    for axis in (make("basis", number(1)), make("basis", number(2))):
        ahead, behind = (reference.value(applied(function, point + sign * axis / 10**5), {}) for sign in (1, -1))
        assert np.isclose(
            reference.value(make("dot", formula, axis), {}), (ahead - behind) / 2e-5, rtol=1e-4, atol=1e-3
        )
