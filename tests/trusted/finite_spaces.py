"""Random finite probability spaces with null outcomes and a filtration, which share no code with the kernel.

A conditional mean has an arbitrary value on a null block. Integers run from 0 to 3, and tilts over a grid.
"""

import math
import operator
import random
from itertools import product

from asymptotix.trusted.language.sorts import FIELD, OUTCOME, TRUTH, plain_name, sort_of_name

OUTCOMES = range(8)
_GRID = (-2, -1, 0, 1, 2, 3)
_NEAR = 1e-9
_COMPARING = {
    "Eq": lambda a, b: abs(a - b) < _NEAR, "Ne": lambda a, b: abs(a - b) >= _NEAR, "Le": lambda a, b: a <= b + _NEAR,
    "Ge": lambda a, b: a >= b - _NEAR, "Lt": lambda a, b: a < b - _NEAR, "Gt": lambda a, b: a > b + _NEAR,
}  # fmt: skip
_FUNCTIONS = {
    "add": lambda *parts: sum(parts), "mul": lambda *parts: math.prod(parts), "pow": operator.pow, "exp": math.exp,
    "Abs": abs, "Indicator": int, "Not": operator.not_, "Whole": lambda x: x == int(x), "Tuple": lambda *parts: parts,
    **_COMPARING,
}  # fmt: skip


class FiniteSpace:
    """An outcome is three independent bits, of which `F(t)` knows the first t. A sure bit makes outcomes null."""

    def __init__(self, seed):
        self.seed, self._tables = seed, {}
        chances = random.Random(seed).choices((0, 0.25, 0.5, 0.5), k=3)
        self.weights = [math.prod(p if o >> k & 1 else 1 - p for k, p in enumerate(chances)) for o in OUTCOMES]

    def _drawn(self, name, *indices):
        """A function of some bits, and perhaps another on the null outcomes."""
        if (key := (name, *indices)) not in self._tables:
            draw, sort = random.Random(f"{self.seed} {plain_name(name)} {indices}"), sort_of_name(name)
            mask = draw.choice((0, 1, 1, 2, 3, 3, 4, 7))
            values = draw.choices((True, False) if sort.result == TRUTH else draw.choice(((-1, 1), (0, 1, 2))), k=8)
            table = [values[o & mask] for o in OUTCOMES]
            if sort.result == FIELD:
                table = [o & (2 ** max(int(indices[0]), 0) - 1 if indices else mask) for o in OUTCOMES]
            elif draw.random() < 0.3:
                table = [
                    value if weight else draw.choice([*values, -2])
                    for value, weight in zip(table, self.weights, strict=True)
                ]
            self._tables[key] = table if sort.is_random or sort.result == FIELD else values[0]
        return self._tables[key]

    def _column(self, body, variable, at):
        return [self.value(body, at | {variable.name: o}) for o in OUTCOMES]

    def _members(self, function, at):
        """The column of each member of a list or of a family."""
        body, variable = function.args
        if body.head == "Lambda":
            (member, inside), outcome = body.body.args, body.variable
            places = (at | {variable.name: i} for i in _GRID)
            return [self._column(member, outcome, place) for place in places if self.value(inside, place)]
        columns = (self._column(member, variable, at) for member in body.args)
        return [column[0] if isinstance(column[0], list) else column for column in columns]

    def _chance(self, holds):
        return sum(weight for weight, is_true in zip(self.weights, holds, strict=True) if is_true)

    def _are_independent(self, columns):
        for key in product(*map(set, columns)):
            apart = math.prod(self._chance(v == own for v in column) for own, column in zip(key, columns, strict=True))
            if abs(self._chance(row == key for row in zip(*columns, strict=True)) - apart) > _NEAR:
                return False
        return True

    def _given(self, column, blocks, outcome):
        inside = [block == blocks[outcome] for block in blocks]
        total = sum(w * value for w, value, is_in in zip(self.weights, column, inside, strict=True) if is_in)
        return total / mass if (mass := self._chance(inside)) else 17

    def value(self, term, at):
        args = term.args
        match term.head:
            case "number":
                return float(term.value.p) / float(term.value.q)
            case "symbol":
                return at[term.name] if term.name in at else self._drawn(term.name)
            case "Call":
                values = [self.value(arg, at) for arg in args[1:]]
                is_random = sort_of_name(args[0].name).is_random
                return (
                    self._drawn(args[0].name, *values[:-1])[values[-1]]
                    if is_random
                    else self._drawn(args[0].name, *values)
                )
            case "And" | "Or":
                return (all if term.head == "And" else any)(self.value(arg, at) for arg in args)
            case "Implies":
                return not self.value(args[0], at) or self.value(args[1], at)
            case "ForAll":
                points = OUTCOMES if sort_of_name(term.variable.name) == OUTCOME else _GRID
                return all(self.value(term.body, at | {term.variable.name: point}) for point in points)
            case "Sum":
                first, last = (int(self.value(end, at)) for end in term.ends)
                return sum(self.value(term.body, at | {term.variable.name: i}) for i in range(first, last + 1))
            case "Mean":
                return sum(map(operator.mul, self.weights, self._column(term.body, term.variable, at)))
            case "MeanGiven":
                key = term.args[:2], tuple(at.get(name) for name in sorted(args[0].free | args[1].free))
                if key not in self._tables:
                    self._tables[key] = self._column(*args[0].args, at), self.value(args[1], at)
                return self._given(*self._tables[key], self.value(args[3], at))
            case "AlmostSurely":
                return self._chance(self._column(*args[0].args, at)) > 1 - _NEAR
            case "Generated" | "History":
                columns = self._members(args[0], at)
                return [tuple(column[o] for column in columns) for o in OUTCOMES]
            case "Measurable":
                blocks = self.value(args[1], at)
                pairs = (set(zip(blocks, column, strict=True)) for column in self._members(args[0], at))
                return all(len(each) == len(set(blocks)) for each in pairs)
            case "Independent" | "IndependentFamily":
                return self._are_independent(self._members(args[0], at))
        return _FUNCTIONS[term.head](*(self.value(arg, at) for arg in args))


def verdicts(conclusion, hypotheses, count=360):
    """The truth of the conclusion in each seeded space in which the hypotheses hold."""
    spaces = map(FiniteSpace, range(count))
    return [space.value(conclusion, {}) for space in spaces if all(space.value(each, {}) for each in hypotheses)]
