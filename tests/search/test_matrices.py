"""Steps about matrices are proved with no outline, their twins are not, and the classic traps are refuted."""

import pytest

from asymptotix.search.settling import settle
from asymptotix.trusted.kernel.certificates import replay
from tests.search.stated import outline_of
from tests.search.steps import step_test
from tests.trusted.twins import rows

LET = (
    "matrix A, B, C, V(t) in R^(d, d); matrix X, Y in R^(m, d); vector u, v, x(t) in R^d; vector y in R^m; "
    "random vector z in R^d; matrix D in R^(m, m)"
)

test_algebra = step_test(
    LET,
    """
sherman and morrison | (A + u*transpose(v))**-1 == A**-1 - A**-1*u*transpose(v)*A**-1/(1 + dot(v, A**-1*u))
    | Defined(A**-1), 1 + dot(v, A**-1*u) != 0 | 1 - A -> 1 + A
woodbury | (A + transpose(X)*X)**-1 == A**-1 - A**-1*transpose(X)*(I + X*A**-1*transpose(X))**-1*X*A**-1 | A ≻ 0
    | (I + X -> (2*I + X
pushing through | (transpose(X)*X + c*I)**-1*transpose(X) == transpose(X)*(X*transpose(X) + c*I)**-1 | c > 0
    | X) + c*I -> X) + I
the normal equations | transpose(X)*(X*pinv(X)*y - y) == 0 | | y - y -> y + y
a hat matrix | trace(I - X*(transpose(X)*X)**-1*transpose(X)) == m - d | Defined((transpose(X)*X)**-1) | m - d -> d - m
sylvester | det(I + transpose(X)*Y) == det(I + Y*transpose(X)) | | I + Y -> I - Y
a rank one | det(A + B + u*transpose(u)) == det(A + B)*(1 + dot(u, (A + B)**-1*u)) | A ≻ 0, B ⪰ 0 | (1 + -> (1 -
a double sum | dot(u, A*v) == Sum(Sum(A[i, j]*u[i]*v[j], (j, 1, d)), (i, 1, d)) | | A[i, j] -> A[j, i]
the squares of the entries | frobenius_norm(X)**2 == Sum(Sum(X[i, j]**2, (j, 1, d)), (i, 1, m)) | | ]**2 -> ]
a diagonal | dot(u, diag(v)*u) == Sum(v[i]*u[i]**2, (i, 1, d)) | | u[i]**2 -> u[i]
a root of projections | Sum(t*x(t)*transpose(x(t)), (t, 1, k))**2 == Sum(t**2*x(t)*transpose(x(t)), (t, 1, k))
    | ForAll(dot(x(i), x(j)) == Indicator(i == j), (i, 1, k), (j, 1, k)) | t**2 -> t
a form in blocks | dot(Matrix([u, y]), Matrix([[A, transpose(X)], [X, D]])*Matrix([u, y]))
    == dot(u, A*u) + 2*dot(y, X*u) + dot(y, D*y) | | 2*dot -> dot
the determinant of blocks | det(Matrix([[A, transpose(Y)], [X, D]])) == det(A)*det(D - X*A**-1*transpose(Y)) | A ≻ 0
    | D - X -> D + X
a schur complement | Matrix([[A, transpose(X)], [X, D]]) ⪰ 0 | A ≻ 0, Symmetric(D), D ⪰ X*A**-1*transpose(X)
    | [X, D] -> [X, D/2]
a hessian | hessian(Lambda(v, norm(X*v - y)**2/2), u) == transpose(X)*X | | **2/2 -> **2
a logistic slope | grad(Lambda(v, log(1 + exp(dot(x(1), v)))), u) == x(1)/(1 + exp(-dot(x(1), u))) | | (-dot -> (dot
""",
)

test_the_order = step_test(
    LET,
    """
congruence | X*A*transpose(X) ⪯ X*B*transpose(X) | A ⪯ B | ⪯ -> ⪰
inverses | B**-1 ⪯ c*A**-1 | A ≻ 0, A ⪯ c*B, c > 0, Symmetric(B) | c*A**-1 -> A**-1/c
a design | c*I + Sum(x(t)*transpose(x(t)), (t, 1, k)) ⪯ (c + k*L**2)*I
    | k >= 0, ForAll(norm(x(t)) <= L, (t, 1, k)) | k*L**2 -> L**2
a recurrence | V(k) ≻ 0 | V(0) == c*I, c > 0, k in Naturals, ForAll(V(t) == V(t - 1) + x(t)*transpose(x(t)), (t, 1, k))
    | V(k) -> V(k + 1)
whitening | B ⪯ (1 + c)*A | A ≻ 0, Symmetric(B), norm(A**(-1/2)*B*A**(-1/2) - I) <= c | 1 + c -> 1 - c
traces | trace(A*B) <= lambda_max(A)*trace(B) | Symmetric(A), B ⪰ 0 | _max -> _min
a width | dot(u, (c*I + transpose(X)*X)**-1*u) <= norm(u)**2/c | c > 0 | /c -> /c**2
weighted norms | dot(u, v) <= sqrt(dot(u, (A + c*I)*u))*sqrt(dot(v, (A + c*I)**-1*v)) | A ⪰ 0, c > 0 | )**-1 -> )
determinants | dot(u, B*u) <= det(B)/det(A)*dot(u, A*u) | A ≻ 0, A ⪯ B | det(B)/det(A) -> det(A)/det(B)
""",
)

