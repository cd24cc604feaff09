"""Reading a list of hypotheses: which can be used, what their being defined implies, and which bear on a condition."""

from __future__ import annotations

from functools import lru_cache

from asymptotix.trusted.analysis.language import domain_of, record_of
from asymptotix.trusted.arithmetic.sparse import WIDE
from asymptotix.trusted.language.conditions import (
    Conditions,
    Relation,
    free_in,
)
from asymptotix.trusted.language.terms import INFINITY, Term, outer_binders

_FEW_SYMBOLS = 16
_SHORT = 24  # nodes of a condition; a longer one gains from what is known of its parts


def readable(hypotheses: Conditions) -> list[Relation]:
    """The hypotheses that have normal forms, and the conditions that their sides need to be defined, shortest first."""
    kept = [h for h in hypotheses if not any(map(_is_opaque, (h.left, h.right)))]
    implied = [c for h in kept for side in (h.left, h.right) for c in _needed_for(side)]
    return sorted(implied + kept, key=lambda h: h.left.size + h.right.size)


@lru_cache(maxsize=8192)
def _is_opaque(term: Term) -> bool:
    return bool(outer_binders(term)) or any(part == INFINITY or part.head == "O" for part in term.walk())


@lru_cache(maxsize=8192)
def _needed_for(term: Term) -> Conditions:
    """Conditions that hold wherever a term is defined, and so wherever a hypothesis with that side holds."""
    domains = (domain_of(call) for call in term.walk() if _has_exact_domain(call))
    return tuple(condition for (only,) in domains for condition in only if condition.free)


def _has_exact_domain(call: Term) -> bool:
    """Whether the record's domain has one alternative, which is necessary as well as sufficient."""
    return (call.head == "pow" and call.exponent.value is not None) or call.head in ("log", "asin")


@lru_cache(maxsize=8192)
def open_ended_calls(relation: Relation) -> tuple[Term, ...]:
    """The calls that may have a value outside their record's domain, where its identities and facts need not hold."""
    calls = (part for part in relation.difference.walk() if part.args and part.head not in ("add", "mul"))
    return tuple(
        c for c in calls if not record_of(c).undefined and (record_of(c).definition or record_of(c).domain != ("",))
    )


class Mentions:
    """For each symbol, the places of the hypotheses on it."""

    def __init__(self, hypotheses: Conditions) -> None:
        self._hypotheses = hypotheses
        self._places: dict[str, list[int]] = {}
        for place, hypothesis in enumerate(hypotheses):
            for name in hypothesis.free:
                self._places.setdefault(name, []).append(place)

    def few_bearing_on(self, condition: Relation) -> Conditions | None:
        """The hypotheses that are tied to the symbols of a short condition, if they and their symbols are few."""
        if not condition.free or condition.difference.size > _SHORT or outer_binders(condition.difference):
            return None
        names, places = set(condition.free), set[int]()
        while len(names) <= _FEW_SYMBOLS and len(places) <= WIDE:
            further = {place for name in names for place in self._places.get(name, ())} - places
            if not further:
                return tuple(self._hypotheses[place] for place in sorted(places))
            places |= further
            names |= free_in(self._hypotheses[place] for place in further)
        return None
