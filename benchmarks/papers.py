"""CPU time to read papers and claim files of growing size, and what the plugin adds to a pytest run with no claims.

python benchmarks/papers.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from asymptotix.derivation.loading import load

PROSE = "Let $x \\ge 0$ be \\emph{any} real number, as in Lemma~\\ref{a}, and recall the bound of \\cite{b}. " * 5
DISPLAY = "% asymptotix: where x > 0\n\\[ \\log\\left(1 + \\frac{x}{N}\\right) \\le \\int_0^x e^{-t/N} \\,dt \\]\n\n"
CLAIM = '[[claim]]\nid = "cN"\nstatement = "log(1 + x/N) <= Integral(exp(-t/N), (t, 0, x))"\nwhere = "x > 0"\n'


def reading_seconds(path: Path) -> float:
    start = time.process_time()
    load(path)
    return time.process_time() - start


def pytest_seconds(folder: Path, *options: str) -> float:
    before = os.times()
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", *options]
    subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "test_one.py").write_text("def test(): pass\n")
        runs = [[pytest_seconds(folder, *on) for on in ([], ["-p", "asymptotix.pytest_plugin"])] for _ in range(9)]
        without, with_plugin = map(statistics.median, zip(*runs, strict=True))
        print(f"pytest with no claims: {without:.2f} s without the plugin, {with_plugin:.2f} s with it")
        for file, unit in (("p.tex", f"{PROSE}\n{DISPLAY}"), ("c.toml", CLAIM)):
            for count in (200, 2000):
                size = (folder / file).write_text("".join(unit.replace("N", str(n + 1)) for n in range(count)))
                seconds = min(reading_seconds(folder / file) for _ in range(3))
                print(f"{file}: {count} claims in {size / 1000:.0f} kB are read in {seconds:.2f} s")


if __name__ == "__main__":
    main()
