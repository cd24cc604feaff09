"""A contradiction among polynomial inequalities, by eliminating one variable after another.

A variable in which all are linear goes as in the method of Fourier and Motzkin, with polynomials as coefficients. Where
a sign is unknown, there are cases. A higher power is traded for a completed square, a chord or the value at a bound.
The last variable is settled by isolating roots. For linear systems and for those in one variable, this is complete.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import product
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from asymptotix.errors import NoAnswer
from asymptotix.search.scalar.signs.facts import Signed, clash, jointly, opposite, scaled, total
from asymptotix.search.scalar.signs.tables import Contradiction, Table
from asymptotix.support.work import charge
from asymptotix.trusted.arithmetic.roots import sign_patterns
from asymptotix.trusted.language.conditions import NEGATIVE, NONZERO, NULL, POSITIVE

_MAX_PAIRS = 60
_MAX_DEPTH = 60
_COMPARED = 3  # variables whose coefficients are looked at, to choose one
_ONE = fmpq(1)


class Stuck(NoAnswer):
    """No move is left. Unlike a limit that is reached, this shows that a linear system has a solution."""


class _Bound(NamedTuple):
    """A fact that is never negative, and the coefficient of its highest power of a variable."""

    fact: Signed
    slope: Signed


def _leading(polynomial: fmpq_mpoly, x: int) -> fmpq_mpoly:
    for order in range(polynomial.degrees()[x], 0, -1):
        polynomial = polynomial.derivative(x) / order
    return polynomial


def _is_either(signs: int) -> bool:
    return signs & NONZERO == NONZERO


def _size(fact: Signed) -> Signed:
    """Its absolute value, if it has one sign."""
    return scaled(fact, -1) if fact.signs & NEGATIVE else fact


def _upward(fact: Signed) -> list[Signed]:
    """As inequalities that say that something is not negative."""
    return [fact, scaled(fact, -1)] if fact.signs == NULL else [] if fact.signs == NONZERO else [_size(fact)]


def _with(table: Table, x: int) -> list[Signed]:
    return [fact for fact in table.facts.values() if x in fact.degrees]


def _without(table: Table, facts: list[Signed]) -> Table:
    return table.only(fact for fact in table.facts.values() if fact not in facts)


def _bounds(table: Table, facts: list[Signed], x: int) -> list[_Bound]:
    """A factor that all the coefficients share counts as a part of the variable."""
    upward = [each for fact in facts for each in _upward(fact)]
    slopes = [_leading(fact.polynomial, x) for fact in upward]
    if not slopes:
        return []
    common = reduce(fmpq_mpoly.gcd, slopes, slopes[0])
    return [_Bound(fact, table.of(slope / common)) for fact, slope in zip(upward, slopes, strict=True)]


def _opposed(bounds: list[_Bound]) -> list[tuple[_Bound, _Bound]]:
    signed = [bound for bound in bounds if not _is_either(bound.slope.signs)]
    lows, highs = ([bound for bound in signed if bound.slope.signs & sign] for sign in (POSITIVE, NEGATIVE))
    return list(product(lows, highs))


def _cancelled(table: Table, low: _Bound, high: _Bound) -> Signed:
    common = low.slope.polynomial.gcd(high.slope.polynomial)
    weights = [low.slope, high.slope]
    if not common.is_constant() and not _is_either(table.of(common).signs):
        reduced = [table.of(weight.polynomial / common) for weight in weights]
        weights = weights if any(_is_either(weight.signs) for weight in reduced) else reduced
    for_high, for_low = map(_size, weights)
    return total((_ONE, (for_low, low.fact)), (_ONE, (for_high, high.fact)))


def _divided(fact: Signed, divisor: Signed, slope: Signed, x: int) -> tuple[Signed, fmpq_mpoly]:
    """A positive multiple of the fact, and its quotient by a divisor that is linear in x with that slope."""
    size, variable = _size(slope), fact.polynomial.context().gen(x)
    whole = total((_ONE, (fact, *[size] * fact.degrees[x])))
    quotient, rest = 0 * variable, whole.polynomial
    while (degree := rest.degrees()[x]) > 0:
        part = _leading(rest, x) / slope.polynomial * variable ** (degree - 1)
        quotient, rest = quotient + part, rest - part * divisor.polynomial
    return whole, quotient


def _by_roots(table: Table) -> None:
    alone = [fact for fact in table.facts.values() if len(fact.degrees) == 1]
    for x in dict.fromkeys(x for fact in alone for x, degree in fact.degrees.items() if degree > 1):
        facts = tuple(fact for fact in alone if x in fact.degrees)
        with suppress(NoAnswer):
            patterns = sign_patterns([fact.along(x) for fact in facts])
            if not any(all(sign & fact.signs for sign, fact in zip(signs, facts, strict=True)) for signs in patterns):
                raise Contradiction(clash(facts, x))


def refuted(table: Table, facts: list[Signed], depth: int = 0) -> Signed:
    """A contradiction from the table, which is changed, and further facts."""
    charge(30 + 4 * len(table.facts))
    if depth > _MAX_DEPTH:
        raise NoAnswer("there are too many cases")
    try:
        for fact in facts:
            table.learn(fact)
        table.review()
        _by_roots(table)
    except Contradiction as found:
        return found.fact
    return _Moves(table, depth + 1).contradiction()


class _Moves:
    """Each gives a contradiction, or None if it does not apply."""

    def __init__(self, table: Table, depth: int) -> None:
        self.table, self.depth, self.facts = table, depth, list(table.facts.values())
        self.degrees: dict[int, int] = {}
        for fact in (fact for fact in self.facts if fact.signs != NONZERO):
            for x, degree in fact.degrees.items():
                self.degrees[x] = max(degree, self.degrees.get(x, 0))

    def contradiction(self) -> Signed:
        found = self._by_equation() or self._by_linear_variable() or self._by_factors() or self._by_relaxing()
        if found is None:
            raise Stuck("no contradiction was found")
        return found

    def _replacing(self, old: list[Signed], new: list[Signed]) -> Signed:
        return refuted(_without(self.table, old), new, self.depth)

    def _by_cases(self, polynomial: fmpq_mpoly) -> Signed | None:
        """On the first factor that has no one sign."""
        _, powers = self.table.factors(polynomial)
        known = sorted((self.table.of_factor(base) for base, _ in powers), key=lambda fact: not _is_either(fact.signs))
        factor = next((fact for fact in known if fact.signs not in (NEGATIVE, NULL, POSITIVE)), None)
        if factor is None:
            return None
        case = self.table.supposition(factor.polynomial, NEGATIVE if factor.signs & NEGATIVE else POSITIVE)
        first = self._replacing([], [case])
        return self._replacing([], [opposite(case, first)]) if first.cases & case.cases else first

    def _by_equation(self) -> Signed | None:
        equations = (fact for fact in self.facts if fact.signs == NULL)
        options = [(fact, x) for fact in equations for x, degree in fact.degrees.items() if degree == 1]
        options.sort(key=lambda pair: (pair[0].polynomial.derivative(pair[1]).total_degree(), self.degrees[pair[1]]))
        for equation, x in options:
            if (slope := self.table.of(equation.polynomial.derivative(x))).signs in (POSITIVE, NEGATIVE):
                old = _with(self.table, x)
                pairs = (_divided(fact, equation, slope, x) for fact in old if fact is not equation)
                new = [total((_ONE, (whole,)), (-_ONE, (Signed(part), equation))) for whole, part in pairs]
                return self._replacing(old, new)
        return None

    def _by_linear_variable(self) -> Signed | None:
        def length(x: int) -> tuple[int, int]:
            facts = _with(self.table, x)
            return sum(not fact.polynomial.derivative(x).is_constant() for fact in facts), len(facts)

        def cost(option: tuple[int, list[_Bound]]) -> tuple[int, ...]:
            _, bounds = option
            signs = [bound.slope.signs for bound in bounds]
            return sum(map(_is_either, signs)), any(s & NULL for s in signs), len(_opposed(bounds)) - len(bounds)

        linear = sorted((x for x, degree in self.degrees.items() if degree == 1), key=length)
        if not linear:
            return None
        charge(8 * len(linear) * len(self.facts))
        x, bounds = min(((x, _bounds(self.table, _with(self.table, x), x)) for x in linear[:_COMPARED]), key=cost)
        if unsure := [bound.slope for bound in bounds if _is_either(bound.slope.signs)]:
            return self._by_cases(unsure[0].polynomial)
        for low, high in (pairs := _opposed(bounds)):  # a weight that may be 0 would lose a strict inequality
            for weight, fact in ((low.slope, high.fact), (high.slope, low.fact)):
                if weight.signs & NULL and not fact.signs & NULL and (found := self._by_cases(weight.polynomial)):
                    return found
        if len(pairs) > _MAX_PAIRS:
            raise NoAnswer("there are too many inequalities")
        return self._replacing(_with(self.table, x), [_cancelled(self.table, *pair) for pair in pairs])

    def _by_factors(self) -> Signed | None:
        products = (fact for fact in self.facts if self.table.is_product(fact))
        return next(filter(None, (self._by_cases(fact.polynomial) for fact in products)), None)

    def _never_positive(self, polynomial: fmpq_mpoly, among: list[Signed]) -> Signed | None:
        if not (known := self.table.of(polynomial)).signs & POSITIVE:
            return known
        if known.signs & NEGATIVE:
            with suppress(Stuck):
                case = self.table.supposition(polynomial, POSITIVE)
                return opposite(case, refuted(self.table.only(among), [case], self.depth))
        return None

    def _lowered(self, fact: Signed, x: int, lines: list[_Bound], others: list[Signed]) -> Iterator[Signed]:
        """Consequences of a fact that is never negative, of degree at most 1 in x."""
        if fact.degrees[x] == 2:
            bend, slope = self.table.of(_leading(fact.polynomial, x)), Signed(fact.polynomial.derivative(x))
            if not bend.signs & POSITIVE:
                yield total((fmpq(-4), (bend, fact)), (_ONE, (slope, slope)))
            for low, high in _opposed(lines) if not bend.signs & NEGATIVE else ():
                yield total((-_ONE, (low.slope, high.slope, fact)), (_ONE, (bend, low.fact, high.fact)))
        for line in lines:
            whole, quotient = _divided(fact, line.fact, line.slope, x)
            if (falling := self._never_positive(quotient, others)) is not None:
                yield total((_ONE, (whole,)), (-_ONE, (falling, line.fact)))

    def _relaxed(self, x: int) -> Signed:
        curved = [fact for fact in _with(self.table, x) if fact.degrees[x] > 1]
        others = [fact for fact in self.facts if fact not in curved]
        straight = (each for fact in others if x in fact.degrees for each in _upward(fact))
        lines = [_Bound(fact, self.table.of(fact.polynomial.derivative(x))) for fact in straight]
        lines = [line for line in lines if line.slope.signs in (POSITIVE, NEGATIVE)]
        new = [low for fact in curved for each in _upward(fact) for low in self._lowered(each, x, lines, others)]
        for degree in {fact.degrees[x] for fact in curved}:
            alike = _bounds(self.table, [fact for fact in curved if fact.degrees[x] == degree], x)
            new += [_cancelled(self.table, *pair) for pair in _opposed(alike)]
        return self._replacing(curved, new)

    def _by_relaxing(self) -> Signed | None:
        tied = {x for fact in self.facts if len(fact.degrees) > 1 for x in fact.degrees}
        for x in sorted(tied & self.degrees.keys(), key=self.degrees.__getitem__):
            with suppress(Stuck):
                return self._relaxed(x)
        return None


def contradiction(facts: list[Signed]) -> Signed:
    """A fact that only says that something is not 0 is split into two cases, if the rest is not enough."""
    ordered = sorted(facts, key=lambda fact: len(fact.polynomial))
    try:
        return refuted(Table(), ordered)
    except Stuck:
        place = next((k for k, fact in reversed(list(enumerate(facts))) if fact.signs == NONZERO), None)
        if place is None:
            raise
    others, split = [*facts[:place], *facts[place + 1 :]], facts[place]
    below = Signed(split.polynomial, NEGATIVE)
    above = jointly(split, opposite(below, contradiction([*others, below])))
    return contradiction([*others, above])
