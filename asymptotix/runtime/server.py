"""The worker process: reads a task, does it, and writes the result or the error."""

import gc
import os
import pickle
import signal
import sys
import traceback
from pathlib import Path
from typing import Any

from asymptotix.errors import AsymptotixError, CertificateError, InputError, InternalError, NoAnswer
from asymptotix.runtime.questions import ANSWERS, settles_claim
from asymptotix.search.used import hypotheses_used
from asymptotix.support.files import read_json
from asymptotix.trusted.kernel.certificates import outcome_of, replay
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.kernel.statements import Undefined
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.terms import Term

_MEMORY_BYTES = 8 << 30
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # a proof makes many small objects, and most die before that


def _replayed(certificate: Any) -> Theorem:
    try:
        return replay(certificate)
    except AsymptotixError:
        raise
    except Exception as error:  # a file can hand a rule arguments that no search would
        raise CertificateError(f"a step is malformed ({type(error).__name__}: {error})") from None


def _verify(certificate: Any) -> Any:
    """The verdict, after any step that finds a side undefined: the first line of a refutation names that."""
    theorem = _replayed(certificate)
    undefined = [step for step in theorem.steps() if isinstance(step.statement, Undefined)]
    return [(step.hypotheses, step.statement) for step in (*undefined[:1], theorem)]


def _recall(entry: Path, task: str, arguments: tuple[Any, ...]) -> Outcome:
    theorem = _replayed(read_json(entry))
    if not ANSWERS[task](theorem, *arguments):
        raise CertificateError("the certificate answers another question")
    return outcome_of(theorem)


def _recall_attempt(certificate: Any, claim: Claim) -> tuple[Outcome, tuple[Term, ...]]:
    theorem = _replayed(certificate)
    if not settles_claim(theorem, claim):
        raise CertificateError("the certificate settles another claim")
    outcome = outcome_of(theorem)
    return outcome, hypotheses_used(claim, outcome)


_WITHOUT_SEARCH: dict[str, Any] = {"verify": _verify, "recall": _recall, "recall_attempt": _recall_attempt}


def _do(task: str, arguments: tuple[Any, ...]) -> tuple[bool, Any]:
    try:
        if task in _WITHOUT_SEARCH:
            return True, _WITHOUT_SEARCH[task](*arguments)
        from asymptotix.search import tasks

        return True, getattr(tasks, task)(*arguments)
    except NoAnswer as error:
        return False, NoAnswer(str(error))
    except AsymptotixError as error:
        return False, error
    except RecursionError:
        return False, InputError("the formula is nested too deeply to work with")
    except (MemoryError, OverflowError):
        return False, NoAnswer("the numbers or formulas grew too large")
    except Exception:
        return False, InternalError(
            f"a fault in asymptotix; please report it with your input:\n{traceback.format_exc()}"
        )


def _confine(lifeline: int) -> None:
    """Cap the memory, and have the system end this process, even inside native code, once the lifeline closes."""
    if sys.platform == "linux":
        import fcntl
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES if hard < 0 else min(hard, _MEMORY_BYTES), hard))
        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _allow(seconds: float) -> None:
    """End this process after so much processor time, or never for 0."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def serve(lifeline: int) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not reach the replies
    sys.setrecursionlimit(8_000)
    sys.set_int_max_str_digits(0)
    gc.freeze()  # what the imports made stays for good, and the collector was off meanwhile
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    _confine(lifeline)
    reply: Any = True
    try:
        while True:
            replies.write(pickle.dumps(reply))
            replies.flush()
            task, arguments, seconds = pickle.load(sys.stdin.buffer)
            _allow(seconds)
            reply = _do(task, arguments)
            _allow(0)
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        os._exit(0)
