"""Certified counterexamples: a candidate point, then a proof that the claim fails there."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.refutation import hunting
from asymptotix.search.scalar.comparison import divergence
from asymptotix.search.scalar.enclosing import truth_by_enclosure
from asymptotix.search.scalar.polynomial import solve
from asymptotix.search.scalar.probing import in_closed_form
from asymptotix.search.scalar.sampling import Sampler, Values, is_allowed, truth_in_balls
from asymptotix.search.scalar.witnesses import allowed_points, as_point
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.analysis.language import alternatives, record_of
from asymptotix.trusted.arithmetic.balls import excludes_zero
from asymptotix.trusted.kernel.rules import convergence, enclosures, verdicts
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, Point
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions, Relation
from asymptotix.trusted.language.terms import BINDERS, ONE, Term, is_infinite, number, outer_binders, symbol

_MAX_EXACT_ATTEMPTS = 8
_MAX_ENCLOSURES = 24
_LONG_SHOTS = 4
_MAX_LEADS = 60
_PARAMETER_POINTS = 4
_WEAK = ("==", "<=", ">=")


class Refuter:
    """Looks for a point at which one relation of a claim fails."""

    def __init__(self, space: Workspace, claim: Assertion, relation: Relation) -> None:
        self.space, self.claim, self.relation = space, claim, relation
        self.bare = Workspace((), space.search)
        self.closed = in_closed_form(space, relation)
        self._passed: set[Point] = set()
        self.suspect: Values | None = None
        self._exact_attempts, self._long_shots = 0, _LONG_SHOTS if space.search.is_thorough else 0
        self._seen: set[tuple[tuple[str, Term], ...]] = set()

    @property
    def passed(self) -> int:
        return len(self._passed)

    def by_sampling(self, count: int, *, exactly: bool = True) -> Theorem | None:
        """Without `exactly`, only points at which balls show a failure are followed up."""
        self._exact_attempts, self._seen = 0 if exactly else _MAX_EXACT_ATTEMPTS, set() if exactly else self._seen
        return self._first(Sampler(self.space, self.relation.free).points(count))

    def by_leads(self) -> Theorem | None:
        """The points at which the prover saw a goal fail, completed by simple values of the other symbols."""
        base = next(Sampler(self.space, self.relation.free).points(1), None)
        leads = [] if base is None else [lead for lead in self.space.search.leads if set(lead) <= set(base)]
        if leads:
            self._long_shots += _LONG_SHOTS
        return self.at_any({**(base or {}), **self._whole(lead)} for lead in leads[:_MAX_LEADS])

    def _whole(self, lead: Values) -> Values:
        integers = self.space.context.integer_symbols
        return {
            n: number(round(v.value)) if symbol(n) in integers and v.value is not None else v for n, v in lead.items()
        }

    def by_hunting(self) -> Theorem | None:
        if not self.relation.free or outer_binders(self.closed.difference) or self.closed in self.space.search.hunted:
            return None
        self.space.search.hunted.add(self.closed)
        hunts = (hunting.ladders, hunting.resonances, hunting.descents)
        numerical = (values for hunt in hunts for values in hunt(self.space, self.closed))
        failing = (values for values in numerical if truth_in_balls(self.closed.substitute(values)) is False)
        return self.at_any(chain(hunting.critical_points(self.space, self.closed), failing))

    def at_any(self, points: Iterator[Values]) -> Theorem | None:
        self._exact_attempts = 0
        return self._first(self._simplest(values) for values in points if self._allows(values))

    def _allows(self, values: Values) -> bool:
        return not any(value.free for value in values.values()) and all(
            is_allowed(h, values) for h in self.space.hypotheses
        )

    def _simplest(self, values: Values) -> Values:
        """A point at which the claim plainly fails, with each value made as simple as it can be."""
        if truth_in_balls(self.closed.substitute(values)) is not False:
            return values
        for name, value in values.items():
            for simple in hunting.simpler(value):
                trial = {**values, name: simple}
                if self._allows(trial) and truth_in_balls(self.closed.substitute(trial)) is False:
                    values = trial
                    break
        return values

    def by_solving(self) -> Theorem | None:
        finite = not is_infinite(self.closed.left) and not is_infinite(self.closed.right)
        return self.at_any(self._solutions()) if finite and self.relation.free else None

    def _solutions(self) -> Iterator[Values]:
        """Z3's models of the opposite claim, and of each way in which a side can be undefined."""
        targets: list[Conditions] = [(self.closed.opposite(),)] if self.closed.op in COMPARISONS else []
        for part in self.closed.difference.walk(into_binders=False):
            if part.free and (part.head, len(part.args)) in FUNCTIONS:
                options = alternatives(record_of(part).without_value, part)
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
        is_open = truth is None and bool(outer_binders(there.difference))
        if is_open and self._exact_attempts < _MAX_EXACT_ATTEMPTS:
            with suppress(NoAnswer):
                truth, theorem = self._by_enclosure(there, values)
                if theorem is not None or (truth is None and there.op in _WEAK and self.relation.free):
                    return theorem
        gap = enclose(there.difference, 2048) if truth is None else None
        defined = truth is not None or gap is not None
        if truth or (gap is not None and there.op in _WEAK and not excludes_zero(gap)):
            self._passed.add(as_point(values))
            return None
        if self._exact_attempts >= _MAX_EXACT_ATTEMPTS * (1 if truth is None else 2):
            return None
        self._exact_attempts += 1
        self.space.search.renew()
        # With no sign that the claim fails here, a proof that it does is a long shot, and waits for the second round.
        is_long_shot = is_open and truth is None
        if is_long_shot:
            self._long_shots -= 1
        theorem = self._certified(values, defined=defined, by_proof=not is_long_shot or self._long_shots >= 0)
        if theorem is None and truth is False and self.suspect is None:
            self.suspect = values
        return theorem

    def _by_enclosure(self, there: Relation, values: Values) -> tuple[bool | None, Theorem | None]:
        """What enclosures of the binders say at a point, and the refutation if they give one."""
        enclosed = self.space.search.enclosed
        if enclosed.get(there, False) is not False:
            return enclosed[there], None
        if len(enclosed) >= _MAX_ENCLOSURES and there not in enclosed:
            return None, None
        truth, known = truth_by_enclosure(self.bare, there, outer_binders(there.difference), 0)
        enclosed[there] = truth
        if any(bounds.premises for bounds in known):  # those took a search, not just balls
            self._exact_attempts += 1
        if truth is False and there == self.relation.substitute(values):
            return False, self._fails(values, self.bare.apply(enclosures.within_bounds, there.opposite(), known))
        return truth, None

    def _fails(self, values: Values, why: Theorem) -> Theorem:
        return self.space.apply(verdicts.fails, self.claim, as_point(values), why.statement, offered=[why])

    def by_proving_opposite(self) -> Theorem | None:
        """For a claim about constants, whose sides may be too close for the sampling to tell apart."""
        return self._certified(allowed_points(self.space, frozenset())[0], defined=True)

    def _certified(self, values: Values, *, defined: bool, by_proof: bool = True) -> Theorem | None:
        stated = self.relation.substitute(values)
        with suppress(NoAnswer):
            if not defined and (why := self._undefined(stated)) is not None:
                return self._fails(values, why)
        with suppress(NoAnswer):
            if by_proof and (why := self.space.search.prove((), stated.opposite())) is not None:
                return self._fails(values, why)
        return None

    def _undefined(self, relation: Relation) -> Theorem | None:
        for side in (relation.left, relation.right):
            for part in side.walk(into_binders=False):
                if (part.head, len(part.args)) in FUNCTIONS and (outer_binders(part) or enclose(part, 256) is None):
                    with suppress(NoAnswer):
                        return self.bare.apply(verdicts.undefined, side, part)
                if part.head in BINDERS and (known := divergence(self.bare, part)) is not None:
                    if part == side and any(map(is_infinite, (relation.left, relation.right))):
                        return known
                    return self.bare.apply(convergence.no_value, side, known)
        return None


def refute_bound(space: Workspace, claim: Assertion, bound: Asymptotic) -> Theorem | None:
    """Values of the other symbols at which the difference outgrows the order."""
    for values in allowed_points(space, bound.free, bound.approach, _PARAMETER_POINTS):
        there = bound.substitute(values)
        with suppress(NoAnswer):
            bare = Workspace(verdicts.counting(space.hypotheses, bound.approach), space.search)
            why = ExpansionSearch(bare, there.approach, there.function, there.main).excess(there)
            return space.apply(verdicts.fails, claim, as_point(values), why.statement, offered=[why])
    return None
