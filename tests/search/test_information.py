"""Entropy, divergences and named laws, with no citation."""

import random
from itertools import combinations

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.information.shannon import by_shannon
from asymptotix.search.general.reasoner import Reasoner, Shared
from asymptotix.search.general.tactics import tactics_for
from tests.search.steps import step_test
from tests.trusted.general import read_sequent

_UNIFORM = "X in Integers, 1 <= X <= n, ForAll(P(X == k) == 1/n, (k, 1, n)), n in Integers, n >= 2"
_EACH, _BLOCK = "Defined(Entropy(V(i))), n >= 1", "history(V(l), (l, 1, n))"

test_entropies = step_test(
    "random X, Y, Z, W, V(i); function g(x); finite set S; for i from 1 to n",
    f"""
han | 2*Entropy(X, Y, Z) <= Entropy(X, Y) + Entropy(Y, Z) + Entropy(X, Z) | Defined(Entropy(X, Y, Z)) | 2* -> 3*
processing | Information(X, W) <= Information(Y, Z) | Information(X, (Z, W) ¦ Y) == 0, Information((X, Y), W ¦ Z) == 0
    | <= -> >=
function | Information(X, g(Y)) <= Min(Information(X, Y), Entropy(Y)) | Defined(Information(X, Y)) | <= -> ==
equation | Entropy(Y)/log(2) <= Entropy(X)/log(2) | Y == g(X), Defined(Entropy(X)) | <= -> >=
sum | Entropy(X + Y) >= Entropy(X) | Independent(X, Y), Defined(Entropy(X, Y)) | + Y -> + X*Y
alphabet | Information(X, Y) <= log(Card(S)) | X in S, Defined(Entropy(Y)) | Information(X, Y) -> Entropy(Y)
fano | P(X != Z) >= 1 - (c + log(2))/log(n) | {_UNIFORM}, Information(X, Z ¦ Y) == 0, Information(X, Y) <= c
    | c + log(2) -> c/9
sharp_fano | Entropy(X ¦ Y) <= log(2) + P(X != Y)*log(Card(S) - 1) | X in S, Y in S, Card(S) >= 2 | log(2) -> 0
chain_rule | Entropy({_BLOCK}) == Sum(Entropy(V(i) ¦ history(V(l), (l, 1, i - 1))), i) | {_EACH} | i - 1 -> i
sources | Sum(Information(V(i), Y), i) <= Information({_BLOCK}, Y) | {_EACH}, Independent(V(i)), Defined(Entropy(Y))
    | <= -> >=
block | Entropy({_BLOCK}) <= n*log(Card(S)) | V(i) in S, n in Naturals | n*log -> log
""",
)

_MASSES = "p(i) >= 0, q(i) > 0, Sum(p(i), i) == 1, Sum(q(i), i) == 1"
_K, _L = "Sum(xlogy(p(i), p(i)/q(i)), i)", "Sum(Abs(q(i) - p(i)), i)"
_A, _B = "Sum(p(i)*f(i), i)", "Sum(q(i)*f(i), i)"

test_divergences = step_test(
    "finite set S; for i in S; function p(i), q(i), f(i); real set A",
    f"""
pinsker | {_L} <= sqrt(2*{_K}) | {_MASSES} | 2* -> 1*
chi_square | {_K} <= Sum(p(i)**2/q(i), i) - 1 | {_MASSES} | <= -> >=
hellinger | {_L}**2 <= 4*Sum((sqrt(p(i)) - sqrt(q(i)))**2, i) | {_MASSES} | 4* -> 1*
bounded | Sum(p(i)*f(i), i) <= Sum(q(i)*f(i), i) + b*{_L}/2 | {_MASSES}, 0 <= f(i) <= b | /2 -> /4
coins | {_K} >= xlogy({_A}, {_A}/{_B}) + xlogy(1 - {_A}, (1 - {_A})/(1 - {_B})) | {_MASSES}, 0 <= f(i) <= 1,
    0 < {_A} < 1, 0 < {_B} < 1 | >= -> <=
donsker_varadhan | t*Sum(p(i)*f(i), i) <= {_K} + log(Sum(q(i)*exp(t*f(i)), i)) | {_MASSES} | t*Sum -> 2*t*Sum
""",
)

test_named_laws = step_test(
    "random X, Y, Z(i); function a(i); for i from 1 to n",
    """
poisson | P(X + Y >= 1) == 1 - exp(-m - b) | Follows(X, Poisson(m)), Follows(Y, Poisson(b)), Independent(X, Y) | >= -> >
geometric | P(X > k) == (1 - p)**k | Follows(X, Geometric(p)), k in Naturals0 | > -> >=
no_memory | P(X > s + t ¦ X > s) == exp(-r*t) | Follows(X, Exponential(r)), s >= 0, t >= 0 | r*t -> r*s
combination | P(Sum(a(i)*Z(i), i) >= t) <= exp(-t**2/2) | Follows(Z(i), Gaussian(0, 1)), Independent(Z(i)), t >= 0,
    Sum(a(i)**2, i) == 1 | t**2/2 -> t**2
density | P(X > t) == 1 - t**2 | HasDensity(X, Lambda(x, 2*x), Lambda(x, 0 <= x <= 1)), 0 <= t <= 1 | t**2 -> t
masses | E(X) == (n + 1)/2 | X in Integers, 1 <= X <= n, ForAll(P(X == k) == 1/n, (k, 1, n)), n in Naturals | + 1 -> - 1
sign | E(exp(t*X)) == cosh(t) | X**2 == 1, E(X) == 0 | cosh -> sinh
""",
)


def _follows(statement):
    claim = read_sequent(statement, let="random A, B, C, D", where="Defined(Entropy(A, B, C, D))")
    reasoner = Reasoner(Shared(tactics_for, lambda _: pytest.fail("no lemma is needed")))
    reasoner.add(Fact.assumed(*claim.hypotheses))
    try:
        fact = by_shannon(reasoner, claim.conclusion)
    except NoAnswer:
        return False
    return fact is not None and fact.theorem() is not None


@pytest.mark.parametrize("seed", range(3))
def test_a_sum_of_informations_is_not_negative_however_it_is_written(seed):
    rng, terms = random.Random(seed), []
    lists = [", ".join(names) for size in (1, 2) for names in combinations("ABCD", size)]
    for _ in range(3):
        (x, y, z), weight = rng.sample(lists, 3), rng.randint(1, 5)
        terms.append(f"{weight}*(Entropy({x} | {z}) - Entropy({x} | {z}, {y}))")
    total = " + ".join([*terms, "Entropy(A | B, C, D)"])
    assert _follows(f"{total} >= 0")
    assert not _follows(f"{total} <= 0")


def test_the_inequality_of_ingleton_is_not_one_of_shannons():
    right = "Information(A, B | C) + Information(A, B | D) + Information(C, D)"
    assert not _follows(f"Information(A, B) <= {right}")
    assert _follows(f"Information(A, B) <= {right} + Entropy(C | D) + Entropy(D)")
