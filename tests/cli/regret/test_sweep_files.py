"""The file of a sweep: its version, several runs that share it, and a scheduler that is lost on the way."""

import csv
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import asymptotix as ax
from asymptotix import regret
from asymptotix.cli.regret.records import Answer, Point, Records

STORED = Path(__file__).parents[2] / "stored"
STORED_SWEEP = "regret", "--dimension", 2, "--radius", "1,inf", "--rtol", 0.05
each_form = pytest.mark.parametrize("name", ["sweep.csv", "sweep.json"])


def rows_of(name):
    text = Path(name).read_text()
    return json.loads(text)["points"] if name.endswith(".json") else list(csv.DictReader(text.splitlines()))


@each_form
def test_the_sweep_of_a_release_opens_whole_and_gains_a_version(name, cli):
    shutil.copy(STORED / name.replace(".", "-0.3.0."), name)
    before = rows_of(name)
    done = cli(*STORED_SWEEP, "--rounds", "6,40,41", "--out", name)
    assert done.status == 0 and "4 of 6 points are already" in done.err
    after = rows_of(name)
    if name.endswith(".csv"):
        assert [row.popitem() for row in after] == [("version", "1")] * 6
    else:
        assert json.loads(Path(name).read_text())["version"] == 1
    assert (after[:4], len(after)) == (before, 6)


@each_form
def test_a_later_version_is_left_alone(name, cli):
    cli(*STORED_SWEEP, "--rounds", 4, "--out", name)
    later = Path(name).read_text().replace('"version": 1', '"version": 2').replace(",1\n", ",2\n")
    Path(name).write_text(later)
    done = cli(*STORED_SWEEP, "--rounds", 5, "--out", name)
    assert done.status == 2 and "version 2: upgrade asymptotix" in done.err
    assert Path(name).read_text() == later


@each_form
def test_runs_side_by_side_lose_no_row(name, tmp_path):
    (link := tmp_path / f"link-{name}").symlink_to(name)
    runs = [Records(path) for path in (tmp_path / name, tmp_path / name, link, link)]

    def run(seed):
        with runs[seed]:
            for T in range(1, 16):
                runs[seed].add(Point("sphere", T, 2, 1.0, seed), Answer(1.0, 0.1, "estimate", 1000))

    with ThreadPoolExecutor(len(runs)) as pool:
        list(pool.map(run, range(len(runs))))
    assert len(rows_of(str(tmp_path / name))) == 60
    assert sorted(path.name for path in tmp_path.iterdir()) == [link.name, name]


def test_a_worse_answer_never_replaces_a_better_one(cli):
    point = "regret", "--rounds", 6, "--dimension", 2, "--out", "sweep.csv"
    cli(*point)
    exact = rows_of("sweep.csv")
    assert "estimate" in cli(*point, "--method", "estimate").out
    assert rows_of("sweep.csv") == exact


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler with one worker, and its process."""
    pytest.importorskip("distributed")
    code = """
import time, distributed
options = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
cluster = distributed.LocalCluster(
    n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", host="127.0.0.1", local_directory=".", **options
)
print(cluster.scheduler_address, flush=True)
time.sleep(120)
"""
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.kill()


def test_a_lost_scheduler_is_a_clear_error(cluster):
    address, process = cluster
    with pytest.raises(ax.InputError, match=f"lost the dask scheduler at {address}"):
        regret.shtarkov(regret.random_design(40, 2), 3, 1e-3, scheduler=address, progress=lambda _: process.kill())


def test_a_sweep_that_loses_its_scheduler_keeps_what_it_has(cluster, cli, monkeypatch):
    (address, process), add = cluster, Records.add
    monkeypatch.setattr(Records, "add", lambda *arguments: (add(*arguments), process.kill()))
    done = cli(*STORED_SWEEP, "--rounds", 40, "--designs", 30, "--scheduler", address, "--out", "sweep.csv")
    assert done.status == 2 and "lost the dask scheduler" in done.err and "Traceback" not in done.err
    assert 0 < len(rows_of("sweep.csv")) == done.out.count("estimate") < 60
