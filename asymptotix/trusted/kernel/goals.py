"""From a claim to the statement that the rules are to prove. Only the shape of the claim decides which that is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from asymptotix.errors import InputError, NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.readable import require_readable
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, BigO, Conjunction, Sequent
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, free_in
from asymptotix.trusted.language.operators import OPERATORS, is_concrete
from asymptotix.trusted.language.orders import OrderBound, bounds_of, has_order_term, hides_logarithms, with_logarithms
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    concrete_relations,
    conjuncts,
    has_dimension,
    put,
    relation_of,
)
from asymptotix.trusted.language.sorts import CHANCE, IllSorted, plain_name, sort_of_name, spaces_in
from asymptotix.trusted.language.terms import ONE, Term, is_infinite, make, number, symbol
from asymptotix.trusted.language.vocabulary.orders import NOTATION, ORDER_TERMS, order_near
from asymptotix.trusted.language.writing import text_of

MAX_LOGARITHMS = 4
_FLIPPED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}
_CONNECTIVES = ("And", "Or", "Not", "Implies", "ForAll")


@dataclass(frozen=True)
class Goal:
    """An assertion under conditions. A proof of it proves the claim; if it `is_exact`, a refutation refutes it.

    With a `constant`, the assertion needs to hold only at one value of that symbol, in the symbols `depends_on`.
    """

    assertion: Assertion
    where: Conditions = ()
    is_exact: bool = True
    constant: Term | None = None
    depends_on: tuple[Term, ...] = ()

    @property
    def allowed_in_constant(self) -> frozenset[str]:
        """What may depend on a random variable may depend on its distribution."""
        is_random = any(sort_of_name(name.name).is_random for name in self.depends_on)
        return free_in((*self.depends_on, CHANCE) if is_random else self.depends_on)

    def at(self, value: Term) -> "Goal":
        """The goal with a value for its constant, which is then shown not to be negative."""
        assert self.constant is not None and isinstance(self.assertion, Sequent)
        if not value.free <= self.allowed_in_constant:
            raise NoAnswer(f"the constant cannot be {value}")
        sign = compare(value, ">=") if value.value is None or value.value < 0 else TRUE
        conclusion = all_of(put(self.assertion.conclusion, [self.constant], [value]), sign)
        return Goal(Sequent(self.assertion.hypotheses, conclusion), is_exact=False)


def sided(approach: Approach, conditions: Conditions) -> Approach:
    """The limit from one side only, if a condition such as `x > 0` excludes the other."""
    variable, point = approach.variable, approach.point
    for side, ops in ((1, (">", ">=")), (-1, ("<", "<="))):
        forms = [Relation(variable, op, point) for op in ops] + [Relation(point, _FLIPPED[op], variable) for op in ops]
        if approach.side == 0 and any(form in conditions for form in forms):
            return Approach(variable, point, side)
    return approach


def each_side(approach: Approach) -> list[Approach]:
    return [approach] if approach.side else [replace(approach, side=side) for side in (1, -1)]


def _is_about_numbers(proposition: Term) -> bool:
    """Whether it is one relation between explicit formulas, which may hold orders."""

    def is_explicit(term: Term) -> bool:
        if not has_order_term(term):
            return is_concrete(term)
        return (term.head in NOTATION or term.head not in OPERATORS) and all(map(is_explicit, term.args))

    return (relation_of(proposition) is not None or proposition.head == "Lesssim") and all(
        map(is_explicit, proposition.args)
    )


def _joined(parts: Sequence[Relation | Asymptotic | BigO]) -> Assertion:
    return parts[0] if len(parts) == 1 else Conjunction(tuple(parts))


def sequent_of_claim(hypotheses: Sequence[Term], conclusion: Term) -> Sequent:
    """With the dimension of each space that has a size."""
    sized = (has_dimension(space, space.size) for space in spaces_in(conclusion, *hypotheses) if space.size is not None)
    try:
        sequent = Sequent(tuple(dict.fromkeys((*sized, *hypotheses))), conclusion)
        require_readable(sequent)
    except IllSorted as error:
        raise InputError(f"{error.cause} in a claim that is not about numbers alone") from None
    except NoAnswer as error:
        raise InputError(str(error)) from None
    return sequent


class _Lowering:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.ordinary = [h for h in claim.hypotheses if not has_order_term(h)]
        self.where = concrete_relations(self.ordinary)
        self.links = conjuncts(claim.conclusion) or (claim.conclusion,)
        self._taken = {plain_name(part.name) for term in claim.propositions for part in term.walk()}

    @cached_property
    def _context(self) -> Context:
        return Context(self.where)

    def _knows(self, relation: Relation) -> bool:
        return is_concrete(relation.difference) and self._context.holds(relation)

    def _bounds(self, proposition: Term) -> list[OrderBound]:
        return bounds_of(proposition, self._knows)

    def _size(self, term: Term) -> Term:
        return term if self._knows(Relation(term, ">=")) else make("Abs", term)

    def _rewritten(self, proposition: Term, change: Callable[[OrderBound], Term], is_negative: bool | None) -> Term:
        """With each order changed. Unless `is_negative` is None, none may stand where it is denied."""
        if not has_order_term(proposition):
            return proposition
        if proposition.head not in _CONNECTIVES:
            if is_negative:
                raise InputError("an order with one constant for all values cannot be denied; give a limit")
            return all_of(*map(change, self._bounds(proposition)))
        denied = 1 if proposition.head in ("Not", "Implies") else 0
        return proposition.with_args(
            self._rewritten(part, change, is_negative if is_negative is None or place >= denied else not is_negative)
            for place, part in enumerate(proposition.args)
        )

    def goal(self) -> Goal:
        claim = self.claim
        if claim.limit is not None:
            return self._near(sided(claim.limit, self.where))
        if any(map(has_order_term, claim.propositions)):
            return self._uniform()
        if claim.depends_on:
            raise InputError("depends_on is given, but the statement has no order of growth")
        if len(self.where) == len(claim.hypotheses) and all(map(_is_about_numbers, self.links)):
            return Goal(_joined(concrete_relations(self.links)), self.where)
        return Goal(sequent_of_claim(claim.hypotheses, claim.conclusion))

    def _near(self, approach: Approach) -> Goal:
        x, claim = approach.variable, self.claim
        for link in self.links:
            if not has_order_term(link):
                raise InputError(
                    f"a limit is given, but {text_of(link)} has no O-term: write f == g + O(r), or drop the limit"
                )
            if not link.has(x):
                raise InputError(f"the limit is in {x}, which does not occur in {text_of(link)}")
        if len(self.where) == len(claim.hypotheses) and all(map(_is_about_numbers, self.links)):
            pairs = [
                (self._unsigned(b), side)
                for link in self.links
                for b in self._bounds(link)
                for side in each_side(approach)
            ]
            if not any(bound.is_little for bound, _ in pairs):
                return Goal(_joined([Asymptotic(b.function, b.main, b.order, side) for b, side in pairs]), self.where)
            if all(bound.is_little for bound, _ in pairs):
                return Goal(_joined([_vanishing(bound, side) for bound, side in pairs]), self.where)
        allowed = all_of(*(h for h in self.ordinary if h.has(x)))

        def near(bound: OrderBound) -> Term:
            bound, head = self._unsigned(bound), "NegligibleAt" if bound.is_little else "OrderAt"
            parts = bound.function, bound.main, bound.order
            return all_of(*(order_near(head, parts, allowed, side) for side in each_side(approach)))

        stated = (self._rewritten(h, near, None) for h in claim.hypotheses if has_order_term(h) or not h.has(x))
        sequent = sequent_of_claim(
            [p for h in stated for p in conjuncts(h)], self._rewritten(claim.conclusion, near, None)
        )
        if x.name in free_in((*sequent.hypotheses, sequent.conclusion)):
            raise InputError(
                f"{x} tends to a limit, so it can stand only in relations that have an order, or in conditions"
            )
        return Goal(sequent)

    def _unsigned(self, bound: OrderBound) -> OrderBound:
        is_plain = not bound.is_signed or self._knows(Relation(bound.order, ">="))
        return bound if is_plain else replace(bound, order=make("Max", bound.order, 0))

    def _inequality(self, bound: OrderBound) -> tuple[Term, Term]:
        """A function, and the order of which its size is at most a multiple."""
        if bound.is_little:
            raise InputError("a statement with an o-term needs a limit, such as 'n -> oo'")
        return bound.function - bound.main, bound.order if bound.is_signed else self._size(bound.order)

    def _with_constant(self, proposition: Term, constant: Term) -> Term:
        def explicit(bound: OrderBound) -> Term:
            function, order = self._inequality(bound)
            return compare(make("Abs", function), "<=", constant * order)

        return self._rewritten(proposition, explicit, False)

    def _new_constant(self) -> Term:
        constant = next(c for k in count() if (c := symbol(f"C_{k}" if k else "C")).name not in self._taken)
        self._taken.add(constant.name)
        return constant

    def _uniform(self) -> Goal:
        """An order in a hypothesis has a constant of its own, on which that of the conclusion may depend."""
        claim, constant = self.claim, self._new_constant()
        is_exact = claim.depends_on is not None or not any(
            part.head in ORDER_TERMS for proposition in claim.propositions for part in proposition.walk()
        )
        hypotheses, depends_on = list[Term](), list(claim.depends_on or ())
        for name in depends_on:
            if name.name not in claim.free:
                raise InputError(f"depends_on names {name}, which occurs in neither the formulas nor the conditions")
        for hypothesis in claim.hypotheses:
            if has_order_term(hypothesis):
                depends_on.append(own := self._new_constant())
                hypothesis = all_of(compare(own, ">"), self._with_constant(hypothesis, own))
            hypotheses += conjuncts(hypothesis)
        where = concrete_relations(hypotheses)
        if len(where) == len(hypotheses) and all(map(_is_about_numbers, self.links)):
            parts: list[Relation | BigO] = []
            for link in self.links:
                bounds = self._bounds(link) if has_order_term(link) else []
                parts += [BigO(*self._inequality(b), tuple(depends_on)) for b in bounds] or concrete_relations([link])
            return Goal(_joined(parts), where, is_exact)
        sequent = sequent_of_claim(hypotheses, self._with_constant(claim.conclusion, constant))
        if not has_order_term(claim.conclusion):
            return Goal(sequent, is_exact=is_exact)
        return Goal(sequent, (), False, constant, tuple(depends_on))


def _vanishing(bound: OrderBound, approach: Approach) -> Relation:
    ratio = (bound.function - bound.main) / bound.order
    side = ONE if is_infinite(approach.point) else number(approach.side)
    return Relation(make("Limit", ratio, approach.variable, approach.point, side), "==")


def goals_of(claim: Claim) -> Iterator[Goal]:
    """One goal; or for a conclusion with Õ, ever weaker ones with more logarithms, each of which is enough."""
    if any(map(hides_logarithms, claim.hypotheses)):
        raise InputError("Õ cannot stand in a condition; write its logarithms out")
    if not (has_order_term(claim.conclusion) and hides_logarithms(claim.conclusion)):
        yield _Lowering(claim).goal()
        return
    if any(part.head in ("Not", "Implies") for part in claim.conclusion.walk()):
        raise InputError("Õ cannot stand in a statement with `not` or `Implies`; write its logarithms out")
    for logarithms in range(MAX_LOGARITHMS + 1):
        goal = _Lowering(replace(claim, conclusion=with_logarithms(claim.conclusion, logarithms))).goal()
        yield replace(goal, is_exact=False)
