"""A general claim is read as it is meant, or else refused with its cause."""

import random
import re
from collections import Counter

import pytest

import asymptotix as ax
from asymptotix.errors import InputError
from asymptotix.reading.inputs import Inputs
from asymptotix.trusted.language.claims import with_integers
from asymptotix.trusted.language.propositions import shape

_NAMES = "vector u, v; function f(x), a(i), h(x, y); random X, Y, Z(i), W(i, j); event A; set K; probability rho"


def _read(statement, let="", where=None, proof=None):
    return Inputs().outline(statement, where=where, let=[_NAMES, let], proof=proof).claim


@pytest.mark.parametrize(
    ("typed", "let", "meant"),
    [
        ("a(j) > i", "for i from 1 to n; for j from 1 to i", "ForAll(a(j) > i, (i, 1, n), (j, 1, i))"),
        ("a(j) > 0", "for i from 1 to n; for j from 1 to i", "ForAll(a(j) > 0, (i, 1, n), (j, 1, i))"),
        ("f(x) < f(y)", "for x, y where x < y", "ForAll(f(x) < f(y), x, y, x < y)"),
        ("f(x) > 0", "for x, y where x > 0, y > 1, c > 0", "ForAll(f(x) > 0, x, x > 0 and c > 0)"),
        ("f(y) > 0", "for x, y where x > 0, y > 1", "ForAll(f(y) > 0, y, y > 1)"),
        ("f(x) > 0", "for x where x < X", "ForAll(f(x) > 0, x, x < X)"),
        ("S > a(i)", "for i from 1 to n; S = Sum(a(i), i)", "ForAll(Sum(a(j), (j, 1, n)) > a(i), (i, 1, n))"),
        ("g(i) > 0", "g(k) = Sum(k*i, (i, 1, n))", "Sum(i*j, (j, 1, n)) > 0"),
        ("E(g(X)) > 0", "g(t) = t - E(Y)", "E(X - E(Y)) > 0"),
        (
            "Sum(a(i), i) > 0",
            "for i from 1 to n where i != j",
            "Sum(Indicator(i in Integers and 1 <= i <= n and i != j)*a(i), (i, 1, n)) > 0",
        ),
        ("Convex(f, near)", "near(y) = y <= x", "Convex(f(t), t, t <= x)"),
        ("Convex(g, near)", "near(y) = y <= x; g(x) = x**2", "Convex(t**2, t, t <= x)"),
        ("Convex(ball(norm(u)))", "ball(r, u) = norm(u) <= r", "Convex(norm(v) <= norm(u), v)"),
        ("Convex(near(u), u)", "near(u) = norm(u) <= 1", "Convex(norm(v) <= 1, v)"),
        ("Exists(a(i) > 0, i)", "for i from 1 to n", "not ForAll(not a(i) > 0, (i, 1, n))"),
        ("Var(f(x), x) > 0", "for x in rho", "E((f(y) - E(f(t), (t, rho)))**2, (y, rho)) > 0"),
        ("P(A or X > 0) > E", "", "E(Indicator(A or X > 0)) > E"),
        ("u/t != v", "", "not u/t == v and Defined(1/t)"),
        ("u/t not in K", "", "not u/t in K and Defined(1/t)"),
        ("not x > 0 and y > 0 or A", "", "((not (x > 0)) and (y > 0)) or (A)"),
        ("(x + 1)*P(X > 0) > 0", "", "P(X > 0)*(1 + x) > 0"),
    ],
)
def test_a_form_is_read_as_it_is_meant(typed, let, meant):
    assert shape(_read(typed, let).conclusion) == shape(_read(meant).conclusion)


def test_a_family_with_two_indices_names_the_one_that_varies():
    family = _read("Independent(W(i, j), i)", "for i, j from 1 to n").conclusion
    assert (family.head, family.args[1].name) == ("ForAll", "j")
    assert family.args[0].args[1] == _read("Independent(W(i, j))", "for i from 1 to n").conclusion


