"""The values of a claim's symbols in a batch, each drawn when it is first needed, as its recipe demands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from asymptotix.search.instances.batches import shaping
from asymptotix.search.instances.batches.arrays import (
    NAN,
    Unscreenable,
    Value,
    as_array,
    is_constant,
    margin_of,
    stacked,
    total,
    widened,
)
from asymptotix.search.instances.batches.chance import Chance
from asymptotix.search.instances.batches.clauses import Clause, offset_from, range_of
from asymptotix.search.instances.batches.evaluation import MAX_POINTS, Bound, Evaluation
from asymptotix.search.instances.batches.laws import die_of, fine_die_of, white_die
from asymptotix.search.instances.batches.noise import GAPS, MASSES, REALS, Noise, picked
from asymptotix.search.instances.batches.recipes import Demand, Need, Recipe, whole_of
from asymptotix.search.instances.batches.regions import Form, Region
from asymptotix.search.instances.batches.roles import name_in
from asymptotix.support.work import charge
from asymptotix.trusted.kernel.instances import MAX_RANGE
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import has_outcome
from asymptotix.trusted.language.sorts import FIELD, REAL, Kind, Space, sort_of_name
from asymptotix.trusted.language.terms import Term

MAX_OUTCOMES = 128
_NODES = (24, 8, 5, 3, 2)  # of each quadrature, for one die, for two, and so on
_FINE_NODES, _REACHES = (800, 64), (7.0, 9.0)
_MAX_DEPTH = 60
_RANK_ONE = 0.12  # with a choice below this, a matrix differs from its bound in one direction only
_TICKS_OF_A_DRAW = 40
_NO_CHANCE = Chance([], 1)


class Cell(NamedTuple):
    """One value of a symbol or of a table, or with `places` one coordinate or entry of that."""

    name: str
    key: tuple[int, ...] = ()
    places: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Shape:
    """What all the instances of a batch share. `variant` chooses among norms, finite sets and numbers of outcomes.

    If it `is_fine`, one or two variables with named laws get dice of very many sides.
    """

    counts: Mapping[str, Value]
    dimension: int
    variant: int
    is_fine: bool = False


class _Circular(Unscreenable):
    """A cell is needed to draw itself."""

    def __init__(self, cell: Cell) -> None:
        super().__init__("a value rests on itself")
        self.cell = cell


Asked = Mapping[Need, list[tuple[Demand, Bound]]]


class Drawing(Evaluation):
    """`cells` are in the order in which they were finished, and `defined` says which an equation gave."""

    def __init__(self, recipe: Recipe, shape: Shape, noise: Noise, *, is_shaken: bool = False) -> None:
        super().__init__(noise.instances, is_shaken=is_shaken)
        self.recipe, self.roles, self.shape, self.noise = recipe, recipe.roles, shape, noise
        self.cells: dict[Cell, Value] = {Cell(name): value for name, value in shape.counts.items()}
        self.defined: dict[Cell, tuple[Term, Bound]] = {}
        self.window = range(2 + int(max((c for c in shape.counts.values() if is_constant(c)), default=1)))
        self.lively: range | None = None  # the indices outside which nothing is left to chance
        self.chance = _NO_CHANCE
        self._open: set[Cell] = set()
        self._unscaled: dict[Cell, Value] = {}
        self._dice: dict[Cell, int] = {}
        self.laws: dict[Cell, Value] = {}
        self.regions: dict[Cell, Region] = {}

    def size(self, space: Space) -> int:
        size = self.shape.dimension if space.size is None else self.of(space.size, {})
        if np.ndim(size) or not 1 <= size <= (MAX_POINTS if self.noise.is_flat else MAX_RANGE):
            raise Unscreenable("a size is out of range")
        return int(size)

    def window_of_families(self) -> range:
        return self.window

    def throw_dice(self) -> None:
        """Each independent variable has a die of its own, and a filtration learns of one die at a time."""
        demands = [demand for listed in self.recipe.demands.values() for demand in listed]
        for demand in (
            d for d in demands if d.need in (Need.INDEPENDENT, Need.LAW, Need.WHITE) and d.subject.head == "Call"
        ):
            for there in self._completed(demand.clause, {}):
                if (key := self.key_of(demand.subject, there)) is not None:
                    self._dice.setdefault(Cell(name_in(demand.subject), key), len(self._dice))
        count = max(len(self._dice), self._fewest_dice())
        sides = {1: (2, 3, 4), 2: (2, 2, 3)}.get(count, (2, 2, 2))[self.shape.variant % 3]
        alike = {place: cell.name for cell, place in self._dice.items() if self.recipe.has(cell.name, Need.IDENTICAL)}
        dice = [picked(MASSES, self.noise.choice("die", alike.get(place, place), sides)) for place in range(count)]
        if self.shape.is_fine and count > len(_FINE_NODES):
            raise Unscreenable("there are too many variables")
        nodes = (_FINE_NODES if self.shape.is_fine else _NODES)[min(count, len(_NODES)) - 1]
        for cell, place in self._dice.items():
            if law := self._law(self.asked(cell), nodes):
                self.laws[cell], masses = law
                dice[place] = masses + np.zeros(self.instances)
        if prod(map(len, dice)) > MAX_OUTCOMES and not self.shape.is_fine:
            raise Unscreenable("there are too many outcomes")
        self.chance = Chance([die / die.sum(0) for die in dice], self.instances)
        self.lost |= ~(self.chance.weights > 0).all(0)

    def _fewest_dice(self) -> int:
        heads = self.roles.heads
        if "Filtration" in heads:
            return min(max(len(self.window) - 2 + self.shape.variant % 2, 1), 4)
        return (
            2 if "MeanGiven" in heads or any(sort_of_name(p.name).kind is Kind.FIELD for p in self.roles.parts) else 1
        )

    def _law(self, asked: Asked, nodes: int) -> tuple[Value, Value] | None:
        """The values and masses of a named law, or of one that two values and a plain mean fix."""
        for demand, (variance,) in self.values_for(asked, Need.WHITE):
            centre = next((mean for _, (mean, *_) in self.values_for(asked, Need.MEAN)), 0.0)
            return white_die(centre, variance, *self.dimensions(sort_of(demand.subject)))
        for demand, bound in asked.get(Need.LAW, ()):
            (law,) = demand.terms
            parameters = [self.of(parameter, bound) for parameter in law.args[2:]]
            if self.shape.is_fine:  # another grid shows what depends on the grid
                return fine_die_of(law.head, parameters, nodes - self.is_shaken, _REACHES[self.is_shaken])
            return die_of(law.head, parameters, nodes)
        if any(len(demand.terms) > 1 or has_outcome(*demand.terms) for demand, _ in asked.get(Need.MEAN, ())):
            return None
        match self.values_for(asked, Need.AMONG), self.values_for(asked, Need.MEAN):
            case [(_, [first, second])], [(_, [mean])] if is_constant(first) and is_constant(second):
                faces, masses = die_of("IsBernoulli", [(mean - first) / (second - first)], nodes)
                return first + (second - first) * faces, masses
        return None

    def key_of(self, subject: Term, bound: Bound) -> tuple[int, ...] | None:
        """The indices of a call, if they are integers that are the same in all instances."""
        indices = [self.of(index, bound) for index in self.roles.indices(subject)]
        return tuple(map(int, indices)) if all(is_constant(i) and i % 1 == 0 for i in indices) else None

    def at_indices(self, subject: Term, bound: Bound, value_at: Callable[[tuple[int, ...]], Value]) -> Value:
        if (key := self.key_of(subject, bound) if subject.args else ()) is not None:
            return value_at(key)
        indices = stacked([self.of(index, bound) for index in self.roles.indices(subject)])
        listed = indices.reshape(-1, indices.shape[-1])
        keys = np.unique(listed[(abs(listed) <= 2 * len(self.window)).all(1) & (listed % 1 == 0).all(1)], axis=0)
        if sort_of(subject) == FIELD or not len(keys):
            raise Unscreenable("an index is not a small integer")
        rank = len(sort_of(subject).spaces)
        fits = [widened((indices == key).all(-1), rank) for key in keys]
        return self._finite(np.select(fits, [value_at(tuple(map(int, key))) for key in keys], np.inf), rank)

    def cell(self, cell: Cell) -> Value:
        if cell not in self.cells:
            with self.drawing(cell):
                charge(_TICKS_OF_A_DRAW)
                self.cells[cell] = self._made(cell, self.asked(cell))
        return self.cells[cell]

    @contextmanager
    def drawing(self, cell: Cell) -> Iterator[None]:
        """Meanwhile nothing may ask for the cell, or an instance would have two values for it."""
        if cell in self._open:
            raise _Circular(cell)
        if len(self._open) > _MAX_DEPTH:
            raise Unscreenable("a recurrence is too long")
        self._open.add(cell)
        try:
            yield
        finally:
            self._open.remove(cell)

    def asked(self, cell: Cell) -> Asked:
        """The demands on a cell, each with the values that the cell gives to the variables of its clause."""
        asked = defaultdict(list)
        for demand in self.recipe.demands.get(cell.name, ()):
            with suppress(_Circular):
                if (bound := self._matched(demand, cell)) is not None:
                    asked[demand.need].append((demand, bound))
        return asked

    def _matched(self, demand: Demand, cell: Cell) -> Bound | None:
        whole, places = whole_of(demand.subject)
        if len(places) != len(cell.places):
            return None
        bound: dict[str, Value] = {}
        for index, value in zip((*self.roles.indices(whole), *places), (*cell.key, *cell.places), strict=True):
            if offset := offset_from(index, demand.clause.variables):
                variable, shift = offset
                if bound.setdefault(variable.name, np.float64(value - shift)) != value - shift:
                    return None
                # A recurrence with no start has to start somewhere.
                if value < shift and _recurs(demand, variable):
                    return None
            elif not np.all(self.of(index, {}) == value):
                return None
        unbound = {variable.name for variable in demand.clause.variables} - bound.keys()
        for condition in (c for c in demand.clause.conditions if c.free.isdisjoint(unbound)):
            if not np.any(self.of(condition, bound) > 0):
                return None
        return bound

    def _completed(self, clause: Clause, bound: Bound) -> Iterator[Bound]:
        """With each value of the clause's other variables."""
        unbound = [variable for variable in clause.variables if variable.name not in bound]
        if not unbound:
            yield bound
            return
        variable, *later = unbound
        conditions = tuple(c for c in clause.conditions if c.has(variable) and not any(map(c.has, later)))
        is_index = sort_of(variable) == REAL and self.roles.runs_over_indices(variable, clause.said)
        for there, _ in self.points(variable, conditions, bound, self.window if is_index else None):
            yield from self._completed(clause, there)

    def values_for(self, asked: Asked, need: Need) -> list[tuple[Demand, list[Value]]]:
        """The values of the terms of each such demand. One that needs the cell itself is left to chance."""
        found = []
        for demand, bound in asked.get(need, ()):
            with suppress(Unscreenable):
                is_open = any(t.has(x) for t in demand.terms for x in demand.clause.variables if x.name not in bound)
                for there in self._completed(demand.clause, bound) if is_open else [bound]:
                    found.append((demand, [self.of(term, there) for term in demand.terms]))
        return found

    def _ends(self, cell: Cell, asked: Asked) -> tuple[shaping.End | None, shaping.End | None]:
        def ends(need: Need, sign: int) -> shaping.End | None:
            bounds = [(end, demand.is_strict) for demand, (end,) in self.values_for(asked, need)]
            if not sort_of_name(cell.name).is_random:
                bounds = [(e if is_constant(e) else sign * (sign * e).max(0, keepdims=True), s) for e, s in bounds]
            return shaping.tightest(bounds, sign)

        return ends(Need.ABOVE, 1), ends(Need.BELOW, -1)

    def choice(self, cell: Cell, part: str = "", dimensions: tuple[int, ...] = ()) -> Value:
        """For a random symbol it differs between the outcomes, as far as its die or σ-algebra lets it."""
        own, kind, key = cell._replace(places=()), (cell.name, part), (cell.key, cell.places)
        if self.lively is not None and any(index not in self.lively for index in cell.key):
            return np.zeros((1, 1, *dimensions))
        if not sort_of_name(cell.name).is_random:
            return self.noise.choice(kind, key, 1, dimensions)
        if own in self._dice:
            die = self._dice[own]
            if die >= len(self.chance.sides):
                raise Unscreenable("the law of a variable depends on its own values")
            key = ((), cell.places) if self.recipe.has(cell.name, Need.IDENTICAL) else key
            return self.noise.choice(kind, key, self.chance.sides[die], dimensions)[self.chance.faces[die]]
        choice = self.noise.choice(kind, key, self.chance.shape[0], dimensions)
        for field in self._fields_knowing(own):
            choice = self.chance.made_known(choice, field, len(dimensions))
        return choice

    def _fields_knowing(self, cell: Cell) -> list[Value]:
        """A term just before those that are said to be known may bound the first of them, so it is known too."""
        if not self.recipe.has(cell.name, Need.KNOWN):
            return []
        following = cell._replace(key=tuple(index + 1 for index in cell.key))
        fields = self.values_for(self.asked(cell), Need.KNOWN) or self.values_for(self.asked(following), Need.KNOWN)
        return [field for _, (field,) in fields]

    def _made(self, cell: Cell, asked: Asked) -> Value:
        if self.lively is not None and min(cell.key, default=0) < self.lively.start and self.recipe.recurs(cell.name):
            return self.cell(cell._replace(key=tuple(max(index, self.lively.start) for index in cell.key)))
        for demand, bound in asked.get(Need.EQUAL, ()):
            (value,) = demand.terms
            try:
                found = self.of(value, bound)
            except _Circular as circle:
                if circle.cell != cell:
                    raise
                continue
            self.defined[cell] = value, bound
            return found
        if cell in self.laws:
            return self.laws[cell][self.chance.faces[self._dice[cell]]]
        sort = REAL if cell.places else sort_of_name(cell.name).result
        if sort == FIELD:
            return self._field(cell, asked)
        if sort.kind is Kind.TRUTH:
            return self._event(cell, asked)
        if sort.kind not in (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX):
            raise Unscreenable(f"{sort} cannot be drawn")
        if sort == REAL:
            return self._solved(cell, asked, self._with_moments(cell, asked, self._with_total(cell, asked), 0))
        dimensions = self.dimensions(sort)
        value = self._vector(cell, asked, *dimensions) if sort.kind is Kind.VECTOR else self._matrix(cell, asked)
        return self._solved(cell, asked, self._with_moments(cell, asked, value, len(dimensions)))

    def _event(self, cell: Cell, asked: Asked) -> Value:
        for demand, _ in asked.get(Need.CELL, ()):
            first = Cell(name_in(demand.terms[0]))
            place = shaping.one_of(self.choice(first, "cell"), list(np.arange(len(demand.terms), dtype=float)))
            return margin_of(place == demand.terms.index(demand.subject))
        return margin_of(shaping.one_of(self.choice(cell), [1.0, 0.0]))

    def _residuals(self, cell: Cell, equations: list[tuple[Demand, Bound]], value: Value) -> Value:
        """Those of the equations if the cell had this value, in a row for each instance. What follows is forgotten."""
        known, cells, defined = self._known, dict(self.cells), dict(self.defined)
        self._known, self.cells[cell] = {}, value
        try:
            gaps = [as_array(self.of(left - right, bound)) for (_, _, (left, right), *_), bound in equations]
        finally:
            self._known, self.cells, self.defined = known, cells, defined
        rows = (np.broadcast_to(gap[0], (self.instances, *gap.shape[2:])) for gap in gaps)
        return np.concatenate([row.reshape(self.instances, -1) for row in rows], 1)

    def _solved(self, cell: Cell, asked: Asked, value: Value) -> Value:
        """The nearest value that meets some linear equations, and keeps a plain mean."""
        equations = [(d, bound) for d, bound in asked.get(Need.SOLVED, ()) if len(bound) == len(d.clause.variables)]
        if not equations or cell in self._dice or Need.KNOWN in asked:
            return value
        for demand, bound in (each for each in asked.get(Need.MEAN, ()) if len(each[0].terms) == 1):
            equations.append((demand._replace(terms=demand.clause.said.args), bound))
        outcomes = self.chance.shape[0] if sort_of_name(cell.name).is_random else 1
        start = np.broadcast_to(value, (outcomes, self.instances, *np.shape(value)[2:]))
        with suppress(Unscreenable):
            return shaping.nearest_root(lambda trial: self._residuals(cell, equations, trial), start)
        return value

    def _field(self, cell: Cell, asked: Asked) -> Value:
        if Need.PROPERTY in asked:
            return self.chance.first_dice(*cell.key)
        labels = shaping.one_of(self.noise.choice(cell.name, cell.key, self.chance.shape[0]), [0.0, 1.0])
        is_any = self.choice(cell, "kind") > 0.15
        return np.where(is_any, self.chance.generated([(labels, 0)]), self.chance.first_dice(1))

    def _real(self, cell: Cell, asked: Asked) -> Value:
        if cell not in self._unscaled:
            choice = self.choice(cell)
            options = [values for _, values in self.values_for(asked, Need.AMONG)]
            for demand, bound in asked.get(Need.CARRIED, ()):
                options.append([x for _, x in self.atoms(demand.terms[0], demand.subject, bound)] or [NAN])
            if options:
                self._unscaled[cell] = shaping.one_of(choice, options[0])
            else:
                ends = self._ends(cell, asked)
                self._unscaled[cell] = shaping.number_between(choice, *ends, is_whole=Need.WHOLE in asked)
        return self._unscaled[cell]

    def _with_total(self, cell: Cell, asked: Asked) -> Value:
        """The terms of a sum whose value is given are drawn, and then all are scaled alike."""
        value = self._real(cell, asked)
        for demand, bound in asked.get(Need.TOTAL, ()):
            (binder, wanted), (whole, places) = demand.terms, whole_of(demand.subject)
            if cell.name in wanted.free:
                continue
            fellows = []
            for there in self.places_in(binder, bound):
                key, at = self.key_of(whole, there), tuple(int(self.of(place, there)) for place in places)
                fellows.append(Cell(cell.name, key or (), at))
            if cell in fellows:
                drawn, target = (
                    total([self._real(other, self.asked(other)) for other in fellows]),
                    self.of(wanted, bound),
                )
                return np.where(
                    (target == 0) | (drawn == 0), value + (target - drawn) / len(fellows), value * target / drawn
                )
        return value

    def places_in(self, binder: Term, bound: Bound) -> list[Bound]:
        if binder.head == "Mean":
            (measure,) = binder.outer
            points = [x for _, x in self.atoms(measure, binder.variable, bound)]
        else:
            first, last = (self.of(end, bound) if end.free or end.value is not None else NAN for end in binder.ends)
            if not (is_constant(first) and is_constant(last) and last - first < MAX_POINTS):
                raise Unscreenable("a range is not short")
            points = list(np.arange(first, last + 1))
        return [{**bound, binder.variable.name: point} for point in points]

    def _entries(self, cell: Cell, dimensions: tuple[int, ...], palette: Value) -> Value:
        if all(demand.subject == whole_of(demand.subject)[0] for demand in self.recipe.demands.get(cell.name, ())):
            return picked(palette, self.choice(cell, "", dimensions))
        places = product(*(range(1, size + 1) for size in dimensions))
        entries = stacked([self.cell(cell._replace(places=place)) for place in places])
        return entries.reshape(*entries.shape[:-1], *dimensions)

    def region(self, cell: Cell, width: int) -> Region:
        """The set that stands for an unknown one. In the first shape it is a ball around 0."""
        if cell not in self.regions:
            forms = [form for form in Form if form is not Form.HALF_SPACE or "Compact" not in self.roles.heads]
            centre = picked(REALS, self.choice(cell, "centre", (width,)) * bool(self.shape.variant))
            form = forms[self.shape.variant // 2 % len(forms)]
            self.regions[cell] = Region(form, centre, picked(GAPS[GAPS > 0], self.choice(cell)))
        return self.regions[cell]

    def _vector(self, cell: Cell, asked: Asked, size: int) -> Value:
        if Need.ONES in asked:
            return np.ones((1, 1, size))
        if Need.SIMPLEX in asked:
            return shaping.in_simplex(self._entries(cell, (size,), GAPS))
        value = self._entries(cell, (size,), REALS)
        for demand, bound in asked.get(Need.MEMBER, ()):
            (member,) = demand.terms
            if (key := self.key_of(member, bound)) is not None and len(self.roles.points(member)) == 1:
                value = self.region(Cell(name_in(member), key), size).member_near(value)
        for need in (Need.BALL, Need.SPHERE):
            for _, (centre, radius) in self.values_for(asked, need):
                value = shaping.in_ball(value, centre, radius, is_on_edge=need is Need.SPHERE)
        return value if sort_of_name(cell.name).is_random else value[:1]

    def _matrix(self, cell: Cell, asked: Asked) -> Value:
        value = self._entries(cell, self.dimensions(sort_of_name(cell.name)), REALS)
        if Need.PROJECTOR in asked or Need.ORTHOGONAL in asked:
            projector = shaping.projector(value)
            return projector if Need.PROJECTOR in asked else np.eye(*value.shape[-2:]) - 2 * projector
        low, high = (
            next(((end, demand.is_strict) for demand, (end,) in self.values_for(asked, need)[::-1]), None)
            for need in (Need.ABOVE, Need.BELOW)
        )
        if low or high:
            is_of_rank_one = widened(self.choice(cell, "rank") < _RANK_ONE, 2)
            value = np.where(is_of_rank_one & (np.arange(value.shape[-1]) > 0), 0, value)
            value = shaping.matrix_between(value, self.choice(cell, "gap"), low, high)
            return value if sort_of_name(cell.name).is_random else value[:1]
        return shaping.symmetric(value) if Need.SYMMETRIC in asked else value

    def _with_moments(self, cell: Cell, asked: Asked, value: Value, rank: int) -> Value:
        means, spreads = self.values_for(asked, Need.MEAN), self.values_for(asked, Need.SPREAD)
        if not (means or spreads) or Need.AMONG in asked:
            return value
        _, (wanted, *field) = means[0] if means else (None, [self.chance.mean(value, rank)])
        present = self.chance.mean_given(value, field[0], rank) if field else self.chance.mean(value, rank)
        deviation = as_array(total([value, -present]))
        if spreads and not rank:
            _, (variance,) = spreads[0]
            deviation = deviation * np.sqrt(variance / self.chance.mean(deviation**2))
        elif not rank:
            deviation = deviation * shaping.share_within(wanted, deviation, *self._ends(cell, asked))
        return total([wanted, deviation])


def _recurs(demand: Demand, variable: Term) -> bool:
    """Whether the demand refers to other values of its own subject, and no condition says from where on."""
    name = name_in(whole_of(demand.subject)[0])
    has_start = bool(range_of(variable, demand.clause.conditions).lows)
    return any(name in term.free for term in demand.terms) and not has_start and demand.need is not Need.PROPERTY
