"""Second moments: of one variable, and of a sum of independent ones."""

from asymptotix.search.library.entry import Entry

_SQUARE = "Integrable(X**2)"
_FAMILY = "for i from m to n; random X(i), Z; function a(i), v(i); S = Sum(X(i), i)"
_TERMS = (
    "ForAll(Integrable(X(i)**2) and E(X(i)) == a(i) and Var(X(i)) == v(i), i), Independent(X(i)), "
    "Sum(a(i), i) == M, Sum(v(i), i) == V, Z == S + c"
)

MOMENTS = {
    "mean_of_combination": Entry(
        "linearity",
        "E(Z) == a*E(X) + b*E(Y) + c",
        "Z == a*X + b*Y + c, Integrable(X), Integrable(Y)",
        "random X, Y, Z",
        "E(Z) == E(a*X + b*Y + c) == a*E(X) + b*E(Y) + c",
    ),
    "first_moment": Entry("the finite second moment", "Integrable(X)", _SQUARE, "random X"),
    "nonnegative_square": Entry("monotonicity", "E(X**2) >= 0", "Integrable(X**2)", "random X", ""),
    "share_of_total": Entry(
        "the signs of the other terms",
        "X(j) <= c",
        "X(i) >= 0, Sum(X(i), i) <= c, j in Integers, m <= j <= n",
        "for i from m to n; random X(i)",
        "X(j) <= Sum(X(i), i) by single_term(a(i) = X(i))",
    ),
    "variance_about": Entry(
        "the formula for the variance",
        "Var(X) == E((X - c)**2) - (E(X) - c)**2",
        "Integrable((X - c)**2)",
        "random X",
        """let D = X - c; let e = E(X) - c
        Integrable(D) by first_moment(X = D)
        E(X) == 1*E(D) + 0*E(D) + c by mean_of_combination(Z = X, X = D, Y = D, a = 1, b = 0, c = c)
        let Q = (X - E(X))**2
        E(Q) == E(D**2) - 2*e*E(D) + e**2 by mean_of_combination(Z = Q, X = D**2, Y = D, a = 1, b = -2*e, c = e**2)""",
    ),
    "moments_of_affine": Entry(
        "linearity",
        "Integrable(Y**2) and E(Y) == a and Var(Y) == v",
        "Integrable((X - E(X))**2), Integrable(X), Y == k*X + c, k*E(X) + c == a, k**2*Var(X) == v",
        "random X, Y",
        """E(Y) == k*E(X) + c
        (Y - E(Y))**2 == k**2*(X - E(X))**2
        Var(Y) == k**2*Var(X)
        by mean_of_combination(Z = Y**2, X = (Y - E(Y))**2, Y = Y, a = 1, b = 2*E(Y), c = -E(Y)**2)""",
    ),
    "second_moment_of_sum": Entry(
        "independence",
        "E(Z**2) == V + (M + c)**2",
        _TERMS,
        _FAMILY,
        """E((1*S + c)**2) == Sum(Var(X(i)), i) + (Sum(E(X(i)), i) + c)**2 by square_of_sum(k = 1)
        Sum(Var(X(i)), i) == Sum(v(i), i) and Sum(E(X(i)), i) == Sum(a(i), i)
        Z**2 == (S + c)**2
        E(Z**2) == E((S + c)**2)""",
    ),
    "variance_of_sum": Entry(
        "independence",
        "Var(Z) == V",
        _TERMS,
        _FAMILY,
        """E(S) == Sum(E(X(i)), i) == Sum(a(i), i)
        E(Z) == E(S) + c
        E((Z - E(Z))**2) == V + (M + (c - E(Z)))**2 by second_moment_of_sum(Z = Z - E(Z), c = c - E(Z))""",
    ),
    "popoviciu": Entry(
        "Popoviciu's inequality",
        "Var(X) <= (E(X) - a)*(b - E(X)) <= (b - a)**2/4 and Var(X) <= (b - a)**2/4",
        "a <= X <= b",
        "random X",
        """X**2 <= (a + b)*X - a*b
        E(X**2) <= (a + b)*E(X) - a*b
        Var(X) == E(X**2) - E(X)**2""",
    ),
    "markov_for_event": Entry(
        "Markov's inequality",
        "P(U) <= E(X)/a",
        "a > 0, Integrable(X), X >= 0, Implies(U, X >= a)",
        "event U; random X",
        "a*Indicator(U) <= X\na*P(U) <= E(X)",
    ),
    "cantelli": Entry(
        "Cantelli's inequality",
        "P(U) <= Var(X)/(Var(X) + a**2)",
        "a > 0, Integrable(D**2), Integrable(X), k**2 == 1, Implies(U, k*D >= a)",
        "event U; random X; D = X - E(X)",
        """let u = Var(X)/a; let Q = (k*D + u)**2
        Var(X) >= 0 and u >= 0 and (a + u)**2 > 0 and E(D) == 0
        Implies(U, (a + u)**2 <= (k*D + u)**2)
        E(Q) == Var(X) + 2*k*u*E(D) + u**2 by mean_of_combination(Z = Q, X = D**2, Y = D, a = 1, b = 2*k*u, c = u**2)
        2*k*u*E(D) == 0
        E(Q) == Var(X) + u**2
        P(U) <= E(Q)/(a + u)**2 by markov_for_event(X = Q, a = (a + u)**2)
        E(Q)/(a + u)**2 == Var(X)/(Var(X) + a**2) by best_shift(q = E(Q), v = Var(X))""",
    ),
    "best_shift": Entry("the best shift", "q/(a + v/a)**2 == v/(v + a**2)", "q == v + (v/a)**2, v >= 0, a > 0"),
    "dominated": Entry("monotonicity", "E(X) <= E(Y)", "Abs(X) <= Y, Integrable(Y)", "random X, Y", "-Y <= X <= Y"),
    "higher_power": Entry("the order of powers", "x**k <= x**p/a**(p - k)", "0 < a <= x, k <= p"),
    "truncated_moment": Entry(
        "Markov's inequality",
        "E(Y) <= E(X**p)/a**(p - k)",
        "Y == X**k*Indicator(U), Implies(U, X >= a), Integrable(X**p), X >= 0, a > 0, 0 < k <= p",
        "event U; random X, Y",
        """Implies(U, X**k <= X**p/a**(p - k)) by higher_power(x = X)
        0 <= Y <= X**p/a**(p - k)
        E(Y) <= E(X**p/a**(p - k)) by dominated(X = Y, Y = X**p/a**(p - k))""",
    ),
    "on_good_event": Entry(
        "splitting on the event",
        "E(X) <= a*P(U) + b*(1 - P(U)) and 0 <= P(U) <= 1",
        "Implies(U, X <= a), Implies(not U, X <= b), Integrable(X)",
        "event U; random X",
        "X <= (a - b)*Indicator(U) + b\nE(X) <= (a - b)*P(U) + b",
    ),
    "mean_of_count": Entry(
        "counting the levels",
        "Sum(P(A(i)), i) == E(X) - m + 1",
        "X in Integers, m - 1 <= X <= n, Implies(A(i), i <= X), Implies(i <= X, A(i))",
        "for i from m to n; random X; event A(i); c(i) = Indicator(A(i))",
        """ForAll(c(j) == 1, (j, m, X)) and ForAll(c(j) == 0, (j, X + 1, n))
        Sum(c(i), (i, m, X)) == X - m + 1 and Sum(c(i), (i, X + 1, n)) == 0
        Sum(c(i), i) == Sum(c(i), (i, m, X)) + Sum(c(i), (i, X + 1, n)) == X - m + 1
        Sum(c(i), i) == X - m + 1
        Sum(P(A(i)), i) == E(Sum(c(i), i)) == E(X - m + 1) by exchange""",
    ),
    "mean_of_unbounded_count": Entry(
        "counting the levels",
        "E(Sum(c(i), (i, m, oo))) == E(X) - m + 1",
        "X in Integers, m - 1 <= X, Integrable(X), "
        "ForAll(Implies(A(i), i <= X) and Implies(i <= X, A(i)), i, i in Integers and m <= i)",
        "random X; event A(i); c(i) = Indicator(A(i))",
        """ForAll(c(j) == 1, (j, m, X)) and ForAll(c(j) == 0, j, j in Integers and X + 1 <= j)
        Sum(c(i), (i, m, X)) == X - m + 1 and Sum(c(i), (i, X + 1, oo)) == 0
        Sum(c(i), (i, m, oo)) == Sum(c(i), (i, m, X)) + Sum(c(i), (i, X + 1, oo))
        Sum(c(i), (i, m, oo)) == X - m + 1
        E(Sum(c(i), (i, m, oo))) == E(X - m + 1)""",
    ),
    "known_total": Entry(
        "the signs of the other terms",
        "ForAll(X(j) <= T, j)",
        "X(i) >= 0, Sum(X(i), i) <= T",
        "for i from m to n; for j from m to n; random X(i)",
        "X(j) <= Sum(X(i), i)",
    ),
}
