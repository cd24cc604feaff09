"""Closed forms in a complex variable s: where their poles can lie, and how fast they decay along vertical lines."""

from dataclasses import dataclass
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import arguments_of, definition_of, formula, record_of
from asymptotix.trusted.analysis.ranges import mentions_imaginary
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import NULL
from asymptotix.trusted.language.terms import BINDERS, Term


def is_polynomial(term: Term, variable: Term) -> bool:
    if term == variable or not term.has(variable):
        return True
    if term.head == "pow":
        return (term.exponent.integer or 0) > 0 and is_polynomial(term.base, variable)
    return term.head in ("add", "mul") and all(is_polynomial(arg, variable) for arg in term.args)


def is_meromorphic(term: Term, variable: Term) -> bool:
    """Whether the term, where defined on the real line, extends to the plane with only poles, by its very formula."""
    if is_polynomial(term, variable):
        return True
    if term.head in BINDERS:
        return False
    if term.head in ("add", "mul"):
        return all(is_meromorphic(arg, variable) for arg in term.args)
    if term.head == "pow":
        base, exponent = term.args
        if exponent.integer is not None:
            return is_meromorphic(base, variable)
        return not base.has(variable) and is_polynomial(exponent, variable)
    function, definition = record_of(term), definition_of(term)
    if definition is not None:
        return is_meromorphic(definition, variable)
    moving = {name: arg for name, arg in arguments_of(term).items() if arg.has(variable)}
    return set(moving) == {function.meromorphic_in} and is_polynomial(moving[function.meromorphic_in], variable)


@dataclass(frozen=True)
class Row:
    """The real points `start + k*step`, for k = 0, 1, 2, ..., or for all integers k if `endless`."""

    start: Element
    step: Element | None = None
    endless: bool = False


@dataclass(frozen=True)
class Column:
    """The zeros of `factor`: the points `abscissa + I*period*(k + offset)`, for all integers k."""

    factor: Element
    abscissa: Element
    period: Element
    has_real_zero: bool


class _Call(NamedTuple):
    """A generator's call, with the slope and intercept of its moving argument."""

    term: Term
    slope: Element
    intercept: Element


