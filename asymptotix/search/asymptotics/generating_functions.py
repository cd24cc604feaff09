"""Between sums, integrals and coefficients: recognising the series of the table in a function or in a summand."""

from itertools import product
from math import gcd
from typing import NamedTuple

from flint import arb, fmpq

from asymptotix.errors import NoAnswer, NotApplicable
from asymptotix.search.asymptotics.equations import coefficients_of
from asymptotix.search.asymptotics.plans import Plan, Setting
from asymptotix.search.asymptotics.shapes import as_power
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.language import definition_of
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.kernel.rules import coefficients
from asymptotix.trusted.kernel.rules.coefficients import Sequence
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation, between
from asymptotix.trusted.language.terms import (
    IMAGINARY_UNIT,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    at,
    is_infinite,
    make,
    mul,
    open_binder,
    replace,
    split_product,
)

_SUMMANDS = ("mappings", "tree", "central", "harmonic", "logarithm", "geometric")
_TEST_SIZE = fmpq(23)


class _Line(NamedTuple):
    level: Term
    slope: Term


def _line(space: Workspace, term: Term, z: Term) -> _Line | None:
    values = coefficients_of(space, term, z) if is_polynomial(term, z) else []
    return _Line(*values) if len(values) == 2 else None


def _sequence(space: Workspace, factor: Term, z: Term) -> tuple[Term, Sequence]:
    """A constant and a series of the table, whose product is the factor."""
    base, exponent = factor.base_and_exponent
    if factor.head == "exp" and (line := _line(space, factor.argument, z)):
        return make("exp", line.level), Sequence("exponential", ZERO, line.slope)
    if (line := _line(space, base, z)) and not exponent.has(z):
        front, ratio = line.level**exponent, space.tidy(line.slope / line.level)
        if exponent == MINUS_ONE:
            return front, Sequence("geometric", ZERO, space.tidy(-ratio))
        if space.knows("e < 0", e=exponent):
            return front, Sequence("negative-binomial", space.tidy(-exponent), space.tidy(-ratio))
        return front, Sequence("newton", exponent, ratio)
    if factor.head == "log":
        inner, power = factor.argument.base_and_exponent
        if (line := _line(space, inner, z)) and line.level == ONE:
            return -power, Sequence("logarithm", ZERO, space.tidy(-line.slope))
    for call in (part for part in factor.walk() if part.head == "LambertW" and len(part.args) == 1):
        if (line := _line(space, call.argument, z)) and line.level == ZERO:
            ratio = space.tidy(-line.slope)
            if factor == call:
                return MINUS_ONE, Sequence("tree", ZERO, ratio)
            return ONE, Sequence("mappings", ZERO, ratio)
    raise NotApplicable(f"the coefficients of {factor} are not in the table")


def coefficient_by_table(space: Workspace, binder: Term) -> Theorem:
    function, z = open_binder(binder, space.taken)
    fronts, shift, sequences = [], 0, []
    for factor in function.factors:
        base, exponent = factor.base_and_exponent
        if not factor.has(z):
            fronts.append(factor)
        elif base == z and exponent.integer is not None:
            shift += exponent.integer
        else:
            front, sequence = _sequence(space, factor, z)
            fronts.append(front)
            sequences.append(sequence)
    return space.apply(coefficients.known_coefficient, binder, space.tidy(mul(*fronts)), shift, tuple(sequences))


def by_cauchy_product(setting: Setting, binder: Term) -> Plan | None:
    return setting.rewriting(coefficient_by_table(setting.close, binder)) if binder.head == "Coeff" else None


def _written_out(term: Term) -> Term:
    """With `cosh` and `sinh` as exponentials."""
    term = term.with_args(map(_written_out, term.args))
    return (definition_of(term) or term) if term.head in ("cosh", "sinh") else term


