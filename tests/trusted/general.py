"""General formulas for tests, typed with one fixed set of names."""

from asymptotix.reading.inputs import Inputs
from asymptotix.trusted.analysis.language import ARITIES, formula
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.kernel.stored_terms import StoredReader
from asymptotix.trusted.language.claims import with_integers
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.propositions import bound_by, shape
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    FIELD,
    MEASURE,
    OMEGA,
    OUTCOME,
    PROBABILITY,
    REAL,
    TRUTH,
    Kind,
    Sort,
    Space,
    declared,
    vector_in,
)
from asymptotix.trusted.language.terms import Term

LET = (
    "vector u, v, w, z(i); function f(x), g(x), h(x, y), F(u); random X, Y, Z(i); event A, B; set K; real set L; "
    "measure mu, nu; probability rho, kappa(x); matrix S"
)


def _reader(text, *declarations):
    names = Declarations()
    for line in (*LET.split(";"), *declarations):
        ClaimParser(line, ARITIES, {}, names).declaration()
    return ClaimParser(text, ARITIES, {}, names)


# With some that no declaration gives, and that only a certificate could hold.
SYMBOLS = _reader("").names.symbols | {
    "omega": OMEGA,
    "P": CHANCE,
    "other": declared(OUTCOME, "other"),
    "Q": declared(PROBABILITY, "Q"),
    "N": declared(Sort(Kind.FINITE), "N"),
    "G": declared(FIELD, "G"),
    "T": declared(TRUTH, "T"),
    "lam": declared(MEASURE.of(REAL), "lam"),
    "Reversed": declared(REAL.of(OUTCOME, REAL), "Reversed"),
}


def name_of(text):
    return SYMBOLS[text].name if text in SYMBOLS else text


def space(size):
    return Space(formula(size)) if size else COMMON


def sized(name, size):
    return declared(vector_in(space(size)), name)


def raw(text):
    """A term in which each operator is a call, as in a certificate. Nothing checks its sorts."""

    def with_sorts(term):
        return Term(term.head, tuple(map(with_sorts, term.args))) if term.args else SYMBOLS.get(term.name, term)

    return with_sorts(StoredReader([]).term(text))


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


def as_sequent(claim):
    return sequent_of_claim(with_integers(claim).hypotheses, claim.conclusion)


def read_sequent(statement, **clauses):
    """A whole claim, with declarations of its own."""
    return as_sequent(Inputs().outline(statement, **clauses).claim)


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
