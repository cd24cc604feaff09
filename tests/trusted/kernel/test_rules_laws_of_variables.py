"""Common laws, grouping, Fubini's and Tonelli's theorems and the layer cake, in models with null outcomes."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from asymptotix.trusted.kernel.rules import laws_of_variables as rules
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.propositions import applied
from asymptotix.trusted.language.sorts import CHANCE, OMEGA
from asymptotix.trusted.language.terms import INFINITY, make, number, substitute, symbol
from tests.trusted.general import SYMBOLS, family, general, generals, name_of, of_outcome, says
from tests.trusted.models import Model, Undefined
from tests.trusted.twins import rule_test

_LAST = 3  # later terms of a series are 0
_STEP, _STEPS = Fraction(1, 2), 20  # all values are multiples of the step, and below its last multiple


def _identical(inside="from 1 to 3"):
    return make("Identical", *family("Z(i)", inside).args)


def _elsewhere(claim):
    return claim.with_args((*claim.args[:-1], SYMBOLS["Q"]))


class Space(Model):
    """Three variables, which often are independent or have one law; and an outcome of probability 0."""

    def __init__(self, seed):
        super().__init__(seed)
        choice = self.random.choice
        laws = [self._law()] * 3 if seed % 3 else [self._law() for _ in range(3)]
        rows = [(prod(w for w, _ in row), [x for _, x in row]) for row in product(*laws)]
        if seed % 4 == 0:
            rows = [(weight, [x, x, z]) for weight, (x, _, z) in rows]
        rows.append((Fraction(0), [Fraction(choice((0, 0, 3, -1))) for _ in range(3)]))
        self.tables[CHANCE.name] = {(): [(weight, Fraction(k)) for k, (weight, _) in enumerate(rows)]}
        members = {
            (i, k): row[i - 1] if 1 <= i <= _LAST else Fraction(0)
            for k, (_, row) in enumerate(rows)
            for i in range(-2, 9)
        }
        self.tables[name_of("Z")] = members

    def _law(self):
        weight = Fraction(self.random.choice((1, 2)), 3)
        return list(zip((weight, 1 - weight), map(Fraction, self.random.sample((-1, 0, 1, 1, 2, 2), 2)), strict=True))

    def _points(self, variable, condition, bound):
        if condition.head == "Gt" and condition.args[0] == variable:
            return [self.value(condition.args[1], bound) + (k + _STEP) * _STEP for k in range(_STEPS)]
        if condition.head == "And" and len(condition.args) == 2:
            return self._integers(self.value(condition.args[1].args[0], bound), _LAST)
        return super()._points(variable, condition, bound)

    def value(self, term, bound):
        if term.head == "Mean":
            atoms = (atom for atom in self._lookup(CHANCE.name) if atom[0])
            return sum(weight * self.value(term.body, {**bound, term.variable.name: x}) for weight, x in atoms)
        if term.head == "Integral":
            points = self._points(term.variable, make("Gt", term.variable, term.ends[0]), bound)
            values = [self.value(term.body, {**bound, term.variable.name: x}) for x in points]
            if values[-1]:
                raise Undefined
            return _STEP * sum(values)
        is_series = term.head == "Sum" and term.ends[1] == INFINITY
        return super().value(term.with_args((*term.args[:-1], number(_LAST))) if is_series else term, bound)

    def _members(self, subject, bound):
        pairs = (applied(subject, number(i), OMEGA).args for i in range(5))
        return [member for member, inside in pairs if self.truth(inside, bound)]

    def _rows(self, members, bound):
        atoms = self._lookup(CHANCE.name)
        return [(w, tuple(self.value(member, {**bound, OMEGA.name: x}) for member in members)) for w, x in atoms]

    def _marginal(self, member, bound):
        masses = Counter()
        for weight, value in self._rows([member], bound):
            masses[value] += weight
        return frozenset((+masses).items())

    def truth(self, claim, bound):
        if claim.head == "IndependentFamily":
            return self._is_independent(
                make("Lambda", make("Tuple", *self._members(claim.args[0], bound)), OMEGA), bound
            )
        if claim.head == "Identical":
            return len({self._marginal(member, bound) for member in self._members(claim.args[0], bound)}) <= 1
        if claim.head == "Measurable":
            (variable,), generators = applied(claim.args[0], OMEGA).args, self._members(claim.args[1].argument, bound)
            keys = {key for _, key in self._rows([variable, *generators], bound)}
            return len(keys) == len({key[1:] for key in keys})
        return super().truth(claim, bound)


def _variable(rng):
    return rng.choice(["Z(1)", "Z(2)", "Z(3)", "Z(1) + Z(2)", "Z(2)*Z(3)", "Z(1)**2", "Max(Z(1), Z(3))"])


def _same_law(rng):
    function = rng.choice(["x -> f(x)", "x -> 1/x", "x -> 1/(x - 3)", "x -> x**2"])
    return _identical(), *generals(function, rng.choice("1234"), rng.choice("1234"))


def _grouping(rng):
    parts = (of_outcome(_variable(rng)) for _ in range(2))
    return family("Z(i)", "from 1 to 3"), *parts, general(rng.choice(["i -> i <= 1", "i -> i <= 2", "i -> i == 2"]))


def _fubini(rng):
    function = rng.choice(["x, y -> h(x, y)", "x, y -> x/(x + y)", "x, y -> y/(x - 3)"])
    return generals(f"Independent({_variable(rng)}, {_variable(rng)})", function)


def _tonelli(rng):
    term = rng.choice(["Z(i)", "Z(i)**2", "Indicator(Z(i) > 0)", "Z(i)/Z(1)"])
    return generals(f"Sum(E({term}), (i, {rng.choice('12')}, oo))", f"E({_variable(rng)})")


def _mean_by_tails(rng):
    majorant = (
        f"Integral({rng.choice(['1', '2/3'])}*Indicator(t < {rng.choice('124')}), (t, {rng.choice([0, 1, -1])}, oo))"
    )
    return generals(f"E({_variable(rng)})", majorant)


# With the number of hypotheses without which a model refutes the rule.
_ARGUMENTS = {
    rules.same_law: (_same_law, 3),
    rules.grouping: (_grouping, 3),
    rules.fubini: (_fubini, 2),
    rules.tonelli: (_tonelli, 0),
    rules.layer_cake: (lambda rng: (general(f"E({_variable(rng)})"), rng.random() < 0.5), 1),
    rules.mean_by_tails: (_mean_by_tails, 1),
}


@pytest.mark.parametrize("rule", _ARGUMENTS, ids=lambda rule: rule.name)
def test_a_rule_holds_in_models_with_null_outcomes_and_needs_its_conditions(rule):
    (draw, count), met, needed = _ARGUMENTS[rule], 0, set()
    for seed in range(90):
        stated, model = rule((), *draw(random.Random(seed))).statement, Space(seed)
        broken = [place for place, each in enumerate(stated.hypotheses) if not model.truth(each, {})]
        if len(broken) <= 1:
            holds = model.judge(Sequent((), stated.conclusion))
            assert holds or broken, (seed, stated)
            met += not broken
            needed.update(() if holds else broken)
    assert met >= 8
    assert len(needed) >= count


@rule_test(
    rules.same_law,
    says(
        "Implies(Integrable(f(Z(j))) or Integrable(f(Z(1/k))), E(f(Z(j))) == E(f(Z(1/k))))", _identical("where i > 0"),
        "j > 0", "1/k > 0", "Defined(1/k)",
    ),
    only_independent={"claim": family()},
)  # fmt: skip
def test_same_law(claim=None):
    return claim or _identical("where i > 0"), *generals("x -> f(x)", "j", "1/k")


@rule_test(
    rules.grouping,
    says(
        "Independent(X, Y)", family("Z(i)", "where i > 0"),
        general("Measurable(X, history(Z(i), i, i > 0 and i < 2))"),
        general("Measurable(Y, history(Z(i), i, i > 0 and not i < 2))"),
    ),
    only_one_law={"claim": _identical()},
    other_space={"claim": _elsewhere(family())},
)  # fmt: skip
def test_grouping(claim=None):
    return claim or family("Z(i)", "where i > 0"), of_outcome("X"), of_outcome("Y"), general("i -> i < 2")


def _averages_twice(statement, _):
    _, twice = statement.conclusion.args
    assert twice.body.body.args[1:] == tuple(
        applied(of_outcome(v), m.variable) for v, m in (("X", twice), ("Y", twice.body))
    )
    assert twice.variable != twice.body.variable
    assert statement.hypotheses == generals("Independent(X, Y)", "Integrable(h(X, Y))")


@rule_test(
    rules.fubini, _averages_twice, three={"claim": "Independent(X, Y, Z(1))"}, no_independence={"claim": "X == Y"}
)
def test_fubini(claim="Independent(X, Y)"):
    return generals(claim, "x, y -> h(x, y)")


_SERIES, _MEANS = "Sum(Z(i), (i, m, oo))", "Sum(E(Z(i)), (i, m, oo))"


@rule_test(
    rules.tonelli,
    says(
        general(
            f"Implies(Defined({_MEANS}) or Integrable({_SERIES}), {_MEANS} == E({_SERIES})) and Implies("
            f"Defined({_MEANS}) and Always(X >= 0 and Implies(Defined({_SERIES}), X <= {_SERIES})), E(X) <= {_MEANS})"
        ),
        general("ForAll(Always(Z(i) >= 0), i, i in Integers and m <= i)"), "m in Integers",
    ),
    finite={"series": "Sum(E(Z(i)), (i, 1, n))"},
    other_measure={"series": "Sum(Integral(h(i, x), (x, mu)), (i, 1, oo))", "smaller": "Integral(f(x), (x, mu))"},
)  # fmt: skip
def test_tonelli(series=_MEANS, smaller="E(X)"):
    return generals(series, smaller)


_AREA = "Integral(P(X > t), (t, 0, oo))"


@rule_test(
    rules.layer_cake,
    says(f"Implies(Integrable(X) or Defined({_AREA}), E(X) == {_AREA})", "X >= 0"),
    other_measure={"mean": "Integral(f(x), (x, mu))"},
    another_chance={"mean": substitute(general("E(X)"), {CHANCE.name: SYMBOLS["Q"]})},
    a_mean_over_the_level={"mean": make("Mean", 1, symbol("t"), CHANCE)},
)
def test_layer_cake(mean="E(X)"):
    return general(mean) if isinstance(mean, str) else mean, True


@rule_test(
    rules.mean_by_tails,
    says(
        "E(X) <= a + Integral(f(t), (t, a, oo))", "ForAll(P(X > t) <= f(t), t, t > a)",
        "Defined(Integral(f(t), (t, a, oo)))", "X >= 0", "a >= 0",
    ),
    finite={"majorant": "Integral(f(t), (t, 0, 1))"},
    other_measure={"mean": "Integral(f(x), (x, mu))"},
)  # fmt: skip
def test_mean_by_tails(mean="E(X)", majorant="Integral(f(t), (t, a, oo))"):
    return generals(mean, majorant)
