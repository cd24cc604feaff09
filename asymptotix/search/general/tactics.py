"""The tactics for each kind of goal, in the order in which they are tried."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.budget import within_share
from asymptotix.search.general import (
    cases,
    comparisons,
    congruence,
    curvature,
    definedness,
    definitions,
    descent,
    distributions,
    extremes,
    integrals,
    laws,
    layers,
    limits,
    limits_by_bounds,
    logarithms,
    methods,
    moments,
    named_laws,
    optima,
    specialising,
    vectors,
)
from asymptotix.search.general.arithmetic import lightly, linearly, quickly, settle, thoroughly
from asymptotix.search.general.conditioning import (
    bits,
    cells,
    integrability,
    measurability,
    on_events,
    processes,
    sure_claims,
    tangents,
    towers,
)
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.information import divergences, entropies, joints
from asymptotix.search.general.knowledge import is_definedness
from asymptotix.search.general.linear import (
    closed_forms,
    domains,
    events,
    identities,
    inequalities,
    norms,
    slopes,
)
from asymptotix.search.general.lookup import by_library, for_double_maxima
from asymptotix.search.general.matrices import definiteness, orders
from asymptotix.search.general.matrices import tactics as matrices
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.outcomes import is_conditional
from asymptotix.search.general.parts import atoms_of, is_explicit, leaves_of
from asymptotix.search.general.reasoner import CONDITION, GUESS, STEP, Reasoner, Tactic
from asymptotix.search.general.sums import tactics as sums
from asymptotix.search.general.sums.extents import by_extents
from asymptotix.search.general.sums.induction import by_induction, by_potential, by_recursion
from asymptotix.search.general.sums.invariants import draw_domains, draw_first_terms, draw_invariants
from asymptotix.search.general.sums.maxima import by_edges, by_optimisers
from asymptotix.search.general.tails import areas, maxima
from asymptotix.search.general.tails.concentration import by_concentration
from asymptotix.search.general.tails.inside import by_bounds_inside, by_like_factors
from asymptotix.search.general.tails.means import by_inequalities_of_means
from asymptotix.search.general.tails.stated import draw_shares
from asymptotix.search.general.tails.sums import by_members
from asymptotix.search.general.tuning import by_tuning
from asymptotix.trusted.language.operators import PROPERTIES, sort_of
from asymptotix.trusted.language.propositions import FALSE, compare, conjuncts, defined, relation_of, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.vocabulary.information import ENTROPIES

_FEW_UNKNOWNS = 5
_SHARE = 0.8


def _by_arithmetic(reasoner: Reasoner, goal: Term) -> Fact | None:
    with suppress(NoAnswer):
        if not is_definedness(goal) and (fact := linearly(reasoner, goal)):
            return fact
    return settle(reasoner, goal, quickly)


def _after(draw: Callable[[Reasoner, Term], None], effort: int = GUESS) -> Tactic:
    """Arithmetic once more, if drawing gives new facts."""

    def attempt(reasoner: Reasoner, goal: Term) -> Fact | None:
        before = len(reasoner.comparisons)
        with suppress(NoAnswer):
            draw(reasoner, goal)
        return reasoner.recall(goal) or (_by_arithmetic(reasoner, goal) if len(reasoner.comparisons) > before else None)

    return Tactic(attempt, effort)


def _by_scalar_prover(reasoner: Reasoner, goal: Term) -> Fact | None:
    how = thoroughly if reasoner.shared.is_patient else lightly
    if how is lightly and len(set(leaves_of(goal))) > _FEW_UNKNOWNS:
        return None
    fact = settle(reasoner, goal, how, explicit=True) if any(map(is_explicit, atoms_of(goal))) else None
    return fact or settle(reasoner, goal, how)


def _values_first(reasoner: Reasoner, goal: Term) -> None:
    """Fail early, and with the true cause, if an atom may have no value."""
    for atom in atoms_of(goal):
        reasoner.prove(defined(atom))


def _through_cited(reasoner: Reasoner, goal: Term) -> Fact | None:
    """If a cited lemma bounds one side, compare that bound with the other side."""
    if goal.head not in ("Le", "Ge"):
        return None
    low, high = ascending(goal)
    for claim in [part for cited in reasoner.cited for part in conjuncts(cited) if part.head in ("Le", "Ge")]:
        a, b = ascending(claim)
        rest = compare(b, "<=", high) if shape(a) == shape(low) else compare(low, "<=", a)
        if (shape(a) == shape(low) or shape(b) == shape(high)) and (fact := reasoner.attempt(rest, CONDITION)):
            reasoner.add(fact)
            return linearly(reasoner, goal)
    return None


def _scalar_value(reasoner: Reasoner, goal: Term) -> Fact | None:
    """That a scalar function's arguments are in its domain."""
    term, _ = goal.args
    if atoms_of(goal) == (term,):
        return None
    specialising.draw_facts(reasoner, goal)
    if (fact := settle(reasoner, goal, quickly)) is None:
        integrals.draw_signs(reasoner, goal)
        integrals.draw_counts(reasoner, goal)
        fact = settle(reasoner, goal, quickly)
    return fact or (_by_scalar_prover(reasoner, goal) if reasoner.effort > GUESS else None)


