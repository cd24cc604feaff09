"""What a step about a whole run may use of the statements about one round."""

import pytest

from tests.reading.paper.snippets import premises_read, scenes

TOTAL = r"\[ \sum_{t=1}^T c_t \le d_1. \]"
ROUND = r"$c_t \le d_t - d_{t+1}$"
DECAY = r"$r_{t+1} \le r_t/2$"


def said(folder, text):
    return " | ".join(premise for each in premises_read(scenes(folder, text)[-1]) for premise in each)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (
            rf"Suppose that for every $t \in [T]$ we have {ROUND}, where $d_t \ge 0$ for all $t$. {TOTAL}",
            "d(t + 1) >= 0",
        ),
        (rf"Let $r_0 = 1$, and let {DECAY}. Then for $n \ge 1$, \[ r_n \le 2^{{-n}}. \]", "0 <= t <= n - 1"),
        (rf"Let $r_0 = 1$, and let {DECAY}. Then for $n \ge 1$, \[ r_n \le 2^{{-n}}. \]", "r(0) == 1"),
        (rf"Let {DECAY} for all $t \ge 0$. Then for $n \ge 1$, \[ r_n \le r_0. \]", "n in Integers"),
        (rf"Let $r_0 = 1$. For $t \ge 2$, let {DECAY}. Then \[ r_n \le 2^{{-n}}. \]", "t >= 2"),
        (r"Let $d_1, \dots, d_T > 0$. Then \[ 1/d_T > 0. \]", "1 <= T"),
        (r"Let $h_{k+1} \le c_k h_k$ for $k \ge 0$, where $c_k = 1/2^k$. Then \[ h_n \le h_0. \]", "ForAll(c(k) == "),
        (r"Let $p_1, \dots, p_K > 0$ sum to one. Then \[ p_1 \le 1. \]", "Sum(p(i), (i, 1, K)) == 1"),
        (r"It starts from $w_{1,i} = 1$. If $t \ge 1$, then \[ w_{t,k} > 0. \]", "w(1, k) == 1"),
        (r"Let $e_{j+1} \le e_j$ for all $j \ge 0$. Then \[ e_n \le e_0. \]", "j in Integers"),
        (r"For any $u$, the errors $d_1 = x_1 - u$ satisfy \[ d_2 \le x_1. \]", "d(1) == x(1) - u"),
        (r"Let $p_1, \dots, p_K > 0$ sum to $2$. Then \[ p_1 \le 2. \]", "Sum(p(i), (i, 1, K)) == 2"),
        (r"There are $N \ge 2$ experts. Then \[ \log N > 0. \]", "N >= 2"),
        (r"In round $t$, expert $i$ suffers a loss $c_{t,i} \in [0, 1]$. Then \[ c_{s,k} \le 2. \]", "c(s, k) <= 1"),
        (r"With $b > 0$, an integer $T \ge 1$ and $c_t \ge 0$ for all $t \in [T]$, we get " + TOTAL, "c(t) >= 0"),
    ],
)
def test_a_premise_is_found(tmp_path, text, part):
    assert part in said(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (rf"Suppose that {ROUND} and $d_t \ge 0$ for all $t \in [T]$. {TOTAL}", "d(t + 1) >= 0"),
        (r"Let $d_t > 0$. Then \[ 1/d_0 > 0. \]", "d(0) > 0"),
        (rf"\begin{{proof}} By induction. Suppose that {DECAY}. Then \[ r_n \le r_0. \] \end{{proof}}", "ForAll"),
        (r"Let $i$ be the best expert, with $c_i \le 1$. Then \[ c_k \le 1. \]", "c(k) <= 1"),
        (r"Let $d_1, \dots, d_T > 0$. Then \[ \sum_{t=1}^T d_t > 0. \]", "1 <= T |"),
    ],
)
def test_no_more_is_taken_than_was_said(tmp_path, text, part):
    assert part not in said(tmp_path, text) + " |"
