"""Files of claims as pytest's collectors, and claims as its tests."""

import copy
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import networkx as nx
import pytest

from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.graph import graph_of
from asymptotix.derivation.loading import load
from asymptotix.derivation.runner import Run, check_derivation
from asymptotix.derivation.stating import check_graph, placing_errors
from asymptotix.errors import AsymptotixError
from asymptotix.output import ci
from asymptotix.output.findings import finding_of


class _Selection:
    """Checks, all at once, those of a derivation's claims that pytest has selected, and what they rest on."""

    def __init__(self, derivation: Derivation, session: pytest.Session) -> None:
        self.derivation, self.session = derivation, session

    @cached_property
    def outcome(self) -> Run | AsymptotixError:
        graph, config = graph_of(self.derivation), self.session.config
        chosen = [item.lemma_id for item in self.session.items if isinstance(item, Claim) and item.selection is self]
        needed = {id for layer in nx.bfs_layers(graph.reverse(copy=False), chosen) for id in layer}
        part = copy.copy(self.derivation)
        part.lemmas = {id: lemma for id, lemma in self.derivation.lemmas.items() if id in needed}
        try:
            with placing_errors(part):
                jobs, cache = config.getoption("asymptotix_jobs"), not config.getoption("asymptotix_no_cache")
                return check_derivation(part, jobs=jobs, cache=cache)
        except AsymptotixError as error:
            return error


class ClaimFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        """A file that cannot be read is one failing test, so that the project's other tests still run."""
        try:
            derivations = load(
                self.path.relative_to(here) if self.path.is_relative_to(here := os.getcwd()) else self.path
            )
            for derivation in derivations:
                check_graph(derivation)
        except AsymptotixError as error:
            yield Unreadable.from_parent(self, name="reading", error=error)
            return
        for derivation in derivations:
            selection, prefix = _Selection(derivation, self.session), f"{derivation.name}/" * (len(derivations) > 1)
            for id in derivation.lemmas:
                yield Claim.from_parent(self, name=prefix + id, id=id, selection=selection)


class _Test(pytest.Item):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.add_marker("asymptotix")

    def fail(self, message: str, annotations: list[str]) -> None:
        if ci.in_github_actions():
            self.user_properties += [("asymptotix-annotation", line) for line in annotations]
        pytest.fail(message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int | None, str]:
        return self.path, 0, self.name


class Unreadable(_Test):
    def __init__(self, *, error: AsymptotixError, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.error = error

    def runtest(self) -> None:
        self.fail(str(self.error), ci.error_annotations(str(self.error)))


class Claim(_Test):
    def __init__(self, *, id: str, selection: _Selection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.lemma_id, self.selection = id, selection
        file, _, line = selection.derivation.lemmas[id].location.rpartition(":")
        self._place = (Path(os.path.abspath(file)), int(line) - 1) if file else (self.path, 0)

    def runtest(self) -> None:
        outcome = self.selection.outcome
        if isinstance(outcome, AsymptotixError):
            self.fail(str(outcome), ci.error_annotations(str(outcome)))
            return
        finding = finding_of(outcome.lemmas[self.lemma_id], outcome)
        self.add_report_section("call", "reading", f"{finding.status}: {finding.statement}" * (not finding.surprise))
        if finding.surprise:
            self.fail(finding.failure, [ci.failure_annotation(finding)])

    def reportinfo(self) -> tuple[Path, int | None, str]:
        return *self._place, f"claim {self.name}"
