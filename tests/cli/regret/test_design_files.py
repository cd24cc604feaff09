"""Designs that could be taken for other designs: tables with odd headers or gaps, and narrow floating-point types."""

import json

import numpy as np
import pytest

import asymptotix as ax
from asymptotix import regret
from asymptotix.cli.regret.design_file import read_design
from asymptotix.support.arrays import as_floats

PARALLEL = [[0.1, 0.3], [0.3, 0.9], [0.2, 0.6]]
DOSES = [[0.5], [1.25], [2.5]]


@pytest.fixture
def read(tmp_path):
    def design(text, header=None):
        (tmp_path / "x.csv").write_text(text, encoding="utf-8")
        return read_design(tmp_path / "x.csv", header=header).tolist()

    return design


@pytest.mark.parametrize(
    ("text", "design"),
    [
        ('"a" "b"\n"3" 1.5 2\n"7" 3 4\n"8" 5 6\n', [[1.5, 2], [3, 4], [5, 6]]),
        ('"a","b"\n"3",1.5,2\n"3.1",3,4\n', [[1.5, 2], [3, 4]]),
        ('"a";"b"\n"9";1,5;2\n"4";3;4\n', [[1.5, 2], [3, 4]]),
        ('"dose"\n"1" 0.5\n"2" 1.25\n"3" 2.5\n', DOSES),
        ("a\tb\nann\t1.5\t2\nbob\t3\t4\n", [[1.5, 2], [3, 4]]),
        ("dose\n0,5\n1,25\n2,5\n", DOSES),
        ("sep=;\ndose (mg)\n0,5\n1,25\n2,5\n", DOSES),
        ("Trial of May\ndose\n0,5\n1,25\n2,5\n", DOSES),
        ("dose in mg\n1\n1,25\n2,5\n", [[1], [1.25], [2.5]]),
        ("1,05\n2,5\n", [[1.05], [2.5]]),
        ("-0,5\n2,5\n", [[-0.5], [2.5]]),
        ("1,5\n2,7\n", [[1, 5], [2, 7]]),
        ("Design\n\n1,5\n2,7\n", [[1, 5], [2, 7]]),
        ("Design,\n1,5\n2,7\n", [[1, 5], [2, 7]]),
        ("Design\n0.5,1\n2,7\n", [[0.5, 1], [2, 7]]),
        (",\na,b\n1,2\n\n3,4\n,\n,\n", [[1, 2], [3, 4]]),
        ("none,b\n1,2\n", [[1, 2]]),
        ("|a|b|\n|---|---|\n|1|2|\n", [[1, 2]]),
    ],
)
def test_a_table_with_one_meaning_is_read(text, design, read):
    assert read(text) == design


