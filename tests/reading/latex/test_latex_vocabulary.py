"""The notation for sequences, vectors, matrices, probability and orders: its readings, and its refusals."""

# ruff: noqa: E501

import pytest

from asymptotix.derivation.marked_papers import read_paper
from asymptotix.errors import InputError
from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.trusted.language.reader import Clauses
from tests.reading.latex.test_steps import content, scopes, through_text

LET = (
    "vector x, y, w(t) in R^d; matrix A, B in R^(d, d); sequence a, b; function f(x), g(t, x), h(u), c(t, i); set K in R^d; "
    "finite set S; random X, Y, Z, V(i); event U, W; filtration F_cal"
)


def rows(table):
    """Lines of `marks @ formula => expected`."""
    for line in filter(str.strip, table.splitlines()):
        source, _, expected = line.strip().partition("  => ")
        marks, _, formula = source.rpartition(" @ ")
        yield pytest.param(f"% asymptotix: {marks}\n\\[ {formula} \\]\n", expected, id=source)


@pytest.fixture
def read(tmp_path):
    def outlines(text, declared=LET):
        head = f"% asymptotix: declare {declared}\n\n" if declared else ""
        (tmp_path / "p.tex").write_text(head + text, encoding="utf-8")
        return [lemma.question.outline for lemma in read_paper(tmp_path / "p.tex").lemmas.values()]

    return outlines


