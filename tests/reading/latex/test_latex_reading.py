"""How a marked formula is read: each spelling beside its meaning, and each ambiguity beside its refusal."""

# ruff: noqa: E501

import pytest

from asymptotix.derivation.loading import load
from asymptotix.errors import InputError
from asymptotix.trusted.analysis.language import parser
from asymptotix.trusted.language.propositions import concrete_relations, relation_of


def cases(table):
    """Lines of `marks @ formula => expected`, or with `{package}` for the marks. A formula with no environment of its own is put in one."""
    for line in filter(str.strip, table.splitlines()):
        source, _, expected = line.strip().partition("  => ")
        marks, _, formula = source.rpartition(" @ ")
        is_display = formula.startswith((r"\begin{align", r"\begin{eq", r"\begin{gather", r"\begin{multline", "$$"))
        display = formula if is_display else rf"\[ {formula} \]"
        head = rf"\usepackage{marks} % asymptotix:" if marks.startswith(("{", "[")) else f"% asymptotix: {marks}"
        yield pytest.param(f"{head}\n{display}\n", expected, id=source)


@pytest.fixture
def read(tmp_path):
    def claims(text):
        (tmp_path / "p.tex").write_text(text, encoding="utf-8")
        return [lemma.question.outline.claim for lemma in load(tmp_path / "p.tex")[0].lemmas.values()]

    return claims


ARITHMETIC = r"""
    2xy + 3 x - y = 0  => 2*x*y + 3*x - y == 0
    \frac12 x \leq \tfrac{x}{2} + \dfrac 1n  => x/2 <= x/2 + 1/n
    {a \over b + c} \geqslant {n \choose k}  => a/(b + c) >= binomial(n, k)
    a \cdot b \times c \ast d \ne a/b \cdot c  => a*b*c*d != a/b*c
    -x^2 < (-x)^{2} - -1  => -x**2 < (-x)**2 + 1
    x^2y^3 = x^{23}  => x**2*y**3 == x**23
    x^\frac12 = \sqrt x \sqrt[4]{y} \sqrt2  => sqrt(x) == sqrt(x)*y**(1/4)*sqrt(2)
    where y > 0 @ \sqrt[3]{x} < \sqrt[3]{2y}  => sign(x)*Abs(x)**(1/3) < (2*y)**(1/3) | y > 0
    n 2^n > 2^{n} 3^{n} + 1{,}000 + 10\,000 + .5  => n*2**n > 2**n*3**n + 11000.5
    2n! \le (2n)! \le (n!)^2  => 2*factorial(n) <= factorial(2*n) <= factorial(n)**2
    n!^2 \ge \binom{2n}n \, 3!  => factorial(n)**2 >= binomial(2*n, n)*factorial(3)
    n!=1  => factorial(n) == 1
    x(1-x) \le \frac{n(n+1)}{2}  => x*(1 - x) <= n*(n + 1)/2
    a(b+c) = ab + ac  => a*(b + c) == a*b + a*c
    where a > 0 @ a(b+c) = 1  => a*(b + c) == 1 | a > 0
    symbol f @ f(x) = 1  => f*x == 1
    \left[ a + b \right] \big( c - d \big) \Bigl\{ 1 + c \Bigr\} = 0  => (a + b)*(c - d)*(1 + c) == 0
    |a+b| \le |a| + \lvert b \rvert \left| c \right|  => Abs(a + b) <= Abs(a) + Abs(b)*Abs(c)
    \bigl| |a| - |b| \bigr| \le \big| |a| - |b| \big|  => Abs(Abs(a) - Abs(b)) <= Abs(Abs(a) - Abs(b))
    |x||y| = 2|xy|^2  => Abs(x)*Abs(y) == 2*Abs(x*y)**2
    \lfloor x \rfloor \le \left\lceil x/2 \right\rceil  => floor(x) <= ceiling(x/2)
    (x - 1)_+^2 \ge 0  => Max(x - 1, 0)**2 >= 0
    {(a+b)}^2 = {x^2}^3 + {a + b}  => (a + b)**2 == (x**2)**3 + a + b
    \displaystyle x \; = \!\! y \, . \nonumber  => x == y
    \boxed{x \le \textcolor{red}{y}} \tag{$*$}  => x <= y
    x \overset{(a)}{\le} \underbrace{y + 1}_{\ge 0} \stackrel{\text{AM-GM}}{<} z  => x <= y + 1 < z
    x \not= y  => x != y
    x² + 2·π − α ≤ x₁ × ε⁻¹  => x**2 + 2*pi - alpha <= x_1/varepsilon
    \frac{n(n+1)}{2} \in \mathbb{Z}  => n*(n + 1)/2 in Integers
    \frac{1}{1+x^2} \in (0, 1]  => 1/(1 + x**2) > 0 ; 1/(1 + x**2) <= 1
"""

