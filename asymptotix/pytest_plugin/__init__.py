"""The pytest plugin: one test for each claim of a claim file, a marked paper or a derivation.

Every pytest run loads this module, so the rest of asymptotix is imported only once such a file is found.
"""

from pathlib import Path

import pytest

from asymptotix.derivation.discovery import Papers, is_claim_file, is_derivation_script

_PAPERS = pytest.StashKey[dict[Path, Papers]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("asymptotix")
    group.addoption("--asymptotix-jobs", type=int, metavar="N", help="claims checked at once; default: one a core")
    group.addoption("--asymptotix-no-cache", action="store_true", help="search again for every proof")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "asymptotix: a claim that asymptotix checks")


def _is_marked_paper(path: Path, config: pytest.Config) -> bool:
    """A file that the project's folder does not hold is judged with those in its own."""
    if path.suffix.lower() != ".tex":
        return False
    surveys = config.stash.setdefault(_PAPERS, {})
    for top in (config.rootpath, path.parent):
        if top not in surveys and path.is_relative_to(top):
            surveys[top] = Papers(top)
        if top in surveys and path.resolve() in surveys[top].files:
            return path.resolve() in surveys[top].marked
    return False


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_named = parent.session.isinitpath(file_path)
    is_script = is_derivation_script(file_path, is_named=is_named)
    if not (is_script or is_claim_file(file_path, is_named=is_named) or _is_marked_paper(file_path, parent.config)):
        return None
    from asymptotix.pytest_plugin.collection import ClaimFile

    return ClaimFile.from_parent(parent, path=file_path)


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    """The annotations travel in the reports, so that they arrive from other processes too."""
    reports = terminalreporter.getreports("failed") + terminalreporter.getreports("error")
    properties = (pair for report in reports for pair in getattr(report, "user_properties", ()))
    if annotations := [str(value) for name, value in properties if name == "asymptotix-annotation"]:
        from asymptotix.output.ci import within_limit

        for line in within_limit(annotations):
            terminalreporter.write_line(line)