READ = r"""
    c_{t,i} + c_{ti} + c_t(i) + c_t^{(i)} = a_{2k} a_{t+1}^2 a^{(t)}  => c(t, i) + c(t, i) + c(t, i) + c(t, i) == a(2*k)*a(t + 1)**2*a(t)
    w_{t,i} + w_t(i) + x_i^2 + x[i] + (Ax)_i = A_{ij} + [AB]_{1,2} + A(i, j)  => w(t)[i] + w(t)[i] + x[i]**2 + x[i] + (A*x)[i] == A[i, j] + (A*B)[1, 2] + A[i, j]
    g_t(w_t) - g_t(w^{(t)}) = a_t(1 - r) + h'(r)  => g(t, w(t)) - g(t, w(t)) == a(t)*(1 - r) + grad(h, r)
    let vector x_t(t) in R^d @ \|x_{t+1} - x\| \ge 0  => let vector x_t(t) in R^d; norm(x_t(t + 1) - x) >= 0
    \sum_{i \in S} a_i \le |S| \max_{i \in S} a_i  => Sum(a(i), (i, S)) <= Card(S)*Max(a(i), (i, S))
    \prod_{i \in S} a_i = \prod_{i \in [n] \setminus \{j\}} a_i  => Product(a(i), (i, S)) == Product(a(i), (i, 1, n), not i == j)
    \sum_{i \in [n] : a_i > 0} a_i = \sum_{\substack{i=1 \\ i \ne j}}^n a_i  => Sum(a(i), (i, 1, n), a(i) > 0) == Sum(a(i), (i, 1, n), i != j)
    \sum_{1 \le i < j \le n} a_i a_j \le \sum_{i,j=1}^n a_i a_j  => Sum(a(i)*a(j), (j, i + 1, n), (i, 1, n)) <= Sum(a(i)*a(j), (j, 1, n), (i, 1, n))
    let for i, j from 1 to n @ \sum_i \sum_{j \ne i} a_j \ge 0  => Sum(Sum(a(j), (j, 1, n), j != i), (i, 1, n)) >= 0
    \max_{1 \le i \le n} a_i = \max\{a_1, \dots, a_n\}  => Max(a(i), (i, 1, n)) == Max(a(k), (k, 1, n))
    \max_{i=1,\dots,n} a_i \le \sum_{x \in S} h(x)  => Max(a(i), (i, 1, n)) <= Sum(h(u), (u, S))
    \Pr(V_i > 0 \text{ for all } i \in [n]) \ge 0  => P(ForAll(V(i) > 0, (i, 1, n))) >= 0
    a_1 + \cdots + a_n \ge n (a_1 a_2 \cdots a_n)^{1/n}  => Sum(a(i), (i, 1, n)) >= n*Product(a(i), (i, 1, n))**(1/n)
    1 \cdot 2 \cdots n = n!  => Product(k, (k, 1, n)) == factorial(n)
    \sup_{0 \le u \le 1} u(1-u) = \sup \{ h(u) : u \in [0, 1] \}  => Sup(u*(1 - u), u, 0 <= u <= 1) == Sup(h(u), u, u >= 0 and u <= 1)
    \|A\|_2 = \sup_{\|x\| \le 1} \|Ax\|  => norm(A) == Sup(norm(A*x), x, norm(x) <= 1)
    \min_{v \in K} f(v) \ge \inf_{v \in \mathbb{R}^d} f(v)  => Minimum(f(x), (x, K)) >= Inf(f(x), x)
    y \in \underset{x \in K}{\operatorname{arg\,min}} \, f(x)  => y in ArgMin(f(x), (x, K))
    |r| = \begin{cases} r & \text{if } r \ge 0, \\ -r & \text{otherwise.} \end{cases}  => Abs(r) == Cases(r, r >= 0, -r)
    \mathbb{1}[r > 0] + \mathbf{1}_{\{r < 0\}} + \mathbb{I}(r = 0) = \mathbf{1}_K(x) + \mathbf{1}_{[0,1]}(r)  => Indicator(r > 0) + Indicator(r < 0) + Indicator(r == 0) == Indicator(x in K) + Indicator(r >= 0 and r <= 1)
    where r^2 = 1 @ r = \pm 1  => r == 1 or r == -1, where r**2 == 1
    r \le 0 \quad \text{or} \quad r^3 > 0  => r <= 0 or r**3 > 0
    r > 1 \implies \neg (r^2 < 1 \lor r < 0)  => Implies(r > 1, not (r**2 < 1 or r < 0))
    r \wedge s \le r \vee s  => Min(r, s) <= Max(r, s)
    \forall r > 0, \ r^3 > 0  => r**3 > 0, where r > 0
    \forall r \in \mathbb{R} \; r^2 \ge 0  => r**2 >= 0
    \forall r > 0 \; \exists u > 0 : u < r  => ForAll(Exists(u < r, u, u > 0), r, r > 0)
    let for t from 1 to T @ a_t \le a_{t-1} \quad \text{for } t \ge 2  => let for t from 1 to T; Implies(t >= 2, a(t) <= a(t - 1))
    \langle x, y \rangle + x \cdot y + x^T y \le \lVert x \rVert_1 ||y||_\infty + \left\| x \right\|_p^2  => dot(x, y) + dot(x, y) + dot(x, y) <= norm(x, 1)*norm(y, oo) + norm(x, p)**2
    \langle A, B \rangle = \operatorname{\textup{tr}}(A^{\mathsf T} B) \le \|A\|_* \|B^{-\top}\|_F  => trace(transpose(A)*B) == trace(transpose(A)*B) <= nuclear_norm(A)*frobenius_norm(transpose(B**-1))
    standard lambda @ \lambda_1(A) = \lambda_{\max}(A)  => eigenvalue(A, 1) == lambda_max(A)
    \nabla g_t(x)^\top y \le \|\Pi_K(\mathbf{0})\|  => dot(grad(g(t), x), y) <= norm(projection(0*basis(1), K))
    \mathbb{E} XY - \mathbb{E} X \, \mathbb{E} Y = \operatorname{Cov}(X, Y)  => E(X*Y) - E(X)*E(Y) == E((X - E(X))*(Y - E(Y)))
    \mathbb{E}[X]^2 + E[X^2] \ge \mathbb{E} X^2  => E(X)**2 + E(X**2) >= E(X**2)
    P(|X| > r \mid |Y| < 1) \le \Pr[X > 0, Y > 0 | U] + \Pr(U \cup W^c)  => P(Abs(X) > r | Abs(Y) < 1) <= P(X > 0 and Y > 0 | U) + P(U or not W)
    \mathbb{E}[|X| \,|\, Y, Z] \ge 0  => E(Abs(X) | Y, Z) >= 0
    \Pr[\exists i \in [n] : V_i > r] \le \Pr[\forall i \in [n], V_i > 0]  => P(Exists(V(i) > r, (i, 1, n))) <= P(ForAll(V(i) > 0, (i, 1, n)))
    \mathbb{E}[V_t \mid V_1, \dots, V_{t-1}] = 0  => E(V(t) | history(V(i), (i, 1, t - 1))) == 0
    X \le Y \quad \text{a.s.}  => AlmostSurely(X <= Y)
    H(X|Y) \le H(X, Y) - I(X; Y | Z)  => Entropy(X | Y) <= Entropy(X, Y) - Information(X, Y | Z)
    limit n -> oo @ a_n \le b_n + O(1/n)  => a(n) <= b(n) + O(1/n) as n -> oo
    limit n -> oo @ a_n \to r  => a(n) == r + o(1) as n -> oo
    limit n -> oo @ a_n \sim b_n  => a(n) ~ b(n) as n -> oo
    limit n -> oo @ 3n = \Theta(n)  => 3*n == Theta(n) as n -> oo
    \operatorname{Var}(X)/n = O(1/n)  => Var(X)/n == O(1/n)
    depends_on r @ r n \gtrsim n  => r*n ≳ n with a constant that depends only on r
    \Omega(1 - \Omega) \le 1  => Omega*(1 - Omega) <= 1
"""