LETTERS = r"""
    e^x \ge \mathrm{e}^{-x} + {\rm e} + \exp(x)  => exp(x) >= exp(-x) + E + exp(x)
    e^{(x+1)} > e^{x^2/2}  => exp(x + 1) > exp(x**2/2)
    symbol e @ e^2 \ge 0  => e**2 >= 0
    where E > 0, I > e @ E = I m  => E_ == I_*m | E_ > 0, I_ > E
    \mathrm{i}^2 = -1  => I**2 == -1
    standard i, gamma @ e^{i\pi} < \gamma  => exp(I*pi) < EulerGamma
    where 0 < gamma < 1 @ \gamma(1-\gamma) > 0  => gamma*(1 - gamma) > 0 | 0 < gamma < 1
    x_1 x_{12} \sigma_{\max}^2 \ge c_\text{min} \hat\theta \bar{x} x^*  => x_1*x_12*sigma_max**2 >= c_min*theta_hat*x_bar*x_star
    R^{\text{opt}} \le R_1^{\max}  => R_sup_opt <= R_1_sup_max
    where x1 > 0, epsilon > 0 @ x_1 \varepsilon > 0  => x_1*varepsilon > 0 | x_1 > 0, varepsilon > 0
    where ε > 0, α² < 1 @ \epsilon > \alpha  => epsilon > alpha | epsilon > 0, alpha**2 < 1
    where \eta_t > 0 @ \eta_t t > 0  => eta_t*t > 0 | eta_t > 0
    where x' > x @ x' - x > 0  => x_prime - x > 0 | x_prime > x
    \Gamma(x+1) = x\Gamma(x)  => gamma(x + 1) == x*gamma(x)
    \zeta^2(2) > \Gamma'(1)  => zeta(2)**2 > Derivative(gamma(t), t, 1, 1)
    standard H, \psi @ H_n - H_{n-1}^{(2)} = \psi(n)  => harmonic(n) - harmonic(n - 1, 2) == digamma(n)
    define f(x) = x**2 @ f(1-y) = f(y)^2  => (1 - y)**2 == (y**2)**2
    define f(x) = x^2 + 2x @ f'(y) = f^{(2)}(1)  => Derivative(t**2 + 2*t, t, 1, y) == Derivative(t**2 + 2*t, t, 2, 1)
    define a_k = 1/k**2; define c_1 = 3 @ \sum_{j=1}^n a_{2j} < c_1  => Sum((2*j)**-2, (j, 1, n)) < 3
    define KL(p, q) = p*log(p/q) @ \mathrm{KL}(a \| b) > \operatorname{KL}(b, a)  => a*log(a/b) > b*log(b/a)
    define q = 1 - p; where q > 0 @ \int_0^1 q\,dp < q  => Integral(1 - p, (p, 0, 1)) < 1 - p | 1 - p > 0
    g(x) := x^2 \ge 0  => x**2 >= 0
"""

NAMES = r"""
    x^* x_* x^\star y^{**} y_{1,*} z^\dagger > 0 \text{ for } x^* > 0, x^\star > 0  => x_star*x_sub_star*x_fivestar*y_star_star*y_1_comma_sub_star*z_dagger > 0 | x_star > 0, x_fivestar > 0
    x_{i,j} x_{ij} x_{\hat j} x_{\alpha\beta} x_{1\,12} x_{ijk} > 0  => x_i_j*x_ij*x_j_hat*x_alpha_then_beta*x_1_space_12*x_ijk > 0
    \hat{x} x_{\text{hat}} \hat{\bar{x}} \bar{\hat{x}} \widehat{y} \hat{z_1} > 0  => x_hat*x_word_hat*x_bar_hat*x_hat_bar*y_widehat*z_over_hat_1 > 0
    x \mathsf{x} \mathcal{X} \hat{\mathcal{X}} \mathcal{\hat X} \mathsf{y_k} > \mathcal{O} - O  => x*x_sf*X_cal*X_cal_hat*X_cal_hat*y_sf_k_sf > O_cal - O_
    define x_{alpha} = 1; symbol ab @ x_{alpha} > \mathit{\text{ab}}  => 1 > ab
    x_{\text{from}} \mathrm{\alpha} > x_{\text{by}}  => x_from*alpha > x_by_rm
    symbol x'^*, {x^*}' @ x^{\prime *} > x^{*\prime}  => x_prime_star > x_star_prime
    where x_hat_1 > 0, x_star \ge 1, x_prime \ge 2 @ \hat{x}_1 x^* x' > 0  => x_hat_1*x_star*x_prime > 0 | x_hat_1 > 0, x_star >= 1, x_prime >= 2
    where R_opt > 0, k_B \ge 1, x_bar > 0 @ R^{\text{opt}} k_{\mathrm{B}} \overline{x} > 0  => R_sup_opt*k_B_rm*x_overline > 0 | R_sup_opt > 0, k_B_rm >= 1, x_overline > 0
    throughout R_opt > 0; define c_min = 2*R_opt @ c_{min} > R^{\text{opt}}  => 2*R_sup_opt > R_sup_opt | R_sup_opt > 0
    define x_star = 1 @ x^* > x_*  => 1 > x_sub_star
    define KL(p, q) = p - q; where KL(a, b) > 0 @ \mathsf{KL}(a, b) > 0  => a - b > 0 | a - b > 0
    throughout \phi > 0 @ \varphi^3 > 0  => varphi**3 > 0
    throughout \phi_1 > 0 @ \varphi_1^3 > 0  => varphi_1**3 > 0
    throughout k_B > 0 @ k_{\mathrm{B}} > 0  => k_B_rm > 0 | k_B_rm > 0
    throughout x^* > 0 @ x_* > 0  => x_sub_star > 0
    throughout x > 0 @ \mathsf{x} > 0  => x_sf > 0
    where \varpi > 0, x < pi @ x < \varpi  => x < varpi | varpi > 0, x < pi
    define phi = 2; where varphi > phi @ \varphi > 1  => varphi > 1 | varphi > 2
    define c = 1; define c' = 2 @ c' > c  => 2 > 1
    define x^* = 3 @ \int_0^1 x^* x \,dx > 0  => Integral(3*x, (x, 0, 1)) > 0
    where \pi' > 0 @ \pi' > \pi  => pi_prime > pi | pi_prime > 0
    standard B, H @ \mathrm{B}(a, b) > \mathrm{H}_n + \gamma_{\mathrm{E}}  => beta(a, b) > harmonic(n) + EulerGamma
    \frac{d_1}{d_2 x} x > 0  => d_1/(d_2*x)*x > 0
    symbol y @ x + \textcolor{red}{y} = y + {\color{blue} 2x}  => x + y == y + 2*x
"""

