"""Turning the options into points, computing those that are missing, and showing them."""

import hashlib
import math
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import product
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

from asymptotix import regret
from asymptotix.cli.regret.design_file import read_design
from asymptotix.cli.regret.records import Answer, Point, Records, as_text
from asymptotix.errors import InputError, NoAnswer
from asymptotix.regret.design import as_design, as_radius, check_size
from asymptotix.regret.workers import ClusterLost, connect
from asymptotix.support.arrays import Floats, as_integer, as_positive

MAX_POINTS = 100_000
_QUIET_SECONDS = 5  # between lines of progress, where there is no terminal
_POWER_OF_T = re.compile(r"(?:(?P<factor>[^*]+?)\*?)?(?:(?P<root>sqrt\(T\))|T(?:(?:\^|\*\*)(?P<power>.+))?)")

Outcome = Any  # a Regret, or the error that refused it


def sweep(options: Namespace) -> bool:
    X = read_design(options.design, options.columns, options.header) if options.design else None
    curves = _points(options, X)
    points = list(dict.fromkeys(point for curve in curves.values() for point in curve))
    settings = {"method": options.method, "rtol": as_positive(options.rtol, "--rtol")}
    settings["budget"] = as_positive(options.budget, "--budget", infinite=True)
    if options.workers is not None:
        as_integer(options.workers, "--workers", 1)
    if options.plot and not (options.plot.suffix.lower() in (".pdf", ".png", ".svg") and options.plot.parent.is_dir()):
        raise InputError(f"--plot must be a .pdf, .png or .svg file in a folder that exists, unlike {options.plot}")
    records = Records(options.out)
    missing = [point for point in points if not _will_do(records.answers.get(point), options)]
    finished = set(points) - set(missing)
    if finished:
        print(f"{len(finished)} of {len(points)} points are already in {options.out}", file=sys.stderr)
    try:
        _compute(missing, partial(_solve, X, settings), options, records, finished, alone=len(points) == 1)
        if options.plot and finished:  # before the table, whose reader may close the pipe
            from asymptotix.cli.regret.plot import draw  # loads matplotlib

            draw(curves, {point: records.answers[point] for point in points if point in finished}, options.plot)
    finally:  # an interrupted sweep still shows what it has
        results = [(point, records.answers[point]) for point in points if point in finished]
        if results:
            print(as_text(results, options.form) if options.form else _table(results), end="")
    return len(results) < len(points)


def _points(options: Namespace, X: Floats | None) -> dict[str, list[Point]]:
    """The points for each radius, as it was typed."""
    first, designs = as_integer(options.seed, "--seed", 0), as_integer(options.designs, "--designs", 1, MAX_POINTS)
    if X is None:
        if not (options.rounds and options.dimension):
            raise InputError("give a design's file, or both --rounds and --dimension for random designs")
        if options.columns or options.header:
            raise InputError("--columns and --header are for a design's file")
        name, rounds, dimensions = (
            "sphere",
            _integers(options.rounds, "--rounds"),
            _integers(options.dimension, "--dimension"),
        )
        check_size(max(rounds), max(dimensions))
    elif options.rounds or options.dimension:
        raise InputError("--rounds and --dimension are for random designs, so they cannot go with a file")
    else:
        name, rounds, dimensions = (
            "file-" + hashlib.sha256((as_design(X, radius=0) + 0.0).tobytes()).hexdigest()[:16],
            [len(X)],
            [X.shape[1]],
        )
    radii = _words(options.radius or ["inf"])
    if (total := len(radii) * len(rounds) * len(dimensions) * designs) > MAX_POINTS:
        raise InputError(f"the sweep has {total:,} points, and the limit is {MAX_POINTS:,}")
    grid = list(product(dimensions, rounds, range(first, first + designs)))
    return {radius: [Point(name, T, d, _radius(radius, T), seed) for d, T, seed in grid] for radius in radii}


def _words(given: list[str]) -> list[str]:
    return [word.strip() for word in ",".join(given).split(",")]


def _integers(given: list[str], option: str) -> list[int]:
    try:
        return [as_integer(float(word), option, 1) for word in _words(given)]
    except ValueError:
        raise InputError(f"{option} takes whole numbers with commas between, not {','.join(given).strip()!r}") from None


