"""The examples in README.md and docs/ run, and print what the pages say.

A page's blocks run in order, in one namespace and one empty folder:

- `python` blocks are executed. One whose first line is `# NAME.py` is also saved under that name.
- A `latex` block whose first line is `% NAME.tex`, or a `toml` block with `# NAME.toml`, is saved under that name.
- `pycon` blocks are doctests.
- In other blocks, each `$ asymptotix ...` or `$ pytest ...` is run, with no shell. Its status must be 0 or 1, or else
  what a following `$ echo $?` shows. Any lines below it are compared with what it prints.

In expected output, `...` stands for anything and runs of white space are alike.
"""

import doctest
import re
import shlex
from pathlib import Path
from textwrap import dedent

import pytest

from asymptotix.derivation.claim_files import KINDS, TOP_KEYS
from asymptotix.derivation.options import Options
from asymptotix.errors import InputError
from asymptotix.reading.inputs import Inputs
from asymptotix.reading.latex.spelling import DIRECTIVES
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language import declarations
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.parser import TYPED

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (asymptotix|pytest)\b(.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+))?", re.MULTILINE)


def manual(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def save(block):
    if named := re.match(r"[#%] (\w+\.(?:py|tex|toml))\n", block):
        Path(named[1]).write_text(block, encoding="utf-8")


def run_python(block, namespace, page):
    exec(compile(block, page.name, "exec"), namespace)


def run_doctest(block, namespace, page):
    test = doctest.DocTestParser().get_doctest(block, namespace, page.name, page.name, 0)
    complaints = []
    doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, out=complaints.append, clear_globs=False)
    assert not complaints, "".join(complaints)
    namespace.update(test.globs)


def run_commands(block, cli, run_pytest=None):
    for program, command, expected, status in COMMAND.findall(block.replace("\\\n", "")):
        done = (cli if program == "asymptotix" else run_pytest)(*shlex.split(command, comments=True))
        printed = done.out + done.err
        assert done.status in ([int(status)] if status else [0, 1]), f"{command}\n{printed}"
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, cli, run_pytest):
    namespace = {"__name__": "example"}
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        save(dedent(block))
        if language == "python":
            run_python(dedent(block), namespace, page)
        elif language == "pycon":
            run_doctest(dedent(block), namespace, page)
        else:
            run_commands(dedent(block), cli, run_pytest)


def test_a_wrong_example_is_noticed(cli):
    with pytest.raises(AssertionError):
        run_commands('$ asymptotix check "pi > 3"\nrefuted: ...\n', cli)
    with pytest.raises(AssertionError):
        run_commands('$ asymptotix check "pi > 3"\n$ echo $?\n1\n', cli)
    with pytest.raises(AssertionError):
        run_doctest(">>> 1 + 1\n3\n", {}, PAGES[0])


def test_the_manual_has_every_function_limit_and_option():
    syntax, derivations = manual("syntax.md"), manual("derivations.md")
    assert not [name for name in ARITIES if not re.search(f"`{name}[`(]", syntax)]
    assert not [limit for limit in vars(TYPED).values() if f"| {limit:,}" not in syntax]
    assert not [option for option in Options.__annotations__ if f"`{option}`" not in derivations]


@pytest.mark.parametrize(("page", "names"), [("papers.md", DIRECTIVES), ("claim-files.md", [*KINDS, *TOP_KEYS])])
def test_the_manual_has_every_directive_and_key(page, names):
    assert not [name for name in names if not re.search(rf"`\[*{name}\b", manual(page))]


def forms_in(text):
    """The code in the first column of each table."""
    cells = re.findall(r"^\| (.*?) \|", text, re.MULTILINE)
    return [form.replace("\\|", "|") for cell in cells for form in re.findall("`(.*?)`", cell)]


def test_every_form_of_the_vocabulary_is_read_and_every_operator_has_one():
    let, tables = re.findall(r"```let\n(.*?)```(.*)## Pasted text", manual("syntax.md"), re.DOTALL)[0]
    forms = forms_in(tables)
    for form in forms:
        try:
            Inputs().outline(f"Defined({form})", let=let)
        except InputError:  # then it must be a proposition
            Inputs().outline(form, let=let)
    typed = {name for form in forms for name in re.findall(r"(\w+)\(", form)} | {"", "ProductOver"}
    assert not {operator.name for operator in OPERATORS.values()} - typed


def test_every_declaration_is_read_and_every_kind_has_one():
    forms = forms_in(manual("claims.md").partition("## Declarations")[2].partition("## Conditions")[0])
    needs = {"for x in": "vector x; set K; measure mu", "for u": "vector u", "S =": "random X(i); for i from 1 to n"}
    for form in forms:
        earlier = next((let for start, let in needs.items() if form.startswith(start)), "vector v")
        Inputs().outline("1 > 0", let=["vector x" if form.startswith("near") else earlier, form])
    assert not [kind for kind in declarations.KINDS if not any(form.startswith(f"{kind} ") for form in forms)]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub("`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert not [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text(encoding="utf-8")]


def test_the_newcomers_page_names_every_folder_and_only_what_exists():
    """In a table, a path is in the folder that the header names. A name after a path is defined in that file."""
    named = set()
    for paragraph in BLOCK.sub("", manual("architecture.md")).split("\n\n"):
        header = re.match(r"\|.* In `(.*?)`.*", paragraph)
        folder, text = (ROOT / header[1], paragraph[header.end() :]) if header else (ROOT, paragraph)
        for path, name in re.findall(r"`([\w/]+(?:/|\.py))`(?:, `(\w+)`)?", text):
            assert (folder / path).exists(), path
            assert not name or re.search(rf"^(def|class) {name}\b", (folder / path).read_text("utf-8"), re.MULTILINE)
            named |= {folder / path, (folder / path).parent}
    tops = ("asymptotix", "asymptotix/search", "asymptotix/trusted")
    assert not {path.parent for top in tops for path in ROOT.glob(f"{top}/*/__init__.py")} - named
