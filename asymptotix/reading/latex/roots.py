"""Odd roots. In print the cube root of -8 is -2, but the power (-8)^(1/3) is undefined.

So an odd root of x is sign(x) |x|^(1/n), which is written as the plain power where x is plainly not negative.
A degree such as 2n + 1 is odd if the conditions make it so.
"""

from dataclasses import dataclass

from asymptotix.trusted.language.conditions import Conditions, Relation, without
from asymptotix.trusted.language.terms import BINDING, IMAGINARY_UNIT, ONE, Term, make, substitute

_ROOT = "real root"


def root(radicand: Term, degree: Term) -> Term:
    """A root that may be odd stays a head of its own until the conditions are known."""
    is_never_odd = degree.value is not None and not (degree.integer or 0) % 2
    return radicand ** (ONE / degree) if is_never_odd else make(_ROOT, radicand, degree)


@dataclass(frozen=True)
class _Known:
    nonnegative: frozenset[Term]
    conditions: Conditions

    def inside(self, binder: Term) -> "_Known":
        _, variable, *outer = binder.args
        nonnegative = {term for term in self.nonnegative if not term.has(variable)}
        is_ranged = binder.head in ("Sum", "Product", "Integral")
        if is_ranged and all(_is_nonnegative(end, self.nonnegative) for end in outer):
            nonnegative.add(variable)
        counted = [Relation(variable, "in")] if binder.head in ("Sum", "Product") else []
        return _Known(frozenset(nonnegative), (*without(self.conditions, variable), *counted))

    def is_whole(self, term: Term) -> bool:
        return term.integer is not None or Relation(term, "in") in self.conditions or self._is_built_whole(term)

    def _is_built_whole(self, term: Term) -> bool:
        if term.head == "pow":
            base, exponent = term.args
            return self.is_whole(base) and self.is_whole(exponent) and _is_nonnegative(exponent, self.nonnegative)
        return term.head in ("floor", "ceiling") or (term.head in ("add", "mul") and all(map(self.is_whole, term.args)))

    def parity(self, term: Term) -> int | None:
        """1 for a term that is plainly odd, and 0 for one that is plainly even."""
        if term.integer is not None:
            return term.integer % 2
        for shift in (-1, 0, 1):
            if self.is_whole(term) and Relation((term + shift) / 2, "not in") in self.conditions:
                return (shift + 1) % 2
            if Relation((term + shift) / 2, "in") in self.conditions:
                return shift % 2
        if term.head == "pow":
            base, exponent = term.args
            is_positive = (exponent.integer or 0) > 0
            return self.parity(base) if self.is_whole(exponent) and is_positive else self._odd_power(term)
        if term.head not in ("add", "mul"):
            return None
        parities = [self.parity(part) for part in term.args]
        if term.head == "mul" and 0 in parities:
            is_whole = all(p is not None or self.is_whole(part) for p, part in zip(parities, term.args, strict=True))
            return 0 if is_whole else None
        if None in parities:
            return None
        return parities.count(1) % 2 if term.head == "add" else 1

    def _odd_power(self, power: Term) -> int | None:
        base, _ = power.args
        return 1 if self._is_built_whole(power) and self.parity(base) == 1 else None

    def is_odd(self, degree: Term) -> bool:
        equations = [(c.left, c.right) for c in self.conditions if c.op == "=="]
        values = [{a.name: b} for pair in equations for a, b in (pair, pair[::-1]) if a.head == "symbol"]
        return any(self.parity(substitute(degree, value)) == 1 for value in ({}, *values))


def _is_nonnegative(term: Term, known: frozenset[Term]) -> bool:
    if term in known or term.head in ("exp", "Abs") or (term.head == "constant" and term != IMAGINARY_UNIT):
        return True
    if term.head == "pow":
        return term.exponent.integer in (2, -2, 4) or _is_nonnegative(term.base, known)
    if term.head in ("add", "mul", "factorial", _ROOT):
        return all(_is_nonnegative(arg, known) for arg in term.args)
    return term.value is not None and term.value >= 0


def _written(term: Term, known: _Known) -> Term:
    if term.head in BINDING:
        body, variable, *outer = term.args
        return make(term.head, _written(body, known.inside(term)), variable, *(_written(end, known) for end in outer))
    args = [_written(arg, known) for arg in term.args]
    if term.head != _ROOT:
        return term.with_args(args)
    radicand, degree = args
    if _is_nonnegative(radicand, known.nonnegative) or not known.is_odd(degree):
        return radicand ** (ONE / degree)
    return make("sign", radicand) * make("Abs", radicand) ** (ONE / degree)


def with_real_roots(proposition: Term, where: Conditions) -> Term:
    if not any(part.head == _ROOT for part in proposition.walk()):
        return proposition
    known = frozenset[Term]()
    for condition in where:
        low, high = (condition.right, condition.left) if condition.op[0] == ">" else (condition.left, condition.right)
        if condition.op[0] in "<>" and _is_nonnegative(low, known):
            known |= {high}
    return _written(proposition, _Known(known, where))
