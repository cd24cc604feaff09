"""Certified counterexamples: a candidate point, then a proof that the claim fails there."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.analysis.enclosure import enclose
from asymptotix.analysis.functions import FUNCTIONS
from asymptotix.analysis.language import alternatives, record_of
from asymptotix.asymptotics.expansions import ExpansionSearch
from asymptotix.asymptotics.workspace import Workspace
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules import verdicts
from asymptotix.kernel.statements import Asymptotic, Claim
from asymptotix.kernel.theorems import Theorem
from asymptotix.prover.polynomial import solve
from asymptotix.prover.sampling import Sampler, Values, in_closed_form, is_allowed, truth_in_balls
from asymptotix.prover.witnesses import allowed_points, as_point
from asymptotix.syntax.conditions import COMPARISONS, Conditions, Relation
from asymptotix.syntax.terms import ONE, Term, outer_binders

_MAX_EXACT_ATTEMPTS = 8
_PARAMETER_POINTS = 4


class Refuter:
    """Looks for a point at which one relation of a claim fails."""

    def __init__(self, space: Workspace, claim: Claim, relation: Relation) -> None:
        self.space, self.claim, self.relation = space, claim, relation
        self.bare = Workspace((), space.search)
        self.closed = in_closed_form(space, relation)
        self.passed = 0
        self.suspect: Values | None = None
        self._exact_attempts = 0
        self._seen: set[tuple[tuple[str, Term], ...]] = set()

    def by_sampling(self, count: int) -> Theorem | None:
        return self._first(Sampler(self.space, self.relation.free).points(count))

    def by_solving(self) -> Theorem | None:
        self._exact_attempts = 0
        return self._first(self._solutions())

    def _solutions(self) -> Iterator[Values]:
        """Z3's models of the opposite claim, and of each way in which a side can be undefined."""
        targets: list[Conditions] = [(self.closed.opposite(),)] if self.closed.op in COMPARISONS else []
        for part in self.closed.difference.walk(into_binders=False):
            if part.free and (part.head, len(part.args)) in FUNCTIONS:
                options = alternatives(record_of(part).undefined, part)
                targets += [
                    option for option in options if not any(self.space.context.holds(c.opposite()) for c in option)
                ]
        for target in targets:
            with suppress(NoAnswer):
                whole = [c for c in target if c.op == "in"]
                answer, values = solve(self.space.assuming(*whole), tuple(c for c in target if c.op != "in"))
                values = {**dict.fromkeys(self.relation.free | self.space.taken, ONE), **values}
                if answer == "sat" and all(is_allowed(h, values) for h in self.space.hypotheses):
                    yield values

    def _first(self, points: Iterator[Values]) -> Theorem | None:
        for values in points:
            if as_point(values) not in self._seen:
                self._seen.add(as_point(values))
                if (theorem := self.at(values)) is not None:
                    return theorem
        return None

    def at(self, values: Values) -> Theorem | None:
        there = self.closed.substitute(values)
        truth = truth_in_balls(there)
        defined = truth is not None or enclose(there.difference, 2048) is not None
        if truth or (truth is None and defined and there.op in ("==", "<=", ">=")):
            self.passed += 1
            return None
        if self._exact_attempts >= _MAX_EXACT_ATTEMPTS:
            return None
        self._exact_attempts += 1
        theorem = self._certified(values, defined=defined)
        if theorem is None and truth is False and self.suspect is None:
            self.suspect = values
        return theorem

    def by_proving_opposite(self) -> Theorem | None:
        """For a claim about constants, whose sides may be too close for the sampling to tell apart."""
        return self._certified(allowed_points(self.space, frozenset())[0], defined=True)

    def _certified(self, values: Values, *, defined: bool) -> Theorem | None:
        stated = self.relation.substitute(values)
        why = (None if defined else self._undefined(stated)) or self.space.search.prove((), stated.opposite())
        if why is not None:
            with suppress(NoAnswer):
                return self.space.apply(verdicts.fails, self.claim, as_point(values), why.statement, offered=[why])
        return None

    def _undefined(self, relation: Relation) -> Theorem | None:
        for side in (relation.left, relation.right):
            for part in side.walk(into_binders=False):
                if (part.head, len(part.args)) in FUNCTIONS and (outer_binders(part) or enclose(part, 256) is None):
                    with suppress(NoAnswer):
                        return self.bare.apply(verdicts.undefined, side, part)
        return None


def refute_bound(space: Workspace, claim: Claim, bound: Asymptotic) -> Theorem | None:
    """Values of the other symbols at which the difference outgrows the order."""
    for values in allowed_points(space, bound.free, bound.approach, _PARAMETER_POINTS):
        there = bound.substitute(values)
        with suppress(NoAnswer):
            why = ExpansionSearch(Workspace((), space.search), there.approach, there.function, there.main).excess(there)
            return space.apply(verdicts.fails, claim, as_point(values), why.statement, offered=[why])
    return None
