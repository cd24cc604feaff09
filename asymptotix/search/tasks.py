"""The questions that users ask, from a parsed input to a checked outcome."""

from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search import settling, tail_plans
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.asymptotics.mellin import MellinSearch
from asymptotix.search.asymptotics.methods import FAMILIES
from asymptotix.search.asymptotics.slow_saddles import slow_saddle_terms
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.budget import OutOfBudget, limited_work, only_for_proof
from asymptotix.search.numbers import proved
from asymptotix.search.precedents import following
from asymptotix.search.refutation.sides import sides_at
from asymptotix.search.refutation.testing import (
    Trial,
    error_table,
    spot_values,
    trial_of_bound,
    trial_of_next_term,
)
from asymptotix.search.repairs.edits import Edit, Slip
from asymptotix.search.scalar import best_constants
from asymptotix.search.scalar.remainders import explicit_remainder, from_start
from asymptotix.search.scalar.search import Prover
from asymptotix.search.scalar.witnesses import allowed_points
from asymptotix.search.steering.outlines import Outline
from asymptotix.search.used import hypotheses_used
from asymptotix.support.work import uncounted
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.kernel.goals import goals_of
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.kernel.rules import algebra, verdicts
from asymptotix.trusted.kernel.statements import Asymptotic, Fails, FailsIn, Sequent
from asymptotix.trusted.kernel.theorems import Unproved
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.terms import Term, add, mul, outer_binders, split_coefficient

if TYPE_CHECKING:
    from asymptotix.search.general.facts import Fact

_SIFTING_UNITS, _REPAIRING_UNITS, _EVALUATING_UNITS = 1500, 4000, 500

Question = tuple[Outline, int, bool, "Question | None"]
_latest_proofs: deque[tuple[Question, Sequence["Fact"]]] = deque(maxlen=8)

settle = settling.settle
plan_tail, at_the_mean, inverted = tail_plans.plan_tail, tail_plans.at_the_mean, tail_plans.inverted


def attempt(
    outline: Outline, units: int, is_for_proof: bool = False, earlier: Question | None = None
) -> tuple[Outcome, tuple[Term, ...]]:
    """What a small budget of work makes of a claim, with a guess at the hypotheses that a proof needed.

    `earlier` has the arguments of an attempt whose proof may serve again.
    """
    with following(partial(_links_of, earlier)) as precedent:
        try:
            with limited_work(units), only_for_proof() if is_for_proof else nullcontext():
                outcome = settling.settle(outline, {})
        except OutOfBudget:
            outcome = Outcome("undecided", account="The search reached its limit of work.")
    if outcome.status == "proved":
        _latest_proofs.append(((outline, units, is_for_proof, earlier), precedent.links))
    return outcome, hypotheses_used(outline.claim, outcome)


def _links_of(question: Question | None) -> Sequence["Fact"]:
    """A process that lacks the proof finds it again, so that no answer depends on which process is asked."""
    if question is None:
        return ()
    if question not in dict(_latest_proofs):
        with uncounted():
            attempt(*question)
    return dict(_latest_proofs).get(question, ())


probe = attempt  # but a cache may answer with the status alone


def refute(outline: Outline, units: int) -> tuple[Outcome, tuple[Term, ...]]:
    """As `attempt`, but for a general claim all the work goes to the search for a counterexample."""
    from asymptotix.search.outlined_proofs import refute_sequent  # most claims never need this part to load

    *_, goal = goals_of(outline.claim)
    if not isinstance(goal.assertion, Sequent) or goal.constant is not None or outline.claim.limit is not None:
        return attempt(outline, units)
    found = None
    with suppress(OutOfBudget), limited_work(units):
        found = refute_sequent(goal.assertion, outline)
    outcome = found or Outcome("undecided", account="No counterexample was found.")
    return outcome, hypotheses_used(outline.claim, outcome)


def simplify(outline: Outline) -> Outcome:
    from asymptotix.search.outlined_proofs import simplification  # most claims never need this part to load

    return simplification(outline)


def screen(claim: Claim) -> tuple[bool, bool, int, bool]:
    """Whether floating point shows the claim false, or a side undefined; how many instances met its hypotheses; and
    whether it fails where it was held to only some of them."""
    from asymptotix.search.instances import screening  # NumPy is slow to load

    found = screening.screen(claim)
    is_doubted = found.failed > 0 and not found.fails
    is_clear = found.is_screened and not is_doubted  # a failure in doubt is no sign of truth
    return found.fails, bool(found.undefined) and not found.doubtful, found.met if is_clear else -1, is_doubted


def propose_repairs(claim: Claim, edits: list[Edit]) -> list[tuple[int, int]]:
    """The places of the likely edits, each with that of its value."""
    from asymptotix.search.repairs.sifting import proposals  # NumPy is slow to load

    with suppress(OutOfBudget), limited_work(_SIFTING_UNITS):
        return [(each.place, each.choice) for each in proposals(claim, edits)]
    return []


def repair(claim: Claim) -> tuple[Slip, Outcome] | None:
    from asymptotix.search.repairs.formulas import repaired

    with suppress(OutOfBudget), limited_work(_REPAIRING_UNITS):
        return repaired(claim)
    return None


def sides(verdict: Fails | FailsIn) -> str:
    with suppress(OutOfBudget), limited_work(_EVALUATING_UNITS):
        return sides_at(verdict)
    return ""


def fitting(conclusions: dict[str, Term], goal: Term) -> list[str]:
    """The names of the lemmas whose shape fits a goal."""
    from asymptotix.search.general.lookup import bears_on  # most claims never need this part to load

    return [name for name, conclusion in conclusions.items() if bears_on(conclusion, goal)]


