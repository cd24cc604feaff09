"""Claim files: the same derivation as a script's, and bad input with its line."""

import json
from pathlib import Path

import pytest

CLAIM = '[[claim]]\nid = "a"\nstatement = "pi > 3"\n'


@pytest.fixture
def check(cli):
    def run(text, *options, encoding="utf-8", newline="\n"):
        Path("c.toml").write_text(text, encoding=encoding, newline=newline)
        return cli("check", "c.toml", *options)

    return run


def test_the_smallest_form_needs_no_version(check):
    done = check(
        '[[claim]]\nid = "lemma-10"\n'
        'statement = "Integral(y**(k-1)*exp(-sqrt(c*y)), (y, 0, oo))/factorial(k-1)'
        ' == factorial(2*k)/(factorial(k)*c**k)"\n'
        'where = "c > 0, k in Integers, k >= 1"\nuses = []            # optional\n'
    )
    assert done.status == 0
    assert done.out.startswith("c.toml:3: lemma-10: proved: Integral(")


def test_a_claim_file_gives_what_its_script_gives(check, cli, script):
    text = """
        version = 1
        where = ["a > 0", "z > 0"]
        [definitions]
        "f(x)" = "exp(-a*x)"
        [[claim]]
        id = "mass"
        evaluate = "Integral(f(x), (x, 0, oo))"
        name = "m"
        [[claim]]
        id = "eq:mean"
        printed = "a*m == 2"
        corrected = "a*m == 1"
        [[claim]]
        id = "cited"
        assume = "It is so."
        source = "a book"
        [[claim]]
        id = "gain"
        expand = "log(1 + 1/n)"
        limit = "n -> oo"
        terms = 1
        [[claim]]
        id = "error"
        bound = "gain"
        start = 1.5
        [[claim]]
        id = "last"
        statement = "exp(x) >= 1 + x"
        hints = ["split x < 0"]
        uses = ["cited", "eq:mean-printed"]
        expect_overall = "not-established"
    """
    path = script(
        "paper.define('f(x)', 'exp(-a*x)')",
        "paper.evaluate('mass', 'Integral(f(x), (x, 0, oo))', where='a > 0', name='m')",
        "paper.erratum('mean', printed='a*m == 2', corrected='a*m == 1', where='a > 0')",
        "paper.assume('cited', 'It is so.', source='a book')",
        "paper.bound('error', paper.expand('gain', 'log(1 + 1/n)', limit='n -> oo', terms=1), start=1.5)",
        "paper.claim('last', 'exp(x) >= 1 + x', hints=['split x < 0'], uses=['cited', 'mean-printed'],"
        " expect_overall='not-established')",
    )
    runs = check(text, "--json"), cli("check", path, "--json")
    ours, theirs = ([c | {"place": ""} for c in json.loads(r.out.replace("eq:", ""))["claims"]] for r in runs)
    assert [run.status for run in runs] == [0, 0]
    assert ours == theirs


def test_a_false_claim_fails_with_its_line_unless_expected(check):
    text = CLAIM + 'note = """\n[[claim]]\nstatement = 1\n"""\n[[claim]] # "\nid = "b"\nstatement = "x**2 > 0"\n'
    done = check(text)
    assert done.status == 1
    assert "c.toml:10: b is refuted, but expected to be proved\n    x**2 > 0; it fails at x == 0" in done.out
    assert check(text + 'expect = "refuted"').status == 0