ROOTS_AND_ENDS = r"""
    where n \in \mathbb{N} @ \sqrt[2n+1]{x} < \sqrt[2n]{x}  => sign(x)*Abs(x)**(1/(2*n + 1)) < x**(1/(2*n)) | n in Integers, n >= 1
    where n > 0 @ \sqrt[2n+1]{x} > 0  => x**(1/(2*n + 1)) > 0 | n > 0
    where m == 2*k - 1, k in Integers @ \sqrt[m]{x} > 0  => sign(x)*Abs(x)**(1/m) > 0 | m == 2*k - 1, k in Integers
    where (m + 1)/2 in Integers @ \sqrt[m]{x} > 0  => sign(x)*Abs(x)**(1/m) > 0 | (m + 1)/2 in Integers
    \sum_{k=1}^3 \sqrt[3^k]{x} > 0  => Sum(sign(x)*Abs(x)**(1/3**k), (k, 1, 3)) > 0
    where d \ge 1 @ \int_0^1 r^{d-1} d \, dr = \int_0^1 d\, r \,dr  => Integral(r**(d - 1)*d, (r, 0, 1)) == Integral(d*r, (r, 0, 1)) | d >= 1
    where d \ge 1 @ \int_0^1 d r \,\mathrm{d}r = \int_0^1 d dr  => Integral(d*r, (r, 0, 1)) == Integral(d, (r, 0, 1)) | d >= 1
    where x \in \mathbb{R} @ \sum_{1 \le k \le x} k \ge \sum_{0 < k < x} k  => Sum(k, (k, 1, floor(x))) >= Sum(k, (k, 1, ceiling(x) - 1)) | x <= x
    where x \in [1, \infty) @ \sum_{k \ge x} 2^{-k} > 0  => Sum(2**-k, (k, ceiling(x), oo)) > 0 | x >= 1, x <= x
    \sum_{1 \le k \le x} k > 0 \text{ for all real } x \ge 1  => Sum(k, (k, 1, floor(x))) > 0 | x >= 1, x <= x
    where x in Reals @ \sum_{1 \le k \le x} k > 0  => Sum(k, (k, 1, floor(x))) > 0 | x in Reals
    \sum_{0 \le k \le np} k > \sum_{0 \le k \le \lfloor p \rfloor + 1} k  => Sum(k, (k, 0, floor(n*p))) > Sum(k, (k, 0, floor(p) + 1))
    \int_1^2 \sum_{1 \le k \le t} k \,dt = 1  => Integral(Sum(k, (k, 1, floor(t))), (t, 1, 2)) == 1
    where n \in [1, 9], n \in \mathbb{Z} @ \sum_{1 \le k \le n} k > 0  => Sum(k, (k, 1, n)) > 0 | n >= 1, n <= 9, n in Integers
    x y > 0 \text{ for all } x \text{ and all } y > 0  => x*y > 0 | y > 0
    x y > 0 \quad \forall y > 0, \forall x  => x*y > 0 | y > 0
"""

