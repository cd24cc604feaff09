"""Tails of the named laws, and the mean of a variable whose masses are known."""

from asymptotix.search.library.entry import Entry

_BINOMIAL = "Follows(X, Binomial(n, p)), n >= 1, 0 < p < 1"


def _tails(name: str, where: str, mean: str, t: str, exponent: str, bound: str, proof: str) -> dict[str, Entry]:
    """Chernoff's bound on both sides of the mean. The proof shows that `E(exp(t*X)) <= exp(c)`."""
    return {
        name + suffix: Entry(
            "the Chernoff bound",
            f"P(X {op} x) <= exp({bound})",
            f"{where}, x {op} {mean}" + ", x > 0" * ("log" in t),
            f"random X; t = {t}; c = {exponent}",
            f"t {op} 0\n{proof}\nP(X {op} x) <= exp(-t*x)*E(exp(t*X)) <= exp(-t*x)*exp(c) == exp({bound})",
        )
        for suffix, op in (("", ">="), ("_lower", "<="))
    }


def _of_binomial(each: str, reason: str) -> str:
    return f"""ForAll(E(exp(s*X)) == (1 - p + p*exp(s))**n, s)
        1 - p + p*exp(t) <= exp({each}) {reason}
        ForAll(u**n <= exp(n*v), u, v, 0 < u <= exp(v))
        E(exp(t*X)) == (1 - p + p*exp(t))**n at t
        (1 - p + p*exp(t))**n <= exp(n*({each})) at 1 - p + p*exp(t), {each}"""


NAMED_LAWS = {
    **_tails(
        "poisson_tail",
        "Follows(X, Poisson(m)), m > 0",
        "m",
        "log(x/m)",
        "m*(exp(t) - 1)",
        "x - m - x*log(x/m)",
        "ForAll(E(exp(s*X)) == exp(m*(exp(s) - 1)), s)\nE(exp(t*X)) == exp(c) at t",
    ),
    **_tails(
        "binomial_tail",
        _BINOMIAL,
        "n*p",
        "4*(x - n*p)/n",
        "n*(t*p + t**2/8)",
        "-2*(x - n*p)**2/n",
        _of_binomial("t*p + t**2/8", "by coin_mgf(p = p, t = t)"),
    ),
    **_tails(
        "binomial_ratio",
        _BINOMIAL,
        "n*p",
        "log(x/(n*p))",
        "n*(p*(exp(t) - 1))",
        "x - n*p - x*log(x/(n*p))",
        _of_binomial("p*(exp(t) - 1)", ""),
    ),
    "gaussian_tail": Entry("the Gaussian tail bound", "erfc(x) <= exp(-x**2)", "x >= 0"),
    "gaussian_ratio": Entry("the bound on Mills' ratio", "erfc(x) <= exp(-x**2)/(x*sqrt(pi))", "x > 0"),
    "mean_by_values": Entry(
        "the law of the variable",
        "E(f(X)) == Sum(f(k)*P(X == k), k)",
        "X in Integers, m <= X <= n",
        "for k from m to n; random X; function f(x)",
        """f(X) == Sum(Indicator(k == X)*f(k), k) by one_term(a = f, j = X)
        E(Sum(Indicator(k == X)*f(k), k)) == Sum(E(Indicator(k == X)*f(k)), k) by exchange
        E(f(X)) == E(Sum(Indicator(k == X)*f(k), k))
        Sum(E(Indicator(k == X)*f(k)), k) == Sum(f(k)*P(X == k), k)""",
    ),
    "coin_entropy": Entry("the entropy of a coin", "-xlogy(p, p) - xlogy(1 - p, 1 - p) <= log(2)", "0 <= p <= 1"),
    "bit_entropy": Entry(
        "the entropy of a coin",
        "Entropy(X) == -xlogy(p, p) - xlogy(1 - p, 1 - p)",
        "X in Integers, 0 <= X <= 1, E(X) == p",
        "random X; h(k) = -xlogy(P(X == k), P(X == k))",
        """Indicator(X == 1) == X and Indicator(X == 0) == 1 - X
        P(X == 1) == p and P(X == 0) == 1 - p
        h(1) == -xlogy(p, p) and h(0) == -xlogy(1 - p, 1 - p)
        Entropy(X) == Sum(h(k), (k, 0, 1)) == h(0) + h(1)""",
    ),
    "entropy_of_sum": Entry(
        "the entropy of an independent sum",
        "Entropy(X(j)) <= Entropy(Sum(X(i), i))",
        "Independent(X(i)), Defined(Entropy(X(i))), j in Integers, m <= j <= n",
        "for i from m to n; random X(i); R = Sum(Indicator(i != j)*X(i), i)",
        """Sum(X(i), i) == Sum(Indicator(i == j)*X(i), i) + R
        Sum(X(i), i) == X(j) + R
        Information(X(j), R) <= Information(X(j), history(X(l), (l, m, n), l != j)) == 0""",
    ),
}
