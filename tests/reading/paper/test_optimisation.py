"""The notation and the words of convex optimisation, each beside a text that must not be read in that way."""

import pytest

from tests.reading.paper.snippets import premises_read, scenes, text_read

_POINTS = r"Let $x, y, z \in \R^d$. "
_STEP = r" Then \[ f(x) - f(z) \le \|x - y\|^2 + \langle g, y - z \rangle. \]"
_CONVEX_SET = r"Let $K \subseteq \R^d$ be closed and convex, and let $z \in K$. "


def hypotheses(folder, text):
    found, _ = premises_read(scenes(folder, _POINTS + text + _STEP)[-1])
    return " ; ".join(found)


@pytest.mark.parametrize(
    ("text", "read", "old", "new"),
    [
        (_CONVEX_SET, "Convex(set_K)", "and convex", "and not convex"),
        (r"Let $K$ be a compact convex subset of $\R^d$, and $z \in K$.", "Closed(set_K)", "compact", "bounded"),
        (r"Let $x \in K$, where $K$ is a set of diameter at most $D$.", "<= D", "at most", "at least"),
        (r"Let $f$ be convex on $\R^d$.", "Convex(f)", r"\R^d", r"\R^d_+"),
        (r"Let $f$ be convex on $K$, and $x \in K$.", "Convex(f, set_K)", "on $K$", "near $K$"),
        (r"Let $f$ be $G$-Lipschitz with respect to $\|\cdot\|_2$.", "Lipschitz(f, G)", "_2", "_1"),
        (r"Let $f$ be $L$-smooth in the Euclidean norm.", "Smooth(f, L)", "Euclidean", "maximum"),
        (r"Let $f$ be $L$-smooth.", "Smooth(f, L)", "smooth.", "smooth with respect to a norm $\\|\\cdot\\|$."),
        (r"Assume that $f$ has an $L$-Lipschitz gradient.", "Smooth(f, L)", "that $f$", "that the conjugate of $f$"),
        (r"Assume that $f$ has an $L$-Lipschitz gradient.", "Smooth(f, L)", "an $L$", "a locally $L$"),
        (r"Assume that $f$ has an $L$-Lipschitz gradient.", "(f, L)", "Lipschitz", "smooth"),
        (r"Assume that $f$ is convex and has $L$-Lipschitz gradients.", "Smooth(f, L)", "ts.", "ts near $z$."),
        (r"Let $h$ be $L$-smooth and $f$ convex.", "Convex(f)", "convex", "nearly convex"),
        (r"Let $h$ be $L$-smooth and $f$ convex.", "Convex(f)", "convex", "convex or concave"),
        (_CONVEX_SET + r"Let $y = \Pi_K(x)$.", "y == projection(x", r"\Pi", "P"),
        (r"Let $g \in \partial f(x)$.", "Subgradient(g, f, x)", r"\partial f", r"\partial_\epsilon f"),
        (r"Let $g$ be a subgradient of $f$ at $x$.", "Subgradient(g, f, x)", "a sub", "an approximate sub"),
        (_CONVEX_SET + r"Let $y$ be the projection of $x$ onto $K$.", "y == projection(x", "the p", "the Bregman p"),
        (_CONVEX_SET + r"Let $y = \Pi_K(x)$ be its projection.", "y == projection(x", "its p", "its Bregman p"),
        (r"Let $y = \operatorname{prox}_{2f}(x)$.", "y in ArgMin(2*f(", "{2f}", "{2f}^M"),
        (r"Let $f$ be convex, and let $z$ be its minimizer.", "f(z) <= f(", "its min", "its local min"),
        (r"Let $z$ minimise $f$ over a convex set $K$.", "z in set_K", "minimise", "nearly minimise"),
        (r"Let $f \colon K \to \R$, and let $z$ minimise $f$.", "z in set_K", r"K \to", r"\R^d \to"),
        (r"Suppose $\|x\| \le 1$. If $\|y\| \le 1$,", "norm(x) <= 1", "1$. If", "1$; then $f(x) = 0$. If"),
        (r"Let $(x, c) \in K \times [0, 1]$.", "x in set_K", r"\times", r"\otimes"),
    ],
)
def test_words_are_read_and_their_twins_are_not(tmp_path, text, read, old, new):
    assert read in hypotheses(tmp_path, text)
    assert old in text
    assert read not in hypotheses(tmp_path, text.replace(old, new))


@pytest.mark.parametrize("words", [r"for a stepsize $c > 0$", r"for $c > 0$"])
def test_an_update_is_not_for_all_step_sizes_at_once(tmp_path, words):
    text = rf"Let $v_k \in \R^d$, and set $x_{{k+1}} = x_k - c v_k$ {words}. Then \[ \|x_{{k+1}} - x_k\| \le 0. \]"
    found, _ = premises_read(scenes(tmp_path, text)[-1])
    assert any("x(k + 1) ==" in each for each in found)
    assert not any("ForAll" in each for each in found)


def test_the_constant_of_a_property_is_no_function(tmp_path):
    step = r" Then \[ \|x\|^2 \le 4L(f(x) - f(z)) + 4L(f(y) - f(z)). \]"
    assert "4*L*(f(x) - f(z))" in text_read(scenes(tmp_path, "Let $f$ be $L$-smooth." + step)[-1])
    assert "L(f(x) - f(z))" in text_read(scenes(tmp_path, "Let $L$ be a function." + step)[-1])


def test_a_divergence_needs_its_name_and_no_other_formula(tmp_path):
    step = r"Let $\psi$ be a convex function. Then \[ D_\psi(x, y) \ge \|x - y\|^2. \]"
    assert "bregman(psi, x, y)" in text_read(scenes(tmp_path, "We use Bregman divergences. " + step)[-1])
    assert "bregman" not in text_read(scenes(tmp_path, step)[-1])
    own = r"Define the Bregman divergence $D_\psi(x, y) = \psi(y) - \psi(x)$. "
    assert "bregman" not in text_read(scenes(tmp_path, own + step)[-1])
