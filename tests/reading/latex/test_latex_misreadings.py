"""Displays whose author may mean something else than their nearest reading, and their clear neighbours."""

# ruff: noqa: E501

import pytest

from asymptotix.errors import InputError
from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.trusted.language.reader import Clauses
from tests.reading.latex.test_latex_vocabulary import LET, read, rows  # noqa: F401
from tests.reading.latex.test_steps import content, through_text

REFUSED = r"""
    \hat{A} B = B \hat{A}  => A_hat is not declared
    A^* A \succeq 0  => A_star is not declared
    \hat{x} \cdot \hat{y} \ge 0  => x_hat is not declared
    \mathbb{E}[X \tilde{X}] = \mathbb{E}[X] \tilde{X}  => X_tilde is not declared
    |\bar{S}| \ge 0  => S_bar is not declared
    A^t = A  => may be a transposition
    h^2 \ge 0  => an index or a power
    a^{-1} \ge 0  => an index or a power
    x_{-i} = 0  => leave a coordinate out
    \sum_{t=1}^T \|w_t\|_t \ge 0  => changes with t
    \exists X : \mathbb{E}[X^2] > \mathbb{E}[X]^2  => cannot be run over
    \Pr(V_i > 0 \ \forall i \in [n], X > 0) \le 1  => cannot be run over
    \sup_a a_1 \ge 0  => cannot be run over
    \sup_{|S| \le 3} |S| = 3  => cannot be run over
    \sum_{d=1}^n \operatorname{tr}(I_d) \ge 0  => bound variable
    \sup_{s < r} h(r) \ge 0  => which letter
    where 0 \le u \le 1 @ \sup_u u \le 1  => does not hold for this bound u
    where u > 0 @ \exists u : u^2 \le 0  => does not hold for this bound u
    where r = f(x) @ \sup_{x \in K} r = r  => would stay fixed
    let for t from 1 to T @ \sum_{t \ge 0} a_t \le 1  => outside the declared range
    let for t from 1 to T @ \exists t > T : a_t \le 1  => outside the declared range
    let for t from 1 to T @ a_t \le 1 \quad \forall t \in [T + 1]  => outside the declared range
    \sum_{i = n, \dots, 1} a_i = 0  => count down
    \sum_{i \in \{2, \dots, 2n\}} a_i = 0  => go up by ones
    \max_{i = 2, \dots, 2^n} a_i = 0  => go up by ones
    \sum_{i=1}^n a_i \wedge b_i = 0  => how far \wedge
    \mathbb{E} X \wedge 1 = 0  => how far \wedge
    \log r \vee 1 = 0  => how far \wedge
    \mathbb{E}[X - r][Y - r] = 0  => next random factor
    X \le 1 \quad \text{by Hoeffding, with probability } 1 - \delta  => only for some outcomes
    X \le 1 \quad \text{by } Q \text{ w.h.p.}  => only for some outcomes
    X \le 1 \quad (\text{by Hoeffding, on $U$})  => only for some outcomes
    X \overset{\text{w.p. } 1 - \delta}{\le} 1  => only for some outcomes
    X \overset{\mathbb{E}}{=} Y  => only for some outcomes
    X \ge 0 \text{ a.s.} \implies \mathbb{E} X \ge 0  => for which part
    separate @ X \le 1 \text{ a.s.}, \quad Y \le 1  => for which part
    \exists u : r = u^2 \iff r \ge 0  => past this arrow
    \forall u > 0 : r \le u \implies r \le 0  => past this arrow
    r \le u \ \forall u > 0 \implies r \le 0  => past this arrow
    \exists C > 0 : C r \le 1, \quad r > 0  => a condition or a claim
    \forall r > 0, r^2 < 0, r^3 > 0  => a condition or a claim
    a_t + a_{t+1} \ge 0 \quad \text{if } a_t \ge 0 \ \forall t  => part of the condition
    r = (1 \pm \epsilon) s  => or all between
    \sin(r \pm s) = -\sin r  => or all between
    \Pr(X = \pm 1) = 1/2  => of each sign
    \Pr(X^2 = \pm Y) = 1/2  => of each sign
    H(X) \le \log_2 n  => bits or in nats
    throughout r > 0; let random r @ \mathbb{E}[r] \ge 0  => another sort
    define a_1 = 0 @ \sum_{t=1}^1 a_t = 0  => one member
"""


