"""The rules and laws of matrices, against NumPy and SciPy at random matrices, with singular and 1 by 1 ones."""

import random
from itertools import product

import numpy as np
import pytest
from scipy import linalg

from asymptotix.trusted.kernel.rules import axioms
from asymptotix.trusted.kernel.rules.entries import by_entries
from asymptotix.trusted.kernel.rules.gradients import hessian_formula
from asymptotix.trusted.kernel.rules.spectra import spectral_theorem
from asymptotix.trusted.language.propositions import shape
from asymptotix.trusted.language.sorts import OMEGA, plain_name, sort_of_name
from asymptotix.trusted.language.terms import make, number, symbol
from benchmarks.soundness.finite_reference import Reference
from tests.trusted.general import SYMBOLS, general, generals, iff, read_sequent, says
from tests.trusted.twins import rule_test

EACH = "ForAll({}, (i, 1, n))"
KNOWN = "Symmetric(S)", "Dimension(n)"


def _says(subject, conclusion, *conditions):
    return {"subject": subject, "gives": says(conclusion, *KNOWN, *conditions)}


@rule_test(
    spectral_theorem,
    says("trace(S**-1) == Sum(1/eigenvalue(S, i), (i, 1, n))", *KNOWN, "Defined(S**-1)"),
    a_value=_says("Symmetric(S**-1)", iff("Symmetric(S**-1)", EACH.format("Defined(1/eigenvalue(S, i))"))),
    a_sign=_says("S*S ≻ 0", iff("S*S ≻ 0", EACH.format("eigenvalue(S, i)*eigenvalue(S, i) > 0"))),
    another_matrix={"subject": "trace(S*u*transpose(u))"},
    another_operator={"subject": "nuclear_norm(S)"},
    an_order={"subject": "S ⪯ S*S"},
    a_vector={"subject": "norm(u)"},
    a_number={"subject": "x == x"},
    no_matrix={"matrix": "u"},
)
def test_spectral_theorem(subject="trace(S**-1)", matrix="S"):
    return generals(subject, matrix, "n")


def test_a_subject_in_another_space_is_refused():
    claim = read_sequent("trace(identity(k)) == trace(S)", let="matrix S in R^(n, n); vector v in R^k").conclusion
    with pytest.raises(Exception, match="not about matrices like"):
        spectral_theorem((), claim.args[0], claim.args[1].argument, symbol("n"))


def _holds(claim, reference):
    """None if a hypothesis fails."""
    return reference.truth(claim.conclusion, {}) if all(reference.truth(h, {}) for h in claim.hypotheses) else None


def _function(rng, depth):
    forms = ["{} + {}", "{}*{}", "-{}/2", "{}**-1", "{}**2", "{}**(1/2)", "{}**(-3/2)", "matrix_exp({}/9)",
             "matrix_log({})", "pinv({})", "transpose({})", "trace(S)*{}", "{} - identity()"]  # fmt: skip
    return f"({rng.choice(forms).format(*(_function(rng, depth - 1) for _ in 'ab'))})" if depth else "S"


SYMMETRIC = [[[0]], [[2]], [[1, 1], [1, 1]], [[2, 1], [1, 3]], [[0, 1], [1, 0]], [[3, 0], [0, 3]], [[1, 2], [2, -1]]]
SUBJECTS = ["trace({})", "det({})", "norm({})", "lambda_max({})", "lambda_min({})", "Symmetric({})", "{} ⪰ 0", "{} ≻ 0",
            "{} == S"]  # fmt: skip


@pytest.mark.parametrize("subject", SUBJECTS)
def test_the_spectral_theorem_holds_of_random_functions(subject):
    rng, truths = random.Random(subject), []
    for _ in range(8):
        claim = spectral_theorem((), general(subject.format(_function(rng, 2))), general("S"), symbol("n")).statement
        for rows in SYMMETRIC:
            values = {SYMBOLS["S"].name: make("Tuple", *np.ravel(rows).tolist()), "n": number(len(rows))}
            truths.append(_holds(claim, Reference(len(rows), values, tolerance=1e-7)))
    assert False not in truths
    assert truths.count(True) > 10


@pytest.mark.parametrize("inner", ["S**-1", "matrix_log(S)", "S**(1/2)", "S/trace(S)"])
@pytest.mark.parametrize("outer", ["pinv({})", "0*{}", "({})**0", "matrix_exp({})"])
def test_a_function_of_what_has_no_value_is_not_symmetric(outer, inner):
    claim = spectral_theorem((), *generals(f"Symmetric({outer.format(inner)})", "S", "n")).statement
    assert _holds(claim, Reference(2, {SYMBOLS["S"].name: make("Tuple", -1, 0, 0, 1), "n": number(2)}))
    assert _holds(claim, Reference(1, {SYMBOLS["S"].name: make("Tuple", 0), "n": number(1)}))


def _small(text, let="matrix A, B in R^(2, 2); matrix M in R^(3, 2); matrix T in R^(3, 3); vector u in R^2"):
    claim = read_sequent(text, let=let).conclusion
    return claim.args[0] if text.startswith("Defined") else claim


def _needs(*wanted):
    def check(statement, _):
        assert {shape(_small(text)) for text in wanted} <= set(map(shape, statement.hypotheses))
        assert "Dimension" in {hypothesis.head for hypothesis in statement.hypotheses}

    return check


