"""How a review is stored, and what must hold between its parts.

A certificate shows a step's `claim`. Nothing can show that this claim is what the paper says, so the rest of a step
has only a checksum, which gives away an edit but not a forgery.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from types import NoneType
from typing import Any, NoReturn

from asymptotix.errors import CertificateError
from asymptotix.results.verdicts import Status
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.verification.entries import overall_status

FORMAT = "asymptotix-review"
VERSION = 1
HEAD = {"format": FORMAT, "version": VERSION}
CITED = "a cited result"

_OWN_STATUS = {
    "proved": Status.PROVED, "proved-if": Status.ASSUMED, "suspect": Status.NOT_ESTABLISHED,
    "open": Status.UNDECIDED, "unread": Status.UNDECIDED, "given": Status.PROVED,
}  # fmt: skip
_CERTIFIED = {"proved": Status.PROVED, "proved-if": Status.PROVED, "suspect": Status.REFUTED}
_STEP_TYPES: dict[str, Any] = {
    "id": str, "place": str, "marked": bool, "finding": str, "why": str, "hypotheses": list, "needs": list,
    "counterexample": dict | NoneType, "uses": list, "overall": str, "claim": dict | NoneType, "checksum": str,
    "certificate": dict | NoneType,
}  # fmt: skip
_HYPOTHESIS_TYPES: dict[str, Any] = {"origin": str, "steps": list}


def own_status(finding: str, why: str) -> Status:
    """That of a step, apart from all that it rests on."""
    return Status.ASSUMED if finding == "given" and why.startswith(CITED) else _OWN_STATUS[finding]


def checksum_of(step: Json) -> str:
    described = {key: value for key, value in step.items() if key not in ("checksum", "certificate")}
    return hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()[:16]


def name_of(step: Json) -> str:
    return f"step {step['id']} at {step['place']}"


def _reject(step: Json, cause: str) -> NoReturn:
    raise CertificateError(f"{name_of(step)}: {cause}")


def _require_keys(entry: Any, types: Mapping[str, Any], what: str) -> None:
    for key, kind in types.items():
        if not isinstance(entry, dict) or key not in entry or not isinstance(entry[key], kind):
            raise CertificateError(f"{what} has no well-formed {key!r}")


def _require_certificate(step: Json) -> None:
    finding, claim = step["finding"], step["claim"]
    if finding == "open" and claim is not None and claim.get("status") == Status.REFUTED:
        return  # its reading is false, but it has an excuse
    if finding not in _CERTIFIED:
        if claim is not None or step["certificate"] is not None:
            _reject(step, f"it is given as {finding}, but has a certified claim")
    elif claim is None or step["certificate"] is None:
        _reject(step, f"it is given as {finding}, but has no claim with a certificate")
    elif claim.get("status") != _CERTIFIED[finding]:
        _reject(step, f"it is given as {finding}, but its claim as {claim.get('status')}")


def follow_ups(step: Json) -> list[Json]:
    """A suspect's repair and the ends of its chain, which are stored as steps within it."""
    return [step[key] for key in ("repaired", "ends") if step.get(key) is not None]


def _require_follow_ups(step: Json) -> None:
    for inner in follow_ups(step):
        _require_keys(inner, _STEP_TYPES, f"a step within {name_of(step)}")
        _require_certificate(inner)
        _require_finding_fits(inner)
    repaired = step.get("repaired") or {}
    is_proved = repaired.get("finding") in ("proved", "proved-if")
    if step.get("repair") != (repaired.get("latex") if is_proved else None):
        _reject(step, "its repair is not one that it holds a proof of")


def steps_in(review: Json) -> list[Json]:
    """Each is well formed, and has a claim with a certificate just if its finding calls for one."""
    version = review.get("version")
    if type(version) is not int or version != VERSION:
        raise CertificateError(f"this review has version {version!r}; this release reads {VERSION}")
    _require_keys(review, {"steps": list, "counts": dict}, "the review")
    for number, step in enumerate(review["steps"], 1):
        _require_keys(step, _STEP_TYPES, f"entry {number} of its steps")
        _require_follow_ups(step)
        for hypothesis in step["hypotheses"]:
            _require_keys(hypothesis, _HYPOTHESIS_TYPES, f"a hypothesis of {name_of(step)}")
        if not all(isinstance(id, str) for hypothesis in step["hypotheses"] for id in hypothesis["steps"]):
            _reject(step, "its hypotheses must name steps by their ids")
        if step["finding"] not in _OWN_STATUS:
            _reject(step, f"its finding must be one of {', '.join(_OWN_STATUS)}")
        _require_certificate(step)
    return review["steps"]


def _require_finding_fits(step: Json) -> None:
    if bool(step["needs"]) != (step["finding"] == "proved-if"):
        _reject(step, f"it is given as {step['finding']}, but it needs {step['needs'] or 'nothing'}")
    certified = (step["claim"] or {}).get("counterexample") or {}
    if sorted(map(str, (step["counterexample"] or {}).values())) != sorted(certified.values()):
        _reject(step, f"its counterexample is given as {step['counterexample']}, but the certificate shows {certified}")


def _facts_of(step: Json) -> list[str]:
    """The other steps that it uses are definitions and hypotheses."""
    return [id for hypothesis in step["hypotheses"] if hypothesis["origin"] == "step" for id in hypothesis["steps"]]


def _require_overall_follows(step: Json, by_id: Mapping[str, Json]) -> None:
    """The file does not show whether a remark is proved, nor whether a marked step's conditions hold for its user."""
    facts = [by_id[id] for id in _facts_of(step)]
    computed = overall_status(own_status(step["finding"], step["why"]), (Status(fact["overall"]) for fact in facts))
    has_remark = any(hypothesis["origin"] == "remark" for hypothesis in step["hypotheses"])
    may_be_weaker = has_remark or any(fact["marked"] for fact in facts)
    weaker = overall_status(computed, [Status.ASSUMED]) if may_be_weaker else computed
    if step["overall"] not in (computed, weaker):
        _reject(step, f"it is given as {step['overall']} overall, but what it uses makes it {computed}")


def require_consistent(steps: list[Json]) -> None:
    by_id: dict[str, Json] = {}
    for step in steps:
        if by_id.setdefault(step["id"], step) is not step:
            _reject(step, "another step has its id")
        if step["overall"] not in list(Status):
            _reject(step, f"its overall status must be one of {', '.join(Status)}")
    order = TopologicalSorter[str]()
    for step in steps:
        _require_finding_fits(step)
        named = list(dict.fromkeys(id for hypothesis in step["hypotheses"] for id in hypothesis["steps"]))
        if step["uses"] != named:
            _reject(step, f"it is said to use {step['uses']}, but its hypotheses come from {named}")
        if missing := [id for id in named if id not in by_id]:
            _reject(step, f"it uses step {missing[0]}, which is not in the review")
        _require_overall_follows(step, by_id)
        order.add(step["id"], *(() if step["finding"] in ("suspect", "open") else _facts_of(step)))
    try:
        order.prepare()
    except CycleError as error:
        _, cycle = error.args
        raise CertificateError(f"these steps rest on one another in a cycle: {' -> '.join(cycle)}") from None


def require_unchanged(review: Json) -> None:
    for step in review["steps"]:
        if step["checksum"] != checksum_of(step):
            _reject(step, "it does not match its checksum, so it was changed after the review was written")
    counts = dict(Counter(step["finding"] for step in review["steps"]))
    if review["counts"] != counts:
        raise CertificateError(f"its counts are given as {review['counts']}, but its steps make them {counts}")
