"""What the known facts say of a mean, and of the probability of an event or of its opposite."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import INEQUALITIES, Statement, by_law, statements
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.named_parts import Follows, ascending, real_relation
from asymptotix.search.general.outcomes import chance_of, plain_mean
from asymptotix.search.general.parts import distinct, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.tails.forms import affine, cancelled
from asymptotix.search.general.tails.identical import at_first_member
from asymptotix.search.general.tails.offers import Bound
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, bound_by, compare, negation, proposition_of, shape
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, OUTCOME, REAL
from asymptotix.trusted.language.terms import Term, make, substitute


class Known(NamedTuple):
    """A value or a bound, with the facts that give it."""

    value: Term
    facts: tuple[Fact, ...] = ()

    def add_to(self, reasoner: Reasoner) -> None:
        for fact in self.facts:
            reasoner.add(fact)


def fitted(statement: Statement, pattern: Term, term: Term, outcome: Term) -> Found | None:
    """Values at which a part of a statement is a term. A statement for each outcome may have a part without one."""
    idle = {x.name: outcome for x in statement.variables if sort_of(x) == OUTCOME and not pattern.has(x)}
    found = statement._replace(variables=tuple(x for x in statement.variables if x.name not in idle)).fits(
        pattern, term
    )
    return None if found is None else found | idle


def _stated_ends(reasoner: Reasoner, variable: Term, outcome: Term) -> Iterator[tuple[int, Term]]:
    """Bounds from above (1) and below (-1), from those on an affine function of the variable, or on its size."""
    for statement in statements(reasoner, INEQUALITIES):
        own = next((x for x in statement.variables if sort_of(x) == OUTCOME), None)
        low, high = ascending(statement.claim)
        for side in (low.argument, -low.argument) if low.head == "Abs" else (low,):
            match affine(high - side, own) if own else None:
                case [(Term(value=scale), pattern)], rest if scale:
                    if (found := statement.fits(pattern, variable)) is not None:
                        yield (1 if scale < 0 else -1), cancelled(substitute(rest, found) / -scale)


def range_of_values(reasoner: Reasoner, variable: Term, outcome: Term) -> tuple[Term | None, Term | None]:
    """Bounds that are not random, from below and from above. They are still to be proved."""
    ends = dict(reversed(list(_stated_ends(reasoner, variable, outcome))))
    there = reasoner.copy()
    there.variables.append(outcome)
    low, high = (ends.get(side) or bound_on(there, variable, outcome.free, op) for side, op in ((-1, ">="), (1, "<=")))
    return low, high


def draw_shares(reasoner: Reasoner, goal: Term) -> None:
    """A bound on a total of variables that are never negative, such as counts, is a bound on each."""
    means = [part for part in goal.walk() if part.head == "Mean" and part.outer == (CHANCE,)]
    for statement in statements(reasoner, INEQUALITIES) if means else ():
        total, bound = ascending(statement.claim)
        if total.head != "Sum" or total.body.head != "Call" or len(statement.variables) != 1:
            continue
        (outcome,), (first, last), i = statement.variables, total.ends, total.variable
        if sort_of(outcome) != sort_of(OMEGA) or bound.has(outcome):
            continue
        parts = (part for mean in means for part in mean.body.walk() if part.head == "Call")
        found = (found for part in parts for found in matches(total.body, part, i.free | outcome.free)[:1])
        members = bound_by("Lambda", (i, outcome), total.body)
        for j in distinct(each[i.name] for each in found if i.name in each and each[i.name].free <= reasoner.names):
            with suppress(NoAnswer):
                reasoner.add(by_law(reasoner, "share_of_total", X=members, c=bound, j=j, m=first, n=last))


def stated_value(reasoner: Reasoner, term: Term, outcome: Term, side: int) -> Known | None:
    """What a term is said to equal; or else, for the side 1 or -1, to be at most or at least."""
    for heads in (["Eq"], INEQUALITIES) if side else (["Eq"],):
        for statement in statements(reasoner, heads):
            claim = statement.claim
            pairs = permutations(claim.args) if claim.head == "Eq" else [ascending(claim)[::side]]
            for pattern, value in pairs:
                if pattern != value and (found := fitted(statement, pattern, term, outcome)) is not None:
                    with suppress(NoAnswer):
                        return Known(substitute(value, found), (statement.at(reasoner, found),))
    return None


def spoken_means(reasoner: Reasoner) -> list[Term]:
    """The means in the facts and in the goals that are open, also under binders."""
    claims = (
        *reasoner.goals,
        *(fact.claim for fact in reasoner.universals),
        *(t for t, _ in reasoner.defined.values()),
    )
    return distinct(
        part for claim in claims for part in claim.walk() if part.head == "Mean" and part.outer == (CHANCE,)
    )


def is_spoken(reasoner: Reasoner, mean: Term) -> bool:
    """Whether the same mean is, perhaps at another index."""
    indices = free_in(x for x in reasoner.variables if sort_of(x) == REAL)
    return any(matches(mean, other, indices) for other in spoken_means(reasoner) if other.size == mean.size)


def _equal_means(reasoner: Reasoner, mean: Term) -> Iterator[Known]:
    """The value where a variable is constant or has a named law, and for one that is 0 or 1 the chance of a 1."""
    variable, outcome = mean.body, mean.variable
    claims = []
    if constant := stated_value(reasoner, variable, outcome, 0):
        value = constant.value
        claims.append(compare(mean, "==", plain_mean(value, outcome) if value.has(outcome) else value))
    for statement in statements(reasoner, [f"Is{name}" for name in DISTRIBUTIONS]):
        function, law, parameters = Follows.of(statement.claim)
        own = applied(function, outcome)
        for pattern, value in zip((own, (own - plain_mean(own, outcome)) ** 2), law.moments(parameters), strict=True):
            if (found := fitted(statement, pattern, variable, outcome)) is not None:
                claims.append(compare(mean, "==", substitute(value, found)))
    if variable.head == "Call" and is_spoken(reasoner, chance := chance_of(compare(variable, "==", 1), outcome)):
        claims.append(compare(mean, "==", chance))
    for claim in claims:
        if fact := reasoner.attempt(claim, CONDITION):
            yield Known(claim.args[1], (fact,))
    if moved := at_first_member(reasoner, mean):
        yield Known(moved.claim.args[1], (moved,))


def known_mean(reasoner: Reasoner, variable: Term, outcome: Term, side: int) -> Known:
    """As `stated_value`. With nothing known of it, a mean is its own value."""
    mean = plain_mean(variable, outcome)
    if known := stated_value(reasoner, mean, outcome, side):
        return known
    for equal in _equal_means(reasoner, mean):
        known = stated_value(reasoner, equal.value, outcome, side) if equal.value.head == "Mean" else None
        return equal if known is None else Known(known.value, (*equal.facts, *known.facts))
    return Known(mean)


def _guises(event: Term) -> Iterator[tuple[Term, bool]]:
    """Events whose probabilities bound this one's, and whether each is the opposite."""
    yield event, False
    yield negation(event), True
    denied = event.argument if event.head == "Not" else None
    if denied is not None and denied.head in INEQUALITIES and (relation := real_relation(denied)):
        yield proposition_of(relation.opposite()), False
    if event.head in INEQUALITIES and (relation := real_relation(event)):
        yield proposition_of(relation.opposite()), True
    if event.head in ("Lt", "Gt"):
        yield make("Le", *ascending(event)), False


