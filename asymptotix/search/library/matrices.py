"""The theory of matrices, from the spectral theorem and the defining laws. Each lemma may use those before it."""

from functools import partial

from asymptotix.search.library.entry import Entry

_Square = partial(Entry, let="matrix S, T in R^(n, n)")
_Oblong = partial(Entry, let="matrix A, B in R^(m, n)")
_Turned = partial(Entry, let="matrix A in R^(m, n); matrix B in R^(n, m)")
_RAYLEIGH = "the Rayleigh quotient"

_INVERSES = {
    "sherman_morrison": Entry(
        "the Sherman-Morrison formula",
        "(S + u*transpose(v))**-1 == S**-1 - S**-1*u*transpose(v)*S**-1/(1 + dot(v, S**-1*u))",
        "Defined(S**-1), 1 + dot(v, S**-1*u) != 0",
        "matrix S in R^(n, n); vector u, v in R^n",
    ),
    "pushing_through": _Turned(
        "the push-through identity",
        "(c*I + A*B)**-1*A == A*(c*I + B*A)**-1",
        "Defined((c*I + A*B)**-1), Defined((c*I + B*A)**-1)",
    ),
}

_SPECTRA = {
    "trace_of_identity": _Square("linear algebra", "trace(identity(n)) == n"),
    "extreme_eigenvalues": _Square(_RAYLEIGH, "S - lambda_min(S)*I ⪰ 0 and lambda_max(S)*I - S ⪰ 0", "Symmetric(S)"),
    "symmetric_norm": _Square("the operator norm", "norm(S)*I - S ⪰ 0 and norm(S)*I + S ⪰ 0", "Symmetric(S)"),
    "eigenvalues_in_order": _Square(_RAYLEIGH, "lambda_min(S) <= lambda_max(S)", "Symmetric(S)"),
    "least_eigenvalue": _Square(_RAYLEIGH, "c <= lambda_min(S)", "Symmetric(S), S - c*I ⪰ 0"),
    "largest_eigenvalue": _Square(_RAYLEIGH, "lambda_max(S) <= -c", "Symmetric(S), -S - c*I ⪰ 0"),
    "norm_by_eigenvalues": _Square(
        "the spectral theorem", "norm(S) == Max(lambda_max(S), -lambda_min(S))", "Symmetric(S)"
    ),
    "positive_spectrum": _Square(
        "the spectral theorem", "trace(S) > 0 and lambda_min(S) > 0 and lambda_max(S) > 0", "S ≻ 0"
    ),
    "trace_above": _Square("the spectral theorem", "n*c <= trace(S)", "Symmetric(S), S - c*I ⪰ 0"),
    "trace_below": _Square("the spectral theorem", "trace(S) <= -n*c", "Symmetric(S), -S - c*I ⪰ 0"),
    "below_trace": _Square("the spectral theorem", "trace(S)*I - S ⪰ 0", "S ⪰ 0", proof="lambda_max(S) <= trace(S)"),
    "semidefinite_multiple": _Square("linear algebra", "c*S ⪰ 0", "S ⪰ 0, c >= 0"),
    "regular_semidefinite": _Square("the spectral theorem", "S ≻ 0", "S ⪰ 0, det(S) != 0", proof="Defined(S**-1)"),
    "invertible_determinant": _Square(
        "the determinant of a product", "det(S) != 0", "Defined(S**-1)", proof="det(S)*det(S**-1) == 1"
    ),
    "trace_of_product": _Square(
        "the trace of a product of semidefinite matrices",
        "trace(S*T) >= 0",
        "S ⪰ 0, T ⪰ 0",
        proof="trace(S*T) == frobenius_norm(S**(1/2)*T**(1/2))**2",
    ),
    "congruence": Entry("congruence", "transpose(A)*S*A ⪰ 0", "S ⪰ 0", "matrix S in R^(m, m); matrix A in R^(m, n)"),
    "isometry": _Oblong(
        "orthonormality",
        "I - A*transpose(A) ⪰ 0",
        "transpose(A)*A == I",
        proof="""let Q = identity(m) - A*transpose(A)
        transpose(Q)*Q ⪰ 0 and transpose(Q)*Q == Q""",
    ),
    "weighted_angle": Entry(
        "the Cauchy-Schwarz inequality",
        "dot(u, v)**2 <= dot(u, S*u)*dot(v, S**-1*v)",
        "S ≻ 0",
        "matrix S in R^(n, n); vector u, v in R^n",
        """let x = S**(1/2)*u; let y = S**(-1/2)*v
        Abs(dot(x, y)) <= norm(x)*norm(y) by angle(u = x, v = y)
        dot(u, v) == dot(x, y) and dot(u, S*u) == norm(x)**2 and dot(v, S**-1*v) == norm(y)**2""",
    ),
    "inverse_order": _Square(
        "the order of inverses",
        "c*S**-1 - T**-1 ⪰ 0",
        "S ≻ 0, c > 0, c*T - S ⪰ 0, T ≻ 0",
        proof="""let D = T**-1 - c*S**-1
        transpose(T**-1)*(c*T - S)*T**-1 ⪰ 0 by congruence(S = c*T - S, A = T**-1)
        transpose(D)*S*D ⪰ 0 by congruence(S = S, A = D)""",
    ),
    "vanishing_cube": _Square(
        "the spectral theorem",
        "-S ⪰ 0",
        "S ⪰ 0, trace(S*S*S) <= 0",
        proof="""S*S*S ⪰ 0
        trace(S*S*S)*I - S*S*S ⪰ 0 by below_trace(S = S*S*S)
        -S*S*S ⪰ 0""",
    ),
    "anticommutator": _Square(
        "the spectral theorem",
        "S ⪰ 0",
        "Symmetric(S), Symmetric(T), T + S ⪰ 0, S*T + T*S ⪰ 0",
        proof="""let N = (S*S)**(1/2) - S
        S*S ⪰ 0 and N ⪰ 0 and N*N ⪰ 0
        2*N*S == -N*N and 2*S*N == -N*N
        trace(N*(S*T + T*S)) >= 0 by trace_of_product(S = N, T = S*T + T*S)
        trace(N*N*(T + S)) >= 0 by trace_of_product(S = N*N, T = T + S)
        trace(N*N*N) == -2*trace(N*(S*T + T*S)) - 2*trace(N*N*(T + S))
        -N ⪰ 0 by vanishing_cube(S = N)""",
    ),
    "root_order": _Square(
        "the monotonicity of the square root",
        "c*T**(1/2) - S**(1/2) ⪰ 0",
        "S ⪰ 0, T ⪰ 0, c > 0, c**2*T - S ⪰ 0",
        proof="by anticommutator(S = c*T**(1/2) - S**(1/2), T = c*T**(1/2) + S**(1/2))",
    ),
}

