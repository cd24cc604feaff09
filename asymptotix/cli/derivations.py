"""The commands that check whole derivations, and write something from them."""

import sys
from argparse import Namespace
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.formula_export import module_source
from asymptotix.derivation.loading import find
from asymptotix.derivation.macro_export import macro_source
from asymptotix.derivation.runner import Run, check_derivation
from asymptotix.derivation.stating import placing_errors
from asymptotix.errors import InputError
from asymptotix.output.findings import passage_of, summary
from asymptotix.support.files import write_atomically

_QUIET_SECONDS = 10  # before a run with no terminal starts to print its progress


def _derivations(options: Namespace) -> list[Derivation]:
    return [options.derivation] if options.derivation else find(options.targets)


def checked(derivation: Derivation, options: Namespace) -> Run:
    console, total = Console(stderr=True), len(derivation.lemmas)
    columns = derivation.name, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=total)
        started: list[str] = []

        def on_start(id: str) -> None:
            progress.update(task, description=id, completed=len(started))
            started.append(id)
            if not console.is_terminal and (progress.tasks[0].elapsed or 0) > _QUIET_SECONDS:
                print(f"{derivation.name}: {len(started)}/{total} {id}", file=sys.stderr)

        with placing_errors(derivation):
            return check_derivation(derivation, on_start, jobs=options.jobs, cache=options.cache)


def report(options: Namespace) -> bool:
    from asymptotix.output.report.writing import TEX_ADVICE, scratch_in, write_report  # loads matplotlib

    derivations, surprised = _derivations(options), False
    with scratch_in(options.out):  # fail before the long part
        _protect_papers(derivations, options.out)
    for derivation in derivations:
        run = checked(derivation, options)
        written = write_report(run, options.out)
        print(f"{summary(run)}\nwrote {', '.join(map(str, written))}")
        if written[-1].suffix != ".pdf":
            print(TEX_ADVICE)
        surprised |= not run.is_as_expected
    return surprised


def _protect_papers(derivations: list[Derivation], folder: Path) -> None:
    """The report of paper.tex is paper.tex too, and so is that of paper.toml."""
    for path in (folder / f"{derivation.name}.tex" for derivation in derivations):
        if path.is_file() and b"asymptotix report" not in path.read_bytes().partition(b"\n")[0]:
            raise InputError(f"{path} is no report, and would be overwritten; choose another folder with --out")


def graph(options: Namespace) -> bool:
    derivations = _derivations(options)
    if options.out and (len(derivations) != 1 or options.out.suffix not in (".pdf", ".svg", ".png")):
        raise InputError("--out takes one derivation, and a file that ends in .pdf, .svg or .png")
    runs = [checked(derivation, options) for derivation in derivations]
    for run in runs:
        print(run.derivation.name)
        width = max(map(len, run.lemmas))
        for id, lemma in run.lemmas.items():
            uses = f"  uses {', '.join(lemma.uses)}" if lemma.uses else ""
            print(f"  {id:{width}}  {lemma.standing}{passage_of(lemma)}{uses}")
    if options.out:
        from asymptotix.output.report.figures import draw_graph  # loads matplotlib

        draw_graph(runs[0], options.out)
    return not all(run.is_as_expected for run in runs)


def formulas(options: Namespace) -> bool:
    failed = False
    for derivation in _derivations(options):
        run = checked(derivation, options)
        if not run.is_as_expected:
            print(summary(run))
            failed = True
        elif (source := module_source(run)) is None:
            print(f"{derivation.name} exports nothing")
        else:
            path = options.out / f"{derivation.name.replace('-', '_').replace('.', '_')}.py"
            failed |= not _bring_up_to_date(path, source, options)
    return failed


def macros(options: Namespace) -> bool:
    runs = [checked(derivation, options) for derivation in _derivations(options)]
    if surprising := [summary(run) for run in runs if not run.is_as_expected]:
        print("\n".join([*surprising, f"{options.out} is not written"]))
        return True
    return not _bring_up_to_date(options.out, macro_source(runs), options)


def _bring_up_to_date(path: Path, source: str, options: Namespace) -> bool:
    """Write a generated file, or with --check only compare it. False if it is left out of date."""
    if options.check:
        current = path.is_file() and path.read_bytes().splitlines() == source.encode().splitlines()
        print(f"{path} is {'up to date' if current else 'out of date'}")
        return current
    signature = f"Written by `asymptotix {options.command}`".encode()
    if path.exists() and not (path.is_file() and signature in path.read_bytes()[:500]):
        raise InputError(f"{path} exists and was not written by this command; choose another place")
    write_atomically(path, source, make_folder=True)
    print(f"wrote {path}")
    return True
