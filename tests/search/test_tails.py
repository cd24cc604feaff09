"""Tail bounds that the search finds with no citation, each with a false twin."""

from tests.search.steps import step_test

LET = (
    "for i from 1 to n; random X(i), Y(i), Z, W(j, i); S = Sum(X(i), i); function a(i), b(i), c(i); "
    "event A(i), U, V; finite set H"
)

test_a_tail_bound_is_found_in_any_form = step_test(
    LET,
    """
hoeffding | P(S - E(S) >= t) <= exp(-2*t**2/Sum((b(i) - a(i))**2, i)) | Independent(X(i)), a(i) <= X(i) <= b(i), t > 0,
    Sum((b(i) - a(i))**2, i) > 0 | -2*t -> -3*t
average | P(S/n - mu >= t) <= exp(-2*n*t**2) | Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == mu, t >= 0, n >= 1 | -2*n
    -> -3*n
two-sides | P(Abs(S/n - mu) > t) <= 2*exp(-2*n*t**2/(v - u)**2) | Independent(X(i)), u <= X(i) <= v, u < v, E(X(i)) ==
    mu, t > 0, n >= 1 | 2*exp -> exp
radius | P(Abs(S/n - mu) <= sqrt(log(2/delta)/(2*n))) >= 1 - delta | Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == mu, 0
    < delta < 1, n >= 1 | 2*n -> 9*n
sample-size | P(Abs(S/n - mu) >= t) <= delta | Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == mu, 0 < delta < 1, t > 0, n
    >= log(2/delta)/(2*t**2) | <= delta -> <= delta/9
signs | P(Sum(a(i)*X(i), i) >= t) <= exp(-t**2/(2*Sum(a(i)**2, i))) | Independent(X(i)), X(i)**2 == 1, E(X(i)) == 0, t >
    0, Sum(a(i)**2, i) > 0 | 2*Sum -> Sum
some-arm | P(Exists(Sum(W(j, i), i)/n - c(j) >= t, (j, 1, K))) <= K*exp(-2*n*t**2) | ForAll(Independent(W(j, i), i), (j,
    1, K)), ForAll(0 <= W(j, i) <= 1 and E(W(j, i)) == c(j), (j, 1, K)), t > 0, n >= 1, K in Naturals | K*exp -> exp
class | P(Max(Abs(Sum(W(j, i), i)/n - c(j)), (j, H)) <= sqrt(log(2*Card(H)/delta)/(2*n))) >= 1 - delta |
    ForAll(Independent(W(j, i), i), (j, H)), ForAll(0 <= W(j, i) <= 1 and E(W(j, i)) == c(j), (j, H)), 0 < delta < 1, n
    >= 1, h in H, Card(H) >= 1 | 2*n -> 9*n
complement | P(not U) == 1/2 | P(U) == 1/2 | 1/2 -> 1/3
all-good | P(ForAll(A(i), i)) >= 1 - delta | P(A(i)) >= 1 - delta/n, n >= 1 | - delta -> - delta/2
sub-gaussian | P(S/n >= u) <= exp(-n*u**2/(2/n*Sum(c(i)**2, i))) | Independent(X(i)), ForAll(E(exp(l*X(i))) <=
    exp(l**2*c(i)**2/2), l), c(i) > 0, n >= 1, u > 0 | 2/n -> 1/n
one-sub-gaussian | P(Abs(Z - E(Z)) >= t) <= 2*exp(-t**2/(2*s**2)) | ForAll(log(E(exp(l*(Z - E(Z))))) <= l**2*s**2/2, l),
    s > 0, t >= 0, Integrable(Z) | 2*s**2 -> s**2/2
half | P(S <= E(S)/2) <= exp(-E(S)/8) | Independent(X(i)), 0 <= X(i) <= 1 | /8 -> /1
third | P(S >= (1 + d)*mu) <= exp(-d**2*mu/3) | Independent(X(i)), 0 <= X(i) <= 1, mu == E(S), 0 < d <= 1 | /3 -> *3
relative | P(Abs(S - n*p) >= d*n*p) <= 2*exp(-d**2*n*p/3) | Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == p, 0 < d < 1,
    n >= 1, p > 0 | /3 -> *3
sharp | P(S >= (1 + d)*mu) <= (exp(d)/(1 + d)**(1 + d))**mu | Independent(X(i)), 0 <= X(i) <= 1, mu == Sum(E(X(i)), i),
    d > 0, mu > 0 | exp(d) -> 1
bernstein | P(Abs(S/n - mu) >= t) <= 2*exp(-n*t**2/(2*s**2 + 2*B*t/3)) | Independent(X(i)), Abs(X(i) - mu) <= B, E(X(i))
    == mu, Var(X(i)) == s**2, t > 0, n >= 1, B > 0 | 2*s**2 -> s**2/2
bernstein-radius | P(S >= sqrt(2*v*log(1/delta)) + B*log(1/delta)/3) <= delta | Independent(X(i)), X(i) <= B, E(X(i)) ==
    0, Sum(E(X(i)**2), i) <= v, Integrable(X(i)**2), v >= 0, 0 < delta < 1, B > 0 | 2*v -> v/4
blocks | P(S >= n/2) <= exp(-n/8) | Independent(X(i)), X(i) == 0 or X(i) == 1, P(X(i) == 1) <= 1/4, n >= 1 | /8 -> /1
sub-exponential | P(S/n >= t) <= exp(-n*Min(t**2/v**2, t/k)/2) | Independent(X(i)), ForAll(E(exp(l*X(i))) <=
    exp(l**2*v**2/2), l, Abs(l) < 1/k), k > 0, v > 0, t > 0, n >= 1 | Min -> Max
own-tilt | P(S >= t) <= exp(-l*t + n*l**2/8) | Independent(X(i)), 0 <= X(i) - u <= 1, E(X(i)) == 0, l >= 0, n >= 1 | /8
    -> /80
pair | P(Z - X(1) >= t) <= exp(-t**2/(2*(s**2 + r**2))) | Independent(Z, X(1)), ForAll(E(exp(l*Z)) <= exp(l**2*s**2/2),
    l), ForAll(E(exp(l*X(1))) <= exp(l**2*r**2/2), l), t > 0, s > 0 | + r**2 -> + 0
each-count | P(Exists(Sum(X(k), (k, 1, m))/m - mu >= sqrt(log(m*(m + 1)/delta)/(2*m)), (m, 1, n))) <= delta |
    Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == mu, 0 < delta < 1, n >= 1 | <= delta -> <= delta/99
derived | P(Z >= x) <= exp(x - m - x*log(x/m)) | ForAll(E(exp(l*Z)) <= exp(m*(exp(l) - 1)), l), x > m, m > 0 | x - m ->
    -m
""",
)
