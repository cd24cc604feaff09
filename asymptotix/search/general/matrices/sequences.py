"""Sequences of matrices that grow from round to round, as in linear bandits and the online Newton step."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by, inferred, instantiated, sequent_of
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.matrices.basics import is_square, lemma_at, plain_order
from asymptotix.search.general.matrices.cones import definite
from asymptotix.search.general.parts import all_atoms, distinct, replaced, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.cuts import cut_at, written_out
from asymptotix.search.general.sums.indices import distance
from asymptotix.search.general.sums.recursions import Recursion, recursions
from asymptotix.trusted.kernel.rules import index_ranges
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.operators import kind_of
from asymptotix.trusted.language.propositions import (
    compare,
    for_all,
    fresh_like,
    in_range,
    shape,
)
from asymptotix.trusted.language.sorts import REAL, Kind, declared
from asymptotix.trusted.language.terms import HALF, INFINITY, Term, at, make, symbol


def _start_of(reasoner: Reasoner, function: Term) -> Term | None:
    """Of the members of which something is known, that with the simplest index."""
    parts = (part for fact in reasoner.others for part in subterms(fact.claim) if part.head == "Call")
    reasoner_variables = free_in(reasoner.variables)
    members = [part for part in parts if part.args[0] == function and not part.args[1].free & reasoner_variables]
    return min(members, key=lambda member: (member.args[1].size, len(member.args[1].free)), default=None)


def _draw_growth(reasoner: Reasoner, recursion: Recursion, start: Term) -> None:
    function, first = start.args
    ends = (c.args[1] for c in recursion.conditions if c.head == "Le" and c.args[0] == recursion.counter)
    last = next((collected(end + recursion.lead) for end in ends), INFINITY)
    (n,) = fresh_like([symbol("n")], reasoner.names)
    member, inside = make("Call", function, n), in_range(n, first, last)
    order = make("Loewner", start, member)

    def by_induction(there: Reasoner, _: Term) -> Fact:
        return there.apply(index_ranges.induction_over_range, make("Lambda", order, n), first, there.variables[-1])

    reasoner.add(Fact.of(reasoner.within(for_all([n], inside, order), by_induction).theorem()))
    if plain_order(reasoner, definite(start)):
        reasoner.add(Fact.of(reasoner.prove(for_all([n], inside, definite(member))).theorem()))


def draw_growth(reasoner: Reasoner, goal: Term) -> None:
    """If a recurrence adds semidefinite matrices, each member is at least the first."""
    for recursion in list(recursions(reasoner, goal)):
        function, claim = symbol(recursion.function), recursion.claim
        member, *_ = claim.args
        is_step = claim.head == "Eq" and recursion.depth == 1 and len(member.args) == 2 and is_square(member)
        if is_step and ("growth", function) not in reasoner.done and (start := _start_of(reasoner, function)):
            reasoner.done.add(("growth", function))
            with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
                _draw_growth(reasoner, recursion, start)


def peelings(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """A sum of matrices that is empty, and one that has a term more than another."""
    sums = [atom for atom in all_atoms(goal) if atom.head == "Sum" and kind_of(atom) is Kind.MATRIX]
    for whole in sums:
        first, last = whole.ends
        shorter = (other.ends[1] for other in sums if distance(other.ends[1], last) == 1)
        with suppress(NoAnswer):
            if distance(first, last) == -1:
                yield from filter(None, [written_out(reasoner, whole)])
            elif cut := cut_at(reasoner, whole, list(shorter)):
                _, (_, rest) = cut.claim.args[0], cut.claim.args[1].args
                yield from filter(None, [cut, written_out(reasoner, rest)])


def _as(fact: Fact, claim: Term) -> Fact:
    """The same with its indices written in another way."""
    return inferred(claim, fact, using=[by(index_ranges.like_terms, fact.claim, claim)])


def _by_lemma(reasoner: Reasoner, name: str, **values: Term) -> Fact:
    theorem = lemma_at(reasoner, name, {}, **values)
    conditions = [_as(reasoner.prove(collected(each)), each) for each in sequent_of(theorem).hypotheses]
    fact = reasoner.discharged(theorem, *map(reasoner.remember, conditions))
    return _as(fact, collected(fact.claim))


class _Potential:
    """A sum whose terms hold the quadratic form of a vector in the inverse of a matrix, both of which move."""

    def __init__(self, reasoner: Reasoner, whole: Term, quadratic: Term) -> None:
        self.reasoner, self.whole, self.quadratic = reasoner, whole, quadratic
        self.vector, (inverse, _) = quadratic.args[0], quadratic.args[1].args
        self.matrix, self.index = inverse.argument, whole.variable

    def _over(self, body: Term) -> Term:
        return make("Sum", body, self.index, *self.whole.ends)

    def _bound(self, name: str, before: Term, own: Term, op: str, factor: int, claim: Term) -> Fact:
        """`own` is the sum of which the lemma speaks, and a multiple of it compares with the whole term by term."""
        there, (first, last) = self.reasoner.copy(), self.whole.ends
        functions = {"V": make("Lambda", before, self.index), "x": make("Lambda", self.vector, self.index)}
        with there.at_exactly(CONDITION):
            there.add(_by_lemma(there, "growing_design", a=first, b=last, **functions))
            there.add(_by_lemma(there, name, a=first, b=last, **functions))
            if shape(own) != shape(self.whole):
                there.add(self._termwise(there, op, factor, own))
            return there.prove(claim)

    def _termwise(self, reasoner: Reasoner, op: str, factor: int, own: Term) -> Fact:
        """With the quadratic form as an unknown number that is not negative."""
        span, name = reasoner.span_of(self.whole), fresh_like([declared(REAL.of(REAL), "q")], reasoner.names)[0]
        quadratic, unknown = make("Lambda", self.quadratic, self.index), make("Call", name, self.index)
        whole, own = (self._over(replaced(each.body, self.quadratic, unknown)) for each in (self.whole, own))
        signs = span.everywhere(compare(make("Call", name, span.variable), ">="))
        fact = reasoner.assuming(signs).prove(compare(whole, op, factor * own))
        return reasoner.discharged(instantiated(fact.theorem(), {name.name: quadratic}))

    def _grows(self, before: Term) -> bool:
        """Whether the next matrix is this one plus the outer product."""
        span = self.reasoner.span_of(self.whole)
        step = compare(at(before, self.index, self.index + 1), "==", before + make("Outer", self.vector, self.vector))
        step = collected(at(step, self.index, span.variable))
        return self.reasoner.attempt(span.everywhere(step), CONDITION) is not None

    def premises(self) -> Iterator[Premise]:
        first, last = self.whole.ends
        body = replaced(self.whole.body, (self.quadratic**HALF) ** 2, self.quadratic)
        logarithm, earlier = make("log", 1 + self.quadratic), collected(at(self.matrix, self.index, self.index - 1))
        is_logarithm = shape(body) == shape(logarithm)
        options = (
            ("log_det_sum", self.matrix, logarithm, "==" if is_logarithm else "<=", 1 if is_logarithm else 2),
            ("newton_potential", earlier, self.quadratic, "<=", 1),
        )
        for name, before, own, op, factor in options:
            if name not in self.reasoner.shared.barred and self._grows(before):
                start, end = (
                    make("log", make("Determinant", collected(at(before, self.index, k)))) for k in (first, last + 1)
                )
                claim = compare(self.whole, op, factor * (end - start))
                yield Premise(claim, partial(self._bound, name, before, self._over(own), op, factor, claim))
                return


def potentials(reasoner: Reasoner, goal: Term) -> Iterator[Premise]:
    """Such a sum against the growth of the logarithm of the determinant."""
    for whole in (atom for atom in all_atoms(goal) if atom.head == "Sum" and kind_of(atom) is Kind.NUMBER):
        for part in distinct(subterms(whole.body)):
            match part:
                case Term(head="dot", args=(x, Term(head="Apply", args=(Term(head="Inverse") as inverse, y)))):
                    if x == y and inverse.has(whole.variable):
                        yield from _Potential(reasoner, whole, part).premises()
