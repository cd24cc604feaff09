"""How a report stores a result. `verify` compares this text with what the certificate shows."""

from collections.abc import Iterable

from asymptotix.display.verdicts import fixed_symbols, stated
from asymptotix.results.verdicts import Result, Status
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.trusted.kernel.statements import Assertion
from asymptotix.trusted.language.conditions import Conditions

FORMAT = "asymptotix-report"
VERSION = 2
HEAD = {"format": FORMAT, "version": VERSION}
OPTIONAL_KEYS = ("relies_on_z3",)  # which an entry of this version may lack


def summary_of(claim: Assertion, where: Conditions) -> Json:
    text = stated(claim, where)
    return {"statement": text.statement, "scope": text.scope, "where": text.where}


def counterexample_of(result: Result) -> Json | None:
    return None if result.point is None else {name: repr(value) for name, value in result.point}


def entry_of(result: Result) -> Json:
    return {
        "status": str(result.status),
        **summary_of(result.claim, result.where),
        "fixed": fixed_symbols(result.claim),
        "instance_found": not result.outcome.lacks_instance if result else None,
        "counterexample": counterexample_of(result),
        "relies_on_z3": result.relies_on_z3 if result.certificate else None,
    }


def overall_status(own: Status, inherited: Iterable[Status]) -> Status:
    """The weakest of the statuses. A refuted step leaves its users not established, which is not to say false."""
    softened = (Status.NOT_ESTABLISHED if status is Status.REFUTED else status for status in inherited)
    return min([own, *softened], key=list(Status).index)
