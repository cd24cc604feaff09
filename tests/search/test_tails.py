"""Steps about events, tails and moments that the search proves with no citation, each with a false twin."""

from tests.search.steps import found_test, step_test

LET = (
    "for i from 1 to n; random X(i), Y, Z, W(j, i); random vector R(i); vector x(i); S = Sum(X(i), i); "
    "function a(i), b(i), c(i), f(j, i); event A(i), U, V; finite set H"
)


test_a_tail_bound_is_found_in_any_form = found_test(
    LET,
    """
hoeffding | P(S - E(S) >= t) <= exp(-2*t**2/Sum((b(i) - a(i))**2, i)) | Independent(X(i)), a(i) <= X(i) <= b(i), t > 0,
    Sum((b(i) - a(i))**2, i) > 0 | -2*t -> -3*t
two-sides | P(Abs(S/n - mu) > t) <= 2*exp(-2*n*t**2/(v - u)**2) | Independent(X(i)), u <= X(i) <= v, u < v, E(X(i)) ==
    mu, t > 0, n >= 1 | 2*exp -> exp
sample-size | P(Abs(S/n - mu) >= t) <= delta | Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == mu, 0 < delta < 1, t > 0, n
    >= log(2/delta)/(2*t**2) | <= delta -> <= delta/9
class | P(Max(Abs(Sum(W(j, i), i)/n - c(j)), (j, H)) <= sqrt(log(2*Card(H)/delta)/(2*n))) >= 1 - delta |
    ForAll(Independent(W(j, i), i), (j, H)), ForAll(0 <= W(j, i) <= 1 and E(W(j, i)) == c(j), (j, H)), 0 < delta < 1, n
    >= 1, h in H, Card(H) >= 1 | 2*n -> 9*n
sub-gaussian | P(S/n >= u) <= exp(-n*u**2/(2/n*Sum(c(i)**2, i))) | Independent(X(i)), ForAll(E(exp(l*X(i))) <=
    exp(l**2*c(i)**2/2), l), c(i) > 0, n >= 1, u > 0 | 2/n -> 1/n
half | P(S <= E(S)/2) <= exp(-E(S)/8) | Independent(X(i)), 0 <= X(i) <= 1 | /8 -> /1
sharp | P(S >= (1 + d)*mu) <= (exp(d)/(1 + d)**(1 + d))**mu | Independent(X(i)), 0 <= X(i) <= 1, mu == Sum(E(X(i)), i),
    d > 0, mu > 0 | exp(d) -> 1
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
derived | P(Z >= y) <= exp(y - m - y*log(y/m)) | ForAll(E(exp(l*Z)) <= exp(m*(exp(l) - 1)), l), y > m, m > 0 | y - m ->
    -m
iid-tail | P(S/n - E(X(1)) > t) <= exp(-2*n*t**2) | Independent(X(i)), IdenticallyDistributed(X(i), i), 0 <= X(i) <= 1,
    n >= 1, t > 0 | -2*n -> -5*n
summed-tails | Sum(P(Sum(X(k), (k, 1, m))/m + sqrt(2*log(n)/m) <= mu), (m, 1, n)) <= 1/n**3 | Independent(X(i)), 0 <=
    X(i) <= 1, E(X(i)) == mu, n >= 2 | + sqrt -> - sqrt
poisson | P(Y >= m + t) <= exp(-t**2/(2*(m + t/3))) | Follows(Y, Poisson(m)), t > 0 | 2*(m -> 1/4*(m
chi-squared | P(Y >= k + 2*sqrt(k*t) + 2*t) <= exp(-t) | Follows(Y, ChiSquared(k)), t > 0 | 2*t -> 0
""",
)

test_events_are_compared_and_added_up = found_test(
    LET,
    """
complement | P(not U) == 1/2 | P(U) == 1/2 | 1/2 -> 1/3
all-good | P(ForAll(A(i), i)) >= 1 - delta | P(A(i)) >= 1 - delta/n, n >= 1 | - delta -> - delta/2
none-happens | P(ForAll(not A(i), i)) == Product(1 - P(A(i)), i) | Independent(Indicator(A(i))) | not A -> A
like-factors | Product(1 - P(A(i)), i) <= (1 - t)**n | P(A(i)) >= t, 0 < t < 1, n >= 0 | 1 - t -> t
largest | P(Sup(X(i), i) <= t) == P(X(1) <= t)**n | Independent(X(i)), IdenticallyDistributed(X(i), i), n >= 1 | Sup ->
    Inf
countable | P(Exists(A(k), k, k in Integers and 1 <= k)) <= delta | ForAll(P(A(k)) <= 6*delta/(pi**2*k**2), k, k in
    Integers and k >= 1), delta > 0 | <= delta -> <= delta/2
same-event | P(Abs(Y - m) >= t) == P((Y - m)**4 >= t**4) | t > 0 | t**4 -> t**2
good-event | E(Y) <= B + delta*T | 0 <= Y <= T, P(Y <= B) >= 1 - delta, B >= 0 | + delta*T -> + 0
blocks-step | P(S >= n/2) <= P(Sum(X(i) - E(X(i)), i) >= n/4) | X(i) == 0 or X(i) == 1, P(X(i) == 1) <= 1/4, n >= 0 |
    n/4 -> n/3
""",
)

