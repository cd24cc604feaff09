"""A goal in normal form as a claim about numbers, with each atom and each length as an unknown."""

from collections.abc import Iterator, Sequence
from functools import partial

from asymptotix.search.general.arithmetic import Attempt, lightly, quickly, settle
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.linear import lengths
from asymptotix.search.general.linear.identities import with_equations
from asymptotix.search.general.linear.premises import function_of
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.linear.surveys import Survey
from asymptotix.search.general.linear.witnesses import conditions_on
from asymptotix.search.general.parts import atoms_of, is_atom
from asymptotix.search.general.reasoner import CONDITION
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import COMPARING
from asymptotix.trusted.language.propositions import compare, shape
from asymptotix.trusted.language.terms import ONE, Term

NORMAL = ("in normal form",)  # marks the places inside that search
_MAX_FACTS = 18
_MAX_UNKNOWNS = 4  # for the full prover
_ALGEBRAIC = ("add", "mul", "pow", "Abs", "Min", "Max", "number", "symbol")


class _Numbers:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.bench = survey, survey.bench

    def normal(self, claim: Term) -> Term:
        return compare(self.bench.shown(self.survey.reduced(claim)), COMPARING[claim.head].replace("<", ">"))

    def follows(self, claim: Term, fact: Fact) -> Fact:
        """From another form of it."""
        use = function_of(ONE, lambda z: z) if claim.head == "Eq" else ONE
        return with_equations(self.bench, claim, [(fact.claim, use)], [fact])

    def _restated(self, premise: Premise) -> Premise:
        claim = self.normal(premise.claim)
        return Premise(claim, lambda: self.follows(claim, premise.prove()))

    def restated(self, premises: Sequence[Premise]) -> list[Premise]:
        return [self._restated(premise) for premise, _ in self.survey.in_normal_form(premises)]

    def squares(self) -> Iterator[Premise]:
        for norm in self.survey.norms:
            square = self.bench.shown(self.survey.ideal.reduced(self.bench.forms.of(norm**2)))
            if norm.head != "OperatorNorm" and square != norm**2:
                claim = compare(norm**2, "==", square)
                yield Premise(claim, partial(with_equations, self.bench, claim))

    def signs(self) -> Iterator[Premise]:
        for norm in self.survey.norms:
            shown = self.bench.shown(self.bench.forms.of(norm))
            sign = Premise(compare(norm, ">="), partial(lengths.sign_of, self.bench.reasoner, norm))
            yield sign if shown == norm else self._restated(sign)


def in_normal_form(survey: Survey) -> Fact | None:
    """The whole search once more, if the normal form has other sums or means than the goal."""
    numbers, there = _Numbers(survey), survey.bench.reasoner.copy()
    goal = numbers.normal(survey.goal)
    if _unknowns(goal) == _unknowns(survey.goal):
        return None
    there.done.add(NORMAL)
    return numbers.follows(survey.goal, there.prove(goal))


def _unknowns(claim: Term) -> set[object]:
    return set(map(shape, atoms_of(claim)))


def _useful(goal: Term, premises: list[Premise]) -> list[Premise]:
    """Those that a short chain of unknowns ties to the goal."""
    unknowns, tied = _unknowns(goal), list[Premise]()
    for _ in range(3):
        tied += [premise for premise in premises if premise not in tied and _unknowns(premise.claim) & unknowns]
        unknowns = unknowns.union(*(_unknowns(premise.claim) for premise in tied))
    return tied[:_MAX_FACTS]


def _is_algebraic(term: Term) -> bool:
    is_plain = term.head in _ALGEBRAIC and (term.head != "pow" or term.exponent.value is not None)
    return is_atom(term) or (is_plain and all(map(_is_algebraic, term.args)))


def by_numbers(survey: Survey) -> Fact | None:
    numbers, reasoner = _Numbers(survey), survey.bench.reasoner
    goal = numbers.normal(survey.goal)
    stated, metric, angles = map(numbers.restated, (survey.stated, survey.metric, survey.angles))
    squares = list(numbers.squares())
    chosen = _useful(goal, [*stated, *metric, *angles, *squares])
    unknowns = _unknowns(goal).union(*(_unknowns(premise.claim) for premise in chosen))
    signs = [sign for sign in numbers.signs() if _unknowns(sign.claim) <= unknowns]
    conditions = conditions_on(reasoner, free_in((goal, *(premise.claim for premise in chosen))))

    def attempt(premises: list[Premise], how: Attempt) -> Fact | None:
        there, assumed = reasoner.copy(), [Fact.assumed(premise.claim) for premise in (*premises, *signs)]
        there.comparisons = list(conditions)
        with there.at_most(CONDITION):
            return settle(there, goal, how, about=assumed)

    how: Attempt = quickly
    without_angles = _useful(goal, [*stated, *metric])
    if len(without_angles) < len(chosen) and (fact := attempt(without_angles, how)):
        chosen = without_angles
    elif (fact := attempt(chosen, how)) is None and not _is_algebraic(goal.args[0]) and len(unknowns) <= _MAX_UNKNOWNS:
        fact = attempt(chosen, how := lightly)
    if fact is None:
        return None
    # What is not needed would stand among the reasons, and its hypotheses among those that the step rests on.
    for spare in (metric, angles, *([premise] for premise in reversed(stated))) if how is quickly else ():
        fewer = [premise for premise in chosen if premise not in spare]
        if len(fewer) < len(chosen) and (shorter := attempt(fewer, how)):
            chosen, fact = fewer, shorter
    used = [*chosen, *signs]
    with reasoner.at_most(CONDITION):
        given = inferred(goal, fact, dropping=[premise.claim for premise in used])
        return numbers.follows(survey.goal, inferred(goal, given, *(premise.prove() for premise in used)))
