"""Steps, formulas and finite laws in an instance, against the reference."""

import random
from collections import Counter

import numpy as np
import pytest
from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import make, symbol
from benchmarks.soundness.finite_reference import Reference
from tests.trusted.general import general, name_of, raw

_ARGUMENTS = ["s", "s + 1", "s - 2", "s + 1/2", "2*s", "-s", "1", "t", "t + 1"]
_CONDITIONS = ["s == s", "s in Integers", "s >= 1", "s in Integers and s > 0", "s <= t", "s < 1/2"]
_GRID = np.arange(-5, 5.1, 0.25)


def _steps(rng):
    keys = rng.sample([-1, 0, fmpq(1, 2), 1, 2], rng.randint(1, 3))
    rows = (part for key in keys for part in (make("Tuple", key), rng.choice([0, 1, 1, 2])))
    return make("Lambda", make("Steps", *rows), symbol("x"))


def test_a_quantifier_over_steps_agrees_with_a_fine_grid():
    rng, seen = random.Random(3), Counter()
    for _ in range(120):
        first, second = (f"{rng.choice('fg')}({rng.choice(_ARGUMENTS)})" for _ in range(2))
        said = rng.choice([f"{first} <= {second}", f"{first} + s**2 >= 1", f"{first} == {second}", f"{first} > 0"])
        text = f"ForAll({said}, s, {rng.choice(_CONDITIONS)})"
        claim = general(f"ForAll({text}, t)" if "t" in general(text).free else text)
        values = {name_of(name): _steps(rng) for name in "fg"}
        truth = Instance(1, values, Context()).truth(claim, {})
        assert truth in (None, Reference(1, values, {"s": _GRID, "t": _GRID}).truth(claim, {})), (claim, values)
        seen[truth] += 1
    assert min(seen[True], seen[False]) > 20


def _truth(text, **values):
    named = {name_of(name): raw(value) for name, value in values.items()}
    return Instance(1, named, Prover().space(()).context).truth(general(text), {})


_STAIRS = "Lambda(Steps(Tuple(3), 1, Tuple(5), 2, Tuple(6), 0), x)"


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("f(-9) == 1 and f(9/2) == 1 and f(5) == 2 and f(sqrt(35)) == 2 and f(99) == 0", True),
        ("ForAll(f(s) <= 2, s)", True),
        ("ForAll(f(s) <= 1, s)", None),
        ("ForAll(f(s) > 0, s, s < 6)", True),
        ("ForAll(f(s) > 0, s, s <= 6)", None),
        ("ForAll(f(s) != 2, s, s in Integers)", None),
        ("ForAll(f(s + 1/2) != 2 or s == 5, s, s in Integers)", True),
        ("ForAll(f(s + 1/2) != 2 or s == 5, s)", None),
        ("grad(f, 5) == 0", None),
    ],
)
def test_steps_are_judged_at_each_step(text, truth):
    assert _truth(text, f=_STAIRS) is truth


def test_an_ignored_column_gives_a_formula_for_each_index():
    formulas = "Lambda(Lambda(Steps(Tuple(1, y), y**2, Tuple(2, y), -y), y), x)"
    assert _truth("h(1, 3) == 9 and h(7, 3) == -3 and grad(Lambda(t, h(0, t)), 2) == 4", h=formulas)


@pytest.mark.parametrize("rows", ["Tuple(1, y), 0, Tuple(2, 1), 0", "Tuple(1, x), 0", "Tuple(1), 0", "1, 0"])
def test_malformed_steps_decide_nothing(rows):
    assert _truth("h(1, 1) == 0", h=f"Lambda(Lambda(Steps({rows}), y), x)") is None


def test_a_table_lists_pairs():
    with pytest.raises(NoAnswer, match="pairs"):
        _truth("f(1) == 0", f="Lambda(Steps(Tuple(1), 0, Tuple(2)), x)")