def test_a_link_with_no_running_variable_is_a_condition_of_its_own():
    chained, apart = (_read("c > 0", "for i from 1 to n", where) for where in ("0 < c <= a(i)", "0 < c, c <= a(i)"))
    assert chained == apart


@pytest.mark.parametrize(
    ("statement", "let", "cause"),
    [
        ("S == U", "S = U + 0; random U", "U is used before it is declared"),
        ("a(i) > 0", "for i from 1 to n; n = 2*m", "n is used before it is declared"),
        ("x > 0", "x = x + 1", "x is used before it is declared"),
        ("a(i) > 0", "for i from 1 to n; for n from 1 to m", "n is used in a range before"),
        ("V(X) == Var(X)", "V(t) = E(t**2) - E(t)**2", "cannot be random"),
        ("Follows(X, Gaussian(Y, 1))", "", "cannot be random"),
        ("Var(f(x)) == 0", "for x in rho", "for a mean over x"),
        ("Convex(x**2, (x, m, n))", "", "only integers"),
        ("ForAll(x**2 >= x, (x, 0, 1))", "", "only integers"),
        ("Sup(sin(x), (x, 0, pi)) == 1", "", "only integers"),
        ("f(x) > 0", "for x from -1 to 1", "only integers"),
        ("Integral(f(x), x) > 0", "for x from 0 to n", "runs over integers"),
        ("ForAll(a(i) > 0, (i, 1, -oo))", "", "backwards"),
        ("ForAll(a(n) > 0, (n, 1, n))", "", "its own variable"),
        ("Sum(h(i, j), i, j) > 0", "for i from 1 to n; for j from 1 to i", "reorder"),
        ("ForAll(h(i, j) > 0, j, i)", "for i from 1 to n; for j from 1 to i", "reorder"),
        ("Sum(a(i), i) > 0", "for i where i > 0", "between two ends"),
        ("Independent(W(i, j))", "for i, j from 1 to n", "one index"),
        ("Convex(h, near)", "near(x) = x > 0", "which argument"),
        ("Implies(X >= 0, E(X) >= 0)", "", "one outcome or index"),
        ("Implies(a(i) >= 0, Sum(a(i), i) >= 0)", "for i from 1 to n", "one outcome or index"),
        ("Lipschitz(x**2, 2*x, x)", "", "depends on the function's variable"),
        ("Convex(A)", "", "not a set"),
        ("u in Reals", "", "a vector stands where a number must"),
        ("E(x, (x, P)) > 0", "probability P", "another name"),
        ("x > 0", "\u200b", "a declaration starts"),
    ],
)
def test_a_doubtful_form_is_refused(statement, let, cause):
    with pytest.raises(InputError, match=cause):
        _read(statement, let)


def test_a_condition_on_the_terms_of_a_sum_needs_a_running_variable():
    with pytest.raises(InputError, match="about one value of i"):
        _read("Sum(a(i), (i, 1, n)) >= 0", where="a(i) >= 0")


@pytest.mark.parametrize(
    ("statement", "let", "integers"),
    [
        ("Sum(x, (i, m, n)) > 0", "", ["m", "n"]),
        ("a(i) <= a(n)", "for i from 1 to n; for j from 1 to m", ["n"]),
        ("n in Integers and ForAll(a(i) > 0, i)", "for i from 1 to n", []),
        ("a(j) > 0", "for i from 1 to n/2; for j from 1 to i", []),
        ("x > 0 or ForAll(Sum(1, (i, 1, x)) > 0, x, x == 1)", "", []),
    ],
)
def test_only_the_free_ends_of_ranges_are_integers(statement, let, integers):
    claim = with_integers(_read(statement, let))
    assert list(map(repr, claim.hypotheses)) == [f"Whole({name})" for name in integers]


def test_a_definition_cannot_pass_a_random_variable_for_a_number():
    paper = ax.Derivation("moments")
    paper.define("D", "X**2")
    paper.claim("constant", "Var(D) == 0", let="random X")
    with pytest.raises(InputError, match="a definition has a symbol X"):
        ax.check_derivation(paper)


