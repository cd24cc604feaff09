"""What the links of an unmarked display are read as."""

import random

import pytest

from tests.reading.paper.snippets import scenes, text_read


@pytest.fixture
def read(tmp_path):
    return lambda body: [text_read(scene) for scene in scenes(tmp_path, body)]


CALLS_AND_POWERS = [
    (r"Let $f$ be a function. \[ f(a + b) = c \]", "let function f(i); f(a + b) == c"),
    (r"For $h > 0$, \[ h(a + b) = c \]", "h*(a + b) == c"),
    (r"For all $\lambda \in \R$, \[ e^{\lambda(a + b)} > 0 \]", "exp(lambda*(a + b)) > 0"),
    (r"\[ g(x) + g(x + 1) = 2n(x + 1) + x^n \]", "let function g(i); g(x) + g(x + 1) == 2*n*(x + 1) + x**n"),
    (r"The iterates are $x^{t+1} = x^t - g^t$. So \[ x^{t+1} \le x^t \]", "let function x(i); x(t + 1) <= x(t)"),
    (r"For $x > 0$, \[ x^{t+1} \le x^t + x \]", "x**(t + 1) <= x**t + x"),
    (r"\[ w^{(k)} \le w^{(k-1)} \]", "let function w(i); w(k) <= w(k - 1)"),
    (r"\[ A_{ij} \le A_{ji} \]", "let function A(i, j); A(i, j) <= A(j, i)"),
    (r"\[ \hat{x} \le x^* + x' + x_{\max} \]", "x_hat <= x_star + x_prime + x_max"),
    (r"\[ (n - 1)(n) \le (a + b)(c)^2 \]", "(n - 1)*n <= (a + b)*c**2"),
    (r"\[ p_{int} \le T_{ijk} \]", "let function T(i, j, t); p_int_it <= T(i, j, k)"),
    (r"\[ M(HHT) = M(THH) \]", "let function M(i); M(HHT) == M(THH)"),
    (r"\[ p^k q^{n-k} \le p \]", "p**k*q**(n - k) <= p"),
    (r"\[ \pi_\theta(a) \le \sqrt{2\pi} \]", "let function pi_(i, j); pi_(theta, a) <= sqrt(2*pi)"),
    (r"\[ V^\pi \le V + \frac{T^\pi}{T} \]", "let function V_at(i); V_at(pi) <= V + T**pi/T"),
    (r"\[ e^0 \le 1 \]", "exp(0) <= 1"),
    (r"\[ \frac{1}{u^{(i)}} \le u^{(i+1)} \]", "let function u(i); 1/u(i) <= u(i + 1)"),
    (r"\[ e^x \ge 1 + x \]", "exp(x) >= 1 + x"),
    (r"Let $\pi$ be a policy. \[ \pi(a) \le 1 \]", "let function pi_(i); pi_(a) <= 1"),
    (r"All logarithms are to base 2. \[ \log 4 = 2 \]", "log(4)/log(2) == 2"),
    (r"\[ \log 4 \le \lg 4 \]", "log(4) <= log(4)/log(2)"),
]
INDICES = [
    (r"\[ m_i \le \sum v \, p_i(v) \]", "m(i) <= part_1(i)"),
    (
        r"\[ \sum_{i : a_i > 0} a_i \ge \sum_i a_i \]",
        "Sum(Indicator(a(i) > 0)*a(i), (i, range_i)) >= Sum(a(i), (i, range_i))",
    ),
    (r"\[ \max_i a_i \le \sum_{i=1}^n a_i \]", "Sup(a(i), (i, 1, n)) <= Sum(a(i), (i, 1, n))"),
    (r"\[ \max_i a_i \le \sum_{i=0}^n a_i - \sum_{i=1}^n b_i \]", "Sup(a(i), (i, range_i)) <= "),
    (r"\[ \sum_{i : i \le m} a_i \le \sum_{i=1}^n a_i \]", "Sum(Indicator(i <= m)*a(i), (i, range_i)) <= "),
    (r"\[ \sum_{i \ne j} a_{ij} \le 1 \]", "Sum(Sum(Indicator(i != j)*a(i, j), (j, range_j)), (i, range_i)) <= 1"),
    (r"\[ \sum_{i \ne j} a_{ij} \le b_j \]", "Sum(Indicator(i != j)*a(i, j), (i, range_i)) <= b(j)"),
    (r"\[ \sum_{i \ne j} a_{ij} \le b_i \]", "Sum(Indicator(i != j)*a(i, j), (j, range_j)) <= b(i)"),
    (r"\[ \sum_{(i, j) \in E} a_{ij} \le 1 \]", "Sum(Sum(a(i, j), (j, range_2(i))), (i, range_1)) <= 1"),
    (r"\[ \sum_{(i, j) \in [d]^2} a_{ij} \le 1 \]", "Sum(Sum(a(i, j), (j, 1, d)), (i, 1, d)) <= 1"),
    (r"\[ \sum_{\substack{k = 1, \dots, K \\ c_k > 0}} c_k \le 1 \]", "Sum(Indicator(c(k) > 0)*c(k), (k, 1, K)) <= 1"),
    (r"\[ \sum_{r=1}^n a_{\mathtt{r}} \le 1 \]", "Sum(a(r_tt), (r_tt, 1, n)) <= 1"),
    (r"\[ 1 + x^2 + x^4 + \dots = 2 \]", "Sum((x**2)**i, (i, 0, oo)) == 2"),
    (r"\[ 1 + x^2 + x^5 + \dots = 2 \]", "part_1 == 2"),
    (r"\[ n (n - 1) (n - 2) \cdots 2 \cdot 1 = n! \]", "Product(i, (i, 1, n)) == factorial(n)"),
    (r"\[ [a_i]_{i=1}^m = v \]", "part_1(i, m) == v"),
    (r"Let $g(x) = x$. \[ \sum_{i=1}^n g(i) w + w(t) \le 1 \]", "Sum(g(i)*w, (i, 1, n))"),
    (r"\[ \sup_{h \in H} (L(h) - L(h^*)) \ge 0 \]", "Sup(L(h) - L(h_star), (h, set_H)) >= 0"),
]
NAMES = [
    (
        r"Let $x^{(1)}, \dots, x^{(n)}, v \in \R^d$. \[ v^\top x^{(i)} (x^{(i)})^\top v \ge 0 \]",
        "let vector v, x(i); dot(v, x(i))*dot(x(i), v) >= 0",
    ),
    (r"\[ \forall x \in A,\; (x > 3) \implies x = 7. \]", "x == 7"),
    (r"\[ q \mid n = a b \]", "unread"),
    (r"As $n \to \infty$, \[ A_n \times B \to [0, \infty] \]", "unread"),
    (r"\[ z < 1 \lor z > a \]", "unread"),
    (r"\[ \lVert u \lVert^2 \ge 0 \]", "norm(u)**2 >= 0"),
    (r"We will show that descent with the update rule \[ x_{t+1} = x_t - g_t \] converges.", "given"),
    (r"We will show that the update rule gives \[ x_{t+1} = x_t - g_t. \]", "x(t + 1) == x(t) - g(t)"),
    (r"From $x_1$ and $y_1$, repeat: \[ x_{t+1} = f(y_{t+1}). \]", "given"),
    (r"\[ 1 \le \phi(x)[u] \]", "1 <= part_1"),
    (r"\[ \nu(E^c) \le E \]", "nu(part_1) <= E"),
    (r"\[ 1 \le \Pr\{x \mid f(x) > 0\} \]", "1 <= part_1"),
    (r"\[ \sum_{-R \le x_k \le R} b(x_k) \le 1 \]", "(x_k, range_1)"),
    (r"\[ \sum_{m_1=1}^M a(m_1) + a(m_2) \le 1 \]", "(m_1, 1, M)) + a(m(2))"),
    (r"\[ \min_w \|w - w_t\| \le \|w_t\| \]", "norm(w - w_at(t))"),
    (r"\[ \begin{array}{r@{\implies}l} f(3) = 9 & a + b = 9 \end{array} \]", "a + b == 9"),
    (r"\[ \min_\theta \sum_{j=1}^m w_j^2 \le 1 \]", "part_1(m) <= 1"),
    (r"\[ (n^c)^2 \le \sum_{i=1}^n n^c \]", "<= Sum(n**c, (i, 1, n))"),
    (r"\[ (x_i)_{i=1}^N = 0 \]", "part_1(i) == 0"),
    (r"\[ (2) \le x \]", "part_1 <= x"),
    (r"\[ 1 \le \mu\{f > 0\} \]", "1 <= part_1"),
    (r"Let $x \in \R^d$. \[ f(x) \le f([x]_t) \]", "f(x) <= part_1(t)"),
    (r"\[ \sum_{n=1}^\infty a_n = \sum_{p \in P} a_p \]", "== part_1"),
    (r"\[ \max_{\substack{F \in \R \\ 2f = F \\ 0 \le f \le 1}} F = 2 \]", "part_1 == 2"),
    (r"\[ p_{ca} \le p_{st} \]", "p_ca <= p(s, t)"),
    (r"\[ MSE(x) \le 2 \]", "part_1 <= 2"),
    (r"For $M > 0$, \[ ML(x) \le 2 \]", "M*L(x) <= 2"),
    (r"\[ \text{odds-ratio}(x) \le 2 \]", "oddsRatio(x) <= 2"),
    (r"\[ \text{odds} - \text{ratio}(x) \le 2 \]", "odds - ratio(x) <= 2"),
    (r"\[ KL(P^n, Q^n) \le n \]", "KL(part_1(n), part_2(n)) <= n"),
    (r"\[ T^2(s) \ge T(s) \]", "T(s)**2 >= T(s)"),
    (r"Compose the map with itself: \[ T^2(s) \ge T(s) \]", "T_2_v"),
    (r"\[ \E^2[X] \le \E[X^2] \]", "E(X)**2 <= E(X**2)"),
    (r"\[ \mathbf{1}_S^\top (p - q) \le 1 \]", "dot(ones_S, p - q) <= 1"),
    (r"\[ u^{\mkern-1.5mu\mathsf{T}} v \le {}^{p}\mskip-2mu/\mskip-1mu_{2} \]", "dot(u, v) <= p/2"),
    (r"\[ \forall x \exists y\, R(x, y) \implies \exists y \forall x\, R(x, y) \]", "unread"),
    (r"We say that $f$ is tame if there is $L > 0$ such that for all $x$, \[ f(x) \le L x. \]", "given: a hypothesis"),
    (r"The norm is defined as \[ \|x\|_A = \sqrt{x^\top A x}. \]", "given"),
    (r"Let $f(x) = x^2$. Then \[ f'(x) = 2x. \]", "f_prime(x) == 2*x"),
]