def test_a_file_from_windows_with_unicode(check):
    text = '[[claim]]\nid = "a"\nstatement = "x - pi <= x"\n'
    pasted = text.replace("-", "−").replace("pi", "π").replace("<=", "≤")
    assert check(pasted, encoding="utf-8-sig", newline="\r\n") == check(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLAIM + "where = x > 0\n", "c.toml:4: this is not valid TOML"),
        (CLAIM + 'where = "\\lambda > 0"', "c.toml:4: this is not valid TOML"),
        (CLAIM + "uses = [", "c.toml:4: this is not valid TOML"),
        (CLAIM + 'wher = "x > 0"', "c.toml:4: unknown key 'wher'; did you mean 'where'?"),
        (CLAIM.replace("statement", "statment"), "c.toml:3: unknown key 'statment'; did you mean 'statement'?"),
        ("\n" + CLAIM.replace("claim", "claims"), "c.toml:2: unknown key 'claims'; did you mean 'claim'?"),
        ('[claim]\nid = "a"', "c.toml:1: each claim starts with a line [[claim]]"),
        (CLAIM + CLAIM, "c.toml:5: the id a is already that of the claim at c.toml:3"),
        (CLAIM + 'uses = ["a"]', "c.toml:3: these lemmas rest on one another in a cycle: a -> a"),
        (CLAIM + 'uses = ["aa"]', "c.toml:3: lemma a uses 'aa', which is no lemma; did you mean a?"),
        (CLAIM + "uses = [1]", "c.toml:4: uses must be text, or a list"),
        (CLAIM + "timeout = nan", "c.toml:4: timeout must be a positive number"),
        (CLAIM + 'expect = "true"', "c.toml:3: 'true' is not a status"),
        (CLAIM + 'evaluate = "1"', "c.toml:4: a claim has only one of statement and evaluate"),
        (CLAIM.replace("pi > 3", "2x > 1"), "c.toml:3: in the statement: an operator is missing"),
        (CLAIM.replace("pi > 3", "x**2 == O(x)"), "c.toml:3: lemma a of c: a statement with an O-term needs a limit"),
        (CLAIM + '[[claim]]\nstatement = "1 > 0"', "c.toml:4: this claim needs the key 'id'"),
        (CLAIM + '[[claim]]\nid = "b"', "c.toml:4: this claim needs a statement"),
        ('[definitions]\nc = "1"\n"f(x)" = "x +"\n' + CLAIM, "c.toml:3: in the definition of f"),
        ('[definitions]\nwhere = "x > 0"\n' + CLAIM, "c.toml:2: where belongs at the top"),
        ("version = 2\nnew = 1\n" + CLAIM, "c.toml:1: this file has version 2"),
        ("a = " + "[" * 5000, "c.toml is nested too deeply"),
        ("", "c.toml has no claims"),
    ],
    ids=lambda value: value[-40:],
)
def test_bad_input_exits_with_2_and_names_the_line(check, text, message):
    done = check(text)
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith(f"asymptotix: {message}")


def test_other_encodings_and_missing_files_are_named(check, cli):
    assert "c.toml:4: this is not UTF-8" in check(CLAIM + 'title = "é"', encoding="latin-1").err
    assert "not UTF-8" in check(CLAIM, encoding="utf-16").err
    assert cli("check", "gone.toml") == (2, "", "asymptotix: there is no file gone.toml\n")


def test_an_assumption_keeps_its_note(check, cli):
    check('[[claim]]\nid = "a"\nassume = "A lemma."\nsource = "A book"\nnote = "One case is needed."')
    assert "A lemma. One case is needed." in cli("check", ".", "--json").out


def test_a_result_is_taken_by_an_id_with_a_colon(check):
    done = check(CLAIM.replace('"a"', '"eq:a"') + '[[claim]]\nid = "b"\nstatement = "`eq:a` > 2"', "--json")
    assert [(c["statement"], c["uses"]) for c in json.loads(done.out)["claims"]] == [
        ("pi > 3", []),
        ("3 > 2", ["eq:a"]),
    ]


def test_general_steps_and_chernoff_bounds_take_the_shared_conditions(check, cli):
    done = check(
        """
        where = "a > 0"
        [[claim]]
        id = "eq:markov"
        let = ["random X"]
        statement = "P(X >= a) <= E(X)/a"
        where = "X >= 0, Integrable(X)"
        proof = ["by markov"]
        [[claim]]
        id = "eq:tail"
        chernoff = "Gaussian(0, 1)"
        export = "tail"
        [[claim]]
        id = "bounded"
        chernoff = ""
        mgf_bound = "exp(t**2/8)"
        n = 10
        """
    )
    assert done.status == 0, done
    assert [line.split(": ")[1] for line in done.out.splitlines()[:3]] == ["eq:markov", "eq:tail-tilt", "eq:tail"]
    assert cli("macros", "c.toml", "--out", "r.tex").status == 0
    assert r"\newcommand{\axTail}{{e^{" in Path("r.tex").read_text()
