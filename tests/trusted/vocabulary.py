"""Statements that between them use every operator of the language."""

from functools import cache

from tests.trusted.general import read_sequent

LET = (
    "vector u in R^m; vector v, w, p, q, z(i) in R^n; matrix A in R^(m, n); matrix S, T, W(i) in R^(n, n); "
    "function a(i), f(v), h(i, v), size(v); random X, Y, Z(i); random vector V in R^n; event B, C; set K in R^n; "
    "real set L; finite set N; finite set M in R^n; measure mu; probability rho; sigma algebra G, F(i)"
)
STATEMENTS = [
    "Cases(1/x, x > 0, 1 - x) > 0", "Cases(v, x > 0, w/2) == v", "The(Lambda(t, t in N and t > x))**2 > 0",
    "x != 1 and x not in Integers or Implies(x < 1, not y in Integers)", "Indicator(x > 0) >= 0",
    "dot(grad(f, v), w) >= 0", "grad(h(x), v - w) == 0", "grad(Lambda(t, x*t**2), y) == 1",
    "Differentiable(f)", "Smooth(f, 2*x)", "Smooth(Lambda(v, norm(v - w)**2), 2)", "Subgradient(w, f, v)",
    "bregman(f, v, w) >= 0", "Convex(f, K)", "Concave(a)", "StronglyConvex(f, x)", "Increasing(a) or Decreasing(a, L)",
    "Lipschitz(f, x)", "Bounded(f, x)", "Convex(K) and Compact(L)", "Convex(trace(S*S), S)", "Closed(K)",
    "Closed(Lambda(t, 0 <= t <= x))",
    "Sum(a(i) + 1, (i, N))*x <= Card(N)**2", "Sum(v, (v, M)) == w", "Product(a(i) - x, (i, N)) > 0", "x in N",
    "Sum(a(i), (i, 1, k), i != j) > 0", "Sup(a(i), (i, N)) >= Inf(a(t), t, 0 <= t <= x)",
    "Max(a(i) + x, (i, 1, k))**2 >= Min(a(i), (i, N))", "Maximum(f(v), (v, K)) >= Minimum(f(v), v)",
    "x in ArgMax(a(i), (i, N))", "w in ArgMin(f(v) + norm(v - p), (v, M))", "ArgMax(a(i), (i, 1, k)) == x",
    "norm(ArgMin(f(v), (v, M)) - w) > 0", "Integral(a(t), (t, mu)) >= E(a(t), (t, rho))",
    "v[j]**2 <= (v + w)[j + 1]", "(A*v)[j] == z(k)[1]", "norm(v, x)**2 <= norm(w, 1)*norm(v, oo)**2",
    "dot(u, basis(1, m)) <= norm(u)", "norm(v, 0) <= k", "IsNorm(size)", "dual_norm(size, v)**2 > 0",
    "dual_norm(Lambda(v, norm(v, 1)), w) > 0", "(p + q)/2 in Simplex", "not p in Simplex", "projection(v - w, K) == v",
    "projection(w, Lambda(v, norm(v) <= x)) == w",
    "A*(v + x*w) == u", "A*S*v == 2*u", "(S + T)*(S - x*T) == S*(T*S)", "(x*v - w)*transpose(w) == S",
    "transpose(S + 2*T)*transpose(A) == transpose(A*S)", "transpose(v)*S*w > 0", "S*identity(n) == S", "S == 0",
    "(S + x*I)**-1*v == w", "transpose(S**-1) == transpose(S)**-1", "S**k == (S*T)**2", "(S**-1)**2 == S**(-1/2)",
    "A[j, k]**2 <= (S*T)[1, j]", "diag(v)*w == v",
    "matrix_exp(S)*w == v", "IdenticallyDistributed(Z(i), (i, 1, n))",
    "pinv(A)*u == matrix_log(S)*v", "sigma_min(A)**2 <= trace(hessian(f, v))", "GaussianVector(V, w, x*S)",
    "first_axes(n, m)*v == last_axes(n, m)*w",
    "trace(S + x*T)**2 >= det(S)",
    "Sum(W(i), (i, 1, k))*v == Sum(W(i)*v, (i, 1, k))", "Sum(z(i)*transpose(z(i)), (i, 1, k))**-1 == S",
    "norm(A)**2 <= frobenius_norm(A)**2 <= nuclear_norm(A)**2", "lambda_min(S) <= eigenvalue(S, j) <= lambda_max(S)",
    "trace(Sum(W(i), (i, 1, k))/x) <= norm(Sum(W(i), (i, 1, k)))", "Cases(1, x > 0, y)*x > 0",
    "Symmetric(S)", "PositiveSemidefinite(S - T)", "PositiveDefinite(S)", "S ⪯ x*T", "not S ≺ T + I",
    "AlmostSurely(X > 0 or B)", "Measurable(X, G)", "Measurable((X, V), sigma(X, Y))", "Filtration(F)",
    "Measurable(Z(j), history(Z(i), (i, 1, k)))", "E(X | B)**2 <= Var(X + x | Y > 0)", "P(B | C) <= 1",
    "E(X | G)**2 <= E(X**2 | F(k))", "E(E(V | X, Y)) == E(V)", "P(X > x | G) <= Var(X | Y)", "Always(E(X | G) > 0)",
    "Independent(X, V)", "IndependentOver(Z(i), (i, 1, k))",
    "Entropy(X, Y)**2 >= Entropy(X | Y, V)", "Information(X, (Y, V)) >= Information(X, Y | Z(j))",
    "entropy(p) <= KL(p, q)**2", "TV(p, q)**2 <= chi_square(p, q)", "squared_hellinger(p, q)**2 <= KL(x, y)",
    "Near(a(t) == x + O(1/t), t -> oo, t in Integers)", "not Near(a(t) == o(t - x), t -> x-)",
    "Follows(X, Bernoulli(x)) or Follows(X, Binomial(k, x)) or Follows(X, Poisson(x)) or Follows(X, Geometric(x))",
    "Follows(X, Gaussian(0, x)) or Follows(X, Exponential(x)) or Follows(X, ChiSquared(k))",
    "HasDensity(X, Lambda(t, 2*t), Lambda(t, 0 <= t <= 1))",
    "Follows(X, Gamma(x, y)) or Follows(X, Uniform(0, x))",
]  # fmt: skip


@cache
def sequent_of(statement):
    return read_sequent(statement, let=LET)


def parts_of_statements():
    sequents = map(sequent_of, STATEMENTS)
    return list(dict.fromkeys(part for s in sequents for side in (s.conclusion, *s.hypotheses) for part in side.walk()))
