"""General formulas for tests, typed with one fixed set of names."""

from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.propositions import bound_by, shape
from asymptotix.trusted.language.sorts import OMEGA

LET = (
    "vector u, v, w, z(i); function f(x), g(x), h(x, y), F(u); random X, Y, Z(i); event A, B; set K; real set L; "
    "measure mu, nu; probability rho, kappa(x)"
)


def _reader(text, *declarations):
    names = Declarations()
    for line in (*LET.split(";"), *declarations):
        ClaimParser(line, ARITIES, {}, names).declaration()
    return ClaimParser(text, ARITIES, {}, names)


def general(text):
    """A quantity or a proposition, or with `x, y -> body` a function. The outcome stays free."""
    variables, _, body = text.rpartition("->")
    declaration = f"value({variables}) = {body}" if variables else f"value = {body}"
    parameters, value = _reader("", declaration).names.abbreviations["value"]
    return bound_by("Lambda", parameters, value)


def generals(*texts):
    return tuple(map(general, texts))


def of_outcome(text):
    return bound_by("Lambda", [OMEGA], general(text))


def family(member="Z(i)", inside="from 1 to n"):
    return _reader(f"Independent({member})", f"for i {inside}").claim()


def stated(conclusion, *hypotheses):
    *given, last = (_reader(part).claim() if isinstance(part, str) else part for part in (*hypotheses, conclusion))
    return Sequent(tuple(given), last)


def tautology(conclusion, *hypotheses):
    return deduction.propositional((), stated(conclusion, *hypotheses), ())


def says(conclusion, *hypotheses):
    """The rule gives this conclusion under exactly these hypotheses."""

    def check(statement, _):
        wanted = stated(conclusion, *hypotheses)
        assert shape(statement.conclusion) == shape(wanted.conclusion), statement
        assert set(map(shape, statement.hypotheses)) == set(map(shape, wanted.hypotheses)), statement

    return check


def iff(first, second):
    return f"Implies({first}, {second}) and Implies({second}, {first})"
