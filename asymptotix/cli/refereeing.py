"""The command `referee`."""

import math
import os
import sys
import time
import traceback
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from rich import progress as bars
from rich.console import Console

from asymptotix.cli.watching import Superseded, Watcher, sources_of
from asymptotix.errors import InputError
from asymptotix.output.review.text import change_lines, is_new_to, pin_lines, printable, review_lines, summary
from asymptotix.output.review.writing import require_room, write_review
from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.manuscript.archives import archive_at
from asymptotix.refereeing.pinning import pins_for
from asymptotix.refereeing.referee import STEP_TIMEOUT, Progress, Referee
from asymptotix.refereeing.review import Finding, Review, Step
from asymptotix.support.files import to_json

_PATIENT_SECONDS = 1  # after which the review of an edit tells what it has found so far
_FAULT = "this review met a fault in asymptotix, which says nothing about the paper"


def _say(lines: Iterable[str], stream: TextIO) -> None:
    print(printable(lines), file=stream, flush=True)


@contextmanager
def _showing_progress(is_news: Callable[[Step], bool], patience: float = 0) -> Iterator[Progress]:
    """News waits for `patience` seconds from the start, since a quick review will soon print it in full."""
    console, judged, named, news = Console(stderr=True), set[str](), set[str](), list[str]()
    due = time.monotonic() + patience
    columns = "reviewing", bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn()

    def on_judged(step: Step, count: int) -> None:
        judged.add(step.id)
        bar.update(task, completed=len(judged), total=count)
        if is_news(step) and step.id not in named:
            named.add(step.id)
            news.append(f"found {step}")
        if news and time.monotonic() >= due:
            _say(news, sys.stderr)
            news.clear()

    with bars.Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=None)
        yield on_judged


def _write(review: Review, options: Namespace) -> None:
    if options.out:
        _say([f"wrote {', '.join(map(str, write_review(review, options.out)))}"], sys.stderr)


def _print_patch(review: Review, options: Namespace) -> None:
    pins = pins_for(review, timeout=options.timeout, jobs=options.jobs, cache=options.cache)
    sys.stdout.buffer.write(pins.patch)  # in the encodings of the paper's files
    _say([summary(review), *pin_lines(pins)], sys.stderr)


def _own_up(review: Review, options: Namespace) -> None:
    if review.faults:
        first = review.faults[0]
        _say([f"asymptotix: {_FAULT}, first at {first.place}; --all shows the details to report"], sys.stderr)
        if options.all:
            _say(first.details.splitlines(), sys.stderr)


def _report(review: Review, options: Namespace) -> None:
    _own_up(review, options)
    try:
        if options.json:
            print(to_json(review.data()), end="")
        elif options.marks:
            _print_patch(review, options)
        else:
            _say(review_lines(review, is_brief=not options.all), sys.stdout)
    finally:  # even if the reader has closed the pipe
        _write(review, options)


def _review_of_edit(reviewer: Referee, before: Review, options: Namespace, watcher: Watcher) -> Review | None:
    """None if the paper was saved again meanwhile, or cannot be read as it stands."""
    try:
        with _showing_progress(is_new_to(before), _PATIENT_SECONDS) as show:

            def progress(step: Step, count: int) -> None:
                show(step, count)
                watcher.require_unchanged()

            return reviewer.review(options.paper, progress)
    except Superseded:
        pass
    except InputError as error:
        _say(f"asymptotix: {error}".splitlines(), sys.stderr)
        with suppress(InputError):  # the error may be in a file that is new
            watcher.follow(watcher.files | sources_of(load(options.paper)))
    except Exception:  # the next save may well mend it
        _say([*traceback.format_exc().splitlines(), f"asymptotix: {_FAULT}; please report it"], sys.stderr)
    return None


def _watch(reviewer: Referee, review: Review, options: Namespace, watcher: Watcher) -> NoReturn:
    watcher.follow(sources_of(review.document))
    while True:
        if not watcher.sees_change():
            _say(["waiting for a change; Ctrl-C ends"], sys.stderr)
        watcher.wait_for_change()
        if (edited := _review_of_edit(reviewer, review, options, watcher)) is None:
            continue
        watcher.follow(sources_of(edited.document))
        _own_up(edited, options)
        _say(change_lines(review, edited), sys.stdout)
        review = edited
        try:
            _write(review, options)
        except InputError as error:
            _say([f"asymptotix: {error}"], sys.stderr)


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
    with Referee(timeout=options.timeout, jobs=options.jobs, cache=options.cache) as reviewer:
        watcher = Watcher()
        with _showing_progress(lambda step: step.finding is Finding.SUSPECT) as progress:
            review = reviewer.review(options.paper, progress)
        _report(review, options)
        if options.watch:
            _watch(reviewer, review, options, watcher)
    return bool(review.suspects)
