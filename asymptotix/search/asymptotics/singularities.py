"""The singularities of a generating function that lie nearest to 0."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from flint import acb, arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.equations import coefficients_of
from asymptotix.search.asymptotics.plans import Plan, Setting
from asymptotix.search.asymptotics.shapes import as_power, binomial_ratio, solutions
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.discs import Polar, critical_parts
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.rules import singularities
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import INFINITY, ONE, PI, ZERO, Term, at, make, number, open_binder

_TURNS = 6
_MAX_DEGREE = 60


@dataclass(frozen=True)
class _Candidate:
    size: float
    point: Polar
    is_branch: bool


class _Finder:
    def __init__(self, setting: Setting, z: Term) -> None:
        self.setting, self.z, self.space = setting, z, setting.fixed
        self.positive: Workspace = self.space.assuming(Relation(z, ">"))

    def _polar(self, real: Term, imaginary: Term = ZERO) -> Polar:
        simplify = self.space.context.simplify
        if simplify(imaginary) == ZERO:
            return Polar(simplify(real), ZERO) if self.setting.value(real) > 0 else Polar(simplify(-real), PI)
        height = imaginary if self.setting.value(imaginary) > 0 else -imaginary
        angle = formula("pi/2 - atan(a/b)", a=real, b=height)
        return Polar(simplify(formula("sqrt(a**2 + b**2)", a=real, b=height)), simplify(angle))

    def _roots_of(self, value: Term, degree: int) -> Iterator[Polar]:
        """The solutions of `z**degree == value`."""
        base = self._polar(value)
        modulus = self.space.context.simplify(base.modulus ** number(fmpq(1, degree)))
        turns = range(1 if base.angle == PI else 0, degree + 1, 2)
        yield from (Polar(modulus, PI * fmpq(j, degree) if j else ZERO) for j in turns)

    def _of_polynomial(self, polynomial: Term) -> Iterator[Polar]:
        values = coefficients_of(self.space, polynomial, self.z)
        degree = len(values) - 1
        if degree and all(value == ZERO for value in values[1:-1]):
            yield from self._roots_of(-values[0] / values[-1], degree)
        elif degree == 2:
            c, b, a = values
            square, centre = b**2 - 4 * a * c, -b / (2 * a)
            if self.setting.value(square) > 0:
                yield from (self._polar(centre + formula("sqrt(d)", d=square) / (2 * a * q)) for q in (1, -1))
            else:
                yield self._polar(centre, formula("sqrt(-d)", d=square) / (2 * a))
        elif degree:  # a factor of a binomial, as a cyclotomic polynomial is
            modulus = make("Abs", values[0] / values[-1]) ** number(fmpq(1, degree))
            for order in range(degree + 1, _MAX_DEGREE):
                found = [p for p in self._roots_of(modulus**order, order) if self._is_zero(polynomial, p)]
                if sum(point.count for point in found) == degree:
                    yield from found
                    return
            raise NoAnswer(f"no closed form was found for the zeros of {polynomial}")

    def _is_zero(self, term: Term, point: Polar) -> bool:
        place = enclose(point.point, 128, self.setting.sample)
        value = None if place is None else enclose(term, 128, {**self.setting.sample, self.z.name: place})
        return value is not None and abs(acb(value)) < 1e-20

    def _of_periodic(self, term: Term) -> Iterator[Polar]:
        """Zeros of `exp(q*z) - c`, which repeat along a vertical line, and those of a function of sines and cosines."""
        z, ratio = self.z, binomial_ratio(self.positive, term, self.z)
        for sign in (1, -1) if ratio else ():
            if ratio and self.positive.knows("r > 0", r=ratio * sign):
                line = self.positive.context.forms.linear(self.positive.element(make("log", ratio * sign)), z)
                slope, level = map(self.positive.term, line) if line else (ZERO, ZERO)
                for j in range(1 if sign > 0 else 0, 2 * _TURNS, 2) if slope != ZERO else ():
                    yield self._polar(-level / slope, PI * j / slope)
        for wave in (part for part in term.walk() if part.head in ("sin", "cos") and part.has(z)):
            if (shape := as_power(self.positive, wave.argument, z)) and shape.exponent == ONE:
                for j in range(-12 * _TURNS, 12 * _TURNS + 1):
                    value = self.setting.value(term, **{z.name: self.setting.value(PI * j / 12 / shape.coefficient)})
                    if j and abs(value) < 1e-20:
                        yield self._polar(PI * j / 12 / shape.coefficient)

    def zeros(self, term: Term) -> Iterator[Polar]:
        if term == self.z or not term.has(self.z) or term.head == "exp":
            return
        if term.head == "log":
            yield from self.zeros(self.positive.term(self.positive.element(term.argument - 1).numerator))
        elif term.head == "pow":
            yield from self.zeros(term.base)
        elif term.head == "mul":
            for part in term.args:
                yield from self.zeros(part)
        elif is_polynomial(term, self.z):
            *_, irreducibles = self.space.element(term).factors()
            for factor, _ in irreducibles:
                yield from self._of_polynomial(self.space.context.forms.expanded(factor))
        else:
            with suppress(NoAnswer):
                yield from self._of_periodic(term)
            with suppress(NoAnswer):
                for root in solutions(self.positive, term, self.z, ZERO):
                    if abs(self.setting.value(at(term, self.z, root))) < 1e-20:
                        yield self._polar(root)

    def rings(self, function: Term) -> list[list[_Candidate]]:
        """The candidates, by their distance from 0."""
        found: dict[tuple[float, float], _Candidate] = {}
        for part, is_cut in dict.fromkeys(critical_parts(function, self.z)):
            for point in self.zeros(part):
                size, angle = (float(f"{float(self.setting.value(t)):.12g}") for t in (point.modulus, point.angle))
                if size > 0 and (is_cut or (size, angle) not in found):
                    found[size, angle] = _Candidate(size, point, is_cut)
        return [list(ring) for _, ring in groupby((found[key] for key in sorted(found)), key=lambda c: c.size)]


def by_singularities(setting: Setting, binder: Term) -> Plan | None:
    if binder.head != "Coeff":
        return None
    (function, z), (index,) = open_binder(binder, setting.close.taken), binder.outer
    if function.has(setting.x) or setting.limit(index) != INFINITY:
        return None
    if not any(part != z for part, _ in critical_parts(function, z)):
        return None
    rings = _Finder(setting, z).rings(function)
    if not rings:
        raise NoAnswer(f"no closed form was found for a singularity of {function}")

    def within(radius: Term, count: int, further: int) -> Theorem:
        points = tuple(candidate.point for ring in rings[:count] for candidate in ring)
        return setting.space.apply(
            singularities.singularity_analysis, binder, setting.approach, radius, points, further + 1
        )

    def leaf(wanted: Term | None, further: int) -> Theorem:
        """Poles are passed, one ring for each further power, as far as a rule can follow. A branch point ends that."""
        branch = next((place for place, ring in enumerate(rings) if any(c.is_branch for c in ring)), len(rings))
        for count in range(min(further + 1, branch + 1, len(rings)), 0, -1):
            ring, following = rings[count - 1][0], rings[count][0].size if count < len(rings) else None
            radii = [ring.point.modulus]
            if count <= branch and not function.free - z.free:
                radii.insert(0, number(rounded_up(arb((ring.size + (following or ring.size * (further + 3))) / 2), 4)))
            elif count <= branch and following is None:
                radii.insert(0, ring.point.modulus * (further + 2))
            for radius in radii:
                try:
                    return within(radius, count, further)
                except NoAnswer as error:
                    failure = error
        raise failure

    def logarithmic_leaf(wanted: Term | None, further: int) -> Theorem:
        arguments = binder, setting.approach, rings[0][0].point, further + 2
        return setting.space.apply(singularities.logarithmic_singularity, *arguments)

    powers = (part.args for part in function.walk() if part.head == "pow" and (part.exponent.integer or -1) < 0)
    is_slow = any(part.head == "log" for base, _ in powers for part in base.factors)
    return Plan(leaves=[logarithmic_leaf if is_slow and [c.point.count for c in rings[0]] == [1] else leaf])