@rule_test(
    by_entries,
    _needs("A**-1 == A**-1"),
    real_roots={"subject": "Defined(lambda_max(A))", "gives": lambda said, _: _has_head(said, "Ge")},
    a_cubic={"subject": "Defined(lambda_max(T))"},
    no_formula={"subject": "Defined(nuclear_norm(A))"},
    an_order={"subject": "A ⪯ B"},
    any_size={"subject": "Defined(det(A))", "let": "matrix A in R^(n, n)"},
    no_size={"subject": "Defined(det(A))", "let": "matrix A"},
    a_large_size={"subject": "Defined(trace(A))", "let": "matrix A in R^(5, 5)"},
    long_entries={"subject": "Defined(trace(A**-1*A**-1*A**-1))", "let": "matrix A in R^(4, 4)"},
)
def test_by_entries(subject="Defined(det(A**-1))", **let):
    return (_small(subject, **let),)


def _has_head(statement, head):
    assert head in {hypothesis.head for hypothesis in statement.hypotheses}


@pytest.mark.parametrize(
    "subject",
    [
        "Defined(det(A*B - 2*I))", "Defined(trace(transpose(M)*T*M))", "Defined(det(A**3))", "Defined(norm(M*A**-1*u))",
        "Defined(dot(u, diag(u)*(basis(2, 2) + basis(3, 2))))", "Defined(frobenius_norm(M*u*transpose(u)))",
        "Defined(lambda_max(A))", "Defined(lambda_min(A + B))", "T + transpose(T) ⪰ 0", "transpose(M)*M ≻ 0", "A ≻ 0",
        "Symmetric(A)", "A*B == B*A", "Defined(trace(matrix_exp(A)*A**5))",
    ],
)  # fmt: skip
def test_the_entries_give_the_value(subject):
    rng, claim, truths = random.Random(subject), by_entries((), _small(subject)).statement, []
    for _ in range(12):
        sizes = {name: [space.size.integer for space in sort_of_name(name).spaces] for name in claim.conclusion.free}
        values = {name: make("Tuple", *rng.choices((-1, 0, 1, 1, 2), k=np.prod(own))) for name, own in sizes.items()}
        truths.append(_holds(claim, Reference(2, values, tolerance=1e-6)))
    assert False not in truths
    assert True in truths


@rule_test(
    hessian_formula,
    lambda said, _: _has_head(said, "Eq"),
    an_unknown_function={"function": "u -> F(u)"},
    a_divergence={"function": "u -> bregman(F, u, w)"},
    a_length={"function": "u -> norm(u)"},
    a_number={"function": "x -> x**2", "point": "y"},
)
def test_hessian_formula(function="u -> log(dot(w, u))", point="v"):
    return generals(function, point, "z(1)")


@pytest.mark.parametrize(
    "body",
    ["norm(S*u - w)**2", "dot(u, S*u)", "dot(w, u)", "log(1 + exp(dot(w, S*u)/9))", "dot(u, w)**3/(1 + norm(u)**2)",
     "Sum(exp(dot(i*w, u)/9), (i, 1, 2))*dot(u, u)"],
)  # fmt: skip
def test_a_hessian_agrees_with_differences(body):
    claim = hessian_formula((), *generals(f"u -> {body}", "v", "w - v")).statement
    values = {"v": make("Tuple", 1, -1), "w": make("Tuple", 2, 1), "S": make("Tuple", 1, 2, 0, -1)}
    reference = Reference(2, {SYMBOLS[name].name: value for name, value in values.items()})
    _, equation = claim.conclusion.args
    assert np.allclose(*(reference.value(side, {}) for side in equation.args), atol=1e-3)


def _on_gaussian_nodes(claim, **given):
    """With the nodes of Gauss and Hermite as the outcomes."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(14)
    points = [given["v"] + linalg.sqrtm(given["S"]).real @ pair for pair in product(nodes, repeat=2)]
    masses = [a * b / weights.sum() ** 2 for a, b in product(weights, repeat=2)]

    class OnNodes(Reference):
        def value(self, term, bound):
            if term.head == "Mean":
                there = ({**bound, OMEGA.name: point} for point in points)
                return sum(mass * self.value(term.body, each) for mass, each in zip(masses, there, strict=True))
            if term.head == "Call":
                return bound[OMEGA.name]
            return given[plain_name(term.name)] if term.head == "symbol" else super().value(term, bound)

    return OnNodes(2, {"n": number(2)}, tolerance=1e-6).truth(claim, {})


@pytest.mark.parametrize("name", ["gaussian_moments", "gaussian_integral"])
@pytest.mark.parametrize("bend", [[[0, 0], [0, 0]], [[0.2, 0.1], [0.1, -0.1]]])
def test_a_law_of_gaussian_vectors_holds(name, bend):
    given = {"v": [0.5, -1], "w": [0.3, 0.2], "S": [[1, 0.5], [0.5, 0.8]], "T": bend, "c": 0.7, "n": 2}
    arrays = {key: np.array(value, float)[()] for key, value in given.items()}
    assert _on_gaussian_nodes(axioms.stated(name).conclusion, **arrays)
