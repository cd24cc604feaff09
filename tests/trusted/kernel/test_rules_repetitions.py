"""Counting the successes of independent trials gives what the whole product space gives."""

import random
from collections import Counter
from itertools import product
from math import prod

import pytest
from flint import fmpq
from scipy import stats

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.repetitions import Repetition
from asymptotix.trusted.kernel.rules import general_verdicts
from asymptotix.trusted.kernel.statements import FailsIn, Sequent
from asymptotix.trusted.language.propositions import TRUE, all_of, bound_by
from asymptotix.trusted.language.sorts import CHANCE, OMEGA
from asymptotix.trusted.language.terms import make, number, symbol
from benchmarks.soundness.finite_reference import Reference
from tests.trusted.general import family, name_of, stated
from tests.trusted.twins import apply, rule_test

SUM = "Sum(Z(i), (i, 1, n))"
SUMMANDS = ["Z(i)", "Z(i)**2", "Abs(Z(i) - E(Z(i)))", f"(Z(i) - {SUM}/4)**2", "Indicator(Z(i) > 0)", "f(i)*Z(i)"]
FORMULAS = ["E({S}**2)", "P({S} >= 1)", "Var({S})", "E({S} | {T} > 0)", "E({S}*{T}) - E(Z(1)**3)", "E(Max({S}, {T}))"]
FORMULAS += ["Sum(n**i*E(Z(i)), (i, 1, n))*E({S})", "Sum(j, (j, 1, 4))*E({S})", "E({S}) - E(Max(j*Z(1), (j, 1, 2)))"]


def whole_space(n, a, b, p):
    throws = list(product((True, False), repeat=n))
    atoms = [(prod(p if is_a else 1 - p for is_a in throw), place) for place, throw in enumerate(throws)]
    rows = [
        (make("Tuple", i, w), a if is_a else b) for w, throw in enumerate(throws) for i, is_a in enumerate(throw, 1)
    ]
    table = make("Table", *(part for row in rows for part in row))
    return {
        "n": number(n),
        CHANCE.name: make("Atoms", *(part for atom in atoms for part in atom)),
        name_of("Z"): bound_by("Lambda", [symbol("i"), OMEGA], table),
        name_of("f"): bound_by("Lambda", [symbol("i")], number(3)),
    }


def test_a_counted_formula_is_true_just_where_it_is_on_the_whole_space():
    rng, seen = random.Random(0), Counter()
    for _ in range(60):
        first, second = (f"Sum({rng.choice(SUMMANDS)}, (i, 1, n))" for _ in range(2))
        text = rng.choice([f"{rng.choice(FORMULAS)} >= 7/9"] * 3 + ["{S} >= {T}"]).format(S=first, T=second)
        claim, n, a, b, p = (
            stated(text),
            rng.randint(1, 3),
            rng.randint(1, 2),
            rng.randint(-2, 0),
            fmpq(rng.randint(1, 3), 4),
        )
        trials = Repetition(claim)
        values = {"n": number(n), trials.a.name: number(a), trials.b.name: number(b), trials.p.name: number(p)}
        values |= {value.body.name: number(3) for value in trials.constants.values()}
        truth = Instance(1, values, Context()).truth(trials.counted.conclusion, {})
        assert truth == Reference(1, whole_space(n, a, b, p)).truth(claim.conclusion, {}), text
        seen[truth] += 1
    assert min(seen[True], seen[False]) > 10


_LAW = stats.binom(5, 1 / 3)


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [("E(X**3)", _LAW.moment(3)), ("Var(2*X)", 4 * _LAW.var()), ("P(X > 3 | X > 1)", _LAW.sf(3) / _LAW.sf(1))],
)
def test_a_binomial_variable_is_counted_as_scipy_does(formula, wanted):
    trials = Repetition(stated(f"{formula} > 0", "Follows(X, Binomial(5, 1/3))"))
    instance = Instance(1, {trials.p.name: number(fmpq(1, 3))}, Context())
    counted, _ = trials.counted.conclusion.args
    assert float(enclose(*instance.of(counted, {}), 64)) == pytest.approx(wanted)


