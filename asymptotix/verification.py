"""Replaying certificates, alone or inside a report."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from asymptotix.display.prose import as_formula
from asymptotix.errors import CertificateError, InputError, NoAnswer
from asymptotix.files import read_json
from asymptotix.kernel.outcomes import Json, Outcome, Step
from asymptotix.kernel.statements import Claim
from asymptotix.results import Result, Status, Verdict
from asymptotix.syntax.conditions import Conditions
from asymptotix.worker.client import run

VERIFY_TIMEOUT = 300.0


def summary_of(claim: Claim, where: Conditions) -> Json:
    """What a report's entry says was checked."""
    relations, (words, parts) = as_formula(claim)
    scope = words.format(*(", ".join(map(repr, part)) if isinstance(part, list) else part for part in parts))
    return {"statement": ", ".join(map(repr, relations)), "scope": scope, "where": ", ".join(map(repr, where))}


def entry_of(result: Result) -> Json:
    """A result as it is stored in a report."""
    point = None if result.point is None else {name: repr(value) for name, value in result.point}
    return {"status": str(result.status), **summary_of(result.claim, result.where), "counterexample": point}


def _replay(certificate: Any, timeout: float) -> Verdict:
    try:
        where, statement = run("verify", certificate, timeout=timeout)
    except NoAnswer as error:
        raise CertificateError(f"the replay did not finish: {error}") from None
    last = Step("verify", where, statement, (), ())
    return Verdict(None, where, Outcome(certificate["status"], (last,), certificate), {})


def overall_status(own: Status, inherited: Iterable[Status]) -> Status:
    """The weakest of the statuses. A refuted step leaves its users not established, which is not to say false."""
    softened = (Status.NOT_ESTABLISHED if status is Status.REFUTED else status for status in inherited)
    return min([own, *softened], key=list(Status).index)


def _verify_entry(entry: Json, timeout: float) -> Verdict:
    verdict = _replay(entry.get("certificate"), timeout)
    for key, shown in entry_of(verdict).items():
        if entry.get(key) != shown:
            raise CertificateError(f"its {key} is given as {entry.get(key)!r}, but the certificate shows {shown!r}")
    return verdict


def _require_well_formed(entry: Any) -> None:
    if not isinstance(entry, dict) or not isinstance(entry.get("id"), str):
        raise CertificateError("each claim of a report must be an object with an id")
    if not all(entry.get(key) in list(Status) for key in ("status", "overall")):
        raise CertificateError(f"{entry['id']}: its status and overall must each be one of {', '.join(Status)}")
    if not isinstance(entry.get("uses"), list) or not all(isinstance(used, str) for used in entry["uses"]):
        raise CertificateError(f"{entry['id']}: its uses must be a list of ids")


def _require_overall_follows(entry: Json, overall: dict[str, Status]) -> None:
    if missing := [used for used in entry["uses"] if used not in overall]:
        raise CertificateError(f"it uses {missing[0]}, which is not in the report")
    computed = overall_status(Status(entry["status"]), (overall[used] for used in entry["uses"]))
    if entry["overall"] != computed:
        raise CertificateError(f"it is given as {entry['overall']} overall, but what it uses makes it {computed}")


def _verify_report(entries: Any, timeout: float) -> list[Verdict]:
    if not isinstance(entries, list):
        raise CertificateError("the claims of a report must be a list")
    for entry in entries:
        _require_well_formed(entry)
    overall, verdicts = {entry["id"]: Status(entry["overall"]) for entry in entries}, []
    for entry in entries:
        try:
            if entry["status"] in (Status.PROVED, Status.REFUTED) or entry.get("certificate"):
                verdicts.append(_verify_entry(entry, timeout))
            _require_overall_follows(entry, overall)
        except CertificateError as error:
            raise CertificateError(f"{entry['id']}: {error}") from None
    if not verdicts:
        raise CertificateError("the report holds no certificate")
    return verdicts


def verify(source: str | PathLike[str] | Json, *, timeout: float = VERIFY_TIMEOUT) -> list[Verdict]:
    """Replay a certificate, or every certificate of a report, and return what they show.

    The source is a path or parsed JSON. Raises `CertificateError` unless all of it is sound.
    """
    is_path = isinstance(source, str | PathLike)
    data = read_json(Path(source)) if isinstance(source, str | PathLike) else source
    if not isinstance(data, dict) or not ("claims" in data or "steps" in data):
        raise InputError(f"{source if is_path else 'this'} is neither a certificate nor a report")
    return _verify_report(data["claims"], timeout) if "claims" in data else [_replay(data, timeout)]
