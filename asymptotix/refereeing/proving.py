"""The search for a proof of one reading, from as few premises as will do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from asymptotix.errors import InputError, InternalError, NoAnswer
from asymptotix.reading.meaning import claim_as_meant
from asymptotix.reading.paper.links import Reading
from asymptotix.refereeing import routine
from asymptotix.refereeing.claims import Abstraction, claim_for, is_plain, whole_conclusion
from asymptotix.refereeing.efforts import (
    FURTHER_TRY,
    HOPEFUL_TRY,
    LONG_TRY,
    Look,
    bounds_a_mean_of,
    conditions_on_a_field,
    is_about_growth,
    is_light,
    is_of_known_laws,
    is_recurrence_of_matrices,
    is_structural,
    only_rearranges,
    possibly_idle,
    units_for,
)
from asymptotix.refereeing.premises import Premise, has_matrix
from asymptotix.runtime.client import run
from asymptotix.search.general.outcomes import random_names
from asymptotix.search.steering.outlines import Move, Outline
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import FALSE, conjuncts, shape
from asymptotix.trusted.language.sorts import CHANCE, IllSorted
from asymptotix.trusted.language.terms import Term

_MOST_FAILED_WORK = 1300


@dataclass(frozen=True)
class Attempt:
    """`needed` is a guess at the premises that a proof used. `question` is what the search was asked."""

    reading: Reading
    premises: tuple[Premise, ...]
    outcome: Outcome
    claim: Claim | None = None
    abstraction: Abstraction | None = None
    needed: tuple[Premise, ...] = ()
    question: tuple[object, ...] = ()

    @property
    def is_proof(self) -> bool:
        return self.outcome.status == "proved"

    @property
    def lists_what_it_used(self) -> bool:
        """A proof from quantified premises does, and one about sums of unknown terms. One about numbers does not."""
        totals = (part for part in self.reading.conclusion.walk() if part.head in ("Sum", "Product"))
        if not self.conditions and any(inner.head == "Call" for total in totals for inner in total.body.walk()):
            return True
        return any(each.source and (is_structural(each) or each.term.head == "ForAll") for each in self.premises)

    @property
    def conditions(self) -> list[Premise]:
        return [premise for premise in self.premises if premise.source is None]

    @property
    def provisos(self) -> list[str]:
        own = (proviso for premise in self.premises for proviso in premise.provisos)
        return list(dict.fromkeys((*self.reading.trace.provisos, *own)))


class Prover:
    """One for each step. Work that fails is counted, so that an open step stays cheap.

    With `is_hopeless`, it searches only for what floating point bears out.
    """

    def __init__(self, timeout: float, *, is_hopeless: bool = False) -> None:
        self.timeout, self.failed_work, self.is_hopeless = timeout, 0, is_hopeless
        self.last_failure: Attempt | None = None
        self.has_timed_out = False
        self._outcomes: dict[tuple[Outline, int, bool], tuple[tuple[object, ...], Outcome, tuple[Term, ...]]] = {}
        self._tried: set[tuple[object, ...]] = set()
        self._looks: dict[Claim, Look] = {}

    def look(self, reading: Reading, premises: Sequence[Premise], conclusion: Term | None = None) -> Look:
        try:
            claim, _ = claim_for(reading, conclusion or whole_conclusion(reading), [each.term for each in premises])
            if claim not in self._looks:
                self._looks[claim] = Look(
                    *run("screen", claim_as_meant(claim.under(claim.hypotheses), self.timeout), timeout=self.timeout)
                )
        except (InputError, NoAnswer, InternalError):
            return Look()
        return self._looks[claim]

    def attempt(
        self,
        reading: Reading,
        premises: Sequence[Premise],
        units: int,
        conclusion: Term | None = None,
        *,
        may_abstract: bool = True,
        lemmas: Sequence[Premise] = (),
        is_for_proof: bool = True,
        earlier: Attempt | None = None,
    ) -> Attempt:
        """`lemmas` are conditions that are to be proved on the way. An `earlier` proof may serve again."""
        premises = tuple(premises)
        try:
            terms = [each.term for each in premises]
            stated, abstraction = claim_for(
                reading, conclusion or whole_conclusion(reading), terms, may_abstract=may_abstract
            )
            claim = claim_as_meant(stated.under(stated.hypotheses), self.timeout)
            moves = tuple(
                Move("a condition", abstraction.of(each.term) if abstraction.values else each.term) for each in lemmas
            )
            key = Outline(claim, moves), units, is_for_proof
            if key not in self._outcomes:
                question: tuple[object, ...] = (*key, earlier.question if earlier else None)
                task, asked = ("probe", question) if is_for_proof else ("refute", question[:2])
                outcome, used = run(task, *asked, timeout=self.timeout)
                self._outcomes[key] = question, outcome, used
        except (InputError, NoAnswer, IllSorted, InternalError) as error:
            self.has_timed_out |= "ran out of time" in str(error)
            cause = "a fault in asymptotix stopped the search" if isinstance(error, InternalError) else error
            return Attempt(reading, premises, Outcome("undecided", account=f"No verdict: {cause}."))
        question, outcome, used = self._outcomes[key]
        unused = set(claim.hypotheses) - set(used)
        pairs = zip(premises, stated.hypotheses, strict=False)
        needed = tuple(premise for premise, term in pairs if not unused.issuperset(conjuncts(term)))
        return Attempt(reading, premises, outcome, claim, abstraction, needed, question)

    def _certified(self, found: Attempt) -> Attempt | None:
        """Of the proofs that a cache remembers for a step, only the one that is kept needs a replay."""
        if found.outcome.certificate is None:
            try:
                found = replace(found, outcome=run("attempt", *found.question, timeout=self.timeout)[0])
            except (InputError, NoAnswer):
                return None
        return found if found.is_proof else None

    def _charged(self, reading: Reading, premises: Sequence[Premise], units: int) -> Attempt | None:
        if self.has_timed_out or (self.is_hopeless and not self.look(reading, premises).seems_true):
            return None
        is_first = all(conclusion != reading.conclusion for conclusion, *_ in self._tried)
        if self.failed_work >= _MOST_FAILED_WORK and is_first and any(map(is_structural, premises)):
            units = FURTHER_TRY  # only with its definitions put in may a step show its gradients
        elif self.failed_work >= _MOST_FAILED_WORK:
            return None
        is_new = (key := (reading.conclusion, *premises)) not in self._tried
        self._tried.add(key)
        if not is_new:
            return None
        found = self.attempt(reading, premises, units)
        if found.is_proof:
            return found
        self.last_failure = found
        self.failed_work += units if "limit of work" in found.outcome.account else min(units, FURTHER_TRY)
        return None

    def _thinned(self, reading: Reading, premises: list[Premise], optional: list[Premise]) -> list[Premise]:
        """Without those of the optional premises that no instance shows to be needed."""
        if self.look(reading, rest := [each for each in premises if each not in optional]).seems_true:
            return rest
        costly_last = sorted(optional, key=lambda each: each.term.head == "ForAll")
        for premise in reversed(costly_last):
            if self.look(reading, rest := [each for each in premises if each is not premise]).seems_true:
                premises = rest
        return premises

    def _stages(
        self, reading: Reading, hypotheses: list[Premise], facts: list[Premise], left_alone: frozenset[str]
    ) -> Iterator[list[Premise]]:
        """Ever more premises. The provers of plain numbers are the strongest, so plain premises come first."""
        conclusion = whole_conclusion(reading)
        stated = {shape(term) for each in hypotheses for term in (each.term, *routine.plainly_implied(each.term))}
        moving = reading.setting.moving
        existing, signs = (
            [Premise(term) for term in terms if shape(term) not in stated and term.free.isdisjoint(moving)]
            for terms in (
                [*dict.fromkeys(reading.trace.conditions), *routine.to_exist(conclusion)],
                routine.signs(conclusion, left_alone),
            )
        )
        choices = [existing, existing + signs]
        if is_about_growth(conclusion):
            choices = [[], signs]
        if reading.setting.has_entropy and hypotheses:  # which usually say already that each entropy is finite
            choices.insert(0, [])
        if facts and any(map(is_recurrence_of_matrices, hypotheses)):
            plain = [each for each in (*hypotheses, *facts) if each.term.head not in ("ForAll", "Implies")]
            others = [each for each in hypotheses if each.term.head == "ForAll" and not has_matrix(each.term)]
            yield from ([*plain, *more, *choices[0]] for more in ([], others))  # what is shown spares an induction
        if facts and any(map(is_structural, hypotheses)):  # a rate follows from its steps, whatever gave those
            if any(each.term.head == "ForAll" for each in facts):
                ends = free_in(end for part in conclusion.walk() if part.head == "Sum" for end in part.args[2:])
                lengths = [each for each in signs if each.term.free <= ends]  # no instance has a negative one
                yield [*(each for each in hypotheses if is_light(reading, each)), *facts, *choices[0], *lengths]
            yield [*hypotheses, *choices[0]]
            yield [*(each for each in hypotheses if not is_structural(each)), *facts, *choices[0]]
        for premises in ([*hypotheses, *used, *conditions] for used in ([], facts) for conditions in choices):
            if is_plain(reading, conclusion):
                yield [each for each in premises if is_plain(reading, each.term)]
            yield premises

    def prove(
        self,
        reading: Reading,
        hypotheses: list[Premise],
        facts: list[Premise],
        left_alone: frozenset[str],
        ranges: Sequence[Term] = (),
    ) -> Attempt | None:
        """`left_alone` are the symbols whose sign is no routine matter.

        `ranges` are further conditions, for a step that is false without them and seems true with them.
        """
        stages = list(dict.fromkeys(map(tuple, self._stages(reading, hypotheses, facts, left_alone))))
        if ranges:
            narrowed = (
                *stages[-1],
                *(Premise(term) for term in ranges if term.free.isdisjoint(reading.setting.moving)),
            )
            is_helped = self.look(reading, stages[-1]).fails and self.look(reading, narrowed).seems_true
            stages = [narrowed] if is_helped else []
        if any(self.look(reading, stage).fails for stage in stages[-1:]):
            return None
        if stages[1:] and self._fails_to_grow(reading, stages[-1]):
            return None
        if stages and self.look(reading, stages[-1]).instances <= 0:  # the premises may be beyond the search
            bare = dict.fromkeys(map(tuple, self._stages(reading, [], [], left_alone)))
            near = tuple(each for each in stages[-1] if random_names(each.term) <= reading.conclusion.free)
            is_needed = any(bounds_a_mean_of(each.term, reading.conclusion) for each in near)
            hopeful = [
                stage
                for stage in dict.fromkeys([near] if is_needed else [*bare, near])
                if self.look(reading, stage).seems_true
            ]
            first = next(iter(bare))
            is_blind = not hopeful and only_rearranges(reading) and self.look(reading, first) == Look()
            stages = [*hopeful, *([first] if is_blind and first not in stages else []), *stages]
        for stage in stages:
            premises, look = list(stage), self.look(reading, stage)
            is_doubted = look.is_doubted and not is_of_known_laws(reading, premises)
            if (
                look.fails
                or ((look.is_undefined or is_doubted) and stage != stages[-1])
                or (look.instances == 0 and stage != stages[0])
            ):
                continue
            if look.seems_true:
                premises = self._thinned(reading, premises, possibly_idle(reading, premises, facts))
            units = units_for(reading, premises, look)
            if facts and any(map(is_structural, stage)) and not any(fact in stage for fact in facts):
                units = min(units, FURTHER_TRY)  # enough for one step of a method
            found = self._charged(reading, premises, units)
            if found is None and self.last_failure:  # the instances may have missed the need for a premise
                is_refuted = self.last_failure.outcome.status == "refuted"
                found = self._charged(reading, stage, units if is_refuted else FURTHER_TRY)
            if found is not None:
                if all(each.source for each in found.needed):  # one proof then drops the conditions and the rest
                    found = self._only_needed(found)
                found = self._minimal(self._unconditional(found, hypotheses, facts))
                if not found.conditions or self._is_compatible(found, hypotheses):
                    return self._certified(found)
        return None

    def _fails_to_grow(self, reading: Reading, premises: Sequence[Premise]) -> bool:
        """No instance can show an order to be false. A path can, and then fewer premises will not do either."""
        if not is_about_growth(whole_conclusion(reading)) or self.look(reading, premises).seems_true:
            return False
        return self.attempt(reading, premises, FURTHER_TRY).outcome.status == "refuted"

    def may_need_no_condition(self, reading: Reading, premises: list[Premise]) -> bool:
        look = self.look(reading, premises)
        if reading.trace.provisos or look.fails or look.is_undefined:
            return False
        return not self._fails_to_grow(reading, premises)

    def freezes(self, reading: Reading, said: Sequence[Premise], condition: Premise) -> bool:
        """Whether a sign leaves nothing to chance of a variable, as X >= 0 does beside E(X) == 0."""
        if not any(each.term.free & condition.term.free - CHANCE.free for each in said):
            return False
        return any(
            self.look(reading, [*said, condition], still).seems_true and not self.look(reading, said, still).seems_true
            for still in routine.standing_still(condition.term)
        )

    def _is_compatible(self, found: Attempt, hypotheses: list[Premise]) -> bool:
        """A routine condition must not contradict a hypothesis that the proof has left out, nor freeze a variable."""
        if any(self.freezes(found.reading, hypotheses, condition) for condition in found.conditions):
            return False
        others = [each for each in hypotheses if each not in found.premises]
        if not others or self.look(found.reading, hypotheses, FALSE).instances <= 0:
            return True
        return self.look(found.reading, [*hypotheses, *found.conditions], FALSE).instances != 0

    def _again(self, found: Attempt, premises: Sequence[Premise], units: int = FURTHER_TRY) -> Attempt:
        """The proof from these premises if there is one, and else the one that was found."""
        if tuple(premises) == found.premises:
            return found
        look = self.look(found.reading, premises)
        if look.fails or look.is_undefined:
            return found
        other = self.attempt(found.reading, premises, units, earlier=found)
        return other if other.is_proof else found

    def _only_needed(self, found: Attempt) -> Attempt:
        return self._again(found, found.needed, HOPEFUL_TRY if found.lists_what_it_used else FURTHER_TRY)

    def _unconditional(self, found: Attempt, hypotheses: list[Premise], facts: list[Premise]) -> Attempt:
        """The conditions may follow from the hypotheses, if need be as steps of their own."""
        reading, stated = found.reading, [each for each in found.premises if each.source]
        in_words = [each for each in facts if each.source and each.source.statement.quality]  # as after "since"
        named = (random_names(each.term) for each in found.conditions)
        random = min(filter(None, named), key=len, default=frozenset[str]())
        near = [each for each in hypotheses if random and random_names(each.term) <= random]
        choices = stated, dict.fromkeys([*stated, *near]), dict.fromkeys([*stated, *hypotheses, *in_words])
        for premises in dict.fromkeys(map(tuple, choices)) if found.conditions else ():
            look = self.look(reading, premises)
            if look.fails or look.is_undefined:
                continue
            units = HOPEFUL_TRY if look.seems_true or is_of_known_laws(reading, premises) else FURTHER_TRY
            units = LONG_TRY if conditions_on_a_field(reading, premises) else units
            plain = partial(self.attempt, reading, premises, units, earlier=found)
            needed = [each for each in found.conditions if each in found.needed]
            tries = [plain, partial(plain, lemmas=needed)] if look.seems_true else [plain]
            for attempt in reversed(tries) if found.lists_what_it_used else tries:
                if (other := attempt()).is_proof:
                    return other
        return found

    def _seemingly_needed(self, found: Attempt, order: list[Premise]) -> list[Premise]:
        """The premises that are left when each is dropped in turn, unless an instance shows the need for it."""
        premises = list(found.premises)
        for premise in order:
            look = self.look(found.reading, rest := [each for each in premises if each is not premise])
            if not look.fails and not look.is_undefined:
                premises = rest
        return premises

    def _without_most(self, found: Attempt, idle: list[Premise]) -> Attempt:
        """By halves, so that a few proofs take the place of one for each premise."""
        if len(idle) <= 2:
            return found
        fewer = self._again(found, [each for each in found.premises if each not in idle])
        if fewer is not found:
            return fewer
        middle = len(idle) // 2
        return self._without_most(self._without_most(found, idle[:middle]), idle[middle:])

    def _minimal(self, found: Attempt) -> Attempt:
        found = self._only_needed(found)
        if found.lists_what_it_used:  # little else will do
            return self._weakened(found)
        found = self._again(found, ())
        order = sorted(found.premises, key=lambda each: (each.source is not None, -each.term.size))
        needed = self._seemingly_needed(found, order)
        found = self._without_most(found, [each for each in order if each not in needed])
        for premise in order:
            if premise in found.premises:
                found = self._again(found, [each for each in found.premises if each is not premise])
        return self._weakened(found)

    def _weakened(self, found: Attempt) -> Attempt:
        for premise in found.conditions:
            for term in routine.weaker(premise.term):
                before, weak = found, replace(premise, term=term)
                found = self._again(found, [weak if each is premise else each for each in found.premises])
                if found is not before:
                    break
        return found
