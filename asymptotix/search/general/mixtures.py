"""Convexity from its definition: a term at two points, and at their mixture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.search.general.congruence import rewritten
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import body_at, real_relation, subject_of
from asymptotix.search.general.reasoner import CONDITION, GUESS, Obstacle, Reasoner
from asymptotix.search.general.specialising import MIXING, at_points, draw_facts, unfolded
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    compare,
    conjuncts,
    fresh_like,
    shape,
)
from asymptotix.trusted.language.sorts import declared, parameters_of
from asymptotix.trusted.language.terms import Term, make, substitute

# By the sign of the curvature: the property, and how the value at a mixture compares with the mixture of the values.
HEADS = {1: "Convex", -1: "Concave"}
OPS = {1: "<=", -1: ">="}

# For a term and a sign, facts from which it follows that the term bends that way; or None, if it has another form.
Way = Callable[["Mixture", Term, int], list[Fact] | None]


@dataclass
class Mixture:
    """Two values for each of some variables, and a weight. Terms are written in the variables."""

    reasoner: Reasoner
    variables: tuple[Term, ...]
    first: tuple[Term, ...]
    second: tuple[Term, ...]
    weight: Term
    ways: Sequence[Way]  # which `bend` tries in turn, and which call it for the parts of a term
    size: int = 1 << 30  # of the whole function, which cannot be reduced to itself

    def moves(self, term: Term) -> bool:
        return any(map(term.has, self.variables))

    def mixed(self, a: Term, b: Term, weight: Term | None = None) -> Term:
        return (weight or self.weight) * a + (1 - (weight or self.weight)) * b

    def values(self, term: Term) -> tuple[Term, Term, Term]:
        """The term at the first point, at the second, and at their mixture."""
        names, between = [x.name for x in self.variables], list(map(self.mixed, self.first, self.second))
        x, y, z = (
            substitute(term, dict(zip(names, point, strict=True))) for point in (self.first, self.second, between)
        )
        return x, y, z

    def between(self, term: Term) -> Term:
        """The term at the mixture."""
        _, _, at_mixture = self.values(term)
        return at_mixture

    def claim(self, term: Term, sign: int) -> Term:
        x, y, z = self.values(term)
        return compare(z, OPS[sign], self.mixed(x, y))

    def is_affine(self, term: Term) -> bool:
        moving = list(filter(self.moves, term.args))
        if term.head == "add" or (term.head in ("mul", "dot") and len(moving) == 1):
            return all(map(self.is_affine, moving))
        return not moving

    def within(self, reasoner: Reasoner) -> Mixture:
        return Mixture(reasoner, self.variables, self.first, self.second, self.weight, self.ways)

    def holds_between(self, condition: Term) -> None:
        """Add that a condition, which holds at both points, holds at their mixture."""
        for part in conjuncts(condition):
            goal, relation = self.between(part), real_relation(part)
            if relation and relation.op in ("<", "<=", ">", ">="):
                small = relation.difference if relation.op in ("<", "<=") else relation.right - relation.left
                if not self.is_affine(small):
                    self.reasoner.add(self.bend(small, 1))
            elif part.head == "ForAll":
                self.reasoner.add(self.reasoner.within(goal, lambda inner, _, part=part: self._inside(inner, part)))  # type: ignore[misc]
            elif part.head == "Call":
                draw_facts(self.reasoner, goal)
                for fact in [fact for fact in self.reasoner.others if fact.claim.head in MIXING]:
                    with suppress(NoAnswer):
                        self.reasoner.add(self.instance(fact, part, as_set=True))
            try:
                self.reasoner.add(self.reasoner.prove(goal))
            except NoAnswer:
                raise Obstacle(f"cannot show that {self.reasoner.text(part)} defines a convex set") from None

    def _inside(self, inner: Reasoner, universal: Term) -> Fact:
        body = body_at(universal, inner.variables[-1])
        if body.head == "Implies":
            _, body = body.args
        draw_facts(inner, all_of(*self.values(body)))
        self.within(inner).holds_between(body)
        return inner.prove(self.between(body))

    def instance(self, fact: Fact, term: Term, *, as_set: bool = False) -> Fact:
        """A known property's definition, for the term as its function or as its set, at affine arguments."""
        function = subject_of(fact.claim)
        variables, _ = parameters_of(function)
        own = fresh_like(variables, term.free | fact.claim.free)
        value, inside = applied(function, *own).args
        for found in matches(inside if as_set else value, term, frozenset(x.name for x in own)):
            if len(found) == len(own) and all(map(self.is_affine, found.values())):
                return self.at(fact, [found[x.name] for x in own], self.weight)
        raise NoAnswer("the property is about something else")

    def at(self, fact: Fact, inner: Sequence[Term], weight: Term) -> Fact:
        """The definition at the arguments' two values, with their mixture replaced by their value at the mixture."""
        xs, ys, zs = zip(*map(self.values, inner), strict=True)
        result = at_points(self.reasoner, unfolded(fact), (*xs, *ys, weight))
        current = [self.mixed(x, y, weight) for x, y in zip(xs, ys, strict=True)]
        for k, z in enumerate(zs):
            if shape(z) != shape(current[k]):
                (hole,) = fresh_like([declared(sort_of(z), "y")], result.claim.free | z.free)
                value, inside = applied(subject_of(fact.claim), *current[:k], hole, *current[k + 1 :]).args
                if fact.claim.head == "ConvexSet":
                    claim = all_of(inside)
                else:
                    *_, inequality = conjuncts(result.claim)
                    _, bound = inequality.args
                    claim = all_of(inside, make(inequality.head, value, bound))
                equation = self.reasoner.prove(compare(current[k], "==", z))
                result, current[k] = rewritten(self.reasoner, result, make("Lambda", claim, hole), equation), z
        return result

    def bend(self, term: Term, sign: int) -> Fact:
        """That the term at the mixture is at most the mixture of its values; at least, if the sign is -1."""
        goal, failure = self.claim(term, sign), None
        if self.is_affine(term):
            return self.reasoner.prove(goal)
        draw_facts(self.reasoner, goal)
        for way in self.ways:
            try:
                if (facts := way(self, term, sign)) is not None:
                    there = self.reasoner.copy()
                    for fact in facts:
                        there.add(fact)
                    return there.prove(goal)
            except Obstacle as obstacle:
                failure = failure or obstacle
            except NoAnswer:
                continue
        if (direct := self.reasoner.attempt(goal, GUESS if failure or term.size > 4 else CONDITION)) is not None:
            return direct
        raise failure or Obstacle(f"cannot show that {self.reasoner.text(term)} is {HEADS[sign].lower()}")
