"""Seeded values for the symbols of a formula whose spaces have the sizes m, n and k."""

import random
from itertools import product

from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    bound_by,
    compare,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    FIELD,
    MEASURES,
    REAL,
    TRUTH,
    Kind,
    declared,
    sort_of_name,
)
from asymptotix.trusted.language.terms import HALF, ONE, add, make, number

# No finite instance can tell whether their hypotheses hold. They have a test of their own.
LAWS_OF_SLOPES = (
    "convex_tangent", "concave_tangent", "strong_tangent", "descent", "first_order", "obtuse_angle", "nearest_point",
    "dual_norm", "duality", "stationary_point", "composite_optimality", "quadratic_growth", "gradient_by_gap",
    "smoothness_constant", "ordered_constants", "cocoercivity", "interpolation", "bounded_gradient",
    "bounded_subgradient", "strong_subgradient", "along_segment", "along_smooth_segment",
)  # fmt: skip
LAWS_OF_INFINITE_FAMILIES = ("known_tilt", "increasing_union")  # judged with the rules of conditioning
OUTCOMES = 3
_ENTRIES = [number(k) for k in (-1, 0, 1, 1, 2, 3)] + [HALF]


class Values:
    """Explicit values that often meet hypotheses: symmetric matrices, points of the simplex, smooth functions."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.sizes = {name: self.random.choice((1, 2, 2)) for name in "mnk"}

    def _numbers(self, count):
        return self.random.choices(_ENTRIES, k=count)

    def _matrix(self, rows, columns):
        grid = [self._numbers(columns) for _ in range(rows)]
        if rows == columns and self.random.random() < 0.7:
            shift = self.random.choice((0, 0, 3))
            grid = [[grid[min(i, j)][max(i, j)] + (shift if i == j else 0) for j in range(rows)] for i in range(rows)]
            if self.random.random() < 0.5:
                grid = [[grid[i][j] if i == j else number(0) for j in range(rows)] for i in range(rows)]
        return [entry for row in grid for entry in row]

    def _plain(self, sort):
        widths = [self.sizes[space.size.name] for space in sort.spaces]
        if sort.kind in MEASURES:
            points = self.random.sample(range(4), 2)
            points = [make("Tuple", x, *self._numbers(widths[0] - 1)) if widths else x for x in points]
            return make("Atoms", *(part for x in points for part in (ONE if sort.kind is Kind.FINITE else HALF, x)))
        if sort == FIELD:
            return make("Tuple", *self.random.choices((0, 1), k=OUTCOMES))
        if sort == TRUTH:
            return self.random.choice((TRUE, TRUE, FALSE))
        if sort.kind is Kind.MATRIX:
            return make("Tuple", *self._matrix(*widths))
        if sort.kind is Kind.VECTOR:
            masses = self.random.choices((1, 1, 2), k=widths[0])
            is_distribution = self.random.random() < 0.6
            return make(
                "Tuple", *(number(k) / sum(masses) for k in masses) if is_distribution else self._numbers(*widths)
            )
        return self.random.choice(_ENTRIES)

    def of(self, name):
        sort = sort_of_name(name)
        if name == CHANCE.name:
            return make("Atoms", HALF, 0, HALF / 2, 1, HALF / 2, 2)
        if not sort.parameters:
            return number(self.sizes[name]) if name in self.sizes else self._plain(sort)
        variables = [declared(parameter, f"x{place}") for place, parameter in enumerate(sort.parameters)]
        if sort.is_random or sort.result not in (REAL, TRUTH):
            keys = product(range(OUTCOMES), repeat=len(variables))
            body = make("Table", *(part for key in keys for part in (make("Tuple", *key), self._plain(sort.result))))
        else:
            squares = add(*((x - 1) ** 2 if sort_of_name(x.name) == REAL else make("dot", x, x) for x in variables))
            body = compare(squares, "<=", 1) if sort.result == TRUTH else self.random.choice(_ENTRIES) * squares + 1
        return bound_by("Lambda", variables, body)
