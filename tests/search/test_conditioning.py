"""Steps that condition on the past, each with a false twin."""

from tests.search.steps import found_test

LET = (
    "random X, Y, W, J, D(t), M(t), p(i); random vector U, V, x(t), g(t); vector z; function f(z), l(i), h(s); "
    "event A, B; sigma algebra G, H; filtration F"
)

test_the_laws_of_conditional_means = found_test(
    LET,
    """
linearity | E(2*X + Y ¦ G) == 2*E(X ¦ G) + E(Y ¦ G) | Integrable(X), Integrable(Y) | 2*E -> E
monotone | E(X ¦ G) <= E(Y ¦ G) | Integrable(X), Integrable(Y), AlmostSurely(X <= Y) | <= -> ==
known | E(X*Y ¦ G) == Y*E(X ¦ G) | Measurable(Y, G), Integrable(X), Abs(Y) <= 1 | Y*E(X -> X*E(Y
known mean | E(X*Y) == E(Y*E(X ¦ G)) | Measurable(Y, G), Integrable(X), 0 <= Y <= 1 | Y*E(X ¦ G) -> Y*E(X)
tower | E(E(X ¦ G) ¦ H) == E(X ¦ H) | Integrable(X), Measurable(H, G) | == E(X ¦ H) -> == E(X ¦ G)
tower in time | E(E(X ¦ F(t + 1)) ¦ F(t)) == E(X ¦ F(t)) | Integrable(X) | == E(X ¦ F(t)) -> == E(X ¦ F(t + 1))
coarse inside | E(E(X ¦ F(t)) ¦ F(t + 1)) == E(X ¦ F(t)) | Integrable(X) | == E(X ¦ F(t)) -> == E(X ¦ F(t + 1))
vector tower | E(E(U ¦ G)) == E(U) | Integrable(U) | == E(U) -> == 2*E(U)
null set | P(X >= 2*c) <= 1/2 | AlmostSurely(X >= 0), E(X) == c, c > 0 | 1/2 -> 1/3
bounded surely | E(X**2) <= 1 | AlmostSurely(Abs(X) <= 1) | <= 1 -> <= 1/2
total chance | P(A) <= c | P(A ¦ G) <= c | <= c -> <= c/2
two steps | E(M(t + 2) ¦ F(t)) == M(t) | ForAll(E(M(k + 1) ¦ F(k)) == M(k), k), ForAll(Measurable(M(k), F(k)), k) | ==
    M(t) -> == M(t + 1)
independent | E((Y + X)**2 ¦ G) == Y**2 + 1 | Independent(X, G), Measurable(Y, G), E(X) == 0, E(X**2) == 1, Abs(Y) <= c
    | + 1 -> + 2
generated | E(X*Y ¦ Y) == Y*E(X) | Independent(X, Y), Abs(X) <= 1, Abs(Y) <= 1 | Y*E(X) -> X*E(Y)
walk | E(Sum(D(i), (i, 1, n + 1)) ¦ history(D(i), (i, 1, n))) == Sum(D(i), (i, 1, n)) | n in Integers, n >= 1,
    ForAll(E(D(i)) == 0, (i, 1, oo)), IndependentOver(D(i), (i, 1, oo)) | == Sum -> == 2*Sum
""",
)

test_an_inequality_of_plain_means_holds_given_a_field = found_test(
    LET,
    """
jensen | E(X ¦ G)**2 <= E(X**2 ¦ G) | Integrable(X**2) | <= -> >=
jensen log | E(log(X) ¦ G) <= log(E(X ¦ G)) | 1 <= X <= 5 | <= -> >=
jensen unknown | h(E(X ¦ G)) <= E(h(X) ¦ G) | Convex(h), Integrable(X), Integrable(h(X)) | <= -> >=
contraction | E(Abs(E(X ¦ G))) <= E(Abs(X)) | Integrable(X) | <= -> >=
markov known | P(X >= Y ¦ G) <= E(X ¦ G)/Y | X >= 0, Integrable(X), Y > 0, Measurable(Y, G) | /Y -> /Y**2
schwarz | E(X*Y ¦ G)**2 <= E(X**2 ¦ G)*E(Y**2 ¦ G) | Integrable(X**2), Integrable(Y**2) | <= -> >=
total variance | Var(X) == E(Var(X ¦ G)) + Var(E(X ¦ G)) | Integrable(X**2) | + Var -> - Var
rao | Var(E(X ¦ G)) <= Var(X) | Integrable(X**2) | <= -> >=
hoeffding | E(exp(s*X) ¦ G) <= exp(s**2*c**2/2) | E(X ¦ G) == 0, Abs(X) <= c, c > 0 | /2 -> /8
chord | E(exp(-X) ¦ G) <= 1 - (1 - exp(-1))*E(X ¦ G) | 0 <= X <= 1 | <= -> >=
pythagoras | E((W - X)**2) == E((W - E(X ¦ G))**2) + E((X - E(X ¦ G))**2) | Abs(X) <= 1, Abs(W) <= c, Measurable(W, G) |
    + E -> - E
given variance | E((Y + X)**2 ¦ G) == Y**2 + c | Measurable(Y, G), Abs(Y) <= b, E(X ¦ G) == 0, E((X - E(X ¦ G))**2 ¦ G)
    == c | + c -> - c
shifted exponent | E(exp(k*X)) <= exp(k**2/2) | E(exp(k*X - k**2/2)) <= 1 | k**2/2) -> k**2/4)
known tilt | E(exp(u*Y*X) ¦ G) <= exp(u**2*c**2*Y**2/2) | Abs(Y) <= 1, Measurable(Y, G), ForAll(E(exp(s*X) ¦ G) <=
    exp(s**2*c**2/2), s) | /2 -> /4
self normalised | E(exp(dot(z, V)*X/c - dot(z, V)**2/2) ¦ G) <= 1 | c > 0, Measurable(V, G), ForAll(E(exp(s*X) ¦ G) <=
    exp(s**2*c**2/2), s) | **2/2 -> **2/4
""",
)

