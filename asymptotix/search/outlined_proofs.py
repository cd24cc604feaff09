"""A general claim from its outline to its verdict: a search of small instances, then each move in turn."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import takewhile

from asymptotix.display.outlines import CITED, CLAIM, STEP
from asymptotix.errors import InputError, InternalError, NoAnswer
from asymptotix.search.budget import OutOfBudget, is_limited, last_look, limited_work, share_of_work, within_share
from asymptotix.search.general import methods, tactics
from asymptotix.search.general.arithmetic import lifted, linearly
from asymptotix.search.general.citations import cite, given_values
from asymptotix.search.general.constants import with_found_constant
from asymptotix.search.general.facts import Fact, by, inferred, sequent_of
from asymptotix.search.general.linear.inequalities import by_gram_matrix, is_about_points
from asymptotix.search.general.matrices.simplifying import simplest
from asymptotix.search.general.reasoner import OutOfWork, Reasoner, Shared, Unreached
from asymptotix.search.hinted import by_hints_about_numbers, moves_of
from asymptotix.search.instances.contradictions import look_briefly
from asymptotix.search.instances.disjunctions import refutation_by_numbers
from asymptotix.search.instances.examples import INSTANCE, PlainWalk, apart_from_instance
from asymptotix.search.instances.formulas import refutation_by_proof
from asymptotix.search.instances.screening import fails_at_a_glance
from asymptotix.search.instances.trials import Trials
from asymptotix.search.library import LIBRARY, barred_from, filed
from asymptotix.search.precedents import earlier_links, keep_links
from asymptotix.search.steering.outlines import Citation, Move, Outline, Sources
from asymptotix.support.work import uncounted
from asymptotix.trusted.kernel.certificates import outcome_of, replay
from asymptotix.trusted.kernel.goals import Goal, sequent_of_claim
from asymptotix.trusted.kernel.outcomes import Json, Outcome
from asymptotix.trusted.kernel.rules import axioms, deduction
from asymptotix.trusted.kernel.statements import BigO, Conjunction, Sequent
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.propositions import all_of, compare, conjuncts, shape
from asymptotix.trusted.language.terms import Term

_BRIEFLY = 60
_AT_ONCE, _FROM_LINKS = 250, 80  # units
_FEW_TRIES, _MANY_TRIES = 150, 1500


def _titled(theorem: Theorem, title: str) -> Theorem:
    return by(deduction.labelled, theorem, CITED + title)


@cache
def _from_library(name: str) -> Theorem:
    with uncounted():
        proof = _Proof(LIBRARY[name].stated, replace(LIBRARY[name].outline, name=name), {})
        return _titled(proof.theorem(), LIBRARY[name].title)


def _from_certificate(title: str, certificate: Json) -> Theorem:
    theorem = replay(certificate).supports[0]
    if isinstance(theorem.statement, Sequent):
        return _titled(theorem, title)
    parts = theorem.supports if isinstance(theorem.statement, Conjunction | BigO) else [theorem]
    if not all(isinstance(part.statement, Relation) for part in parts):
        raise InputError(f"{title} is no relation, so it cannot be cited; for an expansion, cite a bound on it")
    facts = [Fact.of(lifted(part)) for part in parts]
    return _titled(inferred(all_of(*(fact.claim for fact in facts)), *facts).theorem(), title)


class _Proof:
    def __init__(self, claim: Sequent, outline: Outline, sources: Sources) -> None:
        """A standard lemma is not free to use others unasked, which might go round in a circle."""
        self.claim, self.outline = claim, outline
        self.lemmas = {name: _from_certificate(*source) for name, source in sources.items()}
        library, barred = (dict, barred_from(outline.name)) if outline.name else (filed, frozenset())
        abbreviations = dict(outline.claim.naming.uses)
        shared = Shared(
            tactics.tactics_for,
            self._lemma,
            library,
            barred,
            abbreviations=abbreviations,
            seems_false=fails_at_a_glance,
        )
        self.root, self._links = Reasoner(shared), list[Fact]()
        self.root.names |= free_in((claim.conclusion, *(move.claim for move in outline.moves if move.claim)))
        for hypothesis in claim.hypotheses:
            self.root.add(Fact.assumed(hypothesis))

    def _lemma(self, name: str) -> Theorem:
        if name in self.lemmas:
            return self.lemmas[name]
        if name in self.root.shared.barred:
            raise NoAnswer(f"{name} cannot prove itself")
        return _from_library(name) if name in LIBRARY else by(axioms.axiom, name)

    def _draw(self, reasoner: Reasoner, citation: Citation, goal: Term) -> Iterator[NoAnswer | None]:
        if citation.name in methods.METHODS and citation.name not in self.lemmas:
            failures = methods.draw_by(reasoner, citation.name, goal)
            yield from (failure and NoAnswer(f"{citation.name} does not apply: {failure}") for failure in failures)
            return
        theorem = self._lemma(citation.name)
        stated = sequent_of(theorem)
        title = stated.label.removeprefix(CITED) or citation.name
        given = given_values(citation, free_in((stated.conclusion, *stated.hypotheses)), title)
        failures = cite(reasoner, theorem, given, goal)
        yield from (failure and NoAnswer(f"for {title}, {failure}") for failure in failures)

    def _link(self, reasoner: Reasoner, goal: Term, move: Move) -> Fact:
        """Each citation gives instances until one holds. If the goal is still out of reach, they give the rest."""
        if (fact := reasoner.recall(goal)) is not None:
            return fact
        with suppress(NoAnswer):
            if fact := linearly(reasoner, goal) or by_hints_about_numbers(reasoner, goal, self.outline.hints):
                return fact
        draws, complaints = [self._draw(reasoner, citation, goal) for citation in move.citations], []
        for draw in draws:
            complaints += [str(complaint) for complaint in takewhile(bool, draw)][:1]
        try:
            return reasoner.copy().prove(goal)
        except NoAnswer as error:
            failure = error
        before = len(reasoner.known)
        for draw in draws or [methods.draw_by(reasoner, name, goal) for name in methods.METHODS]:
            list(draw)
        with suppress(NoAnswer):
            if len(reasoner.known) > before:
                return reasoner.prove(goal)
        text = reasoner.text(goal)
        causes = dict.fromkeys(
            [*complaints, *([] if isinstance(failure, Unreached) and failure.goal == goal else [str(failure)])]
        )
        raise NoAnswer("; ".join([f"cannot show {text}", *causes]))

    def _in_two_passes(self, reasoner: Reasoner, goal: Term, move: Move) -> Fact:
        reasoner.shared.resisted = ""
        with suppress(NoAnswer, OutOfWork):
            reasoner.shared.renew(patient=False)
            reasoner.shared.keeps_to_outline = bool(self.outline.moves) and not (
                is_limited() or reasoner.shared.proves_a_lemma
            )
            return self._link(reasoner.copy(), goal, move)
        try:
            reasoner.shared.renew(patient=True)
            return self._link(reasoner.copy(), goal, move)
        except OutOfWork:
            causes = f"the search for {reasoner.text(goal)} reached its limit of work", reasoner.shared.resisted
            raise NoAnswer("; ".join(filter(None, (*causes, "add a step")))) from None

    def _move(self, move: Move) -> Fact:
        def links(reasoner: Reasoner, goal: Term) -> Fact:
            reasoner.points += move.points
            facts = []
            for link in conjuncts(goal):
                self._links.append(self._in_two_passes(reasoner, link, move))
                facts.append(self._links[-1].labelled(STEP))
                reasoner.add(facts[-1])
            return inferred(goal, *facts)

        assert move.claim is not None
        return self.root.copy().within(move.claim, links)

    def from_links(self, links: Sequence[Fact]) -> Theorem | None:
        """From those of an earlier proof, if what they assume is still given, or is quickly shown."""
        given = {shape(part) for hypothesis in self.claim.hypotheses for part in conjuncts(hypothesis)}
        lost = dict.fromkeys(part for link in links for part in link.assumptions if shape(part) not in given)
        with suppress(NoAnswer, OutOfWork, OutOfBudget), limited_work(_FROM_LINKS):
            if lost and fails_at_a_glance(self.claim.hypotheses, all_of(*lost)):
                return None
            shown = {part: self.root.prove(part) for part in lost}
            for link in links:
                proofs = (shown[part] for part in link.assumptions if part in shown)
                self.root.add(inferred(link.claim, link, *proofs, dropping=lost))
            return self.theorem()
        return None

    def at_once(self) -> Theorem | None:
        """For a plain step about vectors, a proof costs less than the search for a counterexample."""
        goals = conjuncts(self.claim.conclusion)
        if self.outline.moves or not any(map(is_about_points, goals)):
            return None
        with suppress(NoAnswer, OutOfWork, OutOfBudget), share_of_work(0.6), limited_work(_AT_ONCE):
            there = self.root.copy()
            facts = [by_gram_matrix(there, goal) if is_about_points(goal) else there.attempt(goal) for goal in goals]
            if all(facts):
                for fact in filter(None, facts):
                    self.root.add(fact)
                with uncounted():
                    return self.theorem()
        return None

    def theorem(self) -> Theorem:
        claim, closing = self.claim, [move for move in self.outline.moves if move.claim is None]
        for move in (move for move in self.outline.moves if move.claim is not None):
            try:
                self.root.add(self._move(move))
            except NoAnswer as error:
                raise NoAnswer(f"at the step '{move.text}', {error}") from None
        points, citations = (
            tuple(item for move in closing for item in getattr(move, part)) for part in ("points", "citations")
        )
        fact = self._move(Move("", claim.conclusion, points, citations))
        keep_links(self._links)
        label = CLAIM + "".join(f", given {title}" for title in self.outline.granted)
        return replace(fact, assumptions=claim.hypotheses).theorem(label)


def _require_known_names(outline: Outline, sources: Sources) -> None:
    known = [*sources, *LIBRARY, *methods.METHODS, *axioms.AXIOMS, INSTANCE]
    for citation in (citation for move in outline.moves for citation in move.citations):
        if citation.name not in known:
            near = get_close_matches(citation.name, known, 1)
            advice = f"; did you mean {near[0]}?" if near else ""
            raise InputError(f"there is no lemma or method {citation.name}{advice}")
        if citation.values and citation.name in methods.METHODS and citation.name not in sources:
            raise InputError(f"{citation.name} takes no values: it finds its functions in the step")


def _within_budget(claim: Sequent, trials: Trials, proof: _Proof) -> Outcome:
    """Each phase has a share of what is left, and no claim is `tested`."""

    def refutation(share: float, search: Callable[[], Theorem | None]) -> Outcome | None:
        found = within_share(share, search)
        return None if found is None else outcome_of(found)

    shared = proof.root.shared
    if refuted := refutation(0.6, lambda: trials.quickly() or trials.refutation_by_laws(shared)):
        return refuted
    if not trials.hunt.met and (refuted := refutation(0.08, lambda: trials.refutation(_FEW_TRIES // 5))):
        return refuted
    try:
        if trials.hunt.seems_false:
            raise NoAnswer("the claim seems false")
        with share_of_work(0.75):
            theorem = proof.theorem()
    except (NoAnswer, OutOfBudget) as error:
        if found := last_look(0.6, trials.patiently):
            return outcome_of(found)
        if found := last_look(0.5, lambda: trials.first_refutation(_FEW_TRIES) or refutation_by_numbers(claim)):
            return outcome_of(found)
        if isinstance(error, OutOfBudget) and shared.resisted:
            return Outcome("undecided", account=f"No proof was found: {error}; {shared.resisted}.")
        if isinstance(error, OutOfBudget):
            raise
        return Outcome("undecided", account=f"No proof was found: {error}.")
    return outcome_of(trials.exemplified(theorem, proof.outline.claim.naming.uses, shared))


def refute_sequent(claim: Sequent, outline: Outline) -> Outcome | None:
    """The caller sets a budget, of which each search may take most of what is left."""
    trials, root = Trials(claim, {}), _Proof(claim, outline, {}).root
    searches: list[Callable[[], Theorem | None]] = [
        trials.quickly,
        lambda: refutation_by_proof(claim, root) or trials.refutation_by_laws(root.shared),
        trials.patiently,
        lambda: trials.first_refutation(_FEW_TRIES) or refutation_by_numbers(claim),
    ]
    found = next(filter(None, (within_share(0.6, search) for search in searches)), None)
    return None if found is None else outcome_of(found)


def settle_with_constant(goal: Goal, outline: Outline) -> Outcome | None:
    """A proof, if the search for orders finds a value for the goal's constant."""
    assert isinstance(goal.assertion, Sequent) and goal.constant is not None
    with suppress(NoAnswer, OutOfWork):
        root = _Proof(goal.assertion, outline, {}).root
        value, fact = with_found_constant(root, goal.assertion.conclusion, goal.constant, goal.allowed_in_constant)
        claim = goal.at(value).assertion
        assert isinstance(claim, Sequent)
        proof = _Proof(claim, outline, {})
        proof.root.add(fact)
        return outcome_of(Trials(claim, {}).exemplified(proof.theorem(), outline.claim.naming.uses, root.shared))
    return None


