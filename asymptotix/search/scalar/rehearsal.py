"""Keeps Z3 from taking all of a search's time.

On polynomials of high degree, and on very long numbers, Z3 does work that its limit does not count, and heeds no
timeout meanwhile. So such a question is first put in a copy of this process, which is ended if it takes too long.
"""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.search.asymptotics.workspace import Answer
from asymptotix.support.work import charge, ticks_left
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.systems import strides_of
from asymptotix.trusted.language.conditions import Conditions

SECONDS = 3.0  # a question that ends within Z3's work limit takes a small part of this
_LEAST_SECONDS = 0.2  # under a limit of work, it has this beyond what is left
_HIGH_DEGREE, _MANY_BITS = 7, 2048


def _is_risky(context: Context, further: Conditions) -> bool:
    elements = []
    for relation in (*context.usable, *further):
        with suppress(NoAnswer):
            elements.append(context.forms.of(relation.difference))
    strides, roots = strides_of(elements), context.forms.field.relations
    degrees = []
    for index, stride in strides.items():
        if index in roots:
            degree, *_ = roots[index]
            degrees.append(degree // stride)
    for element in elements:
        parts = (element.numerator.monomials(), element.denominator.monomials())
        sizes = ([sum(count // strides[i] for i, count in monomial.items()) for _, monomial in part] for part in parts)
        degrees.append(sum(max(part, default=0) for part in sizes))
    ranges = (context.ranges.of(context.forms.atoms[index].term) for index in strides)
    ends = (end.value for each in ranges for end in (each.low, each.high) if not end.infinite)
    return max(degrees, default=0) >= _HIGH_DEGREE or any(end.height_bits() > _MANY_BITS for end in ends)


def _ends_in_time(ask: Callable[[], object]) -> bool:
    charge(20_000)
    seconds = min(SECONDS, _LEAST_SECONDS + ticks_left() / 1e6)
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            os.closerange(0, 1024)  # the caller learns of a worker's end from its pipes
            ask()
        finally:
            os._exit(0)
    _, status = os.waitpid(child, 0)
    return status == 0


def rehearsed(ask: Callable[[], Answer], context: Context, further: Conditions) -> Answer:
    """The answer of a call that puts the hypotheses and the further relations to Z3."""
    with suppress(OSError):  # if no copy can be made, the timeout remains
        if sys.platform != "win32" and _is_risky(context, further) and not _ends_in_time(ask):
            charge(int(min(ticks_left(), SECONDS * 1e6)))
            raise NotShown(f"Z3 takes too long on {', '.join(map(str, further or context.hypotheses))}")
    return ask()