test_conditioning_on_an_event = found_test(
    LET,
    """
total expectation | E(X) == E(X ¦ A)*P(A) + E(X ¦ not A)*P(not A) | Integrable(X), 0 < P(A) < 1 | not A)*P(not A) -> not
    A)*P(A)
bayes | Implies(P(A ¦ B) >= c, P(B ¦ A)*P(A) >= c*P(B)) | P(A) > 0, P(B) > 0 | c*P(B) -> c
fair bit | E(X**2) == E(X**2 ¦ J == 0)/2 + E(X**2 ¦ J == 1)/2 | Abs(X) <= c, J == 0 or J == 1, E(J) == 1/2 | J == 0)/2
    -> J == 0)/3
""",
)

test_a_draw_and_its_weight = found_test(
    LET,
    """
weighting | E(l(i)*Indicator(J == i)/p(i) ¦ G) == l(i) | P(J == i ¦ G) == p(i), p(i) > 0, Measurable(p(i), G) | == l(i)
    -> == l(i)*p(i)
draw | E(l(J) ¦ G) == Sum(p(i)*l(i), (i, 1, n)) | J in Integers, 1 <= J <= n, ForAll(P(J == i ¦ G) == p(i), (i, 1, n)),
    ForAll(0 <= p(i) <= 1, (i, 1, n)) | p(i)*l -> l
exp3 | E(Sum(p(i)*(l(i)*Indicator(J == i)/p(i))**2, (i, 1, n)) ¦ G) == Sum(l(i)**2, (i, 1, n)) | J in Integers, 1 <= J
    <= n, ForAll(P(J == i ¦ G) == p(i), (i, 1, n)), ForAll(p(i) > 0 and Measurable(p(i), G), (i, 1, n)) | l(i)**2, ->
    l(i),
implicit value | E(1 + 2*c*W*X/Y ¦ G) == 1 + 2*c*W | c > 0, 0 < Y <= 1, 0 <= W <= 1, Measurable((Y, W), G), X in {0, 1},
    E(X ¦ G) == Y | == 1 -> == 2
""",
)

test_a_stochastic_step = found_test(
    LET,
    """
sgd distance | E(norm(x(t + 1) - z)**2 ¦ G) <= norm(x(t) - z)**2 - 2*c*dot(V, x(t) - z) + c**2*s**2 | x(t + 1) == x(t) -
    c*U, Measurable(x(t), G), E(U ¦ G) == V, E(norm(U)**2 ¦ G) <= s**2, norm(x(t)) <= R | + c**2*s**2 -> + 0
sgd mixed | E(norm(V - c*U)**2) <= E(norm(V)**2) - 2*c*E(dot(V, grad(f, V))) + c**2*s**2 | Smooth(f, L), Measurable(V,
    G), E(U ¦ G) == grad(f, V), E(norm(U)**2) <= s**2, Integrable(norm(V)**2) | + c**2*s**2 -> + 0
iterates | Measurable(x(n), F(n - 1)) | n >= 1, n in Integers, x(1) == z, ForAll(x(k + 1) == x(k) - c*g(k), k, k in
    Integers, k >= 1), ForAll(Measurable(g(k), F(k)), k) | n - 1 -> n - 2
sum of means | E(Sum(D(k), (k, 1, n))) <= n*c | n >= 1, ForAll(E(D(k) ¦ F(k - 1)) <= c, (k, 1, n)) | n*c -> c
sum tower | E(Sum(D(k), (k, 1, n))) == E(Sum(E(D(k) ¦ F(k - 1)), (k, 1, n))) | n >= 1, ForAll(0 <= D(k) <= 1, (k, 1, n))
    | k - 1)), (k, 1 -> k - 1)), (k, 2
orthogonal | E(D(s)*D(t)) == 0 | 1 <= s, s <= t - 1, ForAll(Measurable(D(k), F(k)), k), ForAll(Abs(D(k)) <= 1, k),
    ForAll(E(D(k) ¦ F(k - 1)) == 0, k) | == 0 -> == 1
constant mean | E(M(n)) == E(M(0)) | n >= 0, n in Integers, Integrable(M(0)), ForAll(E(M(k + 1) ¦ F(k)) == M(k), (k, 0,
    n - 1)) | == E(M(0)) -> == 0
drift | E(M(n)) <= (1 - c)**n + s/c | n >= 0, n in Integers, 0 < c < 1, s >= 0, M(0) == 1, ForAll(E(M(k + 1) ¦ F(k)) <=
    (1 - c)*M(k) + s, (k, 0, oo)) | s/c -> s
""",
)

