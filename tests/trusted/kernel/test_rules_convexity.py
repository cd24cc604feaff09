"""Properties of functions, extremes, and vectors."""

from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import axioms, convexity
from asymptotix.trusted.language.terms import substitute
from tests.trusted.general import general, generals, iff, of_outcome, says
from tests.trusted.twins import rule_test

_MIX = "l*x + (1 - l)*y"
_CHORD = "l*f(x) + (1 - l)*f(y)"


def _means(claim, meaning):
    return {"claim": claim, "gives": says(iff(claim, meaning))}


def _between(consequence):
    return f"ForAll({_MIX} in L{consequence}, x, y, l, x in L and y in L and 0 <= l <= 1)"


@rule_test(
    convexity.definition,
    says(iff("Convex(f, L)", _between(f" and f({_MIX}) <= {_CHORD}"))),
    concave=_means("Concave(f, L)", _between(f" and f({_MIX}) >= {_CHORD}")),
    strongly=_means("StronglyConvex(f, m, L)", _between(f" and f({_MIX}) <= {_CHORD} - m*l*(1 - l)*Abs(x - y)**2/2")),
    of_a_set=_means("Convex(L)", _between("")),
    increasing=_means("Increasing(f, L)", "ForAll(f(x) <= f(y), x, y, x in L and y in L and x <= y)"),
    decreasing=_means("Decreasing(f)", "ForAll(f(x) >= f(y), x, y, x <= y)"),
    lipschitz=_means("Lipschitz(F, c)", "ForAll(Abs(F(u) - F(v)) <= c*norm(u - v), u, v)"),
    lipschitz_in_two=_means(
        "Lipschitz(h, c)", "ForAll(Abs(h(a, b) - h(x, y)) <= c*sqrt(Abs(a - x)**2 + Abs(b - y)**2), a, b, x, y)"
    ),
    no_capture=_means("Bounded(z(y), x, y)", "ForAll(norm(z(y)) <= x, y)")
    | {"claim": substitute(general("Bounded(z(x), c, x)"), {"c": general("x")})},
    compact={"claim": "Compact(K)"},
    no_property={"claim": "x > 0"},
)
def test_definition(claim="Convex(f, L)"):
    return (general(claim) if isinstance(claim, str) else claim,)


def _curved(claim, given="", *hypotheses):
    return {"claim": claim, "given": given, "gives": says(claim, *hypotheses)}


@rule_test(
    convexity.hessian,
    says("Concave(log(x), x, x > 0)"),
    continuous_at_an_end=_curved("Concave(sqrt(x), x, x >= 0)"),
    with_a_parameter=_curved("StronglyConvex(a*x**2, 2*a, x)", "a > 0", "a > 0"),
    in_the_plane=_curved("Convex(x**2 + y**2, x, y, x*y > 1)", "", "Convex(x*y > 1, x, y)"),
    with_a_gap=_curved("Convex(1/x**2, x, x != 0)", "", "Convex(x != 0, x)"),
    modulus_with_a_pole={
        "claim": "StronglyConvex(x**2/a, 2/a, x)",
        "given": "a > 0",
        "gives": says("StronglyConvex(x**2/a, 2/a, x)", "a > 0", "Defined(1/a)"),
    },
    domain_not_a_formula={"claim": "Convex(x**2, x, x > E(X))"},
    parameter_not_a_formula={"claim": "Convex(x**2 + norm(u), x)"},
    variable_not_a_number={"claim": "Convex(1, u)"},
    wrong_direction={"claim": "Convex(log(x), x, x > 0)"},
    undefined_at_an_end={"claim": "Concave(log(x), x, x >= 0)"},
    jump_at_an_end={"claim": "Convex(sign(x), x, x >= 0)"},
    power_jumps_at_an_end={"claim": "Concave(0**x, x, x >= 0)"},
    corner={"claim": "Convex(-Abs(x), x)"},
    pole={"claim": "Convex(1/x**2, x)"},
    in_each_variable_only={"claim": "Convex(x*y, x, y)"},
    modulus_too_large={"claim": "StronglyConvex(x**2, 3, x)"},
    condition_on_a_namesake={"claim": "Convex(x**3, x)", "given": "x > 0"},
    condition_on_a_direction={"claim": "Convex(x*y, x, y)", "given": "h == 0, h_1 == 0"},
    hypothesis_of_the_scope={"claim": "Convex(a*x**2, x)", "where": "a > 0"},
    unknown_function={"claim": "Convex(f)"},
    unknown_set={"claim": "Convex(x**2, (x, L))"},
    other_property={"claim": "Increasing(x**2, x)"},
)
def test_hessian(claim="Concave(log(x), x, x > 0)", given=""):
    return general(claim), conditions(given)


