"""Numbers for the atoms at which some comparisons hold and a goal fails, found by a short walk in floating point.

Most questions that the search puts to the scalar prover are false, and each would cost it a context and a call of Z3.
The walk answers them far sooner: it takes a comparison that is broken, and moves one unknown until that holds. It only
steers. A point that it finds wrongly would cost a proof, so the goal must fail by a clear margin.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.knowledge import is_definedness
from asymptotix.search.general.parts import is_atom
from asymptotix.support.work import charge
from asymptotix.trusted.language.propositions import compare, relation_of, shape
from asymptotix.trusted.language.terms import Term

Point = dict[Hashable, float]
Formula = Callable[[Point], float]

_MOVES, _SECANT_STEPS, _CHOICES = 24, 7, 3
_ROUNDING, _CANCELLED, _MARGIN = 1e-13, 1e-7, 1e-5  # relative to the sizes of the summands
_SMALLEST, _LARGEST = 1e-5, 1e5
_CONSTANTS = {"pi": math.pi, "E": math.e}


def _exp(x: float) -> float:
    """One that is all but 0 would be lost in a sum."""
    return math.exp(x) if x > -20 else math.nan


def _total(summands: list[float]) -> float:
    """One in which most digits cancel is not to be believed."""
    total = math.fsum(summands)
    return math.nan if 0 < abs(total) < _CANCELLED * max(map(abs, summands)) else total


def _log(x: float) -> float:
    return math.nan if 0 < abs(x - 1) < _CANCELLED else math.log(x)


_FUNCTIONS: dict[str, Callable[..., float]] = {
    "pow": math.pow, "exp": _exp, "log": _log, "Abs": abs, "Min": min, "Max": max,
    "xlogy": lambda x, y: x and x * _log(y),
}  # fmt: skip


def _compiled(term: Term, unknowns: list[Hashable]) -> Formula:
    if term.value is not None or (term.head == "constant" and term.name in _CONSTANTS):
        value = _CONSTANTS[term.name] if term.value is None else int(term.value.p) / int(term.value.q)
        return lambda _: value
    if is_atom(term) or term.head == "symbol":
        unknowns.append(key := shape(term))
        return lambda point: point[key]
    if term.head not in ("add", "mul", *_FUNCTIONS):
        raise NoAnswer(f"{term.head} has no quick value")
    parts = [_compiled(part, unknowns) for part in term.args]
    if term.head in _FUNCTIONS:
        function = _FUNCTIONS[term.head]
        return lambda point: function(*[part(point) for part in parts])
    join = _total if term.head == "add" else math.prod
    return lambda point: join([part(point) for part in parts])


class _Demand(NamedTuple):
    """A comparison of the total of the summands with 0. One that `is_denied` must clearly fail."""

    summands: list[Formula]
    op: str
    unknowns: tuple[Hashable, ...]
    ticks: int
    is_denied: bool

    def values(self, point: Point) -> list[float]:
        charge(self.ticks)
        try:
            return [summand(point) for summand in self.summands]
        except (ArithmeticError, ValueError):
            return [math.nan]

    def is_met(self, point: Point) -> bool:
        values = self.values(point)
        total, size = sum(values), sum(map(abs, values))
        if not math.isfinite(total):
            return False
        if self.op == "in":
            return abs(total - round(total)) > _MARGIN if self.is_denied else total == round(total)
        tie, clear = _ROUNDING * size, _MARGIN * size
        if self.op in ("==", "!="):
            return abs(total) > clear if (self.op == "==") == self.is_denied else abs(total) <= tie
        if self.is_denied:
            return total < -clear or (self.op == ">" and not size)
        return total > clear if self.op == ">" else total >= -tie


@lru_cache(maxsize=1 << 14)
def _demand(claim: Term, is_denied: bool) -> _Demand | None:
    relation, unknowns = relation_of(claim), list[Hashable]()
    if relation is None or relation.op not in ("<", "<=", ">", ">=", "==", "!=", "in"):
        return None
    high, low = (relation.right, relation.left) if "<" in relation.op else (relation.left, relation.right)
    try:
        summands = [_compiled(part, unknowns) for part in (*high.summands, *(-part for part in low.summands))]
    except (NoAnswer, OverflowError):
        return None
    ticks = 1 + len(unknowns) // 2
    return _Demand(summands, relation.op.replace("<", ">"), tuple(dict.fromkeys(unknowns)), ticks, is_denied)


def _domains(term: Term) -> Iterator[Term]:
    """What the logarithms and powers outside the atoms ask of their arguments."""
    if is_atom(term) or not term.free:
        return
    if term.head == "log":
        yield compare(term.argument, ">")
    if term.head == "pow" and (exponent := term.exponent.value) is not None and (exponent < 0 or exponent.q > 1):
        yield compare(term.base, "!=" if exponent.q == 1 else ">" if exponent < 0 else ">=")
    for part in term.args:
        yield from _domains(part)


class _Walk:
    def __init__(self, demands: Sequence[_Demand], start: Point) -> None:
        self.demands, self.random = demands, Random(len(demands))
        self.about: dict[Hashable, list[int]] = {}
        for place, demand in enumerate(demands):
            for key in demand.unknowns:
                self.about.setdefault(key, []).append(place)
        wholes = (demand for demand in demands if demand.op == "in" and not demand.is_denied)
        self.whole = {key for demand in wholes for key in demand.unknowns}
        self.point = {key: start[key] if key in start else self._fresh(key) for key in self.about}
        self.weights = [1] * len(demands)  # one that is often broken comes to count for more

    def _fresh(self, key: Hashable) -> float:
        return self.random.randint(1, 5) if key in self.whole else 2 ** self.random.uniform(-3, 1.5)

    def _root(self, demand: _Demand, key: Hashable) -> float | None:
        """By secants. Where one leaves the domain, it is shortened."""
        point = dict(self.point)
        x, y = point[key], sum(demand.values(point))
        new = x + (abs(x) or 1) * self.random.uniform(0.1, 0.5)
        for _ in range(_SECANT_STEPS if math.isfinite(y) else 0):
            point[key] = new
            values = demand.values(point)
            if not math.isfinite(value := sum(values)):
                new = x / 8 if x * new < 0 else (x + new) / 2
                continue
            if abs(value) <= _ROUNDING * sum(map(abs, values)):
                return new
            if value == y:
                return None
            x, y, new = new, value, new - value * (new - x) / (value - y)
        return new if math.isfinite(y) else None

    def _values_for(self, demand: _Demand, key: Hashable) -> list[float]:
        """At which the demand may be met."""
        old, root = self.point[key], None if demand.op == "in" else self._root(demand, key)
        if root is None or not abs(root) < _LARGEST:
            return [self._fresh(key)]
        root = root if abs(root) > _SMALLEST else 0.0
        if key in self.whole:
            return [math.floor(root), math.floor(root) + 1, math.floor(root) - 1]
        step = (root - old or self.random.choice((1, -1))) * 2 ** self.random.uniform(-5, 1)
        return [value for value in (root + step, root, root + step / 50) if not 0 < abs(value) < _SMALLEST]

    def _broken_by(self, key: Hashable, value: float) -> set[int]:
        point = {**self.point, key: value}
        return {place for place in self.about[key] if not self.demands[place].is_met(point)}

    def arrives(self) -> bool:
        broken = {place for place, demand in enumerate(self.demands) if not demand.is_met(self.point)}
        for _ in range(min(_MOVES, 3 + 4 * len(self.demands))):
            if not broken:
                break
            charge(25)
            demand = self.demands[place := self.random.choice(sorted(broken))]
            self.weights[place] += 1
            keys = sorted(demand.unknowns, key=lambda key: len(self.about[key]) * self.random.random())
            if not keys:
                return False
            moves = []
            for key in keys[:_CHOICES]:
                for value in self._values_for(demand, key):
                    after = broken.difference(self.about[key]) | self._broken_by(key, value)
                    moves.append((sum(self.weights[k] for k in after), key, value, after))
                    if place not in after:
                        break
                if after < broken:
                    break
            _, key, value, broken = min(moves, key=lambda move: move[0])
            self.point[key] = value
        return not broken


def _arrives(demands: Sequence[_Demand], point: Point) -> bool:
    """A walk that arrives leaves its values in `point`, where the next begins."""
    charge(20 + 3 * len(demands))
    walk = _Walk(demands, point)
    if arrives := walk.arrives():
        point.update(walk.point)
    return arrives


def _reasons_against(denial: _Demand, known: dict[Term, _Demand], point: Point) -> list[Term] | None:
    """Each time that the denial is met, the shortest claim that is broken there is taken in."""
    chosen, waiting = list[Term](), sorted(known, key=lambda claim: claim.size)
    while _arrives([denial, *(known[claim] for claim in chosen)], point):
        if (broken := next((claim for claim in waiting if not known[claim].is_met(point)), None)) is None:
            return None
        chosen.append(broken)
        waiting.remove(broken)
    for claim in chosen[-2::-1]:
        if not _arrives([denial, *(known[other] for other in chosen if other is not claim)], point):
            chosen.remove(claim)
    return chosen


def likely_reasons(claims: Sequence[Term], goal: Term, point: Point) -> list[Term] | None:
    """A few of the claims with which the goal was not seen to fail. None, if it fails where they all hold."""
    known = {claim: demand for claim in claims if (demand := _demand(claim, False))}
    for key in (key for demand in known.values() for key in demand.unknowns):
        point.setdefault(key, 1 + len(point) % 7)
    reasons: list[Term] = []
    for part in dict.fromkeys((*([] if is_definedness(goal) else [goal]), *_domains(goal))):
        if (denial := _demand(part, True)) is None:
            return list(claims)
        if (found := [part] if part in known else _reasons_against(denial, known, point)) is None:
            return None if known.keys() == set(claims) else list(claims)
        reasons += found
    return list(dict.fromkeys(reasons))
