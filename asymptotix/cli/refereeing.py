"""The command `referee`."""

import math
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from rich import progress as bars
from rich.console import Console

from asymptotix.cli.watching import sources_of, wait_for_change
from asymptotix.errors import InputError
from asymptotix.output.review.text import change_lines, pin_lines, printable, review_lines, summary
from asymptotix.output.review.writing import require_room, write_review
from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.manuscript.archives import archive_at
from asymptotix.refereeing.pinning import pins_for
from asymptotix.refereeing.referee import STEP_TIMEOUT, Progress
from asymptotix.refereeing.referee import referee as review_of
from asymptotix.refereeing.review import Finding, Review, Step
from asymptotix.support.files import to_json


def _say(lines: Iterable[str], stream: TextIO) -> None:
    print(printable(lines), file=stream, flush=True)


@contextmanager
def _showing_progress(*, names_suspects: bool) -> Iterator[Progress]:
    console, judged, named = Console(stderr=True), set[str](), set[str]()
    columns = "reviewing", bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn()

    def on_judged(step: Step, count: int) -> None:
        judged.add(step.id)
        bar.update(task, completed=len(judged), total=count)
        if names_suspects and step.finding is Finding.SUSPECT and step.id not in named:
            named.add(step.id)
            _say([f"found {step}"], sys.stderr)

    with bars.Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=None)
        yield on_judged


def _review(options: Namespace, *, is_first: bool) -> Review:
    with _showing_progress(names_suspects=is_first) as progress:
        return review_of(
            options.paper, timeout=options.timeout, jobs=options.jobs, cache=options.cache, progress=progress
        )


def _write(review: Review, options: Namespace) -> None:
    if options.out:
        _say([f"wrote {', '.join(map(str, write_review(review, options.out)))}"], sys.stderr)


def _print_patch(review: Review, options: Namespace) -> None:
    pins = pins_for(review, timeout=options.timeout, jobs=options.jobs, cache=options.cache)
    sys.stdout.buffer.write(pins.patch)  # in the encodings of the paper's files
    _say([summary(review), *pin_lines(pins)], sys.stderr)


def _watch(review: Review, options: Namespace, since: int) -> NoReturn:
    files = sources_of(review.document)
    while True:
        _say(["waiting for a change; Ctrl-C ends"], sys.stderr)
        wait_for_change(files, since)
        since = time.time_ns()
        try:
            before, review = review, _review(options, is_first=False)
            files = sources_of(review.document)
            _say(change_lines(before, review), sys.stdout)
            _write(review, options)
        except InputError as error:
            _say(f"asymptotix: {error}".splitlines(), sys.stderr)
            with suppress(InputError):  # the error may be in a file that is new
                files |= sources_of(load(options.paper))


def referee(options: Namespace) -> bool:
    options.timeout = STEP_TIMEOUT if options.timeout is None else options.timeout
    if not 0 < options.timeout < math.inf:
        raise InputError("--timeout must be a positive number of seconds")
    if options.watch and options.json:
        raise InputError("--watch prints what changed, so it takes no --json; with --out it keeps a file up to date")
    if options.watch and options.marks:
        raise InputError("--marks prints one patch, so it takes no --watch")
    if options.marks and os.path.isfile(options.paper) and archive_at(options.paper):
        raise InputError(f"a patch cannot be applied to the archive {options.paper}; unpack it, and give its folder")
    if options.out:
        require_room(options.out)  # before the long part
    started = time.time_ns()
    review = _review(options, is_first=True)
    try:
        if options.json:
            print(to_json(review.data()), end="")
        elif options.marks:
            _print_patch(review, options)
        else:
            _say(review_lines(review, is_brief=not options.all), sys.stdout)
    finally:  # even if the reader has closed the pipe
        _write(review, options)
    if options.watch:
        _watch(review, options, started)
    return bool(review.suspects)
