"""Writing a report's files. All are built in a scratch folder first, so a failed run leaves the last report whole."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from asymptotix.derivation.runner import Run
from asymptotix.errors import InputError
from asymptotix.output.report.data import report_data
from asymptotix.output.report.document import Report
from asymptotix.output.report.figures import FILES, drawings
from asymptotix.support.files import Interrupts, clear_abandoned, locked, scratch_folder, to_json

TEX_ADVICE = (
    "pdflatex was not found, so no PDF was made. To get it: apt-get install texlive-latex-base (Debian, Ubuntu), "
    "brew install --cask basictex (macOS), or MiKTeX (Windows)."
)
_TEX_SECONDS = 120


@contextmanager
def scratch_in(folder: Path) -> Iterator[tuple[Path, Interrupts]]:
    """A scratch folder inside the output folder, which is thereby shown to be writable."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        clear_abandoned(folder)
        with Interrupts() as interrupts, scratch_folder(folder) as scratch:
            yield scratch, interrupts
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror or error}") from None


def _typeset(scratch: Path, name: str, interrupts: Interrupts) -> str:
    options = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    for draft in (["-draftmode"], []):  # the first pass settles references and the widths of tables
        with subprocess.Popen(
            ["pdflatex", *draft, *options, f"./{name}.tex"], cwd=scratch, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
        ) as tex:  # fmt: skip
            try:
                with interrupts.allowed():
                    log = tex.communicate(timeout=_TEX_SECONDS)[0]
            except subprocess.TimeoutExpired:
                raise InputError(f"pdflatex did not finish {name}.tex in {_TEX_SECONDS} s") from None
            finally:
                tex.kill()
                tex.wait()
        if tex.returncode:
            _, is_marked, error = log.partition("\n!")
            complaint = error.strip()[:600] if is_marked else log.strip()[-600:]
            cause = signal.strsignal(-tex.returncode) if tex.returncode < 0 else complaint
            raise InputError(f"pdflatex failed on {name}.tex: {cause}")
    return f"{name}.pdf"


def write_report(run: Run, folder: Path) -> list[Path]:
    """Write NAME.tex, .json and .html, the figures, and NAME.pdf if TeX is installed. Returns the main files."""
    name, report = run.derivation.name, Report(run)
    figures = drawings(run, report.panels)
    texts = {"tex": report.tex(), "json": to_json(report_data(run)), "html": report.html(figures["svg"])}
    main = [f"{name}.{suffix}" for suffix in texts]
    contents = {f"{name}-figures/{figure}.pdf": content for figure, content in figures["pdf"].items()}
    contents |= {file: text.encode(errors="replace") for file, text in zip(main, texts.values(), strict=True)}
    with scratch_in(folder) as (scratch, interrupts), ExitStack() as stack:
        (scratch / f"{name}-figures").mkdir()
        for file, content in contents.items():
            (scratch / file).write_bytes(content)
        typeset = [_typeset(scratch, name, interrupts)] if shutil.which("pdflatex") else []
        with interrupts.allowed():
            stack.enter_context(locked(folder))  # so that two runs do not mix their files
        _install(scratch, folder, name, [*contents, *typeset])
    return [folder / file for file in (*main, *typeset)]


def _install(scratch: Path, folder: Path, name: str, files: list[str]) -> None:
    if blocked := [folder / file for file in files if (folder / file).is_dir()]:
        raise InputError(f"cannot write {blocked[0]}: it is a folder")
    tex, figures = folder / f"{name}.tex", folder / f"{name}-figures"
    figures.mkdir(exist_ok=True)
    outdated = [path for path in figures.iterdir() if re.fullmatch(FILES, path.name)]
    if not tex.is_file() or tex.read_bytes() != (scratch / tex.name).read_bytes():
        outdated.append(folder / f"{name}.pdf")  # it would contradict the new report

    stale = set(outdated) - {folder / file for file in files}
    old = {
        path: shutil.copy2(path, scratch / f".old-{number}")
        for number, path in enumerate([*stale, *(folder / file for file in files)])
        if path.is_file()
    }

    def move() -> None:
        for file in files:
            if (scratch / file).exists():
                os.replace(scratch / file, folder / file)
        for path in stale:
            path.unlink(missing_ok=True)

    try:
        move()
    except KeyboardInterrupt:  # from a program's own handler: finish, so that the files agree with one another
        move()
        raise
    except OSError:  # no room for a new name, or a file that a viewer holds open: go back to the last report
        moved = {folder / file for file in files if not (scratch / file).exists()}
        for path in moved - old.keys():
            path.unlink()
        for path in old.keys() & (moved | stale):
            os.replace(old[path], path)
        raise