ASIDES = r"""
    x \ge 0 \quad \text{(\ref{a})}  => x >= 0
    x \ge 0 \quad \text{Lemma~\ref{a}} \qquad \autoref{b}, (\Cref{c}) \cite[p.~3]{d}  => x >= 0
    x \ge 0 \quad (\text{by } \eqref{a})  => x >= 0
    x \ge 0 \quad \textcolor{gray}{\text{(by Jensen)}} \text{ and Lemma 2}  => x >= 0
    x^3 \ge 0 \quad \text{(by Jensen)} \quad \text{for } x > 0  => x**3 >= 0 | x > 0
    separate @ a \ge 0 \text{ by } \eqref{a}, \qquad b \ge 0  => a >= 0 ; b >= 0
    a \le 1 \quad \text{since } -a \ge (b, c]  => a <= 1
    a \overset{\eqref{def:a}}{=} b \stackrel{\text{Def. 2}}{=} c  => a == b == c
    x^3 \ge 0 \quad \text{by Jensen, for } x > 0  => x**3 >= 0 | x > 0
    x \le n \text{ for all integers } n \ge 1 \text{ and all real } x > 0  => x <= n | n in Integers, n >= 1, x > 0
    limit n -> oo @ 1/n \overset{(a)}{\to} 0  => Limit(1/n, n, oo) == 0
    x \mathrel{\overset{\makebox[0pt]{\mbox{\normalfont\tiny def}}}{=}} y \le z  => y <= z
    x \mathrel{\mathop:}= y \le z  => y <= z
    define h(v) = v^2 @ h(u) \overset{\text{def}}{=} u^2 \ge 0  => u**2 >= 0
    a \textcolor{red}{+ b} = \boxed{c + d}  => a + b == c + d
    \begin{align} a &= \bigl( b && \text{(by A)} \\ &\quad + c \bigr) \end{align}  => a == b + c
    x + 1 \overset{x \to 0}{=} 1 + O(x)  => x + 1 == 1 + O(x) | | x -> 0
    x \ge 0 \addtocounter{equation}{1}\tag{\theequation}  => x >= 0
    \sum_{\substack{1 \le k \le n}} \smash[b]{k} \mkern3mu x \ge \cfrac[l]{1}{2}  => Sum(k*x, (k, 1, n)) >= 1/2
    \begin{align} \MoveEqLeft[3] a + b \displaybreak[0] \\ &= c \end{align}  => a + b == c
"""

FUNCTIONS = r"""
    \sin^2 x + \cos^2x = \sin 2x \cos \pi x  => sin(x)**2 + cos(x)**2 == sin(2*x)*cos(pi*x)
    \cos n\theta = \ln xy  => cos(n*theta) == log(x*y)
    n \log n - n \le \log n! \le \log\log n^2  => n*log(n) - n <= log(factorial(n)) <= log(log(n**2))
    \log n / n < \log x/\log y  => log(n)/n < log(x)/log(y)
    \log_2 n = \log_{10}(n) \cdot c  => log(n)/log(2) == log(n)/log(10)*c
    log-base 2 @ \log x = \ln x  => log(x)/log(2) == log(x)
    \log(x)^2 = \log\frac{1}{\delta} + \log{2x} + \log|x|  => log(x)**2 == log(1/delta) + log(2*x) + log(Abs(x))
    \exp\{-x\} = \exp\left[ -x \right] y  => exp(-x) == exp(-x)*y
    \max\{a, b, c\} \ge \min(a, b)  => Max(a, b, c) >= Min(a, b)
    \operatorname{erf}(x) < \mathrm{arsinh}\, x + \text{sgn}(x)  => erf(x) < asinh(x) + sign(x)
    \operatorname{Li}_2(1) = \arctan 1  => polylog(2, 1) == atan(1)
"""

BINDERS = r"""
    \sum_{k=1}^n \frac1k - \log n > 0  => Sum(1/k, (k, 1, n)) - log(n) > 0
    \sum\limits^{\infty}_{i = 0} x^i = \sum_{i \ge 1} i x^i  => Sum(x**i, (i, 0, oo)) == Sum(i*x**i, (i, 1, oo))
    where s \in [T] @ \sum_{t \in [T]} t \ge \prod_{k \in [s/2]} 1  => Sum(t, (t, 1, T)) >= Product(1, (k, 1, floor(s/2))) | s in Integers, s >= 1, s <= T
    \sum_{0 < k < n} k(k+1) = \sum_{1 \le k \le n/2} 1  => Sum(k*(k + 1), (k, 1, n - 1)) == Sum(1, (k, 1, floor(n/2)))
    \sum_{i=1}^n \sum_{j=1}^i ij = \prod_{k=1}^n (1 + k)  => Sum(Sum(i*j, (j, 1, i)), (i, 1, n)) == Product(1 + k, (k, 1, n))
    \int_0^1 x + 1 \, dx = \int_{0}^{\infty} e^{-t}\mathrm{d}t  => Integral(x + 1, (x, 0, 1)) == Integral(exp(-t), (t, 0, oo))
    \int_0^1 \frac{dx}{1+x} = \int_0^1\frac{x\,{\rm d}x}{1+x} + 1  => Integral(1/(1 + x), (x, 0, 1)) == Integral(x/(1 + x), (x, 0, 1)) + 1
    \int_0^\pi \sin\theta d\theta = \int_0^1 dx\, x^2  => Integral(sin(theta), (theta, 0, pi)) == Integral(x**2, (x, 0, 1))
    \int_0^1\!\int_0^y xy \,dx\,dy = 1  => Integral(x*y, (x, 0, y), (y, 0, 1)) == 1
    \int_0^1 d\, r^{d-1} \,dr = \int_{\mathbb R} e^{-x^2} \mathop{}\!\mathrm{d}x  => Integral(d*r**(d - 1), (r, 0, 1)) == Integral(exp(-x**2), (x, -oo, oo))
    \lim_{n\to\infty} (1 + 1/n)^n = \lim_{x \downarrow 0} x  => Limit((1 + 1/n)**n, n, oo) == Limit(x, x, 0)
    \lim_{x \to 1^-} x = 1  => Limit(x, x, 1, '-') == 1
    \lim_{x \to 0} |x|/x = 1  => Limit(Abs(x)/x, x, 0) == 1 ; Limit(Abs(x)/x, x, 0, '-') == 1
    \lim_{x \to 0} x < 1  => Limit(x, x, 0) < 1 ; Limit(x, x, 0, '-') == Limit(x, x, 0)
    where x > 0 @ \lim_{x \to 0} x \log x = 0  => Limit(x*log(x), x, 0) == 0 | x > 0
    [x \log x]_{x=0}^1 = 0  => 1*log(1) - Limit(x*log(x), x, 0) == 0
    \frac{d}{dx} x^2 = \frac{\partial^2}{\partial x^2}\left[ x e^x \right]  => Derivative(x**2, x) == Derivative(x*exp(x), x, 2)
    \int_0^1 2ax\,dx = \Big[ a x^2 \Big]_0^1  => Integral(2*a*x, (x, 0, 1)) == a*1**2 - a*0**2
    \left. -e^{-t} \right|_{t=0}^{\infty} = 1  => Limit(-exp(-t), t, oo) + exp(0) == 1
    [z^n] \frac{1}{1-z} = 1  => Coeff(1/(1 - z), z, n) == 1
"""

