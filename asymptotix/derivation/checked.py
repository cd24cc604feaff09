"""A lemma after checking."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from asymptotix.derivation.lemma import Lemma, Origin
from asymptotix.derivation.links import Comparison
from asymptotix.results.verdicts import Result, Status
from asymptotix.trusted.kernel.statements import Assertion, Sequent
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class Checked:
    """A lemma after checking. `shown` is its claim with the author's names kept; `problem` says why it has no
    result."""

    lemma: Lemma
    status: Status
    result: Result | None = None
    shown: Assertion | None = None
    problem: str = ""
    comparison: Comparison | None = None
    overall: Status = Status.UNDECIDED
    uses: tuple[str, ...] = ()
    stated: Sequent | None = None  # the formula of an assumption
    unproved: Mapping[Term, str] = field(default_factory=dict)  # hypotheses that stand for lemmas, and their ids
    given: tuple[str, ...] = ()  # for a refutation, all that it rests on that is not proved

    @property
    def is_established(self) -> bool:
        """Proved, from nothing weaker than what is assumed."""
        return self.status is Status.PROVED and self.overall in (Status.PROVED, Status.ASSUMED)

    @property
    def lacks_instance(self) -> bool:
        return self.result is not None and self.result.outcome.lacks_instance

    @property
    def counted(self) -> Status:
        """Its status in a summary: its own, unless it rests on a refuted lemma."""
        is_undermined = self.overall is Status.NOT_ESTABLISHED and self.status is not Status.REFUTED
        return self.overall if is_undermined else self.status

    @property
    def standing(self) -> str:
        """Its status with all that qualifies it, such as "proved (assumed overall)"."""
        remarks = []
        if self.counted is not self.status:
            remarks.append(f"its own step is {self.status}")
        elif self.overall is not self.status:
            remarks.append(f"{self.overall} overall")
        if self.lemma.reconstruction:
            remarks.append(Origin.RECONSTRUCTED)
        if self.lacks_instance:
            remarks.append("no instance found")
        if self.given:
            remarks.append(f"conditional on {', '.join(self.given)}")
        return f"{self.counted} ({'; '.join(remarks)})" if remarks else str(self.counted)

    def __repr__(self) -> str:
        return f"{self.lemma.id}: {self.standing}"

    @property
    def surprise(self) -> str:
        """How the lemma differs from what its author expects, if it does."""
        expected = self.lemma.expect_overall
        if self.status is not self.lemma.expect:
            return f"{self.status}, but expected to be {self.lemma.expect}"
        if self.overall is not expected and (expected or self.overall is Status.NOT_ESTABLISHED):
            return f"{self.overall} overall, but expected to be {expected}" if expected else f"{self.overall} overall"
        if self.comparison and not self.comparison.agrees and self.status is not Status.REFUTED:
            return f"at odds with {self.comparison.evaluator}"
        return ""