@pytest.mark.parametrize(
    ("text", "if_yes", "if_no"),
    [
        ("0,1\n1,2.5\n3,4.5\n", [[1, 2.5], [3, 4.5]], [[0, 1], [1, 2.5], [3, 4.5]]),
        ("0;1\n5;2\n", [[5, 2]], [[0, 1], [5, 2]]),
        ("0\n5\n", [[5]], [[0], [5]]),
        ("1,2\n.5,.1\n.2,.3\n", [[0.5, 0.1], [0.2, 0.3]], [[1, 2], [0.5, 0.1], [0.2, 0.3]]),
        ('"10","20"\n5,2\n', [[5, 2]], [[10, 20], [5, 2]]),
        ("a b\n3 1.5 2\n7 3 4\n", [[1.5, 2], [3, 4]], [[3, 1.5, 2], [7, 3, 4]]),
        ("My design\n1,5\n2,7\n", [[1.5], [2.7]], [[1, 5], [2, 7]]),
        ("dose\n1,0\n2,5\n", [[1], [2.5]], [[1, 0], [2, 5]]),
    ],
)
def test_a_table_with_two_meanings_asks_for_header(text, if_yes, if_no, read):
    with pytest.raises(ax.InputError, match=r"line 1 could be .* give --header yes or no"):
        read(text)
    assert (read(text, "yes"), read(text, "no")) == (if_yes, if_no)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n?,?\n1,2\n3,4\n", "line 2, column 1 is '?'"),
        ("?,?\n1,2\n3,4\n", "line 1, column 1 is '?'"),
        ("ann,NA\nbob,1\n", "line 1, column 1 is 'ann'"),
        ("a b\n\n. .\n1 2\n", "line 3, column 1 is '.'"),
        ("a\nNone\n1\n", "line 2, column 1 is 'None'"),
        ("a,b\nlost,lost\n1,2\n", "line 2 follows the names of the columns, but has missing values"),
        ("a,b,c\nlost,2\n1,2,3\n", "line 2 follows the names"),
        ("a,b\n1,2\n,\n3,4\n", "line 3 is a row of missing values"),
        ("a;b\n;\n1;2\n", "line 2 is a row of missing values"),
        ("1\t2\n\t\n3\t4\n", "line 2 is a row of missing values"),
        ('a\n1\n""\n3\n', "line 3 is a row of missing values"),
        ("a\n1\n\n3\n", "line 3 is a row of missing values"),
        ("a,b,c\n1,2,\n3,4,\n", "line 1 has 3 names, but line 2 has 2 values"),
        ("a,b\n0,5,1,25\n2,5,3,5\n", "line 1 has 2 names, but line 2 has 4 values"),
        ("dose\n1,234\n2,567\n", "line 2: the comma in '1,234' could mark decimals or thousands"),
    ],
)
def test_no_row_or_column_is_dropped_unread(text, message, read):
    with pytest.raises(ax.InputError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("narrow", [np.float32, np.float16, ">f4"])
def test_short_decimals_mean_the_same_in_every_type(narrow, cli):
    X, expected = np.array(PARALLEL, dtype=narrow), regret.shtarkov(PARALLEL)
    assert round(expected.log_sum, 2) == 1.10
    assert regret.shtarkov(X) == regret.shtarkov(list(X)) == expected
    assert regret.shtarkov(X, method="estimate") == regret.shtarkov(PARALLEL, method="estimate")
    assert regret.nml(X).log_sum == regret.nml(PARALLEL).log_sum
    assert regret.chambers(X) == 2
    assert as_floats(X, "X", 2).tolist() == PARALLEL
    np.save("x.npy", X)
    assert json.loads(cli("regret", "x.npy", "--json").out)["points"][0]["log_sum"] == expected.log_sum


def test_single_precision_that_was_written_out_in_full(cli):
    X, expected = np.float32(PARALLEL), regret.shtarkov(PARALLEL)
    assert regret.shtarkov(X.tolist()) == expected
    np.savetxt("x.txt", X)
    assert json.loads(cli("regret", "x.txt", "--json").out)["points"][0]["log_sum"] == expected.log_sum


@pytest.mark.parametrize("narrow", [np.float32, np.float16])
def test_a_rank_that_only_rounding_gives_is_refused(narrow, cli):
    free = regret.random_design(6, 2).astype(narrow)
    X = np.column_stack([free, free @ np.array([0.3, 0.7], dtype=narrow)])
    for evaluator in (regret.shtarkov, regret.nml, regret.chambers):
        with pytest.raises(ax.InputError, match=f"depends on its rounding to {narrow.__name__}"):
            evaluator(X)
    np.save("x.npy", X)
    assert "depends on its rounding" in cli("regret", "x.npy").err
    if narrow is np.float32:
        assert "only by its last digits" in regret.shtarkov(X.astype(float)).note
    assert regret.shtarkov(X, radius=1) == regret.shtarkov(X.astype(float), radius=1)
    assert regret.chambers(free) == regret.chambers(np.column_stack([free, 2 * free])) == 12