def _as_before(claim: Sequent, outline: Outline) -> Theorem | None:
    """It has a small budget of its own, so that its failure takes nothing from the search that follows."""
    earlier, goals = {link.claim: link for link in earlier_links()}, conjuncts(claim.conclusion)
    if not earlier or not earlier.keys() >= set(goals):
        return None
    with uncounted():
        return _Proof(claim, outline, {}).from_links([earlier[goal] for goal in goals])


def settle_sequent(claim: Sequent, outline: Outline, sources: Sources) -> Outcome:
    _require_known_names(outline, sources)
    outline, given = apart_from_instance(outline)
    outline = replace(outline, moves=(*moves_of(outline.hints, claim.conclusion), *outline.moves))
    trials, proof = Trials(claim, given), _Proof(claim, outline, sources)
    if given and (broken := PlainWalk(claim, given).broken()) is not None:
        raise InputError(f"the instance does not meet the condition {proof.root.text(broken)}")
    if early := _as_before(claim, outline) or proof.at_once():
        return outcome_of(trials.exemplified(early, outline.claim.naming.uses, proof.root.shared))
    if refutation := within_share(0.6, lambda: refutation_by_proof(claim, proof.root)):
        return outcome_of(refutation)
    if is_limited():
        return _within_budget(claim, trials, proof)
    if refutation := (None if given else trials.quickly()) or trials.first_refutation(_FEW_TRIES):
        return outcome_of(refutation)
    if not trials.examples:
        look_briefly(claim, proof.root)
    try:
        theorem = proof.theorem()
    except NoAnswer as error:
        if refutation := trials.patiently() or trials.refutation(_MANY_TRIES) or refutation_by_numbers(claim):
            return outcome_of(refutation)
        if refutation := trials.refutation_by_laws(proof.root.shared):
            return outcome_of(refutation)
        status = "tested" if trials.survived else "undecided"
        return Outcome(status, account=f"No proof was found: {error}. {trials.account}")
    if not trials.examples and trials.refutation(2 * _FEW_TRIES) is not None:
        raise InternalError(f"a proof and a finite instance disagree about {claim}; please report this")
    return outcome_of(trials.exemplified(theorem, outline.claim.naming.uses, proof.root.shared))


def simplification(outline: Outline) -> Outcome:
    """For the claim that a term is defined: that it equals its simplest form."""
    claim, (term, _) = outline.claim, outline.claim.conclusion.args
    try:
        value = simplest(_Proof(sequent_of_claim(claim.hypotheses, claim.conclusion), outline, {}).root, term)
    except OutOfWork:
        raise NoAnswer("the search reached its limit of work") from None
    claim = replace(claim, conclusion=compare(term, "==", value))
    outcome = settle_sequent(sequent_of_claim(claim.hypotheses, claim.conclusion), replace(outline, claim=claim), {})
    if outcome.status != "proved":
        raise NoAnswer(f"no simpler form was proved. {outcome.account}")
    return outcome
