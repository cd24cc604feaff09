"""`asymptotix regret`. This module holds only the arguments, so that `--help` stays fast."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("design", nargs="?", type=Path, metavar="FILE", help="a CSV or .npy file with one row a round")
    add("--radius", action="append", metavar="R,...", help="such as 5, inf, T, sqrt(T) or 2*T^0.75; default: inf")
    add = parser.add_argument_group("a design in a file").add_argument
    add("--columns", metavar="C,...", help="the columns to use, by name or by number from 1; default: all")
    add("--header", choices=("yes", "no"), help="whether the table starts with names, where that is not clear")
    add = parser.add_argument_group("a sweep over random designs on the unit sphere").add_argument
    add("--rounds", action="append", metavar="T,...", help="the numbers of rows")
    add("--dimension", action="append", metavar="D,...", help="the numbers of columns")
    add("--designs", type=int, default=1, metavar="N", help="how many seeds to run, from --seed up; default: 1")
    add = parser.add_argument_group("computing").add_argument
    add("--method", choices=("auto", "exact", "estimate"), default="auto", help="default: exact if that takes seconds")
    add("--rtol", type=float, default=0.01, metavar="E", help="an estimate's relative standard error; default: 0.01")
    add("--seed", type=int, default=0, metavar="N", help="default: 0")
    add("--budget", type=float, default=3600.0, metavar="SECONDS", help="of one core, for each point; default: 3600")
    add("--workers", type=int, metavar="N", help="threads; default: one for each core")
    add("--scheduler", metavar="ADDRESS", help="run on this dask.distributed cluster")
    output = parser.add_argument_group("output")
    output.add_argument("--out", type=Path, metavar="FILE", help="a .csv or .json file, from which a rerun resumes")
    output.add_argument("--plot", type=Path, metavar="FILE", help="a .pdf, .png or .svg file")
    printed = output.add_mutually_exclusive_group()
    for form in ("csv", "json"):
        printed.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=f"print {form.upper()}")


def run(options: Namespace) -> bool:
    """Returns whether some point was left without an answer."""
    from asymptotix.cli.regret.sweep import sweep  # loads NumPy and numba

    return sweep(options)
