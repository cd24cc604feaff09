"""Reviews of the model-written papers in `tests/papers`, in seconds on the clock.

Run with `python benchmarks/unmarked.py [FOLDER...]`. It fails if a step is suspect, if one of a first-order method
is not proved, or if any other paper has fewer than nine steps in ten proved. The tests review some of them.
"""

import sys
import time
from pathlib import Path

import asymptotix as ax

PAPERS = Path(__file__).parents[1] / "tests" / "papers"


def review(paper: Path) -> bool:
    started = time.perf_counter()
    findings = [step.finding for step in ax.referee(paper, jobs=1).steps if step.finding != "given"]
    proved, least = findings.count("proved"), 1 if paper.parent.name == "first_order" else 0.9
    print(f"{paper.stem:16} {proved:2} of {len(findings):2} steps proved in {time.perf_counter() - started:.1f} s")
    return proved >= least * len(findings) and "suspect" not in findings


if __name__ == "__main__":
    papers = [paper for folder in sys.argv[1:] or ["*"] for paper in sorted(PAPERS.glob(f"{folder}/*.tex"))]
    results = [review(paper) for paper in papers]
    sys.exit(not papers or not all(results))
