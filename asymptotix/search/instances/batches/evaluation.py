"""The value of a formula in a batch of instances, given those of its symbols.

All variables for the outcome run along one axis, so they need no binding. An operator that has no function here is
taken by its meaning.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, reduce
from operator import mul

import numpy as np

from asymptotix.search.instances.batches import arrays
from asymptotix.search.instances.batches.arrays import (
    NAN,
    YES,
    Unscreenable,
    Value,
    all_true,
    any_true,
    as_array,
    chosen,
    compared,
    is_constant,
    margin_of,
    total,
    true_along,
    where,
    widened,
)
from asymptotix.search.instances.batches.chance import Chance
from asymptotix.search.instances.batches.clauses import range_of
from asymptotix.search.instances.batches.laws import FINITE_LAWS
from asymptotix.search.instances.batches.linear import LINEAR_OPERATORS
from asymptotix.search.instances.batches.recipes import function_in
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.language import definition_of
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.operators import COMPARING, OPERATORS, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    conjuncts,
    has_outcome,
    in_range,
    number_in,
    space_named_in,
)
from asymptotix.trusted.language.sorts import FIELD, OUTCOME, Sort, Space, sort_of_name
from asymptotix.trusted.language.terms import BINDING, Term, is_infinite, number, symbol

Bound = Mapping[str, Value]

MAX_POINTS, _FEW_POINTS = 1000, 6
_TICKS, _ENTRIES_PER_TICK, _TICKS_OF_LAPACK = 5, 100, 150
_BY_LAPACK = ("Inverse", "MatPow", "MatExp", "MatLog", "Singular", "Determinant", "Eigen", "Norm", "efinite")
_BY_POINTS = (*BINDING, "Call", "Coordinate", "Entry", "Eigenvalue", "MatPow", "basis")
_JITTER = 3e-14
_NODES = (11, 20)


@lru_cache(maxsize=4096)
def rank_of(term: Term) -> int:
    return len(sort_of(term).spaces)


@lru_cache(maxsize=4096)
def _number(term: Term) -> Value:
    if term.value is None and term.name not in arrays.CONSTANTS:
        raise Unscreenable(f"{term} is no real number")
    if term.value is not None and term.value.height_bits() > 500:
        raise Unscreenable("a number is beyond floating point")
    return np.float64(arrays.CONSTANTS[term.name] if term.value is None else int(term.value.p) / int(term.value.q))


_gauss_rule = lru_cache(np.polynomial.legendre.leggauss)


def conditions_in(body: Term) -> tuple[tuple[Term, ...], Term]:
    """What the body of a quantifier assumes, and what it says."""
    condition, consequence = body.args if body.head == "Implies" else (TRUE, body)
    return conjuncts(condition), consequence


class Evaluation(ABC):
    """`lost` marks the instances in which a value was beyond floating point. With `is_shaken`, sums are rounded in
    another way, which shows what depends on rounding."""

    chance: Chance

    def __init__(self, instances: int, *, is_shaken: bool = False) -> None:
        self.instances, self.is_shaken = instances, is_shaken
        self.lost = np.zeros(instances, bool)
        self._known: dict[Term, Value] = {}

    @abstractmethod
    def size(self, space: Space) -> int: ...

    @abstractmethod
    def named(self, subject: Term, bound: Bound) -> Value:
        """The value of a free symbol, or of a call."""

    @abstractmethod
    def atoms(self, measure: Term, variable: Term, bound: Bound) -> list[tuple[Value, Value]]:
        """The weights and the points of a measure that is not that of the outcomes."""

    @abstractmethod
    def of_functions(self, term: Term, bound: Bound) -> Value | None:
        """The value of an operator on an unknown function or set, if its coefficients give it."""

    def dimensions(self, sort: Sort) -> tuple[int, ...]:
        return tuple(map(self.size, sort.spaces))

    def of(self, term: Term, bound: Bound) -> Value:
        if term.name in bound:
            return bound[term.name]
        is_closed = term.free.isdisjoint(bound)
        if is_closed and term in self._known:
            return self._known[term]
        value = _METHODS.get(term.head, Evaluation._operator)(self, term, bound)
        charge(_TICKS + value.size // _ENTRIES_PER_TICK)
        if is_closed:
            self._known[term] = value
        return value

    def meaning(self, term: Term) -> Term:
        operator = OPERATORS.get(term.head)
        if operator is not None and operator.meaning is not None:
            return operator.meaning(lambda space: number(self.size(space)), *term.args)
        if (definition := definition_of(term)) is None:
            raise Unscreenable(f"{term.head} has no value in floating point")
        return definition

    def _operator(self, term: Term, bound: Bound) -> Value:
        function = arrays.FUNCTIONS.get((term.head, len(term.args))) or LINEAR_OPERATORS.get(term.head)
        if function is None:
            value = self.of_functions(term, bound)
            return self.of(self.meaning(term), bound) if value is None else value
        value = function(*[self.of(argument, bound) for argument in term.args])
        if term.head.endswith(_BY_LAPACK):
            charge(_TICKS_OF_LAPACK * value.size // self.instances)
        return self._finite(value, rank_of(term))

    def _finite(self, value: Value, rank: int) -> Value:
        if not np.count_nonzero(is_infinite := np.isinf(value)):
            return value
        marks = np.moveaxis(is_infinite, -1 - rank, 0) if value.ndim else is_infinite[None]
        self.lost |= marks.reshape(len(marks), -1).any(1)
        return where(is_infinite, NAN, value)

    def _add(self, term: Term, bound: Bound) -> Value:
        summands = [self.of(summand, bound) for summand in term.args]
        value = total(summands)
        return value + _JITTER * sum(map(abs, summands)) if self.is_shaken and not is_constant(value) else value

    def _mul(self, term: Term, bound: Bound) -> Value:
        if not (rank := rank_of(term)):
            return reduce(mul, [self.of(factor, bound) for factor in term.args])
        return reduce(mul, [widened(self.of(factor, bound), rank - rank_of(factor)) for factor in term.args])

    def _comparison(self, term: Term, bound: Bound) -> Value:
        left, right = term.args
        margin = compared(self.of(left, bound), COMPARING[term.head], self.of(right, bound))
        charge(2 * _TICKS)
        return true_along(margin, tuple(range(-rank, 0))) if (rank := rank_of(left)) else margin

    def _whole(self, term: Term, bound: Bound) -> Value:
        value = self.of(term.argument, bound)
        return margin_of(arrays.is_whole(value) == (term.head == "Whole")) + 0 * value

    def _implication(self, term: Term, bound: Bound) -> Value:
        condition, consequence = term.args
        return self.given(self.of(condition, bound), lambda: self.of(consequence, bound))

    @staticmethod
    def given(condition: Value, consequence: Callable[[], Value]) -> Value:
        if is_constant(condition) and not math.isnan(condition):
            return consequence() if condition > 0 else YES
        return any_true([-np.sign(condition), consequence()])

    def _cases(self, term: Term, bound: Bound) -> Value:
        value, condition, otherwise = term.args
        margin = widened(self.of(condition, bound), rank_of(term))
        return chosen(margin, self.of(value, bound), self.of(otherwise, bound))

    def points(
        self, variable: Term, conditions: tuple[Term, ...], bound: Bound, window: range | None = None
    ) -> Iterator[tuple[Bound, Value]]:
        """Each value of the variable that may meet the conditions, with their margin. A window bounds the range."""
        span = range_of(variable, conditions)
        if span.carrier is not None:
            values, open_conditions = [x for _, x in self.atoms(span.carrier, variable, bound)], conditions
        elif span.is_finite or window is not None:
            lows, highs = (
                [(self.of(end, bound), is_strict) for end, is_strict in ends] for ends in (span.lows, span.highs)
            )
            values = list(map(np.float64, _between(lows, highs, window or range(0))))
            open_conditions = span.others if all(is_constant(end) for end, _ in lows + highs) else conditions
        else:
            raise Unscreenable(f"{variable} has infinitely many values")
        for value in values:
            there = {**bound, variable.name: value}
            margin = all_true(self.of(condition, there) for condition in open_conditions)
            if not (is_constant(margin) and margin < 0):
                yield there, margin

    def always(self, margin: Value) -> Value:
        return margin if is_constant(margin) or margin.shape[-2] == 1 else true_along(margin, -2)[..., None, :]

    def _universal(self, term: Term, bound: Bound) -> Value:
        if sort_of(term.variable) == OUTCOME:
            return self.always(self.of(term.body, bound))
        conditions, said = conditions_in(term.body)
        points = self.points(term.variable, conditions, bound)
        return all_true(self.given(margin, lambda there=there: self.of(said, there)) for there, margin in points)  # type: ignore[misc]

    def _counted(self, body: Term, points: Iterator[tuple[Bound, Value]], neutral: float) -> list[Value]:
        """The values of a body, with a neutral one where a point does not count."""
        rank = rank_of(body)
        return [
            self.of(body, there) if margin is YES else chosen(widened(margin, rank), self.of(body, there), neutral)
            for there, margin in points
        ]

    def _zero(self, term: Term) -> Value:
        return np.zeros((1, 1, *self.dimensions(sort_of(term)))) if rank_of(term) else np.float64(0)

    def _summed_at_once(self, term: Term, bound: Bound) -> Value | None:
        """A long sum whose variable is neither an index nor an end of a range, with its values along a further axis."""
        first, last = (self.of(end, bound) for end in term.ends)
        if not all(is_constant(end) and end % 1 == 0 for end in (first, last)):
            return None
        if not _FEW_POINTS < last - first < MAX_POINTS or self.has_further_axis(term, bound):
            return None
        if any(part.head in _BY_POINTS and part.has(term.variable) for part in term.body.walk()):
            return None
        places = np.arange(first, last + 1)[:, None, None]
        values = self.of(term.body, {**bound, term.variable.name: places})
        return arrays.summed(values + widened(0 * places, rank_of(term)), 0)

    def _iterated(self, term: Term, bound: Bound) -> Value:
        if any(end.has(term.variable) or is_infinite(end) for end in term.ends):
            raise Unscreenable("a range is not finite")
        if term.head == "Sum" and (at_once := self._summed_at_once(term, bound)) is not None:
            return at_once
        points = self.points(term.variable, conjuncts(in_range(term.variable, *term.ends)), bound)
        if term.head == "Product":
            value: Value = reduce(np.multiply, self._counted(term.body, points, 1), np.float64(1))
        else:
            value = total(self._counted(term.body, points, 0) or [self._zero(term)])
        for end in (self.of(end, bound) for end in term.ends):
            if not (is_constant(end) and end % 1 == 0):
                value = value + widened(where(arrays.is_whole(end), 0, NAN), rank_of(term))
        return value

    def _integral(self, term: Term, bound: Bound) -> Value:
        """By Gauss's rule, with the nodes along a further axis. Where two rules disagree, the instance is lost."""
        low, high = (as_array(self.of(end, bound)) for end in term.ends)
        if any(np.ndim(value) > 2 for value in (low, high)) or self.has_further_axis(term, bound):
            raise Unscreenable("an integral stands inside another")

        def by_rule(count: int) -> Value:
            nodes, weights = (part[:, None, None] for part in _gauss_rule(count))
            values = self.of(term.body, {**bound, term.variable.name: low + (high - low) * (1 + nodes) / 2})
            return arrays.summed(values * weights, 0) * (high - low) / 2

        rough, fine = map(by_rule, _NODES)
        return self._finite(np.where(abs(fine - rough) > 1e-10 * abs(fine), np.inf, fine), 0)

    @staticmethod
    def has_further_axis(term: Term, bound: Bound) -> bool:
        return any(np.ndim(bound[name]) > 2 + len(sort_of_name(name).spaces) for name in term.free & bound.keys())

    def _extreme(self, term: Term, bound: Bound) -> Value:
        (variable,), value, condition = function_in(term.argument if len(term.args) == 1 else Term("Lambda", term.args))
        sign = 1 if term.head in ("Sup", "Maximum", "ArgMax") else -1
        points = list(self.points(variable, conjuncts(condition), bound))
        values = [sign * v for v in self._counted(value, iter(points), -sign * np.inf)]
        best = reduce(np.maximum, values, np.float64(-np.inf))
        best = where(np.isinf(best), NAN, best)
        if not term.head.startswith("Arg"):
            return sign * best
        if rank_of(variable):
            raise Unscreenable("the points are vectors")
        places = [there[variable.name] for there, _ in points]
        return np.select([arrays.are_close(v, best) for v in values], places, NAN)[()] if points else NAN

    def _mean(self, term: Term, bound: Bound) -> Value:
        body, variable, measure = term.args
        if sort_of(variable) != OUTCOME:
            atoms, rank = self.atoms(measure, variable, bound), rank_of(term)
            parts = [widened(weight, rank) * self.of(body, {**bound, variable.name: x}) for weight, x in atoms]
            return total(parts or [self._zero(term)])
        if has_outcome(term):
            raise Unscreenable("a formula is about two outcomes")
        return self.chance.mean(self.of(body, bound), rank_of(term))

    def _mean_given(self, term: Term, bound: Bound) -> Value:
        variable, field, *_ = term.args
        charge(self.chance.shape[0] ** 2 * self.instances // _ENTRIES_PER_TICK)
        return self.chance.mean_given(self.of(variable.body, bound), self.of(field, bound), rank_of(term))

    def members(self, function: Term, bound: Bound) -> list[tuple[Value, int]]:
        """The values of a list or a family of random variables, each with its rank."""
        if function.body.head == "Tuple":
            places = [(member, bound) for member in function.body.args]
        else:
            (index, _), member, condition = function_in(function)
            points = list(self.points(index, conjuncts(condition), bound, self.window_of_families()))
            if not all(is_constant(margin) for _, margin in points):
                raise Unscreenable("the members of a family differ between instances")
            places = [(member, there) for there, _ in points]
        members = [
            (self.of(member, there), 0 if sort_of(member) == FIELD else rank_of(member)) for member, there in places
        ]
        if any(np.ndim(value) > 2 + rank for value, rank in members):
            raise Unscreenable("a random variable depends on a quantified one")
        for value, rank in members:  # what is undefined has no law, and generates no σ-algebra that a batch knows
            self._finite(where(np.isnan(value), np.inf, value), rank)
        entries = sum(math.prod(np.shape(value)[2:]) for value, _ in members)
        charge(2 * entries * self.chance.shape[0] ** 2 * self.instances // _ENTRIES_PER_TICK)
        return members

    def window_of_families(self) -> range | None:
        """The indices that stand for those of an infinite family."""
        return None

    def _measurable(self, term: Term, bound: Bound) -> Value:
        listed, field = term.args
        blocks = self.of(field, bound)
        return all_true(self.chance.is_known(value, blocks, rank) for value, rank in self.members(listed, bound))

    def _follows(self, term: Term, bound: Bound) -> Value:
        variable, _, *parameters = term.args
        law, value = DISTRIBUTIONS[term.head.removeprefix("Is")], as_array(self.of(variable.body, bound))
        x = symbol("the value")
        span, weight = law.support(tuple(parameters), x)
        margins = []
        for there, _ in self.points(x, conjuncts(span.inside), bound):
            mass = self.chance.mean(1.0 * (value == there[x.name]))
            margins.append(compared(mass, "==", self.of(weight, there)))
        return all_true(margins)

    def _axes(self, term: Term, _: Bound) -> Value:
        rows, columns = self.dimensions(sort_of(term))
        return np.eye(rows, columns, columns - rows if term.head == "LastAxes" else 0)[None, None]

    def _basis(self, term: Term, bound: Bound) -> Value:
        places = np.arange(1, self.size(space_named_in(term)) + 1)
        return 1.0 * (as_array(self.of(number_in(term), bound))[..., None] == places)

    def _carries(self, term: Term, bound: Bound) -> Value:
        measure, point = term.args
        value, axes = self.of(point, bound), tuple(range(-rank_of(point), 0))
        atoms = self.atoms(measure, point, bound)
        return any_true(margin_of(np.all(arrays.are_close(value, x), axes)) for _, x in atoms)


def _between(lows: list[tuple[Value, bool]], highs: list[tuple[Value, bool]], window: range) -> range:
    """The integers that the ends allow in some instance."""

    def least(ends: list[tuple[Value, bool]], sign: int) -> int:
        values = [(float(np.fmin.reduce(sign * end, None)), is_strict) for end, is_strict in ends]
        if not all(abs(value) < 1e9 for value, _ in values):
            raise Unscreenable("an end of a range has no value")
        return max(
            math.floor(value + 1e-9) + 1 if is_strict else math.ceil(value - 1e-9) for value, is_strict in values
        )

    first = least(lows, 1) if lows else window.start
    points = range(first, 1 - least(highs, -1) if highs else max(window.stop, first + 1))
    if len(points) > MAX_POINTS:
        raise Unscreenable("a range is too long")
    return points


def _members_of(use: Callable[[Chance, list[tuple[Value, int]]], Value]) -> Callable[[Evaluation, Term, Bound], Value]:
    return lambda self, term, bound: use(self.chance, self.members(term.args[0], bound))


_METHODS: dict[str, Callable[[Evaluation, Term, Bound], Value]] = {
    **dict.fromkeys(("number", "constant"), lambda _self, term, _bound: _number(term)),
    "symbol": lambda self, term, bound: self.named(term, bound),
    "Call": lambda self, term, bound: self.named(term, bound),
    "add": Evaluation._add,
    "mul": Evaluation._mul,
    **dict.fromkeys(COMPARING, Evaluation._comparison),
    **dict.fromkeys(("Whole", "NotWhole"), Evaluation._whole),
    "Not": lambda self, term, bound: -self.of(term.argument, bound),
    "And": lambda self, term, bound: all_true(self.of(part, bound) for part in term.args),
    "Or": lambda self, term, bound: any_true(self.of(part, bound) for part in term.args),
    "Implies": Evaluation._implication,
    "ForAll": Evaluation._universal,
    "Indicator": lambda self, term, bound: (1 + np.sign(self.of(term.argument, bound))) / 2,
    "Cases": Evaluation._cases,
    **dict.fromkeys(("Sum", "Product"), Evaluation._iterated),
    **dict.fromkeys(("Sup", "Inf", "Maximum", "Minimum", "ArgMax", "ArgMin"), Evaluation._extreme),
    "Integral": Evaluation._integral,
    "Mean": Evaluation._mean,
    "MeanGiven": Evaluation._mean_given,
    "AlmostSurely": lambda self, term, bound: self.always(self.of(term.args[0].body, bound)),
    "Carries": Evaluation._carries,
    "Measurable": Evaluation._measurable,
    **dict.fromkeys(("Generated", "History"), _members_of(Chance.generated)),
    **dict.fromkeys(("Independent", "IndependentFamily"), _members_of(Chance.are_independent)),
    "Identical": _members_of(Chance.have_one_law),
    "Entropy": _members_of(Chance.entropy),
    **dict.fromkeys(FINITE_LAWS, Evaluation._follows),
    "basis": Evaluation._basis,
    "Identity": lambda self, term, _: np.eye(self.size(sort_of(term).spaces[0]))[None, None],
    **dict.fromkeys(("FirstAxes", "LastAxes"), Evaluation._axes),
    "Dimension": lambda self, term, bound: margin_of(
        self.of(number_in(term), bound) == self.size(space_named_in(term))
    ),
}
