"""Assertions for a project's own tests. A failure shows the counterexample, or else what was tried."""

from typing import Any

from asymptotix.api import calls
from asymptotix.results.verdicts import Status, Verdict


def _expect(status: Status, verdict: Verdict) -> Verdict:
    __tracebackhide__ = True
    if verdict.status is not status:
        raise AssertionError(f"expected {status}, but it is {verdict.explain()}")
    return verdict


def assert_proved(statement: Any, **options: Any) -> Verdict:
    """Fail unless `check` proves the statement; it takes the same options. A claim that is only tested fails."""
    __tracebackhide__ = True
    return _expect(Status.PROVED, calls.check(statement, **options))


def assert_refuted(statement: Any, **options: Any) -> Verdict:
    """Fail unless `check` refutes the statement; it takes the same options."""
    __tracebackhide__ = True
    return _expect(Status.REFUTED, calls.check(statement, **options))
