"""The repair of a suspect link: the smallest edit of its LaTeX that is proved, as any other step would be."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice, starmap

from asymptotix.display.latex import latex
from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.latex.atoms import Atom, standing_for
from asymptotix.reading.meaning import claim_as_meant
from asymptotix.reading.paper.chains import links_of
from asymptotix.reading.paper.links import Reading, read_link
from asymptotix.reading.paper.place import Unread
from asymptotix.reading.paper.printed import runs_in, sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.uses import heads_in
from asymptotix.refereeing.claims import claim_for
from asymptotix.refereeing.judging import Judgement, judge
from asymptotix.refereeing.premises import Premise
from asymptotix.refereeing.proving import Attempt
from asymptotix.refereeing.review import Finding
from asymptotix.refereeing.rewording import Rewording, Wording, atoms_in, restated, value_latex
from asymptotix.runtime.client import run
from asymptotix.search.repairs.edits import (
    HOLE,
    Edit,
    Slip,
    cancels,
    constants_for,
    factors_from,
    hypotheses_for,
    is_trivial,
    likeness,
    rounds_for,
    terms_from,
)
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.combining import sort_as_written
from asymptotix.trusted.language.propositions import relation_of
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term

_STAND_IN = "7919"  # is laid out as a number, and then gives way to the hole
_TELLING = (Slip.SIGN, Slip.CONSTANT, Slip.EXPONENT, Slip.INDEX, Slip.DIRECTION)
_MOST_EDITS, _MOST_LOOKS, _MOST_TRIES = 120, 8, 2  # in one round


@dataclass(frozen=True)
class Repair:
    """`judgement` is that of the link which `latex` prints."""

    slip: Slip
    latex: str
    judgement: Judgement


def _with_hole(text: str) -> list[Atom]:
    atoms = atoms_in(text)
    for run_of_atoms in list(runs_in(atoms)):
        for place, atom in enumerate(run_of_atoms):
            if atom.kind == "number" and atom.text == _STAND_IN:
                run_of_atoms[place] = replace(standing_for(HOLE, atom.place), sup=atom.sup, is_spaced=atom.is_spaced)
    return atoms


class _Search:
    def __init__(self, scene: Scene, suspect: Attempt, timeout: float, barred: Container[Scoped]) -> None:
        self.scene, self.suspect, self.timeout, self.barred = scene, suspect, timeout, barred
        self.wording = Wording(scene.statement.links[0], scene.statement.formula.tokens)
        self.claim = self._claim(suspect.reading)

    @cached_property
    def spellings(self) -> dict[Term, str]:
        return dict(self._quantities())

    @cached_property
    def _meant(self) -> Claim:
        return replace(self.claim, hypotheses=claim_as_meant(self.claim, self.timeout).hypotheses)

    def _claim(self, reading: Reading) -> Claim:
        premises = [premise.term for premise in self.suspect.premises]
        is_of_growth = reading.limit is not None or reading.depends_on is not None
        claim, _ = claim_for(reading, reading.conclusion, premises, may_abstract=is_of_growth)
        return claim.under(claim.hypotheses)

    def _quantities(self) -> Iterator[tuple[Term, str]]:
        """The numbers that the link and the sentences about it name."""
        said = (premise.source.statement for premise in self.suspect.premises if premise.source)
        others = (Wording(link, each.formula.tokens) for each in said for link in links_of(each.atoms) if link.sign)
        for text in dict.fromkeys(text for wording in (self.wording, *others) for text in wording.parts()):
            with suppress(*Unread):
                term = self.suspect.reading.grammar.read(atoms_in(text), "")
                if term.free and term.free <= self.claim.free and sort_as_written(term) == REAL:
                    yield term, text

    def _values(self, rewording: Rewording) -> tuple[Term, ...]:
        if rewording.old is None:
            return ()
        if rewording.slip is Slip.TERM:
            return terms_from(self.spellings)
        if rewording.slip is Slip.FACTOR:
            return tuple(self.spellings) if rewording.is_whole else factors_from(self.spellings)
        values = constants_for(rewording.old, is_whole=rewording.is_whole)
        if rewording.slip is Slip.COEFFICIENT:
            return tuple(value for value in values if value != -ONE)
        return (*values, ZERO) if rewording.texts[-2:] == (" ", Rewording.BLANK) else values

    def _edit(self, rewording: Rewording) -> Edit | None:
        if rewording.slip is Slip.HYPOTHESIS:
            return Edit(rewording.slip, self.claim.conclusion, hypotheses_for(self.claim))
        atoms, values = _with_hole(rewording.filled(_STAND_IN)), self._values(rewording)
        reading = read_link(restated(self.scene, atoms), self.suspect.reading.setting.unfolds) if atoms else ""
        if isinstance(reading, str) or reading.trace.opaque or reading.limit != self.claim.limit:
            return None
        conclusion = self._claim(reading).conclusion
        if any(part.head == "pow" and part.args[0] == HOLE for part in conclusion.walk()):
            values = tuple(value for value in values if value not in (ZERO, ONE))  # which would hide the exponent
        is_new = conclusion != self.claim.conclusion and cancels(conclusion) <= cancels(self.claim.conclusion)
        is_in_place = conclusion.has(HOLE) == bool(values) and conclusion.free - HOLE.free <= self.claim.free
        return Edit(rewording.slip, conclusion, values) if is_new and is_in_place else None

    def _may_change(self, rewording: Rewording) -> bool:
        """Within a chain, the left side is also the right side of the link before."""
        chain, (link,), count = self.scene.statement.chain, self.scene.statement.links, self.wording.sign
        is_shared = chain is not None and link is not chain.links[0]
        return not is_shared or list(rewording.texts[:count]) == self.wording.texts[:count]

    def _proposals(self, rewordings: Iterable[Rewording]) -> list[tuple[Rewording, Edit, int]]:
        edits: dict[Edit, Rewording] = {}
        for rewording in islice(rewordings, _MOST_EDITS):
            with suppress(*Unread):
                if edit := self._edit(rewording):
                    edits.setdefault(edit, rewording)
        listed = list(edits)
        found = run("propose_repairs", self._meant, listed, timeout=self.timeout)
        return [(edits[listed[place]], listed[place], choice) for place, choice in found]

    def _proved(self, rewording: Rewording, edit: Edit, choice: int) -> Repair | None:
        text = rewording.filled(value_latex(edit.values[choice], self.spellings) if edit.conclusion.has(HOLE) else "")
        further = list(map(Premise, edit.further(choice)))
        judgement = judge(restated(self.scene, atoms_in(text)), self.timeout, self.barred, further, only_proofs=True)
        if judgement.finding not in (Finding.PROVED, Finding.PROVED_IF):
            return None
        for premise in further:
            relation = relation_of(premise.term)
            assert relation is not None
            text += rf" \quad \text{{if }} {latex(relation)}"
        return Repair(rewording.slip, text, judgement)

    def _first_proved(self, proposals: list[tuple[Rewording, Edit, int]]) -> Repair | None:
        """The batches that sifted them were bred against the printed claim, so each gets a search of its own."""
        likely = (each for each in proposals[:_MOST_LOOKS] if not self._seems_false(*each[1:]))
        return next(filter(None, starmap(self._proved, islice(likely, _MOST_TRIES))), None)

    def _seems_false(self, edit: Edit, choice: int) -> bool:
        fails, *_ = run("screen", edit.applied(self._meant, choice), timeout=self.timeout)
        return bool(fails)

    def repair(self) -> Repair | None:
        for slips in rounds_for(self.claim):
            wanted = (each for each in self.wording.rewordings() if each.slip in slips and self._may_change(each))
            if found := self._first_proved(self._proposals(wanted)):
                return found
        return None

    def _tells(self, edit: Edit, choice: int) -> bool:
        """An irrational constant may make up for a misread base, and many edits make an inequality a loose one."""
        is_plain = not edit.values or edit.values[choice].value is not None
        mended, printed = edit.filled(choice), self.claim.conclusion
        return is_plain and (self.scene.statement.is_equation or likeness(mended) > likeness(printed))

    def _sure_reverse(self) -> Repair | None:
        """Where a mere number parts the two sides, no reverse is proposed. It counts if no routine sign gives it."""
        for rewording in (each for each in self.wording.rewordings() if each.slip is Slip.DIRECTION):
            found = self._proved(rewording, Edit(rewording.slip, self.claim.conclusion), 0)
            return found if found and found.judgement.finding is Finding.PROVED else None
        return None

    def telling_repair(self) -> Repair | None:
        """One that shows a slip, as `near_misses` says."""
        found = self._proposals(each for each in self.wording.rewordings() if each.slip in (*_TELLING, Slip.HYPOTHESIS))
        left, *_, right = map(heads_in, sides_of(self.scene.statement.atoms)[0])
        defined = {name for each in self.suspect.reading.trace.definitions for name in each.statement.subject_names}
        if defined.isdisjoint(left ^ right) and any(is_trivial(edit.filled(choice)) for _, edit, choice in found):
            return None
        if reverse := self._first_proved([(text, edit, k) for text, edit, k in found if edit.slip is Slip.DIRECTION]):
            return reverse
        if reverse := self._sure_reverse():
            return reverse
        if any(edit.slip is Slip.HYPOTHESIS for _, edit, _ in found):
            return None
        return self._first_proved([(text, edit, k) for text, edit, k in found if self._tells(edit, k)])


def _sought(
    way: Callable[[_Search], Repair | None], scene: Scene, suspect: Attempt, timeout: float, barred: Container[Scoped]
) -> Repair | None:
    links = scene.statement.links
    with suppress(InputError, NoAnswer):
        return way(_Search(scene, suspect, timeout, barred)) if len(links) == 1 and links[0].sign else None
    return None


repair_of, telling_repair_of = partial(_sought, _Search.repair), partial(_sought, _Search.telling_repair)
