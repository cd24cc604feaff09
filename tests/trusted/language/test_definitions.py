"""Every law, and all that a record says of a call, is true in random finite instances, as NumPy and SciPy judge it."""

import pytest

from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.rules import axioms
from asymptotix.trusted.language.operators import LAWS, OPERATORS
from asymptotix.trusted.language.propositions import compare, has_dimension
from asymptotix.trusted.language.sorts import COMMON, OMEGA, spaces_in
from asymptotix.trusted.language.terms import symbol
from asymptotix.trusted.language.vocabulary.orders import NOTATION
from benchmarks.soundness.finite_reference import Reference, Unknown
from tests.trusted.language.records import CALLS, formula, instances_for, instances_of
from tests.trusted.values import LAWS_OF_INFINITE_FAMILIES, LAWS_OF_SLOPES

# A grid finds an extreme over a circle only roughly.
_TOLERANCES = {
    "OperatorNorm": 1e-3, "LargestEigenvalue": 2e-3, "LeastEigenvalue": 2e-3, "DualNorm": 1e-3, "Projection": 2e-2,
    "Bregman": 1e-5,
}  # fmt: skip
# A grid cannot show that a quadratic form has one sign, nor find a slope. These have known answers below.
_BEYOND_GRIDS = ("PositiveSemidefinite", "PositiveDefinite", "Gradient", "Hessian")

_TESTED_APART = (*LAWS_OF_SLOPES, *LAWS_OF_INFINITE_FAMILIES, "gaussian_moments", "gaussian_integral")

_FEWER = {"golden_thompson": 10}  # each instance has three exact exponentials of matrices
_NEAR_ONE = [1 + sign * 10.0**-k for k in range(6) for sign in (1, -1)]
_LATE = {"n": [10.0**k for k in range(1, 8)], "start": [1, 1e5], "C": [1e-2, 1, 10]}
_SMALL = {"t": [10.0**-k for k in range(7)], "start": [1, 1e4], "C": [1e-2, 1, 10]}
_EDGE = {"t": [0, 0.5, 1, 2], "t_1": [0, 0.5, 0.999, 1], "r": [0.01, 1]}
_SLOPES = {"t": _NEAR_ONE, "t_1": [0, 1, 2, 3], "epsilon": [1, 0.01], "delta": [0.5, 1e-4]}
# A true proposition, a false one, and the grids that tell them apart.
KNOWN_ANSWERS = [
    ("Convex(Abs(t), t)", "Convex(t**3, t)", {}),
    ("Convex(t**2, t, t > 0)", "Convex(t**2, t, t != 0)", {}),
    ("Concave(-dot(x, x), x)", "Concave(norm(x), x)", {}),
    ("StronglyConvex(t**2, 2, t)", "StronglyConvex(t**2, 3, t)", {}),
    ("Increasing(Max(t, 0), t)", "Increasing(t**2, t)", {}),
    ("Decreasing(t**2, t, t <= 0)", "Decreasing(t**2, t)", {}),
    ("Lipschitz(2*norm(x), 2, x)", "Lipschitz(2*x, 1, x)", {}),
    ("Bounded(-t, 1, t, 0 <= t <= 1)", "Bounded(-2*t, 1, t, 0 <= t <= 1)", {}),
    ("Convex(norm(x) <= 1, x)", "Convex(norm(x) >= 1, x)", {}),
    ("IsNorm(Lambda(x, norm(x, 1)))", "IsNorm(Lambda(x, norm(x, 1/2)))", {}),
    ("IsNorm(Lambda(x, 2*norm(x)))", "IsNorm(Lambda(x, Abs(x[1])))", {}),
    ("Closed(Lambda(t, t <= 1))", "Closed(Lambda(t, t < 1))", _EDGE),
    ("Differentiable(Lambda(t, t**2))", "Differentiable(Lambda(t, Abs(t)))", {}),
    ("Smooth(Lambda(x, dot(x, x)), 3)", "Smooth(Lambda(x, dot(x, x)), 1)", {}),
    ("Subgradient(1/2, Lambda(t, Abs(t)), 0)", "Subgradient(1/2, Lambda(t, Abs(t)), 1)", {}),
    ("Near(3*n + 1 == n + O(n), n -> oo)", "Near(n**2 == O(n), n -> oo)", _LATE),
    ("Near(t**2 == o(t), t -> 0+)", "Near(t == o(t), t -> 0+)", _SMALL),
    ("Near(t == O(t**2), t -> 0+, t > 1/20)", "Near(t == O(t**2), t -> 0+, t > 0)", _SMALL),
    ("diag(basis(1)) ⪰ 0", "diag(basis(1) - basis(2)) ⪰ 0", {}),
    ("identity(d) ≻ 0", "diag(basis(1)) ≻ 0", {}),
    ("2*identity(d) ≻ 0", "2*identity(d) + basis(1)*transpose(basis(2)) ≻ 0", {}),
]
# The first are no formulas by themselves. The second have no finite instances, and rules of their own.
_ONLY_PARTS = {"Lambda", "Tuple", "Table", "Steps", "Formula", "Atoms", "Row", *NOTATION}
_DISTRIBUTIONS = {"HasDensity"} | {f"Is{law}" for law in LAWS}