LIMITS = r"""
    limit n -> oo @ \log(n+1) = \log n + O(1/n)  => log(n + 1) == log(n) + O(1/n) | | n -> oo
    e^x = 1 + \mathcal{O}\left(x\right) \quad (x \to 0^+)  => exp(x) == 1 + O(x) | | x -> 0+
    e^x = 1 + x + O(x^2) = 1 + O(x) \text{ as } x \to 0  => exp(x) == 1 + x + O(x**2) ; exp(x) == 1 + O(x) | | x -> 0
    limit $n \to \infty$ @ n + 1 \sim n  => Limit((n + 1)/n, n, oo) == 1
    limit n -> oo @ n + 1 = n(1 + o(1))  => Limit((n + 1 - n)/n, n, oo) == 0
    \frac{1}{n} \xrightarrow[n \to \infty]{} 0  => Limit(1/n, n, oo) == 0
"""

CONDITIONS = r"""
    where $a, b > 0$, n \in \mathbb{N}, |x| < 1 @ a b n > x  => a*b*n > x | a > 0, b > 0, n in Integers, n >= 1, Abs(x) < 1
    where a, b > 0 and \alpha >= pi/2 @ ab > \alpha  => a*b > alpha | a > 0, b > 0, alpha >= pi/2
    where p in (0, 1], 2x < 1 @ p > x  => p > x | p > 0, p <= 1, 2*x < 1
    \sin x \le x, \qquad x \ge 0.  => sin(x) <= x | x >= 0
    \sin x \le x \quad \text{for all } x \in [0, \infty)  => sin(x) <= x | x >= 0
    ab > 0 \quad \text{if $a > 0$ and $b > 0$.}  => a*b > 0 | a > 0, b > 0
    ab > 0 \quad \forall\, a, b \in \mathbb{R}_{>0}  => a*b > 0 | a > 0, b > 0
    \forall x > 0: \quad x^3 > 0  => x**3 > 0 | x > 0
    x^2 < 1 \qquad (|x| < 1)  => x**2 < 1 | Abs(x) < 1
    2^n > n, \quad n = 0, 1, 2, \dots  => 2**n > n | n in Integers, n >= 0
    2^n > n \text{ for every integer } n \ge 1  => 2**n > n | n in Integers, n >= 1
    where x > 0 @ x^3 > 0, \quad 0 < x  => x**3 > 0 | x > 0, 0 < x
    x^3 > 0 \quad\text{and}\quad x^5 > 0 \quad\text{for } x > 0  => x**3 > 0 ; x**5 > 0 | x > 0
    separate @ a^2 \ge 0, \qquad b^2 \ge 0  => a**2 >= 0 ; b**2 >= 0
    separate @ x^3 > 0 \text{ for } x > 0, \quad x^5 > 0 \text{ for } x > 0  => x**3 > 0 ; x**5 > 0 | x > 0
    x^3 > 0 \ \mathrm{for\ all}\ x > 0  => x**3 > 0 | x > 0
    xy < 1 \text{ for all } x, y \text{ such that } x + y = 1  => x*y < 1 | x + y == 1
    x^2 \ge 0 \quad \forall x \in \mathbb{R}  => x**2 >= 0
    throughout epsilon > 0 @ \varepsilon^3 > 0  => varepsilon**3 > 0 | varepsilon > 0
    x \le |x| =: m  => x <= Abs(x)
    throughout x > 0, y > x, z > 0 @ y > 0  => y > 0 | x > 0, y > x
    read x <= x + 1 @ \mathbf{x} \preceq \mathbf{x} + 1  => x <= x + 1
"""

