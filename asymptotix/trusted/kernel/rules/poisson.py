"""Sums with the binomial powers `(1 - a)**n` at geometric scales a, as in the analysis of tries."""

from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.kernel.rules.evaluation import body_at, opened
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, add, at, make, substitute

MAX_CORRECTIONS = 30


@dataclass(frozen=True)
class BinomialSummand:
    """`a**-growth*(plain + factor*(1 - a)**n)`, where `a = exp(-rate*k)` and `u = n*a`.

    `plain` is a polynomial in the symbol u, and `factor` one whose coefficients are functions of the symbol a.
    """

    a: Term
    u: Term
    plain: Term
    factor: Term
    rate: Term
    growth: Term

    def at(self, term: Term, k: Term, n: Term) -> Term:
        """A term in a and u, with the weight, as a term in k and n."""
        a = make("exp", -self.rate * k)
        return make("exp", self.growth * self.rate * k) * substitute(term, {self.a.name: a, self.u.name: n * a})

    def approximation(self, context: Context, count: int) -> Term:
        """The first terms in a at fixed u, from `(1 - a)**n == exp(u*log(1 - a)/a)`."""
        function = self.factor * formula("exp(u*log(1 - a)/a)", a=self.a, u=self.u)
        series = laurent_part(context, function, self.a, ZERO, count - 1)
        return self.plain + add(*(context.forms.term(c) * self.a**j for j, c in series.items()))


@rule
def poisson_approximation(
    scope: Scope, known: Given[Asymptotic], binder: Term, parts: BinomialSummand, count: int
) -> Asymptotic:
    """Replacing each summand by its first `count` terms in a changes the sum by O(n**(growth - count)).

    Let the summand be smooth in a from 0 to its first value, which is below 1, and vanish at u = 0. By Taylor's theorem
    the error in it is O(a**(count - growth)*u*exp(-u/2)). Summed over geometric a, that is as stated, provided that
    count - growth > -1.
    """
    body, k = opened(scope, binder, "Sum")
    first, last = binder.ends
    n, a, u = known.approach.variable, parts.a, parts.u
    constants = (parts.rate, parts.growth, first)
    scope.require_fresh(n, (*constants, parts.plain, parts.factor))
    scope.require_fresh(k, (*constants, parts.plain, parts.factor, known.function, n))
    scope.require_fresh(a, (*constants, parts.plain, binder, u, k))
    scope.require_fresh(u, (*constants, binder, k))
    if known.approach != Approach.to(n, INFINITY) or last != INFINITY or not 1 <= count <= MAX_CORRECTIONS:
        raise NoAnswer("the sum must be infinite, and its parameter must tend to infinity")
    if not (is_polynomial(parts.plain, u) and is_polynomial(parts.factor, u)):
        raise NoAnswer(f"the summand must be a polynomial in {u}, apart from the binomial power")
    values: dict[str, Term | int] = {"r": parts.rate, "g": parts.growth, "k": first, "j": count}
    scope.require(*conditions("r > 0, k in Integers, k > 0, j - g > -1", **values))
    small = scope.assuming(*conditions("0 <= a <= exp(-r*k)", a=a, **values))
    small.require_smooth(parts.plain + parts.factor, a, a)
    small.require(Relation(at(parts.plain + parts.factor, u, 0), "=="))
    approximate = known.function
    if approximate.head != "Sum" or approximate.ends != (first, last):
        raise NoAnswer("the premise is about another sum")
    inside = scope.assuming(Relation(k, "in"), Relation(k, ">=", first), Relation(n, ">"))
    inside.require(Relation(body, "==", parts.at(parts.plain + parts.factor * (1 - a) ** n, k, n)))
    inside.require(Relation(body_at(approximate, k), "==", parts.at(parts.approximation(scope, count), k, n)))
    error = n ** scope.simplify(parts.growth - count)
    scope.say(
        "Expand {} in powers of {} at fixed {}; the errors add up to {}.", (1 - a) ** n, a, n * a, make("O", error)
    )
    order = error if known.order == error else error + make("Abs", known.order)
    return Asymptotic(binder, known.main, order, known.approach, known.waves)
