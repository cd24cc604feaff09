"""Writing a report's files. All are built in a scratch folder first, so a failed run leaves the last report whole."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.files import to_json
from asymptotix.lemmas.runner import Run
from asymptotix.report.data import report_data
from asymptotix.report.document import document
from asymptotix.report.figures import draw_comparison, draw_graph, figure_name

TEX_ADVICE = (
    "pdflatex was not found, so no PDF was made. To get it: apt-get install texlive-latex-base (Debian, Ubuntu), "
    "brew install --cask basictex (macOS), or MiKTeX (Windows)."
)
_TEX_SECONDS = 120


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A scratch folder inside the output folder, which is thereby shown to be writable."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".asymptotix-") as scratch:
            yield Path(scratch)
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror or error}") from None


def _typeset(scratch: Path, name: str) -> None:
    options = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    for draft in (["-draftmode"], []):  # the first pass settles references and the widths of tables
        try:
            subprocess.run(
                ["pdflatex", *draft, *options, f"./{name}.tex"], cwd=scratch, stdin=subprocess.DEVNULL,
                capture_output=True, text=True, errors="replace", timeout=_TEX_SECONDS, check=True,
            )  # fmt: skip
        except subprocess.TimeoutExpired:
            raise InputError(f"pdflatex did not finish {name}.tex in {_TEX_SECONDS} s") from None
        except subprocess.CalledProcessError as error:
            complaint = error.stdout.split("\n!", 1)[-1].strip()[:600]
            raise InputError(f"pdflatex failed on {name}.tex: {complaint}") from None


def write_report(run: Run, folder: Path) -> list[Path]:
    """Write NAME.tex, NAME.json, the figures, and NAME.pdf if TeX is installed. Returns the main files."""
    name = run.derivation.name
    figures = f"{name}-figures"
    with scratch_in(folder) as scratch:
        (scratch / figures).mkdir()
        draw_graph(run, scratch / figures / "graph.pdf")
        for place, checked in enumerate(run.lemmas.values(), 1):
            if checked.comparison and checked.comparison.variable:
                draw_comparison(checked.comparison, scratch / figures / figure_name(place))
        texts = {f"{name}.tex": document(run), f"{name}.json": to_json(report_data(run))}
        for file, text in texts.items():
            (scratch / file).write_text(text, encoding="utf-8", newline="\n")
        main = list(texts)
        if shutil.which("pdflatex"):
            _typeset(scratch, name)
            main.append(f"{name}.pdf")
        _install(scratch, folder, name, main)
    return [folder / file for file in main]


def _install(scratch: Path, folder: Path, name: str, main: list[str]) -> None:
    if blocked := [folder / file for file in main if (folder / file).is_dir()]:
        raise InputError(f"cannot write {blocked[0]}: it is a folder")
    tex, figures = folder / f"{name}.tex", folder / f"{name}-figures"
    unchanged = tex.is_file() and tex.read_bytes() == (scratch / tex.name).read_bytes()
    figures.mkdir(exist_ok=True)
    drawn = [path.relative_to(scratch) for path in (scratch / figures.name).iterdir()]
    for file in (*drawn, *map(Path, main)):
        os.replace(scratch / file, folder / file)
    for old in figures.glob(figure_name("[0-9]*")):
        if old.relative_to(folder) not in drawn:
            old.unlink()
    if f"{name}.pdf" not in main and not unchanged:  # an old PDF would contradict the new report
        (folder / f"{name}.pdf").unlink(missing_ok=True)
