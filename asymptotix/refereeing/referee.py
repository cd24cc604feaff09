"""The review of a whole paper: every link is judged, several at once, and no suspect is left standing as a fact."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from os import PathLike
from pathlib import Path
from typing import Self

from asymptotix.reading.paper.chains import Link
from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.printed import latex_of
from asymptotix.reading.paper.scene import Paper, Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.consequences import Dependents, ends_of
from asymptotix.refereeing.describing import described
from asymptotix.refereeing.edits import nearest_edit_first, seams_of
from asymptotix.refereeing.faults import Fault, noting_faults
from asymptotix.refereeing.judging import Judgement
from asymptotix.refereeing.marked import Marked
from asymptotix.refereeing.near_misses import judge_closely
from asymptotix.refereeing.proving import Attempt
from asymptotix.refereeing.repairs import Repair, repair_of
from asymptotix.refereeing.review import Finding, Origin, Review, Step
from asymptotix.refereeing.unsettled import Unsettled
from asymptotix.results.verdicts import Status
from asymptotix.runtime.answers import Answers
from asymptotix.runtime.cache import user_cache
from asymptotix.runtime.client import require_timeout, rerouted, route
from asymptotix.runtime.fingerprints import fingerprint
from asymptotix.runtime.session import Session
from asymptotix.verification.entries import overall_status
from asymptotix.verification.review_entries import own_status

STEP_TIMEOUT = 10.0
_RIVALS = 7  # so that a busy machine changes no finding
FAULTY = Judgement(Finding.UNREAD, "a fault in asymptotix, not in the paper, stopped this step; please report it")

Progress = Callable[[Step, int], None]  # is told each step as it is judged, and how many there are


def _blank_steps(paper: Paper) -> dict[Scoped, Step]:
    counts, steps = Counter[int](), {}
    for scoped in paper.steps:
        statement, (link,) = scoped.statement, scoped.statement.links
        display = statement.formula
        counts[display.number] += 1
        step = Step(f"{display.number}.{counts[display.number]}", display.number, statement.place, latex_of(link.atoms))
        step.labels = statement.chain.labels if statement.chain else []
        step.formula, step.sign = display, link.sign.token if link.sign else None
        steps[scoped] = step
    return steps


class Refereeing:
    """One pass over a paper."""

    def __init__(self, paper: Paper, referee: "Referee", session: Session, progress: Progress) -> None:
        self.paper, self.referee, self.session, self.progress = paper, referee, session, progress
        self.unsettled = Unsettled(referee.cache, paper.document, referee.timeout)
        referee.far_misses |= self.unsettled.far_misses
        self.accidents_before = referee.answers.accidents
        self.blanks = _blank_steps(paper)
        self.steps = dict(self.blanks)
        self.ids: dict[Link, str] = {each.statement.links[0]: step.id for each, step in self.steps.items()}
        self.judgements: dict[Scoped, Judgement] = {}
        self.marked = Marked(paper, self.blanks, jobs=session.jobs, cache=referee.cache is not None)
        self.barred: set[Scoped] = set()
        self._bar(self.marked.barred)
        self.faults: dict[Scoped, list[Fault]] = {}

    def _bar(self, statements: set[Scoped]) -> None:
        """`context` says which are barred, in a form that can be stored."""
        self.barred |= statements
        self.context = fingerprint([n for n, each in enumerate(self.paper.scopes.all) if each in self.barred]).hex()

    def _judged_anew(self, scoped: Scoped) -> tuple[Judgement, Step | None]:
        """A certificate stands in spite of a fault in another search, but an open step may owe its finding to one."""
        blank = self.blanks.get(scoped)
        with rerouted(self.referee.answers.before(route.get())), noting_faults(scoped.statement.place) as faults:
            self.faults[scoped] = faults
            marked, scene = self.marked.stand_in(scoped), Scene(self.paper, scoped)
            timeout, far_misses = self.referee.timeout, self.referee.far_misses
            judgement, repair = (marked, None) if marked else judge_closely(scene, timeout, self.barred, far_misses)
            if not faults or judgement.attempt:
                step = blank and described(blank, judgement, self.ids)
                if step and judgement.attempt and judgement.finding is Finding.SUSPECT:
                    with noting_faults(scoped.statement.place) as further:  # which leave the suspect standing
                        self._follow_up(step, scene, judgement.attempt, repair)
                    faults += further
                return judgement, step
        return FAULTY, blank and described(blank, FAULTY, self.ids)

    def _judge(self, scoped: Scoped) -> Judgement:
        blank, accidents = self.blanks.get(scoped), self.referee.answers.accidents
        if step := blank and self.unsettled.step(blank, self.context):
            judgement = Judgement(step.finding, step.why)
        else:
            judgement, step = self._judged_anew(scoped)
        if blank and step:
            if not (judgement.sources or self.faults.get(scoped) or self.referee.answers.accidents > accidents):
                self.unsettled.keep(blank, self.context, step)
            self.steps[scoped] = step
            self.progress(step, len(self.steps))
        return judgement

    def _follow_up(self, step: Step, scene: Scene, refutation: Attempt, repair: Repair | None) -> None:
        blank, timeout = self.blanks[scene.step], self.referee.timeout
        if repair := repair_of(scene, refutation, timeout, self.barred) or repair:
            step.repair, step.slip = repair.latex, repair.slip.what
            step.repaired = described(replace(blank, latex=repair.latex), repair.judgement, self.ids)
        if ends := ends_of(scene, timeout, self.barred):
            whole, judgement = ends
            step.ends = described(replace(blank, latex=latex_of(whole.statement.atoms)), judgement, self.ids)

    def _judge_all(self, statements: Iterable[Scoped]) -> None:
        statements = list(statements)
        self.judgements.update(zip(statements, self.session.map(self._judge, statements), strict=True))

    def _newly_barred(self) -> set[Scoped]:
        """The suspects, with the ends of their chains. A remark is judged once a proof has used it."""
        used = dict.fromkeys(source for each in self.judgements.values() for source in each.sources)
        remarks = (
            each for each in used if not each.is_hypothesis and not each.statement.links and each.statement.atoms
        )
        self._judge_all(each for each in remarks if each not in self.judgements)
        suspects = {each for each, judgement in self.judgements.items() if judgement.finding is Finding.SUSPECT}
        links = {link for each in suspects for link in each.statement.links}
        ends = (
            {each for each in self.paper.scopes.all if not links.isdisjoint(each.statement.links)} if links else set()
        )
        return (suspects | ends) - self.barred

    def _in_order_of_use(self) -> list[Scoped]:
        """Each settled step after those that it uses. A theorem whose proof leads back to it is left open."""
        of_id = {step.id: scoped for scoped, step in self.steps.items()}
        while True:
            graph = {step.id: step.facts if step.is_settled else [] for step in self.steps.values()}
            try:
                return [of_id[id] for id in TopologicalSorter(graph).static_order()]
            except CycleError as error:
                _, cycle = error.args
            theorem = min(map(of_id.__getitem__, cycle), key=lambda each: each.position)
            why = f"its proof rests on it in turn, through the steps {', '.join(cycle[:-1])}"
            self.judgements[theorem] = Judgement(Finding.OPEN, why, self.judgements[theorem].reading)
            self.steps[theorem] = described(self.blanks[theorem], self.judgements[theorem], self.ids)

    def _with_overall_statuses(self) -> list[Step]:
        order = self._in_order_of_use()
        by_id = {step.id: step for step in self.steps.values()}
        for scoped in (*order, *(each for each in order if not self.steps[each].is_settled)):
            step = self.steps[scoped]
            own = own_status(step.finding, step.why)
            remarks = (
                each for each in self.judgements[scoped].sources if not each.is_hypothesis and not each.statement.links
            )
            are_proved = all(each in self.judgements and self._is_sure(self.judgements[each]) for each in remarks)
            earlier = (by_id[used].overall for h in step.hypotheses if h.origin is Origin.STEP for used in h.steps)
            step.overall = overall_status(own, [*earlier, Status.PROVED if are_proved else Status.ASSUMED])
        return list(self.steps.values())

    @staticmethod
    def _is_sure(remark: Judgement) -> bool:
        return remark.finding is Finding.PROVED and all(each.is_hypothesis for each in remark.sources)

    def run(self, order: Iterable[Scoped]) -> Review:
        self._judge_all(order)
        first_uses = {each: found.sources for each, found in self.judgements.items() if self.steps[each].is_settled}
        while barred := self._newly_barred():
            self._bar(barred)
            self._judge_all(
                each for each, judgement in list(self.judgements.items()) if not barred.isdisjoint(judgement.sources)
            )
        if self.referee.answers.accidents > self.accidents_before or any(self.faults.values()):
            self.referee.far_misses.clear()  # a repair may have been missed by mishap
        self.unsettled.save(self.referee.far_misses)
        dependents = Dependents(self.paper, self.judgements, first_uses)
        for suspect, step in ((each, step) for each, step in self.steps.items() if step.finding is Finding.SUSPECT):
            step.affects = [self.steps[each].id for each in dependents.resting_on(suspect)]
        faults = [fault for each in self.paper.scopes.all for fault in self.faults.get(each, ())]
        return Review(self.paper.document, self.marked.merged(self._with_overall_statuses()), faults)


class Referee:
    """Reviews a paper again and again as it is edited, and searches only for what is new.

    Leaving its `with` block trims the cache.
    """

    def __init__(self, *, timeout: float = STEP_TIMEOUT, jobs: int | None = None, cache: bool = False) -> None:
        require_timeout(timeout)
        self.timeout, self.jobs, self.cache = timeout, jobs, user_cache("reviews") if cache else None
        self.answers = Answers(self.cache)
        self.far_misses: set[str] = set()
        self._seams: list[int] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.cache:
            self.cache.trim()

    def review(self, path: str | PathLike[str], progress: Progress = lambda step, count: None) -> Review:
        with Session(self.jobs, rivals=_RIVALS) as session:
            paper = Paper(load(Path(path)))
            seams = seams_of(paper.outline)
            review = Refereeing(paper, self, session, progress).run(nearest_edit_first(paper.steps, seams, self._seams))
        self._seams = seams
        self.answers.end_review()
        return review


def referee(
    paper: str | PathLike[str],
    *,
    timeout: float = STEP_TIMEOUT,
    jobs: int | None = None,
    cache: bool = False,
    progress: Progress = lambda step, count: None,
) -> Review:
    """Review a paper that has no marks: a main file, a folder, or an archive.

    Each step has a small budget of work. `timeout` is an outer guard, in seconds, for one search. With `cache`,
    what was searched before is not searched again, but every stored certificate is replayed.
    """
    with Referee(timeout=timeout, jobs=jobs, cache=cache) as reviewer:
        return reviewer.review(paper, progress)