@pytest.mark.parametrize(("text", "expected"), list(rows(READ)))
def test_a_formula_is_read_as_its_plain_twin(read, text, expected):
    claims, meant = [outline.claim for outline in read(text)], read_outline(Clauses(expected, [LET])).claim
    assert content(*map(through_text, claims)) == content(meant)
    assert scopes(claims) == scopes([meant])


REFUSED = r"""
    x + A = y  => a matrix in R^(d, d) stands where a vector in R^d must in x + A
    \|x\| \le x  => a number is compared with a vector in R^d in norm(x) == x
    x y \ge 0  => two vectors are multiplied
    x A = y  => a vector in R^d cannot be multiplied by a matrix in R^(d, d) in x*A
    \frac{1}{x} \ge 0  => a vector in R^d stands where a number must
    \log x \ge 0  => a vector in R^d stands where a number must in log(x)
    A \le B  => matrices have no order
    a \ge 0  => declared with 1 argument(s), and stands with 0
    X_1 \ge 0  => declare it too, as X_1
    A_{12} = 0  => write commas
    w_t^{(i)} = 0  => coordinate of either index
    h^2(r) \ge 0  => an iterate
    x(1 - r) = y  => a product, a coordinate or a function
    let vector v_t in R^d @ \sum_{t=1}^T v_t = x  => t varies
    let for t from 1 to T @ r_t \ge 0  => let sequence r
    where a_k > 0, b_star > 0 @ a_k > 0  => b_star
    \|A\| \ge 0  => which norm of a matrix
    \|x\|_* \ge 0  => let norm N
    \|x\|_M \ge 0  => let matrix M
    \|x\|_0 \ge 0  => no norm
    \|A^T\|_F \le T  => may be a power
    r^\top \ge 0  => a number is transposed
    I + 1 > 0  => may be an identity
    \mathrm{i} A = A  => imaginary
    \lambda_2(A) \ge 0  => standard lambda
    \nabla^2 f(x) = A  => no script
    \nabla q(x) = y  => let function q(x)
    \max_i a_i \ge 0  => give both ends
    \max_{i \le n} a_i \ge 0  => give both ends
    let integer t @ \max_t a_t \ge 0  => give both ends
    \sum_{i > j} a_i a_j \ge 0  => j may vary
    \Pr(\bigcup_{i=1}^n \{V_i > 0\} \cap \{V_i < 1\}) \ge 0  => how far this union
    r > 0 \text{ for } s > 0 \text{ and } r > 1 \text{ or } r = 1  => how far a connective reaches
    \lim_{n \to \infty} a_n = 0  => a_n \to c
    \sum_i a_i \ge 0  => give both ends
    \max_{1 \le t \le T} a_t \ge 0  => let integer t
    \max_{0 \le k \le n} k(n - k) \ge 0  => let integer k
    \max_{i \in [n]} a_i + b_i \ge 0  => stands again
    \max_{i \in [n]} a_i r \ge 0  => last factor
    let for i, j from 1 to n @ \sum_{i \ne j} a_i a_j \ge 0  => j may vary
    let for t from 1 to T; where t >= 2 @ a_t \ge 0  => for all its values
    let for t from 1 to T; where t \in [n] @ a_t \ge 0  => for all its values
    X^2 \le X \text{ for } 0 \le X \le 1  => may choose a case
    r_1 + \dots + r_n \ge 0  => no clear pattern
    a_1 + a_3 + \dots + a_n \ge 0  => does not follow
    1 + r + r^2 + \dots \ge 0  => dots need
    \mathbb{E}(X - r)^2 \ge 0  => add brackets
    \mathbb{E}(X - r)(Y - r) \ge 0  => next random factor
    \mathbb{E} X \, \mathbb{E}[Y \mid Z] \ge 0  => next random factor
    \mathbb{E}_{i \sim x} a_i + b_i \ge 0  => stands again
    \mathbb{E}[Q] \ge 0  => let random Q
    \mathbb{E}[X \mid Q] \ge 0  => let random Q
    \mathbb{E}_t[X] \ge 0  => authors differ
    \Pr(C) \ge 0  => let event C
    \Pr(U \cup W \cap U) \ge 0  => add brackets
    \Pr(X > 0 \wedge Y > 0) \ge 0  => statements or numbers
    H(Q | R) \ge 0  => let random Q
    \mathrm{KL}(p \| q) \ge 0  => let vector p, q
    r > 0 \text{ and } s > 0 \implies r s > 0  => how far a connective reaches
    r > 2 \implies r > 1 \implies r > 0  => chain of implications
    r > 0 \lor s > 0 \land r < 0  => add brackets
    limit n -> oo @ a_n \le O(n) = O(n^2)  => only on the right
    absolute @ r \le 1  => no O-term
    let vectr v @ r \le 1  => a declaration starts with
    proof step 2: r <= 1 @ r \le 1  => no step 2
"""


