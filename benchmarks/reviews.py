"""Times `referee`: a first review, reruns, an edit under `--watch`, and growth with the length of a paper.

Run with `python benchmarks/reviews.py [runs|growth ...] [--paper MAIN.tex] [--jobs N]`, on Linux. The paper is a
generated one of 100 displays, unless one is given; its folder is copied. Processor time includes the workers'.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from generated_papers import Shape, generated_paper

from asymptotix.refereeing.referee import Referee
from asymptotix.refereeing.review import Step
from asymptotix.runtime import client
from asymptotix.runtime.cache import VARIABLE

COMMAND = sys.executable, "-m", "asymptotix", "referee"
PROGRAM = "import sys, asymptotix as ax; print(ax.referee(sys.argv[1], jobs=int(sys.argv[2]), cache=True))"
END = r"\end{document}"
ADDED = r"\section{Added} Let $z > 0$. Then \[ z + \frac{49}{z} \ge 14. \]"


class Run(NamedTuple):
    clock: float
    processor: float
    megabytes: int  # the peak of any one process
    output: str

    def __str__(self) -> str:
        return f"{self.processor:6.1f} s of processor time, {self.clock:6.1f} s on the clock, {self.megabytes} MB"


def timed(*command: object) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 1) and output, f"{command} failed"
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, output)


def processor_time() -> float:
    """Of this process and its workers, living or not."""
    living = (worker.process.pid for worker in client._workers if worker.process.returncode is None)
    nanoseconds = sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) for pid in living)
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) + nanoseconds / 1e9


def findings(run: Run) -> list[str]:
    return [step["finding"] for step in json.loads(run.output)["steps"]]


def edit(main: Path, jobs: int) -> None:
    """What `--watch` does after a save."""
    reviewer, seen = Referee(jobs=jobs, cache=True), list[float]()
    before = reviewer.review(main)
    head, _, tail = main.read_bytes().rpartition(END.encode())
    main.write_bytes(head + f"\n{ADDED}\n{END}".encode() + tail)

    def progress(step: Step, count: int) -> None:
        if "49" in step.latex and "14" in step.latex and step.is_settled:
            seen.append(processor_time())

    started = processor_time()
    after = reviewer.review(main, progress)
    assert len(after.steps) == len(before.steps) + 1
    print(f"{'an edit: its finding':24}{seen[0] - started:6.1f} s of processor time")
    print(f"{'an edit: all confirmed':24}{processor_time() - started:6.1f} s of processor time")


def runs(options: argparse.Namespace, scratch: Path) -> None:
    folder = scratch / "paper"
    if options.paper:
        main = shutil.copytree(options.paper.parent, folder, ignore=shutil.ignore_patterns(".git")) / options.paper.name
    else:
        folder.mkdir()
        (main := folder / "paper.tex").write_text(generated_paper(100))
    first = timed(*COMMAND, main, "--json", "--jobs", options.jobs)
    print(dict(Counter(findings(first))), f"{'first review':24}{first}", sep="\n", flush=True)
    again = timed(*COMMAND, main, "--json", "--jobs", options.jobs)
    assert again.output == first.output, "the cache changed the output"
    print(f"{'rerun':24}{again}")
    print(f"{'rerun, from Python':24}{timed(sys.executable, '-c', PROGRAM, main, options.jobs)}")
    wholes = {} if options.paper else {"folder": folder, "archive": shutil.make_archive(str(folder), "gztar", folder)}
    for name, source in wholes.items():  # the folder of a given paper may hold several
        run = timed(*COMMAND, source, "--json", "--jobs", options.jobs)
        assert findings(run) == findings(first), f"the {name} has other findings"
        print(f"{f'then from the {name}':24}{run}", flush=True)
    edit(main, options.jobs)


def growth(options: argparse.Namespace, scratch: Path) -> None:
    for shape in options.shapes:
        for displays in options.displays:
            (paper := scratch / "long.tex").write_text(generated_paper(displays, shape, is_cheap=True))
            run = timed(*COMMAND, paper, "--no-cache", "--jobs", options.jobs)
            print(f"{shape:8}{displays:6} displays: {run}", flush=True)


if __name__ == "__main__":
    PARTS = {"runs": runs, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--paper", type=Path)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--shapes", type=Shape, nargs="+", default=list(Shape))
    parser.add_argument("--displays", type=int, nargs="+", default=[500, 5000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[VARIABLE] = str(Path(scratch, "cache"))
        for part in options.parts:
            PARTS[part](options, Path(scratch))
