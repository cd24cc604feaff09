"""What the calls return. SymPy is loaded only when one of its objects is asked for."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from asymptotix.display.prose import (
    LATEX,
    TEXT,
    Style,
    advice,
    as_formula,
    chain_latex,
    equations,
    explanation,
    proof_paragraphs,
)
from asymptotix.display.verdicts import NO_INSTANCE, described
from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.inputs import Inputs
from asymptotix.runtime.client import DEFAULT_TIMEOUT, run
from asymptotix.support.files import to_json, write_atomically
from asymptotix.support.lazy import lazy
from asymptotix.trusted.kernel.outcomes import Json, Outcome, Sentence
from asymptotix.trusted.kernel.statements import (
    Assertion,
    Asymptotic,
    Fails,
    FailsIn,
    Holds,
    Point,
    Sequent,
    Threshold,
    Transform,
    Undefined,
    parts_of,
)
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import Term, is_infinite, make, number, split_coefficient, symbol


class Status(StrEnum):
    """From weakest to strongest. The second and fifth occur only in a graph of lemmas."""

    REFUTED = "refuted"
    NOT_ESTABLISHED = "not-established"
    UNDECIDED = "undecided"
    TESTED = "tested"
    ASSUMED = "assumed"
    PROVED = "proved"


class Result:
    """A claim, its conditions, and what is known of it. As a bool, it is true only if the claim is proved."""

    def __init__(
        self, claim: Assertion | None, where: Conditions, outcome: Outcome, symbols: Mapping[str, Any]
    ) -> None:
        claim = claim or outcome.claim
        if claim is None:
            verdict = outcome.steps[-1].statement
            assert isinstance(verdict, Holds | Fails)
            claim = verdict.claim
        self.claim: Assertion = claim
        self.where, self.outcome, self.status = where, outcome, Status(outcome.status)
        self._symbols = symbols

    def __bool__(self) -> bool:
        return self.status is Status.PROVED

    @property
    def certificate(self) -> Json | None:
        return self.outcome.certificate

    @property
    def relies_on_z3(self) -> bool:
        """Whether the certificate needs Z3. If not, it replays by exact arithmetic and balls alone."""
        return self.outcome.relies_on_z3

    def save_certificate(self, path: str | PathLike[str]) -> None:
        if self.certificate is None:
            raise NoAnswer(f"a claim that is {self.status} has no certificate")
        write_atomically(Path(path), to_json(self.certificate))

    def explain(self) -> str:
        """The proof, or what was tried, for a person."""
        text = f"{self}\n{explanation(self.outcome)}"
        is_general = bool(self.outcome.steps) and isinstance(self.outcome.steps[-1].statement, FailsIn)
        return f"{text}\nThere, {self.sides}." if is_general and self.sides else text  # steps on numbers show theirs

    @property
    def point(self) -> Point | None:
        """The counterexample, in terms."""
        verdict = self.outcome.steps[-1].statement if self.outcome.steps else None
        if isinstance(verdict, FailsIn):  # the rest of the instance is not made of numbers
            return tuple((name, value) for name, value in verdict.values if sort_of_name(name) == REAL)
        return verdict.point if isinstance(verdict, Fails) else None

    @property
    def failure(self) -> Sentence | None:
        """Where a refuted claim fails, as words that can follow "it fails"."""
        if self.outcome.steps and isinstance(verdict := self.outcome.steps[-1].statement, FailsIn):
            from asymptotix.display.counterexamples import instance_sentence  # it loads all of the analysis

            text, parts = instance_sentence(verdict)
            return (f"for {text}", parts) if parts[0] else None
        if growing := sorted(name for _, value in self.point or () for name in value.free):
            return "as {} grows, along {}", (symbol(growing[0]), equations(self.point or ()))
        return ("at {}", (equations(self.point),)) if self.point else None

    @cached_property
    def undefined(self) -> Term | None:
        """What has no value at the counterexample, if that is why the claim fails."""
        if self.outcome.steps and isinstance(verdict := self.outcome.steps[-1].statement, FailsIn):
            from asymptotix.display.counterexamples import undefined_side

            return undefined_side(verdict)
        found = (step.statement for step in self.outcome.steps if self.status is Status.REFUTED)
        return next((statement.term for statement in found if isinstance(statement, Undefined)), None)

    @lazy
    def sides(self) -> str:
        """The values of the two sides at the counterexample, in words, if it has any."""
        steps = self.outcome.steps
        verdict = steps[-1].statement if steps else None
        if steps and steps[-1].rule == "fails-in-trials":  # which rests on a finite instance with the same two sides
            verdict = steps[steps[-1].uses[0]].statement
        with suppress(NoAnswer):
            if isinstance(verdict, Fails | FailsIn) and self.undefined is None:
                return str(run("sides", verdict, timeout=DEFAULT_TIMEOUT))
        return ""

    def describe(self, style: Style, shown: Assertion | None = None) -> str:
        """`shown` is the claim in an author's own names."""
        text = described(shown or self.claim, self.where, style, self.claim)
        if self.outcome.lacks_instance:
            return text + style.words(f"; {NO_INSTANCE}")
        text += style.sentence((f"; it fails {self.failure[0]}", self.failure[1])) if self.failure else ""
        return text + (style.sentence((" because {} is undefined", (self.undefined,))) if self.undefined else "")

    def __repr__(self) -> str:
        return f"{self.status}: {self.describe(TEXT)}"

    def latex(self) -> str:
        """The claim as a LaTeX formula."""
        return chain_latex(as_formula(self.claim)[0])

    def _repr_latex_(self) -> str:
        return f"{self.status}: {self.describe(LATEX)}"

    def _repr_html_(self) -> str:
        from asymptotix.display.web import HTML, badge, folded  # the converter to MathML is slow to load

        remarks = [HTML.words(self.outcome.account), *map(HTML.sentence, advice(self.outcome))]
        proof = [text for _, text in proof_paragraphs(self.outcome, HTML)] if self.outcome.steps else []
        return (
            f"<p>{badge(self.status)} {self.describe(HTML)}</p>"
            + "".join(f"<p>{remark}</p>" for remark in remarks if remark)
            + (folded("Proof" if self else "Refutation", proof) if proof else "")
        )

    def _sympy(self, term: Term) -> Any:
        from asymptotix.search.symbolic.to_sympy import to_sympy

        return to_sympy(term, self._symbols)


