"""The graph of a report, held against its statuses and its certificates."""

import re
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from asymptotix.errors import CertificateError
from asymptotix.results.verdicts import Status
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.verification.entries import overall_status

_NAMED_LEMMA = re.compile(r"(?:^|, )(?:by|given) lemma ([^\s,]+)")


def lemmas_named_in(certificate: Json) -> set[str]:
    """Those whose proofs are part of it, and those whose statements are among its hypotheses."""
    stated = (step["conclusion"] for step in certificate["steps"])
    labels = (statement["label"] for statement in stated if isinstance(statement, dict) and "label" in statement)
    return {id for label in labels for id in _NAMED_LEMMA.findall(label)}


def require_overall_follows(entries: list[Json]) -> None:
    """Entries of several derivations may share an id, unless that leaves open what one of them rests on."""
    overall: dict[str, set[Status]] = {}
    for entry in entries:
        overall.setdefault(entry["id"], set()).add(Status(entry["overall"]))
    order = TopologicalSorter[str]()
    for entry in entries:
        id, uses = entry["id"], entry["uses"]
        if missing := [used for used in uses if used not in overall]:
            raise CertificateError(f"{id}: it uses {missing[0]}, which is not in the report")
        if repeated := [used for used in uses if len(overall[used]) > 1]:
            raise CertificateError(f"{id}: it uses {repeated[0]}, which stands twice with different statuses")
        computed = overall_status(Status(entry["status"]), (status for used in uses for status in overall[used]))
        if entry["overall"] != computed:
            raise CertificateError(
                f"{id}: it is given as {entry['overall']} overall, but what it uses makes it {computed}"
            )
        order.add(id, *uses)
    try:
        order.prepare()
    except CycleError as error:
        _, cycle = error.args
        raise CertificateError(f"these claims rest on one another in a cycle: {' -> '.join(cycle)}") from None


def uses_by_id(entries: list[Json]) -> dict[str, set[str]]:
    uses: dict[str, set[str]] = {}
    for entry in entries:
        uses.setdefault(entry["id"], set()).update(entry["uses"])
    return uses


def require_edges_to(entry: Json, needed: Iterable[str], uses: Mapping[str, set[str]]) -> None:
    """The entry rests on each of the needed lemmas, directly or through others."""
    reached, pending = set(entry["uses"]), list(entry["uses"])
    missing = set(needed) - reached
    while pending and missing:
        further = uses[pending.pop()] - reached
        reached |= further
        missing -= further
        pending += further
    if missing:
        raise CertificateError(f"{entry['id']}: its certificate uses {min(missing)}, but no edge leads there")
