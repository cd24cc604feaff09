"""Sums of independent variables, one term at a time: fourth moments, squares of vectors, and McDiarmid's inequality."""

from asymptotix.search.library.entry import Entry

_ROUNDS = "(k, m - 1, n - 1)"
_FAMILY = "for i from m to n; {0} X(i), Z; S(k) = Sum(X(i), (i, m, k))"
_PARTS = f"""ForAll(S(k + 1) == S(k) + X(k + 1), {_ROUNDS})
ForAll(Independent(X(k + 1), S(k)), {_ROUNDS}) by grouping"""
_MOMENTS = "E(S({0})) == 0 and E(S({0})**2) == V({0}) and E(S({0})**4) == 3*V({0})**2 + W({0})".format
_PAIR = "random vector X, Y; vector x, y; function g(x), h(x, y)"
_SHIFTED = "ForAll(E(exp(t*f(u + {0}))) <= exp(t*E(f(u + {0})) + t**2*{1}/8), u)".format
_IS_BOUNDED = "ForAll(Abs(f(u)) <= B and Abs(a({0}u)) <= B, u)".format
_DIFFERENCES = (
    f"Independent(X(i)), m - 1 <= n, {_IS_BOUNDED('i, ')}, ForAll(Abs(f(u)) <= B, u), "
    "ForAll(a(i, u) <= f(u + X(i)) <= a(i, u) + c(i), u)"
)
_VECTORS = f"{_FAMILY.format('random vector')}; vector u; function f(u), a(i, u), c(i); C(k) = Sum(c(i)**2, (i, m, k))"