def _easily(attempt: Callable[[Reasoner, Term], Fact | None], effort: int) -> Tactic:
    """An early try at a tactic, with little effort for its subgoals."""

    def briefly(reasoner: Reasoner, goal: Term) -> Fact | None:
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            return attempt(reasoner, goal)
        return None

    return Tactic(briefly, effort)


def _sharing(attempt: Callable[[Reasoner, Term], Fact | None], effort: int) -> Tactic:
    """A tactic that may well be on the wrong track leaves the others a part of the budget."""
    return Tactic(lambda reasoner, goal: within_share(_SHARE, partial(attempt, reasoner, goal)), effort)


def _unasked(attempt: Callable[[Reasoner, Term], Fact | None]) -> Tactic:
    """A long method that makes a plan of its own waits until the plan of the author's outline has had its turn."""
    return _sharing(lambda reasoner, goal: None if reasoner.shared.keeps_to_outline else attempt(reasoner, goal), STEP)


_LAST = [Tactic(cases.by_absurdity), Tactic(cases.by_choices, CONDITION), Tactic(cases.with_witness, CONDITION)]
_FOR_COMPARISONS = [
    Tactic(linearly),
    Tactic(entropies.by_entropies),
    Tactic(comparisons.by_known_terms),
    _sharing(named_laws.by_laws, STEP),
    Tactic(draw_shares, CONDITION),
    _unasked(by_concentration),
    _unasked(maxima.by_maximal_inequality),
    _unasked(maxima.by_common_shift),
    _unasked(maxima.by_exponentials),
    _unasked(by_members),
    _unasked(by_bounds_inside),
    Tactic(by_like_factors, STEP),
    _unasked(areas.by_totals),
    Tactic(areas.draw_centring, STEP),
    Tactic(areas.by_limits_of_means, STEP),
    Tactic(draw_invariants, STEP),
    Tactic(draw_domains, STEP),
    Tactic(matrices.draw_equations),
    Tactic(extremes.by_explicit_extremes, CONDITION),
    Tactic(slopes.draw_segments, CONDITION),
    Tactic(identities.by_identity),
    _unasked(for_double_maxima),
    _unasked(divergences.by_divergences),
    _sharing(matrices.by_matrices, CONDITION),
    Tactic(closed_forms.by_closed_forms, CONDITION),
    Tactic(moments.by_independence, STEP),
    Tactic(processes.by_processes, STEP),
    Tactic(towers.by_tower, CONDITION),
    Tactic(processes.by_time, STEP),
    Tactic(tangents.by_tangent_at_point, STEP),
    Tactic(descent.by_parts, CONDITION),
    Tactic(descent.by_shared_structure, STEP),
    Tactic(optima.as_extremes),
    Tactic(optima.by_both_signs, CONDITION),
    Tactic(layers.by_layers, CONDITION),
    Tactic(moments.by_moments, STEP),
    _unasked(by_inequalities_of_means),
    _unasked(areas.by_tails),
    Tactic(cells.by_cells, STEP),
    _sharing(on_events.by_ratios, STEP),
    Tactic(events.by_events, STEP),
    Tactic(sums.by_jensen, STEP),
    Tactic(sums.with_stated_total, STEP),
    _sharing(by_potential, STEP),
    _after(norms.draw_norms),
    Tactic(inequalities.by_vectors),
    Tactic(inequalities.by_norm_of_total, STEP),
    Tactic(specialising.draw_facts),
    Tactic(_by_arithmetic),
    Tactic(cases.by_indicators),
    Tactic(sums.as_numbers, STEP),
    Tactic(sums.by_arguments, STEP),
    _sharing(by_extents, CONDITION),
    Tactic(sums.by_identities, CONDITION),
    Tactic(vectors.after_equations, CONDITION),
    Tactic(comparisons.whole_against_whole, CONDITION),
    Tactic(_values_first, STEP),
    _after(descent.draw_equal_atoms, CONDITION),
    _after(laws.draw_laws),
    _easily(cases.by_choices, STEP),
    _easily(sums.if_linear, CONDITION),
    Tactic(sums.by_tangents, STEP),
    _sharing(sums.by_weights, STEP),
    _sharing(by_recursion, STEP),
    Tactic(by_edges, CONDITION),
    Tactic(by_optimisers, CONDITION),
    _sharing(sums.by_normal_form, CONDITION),
    _sharing(sums.by_summing_bounds, CONDITION),
    Tactic(sums.by_estimates, STEP),
    _after(sums.draw_cauchy_schwarz, STEP),
    Tactic(inequalities.by_totals, STEP),
    _after(vectors.draw_triangles, CONDITION),
    _after(vectors.draw_lengths),
    _after(vectors.draw_angles),
    _after(congruence.draw_congruences),
    _after(integrals.draw_expansions),
    _after(tangents.draw_variances, STEP),
    _after(integrals.draw_signs),
    _after(integrals.draw_counts),
    _after(draw_first_terms, STEP),
    _after(integrals.draw_single_terms, CONDITION),
    Tactic(_through_cited, STEP),
    Tactic(comparisons.pointwise, CONDITION),
    Tactic(descent.by_structure, CONDITION),
    Tactic(comparisons.by_extremes, CONDITION),
    _after(distributions.draw_distributions, CONDITION),
    Tactic(comparisons.after_equations, CONDITION),
    Tactic(logarithms.by_tangent, STEP),
    Tactic(moments.by_chord, CONDITION),
    Tactic(tangents.by_shifted_exponent, STEP),
    Tactic(bits.by_two_values, STEP),
    Tactic(tangents.by_tangent_at_mean, STEP),
    Tactic(comparisons.by_pairs, CONDITION),
    Tactic(curvature.draw_mixtures, CONDITION),
    _after(congruence.draw_congruences, CONDITION),
    Tactic(_by_scalar_prover, CONDITION),
    Tactic(by_tuning, STEP),
    Tactic(by_library, STEP),
    Tactic(by_induction, STEP),
    *_LAST,
]
_FOR_ENTROPIES = [Tactic(linearly), Tactic(entropies.by_entropies), *_LAST]
_FOR_EQUATIONS = [
    Tactic(matrices.draw_equations),
    Tactic(identities.by_identity),
    Tactic(matrices.are_equal, CONDITION),
    Tactic(descent.by_parts, CONDITION),
    Tactic(towers.by_tower, CONDITION),
    Tactic(by_recursion, STEP),
    Tactic(sums.by_identities, CONDITION),
    Tactic(by_induction, STEP),
    Tactic(specialising.draw_facts),
    Tactic(laws.draw_laws),
    Tactic(vectors.are_equal),
    *_LAST,
]
_FOR_DEFINEDNESS = [
    _easily(divergences.is_dominated, GUESS),
    Tactic(matrices.in_domain),
    Tactic(on_events.draw_conditions),
    Tactic(integrability.as_stated),
    Tactic(integrability.by_known_factors),
    Tactic(domains.has_value),
    Tactic(matrices.has_value),
    Tactic(draw_shares, CONDITION),
    Tactic(maxima.largest_has_mean, CONDITION),
    Tactic(definedness.has_value),
    Tactic(integrability.by_conditioning),
    Tactic(maxima.has_mean, CONDITION),
    Tactic(_scalar_value),
]
_FOR_MEMBERSHIPS = [
    Tactic(specialising.draw_facts),
    Tactic(congruence.by_congruence),
    Tactic(methods.as_family),
    Tactic(laws.draw_laws),
    Tactic(definitions.by_meaning),
    Tactic(curvature.draw_mixtures, CONDITION),
    Tactic(congruence.by_congruence, CONDITION),
    *_LAST,
]
_FOR_ORDERS = [
    Tactic(matrices.draw_equations),
    Tactic(definiteness.as_stated),
    Tactic(orders.by_order),
    *(Tactic(partial(orders.at_length, tactic.attempt), CONDITION) for tactic in _FOR_MEMBERSHIPS),
]


