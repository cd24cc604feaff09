"""Small finite instances of a sequent's hypotheses, found by a seeded walk that redraws what a failing one mentions."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import isqrt
from random import Random
from typing import NamedTuple

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.scalar.sampling import listed_terms
from asymptotix.support.work import charge, counted_cache
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.instances import MAX_RANGE, Instance
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import COMPARING, PROPERTIES, Slot, is_vector, sort_of
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    all_of,
    basis,
    bound_by,
    compare,
    conjuncts,
    fresh_like,
    number_in,
    slots_of,
    space_named_in,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    FIELD,
    MEASURES,
    OUTCOME,
    REAL,
    TRUTH,
    Kind,
    Sort,
    declared,
    parameters_of,
    sizes_in,
    sort_of_name,
    vector_in,
)
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, number

_WALK = 30
_WORK_PER_TRY = 400
_INDICES = (1, 2, 3)

REALS = listed_terms("0 1 1 2 1/2 1/2 -1 3 1/4 3/4 -2 1/10 9/10 4 -1/2 10 1/100")
WHOLES = listed_terms("1 1 2 2 3")
_SIZES = listed_terms("1 2 2 2 3")
_PALETTES = [
    listed_terms(text) for text in ("0 1", "0 1", "-1 1", "1 2", "1/2", "0 1/2 1", "-2 -1 0 1 2", "1/4 3/4", "0 1 100")
]
_WEIGHTS = [
    listed_terms(text)
    for text in ("1/2 1/2", "1", "1/2 1/2", "1/4 3/4", "1/4 1/4 1/4 1/4", "1/10 9/10", "1/100 99/100", "1/3 1/3 1/3")
]
_SHAPES = listed_terms("x**2 x -x**2 -x Abs(x) 0 1 x**3 -Abs(x) x**2/2 2*x x**2-1 Max(x,0) exp(x)")


class Candidate(NamedTuple):
    dimension: int
    values: dict[str, Term]
    truth: bool | None  # what the conclusion seems to be there


def parameters_for(name: str) -> list[Term]:
    """Variables for the arguments of a declared name."""
    return list(fresh_like((declared(sort, "x") for sort in sort_of_name(name).parameters), ()))


def _dimensions(hypotheses: list[Term], given: dict[str, Term]) -> list[int]:
    """1 and 2, unless the claim or the given values ask for another."""
    stated = (number_in(h) for h in hypotheses if h.head == "Dimension" and space_named_in(h) == COMMON)
    sizes = [given.get(size.name, size) for size in stated]
    axes = [number_in(part) for value in given.values() for part in value.walk() if part.head == "basis"]
    exact, least = (max((size.integer or 0 for size in terms), default=0) for terms in (sizes, axes))
    return [min(max(exact, least), MAX_RANGE)] if exact > 0 or least > 1 else [1, 2]


def _compact_sets(parts: list[Term]) -> Iterator[str]:
    for compact in (part for part in parts if part.head == "Compact"):
        for call in (part for part in compact.walk() if part.head == "Call" and sort_of(part) == TRUTH):
            name, *_ = call.args
            yield name.name


def _measures_on_vectors(parts: list[Term]) -> Iterator[tuple[str, Sort]]:
    """Each with the sort of its points."""
    for part in parts:
        match part.head, part.args:
            case ("Mean", (_, point, measure)) | ("Carries", (measure, point)) if is_vector(point):
                yield from ((name, sort_of(point)) for name in measure.free)


def _cost(hypothesis: Term) -> int:
    """Properties of functions take longest to judge."""
    return hypothesis.size + (99 if hypothesis.head in PROPERTIES else 0)


def _rational(term: Term) -> Term:
    return number(value) if isinstance(value := enclose(term, 64), fmpq) else term


@counted_cache(4096)
def _judged(claim: Term, dimension: int, values: tuple[tuple[str, Term], ...]) -> tuple[bool | None, int]:
    """With the work that it took. The claims that are tried for one step share their hypotheses, and their walks."""
    instance = Instance(dimension, dict(values), None)
    return instance.truth(claim, {}), instance.work


class Walk:
    """The `given` values stay as they are. `further` symbols get values too."""

    def __init__(self, claim: Sequent, given: dict[str, Term], further: Sequence[str] = ()) -> None:
        self.claim, self.given, self.random = claim, given, Random(0)
        self.hypotheses = sorted(conjuncts(all_of(*claim.hypotheses)), key=_cost)
        propositions = (*claim.hypotheses, claim.conclusion)
        parts = [part for proposition in propositions for part in proposition.walk()]
        has_outcomes = any(sort_of_name(part.name).kind in (Kind.OUTCOME, Kind.FIELD) for part in parts)
        self.names = sorted(free_in(propositions).union(further, CHANCE.free if has_outcomes else ()))
        self.wholes = {part.argument.name for part in parts if part.head == "Whole"}
        self.curved = free_in(part for part in parts if part.head in PROPERTIES or Slot.FUNCTION in slots_of(part))
        self.compact, self.points = frozenset(_compact_sets(parts)), dict(_measures_on_vectors(parts))
        self.distributions = free_in(part for part in parts if part.head == "InSimplex")
        self.norms = free_in(part for part in parts if part.head == "IsNorm")
        self.sizes = sizes_in(*propositions)
        self.fixed = CHANCE.free | self.sizes | given.keys()  # until the next start, since other values depend on them
        self.dimension, self.values, self.outcomes = 1, dict[str, Term](), 1
        self.dimensions = _dimensions(self.hypotheses, given)
        self.work, self._truths = 0, dict[object, tuple[bool | None, int]]()

    def _width(self, sort: Sort) -> int:
        sizes = {name: value for name, value in self.values.items() if name in self.sizes}
        return self.outcomes if sort == FIELD else Instance(self.dimension, sizes, None).width(sort)

    def _listed(self, sort: Sort) -> Term:
        """A vector, a matrix, or the blocks of a σ-algebra. Most square matrices are symmetric, many semidefinite."""
        entries = [self.random.choice((0, 1, 1, -1, 2)) for _ in range(self._width(sort))]
        if sort.kind is Kind.MATRIX and len(set(sort.spaces)) == 1 and (chance := self.random.random()) < 0.8:
            size = isqrt(len(entries))
            rows = [entries[start : start + size] for start in range(0, len(entries), size)]
            places = list(product(range(size), repeat=2))
            symmetric = [rows[min(j, k)][max(j, k)] for j, k in places]
            entries = symmetric if chance < 0.2 else [sum(map(operator.mul, rows[j], rows[k])) for j, k in places]
        return make("Tuple", *entries)

    def _distribution(self, sort: Sort) -> Term:
        masses = [self.random.choice((0, 1, 1, 2, 3, 9)) for _ in range(self._width(sort) - 1)]
        masses.insert(self.random.randint(0, len(masses)), 1)
        return make("Tuple", *(fmpq(mass, sum(masses)) for mass in masses))

    def _norm(self, x: Term) -> Term:
        """One whose dual norm an instance knows."""
        return self.random.choice((make("norm", x), make("MaxNorm", x), make("PNorm", x, 1)))

    def _measure(self, name: str) -> Term:
        sort, weights = sort_of_name(name), self.random.choice(_WEIGHTS)
        if sort.kind is Kind.MEASURE and self.random.random() < 0.5:
            weights = [weight * 4 for weight in weights]
        points = [number(k + 1) for k in range(len(weights))]
        if name in self.points or sort.spaces:
            vectors = self.points.get(name) or vector_in(*sort.spaces)
            width = self._width(vectors)
            axes = [make("Tuple", *(s if j == k else 0 for j in range(width))) for s in (1, -1) for k in range(width)]
            points = [
                axes[k % len(axes)] if self.random.random() < 0.8 else self._listed(vectors)
                for k in range(len(weights))
            ]
        atoms = list(zip(weights, points, strict=True))
        if sort.kind is Kind.FINITE:
            is_empty = len(points) == 1 and self.random.random() < 0.5
            atoms = [(ZERO if is_empty else ONE, point) for point in dict.fromkeys(points)]
        return make("Atoms", *(part for atom in atoms for part in atom))

    def _formula(self, sort: Sort, parameters: list[Term]) -> Term:
        choice = self.random.choice
        seen = [
            choice((make("dot", x, basis(ONE, *sort_of(x).spaces)), make("dot", x, x))) if is_vector(x) else x
            for x in parameters
        ]
        value = add(*(formula(str(choice(_SHAPES)), x=x) for x in seen if sort_of(x) == REAL))
        if sort.spaces:
            unit = (
                basis(ONE, *sort.spaces)
                if sort.kind is Kind.VECTOR
                else make("Outer", *(basis(ONE, s) for s in sort.spaces))
            )
            return choice([x for x in parameters if sort_of(x) == sort] or [value * unit])
        return compare(value, choice(("<=", ">=")), choice((0, 1, 1))) if sort == TRUTH else value

    def _ball(self, x: Term) -> Term:
        """The condition for a compact set, with a square in place of a norm, since that is quicker to confirm."""
        square = make("dot", x, x) if is_vector(x) else x**2
        return compare(square, "<=", self.random.choice((1, 1, 0, 4, 100)))

    def _entry(self, name: str, palette: Sequence[Term]) -> Term:
        """One value of a symbol, or of a function."""
        sort = sort_of_name(name).result
        if sort in (REAL, TRUTH):
            return self.random.choice(palette if sort == REAL else (TRUE, FALSE))
        if name in self.distributions and sort.kind is Kind.VECTOR:
            return self._distribution(sort)
        return self._measure(name) if sort.kind in MEASURES else self._listed(sort)

    def _draw(self, name: str) -> Term:
        sort, sorts = sort_of_name(name).result, sort_of_name(name).parameters
        palette = self.random.choice(_PALETTES) if sorts else WHOLES if name in self.wholes else REALS
        takes_lists = any(parameter.spaces for parameter in sorts)
        parameters = parameters_for(name)
        if name in self.compact:
            return bound_by("Lambda", parameters, self._ball(parameters[-1]))
        if name in self.norms and sort == REAL and parameters and is_vector(parameters[-1]):
            return bound_by("Lambda", parameters, self._norm(parameters[-1]))
        if not sorts or (takes_lists and sort.kind in MEASURES) or sort == FIELD:
            return bound_by("Lambda", parameters, self._entry(name, palette))
        tabled = OUTCOME in sorts or sort.kind in MEASURES or (name not in self.curved and self.random.random() < 0.7)
        if takes_lists or not tabled:
            return bound_by("Lambda", parameters, self._formula(sort, parameters))
        matters, drawn, rows = [s == OUTCOME or self.random.random() < 0.6 for s in sorts], dict[object, Term](), []
        for key in product(*(range(1, self.outcomes + 1) if s == OUTCOME else _INDICES for s in sorts)):
            essence = tuple(k for k, counts in zip(key, matters, strict=True) if counts)
            rows += [make("Tuple", *key), drawn.setdefault(essence, self._entry(name, palette))]
        return bound_by("Lambda", parameters, make("Table", *rows))

    def _restart(self) -> None:
        self.dimension, chance = self.random.choice(self.dimensions), self._measure(CHANCE.name)
        self._start(chance, self._draw)

    def _start(self, chance: Term, draw: Callable[[str], Term]) -> None:
        """The sizes of the spaces come first."""
        self.outcomes = len(chance.args) // 2
        self.values = {name: self.given.get(name) or self.random.choice(_SIZES) for name in sorted(self.sizes)}
        others = [name for name in self.names if name not in self.sizes]
        self.values |= {name: chance if name == CHANCE.name else draw(name) for name in others} | self.given

    def _redraw(self, names: frozenset[str]) -> None:
        if choices := sorted(names - self.fixed):
            name = self.random.choice(choices)
            self.values[name] = self._draw(name)

    def _truth(self, claim: Term) -> bool | None:
        """What a proposition seems to be at the present values. A step changes one, so most answers are remembered."""
        if (key := (claim, self.dimension, self._values_for(claim))) not in self._truths:
            self._truths[key] = _judged(*key)
        truth, work = self._truths[key]
        self.work -= work
        return truth

    def _values_for(self, claim: Term) -> tuple[tuple[str, Term], ...]:
        needed = self.values.keys() & (claim.free | CHANCE.free | self.sizes)
        return tuple((name, self.values[name]) for name in sorted(needed))

    def _sides(self, hypothesis: Term) -> Iterator[tuple[str, Term, Term]]:
        """Each side of a comparison, with the comparison's head and the present value of the other side."""
        instance, bound = (
            Instance(self.dimension, dict(self._values_for(hypothesis)), None),
            dict[str, tuple[Term, ...]](),
        )
        while hypothesis.head in ("ForAll", "Implies"):
            if hypothesis.head == "ForAll":
                hypothesis, variable = hypothesis.args
                bound[variable.name] = (ONE,) * self._width(sort_of(variable))
            else:
                _, hypothesis = hypothesis.args
        if hypothesis.head == "Dimension" and space_named_in(hypothesis) == COMMON:
            yield "Eq", number_in(hypothesis), number(self.dimension)
        elif hypothesis.head in COMPARING:
            for side, other in (hypothesis.args, hypothesis.args[::-1]):
                with suppress(NoAnswer):
                    if not other.has(side):
                        values = list(map(_rational, instance.of(other, bound)))
                        yield hypothesis.head, side, add(*values) if sort_of(side) == REAL else make("Tuple", *values)

    def _solve(self, hypothesis: Term) -> bool:
        """Give a symbol the value that an equation asks for."""
        for head, side, value in self._sides(hypothesis):
            if head == "Eq" and side.name in self.values.keys() - self.fixed:
                before, self.values[side.name] = self.values[side.name], value
                return before != value
        return False

    def _mend(self, failing: Term) -> None:
        if not self._solve(failing):
            self._redraw(failing.free)

    def instances(self, tries: int) -> Iterator[Candidate]:
        """Instances that seem to meet the hypotheses."""
        self.work = tries * _WORK_PER_TRY
        for step in range(tries):
            charge(25)
            try:
                if step % _WALK == 0 or (self.names and len(self.values) < len(self.names)):
                    self._restart()
                failing = next((h for h in self.hypotheses if not self._truth(h)), None)
                if failing is None:
                    yield Candidate(self.dimension, dict(self.values), self._truth(self.claim.conclusion))
                    self._redraw(frozenset(self.names))
                else:
                    self._mend(failing)
            except NoAnswer:  # a value that an equation gave may be of no use
                self.values = {}
            if self.work < 0:
                return


def pruned(claim: Term, dimension: int, values: dict[str, Term]) -> dict[str, Term]:
    """The values without the rows of tables that the truth of a claim never looks at."""
    if not any(parameters_of(value)[1].head == "Table" for value in values.values()):
        return values
    instance = Instance(dimension, values, None)
    instance.truth(claim, {})
    kept = {}
    for name, value in values.items():
        parameters, body = parameters_of(value)
        rows = zip(body.args[::2], body.args[1::2], strict=False) if body.head == "Table" else ()
        used = [
            (key, entry) for place, (key, entry) in enumerate(rows) if not place or (name, key) in instance.rows_seen
        ]
        kept[name] = bound_by("Lambda", parameters, make("Table", *(t for row in used for t in row))) if used else value
    return kept