class ClosedForm:
    """A real meromorphic function, in normal form for generic s."""

    def __init__(self, context: Context, function: Term, variable: Term) -> None:
        if not is_meromorphic(function, variable) or mentions_imaginary(function) or context.generic != variable:
            raise NoAnswer(f"{function} is not a meromorphic closed form in {variable}")
        self.context, self.forms, self.variable = context, context.forms, variable
        self.element = context.value(function)
        _, self._below, factors = self.element.denominator.factors()
        self._divisors = [factor for factor, _ in factors if self.forms.varying(factor, variable)]

    def _line(self, element: Element) -> tuple[Element, Element]:
        line = self.forms.linear(element, self.variable)
        if line is None or self.context.signs(line.slope) & NULL:
            raise NoAnswer(f"cannot place the poles that come from {self.forms.term(element)}")
        return line

    def _call(self, index: int) -> _Call | None:
        atom = self.forms.atoms[index]
        if atom.kind == "exp" or atom.term == self.variable or not atom.term.has(self.variable):
            return None
        function = record_of(atom.term)
        name = function.meromorphic_in or "s"  # zeta's short forms are atoms too
        if atom.kind != "plain" or not (function.meromorphic_in or function.name == "zeta"):
            raise NoAnswer(f"cannot place the poles of {atom.term}")
        return _Call(atom.term, *self._line(self.forms.of(arguments_of(atom.term)[name])))

    def poles(self) -> tuple[list[Row], list[Column]]:
        """Points that include every pole."""
        rows, columns, field = [], [], self.forms.field
        for term, slope, intercept in filter(None, map(self._call, self.element.numerator.generators)):
            kind = record_of(definition_of(term) or term).poles
            if kind:
                rows.append(Row((1 - intercept) / slope) if kind == "one" else Row(-intercept / slope, -1 / slope))
        for index in self._below:
            if self.forms.atoms[index].term == self.variable:
                rows.append(Row(field.zero))
            elif (call := self._call(index)) and call.term.head != "gamma":
                term, slope, intercept = call
                if term.head not in ("sin", "cos"):
                    raise NoAnswer(f"cannot place the zeros of {term}")
                first = self.forms.pi / 2 if term.head == "cos" else field.zero
                rows.append(Row((first - intercept) / slope, self.forms.pi / slope, endless=True))
        for divisor in self._divisors:
            if self.forms.varying(divisor, self.variable) == self.forms.of(self.variable).generators:
                slope, intercept = self._line(divisor)
                rows.append(Row(-intercept / slope))
            else:
                columns.append(column := self._column(divisor))
                if column.has_real_zero:
                    rows.append(Row(column.abscissa))
        return rows, columns

    def _exponent(self, monomial: dict[int, int]) -> Element:
        """The exponent of the product of a monomial's moving exponentials."""
        total = self.forms.field.zero
        for index, count in monomial.items():
            atom = self.forms.atoms[index]
            if atom.kind == "exp" and atom.inner is not None and atom.term.has(self.variable):
                total += atom.inner * count / self.forms.field.grains[index]
        return total

    def _column(self, divisor: Element) -> Column:
        """The zeros of `a*exp(p*s) + b*exp(q*s)`."""
        indices = self.forms.varying(divisor, self.variable)
        parts = divisor.coefficients(indices)
        if len(parts) != 2 or any(self.forms.atoms[index].kind != "exp" for index in indices):
            raise NoAnswer(f"cannot place the zeros of {self.forms.term(divisor)}")
        (first, a), (second, b) = ((self._exponent(dict(zip(indices, k, strict=True))), c) for k, c in parts.items())
        slope, intercept = self._line(first - second)
        self.context.require(self.forms.relation(a, "!="))
        real = self.context.holds(self.forms.relation(b / a, "<"))
        if not real:
            self.context.require(self.forms.relation(b / a, ">"))
        abscissa = (self.forms.formula("log(r)", r=b / a * (-1 if real else 1)) - intercept) / slope
        return Column(divisor, abscissa, self.forms.formula("2*pi/Abs(p)", p=slope), real)

    def decay_rates(self) -> list[Term]:
        """Rates r such that, between any two vertical lines and away from the poles, the function is at most
        `sum(exp(-r*|t|))` times a power of `|t|`, where t is the imaginary part of s."""
        self.poles()  # which admits only divisors that are bounded below away from their zeros
        indices = self.forms.varying(self.element, self.variable)
        rates = []
        for counts in self.element.numerator.coefficients(indices):
            monomial = {i: count - self._below.get(i, 0) for i, count in zip(indices, counts, strict=True)}
            if self._is_gaussian(self._exponent(monomial)):
                continue
            rate = self.forms.field.zero
            for index, count in monomial.items():
                if count and (call := self._call(index)):
                    function = record_of(call.term)
                    if count < 0 and not function.two_sided:
                        raise NoAnswer(f"no lower bound is known for {call.term}")
                    rate += self.forms.of(formula(function.decay)) * self.forms.formula("Abs(p)", p=call.slope) * count
            rates.append(self.forms.term(rate))
        return list(dict.fromkeys(rates))

    def _is_gaussian(self, exponent: Element) -> bool:
        """Whether `exp(exponent)` falls like a Gaussian. Otherwise it must have constant modulus on vertical lines."""
        if self.forms.linear(exponent, self.variable) is not None:
            return False
        parts = exponent.coefficients(self.forms.of(self.variable).generators)
        if max(parts) != (2,) or not self.context.holds(self.forms.relation(parts[2,], ">")):
            raise NoAnswer(f"exp({self.forms.term(exponent)}) does not decay along vertical lines")
        return True