def _radius(word: str, T: int) -> float:
    try:
        if match := _POWER_OF_T.fullmatch(word.replace(" ", "")):
            above, _, below = (match["power"] or ("0.5" if match["root"] else "1")).strip("()").partition("/")
            return as_radius(float(match["factor"] or 1) * T ** (float(above) / float(below or 1)))
        return as_radius(math.inf if word in ("oo", "∞") else float(word))
    except (ValueError, ArithmeticError):
        raise InputError(f"--radius takes numbers, inf, or powers of T such as 2*T^0.5, not {word!r}") from None


def _will_do(answer: Answer | None, options: Namespace) -> bool:
    if answer is None or options.method not in ("auto", answer.method):
        return False
    return answer.method == "exact" or answer.error <= options.rtol


def _solve(X: Floats | None, settings: dict[str, Any], point: Point, **execution: Any) -> Outcome:
    design = regret.random_design(point.T, point.d, point.seed) if X is None else X
    try:
        return regret.shtarkov(design, point.radius, seed=point.seed, **settings, **execution)
    except ClusterLost:
        raise
    except (InputError, NoAnswer) as refusal:
        return refusal


def _compute(
    points: list[Point],
    solve: Callable[..., Outcome],
    options: Namespace,
    records: Records,
    finished: set[Point],
    alone: bool,
) -> None:
    if not points:
        return
    notes: set[str] = set()
    with records, _progress(len(points)) as show, closing(_outcomes(points, solve, options, show)) as outcomes:
        for point, outcome in outcomes:
            place = "" if alone else f"T = {point.T}, d = {point.d}, radius = {point.radius:g}: "
            if isinstance(outcome, Exception):
                if alone:
                    raise outcome
                print(f"{place}{outcome}", file=sys.stderr)
                continue
            records.add(point, Answer(outcome.log_sum, outcome.error, outcome.method, outcome.samples))
            finished.add(point)
            # In a sweep the table says which points are estimates.
            if outcome.note and outcome.note not in notes and (alone or options.design):
                print(outcome.note, file=sys.stderr)
                notes.add(outcome.note)


def _outcomes(
    points: list[Point], solve: Callable[..., Outcome], options: Namespace, show: Callable[[float], None]
) -> Generator[tuple[Point, Outcome], None, None]:
    """A cluster takes whole points if there are enough to fill it, and otherwise the pieces of one point at a time."""

    def in_turn(client: Any) -> Iterator[tuple[Point, Outcome]]:
        for done, point in enumerate(points):
            report = partial(lambda done, share: show(done + share), done)
            yield point, solve(point, workers=options.workers, scheduler=client, progress=report)
            show(done + 1)

    if options.scheduler is None:
        yield from in_turn(None)
        return
    with connect(options.scheduler) as client:
        if len(points) < 2 * sum(client.nthreads().values()):
            yield from in_turn(client)
            return
        from distributed import as_completed

        futures = dict(zip(client.map(partial(solve, workers=1), points, pure=False), points, strict=True))
        for done, future in enumerate(as_completed(futures, loop=client.loop), 1):
            yield futures[future], future.result()
            show(done)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[float], None]]:
    console, last = Console(stderr=True), time.monotonic()
    columns = "regret", BarColumn(), TaskProgressColumn(), "{task.description}", TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=total)

        def show(done: float) -> None:
            nonlocal last
            bar.update(task, completed=done, description=f"{int(done)}/{total} points")
            if not console.is_terminal and time.monotonic() > last + _QUIET_SECONDS:
                print(f"regret: {done / total:.0%}, {int(done)}/{total} points", file=sys.stderr)
                last = time.monotonic()

        yield show


def _table(results: list[tuple[Point, Answer]]) -> str:
    rows = [("T", "d", "radius", "seed", "log S", "error", "method")]
    for point, answer in results:
        kind = "exact (the error is a bound)" if answer.method == "exact" else "estimate (one standard error)"
        value, error = regret.Regret(*answer).rounded()
        rows.append((str(point.T), str(point.d), f"{point.radius:g}", str(point.seed), value, error, kind))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)
