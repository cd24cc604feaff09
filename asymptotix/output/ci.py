"""Results in the forms that CI services read: JUnit XML and GitHub's annotations."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote
from xml.etree import ElementTree

from asymptotix.errors import AsymptotixError

if TYPE_CHECKING:
    from asymptotix.output.findings import Finding

_NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_PLACED_ERROR = re.compile(r"^(?=\S.*?\.\w+(?::|, line )\d+: )", re.MULTILINE)
_PLACE = re.compile(r"(.*?)(?::|, line )(\d+): (.*)", re.DOTALL)
_ANNOTATED = re.compile(r"::error (?:file=(?P<file>[^,]*),line=(?P<line>[^,]*),)?title=(?P<title>[^:]*)::")
MAX_ANNOTATIONS = 10  # GitHub drops a step's further errors without a word


def in_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def junit(findings: "list[Finding]") -> bytes:
    """One suite for each derivation, and one case for each claim."""

    def element(parent: ElementTree.Element, tag: str, text: str = "", **attributes: object) -> ElementTree.Element:
        cleaned = {key: _NOT_IN_XML.sub("\ufffd", str(value)) for key, value in attributes.items() if value != ""}
        child = ElementTree.SubElement(parent, tag, cleaned)
        child.text = _NOT_IN_XML.sub("\ufffd", text)
        return child

    root = ElementTree.Element("testsuites")
    for name in dict.fromkeys(finding.suite for finding in findings):
        cases = [finding for finding in findings if finding.suite == name]
        failures = sum(bool(case.surprise) for case in cases)
        suite = element(root, "testsuite", name=name, tests=len(cases), failures=failures, errors=0, skipped=0)
        for finding in cases:
            file, _, line = finding.place.rpartition(":")
            case = element(suite, "testcase", classname=name, name=finding.id, file=file, line=line)
            if finding.surprise:
                element(case, "failure", finding.failure, message=finding.headline)
            element(case, "system-out", f"{finding.title}\n{finding.status}: {finding.statement}".lstrip())
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def _escaped(text: str, *, is_property: bool = False) -> str:
    return re.sub("[%\r\n:,]" if is_property else "[%\r\n]", lambda found: f"%{ord(found[0]):02X}", text)


def annotation(place: str, title: str, message: str) -> str:
    """GitHub wants a path from the root of the checkout, wherever the command runs."""
    file, _, line = place.rpartition(":")
    path, top = Path(os.path.abspath(file)), os.environ.get("GITHUB_WORKSPACE") or os.getcwd()
    shown = (path.relative_to(top) if path.is_relative_to(top) else path).as_posix()
    properties = ({"file": shown, "line": line} if file else {}) | {"title": title}
    listed = ",".join(f"{key}={_escaped(value, is_property=True)}" for key, value in properties.items())
    return f"::error {listed}::{_escaped(message)}"


def failure_annotation(finding: "Finding") -> str:
    return annotation(finding.place, finding.title or finding.id, finding.account)


def error_annotations(message: str) -> list[str]:
    """One for each error in the message, at its file and line if it has them."""
    errors = [(_PLACE.fullmatch(text), text) for text in map(str.rstrip, _PLACED_ERROR.split(message)) if text]
    return [annotation(f"{at[1]}:{at[2]}" if at else "", "asymptotix", at[3] if at else text) for at, text in errors]


def within_limit(annotations: Iterable[str]) -> list[str]:
    """Each annotation once. If GitHub would not show them all, the last that it shows lists the rest."""
    distinct = list(dict.fromkeys(annotations))
    if len(distinct) <= MAX_ANNOTATIONS:
        return distinct
    shown, rest = distinct[: MAX_ANNOTATIONS - 1], distinct[MAX_ANNOTATIONS - 1 :]
    found = filter(None, map(_ANNOTATED.match, rest))
    places = [unquote(f"{at['file']}:{at['line']}: {at['title']}" if at["file"] else at["title"]) for at in found]
    opening = f"GitHub shows only {MAX_ANNOTATIONS} annotations a step. The log has these in full:"
    return [*shown, annotation("", f"{len(rest)} more failures", "\n".join([opening, *places]))]


def annotate(lines: Iterable[str], options: Namespace) -> None:
    if in_github_actions() if options.github is None else options.github:
        for line in within_limit(lines):
            print(line, file=sys.stderr if options.json else sys.stdout)


def annotate_error(error: AsymptotixError, options: Namespace) -> None:
    annotate(error_annotations(str(error)), options)