def _chained(first, step, count=150):
    return "; ".join([f"b0 = {first}", *(f"b{k + 1} = " + step.format(f"b{k}") for k in range(count))])


def _names(count):
    return ", ".join(f"x{k}" for k in range(count))


_HUGE = {
    "doubling": ("x > 0", _chained("x", "{0}*{0}")),
    "squared digits": ("x > 0", _chained("9", "{0}*{0}")),
    "deep abbreviations": ("x > 0", _chained("x", "exp(exp(exp({0})))")),
    "composed": ("g(g(g(x))) > 0", "g(x) = " + "*".join(["x"] * 5000)),
    "composed digits": ("g(" * 40 + "9" + ")" * 40 + " > 0", "g(x) = x*x"),
    "variances": ("Var(" * 24 + "X" + ")" * 24 + " > 0", ""),
    "brackets": ("(" * 30_000 + "x > 0" + ")" * 30_000, ""),
    "negations": ("not (" * 5000 + "A" + ")" * 5000, ""),
    "probabilities": ("P(" * 5000 + "A" + ") > 0" * 5000, ""),
    "quantifiers": ("ForAll(" * 45 + "A" + f", {_names(10)})" * 45, ""),
    "ranges": ("Sum(1" + ", (i, 1, n)" * 2000 + ") > 0", ""),
    "running variables": ("x > 0", f"for {_names(5000)}"),
    "parameters": ("x > 0", f"g({_names(5000)}) = 1"),
    "lines": ("x > 0", "for x;" * 10_000),
}


@pytest.mark.parametrize("name", _HUGE)
def test_huge_input_is_refused(name):
    with pytest.raises(InputError, match=r"more than|at most|the limit is"):
        _read(*_HUGE[name])


@pytest.mark.parametrize("wrap", ["ForAll({}, x)", "P({}) > 0", "({} or A)", "Convex({}, x)", "Sup(x, x, {}) > 0"])
def test_no_depth_overflows_the_stack(wrap):
    text = "x > 0"
    with pytest.raises(InputError, match="more than"):
        for _ in range(60):
            _read(text := wrap.format(text))


_SEED_TEXTS = {
    "let": "for i, j from 1 to n where i < j; for y in rho; dimension d; real set L; measure mu(i); g(t) = E(t*X)",
    "statement": "Implies(Convex(f, L) and Lipschitz(g(t), 2, t, t > 0), Sup(f(y), y) >= Sum(Var(Z(k)), (k, 1, n)))",
    "where": "Independent(Z(i)), Follows(X, Gamma(1, 2)), Compact(K), u not in K, Integrable(f(x), (x, mu(1)))",
    "proof": "let c(k) = dot(u, basis(k)); Exists(A, i) or A by markov(X(i) = Y, c = a, m = rho), jensen at u, 1",
}


def test_damaged_text_gives_a_claim_or_a_clear_error(count=1000):
    rng, seen = random.Random(7), Counter()
    words = {part: re.findall(r"\w+|[*<>=]+|\S", text) for part, text in _SEED_TEXTS.items()}
    pool = [*(word for part in words.values() for word in part), "oo", "I", "O", "0", "`a`", "Limit", "Reals", "\u200b"]
    for _ in range(count):
        changed = list(words[part := rng.choice(list(words))])
        for _ in range(rng.choice((1, 1, 2, 3))):
            place = rng.randrange(len(changed) + 1)
            changed[place : place + rng.choice((0, 1, 1, 1, 3, 50))] = rng.sample(pool, rng.choice((0, 1, 1)))
        try:
            _read(**_SEED_TEXTS | {part: " ".join(changed)})
            seen["read"] += 1
        except InputError as error:
            seen["refused"] += 1
            assert not re.search(r"\w<an? ", str(error)), "a name is shown with its sort"
    assert min(seen["read"], seen["refused"]) > 30
