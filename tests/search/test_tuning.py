"""Optima over a parameter, textbook bounds, and orders of sums and of unknown functions, all with no outline."""

import pytest

import asymptotix as ax
from asymptotix.search.orders import known, sums
from asymptotix.search.scalar import standard_bounds
from asymptotix.search.scalar.lemmas import lemma
from asymptotix.search.scalar.search import Prover
from tests.trusted.twins import rows

CLAIMS = """
a chosen point | proved | Sup(l*x - v*l**2/(2 - 2*l), l, 0 < l < 1) >= x**2/(2*(v + x)), where v > 0, x > 0
a point or an end | proved | Sup(l*t - l**2/2, l, 0 <= l <= b) >= Min(t**2, t*b)/2, where t > 0, b > 0
a minimum | proved | Minimum(a/h + h*b, h, h > 0) == 2*sqrt(a*b), where a > 0, b > 0
a wrong minimum | refuted | Minimum(a/h + h*b, h, h > 0) == sqrt(2*a*b), where a > 0, b > 0
a wrong supremum | refuted | Sup(l*t - l**2/2, l, l > 0) >= t**2, where t > 0
a defined function | refuted | let function h(u); h(x) >= x**2, where x >= 0, ForAll(h(u) == u*log(1 + u), u, u > -1)
a contraction | proved | (1 - 1/m)**T*F < 1, where m >= 2, F > 1, T >= m*log(F)
a binomial | proved | log(binomial(n, k)) <= k*log(n/k) + k, where 1 <= k <= n, n in Integers, k in Integers
conjugate exponents | proved | a*b <= a**p/p + b**q/q, where a > 0, b > 0, p > 1, 1/p + 1/q == 1
doubling | proved | Sum(sqrt(2**k*d), (k, 0, ceiling(log(T, 2)))) ≲ sqrt(d*T), where T >= 2, d >= 1
a slow factor | proved | Sum(sqrt(log(t/delta)/t), (t, 1, T)) ≲ sqrt(T*log(T/delta)), where T >= 1, 0 < delta <= 1/2
a tail | proved | Sum(k**(-a), (k, n, oo)) == Theta(n**(1 - a)) as n -> oo, where a > 1
a bounded function | proved | let sequence a; n*a(n) == O(1) as n -> oo, where ForAll(Abs(a(k)) <= 3/k, k, k >= 1)
a little order | proved | let sequence a; n*a(n) == o(1) as n -> oo, where a(n) == O(1/n**2)
defined steps | proved | let sequence h; Sum(h(t), (t, 1, T)) ≲ log(T), where T >= 2, ForAll(h(t) == 1/t, (t, 1, T))
"""


@pytest.mark.parametrize(("name", "status", "claim"), rows(CLAIMS))
def test_a_claim_is_settled_and_replays(name, status, claim):
    verdict = ax.check(claim)
    assert verdict.status == status, verdict.explain()
    assert ax.verify(verdict.certificate)[0].status == status


def test_each_standard_inequality_has_a_proof():
    tables = (*standard_bounds._TABLE.values(), *known._TABLE.values(), sums._LEMMAS)
    for statement, where in (entry for table in tables for entry in table):
        assert lemma(Prover().space(()), statement, where), statement