_NORMS = {
    "stretched_form": _Oblong(
        "the operator norm",
        "norm(A)**2*I - transpose(A)*A ⪰ 0",
        proof="""let vector v in R^n
        ForAll(norm(A*v) <= norm(A)*norm(v), v) by stretching(A = A, v = v)
        ForAll(0 <= norm(A*v) <= norm(A)*norm(v) and norm(A*v)**2 <= norm(A)**2*norm(v)**2, v)""",
    ),
    "gram_below_norm": _Oblong(
        "the operator norm",
        "norm(A)**2*I - transpose(A)*A ⪰ 0 and norm(A)**2*I - A*transpose(A) ⪰ 0",
        proof="""norm(A)**2*I - transpose(A)*A ⪰ 0 by stretched_form(A = A)
        let C = transpose(A)
        norm(C)**2*I - transpose(C)*C ⪰ 0 by stretched_form(A = C, m = n, n = m)
        norm(transpose(A)) == norm(A) by norm_of_transpose""",
    ),
    "norm_by_gram": _Oblong(
        "the operator norm",
        "norm(A)**2 == lambda_max(transpose(A)*A)",
        proof="""let vector v in R^n; let L = lambda_max(transpose(A)*A)
        0 <= L <= norm(A)**2 and 0 <= norm(A)
        ForAll(norm(A*v)**2 <= L*norm(v)**2, v)
        ForAll(norm(A*v)**2 <= L*norm(v)**2 <= L and norm(A*v) <= sqrt(L), v, norm(v) <= 1)
        norm(A) == Sup(norm(A*v), v, norm(v) <= 1) <= sqrt(L)""",
    ),
    "spectral_norm": _Oblong(
        "the operator norm",
        "norm(A)**2 == lambda_max(transpose(A)*A) and norm(A)**2 == lambda_max(A*transpose(A))",
        proof="""norm(A)**2 == lambda_max(transpose(A)*A) by norm_by_gram(A = A)
        norm(A) == norm(transpose(A))
        let C = transpose(A)
        norm(C)**2 == lambda_max(transpose(C)*C) by norm_by_gram(A = C, m = n, n = m)
        lambda_max(transpose(C)*C) == lambda_max(A*transpose(A))""",
    ),
    "frobenius_on_the_right": Entry(
        "submultiplicativity",
        "frobenius_norm(A*B) <= frobenius_norm(A)*norm(B)",
        let="matrix A in R^(m, n); matrix B in R^(n, k); C = transpose(A); D = transpose(B)",
        proof="""frobenius_norm(D*C) <= norm(D)*frobenius_norm(C) by frobenius_product(A = D, B = C)
        norm(D) == norm(B) by norm_of_transpose(A = B)
        frobenius_norm(D*C) == frobenius_norm(A*B) and frobenius_norm(C) == frobenius_norm(A)""",
    ),
    "frobenius_by_norm": _Oblong(
        "the order of the norms",
        "frobenius_norm(A) <= sqrt(n)*norm(A) and frobenius_norm(A) <= sqrt(m)*norm(A)",
        proof="""frobenius_norm(A) >= 0 and norm(A) >= 0
        frobenius_norm(A)**2 == trace(transpose(A)*A) <= n*norm(A)**2
        frobenius_norm(A)**2 == trace(A*transpose(A)) <= m*norm(A)**2""",
    ),
    "contraction": Entry(
        "induction",
        "a(k) <= r**k*a(0)",
        "r >= 0, k in Naturals0, ForAll(a(t + 1) <= r*a(t), (t, 0, k - 1))",
        "sequence a",
    ),
    "norm_of_power": _Square(
        "submultiplicativity",
        "norm(S**k) <= norm(S)**k",
        "k in Naturals0",
        proof="""let for t from 0 to k - 1
        norm(S) >= 0 and S**0 == I and norm(S**0) == norm(identity(n)) == 1
        S**(t + 1) == S**t*S by whole_power(S = S, p = t + 1)
        norm(S**(t + 1)) == norm(S**t*S) <= norm(S**t)*norm(S) by norm_of_product(A = S**t, B = S)
        norm(S**k) <= norm(S)**k*norm(S**0) by contraction(a(t) = norm(S**t), r = norm(S))""",
    ),
    "nuclear_bounds": _Oblong(
        "the order of the norms",
        "frobenius_norm(A) <= nuclear_norm(A) and nuclear_norm(A) <= sqrt(n)*frobenius_norm(A)",
        proof="""let R = (transpose(A)*A)**(1/2)
        transpose(A)*A ⪰ 0 and R ⪰ 0
        nuclear_norm(A) == trace(R) and trace(R) >= 0 and frobenius_norm(A) >= 0
        frobenius_norm(A)**2 == trace(transpose(A)*A) == trace(R*R)
        trace(R*R) <= trace(R)**2 <= n*trace(R*R)
        frobenius_norm(A)**2 <= nuclear_norm(A)**2 <= n*frobenius_norm(A)**2""",
    ),
    "vanishing_gram": _Oblong(
        "linear algebra",
        "A == B",
        "transpose(A - B)*(A - B) == 0",
        proof="""let vector v in R^n
        ForAll(dot(A*v - B*v, A*v - B*v) == 0 and A*v == B*v, v)
        by same_action(A = A, A2 = B)""",
    ),
    "root_of_gram": _Oblong(
        "the polar decomposition",
        "A*pinv(R)*R == A and frobenius_norm(A*pinv(R))**2 == trace(R*R) and trace(R*R) == nuclear_norm(A)",
        let="matrix A in R^(m, n); R = (transpose(A)*A)**(1/4)",
        proof="""let G = transpose(A)*A; let Q = I - pinv(R)*R
        G ⪰ 0 and Symmetric(R) and Symmetric(pinv(R))
        transpose(Q)*G*Q == 0 and pinv(R)*G*pinv(R) == R*R
        transpose(A*pinv(R)*R - A)*(A*pinv(R)*R - A) == 0
        A*pinv(R)*R == A by vanishing_gram(A = A*pinv(R)*R, B = A)
        nuclear_norm(A) == trace(G**(1/2))""",
    ),
    "trace_duality": _Oblong(
        "the duality of the operator and nuclear norms",
        "Abs(trace(transpose(A)*B)) <= norm(A)*nuclear_norm(B)",
        proof="""let R = (transpose(B)*B)**(1/4); let U = B*pinv(R)
        transpose(B)*B ⪰ 0 and Symmetric(R)
        U*R == B and frobenius_norm(U)**2 == trace(R*R) and trace(R*R) == nuclear_norm(B) by root_of_gram(A = B)
        trace(transpose(A)*B) == trace(transpose(A*R)*U)
        Abs(trace(transpose(A*R)*U)) <= frobenius_norm(A*R)*frobenius_norm(U) by frobenius_angle(A = A*R, A2 = U)
        frobenius_norm(A*R) <= norm(A)*frobenius_norm(R) by frobenius_product(A = A, B = R)
        frobenius_norm(R) >= 0 and frobenius_norm(U) >= 0 and norm(A) >= 0 and frobenius_norm(R)**2 == trace(R*R)
        frobenius_norm(R) == frobenius_norm(U)""",
    ),
}

