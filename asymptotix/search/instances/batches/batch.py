"""A batch of instances: its unknown functions, sets and measures, and what it says of a proposition."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import prod

import numpy as np

from asymptotix.search.instances.batches.arrays import (
    YES,
    Unscreenable,
    Value,
    all_true,
    any_true,
    as_array,
    both,
    chosen,
    compared,
    length,
    stacked,
    true_along,
    widened,
)
from asymptotix.search.instances.batches.clauses import ascending, clauses_of, range_of
from asymptotix.search.instances.batches.drawing import Cell, Drawing, Shape
from asymptotix.search.instances.batches.evaluation import Bound, conditions_in, rank_of
from asymptotix.search.instances.batches.families import Family, drawn_family
from asymptotix.search.instances.batches.laws import ENDLESS_LAWS
from asymptotix.search.instances.batches.noise import MASSES, REALS, Noise, picked
from asymptotix.search.instances.batches.recipes import Need, Recipe, function_in
from asymptotix.search.instances.batches.roles import name_in
from asymptotix.support.work import charge
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.operators import PROPERTIES, sort_of
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import TRUE, proposition_of
from asymptotix.trusted.language.sorts import OUTCOME, REAL, TRUTH, Kind, sort_of_name
from asymptotix.trusted.language.terms import Term, at, make

NORMS = (2, 1, np.inf)
_DUALS = {2: 2, 1: np.inf, np.inf: 1}
_FINITE_SETS = ((1, 2), (1,), (1, 2, 3), (2, 3))
_SAMPLES = 16
_SCALES = np.resize((1, 1, 1 / 16, 4), _SAMPLES)
_FARTHEST = 12  # so that exp(s**2) is within floating point
_STEP = 2.0**-12
_OF_FAMILIES = ("Convex", "Concave", "StronglyConvex", "Increasing", "Decreasing", "Lipschitz", "Bounded", "Smooth",
                "Differentiable")  # fmt: skip
_QUANTIFYING = ("Smooth", "Subgradient", "Minimises", "Maximises", "IsNorm", "Differentiable")
_TICKS_OF_A_FUNCTION, _TICKS_OF_A_CALL = 200, 60


def _as_optimum(comparison: Term, x: Term) -> Term | None:
    """`f(z) <= f(x)` for all x, as the statement that z minimises f; and likewise for a maximum."""
    low, high, _ = ascending(comparison) or (comparison, comparison, False)
    for best, other, head in ((low, high, "Minimises"), (high, low, "Maximises")):
        if best.head == other.head == "Call" and x in other.args and not best.has(x):
            point = best.args[other.args.index(x)] if name_in(best) == name_in(other) else x
            if at(other, x, point) == best:
                return make(head, point, make("Lambda", make("Tuple", other, TRUE), x))
    return None


class Batch(Drawing):
    """`is_sampled` says that a quantifier over a continuum was judged by a few of its points."""

    def __init__(self, recipe: Recipe, shape: Shape, noise: Noise, *, is_shaken: bool = False) -> None:
        super().__init__(recipe, shape, noise, is_shaken=is_shaken)
        self.families: dict[Cell, list[Family]] = {}
        self.measures: dict[Cell, list[tuple[Value, Value]]] = {}
        self.is_sampled = False
        self._depth = 0

    def named(self, subject: Term, bound: Bound) -> Value:
        name = name_in(subject)
        if not self.roles.points(subject):
            return self.at_indices(subject, bound, lambda key: self.cell(Cell(name, key)))
        return self.at_indices(subject, bound, lambda key: self._at_point(subject, Cell(name, key), bound))

    def _point(self, call: Term, bound: Bound) -> Value:
        """The arguments in which a function is a formula, as one vector."""
        parts = []
        for point in self.roles.points(call):
            value = as_array(self.of(point, bound))
            parts.append(value.reshape(*value.shape[: value.ndim - rank_of(point)], -1))
        if len(parts) == 1:
            return parts[0]
        lead = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
        return np.concatenate([np.broadcast_to(part, (*lead, part.shape[-1])) for part in parts], -1)

    def norm_of(self, name: str) -> float | None:
        is_norm = any(demand.clause.said.head == "IsNorm" for demand in self.recipe.demands.get(name, ()))
        return NORMS[self.shape.variant % len(NORMS)] if is_norm else None

    def _by_definitions(self, call: Term, cell: Cell, bound: Bound) -> Value:
        """Where none applies, the instance is lost."""
        rank = rank_of(call)
        value = np.full((1, 1, *self.dimensions(sort_of(call))), np.inf)
        for demand, indices in self.asked(cell).get(Need.EQUAL, ()):
            pairs = zip(self.roles.points(demand.subject), self.roles.points(call), strict=True)
            there = {**indices, **{variable.name: self.of(point, bound) for variable, point in pairs}}
            applies = all_true(self.of(condition, there) for condition in demand.clause.conditions)
            value = chosen(widened(applies, rank), self.of(demand.terms[0], there), value)
        return self._finite(value, rank)

    def _at_point(self, call: Term, cell: Cell, bound: Bound) -> Value:
        charge(_TICKS_OF_A_CALL)
        if self.recipe.has(cell.name, Need.EQUAL):
            return self._by_definitions(call, cell, bound)
        point = self._point(call, bound)
        if sort_of(call) == TRUTH:
            return self.region(cell, point.shape[-1]).holds(point)
        if (order := self.norm_of(cell.name)) is not None:
            return np.linalg.norm(point, order, -1)
        values = stacked([family.at(point) for family in self._families(cell, point.shape[-1])])
        return values.reshape((*values.shape[:-1], *self.dimensions(sort_of(call))))

    def _families(self, cell: Cell, width: int) -> list[Family]:
        """One for each coordinate of a function's value."""
        if cell not in self.families:
            with self.drawing(cell):
                self.families[cell] = self._new_families(cell, width)
        return self.families[cell]

    def _new_families(self, cell: Cell, width: int) -> list[Family]:
        sort = sort_of_name(cell.name)
        if sort.kind not in (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX):
            raise Unscreenable(f"{sort} cannot be drawn")
        charge(_TICKS_OF_A_FUNCTION)
        asked, constants, centre = self.asked(cell), dict[str, Value](), None
        for demand, there in asked.get(Need.PROPERTY, ()):
            _, *given = demand.clause.said.args
            about = {Need.PROPERTY: [(demand._replace(terms=tuple(given)), there)]}
            for _, values in self.values_for(about, Need.PROPERTY):
                constants[demand.clause.said.head] = values[0] if values else np.float64(0)
        if any(part.head in ("Gradient", "Bregman") and cell.name in part.free for part in self.roles.parts):
            constants["Differentiable"] = np.float64(0)
        for need, head in ((Need.LEAST_AT, "Convex"), (Need.GREATEST_AT, "Concave")):
            for demand, (point,) in self.values_for(asked, need):
                point = point if rank_of(*demand.terms) else as_array(point)[..., None]
                if point.shape[2:] == (width,):
                    centre, constants[head] = point, np.float64(0)
        return [
            drawn_family(partial(self.choice, cell._replace(places=(place,))), width, constants, centre)
            for place in range(prod(self.dimensions(sort)))
        ]

    def _unknown(self, function: Term, bound: Bound) -> Cell | None:
        """The function or set that a `Lambda` merely calls, if no equation defines it."""
        variables, call, condition = function_in(function)
        call = call if call.head == "Call" else condition
        if (
            call.head != "Call"
            or self.roles.points(call) != list(variables)
            or self.recipe.has(name_in(call), Need.EQUAL)
        ):
            return None
        key = None if any(i.has(x) for i in self.roles.indices(call) for x in variables) else self.key_of(call, bound)
        return None if key is None else Cell(name_in(call), key)

    def _family(self, function: Term, bound: Bound) -> Family | None:
        variables, value, _ = function_in(function)
        cell = self._unknown(function, bound) if value.head == "Call" and sort_of(value) == REAL else None
        if cell is None or self.norm_of(cell.name) is not None:
            return None
        (family,) = self._families(cell, sum(prod(self.dimensions(sort_of(x))) for x in variables))
        return family

    def _as_vector(self, point: Term, bound: Bound) -> Value:
        return self.of(point, bound) if rank_of(point) else as_array(self.of(point, bound))[..., None]

    def of_functions(self, term: Term, bound: Bound) -> Value | None:
        match term.head, term.args:
            case "Gradient", (function, point):
                family, at = self._family(function, bound), self._as_vector(point, bound)
                slope = family.gradient(at) if family else self._differences(function, at, bound)
                return slope if rank_of(point) else slope[..., 0]
            case "Projection", (point, inside) if cell := self._unknown(inside, bound):
                outside = self._as_vector(point, bound)
                nearest = self.region(cell, outside.shape[-1]).nearest(outside)
                return nearest if rank_of(point) else nearest[..., 0]
            case "DualNorm", (size, point) if (cell := self._unknown(size, bound)) and (p := self.norm_of(cell.name)):
                return np.linalg.norm(self.of(point, bound), _DUALS[p], -1)
        return None

    def _differences(self, function: Term, point: Value, bound: Bound) -> Value:
        """The gradient of a formula. Where two step sizes disagree, the instance is lost."""
        x, rank = function.variable, rank_of(function.variable)

        def slope(step: Value) -> Value:
            ahead, behind = (
                self.of(function.body, {**bound, x.name: p if rank else p[..., 0]})
                for p in (point + step, point - step)
            )
            return (ahead - behind) / (2 * length(step))

        fine, coarse = (stacked([slope(k * _STEP * axis) for axis in np.eye(point.shape[-1])]) for k in (1, 2))
        is_unsure = abs(fine - coarse) > 1e-5 * (abs(fine) + 1e-3)
        return self._finite(np.where(is_unsure, np.inf, (4 * fine - coarse) / 3), 1)

    def atoms(self, measure: Term, variable: Term, bound: Bound) -> list[tuple[Value, Value]]:
        key = self.key_of(measure, bound)
        if key is None or self.roles.points(measure) or sort_of_name(name_in(measure)).is_random:
            raise Unscreenable("a measure differs between instances")
        cell, kind = Cell(name_in(measure), key), sort_of(measure).kind
        if cell not in self.measures:
            others = sorted({part.name for part in self.roles.parts if sort_of_name(part.name).kind is kind})
            turn = (others.index(cell.name) + sum(key)) * (self.shape.variant % 2) if kind is Kind.FINITE else 0
            places = _FINITE_SETS[(self.shape.variant + turn) % len(_FINITE_SETS)]
            choices = [partial(self.choice, cell._replace(places=(place,))) for place in places]
            weights = [np.float64(1) if kind is Kind.FINITE else picked(MASSES, c("mass")) for c in choices]
            whole = sum(weights) if kind is Kind.PROBABILITY else 1
            dimensions = self.dimensions(sort_of(variable))
            points = [picked(REALS, c("", dimensions)) for c in choices] if dimensions else map(np.float64, places)
            self.measures[cell] = [(weight / whole, point) for weight, point in zip(weights, points, strict=True)]
        if any(
            np.ndim(point) != (2 + rank_of(variable) if rank_of(variable) else 0) for _, point in self.measures[cell]
        ):
            raise Unscreenable("the points of a measure have two sorts")
        return self.measures[cell]

    def _has_die(self, variable: Term, bound: Bound) -> bool:
        return variable.head == "Call" and Cell(name_in(variable), self.key_of(variable, bound) or ()) in self.laws

    def _by_coefficients(self, claim: Term, bound: Bound) -> Value | None:
        """A margin that is positive only if a hypothesis about an unknown function or set is true."""
        match claim.head, claim.args:
            case "Filtration", (fields,) if fields.body.head == "Call" and self.roles.indices(fields.body) == [
                fields.variable
            ]:
                return YES
            case "ConvexSet" | "Closed" | "Compact", (inside,) if self._unknown(inside, bound):
                return YES
            case head, (variable, _, *parameters) if head in ENDLESS_LAWS and self._has_die(variable.body, bound):
                self.is_sampled = True
                valid = DISTRIBUTIONS[head.removeprefix("Is")].conditions(tuple(parameters))
                return all_true(self.of(proposition_of(condition), bound) for condition in valid)
            case "ForAll", (Term(head="Le" | "Ge") as comparison, x) if optimum := _as_optimum(comparison, x):
                return self._by_coefficients(optimum, bound)
            case "Independent" | "IndependentFamily", _ if self.shape.is_fine:  # to check it would take too long
                return YES
            case "IsNorm", (size,) if self._unknown(size, bound):
                return YES
            case head, (function, *constant) if head in _OF_FAMILIES and (family := self._family(function, bound)):
                return family.has(head, self.of(constant[0], bound) if constant else np.float64(0))
            case "Subgradient", (slope, function, point) if family := self._family(function, bound):
                fits = compared(family.gradient(self._as_vector(point, bound)), "==", self._as_vector(slope, bound))
                return both(true_along(fits, -1), family.has("Convex", np.float64(0)))
            case "Minimises" | "Maximises", (point, ranged) if family := self._family(ranged, bound):
                (x,), _, condition = function_in(ranged)
                is_best = family.is_best_at(self._as_vector(point, bound), 1 if claim.head == "Minimises" else -1)
                return both(is_best, self.of(condition, {**bound, x.name: self.of(point, bound)}))
        return None

    def judged(self, claim: Term, bound: Bound, *, is_assumed: bool) -> Value:
        """A margin that is negative only if the claim is false, or if it `is_assumed` and cannot be seen to hold."""
        inner = partial(self.judged, is_assumed=is_assumed)
        if is_assumed and (margin := self._by_coefficients(claim, bound)) is not None:
            return margin
        match claim.head, claim.args:
            case "And", parts:
                return all_true(inner(part, bound) for part in parts)
            case "Or", parts:
                return any_true(inner(part, bound) for part in parts)
            case "Implies", (condition, consequence):
                return self.given(self.of(condition, bound), partial(inner, consequence, bound))
            case "AlmostSurely", (event, _):
                return self.always(inner(event.body, bound))
            case "ForAll", (body, variable):
                return (
                    self.always(inner(body, bound))
                    if sort_of(variable) == OUTCOME
                    else self._everywhere(claim, bound, inner)
                )
            case head, _ if head in PROPERTIES and head != "Compact":
                return inner(meaning_of(claim), bound)
            case head, _ if head in _QUANTIFYING:
                return inner(self.meaning(claim), bound)
        return self.of(claim, bound)

    def _everywhere(self, universal: Term, bound: Bound, judged: Callable[[Term, Bound], Value]) -> Value:
        body, variable = universal.args
        conditions, said = conditions_in(body)
        span = range_of(variable, conditions)
        if span.is_finite or span.is_whole or self.roles.runs_over_indices(variable, body):
            points = self.points(variable, conditions, bound, self.window)
            return all_true(self.given(margin, partial(judged, said, there)) for there, margin in points)
        self.is_sampled = True
        self._depth += 1
        try:
            return judged(body, {**bound, variable.name: self._samples(universal, bound)})
        finally:
            self._depth -= 1

    def _samples(self, universal: Term, bound: Bound) -> Value:
        """Along one further axis, which nested quantifiers share. Those of a set are moved into it."""
        variable = universal.variable
        dimensions = self.dimensions(sort_of(variable))
        choices = np.random.default_rng(self._depth).random((_SAMPLES, 1, 1, *dimensions))
        samples = picked(REALS, choices * 0.75) * _SCALES.reshape(-1, *[1] * (choices.ndim - 1))
        samples = np.clip(samples, -_FARTHEST, _FARTHEST)
        for condition in (c for clause in clauses_of(universal) for c in clause.conditions if len(dimensions) == 1):
            if condition.args[1:] == (variable,) and (
                cell := self._unknown(make("Lambda", condition, variable), bound)
            ):
                return self.region(cell, *dimensions).nearest(samples)
        return samples

    def verdicts(self, claim: Term, *, is_assumed: bool) -> Value:
        """One margin for each instance."""
        margin = as_array(self.judged(claim, {}, is_assumed=is_assumed))
        if margin.shape == (1, self.instances):
            return margin[0]
        if margin.size == 1:
            return np.full(self.instances, margin.item())
        return np.broadcast_to(true_along(margin, tuple(range(margin.ndim - 1))), self.instances)
