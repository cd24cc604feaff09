"""One-step inequalities of first-order methods: a name, the claim, its conditions, and the slip of a false twin."""

LET = "vector x, y, z, u, v, w, s, T(x); matrix A; function f(x), h(x), N(x), F(i, x); set K; Q(u) = norm(A*u - v)**2/2"
_STEP, _LEAST = "y == x - c*grad(f, x)", "z in ArgMin(f(u), u)"
_BOTH = "Smooth(f, L), StronglyConvex(f, m), m > 0"
_MIRROR = "y in ArgMin(c*dot(v, u) + bregman(h, u, x), (u, K)), Convex(K), x in K, z in K, Differentiable(h), c > 0"
STEPS = f"""
decrease | f(y) <= f(x) - c/2*norm(grad(f, x))**2 | Smooth(f, L), 0 < c <= 1/L, {_STEP} | c/2 -> c
potential | (k + 1)*c*(f(y) - f(z)) + norm(y - z)**2/2 <= k*c*(f(x) - f(z)) + norm(x - z)**2/2
    | Smooth(f, L), Convex(f), 0 < c <= 1/L, k >= 0, {_STEP} | (k + 1) -> (k + 3)
contraction | norm(y - z)**2 <= (1 - c*m)*norm(x - z)**2 | {_BOTH}, 0 < c <= 1/L, {_STEP}, {_LEAST} | c*m -> 2*c*m
tight rate | norm(y - z)**2 <= (1 - c*m)**2*norm(x - z)**2 | {_BOTH}, m < L, 0 < c <= 2/(L + m), {_STEP}, {_LEAST}
    | m)**2 -> m)**3
coercivity | dot(grad(f, x) - grad(f, y), x - y) >= (m*L*norm(x - y)**2 + norm(grad(f, x) - grad(f, y))**2)/(m + L)
    | {_BOTH} | (m + L) -> L
values | f(y) - f(z) <= (1 - m/L)*(f(x) - f(z)) | {_BOTH}, y == x - grad(f, x)/L | m/L -> 2*m/L
a gap | norm(grad(f, x))**2 <= 2*L*(f(x) - f(z)) | Smooth(f, L), {_LEAST} | 2*L -> L
printed smoothness | f(y) <= f(x) + dot(grad(f, x), y - x) + L/2*norm(y - x)**2
    | ForAll(ForAll(norm(grad(f, u) - grad(f, v)) <= L*norm(u - v), u), v) | L/2 -> L/4
projected | 2*c*dot(v, x - z) <= norm(x - z)**2 - norm(y - z)**2 + c**2*norm(v)**2
    | Convex(K), z in K, y == projection(x - c*v, K) | + c**2 -> - c**2
nonexpansive | norm(projection(x, K) - projection(y, K)) <= norm(x - y) | Convex(K), Closed(K), z in K | <= -> <
frank-wolfe | f(y) - f(z) <= (1 - c)*(f(x) - f(z)) + c**2*L*D**2/2
    | Convex(f), Smooth(f, L), x in K, z in K, s in ArgMin(dot(grad(f, x), u), (u, K)), y == x + c*(s - x), 0 <= c <= 1,
    ForAll(ForAll(norm(u - v) <= D, (u, K)), (v, K)) | (1 - c) -> (1 - 2*c)
three points | c*dot(v, y - z) <= bregman(h, z, x) - bregman(h, z, y) - bregman(h, y, x) | {_MIRROR} | y - z -> x - z
mirror | c*dot(v, x - z) <= bregman(h, z, x) - bregman(h, z, y) + c**2*dual_norm(N, v)**2/(2*m)
    | {_MIRROR}, IsNorm(N), m > 0, ForAll(ForAll(bregman(h, u, w) >= m/2*N(u - w)**2, (u, K)), (w, K)) | (2*m) -> (8*m)
proximal point | 2*c*(h(y) - h(z)) <= norm(x - z)**2 - norm(y - z)**2 - norm(y - x)**2
    | Convex(h), c > 0, y in ArgMin(h(u) + norm(u - x)**2/(2*c), u) | 2*c -> 4*c
proximal gradient | f(y) + h(y) <= f(z) + h(z) + L/2*(norm(x - z)**2 - norm(y - z)**2)
    | Convex(f), Convex(h), Smooth(f, L), y in ArgMin(dot(grad(f, x), u) + L/2*norm(u - x)**2 + h(u), u) | L/2 -> L/4
accelerated | t**2*(f(y) - f(z)) + L/2*norm(w - z)**2 <= (t**2 - t)*(f(x) - f(z)) + L/2*norm(v - z)**2
    | Convex(f), Smooth(f, L), L > 0, t >= 1, u == (1 - 1/t)*x + v/t, y == u - grad(f, u)/L, w == v - t*grad(f, u)/L
    | (t**2 - t) -> (t**2 - 2*t)
a leader | m*norm(x - y)**2 <= dot(v, x - y) | StronglyConvex(f, m), Differentiable(f), Convex(K),
    x in ArgMin(f(u), (u, K)), y in ArgMin(f(u) + dot(v, u), (u, K)) | x - y) -> y - x)
printed minimisers | m*norm(x - y)**2 <= dot(v, x - y) | StronglyConvex(f, m), Differentiable(f), Convex(K), x in K,
    y in K, ForAll(f(x) <= f(u), (u, K)), ForAll(f(y) + dot(v, y) <= f(u) + dot(v, u), (u, K)) | x - y) -> y - x)
growth | f(x) - f(z) >= m/2*norm(x - z)**2 | StronglyConvex(f, m), Convex(K), x in K, z in ArgMin(f(u), (u, K))
    | m/2 -> m
a subgradient | norm(x - c*v - z)**2 <= (1 - c*m)*norm(x - z)**2 - 2*c*(f(x) - f(z)) + c**2*norm(v)**2
    | StronglyConvex(f, m), Subgradient(v, f, x), c > 0 | c*m -> 2*c*m
a bounded slope | norm(x - c*v - z)**2 <= norm(x - z)**2 - 2*c*(f(x) - f(z)) + c**2*G**2
    | Lipschitz(f, G), Subgradient(v, f, x), c > 0 | c**2*G -> 0*G
anchored | norm(y - z) <= c*norm(u - z) + (1 - c)*norm(x - z)
    | Lipschitz(T, 1), z == T(z), y == c*u + (1 - c)*T(x), 0 <= c <= 1 | (1 - c)*norm -> (1 - 2*c)*norm
least squares | grad(Q, x) == transpose(A)*(A*x - v) | | - v) -> + v)
"""
