"""The steps of Chernoff's method: moment generating functions of sums, and the tilt for each usual curve."""

from asymptotix.search.library.entry import Entry

_CHERNOFF = "the Chernoff bound"
_AT_RATE = "P(U) <= B"
_CHANCE = "event U; d = s - m"


def _tail(curve: str, domain: str, enough: str, proof: str) -> Entry:
    """A probability that is below the Chernoff bound for each tilt is at most exp(-L)."""
    where = (
        f"ForAll(P(U) <= exp(t*m + v*({curve}) - t*s), t, t > 0{domain}), "
        f"Implies(L > 0, {enough} and d > 0), exp(-L) <= B{', c >= 0' if domain else ''}"
    )
    return Entry(_CHERNOFF, _AT_RATE, where, _CHANCE, f"P(U) <= 1\n{proof}\nImplies(L <= 0, 1 <= exp(-L))")


def _of_law(law: str, bounds: dict[str, str], proof: str = "", where: str = "") -> Entry:
    """Bounds on a moment generating function, each with its condition on the tilt."""
    claims = (
        f"ForAll(E(exp(t*X)) <= {bound}, t{condition and ', '}{condition})" for condition, bound in bounds.items()
    )
    return Entry(
        f"the {law.partition('(')[0]} distribution",
        " and ".join(claims),
        f"Follows(X, {law}){where}",
        "random X",
        proof,
    )


def _of_gamma(law: str, k: str, r: str) -> Entry:
    """With the shape k and the rate r."""
    exact = f"{k}*(-log(1 - t/{r}))"
    upper, lower = f"{k}*(t/{r} + (t/{r})**2/(2*(1 - t/{r})))", f"{k}*(t/{r} + (t/{r})**2/2)"
    bounds = {f"0 < t < {r}": f"exp({upper})", "t < 0": f"exp({lower})", f"t < {r}": f"exp({exact})"}
    proof = f"""{k} > 0 and {r} > 0
        ForAll(E(exp(t*X)) == exp({exact}), t, t < {r})
        ForAll(0 < t/{r} < 1 and {exact} <= {upper}, t, 0 < t < {r}) by gamma_curve(u = t/{r})
        ForAll(t/{r} < 0 and {exact} <= {lower}, t, t < 0) by gamma_curve(u = t/{r})"""
    return _of_law(law, bounds, proof)