@dataclass(frozen=True)
class Repair:
    """A claim that is proved, and differs from a refuted one only in what `change` says, such as "a sign"."""

    change: str
    verdict: "Verdict"

    def __str__(self) -> str:
        return f"A repair of {self.change} is {self.verdict!r}"


class Verdict(Result):
    """The result of `check`. `asked` is the claim as it was read."""

    asked: Claim | None = None

    @lazy
    def repair(self) -> Repair | None:
        """The most likely small edit that makes a refuted claim a proved one. It is sought on first use."""
        if self.status is not Status.REFUTED or self.asked is None:
            return None
        with suppress(NoAnswer):
            if found := run("repair", self.asked, timeout=DEFAULT_TIMEOUT):
                slip, outcome = found
                return Repair(slip.what, Verdict(None, outcome.steps[-1].hypotheses, outcome, self._symbols))
        return None

    @cached_property
    def counterexample(self) -> dict[str, Any] | None:
        """Exact values of the symbols at which a refuted claim fails. None if it is not refuted."""
        if self.point is None:
            return None
        from asymptotix.search.symbolic.to_sympy import matrices_in

        failure = self.outcome.steps[-1].statement
        matrices = matrices_in(dict(failure.values), self._symbols) if isinstance(failure, FailsIn) else {}
        return {name: self._sympy(value) for name, value in self.point} | matrices


class Value(Result):
    """The result of `evaluate`, `residue` and `simplify`."""

    @property
    def term(self) -> Term:
        if isinstance(self.claim, Sequent):
            return self.claim.conclusion.args[1]
        assert isinstance(self.claim, Relation)
        return self.claim.right

    @property
    def subject(self) -> Term:
        """What the value is of."""
        if isinstance(self.claim, Sequent):
            return self.claim.conclusion.args[0]
        first = parts_of(self.claim)[0]
        assert isinstance(first, Relation | Asymptotic | Transform)
        return first.left if isinstance(first, Relation) else first.function

    @cached_property
    def expr(self) -> Any:
        return self._sympy(self.term)


