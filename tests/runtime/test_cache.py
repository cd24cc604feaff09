"""The cache of certificates saves searches, and whatever it holds changes no result."""

import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import asymptotix as ax
from asymptotix.derivation.runner import check_derivation
from asymptotix.runtime import cache
from asymptotix.runtime.client import Worker


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache/certificates"


@pytest.fixture
def tasks(monkeypatch):
    """The names of the tasks that reach a worker."""
    seen, call = [], Worker.call

    def recorded(worker, task, *others):
        seen.append(task)
        return call(worker, task, *others)

    monkeypatch.setattr(Worker, "call", recorded)
    return seen


def paper_with(constant="1"):
    paper = ax.Derivation("paper")
    paper.claim("true", f"exp(x) >= {constant} + x")
    paper.claim("false", "log(x) <= x - 2", where="x > 0")
    paper.claim("hinted", "Abs(x) >= x", hints="split x < 0")
    paper.evaluate("value", "Integral(x, (x, 0, 2))")
    paper.mellin("transform", "exp(-x)", "x")
    paper.expand("series", "exp(x)", limit="x -> 0", order="x**2")
    return paper


def results(paper, **options):
    run = check_derivation(paper, **options)
    return {id: (checked.result.explain(), checked.result.certificate) for id, checked in run.lemmas.items()}


def test_a_rerun_searches_only_for_what_changed(tasks):
    first = results(paper_with())
    assert "recall" not in tasks
    tasks.clear()
    assert results(paper_with()) == first
    assert tasks == ["recall"] * 6
    tasks.clear()
    assert results(paper_with("2"))["true"][0].startswith("refuted")
    assert sorted(tasks) == [*["recall"] * 5, "settle"]


def test_a_process_with_another_hash_seed_finds_the_same_entries(python, script, folder, tmp_path):
    path = script(
        "paper = ax.Derivation('paper')",
        "paper.claim('means', 'E(X) <= E(Z)', let='random U, V, W, X, Y, Z', where='0 <= X <= Y <= Z <= 1')",
        "paper.claim('plain', 'a*b <= c*d', where='0 < a <= c, 0 < b <= d')",
    )
    for seed in (1, 2):
        assert python("-m", "asymptotix", "check", path, cwd=tmp_path, PYTHONHASHSEED=seed).status == 0
    assert len(list(folder.glob("*.json"))) == 2


def test_without_the_cache_nothing_is_read_or_written(folder, tasks):
    results(paper_with(), cache=False)
    ax.check("pi > 3")
    assert not folder.parent.exists()
    results(paper_with())
    results(paper_with(), cache=False)
    assert "recall" not in tasks


def test_other_code_for_the_search_does_not_share_entries(monkeypatch, tasks):
    results(paper_with())
    monkeypatch.setattr(cache, "_release", lambda: b"another")
    results(paper_with())
    assert "recall" not in tasks


