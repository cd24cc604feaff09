"""Runs one seeded campaign in this process, prints its counts, and exits with 1 if it found a fault."""

import argparse
import os
import resource
import sys
import tempfile
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

import z3

from asymptotix.trusted.kernel.theorems import RULES

from . import guards as guard_mutation
from . import matrices as matrix_claims
from . import mutation, typeset_marks
from . import vocabulary as constructs
from .campaign import FAMILIES, family_of, stock_of, trial
from .cases import FAULTS, in_this_process
from .forgeries import forgery
from .readers import readers, reading
from .symbols import decorated_pairs

_OF_CLAIMS = ("claims", "vocabulary", "matrices")
_MEMORY_BYTES = 2 << 30
_Z3_MILLISECONDS = 5_000  # a signal cannot stop Z3, which can run for minutes within its work limit


def claims(options):
    return (trial(family_of(seed), seed, options.seconds) for seed in options.seeds)


def vocabulary(options):
    return (
        trial(family_of(seed, constructs.FAMILIES), seed, options.seconds, constructs.FAMILIES)
        for seed in options.seeds
    )


def matrices(options):
    families = matrix_claims.FAMILIES
    return (trial(family_of(seed, families), seed, options.seconds, families) for seed in options.seeds)


def certificates(options):
    first = options.seeds[: 1 + options.count // 500]
    stock = stock_of(trial(family, seed, options.seconds) for family in FAMILIES for seed in first)
    return (forgery(seed, stock, options.seconds) for seed in options.seeds)


def texts(options):
    known = readers()
    with tempfile.TemporaryDirectory() as folder:
        yield from (reading(seed, known, Path(folder), 10 * options.seconds) for seed in options.seeds)


def marks(options):
    with tempfile.TemporaryDirectory() as folder:
        yield from (typeset_marks.trial(seed, folder) for seed in options.seeds)


def symbols(options):
    with tempfile.TemporaryDirectory() as folder:
        yield from decorated_pairs(options.seeds, Path(folder))


def mutants(options):
    return mutation.trials(options.files or mutation.MODULES, 10 * options.seconds)


def guards(options):
    return guard_mutation.trials(options.files or guard_mutation.PATHS, options.tests, 10 * options.seconds)


def main():
    kinds = (claims, vocabulary, matrices, certificates, texts, marks, symbols, mutants, guards)
    campaigns = {campaign.__name__: campaign for campaign in kinds}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soundness", description=__doc__)
    parser.add_argument("campaign", choices=campaigns)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seconds", type=float, default=0.2, help="processor time for one cheap claim")
    files = [*mutation.MODULES, *guard_mutation.PATHS]
    parser.add_argument("--files", nargs="*", choices=files, metavar="FILE", help="such as sums, or analysis.powers")
    parser.add_argument("--tests", nargs="*", help="the tests that are to notice a missing guard")
    options = parser.parse_args()
    options.seeds = range(options.first, options.first + options.count)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    sys.unraisablehook = lambda _: None  # Z3's finalisers complain when a time limit cuts into them
    for name in ("asymptotix.search.tasks", "sympy"):
        import_module(name)  # now, so that no time limit cuts an import short
    z3.set_param("timeout", _Z3_MILLISECONDS)
    counts, rules = defaultdict(Counter), set()
    with in_this_process():
        for seed, done in enumerate(campaigns[options.campaign](options), options.first):
            counts[done.family][done.outcome] += 1
            rules |= done.rules
            if done.outcome in FAULTS or (done.outcome == "late" and options.campaign not in _OF_CLAIMS):
                print(f"{done.outcome} at {seed}: {done.question[:300]!r} -> {done.answer[-400:]}", flush=True)
    total = sum(counts.values(), Counter())
    for name, count in [*sorted(counts.items()), ("all", total)]:
        print(f"{name:28}{count.total():7}  " + ", ".join(f"{n} {outcome}" for outcome, n in count.most_common()))
    if rules:
        print(f"{len(rules)} rules reached; not reached: {', '.join(sorted(set(RULES) - rules))}")
    print(f"{sum(os.times()[:4]):.0f} s of processor time")
    return int(any(total[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