INDEPENDENT_SUMS = {
    "lower_moments": Entry(
        "the finite fourth moment",
        "Integrable(X) and Integrable(X**2) and Integrable(X**3)",
        "Integrable(X**4)",
        "random X",
        """E(1 + X**4) == 1 + E(X**4)
        E(X) <= E(1 + X**4) by dominated(Y = 1 + X**4)
        E(X**2) <= E(1 + X**4) by dominated(X = X**2, Y = 1 + X**4)
        E(X**3) <= E(1 + X**4) by dominated(X = X**3, Y = 1 + X**4)""",
    ),
    "fourth_moment_step": Entry(
        "independence",
        "E(Z) == 0 and E(Z**2) == p and E(Z**4) == 3*p**2 + q",
        "Independent(X, Y), Z == Y + X, E(X) == 0, E(Y) == 0, Integrable(X**4), E(Y**2) == v, E(Y**4) == 3*v**2 + w, "
        "p == v + E(X**2), q == w + (E(X**4) - 3*E(X**2)**2)",
        "random X, Y, Z",
        """Integrable(X**3) by lower_moments
        Integrable(Y**3) by lower_moments(X = Y)
        E(X*Y) == E(X)*E(Y) and E(X*Y**3) == E(X)*E(Y**3) and E(X**3*Y) == E(X**3)*E(Y) by independence
        E(X**2*Y**2) == E(X**2)*E(Y**2) by independence
        E(Z) == E(X) + E(Y) by mean_of_combination(a = 1, b = 1, c = 0)
        Z**2 == X**2 + 2*X*Y + Y**2 and Z**4 == X**4 + 4*X**3*Y + 6*X**2*Y**2 + 4*X*Y**3 + Y**4
        E(Z**2) == E(X**2) + 2*E(X*Y) + E(Y**2)
        E(Z**4) == E(X**4) + 4*E(X**3*Y) + 6*E(X**2*Y**2) + 4*E(X*Y**3) + E(Y**4)
        E(X*Y) == 0 and E(X*Y**3) == 0 and E(X**3*Y) == 0""",
    ),
    "fourth_moment_of_sum": Entry(
        "independence",
        "E(Z**4) == 3*Sum(v(i), i)**2 + Sum(w(i), i)",
        "Independent(X(i)), m - 1 <= n, Z == S(n), "
        "ForAll(E(X(i)) == 0 and E(X(i)**2) == v(i) and E(X(i)**4) - 3*E(X(i)**2)**2 == w(i), i)",
        f"{_FAMILY.format('random')}; function v(i), w(i); V(k) = Sum(v(i), (i, m, k)); W(k) = Sum(w(i), (i, m, k))",
        f"""S(m - 1) == 0 and S(m - 1)**2 == 0 and S(m - 1)**4 == 0
        V(m - 1) == 0 by no_terms(a = v)
        W(m - 1) == 0 by no_terms(a = w)
        E(S(m - 1)) == 0 and E(S(m - 1)**2) == 0 and E(S(m - 1)**4) == 0
        {_PARTS}
        ForAll(V(k + 1) == V(k) + v(k + 1), {_ROUNDS}) by last_term(a = v)
        ForAll(W(k + 1) == W(k) + w(k + 1), {_ROUNDS}) by last_term(a = w)
        ForAll(Implies({_MOMENTS("k")}, {_MOMENTS("k + 1")}), {_ROUNDS}) by fourth_moment_step(\
            X = X(k + 1), Y = S(k), Z = S(k + 1), v = V(k), w = W(k), p = V(k + 1), q = W(k + 1))
        E(S(n)**4) == 3*V(n)**2 + W(n) by induction
        Z**4 == S(n)**4
        E(Z**4) == E(S(n)**4)""",
    ),
    "square_of_sum_of_vectors": Entry(
        "independence",
        "E(norm(Z)**2) == Sum(E(norm(X(i))**2), i)",
        "Independent(X(i)), m - 1 <= n, Z == S(n), E(X(i)) == 0, Integrable(norm(X(i))**2)",
        f"{_FAMILY.format('random vector')}; G(k) = history(X(j), (j, m, k - 1))",
        """E(X(i) | G(i)) == 0
        E(norm(S(n))**2) == Sum(E(norm(X(i))**2), i) by martingale_squares_of_vectors(X = X, G(k) = G(k))
        norm(Z)**2 == norm(S(n))**2
        E(norm(Z)**2) == E(norm(S(n))**2)""",
    ),
    "freezing": Entry(
        "Fubini's theorem",
        "E(h(X, Y)) == E(g(X))",
        "Independent(X, Y), Integrable(h(X, Y)), ForAll(E(h(x, Y)) == g(x), x)",
        _PAIR,
        "by fubini at X",
    ),
    "freezing_bound": Entry(
        "Fubini's theorem",
        "E(h(X, Y)) <= E(g(X))",
        "Independent(X, Y), Integrable(h(X, Y)), Integrable(g(X)), ForAll(E(h(x, Y)) <= g(x), x)",
        _PAIR,
        "by fubini at X",
    ),
    "averaged_range": Entry(
        "monotonicity",
        "E(a(w + Y)) <= g(w + x) <= E(a(w + Y)) + c",
        "ForAll(a(u) <= f(u + x) <= a(u) + c, u), ForAll(-B <= f(u) <= B and -B <= a(u) <= B, u), "
        "ForAll(g(u) == E(f(u + Y)), u)",
        "random vector Y; vector u, w, x; function f(u), a(u), g(u)",
        """g(w + x) == E(f(w + x + Y)) at w + x
        a(w + Y) <= f(w + x + Y) <= a(w + Y) + c at w + Y
        E(a(w + Y)) <= E(f(w + x + Y)) <= E(a(w + Y)) + c""",
    ),
    "averaged_mgf": Entry(
        "the hypothesis at a point",
        "E(exp(t*f(w + x + Y))) <= exp(t*g(w + x) + K)",
        "ForAll(E(exp(t*f(u + Y))) <= exp(t*E(f(u + Y)) + K), u), ForAll(g(u) == E(f(u + Y)), u)",
        "random vector Y; vector u, w, x; function f(u), g(u)",
        """g(w + x) == E(f(w + x + Y)) at w + x
        E(exp(t*f(w + x + Y))) <= exp(t*E(f(w + x + Y)) + K) at w + x
        t*E(f(w + x + Y)) + K == t*g(w + x) + K
        exp(t*E(f(w + x + Y)) + K) == exp(t*g(w + x) + K)""",
    ),
    "mcdiarmid_step": Entry(
        "Hoeffding's lemma",
        "E(exp(t*f(w + Z))) <= exp(t*E(f(w + Z)) + t**2*D/8)",
        f"Independent(X, Y), Z == Y + X, D == C + c**2, {_IS_BOUNDED('')}, ForAll(a(u) <= f(u + X) <= a(u) + c, u), "
        f"ForAll(g(u) == E(f(u + Y)), u), {_SHIFTED('Y', 'C')}",
        "random vector X, Y, Z; vector u, w, x, y; function f(u), a(u), g(u)",
        """let F = f(w + X + Y); let M = g(w + X); let b = E(a(w + Y)); let K = t**2*C/8
        ForAll(-B <= f(u) <= B and -B <= a(u) <= B, u)
        w + Z == w + X + Y and f(w + Z) == F and exp(t*f(w + Z)) == exp(t*F)
        E(f(w + Z)) == E(F) and E(exp(t*f(w + Z))) == E(exp(t*F))
        ForAll(Implies(ForAll(a(u) <= f(u + x) <= a(u) + c, u), b <= g(w + x) <= b + c), x) by averaged_range(x = x)
        b <= M <= b + c at X
        E(F) == E(M) by freezing(h(x, y) = f(w + x + y), g(x) = g(w + x))
        ForAll(E(exp(t*f(w + x + Y))) <= exp(t*g(w + x) + K), x) by averaged_mgf(x = x, K = K)
        E(exp(t*M)) <= exp(t*E(M) + t**2*(b + c - b)**2/8) by bounded_mgf(X = M, a = b, b = b + c)
        E(exp(t*M + K)) <= exp(t*E(M) + t**2*(b + c - b)**2/8 + K) by shifted_mgf(\
            X = t*M + K, Y = t*M, c = K, g = t*E(M) + t**2*(b + c - b)**2/8)
        E(exp(t*F)) <= E(exp(t*M + K)) by freezing_bound(h(x, y) = exp(t*f(w + x + y)), g(x) = exp(t*g(w + x) + K))
        t*E(M) + t**2*(b + c - b)**2/8 + K == t*E(f(w + Z)) + t**2*D/8
        exp(t*E(M) + t**2*(b + c - b)**2/8 + K) == exp(t*E(f(w + Z)) + t**2*D/8)""",
    ),
    "mcdiarmid_mgf": Entry(
        "McDiarmid's inequality",
        "E(exp(t*f(w + S(n)))) <= exp(t*E(f(w + S(n))) + t**2*C(n)/8)",
        _DIFFERENCES,
        f"{_VECTORS}; vector w",
        f"""C(m - 1) == 0 by no_terms(a(i) = c(i)**2)
        S(m - 1) == 0
        ForAll(u + S(m - 1) == u and f(u + S(m - 1)) == f(u) and exp(t*f(u + S(m - 1))) == exp(t*f(u)), u)
        ForAll(E(f(u + S(m - 1))) == f(u) and E(exp(t*f(u + S(m - 1)))) == exp(t*f(u)), u)
        {_SHIFTED("S(m - 1)", "C(m - 1)")}
        {_PARTS}
        ForAll(C(k + 1) == C(k) + c(k + 1)**2, {_ROUNDS}) by last_term(a(i) = c(i)**2)
        ForAll(Implies({_SHIFTED("S(k)", "C(k)")}, {_SHIFTED("S(k + 1)", "C(k + 1)")}), {_ROUNDS}) by mcdiarmid_step(\
            X = X(k + 1), Y = S(k), Z = S(k + 1), w = u, a(u) = a(k + 1, u), c = c(k + 1), C = C(k), D = C(k + 1), \
            g(u) = E(f(u + S(k))), f = f)
        {_SHIFTED("S(n)", "C(n)")} by induction""",
    ),
    "mcdiarmid": Entry(
        "McDiarmid's inequality",
        "P(F >= E(F) + s) <= exp(-2*s**2/C(n))",
        f"{_DIFFERENCES}, s >= 0, C(n) > 0",
        f"{_VECTORS}; vector w; F = f(w + S(n))",
        """let r = 4*s/C(n)
        E(exp(r*F)) <= exp(r*E(F) + r**2*C(n)/8) by mcdiarmid_mgf(t = r)
        P(F >= E(F) + s) <= exp(r*E(F) + r**2*C(n)/8 - r*(E(F) + s)) by exponential_markov(\
            U = F >= E(F) + s, S = F, t = r, s = E(F) + s, c = r*E(F) + r**2*C(n)/8)
        r*E(F) + r**2*C(n)/8 - r*(E(F) + s) == -2*s**2/C(n)
        exp(r*E(F) + r**2*C(n)/8 - r*(E(F) + s)) == exp(-2*s**2/C(n))""",
    ),
}
