"""Rewriting sums and products, and the Dirichlet series that have closed forms."""

from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules.evaluation import body_at, opened
from asymptotix.trusted.kernel.rules.transforms import value_at
from asymptotix.trusted.kernel.statements import Rewrite
from asymptotix.trusted.kernel.strips import in_range, oriented
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    at,
    fresh_symbol,
    is_infinite,
    make,
    mul,
    open_binder,
)

MAX_UNROLLED = 2_000
MAX_LOGARITHMS = 20


@rule
def unroll(scope: Scope, binder: Term) -> Rewrite:
    """A sum or product between two integers is its terms, written out. An empty sum is 0, an empty product 1."""
    body, index = opened(scope, binder, "Sum", "Product")
    first, last = binder.ends
    span = None if is_infinite(first) or is_infinite(last) else scope.value(last - first).integer
    if span is None or span >= MAX_UNROLLED:
        raise NoAnswer(f"only a range of up to {MAX_UNROLLED} integers is written out")
    scope.require(Relation(first, "in"), Relation(last, "in"))
    start = scope.simplify(first)
    scope.say("Write out the terms.")
    terms = [at(body, index, start + k) for k in range(span + 1)]
    return Rewrite(binder, add(*terms) if binder.head == "Sum" else mul(*terms))


@rule
def split_sum(scope: Scope, binder: Term, start: Term) -> Rewrite:
    """A sum is the sum of its parts before and from an integer inside its range, if both converge."""
    body, index = opened(scope, binder, "Sum")
    first, last = binder.ends
    scope.require(Relation(start, "in"))
    for end, op, infinity in ((first, "<=", MINUS_INFINITY), (last, ">=", INFINITY)):
        if end != infinity:
            scope.require(Relation(end, "in"), Relation(end, op, start))
    scope.say("Split the sum at {}.", Relation(index, "==", start))
    return Rewrite(binder, make("Sum", body, index, first, start - 1) + make("Sum", body, index, start, last))


@rule
def drop_terms(scope: Scope, whole: Given[Rewrite], start: Term) -> Rewrite:
    """A sum from a later index is the whole sum less its first terms."""
    body, index = opened(scope, whole.term, "Sum")
    first, last = whole.term.ends
    scope.require(Relation(first, "in"), Relation(start, "in"), Relation(first, "<=", start))
    if last != INFINITY:
        scope.require(Relation(last, ">=", start - 1))
    scope.say("Take off the first terms.")
    return Rewrite(
        make("Sum", body, index, start, last), whole.replacement - make("Sum", body, index, first, start - 1)
    )


@rule
def reflect_sum(scope: Scope, binder: Term) -> Rewrite:
    """A sum over k is the sum over -k."""
    body, index = opened(scope, binder, "Sum")
    first, last = binder.ends
    scope.say("Reverse the sign of the index.")
    return Rewrite(binder, make("Sum", at(body, index, -index), index, -last, -first))


@rule
def reindex(scope: Scope, binder: Term, new: Term, origin: Term, sign: int) -> Rewrite:
    """A finite sum, or one shifted in its own direction, keeps its value with `origin + sign*j` for its index."""
    opened(scope, binder, "Sum")
    opened(scope, new, "Sum")
    body, j = open_binder(new, scope.symbols | binder.free | origin.free)
    first, last = binder.ends
    if sign not in (1, -1) or is_infinite(first) or (sign < 0 and is_infinite(last)):
        raise NoAnswer("only a finite sum is reversed")
    scope.require(Relation(origin, "in"))
    for end, old in zip(new.ends, oriented(first, last, sign), strict=True):
        if not end == old == INFINITY:
            scope.require(Relation(end, "in"), Relation(origin + end * sign, "==", old))
    moved = body_at(binder, origin + j * sign)
    scope.assuming(*in_range(j, *new.ends)).require(Relation(moved, "==", body))
    scope.say("Put {} for the index.", origin + j * sign)
    return Rewrite(binder, new)


@rule
def product_as_sum(scope: Scope, binder: Term) -> Rewrite:
    """A product of positive factors is the exponential of the sum of their logarithms, if that converges."""
    body, index = opened(scope, binder, "Product")
    scope.say("Take logarithms.")
    return Rewrite(binder, make("exp", make("Sum", make("log", body), index, *binder.ends)))


@dataclass(frozen=True)
class Weights:
    """The weights `b(k)**exponent*log(b(k))**logs`, times `(-1)**k` if alternating, for k from `first` on.

    b(k) is `exp(k)` if geometric, and `k + shift` otherwise.
    """

    geometric: bool
    alternating: bool
    first: Term
    shift: Term
    exponent: Term
    logs: int

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.first, self.shift, self.exponent

    def base_power(self, index: Term, exponent: Term) -> Term:
        if exponent == ZERO:
            return ONE
        return make("exp", exponent * index) if self.geometric else (index + self.shift) ** exponent

    def at(self, index: Term) -> Term:
        logarithm = index if self.geometric else make("log", index + self.shift)
        sign = MINUS_ONE**index if self.alternating else ONE
        return sign * self.base_power(index, self.exponent) * (logarithm**self.logs if self.logs else ONE)

    @property
    def abscissa(self) -> int:
        """The z beyond which the sum of `b(k)**-z` converges absolutely."""
        return 0 if self.geometric else 1

    def dirichlet_series(self, context: Context, z: Term) -> Term:
        """The sum of the weights at the exponent -z, in closed form. z is a symbol."""
        if not 0 <= self.logs <= MAX_LOGARITHMS:
            raise NoAnswer(f"the weights may have up to {MAX_LOGARITHMS} logarithms")
        context.require(Relation(self.first, "in"), Relation(self.exponent, "<=", self.exponent))
        values = {"z": z, "n": self.first, "q": -1 if self.alternating else 1}
        if self.geometric:
            series = formula("q**n*exp(-n*z)/(1 - q*exp(-z))", **values)
        else:
            start = context.simplify(self.first + self.shift)
            context.require(*conditions("a > 0", a=start))
            text = "q**n*2**(-z)*(zeta(z, a/2) - zeta(z, (a + 1)/2))" if self.alternating else "zeta(z, a)"
            series = formula(text, a=start, **values)
        return differentiate(series, z, self.logs) * (-1) ** self.logs


@rule
def dirichlet_value(scope: Scope, weights: Weights, index: Term) -> Rewrite:
    """The geometric series, Hurwitz's zeta function, its alternating form, and their derivatives (DLMF 25.11).

    The alternating sums converge as soon as their terms tend to 0.
    """
    scope.require_fresh(index, weights.terms)
    z = fresh_symbol("z", scope.symbols.union(*(term.free for term in weights.terms)))
    series = weights.dirichlet_series(scope, z)
    abscissa = 0 if weights.alternating else weights.abscissa
    scope.require(*conditions("-e > c", e=weights.exponent, c=abscissa), purpose="for the sum to converge")
    scope.say("This is a {}.", "geometric series" if weights.geometric else "Dirichlet series of the zeta family")
    binder = make("Sum", weights.at(index), index, weights.first, INFINITY)
    return Rewrite(binder, value_at(scope, series, z, -weights.exponent))
