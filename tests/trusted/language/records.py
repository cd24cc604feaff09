"""Calls of every operator, and random finite instances in which to judge them."""

from itertools import islice

from asymptotix.search.instances.walks import Walk
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, defined
from asymptotix.trusted.language.sorts import FIELD, OMEGA, TRUTH
from asymptotix.trusted.language.terms import make

LET = (
    "dimension d; vector x, y, p, q; vector u in R^m; vector v in R^n; matrix A, B; matrix M in R^(m, n); "
    "matrix S in R^(n, n); sequence a; function f(x), h(t); random X, Y, Z, W(i); random vector V; event U, U2; "
    "sigma algebra G, H; finite set N; finite set D in R^d; measure mu; norm size"
)
_SIMPLEX = "p in Simplex, q in Simplex"

# Each with the conditions under which instances are drawn. The outcome stays free.
CALLS = {
    "s**2 == s": "", "x == y": "", "s != t": "", "s < t": "", "1/s <= t": "", "s > t": "", "s >= t": "",
    "s/2 in Integers": "", "s not in Integers": "", "not (s < t)": "", "s < t and t < 1": "", "s < t or U": "",
    "Implies(s < t, t < 1)": "", "ForAll(a(i) > 0, (i, 1, k))": "", "Indicator(U)": "", "h(s)": "", "Dimension(2)": "",
    "Cases(1/s, s != 0, t)": "", "Cases(1/s, t > 0, 1/t)": "", "Cases(x, s > 0, 0)": "",
    "The(Lambda(i, i in N and i > 2 - s and i <= 3 - s))": "",
    "E(X*V)": "", "Integral(h(t), (t, mu))": "", "Sum(f(x), (x, D))": "", "s in N": "",
    "Product(a(i) - 1/2, (i, N))": "", "Product(a(i), (i, N))": "", "Sup(a(i), (i, 1, 3))": "", "Inf(f(x), (x, D))": "",
    "Maximum(a(i), i, i in N, i < 4)": "", "Minimum(a(i), i, i in N, i < 4)": "", "ArgMax(a(i), (i, 1, 3))": "",
    "ArgMin(a(i), (i, N))": "", "s in ArgMax(a(i), (i, 1, 3))": "", "y in ArgMin(f(x), (x, D))": "",
    "dot(x, y)": "", "norm(v)": "", "basis(2, n)": "", "v[s]": "", "norm(v, s)": "s <= 4", "norm(x, oo)": "",
    "norm(v, 0)": "", "s*p in Simplex": "p in Simplex, s <= 1", "dual_norm(size, x)": "",
    "projection(x, Lambda(y, norm(y) <= 1))": "", "projection(s, Lambda(t, t**2 <= 1))": "",
    "M*(v + s*v)": "", "M*(S - 2*S*S)": "", "(u + u)*transpose(s*v)": "", "transpose(s*M - M)": "", "identity(n)": "",
    "S**-1": "", "S**k": "-k in Naturals0 or k in Naturals", "A**(1/2)": "", "A**(-3/2)": "",
    "M[k, 3 - k]": "k in Integers", "diag(v)": "", "matrix_exp(A)": "", "matrix_log(A)": "", "pinv(M)": "",
    "sigma_min(M)": "", "first_axes(n, m)": "", "last_axes(n, m)": "", "hessian(f, x)": "",
    "trace(S - s*S*S)": "", "det(S)": "", "norm(A)": "", "frobenius_norm(M)": "", "nuclear_norm(M)": "",
    "lambda_max(A)": "", "lambda_min(A)": "", "lambda_max(A*B)": "", "eigenvalue(S, s)": "", "Symmetric(S)": "",
    "A ⪰ 0": "", "A ≻ 0": "", "A ⪯ B": "", "A ≺ B": "",
    "grad(f, x)": "", "grad(h, s)": "", "bregman(f, x, y)": "",
    "Independent(X, Y, V)": "", "IndependentOver(W(i), (i, 1, 2))": "", "AlmostSurely(X <= Y)": "",
    "IdenticallyDistributed(W(i), (i, 1, 2))": "",
    "sigma(X, G)": "", "history(W(i), (i, 1, 2))": "", "Measurable(X*h(Y) + E(Z | H), G)": "",
    "Measurable((X, Y), G)": "", "Measurable(sigma(X), G)": "", "Measurable(history(W(i), (i, 1, 2)), G)": "",
    "E(V | U)": "", "E(1/X | X != 0)": "", "P(U | U2)": "", "Var(X | U)": "", "E(X | G)": "", "E(V | Y)": "",
    "P(U | G)": "", "Var(X | Y)": "",
    "Entropy(X, V)": "", "Entropy(X | Y)": "", "Information(X, Y)": "", "Information(X, Y | Z)": "",
    "Entropy(X, history(W(i), (i, 1, 2)))": "",
    "entropy(p)": _SIMPLEX, "entropy(x)": "", "KL(p, q)": _SIMPLEX, "TV(p, q)": _SIMPLEX, "chi_square(p, q)": _SIMPLEX,
    "squared_hellinger(p, q)": _SIMPLEX, "KL(s, t)": "",
}  # fmt: skip


def _reader(text):
    names = Declarations()
    for line in LET.split(";"):
        ClaimParser(line, ARITIES, {}, names).declaration()
    return ClaimParser(text, ARITIES, {}, names)


def formula(text):
    reader = _reader(f"value = {text}")
    reader.declaration()
    _, value = reader.names.abbreviations["value"]
    return value


def instances_of(claim, count):
    """Distinct instances that meet the hypotheses of a sequent."""
    found = {(c.dimension, *c.values.items()): c for c in islice(Walk(claim, {}).instances(60 * count), 8 * count)}
    candidates = list(found.values())
    return candidates[:: max(1, len(candidates) // count)]


def instances_for(term, where="", count=16):
    """Values for the symbols of a formula, and for the sizes of its spaces."""
    declared = [h for h in _reader("").names.implied if h.head == "Dimension" or h.free <= term.free]
    idle = make("Or", TRUE, make("ForAll", mentioning(term), OMEGA))  # never looked at, but for its symbols
    return instances_of(sequent_of_claim([*declared, *_reader(where).hypotheses()], idle), count)


def mentioning(term):
    if sort_of(term) == TRUTH:
        return term
    return make("Measurable", make("Lambda", make("Tuple", term), OMEGA), term) if is_field(term) else defined(term)


def is_field(term):
    return sort_of(term) == FIELD
