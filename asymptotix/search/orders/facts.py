"""Inequalities whose proofs are put off. A search tries many, and only those that it keeps are given to the rules."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar import lemmas
from asymptotix.search.scalar.goals import INEQUALITIES, smaller_and_larger
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import algebra, logic
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.terms import ONE, Term

_LONG = 12


def lightened(space: Workspace, needed: frozenset[Relation] = frozenset()) -> Workspace:
    """The space without its long upper bounds on symbols. Each rule reads the hypotheses anew, at some cost."""

    def is_long(h: Relation) -> bool:
        if h.op not in INEQUALITIES:
            return False
        low, high = smaller_and_larger(h)
        return low.head == "symbol" and high.size > _LONG and Relation(low, "<=", high) not in needed

    return Workspace(tuple(h for h in space.hypotheses if not is_long(h)), space.search)


@dataclass(frozen=True, eq=False)
class Fact:
    """`left <= right`, and the way to prove it. `leaves` are the inequalities that it leaves to the prover."""

    left: Term
    right: Term
    build: Callable[[Workspace], Theorem]
    leaves: frozenset[Relation]
    _proofs: dict[Conditions, Theorem | NoAnswer] = field(default_factory=dict)

    @property
    def relation(self) -> Relation:
        return Relation(self.left, "<=", self.right)

    def proof(self, space: Workspace) -> Theorem:
        if space.hypotheses not in self._proofs:
            try:
                self._proofs[space.hypotheses] = self._from_fewer_hypotheses(space) or self.build(space)
            except NoAnswer as error:
                self._proofs[space.hypotheses] = error
        if isinstance(found := self._proofs[space.hypotheses], NoAnswer):
            raise found
        return found

    def _from_fewer_hypotheses(self, space: Workspace) -> Theorem | None:
        light = lightened(space, self.leaves)
        if light.hypotheses != space.hypotheses and self.leaves != {self.relation}:
            with suppress(NoAnswer):
                offered = [self.proof(light)]
                return space.apply(logic.instance, self.relation, self.relation, light.hypotheses, (), offered=offered)
        return None


class Bound(NamedTuple):
    """A constant, and an inequality that has it as a factor of the larger side."""

    constant: Term
    fact: Fact


def proved(space: Workspace, goal: Relation) -> Theorem:
    """The prover's own proof, with a fresh allowance of work."""
    with suppress(NoAnswer):
        return algebra.evident(space.hypotheses, goal)
    space.search.renew(thorough=True)
    theorem = space.search.prove(space.hypotheses, goal)
    if theorem is None:
        raise NotShown(f"cannot show {goal}")
    return theorem


def direct(left: Term, right: Term) -> Fact:
    goal = Relation(left, "<=", right)
    return Fact(left, right, lambda space: proved(space, goal), frozenset([goal]))


def scaled(fact: Fact, factor: Term, left: Term, right: Term) -> Fact:
    """The fact times a nonnegative factor, with its sides written as `left` and `right`."""
    if factor == ONE and (left, right) == (fact.left, fact.right):
        return fact
    if fact.left == fact.right:
        return direct(left, right)
    factors = (fact.relation, Relation(factor, ">=")) if factor != ONE else (fact.relation,)

    def multiplied(low: Term, high: Term) -> Fact:
        def build(space: Workspace) -> Theorem:
            premise = fact.proof(space)
            space.search.renew()
            return space.apply(logic.product, Relation(low, "<=", high), factors, offered=[premise])

        return Fact(low, high, build, fact.leaves)

    def build(space: Workspace) -> Theorem:
        fact.proof(space)
        try:
            return multiplied(left, right).build(space)
        except NoAnswer:  # normal forms miss some identities between powers, which the prover finds by logarithms
            plain = multiplied(fact.left * factor, fact.right * factor)
            return chained(direct(left, plain.left), plain, direct(plain.right, right)).proof(space)

    return Fact(left, right, build, fact.leaves)


def restated(fact: Fact, left: Term, right: Term) -> Fact:
    return scaled(fact, ONE, left, right)


def chained(first: Fact, *others: Fact) -> Fact:
    """Each fact starts with the value at which the one before it ends."""
    if not others:
        return first
    rest = chained(*others)
    if rest.left == rest.right == first.right:
        return first
    rest = restated(rest, first.right, rest.right)
    if first.left == first.right:
        return rest
    goal = Relation(first.left, "<=", rest.right)

    def build(space: Workspace) -> Theorem:
        premises = [first.proof(space), rest.proof(space)]
        space.search.renew()
        return space.apply(logic.through, goal, first.right, True, offered=premises)

    return Fact(goal.left, goal.right, build, first.leaves | rest.leaves)


def instance(lemma: str, where: str, *premises: Fact, is_standard: bool = False, **values: Term) -> Fact:
    """A case of a general inequality that the prover shows: only once, if it is a standard one. The premises meet the
    first of its conditions.
    """
    (general,), needs = conditions(lemma), conditions(where)
    goal = general.substitute(values)
    met = [need.substitute(values) for need in needs]
    given = [restated(premise, need.left, need.right) for premise, need in zip(premises, met, strict=False)]

    def build(space: Workspace) -> Theorem:
        own = lemmas.lemma(space, lemma, where) if is_standard else proved(Workspace(needs, space.search), general)
        offered = [own, *(fact.proof(space) for fact in given)]
        space.search.renew()
        return space.apply(logic.instance, goal, general, needs, tuple(sorted(values.items())), offered=offered)

    return Fact(goal.left, goal.right, build, frozenset().union(*(fact.leaves for fact in given)))


def raised(fact: Fact, exponent: Term) -> Fact:
    """A nonnegative power of a fact whose sides are nonnegative."""
    if exponent == ONE:
        return fact
    return instance("a**p <= b**p", "a <= b, a >= 0, p >= 0", fact, a=fact.left, b=fact.right, p=exponent)


def summed(first: Fact, *others: Fact) -> Fact:
    if not others:
        return first
    rest = summed(*others)
    return instance(
        "a + x <= b + y", "a <= b, x <= y", first, rest, a=first.left, b=first.right, x=rest.left, y=rest.right
    )
