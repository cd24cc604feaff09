"""Steps about unknown sequences are proved with no outline. Each has a twin, with one slip, that is not."""

from random import Random

import pytest

import asymptotix as ax
from asymptotix.search.tasks import attempt
from tests.search.stated import outline_of
from tests.search.steps import step_test

LET = "vector u, x(t), g(t); sequence a, b, w; function h(i, j), f(u); finite set S; random X(t)"

STEPS = """
a factor | Sum(c*a(i)/n, (i, 1, n)) == c/n*Sum(a(j), (j, 1, n)) | n >= 1 | c/n -> c
a split | Sum(a(i), (i, 1, n)) == Sum(a(i), (i, 1, m)) + Sum(a(i), (i, m + 1, n)) | 1 <= m <= n | m + 1 -> m
a shift | Sum(i*a(i + 1), (i, 0, n - 1)) == Sum((i - 1)*a(i), (i, 1, n)) | n >= 1 | (i - 1) -> i
a reversal | Sum(q**(n - i)*a(i), (i, 0, n)) == Sum(q**j*a(n - j), (j, 0, n)) | n >= 0, q > 0 | a(n - j) -> a(j)
a triangle | Sum(Sum(h(i, j), (j, 1, i)), (i, 1, n)) == Sum(Sum(h(i, j), (i, j, n)), (j, 1, n)) | n >= 1
    | (i, j, n) -> (i, j + 1, n)
a count | Sum(Sum(a(j), (j, 1, i)), (i, 1, n)) == Sum((n - j + 1)*a(j), (j, 1, n)) | n >= 1 | j + 1 -> j
a threshold | Sum(a(i)*Indicator(i <= k), (i, 1, n)) == Sum(a(i), (i, 1, k)) | 1 <= k <= n | i <= k -> i < k
one left out | Sum(a(i), (i, 1, n)) == a(k) + Sum(a(i), (i, 1, n), i != k) | k in Integers, 1 <= k <= n | a(k) -> a(1)
by parts | Sum((a(t) - a(t + 1))*w(t), (t, 1, n))
    == a(1)*w(1) - a(n + 1)*w(n) + Sum(a(t)*(w(t) - w(t - 1)), (t, 2, n)) | n >= 1 | (t, 2, n) -> (t, 1, n)
logarithms | Sum(log(w(t + 1)/w(t)), (t, 1, n)) == log(w(n + 1)/w(1)) | n >= 1, ForAll(w(t) > 0, (t, 1, n + 1))
    | w(n + 1) -> w(n)
a likelihood | Product(p**a(i)*(1 - p), (i, 1, n)) == p**Sum(a(i), (i, 1, n))*(1 - p)**n | 0 < p < 1, n >= 1
    | **n -> **2
a finite set | Sum(2*a(i) + 1, (i, S)) == 2*Sum(a(i), (i, S)) + Card(S) | | Card(S) -> 1
a definition | log(Sum(w(i), (i, 1, n))) == log(Sum(exp(a(i)), (i, 1, n))) | n >= 1, ForAll(w(i) == exp(a(i)), i)
    | exp(a(i)) -> exp(b(i))
vectors | Sum(x(t + 1) - x(t), (t, 1, n)) == x(n + 1) - x(1) | n >= 1 | x(n + 1) -> x(n)
a mean | E(Sum(X(t + 1) - X(t), (t, 1, n))) == E(X(n + 1)) - E(X(1)) | n >= 1, ForAll(Integrable(X(t)), t)
    | X(1) -> X(2)
maxima | Max(a(i) + b(i), (i, 1, n)) <= Max(a(i), (i, 1, n)) + Max(b(i), (i, 1, n)) | n >= 1 | <= -> ==
minima | Sum(Min(h(t, i), (i, 1, m)), (t, 1, n)) <= Min(Sum(h(t, i), (t, 1, n)), (i, 1, m)) | m >= 1, n >= 1 | <= -> >=
a bound on the terms | sqrt(Sum(a(i)**2, (i, 1, n))) <= sqrt(n)*c | n >= 1, ForAll(Abs(a(i)) <= c, (i, 1, n))
    | sqrt(n) -> 1
a potential | Sum(a(t), (t, 1, n)) <= w(1) + n*c
    | n >= 1, ForAll(w(t) >= 0, t), ForAll(w(t + 1) <= w(t) - a(t) + c, (t, 1, n)) | n*c -> c
an average | f(Sum(x(t), (t, 1, n))/n) <= Sum(f(x(t)), (t, 1, n))/n | n >= 1, Convex(f) | <= -> >=
roots | Sum(sqrt(a(i)), (i, 1, n)) <= sqrt(n*c) | n >= 1, ForAll(a(i) >= 0, (i, 1, n)), Sum(a(i), (i, 1, n)) == c
    | n*c -> c
a contraction | a(n) <= q**n*a(0) | n in Naturals, 0 < q < 1, ForAll(a(t + 1) <= q*a(t), (t, 0, oo))
    | q**n -> q**(n + 1)
a product | 1 - Sum(a(i), (i, 1, n)) <= Product(1 - a(i), (i, 1, n)) | n >= 1, ForAll(0 <= a(i) <= 1, (i, 1, n))
    | <= -> ==
partial sums | Sum(a(i)/sqrt(Sum(a(j), (j, 1, i))), (i, 1, n)) <= 2*sqrt(Sum(a(i), (i, 1, n)))
    | n >= 1, a(1) > 0, ForAll(a(i) >= 0, (i, 1, n)) | 2*sqrt -> sqrt
a potential left over | Sum((a(t) - a(t + 1))/w(t), (t, 1, n)) <= c/w(n) | n >= 1,
    ForAll(0 <= a(t) <= c, (t, 1, n + 1)), ForAll(w(t) > 0, (t, 1, n)), ForAll(w(t + 1) <= w(t), (t, 1, n - 1))
    | c/w(n) -> c/w(1)
a history | a(n) <= c*exp(Sum(b(s), (s, 0, n - 1))) | n in Naturals, c >= 0, ForAll(b(t) >= 0, t),
    ForAll(a(t) <= c + Sum(b(s)*a(s), (s, 0, t - 1)), (t, 0, oo)) | (s, 0 -> (s, 1
a late start | a(n) <= 4*c/n | n in Naturals, c > 0, a(1) <= 4*c, ForAll(a(t) >= 0, t),
    ForAll(a(t + 1) <= (1 - 2/t)*a(t) + c/t**2, (t, 1, oo)) | c/n -> c/n**3
two steps | a(n) <= 2**n | n in Naturals, a(0) == 1, a(1) == 1, ForAll(a(t + 2) == a(t + 1) + a(t), (t, 0, oo))
    | 2**n -> n
a ratio | w(n + 1) <= w(1)*exp(-Sum(a(t), (t, 1, n)))
    | n >= 1, ForAll(w(t) > 0, t), ForAll(w(t + 1) <= w(t)*(1 - a(t)), (t, 1, n)) | <= -> >=
a sign handed on | Sum(a(i)/sqrt(w(i)), (i, 1, n)) <= 2*sqrt(w(n))
    | n >= 1, w(0) > 0, ForAll(a(i) >= 0, (i, 1, n)), ForAll(w(i) == w(i - 1) + a(i), (i, 1, n)) | 2*sqrt -> sqrt
shares | Sum(a(i)/Sum(a(j), (j, 0, i))**2, (i, 1, n)) <= 1/a(0) | n >= 1, ForAll(a(i) > 0, (i, 0, n)) | a(0) -> a(n)
the best iterate | Min(b(t), (t, 0, n - 1)) <= a(0)/n
    | n in Naturals, a(n) >= 0, ForAll(a(t + 1) <= a(t) - b(t), (t, 0, oo)) | Min -> Max
the last iterate | a(n) <= w(0)/n | n in Naturals, ForAll(a(t + 1) <= a(t), (t, 0, oo)), ForAll(w(t) >= 0, t),
    ForAll(a(t + 1) <= w(t) - w(t + 1), (t, 0, oo)) | a(n) -> a(1)
a named average | f(u) <= Sum(f(x(t)), (t, 1, n))/n | n >= 1, Convex(f), u == Sum(x(t), (t, 1, n))/n | <= -> >=
Hoelder | Sum(a(i)*b(i), (i, 1, n)) <= Sum(Abs(a(i))**3, (i, 1, n))**(1/3)*Sum(Abs(b(i))**(3/2), (i, 1, n))**(2/3)
    | n >= 1 | (1/3) -> (1/2)
powers on the simplex | Sum(w(i)**q, (i, 1, n)) <= n**(1 - q)
    | n >= 1, 0 < q < 1, ForAll(w(i) > 0, (i, 1, n)), Sum(w(i), (i, 1, n)) == 1 | 1 - q -> 1/2 - q
two means | Product(a(i), (i, 1, n)) <= (Sum(a(i), (i, 1, n))/n)**n | n >= 1, ForAll(a(i) > 0, (i, 1, n)) | <= -> >=
a given total | Sum(log(1 + a(i)), (i, 1, n)) <= n*log(1 + c/n)
    | n >= 1, ForAll(a(i) >= 0, (i, 1, n)), Sum(a(i), (i, 1, n)) <= c | n*log -> log
exponential weights | log(Sum(w(i)*exp(-a(i)), (i, 1, n))) <= Sum(w(i)*a(i)**2, (i, 1, n))/2 - Sum(w(i)*a(i), (i, 1, n))
    | n >= 1, ForAll(w(i) > 0 and a(i) >= 0, (i, 1, n)), Sum(w(i), (i, 1, n)) == 1 | /2 -> /9
a longer maximum | Max(a(i), (i, 1, n + 1)) == Max(Max(a(i), (i, 1, n)), a(n + 1)) | n in Naturals | a(n + 1) -> a(n)
a lemma by its shape | sqrt(Sum((2*a(i) + b(i))**2, (i, 1, n)))
    <= sqrt(Sum((2*a(i))**2, (i, 1, n))) + sqrt(Sum(b(i)**2, (i, 1, n))) | n >= 1 | <= -> ==
a lemma with bounds | log(Sum(w(i)*exp(-c*a(i)), (i, 1, n))) <= -c*Sum(w(i)*a(i), (i, 1, n)) + c**2/8
    | n >= 1, ForAll(w(i) >= 0 and 0 <= a(i) <= 1, (i, 1, n)), Sum(w(i), (i, 1, n)) == 1 | /8 -> /9
be the leader | Sum(h(t, a(t)), (t, 1, n)) <= Min(Sum(h(t, i), (t, 1, n)), (i, 1, m))
    | n >= 1, m in Naturals, ForAll(a(t) in ArgMin(Sum(h(s, i), (s, 1, t)), (i, 1, m)), (t, 1, n)) | a(t) -> a(1)
the best step size | r <= 2*sqrt(p*q) | p > 0, q > 0, ForAll(r <= p/s + s*q, s, s > 0) | 2*sqrt -> sqrt
"""

