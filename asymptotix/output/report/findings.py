"""The opening of a report: first what is wrong or open, then what is proved, and what that takes on trust."""

from dataclasses import dataclass

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.lemma import Origin
from asymptotix.output.report.entries import Entry, Writer, spaced
from asymptotix.results.verdicts import Status

_DEFAULT_HEADLINES = 6
_MAX_NAMED = 40
_ONE_LINE = 150  # characters of LaTeX
_MEANINGS = {
    Status.REFUTED: "False as stated",
    Status.NOT_ESTABLISHED: "Resting on a refuted statement, which is not to say false",
    Status.UNDECIDED: "Neither settled nor tested",
    Status.TESTED: "Not proved, though a search found no counterexample",
    Status.ASSUMED: "Cited or argued in prose, and not checked at all",
    Status.PROVED: "Derived by the trusted rules alone",
}


@dataclass(frozen=True)
class Count:
    status: Status
    number: int
    account: str


@dataclass(frozen=True)
class Finding:
    """Words, the LaTeX formulas that follow them, and the words after those."""

    text: str
    formulas: tuple[str, ...] = ()
    after: str = ""


def tally(writer: Writer) -> list[Count]:
    """How many lemmas have each status. Those that need a referee's attention are named."""
    counts = []
    for status, meaning in _MEANINGS.items():
        if ids := [id for id, checked in writer.run.lemmas.items() if checked.counted is status]:
            if status is Status.REFUTED:
                counts.append(Count(status, len(ids), _refutations(writer, [writer.run.lemmas[id] for id in ids])))
                continue
            named = "" if status in (Status.PROVED, Status.ASSUMED) else f": {writer.references(ids, _MAX_NAMED)}"
            outright = sum(writer.run.lemmas[id].overall is status for id in ids)
            is_weakened = status is Status.PROVED and outright < len(ids)
            weakened = f"; a weaker step lies under {len(ids) - outright} of them" if is_weakened else ""
            counts.append(Count(status, len(ids), f"{meaning}{named}{weakened}."))
    return counts


def _refutations(writer: Writer, refuted: list[Checked]) -> str:
    """What the source prints stands apart from what was reconstructed."""
    groups = {
        _MEANINGS[Status.REFUTED]: [c for c in refuted if c.lemma.origin is None],
        "False as printed": [c for c in refuted if c.lemma.origin is Origin.PRINTED],
        "False as reconstructed, and not printed so": [c for c in refuted if c.lemma.origin is Origin.RECONSTRUCTED],
        "Of all these, conditional on a step that is not proved": [c for c in refuted if c.given],
    }
    named = {words: [checked.lemma.id for checked in group] for words, group in groups.items() if group}
    return " ".join(
        f"{words}{f' ({len(ids)})' if len(named) > 1 else ''}: {writer.references(ids, _MAX_NAMED)}."
        for words, ids in named.items()
    )


def findings(writer: Writer, entries: dict[str, Entry]) -> dict[str, list[Finding]]:
    """The findings under each heading that has any."""

    def having(*statuses: Status) -> list[Entry]:
        return [entry for entry in entries.values() if entry.checked.status in statuses]

    def is_minor(entry: Entry) -> bool:
        marked = entries.get(entry.checked.lemma.corrected_by, entry).checked.lemma.headline
        return not (marked or entry.checked.lemma.headline)

    surprises = [entry for entry in entries.values() if entry.checked.surprise]
    groups = {
        "Not as expected": [Finding(f"{e.reference} is {writer.medium.words(e.checked.surprise)}.") for e in surprises],
        "Refuted": [_refuted(writer, entry, entries) for entry in sorted(having(Status.REFUTED), key=is_minor)],
        "Left open": [_stated(entry) for entry in having(Status.UNDECIDED, Status.TESTED)],
        "Proved: the main results": [_stated(entry) for entry in _headlines(writer, list(entries.values()))],
        "Assumed": [_assumed(writer, entry) for entry in having(Status.ASSUMED)],
    }
    return {heading: found for heading, found in groups.items() if found}


def _lead(entry: Entry) -> str:
    """Such as "lemma-2 (paper.tex:12). The tail."."""
    lead = f"{entry.reference} ({entry.place})" if entry.place else entry.reference
    return f"{lead}. {entry.title.rstrip('.')}." if entry.title else f"{lead}."


def _stated(entry: Entry) -> Finding:
    own, overall = entry.checked.status, entry.checked.overall
    standing = [] if own is Status.PROVED else [f"It is {own}."]
    if overall is not own:
        standing.append(f"It is {overall} overall.")
    after = spaced(entry.conditions, *standing, entry.reconstruction, entry.note)
    return Finding(_lead(entry), tuple(filter(None, [entry.statement])), after)


def _assumed(writer: Writer, entry: Entry) -> Finding:
    return Finding(spaced(_lead(entry), entry.source, entry.reconstruction, writer.caveat(entry.checked)))


def _refuted(writer: Writer, entry: Entry, entries: dict[str, Entry]) -> Finding:
    origin = entry.checked.lemma.origin
    after = spaced(entry.conditions, *entry.remarks[:1], writer.caveat(entry.checked))
    wrong = entry.statement if origin is None else rf"\text{{{origin}: }} {entry.statement}"
    corrected = entries.get(entry.checked.lemma.corrected_by)
    if corrected is None or not corrected.statement:
        return Finding(_lead(entry), (wrong,), spaced(after, entry.reconstruction, entry.note))
    if corrected.conditions and corrected.conditions != entry.conditions:
        after = spaced(after, f"The correction is stated {corrected.conditions}")
    status = corrected.checked.counted
    role = "corrected" if status is Status.PROVED else f"proposed ({status})"
    both = wrong, rf"\text{{{role}: }} {corrected.statement}"
    formulas = both if len("".join(both)) > _ONE_LINE else (r", \qquad ".join(both),)
    return Finding(_lead(entry), formulas, spaced(after, entry.reconstruction, entry.note or corrected.note))


def _headlines(writer: Writer, entries: list[Entry]) -> list[Entry]:
    """The proved lemmas that the author marks, or else the last ones that nothing builds on.

    A correction already stands beside what it corrects.
    """
    proved = [entry for entry in entries if entry.checked.is_established and not entry.checked.lemma.corrected_by]
    proved = [entry for entry in proved if entry.checked.lemma.id not in writer.corrections]
    if any(entry.checked.lemma.headline for entry in entries):
        return [entry for entry in proved if entry.checked.lemma.headline]
    final = {id for id, users in writer.run.graph.out_degree if not users}
    return [entry for entry in proved if entry.checked.lemma.id in final][-_DEFAULT_HEADLINES:]
