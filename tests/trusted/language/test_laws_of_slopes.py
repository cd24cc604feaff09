"""The laws that speak of all points of a space, and those of norms, at values whose properties are known.

Each law holds where its conditions do. For each condition, it fails at values that break just that one.
"""

import random

import pytest

from asymptotix.trusted.kernel.rules import axioms
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.propositions import shape
from asymptotix.trusted.language.sorts import declared, plain_name, sort_of_name
from asymptotix.trusted.language.terms import make, number
from benchmarks.soundness.finite_reference import Reference
from tests.trusted.general import read_sequent
from tests.trusted.twins import terms
from tests.trusted.values import LAWS_OF_SLOPES

_LET = "vector x, y, v, w in R^n; function f(x), g(x); set K in R^n"
_BOWL = "x[1]**2 + x[1]*x[2] + x[2]**2"  # its curvature lies between 1 and 3
_KINK, _SADDLE, _CONE = "norm(x, 1)", "x[1]**2 - x[2]**2", "sqrt(1 + norm(x)**2)"
_JUMP = "Indicator(x[1] > 1/7)"
_USUAL = {"f": _BOWL, "K": "norm(x) <= 3", "y": (2, -1)}
_ORIGIN, _OUTSIDE = (0, 0), (-5, 0)
_SLOPE, _LEAST, _LEAST_IN_SET = "Defined(grad(f, v))", "v in ArgMin(f(x), x)", "v in ArgMin(f(x), (x, K))"
_ALONG = "Integral(dot(grad(f, v + s*y), y), (s, 0, 1))"


def _tangent(property, usual, unlike, bent_outside, kinked):
    """`bent_outside` has the property on the ball only."""
    outside = {"f": bent_outside}
    return usual, {
        property: unlike,
        "v in K": {**outside, "v": (-12, 0)},
        "w in K": {**outside, "w": (-40, 0)},
        _SLOPE: {"f": kinked, "v": _ORIGIN},
    }


_BENT = "x[1]**3/10 + 2*norm(x)**2"
# Values that meet the conditions; and each condition, with the changes that break it.
_CASES = {
    "convex_tangent": _tangent("Convex(f, K)", {"f": "exp(x[1]/2) + x[2]**2"}, {"f": _SADDLE}, _BENT, _KINK),
    "concave_tangent": _tangent("Concave(f, K)", {"f": f"-({_BOWL})"}, {"f": _BOWL}, f"-({_BENT})", f"-{_KINK}"),
    "strong_tangent": _tangent("StronglyConvex(f, c, K)", {"c": 1}, {"c": 2}, _BENT, f"{_BOWL} + {_KINK}"),
    "descent": ({"c": 3}, {"Smooth(f, c)": {"c": 2}}),
    "first_order": (
        {"f": "x[1]", "v": (-3, 0)},
        {
            _LEAST_IN_SET: {"v": _ORIGIN},
            "Convex(K)": {"f": "norm(x)**2", "K": "norm(x) >= 1", "v": (1, 0), "w": (-1, 0)},
            "w in K": {"w": _OUTSIDE},
            _SLOPE: {"f": _KINK, "v": _ORIGIN},
        },
    ),
    "stationary_point": ({"v": _ORIGIN}, {_LEAST: {"v": (1, 0)}, _SLOPE: {"f": _KINK}}),
    "composite_optimality": (
        {"f": "2*x[1]", "g": _KINK, "c": 1, "v": (-3, 0)},
        {
            "v in ArgMin(f(x) + c*g(x), (x, K))": {"v": _ORIGIN},
            "c >= 0": {"f": "2*norm(x)**2", "g": "norm(x)**2", "c": -1, "v": _ORIGIN},
            "Convex(g, K)": {"f": "2*norm(x)**2", "g": "-norm(x)**2", "v": _ORIGIN},
            "w in K": {"w": _OUTSIDE},
            _SLOPE: {"f": _KINK, "v": _ORIGIN},
        },
    ),
    "quadratic_growth": (
        {"c": 1, "v": _ORIGIN},
        {
            _LEAST_IN_SET: {"v": (1, 1)},
            "StronglyConvex(f, c, K)": {"c": 2},
            "w in K": {"f": _BENT, "w": (-40, 0)},
        },
    ),
    "gradient_by_gap": ({"c": 3, "v": _ORIGIN}, {_LEAST: {"v": (1, 1)}, "Smooth(f, c)": {"c": 2}}),
    "smoothness_constant": ({"c": 3}, {"Smooth(f, c)": {"c": -1}}),
    "ordered_constants": ({"c": 3, "p": 1}, {"Smooth(f, c)": {"c": 0}, "StronglyConvex(f, p)": {"p": 4}}),
    "cocoercivity": ({"c": 3}, {"Smooth(f, c)": {"c": 2}, "Convex(f)": {"f": _SADDLE}}),
    "interpolation": ({"c": 3, "p": 1}, {"Smooth(f, c)": {"c": 2}, "StronglyConvex(f, p)": {"p": 2}}),
    "bounded_gradient": (
        {"f": _CONE, "c": 1},
        {"Lipschitz(f, c)": {"c": "1/2"}, _SLOPE: {"f": "norm(x)", "v": _ORIGIN}},
    ),
    "bounded_subgradient": (
        {"f": "norm(x)", "c": 1, "v": _ORIGIN, "y": (1, 0)},
        {"Lipschitz(f, c)": {"c": "1/2"}, "Subgradient(y, f, v)": {"y": (1, 1)}},
    ),
    "strong_subgradient": (
        {"f": f"{_BOWL} + {_KINK}", "c": 1, "v": _ORIGIN, "y": (1, -1)},
        {"StronglyConvex(f, c)": {"c": 4}, "Subgradient(y, f, v)": {"y": (3, -3)}},
    ),
    "along_segment": (
        {"f": _CONE},
        {"Differentiable(f)": {"f": _JUMP, "v": (-1, 0)}, f"Defined({_ALONG})": None},  # it is a side of the law
    ),
    "along_smooth_segment": ({"f": _CONE, "c": 1}, {"Smooth(f, c)": {"f": _JUMP, "v": (-1, 0)}}),
    "obtuse_angle": (
        {"w": (4, 3)},
        {
            "Convex(K)": {"K": "1 <= x[1]**2", "w": ("1/2", 0), "v": (-2, 0)},
            "v in K": {"v": (5, 0)},
            "Defined(projection(w, K))": None,  # it is a part of the law
        },
    ),
    "nearest_point": ({"w": (4, 3)}, {"Closed(K)": None, "v in K": None}),  # no float tells that there is no nearest
}
_CONJUGATES = {"p": 3, "q": "3/2"}
_OF_NORMS = {
    "p_norm": ({"p": "3/2", "c": -2}, {"p >= 1": {"p": "1/2"}}),
    # If one exponent is not above 1, neither is its conjugate.
    "holder": (
        _CONJUGATES,
        {"p > 1": {"p": "1/2", "q": -1}, "q > 1": {"p": -1, "q": "1/2"}, "1/p + 1/q == 1": {"q": 3}},
    ),
    "max_norm": ({"c": -2}, {}),
    "holder_at_ends": ({}, {}),
    "ordered_norms": ({}, {}),
    "equivalent_norms": ({}, {}),
    "dual_norm": ({"f": "norm(x, 1)", "c": -2}, {"IsNorm(f)": {"f": "x[1] + 1/7"}}),
    "duality": ({"f": "norm(x, oo)"}, {"IsNorm(f)": {"f": "-norm(x)"}}),
}
_CASES |= _OF_NORMS


