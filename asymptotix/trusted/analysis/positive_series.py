"""Power series whose coefficients have one sign, recognised by how their functions are built.

Such a series converges in the disc of radius r if each of its guards is positive at r: a guard falls along the positive
axis, and elsewhere on a circle is no further from its value at 0 than it is there (Pringsheim).
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.analysis.ranges import mentions_imaginary
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import ZERO, Term, add, make, mul

# Functions with nonnegative coefficients at 0, and their guards.
_RISING = {"sinh": "", "cosh": "", "tan": "pi/2 - x", "sec": "pi/2 - x", "asin": "1 - x", "atanh": "1 - x"}


def polynomial_coefficients(context: Context, polynomial: Term, z: Term) -> dict[int, Element]:
    element = context.value(polynomial)
    return {k: c for (k,), c in element.coefficients(context.forms.of(z).generators).items()}


class CoefficientSigns:
    """`guards` grows as terms are read, the innermost first."""

    def __init__(self, context: Context, z: Term) -> None:
        self.context, self.z = context, z
        self.guards: list[Term] = []

    def coefficients(self, term: Term, last: int) -> dict[int, Element]:
        found = laurent_part(self.context, term, self.z, ZERO, last)
        if min(found, default=0) < 0:
            raise NoAnswer(f"{term} has a pole at 0")
        return found

    def at_zero(self, term: Term) -> Term:
        return self.context.forms.term(self.coefficients(term, 0).get(0, 0))

    def _is(self, term: Term, op: str) -> bool:
        return self.context.holds(Relation(term, op))

    def _common(self, term: Term, values: list[Term]) -> int:
        for sign in (1, -1):
            if all(self._is(value * sign, ">=") for value in values):
                return sign
        raise NoAnswer(f"cannot show that the coefficients of {term} have one sign")

    def _agrees(self, term: Term, sign: int, last: int, first: int = 1) -> int:
        values = [self.context.forms.term(c) * sign for k, c in self.coefficients(term, last).items() if k >= first]
        if not all(self._is(value, ">=") for value in values):
            raise NoAnswer(f"cannot show that the coefficients of {term} have one sign")
        return sign

    def of_all(self, term: Term) -> int:
        """1 or -1: the weak sign of every coefficient."""
        return self._agrees(term, self.of(term), 0, 0) if term.has(self.z) else self._common(term, [term])

    def require_nonnegative(self, term: Term) -> None:
        if self.of_all(term) < 0:
            raise NoAnswer(f"the coefficients of {term} are not positive")

    def of(self, term: Term) -> int:
        """1 or -1: the weak sign of every coefficient but the constant."""
        z = self.z
        if mentions_imaginary(term):  # a constant term that is not real would turn the coefficients of an exponential
            raise NoAnswer(f"{term} may not be real")
        if is_polynomial(term, z):
            values = polynomial_coefficients(self.context, term, z)
            return self._common(term, [self.context.forms.term(c) for k, c in values.items() if k])
        if term.head in ("add", "mul"):
            return self._agrees(term, *self._eventual(term))
        if term.head == "pow":
            return self._of_power(term.base, term.exponent)
        if term.head == "exp" and self.of(term.argument) > 0:
            return 1
        if term.head == "log":
            return self._of_logarithm(term.argument)
        if term.head in _RISING and self.of(term.argument) > 0 and self.at_zero(term.argument) == ZERO:
            if guard := _RISING[term.head]:
                self.guards.append(formula(guard, x=term.argument))
            return 1
        if term.head == "LambertW" and len(term.args) == 1 and self.at_zero(term.argument) == ZERO:
            self.require_falling(formula("1 + E*x", x=term.argument))
            return -1
        raise NoAnswer(f"cannot show that the coefficients of {term} have one sign")

    def require_falling(self, term: Term) -> None:
        """The term is a positive constant less a series with nonnegative coefficients. It becomes a guard."""
        if self.of(term) > 0 or not self._is(self.at_zero(term), ">"):
            raise NoAnswer(f"{term} is not a positive constant less a positive series")
        self.guards.append(term)

    def _eventual(self, term: Term) -> tuple[int, int]:
        """The weak sign of every coefficient beyond some index, and that index. A power of z only shifts them."""
        z = self.z
        if term.head == "add":
            polynomial = add(*(arg for arg in term.args if is_polynomial(arg, z)))
            parts = [self._eventual(arg) for arg in term.args if not is_polynomial(arg, z)]
            signs = {sign for sign, _ in parts}
            if len(signs) != 1:
                raise NoAnswer(f"cannot show that the coefficients of {term} have one sign")
            degrees = polynomial_coefficients(self.context, polynomial, z)
            return signs.pop(), max(0, *degrees, *(last for _, last in parts))
        if term.head != "mul":
            return self.of(term), 0
        shifts = {f: e.integer for f in term.args for b, e in [f.base_and_exponent] if b == z and e.integer is not None}
        sign = self.of_all(mul(*(factor for factor in term.args if not factor.has(z))))
        moving = [factor for factor in term.args if factor.has(z) and factor not in shifts]
        for factor in moving:
            sign *= self.of(factor) if len(moving) == 1 else self.of_all(factor)
        return sign, max(0, sum(shifts.get(factor, 0) for factor in term.args))

    def _of_power(self, base: Term, exponent: Term) -> int:
        if exponent.has(self.z):
            return self.of(make("exp", exponent * make("log", base)))
        if self._is(exponent, "in") and self._is(exponent, ">="):
            self.require_nonnegative(base)
            return 1
        if exponent.integer is not None and self._is(self.at_zero(base), "<"):
            return self._of_power(-base, exponent) * (-1) ** (exponent.integer % 2)
        if base.head in ("pow", "mul") and self._is(exponent, ">="):
            return self.of(make("exp", exponent * make("log", base)))
        self.require_falling(base)
        if self._is(exponent, "<="):
            return 1
        self.context.require(Relation(exponent, ">="), Relation(exponent - 1, "<="))
        return -1

    def _of_logarithm(self, base: Term) -> int:
        if base.head == "mul" and all(self._is(self.at_zero(factor), ">") for factor in base.args):
            return self.of(add(*(make("log", factor) for factor in base.args)))
        if base.head == "pow" and not base.exponent.has(self.z):
            return self.of(base.exponent * make("log", base.base))
        self.require_falling(base)
        return -1
