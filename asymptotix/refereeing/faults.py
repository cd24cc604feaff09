"""A fault in asymptotix costs only the step that meets it, and is kept so that it can be reported."""

import traceback
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from asymptotix.errors import InternalError
from asymptotix.runtime.client import Arguments, rerouted, route


@dataclass(frozen=True)
class Fault:
    """`place` is that of the statement in the paper, and `details` has the traceback."""

    place: str
    details: str


@contextmanager
def noting_faults(place: str) -> Iterator[list[Fault]]:
    """Any error ends the block, and goes no further. A worker's fault is listed even if the block passes over it."""
    faults: list[Fault] = []
    ask = route.get()

    def noting(task: str, arguments: Arguments, seconds: float) -> Any:
        try:
            return ask(task, arguments, seconds)
        except InternalError as error:
            faults.append(Fault(place, str(error)))
            raise

    try:
        with rerouted(noting):
            yield faults
    except CancelledError:
        raise
    except Exception:
        faults.append(Fault(place, traceback.format_exc()))