def _facts_about(call):
    dimensions = tuple(has_dimension(space, space.size or symbol("d")) for space in {COMMON, *spaces_in(call)})
    return axioms.defining_facts((), call, dimensions).statement


def _count_true(claim, instances, **options):
    """The instances in which the hypotheses hold. In none may the conclusion fail."""
    count, at = 0, {OMEGA.name: 1.0}
    for instance in instances:
        reference = Reference(instance.dimension, instance.values, **options)
        try:
            if all(reference.truth(hypothesis, at) for hypothesis in claim.hypotheses):
                assert reference.truth(claim.conclusion, at), instance
                count += 1
        except Unknown:
            continue
    return count


def _has_definition(text):
    operator = OPERATORS[formula(text).head]
    return bool(operator.meaning or operator.facts) and operator.head not in _BEYOND_GRIDS


@pytest.mark.parametrize("text", list(filter(_has_definition, CALLS)))
def test_a_record_speaks_truly_of_a_call(text):
    call = formula(text)
    instances = instances_for(call, CALLS[text], count=8)
    assert _count_true(_facts_about(call), instances, tolerance=_TOLERANCES.get(call.head, 1e-7)) >= 3


@pytest.mark.parametrize(
    "name", [name for name in axioms.AXIOMS if not name.endswith("_on_line") and name not in _TESTED_APART]
)
def test_a_law_holds(name):
    """No finite computation judges the two about compact sets."""
    law = axioms.stated(name)
    instances = instances_of(sequent_of_claim(law.hypotheses, law.conclusion), _FEWER.get(name, 40))
    assert False not in [instance.truth for instance in instances]
    assert _count_true(law, instances, tolerance=1e-6) >= 2


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("regular", "Ne"),
        ("golden_thompson", "Symmetric"),
        ("weyl", "Loewner"),
        ("tall_matrix", "Le"),
        ("wide_matrix", "Le"),
        ("two_blocks", "Eq"),
        ("one_block", "Eq"),
        ("known_variable", "Measurable"),
        ("definite_power", "PositiveDefinite"),
    ],
)
def test_a_law_without_a_condition_is_noticed(name, dropped):
    law = axioms.stated(name)
    damaged = sequent_of_claim([h for h in law.hypotheses if h.head != dropped], law.conclusion)
    with pytest.raises(AssertionError):
        _count_true(damaged, instances_of(damaged, _FEWER.get(name, 40)))


def _meaning(claim):
    operator = OPERATORS[claim.head]
    return operator.meaning(None, *claim.args) if operator.meaning else claim


@pytest.mark.parametrize(("true", "false", "grids"), KNOWN_ANSWERS)
def test_a_meaning_gives_the_known_answers(true, false, grids):
    for text, truth in ((true, True), (false, False)):
        claim = formula(text)
        assert Reference(2, {}, grids, 1e-9).truth(_meaning(claim), {}) == truth
        if claim.head not in ("OrderAt", "NegligibleAt"):
            assert Instance(2, {}, Context()).truth(claim, {}) in (truth, None)


@pytest.mark.parametrize(("function", "slope"), [("t**2", 2), ("t**3 - 2*t", 1), ("Abs(t - 1)", None)])
def test_a_gradient_is_the_slope_of_the_tangent(function, slope):
    meaning, reference = _meaning(formula(f"grad(Lambda(t, {function}), 1)")), Reference(1, {}, _SLOPES, 1e-12)
    slopes = [k for k in range(4) if reference.truth(compare(meaning, "==", k), {})]
    assert slopes == ([] if slope is None else [slope])


@pytest.mark.parametrize(
    ("inside", "truth"),
    [("-1 <= t <= 1", True), ("-1 <= t < 1", None), ("t <= 1", None), ("0 <= t and 1/t >= 1", None)],
)
def test_only_a_closed_and_bounded_set_is_found_compact(inside, truth):
    assert Instance(2, {}, Context()).truth(formula(f"Compact({inside}, t)"), {}) is truth


@pytest.mark.parametrize(
    ("field", "truth"), [("sigma(X*Indicator(t > 0))", True), ("sigma(X*Indicator(t < 1))", False)]
)
def test_a_filtration_grows(field, truth):
    claim = formula(f"Filtration(Lambda(t, {field}))")
    instances = instances_for(claim)
    assert all(Reference(i.dimension, i.values).truth(claim, {}) for i in instances) == truth


def test_every_operator_is_covered():
    texts = [*CALLS, *(true for true, _, _ in KNOWN_ANSWERS)]
    covered = {formula(text).head for text in texts} | {"Compact", "Filtration", "GaussianVector"}
    assert set(OPERATORS) - covered - _ONLY_PARTS - _DISTRIBUTIONS == set()
    assert not any(OPERATORS[head].meaning or OPERATORS[head].facts for head in _DISTRIBUTIONS)