@pytest.mark.parametrize(("body", "part"), INDICES + NAMES)
def test_a_part_of_a_reading(read, body, part):
    assert part in read(body)[-1]


VECTORS = [
    (r"Let $u, v \in \R^d$. \[ u^T v \le \|u\| \|v\| \]", "let vector u, v; dot(u, v) <= norm(u)*norm(v)"),
    (r"\[ \langle u, v \rangle \le \|u\|_1 \|v\|_\infty \]", "let vector u, v; dot(u, v) <= norm(u, 1)*norm(v, oo)"),
    (r"\[ \frac{x^\top A x}{x^\top x} \ge 0 \]", "let vector x; matrix A; dot(x, A*x)/dot(x, x) >= 0"),
    (r"Let $A$ and $B$ be matrices. \[ AB = BA \]", "let matrix A, B; A*B == B*A"),
    (r"\[ \|\nabla f(x)\|^2 \le 2 f(x) \]", "let vector x; function f(x); norm(grad(f, x))**2 <= 2*f(x)"),
    (
        r"Let $\|\cdot\|$ be any norm. \[ \|u - v\| \le \|u\| \]",
        "let vector u, v; function the_norm(u); the_norm(u - v) <= the_norm(u)",
    ),
]
CHANCE = [
    (r"\[ \E[aX + b] = a \E[X] + b \]", "let random X; E(a*X + b) == a*E(X) + b"),
    (r"Let $Y$ be random. \[ \E[XY] = Y \E[X] \]", "let random X, Y; E(X*Y) == Y*E(X)"),
    (r"\[ \mathbf{E}\, e^{X} \le \mathbf{E}[e^{Y}] \]", "let random X, Y; E(exp(X)) <= E(exp(Y))"),
    (r"\[ \Pr(A \cup B) \le \Pr(A) + \Pr(B) \]", "let event A, B; P(A or B) <= P(A) + P(B)"),
    (r"\[ \E[X \mid A] \Pr(A) \le \E[X] \]", "let random X; event A; E(X | A)*P(A) <= E(X)"),
    (r"\[ \Pr[\overline{H}] = 1 - \Pr[H] \]", "let event H; P(not H) == 1 - P(H)"),
    (r"Let $X \sim \mathrm{Poisson}(\lambda)$. \[ \Pr[X > \lambda] \le 1 \]", "let random X; P(X > lambda) <= 1"),
    (r"Let $T$ be the number of tosses. \[ \E[T] = 2 \]", "let random T; E(T) == 2"),
    (r"Let $c$ be a constant. \[ \E[c] = c \]", "let real c; E(c) == c"),
    (r"Let $n \ge 1$. \[ \E[n] + 1 = n \]", "let function part_1(i); part_1(n) + 1 == n"),
    (r"\[ \E[2^T] \ge 2^{\E[T]} \]", "let random T; E(2**T) >= 2**E(T)"),
    (r"\[ \Pr[A \mid \bar{H}] \le \Pr[H] \]", "let event A, H; P(A | not H) <= P(H)"),
    (r"\[ \E_t[g_t] \le h_t \]", "let function h(i); random g(i); E(g(t)) <= h(t)"),
    (r"Let $X$ have mean $\mu$. \[ \Pr[X > \mu] \le 1 \]", "let random X; P(X > mu) <= 1"),
    (
        r"\[ \E[X_t \mid \mathcal{F}_{t-1}] \le 1 \]",
        "let random X(i); sigma algebra F_cal(i); AlmostSurely(E(X(t) | F_cal(t - 1)) <= 1)",
    ),
]
RANGES = [
    (r"\[ \max_{0 \le k \le n} a_k \ge a_0 \]", "let function a(i); Sup(a(k), (k, 0, n)) >= a(0)"),
    (r"\[ \sup_{0 \le t \le 1} B_t \ge 0 \]", "let function B(i); Sup(B(t), t, 0 <= t <= 1) >= 0"),
    (r"\[ \sum_{w \in [R = 2]} p(w) \le 1 \]", "let function p(i); finite set range_1; Sum(p(w), (w, range_1)) <= 1"),
    (r"\[ 1 + \frac12 + \frac14 + \cdots = 2 \]", "Sum((1/2)**i, (i, 0, oo)) == 2"),
    (r"\[ 1 + x + x^2 + \cdots = \frac{1}{1 - x} \]", "Sum(x**i, (i, 0, oo)) == 1/(1 - x)"),
    (r"\[ n + (n - 1) + \cdots + 1 = \frac{n(n+1)}{2} \]", "Sum(i, (i, 1, n)) == n*(n + 1)/2"),
    (
        r"\[ \max_{x \in K} f(x) + g(x) \le 1 \]",
        "let function f(i), g(i); real set set_K; Maximum(f(x) + g(x), (x, set_K)) <= 1",
    ),
    (
        r"\[ \sum_{i \in S} a_i \le \sum_{i \in T} a_i \]",
        "let function a(i); finite set range_S, range_T; Sum(a(i), (i, range_S)) <= Sum(a(i), (i, range_T))",
    ),
]
ORDERS = [
    (r"As $n \to \infty$, \[ n^2 + n = O(n^2) \]", "n**2 + n == O(n**2) as n -> oo"),
    (r"As $n \to \infty$, \[ n^2 + O(n) \subseteq O(n^2) \]", "n**2 == O(n**2) and n == O(n**2) as n -> oo"),
    (r"\[ \tilde{O}(\sqrt{K} \sqrt{T}) = \tilde{O}(\sqrt{KT}) \]", "sqrt(K)*sqrt(T) == sqrt(K*T)"),
    (r"\[ \ln 2 \approx 0.69 \]", "Abs(log(2) - 69/100) < 1/100"),
]
OPAQUE = [
    (r"\[ 2 (A \otimes B) + x \le A \otimes B + y \]", "2*part_1 + x <= part_1 + y"),
    (r"\[ \sum_{i=1}^n \langle a_i \rangle \le 1 \]", "let function part_1(i); Sum(part_1(i), (i, 1, n)) <= 1"),
    (r"\[ 1 + 2 + \cdots = s \]", "part_1 == s"),
    (r"\[ \Delta (f g) = f \Delta g \]", "let function Delta(i); Delta(f*g) == f*part_1"),
    (r"\[ d(x y) = x \, dy \]", "let function d(i); d(x*y) == x*part_1"),
    (r"\[ \frac{d\mu}{d\nu}(x) \cdot 2 \le (f + g)(x) + 1 \]", "2*part_1 <= part_2 + 1"),
    (r"\[ 2 \le B(x)^* y + (a + b)^{\otimes 2} \]", "2 <= part_1 + part_2"),
    (r"\[ K(a \times b) \le K(b \times a) \]", "let function K(i); K(part_1) <= K(part_2)"),
    (r"\[ \Pi_i 2 a_i = 2 \Pi_i a_i \]", "let function part_1(i), part_2(i); part_1(i) == 2*part_2(i)"),
    (r"Fix $j$. \[ \sum_{i \ne j} a_i a_j \le 1 \]", "let function part_1(i); part_1(j) <= 1"),
    (r"\[ (P \circ Q)[u + v] \le 1 \]", "part_1 <= 1"),
    (r"\[ \E[X \mid \text{the first bet is lost}] \le 1 \]", "part_1 <= 1"),
    (r"\[ f * g = f g \]", "part_1 == f*g"),
    (r"Let $A$ and $B$ be sets. \[ |A - B| = |B - A| \]", "Abs(part_1) == Abs(part_2)"),
    (r"We set $C = 2x$. \[ C + C = 4x \]", "C + C == 4*x"),
]