test_martingales = found_test(
    LET,
    """
azuma | P(Sum(D(k), (k, 1, n)) >= s) <= exp(-s**2/(2*n*c**2)) | n >= 1, s > 0, c > 0, ForAll(Measurable(D(k), F(k)) and
    Abs(D(k)) <= c, (k, 1, n)), ForAll(E(D(k) ¦ F(k - 1)) == 0, (k, 1, n)) | 2*n -> n
centred terms | P(Sum(D(t) - E(D(t) ¦ F(t - 1)), (t, 1, T)) > sqrt(2*T*log(1/delta))) <= delta | 0 < delta < 1, T in
    Integers, T >= 1, ForAll(Measurable(D(k), F(k)), (k, 1, T)), ForAll(0 <= D(k) <= 1, (k, 1, T)) | 2*T -> T/8
index named t | P(Sum(D(t), (t, 1, T)) >= sqrt(2*T*log(1/delta))) <= delta | 0 < delta < 1, T in Integers, T >= 1,
    IndependentOver(D(k), (k, 1, T)), ForAll(E(D(k)) == 0 and Abs(D(k)) <= 1, (k, 1, T)) | 2*T -> T/8
subgaussian | P(Sum(D(k), (k, 1, n)) >= s) <= exp(-s**2/(2*n*c**2)) | n >= 1, s > 0, c > 0, ForAll(Measurable(D(k),
    F(k)), (k, 1, n)), ForAll(ForAll(AlmostSurely(E(exp(u*D(k)) ¦ F(k - 1)) <= exp(u**2*c**2/2)), u), (k, 1, n)) | 2*n
    -> n
freedman | P(Sum(D(k), (k, 1, n)) >= s and Sum(E(D(k)**2 ¦ F(k - 1)), (k, 1, n)) <= v) <= exp(-s**2/(2*v + 2*c*s/3)) | n
    >= 1, s > 0, c > 0, v > 0, ForAll(Measurable(D(k), F(k)) and Abs(D(k)) <= c, (k, 1, n)), ForAll(E(D(k) ¦ F(k - 1))
    == 0, (k, 1, n)) | 2*v -> v
mgf | E(exp(u*Sum(D(k), (k, 1, n)))) <= exp(n*u**2/2) | n >= 1, ForAll(Measurable(D(k), F(k)), (k, 1, n)),
    ForAll(E(exp(u*D(k)) ¦ F(k - 1)) <= exp(u**2/2), (k, 1, n)) | n*u -> u
ville | P(Max(M(k), (k, 0, n)) >= 1/c) <= c | n in Integers, n >= 1, c > 0, M(0) == 1, ForAll(M(k) >= 0 and
    Measurable(M(k), F(k)), (k, 0, n)), ForAll(E(M(k + 1) ¦ F(k)) <= M(k), (k, 0, n - 1)) | <= c -> <= c/2
ville ever | P(Exists(M(k) >= 1/c, (k, 0, oo))) <= c | c > 0, M(0) == 1, ForAll(M(k) >= 0 and Measurable(M(k), F(k)),
    (k, 0, oo)), ForAll(E(M(k + 1) ¦ F(k)) <= M(k), (k, 0, oo)) | <= c -> <= c/2
doob | P(Max(M(k), (k, 0, n)) >= c) <= E(M(n))/c | n in Integers, n >= 1, c > 0, Integrable(M(0)), ForAll(M(k) >= 0 and
    Measurable(M(k), F(k)), (k, 0, n)), ForAll(E(M(k + 1) ¦ F(k)) >= M(k), (k, 0, n - 1)) | E(M(n)) -> E(M(0))
squares | E(Sum(D(k), (k, 1, n))**2) <= n*c | n >= 1, ForAll(Measurable(D(k), F(k)), (k, 1, n)), ForAll(E(D(k) ¦ F(k -
    1)) == 0 and E(D(k)**2 ¦ F(k - 1)) <= c, (k, 1, n)) | n*c -> c
vector squares | E(norm(Sum(g(k), (k, 1, n))/n)**2) <= c/n | n >= 1, ForAll(Measurable(g(k), F(k)), (k, 1, n)),
    ForAll(E(g(k) ¦ F(k - 1)) == 0 and E(norm(g(k))**2 ¦ F(k - 1)) <= c, (k, 1, n)) | c/n -> c/n**2
""",
)
