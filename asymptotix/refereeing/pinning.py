"""Marks that pin the proved steps of a review, so that `check` keeps watch over them.

A mark is offered only if `check`, in its place in the paper, reads it as the very claim that was proved, and proves it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from asymptotix.api.calls import settle
from asymptotix.derivation.marked_papers import MarkedPaper
from asymptotix.derivation.questions import ToProve
from asymptotix.errors import AsymptotixError, InputError
from asymptotix.reading.latex.given_files import EditedFiles
from asymptotix.reading.latex.pins import checksum_of
from asymptotix.reading.latex.source import Display
from asymptotix.reading.meaning import claim_as_meant
from asymptotix.refereeing.patches import Insertion, insertion_for, patch_of, texts_with
from asymptotix.refereeing.pin_texts import Directives, fixed_pins, following_pins, text_of_claim
from asymptotix.refereeing.review import Review, Step
from asymptotix.runtime.session import Session
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.propositions import all_of, conjuncts, shape
from asymptotix.trusted.language.sorts import IllSorted

_OTHER_READING = "no mark gives the reading that was proved"
_NO_PROOF = "check does not find its proof"
_NOT_MET = "check does not meet its display just once"
_IN_DOUBT = "only TeX can tell whether its display is typeset"
_NO_PLACE = "no mark can be put before its display"


@dataclass(frozen=True)
class Pinned:
    """`claims` are what `check` reads. It `follows_edits` if it reads the display, and else it has a checksum."""

    step: Step
    directives: Directives
    claims: tuple[Claim, ...]
    follows_edits: bool

    @property
    def lines(self) -> list[str]:
        note = [f"note The text does not give: {', '.join(self.step.needs)}"] if self.step.needs else []
        return [f"% asymptotix: {text}" for text in ("; ".join(self.directives), *note)]


@dataclass
class Pins:
    """`left_out` has the proved steps that could not be pinned, by the reason."""

    pinned: list[Pinned] = field(default_factory=list)
    left_out: dict[str, list[Step]] = field(default_factory=lambda: defaultdict(list))
    patch: bytes = b""
    folder: str = ""  # in which the patch applies, unless that is the current one


def _number(step: Step) -> int:
    return int(step.id.partition(".")[2])


def _by_shape(claim: Claim) -> Hashable:
    hypotheses = frozenset(shape(part) for each in claim.hypotheses for part in conjuncts(each))
    return frozenset(map(shape, conjuncts(claim.conclusion))), hypotheses


def _by_text(claim: Claim) -> Hashable:
    """The text reads back as the claim, whatever its symbols and spaces are called inside."""
    return text_of_claim(replace(claim, hypotheses=tuple(sorted(claim.hypotheses, key=repr))))


def _are_same(read: list[Claim], proved: Claim, timeout: float) -> bool:
    """One mark may give a claim for each part of a conjunction."""
    read, proved = [claim_as_meant(claim, timeout) for claim in read], claim_as_meant(proved, timeout)
    if not read or any((claim.limit, claim.depends_on) != (proved.limit, proved.depends_on) for claim in read):
        return False
    hypotheses = (hypothesis for claim in read for hypothesis in claim.hypotheses)
    whole = replace(proved, conclusion=all_of(*(claim.conclusion for claim in read))).under(hypotheses)
    return _by_shape(whole) == _by_shape(proved) or _by_text(whole) == _by_text(proved)


class _Pinning:
    def __init__(self, review: Review, timeout: float) -> None:
        self.document, self.timeout, self.pins = review.document, timeout, Pins()
        self.steps = [step for step in review.steps if step.is_settled and not step.is_marked]
        self.at_place = defaultdict[str, list[Step]](list)
        for step in self.steps:
            assert step.formula is not None
            self.at_place[step.formula.place].append(step)
        self.paper = MarkedPaper(self.document.main)
        self.offers: dict[str, list[Pinned]] = {}  # by the id of a step, the best first
        self.insertions: dict[str, Insertion] = {}  # by the place of a display
        self.causes = dict.fromkeys((step.id for step in self.steps), _NOT_MET)

    def _fitting(self, step: Step, display: Display) -> Iterator[Pinned]:
        """The first mark that reads as each form of the claim."""
        assert step.claim is not None
        following = ((*each, True) for each in following_pins(step, step.claim))
        fixed = ((*each, False) for each in fixed_pins(step.claim, checksum_of(display)))
        tried, found = set[str](), set[tuple[Claim, bool]]()
        for own, claim, follows_edits in chain(following, fixed):
            mark = "; ".join(directives := [f"pin step {_number(step)}", *own])
            if mark in tried or (claim, follows_edits) in found or not mark.isascii() or not mark.isprintable():
                continue
            tried.add(mark)
            with suppress(AsymptotixError, IllSorted):
                if _are_same(read := self.paper.claims_with(display, mark), claim, self.timeout):
                    found.add((claim, follows_edits))
                    yield Pinned(step, directives, tuple(read), follows_edits)

    def _propose(self, display: Display) -> None:
        steps = self.at_place.get(display.place, [])
        insertion = insertion_for(steps[0].formula, self.document) if steps and steps[0].formula else None
        for step in steps:
            self.causes[step.id] = _IN_DOUBT if display.doubts else _OTHER_READING if insertion else _NO_PLACE
            if insertion and not display.doubts:
                self.insertions[display.place], self.offers[step.id] = insertion, list(self._fitting(step, display))

    def _first_proved(self, step: Step) -> Pinned | None:
        for offer in self.offers.get(step.id, ()):
            self.causes[step.id] = _NO_PROOF
            with suppress(InputError):
                if all(settle(Outline(claim), self.timeout) for claim in offer.claims):
                    return offer
        return None

    def _edits(self, pinned: list[Pinned]) -> dict[Insertion, list[str]]:
        edits = defaultdict[Insertion, list[str]](list)
        for pin in pinned:
            assert pin.step.formula is not None
            edits[self.insertions[pin.step.formula.place]] += pin.lines
        return edits

    def _holding(self, pinned: list[Pinned]) -> list[Pinned]:
        """Those that the patched paper reads as they were read when tried."""
        texts = texts_with(self._edits(pinned), self.document)
        patched = MarkedPaper(self.document.main, partial(EditedFiles, texts), self.paper.testimony).read()
        found = set()
        for (entries, *_), place in zip(patched.entries.values(), self.paper.entries, strict=False):
            for entry in (entry for entry in entries if not entry.error):
                questions = (patched.derivation.lemmas[id].question for id in entry.ids)
                found.add((place, entry.step, *(q.outline.claim for q in questions if isinstance(q, ToProve))))
        return [p for p in pinned if p.step.formula and (p.step.formula.place, _number(p.step), *p.claims) in found]

    def run(self, session: Session) -> Pins:
        self.paper.read(self._propose, with_pinned=True)
        if self.paper.errors:
            self.offers = {}
            self.causes = dict.fromkeys(self.causes, f"check cannot read the paper: {self.paper.errors[0]}")
        for place, steps in self.at_place.items():
            if len(self.paper.entries.get(place, ())) > 1 or len({step.display for step in steps}) > 1:
                for step in steps:
                    self.offers[step.id], self.causes[step.id] = [], _NOT_MET
        pinned = list(filter(None, session.map(self._first_proved, self.steps)))
        self.causes |= {pin.step.id: _NO_PLACE for pin in pinned}
        while pinned and len(holding := self._holding(pinned)) < len(pinned):
            pinned = holding
        done = {pin.step.id for pin in pinned}
        for step in (step for step in self.steps if step.id not in done):
            self.pins.left_out[self.causes[step.id]].append(step)
        self.pins.pinned = pinned
        self.pins.patch, self.pins.folder = patch_of(self._edits(pinned), self.document)
        return self.pins


def pins_for(review: Review, *, timeout: float, jobs: int | None = None, cache: bool = False) -> Pins:
    with Session(jobs, cache=cache) as session:
        return _Pinning(review, timeout).run(session)
