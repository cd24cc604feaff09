"""Whether a general proposition is true in a finite instance: one with explicit functions, few outcomes and few
dimensions. Each operator's record gives its own value; this module gives them the instance.

A function's value is a `Lambda`, whose body may be one of the `tables`. It may also be a `Formula`, which alone may
mention other symbols, namely those whose values come earlier. Where that is undefined the function is 0, which is never
used.
A measure's or a finite set's value is `Atoms`, its weights and points in turn. That of a vector is a `Tuple` of its
coordinates, of a matrix one of its entries row by row, and of a σ-algebra one with a label for each outcome's block.
A space has the dimension that its size has there, and the common space that of the instance.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from math import prod
from typing import Any

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose, truth_of
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.analysis.language import alternatives
from asymptotix.trusted.kernel.tables import TABLES, key_in_steps, looked_up, pairs_in
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.models import Bindings, NoValue, Scalars, certain, every
from asymptotix.trusted.language.operators import OPERATORS, is_concrete, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    compare,
    conjuncts,
    fresh_like,
    needs,
    partial_parts,
    put,
    relation_of,
    slots_of,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    FIELD,
    LINEAR,
    MEASURES,
    OMEGA,
    OUTCOME,
    PROBABILITY,
    REAL,
    TRUTH,
    Kind,
    Sort,
    Space,
    parameters_of,
    sort_of_name,
)
from asymptotix.trusted.language.terms import (
    BINDERS,
    HALF,
    ONE,
    ZERO,
    Term,
    add,
    at,
    make,
    mul,
    number,
    substitute,
    symbol,
)

MAX_RANGE, MAX_TERMS = 12, 1024  # of the side of a matrix; and of a sum or a vector
MAX_WORK = 200_000
_BITS = 128
_SAMPLES = (ONE, ZERO, -ONE, HALF, 2 * ONE, -2 * ONE)
_FEW_SAMPLES = 3
_LISTED = (Kind.VECTOR, Kind.MATRIX, Kind.FIELD)


def _is_plainly_defined(part: Term) -> bool:
    """Whether it is a power of a positive number plus squares."""
    if part.head != "pow" or part.exponent.value is None or needs(part.base):
        return False
    numbers = [summand.value for summand in part.base.summands if summand.value is not None]
    others = [summand for summand in part.base.summands if summand.value is None]
    return sum(numbers) > 0 and all(other.head == "pow" and other.exponent.integer == 2 for other in others)


class Instance:
    """True and false are certain, for all that the context allows, and None is neither.

    With no context, a quantifier over an infinite range is judged by samples alone, which only a search may accept.
    """

    def __init__(self, dimension: int, values: Mapping[str, Term], context: Context | None) -> None:
        charge(sum(value.size for value in values.values()))
        self.values, self.context = values, context
        self._sizes = {COMMON: self._in_range(fmpq(dimension))}
        self.work, self._unknowns, self._is_sampling = 0, 0, False
        self.rows_seen: set[tuple[str, Term]] = set()
        self._cuts: dict[Term, set[fmpq]] = {}  # for each unknown, values at which an entry of `Steps` changes
        earlier: set[str] = set()
        for name, value in values.items():
            (parameters, body), sort = parameters_of(value), sort_of_name(name)
            is_formula = body.head == "Formula" and sort.kind in LINEAR and len(body.args) == 1
            if not value.free <= (earlier if is_formula else set()) or sort.parameters != tuple(
                map(sort_of, parameters)
            ):
                raise NoAnswer(f"{value} cannot be the value of {name}")
            if not is_formula or sort_of(body.argument) != sort.result:
                for entry in [entry for _, entry in pairs_in(body)] if body.head in TABLES else [body]:
                    self._require_sort(entry, sort.result)
            earlier.add(name)

    @staticmethod
    def _in_range(size: fmpq) -> int:
        if size.q != 1 or not 1 <= size <= MAX_TERMS:
            raise NoAnswer("the dimension is out of range")
        return int(size)

    def rational(self, scalar: Term) -> fmpq:
        value = scalar.value if scalar.value is not None else enclose(scalar, _BITS)
        if not isinstance(value, fmpq):
            raise NoAnswer(f"{scalar} is not plainly rational")
        return value

    def size(self, space: Space) -> int:
        if space not in self._sizes:
            assert space.size is not None
            self._sizes[space] = self._in_range(self.rational(substitute(space.size, self.values)))
        return self._sizes[space]

    def _size_as_term(self, space: Space) -> Term:
        return number(self.size(space))

    def width(self, sort: Sort) -> int:
        if sort == FIELD:
            points = [self.rational(point) for _, (point,) in self.atoms(CHANCE, OMEGA, {})]
            if len(set(points)) < len(points):
                raise NoAnswer("an outcome stands twice")
            return len(points)
        if sort.kind is Kind.MATRIX and max(map(self.size, sort.spaces)) > MAX_RANGE:
            raise NoAnswer("the matrix is too large")
        return prod(map(self.size, sort.spaces))

    def _require_sort(self, entry: Term, sort: Sort) -> None:
        """The entry has a value of the sort, whatever its variables are."""
        if entry.head == "Atoms":
            fits = self._is_measure(entry, sort)
        elif entry.head == "Tuple":
            fits = sort.kind in _LISTED and len(entry.args) == self.width(sort)
            for coordinate in entry.args:
                self._require_sort(coordinate, REAL)
        else:
            is_total = (
                sort == TRUTH
                or all(map(_is_plainly_defined, partial_parts(entry)))
                or enclose(entry, _BITS) is not None
            )
            fits = sort_of(entry) == sort and is_total
        if not fits:
            raise NoAnswer(f"{entry} is not a total value of the right sort")

    def _is_measure(self, entry: Term, sort: Sort) -> bool:
        atoms = pairs_in(entry)
        weights = [self.rational(weight) for weight, _ in atoms]
        coordinates = [point.args if point.head == "Tuple" else (point,) for _, point in atoms]
        for coordinate in (coordinate for listed in coordinates for coordinate in listed):
            self._require_sort(coordinate, REAL)
        if sort.kind is Kind.FINITE and weights == [0]:  # the empty set
            return not entry.free
        if sort.kind not in MEASURES or entry.free or min(weights, default=0) <= 0:
            return False
        if sort.kind is Kind.FINITE:
            return set(weights) == {1} and len({tuple(map(self.rational, c)) for c in coordinates}) == len(atoms)
        return sort != PROBABILITY or sum(weights) == 1

    def entry(self, term: Term, bound: Bindings) -> tuple[Term, Bindings]:
        name, *args = term.args or (term,)
        if name.name not in self.values:
            raise NoAnswer(f"{name} has no value")
        parameters, body = parameters_of(self.values[name.name])
        given = [self.defined(arg, bound) for arg in args]
        if body.head == "Table":
            key = make("Tuple", *(self.rational(coordinate) for value in given for coordinate in value))
            self.rows_seen.add((name.name, key))
            body = looked_up(body, key)
        elif body.head == "Steps":
            body = looked_up(body, key_in_steps(body, parameters, given, self._level))
        return body, {parameter.name: value for parameter, value in zip(parameters, given, strict=True)}

    def _level(self, argument: Term, column: list[fmpq]) -> fmpq:
        """The greatest number of the column that the argument reaches, or else the least."""

        def is_plainly(op: str, end: fmpq) -> bool:
            relation = Relation(argument, op, number(end))
            return bool(truth_of(relation, _BITS)) or (self.context or Context()).holds_evidently(relation)

        if argument.value is not None:
            return max((end for end in column if end <= argument.value), default=column[0])
        for low, high in zip(column, [*column[1:], None], strict=True):
            if (low == column[0] or is_plainly(">=", low)) and (high is None or is_plainly("<", high)):
                return low
        shift = sum((part.value for part in argument.summands if part.value is not None), fmpq(0))
        self._cuts.setdefault(argument - shift, set()).update(end - shift for end in column[1:])
        raise NoAnswer(f"{argument} may lie on either side of a step")

    def atoms(self, measure: Term, variable: Term, bound: Bindings) -> list[tuple[Term, Scalars]]:
        listed, _ = self.entry(measure, bound)
        atoms, sort = pairs_in(listed), sort_of(variable)
        if sort == OUTCOME and measure != CHANCE:
            raise NoAnswer("the outcomes are the points of one measure")
        widths = {len(point.args) if point.head == "Tuple" else None for _, point in atoms}
        if widths != {self.width(sort) if sort.spaces else None}:
            raise NoAnswer("the points of the measure are of another sort")
        return [(weight, self.of(point, {})) for weight, point in atoms if self.rational(weight) != 0]

    def _holds(self, *relations: Relation) -> bool:
        for relation in relations:
            truth = None if relation.free else truth_of(relation, _BITS)
            if not (truth if truth is not None else (self.context or Context()).holds(relation)):
                return False
        return True

    def decide(self, relation: Relation) -> bool | None:
        return True if self._holds(relation) else False if self._holds(relation.opposite()) else None

    def follows(self, relations: Iterable[Relation], *goals: Relation) -> bool:
        return (self.context or Context()).assuming(*relations).holds(*goals)

    def _line(self, scalar: Term, unknowns: Scalars, point: Scalars) -> tuple[Term, Term, Scalars]:
        """The term along any line through a point, where it is analytic; the step along it; and its direction."""
        step, *directions = fresh_like([symbol("h")] * (1 + len(point)), free_in((scalar, *point)) | self._symbols)
        line = put(scalar, unknowns, [x + step * h for x, h in zip(point, directions, strict=True)])
        (self.context or Context()).require_smooth(line, step, ZERO)
        return line, step, tuple(directions)

    def slope(self, scalar: Term, unknowns: Scalars, point: Scalars) -> Scalars:
        """A function that is analytic along every line through a point, by its formula, is so at the point."""
        self._line(scalar, unknowns, point)
        return tuple(put(differentiate(scalar, unknown), unknowns, point) for unknown in unknowns)

    def along_lines(self, scalar: Term, unknowns: Scalars) -> tuple[Term, Term, Term]:
        line, step, directions = self._line(scalar, unknowns, unknowns)
        first = differentiate(line, step)
        return at(first, step, 0), at(differentiate(first, step), step, 0), add(*(h**2 for h in directions))

    @property
    def _symbols(self) -> frozenset[str]:
        return self.context.symbols if self.context else frozenset()

    def defined(self, term: Term, bound: Bindings) -> Scalars:
        values = self.of(term, bound)
        if not self._holds(*[Relation(value, "<=", value) for value in values if value.args and needs(value)]):
            raise NoAnswer(f"{term} may be undefined")
        return values

    def of(self, term: Term, bound: Bindings) -> Scalars:
        charge(3)
        self.work += 1
        if self.work > MAX_WORK:
            raise NoAnswer("the instance is too large")
        if term.head in ("symbol", "Call"):
            return bound[term.name] if term.name in bound else self.of(*self.entry(term, bound))
        if not term.args:
            return (term,)
        if term.head == "Tuple":
            return tuple(scalar for arg in term.args for scalar in self.of(arg, bound))
        if term.head == "Formula":
            try:
                return self.defined(term.argument, bound)
            except NoValue:
                raise NoAnswer("a function is taken where its formula is undefined") from None
        if term.head in OPERATORS:
            self._require_arguments(term, bound)
            if (value := self._by_record(term, bound, self.of)) is None:
                raise NoAnswer(f"cannot evaluate {term}")
            return value
        return self._binder(term, bound) if term.head in BINDERS else self._arithmetic(term, bound)

    def _require_arguments(self, term: Term, bound: Bindings) -> None:
        """Those without which a call has no value are defined, or else `NoValue` says that one is not."""
        arguments = OPERATORS[term.head].strict_arguments(term) if slots_of(term) else []
        for part in partial_parts(*arguments):
            self.defined(part, bound)

    def _by_record(self, term: Term, bound: Bindings, of_meaning: Callable[[Term, Bindings], Any]) -> Any:
        operator = OPERATORS[term.head]
        value = operator.value(self, term, bound) if operator.value else None
        if value is None and operator.meaning is not None:
            return of_meaning(operator.meaning(self._size_as_term, *term.args), bound)
        return value

    def _arithmetic(self, term: Term, bound: Bindings) -> Scalars:
        """A number beside a vector or a matrix acts on each entry."""
        parts = [self.of(arg, bound) for arg in term.args]
        if (width := max(map(len, parts))) == 1:
            values: Scalars = (term.with_args([value for (value,) in parts]),)
        else:
            values = tuple(term.with_args([part[k % len(part)] for part in parts]) for k in range(width))
        record = FUNCTIONS.get((values[0].head, len(values[0].args)))
        cases = alternatives(record.without_value, values[0]) if record is not None and needs(*values) else []
        if any(self._holds(*case) for case in cases):
            raise NoValue(f"{term} is undefined")
        return values

    def _binder(self, term: Term, bound: Bindings) -> Scalars:
        indices = self._whole_range(*term.ends, bound) if term.head in ("Sum", "Product") else None
        if indices is not None:
            rows = [self.of(term.body, {**bound, term.variable.name: (number(k),)}) for k in indices]
            join = mul if term.head == "Product" else add
            return tuple(join(*(row[place] for row in rows)) for place in range(self.width(sort_of(term))))
        if term.head == "Integral" and not is_concrete(term):
            unknown = self.unknown(term.variable)
            try:
                (body,) = self.of(term.body, {**bound, term.variable.name: unknown})
            except NoValue:  # between equal ends, the integral is 0 all the same
                raise NoAnswer(f"cannot evaluate {term}") from None
            return (make("Integral", body, *unknown, *(value for end in term.ends for value in self.of(end, bound))),)
        if not is_concrete(term):
            raise NoAnswer(f"cannot evaluate {term}")
        return (substitute(term, {name: self.of(symbol(name), bound)[0] for name in term.free}),)

    def _whole_range(self, lower: Term, upper: Term, bound: Bindings) -> range | None:
        with suppress(NoAnswer):
            first, last = (self.rational(*self.of(end, bound)) for end in (lower, upper))
            if first.q == last.q == 1 and last - first < MAX_TERMS:
                return range(int(first), int(last) + 1)
        return None

    def _finite_range(self, variable: Term, condition: Term, bound: Bindings) -> list[Bindings] | None:
        """Values of the variable that include all those at which the condition is true."""
        measures, lows, highs = [CHANCE] if sort_of(variable) == OUTCOME else [], list[Term](), list[Term]()
        for part in conjuncts(condition):
            match part.head, part.args:
                case "Carries", (measure, point) if point == variable and not measure.has(variable):
                    measures.append(measure)
                case ("Le" | "Lt", (low, high)) | ("Ge" | "Gt", (high, low)):
                    if high == variable and not low.has(variable):
                        lows.append(low)
                    elif low == variable and not high.has(variable):
                        highs.append(high)
        if measures:
            return [{**bound, variable.name: point} for _, point in self.atoms(measures[0], variable, bound)]
        is_whole = make("Whole", variable) in conjuncts(condition)
        indices = self._whole_range(lows[0], highs[0], bound) if is_whole and lows and highs else None
        return None if indices is None else [{**bound, variable.name: (number(k),)} for k in indices]

    def points(self, variable: Term, condition: Term, bound: Bindings) -> list[Bindings]:
        if (candidates := self._finite_range(variable, condition, bound)) is None:
            raise NoAnswer("the range may be infinite")
        return [there for there in candidates if certain(self.truth(condition, there))]

    def unknown(self, variable: Term) -> Scalars:
        self._unknowns += 1
        return fresh_like([symbol(f"x{self._unknowns}")] * self.width(sort_of(variable)), ())

    def truth(self, claim: Term, bound: Bindings) -> bool | None:
        try:
            if claim.head in ("symbol", "Call"):
                return self.truth(*self.entry(claim, bound))
            self._require_arguments(claim, bound)
        except NoValue:
            return False if slots_of(claim) else None
        except NoAnswer:
            return None
        try:
            return self._by_record(claim, bound, self.truth)
        except NoAnswer:
            return None

    def everywhere(self, universal: Term, bound: Bindings) -> bool | None:
        body, variable = universal.args
        condition, _ = body.args if body.head == "Implies" else (TRUE, body)
        points = self._finite_range(variable, condition, bound)
        if points is not None:
            return every(self.truth(body, there) for there in points)
        if not any(value.free for values in bound.values() for value in values):
            sampled = self._at_samples(body, variable, bound)
            if self.context is None or sampled is False:
                return sampled
        if self._is_sampling:  # the outermost quantifier makes the one attempt at a proof
            return None
        there = {**bound, variable.name: self.unknown(variable)}
        return self._given(body, there) or self._on_pieces(universal, there, None, None) or None

    def _on_pieces(self, universal: Term, bound: Bindings, low: fmpq | None, high: fmpq | None) -> bool:
        """Whether the body is shown to be true from `low` up to `high`, piece by piece between the cuts found there."""
        unknown, *_ = bound[universal.variable.name]
        cuts = [c for c in self._cuts.get(unknown, ()) if (low is None or low < c) and (high is None or c < high)]
        if not cuts or sort_of(universal.variable) != REAL:
            return False
        return all(self._on_piece(universal, bound, *ends) for ends in pairwise([low, *sorted(cuts), high]))

    def _on_piece(self, universal: Term, bound: Bindings, low: fmpq | None, high: fmpq | None) -> bool:
        body, variable = universal.args
        condition, _ = body.args if body.head == "Implies" else (TRUE, body)
        if (
            low is not None
            and high is not None
            and high - low < MAX_TERMS
            and compare(variable, "in") in conjuncts(condition)
        ):
            wholes = range(int(low.ceil()), int(high.ceil()))
            return all(self.truth(body, {**bound, variable.name: (number(k),)}) for k in wholes)
        outer, (unknown,) = self.context, bound[variable.name]
        ends = (Relation(unknown, op, number(end)) for op, end in ((">=", low), ("<", high)) if end is not None)
        try:
            self.context = (outer or Context()).assuming(*ends)
            if self.truth(condition, bound) is False or self._given(body, bound):
                return True
        finally:
            self.context = outer
        return self._on_pieces(universal, bound, low, high)

    def _at_samples(self, body: Term, variable: Term, bound: Bindings) -> bool | None:
        count, width = _FEW_SAMPLES if body.head == "ForAll" else len(_SAMPLES), self.width(sort_of(variable))
        samples = [tuple(_SAMPLES[(k + j * j * k + j) % len(_SAMPLES)] for j in range(width)) for k in range(count)]
        is_inner, self._is_sampling = self._is_sampling, True
        try:
            return every(self.truth(body, {**bound, variable.name: point}) for point in samples)
        finally:
            self._is_sampling = is_inner

    def _given(self, claim: Term, bound: Bindings) -> bool | None:
        """True only if the claim is, which for an implication is shown with its comparisons assumed."""
        if claim.head != "Implies" or self.context is None:
            return self.truth(claim, bound)
        outer, (condition, _) = self.context, claim.args
        try:
            self.context = outer.assuming(*self._comparisons(condition, bound))
            return self.truth(claim, bound)
        finally:
            self.context = outer

    def _comparisons(self, claim: Term, bound: Bindings) -> Iterator[Relation]:
        """Relations between numbers that hold wherever the claim does."""
        for part in conjuncts(claim):
            with suppress(NoAnswer):
                if (relation := relation_of(part)) and sort_of(relation.left) == REAL:
                    (left,), (right,) = self.of(relation.left, bound), self.of(relation.right, bound)
                    yield Relation(left, relation.op, right)
                elif part.head == "Call":
                    yield from self._comparisons(*self.entry(part, bound))