ROWS = r"""
    \begin{align*} a &= b \\[2pt] &\le c \\ &\quad + d \\ \end{align*}  => a == b <= c + d
    \begin{align} a &= b, \\ -c &= d. \end{align}  => a == b ; -c == d
    \begin{align} a &= b \\ -c &= d \end{align}  => a == b ; -c == d
    \begin{align} a &= b + \\ &\quad + c = \\ &= d \end{align}  => a == b + c == d
    \begin{align} a &\le b && \text{(by Jensen, as $x \ge 0$)} \\ &< c & \text{since } b < c \end{align}  => a <= b < c
    \begin{align} & a + b \\ &\quad - c \\ ={}& d \end{align}  => a + b - c == d
    \begin{align} a &= \left( b \right. \\ & \left. {} + c \right) d \end{align}  => a == (b + c)*d
    \begin{align} a &= b \intertext{and so} &= c \end{align}  => a == b == c
    \begin{eqnarray} a & = & b \nonumber \\ & < & -c \end{eqnarray}  => a == b < -c
    \begin{equation} \begin{split} a &= b \\ &= c \end{split} \end{equation}  => a == b == c
    \begin{gather} a = b \\ c = d \end{gather}  => a == b ; c == d
    \begin{multline} a + b \\ - c = d \\ - f \end{multline}  => a + b - c == d - f
    \begin{alignat}{2} a &= b &&\le c \end{alignat}  => a == b <= c
    $$ a \le b \text{ if $b > 0$} \eqno(3) $$  => a <= b | b > 0
"""


PACKAGES = r"""
    {physics} @ \sin[2](x) + \log[3](y) = \cos(x)^2 + \sech[2](x)  => sin(x)**2 + log(y)**3 == cos(x)**2 + sech(x)**2
    {physics} @ \exp{a + b} \abs*{x} = \qty(a + b) \qty\big[a - b] \pqty{a + 1} \qty|a| \Re{a + b}  => exp(a + b)*Abs(x) == (a + b)*(a - b)*(a + 1)*Abs(a)*re(a + b)
    {physics} @ \dv{x}(x^2) = \dv[2]{x^3}{x} + \pdv{\sin x}{x}  => Derivative(x**2, x) == Derivative(x**3, x, 2) + Derivative(sin(x), x)
    {physics} @ \int_0^1 2x \dd{x} = \eval{x^2}_0^1  => Integral(2*x, (x, 0, 1)) == 1**2 - 0**2
    {amsmath,physics} @ e^x = 1 + \order{x} \qas x \to 0  => exp(x) == 1 + O(x) | | x -> 0
    {physics}\renewcommand{\div}{/} @ a \div b > 0 \qfor a > 0  => a/b > 0 | a > 0
    {commath} @ \int_0^1 \abs[1]{x} \del{x + 1} \dif x > \od[2]{}{y} y^2  => Integral(Abs(x)*(x + 1), (x, 0, 1)) > Derivative(y**2, y, 2)
    {siunitx} @ \num{1.5e-3} < \num{2,5}  => 1.5*10**-3 < 2.5
"""
READ = ARITHMETIC + LETTERS + NAMES + ROOTS_AND_ENDS + ASIDES + FUNCTIONS + BINDERS + LIMITS + CONDITIONS + ROWS


@pytest.mark.parametrize(("text", "expected"), list(cases(READ + PACKAGES)))
def test_a_formula_is_read_as_its_author_means_it(read, text, expected):
    chains, where, limit = [*expected.split("|"), "", ""][:3]
    claims = read(text)
    steps = [link for chain in chains.split(";") for link in parser(chain).statement()]
    assert [relation_of(claim.conclusion) for claim in claims] == steps
    assert {concrete_relations(claim.hypotheses) for claim in claims} == {parser(where).conditions()}
    assert {claim.limit for claim in claims} == {parser(limit).approach() if limit else None}


