"""Bad input ends with status 2, and a message that gives the cause and the place."""

import pytest


def assert_refused(done, *words):
    assert done.status == 2, done
    assert done.out == ""
    assert "Traceback" not in done.err
    for word in words:
        assert word in done.err


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("__import__('pathlib').Path('made').touch() == 0", ["not Python code", "column 1"]),
        ("x.real == x", ["not Python code", "column 2"]),
        ("(lambda: 1)() == 1", ["not Python code", "column 8"]),
        ("open(made) == 1", ["unknown function 'open'", "column 1"]),
        ("2*(x + 1 == 2", ["never closed", "column 3"]),
        ("1 == log(x + (1)", ["never closed", "column 9"]),
        ("x + 1) == 2", ["no opening bracket", "column 6"]),
        ("2x == x + x", ["write 2*x", "column 2"]),
        ("x(x + 1) > 0", ["write x*(...)"]),
        ("", ["empty"]),
        ("  \n", ["empty"]),
        ("lgo(x) + foo(x) == 1", ["unknown function 'lgo'", "column 1"]),
        ("gama(x) == 1", ["did you mean gamma?"]),
        ("sin^2(x) <= 1", ["sin(...)**n"]),
        ("n! > 0", ["factorial(n)"]),
        (r"\log x < x", ["LaTeX"]),
        ("Max(1,000, x) > 0", ["thousands", "column 7"]),
        ("x + 1", ["relation is missing"]),
        ("x in Reals", ["states nothing"]),
        ("1/x == O(1)", ["needs a limit"]),
        pytest.param("(" * 5000 + "x" + ")" * 5000 + " == x", ["nested more than 50", "column 52"], id="brackets"),
        pytest.param("-" * 5000 + "x == x", ["nested more than 50"], id="signs"),
        pytest.param("x + " * 30_000 + "x > 0", ["the limit is 100,000"], id="long"),
        ("1e999999999 > 0", ["10,000 digits"]),
    ],
)
def test_a_bad_statement(cli, tmp_path, statement, words):
    assert_refused(cli("check", statement), *words)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--where", "x > 1, x < 0"], ["allow no point"]),
        (["--where", "0 < x < 1, x in Integers"], ["allow no point"]),
        (["--where", "x > 1 or"], ["in the conditions", "column 9"]),
        (["--limit", "x to oo"], ["in the limit", "column"]),
        (["--timeout", "-1"], ["positive"]),
        (["--timeout", "nan"], ["positive"]),
        (["--certificate", "missing/c.json"], ["cannot write missing/c.json"]),
    ],
)
def test_a_bad_option(cli, options, words):
    assert_refused(cli("check", "x**2 >= 0", *options), *words)


def test_a_tower_of_powers_is_not_worked_out(cli):
    done = cli("check", "9**9**9**9 < 1")
    assert (done.status, done.out.split(":")[0]) == (1, "refuted")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1/0", ["paper.py, line 3", "ZeroDivisionError"]),
        ("paper.claim('a', ", ["paper.py, line 3", "never closed"]),
        ("import no_such_module", ["paper.py, line 3", "no_such_module"]),
        ("raise SystemExit(0)", ["paper.py, line 3"]),
        ("paper.claim('a', '2x > 0')", ["paper.py, line 3", "lemma a", "2*x"]),
        ("paper.claim('a', '1 > 0', title=7)", ["paper.py, line 3", "title must be text"]),
        ("paper.claim('a', 'x > 0', where='x > 1, x < 0')", ["lemma a of paper", "allow no point"]),
        ("pass", ["no lemmas"]),
        ("del paper", ["builds no Derivation"]),
    ],
)
def test_a_bad_derivation(cli, script, tmp_path, line, words):
    assert_refused(cli("report", script(line)), *words)
    assert not list(tmp_path.glob("reports/*"))


def test_an_error_is_placed_in_the_module_beside_the_script(cli, script, tmp_path):
    (tmp_path / "section_two.py").write_text("\nraise ValueError('no')\n")
    assert_refused(cli("check", script("import section_two")), "section_two.py, line 2", "ValueError: no")


def test_an_unknown_derivation(cli):
    assert_refused(cli("report", "logistic-regert"), "did you mean logistic-regret?")
    assert_refused(cli("report", "missing.py"), "no file missing.py")


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_an_output_folder_that_cannot_be_written(cli, tmp_path, out):
    (tmp_path / "file").write_text("kept")
    assert_refused(cli("report", "--out", out), f"cannot write to the folder {out}")
    assert (tmp_path / "file").read_text() == "kept"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", ["not valid JSON"]),
        (b'{"steps": [\n1,]}', ["not valid JSON", "line 2"]),
        (b"%PDF-1.5\n\xff\xfe\x80", ["not valid JSON"]),
        (b"[1, 2]", ["neither a certificate nor a report"]),
        pytest.param(b"[" * 200_000, ["nested too deeply"], id="deep"),
    ],
)
def test_a_file_that_is_no_certificate(cli, tmp_path, content, words):
    (tmp_path / "c.json").write_bytes(content)
    assert_refused(cli("verify", "c.json"), "c.json", *words)


def test_a_missing_certificate(cli):
    assert_refused(cli("verify", "missing.json"), "cannot read missing.json")


def test_a_limit_in_a_variable_that_the_statement_lacks(cli):
    assert_refused(cli("check", "1/x == O(1)", "--limit", "y -> oo"), "the limit is in y", "does not occur")
