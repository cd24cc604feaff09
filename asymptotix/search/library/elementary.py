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
    "centred_square": Entry(
        "independence",
        "E(Sum(X(i), i)**2) == Sum(E(X(i)**2), i)",
        "Independent(X(i)), Integrable(X(i)**2), E(X(i)) == 0",
        "for i from m to n; random X(i)",
        """let for j from m to n; let row(i) = Sum(X(i)*X(j), j)
        Implies(i != j, E(X(i)*X(j)) == E(X(i))*E(X(j))) by independence
        E(X(i)*X(j)) == Indicator(j == i)*E(X(i)**2)
        E(row(i)) == Sum(E(X(i)*X(j)), j) by exchange
        Sum(E(X(i)*X(j)), j) == Sum(Indicator(j == i)*E(X(i)**2), j) == E(X(i)**2)
        E(row(i)) == E(X(i)**2)
        E(Sum(row(i), i)) == Sum(E(row(i)), i) by exchange
        Sum(E(row(i)), i) == Sum(E(X(i)**2), i)
        Sum(X(i), i)**2 == Sum(row(i), i)
        E(Sum(X(i), i)**2) == E(Sum(row(i), i))""",
    ),
    "square_of_sum": Entry(
        "independence",
        "E((k*Sum(X(i), i) + c)**2) == k**2*Sum(Var(X(i)), i) + (k*Sum(E(X(i)), i) + c)**2",
        "Independent(X(i)), Integrable(Y(i)**2), Integrable(X(i))",
        "for i from m to n; random X(i); Y(i) = X(i) - E(X(i))",
        """let T = Sum(Y(i), i); let b = k*Sum(E(X(i)), i) + c
        E(Y(i)) == 0
        E(T) == 0
        E(T**2) == Sum(Var(X(i)), i) by centred_square(X(i) = Y(i))
        (k*Sum(X(i), i) + c)**2 == k**2*T**2 + 2*k*b*T + b**2
        E(k**2*T**2 + 2*k*b*T + b**2) == k**2*E(T**2) + 2*k*b*E(T) + b**2
        E((k*Sum(X(i), i) + c)**2) == E(k**2*T**2 + 2*k*b*T + b**2)""",
    ),
    "coordinates": Entry(
        "the coordinates",
        "dot(u, v) == Sum(u[i]*v[i], (i, 1, d))",
        "",
        "vector u, v in R^d",
        "dot(u, v) == Sum(dot(u, basis(i))*dot(v, basis(i)), (i, 1, d)) by parseval",
    ),
    "length": Entry(
        "the coordinates",
        "norm(u)**2 == Sum(u[i]**2, (i, 1, d)) and norm(u) == sqrt(Sum(u[i]**2, (i, 1, d)))",
        "",
        "vector u in R^d",
        "norm(u)**2 == dot(u, u) == Sum(u[i]*u[i], (i, 1, d)) == Sum(u[i]**2, (i, 1, d)) by coordinates(v = u)",
    ),
    "ball_support": Entry(
        "the Cauchy-Schwarz inequality",
        "S == c*norm(v)",
        "c >= 0",
        "vector v, w; S = Sup(dot(w, v), w, norm(w) <= c)",
        """ForAll(dot(w, v) <= c*norm(v), w, norm(w) <= c)
        0 <= S <= c*norm(v) at 0
        Implies(norm(v) > 0, norm(c/norm(v)*v) <= c and dot(c/norm(v)*v, v) == c*norm(v))
        Implies(norm(v) > 0, dot(c/norm(v)*v, v) <= S) at c/norm(v)*v""",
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
        P(Exists(A(i), i)) <= E(Sum(Indicator(A(i)), i))
        by exchange""",
    ),
    "union_bound_range": Entry(
        "the union bound",
        "P(Exists(A(i), i)) <= Sum(P(A(i)), i)",
        "",
        "for i from m to n; event A(i)",
        """let for j from m to n
        Indicator(A(j)) <= Sum(Indicator(A(i)), i)
        P(Exists(A(i), i)) <= E(Sum(Indicator(A(i)), i))
        by exchange""",
    ),
    "union_bound_set": Entry(
        "the union bound",
        "P(Exists(A(i), i)) <= Sum(P(A(i)), i)",
        "",
        "finite set N; for i in N; event A(i)",
        """let for j in N
        Indicator(A(j)) == Sum(Indicator(i == j)*Indicator(A(i)), i) <= Sum(Indicator(A(i)), i) by one_member
        P(Exists(A(i), i)) <= E(Sum(Indicator(A(i)), i))
        by exchange""",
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