def _sides(claim: Term) -> Iterator[tuple[Term, Term, bool]]:
    """A probability, its bound, and whether that is a lower bound."""
    low, high = ascending(claim)
    pairs = [(low, high, False), (high, low, True)]
    if claim.head == "Eq":
        pairs += [(low, high, True), (high, low, False)]
    yield from (pair for pair in pairs if is_chance(pair[0]))


def _proof(
    statement: Statement, found: Found, events: tuple[Term, Term], is_opposite: bool, goal: Term, reasoner: Reasoner
) -> Fact:
    there, (own, other) = reasoner.copy(), events
    there.add(statement.at(there, found))
    if is_opposite:
        there.add(by_law(there, "disjoint_events", U=own, V=other))
    elif shape(own) != shape(other):
        there.add(by_law(there, "inclusion", U=own, V=other))
    return there.recall(goal) or linearly(there, goal) or there.prove(goal)


def stated_bounds(reasoner: Reasoner, event: Term, outcome: Term) -> Iterator[Bound]:
    for statement in statements(reasoner, (*INEQUALITIES, "Eq")):
        for pattern, bound, is_lower in _sides(statement.claim):
            for guise in (guise for guise, is_opposite in _guises(event) if is_opposite == is_lower):
                if (found := fitted(statement, pattern, chance_of(guise, outcome), outcome)) is not None:
                    value = simplified(1 - substitute(bound, found)) if is_lower else substitute(bound, found)
                    events = make("Lambda", event, outcome), make("Lambda", guise, outcome)
                    goal = compare(chance_of(event, outcome), "<=", value)
                    yield Bound(value, partial(_proof, statement, found, events, is_lower, goal))
