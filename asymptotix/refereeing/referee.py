"""The review of a whole paper: every link is judged, several at once, and no suspect is left standing as a fact."""

from collections import Counter
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

from asymptotix.reading.paper.chains import Link
from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.printed import latex_of
from asymptotix.reading.paper.scene import Paper, Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.describing import described
from asymptotix.refereeing.faults import Fault, noting_faults
from asymptotix.refereeing.judging import Judgement, judge
from asymptotix.refereeing.marked import Marked
from asymptotix.refereeing.review import Finding, Origin, Review, Step
from asymptotix.results.verdicts import Status
from asymptotix.runtime.client import require_timeout
from asymptotix.runtime.session import Session
from asymptotix.verification.entries import overall_status
from asymptotix.verification.review_entries import own_status

STEP_TIMEOUT = 10.0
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
    def __init__(self, paper: Paper, session: Session, timeout: float, progress: Progress, *, cache: bool) -> None:
        self.paper, self.session, self.timeout, self.progress = paper, session, timeout, progress
        self.blanks = _blank_steps(paper)
        self.steps = dict(self.blanks)
        self.ids: dict[Link, str] = {each.statement.links[0]: step.id for each, step in self.steps.items()}
        self.judgements: dict[Scoped, Judgement] = {}
        self.marked = Marked(paper, self.blanks, jobs=session.jobs, cache=cache)
        self.barred = set(self.marked.barred)
        self.faults: dict[Scoped, list[Fault]] = {}

    def _judge(self, scoped: Scoped) -> Judgement:
        """A certificate stands in spite of a fault in another search, but an open step may owe its finding to one."""
        blank, judgement, step = self.blanks.get(scoped), FAULTY, None
        with noting_faults(scoped.statement.place) as faults:
            found = self.marked.stand_in(scoped) or judge(Scene(self.paper, scoped), self.timeout, self.barred)
            if not faults or found.attempt:
                step, judgement = blank and described(blank, found, self.ids), found
        self.faults[scoped] = faults
        if blank:
            self.steps[scoped] = step or described(blank, FAULTY, self.ids)
            self.progress(self.steps[scoped], len(self.steps))
        return judgement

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

    def _with_overall_statuses(self) -> list[Step]:
        by_id = {step.id: step for step in self.steps.values()}
        for scoped, step in self.steps.items():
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

    def run(self) -> Review:
        self._judge_all(self.steps)
        while barred := self._newly_barred():
            self.barred |= barred
            self._judge_all(
                each for each, judgement in list(self.judgements.items()) if not barred.isdisjoint(judgement.sources)
            )
        faults = [fault for each in self.judgements for fault in self.faults[each]]
        return Review(self.paper.document, self.marked.merged(self._with_overall_statuses()), faults)


def referee(
    paper: str | PathLike[str],
    *,
    timeout: float = STEP_TIMEOUT,
    jobs: int | None = None,
    cache: bool = False,
    progress: Progress = lambda step, count: None,
) -> Review:
    """Review a paper that has no marks: a main file, a folder, or an archive.

    Each step has a small budget of work. `timeout` is an outer guard, in seconds, for one search.
    """
    require_timeout(timeout)
    document = load(Path(paper))
    with Session(jobs, cache=cache) as session:
        return Refereeing(Paper(document), session, timeout, progress, cache=cache).run()
