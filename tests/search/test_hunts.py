"""What floating point finds, the kernel confirms, and an evaluator that shares no code with it agrees."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from asymptotix.display.counterexamples import instance_sentence
from asymptotix.errors import InputError, InternalError, NoAnswer
from asymptotix.search import outlined_proofs
from asymptotix.search.budget import limited_work
from asymptotix.search.instances import trials
from asymptotix.search.instances.horizons import up_to_horizon
from asymptotix.search.instances.hunts import Hunt
from asymptotix.search.instances.screening import screen
from asymptotix.search.instances.trials import Trials
from asymptotix.search.settling import settle
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.certificates import replay, to_certificate
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.propositions import all_of
from asymptotix.trusted.language.writing import text_of
from benchmarks.soundness.finite_reference import Reference, Unknown
from benchmarks.soundness.vocabulary import fails_in
from tests.search.slips import SLIPS
from tests.search.stated import outline_of
from tests.trusted.general import stated
from tests.trusted.models import drawn


def sequent_of(outline):
    return sequent_of_claim(outline.claim.hypotheses, outline.claim.conclusion)


def hunted(claim):
    return Trials(claim, {}).hunted(thorough=False)


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.name)
def test_a_slip_is_refuted_and_its_twin_is_not(slip):
    claim = sequent_of(slip.false)
    failure = replay(to_certificate(hunted(claim))).statement
    with suppress(Unknown):  # it cannot project on a set that has a name
        assert not Reference(failure.dimension, dict(failure.values)).truth(claim.conclusion, {})
    assert fails_in(claim, failure.dimension, dict(failure.values)) is not False
    assert instance_sentence(failure)
    assert hunted(sequent_of(slip.true)) is None


def test_random_claims_fail_where_batches_say_so():
    rng, seen = random.Random(5), Counter()
    for _ in range(120):
        with suppress(InputError):
            claim = stated(drawn(rng, "{truth}", 3), drawn(rng, "{comparison}", 2))
            found = hunted(claim)
            if found is not None:
                assert fails_in(claim, found.statement.dimension, dict(found.statement.values)) is not False, claim
            assert found or not screen(Claim(claim.conclusion, claim.hypotheses)).fails, claim
            seen[found is None] += 1
    assert min(seen.values()) > 20


def test_a_counterexample_is_small():
    claim = sequent_of(outline_of("Sum(a(i), i)**2 <= Sum(a(i)**2, i)", "a(i) > 0", "sequence a; for i from 1 to n"))
    _, (equations,) = instance_sentence(hunted(claim).statement)
    assert list(map(str, equations)) == ["a(1) == 1", "a(2) == 1", "n == 2"]


@pytest.mark.parametrize(
    ("statement", "where", "let"),
    [
        ("E(X**2) <= s**2/2", "s > 0, ForAll(E(exp(c*X)) <= exp(c**2*s**2/2), c)", "random X"),
        ("A*B == B*A", "Symmetric(A), A**2 == A, Symmetric(B), B*B == B", "matrix A, B in R^(d, d)"),
        ("trace(Q) >= 0", "transpose(Q)*Q == I", "matrix Q in R^(d, d)"),
        ("h(t + 1) >= h(t)", "t in Naturals, ForAll(h(s) == 1/sqrt(s), s, s >= 1)", "sequence h"),
        ("Integral(f(t), (t, 0, 1)) <= f(1/2)", "Convex(f)", "function f(t)"),
        ("f(x) + f(-x) <= 2*f(0)", "Convex(f), Smooth(f, 1), Lipschitz(f, 1)", "function f(x)"),
        (
            "f(x) - f(y) <= 1",
            "d >= 2, Convex(f, K), Lipschitz(f, 1), x in K, y in K",
            "vector x, y in R^d; function f(x); set K in R^d",
        ),
        ("Sum(a(t)/t, t) <= 4", "0 <= a(t) <= 1", "sequence a; for t from 1 to T"),
        ("norm(x, 1) <= 3*norm(x)", "", "vector x in R^d"),
        (
            "E(Abs(Sum(s(i), i))) <= 2",
            "Independent(s(i)), s(i)**2 == 1, E(s(i)) == 0",
            "random s(i); for i from 1 to n",
        ),
        ("P(X > t) == exp(-t/r)", "r > 0, t > 0, Follows(X, Exponential(r))", "random X"),
        ("dot(x, B**2*x) <= dot(x, A**2*x)", "Symmetric(A), B ⪰ 0, A ⪰ B", "matrix A, B; vector x"),
        ("E(X**4) == 2*s**4", "s > 0, Follows(X, Gaussian(0, s))", "random X"),
    ],
)
def test_hypotheses_that_chance_would_not_meet(statement, where, let):
    with limited_work(3000):
        outcome = settle(outline_of(statement, where, let), {})
    assert outcome.status == "refuted"
    assert instance_sentence(replay(outcome.certificate).statement)


def test_an_instance_of_the_hypotheses_is_built():
    where = "n >= 3, Independent(X(i)), E(X(i)) == 1, Var(X(i)) == 4"
    claim = sequent_of(outline_of("E(X(1)) == 1", where, "random X(i); for i from 1 to n"))
    dimension, values, _ = next(Hunt(claim).examples())
    assert Instance(dimension, values, Context()).truth(all_of(*claim.hypotheses), {})


_DESCENT = "0 < h <= 1/L, Smooth(f, L), ForAll(x(s + 1) == x(s) - h*grad(f, x(s)), s)", "vector u, x(s); function f(u)"


@pytest.mark.parametrize(
    ("statement", "is_false"),
    [
        ("f(x(t + 1)) <= f(x(t)) - h*norm(grad(f, x(t)))**2", True),
        ("f(x(t + 1)) <= f(x(t)) - h/2*norm(grad(f, x(t)))**2", False),
        ("f(x(t - 2)) >= f(x(t + 1))", False),
        ("x(T + 1) == x(1) - h*Sum(grad(f, x(t)), (t, 1, Max(T, 0))) or T < 0", False),
    ],
)
def test_a_recurrence_without_end_is_followed_as_far_as_the_claim_goes(statement, is_false):
    claim = outline_of(statement, *_DESCENT).claim
    shortened = claim.under(up_to_horizon(claim))
    assert (hunted(sequent_of(Outline(shortened))) is not None) == is_false
    assert screen(shortened).met > 0


def test_the_horizon_covers_each_index_that_is_used():
    claim = outline_of("Sum(a(k), (k, 2, n)) >= 0", "ForAll(a(n + 1) >= a(n), n, n >= 0)", "sequence a").claim
    (kept,) = (h for h in up_to_horizon(claim) if h.head == "ForAll")
    assert text_of(kept) == "ForAll(a(n_1 + 1) >= a(n_1), n_1, n_1 in Integers and n_1 <= Max(2, n) and n_1 >= 0)"


@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("a(1) > 0", "a(2) > 0"),
        ("ForAll(a(k) > 0, k)", "ForAll(a(k) > 1, k)"),
        ("Sum(a(k), (k, 1, oo)) < 1", "ForAll(a(k) > 0, k)"),
    ],
)
def test_some_claims_have_no_horizon(statement, where):
    assert up_to_horizon(outline_of(statement, where, "sequence a").claim) is None


def _with_false_proof(monkeypatch, outline):
    """The search then has a proof of anything, and no rule confirms a counterexample."""

    def refuse(*_, **__):
        raise NoAnswer("refused")

    proof = replay(settle(outline_of("norm(x) >= 0", "", "vector x"), {}).certificate).supports[0]
    monkeypatch.setattr(outlined_proofs._Proof, "theorem", lambda _: proof)
    monkeypatch.setattr(trials, "fails_in_instance", refuse)
    return settle(outline, {})


@pytest.mark.parametrize("slip", SLIPS[3::3], ids=lambda slip: slip.name)
def test_a_false_proof_clashes_with_an_instance(slip, monkeypatch):
    with pytest.raises(InternalError, match="disagree"):
        _with_false_proof(monkeypatch, slip.false)


def test_a_proof_is_tried_even_if_no_counterexample_was_sought():
    theorem = replay(settle(outline_of("norm(x) >= 0", "", "vector x"), {}).certificate).supports[0]
    with pytest.raises(InternalError, match="disagree"):
        Trials(sequent_of(outline_of("norm(x) >= 1", "", "vector x")), {}).exemplified(theorem, (), None)
    assert Trials(theorem.statement, {}).exemplified(theorem, (), None)
