"""`asymptotix regret`: files as users save them, sweeps, resuming, and a real cluster on this machine."""

import csv
import json
import os
import re
import signal
import warnings
from pathlib import Path

import numpy as np
import pytest

from asymptotix import regret
from asymptotix.cli.regret import sweep
from asymptotix.cli.regret.design_file import read_design

X = np.array([[1, 0.5], [-0.25, 2], [3, -1.5]])
SWEEP = "regret", "--rounds", "6,40", "--dimension", "2", "--radius", "1,sqrt(T),inf", "--rtol", "0.05"


@pytest.mark.parametrize(
    "text",
    [
        "1,0.5\n-0.25,2\n3,-1.5",
        "\ufeffx1,x2\r\n1,0.5\r\n-0.25,2\r\n3,-1.5\r\n",
        "My design, run 3, of 2024\n\na,b\n1, 0.5\n-0.25, 2\n\n3, -1.5\n,\n",
        "Design\na;b\n1;0,5\n-0,25;2\n3;-1,5\n",
        "sep=;\n1;0.5;\n−0.25;2;\n3;−1.5;\n",
        "first feature\tsecond\n1\t.5\n-.25\t2\n3\t-1.5\n",
        "# from savetxt\n  1.0e+00   5.0e-01\n -2.5e-01   2.0e+00\n  3.0e+00  -1.5e+00\n",
        '"1","0,5"\r"-0,25","2"\r"3","-1,5"\r',
        ",0,1\n0,1,0.5\n1,-0.25,2\n2,3,-1.5\n",
        '"","V1","V2"\n"1",1,0.5\n"2",-0.25,2\n"3",3,-1.5\n',
        '"V1" "V2"\n"1" 1 0.5\n"2" -0.25 2\n"3" 3 -1.5\n',
    ],
)
def test_a_table_as_users_save_it(text, tmp_path):
    (path := tmp_path / "x.csv").write_bytes(text.encode())
    assert read_design(path).tolist() == X.tolist()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"a,b\n", "empty"),
        (b"a,b\n1,2\n3,nan\n", "line 3, column 2 is 'nan'"),
        (b"NA,NA\n1,2\n", "line 1, column 1 is 'NA'"),
        (b"a,b\n#DIV/0!,2\n1,2\n", "line 2, column 1 is '#DIV/0!'"),
        (b"1,abc\n1,2\n", "line 1, column 2 is 'abc'"),
        (b"1,2\n\n3,1e999\n", "line 3, column 2"),
        (b"1,2,3\n4,5\n6,7,8\n", "line 2 has 2 values, but line 1 has 3"),
        (b"1,2,3\n4,,5\n", "line 2, column 2 is empty"),
        (b"1,234;5\n2;6\n", "decimals or thousands"),
        (b"0,1,2\n0.5,0.1,3\n", "--header"),
        (b"id,a\n1,5\n2,7\n", "--columns"),
        ("1,2\n".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_table_is_refused_with_the_place(content, message, cli):
    Path("x.csv").write_bytes(content)
    done = cli("regret", "x.csv")
    assert done.status == 2
    assert "x.csv" in done.err and message in done.err


def test_files_give_what_the_function_gives(cli):
    np.save("x.npy", X)
    Path("x.csv").write_text("0,1,2\n" + "\n".join(f"yes,{a},{b}" for a, b in X))
    expected = regret.shtarkov(X, 2)
    for arguments in (["x.npy"], ["x.csv", "--header", "yes", "--columns", "1,2"]):
        (point,) = json.loads(cli("regret", *arguments, "--radius", 2, "--json").out)["points"]
        assert (point["log_sum"], point["error"], point["method"]) == (expected.log_sum, expected.error, "exact")
    Path("old.npy").write_bytes(re.sub(rb"(\d)\), \} ", rb"\1L), }", Path("x.npy").read_bytes()))  # as Python 2 wrote
    with warnings.catch_warnings(action="error"):
        assert cli("regret", "old.npy") == cli("regret", "x.npy")
    np.save("objects.npy", np.array([[None]]))
    Path("damaged.npy").write_bytes(Path("x.npy").read_bytes().replace(b"}", b"("))
    for name in ("objects.npy", "damaged.npy"):
        assert "not a .npy file of numbers" in cli("regret", name).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give a design's file"),
        ("missing.csv", "cannot read missing.csv"),
        ("--rounds 5 --dimension 2 --radius -1", "radius is -1"),
        ("--rounds 5 --dimension 2 --radius T^x", "not 'T^x'"),
        ("--rounds 5.5 --dimension 2", "whole number"),
        ("--rounds 1e9 --dimension 2", "past the limit"),
        ("--rounds 5 --dimension 2 --out x.txt", ".csv or .json"),
        ("--rounds 5 --dimension 2 --out nowhere/x.csv", "cannot write"),
        ("--rounds 5 --dimension 2 --plot x.gif", "--plot"),
        ("--rounds 60 --dimension 2 --method exact", "seconds of one core"),
    ],
)
def test_bad_options(arguments, message, cli):
    done = cli("regret", *arguments.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err


@pytest.mark.parametrize("name", ["sweep.csv", "sweep.json"])
def test_an_interrupted_sweep_resumes(name, cli, monkeypatch):
    whole, solve, solved = cli(*SWEEP, "--csv").out, sweep._solve, []

    def interrupted(*arguments, **options):
        solved.append(arguments[-1])
        if len(solved) == 3:
            assert Path(name).read_text().count("sphere") == 2  # already, in case the process is killed
            raise KeyboardInterrupt
        return solve(*arguments, **options)

    monkeypatch.setattr(sweep, "_solve", interrupted)
    assert cli(*SWEEP, "--out", name).status == 130
    again = cli(*SWEEP, "--out", name, "--csv")
    assert (again.status, again.out, len(solved)) == (0, whole, 7)
    assert "2 of 6 points are already" in again.err


def test_a_rerun_redoes_only_what_is_too_rough_and_keeps_the_rest(cli):
    cli(*SWEEP, "--out", "sweep.csv")
    cli("regret", "--rounds", 40, "--dimension", 2, "--radius", 1, "--rtol", 0.001, "--out", "sweep.csv")
    rows = list(csv.DictReader(Path("sweep.csv").read_text().splitlines()))
    assert len(rows) == 6
    assert [float(row["error"]) <= 0.001 for row in rows if row["T"] == "40"] == [True, False, False]


def test_another_file_is_never_overwritten(cli):
    Path("x.csv").write_text("1,2\n")
    assert cli("regret", "x.csv", "--out", "x.csv").status == 2
    assert Path("x.csv").read_text() == "1,2\n"


def test_a_refused_point_leaves_the_others(cli):
    done = cli("regret", "--rounds", "60,5", "--dimension", 2, "--method", "exact", "--plot", "sweep.svg")
    assert done.status == 1
    assert "T = 60" in done.err and "exact (the error is a bound)" in done.out
    assert "<svg" in Path("sweep.svg").read_text()


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(cli):
    distributed = pytest.importorskip("distributed")
    design, local = regret.random_design(24, 2), cli(*SWEEP, "--csv").out
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        address, victims = cluster.scheduler_address, [cluster.workers[0].pid]
        assert cli(*SWEEP, "--csv", "--scheduler", address).out == local

        def kill_once(share):
            if victims:
                assert share < 0.5
                os.kill(victims.pop(), signal.SIGKILL)

        assert regret.shtarkov(design, 3, scheduler=address, progress=kill_once) == regret.shtarkov(design, 3)
        assert not victims
        estimate = {"radius": 3, "rtol": 0.003, "method": "estimate"}
        assert regret.shtarkov(design, **estimate, scheduler=address) == regret.shtarkov(design, **estimate)