class MellinTransform(Value):
    """The result of `mellin`."""

    @property
    def transform(self) -> Transform:
        assert isinstance(self.claim, Transform)
        return self.claim

    @property
    def term(self) -> Term:
        return self.transform.formula

    @cached_property
    def strip(self) -> tuple[Any, Any]:
        """The integral converges where the real part of s lies strictly between these."""
        return self._sympy(self.transform.strip.left), self._sympy(self.transform.strip.right)


class Expansion(Value):
    """The result of `expand`: the function is `expr + O(remainder)`."""

    @property
    def asymptotic(self) -> Asymptotic:
        first = parts_of(self.claim)[0]
        assert isinstance(first, Asymptotic)
        return first

    @property
    def term(self) -> Term:
        return self.asymptotic.main

    @cached_property
    def remainder(self) -> Any:
        return self._sympy(self.asymptotic.order)

    def inequality(self, start: Any, *, timeout: float = DEFAULT_TIMEOUT) -> "Remainder":
        """A proof of `Abs(function - expr) <= C*remainder`, from `start` to the limit.

        At a two-sided limit, `start` is the distance from it.
        """
        term = Inputs().term(start, "the start")
        if term.free or is_infinite(term):
            raise InputError(f"the start must be a finite number, not {term}")
        if not self:
            raise NoAnswer(f"an expansion that is only {self.status} has no proved constant")
        outcome = run("remainder", list(parts_of(self.claim)), term, self.where, timeout=timeout)
        return Remainder(outcome, self.asymptotic.order, self._symbols)

    def bound(self, start: Any, *, timeout: float = DEFAULT_TIMEOUT) -> Any:
        """A proved rational C, such that the error is at most `C*remainder` from `start` to the limit."""
        return self.inequality(start, timeout=timeout).constant

    def plot(self, path: str | PathLike[str] | None = None, *, timeout: float = DEFAULT_TIMEOUT) -> Any:
        """A Matplotlib figure of the error beside the remainder, from numerical values. With `path`, it is saved."""
        from asymptotix.results import plots  # Matplotlib is slow to load

        figure = plots.error_plot(self.asymptotic, *run("scaled_errors", self.asymptotic, self.where, timeout=timeout))
        if path is not None:
            plots.save(figure, Path(path))
        return figure


class Remainder(Result):
    """The result of `Expansion.inequality`."""

    def __init__(self, outcome: Outcome, order: Term, symbols: Mapping[str, Any]) -> None:
        super().__init__(None, outcome.steps[-1].hypotheses, outcome, symbols)
        self._order = order

    @cached_property
    def constant(self) -> Any:
        assert isinstance(self.claim, Relation)
        factor, rest = split_coefficient(self.claim.right)
        return self._sympy(
            number(factor if rest == (make("Abs", self._order),) else factor / split_coefficient(self._order)[0])
        )


class BestConstant(Result):
    """The result of `best_constant`: the best value lies between `lower` and `upper`."""

    @property
    def threshold(self) -> Threshold:
        assert isinstance(self.claim, Threshold)
        return self.claim

    @property
    def is_least(self) -> bool:
        """Whether the best value is the least that works, and not the greatest."""
        return self.threshold.least

    @cached_property
    def valid(self) -> Any:
        """The end of the enclosure at which the inequality is proved."""
        return self._sympy(self.threshold.valid)

    @cached_property
    def lower(self) -> Any:
        return self._sympy(self.threshold.limit) if self.is_least else self.valid

    @cached_property
    def upper(self) -> Any:
        return self.valid if self.is_least else self._sympy(self.threshold.limit)

    @property
    def expr(self) -> Any:
        """The closed form, or None if only an enclosure was proved."""
        return self.valid if self.threshold.valid == self.threshold.limit else None
