"""Inequalities between monomials, and the linear programme that multiplies their powers into a wanted one.

In logarithms each link is linear. So `left <= C*right` follows if the exponents of `left/right` are a nonnegative
combination of those of the links, and the least C solves a linear programme. With symbolic exponents it is solved at a
sample point, which tells which links to use; their powers then come from exact elimination.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from flint import arb, fmpq

from asymptotix.search.asymptotics.elimination import combination
from asymptotix.search.orders.facts import Fact, chained, direct, raised, scaled
from asymptotix.search.orders.monomials import Monomial, Reader, powered
from asymptotix.search.scalar.probing import scattered
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.terms import ONE, Term

_SAMPLES = 4
_STEP_COST = 1e-3  # of two proofs with one constant, the shorter wins
_SYMBOLIC_COST = 2.0
_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Link:
    """`low <= constant*high`. It is the fact, divided by `unit`."""

    low: Monomial
    high: Monomial
    constant: Term
    fact: Fact
    unit: Term = ONE


def link_of(reader: Reader, fact: Fact) -> Link | None:
    """The fact as a link, if its sides are nonnegative."""
    if not (reader.has_sign(fact.left, ">=") and reader.has_sign(fact.right, ">=")):
        return None
    (unit, low), (constant, high) = reader.read(fact.left), reader.read(fact.right)
    return Link(low, high, constant / unit, fact, unit) if low != high and reader.has_sign(unit, ">") else None


def applied(reader: Reader, link: Link, power: Element, start: Monomial) -> Link | None:
    """The bound on a monomial that a power of the link gives, if that divides by nothing that may be 0."""
    rest, exponent = start / link.low**power, reader.space.term(power)
    if not reader.is_defined(rest):
        return None
    constant, end = powered(link.constant, exponent), rest * link.high**power
    factor = reader.term(rest) / powered(link.unit, exponent)
    return Link(
        start,
        end,
        constant,
        scaled(raised(link.fact, exponent), factor, reader.term(start), constant * reader.term(end)),
    )


def joined(reader: Reader, *links: Link) -> Link:
    """A chain of links whose unit is 1, with its constant rounded up."""
    constant, facts = ONE, []
    for link in links:
        left, right = constant * reader.term(link.low), constant * link.constant * reader.term(link.high)
        facts.append(scaled(link.fact, constant, left, right))
        constant *= link.constant
    end, short = reader.term(links[-1].high), reader.rounded(constant)
    facts.append(scaled(direct(constant, short), end, constant * end, short * end))
    return Link(links[0].low, links[-1].high, short, chained(*facts))


class Programme:
    def __init__(self, reader: Reader, symbols: frozenset[str]) -> None:
        self.reader = reader
        self.points = scattered(reader.space.hypotheses, symbols)[:_SAMPLES] or ({},)
        self._value, self._column = cache(self._value_at), cache(self._column_at)

    def _value_at(self, exponent: Element, sample: int) -> float | None:
        ball = enclose(self.reader.space.term(exponent), 64, self.points[sample])
        return float(ball) if isinstance(ball, fmpq | arb) and abs(float(ball)) < 1e12 else None

    def _exponents(self, monomial: Monomial, sample: int) -> dict[Term, float] | None:
        values = {atom: value for atom, e in monomial.items() if (value := self._value(e, sample)) is not None}
        return values if len(values) == len(monomial) else None

    def _column_at(self, link: Link, sample: int) -> tuple[float, dict[Term, float]] | None:
        """The cost of a link, and its exponents."""
        ball, exponents = enclose(link.constant, 64, self.points[sample]), self._exponents(link.low / link.high, sample)
        if exponents is None or not isinstance(ball, fmpq | arb) or not ball > 0:
            return None
        cost = float(arb(ball).log())
        return (max(cost, 0) + _SYMBOLIC_COST if link.constant.free else cost + _STEP_COST), exponents

    def _support(self, ratio: Monomial, links: Sequence[Link], sample: int) -> list[Link] | None:
        from scipy.optimize import linprog

        wanted = self._exponents(ratio, sample)
        columns = {link: column for link in links if (column := self._column(link, sample))}
        if wanted is None:
            return None
        while True:  # an atom that no link can balance rules out those that bring it in, and most programmes with them
            ways = {(atom, e > 0) for _, exponents in columns.values() for atom, e in exponents.items()}
            if any((atom, e > 0) not in ways for atom, e in wanted.items()):
                return None
            ways |= {(atom, e < 0) for atom, e in wanted.items()}
            useful = {
                link: (cost, exponents)
                for link, (cost, exponents) in columns.items()
                if all((atom, e < 0) in ways for atom, e in exponents.items())
            }
            if len(useful) == len(columns):
                break
            columns = useful
        atoms = dict.fromkeys(atom for _, exponents in columns.values() for atom in exponents)
        charge(1200)
        found = linprog(
            [cost for cost, _ in columns.values()],
            A_eq=[[exponents.get(atom, 0.0) for _, exponents in columns.values()] for atom in atoms],
            b_eq=[wanted.get(atom, 0.0) for atom in atoms],
            method="highs-ds",
        )
        return (
            [link for link, power in zip(columns, found.x, strict=True) if power > _TOLERANCE]
            if found.success
            else None
        )

    def _supports(self, ratio: Monomial, links: Sequence[Link]) -> Iterator[list[Link]]:
        """A support may serve only near its sample. Then others are tried, and then fewer links."""
        first = self._support(ratio, links, 0)
        if first is None:
            return
        yield first
        yield from filter(None, (self._support(ratio, links, sample) for sample in range(1, len(self.points))))
        symbolic = [
            k for k in links if not (k.low and k.high) or any(e.rational is None for e in (k.low / k.high).values())
        ]
        yield from filter(None, [self._support(ratio, symbolic, 0)])
        for spared in first:
            yield from filter(None, [self._support(ratio, [link for link in links if link is not spared], 0)])

    def solve(self, left: Monomial, right: Monomial, links: Sequence[Link]) -> Link | None:
        for support in self._supports(left / right, links):
            columns = [link.low / link.high for link in support]
            powers = combination(columns, left / right, self.reader.context.forms.field.zero)
            is_valid = powers is not None and all(self.reader.has_sign(power, ">=") for power in powers)
            if is_valid and (steps := self._in_order(left, dict(zip(support, powers or (), strict=True)))):
                return joined(self.reader, *steps)
        return None

    def _in_order(self, start: Monomial, powers: dict[Link, Element]) -> list[Link] | None:
        """An atom that may be 0 can be bounded only after it has been brought in."""
        steps = []
        while powers:
            for link, power in powers.items():
                if step := applied(self.reader, link, power, start):
                    break
            else:
                return None
            del powers[link]
            steps.append(step)
            start = step.high
        return steps
