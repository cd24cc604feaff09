"""The body of a sum multiplied out, with all that is free of the index in the coefficients.

Powers, exponentials and logarithms come apart too. This only proposes; the equation is proved term by term.
"""

from collections.abc import Callable, Hashable

from asymptotix.search.general.parts import Combination, gathered
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import components, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul, split_product

_MAX_MONOMIALS = 40
_MAX_POWER = 4


def _product(*terms: Term) -> Term:
    """With the powers of each base together."""
    powers: dict[Hashable, tuple[Term, list[Term]]] = {}
    exponents = []
    for factor in (factor for term in terms for factor in term.factors):
        base, exponent = factor.base_and_exponent
        if base.head == "exp":
            exponents.append(base.argument * exponent)
        else:
            _, found = powers.setdefault(shape(base), (base, []))
            found.append(exponent)
    totals = ((base, collected(add(*found))) for base, found in powers.values())
    exponential = [make("exp", add(*exponents))] if exponents else []
    return mul(*(base**total for base, total in totals if total != ZERO and base != ONE), *exponential)


class Expander:
    def __init__(self, index: Term, is_positive: Callable[[Term], bool]) -> None:
        self.index, self.is_positive = index, is_positive

    def of(self, term: Term) -> Combination:
        """For a sum of vectors or matrices, what is free of the index may be one of those."""
        if sort_of(term) == REAL:
            return self._real(term)
        return gathered((c, m * base) for scale, base in components(term) for c, m in self._real(scale))

    def _multiplied(self, whole: Term, factors: list[Combination]) -> Combination:
        found: Combination = [(ONE, ONE)]
        for factor in factors:
            found = gathered((a * b, _product(u, v)) for a, u in found for b, v in factor)
            if len(found) > _MAX_MONOMIALS:
                return [split_product(whole.factors, self.index)]
        return found

    def _parted(self, exponent: Term) -> tuple[Term, Term]:
        """The summands that are free of the index, and the others."""
        pairs = self._real(exponent)
        return add(*(c for c, m in pairs if m == ONE)), add(*(c * m for c, m in pairs if m != ONE))

    def _real(self, term: Term) -> Combination:
        if not term.has(self.index):
            return [(term, ONE)]
        match term.head, term.args:
            case "add", summands:
                return gathered(pair for summand in summands for pair in self._real(summand))
            case "mul", factors:
                return self._multiplied(term, list(map(self._real, factors)))
            case "pow", (base, exponent):
                return self._power(term, base, exponent)
            case "exp", (exponent,):
                constant, varying = self._parted(exponent)
                return [(ONE if constant == ZERO else make("exp", constant), make("exp", varying))]
            case "log", (argument,):
                return self._logarithm(argument)
            case "Indicator", (Term(head="Ne", args=sides),) if self.index in sides:
                return [(ONE, ONE), (-ONE, make("Indicator", make("Eq", *sides)))]
        return [(ONE, term)]

    def _power(self, term: Term, base: Term, exponent: Term) -> Combination:
        if not base.has(self.index):
            constant, varying = self._parted(exponent)
            return [(ONE, term) if constant == ZERO else (base**constant, base**varying)]
        if exponent.integer is not None and 1 < exponent.integer <= _MAX_POWER:
            return self._multiplied(term, [self._real(base)] * exponent.integer)
        front, rest = split_product(base.factors, self.index)
        if front != ONE and not exponent.has(self.index) and (exponent.integer or self.is_positive(front)):
            return [(front**exponent, rest**exponent)]
        return [(ONE, term)]

    def _logarithm(self, argument: Term) -> Combination:
        match argument.head, argument.args:
            case "exp", (exponent,):
                return self._real(exponent)
            case "pow", (base, exponent) if self.is_positive(base):
                return self._real(exponent * make("log", base))
            case "mul", factors if all(map(self.is_positive, factors)):
                return self._real(add(*(make("log", factor) for factor in factors)))
        return [(ONE, make("log", argument))]
