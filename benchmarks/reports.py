"""Times the main job as whole processes: each built-in report with an empty cache, its rerun, and its replay.

Run with `python benchmarks/reports.py`, on Linux. Times are on the clock, with processor time in brackets.
"""

import sys
import tempfile
from pathlib import Path

from reruns import COMMAND, timed

from asymptotix.derivation.loading import built_in

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, script in built_in().items():
            cache, other = (str(Path(folder, f"{name}-{number}")) for number in (1, 2))
            runs = {
                "report": timed(COMMAND, "report", name, "--out", folder, cache=other),
                "check": timed(COMMAND, "check", name, cache=cache),
                "again": timed(COMMAND, "check", name, cache=cache),
                "pytest": timed(
                    sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(script), cache=cache
                ),
                "verify": timed(COMMAND, "verify", str(Path(folder, f"{name}.json"))),
            }
            print(f"{name:16}", *(f"{job} {clock:5.1f} ({used:5.1f})" for job, (clock, used, _) in runs.items()))
