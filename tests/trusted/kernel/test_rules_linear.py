"""The rule for the algebra of vectors, matrices, sums and means."""

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules import linear
from tests.trusted.general import general, generals, raw, says, stated
from tests.trusted.twins import rule_test

_ANGLE = "norm(u - v)**2 >= 0"
_YOUNG = "2*x*dot(u, v) <= x*norm(u)**2 + x*norm(v)**2"
_STEP = "ForAll(z(i + 1) == z(i) - u, (i, 1, n))"
_STEPS = "Sum(z(j) - z(j + 1), (j, 1, n)) == n*u"


def _claim(text):
    return stated(text).conclusion


def _identity(goal, *facts, needs=()):
    return {"goal": goal, "parts": [], "facts": facts, "gives": says(goal, *facts, *needs)}


def _not_identity(goal, *facts):
    return {"goal": goal, "parts": [], "facts": facts}


@rule_test(
    linear.linear_algebra,
    says(_YOUNG, _ANGLE, "x >= 0"),
    plain_weight={"goal": "dot(u, u) >= 0", "parts": [("2*dot(u, u) >= 0", "1/2")],
                  "gives": says("dot(u, u) >= 0", "2*dot(u, u) >= 0")},
    negative_weight={"goal": "x >= 0", "parts": [("x <= 0", "-1")], "gives": says("x >= 0", "x <= 0", "-1 >= 0")},
    strict={"goal": "x*y > 0", "parts": [("0 < y", "x")], "gives": says("x*y > 0", "0 < y", "x > 0")},
    zero_weight={"goal": "0 > 0*x", "parts": [("0 < y", "0")], "gives": says("0 > 0*x", "0 < y", "0 > 0")},
    equation={"goal": "dot(u, w)/x == dot(v, w)/x", "parts": [("u == v", "u -> dot(u, w)/x")],
              "gives": says("dot(u, w)/x == dot(v, w)/x", "u == v", "Defined(1/x)")},
    cancelled_part={"goal": "u == v", "parts": [("u == v", "u -> x*u/x")],
                    "gives": says("u == v", "u == v", "Defined(1/x)")},
    inverse=_identity("S*S**-1 == I", needs=["Defined(S**-1)"]),
    divisor=_identity("u/(1 + x) + x*u/(1 + x) == u", needs=["Defined(1/(1 + x))"]),
    symmetric=_identity("dot(S*u, v) == dot(u, S*v)", "Symmetric(S)"),
    root=_identity("sqrt(S)*sqrt(S) == S", "PositiveSemidefinite(S)", needs=["Defined(sqrt(S))"]),
    values={"goal": _STEPS, "parts": [], "facts": ["n in Integers", "1 <= n"], "values": [_STEP],
            "gives": says(_STEPS, "n in Integers", "1 <= n", _STEP, "Defined(Sum(z(j) - z(j + 1), (j, 1, n)))")},
    values_on_another_range={"goal": _STEPS, "parts": [], "facts": ["n in Integers", "1 <= n"],
                             "values": [_STEP.replace("1, n", "2, n")]},
    value_at_one_index={"goal": _STEPS, "parts": [], "facts": ["n in Integers", "1 <= n"],
                        "values": ["z(i + 1) == z(i) - u"]},
    value_is_no_equation={"values": ["x <= 1"]},
    other_weight={"parts": [(_ANGLE, "2*x")]},
    other_direction={"goal": _YOUNG.replace("<=", ">=")},
    strict_from_weak={"goal": _YOUNG.replace("<=", "<")},
    equation_from_inequality={"goal": "x == 0", "parts": [("x >= 0", "1")]},
    unequal_goal={"goal": "x != x", "parts": []},
    unequal_part={"goal": "x >= 0", "parts": [("x != 0", "1")]},
    ill_sorted={"goal": raw("Le(u, u)"), "parts": []},
    not_symmetric=_not_identity("dot(S*u, v) == dot(u, S*v)"),
    not_semidefinite=_not_identity("sqrt(S)*sqrt(S) == S", "Symmetric(S)"),
    root_of_square=_not_identity("sqrt(S**-2) == S**-1", "Symmetric(S)"),
    ends_not_whole=_not_identity("Sum(2*f(i), (i, 1, n)) == 2*Sum(f(i), (i, 1, n))"),
    infinite_sum=_not_identity("Sum(2*f(i), (i, 1, oo)) == 2*Sum(f(i), (i, 1, oo))"),
    backward_range=_not_identity("Sum(u, (i, 1, n)) == n*u", "n in Integers"),
    empty_range=_not_identity("Sum(1/n, (i, 1, n)) == 1", "n in Integers", "0 <= n"),
    mass_of_a_measure=_not_identity("Integral(1, (x, mu)) == 1"),
    product_of_means=_not_identity("E(X*Y) == E(X)*E(Y)"),
    inside_an_indicator=_not_identity("Indicator(x/x > 0) == Indicator(1 > 0)"),
    too_long=_not_identity("(a + b + c + d + e + x + y)**30 == (y + x + e + d + c + b + a)**30"),
    too_high=_not_identity("x**1000 == x**999*x"),
)  # fmt: skip
def test_linear_algebra(goal=_YOUNG, parts=((_ANGLE, "x"),), facts=(), values=()):
    goal = _claim(goal) if isinstance(goal, str) else goal
    return goal, tuple(generals(*part) for part in parts), tuple(map(_claim, facts)), tuple(map(_claim, values))


def test_a_value_that_names_itself_is_put_in_once():
    with pytest.raises(NoAnswer):
        linear.linear_algebra((), general("u == v"), (), (), generals("u == v + w", "v == u + w"))
