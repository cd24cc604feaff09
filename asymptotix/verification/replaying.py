"""Replaying certificates, alone or inside a report or a review."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from asymptotix.errors import CertificateError, InputError, NoAnswer
from asymptotix.results.verdicts import Result, Status, Verdict
from asymptotix.runtime.client import run
from asymptotix.support.files import read_json
from asymptotix.trusted.kernel.outcomes import Json, Outcome, Step
from asymptotix.verification import edges, report_1, review_entries
from asymptotix.verification.certificate_1 import migrated
from asymptotix.verification.entries import FORMAT, OPTIONAL_KEYS, VERSION, entry_of

VERIFY_TIMEOUT = 300.0


@dataclass(frozen=True)
class Verified:
    """`asserted_edges` are those of a report that no certificate uses, so that nothing can verify them."""

    verdicts: list[Verdict]
    used_edges: int = 0
    asserted_edges: int = 0
    caveat: str = ""

    def __str__(self) -> str:
        parts = [repr(self.verdicts[0]) if len(self.verdicts) == 1 else f"{len(self.verdicts)} certificates"]
        bare = sum(verdict.outcome.lacks_instance for verdict in self.verdicts)
        if bare and len(self.verdicts) > 1:
            parts[0] += f", {bare} of them with no known instance of their conditions"
        if self.used_edges or self.asserted_edges:
            parts.append(f"edges: {self.used_edges} used by a certificate, {self.asserted_edges} only asserted")
        return "; ".join(filter(None, [*parts, self.caveat]))


def _replay(certificate: Any, timeout: float) -> Verdict:
    try:
        certificate = migrated(certificate)
        found = run("verify", certificate, timeout=timeout)
    except RecursionError:
        raise CertificateError("the certificate is nested too deeply") from None
    except NoAnswer as error:
        raise CertificateError(f"the replay did not finish: {error}") from None
    steps = tuple(Step("verify", where, statement, (), ()) for where, statement in found)
    return Verdict(None, steps[-1].hypotheses, Outcome(certificate["status"], steps, certificate), {})


def _verify_entry(entry: Json, stored: Callable[[Result], Json], timeout: float) -> Verdict:
    try:
        verdict = _replay(entry.get("certificate"), timeout)
        for key, shown in stored(verdict).items():
            if entry.get(key) != shown and (key in entry or key not in OPTIONAL_KEYS):
                raise CertificateError(f"its {key} is given as {entry.get(key)!r}, but the certificate shows {shown!r}")
    except CertificateError as error:
        raise CertificateError(f"{entry['id']}: {error}") from None
    return verdict


def _require_well_formed(entry: Any) -> None:
    if not isinstance(entry, dict) or not isinstance(entry.get("id"), str):
        raise CertificateError("each claim of a report must be an object with an id")
    if not all(entry.get(key) in list(Status) for key in ("status", "overall")):
        raise CertificateError(f"{entry['id']}: its status and overall must each be one of {', '.join(Status)}")
    if not isinstance(entry.get("uses"), list) or not all(isinstance(used, str) for used in entry["uses"]):
        raise CertificateError(f"{entry['id']}: its uses must be a list of ids")


def _version_of(report: Json) -> int:
    """Before version 2, `check --json` wrote the claims alone."""
    if report.keys() == {"claims"}:
        return 1
    if report.get("format") != FORMAT:
        raise CertificateError(f"its format is {report.get('format')!r}, not {FORMAT!r}")
    version = report.get("version")
    if type(version) is not int or not 1 <= version <= VERSION:
        raise CertificateError(f"this report has version {version!r}; this release reads 1 to {VERSION}")
    return version


def _verify_report(report: Json, timeout: float) -> Verified:
    from asymptotix.runtime.session import Session

    is_current, entries = _version_of(report) == VERSION, report["claims"]
    if not isinstance(entries, list):
        raise CertificateError("the claims of a report must be a list")
    for entry in entries:
        _require_well_formed(entry)
    certified = [e for e in entries if e["status"] in (Status.PROVED, Status.REFUTED) or e.get("certificate")]
    stored = entry_of if is_current else report_1.entry_of
    with Session() as session:
        verdicts = session.map(lambda entry: _verify_entry(entry, stored, timeout), certified)
    edges.require_overall_follows(entries)
    if not verdicts:
        raise CertificateError("the report holds no certificate")
    uses, used = edges.uses_by_id(entries), 0
    for entry, verdict in zip(certified, verdicts, strict=True):
        needed = edges.lemmas_named_in(entry["certificate"])
        needed.update(() if is_current else report_1.granted_to(verdict, entries))
        edges.require_edges_to(entry, needed, uses)
        used += len(needed.intersection(entry["uses"]))
    return Verified(verdicts, used, sum(len(entry["uses"]) for entry in entries) - used)


def _verify_review(review: Json, timeout: float) -> Verified:
    from asymptotix.runtime.session import Session

    def verify_step(step: Json) -> Verdict:
        entry = {**step["claim"], "id": review_entries.name_of(step), "certificate": step["certificate"]}
        return _verify_entry(entry, entry_of, timeout)

    steps = review_entries.steps_in(review)
    with Session() as session:
        inner = [each for step in steps for each in review_entries.follow_ups(step)]
        verdicts = session.map(verify_step, [step for step in (*steps, *inner) if step["claim"] is not None])
    review_entries.require_consistent(steps)
    review_entries.require_unchanged(review)
    return Verified(verdicts, caveat="it is not checked that the claims are what the paper's LaTeX says")


def verified(source: str | PathLike[str] | Json, timeout: float = VERIFY_TIMEOUT) -> Verified:
    is_path = isinstance(source, str | PathLike)
    data = read_json(Path(source)) if isinstance(source, str | PathLike) else source
    if not isinstance(data, dict) or not ("claims" in data or "steps" in data):
        raise InputError(f"{source if is_path else 'this'} is neither a certificate nor a report")
    if data.get("format") == review_entries.FORMAT:
        return _verify_review(data, timeout)
    return _verify_report(data, timeout) if "claims" in data else Verified([_replay(data, timeout)])


def verify(source: str | PathLike[str] | Json, *, timeout: float = VERIFY_TIMEOUT) -> list[Verdict]:
    """Replay a certificate, or every certificate of a report or a review, and return what they show.

    The source is a path or parsed JSON. Raises `CertificateError` unless all of it is sound.
    """
    return verified(source, timeout).verdicts
