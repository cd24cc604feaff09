"""The command line: its arguments, and its exit statuses. Each command has a module beside this one."""

from __future__ import annotations

import argparse
import errno
import gc
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from asymptotix.cli import regret as regret_command
from asymptotix.errors import AsymptotixError, InputError, InternalError

TYPE_CHECKING = False  # importing `typing` would be a tenth of the start-up
if TYPE_CHECKING:
    from typing import Any, NoReturn, TextIO

    from asymptotix.derivation.derivation import Derivation

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # modules and papers are many objects that stay, and each collection walks them
_EXITS = "Exit status: 0 if all is as expected, 1 if not, 2 for bad input, 3 for a fault in asymptotix."
_REVIEW_EXITS = "Exit status: 0 if no step is suspect, 1 if one is, 2 for bad input, 3 for a fault in asymptotix."
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MODULES = {"referee": "refereeing", "check": "checking", "expand": "single", "verify": "single", "init": "starting"}


class _Version(argparse.Action):
    """Looks the version up only when asked, since that takes as long as the rest of start-up."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version

        print(f"asymptotix {version('asymptotix')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "asymptotix", description="Derive and check the calculations in papers.", epilog=_EXITS
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, exits: str = _EXITS) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose[0].upper() + purpose[1:] + ".", epilog=exits)

    referee = command("referee", "review every displayed step of a paper, which needs no marks", _REVIEW_EXITS)
    referee.add_argument("paper", type=Path, metavar="PAPER", help="a main .tex file, a folder, a .zip or a .tar.gz")
    printed = referee.add_mutually_exclusive_group()
    printed.add_argument("--all", action="store_true", help="list every step, and all that could not be followed")
    printed.add_argument("--json", action="store_true", help="print the steps as JSON, with their certificates")
    printed.add_argument("--marks", action="store_true", help="print a patch that pins the proved steps, for check")
    referee.add_argument("--out", type=Path, metavar="DIR", help="write a page, the JSON, and the suspects in LaTeX")
    referee.add_argument("--watch", action="store_true", help="review again after each save, and print what changed")
    referee.add_argument("--timeout", type=float, metavar="SECONDS", help="a guard on each search; default: 10")
    report = command("report", "check derivations and write their reports")
    report.add_argument("--out", type=Path, default=Path("reports"), metavar="DIR", help="default: reports")
    check = command("check", "prove or refute statements, or check papers, claim files and derivations")
    check.add_argument("targets", nargs="+", metavar="TARGET", help="a statement, a .tex, .toml or .py file, or a name")
    check.add_argument("--unmarked", action="store_true", help="only list a paper's unmarked formulas, as they read")
    check.add_argument("--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML")
    check.add_argument(
        "--github",
        action=argparse.BooleanOptionalAction,
        help="print GitHub annotations for failures; default: only in GitHub Actions",
    )
    check.add_argument("--json", action="store_true", help="print the verdicts as JSON, with their certificates")
    check.add_argument("--certificate", type=Path, metavar="FILE", help="save the certificate of a single statement")
    check.add_argument(
        "--hint", dest="hints", action="append", metavar="H", help="such as 'split x < 1'; may be repeated"
    )
    check.add_argument("--let", action="append", metavar="D", help="declarations, such as 'random X; function f(x)'")
    check.add_argument("--proof", action="append", metavar="P", help="an outline, with its steps separated by ';'")
    check.add_argument(
        "--depends-on",
        action="append",
        metavar="S",
        help="the symbols on which the constant of an order may depend, such as 'd, p'; '' for none",
    )
    expand = command("expand", "print an asymptotic expansion")
    expand.add_argument("expr", metavar="EXPR")
    extent = expand.add_mutually_exclusive_group(required=True)
    extent.add_argument("--order", metavar="R", help="the order of the remainder, such as x**-5")
    extent.add_argument("--terms", type=int, metavar="N", help="the number of nonzero terms")
    expand.add_argument("--method", default="", metavar="M", help="use only this method, such as mellin or laplace")
    expand.add_argument("--bound", metavar="START", help="print a proved inequality for the error, from START on")
    expand.add_argument("--plot", metavar="FILE", help="plot the error beside the remainder, as PDF, PNG or SVG")
    expand.add_argument("--latex", action="store_true", help="print LaTeX")
    expand.add_argument("--explain", action="store_true", help="print the proof too")
    for symbolic in (check, expand):
        symbolic.add_argument(
            "--where", action="append", metavar="W", help="conditions, such as 'x > 0, n in Integers'; may be repeated"
        )
        symbolic.add_argument(
            "--limit", required=symbolic is expand, metavar="L", help="such as 'n -> oo' or 'x -> 0+'"
        )
    check.add_argument("--timeout", type=float, metavar="SECONDS", help="for each claim; default: 30, or its file's")
    expand.add_argument("--timeout", type=float, default=30.0, metavar="SECONDS", help="default: 30")
    verify = command("verify", "replay certificates, with no search")
    verify.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a certificate, or the JSON of a report or a review"
    )
    graph = command("graph", "show how the lemmas of derivations depend on one another")
    graph.add_argument("--out", type=Path, metavar="FILE", help="draw one derivation's graph as .pdf, .svg or .png")
    formulas = command("formulas", "write the exported results of derivations as Python modules")
    formulas.add_argument("--out", type=Path, required=True, metavar="DIR")
    formulas.add_argument("--check", action="store_true", help="write nothing, and fail if a module is out of date")
    macros = command("macros", "write the exported results of derivations as LaTeX macros")
    macros.add_argument("--out", type=Path, required=True, metavar="FILE")
    macros.add_argument("--check", action="store_true", help="write nothing, and fail if the file is out of date")
    regret_command.add_arguments(command("regret", "compute the minimax regret of logistic regression"))
    init = command("init", "start a project with a marked paper, a claim file and a CI workflow")
    init.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this folder")
    for whole in (report, graph, formulas, macros, check, referee):
        whole.add_argument("--jobs", type=int, metavar="N", help="claims checked at once; default: one for each core")
        whole.add_argument("--no-cache", dest="cache", action="store_false", help="search again for every proof")
    for whole in (report, graph, formulas, macros):
        purpose = "a .tex, .toml or .py file, or a name; default: those in ./derivations, or else the built-in ones"
        whole.add_argument("targets", nargs="*", metavar="NAME", help=purpose)
    return parser


def _command(options: argparse.Namespace) -> Callable[[argparse.Namespace], bool]:
    if options.command == "regret":
        return regret_command.run
    if options.command != "init" and not getattr(options, "unmarked", False):
        from asymptotix.runtime.client import warm_up

        warm_up()
    module = import_module(f"{__name__}.{_MODULES.get(options.command, 'derivations')}")
    return getattr(module, options.command)


def _run(arguments: Sequence[str], derivation: Derivation | None = None) -> int:
    if sys.stderr is None:  # closed, and `print` would then put messages among the results
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        return _ending(2, "cannot write the output: it is closed")
    try:
        try:
            return _status(arguments, derivation)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _ending(130, "interrupted")
    except OSError as error:
        if not isinstance(error, BrokenPipeError) and error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return _fault()
        _silence(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return _ending(141, "cannot write the output: the program that reads it has closed the pipe")
        return _ending(2, f"cannot write {error.filename or 'the output'}: {error.strerror}")
    except Exception:
        return _fault()


def _status(arguments: Sequence[str], derivation: Derivation | None) -> int:
    # A formula such as "-x<=0" would be taken for an option, unless it starts with a space.
    padded = [f" {a}" if a.startswith("-") and not a.startswith("--") and a != "-h" else a for a in arguments]
    options = _parser().parse_args(padded)
    options.derivation = derivation
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        is_json = getattr(options, "json", False)
        sys.stdout.reconfigure(encoding="utf-8" if is_json else None, errors="backslashreplace")
    try:
        return int(_command(options)(options))
    except AsymptotixError as error:
        status = _ending(2 if isinstance(error, InputError) else 3 if isinstance(error, InternalError) else 1, error)
        if options.command == "check":
            from asymptotix.output.ci import annotate_error

            annotate_error(error, options)
        return status


def _ending(status: int, message: object, *, before: str = "") -> int:
    """The status stands, even if the message cannot be written. A paper's names must not steer the terminal."""
    text = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], f"{before}asymptotix: {message}")
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    return status


def _silence(stream: TextIO) -> None:
    """Or the exit would try to print again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _fault() -> int:
    """Python's own exit status would be 1, which means that a claim is not as expected."""
    from traceback import format_exc

    return _ending(3, "this is a fault in asymptotix, and says nothing about the claims", before=format_exc())


def main(arguments: Sequence[str] | None = None) -> int:
    return _run(sys.argv[1:] if arguments is None else arguments)


def run_script(derivation: Derivation) -> NoReturn:
    """End a script by writing its report, in `reports` beside its folder if that is `derivations`, or else here."""
    folder = Path(sys.argv[0]).resolve().parent
    out = os.path.relpath(folder.parent / "reports") if folder.name == "derivations" else "reports"
    sys.exit(_run(["report", "--out", out, *sys.argv[1:]], derivation))
