"""What a lemma asks. There is one type for each way of stating a lemma."""

from dataclasses import dataclass

from asymptotix.search.steering.outlines import Outline
from asymptotix.search.steering.tails import Tail, terms_of
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class ToProve:
    outline: Outline


@dataclass(frozen=True)
class Assumption:
    """Prose that nothing checks. With an outline, it also has a formula, which a proof can cite."""

    source: str
    outline: Outline | None = None


@dataclass(frozen=True)
class ClosedFormOf:
    subject: Term


@dataclass(frozen=True)
class TransformOf:
    subject: Term
    variable: Term
    argument: Term


@dataclass(frozen=True)
class ExpansionOf:
    """`extent` is the order of the remainder, or the number of terms."""

    subject: Term
    approach: Approach
    extent: Term | int
    method: str


@dataclass(frozen=True)
class RemainderOf:
    """A bound on the remainder of the lemma with the id `expansion`, from a start on."""

    expansion: str
    start: Term


@dataclass(frozen=True)
class OrderOf:
    subject: Term
    order: Term
    depends_on: tuple[Term, ...]


@dataclass(frozen=True)
class TailBoundOf:
    tail: Tail


@dataclass(frozen=True)
class BestTiltOf:
    tail: Tail


Question = (
    ToProve | Assumption | ClosedFormOf | TransformOf | ExpansionOf | RemainderOf | OrderOf | TailBoundOf | BestTiltOf
)


def terms_in(question: Question) -> list[Term]:
    match question:
        case ToProve(outline) | Assumption(_, Outline() as outline):
            return outline.terms
        case ExpansionOf(subject, _, Term() as order) | OrderOf(subject, order):
            return [subject, order]
        case ClosedFormOf(subject) | TransformOf(subject) | ExpansionOf(subject):
            return [subject]
        case RemainderOf(_, start):
            return [start]
        case TailBoundOf(tail) | BestTiltOf(tail):
            return terms_of(tail)
    return []


def bound_in(question: Question) -> tuple[Term, ...]:
    """The symbols that no condition may restrict."""
    return (question.variable, question.argument) if isinstance(question, TransformOf) else ()


def outline_of(question: Question) -> Outline | None:
    return question.outline if isinstance(question, ToProve | Assumption) else None


def approach_of(question: Question) -> Approach | None:
    if isinstance(question, ToProve):
        return question.outline.claim.limit
    return question.approach if isinstance(question, ExpansionOf) else None
