"""One instance of a batch in exact values, as the kernel takes them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.instances.batches.arrays import Value, as_array
from asymptotix.search.instances.batches.batch import Batch
from asymptotix.search.instances.batches.clauses import offset_from
from asymptotix.search.instances.batches.drawing import Cell
from asymptotix.search.instances.batches.families import Family
from asymptotix.search.instances.batches.recipes import Demand, Need
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import FALSE, TRUE, basis, bound_by, fresh_like, zero
from asymptotix.trusted.language.sorts import (
    CHANCE,
    FIELD,
    MEASURES,
    OMEGA,
    OUTCOME,
    REAL,
    TRUTH,
    Kind,
    Sort,
    declared,
    plain_name,
    sort_of_name,
)
from asymptotix.trusted.language.terms import HALF, ZERO, Term, add, make, number, substitute

_MAX_DENOMINATOR = 200_000
_TICKS_OF_A_FRACTION, _FEW_ROWS = 25, 4

Key = tuple[int, ...]  # the indices, and last the outcome if the symbol is random


def _fraction(x: float) -> Term:
    if x % 1 == 0 and abs(x) < 1e15:
        return number(int(x))
    charge(_TICKS_OF_A_FRACTION)
    near = Fraction(x).limit_denominator(_MAX_DENOMINATOR) if abs(x) < 1e9 else None
    if near is None or abs(near - x) > 2e-14 * abs(x):
        raise NoAnswer("a value is no short fraction")
    return number(fmpq(near.numerator, near.denominator))


def _listed(scalars: Sequence[Term], sort: Sort) -> Term:
    return scalars[0] if sort == REAL else make("Tuple", *scalars)


class _Numbers:
    """Reads the numbers of one instance, at one outcome, from the values of a batch."""

    def __init__(self, instance: int, outcome: int) -> None:
        self.instance, self.outcome = instance, outcome

    def __call__(self, value: Value, rank: int = 0) -> list[float]:
        array = as_array(value)
        if array.ndim != 2 + rank:
            raise NoAnswer("a value depends on a quantified variable")
        return list(np.ravel(array[self.outcome % array.shape[0], self.instance % array.shape[1]]).astype(float))

    def exact(self, value: Value, rank: int = 0) -> list[Term]:
        return list(map(_fraction, self(value, rank)))


def _formula(family: Family, numbers: _Numbers, coordinates: list[Term]) -> Term:
    of = numbers.exact
    ys = [x - centre for x, centre in zip(coordinates, of(family.centre, 1), strict=True)]
    first, last = ys[0], ys[-1]
    coefficients = [
        *of(family.curvature / 2, 1),
        *of(family.slope, 1),
        *of(family.kink),
        *of(family.fold),
        *of(family.soft),
        *of(family.quartic),
        *of(family.twist),
    ]
    kinks = make("Abs", first), make("Abs", first - 1)
    parts = [*(y**2 for y in ys), *ys, *kinks, (1 + first**2) ** HALF, first**4, first * last]
    return add(*(c * part for c, part in zip(coefficients, parts, strict=True) if c != ZERO), *of(family.level))


def _without_repeated_ends(rows: list[tuple[Key, Term]]) -> list[tuple[Key, Term]]:
    """Steps stay as they are beyond their first and last index, so those need not be repeated."""
    rounds: dict[int, dict[Key, Term]] = defaultdict(dict)
    for (time, *rest), entry in rows:
        rounds[time][tuple(rest)] = entry
    times = list(rounds)
    for end, inner in ((0, 1), (-1, -2)):
        while len(times) > 1 and rounds[times[end]] == rounds[times[inner]]:
            del times[end]
    return [((time, *rest), entry) for time in times for rest, entry in rounds[time].items()]


def drawn_numbers(batch: Batch, instance: int) -> dict[str, Term]:
    """The values of the real symbols that no equation defines."""
    cells = (cell for cell in batch.cells if sort_of_name(cell.name) == REAL and cell not in batch.defined)
    return {cell.name: _fraction(*_Numbers(instance, 0)(batch.cells[cell])) for cell in cells}


class Exact:
    """The functions that are `unending` need their values at all indices."""

    def __init__(self, batch: Batch, instance: int, propositions: Sequence[Term], unending: frozenset[str]) -> None:
        self.batch, self.instance, self.unending = batch, instance, unending
        has_outcomes = any(sort_of_name(part.name).kind in (Kind.OUTCOME, Kind.FIELD) for part in batch.roles.parts)
        self._names = [*sorted(batch.roles.sizes), *sorted(free_in(propositions) - batch.roles.sizes - CHANCE.free)]
        self._rows: dict[str, dict[Key, Term]] = defaultdict(dict)
        self._untabled: dict[str, Term] = {}
        self._outcomes = range(batch.chance.shape[0])
        if has_outcomes:
            weights = [_fraction(*_Numbers(instance, k)(batch.chance.weights)) for k in self._outcomes]
            self._untabled[CHANCE.name] = make("Atoms", *(part for k, w in enumerate(weights, 1) for part in (w, k)))

    def _parameters(self, name: str) -> tuple[Term, ...]:
        sorts, roles = sort_of_name(name).parameters, self.batch.roles
        stems = (
            OMEGA if sort == OUTCOME else declared(sort, "x" if roles.is_continuous(name, place) else "t")
            for place, sort in enumerate(sorts)
        )
        taken = {declared(sort, plain_name(other)).name for other in self._names for sort in sorts}
        return fresh_like(stems, taken)

    def _points(self, name: str) -> list[Term]:
        return [x for place, x in enumerate(self._parameters(name)) if self.batch.roles.is_continuous(name, place)]

    def _each_outcome(self, cell: Cell) -> Iterator[tuple[Key, _Numbers]]:
        if sort_of_name(cell.name).is_random:
            yield from (((*cell.key, k + 1), _Numbers(self.instance, k)) for k in self._outcomes)
        else:
            yield cell.key, _Numbers(self.instance, 0)

    def _coordinates(self, name: str) -> list[Term]:
        found = []
        for x in self._points(name):
            spaces = sort_of(x).spaces
            for axes in product(*([basis(number(k + 1), s) for k in range(self.batch.size(s))] for s in spaces)):
                image = make("Apply", x, axes[1]) if len(axes) == 2 else x
                found.append(make("dot", image, axes[0]) if axes else x)
        return found

    def _entry(self, cell: Cell, value: Value, numbers: _Numbers) -> Term:
        sort = sort_of_name(cell.name).result
        if sort == FIELD:
            return make("Tuple", *(int(*_Numbers(self.instance, k)(value)) for k in self._outcomes))
        if sort == TRUTH:
            return TRUE if numbers(value)[0] > 0 else FALSE
        return _listed(numbers.exact(value, len(sort.spaces)), sort)

    def _by_definition(self, cell: Cell) -> Iterator[Term]:
        """The value at each outcome, from the exact values that it rests on."""
        if cell not in self.batch.defined:
            raise NoAnswer("a value is no short fraction")
        term, indices = self.batch.defined[cell]
        instance = Instance(self.batch.shape.dimension, self._so_far(), Context())
        bound = {name: (_fraction(index),) for name, index in indices.items()}
        for _, numbers in self._each_outcome(cell):
            scalars = instance.of(term, {**bound, OMEGA.name: (number(numbers.outcome + 1),)})
            yield _listed(list(map(Context().simplify, scalars)), sort_of(term))

    def _add_cell(self, cell: Cell, value: Value) -> None:
        places = list(self._each_outcome(cell))
        try:
            entries = [self._entry(cell, value, numbers) for _, numbers in places]
        except NoAnswer:
            entries = list(self._by_definition(cell))
        self._rows[cell.name] |= {key: entry for (key, _), entry in zip(places, entries, strict=True)}

    def _add_functions(self) -> None:
        for cell, families in self.batch.families.items():
            coordinates = self._coordinates(cell.name)
            for key, numbers in self._each_outcome(cell):
                scalars = [_formula(family, numbers, coordinates) for family in families]
                self._rows[cell.name][key] = _listed(scalars, sort_of_name(cell.name).result)
        for cell, region in self.batch.regions.items():
            for key, numbers in self._each_outcome(cell):
                self._rows[cell.name][key] = region.condition(self._coordinates(cell.name), numbers.exact)
        numbers = _Numbers(self.instance, 0)
        for cell, atoms in self.batch.measures.items():
            parts = []
            for weight, point in atoms:
                scalars = numbers.exact(point, max(np.ndim(point) - 2, 0))
                parts += [_fraction(*numbers(weight)), make("Tuple", *scalars) if np.ndim(point) else scalars[0]]
            self._rows[cell.name][cell.key] = make("Atoms", *parts)

    def _tabled(self, name: str) -> Term:
        parameters, points, rows = self._parameters(name), self._points(name), sorted(self._rows[name].items())
        if len(points) == len(parameters):
            ((_, entry),) = rows
            return bound_by("Lambda", parameters, entry)
        if len(rows) > _FEW_ROWS and len(entries := {entry for _, entry in rows}) == 1:
            return bound_by("Lambda", parameters, *entries)
        listed = []
        is_sequence = name in self.unending and len(parameters) > len(points) + (OMEGA in parameters)
        for key, entry in _without_repeated_ends(rows) if is_sequence else rows:
            indices = iter(key)
            listed += [make("Tuple", *(x if x in points else next(indices) for x in parameters)), entry]
        return bound_by("Lambda", parameters, make("Steps" if points or name in self.unending else "Table", *listed))

    def _is_explicit(self, demand: Demand) -> bool:
        """Whether an equation gives a function at all its arguments, and no table could."""
        roles, (value,), variables = self.batch.roles, demand.terms, demand.clause.variables
        if demand.subject.head != "Call" or not all(offset_from(i, variables) for i in roles.indices(demand.subject)):
            return False
        name, *_ = demand.subject.args
        in_calls = free_in(part for part in value.walk() if part.head == "Call")
        varies = any(x.name in value.free - in_calls for x in variables) and name.name in self.unending
        return not value.has(name) and (varies or bool(roles.points(demand.subject)))

    def _formula_for(self, name: str) -> Term | None:
        parameters = self._parameters(name)
        if (order := self.batch.norm_of(name)) is not None:
            (x,) = self._points(name)
            size = make("PNorm", x, 1) if order == 1 else make("norm" if order == 2 else "MaxNorm", x)
            return bound_by("Lambda", parameters, make("Formula", size))
        demands = self.batch.recipe.demands.get(name, ())
        for demand in (d for d in demands if d.need is Need.EQUAL and self._is_explicit(d)):
            _, *arguments = demand.subject.args
            offsets = (offset_from(argument, demand.clause.variables) or (argument, 0) for argument in arguments)
            values = {x.name: p - shift if shift else p for p, (x, shift) in zip(parameters, offsets, strict=True)}
            return bound_by("Lambda", parameters, make("Formula", substitute(demand.terms[0], values)))
        return None

    def _so_far(self) -> dict[str, Term]:
        """A formula comes after the symbols in it."""
        formulas = {name: formula for name in self._names if (formula := self._formula_for(name))}
        values = self._untabled | {n: self._tabled(n) for n in self._names if n in self._rows and n not in formulas}
        for _ in formulas:
            values |= {name: formula for name, formula in formulas.items() if formula.free <= values.keys()}
        return values

    def _any_value(self, name: str) -> Term:
        """For a symbol that no formula came to use."""
        sort = sort_of_name(name).result
        if sort == FIELD:
            return make("Tuple", *[0] * len(self._outcomes))
        if sort.kind in MEASURES:
            return make("Atoms", 1, make("Tuple", *[0] * prod(self.batch.dimensions(sort))) if sort.spaces else 1)
        return TRUE if sort == TRUTH else zero(sort)

    def values(self) -> dict[str, Term]:
        """Raises `NoAnswer` if a value is neither a short fraction nor given by an equation."""
        self._add_functions()
        for cell, value in self.batch.cells.items():
            if not cell.places and self._formula_for(cell.name) is None:
                self._add_cell(cell, value)
        unused = [name for name in self._names if name not in self._rows and self._formula_for(name) is None]
        self._untabled |= {name: bound_by("Lambda", self._parameters(name), self._any_value(name)) for name in unused}
        return self._so_far()