def allows_a_point(hypotheses: Conditions) -> bool:
    try:
        return bool(allowed_points(Prover().space(hypotheses), frozenset()))
    except (InputError, NoAnswer):
        return False


def evaluate(term: Term, hypotheses: Conditions) -> Outcome:
    """A proof that the term equals its closed form."""
    prover = Prover()
    space = prover.space(hypotheses)
    point = allowed_points(space, frozenset())[0]
    for binder in outer_binders(term):
        if prover.rewrite(hypotheses, binder) is None:
            raise NoAnswer(prover.obstacle(hypotheses, binder))
    value = _with_positive_factors(space, space.context.simplify(term))
    return proved(space, space.apply(algebra.evident, Relation(term, "==", value)), point)


def _with_positive_factors(space: Workspace, value: Term) -> Term:
    """Such as 1/(2 - x) for -1/(x - 2), where x < 1."""

    def turned(factor: Term) -> Term:
        base, exponent = factor.base_and_exponent
        if base.head != "add" or exponent.integer is None or not space.context.holds(Relation(base, "<=")):
            return factor
        opposite = sorted((-summand for summand in base.args), key=lambda summand: split_coefficient(summand)[0] < 0)
        return (-1) ** (exponent.integer % 2) * add(*opposite) ** exponent

    return mul(*map(turned, value.factors)) if value.head != "add" else value


def best_constant(relation: Relation, constant: Term, hypotheses: Conditions) -> Outcome:
    space = Prover().space(hypotheses)
    point = allowed_points(space, frozenset())[0]
    return proved(space, best_constants.best_constant(space, relation, constant), point)


def mellin(function: Term, x: Term, s: Term, hypotheses: Conditions) -> Outcome:
    space = Prover().space(hypotheses)
    point = allowed_points(space, frozenset())[0]
    search = MellinSearch(space, x, s)
    return proved(space, search.neat(search.transform(function)), point)


def _tested(found: Asymptotic, gap: str, trial: Trial) -> Outcome:
    if not trial.survived:
        raise NoAnswer(f"terms were found, but {gap}. {trial.account.rstrip('.')}") from None
    return Outcome("tested", account=f"The terms were derived, but {gap}. {trial.account}", claim=found)


def expand(function: Term, approach: Approach, order: Term | int, hypotheses: Conditions, family: str = "") -> Outcome:
    """An expansion to an order, or to a number of terms. At a two-sided limit, the one from above must hold below."""
    if family not in ("", *FAMILIES):
        raise InputError(f"the method must be one of {', '.join(FAMILIES)}, not {family!r}")
    space = Prover().space(hypotheses)
    above = Approach(approach.variable, approach.point, approach.side or 1)
    point = allowed_points(space, frozenset(), above)[0]
    search = ExpansionSearch(space, above, function, family=family)
    try:
        theorem = search.to_terms(function, order) if isinstance(order, int) else search.to_order(function, order)
    except Unproved as error:
        if approach.side == 0:
            raise
        return _tested(error.statement, str(error), trial_of_bound(space, error.statement))
    except NoAnswer:
        guess = slow_saddle_terms(search.setting, function, order) if family in ("", "saddle-point") else None
        if guess is None:
            raise
        gap = "no rule covers a saddle point that moves more slowly than every power"
        return _tested(guess[0], gap, trial_of_next_term(space, *guess))
    if approach.side == 0 and isinstance(found := theorem.statement, Asymptotic):
        below = Asymptotic(function, found.main, found.order, Approach(approach.variable, approach.point, -1))
        try:
            other = ExpansionSearch(space, below.approach, function, family=family).bound(below)
        except NoAnswer as error:
            raise NoAnswer(f"the expansion from above does not carry over to below ({error}); write {above}") from None
        theorem = space.apply(verdicts.conjunction, (theorem, other))
    return proved(space, theorem, point)


def remainder(bounds: list[Asymptotic], start: Term, hypotheses: Conditions) -> Outcome:
    """An inequality for the error of an expansion, given from each side of its limit, from a start on."""
    approach = bounds[0].approach if len(bounds) == 1 else replace(bounds[0].approach, side=0)
    space = Prover().space(tuple(dict.fromkeys(hypotheses + from_start(approach, start))))
    theorem = explicit_remainder(space, bounds, start)
    return proved(space, theorem, allowed_points(space, frozenset())[0])


def scaled_errors(bound: Asymptotic, hypotheses: Conditions) -> tuple[dict[str, Term], list[tuple[float, ...]]]:
    return error_table(Prover().space(hypotheses), bound)


def spot_check(relation: Relation, hypotheses: Conditions, count: int) -> list[tuple[dict[str, Term], float, float]]:
    return spot_values(Prover().space(hypotheses), relation, count)


def in_terms_of(term: Term, names: dict[Term, Term], hypotheses: Conditions, generic: Term | None) -> Term:
    """The term for display, with each summand written as a multiple or fraction of a named value if that is shorter."""
    context = Context(hypotheses, generic=generic)

    def shortest(summand: Term) -> Term:
        forms = [summand]
        for name, value in names.items():
            for exponent in (1, -1):
                with suppress(NoAnswer):
                    forms.append(context.simplify(summand / value**exponent) * name**exponent)
        return min(forms, key=lambda form: sum(part.head == "gamma" for part in form.walk()))

    return add(*map(shortest, term.summands))


def coefficient(main: Term, growth: Term, approach: Approach, hypotheses: Conditions) -> Term:
    """The coefficient of one growth in the sum of an expansion's terms."""
    expander = Expander(Context(hypotheses), replace(approach, side=approach.side or 1), MAX_DEPTH // 4)
    key, size = expander.leading(expander.of(growth))
    terms = expander.of(main).terms
    if key not in terms:
        raise InputError(f"{main} has no term in {growth}")
    return expander.forms.term(terms[key] / size)