REFUSED = r"""
    f(1-x) \le 1  => define f(x)
    x(t) \le x  => function or a product
    T(n, k) \le T  => define T(x, y)
    \pi(x) \le x  => may be a function
    \zeta(2) > \zeta  => both as a number and as a function
    define f(x) = x @ f^2(x) = f  => iterate
    1/2x = 1  => a/(bc)
    e^{-x^2/2\sigma^2} < 1  => a/(bc)
    1/{2x} = 1  => braces do not print
    {a+b}^2 = 1  => braces do not print
    2{a+b} = 1  => braces do not print
    1 - {a+b} = 1  => braces do not print
    \log{x+1} = 1  => braces do not print
    2\frac{1}{2} = x  => mixed number
    x^10 = 1  => only the first digit
    x2 = 1  => no clear product
    x^a^b = 1  => double
    n!! > 1  => double factorial
    x != 1  => \ne
    \log(1+x)^2 = 1  => add brackets
    \log(n+1)! = 1  => add brackets
    \sin(n+1)x = 1  => add brackets
    \log x/2 = 1  => add brackets
    \log n (1 + x) = 1  => where the argument of log ends
    \cos\theta x = 1  => where the argument of cos ends
    \sin x\, e^x = 1  => where the argument of sin ends
    \sin^{-1} x = 1  => inverse
    \lg n = 1  => base 2 or 10
    log x = 1  => product of letters
    H_n \ge \log n  => standard H
    \sum_{k=1}^n a_k \ge 0  => define a_n
    where a_k > 0 @ \sum_{k=1}^n a_k \ge 0  => define a_n
    F_{n+1} \ge F_n  => depend on its subscript
    limit n -> oo; where a_n > 0 @ a_n = O(n)  => depend on its subscript
    x^{(k)} = 1  => derivative or an index
    y' = y  => a derivative
    \gamma > 0.5  => standard gamma
    e^{i\pi} = -1  => imaginary unit
    \Delta x > 0  => one quantity
    \frac{dy}{dx} = 1  => write a derivative as
    \frac{d}{dx}(x^2) \sin x = 1  => whether the derivative ends
    \operatorname{rank} X \ge 0  => an operator or a word
    \mathbb{E}[X] = 0  => let random X
    \|x\| \ge 0  => let vector x
    ||x|| \ge 0  => norm
    \mathbf{x} = 0  => let vector x_bf
    [x^2]_0^1 = 1  => name the variable
    [x] \le x  => integer or a fractional part
    \{ n/2 \} < 1  => integer or a fractional part
    (x)_n > 0  => only on a letter
    1 + 3 + \dots + n = 1  => does not follow
    x \approx 1  => nothing exact
    \sum_{k \in [1, n]} k = 1  => both ends
    \sum_k k = 1  => both ends
    \sum_{k=1}^n 1 + k = 1  => stands again
    \prod_{k=1}^n k \, x = 1  => last factor
    \lim_{n\to\infty} \log(n+1) - \log n = 0  => stands again
    \lim_{n\to\infty} \sin(\pi n) = 0  => integer and real
    \int x\,dx = 1  => both ends
    \int_0^1 x = 1  => no differential
    \int_0^1 x \, d\mu(x) = 1  => measure
    x = o(x)  => needs a limit
    limit x -> 0 @ x \le 1  => a limit is given
    x \le 1, \quad x^2 + y^2 \le 1  => condition or another claim
    where x > 0 @ x^2 \le 1, \quad x \le 1  => condition or another claim
    x \le 1 \quad -1 < x  => start another
    x \le 1 \quad \text{for even } x \ge 0  => the text 'even' is not read
    x \le 1 \quad \text{if } g(1-x) > 0  => define g(x)
    x \le 1 \quad \text{(almost surely)}  => nothing in it is random
    1 \ge P(X > t)  => let random X
    x \le 1 \quad (x^2 \le x)  => condition or another claim
    x^3 > 0 \text{ for } x > 0 \text{ and } \cos y \le 1 \text{ for } y > 0  => condition or another claim
    a > 0 \text{ if and only if } b > 0  => the text 'only' is not read
    y \le 1 \text{ s.t. } x > 0  => is not read
    x \le 1 \ for \ x < 0  => product of letters
    x \le 1 \quad \text{(Assuming } x < 0)  => the text 'Assuming' is not read
    a = b \text{ by definition } \le c  => a remark stands inside
    X \overset{d}{=} Y  => distributions
    y = b := 1  => not read here
    a + b + c + d + e > 0  => symbol e
    \ln{2}x = 1  => where the argument of ln ends
    where d > 0 @ \int_0^1 da x \,dx = 1  => may be a differential
    where y == x**2 @ \frac{d}{dx} xy = 1  => would stay fixed
    \frac{d}{dx} y = 1  => has no x
    \epsilon = \varepsilon  => two symbols
    throughout E > m @ E > 0  => symbol E
    where \alpha < 1e-3 @ \alpha < 1  => 10^{-3}
    where 0 < a, b < 1 @ ab < 1  => both bounds
    where eps > 0 @ \varepsilon^3 > 0  => no symbol of the formula
    where y > 0 @ x^3 > 0  => condition on y
    where e > 0 @ e x > 0  => symbol e
    \sum'_{k=0}^n 1 = n + 1  => prime is read only on a letter
    \mathop{{\sum}^{\prime\prime}}_{k=0}^n 1 = n  => prime is read only on a letter
    \sideset{}{'}\sum_{k=0}^n 1 = n  => only a range
    \int'_0^1 x \,dx = 1  => prime is read only on a letter
    [x^2]_{x=0}^{y=1} = 1  => values of x
    \lim_{x \downarrow 0^-} x = 0  => one-sided
    limit x -> 0+ @ x \to 0 \quad (x \to 0^-)  => two limits
    x \in_R [0, 1]  => relation with a script
    x \in [0, -\infty)  => empty
    x > 0 \text{ for } x \in \mathbb{R}_{>0^2}  => authors differ
    x > 0 \text{ for } n \mid x  => cannot stand here
    x \le 2 \,\mathrm{number}  => bring in no condition
    x \le 2 \text{ for all}  => bring in no condition
    {x^2}' = 2x  => only as a label
    x^\times = x^*  => cannot stand here
    \mathop{x}\limits^{2} = x^2  => only on an operator
    \underbrace{x}_{a}^2 = x^2  => above or below
    \underbrace{x}_{n \text{ times}} = x  => repeats
    a \mathbin{x} b = abx  => new relation or operation
    2 \left< x \right> y = 1  => only as an inner product
    \left( \begin{gathered} n \\ k \end{gathered} \right) = nk  => a column or a product
    \begin{align} 0 &= (a - \\ & - a) \end{align}  => one sign or two
    x = 2 \boxed{a + b}  => use brackets
    x \le 1 \quad \text{by Jensen}, \ y^2 \le x  => condition or another claim
    x \le n \text{ for integers } n \ge 1 \text{ and } x > 0  => which symbols are integers
    define h(u) = u^2 @ h(u) \overset{\text{def}}{=} u^3 \ge 0  => already defined
    \begin{align} f(x) &:= x && \text{for } x \ge 0 \\ f(x) &:= -x && \text{for } x < 0 \end{align}  => by cases
    define \hat{a}_n = 1/n @ \widehat{a}_2 < 1  => may be a term of
    \cancel{x} = x  => struck out
    x = \textcolor{white}{-} x  => not seen
    \textcolor{red}{x} - x = 0  => two colours
    x_{\color{red} 1} - x_{\color{blue} 1} = 0  => two colours
    \mathsf{1} = 1  => cannot stand here
    x < 0{,}125  => decimal comma
    c_{min} = c_{\min}  => two symbols
    \bar{x} = \overline{x}  => two symbols
    \hat{x_1} = \hat{x}_1  => two symbols
    throughout x > 0 @ \mathrm{x} > 0  => two symbols
    where R_opt > 0 @ R^{\text{opt}} > R^{\mathsf{opt}}  => may be R_sup_opt or
    A^{\mathsf{T}} > 0  => transposition
    symbol SNR @ x^{\mathrm{SNR}} > 0  => a label or a power
    \sum_{k=1}^n a_{\mathrm{k}} = n  => depend on its subscript
    C_{\ref{a}} = C_{\ref{b}}  => stands inside a formula
    x \le 2\ref{a}  => stands inside a formula
    \eqref{a} - x \le 0  => stands inside a formula
    x \le 1 \text{ (by Jensen)} - 5  => stands inside a formula
    x \le 1 \text{ by Jensen } - 5  => stands inside a formula
    x \le 1 \quad \text{if \eqref{a} holds}  => given by a reference
    x \le 1 \quad \text{(Large } x)  => is not read
    x \underset{\sim}{<} 1  => another relation
    x \overset{+}{\le} 1  => another relation
    x \overset{\text{mod } 2}{=} x  => another relation
    1/n \overset{n \to \infty}{=} 0  => a limit on a relation
    1/n \xrightarrow[n \to \infty]{\mathbb{P}} 0  => distributions
    1/n \xrightarrow[n \to \infty]{m \to 0} 0  => two notes
    \sin[2](x) > 0  => packages differ
    [notrig]{physics} @ \sin[2](x) > 0  => packages differ
    {physics} @ 4 \div 2 = 2  => divergence
    {physics} @ \log(1 + x)^2 > 0  => add brackets
    {physics} @ \norm{x} \ge 0  => let vector x
    {physics} @ \dv{x^2}{x}(1) = 2  => third argument
    {skmath} @ \log[2]{8} = 3  => skmath changes it
    {siunitx} @ \qty{1}{m} = 1  => no units
    {icomma} @ \max(0,5, x) \ge 5  => decimal sign
    x + 1  => no relation
    (x \le 1  => never closed
    \foo x = 1  => unknown macro \foo
    wher x > 0 @ x > 0  => did you mean 'where'
    expect refuted @ 0 < x < 1  => at step 2
    expect wrong @ 0 < x  => not a status
"""


