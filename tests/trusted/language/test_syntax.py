"""Reading formulas, and printing them as text and as LaTeX."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

import asymptotix as ax
from asymptotix.display.latex import latex
from asymptotix.trusted.analysis.language import ARITIES, parser
from asymptotix.trusted.language.parser import STORED, TYPED
from asymptotix.trusted.language.terms import CONSTANTS, make, number, symbol


def read(text):
    return parser(text).whole_term()


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        ("x² − 2·x ≥ −1", "x**2 - 2*x >= -1"),
        ("x^2 = x × x", "x**2 == x*x"),
        ("10⁻³ ≠ 1 ÷ π", "10**(-3) != 1/pi"),
        ("\ufeffx\u00a0+\u200b1\t⩽\r\n2\u2009", "x + 1 <= 2"),
        ("n ∈ ℤ", "n in Integers"),
        ("Γ(x) < ζ(2) – ∞", "gamma(x) < zeta(2) - oo"),
        ("𝑥 + ℎ > 𝜋", "x + h > pi"),
        ("\N{MICRO SIGN} > 𝜇", "μ > μ"),
        ("x₁ + aₙ > x₁₂", "x_1 + a_n > x_12"),
        ("ln(x) < abs(max(x, 1))", "log(x) < Abs(Max(x, 1))"),
        ("0.1 + .5 == 6e-1", "1/10 + 1/2 == 3/5"),
        ("-x**2 < 2**-x", "-(x**2) < 2**(-x)"),
        ("a/b/c < a**b**c", "a/(b*c) < a**(b**c)"),
    ],
)
def test_spellings_read_as_their_plain_forms(pasted, plain):
    assert parser(pasted).statement() == parser(plain).statement()


def test_letters_that_papers_tell_apart_stay_apart():
    assert len(read("φ + ϕ + ε + ϵ + l + ℓ + x + 𝐱").free) == 8


def test_python_keywords_and_greek_names_are_symbols():
    assert read("lambda*gamma + beta + N + S").free == {"lambda", "gamma", "beta", "N", "S"}


def test_conditions():
    conditions = parser("0 < p < 1 and k in Naturals, x in Reals, x < oo,").conditions()
    assert list(map(repr, conditions)) == ["0 < p", "p < 1", "k in Integers", "k >= 1", "x <= x"]


@pytest.mark.parametrize(("text", "side"), [("x -> 0+", 1), ("x → 1-", -1), ("x -> 0", 0), ("x -> oo", -1)])
def test_limits(text, side):
    assert parser(text).approach().side == side


def test_an_error_points_at_its_line_and_column():
    with pytest.raises(ax.InputError) as raised:
        read("x +\n  3y")
    assert str(raised.value).endswith("(line 2, column 4)\n      3y\n       ^")


def test_formulas_just_within_the_limits_work():
    deepest = "x"
    for _ in range(TYPED.nesting - 1):
        deepest = f"1 + 2/Abs({deepest})"
    term = read(deepest)
    assert pickle.loads(pickle.dumps(term)) == read(repr(term)) == term
    assert latex(term).count(r"\left|") == TYPED.nesting - 1
    assert ax.check(" + ".join(["x"] * 20_000) + " == 20000*x")
    assert ax.check("9" * TYPED.digits + f" == 10**{TYPED.digits} - 1")


SYMBOLS = st.sampled_from(["x", "y", "s_d", "lambda", "gamma", "α", "e"]).map(symbol)
NUMBERS = st.builds(fmpq, st.integers(-12, 12), st.integers(1, 4)).map(number)
CALLS = [(name, count) for name, counts in ARITIES.items() for count in counts]


def larger(terms):
    return st.one_of(
        st.builds(lambda a, b: a + b, terms, terms),
        st.builds(lambda a, b: a - b, terms, terms),
        st.builds(lambda a, b: a * b, terms, terms),
        st.builds(lambda a, b: a / b, terms, terms),
        st.builds(lambda a, b: a**b, terms, terms | NUMBERS),
        st.builds(lambda call, *args: make(call[0], *args[: call[1]]), st.sampled_from(CALLS), terms, terms, terms),
        st.builds(make, st.sampled_from(["Integral", "Sum", "Product"]), terms, SYMBOLS, terms, terms),
        st.builds(make, st.sampled_from(["Mellin", "Residue", "Coeff"]), terms, SYMBOLS, terms),
        st.builds(make, st.just("Limit"), terms, SYMBOLS, terms, st.sampled_from([1, -1])),
        st.builds(make, st.just("Derivative"), terms, SYMBOLS, st.integers(0, 3), terms),
    )


TERMS = st.recursive(SYMBOLS | NUMBERS | st.sampled_from(list(CONSTANTS.values())), larger, max_leaves=12)
REPEATABLE = settings(max_examples=600, deadline=None, derandomize=True, database=None)


@REPEATABLE
@given(TERMS)
def test_a_printed_term_reads_back_as_itself(term):
    assert parser(repr(term), limits=STORED).whole_term() == term


@settings(REPEATABLE, max_examples=200)
@given(TERMS)
def test_latex_is_balanced(term):
    text = latex(term)
    assert text.count("{") == text.count("}")
    assert text.count(r"\left") == text.count(r"\right")


@REPEATABLE
@given(st.text("xe01.+-*/^(),<=> '`_²₁π𝑥∞") | st.text())
def test_any_text_is_read_or_refused(text):
    try:
        chain = parser(text).statement()
    except ax.InputError as error:
        assert "column" in str(error) or "empty" in str(error)
    else:
        assert chain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pi**2/(12*s_d*w)", r"\frac{\pi^{2}}{12\,s_{d} w}"),
        ("exp(-w*sin(t))", r"e^{-w \sin t}"),
        ("O(w**-5)", "O(w^{-5})"),
        ("(-2)**x - (x + 1)*y", "(-2)^{x} - (x + 1) y"),
        ("2*3**x", r"2 \cdot 3^{x}"),
        ("factorial(2*k)/factorial(k)", r"\frac{(2 k)!}{k!}"),
        ("polygamma(0, u/2)", r"\psi^{(0)}(u/2)"),
        ("Sum(k + 1, (k, 1, n))*n", r"\left(\sum_{k = 1}^{n} (k + 1)\right) n"),
        ("factorial(n)**2 + factorial(factorial(n))", "(n!)^{2} + (n!)!"),
        ("sin(x)*y", r"\sin(x) y"),
        ("1" + "0" * 500, r"\underbrace{100000000000\ldots000000000000}_{501\text{ digits}}"),
    ],
)
def test_latex(text, expected):
    assert latex(read(text)) == expected


def test_equal_terms_are_one_object_in_every_thread():
    def build(_):
        return [make("sin", symbol("in_threads") + k) for k in range(3000)]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            first, *others = pool.map(build, range(4))
    finally:
        sys.setswitchinterval(interval)
    assert len(set(first)) == 3000
    assert all(terms == first for terms in others)
    assert copy.deepcopy(first[0]) is first[0]
