"""The one search. The shape of a claim picks the methods, and never how it was asked."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from asymptotix.errors import InputError
from asymptotix.search.budget import OutOfBudget, is_limited, only_for_proof, within_share
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct
from asymptotix.search.numbers import settle_orders, settle_relations
from asymptotix.search.scalar.search import Prover
from asymptotix.search.scalar.witnesses import require_reachable
from asymptotix.search.steering.outlines import Move, Outline, Sources
from asymptotix.trusted.kernel.goals import MAX_LOGARITHMS, Goal, each_side, goals_of, sequent_of_claim, sided
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.kernel.statements import BigO, Sequent, parts_of
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.operators import kind_of
from asymptotix.trusted.language.orders import has_order_term, hides_logarithms
from asymptotix.trusted.language.propositions import all_of, compare, concrete_relations, size_of
from asymptotix.trusted.language.sorts import Kind, plain_name, sort_of_name
from asymptotix.trusted.language.terms import Term, mul, number, outer_binders

_SMALL_FACTORS, _LARGE_FACTOR = (1, 2, 4, 16), 1000
_BOUNDS_ON_MEANS = (1, 30)
_DIRECT_SHARE = 0.6  # of a budget, for the methods about numbers, where the reasoner may follow
_EARLY_SHARE = 0.25


def settle(outline: Outline, sources: Sources) -> Outcome:
    claim = outline.claim
    if claim.limit is not None:
        where = concrete_relations(h for h in claim.hypotheses if not has_order_term(h))
        for approach in each_side(sided(claim.limit, where)):
            require_reachable(Prover().space(where), approach)
    for goal in goals_of(claim):
        outcome = _settle_goal(goal, outline, sources)
        if goal.settles(outcome.status):
            return outcome
    if (
        claim.limit is None
        and claim.depends_on is None
        and not hides_logarithms(claim.conclusion)
        and not goal.constant
    ):
        raise InputError(
            "a statement with an O-term needs a limit, such as 'n -> oo', or else depends_on; "
            f"with an absolute constant at every allowed point, this one is {outcome.status}"
        )
    if hides_logarithms(claim.conclusion):
        return Outcome("undecided", account=f"No proof was found with up to {MAX_LOGARITHMS} factors of a logarithm.")
    if outcome.status in ("proved", "refuted"):
        return Outcome("undecided", account="No verdict was found, since the sides of ≲ may be negative.")
    return outcome


def _settle_goal(goal: Goal, outline: Outline, sources: Sources) -> Outcome:
    if goal.constant is not None:
        return _with_some_constant(goal, outline, sources)
    assertion, parts = goal.assertion, parts_of(goal.assertion)
    if outline.hints and not isinstance(assertion, Relation | Sequent):
        raise InputError("hints apply to a single relation with no O-term")
    if isinstance(assertion, Sequent):
        return _settle_sequent(assertion, outline, sources)
    if any(isinstance(part, BigO) for part in parts):
        if outline.moves:
            raise InputError("an outline cannot steer the search for a constant; prove the inequality with one")
        return settle_orders(assertion, goal.where)  # type: ignore[arg-type]
    relations = [part for part in parts if isinstance(part, Relation)]
    if outline.moves and (outline.claim.limit is not None or not relations):
        raise InputError("an outline cannot steer the search near a limit; prove its steps alone, and cite them")
    if outline.moves:
        stepwise = _by_reasoning(outline, sources)
        plain = stepwise if stepwise.certificate else settle_relations(assertion, goal.where, outline.hints)
        return plain if plain.certificate else stepwise
    directly = partial(settle_relations, assertion, goal.where, outline.hints)
    has_totals = any(b.head in ("Sum", "Product") for link in relations for b in outer_binders(link.difference))
    if not has_totals or outline.claim.limit is not None:
        return directly()
    if all(map(_rearranges_totals, relations)):
        with suppress(InputError):
            if (early := within_share(_EARLY_SHARE, partial(_by_reasoning, outline, sources))) and early.certificate:
                return early
    outcome = within_share(_DIRECT_SHARE, directly)
    if outcome is None or outcome.certificate is None:
        with suppress(InputError):  # a side may be infinite or complex
            if (reasoned := _by_reasoning(outline, sources)).certificate:
                return reasoned
    if outcome is None:
        raise OutOfBudget
    return outcome


def _rearranges_totals(link: Relation) -> bool:
    """Within a budget, such an equation goes to the normal form of sums first, since closed forms are dear to seek."""
    has_sums = (any(binder.head == "Sum" for binder in outer_binders(side)) for side in (link.left, link.right))
    return is_limited() and link.op == "==" and all(has_sums)


def _settle_sequent(sequent: Sequent, outline: Outline, sources: Sources) -> Outcome:
    from asymptotix.search.outlined_proofs import settle_sequent  # most claims never need this part to load

    return settle_sequent(sequent, outline, sources)


def _by_reasoning(outline: Outline, sources: Sources) -> Outcome:
    return _settle_sequent(sequent_of_claim(outline.claim.hypotheses, outline.claim.conclusion), outline, sources)


def _scale(goal: Goal) -> Term:
    """A product of the sizes of all the quantities in a goal on which its constant may depend."""
    assert isinstance(goal.assertion, Sequent)
    parts = (*goal.depends_on, *all_atoms(goal.assertion.conclusion))
    allowed = [
        part for part in parts if part.free <= goal.allowed_in_constant and not sort_of_name(part.name).parameters
    ]
    return mul(*(size_of(part) + 1 for part in distinct(allowed) if kind_of(part) in (Kind.NUMBER, Kind.VECTOR)))


def _with_bounded_means(goal: Goal, outline: Outline) -> Iterator[Outline]:
    """The outline after a step that bounds each mean on which the constant may not depend, and then as it is."""
    assert isinstance(goal.assertion, Sequent)
    atoms = atoms_of(goal.assertion.conclusion)
    means = [atom for atom in atoms if atom.head == "Mean" and not atom.free <= goal.allowed_in_constant]
    for bound in _BOUNDS_ON_MEANS if means and not outline.moves else ():
        steps = [compare(mean, op, end) for mean in means for op, end in ((">=", -bound), ("<=", bound))]
        yield replace(outline, moves=(Move("a bound on the means", all_of(*steps)),))
    yield outline


def _with_some_constant(goal: Goal, outline: Outline, sources: Sources) -> Outcome:
    from asymptotix.search.outlined_proofs import settle_with_constant  # most claims never need this part to load

    if not outline.moves and (found := within_share(_DIRECT_SHARE, partial(settle_with_constant, goal, outline))):
        return found
    scale = _scale(goal)

    def with_factor(factor: int, steered: Outline) -> Outcome:
        explicit = goal.at(number(factor) * scale).assertion
        assert isinstance(explicit, Sequent)
        with only_for_proof():
            return _settle_sequent(explicit, steered, sources)

    for steered in _with_bounded_means(goal, outline):
        if (generous := with_factor(_LARGE_FACTOR, steered)).status == "proved":
            tighter = (with_factor(factor, steered) for factor in _SMALL_FACTORS if not is_limited())
            return next((found for found in tighter if found.status == "proved"), generous)
    if (exact := with_factor(1, outline)).status == "proved":  # between negative sides, a larger factor may fail
        return exact
    hidden = ", ".join(plain_name(name.name) for name in goal.depends_on)
    scope = f"that depends only on {hidden}" if hidden else "that is absolute"
    return Outcome("undecided", account=f"No proof was found for a constant {goal.constant} {scope}.")
