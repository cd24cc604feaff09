"""The rules of entropy: what each concludes, what it refuses, and that it holds in finite models with null outcomes."""

import math
import operator
import random
from collections import Counter
from itertools import product

import pytest
from scipy import special

from asymptotix.trusted.kernel.rules import entropy
from asymptotix.trusted.language.propositions import conjuncts
from asymptotix.trusted.language.sorts import CHANCE, OUTCOME, parameters_of, plain_name, sort_of_name
from tests.trusted.general import family, general, generals, raw, says
from tests.trusted.twins import rule_test

_AT_ONE_OUTCOME = raw("Entropy(Lambda(Tuple(Call(X, other) + Call(Y, omega)), other), P)")
_OTHER_MEASURE = raw("Entropy(Lambda(Tuple(Call(X, omega)), omega), Q)")
_AGREE = raw(
    "ForAll(ForAll(Implies(Eq(Call(X, omega), Call(X, other)), Eq(Call(Y, omega), Call(Y, other))), other), omega)"
)
_RANGE, _ERROR = "Sum(1, (k, 1, m))", "P(X != Y)"
_DOUBT = f"-xlogy({_ERROR}, {_ERROR}) - xlogy(1 - {_ERROR}, 1 - {_ERROR})"
_PAST = "history(Z(i), i, i < j)"


def _term(text):
    return general(text) if isinstance(text, str) else text


def _inside(name):
    return raw(
        f"ForAll(And(Whole(Call({name}, omega)), Le(1, Call({name}, omega)), Le(Call({name}, omega), m)), omega)"
    )


@rule_test(
    entropy.submodularity,
    says(
        "Entropy(X, Y, Z(1)) + Entropy(Y) <= Entropy(X, Y) + Entropy(Y, Z(1))",
        "Defined(Entropy(X, Y))",
        "Defined(Entropy(Y, Z(1)))",
    ),
    no_entropy={"first": "Entropy(X | Y)"},
    at_one_outcome={"first": _AT_ONE_OUTCOME},
    other_measure={"first": _OTHER_MEASURE},
)
def test_submodularity(first="Entropy(X, Y)"):
    return _term(first), general("Entropy(Y, Z(1))")


@rule_test(
    entropy.coarser_entropy,
    says("0 <= Entropy(Y) <= Entropy(X)", "Defined(Entropy(X))", _AGREE),
    no_entropy={"finer": "E(X)"},
    other_measure={"finer": _OTHER_MEASURE},
)
def test_coarser_entropy(finer="Entropy(X)"):
    return general("Entropy(Y)"), _term(finer)


@rule_test(
    entropy.independent_entropy,
    says(
        "Entropy(X, Y) == Entropy(X) + Entropy(Y)",
        "Independent(X, Z(1), Y)",
        "Defined(Entropy(X))",
        "Defined(Entropy(Y))",
    ),
    stranger={"chosen": "Entropy(X, Z(2))"},
    twice={"chosen": "Entropy(X, X)"},
    no_independence={"independent": "E(X) == 0"},
)
def test_independent_entropy(independent="Independent(X, Z(1), Y)", chosen="Entropy(X, Y)"):
    return generals(independent, chosen)


@rule_test(
    entropy.independent_of_history,
    says(
        f"Entropy(Z(j), {_PAST}) == Entropy(Z(j)) + Entropy({_PAST})",
        family(),
        "ForAll(i in Integers and 1 <= i <= n, i, i < j)",
        "j in Integers and 1 <= j <= n",
        "not j < j",
        "Defined(Entropy(Z(j)))",
        f"Defined(Entropy({_PAST}))",
    ),
    random_index={"index": "X"},
    random_part={"kept": "i -> i < X"},
    list_for_family={"independent": general("Independent(X, Y)")},
)
def test_independent_of_history(independent=None, index="j", kept="i -> i < j"):
    return independent or family(), *generals(index, kept)


