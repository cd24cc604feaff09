"""The commands, their output and their exit statuses."""

import copy
import json

import pytest

import asymptotix as ax


def test_check_exits_with_0_only_if_all_is_proved(cli):
    assert cli("check", "-x**2 <= 0", "pi > 3").status == 0
    assert cli("check", "x <= 0", "--where", "-x>0").status == 0
    done = cli("check", "pi > 3", "x/x == 1")
    assert done.status == 1
    assert "refuted: x/x == 1" in done.out
    assert "x != 0" in done.out


def test_check_as_json_can_be_verified(cli, script, tmp_path):
    path = script("print('a remark')", "paper.claim('a', 'E < 3')")
    done = cli("check", "--json", "pi < 3", path)
    claims = json.loads(done.out)["claims"]
    assert [(c["id"], c["status"], c["overall"], c["uses"], c["evaluator"]) for c in claims] == [
        ("pi < 3", "refuted", "refuted", [], None),
        ("a", "proved", "proved", [], None),
    ]
    (tmp_path / "out.json").write_text(done.out)
    assert cli("verify", "out.json") == (0, "out.json: accepted: 2 certificates\n", "")


def test_an_undecided_statement_writes_no_certificate(cli, tmp_path):
    done = cli("check", "re(zeta(1/2 + 10**19*I)) > 0", "--timeout", "0.1", "--certificate", "c.json")
    assert done.status == 1
    assert "c.json is not written" in done.err
    assert not (tmp_path / "c.json").exists()


def test_expand(cli):
    arguments = "expand", "log(1 + x)", "--limit", "x -> 0+"
    assert cli(*arguments, "--terms", "2").out == "x - x**2/2 + O(x**3)\n"
    assert cli(*arguments, "--order", "x**3", "--latex").out == r"\log(1 + x) = x - \frac{x^{2}}{2} + O(x^{3})" + "\n"
    assert cli(*arguments, "--terms", "0").status == 2
    assert cli(*arguments).status == 2


def test_graph(cli, script, tmp_path):
    path = script("paper.assume('cited', 'It is so.', source='a book')", "paper.claim('b', 'pi > 3', uses=['cited'])")
    done = cli("graph", path, "--out", "drawn/graph.svg")
    assert done == (0, "paper\n  cited  assumed\n  b      proved (assumed overall)  uses cited\n", "")
    assert "cited" in (tmp_path / "drawn/graph.svg").read_text()
    assert cli("graph", path, "--out", "graph.doc").status == 2


def test_local_derivations_come_before_the_built_in_ones(cli, script, tmp_path):
    (tmp_path / "derivations").mkdir()
    script("paper.claim('a', 'pi > 3')", name="my_paper").rename(tmp_path / "derivations/my_paper.py")
    for targets in ([], ["my-paper"], ["derivations"]):
        assert cli("graph", *targets).out == "my_paper\n  a  proved\n"


def test_a_long_run_shows_its_progress(cli, script, monkeypatch):
    monkeypatch.setattr("asymptotix.cli.derivations._QUIET_SECONDS", -1)
    path = script("paper.claim('a', 'pi > 3')", "paper.claim('b', 'E > 2')")
    assert cli("check", path).err == "paper: 1/2 a\npaper: 2/2 b\n"


def test_a_fault_does_not_exit_as_a_false_claim_would(cli, monkeypatch):
    monkeypatch.setattr("asymptotix.cli.starting._installation", lambda: 1 / 0)
    done = cli("init")
    assert (done.status, "ZeroDivisionError" in done.err) == (3, True)


def test_version(cli):
    assert cli("--version").out.startswith("asymptotix 0.")


def test_output_that_the_terminal_cannot_show_is_escaped(python, tmp_path):
    done = python("-m", "asymptotix", "check", "α**2 >= 0", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert done.status == 0
    assert r"\u03b1" in done.out


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"flint", "z3", "sympy", "numpy"}),
        (["check", "pi > 3"], {"z3", "sympy", "numpy", "matplotlib", "networkx", "rich"}),
    ],
)
def test_start_up_loads_only_what_it_needs(python, tmp_path, arguments, unwanted):
    done = python("-X", "importtime", "-m", "asymptotix", *arguments, cwd=tmp_path)
    loaded = {line.split("|")[-1].strip() for line in done.err.splitlines()}
    assert done.status == 0
    assert "asymptotix.cli" in loaded
    assert not loaded & unwanted


def test_verify_loads_neither_sympy_nor_the_search(python, report, tmp_path):
    ax.check("x**2 + y**2 >= x*y").save_certificate(tmp_path / "c.json")
    files = report / "logistic-regret.json", "c.json"
    # The worker inherits the variable and the error stream, so both processes list their imports.
    done = python("-m", "asymptotix", "verify", *files, cwd=tmp_path, PYTHONPROFILEIMPORTTIME=1)
    loaded = {line.split("|")[-1].strip() for line in done.err.splitlines()}
    assert (done.status, done.out.count("accepted")) == (0, 2)
    assert {"asymptotix.cli", "asymptotix.runtime.server"} <= loaded
    assert not loaded & {"sympy", "asymptotix.search.scalar", "asymptotix.search.asymptotics"}


