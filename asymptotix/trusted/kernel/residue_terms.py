"""The terms that a transform's poles contribute to its function's expansion.

A pole of order k at p gives `x**-p` times a polynomial of degree k - 1 in `log(x)`. Poles right of the strip describe
the function at infinity, and poles left of it describe the function at 0.
"""

from collections.abc import Iterator
from itertools import combinations, count
from math import factorial

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.meromorphic import ClosedForm, Column, Row
from asymptotix.trusted.kernel.statements import Transform
from asymptotix.trusted.kernel.strips import is_below, oriented, sign_of
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    add,
    at,
    fresh_symbol,
    is_infinite,
    make,
    number,
)

MAX_POLES = 500

# For each pole, the coefficient of each power of log(x).
Contribution = tuple[Term, dict[int, Term]]


class Side:
    """The poles on one side of a transform's strip. `direction` is 1 for the right, and -1 for the left."""

    def __init__(self, context: Context, transform: Transform, direction: int) -> None:
        self.context, self.transform, self.direction = context, transform, direction
        self.closed_form = ClosedForm(
            context.assuming(generic=transform.argument), transform.formula, transform.argument
        )
        self._term = self.closed_form.forms.term
        self.rows, self.columns = self.closed_form.poles()
        self.far, self.near = oriented(transform.strip.left, transform.strip.right, direction)

    def before(self, a: Term, b: Term, op: str = "<") -> bool:
        """Whether a certainly comes before b, going away from the strip."""
        return is_below(self.context, a, b, op) if self.direction > 0 else is_below(self.context, b, a, op)

    def _is_on_side(self, point: Term) -> bool:
        # Inside the strip a singularity is removable, so it may be counted on either side.
        if self.before(point, self.near):
            return False
        if self.before(self.far, point):
            return True
        raise NoAnswer(f"the answer depends on which side of the strip {point} lies; add a condition that decides it")

    def _walk(self, start: Term, step: Term, cut: Term, op: str) -> Iterator[Term]:
        outward = sign_of(self.context, step) == self.direction
        for k in count():
            point = self.context.simplify(start + step * k)
            if self.before(cut, point, op) if outward else self.before(point, self.near):
                return
            if k > MAX_POLES:
                raise NoAnswer(f"cannot bound the number of poles between {start} and {cut}; add bounds on the symbols")
            yield point

    def _points(self, row: Row, cut: Term, op: str) -> Iterator[Term]:
        start = self._term(row.start)
        if row.step is None:
            yield start
        else:
            yield from self._walk(start, self._term(row.step), cut, op)
            if row.endless:
                yield from self._walk(self._term(row.start - row.step), self._term(-row.step), cut, op)

    def _counts(self, point: Term, cut: Term, op: str) -> bool:
        return not self.before(cut, point, op) and self._is_on_side(point)

    def real_poles(self, cut: Term, op: str = "<") -> list[Contribution]:
        """The contributions of real poles. Every pole left out satisfies `cut op pole`, going away from the strip."""
        if is_infinite(self.near):
            return []
        found = dict.fromkeys(p for row in self.rows for p in self._points(row, cut, op) if self._counts(p, cut, op))
        for a, b in combinations([point for point in found if point.free] + [p for p in found if not p.free], 2):
            if (a.value is None or b.value is None) and not self.context.holds(Relation(a, "!=", b)):
                raise NoAnswer(
                    f"the answer depends on whether the poles {a} and {b} meet; add a condition that decides it"
                )
        points = sorted(found, key=lambda point: sum(self.before(other, point) for other in found))
        contributions = [(point, self._coefficients(self.context, point)) for point in points]
        return [(point, coefficients) for point, coefficients in contributions if coefficients]

    def _coefficients(self, context: Context, pole: Term) -> dict[int, Term]:
        principal = laurent_part(context, self.transform.formula, self.transform.argument, pole, -1)
        return {
            -k - 1: context.forms.term(c * (self.direction * (-1) ** -k) / factorial(-k - 1))
            for k, c in principal.items()
        }

    def columns_within(self, cut: Term, op: str = "<") -> list[Column]:
        return [column for column in self.columns if self._counts(self._term(column.abscissa), cut, op)]

    def periodic(self, column: Column) -> Contribution:
        """The contribution of a column's poles off the real line, taken in conjugate pairs, as Fourier series
        in log(x)."""
        x, s = self.transform.variable, self.transform.argument
        k = fresh_symbol("k", self.context.symbols | self.transform.function.free | {x.name, s.name})
        context = self.context.assuming(*conditions("k in Integers, k >= 1", k=k))
        abscissa = self._term(column.abscissa)
        height = context.simplify(self._term(column.period) * (k if column.has_real_zero else formula("k - 1/2", k=k)))
        pole = formula("a + I*t", a=abscissa, t=height)
        for other in self.columns:
            if other is not column:
                context.require(Relation(at(self._term(other.factor), s, pole), "!="))
        wave = formula("exp(-I*t*log(x))", t=height, x=x)
        coefficients = self._coefficients(context, pole)
        return abscissa, {j: 2 * make("Sum", make("re", c * wave), k, ONE, INFINITY) for j, c in coefficients.items()}

    def power(self, context: Context, exponent: Term) -> Term:
        """`x**-exponent`."""
        exponent = context.simplify(-exponent)
        return ONE if exponent == ZERO else self.transform.variable**exponent

    def sum_of(self, contributions: list[Contribution]) -> Term:
        logarithm = make("log", self.transform.variable)
        return add(*(
            c * self.power(self.context, pole) * (logarithm ** number(j) if j else ONE)
            for pole, coefficients in contributions
            for j, c in coefficients.items()
        ))  # fmt: skip
