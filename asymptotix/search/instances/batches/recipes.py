"""How to draw each symbol of a claim so that the hypotheses hold by construction.

Each clause becomes a demand on one symbol or call in it: a value that an equation gives, a bound, a shape. A demand is
a guess, such as that a factor is positive. Every instance is checked against the hypotheses all the same.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from asymptotix.search.instances.batches.clauses import Clause, ascending, offset_from
from asymptotix.search.instances.batches.roles import Roles, name_in
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    compare,
    conjuncts,
    has_outcome,
    negation,
    proposition_of,
    put,
    zero,
)
from asymptotix.trusted.language.sorts import FIELD, LINEAR, REAL, Kind, parameters_of, sort_of_name
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, at, make, mul, split_coefficient


class Need(IntEnum):
    """After each stand the terms that a demand of its kind has."""

    EQUAL = auto()  # the value
    ABOVE = auto()  # a bound; of a matrix, in the semidefinite order
    BELOW = auto()
    WHOLE = auto()
    AMONG = auto()  # the values
    CARRIED = auto()  # a finite set
    BALL = auto()  # the centre and the radius
    SPHERE = auto()
    MEMBER = auto()  # the call of a set
    SIMPLEX = auto()
    ONES = auto()
    SYMMETRIC = auto()
    PROJECTOR = auto()
    ORTHOGONAL = auto()
    TOTAL = auto()  # a sum of the subject, and its value
    SOLVED = auto()  # the two sides of an equation that may be linear in the subject
    CELL = auto()  # all the events of a partition
    KNOWN = auto()  # a σ-algebra
    INDEPENDENT = auto()
    IDENTICAL = auto()
    LAW = auto()  # the proposition
    MEAN = auto()  # the value, and the σ-algebra if it is given one
    SPREAD = auto()  # the variance
    WHITE = auto()  # the variance of each coordinate, where those are uncorrelated
    PROPERTY = auto()  # the proposition, of a function
    LEAST_AT = auto()  # a point
    GREATEST_AT = auto()


class Demand(NamedTuple):
    need: Need
    subject: Term  # a symbol or a call, or a coordinate or an entry of one
    terms: tuple[Term, ...]
    clause: Clause
    is_strict: bool = False


_PARTS = ("Coordinate", "Entry")
_SHAPES = {"Whole": Need.WHOLE, "InSimplex": Need.SIMPLEX, "Symmetric": Need.SYMMETRIC}
_PROPERTIES = (
    "Convex", "Concave", "StronglyConvex", "Increasing", "Decreasing", "Lipschitz", "Bounded", "Smooth",
    "Differentiable", "IsNorm", "Filtration",
)  # fmt: skip
_MULTILINEAR = ("mul", "dot", "Apply", "MatMul", "Outer")
_INVERSES = {"exp": "log", "log": "exp"}


def whole_of(subject: Term) -> tuple[Term, tuple[Term, ...]]:
    """The symbol or call, and the places of the coordinate or entry that is meant."""
    whole, *places = subject.args if subject.head in _PARTS else (subject,)
    return whole, tuple(places)


def function_in(function: Term) -> tuple[tuple[Term, ...], Term, Term]:
    """The variables of a `Lambda`, its value, and the condition for its domain."""
    variables, body = parameters_of(function)
    value, condition = body.args if body.head == "Tuple" else (body, TRUE)
    return variables, value, condition


def _isolated(side: Term, other: Term, is_below: bool = True) -> Iterator[tuple[Term, Term, bool]]:
    """Each part that can stand alone in `side <= other`: with the other side then, and whether the part is below it."""
    yield side, other, is_below
    for place, part in enumerate(side.args if side.head in ("add", "mul") else ()):
        rest = (*side.args[:place], *side.args[place + 1 :])
        if side.head == "add":
            yield from _isolated(part, other - add(*rest), is_below)
        elif part.value is None and all(sort_of(factor) == REAL for factor in rest):
            coefficient, _ = split_coefficient(side)
            if coefficient != 0:
                yield from _isolated(
                    part, other if other == ZERO else other / mul(*rest), is_below == (coefficient > 0)
                )
    if side.head in _INVERSES:
        yield from _isolated(side.argument, make(_INVERSES[side.head], other), is_below)
    elif side.head == "pow" and side.exponent.value and other != ZERO:
        yield from _isolated(side.base, other ** (1 / side.exponent), is_below == (side.exponent.value > 0))


def _either_side(left: Term, right: Term) -> list[tuple[Term, Term, bool]]:
    return [*_isolated(left, right), *_isolated(right, left, False)]


def _is_wide(subject: Term) -> bool:
    sort = sort_of_name(name_in(subject))
    return sort.kind in LINEAR and bool(subject.args) == bool(sort.parameters) and (sort.is_random or bool(sort.spaces))


def _degree(term: Term, subject: Term) -> int:
    """As a polynomial in the subject, and more than 1 if it is none."""
    if term == subject or not term.has(subject.args[0] if subject.args else subject):
        return int(term == subject)
    if term.head in _MULTILINEAR:
        return sum(_degree(part, subject) for part in term.args)
    if term.head in ("add", "Lambda", "Mean", "Sum", "MeanOnEvent", "Trace", "Transposed", "Coordinate"):
        first, *others = (_degree(part, subject) for part in term.args)
        return max(first, *others, 0) if term.head == "add" or not any(others) else 2
    return 2


def _on_members(need: Need, member: Term, clause: Clause) -> Iterator[Demand]:
    if member.head != "Cases":
        yield Demand(need, member, (), clause)
        return
    first, condition, rest = member.args
    for branch, holds in ((first, condition), (rest, negation(condition))):
        yield from _on_members(need, branch, clause._replace(conditions=(*clause.conditions, holds)))


class Recipe:
    """`demands` has those on each name. `settled` are the clauses that define a function at all points."""

    def __init__(self, clauses: Sequence[Clause], roles: Roles) -> None:
        self.roles = roles
        self.demands: dict[str, list[Demand]] = defaultdict(list)
        self.settled: set[Clause] = set()
        mentioned = dict.fromkeys(part.name for clause in clauses for part in clause.said.walk())
        self._order = {name: place for place, name in enumerate(mentioned)}
        self._sources: dict[str, frozenset[str]] = {}
        equations = [c for c in clauses if c.said.head == "Eq" and len(set(c.said.args)) == 2]
        for clause in clauses:
            self._add_all(self._shapes(clause))
        for clause in [clause for clause in equations if not self._define(clause, plainly=True)]:
            if not self._add_all(self._structures(clause)) and not self._define(clause, plainly=False):
                self._add_all(self._surfaces(clause)) or self._add_all(self._unknowns(clause))
        for clause in clauses:
            self._add_all(self._bounds(clause))

    def _add_all(self, demands: Iterator[Demand]) -> bool:
        usable = [demand for demand in demands if self._is_subject(demand.subject, demand.clause)]
        for demand in usable:
            whole, _ = whole_of(demand.subject)
            self.demands[name_in(whole)].append(demand)
        return bool(usable)

    def has(self, name: str, *needs: Need) -> bool:
        return any(demand.need in needs for demand in self.demands.get(name, ()))

    def recurs(self, name: str) -> bool:
        """Whether an equation gives some values of a function by others."""
        return name in self._rests_on(self._sources.get(name, frozenset()))

    def _is_subject(self, subject: Term, clause: Clause) -> bool:
        """Whether it is drawn, and its indices tell the values of the clause's variables in them."""
        whole, places = whole_of(subject)
        if whole.head not in ("symbol", "Call") or whole in clause.variables or whole.name in self.roles.counts:
            return False
        return all(
            offset_from(index, clause.variables) or not (has_outcome(index) or any(map(index.has, clause.variables)))
            for index in (*self.roles.indices(whole), *places)
        )

    def _is_value(self, subject: Term, clause: Clause) -> bool:
        whole, _ = whole_of(subject)
        return self._is_subject(subject, clause) and not self.roles.points(whole)

    def _rank(self, subject: Term, clause: Clause) -> tuple[bool, int, int]:
        """What is drawn later has the higher rank: tables and vectors after numbers, and later indices."""
        whole, places = whole_of(subject)
        offsets = filter(None, (offset_from(i, clause.variables) for i in (*self.roles.indices(whole), *places)))
        name = name_in(whole)
        return sort_of_name(name) != REAL, self._order[name], sum(shift for _, shift in offsets)

    def _comes_last(self, subject: Term, other: Term, clause: Clause) -> bool:
        """Whether the other side has no value of the same function but earlier ones."""
        name = name_in(whole_of(subject)[0])
        if name not in other.free:
            return True
        alike = [p for p in other.walk() if p.head == subject.head and name_in(whole_of(p)[0]) == name]
        is_indexed = bool(alike) and subject.head != "symbol" and subject not in alike
        return is_indexed and all(self._rank(part, clause) <= self._rank(subject, clause) for part in alike)

    def _rests_on(self, free: frozenset[str]) -> set[str]:
        """The names, and those in their definitions."""
        names = set(free)
        while further := {source for name in names for source in self._sources.get(name, ())} - names:
            names |= further
        return names

    def _can_define(self, subject: Term, value: Term, clause: Clause) -> bool:
        if not self._is_subject(subject, clause) or kind_of(subject) not in LINEAR:
            return False
        whole, _ = whole_of(subject)
        name, points = name_in(whole), self.roles.points(whole)
        is_function = all(subject.has(x) or not value.has(x) for x in clause.variables)
        is_new = all(d.need is not Need.EQUAL or d.subject != subject for d in self.demands[name])
        if (
            not (is_function and is_new)
            or (value.free <= {name} and self.has(name, Need.AMONG))
            or (has_outcome(value) and not has_outcome(subject))
        ):
            return False
        if points:
            are_variables = len(set(points)) == len(points) and set(points) <= set(clause.variables)
            return are_variables and subject == whole and name not in self._rests_on(value.free)
        if subject.head == "symbol" or not self.roles.indices(whole) + list(whole_of(subject)[1]):
            return name not in self._rests_on(value.free)
        return self._comes_last(subject, value, clause)

    def _define(self, clause: Clause, *, plainly: bool) -> bool:
        left, right = clause.said.args
        ways = [(left, right), (right, left)] if plainly else [(s, v) for s, v, _ in _either_side(left, right)]
        ways = [(subject, value) for subject, value in ways if self._can_define(subject, value, clause)]
        if not ways:
            return False
        subject, value = ways[0] if plainly else max(ways, key=lambda way: self._rank(way[0], clause))
        whole, _ = whole_of(subject)
        self._sources[name_in(whole)] = self._sources.get(name_in(whole), frozenset()) | value.free
        if self.roles.points(whole):
            self.settled.add(clause)
        return self._add_all(iter([Demand(Need.EQUAL, subject, (value,), clause)]))

    def _structures(self, clause: Clause) -> Iterator[Demand]:
        for side, value in (clause.said.args, clause.said.args[::-1]):
            match side.head, side.args:
                case "Mean", (Term(head="pow") as square, outcome, _) if square.exponent.integer == 2:
                    subject, *_ = square.base.summands
                    if subject.has(outcome) and has_outcome(subject):
                        yield Demand(Need.SPREAD, subject, (value,), clause)
                case "Mean", (Term(head="Outer", args=(centred, other)), _, _) if centred == other:
                    (subject, *_), numbers = centred.summands, [f for f in value.factors if f.head != "Identity"]
                    if len(numbers) < len(value.factors):
                        yield Demand(Need.WHITE, subject, (mul(*numbers),), clause)
                case "Mean", (subject, _, _) if has_outcome(subject):
                    yield Demand(Need.MEAN, subject, (value,), clause)
                    return
                case "MeanGiven", (variable, field, _, _):
                    yield Demand(Need.MEAN, variable.body, (value, field), clause)
                    return
                case "Sum" | "Mean", (subject, variable, *_):
                    inner = Clause((*clause.variables, variable), clause.conditions, clause.said)
                    yield Demand(Need.TOTAL, subject, (side, value), inner)
                case ("MatPow", (matrix, Term(value=2))) | ("MatMul", (matrix, _)) if matrix == value:
                    yield Demand(Need.PROJECTOR, matrix, (), clause)
                case "MatMul", factors if value.head == "Identity":
                    yield from (
                        Demand(Need.ORTHOGONAL, f, (), clause) for f in factors if make("Transposed", f) in factors
                    )
                case "add", parts if value == ONE and all(part.head == "Indicator" for part in parts):
                    events = tuple(part.argument for part in parts)
                    yield from (Demand(Need.CELL, event, events, clause) for event in events)
                case "Diagonal", (vector,) if value.head == "Identity":
                    yield Demand(Need.ONES, vector, (), clause)
                case "Gradient", (function, point) if value == zero(sort_of(value)):
                    yield Demand(Need.LEAST_AT, function.body, (point,), clause)

    def _surfaces(self, clause: Clause) -> Iterator[Demand]:
        for side, radius, _ in _either_side(*clause.said.args):
            if side.head == "norm":
                yield Demand(Need.SPHERE, side.argument, (zero(sort_of(side.argument)), radius), clause)

    def _unknowns(self, clause: Clause) -> Iterator[Demand]:
        """The last random variable or vector in which an equation is linear, as E(X | A) == 1 + E(X) is in X."""
        parts = (part for part in dict.fromkeys(clause.said.walk()) if part.head in ("symbol", "Call"))
        wide = list(filter(_is_wide, parts))
        subjects = [p for p in wide if self._is_value(p, clause) and not self.has(name_in(p), Need.EQUAL, Need.AMONG)]
        linear = [p for p in subjects if all(_degree(side, p) <= 1 for side in clause.said.args)]
        if linear and not has_outcome(clause.said):
            yield Demand(Need.SOLVED, max(linear, key=lambda p: self._rank(p, clause)), clause.said.args, clause)

    def _shapes(self, clause: Clause) -> Iterator[Demand]:
        match clause.said.head, clause.said.args:
            case head, (subject,) if head in _SHAPES:
                yield Demand(_SHAPES[head], subject, (), clause)
            case "Or", options if all(o.head == "Eq" for o in options) and len({o.args[0] for o in options}) == 1:
                subjects, values = zip(*(option.args for option in options), strict=True)
                yield Demand(Need.AMONG, subjects[0], values, clause)
            case "Eq", (Term(head="pow", args=(subject, Term(value=2))), Term(value=1)):
                yield Demand(Need.AMONG, subject, (ONE, -ONE), clause)
            case "Carries", (members, subject):
                yield Demand(Need.CARRIED, subject, (members,), clause)
            case "Call", _ if points := self.roles.points(clause.said):
                yield Demand(Need.MEMBER, points[-1], (clause.said,), clause)
            case "Measurable", (listed, field):
                yield from (Demand(Need.KNOWN, m, (field,), clause) for m in listed.body.args if sort_of(m) != FIELD)
            case "Independent", (listed, _):
                yield from (Demand(Need.INDEPENDENT, member, (), clause) for member in listed.body.args)
            case "IndependentFamily" | "Identical" as head, (family, _):
                (index, _), member, condition = function_in(family)
                inner = Clause((*clause.variables, index), clause.conditions + conjuncts(condition), clause.said)
                yield from _on_members(Need.IDENTICAL if head == "Identical" else Need.INDEPENDENT, member, inner)
            case head, (variable, _, *parameters) if head.removeprefix("Is") in DISTRIBUTIONS:
                yield Demand(Need.LAW, variable.body, (clause.said,), clause)
                for valid in DISTRIBUTIONS[head.removeprefix("Is")].conditions(tuple(parameters)):
                    yield from self._bounds(clause._replace(said=proposition_of(valid)))
            case head, (function, *_) if head in _PROPERTIES:
                variables, value, _ = function_in(function)
                inner = Clause(clause.variables + variables, clause.conditions, clause.said)
                yield Demand(Need.PROPERTY, value, (clause.said,), inner if head == "Filtration" else clause)
            case "Subgradient", (slope, function, point):
                yield Demand(Need.EQUAL, slope, (make("Gradient", function, point),), clause)
            case "Minimises" | "Maximises" as head, (point, ranged):
                yield from self._optimum(head == "Minimises", point, ranged, clause)

    def _optimum(self, is_least: bool, point: Term, ranged: Term, clause: Clause) -> Iterator[Demand]:
        variables, value, condition = function_in(ranged)
        if value.head == "Call" and self.roles.points(value):
            yield Demand(Need.LEAST_AT if is_least else Need.GREATEST_AT, value, (point,), clause)
            for part in conjuncts(put(condition, variables, [point])):
                yield from self._shapes(clause._replace(said=part))
        elif sort_of(point) == REAL:
            yield Demand(Need.EQUAL, point, (make("ArgMin" if is_least else "ArgMax", ranged),), clause)

    def _bounds(self, clause: Clause) -> Iterator[Demand]:
        """One part of an inequality bears it: the last to be drawn that can stand alone."""
        match clause.said.head, clause.said.args:
            case "PositiveSemidefinite" | "PositiveDefinite" as head, (high,):
                low, is_strict = zero(sort_of(high)), head == "PositiveDefinite"
            case "Loewner" | "StrictLoewner" as head, (low, high):
                is_strict = head == "StrictLoewner"
                yield from (Demand(Need.SYMMETRIC, side, (), clause) for side in (low, high))
            case _ if sides := ascending(clause.said):
                low, high, is_strict = sides
            case _:
                return
        if tails := list(self._light_tails(low, high, clause)):
            yield from tails
            return
        if low.head == high.head == "Call" and name_in(low) == name_in(high):
            for best, other, need in ((low, high, Need.LEAST_AT), (high, low, Need.GREATEST_AT)):
                if len(points := self.roles.points(other)) == 1 and points[0] in clause.variables:
                    yield Demand(need, other, tuple(self.roles.points(best)), clause)
        ways = [way for part in _either_side(low, high) if (way := self._demands_on(*part, is_strict, clause))]
        if ways:
            yield from max(ways, key=lambda way: (self._rank(way[0].subject, clause)[0], way[0].subject in (low, high),
                                                  self._rank(way[0].subject, clause)))  # fmt: skip

    def _light_tails(self, low: Term, high: Term, clause: Clause) -> Iterator[Demand]:
        """By Hoeffding's lemma, `E(exp(s*X)) <= exp(c*s**2)` for all s if X has mean 0 and `X**2 <= 2*c`."""
        mean, exponent = (
            (low.argument, high) if low.head == "log" else (low, high.argument if high.head == "exp" else ZERO)
        )
        if mean.head not in ("Mean", "MeanGiven") or exponent == ZERO:
            return
        body, field = (mean.body, ()) if mean.head == "Mean" else (mean.body.body, mean.args[1:2])
        for s in (s for s in clause.variables if body.head == "exp" and s in body.argument.factors):
            variable, outer = (
                at(body.argument, s, 1),
                clause._replace(variables=tuple(x for x in clause.variables if x != s)),
            )
            outer = outer._replace(conditions=tuple(c for c in clause.conditions if not c.has(s)))
            for subject, centre, _ in _isolated(variable, ZERO):
                if subject in variable.summands and has_outcome(subject):
                    yield Demand(Need.MEAN, subject, (centre, *field), outer)
            size = compare(make("Abs", variable), "<=", (2 * at(exponent, s, 1)) ** HALF)
            yield from self._bounds(outer._replace(said=size))

    def _demands_on(self, part: Term, bound: Term, is_below: bool, is_strict: bool, clause: Clause) -> list[Demand]:
        def is_free(subject: Term, *terms: Term) -> bool:
            if not self._is_value(subject, clause):
                return False
            name = name_in(whole_of(subject)[0])
            definitions = [d for d in self.demands[name] if d.need is Need.EQUAL]
            is_recurrence = any(name in d.terms[0].free for d in definitions)  # its first values are still drawn
            is_defined = any(d.subject == subject or d.clause.variables for d in definitions) and not is_recurrence
            return not is_defined and all(self._comes_last(subject, term, clause) for term in terms)

        if part.head in ("Abs", "norm", "MaxNorm", "PNorm") and is_below:
            inner, *_ = part.args
            for subject, centre, _ in _isolated(inner, zero(sort_of(inner))):
                if (subject in inner.summands or -subject in inner.summands) and is_free(subject, centre, bound):
                    if kind_of(subject) is Kind.VECTOR:
                        return [Demand(Need.BALL, subject, (centre, bound), clause)]
                    ends = ((Need.ABOVE, centre - bound), (Need.BELOW, centre + bound))
                    return [Demand(need, subject, (end,), clause, is_strict) for need, end in ends]
        if part.head == "dot" and is_below and len(set(part.args)) == 1:
            return self._demands_on(make("norm", part.args[0]), bound**HALF, is_below, is_strict, clause)
        if is_free(part, bound):
            return [Demand(Need.BELOW if is_below else Need.ABOVE, part, (bound,), clause, is_strict)]
        return []