@pytest.mark.parametrize(("text", "advice"), list(cases(REFUSED)))
def test_what_has_two_readings_is_refused(read, text, advice):
    with pytest.raises(InputError, match=r"p\.tex:[12]: ") as refusal:
        read(text)
    assert advice in str(refusal.value)


def test_a_plain_name_means_one_symbol_in_the_whole_paper(read):
    head, display = "% asymptotix: throughout phi > 0\n\n", "% asymptotix:\n\\[ \\{} > 0 \\]\n".format
    first, second = read(head + display("phi") + display("varphi"))
    assert (concrete_relations(first.hypotheses), second.hypotheses) == (parser("phi > 0").conditions(), ())
    with pytest.raises(InputError, match=r"p\.tex:6: .* may be phi or varphi"):
        read(head + display("varphi") + display("phi"))


VERDICTS = r"""
    x^* - x_* \le 0  => refuted
    {physics} @ \sin[2](x) + \cos[2](x) = 1  => proved
    {physics} @ \sin[2](x) > 0 \qfor x > 0  => refuted
    where n \in \mathbb{N} @ \sqrt[2n+1]{-1} = -1  => proved
    where n \in \mathbb{N} @ \sqrt[2n]{-1} = -1  => refuted
    where d \ge 1 @ \int_0^1 r^{d-1} d \, dr = 1  => proved
    where x \in \mathbb{R}, x \ge 1 @ \sum_{1 \le k \le x} \frac{1}{k} \ge \ln(x+1)  => refuted
    e^x \overset{\eqref{def:exp}}{=} 1 + x  => refuted
"""


@pytest.mark.parametrize(("text", "status"), list(cases(VERDICTS)))
def test_the_verdict_is_about_what_is_printed(cli, tmp_path, text, status):
    (tmp_path / "p.tex").write_text(text, encoding="utf-8")
    assert f"p: 1 {status}" in cli("check", "p.tex").out


@pytest.mark.parametrize("condition", [r"x \in \mathbb{R}", r"x \in [1, 2]", r"x \in \mathbb{R}_{>0}", "x in Reals"])
def test_a_symbol_that_is_called_real_does_not_become_an_integer(cli, tmp_path, condition):
    (tmp_path / "p.tex").write_text(f"% asymptotix: where {condition}\n\\[ \\sum_{{k=1}}^x 1 = x \\]\n")
    done = cli("check", "p.tex")
    assert done.status == 2
    assert "p.tex:2" in done.out + done.err and "floor(x)" in done.out + done.err
