"""From a goal to its system of polynomials, and from a contradiction in that to a witness for the rule."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.budget import OutOfBudget, limited_work
from asymptotix.search.scalar.signs.elimination import contradiction
from asymptotix.search.scalar.signs.facts import Joint, Opposite, Product, Signed, Total
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.kernel.rules.witnesses import Excluded, Products, Roots, polynomial_witness
from asymptotix.trusted.kernel.systems import Comparison, System
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import ANY_SIGN, COMPARISONS, NONZERO, NULL, Relation, free_in
from asymptotix.trusted.language.terms import Term, add, mul, number

_UNITS = 50  # for one system
_MAX_VARIABLES = 24
_OPS = {signs: op for op, signs in COMPARISONS.items()}


def _flattened(products: Iterable[Product]) -> Iterator[Product]:
    """With numbers multiplied together, and with the multiples of sums multiplied out."""
    for coefficient, factors in products:
        for factor in (factor for factor in factors if factor.polynomial.is_constant() and type(factor) is Signed):
            coefficient *= factor.polynomial.leading_coefficient() if factor.polynomial else 0
        match tuple(factor for factor in factors if not factor.polynomial.is_constant() or type(factor) is not Signed):
            case (Total(products=inner),):
                yield from _flattened((coefficient * share, parts) for share, parts in inner)
            case rest:
                yield coefficient, rest


class Polynomials:
    """The system in a ring of its own, in which no power of a root is reduced."""

    def __init__(self, space: Workspace, goal: Relation) -> None:
        self.space, self.goal, self.system = space, goal, System(space.context, (goal.opposite(),))
        self.indices = list(self.system.strides)
        if len(self.indices) > _MAX_VARIABLES:
            raise NoAnswer("there are too many unknowns")
        self.ring = fmpq_mpoly_ctx.get(("v", max(1, len(self.indices))), "lex")
        self.facts = [*self._facts(self.system.bounds()), *self._relations(), *self._facts(self.system.stated())]

    def _polynomial(self, element: Element) -> fmpq_mpoly:
        strides = self.system.strides.items()
        terms = {
            (*(m.get(index, 0) // stride for index, stride in strides),) or (0,): c for c, m in element.monomials()
        }
        return self.ring.from_dict(terms)

    def _facts(self, comparisons: Iterable[Comparison]) -> Iterator[Signed]:
        for element, op in comparisons:
            above, below = self._polynomial(element.numerator), self._polynomial(element.denominator)
            if not element.is_polynomial:
                yield Signed(below, NONZERO)
            yield Signed(above * below, COMPARISONS[op])

    def _relations(self) -> Iterator[Signed]:
        for variable, (index, stride) in zip(self.ring.gens(), self.system.strides.items(), strict=False):
            if relation := self.system.forms.field.relations.get(index):
                order, value = relation
                yield Signed(variable ** (order // stride) - self._polynomial(value), NULL)

    def _variable(self, place: int) -> Term:
        return self.system.forms.term(self.system.variable(self.indices[place]))

    def _term(self, fact: Signed) -> Term:
        def powers(exponents: tuple[int, ...]) -> Iterator[Term]:
            return (self._variable(place) ** int(power) for place, power in enumerate(exponents) if power)

        return add(*(mul(number(c), *powers(exponents)) for exponents, c in fact.polynomial.terms()))

    def _steps(self, fact: Signed, shown: set[Signed]) -> Iterator[Products | Roots | Excluded]:
        """Those after which the rule knows the fact."""
        if fact in shown or fact.signs == ANY_SIGN:
            return
        shown.add(fact)
        match fact:
            case Total():
                weights: dict[tuple[Signed, ...], fmpq] = {}
                for coefficient, factors in _flattened(fact.products):
                    weights[factors] = weights.get(factors, 0) + coefficient
                yield from (step for factors in weights for factor in factors for step in self._steps(factor, shown))
                if sum(map(len, weights)) > 1 or len(weights) > 1:
                    yield Products(tuple((number(c), *map(self._term, factors)) for factors, c in weights.items()))
            case Joint():
                yield from (step for ground in fact.grounds for step in self._steps(ground, shown))
                if (x := fact.variable) is not None:
                    rows = (tuple(map(number, ground.along(x).coeffs())) for ground in fact.grounds)
                    yield Roots(self._variable(x), tuple(rows))
            case Opposite():
                case = Relation(self._term(fact.case), _OPS[fact.case.signs])
                yield Excluded(case, tuple(self._steps(fact.contradiction, set(shown))))

    def theorem(self) -> Theorem | None:
        """First without the tangents, which are many and seldom needed."""
        for tangents in ([], self.system.tangents) if self.system.tangents else ([],):
            with suppress(NoAnswer, OutOfBudget), limited_work(_UNITS):
                found = contradiction([*self._facts(tangents), *self.facts])
                return self.space.apply(polynomial_witness, self.goal, tuple(self._steps(found, set())))
        return None


def _is_linear(term: Term) -> bool:
    if term.head == "mul":
        return sum(factor.value is None for factor in term.args) <= 1 and all(map(_is_linear, term.args))
    return term.head in ("add", "number", "symbol") and all(map(_is_linear, term.args))


def _is_rational(term: Term) -> bool:
    is_whole_power = term.head == "pow" and term.exponent.integer is not None
    return (is_whole_power or term.head in ("add", "mul", "number", "symbol")) and all(map(_is_rational, term.args))


def by_simple_witness(space: Workspace, goal: Relation) -> Theorem | None:
    """For a question that is linear, or rational in one variable. There the search is complete, and beats Z3."""
    relations = (goal, *space.hypotheses)
    sides = [side for relation in relations for side in (relation.left, relation.right)]
    is_simple = all(map(_is_rational if len(free_in(relations)) == 1 else _is_linear, sides))
    return by_witness(space, goal) if is_simple else None


def by_witness(space: Workspace, goal: Relation) -> Theorem | None:
    with suppress(NoAnswer):
        return Polynomials(space, goal).theorem()
    return None
