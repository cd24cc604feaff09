"""The pytest plugin, the assertions, JUnit, annotations, exported macros and `init`."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

import asymptotix as ax
from asymptotix.cli import starting
from asymptotix.derivation.discovery import Papers
from asymptotix.reading.latex import files

FALSE = '[[claim]]\nid = "a"\nstatement = "x**2 > 0"\ntitle = "<b>50%: a,\\n::warning::b\\u0001"\n'
TRUE = '[[claim]]\nid = "b"\nstatement = "pi > 3"\n'


def write(texts):
    for name, text in texts.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def test_a_new_user_installs_the_wheel_starts_a_project_and_breaks_a_constant(python, root, tmp_path):
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=root).status == 0
    (wheel,) = tmp_path.glob("*.whl")
    site, work = tmp_path / "site", tmp_path / "work"
    zipfile.ZipFile(wheel).extractall(site)
    next(site.glob("*.dist-info")).joinpath("direct_url.json").write_text(f'{{"url": "{wheel.as_uri()}"}}')
    work.mkdir()
    assert python("-m", "asymptotix", "init", cwd=work, PYTHONPATH=site).status == 0
    assert f"pip install ./vendor/{wheel.name}" in (work / ".github/workflows/asymptotix.yml").read_text()
    assert (work / "vendor" / wheel.name).read_bytes() == wheel.read_bytes()
    done = python("-m", "pytest", "-q", cwd=work, PYTHONPATH=site)
    assert (done.status, "6 passed" in done.out) == (0, True), done
    paper = work / "paper.tex"
    paper.write_text(paper.read_text().replace(r"\frac{2}", r"\frac{3}"))
    done = python("-m", "pytest", "-q", "--junitxml=r.xml", cwd=work, PYTHONPATH=site, GITHUB_ACTIONS="true")
    assert (done.status, "1 failed, 5 passed" in done.out) == (1, True), done
    assert "paper.tex:28: eq:moment is refuted" in done.out
    assert "it fails at lambda == 1" in done.out
    assert "\n::error file=paper.tex,line=28,title=eq%3Amoment::eq:moment is refuted" in done.out
    assert len(ElementTree.parse(work / "r.xml").findall(".//failure")) == 1


def test_init_overwrites_nothing(cli):
    write({"new/paper.tex": "mine"})
    done = cli("init", "new")
    assert (done.status, Path("new/paper.tex").read_text()) == (0, "mine")
    assert "kept new/paper.tex" in done.out
    assert Path("new/claims.toml").is_file()
    assert "wrote" not in cli("init", "new").out


def test_the_workflow_installs_from_where_asymptotix_came(cli, monkeypatch):
    class Installed:
        version = "0.1.0"

        def read_text(self, _):
            return '{"url": "https://example.org/a.git?token=t", "vcs_info": {"vcs": "git", "commit_id": "abc"}}'

    monkeypatch.setattr(starting, "distribution", lambda _: Installed())
    cli("init")
    workflow = Path(".github/workflows/asymptotix.yml").read_text()
    assert "pip install 'asymptotix @ git+https://example.org/a.git@abc'\n" in workflow


def test_the_plugin_collects_each_claim_once_and_checks_only_those_selected(cli, run_pytest):
    write(
        {
            "main.tex": "\\def\\c{3}\\input{parts/one}",
            "parts/one.tex": "% asymptotix: id one\n\\[ \\pi > \\c \\]",
            "plain.tex": "\\[ 1 > 2 \\] 5\\% asymptotix:",
            "settings.toml": "[tool]\nx = 1",
            "mine.toml": TRUE + '[[claim]]\nid = "void"\nstatement = "x > 0"\nwhere = "x > 1, x < 0"\n',
            "broken.toml": TRUE + "wher = 1",
            "derivations/d.py": "import asymptotix as ax\npaper = ax.Derivation('d')\npaper.claim('c', 'E > 2')",
            "other.py": "import asymptotix\nraise SystemExit('Derivation(')",
        }
    )
    done = run_pytest("-rA", "-k", "not void")
    outcomes = sorted(" ".join(line.split()[:2]) for line in done.out.splitlines() if line[:6] in ("PASSED", "FAILED"))
    assert outcomes == [
        "FAILED broken.toml::reading",
        "PASSED derivations/d.py::c",
        "PASSED main.tex::one",
        "PASSED mine.toml::b",
    ], done.out
    assert "broken.toml:4: unknown key 'wher'" in done.out
    Path("derivations/d.py").rename("d.py")
    assert "d.py::c" in run_pytest("--collect-only", "-q", "d.py").out


def test_the_plugin_reports_each_claim_once_from_several_workers(cli, run_pytest, monkeypatch):
    write({"false.toml": FALSE + TRUE, "broken.toml": TRUE + "wher = 1", "p.tex": "% asymptotix:\n\\[ \\pi > 3 \\]"})
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    done = run_pytest("-p", "xdist.plugin", "-n", "2", "--junitxml=r.xml")
    assert (done.status, "2 failed, 2 passed" in done.out) == (1, True), done
    annotated = [line.split(",")[0] for line in done.out.splitlines() if line.startswith("::error")]
    assert sorted(annotated) == ["::error file=broken.toml", "::error file=false.toml"]
    assert len(ElementTree.parse("r.xml").findall(".//failure")) == 2


def test_the_plugin_loads_nothing_heavy_in_a_project_with_no_claims(cli, run_pytest):
    heavy = "{'flint', 'networkx', 'pylatexenc', 'asymptotix.api.calls'}"
    test = f"import sys\ndef test():\n assert 'asymptotix' in sys.modules and not {heavy} & set(sys.modules)"
    write({"test_a.py": test, "a.tex": "\\[ x \\]", "b.toml": "x = 1"})
    assert run_pytest().status == 0


def test_assertions_show_the_counterexample():
    assert ax.assert_proved("x**3 > 0", where="x > 0")
    assert ax.assert_refuted("x**2 > 0").counterexample == {"x": 0}
    with pytest.raises(AssertionError, match=r"expected proved, but it is refuted: x\*\*2 > 0; it fails at x == 0"):
        ax.assert_proved("x**2 > 0")
    with pytest.raises(AssertionError, match="expected refuted, but it is proved"):
        ax.assert_refuted("pi > 3")


def test_junit_has_a_case_for_each_claim_and_keeps_text_as_text(cli):
    write({"c.toml": FALSE + TRUE})
    assert cli("check", "c.toml", "E > 2", "--junit", "out/r.xml", "--jobs", "1", "--no-cache").status == 1
    suite, statements = ElementTree.parse("out/r.xml").getroot()
    assert (suite.get("tests"), suite.get("failures"), statements.get("failures")) == ("2", "1", "0")
    assert suite[0].attrib == {"classname": "c", "name": "a", "file": "c.toml", "line": "3"}
    assert "it fails at x == 0" in suite[0].findtext("failure")
    assert suite[0].findtext("system-out").startswith("<b>50%")
    assert cli("check", "c.toml", "--junit", "c.toml").status == 2


def test_annotations_are_escaped_and_come_only_when_wanted(cli, monkeypatch, tmp_path):
    write({"c.toml": FALSE, "bad.tex": "% asymptotix:\n\\[ \\a \\]\n% asymptotix:\n\\[ \\b \\]"})
    assert "::" not in cli("check", "c.toml").out
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path.parent))
    (line,) = [line for line in cli("check", "c.toml").out.splitlines() if "::" in line]
    assert line.startswith(f"::error file={tmp_path.name}/c.toml,line=3,title=<b>50%25%3A a%2C%0A%3A%3Awarning")
    assert line.endswith("%0A  x**2 > 0; it fails at x == 0%0A  A repair of the relation is proved: x**2 >= 0")
    assert "\n::" not in cli("check", "c.toml", "--json").out + cli("check", "c.toml", "--no-github").out
    assert [line.split(",")[1] for line in cli("check", "bad.tex").out.splitlines()] == ["line=2", "line=4"]


SCRIPT = """import asymptotix as ax
paper = ax.Derivation("ucb")
paper.claim("a", "x**2 > 0")
import part
part.state(paper)
"""


def test_the_lemmas_of_a_script_are_annotated_at_their_lines(cli):
    write({"derivations/ucb.py": SCRIPT, "derivations/part.py": "def state(paper):\n    paper.claim('b', '1 > 2')"})
    lines = [line.partition(",title")[0] for line in cli("check", "derivations/ucb.py", "--github").out.splitlines()]
    assert lines[-2:] == ["::error file=derivations/ucb.py,line=3", "::error file=derivations/part.py,line=2"]
    assert '"place"' not in cli("check", "ucb", "--json").out
    assert cli("check", "ucb").out.startswith("ucb: 2 refuted")


RESULTS = """
[[claim]]
id = "basel"
evaluate = "Sum(1/k**2, (k, 1, oo))"
export = "zeta_2"
[[claim]]
id = "gain"
expand = "log(1 + a/n)"
limit = "n -> oo"
terms = 2
where = "a > 0"
export = "gain"
"""


def test_exported_macros_typeset_and_read_back(cli):
    body = "% asymptotix:\n\\[ \\zeta(2) = \\axZetaTwo > \\axZetaTwoDecimal \\]\n% asymptotix: limit n -> oo\n"
    body += "\\[ \\axGainStatement, \\quad \\axGainWhere \\] $\\axGain + \\axGainRemainder$"
    head = "\\documentclass{article}\\usepackage{amsmath,amssymb}\\input{results}\\begin{document}\n"
    write({"c.toml": RESULTS, "p.tex": head + body + "\\end{document}"})
    assert cli("macros", "c.toml", "--out", "results.tex").status == 0
    text = Path("results.tex").read_text()
    assert r"\newcommand{\axZetaTwo}{{\frac{\pi^{2}}{6}}}" in text
    assert r"\newcommand{\axZetaTwoDecimal}{1.64493}" in text
    assert cli("check", "p.tex").out.endswith("p: 3 proved; all as expected\n")
    if shutil.which("pdflatex"):
        subprocess.run(
            ["pdflatex", "-halt-on-error", "p.tex"], stdin=subprocess.DEVNULL, capture_output=True, check=True
        )


def test_macros_notice_drift_and_export_only_what_is_proved(cli):
    arguments = "macros", "c.toml", "--out", "results.tex"
    write({"c.toml": RESULTS, "mine.tex": "mine"})
    assert [cli(*arguments, *more).status for more in (["--check"], [], ["--check"])] == [1, 0, 0]
    assert (cli(*arguments[:-1], "mine.tex").status, Path("mine.tex").read_text()) == (2, "mine")
    before = Path("results.tex").read_text()
    for text, more, status in [
        (RESULTS.replace("k**2", "k**4"), ["--check"], 1),
        (FALSE + 'export = "c"', [], 1),
        (FALSE + 'export = "c"\nexpect = "refuted"', [], 2),
        (RESULTS.replace('export = "gain"', 'export = "zetaTwo"'), [], 2),
        (TRUE, [], 2),
    ]:
        write({"c.toml": text})
        assert (cli(*arguments, *more).status, Path("results.tex").read_text()) == (status, before)


def collected(run_pytest):
    return sorted(line for line in run_pytest("--collect-only", "-q").out.splitlines() if "::" in line)


def test_the_plugin_leaves_the_files_of_other_programs_alone(cli, run_pytest):
    write(
        {
            "config/claims.toml": '[jwt]\niss = "me"',
            "config/insurance.toml": '[[claim]]\npolicy = 1\n[[claim]]\nid = "a"\nstatement = "Hit in the rear"',
            "docs/howto.tex": "\\begin{verbatim}\n% asymptotix: where x>0\n\\[x>0\\]\n\\end{verbatim}",
            "docs/broken.tex": "\\input{gone} % asymptotics: limit",
            "derivations/rates.py": "# not for asymptotix\nraise SystemExit(1)",
            "test_sum.py": "def test_sum():\n    assert sum([1, 2]) == 3",
        }
    )
    assert collected(run_pytest) == ["test_sum.py::test_sum"]
    assert "claims.toml:1: unknown key 'jwt'" in run_pytest("config/claims.toml").out


def test_pytest_and_check_see_the_same_claims(cli, run_pytest):
    def marked(id):
        return f"\n%\xa0asymptotix: id {id}\n\\[ \\pi > 3 \\]\n"

    head = "\\documentclass{article}\\def\\dir{../common}\\begin{document}"
    write(
        {
            "a/main.tex": head + "\\input{\\dir/part}\\iffalse\\input{old}\\fi\\subfile{sub}",
            "a/old.tex": marked("old"),
            "a/sub.tex": "\\documentclass[main]{subfiles}\\begin{document}" + marked("sub") + "\\end{document}",
            "common/part.tex": marked("part"),
            "b/main.tex": head + marked("own"),
            "b/_note.TEX": marked("note"),
            "b/inline.toml": 'claim = [{id = "inline", statement = "pi > 3"}]',
            "build/main.tex": marked("built"),
        }
    )
    tests = collected(run_pytest)
    assert tests == [
        "a/main.tex::part", "a/main.tex::sub", "b/_note.TEX::note", "b/inline.toml::inline", "b/main.tex::own",
    ]  # fmt: skip
    claims = json.loads(cli("check", ".", "--json").out)["claims"]
    assert sorted(claim["id"] for claim in claims) == sorted(test.partition("::")[2] for test in tests)


def test_finding_papers_reads_each_file_once(cli, monkeypatch):
    parts = {f"part{n}.tex": f"% asymptotix: check\n\\[ x > {n} \\]" for n in range(30)}
    write({**parts, "z.tex": "".join(f"\\input{{{name}}}" for name in list(parts)[:20])})
    opened, read_text = [], files.read_text
    monkeypatch.setattr(files, "read_text", lambda path, **options: opened.append(path) or read_text(path, **options))
    assert len(Papers(Path()).marked) == 11
    assert len(opened) == 31