_DETERMINANTS = {
    "log_det_trace": _Square("the inequality of the means", "log(det(S)) <= n*log(trace(S)/n)", "S ≻ 0"),
    "determinant_above": _Square("the spectral theorem", "n*log(c) <= log(det(S))", "Symmetric(S), S - c*I ⪰ 0, c > 0"),
    "determinant_below": _Square(
        "the spectral theorem",
        "log(det(S)) <= n*log(-c)",
        "S ≻ 0, -S - c*I ⪰ 0",
        proof="0 < lambda_min(S) <= lambda_max(S) <= -c",
    ),
    "log_det_tangent": _Square(
        "the concavity of log det",
        "log(det(S)) <= log(det(T)) + trace(T**-1*S) - n",
        "S ≻ 0, T ≻ 0",
        proof="""let W = T**(-1/2)*S*T**(-1/2)
        W ≻ 0 and det(S) > 0 and det(T) > 0
        det(W) == det(S)/det(T) and trace(W) == trace(T**-1*S)
        log(det(W)) <= trace(W) - n""",
    ),
    "log_det_concave": _Square(
        "the concavity of log det",
        "t*log(det(S)) + (1 - t)*log(det(T)) <= log(det(t*S + (1 - t)*T))",
        "S ≻ 0, T ≻ 0, 0 <= t <= 1",
        proof="""let M = t*S + (1 - t)*T
        Implies(t > 0, M ≻ 0) and Implies(t <= 0, M ≻ 0)
        M ≻ 0
        log(det(S)) <= log(det(M)) + trace(M**-1*S) - n by log_det_tangent(S = S, T = M)
        log(det(T)) <= log(det(M)) + trace(M**-1*T) - n by log_det_tangent(S = T, T = M)
        t*trace(M**-1*S) + (1 - t)*trace(M**-1*T) == n""",
    ),
    "determinant_order": _Square(
        "the monotonicity of the determinant",
        "det(S) <= det(T)",
        "S ≻ 0, Symmetric(T), T - S ⪰ 0",
        proof="""T ≻ 0 and det(S) > 0 and det(T) > 0
        trace(T**-1*S) <= n
        log(det(S)) <= log(det(T)) + trace(T**-1*S) - n by log_det_tangent(S = S, T = T)
        log(det(S)) <= log(det(T))""",
    ),
    "determinant_trace": _Square(
        "the inequality of the means",
        "det(S) <= (trace(S)/n)**n",
        "S ⪰ 0",
        proof="""trace(S) >= 0
        Implies(det(S) > 0, S ≻ 0) by regular_semidefinite
        Implies(det(S) > 0, trace(S) > 0 and log(det(S)) <= n*log(trace(S)/n))
        Implies(det(S) > 0, det(S) <= exp(n*log(trace(S)/n)) == (trace(S)/n)**n)
        Implies(det(S) <= 0, det(S) <= 0 <= (trace(S)/n)**n)""",
    ),
    "below_determinant": _Square(
        "the spectral theorem",
        "lambda_max(S) <= det(S)",
        "Symmetric(S), S - I ⪰ 0",
        proof="""det(S) > 0 and lambda_max(S) > 0
        log(lambda_max(S)) <= log(det(S))""",
    ),
    "determinant_ratio": _Square(
        "the ratio of the determinants",
        "det(T)/det(S)*S - T ⪰ 0",
        "S ≻ 0, Symmetric(T), T - S ⪰ 0",
        proof="""let W = S**(-1/2)*T*S**(-1/2)
        T ≻ 0 and det(S) > 0 and Symmetric(W) and W - I ⪰ 0
        lambda_max(W) <= det(W) by below_determinant(S = W)
        det(W) == det(T)/det(S)
        det(T)/det(S)*I - W ⪰ 0""",
    ),
    "rotated_determinant": _Turned(
        "Sylvester's identity",
        "det(I + A*B) == det(I + B*A)",
        proof="""let C = transpose(transpose(B))
        det(I + A*C) == det(I + C*A) by sylvester(A = A, A2 = transpose(B))
        det(I + A*B) == det(I + A*C) and det(I + B*A) == det(I + C*A)""",
    ),
    "scaled_sylvester": _Turned(
        "Sylvester's identity",
        "c**n*det(c*I + A*B) == c**m*det(c*I + B*A)",
        "c > 0",
        proof="""det(I + (A/c)*B) == det(I + B*(A/c)) by rotated_determinant(A = A/c, B = B)
        det(c*I + A*B) == det(c*(I + (A/c)*B)) == c**m*det(I + (A/c)*B) by det_scaled(c = c, S = I + (A/c)*B)
        det(c*I + B*A) == det(c*(I + B*(A/c))) == c**n*det(I + B*(A/c)) by det_scaled(c = c, S = I + B*(A/c))""",
    ),
}

