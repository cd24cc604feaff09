"""Laws of matrices with random formulas put in, with conditions left out, and with the relation turned.

The sizes are symbols or small numbers, and many formulas are singular or not symmetric. The reference judges a
refutation at its own instance, and a proof at random whole matrices of all the sizes up to 3.
"""

import re
from math import prod

import numpy as np

from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.sorts import sort_of_name
from asymptotix.trusted.language.terms import make, number

from .cases import Case
from .finite_reference import Reference
from .vocabulary import fails_in

_LET = "matrix A, B in R^({n}, {n}); matrix X, Y in R^({m}, {n}); vector u, v in R^{n}; vector y in R^{m}"
_SIZES = {"any size": ("m", "n"), "square": ("n", "n"), "1 by 1": ("1", "1"), "wide": ("1", "2"), "tall": ("3", "2")}
_FORMULAS = {
    "AB": ["A", "B", "A + B", "A*B", "transpose(A)", "A + transpose(A)", "transpose(X)*X", "transpose(X)*Y", "A + c*I",
           "u*transpose(u)", "u*transpose(v)", "0*A", "-B", "A**-1", "A*A", "B*A*transpose(B)", "pinv(A)", "diag(u)"],
    "XY": ["X", "Y", "X*A", "y*transpose(u)", "X - Y", "0*X"],
    "uv": ["u", "v", "A*u", "u - v", "0*u", "transpose(X)*y"],
    "c": ["c", "0", "1", "-c", "det(A)", "trace(B)"],
}  # fmt: skip
# Each with its conditions. N is the order of the square matrices.
_LAWS = {
    "algebra": [
        ("(A + u*transpose(v))**-1*u == A**-1*u/(1 + dot(v, A**-1*u))", "det(A) != 0", "1 + dot(v, A**-1*u) != 0"),
        ("(transpose(X)*X + c*I)**-1*transpose(X) == transpose(X)*(X*transpose(X) + c*I)**-1", "c > 0"),
        ("det(I + transpose(X)*Y) == det(I + Y*transpose(X))",),
        ("det(c*I + transpose(X)*X) == det(c*I + X*transpose(X))", "c == 1"),
        ("det(A + u*transpose(u)) == det(A)*(1 + dot(u, A**-1*u))", "A ≻ 0"),
        ("A*pinv(A) == pinv(A)*A", "Symmetric(A)"),
        ("transpose(X)*X*pinv(X) == transpose(X)",),
        ("matrix_exp(matrix_log(A)) == A", "A ≻ 0"),
        ("det(Matrix([[A, u], [transpose(v), c]])) == det(A)*(c - dot(v, A**-1*u))", "det(A) != 0"),
        ("dot(u, A*v) == Sum(Sum(A[i, j]*u[i]*v[j], (j, 1, N)), (i, 1, N))",),
    ],
    "order": [
        ("X*A*transpose(X) ⪯ X*B*transpose(X)", "A ⪯ B"),
        ("B**-1 ⪯ A**-1", "A ≻ 0", "A ⪯ B"),
        ("A**(1/2) ⪯ B**(1/2)", "A ⪰ 0", "A ⪯ B"),
        ("A + c*I ≻ 0", "A ⪰ 0", "c > 0"),
        ("X*A*transpose(X) ≻ 0", "A ≻ 0", "det(X*transpose(X)) != 0"),
        ("u*transpose(u) ⪯ norm(u)**2*I",),
        ("0 <= trace(A*B)", "A ⪰ 0", "B ⪰ 0"),
        ("dot(u, A**-1*u) <= norm(u)**2/c", "c*I ⪯ A", "c > 0"),
        ("dot(u, v)**2 <= dot(u, A*u)*dot(v, A**-1*v)", "A ≻ 0"),
        ("det(A) <= det(B)", "A ≻ 0", "A ⪯ B"),
    ],
    "spectra": [
        ("lambda_max(A + B) <= lambda_max(A) + norm(B)", "Symmetric(A)", "Symmetric(B)"),
        ("eigenvalue(A, 1) <= eigenvalue(B, 1)", "A ⪯ B"),
        ("norm(A) <= trace(A)", "A ⪰ 0"),
        ("norm((A + c*I)**-1*A) <= 1", "A ⪰ 0", "c > 0"),
        ("log(det(I + A)) <= trace(A)", "A ⪰ 0"),
        ("det(A) <= (trace(A)/N)**N", "A ⪰ 0"),
        ("I + A ⪯ matrix_exp(A)", "Symmetric(A)"),
        ("frobenius_norm(X) <= nuclear_norm(X)",),
        ("sigma_min(X)*norm(u) <= norm(X*u)",),
        ("lambda_max(transpose(X)*X) == norm(X)**2",),
        ("lambda_min(transpose(X)*X) <= lambda_min(X*transpose(X))",),
    ],
}
_TURNED = {" <= ": " < ", " ⪯ ": " ≺ ", " == ": " == 2*"}
_INSTANCES = 60


def _entries(rng, shape):
    """Often symmetric, semidefinite or definite, and then often singular."""
    drawn = np.reshape(rng.choices((-2, -1, 0, 0, 1, 1, 2), k=prod(shape)), shape)
    if len(shape) == 2 and shape[0] == shape[1]:
        square = drawn @ drawn.T
        return rng.choice([drawn, drawn + drawn.T, square, square, square + np.eye(shape[0], dtype=int)])
    return drawn


def _instance(rng, names):
    values = {name: number(rng.randint(1, 3)) for name in "mn"} | {
        "c": number(rng.choice((-1, 0, 1, 1, 3))) / rng.choice((1, 2))
    }
    sizes = Reference(1, values)
    for name in (name for name in sorted(names) if sort_of_name(name).spaces):
        shape = [round(sizes.value(space.size, {})) for space in sort_of_name(name).spaces]
        values[name] = make("Tuple", *np.ravel(_entries(rng, shape)).tolist())
    return values


def _judge(rng):
    def agrees_with_reference(verdict):
        if not isinstance(claim := verdict.claim, Sequent):
            return None
        if not verdict:
            failure = verdict.outcome.steps[-1].statement
            return fails_in(claim, failure.dimension, dict(failure.values))
        names = free_in((claim.conclusion, *claim.hypotheses))
        failures = {fails_in(claim, 1, _instance(rng, names)) for _ in range(_INSTANCES)} - {None}
        return True not in failures if failures else None

    return agrees_with_reference


def _family(topic, sizes):
    def case(rng):
        (m, n), (claim, *conditions) = _SIZES[sizes], rng.choice(_LAWS[topic])
        for old, new in _TURNED.items() if rng.random() < 0.2 else ():
            claim = claim.replace(old, new, 1)
        chosen = {
            name: f"({rng.choice(own)})" for names, own in _FORMULAS.items() for name in names if rng.random() < 0.4
        }
        kept = [condition for condition in conditions if rng.random() < 0.8]
        claim, *kept = (
            re.sub(r"\b\w\b", lambda name: (chosen | {"N": n}).get(name[0], name[0]), text) for text in (claim, *kept)
        )
        return Case("check", (claim,), {"where": ", ".join(kept), "let": _LET.format(m=m, n=n)}, _judge(rng))

    return case


# As in `campaign.FAMILIES`.
FAMILIES = {
    f"{topic}, {sizes}": (_family(topic, sizes), 3 if sizes == "any size" else 1, 8)
    for topic in _LAWS
    for sizes in _SIZES
}
