"""Where an order of growth fails: a point, or a path on which the ratio is unbounded.

Each symbol in turn stands still, grows or shrinks with a variable t, or follows a bound that a condition puts on it.
Balls at a few large t screen the paths, simplest first, and the rules certify one.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import count, islice

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.orders.facts import proved
from asymptotix.search.orders.guesses import with_sum_bounded
from asymptotix.search.scalar.probing import Numbers, ends_of, in_closed_form
from asymptotix.search.scalar.sampling import Sampler, Values
from asymptotix.search.scalar.witnesses import allowed_points, as_point
from asymptotix.trusted.analysis.enclosure import enclose, precision, truth_of
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import uniform_orders, verdicts
from asymptotix.trusted.kernel.statements import Asymptotic, BigO
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Relation, free_in
from asymptotix.trusted.language.terms import (
    BINDERS,
    INFINITY,
    ZERO,
    Term,
    make,
    number,
    outer_binders,
    substitute,
    symbol,
)

_BITS = 1400
_SIZES = (2**100 + 1, 2**300 + 1)
_START = 1000
_MOTIONS = (
    ("t", 2),
    ("1/t", 2),
    ("t**2", 3),
    ("-t", 3),
    ("2**t", 4),
    ("2**(-t)", 5),
    ("t**4", 5),
    ("t**(-3)", 5),
    ("6*t", 6),
    ("2*pi*t + 1", 6),
)
_WAVES = ("sin", "cos", "tan", "frac")
_SLOW = ("binomial", "factorial", "gamma")
_FIRST_PATHS = 40
_WAVE_GROWTH = 10**6
_MAX_PARTIAL_PATHS = 2500
_MAX_ATTEMPTS = 8
_POINTS = 40
_GROWTH = fmpq(21, 20)
_SCREENING_PATHS = 150
_SCREENING_BITS = 400
_SCREENING_GROWTH = 0.1


def _oscillates(term: Term) -> bool:
    return any(part.head in _WAVES for part in term.walk())


class PathSearch:
    """`passed` counts the paths on which the ratio seemed bounded. `suspect` is one on which it did not."""

    def __init__(self, space: Workspace, claim: BigO) -> None:
        self.space, self.claim = space, claim
        self.symbols = claim.function.free | claim.order.free | free_in(space.hypotheses)
        self.t = space.fresh("tsu", claim.function, claim.order)
        self.names = self._in_order()
        self.passed = 0
        self.suspect: Values | None = None
        self._still, self._logarithms = cache(self._constants), cache(self._logarithms_of)
        self._values = cache(self._values_of)

    def _in_order(self) -> list[str]:
        """The fixed symbols come first, and a symbol that a formula bounds comes after those of the formula."""
        sides = [pair for h in self.space.hypotheses for pair in ((h.left, h.right), (h.right, h.left))]
        needs = {
            name: {n for one, other in sides if one == symbol(name) and other.args for n in other.free}
            for name in self.symbols
        }
        names = [name.name for name in self.claim.depends_on]
        while rest := sorted(self.symbols - set(names)):
            names.append(min(rest, key=lambda name: len(needs[name] - {name, *names})))
        return names

    def _constants(self, name: str) -> list[Term]:
        own = tuple(h for h in self.space.hypotheses if h.free == {name})
        sampler = Sampler(self.space, frozenset([name]), own)
        values = [value for rank in range(5) if (value := sampler.option(name, {}, rank)) is not None]
        return sorted(dict.fromkeys(values), key=lambda value: value.value is None or value.value <= 0)

    def _options(self, name: str, values: Values) -> Iterator[tuple[Term, int]]:
        """Values for a symbol, each with its cost."""
        relevant = [h for h in self.space.hypotheses if name in h.free and h.free <= {name, *values}]
        is_whole = Relation(symbol(name), "in") in relevant
        yield from ((value, min(rank, 3)) for rank, value in enumerate(self._still(name)))
        for hypothesis in relevant:
            for end in (self._tidied(substitute(end, values)) for end in ends_of(hypothesis, name)):
                near = [end, end / 2, 2 * end] if end.free or len(hypothesis.free) > 1 else []
                if not is_whole and end != ZERO:
                    near += [end + 1 / self.t, end - 1 / self.t]
                for rank, value in enumerate(near):
                    is_exact = not is_whole or self._is_whole(value)
                    cost = min(rank, 2)
                    if self.t.name in value.free - end.free:
                        cost += 1
                    if is_exact:
                        yield value, cost
                    else:
                        yield from ((make(rounding, value), cost + 1) for rounding in ("floor", "ceiling"))
        yield from (
            (formula(text, t=self.t), cost)
            for text, cost in _MOTIONS
            if not is_whole or self._is_whole(formula(text, t=self.t))
        )

    def _tidied(self, term: Term) -> Term:
        """The term with its rational parts worked out."""
        exact = None if term.free else enclose(term, 64)
        if isinstance(exact, fmpq) and exact.height_bits() <= 32:
            return number(exact)
        return term if term.head in BINDERS else term.with_args(map(self._tidied, term.args))

    def _is_whole(self, value: Term) -> bool:
        return bool(truth_of(Relation(value, "in"), _BITS, {self.t.name: fmpq(7)}))

    def _paths(self) -> Iterator[tuple[Values, list[Numbers]]]:
        """Paths that the conditions seem to allow, cheapest first, with their points at the large sizes."""
        order, fixed = count(), {name.name for name in self.claim.depends_on}
        heap: list[tuple[int, int, Values, list[Numbers], str]] = [(0, 0, {}, [{} for _ in _SIZES], "")]
        for _ in range(_MAX_PARTIAL_PATHS):
            while heap:
                cost, _, values, earlier, name = heappop(heap)
                if (points := self._extended(earlier, name, values) if name else earlier) is not None:
                    break
            else:
                return
            if len(values) == len(self.names):
                yield values, points
                continue
            name, seen = self.names[len(values)], set()
            for value, extra in self._options(name, values):
                if value not in seen and not (value.free and name in fixed):
                    heappush(heap, (cost + extra, next(order), {**values, name: value}, points, name))
                seen.add(value)

    def _extended(self, points: list[Numbers], name: str, values: Values) -> list[Numbers] | None:
        relevant = [h for h in self.space.hypotheses if name in h.free and h.free <= set(values)]
        extended = []
        for size, point in zip(_SIZES, points, strict=True):
            ball = enclose(values[name], _BITS, {self.t.name: fmpq(size)})
            if not isinstance(ball, fmpq | arb):
                return None
            extended.append({**point, name: ball})
            for hypothesis in relevant:
                truth = truth_of(hypothesis, _BITS, extended[-1])
                is_tie = truth is None and hypothesis.op in ("<=", ">=", "==", "in")
                if not truth and not (is_tie and enclose(hypothesis.difference, _BITS, extended[-1]) is not None):
                    return None
        return extended

    @cached_property
    def relaxed(self) -> Term | None:
        """The function with a term of the same growth in place of its sum, if that has no closed form."""
        return with_sum_bounded(self.space, self.claim.function)

    @cached_property
    def ratio(self) -> Term:
        """With closed forms, or a term of the same growth, for the sums and integrals that have them."""
        function = self.relaxed or self.claim.function
        return in_closed_form(self.space, Relation(make("Abs", function / self.claim.order), ">=")).left

    def _grows(self, points: list[Numbers]) -> bool | None:
        balls = [ball for point in points if isinstance(ball := enclose(self.ratio, _BITS, point), fmpq | arb)]
        growth = _WAVE_GROWTH if _oscillates(self.ratio) else _GROWTH
        with precision(_BITS):
            return bool(balls[-1] > balls[-2] * growth) if len(balls) == len(points) else None

    @cached_property
    def _screen(self) -> list[list[Numbers]]:
        moving = (points for values, points in self._paths() if any(value.free for value in values.values()))
        return list(islice(moving, _SCREENING_PATHS))

    def _values_of(self, term: Term) -> list[list[arb]]:
        """At each size on each screening path. NaN stands for a value that is not known."""
        balls = [[enclose(term, _BITS, point) for point in points] for points in self._screen]
        with precision(_BITS):
            return [[arb(ball) if isinstance(ball, fmpq | arb) else arb.nan() for ball in row] for row in balls]

    def _logarithms_of(self, term: Term) -> list[list[arb]]:
        with precision(_SCREENING_BITS):
            return [[value.log() for value in row] for row in self._values(term)]

    def seems_unbounded(self, powers: Mapping[Term, Term]) -> bool:
        """Whether a product of powers grows on one of the simpler paths, so that no bound on it need be sought."""
        if any(map(_oscillates, powers)):
            return False
        columns = [(self._logarithms(base), self._values(exponent)) for base, exponent in powers.items()]
        with precision(_SCREENING_BITS):
            for k in range(len(self._screen)):
                rise = arb(0)
                for logarithms, exponents in columns:
                    (early_log, late_log), (early, late) = logarithms[k], exponents[k]
                    rise += late_log * late - early_log * early
                if rise > _SCREENING_GROWTH:
                    return True
        return False

    def soon_grows(self) -> bool:
        """Whether the ratio grows on one of the simplest paths. This is asked where a proof would be slow to fail."""
        both = make("Tuple", self.claim.function, self.claim.order)
        if outer_binders(both) or _oscillates(both) or not any(part.head in _SLOW for part in both.walk()):
            return False
        moving = (points for values, points in self._paths() if any(value.free for value in values.values()))
        return any(map(self._grows, islice(moving, _FIRST_PATHS)))

    def along_a_path(self) -> Theorem | None:
        for values in islice(self._growing(), _MAX_ATTEMPTS):
            self.suspect = self.suspect or values
            with suppress(NoAnswer):
                return self._certified(values)
        return None

    def _growing(self) -> Iterator[Values]:
        for values, points in self._paths():
            grows = self._grows(points) if any(value.free for value in values.values()) else None
            if grows is False:
                self.passed += 1
            if grows:
                yield values

    def _certified(self, values: Values) -> Theorem:
        function, order = (substitute(side, values) for side in (self.claim.function, self.claim.order))
        bound = Asymptotic(function, ZERO, order, Approach.to(self.t, INFINITY))
        self.space.search.renew(thorough=True)
        counting = Workspace((Relation(self.t, "in"),), self.space.search)
        why = ExpansionSearch(counting, bound.approach, function, ZERO).excess(bound)
        return self.space.apply(
            uniform_orders.no_constant_along, self.claim, as_point(values), self.t, _START, offered=[why]
        )

    def at_a_point(self) -> Theorem | None:
        """A point at which a side is undefined, or the order is too small for any constant."""
        for values in allowed_points(self.space, self.symbols, count=_POINTS):
            for why in self._objections(values):
                with suppress(NoAnswer):
                    return self.space.apply(
                        uniform_orders.no_constant_at, self.claim, as_point(values), why.statement, offered=[why]
                    )
        return None

    def _objections(self, values: Values) -> Iterator[Theorem]:
        bare = Workspace((), self.space.search)
        function, order = (substitute(side, values) for side in (self.claim.function, self.claim.order))
        for side in (side for side in (function, order) if enclose(side, 64) is None):
            for part in side.walk(into_binders=False):
                with suppress(NoAnswer):
                    if part.args:
                        yield bare.apply(verdicts.undefined, side, part)
        if (
            enclose(order, 64) is not None
            and not truth_of(Relation(order, ">"), 64)
            and truth_of(Relation(function, "!="), 64)
        ):
            with suppress(NoAnswer):
                yield proved(bare, Relation(order, "<="))