@pytest.mark.parametrize(("text", "advice"), list(rows(REFUSED)))
def test_what_the_declarations_do_not_settle_is_refused(read, text, advice):
    with pytest.raises(InputError, match=r"p\.tex:[34]: ") as refusal:
        read(text)
    assert advice in str(refusal.value)


def test_let_is_for_one_display_and_declare_lasts_until_it_is_replaced(read):
    display = "% asymptotix: {}\n\\[ v = 2v \\]\n".format
    marks = ["let vector v", "check", "declare matrix v", "let real v", "check", "declare random v"]
    statements = [through_text(outline.claim).conclusion for outline in read("".join(map(display, marks)), "")]
    kinds = ["vector v", "real v", "matrix v", "real v", "matrix v", "random v"]
    assert statements == [read_outline(Clauses("v == 2*v", [kind])).claim.conclusion for kind in kinds]


def test_a_name_has_one_sort_in_a_claim(read):
    with pytest.raises(InputError, match=r"p\.tex:4: v has another sort"):
        read("% asymptotix: let vector v; define r = \\|v\\|\n\\[ r \\ge 0 \\]\n% asymptotix:\n\\[ r \\ge v \\]", "")


def test_the_lines_of_a_proof_go_to_their_steps(read):
    first = "% asymptotix: check\n\\[ r^2 \\ge 0 \\ge -1 \\label{eq:a} \\]\n"
    second = "% asymptotix: proof r**2 >= 0 by `eq:a`; step 2: s**2 >= 0\n\\[ r^2 + s^2 \\ge s^2 \\ge 0 \\]\n"
    *_, one, two = read(first + second, "")
    assert [move.text for move in one.moves] == ["r**2 >= 0 by `eq:a`"]
    assert [move.text for move in two.moves] == ["r**2 >= 0 by `eq:a`", "s**2 >= 0"]
    assert [citation.name for citation in one.moves[0].citations] == ["`eq:a.1`", "`eq:a.2`"]
