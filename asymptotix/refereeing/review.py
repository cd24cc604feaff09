"""What a referee gets: a finding for each link of each display."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path

from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.document import Document, Formula, Sentence, Trouble
from asymptotix.refereeing.faults import Fault
from asymptotix.results.verdicts import Status, Verdict
from asymptotix.support.files import to_json, write_atomically
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.trusted.kernel.outcomes import Sentence as Words
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.terms import Term
from asymptotix.verification.entries import entry_of
from asymptotix.verification.review_entries import HEAD, checksum_of


class Finding(StrEnum):
    SUSPECT = "suspect"
    PROVED = "proved"
    PROVED_IF = "proved-if"
    OPEN = "open"
    GIVEN = "given"
    UNREAD = "unread"


_OF_ENDS = {
    **dict.fromkeys(Finding, "may or may not compare as claimed"),
    Finding.PROVED: "still compare as claimed",
    Finding.PROVED_IF: "still compare as claimed, under routine conditions",
    Finding.SUSPECT: "do not compare as claimed either",
}


class Origin(StrEnum):
    HYPOTHESIS = "hypothesis"
    DEFINITION = "definition"
    STEP = "step"  # an earlier display
    REMARK = "remark"  # a claim in the text, as after "since"


@dataclass(frozen=True)
class Hypothesis:
    """What a step rests on. `latex` is as the paper prints it, and the items `start` to `end` of `sentence` say it."""

    latex: str
    place: str
    origin: Origin
    steps: tuple[str, ...] = ()  # the ids of the links that give it
    sentence: Sentence | None = field(default=None, repr=False, compare=False)
    start: int = 0
    end: int = 0

    def __str__(self) -> str:
        return f"{self.latex} ({self.place})"

    def data(self) -> Json:
        return {"latex": self.latex, "place": self.place, "origin": str(self.origin), "steps": list(self.steps)}


@dataclass
class Step:
    """One link. `reading` is its claim in the plain syntax, and `legend` gives the LaTeX of the names made up for it.

    `why` says what an open step lacks, what stopped an unread one, or what a given one is. A proved or suspect step has
    a `verdict` on `claim`. `overall` is the weakest status along all that it rests on.
    """

    id: str
    display: int
    place: str
    latex: str
    finding: Finding = Finding.OPEN
    reading: str | None = None
    legend: dict[str, str] = field(default_factory=dict)
    hypotheses: list[Hypothesis] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    counterexample: dict[str, str] | None = None
    repair: str | None = None
    why: str = ""
    overall: Status = Status.UNDECIDED
    labels: list[str] = field(default_factory=list)
    verdict: Verdict | None = field(default=None, repr=False)
    claim: Claim | None = field(default=None, repr=False)
    formula: Formula | None = field(default=None, repr=False)
    sign: Token | None = field(default=None, repr=False)  # the very token of its relation, among those of the formula
    values: dict[str, Term] = field(default_factory=dict, repr=False)  # such as f(x), each a symbol in `claim`
    is_marked: bool = False  # marks have fixed its reading
    failure: Words | None = field(default=None, repr=False)  # the counterexample in the paper's names, after "it fails"
    slip: str = ""  # what the repair changes, such as "a sign"
    repaired: "Step | None" = field(default=None, repr=False)  # the step that `repair` prints, with its proof
    ends: "Step | None" = field(default=None, repr=False)  # of a suspect's chain, as a step of their own
    affects: list[str] = field(default_factory=list)  # the ids of the later steps that rest on a suspect

    @property
    def of_ends(self) -> str:
        """Whether a suspect matters to its chain, as a sentence."""
        return "" if self.ends is None else f"the ends of its chain {_OF_ENDS[self.ends.finding]}"

    @property
    def uses(self) -> list[str]:
        return list(dict.fromkeys(step for hypothesis in self.hypotheses for step in hypothesis.steps))

    @property
    def facts(self) -> list[str]:
        """The ids of the steps that it uses, other than definitions and hypotheses."""
        return [step for each in self.hypotheses if each.origin is Origin.STEP for step in each.steps]

    @property
    def is_settled(self) -> bool:
        return self.finding in (Finding.PROVED, Finding.PROVED_IF)

    def __str__(self) -> str:
        return f"{self.place}: {self.finding}: {self.reading or self.latex}"

    def data(self) -> Json:
        entry = {
            "id": self.id,
            "display": self.display,
            "place": self.place,
            "labels": self.labels,
            "latex": self.latex,
            "marked": self.is_marked,
            "finding": str(self.finding),
            "why": self.why,
            "reading": self.reading,
            "legend": self.legend,
            "hypotheses": [hypothesis.data() for hypothesis in self.hypotheses],
            "needs": self.needs,
            "counterexample": self.counterexample,
            "repair": self.repair,
            "slip": self.slip,
            "repaired": self.repaired and self.repaired.data(),
            "ends": self.ends and self.ends.data(),
            "affects": self.affects,
            "uses": self.uses,
            "overall": str(self.overall),
            "claim": None if self.verdict is None else entry_of(self.verdict),
        }
        certificate = None if self.verdict is None else self.verdict.certificate
        return {**entry, "checksum": checksum_of(entry), "certificate": certificate}


@dataclass
class Review:
    """The steps are in reading order. `faults` are those of asymptotix itself, so there should be none."""

    document: Document = field(repr=False)
    steps: list[Step]
    faults: list[Fault] = field(default_factory=list)

    @property
    def troubles(self) -> list[Trouble]:
        return self.document.troubles

    @property
    def suspects(self) -> list[Step]:
        return [step for step in self.steps if step.finding is Finding.SUSPECT]

    @cached_property
    def by_id(self) -> dict[str, Step]:
        return {step.id: step for step in self.steps}

    @property
    def counts(self) -> Counter[Finding]:
        return Counter(step.finding for step in self.steps)

    def __repr__(self) -> str:
        counts = ", ".join(f"{self.counts[finding]} {finding}" for finding in Finding if self.counts[finding])
        return f"{self.document.main.name}: {counts or 'no displays'}"

    def data(self) -> Json:
        """What `--json` prints."""
        return {
            **HEAD,
            "paper": str(self.document.main),
            "title": self.document.title,
            "counts": {str(finding): count for finding, count in sorted(self.counts.items())},
            "troubles": [{"place": trouble.place, "cause": trouble.cause} for trouble in self.troubles],
            "steps": [step.data() for step in self.steps],
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as JSON, which `verify` takes."""
        write_atomically(Path(path), to_json(self.data()))

    def _repr_html_(self) -> str:
        parts = [f"<p>{escape(repr(self))}</p>"]
        for finding in filter(self.counts.get, Finding):
            rows = "".join(_row(step) for step in self.steps if step.finding is finding)
            opening = "<details open>" if finding is Finding.SUSPECT else "<details>"
            parts.append(f"{opening}<summary>{self.counts[finding]} {finding}</summary><table>{rows}</table></details>")
        return "".join(parts)


def _row(step: Step) -> str:
    from asymptotix.display.web import HTML  # the converter to MathML is slow to load

    if step.verdict is None:
        shown = f"<code>{escape(step.reading or step.latex)}</code><br>{escape(step.why)}"
    else:
        shown = step.verdict.describe(HTML)
    needs = f"<br>The text does not give: <code>{escape(', '.join(step.needs))}</code>" if step.needs else ""
    return f'<tr><td>{escape(step.place)}</td><td style="text-align:left">{shown}{needs}</td></tr>'
