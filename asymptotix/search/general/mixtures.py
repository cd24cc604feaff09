"""Convexity from its definition: a term at two points, and at their mixture."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.compositions import HEADS, OPS, composed, perspective
from asymptotix.search.general.congruence import rewritten
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.logarithms import by_hoelder
from asymptotix.search.general.matching import matches
from asymptotix.search.general.reasoner import CONDITION, GUESS, Obstacle, Reasoner
from asymptotix.search.general.specialising import MIXING, at_points, draw_facts, unfolded
from asymptotix.trusted.kernel.rules import convexity
from asymptotix.trusted.kernel.spans import INTEGRALS
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    compare,
    conjuncts,
    for_all,
    fresh_like,
    put,
    relation_of,
    shape,
)
from asymptotix.trusted.language.sorts import REAL, declared, parameters_of
from asymptotix.trusted.language.terms import Term, add, make, mul, substitute


@dataclass
class Mixture:
    """Two values for each of some variables, and a weight. Terms are written in the variables."""

    reasoner: Reasoner
    variables: tuple[Term, ...]
    first: tuple[Term, ...]
    second: tuple[Term, ...]
    weight: Term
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

    def claim(self, term: Term, sign: int) -> Term:
        x, y, z = self.values(term)
        return compare(z, OPS[sign], self.mixed(x, y))

    def is_affine(self, term: Term) -> bool:
        moving = list(filter(self.moves, term.args))
        if term.head == "add" or (term.head in ("mul", "dot") and len(moving) == 1):
            return all(map(self.is_affine, moving))
        return not moving

    def within(self, reasoner: Reasoner) -> Mixture:
        return Mixture(reasoner, self.variables, self.first, self.second, self.weight)

    def holds_between(self, condition: Term) -> None:
        """Add that a condition, which holds at both points, holds at their mixture."""
        for part in conjuncts(condition):
            goal, relation = self.values(part)[2], relation_of(part)
            if relation and sort_of(relation.left) == REAL and relation.op[0] in "<>":
                small = relation.difference if "<" in relation.op else relation.right - relation.left
                if not self.is_affine(small):
                    self.reasoner.add(self.bend(small, 1))
            elif part.head == "ForAll":
                self.reasoner.add(self.reasoner.within(goal, lambda inner, _, part=part: self._inside(inner, part)))  # type: ignore[misc]
            elif part.head == "Call":
                draw_facts(self.reasoner, goal)
                for fact in [fact for fact in self.reasoner.others if fact.claim.head in MIXING]:
                    with suppress(NoAnswer):
                        self.reasoner.add(self._instance(fact, part, 1))
            try:
                self.reasoner.add(self.reasoner.prove(goal))
            except NoAnswer:
                raise Obstacle(f"cannot show that {self.reasoner.text(part)} defines a convex set") from None

    def _inside(self, inner: Reasoner, universal: Term) -> Fact:
        body = put(universal.args[0], universal.args[1:], inner.variables[-1:])
        body = body.args[1] if body.head == "Implies" else body
        draw_facts(inner, all_of(*self.values(body)))
        self.within(inner).holds_between(body)
        return inner.prove(self.values(body)[2])

    def _instance(self, fact: Fact, term: Term, place: int) -> Fact:
        """A known property's definition, for the term as its function (`place` 0) or its set, at affine arguments."""
        own = fresh_like(parameters_of(fact.claim.args[0])[0], term.free | fact.claim.free)
        pattern = applied(fact.claim.args[0], *own).args[place]
        for found in matches(pattern, term, frozenset(x.name for x in own)):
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
                value, inside = applied(fact.claim.args[0], *current[:k], hole, *current[k + 1 :]).args
                last = conjuncts(result.claim)[-1]
                claim = all_of(inside, *[make(last.head, value, *last.args[1:])] * (fact.claim.head != "ConvexSet"))
                equation = self.reasoner.prove(compare(current[k], "==", z))
                result, current[k] = rewritten(self.reasoner, result, make("Lambda", claim, hole), equation), z
        return result

    def bend(self, term: Term, sign: int) -> Fact:
        """That the term at the mixture is at most the mixture of its values; at least, if the sign is -1."""
        goal, failure = self.claim(term, sign), None
        if self.is_affine(term):
            return self.reasoner.prove(goal)
        draw_facts(self.reasoner, goal)
        for way in (Mixture._known, Mixture._by_parts, Mixture._over_range, by_hoelder, composed, perspective):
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

    def _known(self, term: Term, sign: int) -> list[Fact] | None:
        heads = (HEADS[sign], "StronglyConvex" * (sign > 0))
        for fact in [fact for fact in self.reasoner.others if fact.claim.head in heads]:
            with suppress(NoAnswer):
                return [self._instance(fact, term, 0)]
        return None

    def _by_parts(self, term: Term, sign: int) -> list[Fact] | None:
        """Sums, constant multiples, maxima of convex functions and minima of concave ones."""
        op, moving = OPS[sign], list(filter(self.moves, term.args))
        if term.head == "mul" and len(moving) == 1:
            c = mul(*(factor for factor in term.args if factor is not moving[0]))
            side = next((s for s in (1, -1) if self.reasoner.attempt(compare(c, OPS[-s]), CONDITION)), 0)
            if not side:
                raise Obstacle(f"cannot show the sign of {self.reasoner.text(c)} in {self.reasoner.text(term)}")
            (x, y, z), inner = self.values(moving[0]), self.bend(moving[0], sign * side)
            where = f"c {OPS[-side]} 0, z {OPS[sign * side]} w*x + (1 - w)*y"
            return [
                by_template(
                    self.reasoner, f"c*z {op} w*c*x + (1 - w)*c*y", where, inner, c=c, x=x, y=y, z=z, w=self.weight
                )
            ]
        if term.head not in ("add", "Max" if sign > 0 else "Min"):
            return None
        a, b = term.args[0], add(*term.args[1:])
        facts, join = (
            [self.bend(a, sign), self.bend(b, sign)],
            "({} + {})" if term.head == "add" else term.head + "({}, {})",
        )
        values = dict(zip(("a", "b", "c", "x", "y", "z"), (*self.values(a), *self.values(b)), strict=True))
        statement = f"{join.format('c', 'z')} {op} w*{join.format('a', 'x')} + (1 - w)*{join.format('b', 'y')}"
        where = f"0 <= w <= 1, c {op} w*a + (1 - w)*b, z {op} w*x + (1 - w)*y"
        return [by_template(self.reasoner, statement, where, *facts, w=self.weight, **values)]

    def _over_range(self, term: Term, sign: int) -> list[Fact] | None:
        """Sums and means of convex functions, their suprema, and infima over some of the variables of one."""
        if term.head not in (*INTEGRALS, "Sup", "Inf") or any(map(self.moves, term.args[2:])):
            return None
        if term.head in INTEGRALS:
            span = self.reasoner.span_of(term)
            u, body, condition = span.variable, span.body(term), span.inside
        else:
            u, body, condition = self.reasoner.opened(term)
        if term.head != ("Inf" if sign > 0 else "Sup"):
            if self.moves(condition):
                return None
            each = for_all([u], condition, self.claim(body, sign))
            return [self.reasoner.within(each, lambda inner, _: self.within(inner).bend(body, sign))]
        a, b = fresh_like([u, u], self.reasoner.names | term.free | u.free)
        joint = Mixture(self.reasoner, (*self.variables, u), (*self.first, a), (*self.second, b), self.weight)
        (x, y, _), (x_inside, y_inside, _) = joint.values(body), joint.values(condition)
        bound = compare(self.values(term)[2], OPS[sign], self.mixed(x, y))

        def at_both(inner: Reasoner, goal: Term) -> Fact:
            joint.within(inner).holds_between(condition)
            inner.add(joint.within(inner).bend(body, sign))
            inner.add(at_points(inner, inner.apply(convexity.extreme_is_bound, goal.args[0]), [self.mixed(a, b)]))
            return inner.prove(goal)

        return [self.reasoner.within(for_all([a], x_inside, for_all([b], y_inside, bound)), at_both)]
