"""Inequalities about one variable, a few vectors or one sum."""

from asymptotix.search.library.entry import ENTROPY, Entry

ELEMENTARY = {
    "markov": Entry("Markov's inequality", "P(X >= a) <= E(X)/a", "X >= 0, Integrable(X), a > 0", "random X"),
    "chebyshev": Entry(
        "Chebyshev's inequality", "P(Abs(X - E(X)) >= a) <= Var(X)/a**2", "Integrable(X**2), a > 0", "random X"
    ),
    "paley_zygmund": Entry(
        "the Paley-Zygmund inequality",
        "P(X >= theta*E(X)) >= (1 - theta)**2*E(X)**2/E(X**2)",
        "X >= 0, Integrable(X**2), E(X**2) > 0, 0 <= theta <= 1",
        "random X; large = Indicator(X >= theta*E(X))",
        """0 <= (1 - theta)*E(X) <= E(X*large)
        E(X*large)**2 <= E(X**2)*E(large) by cauchy_schwarz""",
    ),
    "mean_square": Entry(
        "Jensen's inequality", "E(X) <= sqrt(E(X**2))", "Integrable(X**2)", "random X", "E(X)**2 <= E(X**2)"
    ),
    "single_term": Entry(
        "the signs of the other terms",
        "a(j) <= Sum(a(i), i)",
        "a(i) >= 0, j in Integers, m <= j <= n",
        "for i from m to n; function a(i)",
        "a(j) == Sum(Indicator(i == j)*a(i), i) <= Sum(a(i), i) by one_term",
    ),
    "union_bound": Entry(
        "the union bound",
        "P(Exists(A(i), i)) <= Sum(P(A(i)), i)",
        "",
        "for i from 1 to n; event A(i)",
        """let for j from 1 to n
        Indicator(A(j)) <= Sum(Indicator(A(i)), i)
        P(Exists(A(i), i)) <= E(Sum(Indicator(A(i)), i))""",
    ),
    "union_bound_range": Entry(
        "the union bound",
        "P(Exists(A(i), i)) <= Sum(P(A(i)), i)",
        "",
        "for i from m to n; event A(i)",
        """let for j from m to n
        Indicator(A(j)) <= Sum(Indicator(A(i)), i)
        P(Exists(A(i), i)) <= E(Sum(Indicator(A(i)), i))""",
    ),
    "union_bound_set": Entry(
        "the union bound",
        "P(Exists(A(i), i)) <= Sum(P(A(i)), i)",
        "",
        "finite set N; for i in N; event A(i)",
        """let for j in N
        Indicator(A(j)) == Sum(Indicator(i == j)*Indicator(A(i)), i) <= Sum(Indicator(A(i)), i) by one_member
        P(Exists(A(i), i)) <= E(Sum(Indicator(A(i)), i))""",
    ),
    "triangle": Entry(
        "the triangle inequality",
        "norm(a*u + b*v) <= Abs(a)*norm(u) + Abs(b)*norm(v)",
        "",
        "vector u, v",
        """dot(a*u, b*v) <= norm(a*u)*norm(b*v)
        norm(a*u + b*v)**2 == norm(a*u)**2 + 2*dot(a*u, b*v) + norm(b*v)**2 <= (norm(a*u) + norm(b*v))**2
        norm(a*u + b*v) <= norm(a*u) + norm(b*v)
        norm(a*u) == Abs(a)*norm(u) and norm(b*v) == Abs(b)*norm(v)""",
    ),
    "between": Entry(
        "convexity along a line",
        "u + b*v in K",
        "Convex(K), u + a*v in K, u + c*v in K, a <= b <= c",
        "vector u, v; set K",
        """Implies(a < c, u + b*v in K) at u + c*v, u + a*v, (b - a)/(c - a)
        Implies(a >= c, b == a and u + b*v in K)""",
    ),
    "pinsker": Entry("Pinsker's inequality", "KL(p, q) >= 2*(p - q)**2", "0 <= p <= 1, 0 < q < 1", ENTROPY),
    "pinsker_densities": Entry(
        "Pinsker's inequality",
        "Integral(Abs(p(x) - q(x)), x)**2 <= 2*Integral(xlogy(p(x), p(x)/q(x)), x)",
        "p(x) >= 0, q(x) > 0, Integral(p(x), x) == 1, Integral(q(x), x) == 1, Integrable(xlogy(p(x), p(x)/q(x)), x)",
        "measure mu; for x in mu; function p(x), q(x)",
        """let h = xlogy(p(x), p(x)/q(x)) - p(x) + q(x)
        Implies(r >= 0, 0 <= (r - 1)**2 <= (2*r + 4)/3*(xlogy(r, r) - r + 1))
        Integral(Abs(p(x) - q(x)), x)**2 <= Integral((2*p(x) + 4*q(x))/3, x)*Integral(h, x) by cauchy_schwarz""",
    ),
    "mills_ratio": Entry(
        "the bounds on Mills' ratio",
        "x/(1 + x**2)*exp(-x**2/2)/sqrt(2*pi) < erfc(x/sqrt(2))/2 < exp(-x**2/2)/(x*sqrt(2*pi))",
        "x > 0",
    ),
    "stirling": Entry(
        "Stirling's bounds",
        "sqrt(2*pi*n)*(n/E)**n*exp(1/(12*n + 1)) < factorial(n) < sqrt(2*pi*n)*(n/E)**n*exp(1/(12*n))",
        "n in Naturals",
    ),
}