def test_steps_have_a_row():
    values = {name_of("f"): make("Lambda", make("Steps"), symbol("x"))}
    assert Instance(1, values, Context()).truth(general("f(1) == 0"), {}) is None


def test_a_vector_is_moved_to_no_step():
    values = {name_of("F"): raw("Lambda(Steps(Tuple(1), 0), u)"), name_of("u"): raw("Tuple(1, 2)")}
    assert Instance(2, values, Context()).truth(general("F(u) == 0"), {}) is None


def test_a_formula_says_nothing_where_it_is_undefined():
    values = {"c": "2", "f": "Lambda(Formula(c/x), x)"}
    assert _truth("f(4) == 1/2 and ForAll(s*f(s) == c, s, s > 0)", **values)
    assert _truth("Defined(f(0))", **values) is None
    assert _truth("ForAll(f(s) == c/s, s)", **values) is not True


@pytest.mark.parametrize(
    "values",
    [
        {"f": "Lambda(Formula(Call(f, x) + 1), x)"},
        {"f": "Lambda(Formula(Call(g, x) + 1), x)", "g": "Lambda(Formula(Call(f, x)), x)"},
        {"f": "Lambda(Formula(c), x)", "c": "1"},
        {"c": "1", "f": "Lambda(c, x)"},
        {"f": "Lambda(Formula(basis(1)), x)"},
        {"f": "Lambda(Formula(x, x), x)"},
        {"L": "Lambda(Formula(Gt(x, 0)), x)"},
        {"rho": "Atoms(0, 0)"},
        *(
            {"f": f"Lambda({partial}, x)"}
            for partial in ("1/x**2", "sqrt(x**2 - 1)", "sqrt(1 + x**3)", "sqrt(1 + log(x)**2)")
        ),
        {"f": "Lambda(Steps(Tuple(1), Formula(1/x)), x)"},
    ],
)
def test_a_value_is_total_or_a_formula_in_earlier_ones(values):
    with pytest.raises(NoAnswer):
        _truth("f(1) == 1", **values)


@pytest.mark.parametrize(("text", "truth"), [("== 1/3", True), ("== 1/2", False)])
def test_an_integral_of_a_function_with_a_value(text, truth):
    assert _truth(f"Integral(f(t), (t, 0, 1)) {text}", f="Lambda(x**2, x)") is truth


def test_a_series_is_not_taken_as_an_integral():
    assert _truth("Sum(f(t), (t, 0, oo)) == 1", f="Lambda(exp(-x), x)") is not True


@pytest.mark.parametrize("condition", ["0 <= 1", "s - 1 <= s"])
def test_only_a_fixed_bound_on_the_variable_starts_its_range(condition):
    assert _truth(f"ForAll(s >= 0, s, s in Integers and {condition} and s <= 2)", s="1") is False


def test_an_integral_between_equal_ends_is_not_taken_as_undefined():
    assert _truth("Integral(1/(0*f(t)), (t, 1, 1)) == 0", f="Lambda(x, x)") is not False


def test_the_finite_laws_agree_with_scipy():
    rng, seen = random.Random(1), Counter()
    spaces = ["Atoms(1/4, 1, 1/4, 2, 1/2, 3)", "Atoms(1/9, 1, 4/9, 2, 4/9, 3)"]
    for _ in range(1500):
        rows = ", ".join(f"Tuple({k}), {rng.choice(['0', '0', '1', '1', '2', '1/2', '-1'])}" for k in (1, 2, 3))
        values = {CHANCE.name: raw(rng.choice(spaces)), name_of("X"): raw(f"Lambda(Table({rows}), omega)")}
        p = rng.choice(["1/2", "1/2", "1/4", "1/3", "2/3", "0", "1"])
        claim = general(f"Follows(X, {rng.choice([f'Bernoulli({p})', f'Binomial(2, {p})'])})")
        truth = Instance(1, values, Context()).truth(claim, {})
        assert truth == Reference(1, values).truth(claim, {}), (claim, values)
        seen[truth] += 1
    assert min(seen.values()) > 10