test_moments_bound_tails_and_one_another = found_test(
    LET,
    """
cantelli-lower | P(Y <= E(Y) - t) <= Var(Y)/(Var(Y) + t**2) | Integrable(Y**2), t > 0 | + t**2 -> + 2*t**2
popoviciu | Var(Y) <= (v - u)**2/4 | u <= Y <= v | /4 -> /5
iid-variance | Var(S/n) == Var(X(1))/n | Independent(X(i)), IdenticallyDistributed(X(i), i), Integrable(X(i)**2), n >= 1
    | ))/n -> ))/n**2
weak-law | P(Abs(S/n - mu) >= t) <= s**2/(n*t**2) | Independent(X(i)), E(X(i)) == mu, Var(X(i)) == s**2, n >= 1, t > 0 |
    n*t**2 -> n**2*t**2
signs-square | E(Sum(a(i)*X(i), i)**2) == Sum(a(i)**2, i) | Independent(X(i)), X(i)**2 == 1, E(X(i)) == 0 | == Sum -> ==
    2*Sum
mean-size | E(Abs(S/n - mu)) <= s/sqrt(n) | Independent(X(i)), E(X(i)) == mu, Var(X(i)) == s**2, n >= 1, s > 0 | sqrt(n)
    -> n
markov-exp | P(Y >= t) <= 2*exp(-t) | E(exp(Y)) <= 2 | 2*exp -> exp
reverse-markov | P(Y > u) >= (mu - u)/(1 - u) | 0 <= Y <= 1, E(Y) == mu, 0 < u < 1 | (mu - u) -> mu
schwarz | Abs(E(Y*Z)) <= sqrt(E(Y**2)*E(Z**2)) | Integrable(Y**2), Integrable(Z**2) | <= sqrt -> <= 1/2*sqrt
lyapunov | sqrt(E(Y**2)) <= E(Y**4)**(1/4) | Integrable(Y**4) | (1/4) -> (1/2)
known-total | Sum(sqrt(E(X(i))), i) <= sqrt(n*T) | X(i) >= 0, S == T, n >= 1 | n*T -> T
truncation | E(Abs(Y)*Indicator(Abs(Y) > B)) <= u/B**e | E(Abs(Y)**(1 + e)) <= u, B > 0, 0 < e <= 1 | B**e -> B**(2*e)
khintchine | E(Sum(a(i)*X(i), i)**4) == 3*Sum(a(i)**2, i)**2 - 2*Sum(a(i)**4, i) | Independent(X(i)), X(i)**2 == 1,
    E(X(i)) == 0, n >= 0 | - 2*Sum -> - Sum
mini-batch | E(norm(Sum(R(i), i)/n)**2) <= s**2/n | Independent(R(i)), E(R(i)) == 0, E(norm(R(i))**2) <= s**2, n >= 1 |
    s**2/n -> s**2/n**2
two-events | P(U and not V) == P(U)*(1 - P(V)) | Independent(Indicator(U), Indicator(V)) | not V -> V
share | E(X(j)*Indicator(U)) <= m*P(U) | X(i) >= 0, Sum(X(i), i) <= m, j in Integers, 1 <= j <= n | m*P -> m/2*P
""",
)

test_exponential_moments_bound_moments_and_maxima = found_test(
    LET,
    """
mgf-product | Product(E(exp(l*X(i))), i) <= exp(n*l**2*k**2/2) | Abs(X(i)) <= k, E(X(i)) == 0, n >= 0 | /2 -> /3
mgf-sum | E(exp(l*S)) <= exp(l**2*Sum(c(i)**2, i)/2) | Independent(X(i)), ForAll(E(exp(t*X(i))) <= exp(t**2*c(i)**2/2),
    t) | /2 -> /3
gaussian-maximum | E(Sup(Abs(X(i)), i)) <= sqrt(2*log(2*n)) | Follows(X(i), Gaussian(0, 1)), n >= 1 | 2*n -> n
massart | E(Sup(Sum(X(i)*f(j, i), i)/n, (j, H))) <= r*sqrt(2*log(Card(H)))/n | Independent(X(i)), X(i)**2 == 1, E(X(i))
    == 0, ForAll(Sum(f(j, i)**2, i) <= r**2, (j, H)), r >= 0, n >= 1, h in H, Card(H) >= 1 | 2*log -> 1/9*log
sub-gaussian-variance | Var(Y) <= s**2 | ForAll(E(exp(t*Y)) <= exp(t**2*s**2/2), t) | <= s**2 -> <= s**2/2
sub-gaussian-moment | E(Y**4) <= 16*s**4 | ForAll(E(exp(t*Y)) <= exp(t**2*s**2/2), t), s > 0 | 16* -> 2*
""",
)

test_a_mean_comes_from_its_tails = found_test(
    LET,
    """
layers | E(Y) == Integral(P(Y > t), (t, 0, oo)) | Y >= 0, Integrable(Y) | Y > t -> Y > 2*t
from-tails | E(Y) <= 2*k | Y >= 0, ForAll(P(Y > t) <= 2*exp(-t/k), t, t > 0), k > 0 | 2*k -> k/2
counting | E(Y) == Sum(P(Y >= i), i) | Y in Integers, 0 <= Y <= n | Y >= i -> Y > i
series | E(Sum(X(k), (k, 1, oo))) <= 1 | ForAll(X(k) >= 0 and E(X(k)) <= 1/2**k, k, k in Naturals) | <= 1 -> <= 1/2
counting-series | E(Y) == Sum(P(Y > k), (k, 0, oo)) | Y in Integers, Y >= 0, Integrable(Y) | Y > k -> Y >= k
""",
)

test_the_proof_of_a_tail_bound_replays = step_test(
    LET,
    """
average | P(S/n - mu >= t) <= exp(-2*n*t**2) | Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == mu, t >= 0, n >= 1
    | -2*n -> -3*n
""",
)
