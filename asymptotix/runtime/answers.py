"""What the workers have answered in reviews, so that no question is searched twice.

Within a process every answer is kept. On disk, one that settles a claim is kept as its certificate, which the kernel
replays against the claim that is asked now. Those that settle nothing, and only steer, are taken as they were stored.
So is the status of an attempt that is asked as a `probe`: that comes with no certificate, and so concludes nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

from asymptotix.errors import AsymptotixError, InputError, NoAnswer, Overdue, TimedOut, WorkerDied
from asymptotix.runtime.cache import Cache
from asymptotix.runtime.client import Arguments, Route
from asymptotix.runtime.fingerprints import fingerprint
from asymptotix.runtime.records import Records
from asymptotix.trusted.kernel.outcomes import Outcome

_WORKERS_CODE = ("display", "runtime", "search", "support", "trusted")
_KEPT_FOR = 20  # reviews
_REFUSALS = {kind.__name__: kind for kind in (TimedOut, NoAnswer, InputError)}


class _Question(NamedTuple):
    task: str
    arguments: Arguments
    seconds: float


def _record_of_attempt(answer: Any, question: _Question) -> Any:
    (outcome, used), (outline, *_) = answer, question.arguments
    are_used = [hypothesis in used for hypothesis in outline.claim.hypotheses]
    return {"status": outcome.status, "account": outcome.account, "used": are_used, "certificate": outcome.certificate}


def _probe_from(record: Any, question: _Question, *_: Any) -> Any:
    outline, *_rest = question.arguments
    match record:
        case {
            "status": "proved" | "refuted" | "tested" | "undecided" as status,
            "account": str(account),
            "used": list(are_used),
        }:
            return Outcome(status, account=account), tuple(compress(outline.claim.hypotheses, are_used))
    return None


def _attempt_from(record: Any, question: _Question, ask: Route) -> Any:
    outline, *_ = question.arguments
    match record:
        case {"certificate": dict(certificate), "account": str(account)}:
            with suppress(AsymptotixError):  # the replay has its own time limit, and takes nothing from a search
                outcome, used = ask("recall_attempt", (certificate, outline.claim), question.seconds)
                return replace(outcome, account=account), used
        case {"status": "tested" | "undecided" as status, "account": str(account)}:
            return Outcome(status, account=account), outline.claim.hypotheses
    return None


def _screening_from(record: Any, *_: Any) -> Any:
    match record:
        case [bool(), bool(), int(), bool()]:
            return tuple(record)
    return None


def _proposals_from(record: Any, question: _Question, *_: Any) -> Any:
    _claim, edits = question.arguments
    known = [[place, choice] for place, edit in enumerate(edits) for choice in range(len(edit.values) or 1)]
    is_usable = isinstance(record, list) and all(each in known for each in record)
    return [tuple(map(int, each)) for each in record] if is_usable else None


def _as_it_is(answer: Any, _: _Question) -> Any:
    return answer


class _Form(NamedTuple):
    """How the answers of a task are stored. `answer_from` gives None for a record that it cannot use."""

    record_of: Callable[[Any, _Question], Any]
    answer_from: Callable[[Any, _Question, Route], Any]


_FORMS = {
    "attempt": _Form(_record_of_attempt, _attempt_from),
    "refute": _Form(_record_of_attempt, _attempt_from),
    "probe": _Form(_record_of_attempt, _probe_from),
    "screen": _Form(_as_it_is, _screening_from),
    "propose_repairs": _Form(_as_it_is, _proposals_from),
    "sides": _Form(_as_it_is, lambda record, *_: record if isinstance(record, str) else None),
}


class Answers:
    """A refusal is an answer too. `accidents` counts the questions whose worker died or was starved of time.

    Those are asked anew.
    """

    def __init__(self, cache: Cache | None) -> None:
        self._records = None if cache is None else Records(cache, _WORKERS_CODE)
        self._known: dict[tuple[str, bytes], Any] = {}
        self._last_asked: dict[tuple[str, bytes], int] = {}
        self._reviews = self.accidents = 0

    def end_review(self) -> None:
        """Drop from memory what has long gone unused. A paper that is broken for some saves then loses nothing."""
        self._reviews += 1
        for key in [key for key, review in self._last_asked.items() if review < self._reviews - _KEPT_FOR]:
            del self._known[key], self._last_asked[key]

    def before(self, ask: Route) -> Route:
        """A route that takes to `ask` only the questions that are new."""

        def answer(task: str, arguments: Arguments, seconds: float) -> Any:
            try:
                key = task, fingerprint(arguments)
            except RecursionError:  # the worker can go deeper than this process
                return ask(task, arguments, seconds)
            if key not in self._known:
                self._known[key] = self._found(key[1], _Question(task, arguments, seconds), ask)
            self._last_asked[key] = self._reviews
            if isinstance(found := self._known[key], AsymptotixError):
                raise copy(found)  # a traceback would keep its frames alive
            return found

        return answer

    def _found(self, of_arguments: bytes, question: _Question, ask: Route) -> Any:
        if self._records is None or question.task not in _FORMS:
            return self._searched(question, ask)
        form, filed_as = _FORMS[question.task], "attempt" if question.task == "probe" else question.task
        key = filed_as.encode() + of_arguments
        if (answer := _recalled(self._records.read(key), form, question, ask)) is not None:
            return answer
        answer = self._searched(question, ask)
        if isinstance(answer, AsymptotixError):
            kind = next(name for name, refusal in _REFUSALS.items() if isinstance(answer, refusal))
            self._records.write(key, {"refusal": kind, "cause": str(answer), "seconds": question.seconds})
        else:
            self._records.write(key, {"answer": form.record_of(answer, question)})
        return answer

    def _searched(self, question: _Question, ask: Route) -> Any:
        try:
            return ask(*question)
        except (WorkerDied, Overdue):
            self.accidents += 1
            raise
        except (InputError, NoAnswer) as refusal:
            return copy(refusal)


def _recalled(record: Any, form: _Form, question: _Question, ask: Route) -> Any:
    match record:
        case {"answer": stored}:
            return form.answer_from(stored, question, ask)
        case {"refusal": str(kind), "cause": str(cause), "seconds": seconds} if kind in _REFUSALS:
            if _REFUSALS[kind] is not TimedOut or seconds == question.seconds:
                return _REFUSALS[kind](cause)
    return None
