"""The rules that replace a part of a formula."""

from asymptotix.trusted.kernel.rules import rewriting
from tests.trusted.general import general, iff, raw, says
from tests.trusted.twins import rule_test


def _agree(old, new):
    return f"Implies(Defined({old}) or Defined({new}), {old} == {new})"


def _case(old, new, *hypotheses, agreement=_agree):
    return {"old": old, "new": new, "gives": says(agreement(old, new), *hypotheses)}


_VALUES = _agree("f(t)", "g(t)")
_OVER_RANGES = (f"ForAll({iff('t > x', 't > y')}, t)", f"ForAll({_VALUES}, t, t > x)")


@rule_test(
    rewriting.same_parts,
    says(_agree("h(x, 1/y)", "h(x, a)"), _agree("1/y", "a")),
    sums=_case("Sum(f(t), (t, 1, n))", "Sum(g(j), (j, 1, n))", f"ForAll({_VALUES}, (t, 1, n))", "n in Integers"),
    integrals=_case("Integral(f(t), (t, x, y))", "Integral(g(t), (t, x, y))", f"ForAll({_VALUES}, t, x < t < y)",
                    "x <= y"),
    suprema=_case("Sup(f(t), t, t > x)", "Sup(g(t), t, t > y)", *_OVER_RANGES),
    minima=_case("Minimum(f(t), t, t > x)", "Minimum(g(t), t, t > y)", *_OVER_RANGES),
    universals=_case("ForAll(f(t) > 0, t)", "ForAll(g(t) > 0, t)", f"ForAll({iff('f(t) > 0', 'g(t) > 0')}, t)",
                     agreement=iff),
    functions=_case("grad(f, x)", "grad(g, x)", f"ForAll({_VALUES}, t)"),
    free_like_the_index=_case("Sum(f(t), (t, 1, n))", "Sum(f(t), (j, 1, n))",
                              f"ForAll({_agree('f(j)', 'f(t)')}, (j, 1, n))", "n in Integers"),
    other_operator={"old": "exp(x)", "new": "log(x)"},
    other_function={"old": "f(x)", "new": "g(x)"},
    more_arguments={"old": "x + y", "new": "x + y + a"},
    symbols={"old": "x", "new": "y"},
    other_sort={"old": "x + y", "new": "u + v"},
    other_range={"old": "Sum(f(t), (t, 1, n))", "new": "Sum(f(t), (t, 0, n))"},
    other_measure={"old": "Integral(f(t), (t, mu))", "new": "Integral(f(t), (t, nu))"},
    measure_as_a_part={"old": raw("Carries(mu, x)"), "new": raw("Carries(nu, x)")},
    derivative={"old": "Derivative(x**2, x)", "new": "Derivative(x*y, x)"},
    other_variable={"old": "Sup(1, t, 0 < 1)", "new": "Sup(1, u, 0 < 1)"},
)  # fmt: skip
def test_same_parts(old="h(x, 1/y)", new="h(x, a)"):
    return tuple(general(each) if isinstance(each, str) else each for each in (old, new))


@rule_test(
    rewriting.attained_extreme,
    says("Maximum(f(t), t, t > x) == Sup(f(t), t, t > x)", "Defined(Maximum(f(t), t, t > x))"),
    minimum={"optimum": "Minimum(F(u), u)",
             "gives": says("Minimum(F(u), u) == Inf(F(u), u)", "Defined(Minimum(F(u), u))")},
    supremum={"optimum": "Sup(f(t), t)"},
    optimiser={"optimum": "ArgMax(f(t), t)"},
)  # fmt: skip
def test_attained_extreme(optimum="Maximum(f(t), t, t > x)"):
    return (general(optimum),)