@pytest.mark.parametrize(
    "claim",
    [
        (f"E({SUM}*Z(1)) > 0",),
        (f"E({SUM}) > E(Z(1)*Z(2))",),
        (f"E({SUM}*X) > 0",),
        (f"E({SUM}*Sum(Z(i), (i, 2, n))) > 0",),
        ("E(Sum(i*Z(i), (i, 1, n))) > 0",),
        ("E(Sum(Z(i + 1), (i, 1, n))) > 0",),
        ("P(Sum(1/Z(i), (i, 1, n)) > 0) > 0",),
        (f"E({SUM}) > E(Max(Z(i), (i, 1, n)))",),
        (f"E({SUM}) > E(Z(i) - Max(Z(i), (i, 1, n)))",),
        (f"E({SUM}) > E(Z(x + 1))",),
        (f"E({SUM} | Z(1)) > 0",),
        (f"ForAll(E({SUM}) > 0, n)",),
        (f"E({SUM}) > 0", "Independent(Z(1), Z(1))"),
        (f"E({SUM}) > 0", "not Independent(Z(1), Z(2))"),
        (f"E({SUM}) > 0", "IdenticallyDistributed(i*Z(i), (i, 1, n))"),
        (f"E({SUM}) > 0", "Follows(Z(1), Gaussian(0, 1))"),
        (f"E({SUM}) > 0", "Follows(Z(1), Binomial(2, 1/2))"),
        (f"E({SUM}) > 0", "Follows(2*Z(1), Bernoulli(1/2))"),
        ("E(X) > 0", "Follows(X, Binomial(n, 1/2))", "Follows(X, Bernoulli(1/2))"),
        ("E(X) > 0", "Follows(2*X, Binomial(n, 1/2))"),
        ("E(Z(1)) > 0",),
    ],
    ids=", ".join,
)
def test_what_is_no_function_of_the_count_is_refused(claim):
    with pytest.raises(NoAnswer):
        Repetition(stated(*claim))


@pytest.mark.parametrize(
    ("claim", "changes"),
    [
        ((f"E({SUM}) > 0", "Follows(Z(1), Bernoulli(1/3))"), {"p": fmpq(1, 2)}),
        ((f"E({SUM}) > 0", "Follows(Z(1), Bernoulli(1/3))"), {"a": 2}),
        ((f"E({SUM}) > 0", "Follows(Z(1), Bernoulli(1/3))"), {"b": 1}),
        ((f"E({SUM}) > 0", "ForAll(Z(i) >= 0, i)"), {"b": -1}),
        ((f"E({SUM}) > 0", "ForAll(E(Z(i)) <= i, i, i >= 1)"), {"a": 4}),
        ((f"E({SUM}) > 0",), {"p": 1}),
        ((f"E({SUM}) > 0",), {"p": 0}),
        ((f"E({SUM}) > 0",), {"n": 0}),
        ((f"E({SUM}) > 0",), {"n": fmpq(3, 2)}),
        (("E(X) > 0", "Follows(X, Binomial(n, 1/3))"), {"p": fmpq(1, 2)}),
        (("E(X) > 0", "Follows(X, Binomial(n, 1/3))", "Follows(X, Binomial(2, 1/3))"), {"n": 3}),
        (("E(X) > 0", "Follows(X, Binomial(n, 1/3))", "Follows(X, Binomial(2, 1/3))"), {"n": 1}),
    ],
)
def test_the_counted_hypotheses_give_the_stated_ones(claim, changes):
    hypotheses, usual = (
        all_of(*Repetition(stated(*claim)).counted.hypotheses),
        {"a": 1, "b": 0, "p": fmpq(1, 3), "n": 2},
    )
    met, broken = ({name: number(x) for name, x in values.items()} for values in (usual, usual | changes))
    assert Instance(1, met, Context()).truth(hypotheses, {})
    assert not Instance(1, broken, Context()).truth(hypotheses, {})


def _fails(statement, arguments):
    law = make("Tuple", 2, 1, fmpq(1, 2), 0)
    assert isinstance(statement, FailsIn)
    assert (statement.claim, statement.dimension) == (arguments[0], 0)
    (_, n), (name, found) = statement.values
    assert (n, name, list(map(Context().simplify, found.args))) == (number(2), name_of("Z"), list(law.args))


@rule_test(
    general_verdicts.fails_in_trials,
    _fails,
    another_claim={"bound": "2"},
    further_hypotheses={"where": "x < 0"},
    a_name_that_misleads={"further": [make("ForAll", TRUE, symbol("pi"))]},
)
def test_fails_in_trials(bound="1/2", further=()):
    claim, refuted = (stated(f"E({SUM}) <= {end}", family(), *further) for end in (bound, "1/2"))
    values = (("n", number(2)), ("a", number(1)), ("b", number(0)), ("p", number(fmpq(1, 2))))
    counted = Repetition(Sequent(refuted.hypotheses[:1], refuted.conclusion)).counted
    return claim, apply(general_verdicts.fails_in_instance, "", counted, 1, values)