_Blocks = partial(
    Entry,
    let="matrix A in R^(m, m); matrix B in R^(m, n); matrix C in R^(n, m); matrix D in R^(n, n); "
    "P = first_axes(m, k); Q = last_axes(n, k); M = P*A*transpose(P) + P*B*transpose(Q) + Q*C*transpose(P) "
    "+ Q*D*transpose(Q); S = D - C*A**-1*B",
)

_BLOCKS = {
    "diagonal_blocks": _Blocks(
        "the determinant of blocks",
        "det(P*A*transpose(P) + Q*D*transpose(Q)) == det(A)*det(D)",
        "k == m + n",
        proof="""let U = I + P*((A - I)*transpose(P)); let V = I + Q*((D - I)*transpose(Q))
        det(U) == det(I + (A - I)*transpose(P)*P) by rotated_determinant(A = P, B = (A - I)*transpose(P), m = k, n = m)
        det(V) == det(I + (D - I)*transpose(Q)*Q) by rotated_determinant(A = Q, B = (D - I)*transpose(Q), m = k, n = n)
        transpose(P)*P == I and transpose(Q)*Q == I by two_blocks
        det(I + (A - I)*transpose(P)*P) == det(A) and det(I + (D - I)*transpose(Q)*Q) == det(D)
        det(U*V) == det(U)*det(V) by det_product(S = U, T = V)
        det(P*A*transpose(P) + Q*D*transpose(Q)) == det(U*V)""",
    ),
    "block_determinant": _Blocks(
        "the Schur complement",
        "det(M) == det(A)*det(S)",
        "k == m + n, Defined(A**-1)",
        proof="""let X = C*A**-1*transpose(P); let Y = A**-1*B*transpose(Q); let G = P*A*transpose(P) + Q*S*transpose(Q)
        transpose(P)*Q == 0 by two_blocks
        det(I + Q*X) == det(I + X*Q) by rotated_determinant(A = Q, B = X, m = k, n = n)
        det(I + P*Y) == det(I + Y*P) by rotated_determinant(A = P, B = Y, m = k, n = m)
        det(I + X*Q) == det(identity(n)) == 1 and det(I + Y*P) == det(identity(m)) == 1
        det(G) == det(A)*det(S) by diagonal_blocks(A = A, D = S)
        det((I + Q*X)*G) == det(I + Q*X)*det(G) by det_product(S = I + Q*X, T = G)
        det((I + Q*X)*G*(I + P*Y)) == det((I + Q*X)*G)*det(I + P*Y) by det_product(S = (I + Q*X)*G, T = I + P*Y)
        det(M) == det((I + Q*X)*G*(I + P*Y))""",
    ),
}

