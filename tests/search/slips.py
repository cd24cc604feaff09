"""False claims of every sort, each with the true one that it misstates."""

from typing import NamedTuple

from asymptotix.search.steering.outlines import Outline
from tests.search.stated import outline_of


class Slip(NamedTuple):
    name: str
    false: Outline
    true: Outline


def slip(name, statement, where, let):
    """In the statement, «wrong|right» marks the slip."""
    before, rest = statement.split("«")
    marked, after = rest.split("»")
    return Slip(name, *(outline_of(before + part + after, where, let) for part in marked.split("|")))


SLIPS = [
    slip("defined numbers", "a/h + h*b == «1|2»*sqrt(a*b)", "a > 0, b > 0, h == sqrt(a/b)", None),
    slip(
        "a sequence with bounds",
        "Sum(a(i)**2, i) <= «1|c»*Sum(a(i), i)",
        "0 <= a(i) <= c",
        "sequence a; for i from 1 to n",
    ),
    slip(
        "weights on a finite set",
        "Sum(w(s)*v(s), (s, S)) >= «Max|Min»(v(s), (s, S))",
        "w(r) >= 0, Sum(w(s), (s, S)) == 1",
        "finite set S; function w(s), v(s); for r in S",
    ),
    slip(
        "a recurrence",
        "x(T + 1) == x(1) - h*Sum(g(t), (t, «2|1», T))",
        "T >= 1, ForAll(x(t + 1) == x(t) - h*g(t), (t, 1, T))",
        "vector x(t), g(t)",
    ),
    slip(
        "a recurrence for all times",
        "norm(x(t + 1) - x(t)) <= «G|h*G»",
        "h > 0, ForAll(x(s + 1) == x(s) - h*g(s), s), ForAll(norm(g(s)) <= G, s)",
        "vector x(s), g(s)",
    ),
    slip(
        "a function that a formula defines",
        "f(2*x) == «2|4»*f(x)",
        "ForAll(f(u) == c*norm(u)**2, u)",
        "vector u, x; function f(u)",
    ),
    slip(
        "a smooth function",
        "f(x - grad(f, x)/L) <= f(x) - norm(grad(f, x))**2/(«1|2»*L)",
        "L > 0, Smooth(f, L)",
        "vector x; function f(x)",
    ),
    slip(
        "a strongly convex function and its minimiser",
        "f(x) - f(z) >= m*norm(x - z)**2/«1|2»",
        "m > 0, StronglyConvex(f, m), z in ArgMin(f(u), u)",
        "vector u, x, z; function f(u)",
    ),
    slip(
        "a projection",
        "dot(x - projection(x, K), z - projection(x, K)) «>=|<=» 0",
        "Convex(K), Closed(K), z in K",
        "vector x, z; set K",
    ),
    slip("the simplex", "TV(p, q) <= «1/2|1»", "p in Simplex, q in Simplex", "vector p, q in R^d"),
    slip(
        "the semidefinite order",
        "dot(x, A**-1*x) «>=|<=» dot(x, B**-1*x)",
        "B ≻ 0, A ⪰ B",
        "matrix A, B in R^(d, d); vector x in R^d",
    ),
    slip(
        "independent variables",
        "Var(Sum(X(i), i)) == «n**2|n»*v",
        "n >= 1, v > 0, Independent(X(i)), Var(X(i)) == v",
        "random X(i); for i from 1 to n",
    ),
    slip(
        "a conditional mean",
        "E((X - Y)**2 | G) == E(X**2 | G) «+|-» Y**2",
        "E(X | G) == Y, Abs(X) <= c",
        "random X, Y; sigma algebra G",
    ),
    slip(
        "martingale differences",
        "E(Sum(D(t), t)**2) <= «1|T»*c**2",
        "Measurable(D(t), F(t)), E(D(t) | F(t - 1)) == 0, Abs(D(t)) <= c, T >= 1",
        "random D(t); filtration F; for t from 1 to T",
    ),
    slip("events", "P(A or B) «>=|<=» a + b", "P(A) <= a, P(B) <= b", "event A, B"),
    slip("a coin", "Var(X) == p*«p|(1 - p)»", "0 < p < 1, Follows(X, Bernoulli(p))", "random X"),
]
