"""Steps about vectors, matrices, norms, means and events are proved with no outline, and their twins are not."""

from tests.search.steps import step_test

test_vectors_and_matrices = step_test(
    "vector u, v, w, x(i) in R^d; matrix A, B in R^(d, d); function f(u); set K in R^d",
    """
a step | norm(w - u)**2 == norm(v - u)**2 - 2*c*dot(x(1), v - u) + c**2*norm(x(1))**2 | w == v - c*x(1) | - 2*c -> + 2*c
young | dot(u, v) <= c*norm(u)**2/2 + norm(v)**2/(2*c) | c > 0 | (2*c) -> (4*c)
a triangle | norm(u - w) <= norm(u - v) + norm(v - w) | | + -> -
a sum of vectors | norm(Sum(x(i), (i, 1, n))) <= Sum(norm(x(i)), (i, 1, n)) | n >= 1 | <= -> ==
an operator | norm(A*B*u) <= norm(A)*norm(B)*norm(u) | | norm(B) -> 1
a trace | trace(A*B) == trace(B*A) | | B*A -> B*B
inverses | A**-1 - B**-1 == A**-1*(B - A)*B**-1 | Defined(A**-1), Defined(B**-1) | B - A -> A - B
an eigenvalue | dot(u, A*u) <= lambda_max(A)*norm(u)**2 | Symmetric(A) | _max -> _min
a tangent | f(u) - f(v) <= dot(grad(f, u), u - v) | Convex(f), Differentiable(f) | f, u -> f, v
descent | f(u - grad(f, u)/c) <= f(u) - norm(grad(f, u))**2/(2*c) | Smooth(f, c), c > 0 | (2*c) -> c
a projection | norm(projection(u, K) - v) <= norm(u - v) | Convex(K), Closed(K), v in K | <= -> <
coordinates | norm(u - v)**2 == Sum((u[i] - v[i])**2, (i, 1, d)) | | u[i] - v[i] -> u[i] + v[i]
an inner product | dot(u, v) == Sum(u[i]*v[i], (i, 1, d)) | | v[i] -> w[i]
hoelder | dot(u, v) <= norm(u, 1)*norm(v, oo) | | u, 1 -> u, oo
conjugates | dot(u, v) <= norm(u, 3)*norm(v, 3/2) | | 3/2 -> 3
a p-norm | norm(u - w, p) <= norm(u - v, p) + norm(v - w, p) | p >= 1 | + -> -
two norms | norm(u, 1) <= sqrt(d)*norm(u) | | sqrt(d) -> 1
any norm | f(u - 2*v) <= f(u) + 2*f(v) | IsNorm(f) | 2*f(v) -> f(v)
duality | dot(u, v) <= dual_norm(f, u)*f(v) | IsNorm(f) | <= -> ==
""",
)

test_means_and_events = step_test(
    "random X, Y, Z(i); event U, V, W(i); sigma algebra G; function f(x), g(x), h(x, y); finite set N",
    """
a variance | E((X - E(X))**2) == E(X**2) - E(X)**2 | Integrable(X**2) | - E(X)**2 -> + E(X)**2
what is known | E(X*Y) == E(Y*E(X ¦ G)) | Measurable(Y, G), Integrable(X), 0 <= Y <= 1
    | Y*E(X ¦ G) -> Y*E(X)
an implied event | P(X + Y >= 2*c) <= P(X >= c) + P(Y >= c) | | 2*c -> c
a union | P(Exists(W(i), (i, m, n))) <= Sum(P(W(i)), (i, m, n)) | m <= n | <= -> ==
a union over a set | P(Exists(W(i), (i, N))) <= Sum(P(W(i)), (i, N)) | | <= -> ==
all events | P(ForAll(W(i), (i, 1, n))) >= 1 - Sum(P(not W(i)), (i, 1, n)) | n >= 1 | not W -> W
markov | P(X >= c*E(X)) <= 1/c | X > 0, c > 0, Integrable(X) | 1/c -> 1/c**2
chebyshev | P(Abs(X - E(X)) > c*s) <= 1/c**2 | c > 0, s > 0, Integrable(X), Var(X) <= s**2 | c**2 -> c**3
two variances | Var(X + Y) == Var(X) + Var(Y) | Independent(X, Y), Integrable(X**2), Integrable(Y**2)
    | ) + Var -> ) - Var
many variances | Var(Sum(Z(i), (i, 1, n))/n) == Sum(Var(Z(i)), (i, 1, n))/n**2
    | n >= 1, IndependentOver(Z(i), (i, 1, n)), ForAll(Integrable(Z(i)**2), (i, 1, n)) | /n**2 -> /n
bayes | P(U ¦ V) == P(V ¦ U)*P(U)/P(V) | P(U) > 0, P(V) > 0 | P(U)/P(V) -> P(V)/P(U)
a complement | P(U ¦ V) + P(not U ¦ V) == 1 | P(V) > 0 | not U ¦ V -> U ¦ not V
a root | E(X) <= sqrt(E(X**2 + Y**2)) | Integrable(X**2), Integrable(Y**2) | X**2 + -> 0 +
two conditions | E(f(1)*X) == 0
    | Integrable(X), ForAll(Implies(c > 0, f(t) == 1), t, t > 0), ForAll(Implies(c <= 0, f(t) == 2), t, t > 0),
    E(X) == 0 | == 0 -> == 1
a shared frame | c + log(E(exp(X))) <= c + log(E(exp(Y))) | 0 <= X <= Y <= 1 | <= -> >=
""",
    work=1000,
)
