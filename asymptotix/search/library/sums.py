"""Inequalities between finite sums that no comparison of the terms gives."""

from asymptotix.search.library.entry import Entry

_TERMS = "for i from m to n; function a(i), b(i)"

SUMS = {
    "power_sum": Entry(
        "the superadditivity of powers",
        "Sum(a(i)**r, i) <= Sum(a(i), i)**r",
        "a(i) >= 0, r > 1",
        _TERMS,
        """let for j from m to n; let S = Sum(a(j), j)
        a(i) <= S
        a(i)**(r - 1) <= S**(r - 1)
        a(i)**r == a(i)*a(i)**(r - 1) <= a(i)*S**(r - 1)
        S >= 0
        Sum(a(i)**r, i) <= S*S**(r - 1) == S**r""",
    ),
    "p_norms": Entry(
        "the order of the p-norms",
        "Sum(a(i)**q, i)**(1/q) <= Sum(a(i)**p, i)**(1/p)",
        "a(i) >= 0, 0 < p <= q",
        _TERMS,
        """let S = Sum(a(i)**p, i)
        S >= 0 and Sum(a(i)**q, i) >= 0
        Implies(p < q, Sum(a(i)**q, i) == Sum((a(i)**p)**(q/p), i) <= S**(q/p)) by power_sum(a(i) = a(i)**p, r = q/p)
        Implies(p >= q, p == q and Sum(a(i)**q, i) == S and S == S**(q/p))
        Sum(a(i)**q, i) <= S**(q/p)
        Sum(a(i)**q, i)**(1/q) <= (S**(q/p))**(1/q) == S**(1/p)""",
    ),
    "minkowski": Entry(
        "Minkowski's inequality",
        "sqrt(Sum((a(i) + b(i))**2, i)) <= sqrt(Sum(a(i)**2, i)) + sqrt(Sum(b(i)**2, i))",
        "",
        _TERMS,
        """Sum(a(i)**2, i) >= 0 and Sum(b(i)**2, i) >= 0 and Sum((a(i) + b(i))**2, i) >= 0
        Sum(a(i)*b(i), i) <= sqrt(Sum(a(i)**2, i))*sqrt(Sum(b(i)**2, i))
        Sum((a(i) + b(i))**2, i) == Sum(a(i)**2, i) + 2*Sum(a(i)*b(i), i) + Sum(b(i)**2, i)""",
    ),
    "weighted_hoeffding": Entry(
        "Hoeffding's lemma",
        "0 < M and M <= exp(t*Sum(p(i)*x(i), i) + t**2*(b - a)**2/8) "
        "and log(M) <= t*Sum(p(i)*x(i), i) + t**2*(b - a)**2/8",
        "p(i) >= 0, Sum(p(i), i) == 1, a <= x(i), x(i) <= b, a < b",
        "for i from m to n; function p(i), x(i); M = Sum(p(i)*exp(t*x(i)), i)",
        """let y(i) = (x(i) - a)/(b - a); let u = t*(b - a); let mu = Sum(p(i)*y(i), i)
        0 <= y(i) <= 1
        exp(u*y(i)) <= 1 - y(i) + y(i)*exp(u) by chord(z = y(i), t = u)
        exp(t*x(i)) == exp(t*a)*exp(u*y(i)) <= exp(t*a)*(1 - y(i) + y(i)*exp(u))
        0 <= mu <= 1
        M <= exp(t*a)*(1 - mu + mu*exp(u))
        1 - mu + mu*exp(u) <= exp(u*mu + u**2/8) by coin_mgf(p = mu, t = u)
        t*a + u*mu == t*Sum(p(i)*x(i), i)
        t*a + u*mu + u**2/8 == t*Sum(p(i)*x(i), i) + t**2*(b - a)**2/8
        exp(t*a)*(1 - mu + mu*exp(u)) <= exp(t*a)*exp(u*mu + u**2/8) == exp(t*a + u*mu + u**2/8)
        exp(t*a + u*mu + u**2/8) == exp(t*Sum(p(i)*x(i), i) + t**2*(b - a)**2/8)
        0 < exp(Sum(p(i)*(t*x(i)), i)) <= M""",
    ),
    "double_average": Entry(
        "the bound of an average by the maximum",
        "Sum(Sum(a(i, j), j), i) <= m*n*S",
        "m >= 1, n >= 1",
        "for i from 1 to m; for j from 1 to n; function a(i, j); "
        "R(i) = Max(a(i, j), (j, 1, n)); S = Max(R(i), (i, 1, m))",
        """a(i, j) <= R(i) <= S
        Sum(a(i, j), j) <= n*S""",
    ),
    "chord": Entry("the convexity of the exponential", "exp(t*z) <= 1 - z + z*exp(t)", "0 <= z <= 1"),
}
