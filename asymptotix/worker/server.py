"""The worker process: reads a task, does it, and writes the result or the error."""

import os
import pickle
import signal
import sys
import traceback
from typing import Any

from asymptotix.errors import AsymptotixError, CertificateError, InputError, InternalError, NoAnswer
from asymptotix.kernel.certificates import replay

_GRACE_SECONDS = 5
_MEMORY_BYTES = 8 << 30


def _verify(certificate: Any) -> Any:
    try:
        theorem = replay(certificate)
    except AsymptotixError:
        raise
    except Exception as error:  # a file can hand a rule arguments that no search would
        raise CertificateError(f"a step is malformed ({type(error).__name__}: {error})") from None
    return theorem.hypotheses, theorem.statement


def _do(task: str, arguments: tuple[Any, ...]) -> tuple[bool, Any]:
    try:
        if task == "verify":  # which must not depend on the search
            return True, _verify(*arguments)
        from asymptotix.prover import tasks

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


def serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not reach the replies
    sys.setrecursionlimit(8_000)
    sys.set_int_max_str_digits(0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller handles an interrupt
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES if hard < 0 else min(hard, _MEMORY_BYTES), hard))
    alarm = getattr(signal, "alarm", lambda seconds: 0)
    reply: Any = True
    try:
        while True:
            replies.write(pickle.dumps(reply))
            replies.flush()
            task, arguments, timeout = pickle.load(sys.stdin.buffer)
            alarm(int(timeout) + _GRACE_SECONDS)  # ends this process if the caller has died and cannot
            reply = _do(task, arguments)
            alarm(0)
    except (EOFError, BrokenPipeError):
        os._exit(0)