DAMAGE = {
    "empty": lambda content, others: b"",
    "cut short": lambda content, others: content[: len(content) // 2],
    "noise": lambda content, others: random.Random(1).randbytes(200),
    "nested": lambda content, others: b"[" * 100_000,
    "no object": lambda content, others: b"[1]",
    "other version": lambda content, others: content.replace(b'"version": 1', b'"version": 0'),
    "other status": lambda content, others: content.replace(b'"refuted"', b'"?"').replace(b'"proved"', b'"refuted"'),
    "swapped": lambda content, others: others[others.index(content) - 1],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_entries_are_searched_again_and_mended(folder, damage):
    first = results(paper_with())
    sound = {path: path.read_bytes() for path in folder.iterdir()}
    for path, content in sound.items():
        path.write_bytes(DAMAGE[damage](content, list(sound.values())))
    assert results(paper_with()) == first
    assert {path: path.read_bytes() for path in folder.iterdir()} == sound


NEAR_ZERO = {"limit": "x -> 0", "order": "x**2"}
PLANTED = [
    ("claim", ["x >= 0"], {}, lambda: ax.check("x >= 0", where="x > 1")),
    ("claim", ["x >= 0"], {"where": "x > 1"}, lambda: ax.check("x >= 0")),
    ("claim", ["x**2 > 0"], {}, lambda: ax.check("x**2 >= 0")),
    ("evaluate", ["Sum(k, (k, 1, 3))"], {}, lambda: ax.check("Sum(k, (k, 1, 3)) == Sum(k, (k, 1, 3))")),
    ("evaluate", ["Sum(k, (k, 1, 3))"], {}, lambda: ax.check("Sum(k, (k, 1, 3)) == 7")),
    ("evaluate", ["Sum(k, (k, 1, 3))"], {}, lambda: ax.check("Sum(k, (k, 1, 3)) <= 7")),
    ("evaluate", ["Sum(k, (k, 1, 3))"], {}, lambda: ax.evaluate("Sum(k, (k, 1, 4))")),
    ("mellin", ["exp(-x)", "x"], {}, lambda: ax.mellin("exp(-2*x)")),
    ("expand", ["exp(x)"], NEAR_ZERO, lambda: ax.expand("exp(x)", limit="x -> 0", order="x")),
    ("expand", ["exp(x)"], NEAR_ZERO, lambda: ax.expand("exp(x)", limit="x -> 0+", order="x**2")),
    ("expand", ["exp(x)"], NEAR_ZERO, lambda: ax.check("exp(x) == 1 + x + 9*x**2 + O(x**2)", limit="x -> 0")),
]


@pytest.mark.parametrize(("kind", "arguments", "options", "other"), PLANTED)
def test_a_sound_certificate_of_something_else_is_not_taken(folder, kind, arguments, options, other):
    paper = ax.Derivation("paper")
    getattr(paper, kind)("a", *arguments, **options)
    first, planted = results(paper), other().certificate
    assert ax.verify(planted)
    (entry,) = folder.iterdir()
    entry.write_text(json.dumps(planted))
    assert results(paper) == first


def test_answers_that_the_search_chooses_are_not_stored(folder):
    paper = ax.Derivation("paper")
    paper.bound("error", paper.expand("series", "1/(1 + x)", limit="x -> oo", terms=1), start=2)
    assert check_derivation(paper).is_as_expected
    assert not folder.exists()


def test_an_entry_whose_replay_hangs_does_not_use_up_the_time_of_the_search(folder):
    paper = ax.Derivation("paper")
    paper.claim("a", "pi > 3", timeout=1)
    first = results(paper)
    (entry,) = folder.iterdir()
    entry.write_text(entry.read_text().replace("pi > 3", "re(zeta(1/2 + 10**19*I)) > 0"))
    assert results(paper) == first


def test_a_folder_that_cannot_be_used_costs_only_time(folder):
    first = results(paper_with())
    for entry in folder.iterdir():
        entry.unlink()
        entry.mkdir()
    assert results(paper_with()) == first
    folder.rename(folder.with_name("away"))
    folder.write_text("a file in the way")
    assert results(paper_with()) == first


def test_a_question_too_deep_to_name_is_searched():
    paper = ax.Derivation("paper")
    paper.define("f0(x)", "x")
    for depth in range(130):
        paper.define(f"f{depth + 1}(x)", f"sin(f{depth}(x)/2)")
    paper.claim("deep", "f130(x) <= 1")
    assert check_derivation(paper).is_as_expected


def test_two_runs_at_once_agree_with_one_alone(folder):
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(lambda _: results(paper_with(), jobs=1), range(4)))
    assert runs == [results(paper_with(), cache=False)] * 4
    assert len(list(folder.iterdir())) == 6


def test_the_cap_removes_the_entries_used_least_lately_and_nothing_else(folder, monkeypatch):
    def check(*bounds):
        paper = ax.Derivation("paper")
        for bound in bounds:
            paper.claim(f"below-{bound}", f"pi < {bound}")
        check_derivation(paper)

    check(4, 5, 6)
    monkeypatch.setattr(cache, "MAX_BYTES", sum(entry.stat().st_size for entry in folder.iterdir()))
    (folder / "notes.json").write_text("not ours")
    for entry in folder.iterdir():
        os.utime(entry, (1, 1))
    check(4, 6, 7)
    kept = "".join(entry.read_text() for entry in folder.iterdir())
    assert [bound for bound in range(4, 8) if f"pi < {bound}" in kept] == [4, 6, 7]
    assert "not ours" in kept