test_a_step_is_proved_and_its_twin_is_not = step_test(LET, STEPS)


def test_a_proof_names_its_method_and_not_its_bookkeeping():
    verdict = ax.check("Sum(a(t) - a(t + 1), (t, 1, n)) == a(1) - a(n + 1)", let=LET, where="n >= 1")
    assert "The claim follows from telescoping." in verdict.explain()


def test_an_open_claim_names_the_subgoal_that_resisted():
    where = "n in Naturals, a(1) == 1, ForAll(a(t + 1) == a(t) + 1/a(t), (t, 1, oo))"
    verdict = ax.check("a(n) <= 2*sqrt(n)", let="sequence a", where=where)
    assert "by induction on n, from k to k + 1, cannot show a(k + 1) <= 2*sqrt(k + 1)" in verdict.explain()


@pytest.mark.parametrize("seed", range(3))
def test_a_random_recurrence_has_its_exact_bound_and_no_smaller_one(seed):
    random = Random(seed)
    rate, push = f"({random.randint(1, 8)}/9)", random.randint(1, 5)
    where = f"n in Naturals, ForAll(a(t + 1) <= {rate}*a(t) + {push}, (t, 0, oo))"
    for factor in ("1", "9/10"):
        claim = f"a(n) <= {rate}**n*a(0) + {factor}*{push}*(1 - {rate}**n)/(1 - {rate})"
        outcome, _ = attempt(outline_of(claim, where, LET), 300)
        assert (outcome.status == "proved") == (factor == "1")
