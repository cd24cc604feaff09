"""Random general formulas, and finite models that judge them with no help from the kernel."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, floor, isqrt, prod
from operator import eq, ge, gt, le, lt, ne

from flint import fmpq

from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.sorts import (
    CHANCE,
    MEASURES,
    OUTCOME,
    PROBABILITY,
    TRUTH,
    Kind,
    declared,
    sort_of_name,
)
from asymptotix.trusted.language.terms import make, number

_COMPARISONS = {"Eq": eq, "Ne": ne, "Lt": lt, "Le": le, "Gt": gt, "Ge": ge}
_NUMBERS = [Fraction(k) for k in (-2, -1, 0, 0, 1, 1, 2, 3)] + [Fraction(1, 2)]
_SCALE = 10**40


class Undefined(Exception):
    pass


class Unknown(Exception):
    """The model cannot tell."""


class Vector(tuple):
    def __add__(self, other):
        return Vector(a + b for a, b in zip(self, other, strict=True))

    def __mul__(self, scale):
        return Vector(a * scale for a in self)

    __rmul__ = __mul__


def _root(value):
    return Fraction(isqrt(value.numerator * value.denominator * _SCALE**2), value.denominator * _SCALE)


def _power(base, exponent):
    if (base == 0 and exponent < 0) or (base < 0 and exponent.denominator > 1):
        raise Undefined
    if exponent.denominator > 2 or abs(exponent) > 8:
        raise Unknown
    return _root(base) ** exponent.numerator if exponent.denominator == 2 else base**exponent


def _dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def _parts(proposition):
    return [p for arg in proposition.args for p in _parts(arg)] if proposition.head == "And" else [proposition]


_OPERATIONS = {
    "add": lambda first, *rest: sum(rest, first), "mul": lambda *factors: prod(factors), "pow": _power, "Abs": abs,
    "Max": max, "Min": min, "dot": _dot, "norm": lambda u: _root(_dot(u, u)),
}  # fmt: skip


class Model:
    """Each symbol gets its value at an argument when that is first asked for. Measures are on numbers."""

    def __init__(self, seed):
        self.random, self.tables = random.Random(seed), {}
        self.dimension = self.random.choice((1, 2))

    def _draw(self, sort):
        choice = self.random.choice
        if sort.kind in MEASURES:
            points = self.random.sample(sorted(set(_NUMBERS)), choice((1, 2, 2, 3)))
            weights = [Fraction(choice((1, 1, 2))) for _ in points]
            return [(w / (sum(weights) if sort == PROBABILITY else 1), x) for w, x in zip(weights, points, strict=True)]
        if sort.kind is Kind.VECTOR:
            return Vector(choice(_NUMBERS) for _ in range(self.dimension))
        return choice((True, False) if sort == TRUTH else _NUMBERS)

    def _lookup(self, name, *arguments):
        table = self.tables.setdefault(name, {})
        if arguments not in table:
            table[arguments] = self._draw(sort_of_name(name).result)
        return table[arguments]

    def _points(self, variable, condition, bound):
        """All values at which the condition can hold."""
        parts = _parts(condition)
        plain = [p for p in parts if len(p.args) == 2 and sum(arg.has(variable) for arg in p.args) == 1]
        measures = [p.args[0] for p in plain if p.head == "Carries" and p.args[1] == variable]
        lows, highs = ([p.args[k] for p in plain if p.head == "Le" and p.args[1 - k] == variable] for k in (0, 1))
        try:
            if sort_of_name(variable.name) == OUTCOME or measures:
                return [x for _, x in self.value(measures[0] if measures else CHANCE, bound)]
            if make("Whole", variable) in parts and lows and highs:
                return self._integers(ceil(self.value(lows[0], bound)), floor(self.value(highs[0], bound)))
        except Undefined:
            return []
        raise Unknown

    def _integers(self, first, last):
        if first != int(first) or last != int(last) or last - first > 9:
            raise Unknown
        return [Fraction(k) for k in range(int(first), int(last) + 1)]

    def value(self, term, bound):
        head, args = term.head, term.args
        if head == "number":
            return Fraction(int(term.value.p), int(term.value.q))
        if head == "symbol":
            return bound[term.name] if term.name in bound else self._lookup(term.name)
        if head == "Call":
            return self._lookup(args[0].name, *(self.value(arg, bound) for arg in args[1:]))
        if head == "Indicator":
            return Fraction(self.truth(args[0], bound))
        if head == "basis":
            return Vector(Fraction(self.value(args[0], bound) == k + 1) for k in range(self.dimension))
        if head in _OPERATIONS:
            return _OPERATIONS[head](*(self.value(arg, bound) for arg in args))
        if head in ("Sup", "Inf"):
            (body, condition), variable = args[0].args, args[1]
            places = [{**bound, variable.name: x} for x in self._points(variable, condition, bound)]
            if not (values := [self.value(body, at) for at in places if self.truth(condition, at)]):
                raise Undefined
            return max(values) if head == "Sup" else min(values)
        if head not in ("Sum", "Product", "Mean"):
            raise Unknown
        outer = [self.value(arg, bound) for arg in args[2:]]
        atoms = outer[0] if head == "Mean" else [(1, k) for k in self._integers(*outer)]
        terms = [weight * self.value(args[0], {**bound, args[1].name: x}) for weight, x in atoms]
        if head == "Product" or terms:
            return prod(terms, start=Fraction(1)) if head == "Product" else sum(terms[1:], terms[0])
        return Vector([0] * self.dimension) if sort_of(term).spaces else Fraction(0)

    def truth(self, claim, bound):
        head, args = claim.head, claim.args
        if head in ("And", "Or"):
            return (all if head == "And" else any)(self.truth(arg, bound) for arg in args)
        if head in ("Not", "Implies"):
            return not self.truth(args[0], bound) or (head == "Implies" and self.truth(args[1], bound))
        if head == "ForAll":
            points = self._points(args[1], args[0].args[0] if args[0].head == "Implies" else claim, bound)
            return all(self.truth(args[0], {**bound, args[1].name: x}) for x in points)
        try:
            if head == "Independent":
                return self._is_independent(args[0], bound)
            if head in ("symbol", "Call"):
                return self.value(claim, bound)
            return self._relates(head, *(self.value(arg, bound) for arg in args))
        except Undefined:
            return False

    def _relates(self, head, left, right=None, *_):
        if head in ("Whole", "NotWhole"):
            return (left.denominator == 1) == (head == "Whole")
        if head in ("Carries", "Dimension"):
            return left == self.dimension if head == "Dimension" else any(x == right for _, x in left)
        gaps = left + right * -1 if isinstance(left, Vector) else [left - right]
        return all(_COMPARISONS[head](gap if abs(gap) ** 4 * _SCALE > 1 else 0, 0) for gap in gaps)  # roots are rounded

    def _is_independent(self, function, bound):
        members, outcome = function.args[0].args, function.args[1].name
        joint, marginals = Counter(), [Counter() for _ in members]
        for weight, x in self._lookup(CHANCE.name):
            joint[key := tuple(self.value(member, {**bound, outcome: x}) for member in members)] += weight
            for marginal, value in zip(marginals, key, strict=True):
                marginal[value] += weight
        return all(joint[key] == prod(map(Counter.get, marginals, key)) for key in product(*marginals))

    def judge(self, sequent):
        """None if the hypotheses fail, or if the model cannot tell."""
        try:
            is_met = all(self.truth(hypothesis, {}) for hypothesis in sequent.hypotheses)
            return self.truth(sequent.conclusion, {}) if is_met else None
        except Unknown:
            return None

    def as_values(self, names):
        """The model as the kernel takes an instance."""
        values = {}
        for name in sorted(names):
            parameters = sort_of_name(name).parameters
            self._lookup(name, *(Vector([0] * self.dimension) if sort.spaces else 0 for sort in parameters))
            rows = [(_term(Vector(_flat(key))), _term(value)) for key, value in self.tables[name].items()]
            values[name] = make("Table", *_flat(rows)) if parameters else rows[0][1]
            for place, sort in reversed(list(enumerate(parameters))):
                values[name] = make("Lambda", values[name], declared(sort, f"a{place}"))
        return values


def _flat(items):
    return [part for item in items for part in (item if isinstance(item, tuple) else (item,))]


def _term(value):
    if isinstance(value, bool):
        return make("Eq" if value else "Lt", 0, 0)
    if isinstance(value, list | Vector):
        return make("Atoms" if isinstance(value, list) else "Tuple", *map(_term, _flat(value)))
    return number(fmpq(value.numerator, value.denominator))


# In the names of `general.LET`. So few variables make free and bound ones meet often.
GRAMMAR = {
    "variable": ["x", "i", "n"],
    "end": ["0", "1", "2", "{variable}", "{variable} + 1"],
    "range": ["({variable}, {end}, {end})"],
    "domain": ["{range}", "({variable}, mu)", "({variable}, kappa({variable}))"],
    "number": [
        "{variable}", "{variable}", "{end}", "X", "f({variable})", "({number} + {number})", "({number} - {number})",
        "{number}*{number}", "1/({number})", "({number})**2", "Abs({number})", "Max({number}, {number})", "f({number})",
        "h({number}, {number})", "Z({number})", "Indicator({truth})", "{total}", "{total}", "{extreme}",
        "Product({number}, {range})", "dot({vector}, {vector})",
    ],
    "total": ["Sum({number}, {range})", "E({number})", "E(Y*{number})", "Integral({number}, ({variable}, kappa(x)))"],
    "extreme": ["Sup({number}, {domain})", "Inf({number}, {domain})"],
    "vector": ["u", "v", "z({number})", "({vector} + {number}*{vector})", "E(X*{vector})"],
    "comparison": [
        "{number} >= 0", "{number} <= {number}", "{number} < {number}", "{number} == {number}", "{number} != {number}",
        "{number} in Integers",
    ],
    "truth": [
        "A", "x > 0", "{comparison}", "{comparison}", "{comparison}", "{number} in L", "{number} not in L",
        "Defined({number})", "{vector} != {vector}", "not {truth}", "({truth} and {truth})", "({truth} or {truth})",
        "Implies({truth}, {truth})", "{universal}", "Exists({truth}, {domain})", "Independent(X, {number})",
    ],
    "universal": ["ForAll({truth}, {domain})"],
}  # fmt: skip
_SIMPLEST = {"number": 5, "vector": 2, "truth": 2}


def drawn(rng, template, depth=3, grammar=GRAMMAR, simplest=_SIMPLEST):
    """The template, with each `{kind}` replaced by random text of that kind. The `simplest` few of a kind end it."""

    class Filler:
        def __getitem__(self, kind):
            options = grammar[kind][: None if depth > 0 else simplest.get(kind)]
            return drawn(rng, rng.choice(options), depth - 1, grammar, simplest)

    return template.format_map(Filler())
