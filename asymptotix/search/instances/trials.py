"""What small finite instances say of a general claim: a counterexample, an example, or a count of passes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from asymptotix.errors import InternalError, NoAnswer
from asymptotix.search.budget import within_share
from asymptotix.search.general.reasoner import Shared
from asymptotix.search.instances.contradictions import look_hard
from asymptotix.search.instances.examples import PlainWalk
from asymptotix.search.instances.growing import large_counterexamples
from asymptotix.search.instances.hunts import Hunt
from asymptotix.search.instances.product_spaces import laws_in, on_product_spaces
from asymptotix.search.instances.quadrature import suspect_numbers
from asymptotix.search.instances.walks import Candidate, Walk, pruned
from asymptotix.search.scalar.search import Prover
from asymptotix.support.work import OutOfBudget, at_most, uncounted
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.repetitions import Repetition
from asymptotix.trusted.kernel.rules.general_verdicts import (
    fails_in_instance,
    fails_in_trials,
    fails_on_product_space,
    holds_generally,
    holds_on_product_space,
)
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.claims import Pairs
from asymptotix.trusted.language.propositions import FALSE, all_of, negation
from asymptotix.trusted.language.terms import Term

_MAX_EXAMPLES = 2
_MAX_SUSPECTS, _MAX_HUNTED = 8, 5
_ENOUGH = 20
_PLAIN_TRIES = 90
_FURTHER_SEEDS, _FURTHER_TRIES = 4, 600
_CHECKING_TICKS = 60_000


def _light_search() -> Prover:
    prover = Prover()
    prover.renew()
    return prover


def _is_curved(term: Term) -> bool:
    match term:
        case Term(head="dot", args=(u, v)):
            return u == v
    return term.head in ("pow", "exp", "Abs", "Max")


def _difficulty(example: Candidate) -> int:
    """Explicit functions of low degree in one dimension are the quickest to confirm."""
    parts = [part for value in example.values.values() for part in value.walk()]
    return example.dimension + 2 * sum(map(_is_curved, parts))


class Trials:
    """`given` are the author's values for some of the symbols."""

    def __init__(self, claim: Sequent, given: dict[str, Term]) -> None:
        self.claim, self._walk, self._given = claim, Walk(claim, {}), given
        self.examples: list[Candidate] = []
        self._passed: set[tuple[Term, ...]] = set()
        self._suspects = 0
        self.hunt = Hunt(claim)
        self._is_hunted = False
        self._unconfirmed: list[Candidate] = []

    @cached_property
    def _plain_examples(self) -> list[Candidate]:
        walks: list[Walk] = [PlainWalk(self.claim, self._given)]
        if self._given:
            walks.append(Walk(self.claim, self._given))
        return list(islice((found for walk in walks for found in walk.instances(_PLAIN_TRIES)), 1))

    def first_refutation(self, tries: int) -> Theorem | None:
        """Also looks for one plain instance. That comes first only if the author has given values for it."""
        plain, others = self._plain_examples, self._walk.instances(tries)
        return self._refutation_among(chain(plain, others) if self._given else chain(others, plain))

    def hunted(self, *, thorough: bool) -> Theorem | None:
        """A counterexample that floating point found."""
        for candidate in islice(self.hunt.counterexamples(thorough=thorough), _MAX_HUNTED):
            if found := self._failure_in(candidate):
                return found
            self._unconfirmed.append(candidate)
        self._is_hunted = True
        return None

    def grown(self) -> Theorem | None:
        """A counterexample of a large size."""
        return next(filter(None, map(self._failure_in, large_counterexamples(self.claim))), None)

    def refutation_by_counting(self) -> Theorem | None:
        """For sums of independent variables: a counterexample from their exact law."""
        with suppress(NoAnswer):
            counted = Trials(Repetition(self.claim).counted, {})
            if failure := counted.grown():
                return fails_in_trials((), self.claim, failure)
        return None

    def quickly(self) -> Theorem | None:
        """The searches in floating point that come before a proof is sought."""
        return self.hunted(thorough=False) or self.refutation_by_counting()

    def patiently(self) -> Theorem | None:
        """Those that are worth their cost only if there is no proof."""
        return within_share(0.6, lambda: self.hunted(thorough=True)) or self.grown()

    def _failure_in(self, candidate: Candidate) -> Theorem | None:
        dimension, values, _ = candidate
        with suppress(NoAnswer):
            return fails_in_instance((), self.claim, dimension, tuple(values.items()), search=_light_search())
        return None

    def _is_false_alarm(self, candidate: Candidate) -> bool:
        """Whether exact arithmetic shows that floating point erred."""
        failure = all_of(*self.claim.hypotheses, negation(self.claim.conclusion))
        with suppress(NoAnswer):
            return Instance(candidate.dimension, candidate.values, Context()).truth(failure, {}) is False
        return False

    def _clash(self) -> InternalError:
        return InternalError(f"a proof and a finite instance disagree about {self.claim}; please report this")

    def _cross_check(self) -> None:
        """A proved claim fails in no instance. Mostly the search for a counterexample has tried them already."""
        with uncounted(), suppress(OutOfBudget), at_most(_CHECKING_TICKS):
            if not self._is_hunted and self.hunted(thorough=False):
                raise self._clash()
            if self.hunt.seems_false and not any(map(self._is_false_alarm, self._unconfirmed)):
                raise self._clash()

    def refutation_by_laws(self, shared: Shared) -> Theorem | None:
        """For hypotheses that name distributions: a proof that the conclusion fails, where quadrature says so."""
        if not any(map(laws_in, self.claim.hypotheses)):
            return None
        failure = Sequent((*self.claim.hypotheses, negation(self.claim.conclusion)), FALSE)
        for numbers in islice(suspect_numbers(self.claim), 2):
            for values, met in on_product_spaces(failure, numbers, shared):
                with suppress(NoAnswer):
                    return fails_on_product_space((), self.claim, met, tuple(values.items()), search=_light_search())
        return None

    def refutation(self, tries: int) -> Theorem | None:
        return self._refutation_among(self._walk.instances(tries))

    def _refutation_among(self, candidates: Iterable[Candidate]) -> Theorem | None:
        failure = all_of(*self.claim.hypotheses, negation(self.claim.conclusion))
        for candidate in candidates:
            self.examples.append(candidate)
            dimension, values, truth = candidate
            if truth:
                self._passed.add(tuple(values.values()))
            elif truth is False and self._suspects < _MAX_SUSPECTS:
                self._suspects += 1
                with suppress(NoAnswer):
                    point = tuple(pruned(failure, dimension, values).items())
                    return fails_in_instance((), self.claim, dimension, point, search=_light_search())
        return None

    @property
    def _is_in_doubt(self) -> bool:
        return self._suspects > 0 or self.hunt.seems_false

    @property
    def survived(self) -> bool:
        return len(self._passed) >= _ENOUGH and not self._is_in_doubt

    @property
    def account(self) -> str:
        if not self._passed and self.hunt.seems_false:
            return "It seemed to fail in an instance that no rule certifies."
        if not self._passed and not self._suspects:
            return "No small finite instance could test it."
        doubt = ", but seemed to fail in another" if self._is_in_doubt else ""
        return f"It held in {len(self._passed)} small finite instances{doubt}."

    def exemplified(self, theorem: Theorem, names: Pairs, shared: Shared) -> Theorem:
        """The verdict on a proved claim, with an instance of its hypotheses if one can be confirmed.

        If none can, they are searched for a contradiction. A failure in any instance means a fault in asymptotix.
        """
        self._cross_check()
        if verdict := within_share(0.5, lambda: self._confirmed(theorem, names, self._first_examples())):
            return verdict
        if verdict := within_share(0.4, lambda: self._confirmed(theorem, names, self.hunt.examples())):
            return verdict
        if verdict := within_share(0.3, lambda: self._on_product_space(theorem, names, shared)):
            return verdict
        within_share(0.6, lambda: look_hard(self.claim, shared))
        if verdict := within_share(0.3, lambda: self._confirmed(theorem, names, self._further_examples())):
            return verdict
        with uncounted():
            return holds_generally((), theorem, 0, (), names)

    def _first_examples(self) -> Iterator[Candidate]:
        plain = self._plain_examples
        yield from plain
        yield from sorted((e for e in self.examples if e not in plain), key=_difficulty)[:_MAX_EXAMPLES]

    def _on_product_space(self, theorem: Theorem, names: Pairs, shared: Shared) -> Theorem | None:
        for values, met in on_product_spaces(self.claim, self._given, shared):
            with suppress(NoAnswer):
                return holds_on_product_space((), theorem, met, tuple(values.items()), names, search=_light_search())
        return None

    def _further_examples(self) -> Iterator[Candidate]:
        """One from each of some longer walks, so that finding an instance depends little on luck."""
        for seed in range(1, _FURTHER_SEEDS + 1):
            for walk in (PlainWalk(self.claim, self._given), Walk(self.claim, self._given)):
                walk.random.seed(seed)
                yield from islice(walk.instances(_FURTHER_TRIES), 1)

    def _confirmed(self, theorem: Theorem, names: Pairs, candidates: Iterable[Candidate]) -> Theorem | None:
        for candidate in candidates:
            dimension, values, truth = candidate
            if truth is False and self._failure_in(candidate):
                raise self._clash()
            with suppress(NoAnswer):
                point = tuple(pruned(all_of(*self.claim.hypotheses), dimension, values).items())
                return holds_generally((), theorem, dimension, point, names, search=_light_search())
        return None
