"""Names for the parts of propositions that several tactics take apart."""

from typing import NamedTuple

from asymptotix.trusted.kernel.laws import DISTRIBUTIONS, Law
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import put, relation_of
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import Term

_DISTRIBUTIONS_BY_HEAD = {f"Is{name}": distribution for name, distribution in DISTRIBUTIONS.items()}


def real_relation(claim: Term) -> Relation | None:
    """The claim as a relation, if it is one of real numbers."""
    relation = relation_of(claim)
    return relation if relation is not None and sort_of(relation.left) == REAL else None


def ascending(inequality: Term) -> tuple[Term, Term]:
    """The smaller and the larger side."""
    left, right = inequality.args
    return (left, right) if inequality.head in ("Le", "Lt") else (right, left)


def body_at(universal: Term, point: Term) -> Term:
    """What a `ForAll` says of one point."""
    return put(universal.body, [universal.variable], [point])


def subject_of(claim: Term) -> Term:
    """The `Lambda` that a property, such as convexity, or a claim of independence is about."""
    subject, *_ = claim.args
    return subject


def stated_size(dimension: Term) -> Term:
    """The number that a `Dimension` gives for its space."""
    size, *_ = dimension.args
    return size


def is_law(claim: Term) -> bool:
    """Whether a claim says that a random variable follows a named distribution."""
    return claim.head in _DISTRIBUTIONS_BY_HEAD


def is_law_or_density(claim: Term) -> bool:
    return is_law(claim) or claim.head == "HasDensity"


class Follows(NamedTuple):
    """The parts of a law. The random variable is a function of the outcome."""

    random_variable: Term
    distribution: Law
    parameters: tuple[Term, ...]

    @classmethod
    def of(cls, law: Term) -> "Follows":
        random_variable, _measure, *parameters = law.args
        return cls(random_variable, _DISTRIBUTIONS_BY_HEAD[law.head], tuple(parameters))
