"""A summand or integrand as a tame amplitude times the exponential of a phase.

By Stirling's formula, `log(gamma(x))` is `y*log(y) - y` plus a bounded multiple of `log(X + |k|)`, if x is tame and
not near 0, and y >= 0 differs from x by a constant. The envelope is the phase with that replacement.
"""

from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import ONE, ZERO, E, Term, add, make, mul

_AS_GAMMAS = {
    "factorial": "gamma(a + 1)",
    "rgamma": "1/gamma(a)",
    "binomial": "gamma(a + 1)/(gamma(b + 1)*gamma(a - b + 1))",
    "beta": "gamma(a)*gamma(b)/gamma(a + b)",
}


@dataclass(frozen=True)
class Factor:
    """`base**exponent`. A heavy factor is an exponential, a gamma function, or a power whose exponent moves."""

    base: Term
    exponent: Term
    heavy: bool

    @property
    def term(self) -> Term:
        return make("exp", self.exponent) if self.base == E else self.base**self.exponent

    @property
    def logarithm(self) -> Term:
        return self.exponent if self.base == E else self.exponent * make("log", self.base)

    def has(self, variable: Term) -> bool:
        return self.base.has(variable) or self.exponent.has(variable)


def factors_of(term: Term, *variables: Term) -> list[Factor]:
    """Factors whose product is the term, wherever each gamma's argument is positive and each heavy base is positive, or
    0 under a nonnegative exponent."""

    def moves(part: Term) -> bool:
        return any(part.has(variable) for variable in variables)

    if not moves(term):
        return [Factor(term, ONE, False)]
    if term.head == "mul":
        return [factor for arg in term.args for factor in factors_of(arg, *variables)]
    if term.head in _AS_GAMMAS:
        return factors_of(formula(_AS_GAMMAS[term.head], **dict(zip("ab", term.args, strict=False))), *variables)
    if term.head == "exp":
        return [Factor(E, summand, True) for summand in term.argument.summands]
    if term.head == "pow" and moves(term.exponent):
        return [Factor(term.base, term.exponent, True)]
    if term.head == "pow":
        inner, exponent = factors_of(term.base, *variables), term.exponent
        heavy = [Factor(f.base, f.exponent * exponent, True) for f in inner if f.heavy]
        light = mul(*(f.term for f in inner if not f.heavy))
        return heavy if heavy and light == ONE else [*heavy, Factor(light, exponent, False)]
    return [Factor(term, ONE, term.head == "gamma")]


def gamma_argument(factor: Factor, *variables: Term) -> Term | None:
    """x, if the factor is a fixed power of `gamma(x)`."""
    fixed = not any(factor.exponent.has(variable) for variable in variables)
    return factor.base.argument if factor.heavy and factor.base.head == "gamma" and fixed else None


def envelope_of(factors: list[Factor], inside: Context, *variables: Term) -> Term:
    parts = []
    for factor in factors:
        if (x := gamma_argument(factor, *variables)) is None:
            parts.append(factor.logarithm if factor.heavy else ZERO)
            continue
        element = inside.value(x)
        y = inside.forms.term(element - element.constant_term)
        y = y if inside.holds_evidently(Relation(y, ">=")) else x
        lowest = inside.ranges.of(inside.forms.term(inside.value(x - y))).lower if y != x else inside.ranges.of(x).lower
        if (lowest is None or lowest <= 0) and not inside.holds(Relation(x, ">=", formula("1/100"))):
            raise NoAnswer(f"cannot show that {x} stays away from the poles of gamma")
        parts.append(factor.exponent * formula("y*log(y) - y", y=y))
    return add(*parts)
