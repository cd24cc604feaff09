"""Steps about suprema, their means, and large sums are proved with no outline, and their twins are not."""

from asymptotix.search.settling import settle
from tests.search.stated import outline_of
from tests.search.steps import step_test

_LET = "random X, s(i); function f(t), g(t), h(t, i), a(i), b(i); vector v, w, x(i); real set K"
_SUM, _DOT = "Sum(s(i)*dot(w, x(i)), (i, 1, n))/n", "dot(w, Sum(s(i)*x(i), (i, 1, n)))"

test_extremes = step_test(
    _LET,
    f"""
a mean of suprema | Sup(E(h(t, X)), (t, K)) <= E(Sup(h(t, X), (t, K)))
    | Defined(Sup(E(h(t, X)), (t, K))), Integrable(Sup(h(t, X), (t, K))), Defined(Sup(h(t, X), (t, K))) | <= -> >=
a factor | E(Sup({_SUM}, w, norm(w) <= c)) == E(Sup({_DOT}, w, norm(w) <= c))/n
    | n >= 1, Defined(Sup({_SUM}, w, norm(w) <= c)), Defined(Sup({_DOT}, w, norm(w) <= c)),
    Integrable(Sup({_DOT}, w, norm(w) <= c)), Integrable(Sup({_SUM}, w, norm(w) <= c)) | c))/n -> c))
two infima | Inf(f(t), t) >= Inf(f(t) - g(t), t) + Inf(g(t), t)
    | Defined(Inf(f(t), t)), Defined(Inf(f(t) - g(t), t)), Defined(Inf(g(t), t)) | >= -> <=
a smaller range | Sup(f(t), t, t > 1) <= Sup(f(t), t, t > 0)
    | Defined(Sup(f(t), t, t > 0)), Defined(Sup(f(t), t, t > 1)) | <= -> >=
a ball | Sup(dot(w, v), w, norm(w) <= c) == c*norm(v) | c > 0 | == c* -> == 2*c*
a quotient | dot(v, x(1))**2/dot(v, v) <= Sup(dot(w, x(1))**2/dot(w, w), w, w != 0)
    | dot(v, v) != 0, Defined(Sup(dot(w, x(1))**2/dot(w, w), w, w != 0)) | <= -> >=
a sum of means | E(Max(s(i), (i, 1, n))) <= Sum(E(Abs(s(i))), (i, 1, n))
    | n >= 1, Integrable(Max(s(i), (i, 1, n))), ForAll(Integrable(Abs(s(i))), (i, 1, n)) | Abs(s(i)) -> s(i)
a constant | Sup(E(X), t) == E(X) | Integrable(X) | == E(X) -> == 0
a maximum | Maximum(f(t), t) <= Maximum(f(t) + g(t)**2, t)
    | Defined(Maximum(f(t), t)), Defined(Maximum(f(t) + g(t)**2, t)) | <= -> >=
far inside | E(Sup(f(t)*(X + c), t)) == E(Sup(f(t)*X + f(t)*c, t)) | Integrable(Sup(f(t)*(X + c), t)) | X + f -> X - f
""",
    work=400,
)

test_bounds_on_totals = step_test(
    _LET,
    """
a chord | E(c**X) <= exp((c - 1)*E(X)) | 0 <= X <= 1, c > 0 | c - 1 -> c - 2
a large term | P(Abs(Sum(s(i), (i, 1, n)) - Sum(a(i), (i, 1, n))) > c) <= P(Exists(Abs(s(i) - a(i)) > c/n, (i, 1, n)))
    | n >= 1 | c/n -> c
a size | Abs(Integral(f(t), (t, 0, c))) <= Integral(Abs(f(t)), (t, 0, c))
    | c > 0, Defined(Integral(f(t), (t, 0, c))), Defined(Integral(Abs(f(t)), (t, 0, c))) | <= -> >=
explicit terms | Sum(Sum(1/j, (j, 1, k)), (k, 1, n)) == Sum(Sum(1/j, (k, j, n)), (j, 1, n)) | n >= 1
    | k, j, n -> k, 1, n
""",
    work=1000,
)


def test_a_function_among_the_conditions_does_not_shield_a_false_limit():
    def status(where):
        return settle(outline_of("Limit(t**(1 - r), t, oo) == 1", where, "function g(t)"), {}).status

    assert status("r > 1, ForAll(0 <= g(t) <= t**(-r), t, t >= 1)") == "refuted"
    assert status("r >= 1, ForAll(r - 1 <= g(t) <= 0, t)") != "refuted"
