"""Events of probability 0. Countably many of them make one, and no mean changes if one is taken out of the space."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import LAWS, sort_of
from asymptotix.trusted.language.propositions import applied, for_all, variable_of
from asymptotix.trusted.language.sorts import CHANCE, OUTCOME, parameters_of, sort_of_name
from asymptotix.trusted.language.terms import BINDING, Term
from asymptotix.trusted.language.vocabulary.fields import is_countable
from asymptotix.trusted.language.vocabulary.probability import almost_surely

# Without a null set, these have the values that they had,
_UNCHANGED = (
    "AlmostSurely", "MeanOnEvent", "ChanceOnEvent", "VarianceOnEvent", "MeanGiven", "ChanceGiven", "VarianceGiven",
    "Generated", "History",
)  # fmt: skip
# and these stay true, though they may have been false before.
_INHERITED = ("Measurable", "Filtration", "Independent", "IndependentFamily", *(f"Is{law}" for law in LAWS))


@rule
def almost_everywhere(scope: Scope, premise: Given[Sequent], outcome: Expression) -> Sequent:
    """What follows at any one outcome from finitely many facts about it holds almost surely, if they do."""
    if outcome.head != "symbol" or sort_of(outcome) != OUTCOME:
        raise NoAnswer(f"{outcome} is no outcome")
    hypotheses = (almost_surely(each, outcome) if each.has(outcome) else each for each in premise.hypotheses)
    return sequent(almost_surely(premise.conclusion, outcome), *hypotheses)


@rule
def countably_many(scope: Scope, universal: Expression) -> Sequent:
    """If each of countably many events is almost sure, then almost surely all of them happen."""
    match universal:
        case Term(head="ForAll", args=(Term(head="Implies", args=(inside, Term(head="AlmostSurely") as sure)), index)):
            event, chance = sure.args
            if chance == CHANCE and is_countable(index, inside):
                outcome = variable_of(event, universal.body)
                return sequent(almost_surely(for_all([index], inside, applied(event, outcome)), outcome), universal)
    raise NoAnswer(f"{universal} does not say of countably many events that each is almost sure")


def _speaks_of_outcomes(term: Term) -> bool:
    """Whether its own operator looks at all outcomes."""
    if term.head in BINDING:
        is_mean = term.head == "Mean" and term.outer == (CHANCE,)
        return sort_of(term.variable) == OUTCOME and term.head != "Lambda" and not is_mean
    bound = (variable for arg in term.args for variable in parameters_of(arg)[0])
    return term.head == "Filtration" or OUTCOME in map(sort_of, bound)


def _is_unchanged(*terms: Term) -> bool:
    parts = (part for term in terms for part in term.walk() if _speaks_of_outcomes(part))
    return all(part.head in _UNCHANGED and _has_one_measure(part) for part in parts)


def _has_one_measure(term: Term) -> bool:
    return term.head in ("Generated", "History", "Filtration", "Measurable") or CHANCE in term.args


def _stays_true(claim: Term) -> bool:
    match claim.head, claim.args:
        case "ForAll", (body, _):
            return _stays_true(body)
        case "And", parts:
            return all(map(_stays_true, parts))
        case "Implies", (condition, consequence):
            return _is_unchanged(condition) and _stays_true(consequence)
        case head, arguments if head in _INHERITED:
            return _has_one_measure(claim) and _is_unchanged(*arguments)
    return _is_unchanged(claim)


@rule
def null_set(scope: Scope, premise: Given[Sequent], relaxed: tuple[Expression, ...]) -> Sequent:
    """What follows about means from facts that hold at every outcome, follows if those hold almost surely.

    The premise is applied to the space without the outcomes at which one of the `relaxed` hypotheses fails. So its
    other hypotheses must stay true there, and its conclusion must mean there what it meant before.
    """
    if any(each.head != "ForAll" or sort_of(each.variable) != OUTCOME for each in relaxed):
        raise NoAnswer("only a fact about every outcome can be relaxed")
    if any(sort_of_name(name).result == OUTCOME for name in free_in((premise.conclusion, *premise.hypotheses))):
        raise NoAnswer("the sequent names an outcome, or a function that gives one, which may be left out")
    kept = [each for each in premise.hypotheses if each not in relaxed]
    if not _is_unchanged(premise.conclusion, *(each.body for each in relaxed)) or not all(map(_stays_true, kept)):
        raise NoAnswer("a null set may matter to the sequent")
    return sequent(premise.conclusion, *kept, *(almost_surely(each.body, each.variable) for each in relaxed))