def tactics_for(goal: Term) -> Sequence[Tactic]:
    if goal == FALSE:
        return [Tactic(specialising.draw_facts), *_LAST]
    if is_definedness(goal):
        return [Tactic(joints.has_value)] if goal.args[0].head in ENTROPIES else _FOR_DEFINEDNESS
    if relation_of(goal) and entropies.is_linear(goal):
        return _FOR_ENTROPIES
    if relation := relation_of(goal):
        return _FOR_COMPARISONS if sort_of(relation.left) == REAL else _FOR_EQUATIONS
    if goal.head == "OrderAt":
        return [Tactic(limits.by_expansion), Tactic(limits_by_bounds.by_bounds)]
    if goal.head == "NegligibleAt":
        return [Tactic(limits_by_bounds.by_bounds), *_FOR_MEMBERSHIPS]
    if goal.head in (*definiteness.ORDERS, "Symmetric"):
        return _FOR_ORDERS
    if goal.head == "Measurable":
        return [Tactic(measurability.by_knowledge)]
    if goal.head == "AlmostSurely":
        return [Tactic(sure_claims.by_outcomes, CONDITION), *([] if is_conditional(goal) else _FOR_MEMBERSHIPS)]
    if goal.head == "Not":
        return [Tactic(specialising.draw_facts), Tactic(cases.negated)]
    return [Tactic(curvature.has_property)] if goal.head in PROPERTIES else _FOR_MEMBERSHIPS
