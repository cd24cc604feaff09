"""Newton's step inside the ellipsoid w'Cw <= 1, with C diagonal, and the certificate that ends the iteration.

Let g be the downhill gradient of the loss at w, H its Hessian, and mu >= 0. Put M = H + mu C, G = g - mu C w,
e = M^-1 G and lambda^2 = G'e. The step is e, with mu chosen so that w + e lies in the ellipsoid.

Certificate. If every |<x_j, e>| <= 1, then no point of the ellipsoid has a loss below

    loss(w) - lambda^2 - mu (1 - w'Cw)/2.

Proof: with p_j the model's probabilities at w, q_j = p_j + p_j (1 - p_j) <x_j, e> are probabilities too. They are
feasible in the dual of the Lagrangian problem, with a gap of sum n_j KL(q_j || p_j) + mu e'Ce/2, and KL <= chi^2.

Triangles are packed by rows. A Cholesky factor holds the reciprocals of its diagonal.
"""

import numpy as np

from asymptotix.regret.lanes import Lanes, bits, fma, full, larger, load, size, smaller, sqrt, store, where
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_loop

UNIT = 2.0**-53  # the relative error of one rounding


@compiled_loop
def gauge(c: Floats, w: Floats) -> tuple[Lanes, Lanes]:
    """w'Cw and the 1-norm of w."""
    square = length = full(0.0)
    for i in range(len(c)):
        square = fma(c[i] * load(w, i), load(w, i), square)
        length += size(load(w, i))
    return square, length


@compiled_loop
def forward(factor: Floats, y: Floats) -> Lanes:
    """Replaces y by L^-1 y, and returns its squared length."""
    entry, square = 0, full(0.0)
    for i in range(len(y)):
        total = load(y, i)
        for j in range(i):
            total -= load(factor, entry + j) * load(y, j)
        total *= load(factor, entry + i)
        store(y, i, total)
        square = fma(total, total, square)
        entry += i + 1
    return square


@compiled_loop
def factorise(c: Floats, mu: Lanes, w: Floats, g: Floats, hessian: Floats, factor: Floats, y: Floats) -> Lanes:
    """Finds M = LL' and y = L^-1 G, and returns lambda^2. A pivot lost to rounding is raised; beta shows it."""
    row = 0
    for i in range(len(c)):
        above = 0
        for j in range(i + 1):
            total = load(hessian, row + j)
            if j == i:
                total = fma(mu, c[i], total)
            floor = fma(total, 4 * UNIT, 1e-100)
            for k in range(j):
                total -= load(factor, row + k) * load(factor, above + k)
            store(factor, row + j, total * load(factor, above + j) if j < i else 1.0 / sqrt(larger(total, floor)))
            above += j + 1
        row += i + 1
        store(y, i, load(g, i) - mu * c[i] * load(w, i))
    return forward(factor, y)


@compiled_loop
def proved_gap(
    c: Floats, mu: Lanes, hessian: Floats, factor: Floats, square: Lanes, noise: Lanes, m: int, a: Floats, b: Floats
) -> Lanes:
    """A bound on the exact lambda^2 where the certificate surely applies, and infinity elsewhere.

    `square` is the computed lambda^2, `noise` bounds the error of each entry of G, and all |x_ji| <= 1. Solving with
    -|L_ij| for L_ij involves no cancellation, and bounds |L^-1 v| by alpha if all |v_i| <= 1, and by beta if all
    |v_i| <= sqrt(M_ii). Forming M from m rows, factorising and solving are exact for a matrix within
    gamma sqrt(M_ii M_jj) of M in each entry (Higham, Accuracy and Stability of Numerical Algorithms, chapter 10), and
    so within gamma beta^2 LL' as a quadratic form. That is held below 1/8, and the curvatures of the rows are right to
    1%, so that norms in M^-1 are at most 1.1 times those computed.
    """
    entry, alpha, beta = 0, full(0.0), full(0.0)
    for i in range(len(c)):
        a_i, b_i = full(1.0), sqrt(fma(mu, c[i], load(hessian, entry + i)))
        for j in range(i):
            a_i = fma(size(load(factor, entry + j)), load(a, j), a_i)
            b_i = fma(size(load(factor, entry + j)), load(b, j), b_i)
        a_i, b_i = a_i * load(factor, entry + i), b_i * load(factor, entry + i)
        store(a, i, a_i)
        store(b, i, b_i)
        alpha, beta = fma(a_i, a_i, alpha), fma(b_i, b_i, beta)
        entry += i + 1
    alpha, gamma = sqrt(alpha), (m + 4 * len(c) + 32) * UNIT
    decrement = 1.1 * fma(alpha, noise, sqrt(square))
    sure = (gamma * beta <= 0.125) & (alpha <= 1e30) & (1.1 * alpha * decrement <= 1.0)
    return where(sure, decrement * decrement, np.inf)


@compiled_loop
def tangent_gap(semi_axes: Floats, w: Floats, g: Floats, noise: Lanes) -> Lanes:
    """A bound on max g'(v - w) over the ellipsoid. The loss is convex, so this too bounds the gap. It is looser than
    the certificate, but holds where M is too nearly singular for that. Doubling `noise` covers these sums' rounding."""
    square = along = extent = full(0.0)
    for i in range(len(semi_axes)):
        reach = semi_axes[i] * load(g, i)
        square, along = fma(reach, reach, square), fma(load(g, i), load(w, i), along)
        extent += semi_axes[i] + size(load(w, i))
    return sqrt(square) - along + 2.0 * noise * extent


@compiled_loop
def newton_point(
    c: Floats, mu: Lanes, w: Floats, g: Floats, hessian: Floats, factor: Floats, y: Floats, v: Floats, busy: int
) -> Lanes:
    """Puts w + e in v, and returns its mu: the root of 1/sqrt(v'Cv) = 1 by Newton's method from the last one, or 0."""
    d = len(c)
    scale = full(1.0)
    for attempt in range(12):
        factorise(c, mu, w, g, hessian, factor, y)
        for i in range(d - 1, -1, -1):
            total = load(y, i)
            for j in range(i + 1, d):
                total -= load(factor, j * (j + 1) // 2 + i) * load(y, j)
            store(y, i, total * load(factor, i * (i + 3) // 2))
        square = moved = full(0.0)
        for i in range(d):
            step = load(y, i)
            point = load(w, i) + step
            store(v, i, point)
            store(y, i, c[i] * point)
            square, moved = fma(c[i] * point, point, square), fma(c[i] * step, step, moved)
        length = sqrt(square)
        near = size(length - 1.0) <= smaller(1e-2, fma(moved, 0.03, 1e-13))
        scale = where((length > 1.0) | (near & (mu > 0.0)), 1.0 / length, 1.0)
        settled = near | ((mu <= 0.0) & (length <= 1.0))
        if attempt == 11 or not bits(~settled) & busy:
            break
        mu = where(settled, mu, larger(mu + (length - 1.0) * square / forward(factor, y), 0.0))
    for i in range(d):
        store(v, i, load(v, i) * scale)
    return mu
