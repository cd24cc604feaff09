"""The command `check`: statements, papers, claim files and derivations."""

import math
import os
import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from asymptotix.api import calls
from asymptotix.derivation.discovery import SUFFIXES
from asymptotix.errors import InputError
from asymptotix.output import ci
from asymptotix.output.findings import Finding, finding_of_statement, findings_of, listing, repair_lines, summary
from asymptotix.support.files import to_json, write_atomically
from asymptotix.verification.entries import HEAD, entry_of

Report = tuple[str, list[dict[str, Any]], list[Finding]]  # for a person, for JSON and for CI


def _names_derivation(target: str) -> bool:
    """Whether a target is a name or a path, and so no statement."""
    is_name = re.fullmatch(r"[A-Za-z][\w.-]{3,}|[A-Za-z]+", target)
    return target.lower().endswith(SUFFIXES) or os.path.exists(target) or bool(is_name)


def _clauses(options: Namespace) -> dict[str, Any]:
    """The arguments of `asymptotix.check` that say what a statement means, and how to prove it."""
    symbols = None if options.depends_on is None else " ".join(options.depends_on).replace(",", " ").split()
    given = {name: getattr(options, name) for name in ("where", "let", "limit", "hints", "proof")}
    return {**given, "depends_on": symbols}


def check(options: Namespace) -> bool:
    if options.unmarked:
        return _list_unmarked(options)
    if options.timeout is not None and not 0 < options.timeout < math.inf:
        raise InputError("--timeout must be a positive number of seconds")
    named = [_names_derivation(target) for target in options.targets]
    if options.certificate and named != [False]:
        raise InputError("--certificate takes a single statement; use --json for several")
    if all(named) and any(clause is not None for clause in _clauses(options).values()):
        raise InputError(
            "--where, --let, --limit, --depends-on, --hint and --proof apply to statements, not to derivations"
        )
    if options.junit and options.junit.suffix.lower() in SUFFIXES:
        raise InputError(f"--junit takes the XML file to write, not {options.junit}")
    reports = [
        report
        for target, is_derivation in zip(options.targets, named, strict=True)
        for report in (_check_derivations(target, options) if is_derivation else [_check_statement(target, options)])
    ]
    claims, findings = [c for report in reports for c in report[1]], [f for report in reports for f in report[2]]
    try:
        print(
            to_json({**HEAD, "claims": claims}) if options.json else "\n\n".join(text for text, *_ in reports) + "\n",
            end="",
        )
        ci.annotate((ci.failure_annotation(finding) for finding in findings if finding.surprise), options)
    finally:  # even if the reader has closed the pipe
        if options.junit:
            write_atomically(options.junit, ci.junit(findings), make_folder=True)
    surprising = [finding for finding in findings if finding.surprise]
    if surprising and all(finding.doubt for finding in surprising):
        raise InputError("\n".join(map(_undecided, surprising)))
    return bool(surprising)


def _undecided(finding: Finding) -> str:
    """Whether the paper fails depends on a formula that it may not hold."""
    from asymptotix.derivation.stating import SETTLING

    question = f"only TeX can tell whether the paper holds it, because of {finding.doubt}"
    return f"{finding.place}: {finding.headline}, and {question}; mend the formula, or {SETTLING}"


def _check_derivations(target: str, options: Namespace) -> list[Report]:
    from asymptotix.cli.derivations import checked
    from asymptotix.derivation.loading import derivations_of
    from asymptotix.output.report.data import claim_entry

    reports = []
    for derivation in derivations_of(target):
        if options.timeout is not None:
            for lemma in derivation.lemmas.values():
                lemma.timeout = options.timeout
        run = checked(derivation, options)
        is_script = not any(lemma.place for lemma in derivation.lemmas.values())
        claims = list(map(claim_entry, run.lemmas.values())) if options.json else []
        reports.append((summary(run) if is_script else listing(run), claims, findings_of(run)))
    return reports


def _check_statement(target: str, options: Namespace) -> Report:
    timeout = {} if options.timeout is None else {"timeout": options.timeout}
    verdict = calls.check(target, **_clauses(options), **timeout)
    entry = {"id": target.strip(), **entry_of(verdict), "overall": str(verdict.status), "uses": []}
    entry |= {"evaluator": None, "account": verdict.outcome.account or None, "certificate": verdict.certificate}
    if options.certificate and verdict.certificate:
        verdict.save_certificate(options.certificate)
    elif options.certificate:
        print(f"{options.certificate} is not written: what is {verdict.status} has no certificate", file=sys.stderr)
    return (
        "\n".join([verdict.explain(), *repair_lines(verdict)]),
        [entry],
        [finding_of_statement(target.strip(), verdict)],
    )


def _list_unmarked(options: Namespace) -> bool:
    from asymptotix.derivation.marked_papers import unmarked_in

    if others := [target for target in options.targets if not target.lower().endswith(".tex")]:
        raise InputError(f"--unmarked takes .tex files, not {others[0]}")
    found = [display for target in options.targets for display in unmarked_in(Path(target))]
    if options.json:
        print(to_json({"unmarked": list(map(vars, found))}), end="")
        return False
    for display in found:
        for line in [f"reads as: {text}" for text in display.readings] or [f"not read: {display.obstacle}"]:
            print(f"{display.place}: {line}")
    print(f"{sum(bool(display.readings) for display in found)} of {len(found)} unmarked displays could be checked")
    return False
