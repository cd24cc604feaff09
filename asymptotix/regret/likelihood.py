"""Passes over the rows of a design, for LANES weight vectors at once.

Row x_j occurs n_j times, and k_j of its labels are +1. With z_j = <w, x_j> and L(z) = log(1 + exp(-z)), the loss is

    sum_j k_j L(z_j) + (n_j - k_j) L(-z_j)  =  A(w) - <w, s>,    A(w) = sum_j n_j L(-z_j),  s = sum_j k_j x_j.

The first form is a sum of positive terms, so it keeps its relative accuracy. The second needs only s of the labels.
"""

from asymptotix.regret.lanes import Lanes, decay, fma, full, larger, load, log, size, store, uniform, where
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_loop

BLOCK = 32  # rows whose terms are held at once: few enough for the first-level cache


@compiled_loop
def evaluate(
    rows: Floats, counts: Floats, sizes: Floats, labels: Floats, w: Floats, g: Floats, hessian: Floats, terms: Floats
) -> tuple[Lanes, Lanes]:
    """The loss at w, and sum_j sizes_j |dL/dz| over all labels, which scales its errors. Fills in the downhill gradient
    and the packed lower triangle of the Hessian. `labels` holds the k_j, or one row that serves for every j."""
    m, d = rows.shape
    stride = 1 if len(labels) == m else 0
    loss = mass = full(0.0)
    for i in range(d):
        store(g, i, 0.0)
    for i in range(len(hessian)):
        store(hessian, i, 0.0)
    for first in range(0, m, BLOCK):
        last = min(first + BLOCK, m)
        product, part = full(1.0), full(0.0)
        for j in range(first, last):
            z = full(0.0)
            for i in range(d):
                z = fma(rows[j, i], load(w, i), z)
            store(terms, j - first, z)
        for j in range(last - first):  # short loops let the processor overlap more rows
            store(terms, j + BLOCK, decay(size(load(terms, j))))
        for j in range(first, last):
            z, e = load(terms, j - first), load(terms, j - first + BLOCK)
            n, k, positive = counts[j], load(labels, j * stride), z > 0.0
            wrong = where(positive, n - k, k)
            likely = 1.0 / (1.0 + e)
            unlikely = e * likely
            towards, against = (n - wrong) * unlikely, wrong * likely
            store(terms, j - first, where(positive, towards - against, against - towards))
            store(terms, j - first + BLOCK, n * likely * unlikely)
            mass = fma(sizes[j], towards + against, mass)
            part = fma(wrong, size(z), part)
            product *= 1.0 + e
            if j + 1 == last or counts[j + 1] != n:  # one logarithm serves a run of equal counts
                part = fma(n, log(product), part)
                product = full(1.0)
        loss += part
        entry = 0
        for i in range(d):
            total = full(0.0)
            for j in range(first, last):
                total = fma(rows[j, i], load(terms, j - first), total)
            store(g, i, load(g, i) + total)
            for other in range(i + 1):
                total = full(0.0)
                for j in range(first, last):
                    total = fma(rows[j, i] * rows[j, other], load(terms, j - first + BLOCK), total)
                store(hessian, entry, load(hessian, entry) + total)
                entry += 1
    return loss, mass


@compiled_loop
def log_partition(rows: Floats, counts: Floats, w: Floats, out: Floats) -> None:
    """A(w), for w of shape (groups * d, LANES), into `out` of shape (groups, LANES)."""
    m, d = rows.shape
    for group in range(len(out)):
        total, part, product = full(0.0), full(0.0), full(1.0)
        for j in range(m):
            z = full(0.0)
            for i in range(d):
                z = fma(rows[j, i], load(w, group * d + i), z)
            part += larger(z, 0.0)
            product = fma(product, decay(size(z)), product)
            if j + 1 == m or j % 256 == 255 or counts[j + 1] != counts[j]:
                total = fma(counts[j], part + log(product), total)
                part, product = full(0.0), full(1.0)
        store(out, group, total)


@compiled_loop
def draw_statistics(rows: Floats, w: Floats, position: int, out: Floats) -> None:
    """Adds s to `out`, for labels drawn from the model at w, one for each row. Both are as w in log_partition."""
    m, d = rows.shape
    for start in range(0, len(w), d):
        for j in range(m):
            z = full(0.0)
            for i in range(d):
                z = fma(rows[j, i], load(w, start + i), z)
            e = decay(size(z))
            position += 1
            label = where(uniform(position) * (1.0 + e) < where(z > 0.0, 1.0, e), 1.0, 0.0)
            for i in range(d):
                store(out, start + i, fma(rows[j, i], label, load(out, start + i)))
