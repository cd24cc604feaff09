"""The repair of a claim that is given as a formula."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from asymptotix.search.repairs.edits import (
    HOLE,
    Edit,
    Slip,
    constants_for,
    exponents_for,
    factors_from,
    hypotheses_for,
    numbers_in,
    rounds_for,
    terms_from,
)
from asymptotix.search.repairs.searching import settled_briefly
from asymptotix.search.repairs.sifting import proposals
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.combining import sort_as_written
from asymptotix.trusted.language.sorts import LINEAR, REAL, IllSorted
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul, number, split_coefficient

_MOST_EDITS, _MOST_TRIES, _SHARE = 200, 8, 0.3
_TURNED = {"Le": "Ge", "Ge": "Le", "Lt": "Gt", "Gt": "Lt"}
_WEAKER = {"Eq": ("Le", "Ge"), "Lt": ("Le",), "Gt": ("Ge",)}
_COMPARING = (*_TURNED, "Eq", "Lesssim", "Loewner")
_SQUARED = ("norm", "Abs", "log", "Mean")
_INDEXED_FROM = {"Call": 1, "Coordinate": 1, "Entry": 1, "Sum": 2, "Product": 2}  # the place of the first index

Change = tuple[Slip, Term, tuple[Term, ...]]


def _of_summand(summand: Term, numbers: list[Term], *, is_side: bool) -> Iterator[Change]:
    coefficient, rest = split_coefficient(summand)
    if summand == ZERO or sort_as_written(summand).kind not in LINEAR:
        return
    if not is_side or coefficient < 0:
        yield Slip.SIGN, -summand, ()
    size = number(abs(coefficient))
    slip = Slip.COEFFICIENT if size == ONE and rest else Slip.CONSTANT
    yield slip, mul(number(coefficient) / size, HOLE, *rest), constants_for(size)
    yield Slip.FACTOR, HOLE * summand, factors_from(numbers)


def _here(term: Term, numbers: list[Term]) -> Iterator[Change]:
    """The changes of a term's own head, or of how it takes its arguments."""

    def with_argument(place: int, changed: Term) -> Term:
        return term.with_args((*term.args[:place], changed, *term.args[place + 1 :]))

    if term.head in _COMPARING and term.head != "Eq":
        yield (
            Slip.DIRECTION,
            make(_TURNED[term.head], *term.args) if term.head in _TURNED else term.with_args(term.args[::-1]),
            (),
        )
    if term.head in _WEAKER and sort_as_written(term.args[0]) == REAL:
        yield from ((Slip.RELATION, make(head, *term.args), ()) for head in _WEAKER[term.head])
    if term.head in _COMPARING and sort_as_written(term.args[1]) == REAL:
        yield Slip.TERM, with_argument(1, add(term.args[1], HOLE)), terms_from(numbers)
    if term.head in (*_COMPARING, "add", "exp", "log"):
        for place, part in enumerate(term.args):
            changes = _of_summand(part, numbers, is_side=term.head in _COMPARING)
            yield from ((slip, with_argument(place, changed), values) for slip, changed, values in changes)
    if term.head == "pow" and term.exponent.value is not None:
        yield from ((Slip.EXPONENT, term.base ** number(new), ()) for new in exponents_for(term.exponent.value))
    elif term.head == "pow":
        yield from (
            (Slip.EXPONENT, term.base**new, ()) for new in (term.exponent + 1, term.exponent - 1, -term.exponent)
        )
    for place in range(_INDEXED_FROM.get(term.head, len(term.args)), len(term.args)):
        if sort_as_written(index := term.args[place]) == REAL:
            yield from ((Slip.INDEX, with_argument(place, index + shift), ()) for shift in (1, -1))
    if term in numbers:
        yield from ((Slip.LETTER, other, ()) for other in numbers if other != term)
    if term in numbers or term.head in _SQUARED:
        yield Slip.EXPONENT, term**2, ()


def _changes(term: Term, numbers: list[Term]) -> Iterator[Change]:
    """The outermost first."""
    with suppress(IllSorted):
        yield from _here(term, numbers)
    for place, part in enumerate(term.args):
        for slip, changed, values in _changes(part, numbers):
            yield slip, term.with_args((*term.args[:place], changed, *term.args[place + 1 :])), values


def edits_of(claim: Claim) -> Iterator[Edit]:
    yield Edit(Slip.HYPOTHESIS, claim.conclusion, hypotheses_for(claim))
    for slip, changed, values in islice(_changes(claim.conclusion, numbers_in(claim.conclusion)), _MOST_EDITS):
        with suppress(IllSorted):
            sort_as_written(changed)
            yield from [Edit(slip, changed, values)] if values or not changed.has(HOLE) else []


def repaired(claim: Claim) -> tuple[Slip, Outcome] | None:
    """The most likely edit that is proved. The caller sets a budget of work."""
    every = list(dict.fromkeys(edits_of(claim)))
    for slips in rounds_for(claim):
        edits = [edit for edit in every if edit.slip in slips]
        for proposal in proposals(claim, edits)[:_MOST_TRIES]:
            edit = edits[proposal.place]
            outcome = settled_briefly(edit.applied(claim, proposal.choice), _SHARE)
            if outcome.status == "proved" and not outcome.lacks_instance:
                return edit.slip, outcome
    return None