@pytest.fixture(scope="module")
def claims(report):
    return {claim["id"]: claim for claim in json.loads((report / "logistic-regret.json").read_bytes())["claims"]}


def replaced(data, old, new):
    text = json.dumps(data)
    assert old in text
    return json.loads(text.replace(old, new))


def test_verify_rejects_a_constant_that_is_changed_throughout(claims):
    certificate = claims["I-expansion"]["certificate"]
    assert ax.verify(certificate)[0].status == "proved"
    with pytest.raises(ax.CertificateError, match="step"):
        ax.verify(replaced(certificate, "7*pi", "5*pi"))


def test_verify_rejects_a_wider_strip(claims):
    with pytest.raises(ax.CertificateError, match="step"):
        ax.verify(
            replaced(claims["I-transform"]["certificate"], '"left": "0", "right": "1"', '"left": "0", "right": "2"')
        )


def test_verify_rejects_a_changed_conclusion(claims):
    certificate = copy.deepcopy(claims["orthant-value"]["certificate"])
    certificate["steps"][-1]["conclusion"]["claim"] = "1 == 2"
    with pytest.raises(ax.CertificateError, match="concludes something else"):
        ax.verify(certificate)
    with pytest.raises(ax.CertificateError, match="status"):
        ax.verify({**claims["residue-sign-printed"]["certificate"], "status": "proved"})


def test_verify_rejects_each_dropped_premise(claims):
    certificate = claims["lemma-12-shift"]["certificate"]
    places = [(i, j) for i, step in enumerate(certificate["steps"]) for j in range(len(step["premises"]))]
    assert places
    for i, j in places:
        damaged = copy.deepcopy(certificate)
        del damaged["steps"][i]["premises"][j]
        with pytest.raises(ax.CertificateError):
            ax.verify(damaged)


def test_verify_rejects_a_dropped_condition(claims):
    with pytest.raises(ax.CertificateError):
        ax.verify(replaced(claims["orthant-integral"]["certificate"], '"c > 0", ', ""))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"statement": "1 == 2"}, "its statement"),
        ({"where": ""}, "its where"),
        ({"status": "tested"}, "its status"),
        ({"status": "Proved", "certificate": None}, "must each be one of"),
        ({"certificate": None}, "not an asymptotix certificate"),
        ({"uses": ["density"]}, "makes it assumed"),
        ({"uses": ["level-exponent-printed"]}, "makes it not-established"),
        ({"uses": ["gone"]}, "not in the report"),
    ],
)
def test_verify_rejects_a_report_that_says_more_than_its_certificates(cli, claims, tmp_path, change, cause):
    changed = [claims["sphere-mass"] | change, claims["density"], claims["level-exponent-printed"]]
    (tmp_path / "r.json").write_text(json.dumps({"claims": changed}))
    done = cli("verify", "r.json")
    assert done.status == 1
    assert done.out.startswith("r.json: rejected: sphere-mass")
    assert cause in done.out


def damaged_copies(data):
    """The data with one part, at any depth, removed or replaced by a value of another kind."""
    yield from (value for value in (None, -1, 1.5, True, "", "x", "oo", "O(x)", "1/0", [], [[]], {}) if value != data)
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        shorter = copy.copy(data)
        del shorter[key]
        yield shorter
        for part in damaged_copies(data[key]):
            changed = copy.copy(data)
            changed[key] = part
            yield changed


def test_a_damaged_report_is_refused_or_still_shows_the_same(claims):
    report = {"claims": [claims["L-transform"]]}
    shown, refused = repr(ax.verify(report)), 0
    for damaged in damaged_copies(report):
        try:
            assert repr(ax.verify(damaged)) == shown
        except (ax.CertificateError, ax.InputError):
            refused += 1
    assert refused > 500


def test_verify_survives_deep_nesting_and_broken_text(cli, tmp_path):
    certificate = ax.check("pi > 3").certificate
    certificate["steps"][0]["rule"] = "\ud800"
    (tmp_path / "text.json").write_text(json.dumps(certificate))
    (tmp_path / "deep.json").write_text('{"steps": ' + "[" * 900 + "]" * 900 + "}")
    assert "rejected" in cli("verify", "text.json").out
    assert cli("verify", "deep.json").status in (1, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_verify_reads_what_windows_saves(cli, tmp_path, encoding):
    text = json.dumps(ax.check("α**2 >= 0").certificate, indent=1, ensure_ascii=False)
    (tmp_path / "c.json").write_text(text, encoding=encoding, newline="\r\n")
    assert cli("verify", "c.json").out == "c.json: accepted: proved: α**2 >= 0\n"


def test_check_takes_a_general_step(cli):
    arguments = "check", "P(X >= a) <= E(X)/a", "--let", "random X", "--json", "--where"
    assert cli(*arguments, "a > 0, X >= 0, Integrable(X)", "--proof", "by markov").status == 0
    assert json.loads(cli(*arguments, "a > 0, Integrable(X)").out)["claims"][0]["status"] == "refuted"