_WITH_VECTOR = partial(Entry, _RAYLEIGH, where="Symmetric(S)", let="matrix S in R^(n, n); vector v in R^n")

_VECTORS = {
    "homogeneous_form": _WITH_VECTOR(
        "dot(v, (c*I - S)*v) > 0",
        where="ForAll(dot(v, S*v) < c, v, norm(v) == 1), v != 0",
        proof="""let u = v/norm(v)
        norm(v) > 0 and norm(u) == 1
        dot(u, S*u) < c at u
        dot(v, (c*I - S)*v) == (c - dot(u, S*u))*norm(v)**2""",
    ),
    "strict_form": _WITH_VECTOR(
        "lambda_max(S) < c",
        where="Symmetric(S), ForAll(dot(v, S*v) < c, v, norm(v) == 1)",
        proof="""ForAll(dot(v, (c*I - S)*v) > 0, v, v != 0) by homogeneous_form
        c*I - S ≻ 0""",
    ),
    "top_vector": _WITH_VECTOR(
        "Exists(norm(v) == 1 and dot(v, S*v) == lambda_max(S), v)",
        proof="""let L = lambda_max(S)
        ForAll(dot(v, S*v) <= L*norm(v)**2, v)
        Implies(ForAll(dot(v, S*v) < L, v, norm(v) == 1), lambda_max(S) < L) by strict_form(c = L)
        Exists(norm(v) == 1 and dot(v, S*v) >= L, v)""",
    ),
    "bottom_vector": _WITH_VECTOR(
        "Exists(norm(v) == 1 and dot(v, S*v) == lambda_min(S), v)",
        proof="""lambda_max(-S) == -lambda_min(S)
        Exists(norm(v) == 1 and dot(v, (-S)*v) == lambda_max(-S), v) by top_vector(S = -S)""",
    ),
    "most_stretched": Entry(
        "the operator norm",
        "Exists(norm(v) == 1 and norm(A*v) == norm(A), v)",
        let="matrix A in R^(m, n); vector v in R^n; G = transpose(A)*A",
        proof="""norm(A)**2 == lambda_max(G) and norm(A) >= 0
        Exists(norm(v) == 1 and dot(v, G*v) == lambda_max(G), v) by top_vector(S = G)
        ForAll(norm(A*v)**2 == norm(A)**2 and norm(A*v) == norm(A), v, dot(v, G*v) == lambda_max(G))""",
    ),
    "axes": Entry(
        "the coordinates",
        "identity(n) == Sum(basis(i, n)*transpose(basis(i, n)), (i, 1, n))",
        let="vector u, v in R^n",
        proof="""let J = Sum(basis(i, n)*transpose(basis(i, n)), (i, 1, n))
        ForAll(dot(u, identity(n)*v) == dot(u, J*v), u, v) by parseval(u = u, v = v)
        by same_forms(A = identity(n), B = J)""",
    ),
    "orthonormal_product": Entry(
        "orthonormality",
        "P*Q == Sum(a(i)*b(i)*v(i)*transpose(v(i)), i)",
        "dot(v(i), v(l)) == Indicator(i == l)",
        "for i, l from j to k; function a(i), b(i); vector v(i), u, w in R^n; "
        "P = Sum(a(i)*v(i)*transpose(v(i)), i); Q = Sum(b(i)*v(i)*transpose(v(i)), i)",
        """let c(l) = b(l)*dot(v(l), w); let s(i) = Sum(c(l)*dot(v(i), v(l)), l); let e(i) = a(i)*dot(u, v(i))
        let R = Sum(a(i)*b(i)*v(i)*transpose(v(i)), i)
        ForAll(s(i) == Sum(c(l)*Indicator(i == l), l) == c(i), w)
        ForAll(dot(u, P*Q*w) == Sum(e(i)*s(i), i) == Sum(e(i)*c(i), i) == dot(u, R*w), u, w)
        by same_forms(A = P*Q, B = R)""",
    ),
}
_SAME = {
    "same_forms": Entry(
        "linear algebra",
        "A == B",
        "ForAll(dot(u, A*v) == dot(u, B*v), u, v)",
        "matrix A, B in R^(m, n); vector u in R^m; vector v in R^n",
        """ForAll(dot(A*v - B*v, A*v) == dot(A*v - B*v, B*v), v) at A*v - B*v, v
        ForAll(dot(A*v - B*v, A*v - B*v) == 0 and A*v == B*v, v)
        by same_action(A = A, A2 = B)""",
    ),
}