test_spectra = step_test(
    LET,
    """
weyl | lambda_min(A + B) >= lambda_min(A) - norm(B) | Symmetric(A), Symmetric(B) | - norm -> + norm
weyl at any rank | eigenvalue(A + B, i) <= eigenvalue(A, i) + norm(B)
    | Symmetric(A), Symmetric(B), i in Integers, 1 <= i <= d | + norm -> - norm
a resolvent | norm((A + c*I)**-1*A**(1/2)) <= 1/(2*sqrt(c)) | A ⪰ 0, c > 0 | 2*sqrt -> 3*sqrt
a contraction | norm(I - h*A) <= 1 - h*c | c*I ⪯ A, A ⪯ L*I, 0 < h, h*L <= 1 | h*c -> h*L
an effective dimension | trace(A*(A + c*I)**-1) <= trace(A)/c | A ⪰ 0, c > 0 | /c -> /c**2
a logarithm | log(det(I + A)) <= trace(A) | A ⪰ 0 | <= -> >=
an exponential | matrix_exp(A) ⪯ I + A + A**2 | Symmetric(A), norm(A) <= 1 | A**2 -> A**2/2
its inverse | matrix_exp(matrix_log(A)) == A | A ≻ 0 | == A -> == I
golden and thompson | trace(matrix_exp(A + B)) <= trace(matrix_exp(A)*matrix_exp(B)) | Symmetric(A), Symmetric(B)
    | <= -> >=
rayleigh | Maximum(dot(v, A*v)/dot(v, v), v, v != 0) == lambda_max(A) | Symmetric(A) | _max -> _min
norms | frobenius_norm(X) <= sqrt(d)*norm(X) | | sqrt(d) -> 1
a singular value | sigma_min(X)*norm(u) <= norm(X*u) | d <= m | <= -> >=
the means | log(det(A)) <= d*log(trace(A)/d) | A ≻ 0 | <= -> >=
two gaussians | trace(B**-1*A) - d + log(det(B)/det(A)) >= 0 | A ≻ 0, B ≻ 0 | + log -> - log
""",
)

test_random_vectors = step_test(
    LET,
    """
a form | E(dot(z, A*z)) == trace(A*C) + dot(u, A*u) | E(z) == u, E((z - E(z))*transpose(z - E(z))) == C | + dot -> - dot
an image | E(X*z*transpose(X*z)) == X*C*transpose(X) | E(z*transpose(z)) == C | *C* -> *C*C*
a generating function | E(exp(dot(v, z))) == exp(dot(v, u) + dot(v, C*v)/2) | GaussianVector(z, u, C) | /2 -> /4
a mixture | E(exp(dot(v, z) - dot(z, A*z)/2)) == exp(dot(v, (I + A)**-1*v)/2)/sqrt(det(I + A))
    | GaussianVector(z, 0*u, identity(d)), A ⪰ 0 | /sqrt -> *sqrt
""",
)

test_explicit_matrices = step_test(
    "matrix A in R^(2, 2); vector u in R^2",
    """
a determinant | det(Matrix([[a, b, 0], [c, d, 0], [1, 2, 3]])) == 3*(a*d - b*c) | | - b -> + b
an inverse | Matrix([[1, a], [0, 2]])**-1 == Matrix([[1, -a/2], [0, 1/2]]) | | -a/2 -> a/2
a correlation | Matrix([[1, r], [r, 1]]) ≻ 0 | -1 < r < 1 | [1, r] -> [1/2, r]
an eigenvalue | lambda_max(A) == 1 + r | A == Matrix([[1, r], [r, 1]]), r >= 0 | 1 + r -> 1 - r
cayley and hamilton | A**2 == trace(A)*A - det(A)*I | | - det -> + det
a rotation | norm(Matrix([[c, -s], [s, c]])*u)**2 == norm(u)**2 | c**2 + s**2 == 1 | -s -> s
""",
)

TRAPS = """
squaring an order | A**2 ⪯ B**2 | A ⪰ 0, A ⪯ B
exponentiating an order | matrix_exp(A) ⪯ matrix_exp(B) | A ⪯ B
the exponential of a sum | matrix_exp(A + B) == matrix_exp(A)*matrix_exp(B) | Symmetric(A), Symmetric(B)
three factors | trace(A*B*C) == trace(B*A*C) |
a product of definite matrices | Symmetric(A*B) | A ≻ 0, B ≻ 0
its quadratic form | dot(u, A*B*u) >= 0 | A ≻ 0, B ≻ 0
"""


@pytest.mark.parametrize(("name", "claim", "where"), rows(TRAPS))
def test_a_trap_is_refuted_in_two_dimensions(name, claim, where):
    outcome = settle(outline_of(claim, where, "matrix A, B, C in R^(d, d); vector u in R^d"), {})
    assert outcome.status == "refuted", outcome.account
    replay(outcome.certificate)
    assert dict(outcome.steps[-1].statement.values)["d"].integer == 2