@pytest.mark.parametrize(("text", "advice"), list(rows(REFUSED)))
def test_a_display_with_a_second_reading_is_refused(read, text, advice):  # noqa: F811
    with pytest.raises(InputError, match=r"p\.tex:[34]: ") as refusal:
        read(text)
    assert advice in str(refusal.value)


READ = r"""
    f(x) \ge f^*  => f(x) >= f_star
    let real X_hat @ \mathbb{E}[X] = \hat{X}  => let real X_hat; E(X) == X_hat
    \min_{x' \in K} f(x') \le f(y)  => Minimum(f(x), (x, K)) <= f(y)
    a^0 + a^{(2)} = a^k  => a(0) + a(2) == a(k)
    \log(r) \vee 1 \ge 1 \wedge \sum_{i=1}^n a_i  => Max(log(r), 1) >= Min(1, Sum(a(i), (i, 1, n)))
    X \le Y \quad \text{(by linearity of expectation)}  => X <= Y
    X \overset{(A)}{\le} Y  => X <= Y
    r \le s \quad \text{(by Hoeffding, w.h.p.)}  => r <= s
    \forall r > 0, s > 0, r s > 0  => r*s > 0, where r > 0, s > 0
    \forall r > 0, r < 1, \quad r^2 < r  => r**2 < r, where r > 0, r < 1
    \forall r : r > 1 \implies r > 0  => Implies(r > 1, r > 0)
    r = 1 \pm \sqrt{s}  => r == 1 + sqrt(s) or r == 1 - sqrt(s)
    where k = 2, \dots, 2n @ k > 1  => k > 1, where k in Integers, 2 <= k <= 2*n
    log-base e @ H(X) \le \log_2 n  => Entropy(X) <= log(n)/log(2)
    s = \begin{cases} 1 & r < 0 \\ 2 & 0 \le r < 1 \\ 3 & r = 1 \\ 4 & \text{else} \end{cases}  => s == Cases(1, r < 0, Cases(2, 0 <= r < 1, Cases(3, r == 1, 4)))
    s = \begin{cases} 1 & r > 0 \\ u & r > 1 \\ 0 & \text{else} \end{cases}  => Implies(r > 0, s == 1) and Implies(r > 1, s == u) and Implies(not r > 0 and not r > 1, s == 0)
    s \le \begin{cases} 1 & r \le 1 \\ u & r \ge 1 \end{cases}  => Implies(r <= 1, s <= 1) and Implies(r >= 1, s <= u)
    \forall s > 0 \; \exists u > 0 : \forall r : |r| < u \implies r^2 < s  => ForAll(Exists(ForAll(Implies(Abs(r) < u, r**2 < s), r), u, u > 0), s, s > 0)
    \Pr(X \in \{\pm 1\}) = 1  => P(X == 1 or X == -1) == 1
"""


@pytest.mark.parametrize(("text", "expected"), list(rows(READ)))
def test_a_display_with_one_reading_is_read(read, text, expected):  # noqa: F811
    claims, meant = [outline.claim for outline in read(text)], read_outline(Clauses(expected, [LET])).claim
    assert content(*map(through_text, claims)) == content(meant)


@pytest.mark.parametrize("between", ["", "% asymptotix: check\n\\[ 1 = 1 \\]\n"])
@pytest.mark.parametrize(
    ("definition", "declaration", "formula", "expected"),
    [
        ("c = 2", "random c", "c", "c"),
        ("f(x) = x^2", "function f(x)", "f(1)", "f(1)"),
        ("a_n = 1/n", "sequence a", "a_1", "a(1)"),
        ("a_1 = 1", "sequence a", "a_1", "a(1)"),
    ],
)
def test_a_declaration_hides_an_earlier_definition(read, between, definition, declaration, formula, expected):  # noqa: F811
    text = f"% asymptotix: define {definition}\n\n{between}% asymptotix: let {declaration}\n\\[ {formula} = 2 \\]\n"
    *_, outline = read(text, "")
    assert content(through_text(outline.claim)) == content(
        read_outline(Clauses(f"{expected} == 2", [declaration])).claim
    )


def test_a_quantifier_of_the_condition_alone_is_refused_with_no_declarations_too(read):  # noqa: F811
    with pytest.raises(InputError, match="part of the condition"):
        read("% asymptotix: check\n" + r"\[ r \le 0 \text{ if } r \le u \text{ for all } u > 0 \]", "")
    assert read("% asymptotix: check\n" + r"\[ r \le 2u \text{ if } r \le u \text{ for all } u > 0 \]", "")
