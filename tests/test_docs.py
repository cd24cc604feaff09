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
from asymptotix.reading.latex.spelling import DIRECTIVES
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.parser import TYPED

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (asymptotix|pytest)\b(.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+))?", re.MULTILINE)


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
    syntax, derivations = (
        (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("syntax.md", "derivations.md")
    )
    assert not [name for name in ARITIES if not re.search(f"`{name}[`(]", syntax)]
    assert not [limit for limit in vars(TYPED).values() if f"| {limit:,}" not in syntax]
    assert not [option for option in Options.__annotations__ if f"`{option}`" not in derivations]


@pytest.mark.parametrize(("page", "names"), [("papers.md", DIRECTIVES), ("claim-files.md", [*KINDS, *TOP_KEYS])])
def test_the_manual_has_every_directive_and_key(page, names):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    assert not [name for name in names if not re.search(rf"`\[*{name}\b", text)]