TILTS = {
    "exponential_markov": Entry(
        "Markov's inequality for the exponential",
        "P(U) <= exp(c - t*s)",
        "E(exp(t*S)) <= exp(c), Implies(U, S >= s), t >= 0",
        "event U; random S",
        """Implies(U, t*s <= t*S)
        Implies(U, exp(t*s) <= exp(t*S))
        exp(t*s)*Indicator(U) <= exp(t*S)
        exp(t*s)*P(U) <= E(exp(t*S))
        exp(t*s)*P(U) <= exp(c)""",
    ),
    "shifted_mgf": Entry(
        "a shift",
        "E(exp(X)) <= exp(g + c)",
        "E(exp(Y)) <= exp(g), X == Y + c",
        "random X, Y",
        """exp(X) == exp(c)*exp(Y)
        E(exp(X)) == exp(c)*E(exp(Y)) <= exp(c)*exp(g) == exp(g + c)""",
    ),
    "bounded_mgf": Entry(
        "Hoeffding's lemma",
        "E(exp(t*X)) <= exp(t*E(X) + t**2*(b - a)**2/8)",
        "a <= X <= b",
        "random X",
        """Implies(a < b, E(exp(t*X)) <= exp(t*E(X) + t**2*(b - a)**2/8)) by hoeffding_lemma
        Implies(a >= b, X == a)
        Implies(a >= b, exp(t*X) == exp(t*a))
        Implies(a >= b, E(X) == a and E(exp(t*X)) == exp(t*a) <= exp(t*E(X) + t**2*(b - a)**2/8))""",
    ),
    "nonnegative_mgf": Entry(
        "the chord of the exponential",
        "E(exp(t*X)) <= exp(E(X)*(exp(t*b) - 1)/b)",
        "0 <= X <= b, b > 0",
        "random X",
        """let k = (exp(t*b) - 1)/b
        exp(t*b*(X/b)) <= 1 - X/b + X/b*exp(t*b) by chord(z = X/b, t = t*b)
        exp(t*X) == exp(t*b*(X/b)) <= 1 + k*X
        E(exp(t*X)) <= 1 + k*E(X) <= exp(k*E(X)) == exp(E(X)*(exp(t*b) - 1)/b)""",
    ),
    "quadratic_mgf": Entry(
        "monotonicity",
        "E(exp(t*X)) <= exp(t*E(X) + E(X**2)*c)",
        "exp(t*X) <= 1 + t*X + c*X**2, Integrable(X**2)",
        "random X; Q = 1 + t*X + c*X**2",
        """Integrable(X)
        E(Q) == 1 + t*E(X) + c*E(X**2)
        Abs(exp(t*X)) <= Abs(Q)
        Integrable(exp(t*X))
        E(exp(t*X)) <= E(Q)
        1 + t*E(X) + c*E(X**2) <= exp(t*E(X) + E(X**2)*c)""",
    ),
    "mgf_from_above": Entry(
        "Bennett's bound on the moment generating function",
        "E(exp(t*X)) <= exp(t*E(X) + E(X**2)*k)",
        "X <= b, b > 0, t >= 0, Integrable(X**2)",
        "random X; k = (exp(t*b) - 1 - t*b)/b**2",
        """exp(t*X) <= 1 + t*X + k*X**2 by quadratic_bound(x = X)
        by quadratic_mgf(c = k)""",
    ),
    "mgf_from_below": Entry(
        "Bennett's bound on the moment generating function",
        "E(exp(t*X)) <= exp(t*E(X) + E(X**2)*k)",
        "-X <= b, b > 0, t <= 0, Integrable(X**2)",
        "random X; k = (exp(-t*b) - 1 + t*b)/b**2",
        """exp(t*X) <= 1 + t*X + k*X**2 by quadratic_bound(x = -X, t = -t)
        by quadratic_mgf(c = k)""",
    ),
    "gaussian_growth": _of_law("Gaussian(m, s)", {"": "exp(t*m + t**2*s**2/2)"}),
    "poisson_growth": _of_law("Poisson(m)", {"": "exp(m*(exp(t) - 1))"}),
    "binomial_growth": _of_law(
        "Binomial(n, p)",
        {"": "exp(n*(t*p + t**2/8))", "t != 0": "exp(n*p*(exp(t) - 1))"},
        """let q(t) = 1 - p + p*exp(t)
        ForAll(E(exp(t*X)) == q(t)**n, t)
        ForAll(0 < q(t) <= exp(t*p + t**2/8), t) by coin_mgf(t = t)
        ForAll(q(t) <= exp(p*(exp(t) - 1)), t)
        ForAll(u**n <= exp(n*v), u, v, 0 < u <= exp(v))
        ForAll(q(t)**n <= exp(n*(t*p + t**2/8)), t) at q(t), t*p + t**2/8
        ForAll(q(t)**n <= exp(n*(p*(exp(t) - 1))), t) at q(t), p*(exp(t) - 1)""",
        ", n >= 1, 0 < p < 1",
    ),
    "exponential_growth": _of_gamma("Exponential(r)", "1", "r"),
    "gamma_growth": _of_gamma("Gamma(k, r)", "k", "r"),
    "chi_squared_growth": _of_gamma("ChiSquared(k)", "(k/2)", "(1/2)"),
    "gamma_curve": Entry(
        "the series of the logarithm",
        "Implies(0 < u < 1, -log(1 - u) <= u + u**2/(2*(1 - u))) and Implies(u < 0, -log(1 - u) <= u + u**2/2)",
    ),
    "mgf_of_sum": Entry(
        "independence",
        "E(exp(t*S)) <= exp(t*M + V*k)",
        "Independent(X(i)), E(exp(t*X(i))) <= exp(c(i)), Sum(a(i), i) == M, Sum(v(i), i) == V",
        "for i from m to n; random X(i); function a(i), v(i); S = Sum(X(i), i); c(i) = t*a(i) + v(i)*k",
        """E(exp(t*S)) == Product(E(exp(t*X(i))), i) <= Product(exp(c(i)), i) == exp(Sum(c(i), i)) by independence
        Sum(c(i), i) == t*Sum(a(i), i) + Sum(v(i), i)*k == t*M + V*k
        Sum(c(i), i) == t*M + V*k
        exp(Sum(c(i), i)) == exp(t*M + V*k)""",
    ),
    "sub_gaussian_tail": _tail(
        "t**2/2",
        "",
        "2*v*L <= d**2",
        """let r = 2*L/d
        Implies(L > 0, r > 0 and r*m + v*(r**2/2) - r*s <= -L)
        Implies(L > 0, P(U) <= exp(r*m + v*(r**2/2) - r*s) <= exp(-L)) at r""",
    ),
    "nearly_each_rate": Entry(
        "continuity",
        "p <= exp(-L)",
        "ForAll(p <= exp(-l), l, 0 < l < L), p <= 1, L > 0",
        "",
        """let r = (L - log(p))/2
        Implies(p > exp(-L), p > 0 and -L < log(p) <= 0 and 0 < r < L and p <= exp(-r) and log(p) <= -r) at r""",
    ),
    "sub_gamma_tail": _tail(
        "t**2/(2*(1 - c*t))",
        " and c*t < 1",
        "2*v*L <= (d - c*L)**2 and d - c*L >= 0",
        """let r(l) = 2*l/(d + c*l)
        let g(t) = t*m + v*(t**2/(2*(1 - c*t))) - t*s
        ForAll(d > c*l and 2*v*l <= (d - c*l)**2 and r(l) > 0 and c*r(l) < 1 and g(r(l)) <= -l, l, 0 < l < L)
        ForAll(P(U) <= exp(g(r(l))) <= exp(-l) and P(U) <= exp(-l), l, 0 < l < L) at r(l)
        Implies(L > 0, P(U) <= exp(-L)) by nearly_each_rate(p = P(U))""",
    ),
    "sub_exponential_tail": _tail(
        "t**2/2",
        " and c*t < 1",
        "2*v*L <= d**2 and 2*c*L <= d",
        """let r(l) = 2*l/d
        let g(t) = t*m + v*(t**2/2) - t*s
        ForAll(d > 2*c*l and 2*v*l <= d**2 and r(l) > 0 and c*r(l) < 1 and g(r(l)) <= -l, l, 0 < l < L)
        ForAll(P(U) <= exp(g(r(l))) <= exp(-l) and P(U) <= exp(-l), l, 0 < l < L) at r(l)
        Implies(L > 0, P(U) <= exp(-L)) by nearly_each_rate(p = P(U))""",
    ),
    "no_tilt": Entry(
        _CHERNOFF,
        _AT_RATE,
        "Implies(t > 0, P(U) <= B), Implies(t == 0, 1 <= B), t >= 0",
        "event U",
        "P(U) <= 1\nt > 0 or t == 0",
    ),
    "bennett_curve": Entry(
        "Bernstein's bound on the exponential",
        "(exp(t*b) - 1 - t*b)/b**2 <= t**2/(2*(1 - b/3*t))",
        "t > 0, b > 0, b/3*t < 1",
        "",
        """ForAll((3 - x)*(exp(x) - 1 - x) <= 3*x**2/2, x, x >= 0)
        (3 - t*b)*(exp(t*b) - 1 - t*b) <= 3*(t*b)**2/2 at t*b""",
    ),
    "bennett_curve_lower": Entry(
        "the quadratic bound on the exponential",
        "(exp(t*b) - 1 - t*b)/b**2 <= t**2/2",
        "t > 0, b < 0",
        "",
        """ForAll(exp(x) - 1 - x <= x**2/2, x, x <= 0)
        exp(t*b) - 1 - t*b <= (t*b)**2/2 at t*b""",
    ),
}
