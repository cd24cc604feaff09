"""Settling a goal about numbers: relations, bounds near a limit, and orders with one constant."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.budget import is_limited, last_look, within_share
from asymptotix.search.orders.paths import PathSearch
from asymptotix.search.orders.settling import from_uniform_bound, settle_order
from asymptotix.search.refutation.backstop import cross_check
from asymptotix.search.refutation.counterexamples import Refuter, refute_bound
from asymptotix.search.refutation.testing import (
    trial_of_bound,
    trial_of_relation,
)
from asymptotix.search.scalar.hints import with_hints
from asymptotix.search.scalar.search import Prover
from asymptotix.search.scalar.witnesses import allowed_points, as_point
from asymptotix.search.steering.hints import Hint
from asymptotix.support.work import uncounted
from asymptotix.trusted.analysis.ranges import mentions_imaginary
from asymptotix.trusted.kernel.certificates import outcome_of
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.kernel.rules import algebra, uniform_orders, verdicts
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, BigO, Conjunction, Sequent, parts_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.counts import ends_in
from asymptotix.trusted.language.propositions import proposition_of
from asymptotix.trusted.language.terms import ONE, Term, is_infinite, outer_binders

_FIRST_POINTS = 16
_MORE_POINTS = 60
_ALL_POINTS = 250
_HUNTED = 4
_FIRST_SHARE, _LATER_SHARE = 0.3, 0.35  # of a budget, for counterexamples before a proof is sought, and after


def concluded(space: Workspace, theorem: Theorem) -> Outcome:
    with uncounted():
        cross_check(space, theorem)
    return outcome_of(theorem)


def proved(space: Workspace, theorem: Theorem, point: dict[str, Term]) -> Outcome:
    return concluded(space, space.apply(verdicts.holds, theorem, as_point(point)))


def settle_relations(claim: Assertion, hypotheses: Conditions, hints: tuple[Hint, ...] = ()) -> Outcome:
    prover = Prover()
    space = prover.space(hypotheses)
    parts = [part for part in parts_of(claim) if isinstance(part, Relation | Asymptotic)]
    try:
        for approach in dict.fromkeys(part.approach if isinstance(part, Asymptotic) else None for part in parts):
            point = allowed_points(space, frozenset(), approach)[0]
        proofs, open_parts = [], []
        for part in parts:
            found = (
                _settle_bound(space, claim, part)
                if isinstance(part, Asymptotic)
                else _settle(prover, space, claim, part, hints)
            )
            if isinstance(found, Outcome):
                open_parts.append((part, found))
            elif found.statement == part:
                proofs.append(found)
            else:
                return concluded(space, found)
        if open_parts:
            return _left_open(claim, open_parts)
        whole = space.apply(verdicts.conjunction, tuple(proofs)) if isinstance(claim, Conjunction) else proofs[0]
        return proved(space, whole, point)
    except NoAnswer as error:
        return Outcome("undecided", account=f"No verdict: {error}.")


def _left_open(claim: Assertion, parts: Sequence[tuple[Relation | Asymptotic | BigO, Outcome]]) -> Outcome:
    def named(part: Relation | Asymptotic | BigO) -> str:
        if isinstance(part, BigO):
            return f"For {part.function}: "
        return f"For {part.approach if isinstance(part, Asymptotic) else part}: "

    status = "tested" if all(outcome.status == "tested" for _, outcome in parts) else "undecided"
    accounts = (named(part) + o.account if isinstance(claim, Conjunction) else o.account for part, o in parts)
    return Outcome(status, account=" ".join(accounts))


def _untested(obstacle: str) -> Outcome:
    """The trials for the status `tested` are long, and their work cannot be counted."""
    return Outcome("undecided", account=f"No proof was found: {obstacle}.")


def _by_batches(refuter: Refuter, *, thorough: bool) -> Theorem | None:
    """Points that are drawn to meet the conditions. That matters where there are several symbols."""
    relation, conditions = refuter.closed, refuter.space.hypotheses
    sides = (side for part in (relation, *conditions) for side in (part.left, part.right))
    if len(relation.free) < 2 or any(is_infinite(side) or mentions_imaginary(side) for side in sides):
        return None
    from asymptotix.search.instances.hunts import Hunt  # NumPy is slow to load

    hunt = Hunt(Sequent(tuple(map(proposition_of, conditions)), proposition_of(relation)))
    spare = dict.fromkeys(refuter.relation.free, ONE)  # a closed form may lack a symbol
    return refuter.at_any(spare | values for _, values, _ in islice(hunt.counterexamples(thorough=thorough), _HUNTED))


def _refutation(refuter: Refuter, *, thorough: bool) -> Theorem | None:
    if (found := refuter.by_leads()) is not None:
        return found
    if not thorough:
        return refuter.by_solving() or refuter.by_sampling(_MORE_POINTS) or refuter.by_hunting()
    found = refuter.by_sampling(_MORE_POINTS if outer_binders(refuter.closed.difference) else _ALL_POINTS)
    found = found or _by_batches(refuter, thorough=True)
    return found or (None if refuter.relation.free else refuter.by_proving_opposite())


def _settle(
    prover: Prover, space: Workspace, claim: Assertion, goal: Relation, hints: tuple[Hint, ...]
) -> Theorem | Outcome:
    """A proof of the goal, a refutation of the claim, or an account of why there is neither."""
    if not outer_binders(goal.difference):
        with suppress(NoAnswer):
            return algebra.evident(space.hypotheses, goal)
    for thorough in (False, True):  # most claims fall to a light search, for a proof or else for a counterexample
        prover.renew(thorough=thorough)
        refuter = Refuter(space, claim, goal)
        elementary = not outer_binders(refuter.closed.difference)
        if found := within_share(_FIRST_SHARE, partial(refuter.by_sampling, _FIRST_POINTS, exactly=elementary)):
            return found
        if (
            is_limited()
            and not thorough
            and (found := within_share(_FIRST_SHARE, partial(_by_batches, refuter, thorough=False)))
        ):
            return found
        prover.renew(thorough=thorough)
        try:
            return with_hints(space, goal, hints)
        except NoAnswer as error:
            binders = (prover.obstacle(space.hypotheses, binder) for binder in outer_binders(goal.difference))
            obstacle = ("" if elementary else next(filter(None, binders), "")) or str(error)
        if found := last_look(_LATER_SHARE, partial(_refutation, refuter, thorough=thorough)):
            return found
    if is_limited():
        return _untested(obstacle)
    if (found := refuter.by_hunting()) is not None:
        return found
    for end, bound in ends_in(goal.difference):
        if end.free.isdisjoint(bound) and not is_infinite(end) and not space.context.holds(Relation(end, "in")):
            advice = f"add the condition {end} in Integers, or write floor({end})"
            return Outcome(
                "undecided", account=f"No verdict: a sum needs integer ends, and {end} may not be one; {advice}."
            )
    trial = trial_of_relation(refuter)
    return Outcome(
        "tested" if trial.survived else "undecided", account=f"No proof was found: {obstacle}. {trial.account}"
    )


def _settle_bound(space: Workspace, claim: Assertion, bound: Asymptotic) -> Theorem | Outcome:
    try:
        return ExpansionSearch(space, bound.approach, bound.function, bound.main).bound(bound)
    except NoAnswer as error:
        obstacle = str(error)
    if theorem := refute_bound(space, claim, bound) or from_uniform_bound(space, bound):
        return theorem
    if is_limited():
        return _untested(obstacle)
    trial = trial_of_bound(space, bound)
    return Outcome(
        "tested" if trial.survived else "undecided", account=f"No proof was found: {obstacle}. {trial.account}"
    )


def settle_orders(claim: BigO | Conjunction, hypotheses: Conditions) -> Outcome:
    """The parts of a conjunction are orders with one constant, and relations."""
    prover = Prover()
    space = prover.space(hypotheses)
    point = allowed_points(space, frozenset())[0]
    proofs, open_parts, remarks = [], [], []
    doubtful = [part for part in parts_of(claim)[1:] if isinstance(part, BigO) and PathSearch(space, part).soon_grows()]
    for part in (*doubtful, *(part for part in parts_of(claim) if part not in doubtful)):
        assert isinstance(part, BigO | Relation)
        found, account = (
            settle_order(space, part) if isinstance(part, BigO) else (_settle(prover, space, part, part, ()), "")
        )
        if not isinstance(found, Theorem):
            open_parts.append((part, found if isinstance(found, Outcome) else Outcome(found, account=account)))
        elif found.statement == part:
            proofs.append(found)
            remarks.append(account)
        else:
            whole = (
                found
                if part == claim
                else space.apply(uniform_orders.fails_in_part, claim, found.statement, offered=[found])
            )
            if isinstance(part, BigO) and not space.context.holds(Relation(part.order, ">=")):
                signed = f"The order counts with its sign: the claim is that Abs({part.function}) <= C*({part.order})."
                account = f"{account} {signed}".strip()
            return replace(concluded(space, whole), account=account)
    if open_parts:
        return _left_open(claim, open_parts)
    proofs.sort(key=lambda proof: parts_of(claim).index(proof.statement))
    whole = space.apply(uniform_orders.orders_together, tuple(proofs)) if isinstance(claim, Conjunction) else proofs[0]
    return replace(proved(space, whole, point), account=" ".join(filter(None, remarks)))
