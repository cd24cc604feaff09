"""What a referee gets: a finding for each link of each display."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.document import Document, Formula, Sentence, Trouble
from asymptotix.results.verdicts import Status, Verdict
from asymptotix.trusted.language.claims import Claim


class Finding(StrEnum):
    SUSPECT = "suspect"
    PROVED = "proved"
    PROVED_IF = "proved-if"
    OPEN = "open"
    GIVEN = "given"
    UNREAD = "unread"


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

    @property
    def uses(self) -> list[str]:
        return list(dict.fromkeys(step for hypothesis in self.hypotheses for step in hypothesis.steps))

    @property
    def is_settled(self) -> bool:
        return self.finding in (Finding.PROVED, Finding.PROVED_IF)

    def __str__(self) -> str:
        return f"{self.place}: {self.finding}: {self.reading or self.latex}"


@dataclass
class Review:
    """The steps are in reading order."""

    document: Document = field(repr=False)
    steps: list[Step]

    @property
    def troubles(self) -> list[Trouble]:
        return self.document.troubles

    @property
    def suspects(self) -> list[Step]:
        return [step for step in self.steps if step.finding is Finding.SUSPECT]

    @property
    def counts(self) -> Counter[Finding]:
        return Counter(step.finding for step in self.steps)

    def __repr__(self) -> str:
        counts = ", ".join(f"{self.counts[finding]} {finding}" for finding in Finding if self.counts[finding])
        return f"{self.document.main.name}: {counts or 'no displays'}"
