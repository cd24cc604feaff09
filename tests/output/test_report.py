"""The report's files: what they say, and that they are safe to write."""

import json
import re
import shutil

import pytest
from matplotlib.figure import Figure

import asymptotix as ax
from asymptotix.derivation.loading import built_in
from asymptotix.display.escaping import escape
from asymptotix.output.report.document import Report
from asymptotix.output.report.writing import write_report

HAS_TEX = bool(shutil.which("pdflatex"))
needs_tex = pytest.mark.skipif(not HAS_TEX, reason="needs pdflatex")
AWKWARD = (
    r"\input{secret} \end{document} 100% #1 a_b ^^5cinput ~ & {{ << 7*7 >> <% raise %> [x] $\input{secret}$ "
    'costs $5, "Erdős" naïve α≤β 漢字 🙂 \x00\x1b\n\n$'
)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def half(x):
    return x / 2


@pytest.fixture
def without_tex(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_the_report_opens_with_what_was_refuted_proved_and_assumed(report):
    tex = (report / "logistic-regret.tex").read_text(encoding="utf-8")
    opening = tex[: tex.index("All statements")]
    assert re.findall(r"\\subsection\*\{(\w+)[:}]", opening) == ["Refuted", "Proved", "Assumed"]
    assert r"\frac{\pi^{2}}{12\,s_{d} w} - \frac{7\,\pi^{4}\,(d - 2)}{720\,s_{d}\,w^{3}} + O(w^{-5})" in opening
    assert r"\mathdollar" not in tex
    assert all((report / figure).is_file() for figure in re.findall(r"logistic-regret-figures/[\w.-]+", tex))
    assert (report / "logistic-regret.pdf").exists() is HAS_TEX


@pytest.mark.parametrize("name", built_in())
def test_the_committed_report_is_current(name, report, root):
    def without_tables(folder):  # their last digits depend on the machine
        tex = (folder / f"{name}.tex").read_text(encoding="utf-8")
        return re.sub(r"(?s)\\begin\{tabular\}.*?\\end\{tabular\}", "", tex)

    is_current = without_tables(root / "reports") == without_tables(report)  # a diff of the two would take minutes
    assert is_current, "run `./run report`"


def test_awkward_text_stays_text(cli, script, tmp_path):
    path = script(
        f"text = {AWKWARD!r}",
        "paper = ax.Derivation('a_b.c', title=text, source=text, summary=text)",
        "paper.section(text)",
        "paper.define('f_x_y(漢)', '漢**2', note=text)",
        "paper.claim('a_1', 'f_x_y(α_β) >= 0', title=text, note=text)",
        "paper.assume('b.2', text, source=text, title=text)",
        "paper.erratum('c', printed='x/x == 1', corrected='x == x', title=text)",
    )
    assert cli("report", path).status == 0
    tex = (tmp_path / "reports/a_b.c.tex").read_text(encoding="utf-8")
    assert tex.isascii()
    assert r"\input" not in tex
    assert "^^" not in tex
    assert tex.count(r"\end{document}") == 1
    assert escape("<< 7*7 >>") in tex
    assert (tmp_path / "reports/a_b.c.pdf").exists() is HAS_TEX
    assert json.loads((tmp_path / "reports/a_b.c.json").read_bytes())["title"] == AWKWARD


@needs_tex
def test_every_function_every_status_and_large_formulas_compile(cli, script, tmp_path):
    path = script(
        "from asymptotix.trusted.analysis.functions import FUNCTIONS",
        "calls = [f'{name}({\", \".join([\"x\"] * count)})' for name, count in FUNCTIONS if name != 'pow']",
        'notes = [f\'${call}**2*{call.replace("(x", "(1/x")}$\' for call in calls]',
        "paper.assume('functions', ' '.join(notes), source='$Limit(Coeff(z, z, n), n, oo)$, $x_star**2$, $x -> 0+$')",
        "paper.claim('digits', '10**9000 == 1' + '0' * 9000)",
        "long = ' + '.join(f'x**{2 * k}/{k}' for k in range(1, 900))",
        "paper.claim('long', f'({long})/3 + {long} >= 0', timeout=1)",
        "paper.claim('false', 'pi < 3')",
        "paper.claim('undermined', 'pi > 3', uses='false')",
        "hard = paper.evaluate('hard', 'Integral(gamma(2 + sin(x**3)), (x, 0, 1))')",
        "paper.claim('user', f'{hard} > 0')",
        "def third(x): return x/3",
        "paper.link(paper.claim('linked', 'x/2 == 2*x/4'), third, x=range(200))",
    )
    done = cli("report", path)
    assert (done.status, done.err) == (1, "")
    tex = (tmp_path / "reports/paper.tex").read_text(encoding="utf-8")
    assert "Not as expected" in tex
    assert "undermined" not in tex[tex.index("Proved: the main results") : tex.index("All statements")]
    assert "disagrees with" in tex
    assert (tmp_path / "reports/paper.pdf").read_bytes().startswith(b"%PDF")


def test_dollar_signs_mark_formulas(cli, script, tmp_path, without_tex):
    note = "$n -> oo$; $0 < x < 1, k in Integers$; $O(x**-2)$; $c$; $5 or $6"
    cli("report", script("paper.evaluate('a', '1 + 1', name='c')", f"paper.claim('b', 'c > 1', note={note!r})"))
    tex = (tmp_path / "reports/paper.tex").read_text(encoding="utf-8")
    assert r"$n \to \infty$; $0 < x < 1, \quad k \in \mathbb{Z}$; $O(x^{-2})$; $c$; $\mathdollar$5 or" in tex


def test_without_tex_the_run_succeeds_and_leaves_no_outdated_pdf(cli, script, tmp_path, without_tex):
    done = cli("report", script("paper.claim('a', 'pi > 3')"))
    assert done.status == 0
    assert "texlive-latex-base" in done.out
    pdf = tmp_path / "reports/paper.pdf"
    pdf.write_text("made elsewhere")
    cli("report", "paper.py")
    assert pdf.exists()
    cli("report", script("paper.claim('a', 'pi > 2')"))
    assert sorted(path.suffix for path in pdf.parent.iterdir()) == ["", ".html", ".json", ".tex"]


@pytest.mark.parametrize("failure", ["script", "lemma", "interrupt", pytest.param("tex", marks=needs_tex)])
def test_a_failed_run_leaves_the_last_report_whole(cli, script, tmp_path, monkeypatch, failure):
    def interrupt(report):
        raise KeyboardInterrupt

    assert cli("report", script("paper.claim('a', 'pi > 3')")).status == 0
    before = contents(tmp_path / "reports")
    lines = {"script": "1/0", "lemma": "paper.claim('c', 'x > 0', where='x < x')"}
    documents = {"interrupt": interrupt, "tex": lambda report: r"\undefined"}
    monkeypatch.setattr(Report, "tex", documents.get(failure, Report.tex))
    done = cli("report", script("paper.claim('b', 'pi > 2')", lines.get(failure, "")))
    assert done.status == (130 if failure == "interrupt" else 2)
    assert contents(tmp_path / "reports") == before
    assert not list(tmp_path.glob("reports/.*"))


def test_a_script_gives_the_same_report_however_it_is_run(cli, python, script, tmp_path, without_tex):
    path = script(
        "def half(x): return x/2",
        "paper.link(paper.claim('a', 'x/2 == 2*x/4'), half, x=[1])",
        "if __name__ == '__main__': ax.run_script(paper)",
    )
    assert python(path, "--out", "direct", cwd=tmp_path).status == cli("report", path).status == 0
    assert contents(tmp_path / "direct") == contents(tmp_path / "reports")


def test_places_figures_and_the_formula_of_an_assumption_reach_every_file(tmp_path):
    paper = ax.Derivation("paper")
    first = paper.assume("a", "Cited.", source="a book", statement="x/2 == 2*x/4", where="x > 0")
    first.lemma.place = "my_paper.tex:12"
    paper.link(first, half, x=[1, 2])
    paper.claim("b", "pi > 3")
    paper.figure("late", Figure, caption="After $x**2$", after=first)
    paper.figure("early", Figure, caption="Near the start")
    run = ax.check_derivation(paper)
    tex, data, page, *_ = write_report(run, tmp_path)
    marks = {
        tex: [
            "figure-2.pdf",
            "Near the start",
            "All statements",
            r"paper.\allowbreak{}tex:12",
            r"\stated{\frac{x}{2}",
            "where $x > 0$",
        ],
        page: ["<img", "Near the start", '<article id="s-a"', "my_paper.tex:12", "<mfrac>", "where <math>"],
    }
    for path, ordered in marks.items():
        ordered += ["agrees with", "After ", "Proof"]
        assert re.search(".*".join(map(re.escape, ordered)), path.read_text(encoding="utf-8"), re.DOTALL)
    placed, other = json.loads(data.read_bytes())["claims"]
    assert (placed["place"], placed["formula"]["where"], placed["evaluator_agrees"]) == (
        "my_paper.tex:12",
        "x > 0",
        True,
    )
    assert "place" not in other


def test_a_condition_that_a_citation_brings_is_shown_as_a_link_to_it():
    paper = ax.Derivation("paper")
    paper.assume("cited", "", source="a book", statement="E(X**2) <= 17", let="random X")
    paper.claim("first", "E(X**2) <= exp(c)", let="random X", where="c >= 20", proof="by `cited`")
    paper.claim("second", "E(X**2) <= exp(a**2 + 20)", let="random X", proof="by `first`(c = a**2 + 20)")
    paper.erratum("slip", printed="pi < 3", corrected="pi < 4", note="It is harmless.", headline=True)
    tex = Report(ax.check_derivation(paper)).tex()
    given = r"given what is stated in \hyperref[lemma:1]{\textsf{cited}}."
    assert rf"where $c \ge 20$; and {given}" in tex and f"\nfor the random variable $X$; and {given}" in tex
    assert r"follows from \hyperref[lemma:1]{\textsf{cited}} and \hyperref[lemma:2]{\textsf{first}}" in tex
    assert tex.count(r"\le 17") == 1
    opening = tex[: tex.index("All statements")]
    assert opening.count(r"\pi < 4") == opening.count("It is harmless.") == 1
