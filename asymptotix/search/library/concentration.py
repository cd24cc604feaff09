"""Tails of sums of independent terms, all from one Chernoff bound."""

import re

from asymptotix.search.library.entry import ENTROPY, Entry

_FAMILY = "for i from 1 to n; random X(i); S = Sum(X(i), i)"
_BENNETT = f"{_FAMILY}; h(u) = (1 + u)*log(1 + u) - u"
_UNIT = "Independent(X(i)), 0 <= X(i) <= 1"
_CENTRED = "Independent(X(i)), E(X(i)) == 0, X(i) <= b, b > 0, Integrable(X(i)**2), Sum(E(X(i)**2), i) <= v, v > 0"


def _tails(name: str, title: str, statement: str, where: str, let: str, proof: str) -> dict[str, Entry]:
    """An upper tail, and the lower tail under the name with `_lower`. `[a|b]` is a in the one and b in the other."""
    return {
        name + suffix: Entry(
            title, *(re.sub(r"\[(.*?)\|(.*?)\]", choice, text) for text in (statement, where, let, proof))
        )
        for suffix, choice in (("", r"\1"), ("_lower", r"\2"))
    }


CONCENTRATION = {
    **_tails(
        "chernoff",
        "the Chernoff bound",
        "P(S [>=|<=] s) <= exp(Sum(c(i), i) - t*s)",
        "Independent(X(i)), E(exp(t*X(i))) <= exp(c(i)), t [>=|<=] 0",
        f"{_FAMILY}; function c(i)",
        """E(exp(t*S)) == Product(E(exp(t*X(i))), i) <= Product(exp(c(i)), i) == exp(Sum(c(i), i)) by independence
        P(S [>=|<=] s) <= exp(-t*s)*E(exp(t*S))""",
    ),
    "unit_mgf": Entry(
        "the bound on the moment generating function of a variable in [0, 1]",
        "E(exp(t*X)) <= 1 - E(X) + E(X)*exp(t) <= exp(E(X)*(exp(t) - 1))",
        "0 <= X <= 1",
        "random X",
    ),
    "hoeffding_lemma": Entry(
        "Hoeffding's lemma",
        "E(exp(t*X)) <= exp(t*E(X) + t**2*(b - a)**2/8)",
        "a <= X <= b, a < b",
        "random X",
        """let Y = (X - a)/(b - a); let u = t*(b - a)
        0 <= E(Y) <= 1
        E(exp(u*Y)) <= 1 - E(Y) + E(Y)*exp(u) <= exp(u*E(Y) + u**2/8) by unit_mgf(X = Y, t = u), coin_mgf
        E(exp(t*X)) == exp(t*a)*E(exp(u*Y)) <= exp(t*a)*exp(u*E(Y) + u**2/8)
        t*a + u*E(Y) == t*E(X)
        exp(t*a)*exp(u*E(Y) + u**2/8) == exp(t*E(X) + t**2*(b - a)**2/8)""",
    ),
    "coin_mgf": Entry("Hoeffding's lemma for a coin", "1 - p + p*exp(t) <= exp(t*p + t**2/8)", "0 <= p <= 1"),
    **_tails(
        "hoeffding",
        "Hoeffding's inequality",
        "P(S [>=|<=] mu [+|-] s) <= exp(-2*s**2/v)",
        "Independent(X(i)), a(i) <= X(i) <= b(i), a(i) < b(i), s >= 0, "
        "mu == Sum(E(X(i)), i), v == Sum((b(i) - a(i))**2, i), v > 0",
        f"{_FAMILY}; function a(i), b(i)",
        """let t = [|-]4*s/v; let c(i) = t*E(X(i)) + t**2*(b(i) - a(i))**2/8
        E(exp(t*X(i))) <= exp(c(i)) by hoeffding_lemma(X = X(i), t = t, a = a(i), b = b(i))
        Sum(c(i), i) == t*mu + t**2*v/8
        by chernoff[|_lower](X = X, t = t, c = c, s = mu [+|-] s)""",
    ),
    **_tails(
        "multiplicative",
        "the multiplicative Chernoff bound",
        "P(S [>=|<=] (1 [+|-] delta)*mu) <= exp(-mu*((1 [+|-] delta)*log(1 [+|-] delta) [-|+] delta)) "
        "<= exp(-mu*delta**2/[(2 + delta)|2])",
        f"{_UNIT}, mu == Sum(E(X(i)), i), 0 <= delta[| < 1]",
        _FAMILY,
        """let t = log(1 [+|-] delta); let c(i) = [|-]delta*E(X(i))
        E(exp(t*X(i))) <= exp(c(i)) by unit_mgf(X = X(i), t = t)
        Sum(c(i), i) == [|-]delta*mu
        0 <= Sum(E(X(i)), i)
        (1 [+|-] delta)*log(1 [+|-] delta) [-|+] delta >= delta**2/[(2 + delta)|2]
        by chernoff[|_lower](X = X, t = t, c = c, s = (1 [+|-] delta)*mu)""",
    ),
    **_tails(
        "relative_entropy",
        "the relative-entropy Chernoff bound",
        "P(S [>=|<=] n*p) <= exp(-n*KL(p, q))",
        f"{_UNIT}, E(X(i)) [<=|>=] q, n >= 0, 0 < [q <= p|p <= q] < 1",
        f"{_FAMILY}; {ENTROPY}",
        """let t = log(p*(1 - q)/(q*(1 - p))); let c(i) = log((1 - q)/(1 - p))
        t [>=|<=] 0
        E(exp(t*X(i))) <= 1 - E(X(i)) + E(X(i))*exp(t) <= exp(c(i)) by unit_mgf(X = X(i), t = t)
        by chernoff[|_lower](X = X, t = t, c = c, s = n*p)""",
    ),
    "bennett_mgf": Entry(
        "Bennett's bound on the moment generating function",
        "E(exp(t*X)) <= exp(E(X**2)*(exp(t*b) - 1 - t*b)/b**2)",
        "E(X) == 0, X <= b, b > 0, t >= 0, Integrable(X**2)",
        "random X",
        """let k = (exp(t*b) - 1 - t*b)/b**2
        exp(t*X) <= 1 + t*X + k*X**2 by quadratic_bound(x = X)
        E(exp(t*X)) <= 1 + t*E(X) + k*E(X**2) == 1 + k*E(X**2) <= exp(k*E(X**2))""",
    ),
    "quadratic_bound": Entry(
        "the quadratic bound on the exponential",
        "exp(t*x) <= 1 + t*x + (exp(t*b) - 1 - t*b)/b**2*x**2",
        "x <= b, b > 0, t >= 0",
        "k(y) = (exp(t*y) - 1 - t*y)/y**2",
        """Implies(x <= 0, exp(t*x) - 1 - t*x <= t**2/2*x**2)
        t**2/2 <= k(b)
        Implies(x > 0, k(x) <= k(b))""",
    ),
    "bennett": Entry(
        "Bennett's inequality",
        "P(S >= s) <= exp(-v/b**2*h(b*s/v))",
        f"{_CENTRED}, s >= 0",
        _BENNETT,
        """let t = log(1 + b*s/v)/b; let k = (exp(t*b) - 1 - t*b)/b**2; let c(i) = k*E(X(i)**2)
        t >= 0 and k >= 0
        E(exp(t*X(i))) <= exp(c(i)) by bennett_mgf(X = X(i), t = t)
        Sum(c(i), i) == k*Sum(E(X(i)**2), i) <= k*v
        P(S >= s) <= exp(Sum(c(i), i) - t*s) <= exp(k*v - t*s) == exp(-v/b**2*h(b*s/v)) by chernoff""",
    ),
    "bernstein": Entry(
        "Bernstein's inequality",
        "P(S >= s) <= exp(-s**2/(2*v + 2*b*s/3))",
        f"{_CENTRED}, s >= 0",
        _BENNETT,
        """ForAll(h(u) >= u**2/(2 + 2*u/3), u, u >= 0)
        h(b*s/v) >= (b*s/v)**2/(2 + 2*(b*s/v)/3) at b*s/v
        v/b**2*h(b*s/v) >= s**2/(2*v + 2*b*s/3)
        P(S >= s) <= exp(-v/b**2*h(b*s/v)) <= exp(-s**2/(2*v + 2*b*s/3)) by bennett""",
    ),
}
