"""The definitions and laws in the operators' records, against their values in finite instances."""

from collections import Counter
from itertools import product

import pytest

from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.readable import dimensions_declared
from asymptotix.trusted.kernel.rules import axioms
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.propositions import (
    all_of,
    has_dimension,
    shape,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    OMEGA,
    declared,
    sort_of_name,
)
from asymptotix.trusted.language.terms import make, number, substitute, symbol
from tests.trusted.general import general, iff, raw, says, sized, space
from tests.trusted.twins import rule_test
from tests.trusted.values import LAWS_OF_INFINITE_FAMILIES, LAWS_OF_SLOPES, OUTCOMES, Values
from tests.trusted.vocabulary import parts_of_statements

_ROOT = "Sum(Abs(dot(u/x, basis(i)))**p, (i, 1, d))**(1/p)"


def _where_defined(call, meaning):
    return f"Implies(Defined({call}) or Defined({meaning}), {call} == {meaning})"


def _means(call, meaning):
    return {"call": call, "dimensions": [], "gives": says(_where_defined(call, meaning))}


def _on_the_sphere(call, head):
    law = f"Implies(Symmetric(S), {call} == {head}(dot(v, S*v), v, norm(v) == 1))"
    return {"call": call, "dimensions": [], "gives": says(law)}


_IS_NEAR = "ForAll(Abs(f(t) - f(y) - s*(t - y)) <= e*Abs(t - y), t, Abs(t - y) < d)"
_TOUCHES = "ForAll(not ForAll(Abs(t - s) >= r, (s, L)), r, r > 0)"
# No finite instance can evaluate these meanings.
_OVER_A_CONTINUUM = {
    "Gradient": _means("grad(f, y)", f"The(Lambda(s, ForAll(Exists({_IS_NEAR}, d, d > 0), e, e > 0)))"),
    "Hessian": _means(
        "hessian(F, u)", "The(Lambda(S, ForAll(transpose(S)*v == grad(Lambda(w, dot(grad(F, w), v)), u), v)))"
    ),
    "DualNorm": _means("dual_norm(F, u)", "Sup(dot(u, v), v, F(v) <= 1)"),
    "Projection": _means("projection(u, K)", "ArgMin(norm(v - u), (v, K))"),
    "LargestEigenvalue": _on_the_sphere("lambda_max(S)", "Sup"),
    "LeastEigenvalue": _on_the_sphere("lambda_min(S)", "Inf"),
    "OperatorNorm": {"call": "norm(S)", "dimensions": [], "gives": says("norm(S) == Sup(norm(S*v), v, norm(v) <= 1)")},
    "Closed": {
        "call": "Closed(L)",
        "dimensions": [],
        "gives": says(iff("Closed(L)", f"ForAll(t in L, t, {_TOUCHES})")),
    },
}


@rule_test(
    axioms.defining_facts,
    says(_where_defined("norm(u/x, p)", f"Cases({_ROOT}, p > 0, 1/0*{_ROOT})"), "Dimension(d)", "Defined(1/x)"),
    total={
        "call": "norm(u/x, oo)",
        "gives": says("norm(u/x, oo) == Sup(Abs(dot(u/x, basis(i))), (i, 1, d))", "Dimension(d)", "Defined(1/x)"),
    },
    size_named_like_the_index={
        "call": "norm(u, oo)",
        "dimensions": ["Dimension(i)"],
        "gives": says("norm(u, oo) == Sup(Abs(dot(u, basis(j))), (j, 1, i))", "Dimension(i)"),
    },
    proposition={
        "call": "Subgradient(1/x, f, y)",
        "dimensions": [],
        "gives": says(iff("Subgradient(1/x, f, y)", "ForAll(f(t) - f(y) - (t - y)/x >= 0, t)"), "Defined(1/x)"),
    },
    **_OVER_A_CONTINUUM,
    no_dimension={"dimensions": []},
    dimension_of_another_space={"dimensions": [has_dimension(space("d"), symbol("d"))]},
    other_space={"call": make("MaxNorm", sized("u", "d"))},
    not_a_dimension={"dimensions": ["d in Integers"]},
    dimension_is_a_vector={"call": "Differentiable(f)", "dimensions": [raw("Dimension(u)")]},
    primitive={"call": "norm(u)"},
    no_operator={"call": "exp(x)"},
    ill_sorted={"call": raw("Symmetric(u)")},
    random_measure={"call": raw("Entropy(Lambda(Tuple(Call(X, other)), other), Call(kappa, Call(Y, omega)))")},
)
def test_defining_facts(call="norm(u/x, p)", dimensions=("Dimension(d)",)):
    call, *dimensions = (general(part) if isinstance(part, str) else part for part in (call, *dimensions))
    return call, tuple(dimensions)


_TESTED_APART = (*LAWS_OF_SLOPES, *LAWS_OF_INFINITE_FAMILIES, "gaussian_integral")
_DEFINED = [head for head, operator in OPERATORS.items() if operator.meaning or operator.facts]
_SAID_TWICE = [head for head in _DEFINED if OPERATORS[head].value or OPERATORS[head].facts]
_BOUND_IN_DEFINITIONS = ("x", "i", "c", "r", "s", "t", "v", "C", "start", "omega", "epsilon", "delta")


def _calls(head):
    return [part for part in parts_of_statements() if part.head == head]


def _facts(call):
    return axioms.defining_facts((), call, tuple(dimensions_declared(call))).statement


@pytest.mark.parametrize("head", _DEFINED)
def test_a_definition_captures_no_symbol(head):
    """Its bound variables give way to a free symbol of any name."""
    assert _calls(head)
    for call in _calls(head):
        facts = _facts(call).conclusion
        for name, stem, suffix in product(sorted(call.free - {"m", "n"}), _BOUND_IN_DEFINITIONS, ("", "_1")):
            new = declared(sort_of_name(name), stem + suffix)
            if not call.has(new):
                renamed = _facts(substitute(call, {name: new})).conclusion
                assert renamed.free == substitute(facts, {name: new}).free
                if "Entropy" not in head and "Information" not in head:  # their members are sorted by name
                    assert shape(renamed) == shape(substitute(facts, {name: new})), (call, name, new)


def _verdicts(sequent, count):
    """The truth of the conclusion, in each instance that meets the hypotheses."""
    hypotheses, conclusion = all_of(*sequent.hypotheses), sequent.conclusion
    names, verdicts = sorted((hypotheses.free | conclusion.free | {CHANCE.name, *"mnk"}) - OMEGA.free), Counter()
    for seed in range(count):
        drawing = Values(seed)
        instance = Instance(1, {name: drawing.of(name) for name in names}, Context())
        outcome = {OMEGA.name: (number(seed % OUTCOMES),)}
        if instance.truth(hypotheses, outcome):
            verdict = instance.truth(conclusion, outcome)
            assert verdict is not False, (sequent, instance.values)
            verdicts[verdict] += 1
        if verdicts[True] >= 6 or verdicts[None] >= 6:
            break
    return verdicts


@pytest.mark.parametrize("name", [name for name in axioms.LAWS_OF_OPERATORS if name not in _TESTED_APART])
def test_a_law_holds_in_instances(name):
    assert _verdicts(axioms.stated(name), 400)[True]


@pytest.mark.parametrize("head", [head for head in _SAID_TWICE if head not in _OVER_A_CONTINUUM])
def test_a_definition_agrees_with_the_values_in_instances(head):
    verdicts = sum((_verdicts(_facts(call), 12) for call in _calls(head)[:3]), Counter())
    assert verdicts[True]
