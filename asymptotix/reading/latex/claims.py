"""From a step and its conditions to the claim, closed over the outcomes and the running variables."""

from collections import Counter

from asymptotix.errors import InputError
from asymptotix.reading.latex.clashes import naming_clashes
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.ranges import refuse_widening
from asymptotix.reading.latex.relations import Step, is_two_sided
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.claims import Claim, claim_from
from asymptotix.trusted.language.combining import checked, has_either_sign
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.operators import COMPARING, is_concrete
from asymptotix.trusted.language.propositions import all_of, conjuncts, implication, shape
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, plain_name, spaces_in
from asymptotix.trusted.language.terms import IMAGINARY_UNIT, Term, make
from asymptotix.trusted.language.writing import text_of


def _is_about_numbers(proposition: Term) -> bool:
    return all(is_concrete(side) for side in proposition.args) and proposition.head in (*COMPARING, "Whole")


def _is_implied_by_range(condition: Term, names: Declarations) -> bool:
    ranges = (part for running in names.running.values() for part in conjuncts(running.condition))
    return shape(condition) in map(shape, ranges)


def closed_hypotheses(conditions: tuple[Term, ...], names: Declarations, place: str) -> tuple[Term, ...]:
    """A bound on a running variable would be for all its values, and so contradict its range."""
    kept = [condition for condition in conditions if not _is_implied_by_range(condition, names)]
    for condition in kept:
        refuse_narrowing(condition, names, place)
    return tuple(map(names.closed, kept))


def refuse_narrowing(condition: Term, names: Declarations, place: str) -> None:
    for side in condition.args if _is_about_numbers(condition) else ():
        if side.name in names.running:
            advice = f"state it in the range, as in 'let for {side} from 1 to n where ...'"
            refuse(place, f"{side} runs over a range, so {text_of(condition)} would be for all its values; {advice}")


def _provisos(claim: Term, printed: tuple[Term, ...], context: Context, place: str) -> list[Term]:
    """Those conditions of a display that choose among the values of a running variable."""
    found = []
    varying = claim.free & (context.names.running_symbols | OMEGA.free)
    for condition in (condition for condition in printed if condition.free & varying):
        if not _is_about_numbers(condition):
            advice = r"for a hypothesis, move it to 'where'; for a case, write \implies"
            refuse(place, f"{text_of(condition)} may be assumed throughout, or may choose a case; {advice}")
        for running in context.names.running.values():
            refuse_widening(condition, running, place)
        found.append(condition)
    return found


def _refuse_leftovers(claim: Claim, context: Context, place: str) -> None:
    parts, doubts = {part for proposition in claim.propositions for part in proposition.walk()}, context.doubts
    if any(map(is_two_sided, parts)):
        refuse(place, r"a limit inside a sum, an integral, a limit or a condition needs a side, as in x \to 0^+")
    if any(map(has_either_sign, claim.propositions)):
        refuse(place, r"\pm can stand only in a side of a relation")
    if doubts.identity and IMAGINARY_UNIT in parts:
        advice = "give its size, as in I_d, or mark 'symbol I' if it is a number"
        refuse(doubts.identity, f"I may be an identity, but no matrix beside it gives its size; {advice}")
    if doubts.imaginary and spaces_in(*claim.propositions):
        refuse(doubts.imaginary, "vectors and matrices are real, so the imaginary unit cannot stand with them")
    for name in sorted(claim.free & context.names.mentioned & context.vocabulary.defined):
        refuse(place, f"a declaration uses {name} before it is defined; define it in an earlier mark")
    spellings = Counter(plain_name(name) for name in claim.free - CHANCE.free)
    for name in (name for name, count in spellings.items() if count > 1):
        refuse(place, f"{name} has another sort in an earlier definition or condition; declare it alike in both")


def claim_of(
    step: Step,
    marked: tuple[Term, ...],
    printed: tuple[Term, ...],
    context: Context,
    depends_on: tuple[Term, ...] | None,
    *,
    is_almost_sure: bool,
) -> Claim:
    """The conditions of the marks are closed already, and those that the display prints are not."""
    names, place, conclusion = context.names, step.place, step.claim
    provisos = _provisos(conclusion, printed, context, place)
    hypotheses = closed_hypotheses(tuple(part for part in printed if part not in provisos), names, place)
    if is_almost_sure and conclusion.has(OMEGA):
        conclusion = make("AlmostSurely", make("Lambda", conclusion, OMEGA), CHANCE)
    moving = step.approach.variable if step.approach else None
    if moving is not None and any(proviso.has(moving) for proviso in provisos):
        refuse(place, f"{moving} has a range and a limit; state its conditions in the range")
    narrowing = [proviso for proviso in provisos if not _is_implied_by_range(proviso, names)]
    conclusion = names.closed(implication(all_of(*narrowing), conclusion), moving)
    with naming_clashes(place):
        for proposition in (conclusion, *hypotheses):
            checked(proposition)
    try:
        constant = depends_on if step.is_asymptotic else None
        claim = claim_from(conclusion, (*marked, *hypotheses), names, step.approach, constant)
        claim.require_declared()
    except InputError as error:
        refuse(place, str(error))
    _refuse_leftovers(claim, context, place)
    return claim
