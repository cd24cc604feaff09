"""What a run found, in words: for the terminal, for a failing test and for CI."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from asymptotix.display.prose import TEXT, advice
from asymptotix.display.verdicts import NO_INSTANCE
from asymptotix.results.verdicts import Result, Verdict

if TYPE_CHECKING:
    from asymptotix.derivation.checked import Checked
    from asymptotix.derivation.runner import Run


@dataclass(frozen=True)
class Finding:
    """One claim, as it was read. `surprise` is empty if it is as expected, and `details` explain it."""

    suite: str
    id: str
    place: str
    status: str
    statement: str
    surprise: str = ""
    details: tuple[str, ...] = ()
    title: str = ""
    doubt: str = ""

    @property
    def headline(self) -> str:
        return f"{self.id} is {self.surprise}"

    @property
    def account(self) -> str:
        return "\n".join([self.headline, *(f"  {line}" for line in self.details if line)])

    @property
    def failure(self) -> str:
        return f"{self.place}: {self.account}" if self.place else self.account


def repair_lines(result: Result | None) -> tuple[str, ...]:
    return (str(result.repair),) if isinstance(result, Verdict) and result.repair else ()


def _remarks(verdict: Verdict) -> tuple[str, ...]:
    return tuple(filter(None, (verdict.outcome.account, *map(TEXT.sentence, advice(verdict.outcome)))))


def finding_of_statement(text: str, verdict: Verdict) -> Finding:
    status, statement = str(verdict.status), verdict.describe(TEXT)
    return Finding(
        "statements",
        text,
        "",
        status,
        statement,
        "" if verdict else status,
        (statement, *_remarks(verdict), *repair_lines(verdict)),
    )


def passage_of(checked: Checked) -> str:
    """Such as " [Lemma 7]", or nothing."""
    return f" [{' '.join(checked.lemma.passage.split())}]" if checked.lemma.passage else ""


def finding_of(checked: Checked, run: Run) -> Finding:
    lemma = checked.lemma
    remarks: tuple[str, ...] = ()
    if checked.result is None or checked.shown is None:
        statement = f"from {' '.join(lemma.source.split())}" if lemma.source else checked.problem
    else:
        shown = Verdict(checked.shown, checked.result.where, checked.result.outcome, {})
        statement, remarks = checked.result.describe(TEXT, checked.shown), _remarks(shown)
    details = () if checked.status is lemma.expect else (statement, *remarks, *repair_lines(checked.result))
    status = checked.standing + passage_of(checked)
    if lemma.doubt and checked.surprise:
        details += (f"TeX may leave this formula out, because of {lemma.doubt}",)
    suite, surprise = run.derivation.name, checked.surprise
    return Finding(suite, lemma.id, lemma.location, status, statement, surprise, details, lemma.title, lemma.doubt)


def findings_of(run: Run) -> list[Finding]:
    return [finding_of(checked, run) for checked in run.lemmas.values()]


def summary(run: Run) -> str:
    """The counts, and then each claim that is not as expected."""
    failures = [finding_of(checked, run).failure for checked in run.lemmas.values() if checked.surprise]
    if bare := [id for id, checked in run.lemmas.items() if checked.lacks_instance]:
        failures.append(f"for {', '.join(bare)}, {NO_INSTANCE}")
    return "\n  ".join([repr(run), *"\n".join(failures).splitlines()])


def listing(run: Run) -> str:
    """Every claim as it was read, in the file's order, and then the summary."""
    lines = [f"{found.place}: {found.id}: {found.status}: {found.statement}" for found in findings_of(run)]
    return "\n".join([*lines, summary(run)])
