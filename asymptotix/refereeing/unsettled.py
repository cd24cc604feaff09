"""The open and unread steps of a paper, kept so that a rerun need not even read them.

Any sentence can bear on any step, so they serve only for the very same document and code. No other finding is taken
from here: a step that is proved or suspect is read again, and its certificate replayed.
"""

from dataclasses import replace
from typing import Any

from asymptotix.reading.paper.document import Document
from asymptotix.refereeing.review import Finding, Step
from asymptotix.runtime.cache import Cache
from asymptotix.runtime.fingerprints import fingerprint
from asymptotix.runtime.records import Records

_WHOLE_PACKAGE = (".",)
_FAR_MISSES = "far misses"


def _filled(blank: Step, record: Any) -> Step | None:
    match record:
        case ["open" | "unread" as finding, str(why), str() | None as reading, dict(legend)]:
            if all(isinstance(latex, str) for latex in legend.values()):
                return replace(blank, finding=Finding(finding), why=why, reading=reading, legend=legend)
    return None


class Unsettled:
    """A step is known by its id and by its `context`, which names the statements that were barred as facts."""

    def __init__(self, cache: Cache | None, document: Document, timeout: float) -> None:
        self._records = None if cache is None else Records(cache, _WHOLE_PACKAGE)
        self._key = b"" if cache is None else fingerprint((repr(document), float(timeout)))
        stored = None if self._records is None else self._records.read(self._key)
        self._stored: dict[str, Any] = stored if isinstance(stored, dict) else {}
        self._kept: dict[str, Any] = {}

    def step(self, blank: Step, context: str) -> Step | None:
        return _filled(blank, self._stored.get(f"{blank.id} {context}"))

    def keep(self, blank: Step, context: str, step: Step) -> None:
        """A step is left out unless its record gives all of it back."""
        record = [str(step.finding), step.why, step.reading, step.legend]
        if _filled(blank, record) == step:
            self._kept[f"{blank.id} {context}"] = record

    @property
    def far_misses(self) -> set[str]:
        """The false readings that no small edit mends, as `judge_closely` names them."""
        stored = self._stored.get(_FAR_MISSES)
        return {key for key in stored if isinstance(key, str)} if isinstance(stored, list) else set()

    def save(self, far_misses: set[str]) -> None:
        self._kept |= {_FAR_MISSES: sorted(far_misses)} if far_misses else {}
        if self._records is not None and self._kept != self._stored:
            self._records.write(self._key, self._kept)
