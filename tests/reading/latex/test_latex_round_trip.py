"""A term that is printed as LaTeX, and read back, is the same term."""

from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from asymptotix.display.latex import latex, name_to_latex
from asymptotix.display.names import ACCENTS, FONTS, LABELS, SIGNS, Piece, Symbol, merged, name_for
from asymptotix.reading.latex.layout import lay_out
from asymptotix.reading.latex.letters import name_of
from asymptotix.reading.latex.notation import STANDARD
from asymptotix.reading.latex.reader import Grammar
from asymptotix.reading.latex.tokens import tokenize
from asymptotix.reading.latex.vocabulary import Doubts, Vocabulary
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.language.terms import CONSTANTS, INFINITY, MINUS_ONE, E, is_divisor, make, number, symbol

SYMBOLS = ["x", "y", "n", "alpha", "x_1", "c_max", "x_star", "rate", "x_sub_star", "X_cal_hat_i_j", "R_1_sup_opt"]
# Each of these prints as another term of the same value, or in signs that a paper may use otherwise.
SHARED_SPELLINGS = {"pow", "rgamma", "loggamma", "trigamma", "E1", "frac", "Heaviside", "zeta_derivative"}
CALLS = [key for key in FUNCTIONS if key[0] not in SHARED_SPELLINGS]

leaves = st.one_of(
    st.sampled_from(SYMBOLS).map(symbol),
    st.sampled_from([term for term in CONSTANTS.values() if term != INFINITY]),
    st.builds(lambda p, q: number(fmpq(p, q)), st.integers(-12, 12).filter(bool), st.sampled_from([1, 1, 2, 3])),
)


def binder(head, body, first, last):
    k = symbol(f"k_{body.size}")
    rest = {"Limit": (first, MINUS_ONE), "Derivative": (number(2), first)}.get(head, (first, last))
    return make(head, make("sin", k) * body + k if body.size % 2 else body * k, k, *rest[: 1 if head in ONE_END else 2])


ONE_END = ("Coeff", "Mellin", "Residue")


def branches(terms):
    heads = st.sampled_from(["Integral", "Sum", "Product", "Limit", "Derivative", *ONE_END])
    return st.one_of(
        st.builds(make, st.sampled_from(["add", "mul", "mul", "pow"]), terms, terms),
        st.builds(lambda a, b: a / b, terms, terms),
        st.builds(lambda a, b: a - b, terms, terms),
        st.builds(lambda key, args: make(key[0], *args[: key[1]]), st.sampled_from(CALLS), st.tuples(terms, terms)),
        st.builds(make, st.sampled_from(["log", "sin", "exp", "Abs", "factorial"]), terms),
        st.builds(binder, heads, terms, terms, terms),
    )


def has_one_spelling(term):
    """E**x prints as exp(x) does, and 1/(1/x) as x."""
    powers = [part for part in term.walk() if part.head == "pow"]
    return not any(p.args[0] == E or (p.args[1] == MINUS_ONE and is_divisor(p.args[0])) for p in powers)


def read(text):
    vocabulary = Vocabulary()
    for name in STANDARD:
        vocabulary.make_standard(name)
    for name in SYMBOLS:
        vocabulary.make_symbol(name)
    return Grammar(vocabulary, Doubts()).read(lay_out(list(tokenize(text, "printed"))), "printed:1")


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.recursive(leaves, branches, max_leaves=10).filter(has_one_spelling), st.booleans())
def test_a_printed_term_reads_back_the_same(term, inline):
    assert read(latex(term, inline=inline)) == term


words = st.sampled_from(["x", "jk", "opt", "hat", "star", "sub", "word", "then", "rm", "alpha", "x1"])
accents = st.lists(st.sampled_from(sorted(ACCENTS.keys() - {"under"})), max_size=2).map(tuple)
letters = st.one_of(
    st.builds(Piece, st.sampled_from(["x", "A"]), st.sampled_from(sorted(FONTS)), accents),
    st.builds(Piece, st.just(r"\alpha"), accents=accents),
    st.builds(Piece, words, st.sampled_from(["rm", "sf", "mathit"]), accents),
)
signs = st.sampled_from([sign for word, sign in SIGNS.items() if word != "space"]).map(Piece)
labels = st.lists(st.sampled_from(sorted(LABELS.values())).map(Piece), max_size=2).map(tuple)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.builds(Symbol, letters, st.lists(st.one_of(letters, signs), max_size=3).map(merged), labels))
def test_every_symbol_has_a_name_that_prints_and_reads_back(printed):
    name = name_for(printed)
    (atom,) = lay_out(list(tokenize(name_to_latex(name), "printed")))
    assert name_of(atom) == name
