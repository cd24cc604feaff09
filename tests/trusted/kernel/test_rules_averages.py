"""The rules by which means pass through what is linear."""

import random
from contextlib import suppress

from asymptotix.errors import InputError, NoAnswer
from asymptotix.trusted.kernel.rules import averages
from asymptotix.trusted.language.propositions import shape
from asymptotix.trusted.language.sorts import CHANCE, FIELD, OMEGA, declared
from asymptotix.trusted.language.terms import make
from benchmarks.soundness.finite_reference import Reference, Unknown
from tests.trusted.general import general, read_sequent, says
from tests.trusted.twins import rule_test
from tests.trusted.values import Values

_LET = "random X, Y, Z(i); random vector V in R^n; vector v in R^n; sigma algebra G, M; filtration F"
_MARK = declared(FIELD, "M")


@rule_test(
    averages.linear_image,
    says("Integrable(X + Y)", "Integrable(X)", "Integrable(Y)"),
    factor={"mean": "E(X*Y/x)", "gives": says("Integrable(X*Y/x)", "Integrable(X*Y)", "Defined(1/x)")},
    inner_product={"mean": "E(dot(u, X*v))", "gives": says("Integrable(dot(u, X*v))", "Integrable(X*v)")},
    finite_sum={"mean": "E(Sum(Z(i), (i, 1, n)))",
                "gives": says("Integrable(Sum(Z(i), (i, 1, n)))", "ForAll(Integrable(Z(i)), (i, 1, n))",
                              "n in Integers")},
    two_random_vectors={"mean": "E(dot(Y*u, X*v))"},
    series={"mean": "E(Sum(Z(i), (i, 1, oo)))"},
    random_end={"mean": "E(Sum(Z(i), (i, 1, Y)))"},
    square={"mean": "E(X**2)"},
    no_mean={"mean": "Sum(f(i) + g(i), (i, 1, oo))"},
)  # fmt: skip
def test_linear_image(mean="E(X + Y)"):
    return (general(mean),)


def _claim(text):
    return read_sequent(text, let=_LET).conclusion


def _marked(text):
    function, _ = _claim(f"AlmostSurely({text})").args
    return function


def _field(text):
    _, field = _claim(f"Measurable(X, {text})").args
    return field


def _gives(conclusion, *hypotheses):
    def check(statement, _):
        assert shape(statement.conclusion) == shape(_claim(conclusion)), statement
        assert set(map(shape, statement.hypotheses)) == {shape(_claim(text)) for text in hypotheses}, statement

    return check


@rule_test(
    averages.averaging,
    _gives("Y*E(X | G) <= 1", "AlmostSurely(Y*X <= 1)", "Integrable(X)", "Measurable(Y, G)"),
    plain={"marked": "x*E(X | M) == E(Y | M)", "fields": [],
           "gives": _gives("x*E(X) == E(Y)", "AlmostSurely(x*X == Y)", "Integrable(X)", "Integrable(Y)")},
    partial_field={"marked": "E(X | M) >= 0", "fields": ["F(1/x)"],
                   "gives": _gives("E(X | F(1/x)) >= 0", "AlmostSurely(X >= 0)", "Integrable(X)", "Defined(1/x)")},
    random_factor={"fields": []},
    two_fields={"fields": ["G", "G"]},
    strict={"marked": "E(X | M) < 1"},
    unequal={"marked": "E(X | M) != 1"},
    product={"marked": "E(X | M)*E(Y | M) <= 1"},
    square={"marked": "E(X | M)**2 <= 1"},
    nested={"marked": "E(Y*E(X | M) | M) <= 1"},
    series={"marked": "Sum(E(Z(i) | M), (i, 1, oo)) <= 1"},
    random_end={"marked": "Sum(E(Z(i) | M), (i, 1, Y)) <= 1"},
    compound_mark={"marked": "E(X | F(1)) <= 1", "mark": _field("F(1)")},
)  # fmt: skip
def test_averaging(marked="Y*E(X | M) <= 1", mark=_MARK, fields=("G",)):
    return _marked(marked), mark, tuple(map(_field, fields))


def _side(rng):
    factors = ["1", "x", "Y", "E(Y | G)", "X**2"]
    means = ["E(X | M)", "E(X*Y | M)", "dot(v, E(V | M))", "Sum(i*E(Z(i) | M), (i, 1, 2))", "1"]
    return " + ".join(f"{rng.choice(factors)}*{rng.choice(means)}" for _ in range(rng.randint(1, 2)))


def test_an_average_holds_in_finite_instances():
    met = 0
    for seed in range(300):
        rng, drawing = random.Random(seed), Values(seed)
        fields = (_field("G"),) * (seed % 3 > 0)
        with suppress(InputError, NoAnswer, Unknown):
            stated = averages.averaging((), _marked(f"{_side(rng)} <= {_side(rng)}"), _MARK, fields).statement
            names = make("And", stated.conclusion, *stated.hypotheses).free | CHANCE.free | {"n"}
            reference = Reference(1, {name: drawing.of(name) for name in sorted(names - OMEGA.free)})
            if all(reference.truth(hypothesis, {}) for hypothesis in stated.hypotheses):
                assert reference.truth(stated.conclusion, {}), (seed, stated)
                met += 1
    assert met > 8