_Design = partial(
    Entry,
    where="a - 1 <= b, V(a) ≻ 0, V(t + 1) == V(t) + x(t)*transpose(x(t))",
    let="for t from a to b; matrix V(t) in R^(n, n); vector x(t) in R^n; q(t) = dot(x(t), V(t)**-1*x(t)); "
    "D = log(det(V(b + 1))) - log(det(V(a)))",
)

_METHODS = {
    "growing_design": _Design(
        "induction",
        "ForAll(V(s) ≻ 0, (s, a, b + 1)) and ForAll(q(s) >= 0, (s, a, b))",
        proof="ForAll(V(s) ≻ 0, (s, a, b + 1))",
    ),
    "log_det_sum": _Design(
        "the determinant lemma",
        "Sum(log(1 + q(t)), t) == D",
        proof="""ForAll(V(s) ≻ 0, (s, a, b + 1)) by growing_design
        det(V(t)) > 0 and q(t) >= 0 and det(V(t + 1)) == det(V(t))*(1 + q(t))
        log(1 + q(t)) == log(det(V(t + 1))) - log(det(V(t)))""",
    ),
    "newton_potential": _Design(
        "the concavity of log det",
        "Sum(dot(x(t), V(t + 1)**-1*x(t)), t) <= D",
        proof="""ForAll(V(s) ≻ 0, (s, a, b + 1)) by growing_design
        dot(x(t), V(t + 1)**-1*x(t)) == n - trace(V(t + 1)**-1*V(t))
        log(det(V(t))) <= log(det(V(t + 1))) + trace(V(t + 1)**-1*V(t)) - n by log_det_tangent(S = V(t), T = V(t + 1))
        dot(x(t), V(t + 1)**-1*x(t)) <= log(det(V(t + 1))) - log(det(V(t)))""",
    ),
    "elliptical_potential": _Design(
        "the elliptical potential lemma",
        "Sum(Min(1, q(t)), t) <= 2*D",
        proof="""ForAll(V(s) ≻ 0, (s, a, b + 1)) by growing_design
        Sum(log(1 + q(t)), t) == D by log_det_sum
        q(t) >= 0 and Min(1, q(t)) <= 2*log(1 + q(t))
        Sum(Min(1, q(t)), t) <= 2*Sum(log(1 + q(t)), t)""",
    ),
    "ridge_error": Entry(
        "the error of ridge regression",
        "sqrt(dot(e, V*e)) <= sqrt(dot(s, V**-1*s)) + sqrt(c)*norm(theta)",
        "c > 0",
        "matrix X in R^(m, n); vector theta in R^n; vector noise in R^m; V = transpose(X)*X + c*I; "
        "s = transpose(X)*noise; e = V**-1*transpose(X)*(X*theta + noise) - theta",
        """let f = V**-1*s - c*V**-1*theta
        e == f
        sqrt(dot(e, V*e)) == sqrt(dot(f, V*f)) <= sqrt(dot(s, V**-1*s)) + c*sqrt(dot(theta, V**-1*theta))
        c*sqrt(dot(theta, V**-1*theta)) <= sqrt(c)*norm(theta)""",
    ),
    "quadratic_descent": Entry(
        "the rate of gradient descent on a quadratic",
        "norm(x(k) - z) <= (1 - h*mu)**k*norm(x(0) - z)",
        "mu*I ⪯ H, H ⪯ L*I, 0 < mu, 0 < h, h*L <= 1, H*z == b, k in Naturals0, "
        "ForAll(x(t + 1) == x(t) - h*(H*x(t) - b), (t, 0, k - 1))",
        "matrix H in R^(n, n); vector x(t), z, b in R^n",
        """let for t from 0 to k - 1
        H ⪰ 0 and mu <= lambda_min(H) <= lambda_max(H) <= L and 0 <= 1 - h*mu
        x(t + 1) - z == (I - h*H)*(x(t) - z)
        norm(x(t + 1) - z) == norm((I - h*H)*(x(t) - z))
        norm((I - h*H)*(x(t) - z)) <= (1 - h*mu)*norm(x(t) - z)
        by contraction(a(t) = norm(x(t) - z), r = 1 - h*mu)""",
    ),
}

MATRICES = _INVERSES | _SPECTRA | _NORMS | _DETERMINANTS | _BLOCKS | _SAME | _VECTORS | _METHODS
