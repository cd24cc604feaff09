"""Slips that show only at a large size, or for a set or a function of some shape."""

import pytest

from asymptotix.display.counterexamples import instance_sentence
from asymptotix.display.prose import TEXT
from asymptotix.search.instances.trials import Trials
from asymptotix.trusted.kernel.certificates import replay, to_certificate
from asymptotix.trusted.kernel.goals import sequent_of_claim
from benchmarks.soundness.vocabulary import fails_in
from tests.search.slips import slip

SIGNS = "n >= 1, Independent(s(i)), s(i)**2 == 1, E(s(i)) == 0"


def trials_of(outline):
    return Trials(sequent_of_claim(outline.claim.hypotheses, outline.claim.conclusion), {})


def shown(theorem):
    return TEXT.sentence(instance_sentence(replay(to_certificate(theorem)).statement))


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        (
            slip(
                "signed vectors",
                "E(norm(Sum(s(i)*x(i), i)/n)) <= 4/«n|sqrt(n)»",
                f"{SIGNS}, norm(x(i)) <= 1",
                "vector x(i); random s(i); for i from 1 to n",
            ),
            "each s(i) is independently",
        ),
        (
            slip(
                "Hoeffding",
                "P(Sum(X(i), i)/n - m >= t) <= exp(-«3|2»*n*t**2)",
                "n >= 100, Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == m, t > 0",
                "random X(i); for i from 1 to n",
            ),
            "n == 100",
        ),
        (
            slip(
                "Chernoff",
                "P(Sum(X(i), i) >= (1 + d)*n*p) <= exp(-d**2*n*p/«1|3»)",
                "n >= 1, Independent(X(i)), Follows(X(i), Bernoulli(p)), 0 < p < 1, 0 < d < 1",
                "random X(i); for i from 1 to n",
            ),
            "and otherwise 0",
        ),
        (
            slip(
                "a binomial law",
                "P(X >= n/2 + t) <= exp(-«3|2»*t**2/n)",
                "n >= 50, n in Integers, t > 0, Follows(X, Binomial(n, 1/2))",
                "random X",
            ),
            "X counts the successes in 50 trials",
        ),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_many_independent_variables_have_their_exact_law(pair, words):
    assert words in shown(trials_of(pair.false).refutation_by_counting())
    assert trials_of(pair.true).refutation_by_counting() is None


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        (slip("dimensions", "norm(x, 1) <= «10|sqrt(d)»*norm(x)", "", "vector x in R^d"), "d == 101, x == (1, ..., 1)"),
        (
            slip(
                "terms",
                "Sum(a(t)/t, t) <= «4|1 + log(T)»",
                "0 <= a(t) <= 1, 1 <= T <= 40",
                "sequence a; for t from 1 to T",
            ),
            "T == 31, a(t) == 1",
        ),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_least_size_that_fails_is_found(pair, words):
    assert words in shown(trials_of(pair.false).grown())
    assert trials_of(pair.true).grown() is None


CONVEX_SET = "Convex(K), Closed(K), z in K", "vector x, z; set K"


@pytest.mark.parametrize(
    "pair",
    [
        slip("a set away from 0", "norm(projection(x, K) - «0*z|z») <= norm(x - z)", *CONVEX_SET),
        slip(
            "a set with corners",
            "dot(projection(x, K), x)**2 «>=|<=» norm(x)**2*norm(projection(x, K))**2",
            "Convex(K), Closed(K), 0*x in K",
            "vector x; set K",
        ),
        slip("a ramp", "Abs(f(x) - f(y)) <= «1/4|2»", "Bounded(f, 1), Lipschitz(f, 1)", "function f(x)"),
        slip(
            "a minimum of affine functions",
            "f(2*x) - f(x) «>=|<=» f(x) - f(0)",
            "Increasing(f), Concave(f), x > 0",
            "function f(x)",
        ),
    ],
    ids=lambda pair: pair.name,
)
def test_sets_and_functions_of_several_shapes(pair):
    trials = trials_of(pair.false)
    failure = replay(to_certificate(trials.hunted(thorough=False))).statement
    assert fails_in(trials.claim, failure.dimension, dict(failure.values)) is not False
    assert trials_of(pair.true).hunted(thorough=False) is None
