"""What a bound on the moment generating function says of moments, and of the largest of finitely many variables."""

from asymptotix.search.library.entry import Entry

_RANGES = {
    "": ("for i from m to n; for j from m to n", "k in Integers, m <= k <= n", "(n - m + 1)", "one_term"),
    "_over_set": ("finite set N; for i in N; for j in N", "k in N", "Card(N)", "one_member"),
}


def _over_each_range(name: str, title: str, statement: str, where: str, proof: str) -> dict[str, Entry]:
    """For a range of integers, and for a finite set, with a member k. COUNT is the number of members."""
    return {
        name + suffix: Entry(
            title,
            statement.replace("COUNT", count),
            f"{where}, {member}",
            f"{let}; random X(i); M = Sup(X(i), i)",
            proof.replace("COUNT", count).replace("ONE_TERM", one_term).replace("SUFFIX", suffix),
        )
        for suffix, (let, member, count, one_term) in _RANGES.items()
    }


MAXIMA = {
    "integrable_by_mgf": Entry(
        "the exponential moments",
        "Integrable(X) and Integrable(X**2)",
        "Integrable(exp(X)), Integrable(exp(-X))",
        "random X",
        """ForAll(x**2 <= exp(x) + exp(-x), x)
        Integrable(exp(X) + exp(-X))
        Abs(X**2) <= exp(X) + exp(-X) at X
        Integrable(X**2)""",
    ),
    "sub_gaussian_variance": Entry(
        "the moments of a sub-Gaussian variable",
        "E(X) == 0 and E(X**2) <= v",
        "ForAll(E(exp(t*X)) <= exp(v*t**2/2) and E(exp(-t*X)) <= exp(v*t**2/2), t, t > 0)",
        "random X",
        """let V = E(X**2)
        E(exp(1*X)) <= exp(v*1**2/2) and E(exp(-1*X)) <= exp(v*1**2/2) at 1
        Integrable(X) and Integrable(X**2) by integrable_by_mgf
        ForAll(t*E(X) <= log(1) + v*t**2/2, t, t > 0) by mean_below_log(t = t, K = 1, c = v*t**2/2)
        ForAll(-t*E(X) <= log(1) + v*t**2/2, t, t > 0) by mean_below_log(t = -t, K = 1, c = v*t**2/2)
        E(X) <= 0 by best_tilt(e = E(X), L = log(1), d = 0)
        -E(X) <= 0 by best_tilt(e = -E(X), L = log(1), d = 0)
        ForAll(2 + t**2*V <= 2*exp(v*t**2/2), t, t > 0) by square_below_cosh(t = t, c = exp(v*t**2/2))
        V <= v by small_tilt(V = V)""",
    ),
    "square_below_cosh": Entry(
        "the series of the exponential",
        "2 + t**2*E(X**2) <= 2*c",
        "E(exp(t*X)) <= c, E(exp(-t*X)) <= c, Integrable(X**2)",
        "random X",
        """ForAll(2 + x**2 <= exp(x) + exp(-x), x)
        2 + (t*X)**2 <= exp(t*X) + exp(-t*X) at t*X
        2 + t**2*E(X**2) <= E(exp(t*X)) + E(exp(-t*X))""",
    ),
    "small_tilt": Entry(
        "a small tilt",
        "V <= v",
        "ForAll(2 + t**2*V <= 2*exp(v*t**2/2), t, t > 0)",
        "",
        """let w = (V - v)/((1 + v**2)*(1 + (V - v)**2))
        Implies(V > v, w > 0 and v*w/2 <= 1 and v**2*w <= V - v and sqrt(w) > 0 and sqrt(w)**2 == w)
        Implies(V > v, 2 + sqrt(w)**2*V <= 2*exp(v*sqrt(w)**2/2)) at sqrt(w)
        Implies(V > v, V <= v) by one_small_tilt(w = sqrt(w)**2)""",
    ),
    "one_small_tilt": Entry(
        "the series of the exponential",
        "V <= v",
        "2 + w*V <= 2*exp(v*w/2), w > 0, v*w/2 <= 1, v**2*w <= V - v",
        "",
        """ForAll(exp(x) <= 1 + x + x**2, x, x <= 1)
        exp(v*w/2) <= 1 + v*w/2 + (v*w/2)**2 at v*w/2
        w*V <= v*w + v**2*w**2/2
        V <= v + v**2*w/2""",
    ),
    "mgf_of_size": Entry(
        "the two signs",
        "E(exp(t*Abs(X))) <= 2*exp(c)",
        "E(exp(t*X)) <= exp(c), E(exp(t*(-X))) <= exp(c)",
        "random X; Y = exp(t*X) + exp(t*(-X))",
        """Abs(X) == X or Abs(X) == -X
        exp(t*Abs(X)) == exp(t*X) or exp(t*Abs(X)) == exp(t*(-X))
        Abs(exp(t*Abs(X))) <= Y
        E(Y) == E(exp(t*X)) + E(exp(t*(-X)))
        E(exp(t*Abs(X))) <= E(Y) by dominated(X = exp(t*Abs(X)))""",
    ),
    **_over_each_range(
        "integrable_maximum",
        "the finite range",
        "Integrable(M)",
        "Integrable(X(i))",
        """let T = Sum(Abs(X(i)), i)
        Integrable(Abs(X(i)))
        E(T) == Sum(E(Abs(X(i))), i) by exchange
        Abs(X(j)) == Sum(Indicator(i == j)*Abs(X(i)), i) <= T by ONE_TERM
        Abs(X(j)) <= T and X(j) <= T
        Abs(X(k)) <= T and X(k) <= M <= T and Abs(M) <= T at k
        by dominated(X = M, Y = T)""",
    ),
    **_over_each_range(
        "maximum_below_sum",
        "the bound of a maximum by a sum",
        "E(exp(t*M)) <= Sum(E(exp(t*X(i))), i)",
        "Integrable(exp(t*X(i))), t > 0",
        """let T = Sum(exp(t*X(i)), i)
        exp(t*X(j)) == Sum(Indicator(i == j)*exp(t*X(i)), i) <= T by ONE_TERM
        exp(t*X(j)) <= T and T > 0 and t*X(j) <= log(T)
        T > 0 at k
        t*M <= log(T) and Abs(exp(t*M)) <= T
        E(T) == Sum(E(exp(t*X(i))), i) by exchange
        E(exp(t*M)) <= E(T) by dominated(X = exp(t*M), Y = T)""",
    ),
    **_over_each_range(
        "mgf_of_maximum",
        "the bound of a maximum by a sum",
        "E(exp(t*M)) <= COUNT*b",
        "E(exp(t*X(i))) <= b, t > 0",
        "E(exp(t*M)) <= Sum(E(exp(t*X(i))), i) <= COUNT*b by maximum_below_sumSUFFIX",
    ),
    **_over_each_range(
        "exponential_of_maximum",
        "monotonicity",
        "E(Sup(exp(t*X(i)), i)) == E(exp(t*M))",
        "Integrable(exp(t*X(i))), t > 0",
        """let T = Sup(exp(t*X(i)), i)
        E(exp(t*M)) <= Sum(E(exp(t*X(i))), i) by maximum_below_sumSUFFIX
        X(j) <= M and t*X(j) <= t*M and exp(t*X(j)) <= exp(t*M) at j
        exp(t*X(j)) <= T and T > 0 and t*X(j) <= log(T) at j
        T > 0 at k
        T <= exp(t*M) and t*M <= log(T) and T == exp(t*M)
        T == exp(t*M)""",
    ),
    "mean_by_mgf": Entry(
        "Jensen's inequality for the exponential",
        "E(X) <= B",
        "ForAll(E(exp(t*X)) <= K*exp(t*m + v*(t**2/2)), t, t > 0), Integrable(X), K >= 1, "
        "B - m >= 0, 2*v*log(K) <= q, q == (B - m)**2",
        "random X",
        """let e = E(X) - m; let L = log(K)
        ForAll(t*E(X) <= L + t*m + v*(t**2/2), t, t > 0) by mean_below_log(t = t, c = t*m + v*(t**2/2))
        ForAll(t*e <= L + v*t**2/2, t, t > 0)
        L >= 0
        e <= B - m by best_tilt(e = e, L = L, d = B - m)""",
    ),
    "exponential_of_mean": Entry(
        "Jensen's inequality",
        "exp(t*E(X)) <= E(exp(t*X))",
        "Integrable(exp(t*X)), Integrable(X)",
        "random X",
        "exp(t*E(X))*(1 + t*X - t*E(X)) <= exp(t*X)",
    ),
    "mean_below_log": Entry(
        "Jensen's inequality",
        "t*E(X) <= log(K) + c",
        "E(exp(t*X)) <= K*exp(c), Integrable(X), K > 0",
        "random X",
        """exp(t*E(X)) <= E(exp(t*X)) by exponential_of_mean
        exp(t*E(X)) <= K*exp(c) == exp(log(K) + c)
        exp(t*E(X)) <= exp(log(K) + c)""",
    ),
    "best_tilt": Entry(
        "the best tilt",
        "e <= d",
        "ForAll(t*e <= L + v*t**2/2, t, t > 0), L >= 0, d >= 0, 2*v*L <= d**2",
        "",
        """let r = e/v; let s = (L + 1)/e
        Implies(e > d and v > 0, r > 0 and r*e <= L + v*r**2/2) at r
        Implies(e > d and v > 0, e**2 <= 2*v*L and e <= d)
        Implies(e > d and v <= 0, s > 0 and s*e <= L + v*s**2/2) at s
        Implies(e > d and v <= 0, e <= d)
        e <= d or (e > d and v > 0) or (e > d and v <= 0)""",
    ),
}