@pytest.mark.parametrize(("body", "reading"), [*CALLS_AND_POWERS, *VECTORS, *CHANCE, *RANGES, *ORDERS, *OPAQUE])
def test_reading(read, body, reading):
    assert read(body) == [reading]


@pytest.mark.parametrize(
    ("body", "links"),
    [
        (r"\[ a \le b \approx c \le d \]", ["a <= b", r"unread: the relation \approx is not read", "c <= d"]),
        (r"\[ a \le b, \quad c \le d \]", ["a <= b", "c <= d"]),
        (r"\[ a \le b^2, \quad b \le d \]", ["a <= b**2"]),
        (r"\begin{align*} 2a &= b && \text{by symmetry} \\ &\le c \end{align*}", ["2*a == b", "b <= c"]),
        (r"\[ a \stackrel{(i)}{\le} b \]", ["a <= b"]),
        (r"\[ x > 1 \implies x^2 > 1 \]", ["Implies(x > 1, x**2 > 1)"]),
        (r"Define \[ g(x) = x^2 \ge 0 \]", ["given: a definition", "x**2 >= 0"]),
        (r"We can write \[ f(p) - f(q) = 2 s \ge 4 \]", ["let function f(i); f(p) - f(q) == 2*s", "2*s >= 4"]),
        (r"Consider the two sides: \[ 2a \le b \]", ["2*a <= b"]),
        (r"We use the last bound to get rid of $c$: \[ 2a \le b \]", ["2*a <= b"]),
        (r"Note that in this case \[ 2a \le b \] and we are done.", ["2*a <= b"]),
        (r"Choose $a$ such that \[ 2a \le b \]", ["given: a definition"]),
        (r"\[ \binom{52}{5} = 2,598,960 \]", ["binomial(52, 5) == 2598960"]),
        (r"\[ \frac{1}{1,000} \le f(1,100) \]", ["let function f(i, j); 1/1000 <= f(1, 100)"]),
        (r"\[ 2x \ge 0,5 \]", ["unread: a comma between digits may be a decimal point"]),
        (r"The method runs \[ x_{t+1} = x_t / 2 \]", ["given: a definition"]),
        (r"The method thus has \[ x_{t+1} = x_t / 2 \]", ["let function x(i); x(t + 1) == x(t)/2"]),
        (r"Take $y$. The average is \[ \bar{y} = y / 2 \]", ["given: a definition"]),
        (r"Take $\bar{y}$. The average is \[ \bar{y} = y / 2 \]", ["y_bar == y/2"]),
        (r"\[ 2a \le b \le \dots \le c \]", ["2*a <= b", "b <= c"]),
        (r"One die beats the other: \[ B \succ C \]", [r"unread: \succ may be an order of other things than matrices"]),
        (r"\[ 3 \cdot 5 = 1 \; (\mathbb{Z}_7) \]", ["unread: this may hold only in the ring that is named after it"]),
        (
            r"\[ \begin{array}{rcl} 2a & = & b \\ \hline 3a & = & c \\ & = & 1 \end{array} \]",
            ["2*a == b", "3*a == c", "c == 1"],
        ),
        (r"Assume that \[ a \le b \]", ["given: a hypothesis"]),
        (r"\[ \min_x f(x) \quad \text{subject to} \quad x \ge 0 \]", ["given: an optimisation problem"]),
    ],
)
def test_each_link_stands_alone(read, body, links):
    assert read(body) == links


