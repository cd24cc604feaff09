"""An explicit function of one real variable on a range, and the points at which it may be best. Numbers screen them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import solutions
from asymptotix.search.asymptotics.workspace import Unaided, Workspace
from asymptotix.search.budget import SYMPY_UNITS, affords
from asymptotix.search.general.parts import Abstraction, atoms_of, distinct, leaves_of
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.scalar.probing import ends_of, scattered, seems_false
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import concrete_relations, conjuncts, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, at, make, replace

_MAX_POINTS = 10
_BITS = 128


def is_explicit_extreme(term: Term) -> bool:
    if term.head not in ("Sup", "Inf") or sort_of(term.variable) != REAL:
        return False
    value, condition = term.body.args
    is_whole = make("Whole", term.variable) in conjuncts(condition)
    return not is_whole and not any(atom.has(term.variable) for atom in atoms_of(value) + atoms_of(condition))


def _quadratic_roots(space: Workspace, polynomial: Term, x: Term) -> Iterator[Term]:
    second = space.tidy(differentiate(polynomial, x, 2))
    if second != ZERO and not second.has(x):
        middle = space.tidy(-at(differentiate(polynomial, x), x, ZERO) / second)
        radius = space.tidy(-2 * at(polynomial, x, middle) / second) ** HALF
        yield from (middle - radius, middle + radius)


def zeros(space: Workspace, term: Term, x: Term) -> list[Term]:
    """Candidates, from each factor of the numerator."""
    found: list[Term] = []
    with suppress(NoAnswer):
        for factor in space.term(space.element(term).numerator).factors:
            base, _ = factor.base_and_exponent
            for solve in (_quadratic_roots, lambda space, base, x: solutions(space, base, x, ZERO)):
                with suppress(NoAnswer):
                    found += solve(space, base, x) if base.has(x) else ()
    return [point for point in found if not point.has(x)]


class Objective:
    """What does not depend on the variable is abstracted. `others` are terms with which values will be compared."""

    def __init__(self, reasoner: Reasoner, extreme: Term, *others: Term) -> None:
        self.variable, self.value, self.condition = reasoner.opened(extreme)
        self.op = "<=" if extreme.head == "Sup" else ">="
        own = {shape(leaf) for term in (self.value, self.condition, *others) for leaf in leaves_of(term)}
        claims = [fact.claim for fact in reasoner.comparisons if not own.isdisjoint(map(shape, leaves_of(fact.claim)))]
        claims = [claim for claim in claims if not any(atom.head in ("Sup", "Inf") for atom in atoms_of(claim))]
        self.names = Abstraction([self.value, self.condition, self.variable, *others, *claims])
        self._function = self.names.of(self.value)
        self._range = concrete_relations(map(self.names.of, conjuncts(self.condition)))
        self.space = Workspace(tuple(dict.fromkeys(concrete_relations(map(self.names.of, claims)))), Unaided())
        self._inside = self.space.assuming(*self._range)

    def _zeros(self, term: Term) -> list[Term]:
        return zeros(self._inside, term, self.variable)

    @cached_property
    def ends(self) -> list[Term]:
        return [end for bound in self._range for end in ends_of(bound, self.variable.name)]

    @cached_property
    def _slope(self) -> Term:
        x = self.variable
        sizes = {part: part.argument for part in self._function.walk() if part.head == "Abs" and part.has(x)}
        with suppress(NoAnswer):
            return differentiate(replace(self._function, sizes), x)
        return ONE

    @cached_property
    def _likely(self) -> list[Term]:
        """Where the derivative vanishes, the ends of the range, and the corners."""
        corners = [part.argument for part in self._function.walk() if part.head == "Abs"]
        corners += [a - b for a, b in (part.args for part in self._function.walk() if part.head in ("Min", "Max"))]
        points = [*self._zeros(self._slope), *self.ends, *(p for corner in corners for p in self._zeros(corner)), ZERO]
        return distinct(points)[:_MAX_POINTS]

    def _matching(self, target: Term) -> Iterator[Term]:
        """Where the value is the target, where a summand of it is one of the target's, or where two are equal."""
        moving = [part for part in self._function.summands if part.has(self.variable)]
        yield from self._zeros(self._function - target)
        for part in moving if len(moving) > 1 else ():
            yield from (point for other in target.summands for point in self._zeros(part - other))
        for first, second in combinations(moving, 2):
            yield from self._zeros(first - second)

    def _by_sympy(self) -> Iterator[Term]:
        if not self._zeros(self._slope) and self._slope.has(self.variable) and affords(SYMPY_UNITS):
            from asymptotix.search.symbolic import proposals  # SymPy is slow to load

            yield from proposals.solutions(self._slope, self.variable)

    def points(self, target: Term | None = None) -> Iterator[Term]:
        yield from self._likely
        if target is not None:
            yield from distinct(self._matching(self.names.of(target)))[:_MAX_POINTS]
        yield from self._by_sympy()

    def at(self, point: Term) -> Term:
        return at(self._function, self.variable, point)

    def range_at(self, point: Term) -> list[Relation]:
        return [bound.substitute({self.variable.name: point}) for bound in self._range]

    def seems_true(self, *relations: Relation) -> bool:
        """Whether they are defined, and do not fail, at some allowed points."""
        free = free_in(relations)
        points = scattered(self.space.hypotheses, free - self.space.taken)[:3]
        is_defined = all(
            truth_of(Relation(r.difference, "<", r.difference + 1), _BITS, point) for r in relations for point in points
        )
        return is_defined and not any(seems_false(self.space, relation) for relation in relations)

    def seems_allowed(self, point: Term) -> bool:
        return self.seems_true(*self.range_at(point), Relation(self.at(point), "==", self.at(point)))

    def seems_bound(self, bound: Term) -> bool:
        comparison = Relation(self._function, self.op, bound)
        return self.seems_true(Relation(bound, "==", bound)) and not seems_false(self._inside, comparison)

    def optimisers(self, target: Term | None = None) -> Iterator[Term]:
        for point in self.points(target):
            if self.seems_allowed(point) and self.seems_bound(self.at(point)):
                rivals = (other for other in self._likely if other != point and self.seems_allowed(other))
                if all(self.seems_true(Relation(self.at(other), self.op, self.at(point))) for other in rivals):
                    yield point

    def bounds(self) -> Iterator[Term]:
        """Bounds on all the values: summand by summand, or else one of the likely values."""
        x, shares = self.variable, []
        for part in self._function.summands:
            options = [ZERO, *(at(part, x, end) for end in self.ends), ONE] if part.has(x) else [part]
            usable = (option for option in options if self.seems_true(Relation(option, "==", option)))
            shares += [o for o in usable if not seems_false(self._inside, Relation(part, self.op, o))][:1]
        whole = [add(*shares)] if len(shares) == len(self._function.summands) else []
        yield from filter(self.seems_bound, (*whole, *map(self.at, self._likely)))

    def members(self) -> Iterator[Term]:
        between = [(a + b) / 2 for a, b in combinations(self.ends, 2)]
        near = (end + step for end in self.ends for step in (0, 1, -1))
        return filter(self.seems_allowed, (*between, *near, ZERO, ONE))

    def tidy(self, term: Term) -> Term:
        """In the reasoner's own terms, and in normal form if that is shorter."""
        with suppress(NoAnswer):
            term = min(self.space.tidy(term), term, key=lambda form: form.size)
        return self.names.restored(term)
