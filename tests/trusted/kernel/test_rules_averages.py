"""Means of what is linear in the random part. A rule's side conditions are the hypotheses of its sequent."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules import averages
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.sorts import CHANCE, FIELD, REAL, declared
from asymptotix.trusted.language.terms import make
from benchmarks.soundness.finite_reference import Reference, Unknown
from tests.trusted.general import general, raw, read_sequent, says
from tests.trusted.models import drawn
from tests.trusted.twins import rule_test
from tests.trusted.values import Values


def _integrable(mean, *hypotheses):
    return {"mean": mean, "gives": says(f"Defined({mean})", *hypotheses)}


@rule_test(
    averages.linear_image,
    says("Integrable(X + Y)", "Integrable(X)", "Integrable(Y)"),
    a_multiple=_integrable("E(X*Y/x)", "Integrable(X*Y)", "Defined(1/x)"),
    an_inner_product=_integrable("E(dot(u/x, X*v))", "Integrable(X*v)", "Defined(1/x)"),
    a_constant_in_a_measure=_integrable("Integral(2*y, (x, mu))", "Defined(Integral(1, (x, mu)))"),
    a_finite_sum=_integrable("E(Sum(Z(i), (i, 1, n)))", "ForAll(Integrable(Z(i)), (i, 1, n))", "n in Integers"),
    a_measure_that_may_not_exist=_integrable(
        "Integral(Sum(h(i, x), (i, 1, 0)), (x, kappa(1/i)))",
        "ForAll(Defined(Integral(h(j, x), (x, kappa(1/i)))), (j, 1, 0))",
        "Defined(1/i)",
    ),
    two_random_vectors={"mean": "E(dot(X*u, Y*v))"},
    not_linear={"mean": "E(exp(X))"},
    a_series={"mean": "E(Sum(Z(i), (i, 1, oo)))"},
    a_random_end={"mean": "E(Sum(Z(i), (i, 1, X)))"},
    no_mean={"mean": "Sum(f(i) + g(i), (i, 1, oo))"},
)
def test_linear_image(mean="E(X + Y)"):
    return (general(mean),)


_LET = (
    "random X, Y, Z(i); random vector V in R^n; random matrix R in R^(n, n); vector v in R^n; matrix S in R^(n, n); "
    "sigma algebra G, M, F(i); function a(i)"
)
_MARK, _KNOWN = declared(FIELD, "M"), declared(FIELD, "G")
_PART = re.compile(r"\[([^][]*)\]")


def _claim(text):
    return read_sequent(text, let=_LET).conclusion


def _marked(text):
    """The parts to be averaged stand in square brackets."""
    return _claim("AlmostSurely(" + _PART.sub(r"E(\1 | M)", text) + ")").args[0]


def _field_at(index):
    return make("Call", declared(FIELD.of(REAL), "F"), general(index))


def _gives(*texts):
    return says(*map(_claim, texts))


@rule_test(
    averages.averaging,
    _gives("Y*E(X | G) <= x", "AlmostSurely(Y*X <= x)", "Integrable(X)", "Measurable(Y, G)"),
    plain_means={
        "text": "x*[X] >= [Y]", "field": (),
        "gives": _gives("x*E(X) >= E(Y)", "AlmostSurely(x*X >= Y)", "Integrable(X)", "Integrable(Y)"),
    },
    a_finite_sum={
        "text": "Sum(Z(i)*[a(i)*X], (i, 1, floor(x))) == 1",
        "gives": _gives(
            "Sum(Z(i)*E(a(i)*X | G), (i, 1, floor(x))) == 1",
            "AlmostSurely(Sum(Z(i)*a(i)*X, (i, 1, floor(x))) == 1)",
            "ForAll(Measurable(Z(i), G), (i, 1, floor(x)))",
            "ForAll(Integrable(a(i)*X), (i, 1, floor(x)))",
            "floor(x) in Integers",
        ),
    },
    a_field_that_may_not_exist={
        "text": "[X] <= 1", "field": (_field_at("1/x"),),
        "gives": _gives("E(X | F(1/x)) <= 1", "AlmostSurely(X <= 1)", "Integrable(X)", "Defined(1/x)"),
    },
    a_field_with_the_name_of_the_index={
        "text": "Sum([Z(i)], (i, 1, 2)) <= 1", "field": (_field_at("i"),),
        "gives": _gives(
            "Sum(E(Z(j) | F(i)), (j, 1, 2)) <= 1",
            "AlmostSurely(Sum(Z(j), (j, 1, 2)) <= 1)",
            "ForAll(Integrable(Z(j)), (j, 1, 2))",
        ),
    },
    a_random_factor={"field": ()},
    a_random_side={"text": "[X] <= Y", "field": ()},
    a_strict_comparison={"text": "[X] < 1"},
    unequal_sides={"text": "[X] != 0"},
    a_product_of_means={"text": "[X]*[Y] <= 1"},
    a_square={"text": "[X]**2 >= 1"},
    a_divisor={"text": "1/[X] >= 1"},
    an_inner_product_of_means={"text": "dot([V], [V]) >= 1"},
    a_series={"text": "Sum([Z(i)], (i, 1, oo)) <= 1"},
    a_random_end={"text": "Sum([Z(i)], (i, 1, floor(X))) <= 1"},
    a_mean_as_an_end={"text": "Sum([Z(i)], (i, 1, floor(E(E(X | M))))) <= 1"},
    a_mark_within_a_mark={"text": "[X*E(Y | M)] <= 1"},
    a_mark_within_another_mean={"text": "E([X] | G) <= 1"},
    a_mark_that_is_a_formula={"text": "x <= 1", "mark": _field_at("1")},
    two_fields={"text": "x <= 1", "field": (_KNOWN, _KNOWN)},
    no_function_of_the_outcome={"text": general("x -> x <= 1")},
    a_part_that_depends_on_where_it_is_taken={
        "text": raw("Lambda(Le(MeanGiven(Lambda(Call(X, omega), other), G, P, omega), 1), omega)"), "mark": _KNOWN,
    },
    a_mean_taken_elsewhere={
        "text": raw("Lambda(Le(MeanGiven(Lambda(Call(X, omega), omega), G, P, other), 1), omega)"), "mark": _KNOWN,
    },
    another_measure={
        "text": raw("Lambda(Le(MeanGiven(Lambda(Call(X, omega), omega), G, Q, omega), 1), omega)"), "mark": _KNOWN,
    },
)  # fmt: skip
def test_averaging(text="Y*[X] <= x", mark=_MARK, field=(_KNOWN,)):
    return _marked(text) if isinstance(text, str) else text, mark, field


_GRAMMAR = {
    "factor": ["x", "a(i)", "E(Y | G)", "Y", "1/x"],
    "number": [
        "[X]", "[Z(i)]", "[X*Y]", "{factor}", "({number} - {number})", "{factor}*{number}", "{factor}*{number}",
        "{number}*{number}", "Abs({number})", "Sum({number}, (i, 1, 2))", "Sum({number}, (i, 1, floor(Y)))",
        "dot({vector}, {vector})", "trace({square})",
    ],
    "vector": ["[V]", "v", "{number}*{vector}", "{square}*{vector}", "({vector} + {vector})"],
    "square": ["[R]", "S", "transpose({square})", "{square}*{square}", "({vector})*transpose({vector})"],
}  # fmt: skip
_SIMPLEST = {"number": 4, "vector": 2, "square": 2}


def _truth(sequent, seed):
    """None if the hypotheses fail."""
    names = free_in((sequent.conclusion, *sequent.hypotheses)) | {CHANCE.name, "n"}
    drawing = Values(seed)
    reference = Reference(1, {name: drawing.of(name) for name in sorted(names)})
    is_met = all(reference.truth(hypothesis, {}) for hypothesis in sequent.hypotheses)
    return reference.truth(sequent.conclusion, {}) if is_met else None


@pytest.mark.parametrize("field", [(), (_KNOWN,)], ids=["plain", "conditional"])
def test_a_mean_passes_only_through_what_it_may(field, count=120):
    """Each formula is set equal to its own mean, so the comparison before averaging is true."""
    seen = Counter()
    for seed in range(count):
        text = drawn(random.Random(seed), "{number}", 2, _GRAMMAR, _SIMPLEST)
        plain = _PART.sub(r"(\1)", text)
        try:
            sequent = averages.averaging((), _marked(f"{text} == [{plain}]"), _MARK, field).statement
        except NoAnswer:
            seen["refused"] += 1
            continue
        for instance in range(3 * seed, 3 * seed + 3):
            with suppress(Unknown):
                seen[truth := _truth(sequent, instance)] += 1
                assert truth is not False, (text, instance)
    assert seen[True] > count and seen["refused"] > 10