def _value(name, given):
    if isinstance(given, tuple):
        return make("Tuple", *terms(*map(str, given)))
    if not sort_of_name(name).parameters:
        return terms(str(given))[0]
    claim = read_sequent(given if plain_name(name) == "K" else f"{given} == 0", let=_LET).conclusion
    body = claim if plain_name(name) == "K" else claim.args[0]
    return make("Lambda", body, declared(*sort_of_name(name).parameters, "x"))


def _holds(claim, changes):
    """At some pairs of points."""
    rng = random.Random(0)
    for _ in range(12):
        points = {point: (rng.randint(-2, 2), rng.randint(-2, 2)) for point in "vw"}
        given = {"n": 2, **_USUAL, **points, **changes}
        values = {name: _value(name, given[plain_name(name)]) for name in free_in((claim,))}
        there = instance_of(claim, {name: value for name, value in values.items() if plain_name(name) == "K"})
        if not Reference(2, {"n": number(2)} | values, tolerance=1e-4).truth(there, {}):
            return False
    return True


def test_each_of_these_laws_has_its_cases():
    of_norms = {law.name for head in ("PNorm", "MaxNorm", "DualNorm") for law in OPERATORS[head].laws}
    assert _OF_NORMS.keys() == of_norms
    assert _CASES.keys() == of_norms | set(LAWS_OF_SLOPES)


@pytest.mark.parametrize("name", _CASES)
def test_a_law_holds_where_its_conditions_do(name):
    law, (meeting, conditions) = axioms.stated(name), _CASES[name]
    wanted = read_sequent("0 == 0", where=", ".join(conditions), let=_LET).hypotheses
    own, listed = ({shape(h) for h in each if h.head != "Dimension"} for each in (law.hypotheses, wanted))
    assert own == listed
    assert _holds(law.conclusion, meeting)


@pytest.mark.parametrize(
    ("name", "condition"), [(name, text) for name, (_, twins) in _CASES.items() for text in twins if twins[text]]
)
def test_a_law_fails_without_one_condition(name, condition):
    meeting, twins = _CASES[name]
    assert not _holds(axioms.stated(name).conclusion, meeting | twins[condition])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("max_norm", "Abs(c)", "c"),
        ("holder_at_ends", "norm(v, 1)", "norm(v, oo)"),
        ("ordered_norms", "norm(v, oo) <=", "norm(v, 1) <="),
        ("ordered_norms", "<= norm(v, 1)", "<= norm(v, oo)"),
        ("equivalent_norms", "n*norm(v, oo)", "sqrt(n)*norm(v, oo)"),
    ],
)
def test_a_law_of_norms_with_no_condition_is_sharp(name, old, new):
    *_, statement = axioms.AXIOMS[name]
    assert old in statement
    assert not _holds(read_sequent(statement.replace(old, new), let=_LET).conclusion, {"c": -2})


def test_the_equivalence_of_norms_needs_the_true_dimension():
    law = axioms.stated("equivalent_norms")
    assert [hypothesis.head for hypothesis in law.hypotheses] == ["Dimension"]
    assert not _holds(read_sequent("norm(v, 1) <= sqrt(n - 1)*norm(v)", let=_LET).conclusion, {})
