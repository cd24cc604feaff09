"""Whether a general proposition is true in a finite instance: one with explicit functions, few outcomes and few
dimensions.

A function's value is a `Lambda`, whose body may be a `Table` of keys and values; other keys have the first value.
A measure's value is `Atoms`, its weights and points in turn, and a vector's is a `Tuple` of coordinates.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import prod

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose, truth_of
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.analysis.language import alternatives
from asymptotix.trusted.kernel.definitions import meaning_of
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.propositions import TRUE, conjuncts, fresh_like, needs, relation_of
from asymptotix.trusted.language.sorts import (
    CHANCE,
    OUTCOME,
    PROBABILITY,
    PROPERTIES,
    REAL,
    TRUTH,
    VECTOR,
    is_concrete,
    parameters_of,
    signature_of,
    sort_of,
)
from asymptotix.trusted.language.terms import (
    BINDERS,
    HALF,
    ONE,
    ZERO,
    Term,
    add,
    make,
    mul,
    number,
    split_coefficient,
    substitute,
    symbol,
)

MAX_RANGE = 12
MAX_WORK = 200_000
_BITS = 128
_SAMPLES = (ONE, ZERO, -ONE, HALF, 2 * ONE, -2 * ONE)
_FEW_SAMPLES = 3
_CONTINUOUS = ("add", "mul", "Abs", "Min", "Max", "exp", "sin", "cos")
_FAR = number(10**6)

Scalars = tuple[Term, ...]  # one for a number or an outcome, and the coordinates of a vector
Bindings = Mapping[str, Scalars]


class NoValue(NoAnswer):
    """The term is certainly undefined."""


def _rational(term: Term) -> fmpq:
    value = term.value if term.value is not None else enclose(term, _BITS)
    if not isinstance(value, fmpq):
        raise NoAnswer(f"{term} is not plainly rational")
    return value


def _is_continuous(term: Term) -> bool:
    """Whether a scalar term is plainly defined and continuous everywhere. A root is so if it is a norm."""
    if term.head == "pow":
        base, exponent = term.args
        is_norm = exponent == HALF and all(map(_is_square, base.summands))
        return (is_norm or (exponent.integer or 0) > 0) and _is_continuous(base)
    return not term.args or (term.head in _CONTINUOUS and all(map(_is_continuous, term.args)))


def _is_square(term: Term) -> bool:
    coefficient, factors = split_coefficient(term)
    return coefficient >= 0 and all(factors.count(factor) % 2 == 0 for factor in factors)


def _every(truths: Iterator[bool | None], *, unless: bool = False) -> bool | None:
    """Conjunction in three values; or disjunction, with `unless` true."""
    result: bool | None = not unless
    for truth in truths:
        if truth is unless:
            return unless
        result = None if truth is None else result
    return result


class Instance:
    """True and false are certain, for all that the context allows, and None is neither.

    With no context, a quantifier over an infinite range is judged by samples alone, which only a search may accept.
    """

    def __init__(self, dimension: int, values: Mapping[str, Term], context: Context | None) -> None:
        if not 1 <= dimension <= MAX_RANGE:
            raise NoAnswer("the dimension is out of range")
        self.dimension, self.values, self.context = dimension, values, context
        self.work, self._unknowns, self._is_sampling = 0, 0, False
        self.rows_seen: set[tuple[str, Term]] = set()
        for name, value in values.items():
            parameters, body = parameters_of(value)
            if value.free or signature_of(name)[1:] != "".join(map(sort_of, parameters)):
                raise NoAnswer(f"{value} cannot be the value of {name}")
            for entry in body.args[1::2] if body.head == "Table" else (body,):
                self._require_sort(entry, signature_of(name)[0])

    def _require_sort(self, entry: Term, sort: str) -> None:
        """The entry has a value of the sort, whatever its variables are."""
        if entry.head == "Atoms":
            weights = [_rational(weight) for weight in entry.args[::2]]
            fits = sort in "mp" and min(weights) > 0 and (sort != PROBABILITY or sum(weights) == 1)
            fits &= len(entry.args) == 2 * len(weights) and not entry.free
            for point in entry.args[1::2]:
                self._require_sort(point, VECTOR if point.head == "Tuple" else REAL)
        elif entry.head == "Tuple":
            fits = sort == VECTOR and len(entry.args) == self.dimension
            for coordinate in entry.args:
                self._require_sort(coordinate, REAL)
        else:
            fits = sort_of(entry) == sort and (sort == TRUTH or not needs(entry) or enclose(entry, _BITS) is not None)
        if not fits:
            raise NoAnswer(f"{entry} is not a total value of the right sort")

    def _entry(self, term: Term, bound: Bindings) -> tuple[Term, Bindings]:
        """What a declared name or a call stands for, with the values of its variables."""
        name, *args = term.args or (term,)
        if name.name not in self.values:
            raise NoAnswer(f"{name} has no value")
        parameters, body = parameters_of(self.values[name.name])
        given = [self._defined(arg, bound) for arg in args]
        if body.head == "Table":
            key = make("Tuple", *(_rational(coordinate) for value in given for coordinate in value))
            self.rows_seen.add((name.name, key))
            body = dict(zip(body.args[::2], body.args[1::2], strict=True)).get(key, body.args[1])
        return body, {parameter.name: value for parameter, value in zip(parameters, given, strict=True)}

    def _atoms(self, measure: Term, variable: Term, bound: Bindings) -> list[tuple[Term, Scalars]]:
        atoms = self._entry(measure, bound)[0].args
        if any((point.head == "Tuple") != (sort_of(variable) == VECTOR) for point in atoms[1::2]):
            raise NoAnswer("the points of the measure are of another sort")
        if sort_of(variable) == OUTCOME and measure != CHANCE:
            raise NoAnswer("the outcomes are the points of one measure")
        return [(weight, self.of(point, {})) for weight, point in zip(atoms[::2], atoms[1::2], strict=True)]

    def _holds(self, *relations: Relation) -> bool:
        for relation in relations:
            truth = None if relation.free else truth_of(relation, _BITS)
            if not (truth if truth is not None else (self.context or Context()).holds(relation)):
                return False
        return True

    def _defined(self, term: Term, bound: Bindings) -> Scalars:
        values = self.of(term, bound)
        if not self._holds(*(Relation(value, "<=", value) for value in values if needs(value))):
            raise NoAnswer(f"{term} may be undefined")
        return values

    def of(self, term: Term, bound: Bindings) -> Scalars:
        """Scalar terms that are defined exactly where the term is, and equal to it there."""
        head, args = term.head, term.args
        self.work += 1
        if self.work > MAX_WORK:
            raise NoAnswer("the instance is too large")
        if head in ("symbol", "Call"):
            return bound[term.name] if term.name in bound else self.of(*self._entry(term, bound))
        if not args:
            return (term,)
        if head == "Indicator":
            if (truth := self.truth(args[0], bound)) is None:
                raise NoAnswer(f"cannot decide {args[0]}")
            return (ONE if truth else ZERO,)
        if head in (*BINDERS, "Mean", "Sup", "Inf"):
            return self._binder(term, bound)
        parts = [self.of(arg, bound) for arg in args]
        if head == "Tuple":
            return tuple(part[0] for part in parts)
        if head in ("dot", "norm"):
            total = add(*(a * b for a, b in zip(parts[0], parts[-1], strict=True)))
            return (total if head == "dot" else total**HALF,)
        if head == "basis":
            return tuple(ONE if _rational(parts[0][0]) == k + 1 else ZERO for k in range(self.dimension))
        values = tuple(make(head, *(part[k % len(part)] for part in parts)) for k in range(max(map(len, parts))))
        record = FUNCTIONS.get((values[0].head, len(values[0].args))) if needs(*values) else None
        if record is not None and any(self._holds(*case) for case in alternatives(record.without_value, values[0])):
            raise NoValue(f"{term} is undefined")
        return values

    def _binder(self, term: Term, bound: Bindings) -> Scalars:
        head, (body, variable, *outer) = term.head, term.args
        if head in ("Sup", "Inf"):
            points = self._finite_range(variable, body.args[1], bound)
            inside = [self.of(make("Indicator", body.args[1]), there) for there in points or ()]
            values = [
                self.of(body.args[0], there)[0] for there, i in zip(points or (), inside, strict=True) if i == (ONE,)
            ]
            if not values:
                raise NoAnswer(f"cannot evaluate {term}")
            while values[1:]:
                values.append(make("Max" if head == "Sup" else "Min", values.pop(), values.pop()))
            return (values[0],)
        if head == "Mean":
            atoms = self._atoms(outer[0], variable, bound)
        elif head in ("Sum", "Product") and (ends := self._whole_range(outer, bound)) is not None:
            atoms = [(ONE, (number(k),)) for k in ends]
        elif is_concrete(term):
            return (substitute(term, {name: self.of(symbol(name), bound)[0] for name in term.free}),)
        else:
            raise NoAnswer(f"cannot evaluate {term}")
        terms = [[weight * value for value in self.of(body, {**bound, variable.name: x})] for weight, x in atoms]
        width = self.dimension if sort_of(term) == VECTOR else 1
        return tuple((mul if head == "Product" else add)(*(values[k] for values in terms)) for k in range(width))

    def _whole_range(self, ends: list[Term], bound: Bindings) -> range | None:
        with suppress(NoAnswer):
            first, last = (_rational(self.of(end, bound)[0]) for end in ends)
            if first.q == last.q == 1 and last - first < MAX_RANGE:
                return range(int(first), int(last) + 1)
        return None

    def _finite_range(self, variable: Term, condition: Term, bound: Bindings) -> list[Bindings] | None:
        """Values of the variable that include all those at which the condition is true."""
        parts, points = conjuncts(condition), None
        free = [p for p in parts if p.head in ("Le", "Carries") and sum(arg.has(variable) for arg in p.args) == 1]
        measures = [CHANCE] * (sort_of(variable) == OUTCOME)
        measures += [p.args[0] for p in free if p.head == "Carries" and p.args[1] == variable]
        lows, highs = ([p.args[k] for p in free if p.head == "Le" and p.args[1 - k] == variable] for k in (0, 1))
        if measures:
            points = [point for _, point in self._atoms(measures[0], variable, bound)]
        elif make("Whole", variable) in parts and lows and highs:
            ends = self._whole_range([lows[0], highs[0]], bound)
            points = None if ends is None else [(number(k),) for k in ends]
        return None if points is None else [{**bound, variable.name: point} for point in points]

    def truth(self, claim: Term, bound: Bindings) -> bool | None:
        head, args = claim.head, claim.args
        if head == "Not":
            return None if (truth := self.truth(args[0], bound)) is None else not truth
        if head in ("And", "Or", "Implies"):
            parts = (make("Not", arg) if head == "Implies" and not k else arg for k, arg in enumerate(args))
            return _every((self.truth(part, bound) for part in parts), unless=head != "And")
        try:
            return self._universal(claim, bound) if head == "ForAll" else self._atomic(claim, bound)
        except NoValue:
            return False if relation_of(claim) else None
        except NoAnswer:
            return None

    def _atomic(self, claim: Term, bound: Bindings) -> bool | None:
        head, args = claim.head, claim.args
        if relation := relation_of(claim):
            pairs = zip(self.of(relation.left, bound), self.of(relation.right, bound), strict=True)
            scalars = (Relation(left, relation.op, right) for left, right in pairs)
            return _every(True if self._holds(r) else False if self._holds(r.opposite()) else None for r in scalars)
        if head in ("symbol", "Call"):
            return self.truth(*self._entry(claim, bound))
        if head == "Dimension":
            return _rational(self.of(args[0], bound)[0]) == self.dimension
        if head == "Carries":
            point = list(map(_rational, self.of(args[1], bound)))
            return any(list(map(_rational, atom)) == point for _, atom in self._atoms(args[0], args[1], bound))
        if head == "Compact":
            return self._is_compact(args[0], bound) or None
        if head in PROPERTIES:
            return self.truth(meaning_of(claim), bound)
        return self._is_independent(claim, bound) if head.startswith("Independent") else None

    def _is_compact(self, function: Term, bound: Bindings) -> bool:
        """True only if the set lies in a cube, and is given by weak inequalities between continuous functions."""
        variables, pair = parameters_of(function)
        coordinates: list[Term] = []
        for variable in variables:
            bound = {**bound, variable.name: self._unknown(variable)}
            coordinates += bound[variable.name]
        relations = list(self._closed_conditions(pair.args[1], bound))
        inside = (self.context or Context()).assuming(*relations)
        return all(inside.holds(Relation(x**2, "<=", _FAR**2)) for x in coordinates)

    def _closed_conditions(self, claim: Term, bound: Bindings) -> Iterator[Relation]:
        """Scalar relations that together say just what the claim does, and each of which holds on a closed set."""
        for part in conjuncts(claim):
            if part.head == "Call":
                yield from self._closed_conditions(*self._entry(part, bound))
            elif (relation := relation_of(part)) and relation.op in ("<=", ">=", "=="):
                for left, right in zip(self.of(relation.left, bound), self.of(relation.right, bound), strict=True):
                    if not (_is_continuous(left) and _is_continuous(right)):
                        raise NoAnswer("the set may not be closed")
                    yield Relation(left, relation.op, right)
            else:
                raise NoAnswer("the set may not be closed")

    def _unknown(self, variable: Term) -> Scalars:
        """New symbols for the coordinates of a variable."""
        self._unknowns += 1
        width = self.dimension if sort_of(variable) == VECTOR else 1
        return fresh_like([symbol(f"x{self._unknowns}")] * width, ())

    def _is_independent(self, claim: Term, bound: Bindings) -> bool | None:
        (*index, outcome), body = parameters_of(claim.args[0])
        members = [(member, bound) for member in body.args]
        if index:
            if (points := self._finite_range(index[0], body.args[1], bound)) is None:
                return None
            once = {_rational(at[index[0].name][0]): at for at in points}.values()  # two atoms may be at one point
            members = [(body.args[0], at) for at in once if self.of(make("Indicator", body.args[1]), at) == (ONE,)]
        joint: dict[tuple[tuple[fmpq, ...], ...], fmpq] = {}
        for weight, point in self._atoms(claim.args[1], outcome, bound):
            key = tuple(tuple(map(_rational, self.of(member, {**at, outcome.name: point}))) for member, at in members)
            joint[key] = joint.get(key, 0) + _rational(weight)
        # The products of the marginals add up to 1 over all keys, so none is left for a key that does not occur.
        return all(
            mass == prod(sum(m for other, m in joint.items() if other[k] == key[k]) for k in range(len(key)))
            for key, mass in joint.items()
        )

    def _universal(self, claim: Term, bound: Bindings) -> bool | None:
        body, variable = claim.args
        points = self._finite_range(variable, body.args[0] if body.head == "Implies" else TRUE, bound)
        if points is not None:
            return _every(self.truth(body, there) for there in points)
        width = self.dimension if sort_of(variable) == VECTOR else 1
        if not any(value.free for values in bound.values() for value in values):
            count = _FEW_SAMPLES if body.head == "ForAll" else len(_SAMPLES)
            samples = [tuple(_SAMPLES[(k + j * j * k + j) % len(_SAMPLES)] for j in range(width)) for k in range(count)]
            is_inner, self._is_sampling = self._is_sampling, True
            try:
                sampled = _every(self.truth(body, {**bound, variable.name: point}) for point in samples)
            finally:
                self._is_sampling = is_inner
            if self.context is None or sampled is False:
                return sampled
        if self._is_sampling:  # the outermost quantifier makes the one attempt at a proof
            return None
        return self._given(body, {**bound, variable.name: self._unknown(variable)}) or None

    def _given(self, claim: Term, bound: Bindings) -> bool | None:
        """True only if the claim is, which for an implication is shown with its comparisons assumed."""
        if claim.head != "Implies" or self.context is None:
            return self.truth(claim, bound)
        outer = self.context
        try:
            self.context = outer.assuming(*self._comparisons(claim.args[0], bound))
            return self.truth(claim, bound)
        finally:
            self.context = outer

    def _comparisons(self, claim: Term, bound: Bindings) -> Iterator[Relation]:
        """Scalar relations that hold wherever the claim does."""
        for part in conjuncts(claim):
            with suppress(NoAnswer):
                if (relation := relation_of(part)) and sort_of(relation.left) == REAL:
                    yield Relation(self.of(relation.left, bound)[0], relation.op, self.of(relation.right, bound)[0])
                elif part.head == "Call":
                    yield from self._comparisons(*self._entry(part, bound))