@rule_test(
    entropy.entropy_of_family,
    says(
        "Entropy(history(Z(i), (i, 1, n))) <= Sum(Entropy(Z(i)), (i, 1, n))",
        "ForAll(Defined(Entropy(Z(i))), (i, 1, n))",
        "n in Integers",
    ),
    series={"total": "Sum(Entropy(Z(i)), (i, 1, oo))"},
    pairs={"total": "Sum(Entropy(Z(i), X), (i, 1, n))"},
    random_end={"total": "Sum(Entropy(Z(i)), (i, 1, X))"},
)
def test_entropy_of_family(total="Sum(Entropy(Z(i)), (i, 1, n))"):
    return generals(total)


@rule_test(
    entropy.finite_alphabet,
    says(
        f"Entropy(X) == Sum(-xlogy(P(X == k), P(X == k)), (k, 1, m)) and Entropy(X) <= log({_RANGE}) and {_RANGE} >= 1",
        _inside("X"),
        "m in Integers",
    ),
    pair={"call": "Entropy(X, Y)"},
    series={"count": "Sum(1, (k, 1, oo))"},
    weighted={"count": "Sum(1/2, (k, 1, m))"},
    measure={"count": "Integral(1, (x, mu))"},
    random_end={"count": "Sum(1, (k, 1, Y))"},
)
def test_finite_alphabet(call="Entropy(X)", count=_RANGE):
    return generals(call, count)


def _fano(count, *inside):
    claim = f"Entropy(X, Y) - Entropy(Y) <= {_DOUBT} + xlogy({_ERROR}, {count})"
    return says(claim, *map(_inside, inside), "Defined(Entropy(Y))", "m in Integers")


@rule_test(
    entropy.fano,
    _fano(_RANGE, "X"),
    inside={"is_inside": True, "gives": _fano(f"{_RANGE} - 1", "X", "Y")},
    single={"call": "Entropy(X)"},
)
def test_fano(call="Entropy(X, Y)", is_inside=False):
    return *generals(call, _RANGE), is_inside


_ARITHMETIC = {
    "add": lambda *terms: sum(terms), "mul": lambda *factors: math.prod(factors), "xlogy": special.xlogy,
    "log": lambda x: math.log(x) if x > 0 else math.nan, "Indicator": float, "Not": operator.not_,
    "And": lambda *parts: all(parts), "Implies": lambda a, b: b or not a, "Whole": lambda x: x == round(x),
    "Eq": lambda a, b: abs(a - b) < 1e-9, "Ne": operator.ne, "Le": lambda a, b: a <= b + 1e-9, "Lt": operator.lt,
    "Ge": lambda a, b: a >= b - 1e-9,
}  # fmt: skip
_INDICES = range(-1, 5)


