"""Marks override a review: what they are for is read and judged as `check` does it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from graphlib import TopologicalSorter

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.marked_papers import Entry, MarkedPaper, reading_of
from asymptotix.derivation.questions import Assumption, ToProve
from asymptotix.derivation.runner import check_derivation
from asymptotix.errors import InputError, LemmaError
from asymptotix.reading.latex.given_files import LoadedFiles
from asymptotix.reading.latex.tokens import source_of
from asymptotix.reading.paper.document import Document, Formula, Trouble
from asymptotix.reading.paper.evidence import Testimony
from asymptotix.reading.paper.scene import Paper
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.examples import failure_of, it_fails
from asymptotix.refereeing.judging import Judgement
from asymptotix.refereeing.review import Finding, Hypothesis, Origin, Step
from asymptotix.results.verdicts import Status, Verdict
from asymptotix.verification.entries import counterexample_of, overall_status
from asymptotix.verification.review_entries import CITED, own_status

_FINDINGS = {Status.PROVED: Finding.PROVED, Status.REFUTED: Finding.SUSPECT}


def _checked(paper: MarkedPaper, jobs: int, cache: bool) -> tuple[dict[str, Checked], dict[str, str]]:
    """The lemmas, and the errors of some. An error costs only its own lemma."""
    derivation = paper.derivation
    errors: dict[str, str] = {}
    while True:
        try:
            return check_derivation(paper.linked(), jobs=jobs, cache=cache).lemmas, errors
        except InputError as error:
            if not isinstance(error, LemmaError) or error.lemma in errors:
                return {}, dict.fromkeys(derivation.lemmas, str(error))
            lemma, errors[error.lemma] = derivation.lemmas[error.lemma], str(error)
            lemma.question, lemma.uses = Assumption("it could not be read"), ()


def _judged(blank: Step, checked: Checked) -> Step:
    question, verdict = checked.lemma.question, checked.result
    if not isinstance(question, ToProve):
        return replace(blank, finding=Finding.GIVEN, why=f"{CITED}, from {checked.lemma.source}")
    step = replace(blank, finding=_FINDINGS.get(checked.status, Finding.OPEN), claim=question.outline.claim)
    step.reading = reading_of(question.outline.claim)
    if step.finding is Finding.OPEN or not isinstance(verdict, Verdict):
        account = checked.problem or (verdict.outcome.account if verdict is not None else "")
        return replace(step, finding=Finding.OPEN, why=f"it is {checked.status}. {account}".rstrip(". "))
    if step.finding is Finding.SUSPECT:
        step.counterexample, step.failure = counterexample_of(verdict), failure_of(verdict)
        step.why = it_fails(step.failure)
    return replace(step, verdict=verdict)


def _entries_by_display(document: Document, paper: MarkedPaper) -> Iterator[tuple[Formula, list[Entry]]]:
    """Where the reader of marks has not met a display, its marks are not passed over in silence."""
    at_place = defaultdict[str, list[Formula]](list)
    for display in document.displays():
        at_place[display.place].append(display)
    for place, displays in at_place.items():
        if len(found := paper.entries.pop(place, [])) != len(displays):
            cause = paper.lasting_error or f"{place}: check does not read this kind of display"
            found = [[Entry(None, error=cause)] if display.marks else [] for display in displays]
        yield from zip(displays, found, strict=True)


class Marked:
    """`barred` has the statements that the marks show to be unfit as facts."""

    def __init__(self, paper: Paper, blanks: Mapping[Scoped, Step], *, jobs: int, cache: bool) -> None:
        self.barred: set[Scoped] = set()
        self._blanks = blanks
        self._in_place_of: dict[str, list[Step]] = {}  # by the id of a link
        self._of_lemma: dict[str, Step] = {}
        document = paper.document
        if document.stray_marks or any(display.marks for display in document.displays()):
            self._read(paper, jobs, cache)

    def _read(self, paper: Paper, jobs: int, cache: bool) -> None:
        document, links = paper.document, defaultdict[int, list[Step]](list)
        marked = MarkedPaper(document.main, partial(LoadedFiles, document.texts), Testimony(paper)).read()
        self._lemmas, self._errors = _checked(marked, jobs, cache)
        for blank in self._blanks.values():
            links[blank.display].append(blank)
        unfit = set[str]()
        for display, entries in _entries_by_display(document, marked):
            for entry in entries:
                unfit |= self._override(links[display.number], entry, source_of(display.tokens).strip())
        self._add_edges()
        barred = {each.statement.links[0] for each, blank in self._blanks.items() if blank.id in unfit}
        self.barred = {each for each in paper.scopes.all if not barred.isdisjoint(each.statement.links)}
        shown = {step.why for step in self.steps}
        lost = (
            f"{place}: a marked display here is not reviewed" for place, left in marked.entries.items() if any(left)
        )
        for error in (*(error for error in marked.errors if error not in shown), *lost):
            place, _, cause = error.partition(": ")
            document.troubles.append(Trouble(place, cause))

    def _override(self, links: list[Step], entry: Entry, latex: str) -> set[str]:
        """Gives the ids of the links that cannot serve as facts."""
        if entry.step is not None:
            links = links[entry.step - 1 : entry.step] or links
        links = [replace(link, is_marked=True) for link in links]
        is_aligned = bool(entry.error) or len(entry.ids) in (0, len(links))
        if entry.error or not entry.ids:
            finding, why = (Finding.UNREAD, entry.error) if entry.error else (Finding.GIVEN, "a definition")
            groups = [[replace(link, finding=finding, why=why)] for link in links]
        elif is_aligned:
            groups = [[self._step_for(id, link)] for id, link in zip(entry.ids, links, strict=True)]
        else:  # the marks part the display otherwise
            whole = links[0] if entry.step else replace(links[0], latex=latex, sign=None)
            groups = [[self._step_for(id, whole) for id in entry.ids], *([] for _ in links[1:])]
        for link, group in zip(links, groups, strict=True):
            steps = self._in_place_of.setdefault(link.id, [])
            for step in group:
                step.id, step.sign = (f"{link.id}.{len(steps) + 1}", None) if steps else (link.id, step.sign)
                steps.append(step)
        are_suspect = (any(step.finding is Finding.SUSPECT for step in group) for group in groups)
        return {link.id for link, is_suspect in zip(links, are_suspect, strict=True) if is_suspect or not is_aligned}

    def _step_for(self, id: str, blank: Step) -> Step:
        if id in self._errors:
            self._of_lemma[id] = replace(blank, finding=Finding.UNREAD, why=self._errors[id])
        else:
            self._of_lemma[id] = _judged(blank, self._lemmas[id])
        return self._of_lemma[id]

    def _add_edges(self) -> None:
        for id, step in self._of_lemma.items():
            ids = self._lemmas[id].uses if id in self._lemmas else ()
            used = (self._of_lemma[other] for other in ids if other in self._of_lemma)
            step.hypotheses = [Hypothesis(each.latex, each.place, Origin.STEP, (each.id,)) for each in used]

    @property
    def steps(self) -> list[Step]:
        return [step for steps in self._in_place_of.values() for step in steps]

    def stand_in(self, scoped: Scoped) -> Judgement | None:
        """To the rest of the paper a marked link is as good as cited, since the conditions in its mark may not hold."""
        is_marked = scoped in self._blanks and self._blanks[scoped].id in self._in_place_of
        return Judgement(Finding.GIVEN, CITED) if is_marked else None

    def merged(self, judged: list[Step]) -> list[Step]:
        """With the marked steps in place of their stand-ins, and the overall statuses that follow."""
        if not self._in_place_of:
            return judged
        steps = [each for step in judged for each in self._in_place_of.get(step.id, [step])]
        by_id, order = {step.id: step for step in steps}, TopologicalSorter[str]()
        for step in steps:
            step.hypotheses = [replace(h, steps=tuple(filter(by_id.get, h.steps))) for h in step.hypotheses]
            order.add(step.id, *(() if step.finding is Finding.SUSPECT else step.facts))
        for step in map(by_id.__getitem__, order.static_order()):
            own = own_status(step.finding, step.why) if step.is_marked else step.overall
            step.overall = overall_status(own, (by_id[id].overall for id in step.facts))
        return steps