def test_a_claim_about_a_standard_function_is_no_definition(read):
    (link,) = read(r"\[ \lambda_{\max}(M) = \max_{v \ne 0} \frac{v^\top M v}{v^\top v} \]")
    assert link.startswith("let matrix M; vector v; lambda_max(M) == Maximum(")


def test_means_over_two_laws_are_two_means(read):
    (link,) = read(r"\[ \E_{x \sim p}[f(x)] \le \E_{x \sim q}[f(x)] \]")
    assert "(draw_1, law_1)) <=" in link and link.endswith("(draw_2, law_2))")


@pytest.mark.parametrize("wrapper", [r"\frac{%s + v}{1 + A} + 1", r"\| %s + 1 \|_A + v", r"\max_{i \in S} (%s) v + 1"])
def test_retries_do_not_multiply_in_a_nested_formula(read, wrapper):
    formula = r"A \otimes v^\top + x"
    for _ in range(14):
        formula = wrapper % formula
    (link,) = read(rf"Let $v \in \R^d$. \[ {formula} \le 1 \]")
    assert link.startswith("unread") or "part_" in link


def test_any_row_of_notation_gives_its_display_a_step(read):
    pieces = (
        r"x y_i A^\top f(x) ( ) [ ] | \| + - = \le , ^2 _t \sum_i \max \E \Pr \int dx O(n) \dots \frac{a}{b} \in & \\"
    )
    generator = random.Random(7)
    rows = (" ".join(generator.choices(pieces.split(), k=generator.randint(1, 9))) for _ in range(300))
    body = "\n\n".join(rf"\begin{{align}} {row} \end{{align}}" for row in rows)
    assert len(read(body)) >= 300


def test_each_conjunct_is_a_step_and_a_row_of_words_is_none(read):
    assert read(r"\[ a + b > 0 \land a b = c \]") == ["a + b > 0", "a*b == c"]
    rows = r"\begin{align} 2a &= b + c \\ & (\text{define } q \text{ by } 1/q + 1/p = 1) \\ &= 2q \end{align}"
    assert read(rows) == ["2*a == b + c", "b + c == 2*q"]
