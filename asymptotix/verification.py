"""Replaying certificates, alone or inside a report."""

from os import PathLike
from pathlib import Path
from typing import Any

from asymptotix.display.prose import as_formula
from asymptotix.errors import CertificateError, InputError, NoAnswer
from asymptotix.files import read_json
from asymptotix.kernel.outcomes import Json, Outcome, Step
from asymptotix.kernel.statements import Claim
from asymptotix.results import Result, Verdict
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


def verify(source: str | PathLike[str] | Json, *, timeout: float = VERIFY_TIMEOUT) -> list[Verdict]:
    """Replay a certificate, or every certificate of a report, and return what they show.

    The source is a path or parsed JSON. Raises `CertificateError` unless all of it is sound.
    """
    data = source if isinstance(source, dict) else read_json(Path(source))
    if not isinstance(data, dict) or not ("claims" in data or "steps" in data):
        raise InputError("this is neither a certificate nor a report")
    if "claims" not in data:
        return [_replay(data, timeout)]
    entries = data["claims"]
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise CertificateError("the claims of a report must be a list of objects")
    verdicts = []
    for entry in entries:
        if entry.get("status") in ("proved", "refuted") or entry.get("certificate"):
            try:
                verdicts.append(_replay(entry.get("certificate"), timeout))
                for key, shown in entry_of(verdicts[-1]).items():
                    if entry.get(key) != shown:
                        raise CertificateError(
                            f"its {key} is given as {entry.get(key)!r}, but the certificate shows {shown!r}"
                        )
            except CertificateError as error:
                raise CertificateError(f"{entry.get('id')}: {error}") from None
    if not verdicts:
        raise CertificateError("the report holds no certificate")
    return verdicts