class _Model:
    """Three independent coordinates, some of whose values have no mass. A variable is a table of some of them."""

    def __init__(self, seed):
        self.rng, self.outcomes = random.Random(seed), list(product(range(3), range(2), range(2)))
        masses = [[self.rng.choice((0, 1, 2, 2, 3)) + (k == 0) for k in range(size)] for size in (3, 2, 2)]
        self.weights = {w: math.prod(m[k] / sum(m) for m, k in zip(masses, w, strict=True)) for w in self.outcomes}
        self.tables, self.numbers = {}, {"m": self.rng.choice((2, 3)), "n": self.rng.randrange(4), "j": seed % 4}

    def _variable(self, name, *indices_and_outcome):
        *indices, outcome = indices_and_outcome
        if (key := (name, *indices)) not in self.tables:
            self.tables[key] = self.rng.sample(range(3), self.rng.choice((1, 1, 1, 2))), {}
        places, values = self.tables[key]
        seen = tuple(outcome[place] for place in places)
        return values.setdefault(seen, self.rng.choice((1, 2, 1, 2, 3)))

    def _columns(self, function, bound):
        (*indices, outcome), body = parameters_of(function)
        if not indices:
            histories = (self._columns(each.argument, bound) for each in body.args if each.head == "History")
            members = [(each, bound) for each in body.args if each.head != "History"]
            return [*self._of(members, outcome), *(column for history in histories for column in history)]
        member, inside = body.args
        places = ({**bound, indices[0].name: index} for index in _INDICES)
        return self._of([(member, at) for at in places if self.value(inside, at)], outcome)

    def _of(self, members, outcome):
        return [[self.value(member, {**at, outcome.name: w}) for w in self.outcomes] for member, at in members]

    def _entropy(self, columns):
        masses = Counter()
        for place, weight in enumerate(self.weights.values()):
            masses[tuple(column[place] for column in columns)] += weight
        return sum(map(special.entr, masses.values()))

    def value(self, term, bound):
        if term.value is not None or not term.args:
            return float(term.value) if term.value is not None else (self.numbers | bound)[term.name]
        if term.head == "Call":
            return self._variable(plain_name(term.args[0].name), *(self.value(arg, bound) for arg in term.args[1:]))
        if term.head == "Entropy":
            return self._entropy(self._columns(term.args[0], bound))
        if term.head.startswith("Independent"):
            columns = self._columns(term.args[0], bound)
            return sum(self._entropy([column]) for column in columns) - self._entropy(columns) < 1e-9
        if term.head in _ARITHMETIC:
            return _ARITHMETIC[term.head](*(self.value(arg, bound) for arg in term.args))
        name = term.variable.name
        if term.head == "Mean":
            assert term.outer == (CHANCE,)
            return round(sum(mass * self.value(term.body, {**bound, name: w}) for w, mass in self.weights.items()), 12)
        if term.head == "Sum":
            first, last = (round(self.value(end, bound)) for end in term.ends)
            return sum(self.value(term.body, {**bound, name: k}) for k in range(first, last + 1))
        points = self.outcomes if sort_of_name(name) == OUTCOME else _INDICES
        return all(self.value(term.body, {**bound, name: point}) for point in points)


_APPLICATIONS = {
    "submodularity": (entropy.submodularity, "Entropy(X, Y)", "Entropy(Y, history(Z(i), (i, 1, n)))"),
    "coarser": (entropy.coarser_entropy, "Entropy(Y)", "Entropy(X, history(Z(i), (i, 1, n)))"),
    "list": (entropy.independent_entropy, "Independent(X, Z(1), Y)", "Entropy(X, Y)"),
    "history": (entropy.independent_of_history, family(), "j", "i -> i == 2"),
    "family": (entropy.entropy_of_family, "Sum(Entropy(Z(i)), (i, 1, n))"),
    "alphabet": (entropy.finite_alphabet, "Entropy(X)", _RANGE),
    "fano": (entropy.fano, "Entropy(X, Y)", "Sum(1, (k, 1, m - 1))", False),
    "sharp_fano": (entropy.fano, "Entropy(X, Y)", "Sum(1, (k, 1, 2))", True),
}


@pytest.mark.parametrize("name", _APPLICATIONS)
def test_a_rule_holds_in_finite_models_and_fails_there_without_any_one_condition(name):
    rule, *arguments = _APPLICATIONS[name]
    claim = rule((), *map(_term, arguments)).statement
    met, needed = 0, set()
    for model in map(_Model, range(60 if name == "coarser" else 250)):
        broken = [each for each in claim.hypotheses if not model.value(each, {})]
        holds = len(broken) > 1 or model.value(claim.conclusion, {})
        assert holds or broken
        met += not broken
        needed.update([] if holds else broken)
    # Finite models cannot show the need for a finite entropy, or for a whole end.
    visible = {each for each in claim.hypotheses if not _is_routine(each)}
    assert met >= 5 and needed == visible


def _is_routine(hypothesis):
    last = (
        conjuncts(hypothesis.body.args[-1])[0] if hypothesis.head == "ForAll" and hypothesis.body.args else hypothesis
    )
    return hypothesis.head == "Whole" or (last.head == "Eq" and last.args[0] == last.args[1])