def by_coefficient_parts(setting: Setting, binder: Term) -> Plan | None:
    """A function of a power of z, or a sum of functions."""
    if binder.head != "Coeff":
        return None
    close, (n,) = setting.close, binder.outer
    function, z = open_binder(binder, close.taken)
    powers = {part: part.exponent.integer or 1 for part in function.walk() if part.head == "pow" and part.base == z}
    step = 1 if replace(function, dict.fromkeys(powers, ONE)).has(z) else gcd(*powers.values())
    if step > 1 and close.knows("m in Integers", m=n / step):
        inner = replace(function, {part: z ** (power // step) for part, power in powers.items()})
        parts = [(ONE, make("Coeff", inner, z, close.tidy(n / step)))]
    else:
        step, factors = 1, _written_out(function).factors
        place = next(
            (place for place, factor in enumerate(factors) if factor.head == "add" and not is_polynomial(factor, z)),
            None,
        )
        if place is None:
            return None
        products = (mul(*factors[:place], summand, *factors[place + 1 :]).factors for summand in factors[place].args)
        split = [split_product(row, z) for row in products]
        parts = [(constant, make("Coeff", rest, z, n)) for constant, rest in split]
    return setting.rewriting(close.apply(coefficients.coefficient_combination, binder, step, tuple(parts)))


def by_generating_function(setting: Setting, binder: Term) -> Plan | None:
    """A sum of `a(k)*b(n - k)`. Numbers pick the sequences: the summand over theirs must be geometric in k."""
    x, close = setting.x, setting.close
    if binder.head != "Sum" or not is_infinite(setting.approach.point):
        return None
    lower, upper = binder.ends
    if lower.integer is None or not upper.has(x):
        return None
    body, k = open_binder(binder, close.taken)
    n = close.tidy(upper - close.element(upper).constant_term)
    sequences = [Sequence(name, ZERO, ONE) for name in _SUMMANDS]

    def bend(term: Term) -> arb:
        a, b, c = (setting.value(term, _TEST_SIZE, **{k.name: fmpq(j)}) for j in (4, 5, 6))
        return a * c / (b * b)

    wanted = bend(body)
    left, right = ([bend(sequence.term(place)) for sequence in sequences] for place in (k, n - k))
    for (a, first), (b, second) in product(zip(sequences, left, strict=True), zip(sequences, right, strict=True)):
        names = {a.name, b.name}
        if abs(first * second / wanted - 1) < 1e-12 and ("geometric" not in names or names & {"mappings", "tree"}):
            inside = close.assuming(Relation(k, "in"), *between(ONE, k, n - 2))
            rest = inside.tidy(body / (a.term(k) * b.term(n - k)))
            ratio = inside.tidy(at(rest, k, k + 1) / rest)
            front = inside.tidy(rest / ratio**k)
            if not (ratio.has(k) or ratio.has(x) or front.has(k)):
                scaled = Sequence(a.name, ZERO, ratio)
                return setting.rewriting(close.apply(coefficients.sum_as_coefficient, binder, front, n, scaled, b))
    return None


def by_cauchy_integral(setting: Setting, binder: Term) -> Plan | None:
    """A residue at 0, or an integral over a period of a function of `exp(I*t)`."""
    close = setting.close
    if binder.head == "Residue":
        return setting.rewriting(close.apply(coefficients.residue_as_coefficient, binder))
    if binder.head != "Integral" or IMAGINARY_UNIT not in binder.body.walk():
        return None
    body, t = open_binder(binder, close.taken)
    z, positive = close.fresh("zw", binder, t), close.assuming(Relation(t, ">"))

    def turns(angle: Term) -> Term | None:
        shape = as_power(positive, angle / IMAGINARY_UNIT, t) if angle.has(t) else None
        return (
            shape.coefficient
            if shape and shape.exponent == ONE and close.knows("m in Integers", m=shape.coefficient)
            else None
        )

    def in_z(term: Term) -> Term:
        if term.head != "exp":
            return term.with_args(map(in_z, term.args))
        powers = {part: turns(part) for part in term.argument.summands}
        return mul(*(make("exp", in_z(part)) if power is None else z**power for part, power in powers.items()))

    index, rest = ZERO, list[Term]()
    for factor in in_z(body).factors:
        base, exponent = factor.base_and_exponent
        if base.head == "pow" and base.base == z:
            base, exponent = z, base.exponent * exponent
        if base == z:
            index -= exponent
        else:
            rest.append(factor)
    if (function := mul(*rest)).has(t):
        raise NoAnswer(f"{body} is not a function of {make('exp', IMAGINARY_UNIT * t)}, so it may not be real")
    return setting.rewriting(
        close.apply(coefficients.cauchy_integral, binder, make("Coeff", function, z, close.tidy(index)))
    )
