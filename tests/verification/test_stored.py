"""What a release wrote still opens. The files of tests/stored are never regenerated."""

import json
from pathlib import Path

import pytest

import asymptotix as ax
from asymptotix.cli import main

STORED = Path(__file__).parents[1] / "stored"


def each(pattern):
    return pytest.mark.parametrize("path", sorted(STORED.glob(pattern)), ids=lambda path: path.stem)


@each("claims-*.toml")
def test_the_claim_file_of_a_release_has_the_statuses_that_it_had(path, capsys):
    def statuses(text):
        return [(claim["id"], claim["status"], claim["overall"]) for claim in json.loads(text)["claims"]]

    assert main(["check", "--json", str(path)]) == 0
    report = path.with_name(path.name.replace("claims", "report")).with_suffix(".json")
    assert statuses(capsys.readouterr().out) == statuses(report.read_bytes())


@each("report-*.json")
def test_the_report_of_a_release_verifies(path):
    assert main(["verify", str(path)]) == 0


@each("certificates-*.jsonl")
def test_the_certificates_of_a_release_replay(path):
    certificates = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert certificates
    assert [ax.verify(certificate)[0].status for certificate in certificates] == [c["status"] for c in certificates]


def test_a_premise_that_has_become_needless_does_no_harm():
    certificate = ax.check("x**2 >= 0").certificate
    first, last = certificate["steps"]
    needless = {**first, "arguments": {"goal": "2 > 1"}, "conclusion": "2 > 1"}
    steps = [first, needless, {**last, "premises": [*last["premises"], 1]}]
    assert str(ax.verify({**certificate, "steps": steps})) == "[proved: x**2 >= 0]"
