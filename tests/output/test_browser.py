"""The HTML report, in Chromium."""

import shutil

import pytest
from matplotlib.figure import Figure

import asymptotix as ax
from asymptotix.derivation.runner import check_derivation
from asymptotix.output.report.writing import write_report
from tests.output.test_report import AWKWARD

MARKUP = '</title></script><script>document.title = "run"</script><img src=x onerror=alert(1)> &amp; <b>bold</b>'


def reciprocal(n):
    return 1 / (n + 1)


def sketch():
    figure = Figure(figsize=(3, 2))
    figure.subplots().plot([0, 1])
    return figure


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    paper = ax.Derivation("paper", title=MARKUP, summary=AWKWARD)
    paper.section(MARKUP)
    paper.assume("cited", MARKUP, source=MARKUP)
    base = paper.claim("base", "exp(x) >= 1 + x", title=MARKUP)
    base.lemma.place = "<i>paper.tex</i>:12"
    paper.claim("middle", "pi > 3", uses=["base", "cited"])
    paper.section("Second")
    paper.claim("top", "log(1 + x) <= x", where="x > -1", uses="middle", title="The logarithm")
    paper.erratum("slip", printed="x**2 >= x", corrected="x**2 >= x - 1/4")
    paper.claim("victim", "pi < 4", uses="slip-printed", expect_overall="not-established")
    paper.claim("heir", "pi < 5", uses="victim", expect_overall="not-established")
    series = paper.expand("series", "1/(n + 1)", limit="n -> oo", terms=25)
    paper.link(series, reciprocal, n=[2, 3, 4])
    paper.figure("early", sketch, caption=MARKUP)
    paper.figure("late", sketch, caption="After the base", after=base)
    folder = tmp_path_factory.mktemp("report")
    write_report(check_derivation(paper), folder)
    alone = shutil.copy(folder / "paper.html", tmp_path_factory.mktemp("alone") / "paper.html")
    return alone.as_uri()


class Page:
    def __init__(self, driver, address, width=1400):
        self.driver = driver
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        driver.get("about:blank")
        driver.get(address)

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def values(self, selector, value="e.dataset.id"):
        return self.driver.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map(e => {value})", selector
        )

    def click(self, selector):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", self[selector])
        self[selector].click()
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    @property
    def shown(self):
        return self.values("article:not([hidden])")


@pytest.fixture
def page(chromium, address):
    yield Page(chromium, address)
    assert not chromium.get_log("browser")


def test_the_page_is_one_file_with_its_figures_and_typeset_formulas(page):
    assert page.values("img", "e.naturalWidth > 0") == [True] * 3
    assert page.values("[href]:not([href^='#']), [src]:not([src^='data:'])", "e.outerHTML") == []
    assert all(page.values("[href^='#']", "!!document.getElementById(e.getAttribute('href').slice(1))"))
    assert page["#s-base figcaption"].text == "After the base"
    above, below = page.values("#s-slip .formula mfrac > *", "e.getBoundingClientRect()")[:2]
    assert above["bottom"] < below["top"]


def test_the_first_screen_names_what_is_wrong(page):
    assert [row.split()[:2] for row in page.values(".tally tr", "e.innerText")][:2] == [
        ["1", "refuted"],
        ["2", "not-established"],
    ]
    assert page.values(".tally a", "e.textContent") == ["slip-printed", "victim", "heir"]
    assert page[".tally"].rect["y"] + page[".tally"].rect["height"] < 800


def test_a_list_of_ancestors_shows_their_overall_statuses(page):
    page.click(".node[data-id=heir]")
    assert page.values("#s-heir .ancestors li", "e.textContent") == ["slip-printed refuted", "victim not-established"]
    page.click(".node[data-id=top]")
    assert "middle proved overall assumed" in page.values("#s-top .ancestors li", "e.textContent")


def test_text_stays_text(page):
    assert page.driver.title == page["h1"].text == page["#findings figcaption"].text == MARKUP
    assert "<i>paper.tex</i>:12" in page["#s-base h3"].text
    assert len(page.values("script")) == 1
    assert not page.values("b, i")


def test_a_node_leads_to_its_proof_and_its_ancestors(page):
    assert not page["#s-top .proof > :not(summary)"].is_displayed()
    page.click(".node[data-id=top]")
    assert page["#s-top .proof > :not(summary)"].is_displayed()
    assert 0 < page.values("#s-top", "e.getBoundingClientRect().top")[0] < 100
    assert "assumed overall because of cited" in page["#s-top"].text
    assert page.values("#s-top .ancestors a", "e.textContent") == ["cited", "base", "middle"]
    assert set(page.values(".node.marked")) == {"cited", "base", "middle", "top"}
    page.click("#s-top .ancestors button")
    assert page.shown == ["cited", "base", "middle", "top"]


def test_a_node_leads_to_its_counterexample_or_plot(page):
    page.click(".node[data-id=slip-printed]")
    assert "It fails at" in page["#s-slip-printed"].text
    assert not page["#s-series img"].is_displayed()
    page.click(".node[data-id=series]")
    assert page["#s-series img"].is_displayed()


def test_the_filter(page):
    page.click("input[value=refuted]")
    assert page.shown == page.values(".node:not(.faded)") == ["slip-printed"]
    page.click("input[value=assumed]")
    assert page.shown == ["cited", "middle", "top", "slip-printed"]
    page["select"].send_keys("Own")
    assert page.shown == ["cited", "slip-printed"]
    page.click("button[type=reset]")
    page["input[type=search]"].send_keys("LOGARITHM\n")
    assert page.shown == ["top"]
    page.click(".node[data-id=base]")
    assert page["#s-base"].is_displayed()


@pytest.mark.parametrize("width", [340, 800, 1400])
def test_nothing_sticks_out_and_a_long_formula_breaks(chromium, address, width):
    page = Page(chromium, f"{address}#s-series", width)
    assert page.values("html, #s-series > .formula", "e.scrollWidth <= e.clientWidth") == [True, True]
    assert min(page.values(".node text", "e.getBoundingClientRect().height")) >= 10