@rule_test(
    convexity.jensen,
    says(
        "E(Y*log(X)) in L and f(E(Y*log(X))) <= E(Y*f(log(X)))", "Convex(f, L)", "E(Y) == 1",
        "Y >= 0 and log(X) in L and Defined(log(X))", "Integrable(Y*log(X))", "Integrable(Y*f(log(X)))",
    ),
    other_property={"claim": "Increasing(f)"},
    series={"weight": "Sum(g(i), (i, 1, oo))", "point": general("i -> i")},
    other_variable={"point": general("i -> i")},
)  # fmt: skip
def test_jensen(claim="Convex(f, L)", weight="E(Y)", point=None):
    return *generals(claim, weight), (point or of_outcome("log(X)"),)


_SUP, _INF = "Sup(f(x), (x, L))", "Inf(f(x), (x, L))"


@rule_test(
    convexity.extreme_is_bound,
    says(f"ForAll(f(x) <= {_SUP}, (x, L))", f"Defined({_SUP})"),
    infimum={"extreme": _INF, "gives": says(f"ForAll(f(x) >= {_INF}, (x, L))", f"Defined({_INF})")},
    a_mean={"extreme": "E(X)"},
    no_binder={"extreme": "exp(x)"},
)
def test_extreme_is_bound(extreme=_SUP):
    return (general(extreme),)


@rule_test(
    convexity.extreme_is_best,
    says(f"c*{_SUP} <= x", "ForAll(c*f(y) <= x, (y, L))", "c >= 0", f"Defined({_SUP})"),
    infimum={
        "extreme": _INF,
        "gives": says(f"c*{_INF} >= x", "ForAll(c*f(y) >= x, (y, L))", "c >= 0", f"Defined({_INF})"),
    },
    a_mean={"extreme": "E(X)"},
)
def test_extreme_is_best(extreme=_SUP):
    return generals(extreme, "c", "x")


@rule_test(
    convexity.extreme_exists,
    says(f"Defined({_SUP})", "ForAll(f(y) <= x, (y, L))", "1/a in L", "Defined(1/a)"),
    other_sort={"member": "u"},
)
def test_extreme_exists(member="1/a"):
    return generals(_SUP, member, "x")


@rule_test(axioms.axiom, says("norm(u) > 0", "u != 0"), unknown={"name": "choice"})
def test_axiom(name="nonzero"):
    return (name,)


@rule_test(
    axioms.bilinearity,
    says("dot(u/a + 2*(v + u), w) == (1/a + 2)*dot(u, w) + 2*dot(v, w)", "Defined(1/a)"),
    a_number={"second": "x"},
)
def test_bilinearity(second="w"):
    return generals("u/a + 2*(v + u)", second)


@rule_test(
    axioms.same_coefficients,
    says("u/a + v == b*u", "1/a - b == 0", "1 == 0", "Defined(1/a)"),
    numbers={"first": "x", "second": "y"},
)
def test_same_coefficients(first="u/a + v", second="b*u"):
    return generals(first, second)
