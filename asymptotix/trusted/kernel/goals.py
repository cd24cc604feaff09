"""From a claim to the statement that the rules are to prove. Only the shape of the claim decides which that is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product

from asymptotix.errors import InputError, NoAnswer
from asymptotix.trusted.kernel.readable import dimensions_declared, require_readable
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, BigO, Conjunction, Sequent
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, free_in
from asymptotix.trusted.language.operators import OPERATORS, is_concrete
from asymptotix.trusted.language.orders import (
    OrderBound,
    bounds_of,
    has_order_term,
    hides_logarithms,
    with_logarithms,
    with_orders_changed,
)
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    concrete_relations,
    conjuncts,
    put,
    relation_of,
)
from asymptotix.trusted.language.sorts import CHANCE, IllSorted, plain_name, sizes_in, sort_of_name
from asymptotix.trusted.language.terms import BINDING, ONE, Term, is_infinite, make, number, symbol
from asymptotix.trusted.language.vocabulary.orders import NOTATION, ORDER_TERMS
from asymptotix.trusted.language.writing import text_of

MAX_LOGARITHMS = 4
_NO_LIMIT = "a statement with an o-term needs a limit, such as 'n -> oo'"
_FLIPPED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


@dataclass(frozen=True)
class Goal:
    """An assertion under conditions. A proof proves the claim if it `is_sufficient`, and a refutation refutes the
    claim if it `is_necessary`.

    With a `constant`, the assertion needs to hold only at one value of that symbol, in the symbols `depends_on`.
    """

    assertion: Assertion
    where: Conditions = ()
    is_necessary: bool = True
    constant: Term | None = None
    depends_on: tuple[Term, ...] = ()
    is_sufficient: bool = True

    @property
    def is_exact(self) -> bool:
        return self.is_necessary and self.is_sufficient

    def settles(self, status: str) -> bool:
        """Whether a verdict on the goal is one on the claim."""
        return {"proved": self.is_sufficient, "refuted": self.is_necessary}.get(status, self.is_exact)

    @property
    def allowed_in_constant(self) -> frozenset[str]:
        """What may depend on a random variable may depend on its distribution."""
        is_random = any(sort_of_name(name.name).is_random for name in self.depends_on)
        return free_in((*self.depends_on, CHANCE) if is_random else self.depends_on)

    def at(self, value: Term) -> "Goal":
        """The goal with a value for its constant, which is then shown to be positive."""
        assert self.constant is not None and isinstance(self.assertion, Sequent)
        if not value.free <= self.allowed_in_constant:
            raise NoAnswer(f"the constant cannot be {value}")
        sign = compare(value, ">") if value.value is None or value.value <= 0 else TRUE
        conclusion = all_of(put(self.assertion.conclusion, [self.constant], [value]), sign)
        return Goal(Sequent(self.assertion.hypotheses, conclusion), is_necessary=False)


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
    first, *others = parts
    return Conjunction(tuple(parts)) if others else first


def _require_fixed_sizes(propositions: Sequence[Term]) -> None:
    """The size of a space is a label, so no binder can give it values."""
    for binder in (part for proposition in propositions for part in proposition.walk() if part.head in BINDING):
        if binder.variable.name in sizes_in(binder.body):
            raise InputError(f"{binder.variable} is the size of a space, so it cannot be a bound variable there")


def sequent_of_claim(hypotheses: Sequence[Term], conclusion: Term) -> Sequent:
    """With the dimension of each space that has a size."""
    _require_fixed_sizes((conclusion, *hypotheses))
    sized = dimensions_declared(conclusion, *hypotheses)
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
        self._taken |= sizes_in(*claim.propositions)

    @cached_property
    def _holds(self) -> Callable[[Relation], bool]:
        from asymptotix.trusted.analysis.context import Context  # only orders need it, and it is slow to load

        return Context(self.where).holds

    def _knows(self, relation: Relation) -> bool:
        return is_concrete(relation.difference) and self._holds(relation)

    def _bounds(self, proposition: Term) -> list[OrderBound]:
        return bounds_of(proposition, self._knows)

    def _size(self, term: Term) -> Term:
        return term if self._knows(Relation(term, ">=")) else make("Abs", term)

    @property
    def _is_scalar(self) -> bool:
        return len(self.where) == len(self.claim.hypotheses) and all(map(_is_about_numbers, self.links))

    def _has_open_signs(self) -> bool:
        """Whether some `f ≲ g` may compare negative numbers, so that no bound between sizes says just that."""
        parts = (part for proposition in self.claim.propositions for part in proposition.walk())
        bounds = (bound for part in parts if part.head == "Lesssim" for bound in self._bounds(part))
        return not all(bound.is_about_sizes(self._knows) for bound in bounds)

    def goals(self) -> Iterator[Goal]:
        claim = self.claim
        if claim.limit is not None:
            yield from self._near(sided(claim.limit, self.where))
        elif any(map(has_order_term, claim.propositions)):
            yield from self._uniform()
        elif claim.depends_on:
            raise InputError("depends_on is given, but the statement has no order of growth")
        elif self._is_scalar:
            yield Goal(_joined(concrete_relations(self.links)), self.where)
        else:
            yield Goal(sequent_of_claim(claim.hypotheses, claim.conclusion))

    def _near(self, approach: Approach) -> Iterator[Goal]:
        x = approach.variable
        for link in self.links:
            if not has_order_term(link):
                raise InputError(
                    f"a limit is given, but {text_of(link)} has no O-term: write f == g + O(r), or drop the limit"
                )
            if not link.has(x):
                raise InputError(f"the limit is in {x}, which does not occur in {text_of(link)}")
        has_open_signs = self._has_open_signs()
        if (stronger := self._about_numbers_near(approach, is_stronger=True)) is None:
            yield Goal(self._sequent_near(approach), is_necessary=not has_open_signs)
            return
        yield Goal(stronger, self.where, is_necessary=not has_open_signs)
        if has_open_signs and (weaker := self._about_numbers_near(approach, is_stronger=False)) is not None:
            yield Goal(weaker, self.where, is_sufficient=False)

    def _about_numbers_near(self, approach: Approach, *, is_stronger: bool) -> Assertion | None:
        if not self._is_scalar:
            return None
        bounds = [b.unsigned(self._knows, is_stronger=is_stronger) for link in self.links for b in self._bounds(link)]
        pairs = list(product(bounds, each_side(approach)))
        if not any(bound.is_little for bound in bounds):
            return _joined([Asymptotic(b.function, b.main, b.order, side) for b, side in pairs])
        if all(bound.is_little for bound in bounds):
            return _joined([_vanishing(bound, side) for bound, side in pairs])
        return None

    def _sequent_near(self, approach: Approach) -> Sequent:
        """The conditions on the variable say through which values it moves."""
        x, claim = approach.variable, self.claim
        allowed = all_of(*(h for h in self.ordinary if h.has(x)))
        if any(part.head == "Dimension" for part in conjuncts(allowed)):
            raise InputError(f"{x} is the dimension, so it cannot tend to a limit; give depends_on in place of one")
        for part in (part for proposition in claim.propositions for part in proposition.walk()):
            if part.head == "ForAll" and has_order_term(part) and part.variable != x and allowed.has(part.variable):
                raise InputError(f"{text_of(part.variable)} is quantified, and stands in a condition on {x} too")

        def near(relation: Term, is_denied: bool) -> Term:
            bounds = [bound.unsigned(self._knows, is_stronger=not is_denied) for bound in self._bounds(relation)]
            return all_of(*(bound.near(allowed, side) for bound, side in product(bounds, each_side(approach))))

        stated = (with_orders_changed(h, near, True) for h in claim.hypotheses if has_order_term(h) or not h.has(x))
        sequent = sequent_of_claim(conjuncts(all_of(*stated)), with_orders_changed(claim.conclusion, near))
        if x.name in free_in((*sequent.hypotheses, sequent.conclusion)):
            raise InputError(
                f"{x} tends to a limit, so it can stand only in relations that have an order, or in conditions"
            )
        return sequent

    def _between_sizes(self, bound: OrderBound, depends_on: tuple[Term, ...], *, is_stronger: bool) -> BigO:
        if bound.is_little:
            raise InputError(_NO_LIMIT)
        if not bound.is_signed:
            return BigO(bound.function - bound.main, self._size(bound.order), depends_on)
        unsigned = bound.unsigned(self._knows, is_stronger=is_stronger)
        keeps_sign = is_stronger or bound.is_about_sizes(self._knows)  # no size is below a negative multiple
        return BigO(unsigned.function, bound.order if keeps_sign else unsigned.order, depends_on)

    def _everywhere(self, depends_on: tuple[Term, ...], *, is_stronger: bool) -> Assertion:
        parts: list[Relation | BigO] = []
        for link in self.links:
            match link.head, link.args:
                case "Lesssim", (Term(head="Abs", args=(function,)), order) if not any(map(has_order_term, link.args)):
                    parts.append(BigO(function, order, depends_on))
                case _ if has_order_term(link):
                    parts += [self._between_sizes(b, depends_on, is_stronger=is_stronger) for b in self._bounds(link)]
                case _:
                    parts += concrete_relations([link])
        return _joined(parts)

    def _with_constants(self, proposition: Term, constant: Callable[[], Term]) -> Term:
        """With an inequality for each bound."""
        for part in proposition.walk():
            if part.head == "Or" and len(list(filter(has_order_term, part.args))) > 1:
                raise InputError("with no limit, `or` cannot join two orders: one might hold here, and the other there")

        def inequality(bound: OrderBound) -> Term:
            if bound.is_little:
                raise InputError(_NO_LIMIT)
            if bound.is_signed:
                return compare(bound.function, "<=", constant() * bound.order)
            return compare(make("Abs", bound.function - bound.main), "<=", constant() * self._size(bound.order))

        def explicit(relation: Term, is_denied: bool) -> Term:
            if is_denied:
                raise InputError("an order with one constant for all values cannot be denied; give a limit")
            return all_of(*map(inequality, self._bounds(relation)))

        return with_orders_changed(proposition, explicit)

    def _new_constant(self) -> Term:
        constant = next(c for k in count() if (c := symbol(f"C_{k}" if k else "C")).name not in self._taken)
        self._taken.add(constant.name)
        return constant

    def _explicit_hypotheses(self) -> tuple[list[Term], list[Term]]:
        """The hypotheses with a positive constant of its own for each bound; and those constants."""
        hypotheses, constants = list[Term](), list[Term]()

        def own_constant() -> Term:
            constants.append(constant := self._new_constant())
            hypotheses.append(compare(constant, ">"))
            return constant

        for hypothesis in self.claim.hypotheses:
            explicit = self._with_constants(hypothesis, own_constant)
            hypotheses.extend(conjuncts(explicit))
        return hypotheses, constants

    def _uniform(self) -> Iterator[Goal]:
        """The constant of the conclusion may depend on those of the hypotheses."""
        claim, constant = self.claim, self._new_constant()
        is_stated = claim.depends_on is not None or not any(
            part.head in ORDER_TERMS for proposition in claim.propositions for part in proposition.walk()
        )
        for name in claim.depends_on or ():
            if name.name not in claim.free | sizes_in(*claim.propositions):
                raise InputError(f"depends_on names {name}, which occurs in neither the formulas nor the conditions")
        hypotheses, constants = self._explicit_hypotheses()
        where, depends_on = concrete_relations(hypotheses), (*(claim.depends_on or ()), *constants)
        if len(where) == len(hypotheses) and all(map(_is_about_numbers, self.links)):
            stronger, weaker = (self._everywhere(depends_on, is_stronger=choice) for choice in (True, False))
            yield Goal(stronger, where, is_necessary=is_stated and stronger == weaker)
            if stronger == weaker:
                return
            if is_stated:
                yield Goal(weaker, where, is_sufficient=False)
        sequent = sequent_of_claim(hypotheses, self._with_constants(claim.conclusion, lambda: constant))
        if has_order_term(claim.conclusion):
            yield Goal(sequent, is_necessary=False, constant=constant, depends_on=depends_on)
        else:
            yield Goal(sequent, is_necessary=is_stated)


def _vanishing(bound: OrderBound, approach: Approach) -> Relation:
    ratio = (bound.function - bound.main) / bound.order
    side = ONE if is_infinite(approach.point) else number(approach.side)
    return Relation(make("Limit", ratio, approach.variable, approach.point, side), "==")


def _with_logarithms(claim: Claim, logarithms: int) -> Claim:
    def written_out(relation: Term, is_denied: bool) -> Term:
        if is_denied and hides_logarithms(relation):
            raise InputError("Õ cannot be denied; write its logarithms out")
        return with_logarithms(relation, logarithms)

    return replace(claim, conclusion=with_orders_changed(claim.conclusion, written_out))


def goals_of(claim: Claim) -> Iterator[Goal]:
    """The goals to try in turn. Most claims have one. With Õ they have ever more logarithms, and each is enough."""
    if any(map(hides_logarithms, claim.hypotheses)):
        raise InputError("Õ cannot stand in a condition; write its logarithms out")
    if not (has_order_term(claim.conclusion) and hides_logarithms(claim.conclusion)):
        yield from _Lowering(claim).goals()
        return
    for logarithms in range(MAX_LOGARITHMS + 1):
        goals = _Lowering(_with_logarithms(claim, logarithms)).goals()
        yield from (replace(goal, is_necessary=False) for goal in goals if goal.is_sufficient)
