"""Unmarked papers of any length, for measuring reviews.

Of ten displays, one defines a name, one has a slip, one rests on notation with no known meaning, one is true and too
hard, and the rest are routine. Most are chains, so a display gives about 1.7 steps.
"""

from enum import StrEnum

# Each is a hypothesis, and the text that rests on it. @ stands for a number of its own.
_PASSAGES = [
    (
        r"Let $x > 0$ and $y > 0$.",
        r"Completing the square gives \begin{align} x^2 + @^2 y^2 &= (x - @ y)^2 + 2 \cdot @ x y \\ "
        r"&\ge 2 \cdot @ x y. \end{align}",
    ),
    (
        r"Let $u \ge 0$.",
        r"The logarithm is concave, so \[ \log(1 + @ u) \le @ u \le @ u + u^2. \]",
    ),
    (
        r"Let $n \ge 1$ be an integer.",
        r"Summing over the rounds, \[ \sum_{j=1}^{n} (j + @) = \frac{n(n + 1)}{2} + @ n \le (@ + 1) n^2. \]",
    ),
    (
        r"Let $s > 0$.",
        r"Define \[ r := \frac{s}{s + @}. \]",
    ),
    (
        r"Let $v, w \in \mathbb{R}^d$ and $\eta > 0$.",
        r"Expanding the norm, \begin{align} \|v - @ \eta w\|^2 &= \|v\|^2 - 2 \cdot @ \eta \langle v, w \rangle "
        r"+ @^2 \eta^2 \|w\|^2 \\ &\ge \|v\|^2 - 2 \cdot @ \eta \langle v, w \rangle. \end{align}",
    ),
    (
        r"Let $a > 0$ and $b > 0$.",
        r"The cross term is dropped in \[ (a + @ b)^2 \le a^2 + @^2 b^2. \]",
    ),
    (
        r"Let $X$ be a random variable with $0 \le X \le 1$.",
        r"By linearity, \[ \mathbb{E}[@ X + 1] = @ \mathbb{E}[X] + 1 \le @ + 1. \]",
    ),
    (
        r"Let $\mathcal{F}$ be a class of functions, and let $m \ge 1$.",
        r"A chaining argument shows that \[ \mathfrak{R}(\mathcal{F} \circ \mathcal{F}) \le \frac{@}{\sqrt{m}}. \]",
    ),
    (
        r"Let $0 < p < 1$.",
        r"We bound the tail by \[ (1 - p)^{@} \le e^{-@ p} \le \frac{1}{1 + @ p}. \]",
    ),
    (
        r"Let $z > 1$ and $q > 1$.",
        r"It is known that \[ z^{q} + q^{z} + @ z^{1/q} \ge z q + \frac{1}{\sqrt{z^{z} + q^{q}}}. \]",
    ),
]
_PROSE = "This estimate is used again below, where the same quantities play a similar part."
_LEMMAS_IN_A_SECTION, _DISPLAYS_IN_A_LEMMA = 4, 5


class Shape(StrEnum):
    LEMMAS = "lemmas"  # many short proofs, in many sections
    SECTION = "section"  # the text of one section, in one paragraph
    PROOF = "proof"  # one proof


def _passage(number: int, is_cheap: bool) -> tuple[str, str]:
    hypothesis, text = _PASSAGES[number % len(_PASSAGES)]
    return hypothesis, f"{text.replace('@', '2' if is_cheap else str(number // len(_PASSAGES) + 2))}\n{_PROSE}\n"


def _lemma(number: int, passages: list[tuple[str, str]]) -> str:
    hypotheses, texts = zip(*passages, strict=True)
    heading = "" if number % _LEMMAS_IN_A_SECTION else "\\section{Further estimates}\n"
    statement = f"\\begin{{lemma}}\n{' '.join(hypotheses)} Then the error is small.\n\\end{{lemma}}\n"
    return f"{heading}{statement}\\begin{{proof}}\n{''.join(texts)}\\end{{proof}}\n"


def generated_paper(displays: int, shape: Shape = Shape.LEMMAS, *, is_cheap: bool = False) -> str:
    """No two displays make the same claim, unless it `is_cheap`: then the time goes to reading."""
    passages = [_passage(number, is_cheap) for number in range(displays)]
    if shape is Shape.LEMMAS:
        starts = range(0, displays, _DISPLAYS_IN_A_LEMMA)
        body = "".join(_lemma(n, passages[start : start + _DISPLAYS_IN_A_LEMMA]) for n, start in enumerate(starts))
    elif shape is Shape.SECTION:
        body = "\\section{Estimates}\n" + "".join(map(" ".join, passages))
    else:
        body = _lemma(0, [("Let $T \\ge 1$.", "\n".join(map(" ".join, passages)))])
    preamble = "\\documentclass{article}\n\\usepackage{amsmath,amssymb,amsthm}\n\\newtheorem{lemma}{Lemma}\n"
    return f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n"
