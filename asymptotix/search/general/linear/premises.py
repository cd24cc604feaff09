"""Answers to the questions of the normal form, each with its proof: what holds, and what an atom is defined to be."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by, sequent_of
from asymptotix.search.general.linear.statements import Statement, innermost, statements
from asymptotix.search.general.matrices.definiteness import as_stated
from asymptotix.search.general.parts import is_atom
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.search.general.specialising import plainly
from asymptotix.trusted.kernel.multilinear.totals import NormalForms
from asymptotix.trusted.kernel.multilinear.words import Monomial, Polynomial, Word
from asymptotix.trusted.kernel.rules import linear
from asymptotix.trusted.kernel.rules.gradients import gradient_formula
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import compare, fresh_like, shape
from asymptotix.trusted.language.sorts import Kind, declared
from asymptotix.trusted.language.terms import ONE, Name, Term, make, substitute

Part = tuple[Term, Term]  # a premise, and its weight or the function that is applied to its sides

_PRODUCTS = ("Apply", "MatMul", "Outer", "norm", "Identity", "Transposed", "Indicator")
_OF_SPECTRA = ("MatExp", "MatLog", "PseudoInverse", "Hessian")
_MAX_STEPS_BACK = 3


@lru_cache(maxsize=1 << 14)
def has_linear_parts(term: Term) -> bool:
    """Whether it holds a vector, a matrix or a mean."""
    if isinstance(term.name, Name):
        return term.name.sort.kind in (Kind.VECTOR, Kind.MATRIX, Kind.SPACE)
    return term.head in ("Mean", "MeanGiven", "basis") or any(map(has_linear_parts, term.args))


def is_compound(function: Term) -> bool:
    """Whether a function of a vector is more than a name, so that the rules of calculus may give its gradient."""
    body, x = function.args
    return is_vector(x) and not (body.head == "Call" and x in body.args)


def _is_compound_gradient(term: Term) -> bool:
    return term.head == "Gradient" and is_compound(term.args[0])


def _by_calculus(reasoner: Reasoner, equation: Term) -> Fact:
    gradient, _ = equation.args
    return reasoner.apply(gradient_formula, *gradient.args).restated(equation)


def by_word(polynomial: Polynomial) -> dict[Word, Polynomial]:
    """The coefficient of each word."""
    groups: dict[Word, Polynomial] = {}
    for (numbers, word), coefficient in polynomial.items():
        groups.setdefault(word, {})[Monomial(numbers)] = coefficient
    return groups


def function_of(sample: Term, body: Callable[[Term], Term], *others: Term) -> Term:
    """A function of what has the sort of the sample. Its variable is free in none of the others."""
    (z,) = fresh_like([declared(sort_of(sample), "hole")], free_in((sample, *others)))
    return make("Lambda", body(z), z)


class Definition(NamedTuple):
    """An equation, solved for an atom. `is_squared` if it gives a length, and the atom is the square of that."""

    statement: Statement
    atom: Term
    value: Term
    sign: int
    is_squared: bool


def _solved(statement: Statement) -> Iterator[Definition]:
    left, right = statement.claim.args
    for side, value, sign in ((left, right, 1), (right, left, -1)):
        base, exponent = side.base_and_exponent
        is_squared = side.head == "norm"
        if base.head == "norm" and exponent.integer in (1, 2):
            side = make("dot", base.argument, base.argument)
        is_plain = side.head == "symbol" or (is_atom(side) and side.head not in _PRODUCTS)
        is_plain &= not (statement.variables and side.head == "dot" and value.head == "Sum")  # it would never end
        if is_plain and free_in(statement.variables) <= side.free and shape(side) not in map(shape, value.walk()):
            yield Definition(statement, side, value**2 if is_squared else value, sign, is_squared)
            return


def _is_mere_law(statement: Statement) -> bool:
    """What holds with no assumption at all defines nothing, unless it works out a determinant."""
    left, _ = statement.claim.args
    return not statement.fact.assumptions and not (left.head == "Determinant" and left.argument.head == "add")


def _calls_in(term: Term, call: Term) -> Iterator[Term]:
    """The parts that call the same function."""
    return (part for part in term.walk() if part.head == "Call" and part.args[:1] == call.args[:1])


def _offset(call: Term) -> int:
    """The whole number that is added in its arguments."""
    _, *arguments = call.args
    return sum(summand.integer or 0 for argument in arguments for summand in argument.summands)


def _with_inside(claim: Term, inside: Term) -> Term:
    match claim.head, claim.args:
        case "ForAll", (body, variable):
            return make("ForAll", _with_inside(body, inside), variable)
        case "Implies", (condition, consequence):
            return make("Implies", condition, _with_inside(consequence, inside))
    return inside


class Answers:
    """For one goal."""

    def __init__(self, reasoner: Reasoner, goal: Term) -> None:
        self.reasoner, self.goal = reasoner, goal
        self._facts: dict[Hashable, Fact | None] = {}
        self._values: dict[Hashable, Fact | None] = {}

    @cached_property
    def definitions(self) -> list[Definition]:
        stated = (statement for statement in statements(self.reasoner, ["Eq"]) if not _is_mere_law(statement))
        return [found for statement in stated for found in _solved(statement)]

    @property
    def may_unfold(self) -> bool:
        return bool(self.definitions) or any(map(_is_compound_gradient, self.goal.walk()))

    def fact(self, claim: Term) -> Fact | None:
        if shape(claim) not in self._facts:
            self._facts[shape(claim)] = self.reasoner.recall(claim) or self._fact(claim)
        return self._facts[shape(claim)]

    def _fact(self, claim: Term) -> Fact | None:
        match innermost(claim).head:
            case "Symmetric" if innermost(claim).argument.head not in _OF_SPECTRA:
                return as_stated(self.reasoner, claim)
            case "Symmetric" | "PositiveDefinite" | "PositiveSemidefinite":
                return as_stated(self.reasoner, claim) or self.reasoner.attempt(claim, CONDITION)
            case "Dimension":
                return None
            case "Le" if claim.head == "Le":
                return plainly(self.reasoner, claim)
        return self.reasoner.attempt(claim)

    def equation(self, claim: Term) -> Fact | None:
        """For the claim that an atom is defined, an equation that gives its value under the same quantifiers."""
        if shape(claim) not in self._values:
            self._values[shape(claim)] = next(self._equations(claim), None)
        return self._values[shape(claim)]

    def _equations(self, claim: Term) -> Iterator[Fact]:
        atom, _ = innermost(claim).args
        if _is_compound_gradient(atom):
            with self.reasoner.at_most(GUESS), suppress(NoAnswer):
                equation = sequent_of(by(gradient_formula, *atom.args)).conclusion
                yield self.reasoner.within(_with_inside(claim, equation), _by_calculus)
        for definition in self.definitions:
            found = definition.statement.fits(definition.atom, atom)
            if found is not None and self._is_progress(definition, atom):
                equation = _with_inside(claim, compare(atom, "==", substitute(definition.value, found)))
                with self.reasoner.at_most(GUESS), suppress(NoAnswer):
                    yield self.reasoner.within(equation, lambda there, goal, d=definition: _instance(there, goal, d))  # type: ignore[misc]

    def _is_progress(self, definition: Definition, atom: Term) -> bool:
        """A recurrence is followed back only as far as the earliest member that the goal has."""
        is_instance = bool(definition.statement.variables or definition.statement.fact.theorems)
        if atom.head != "Call" or not is_instance or not any(_calls_in(definition.value, atom)):
            return True
        earliest = min(map(_offset, _calls_in(self.goal, atom)), default=0)
        return 0 < _offset(atom) - earliest <= _MAX_STEPS_BACK or _offset(atom) == earliest > 0


def _instance(reasoner: Reasoner, equation: Term, definition: Definition) -> Fact:
    atom, _ = equation.args
    found = definition.statement.fits(definition.atom, atom)
    if found is None:
        raise NoAnswer("the definition does not fit")
    fact = definition.statement.at(reasoner, found)
    if shape(fact.claim) == shape(equation):
        return fact.restated(equation)
    use = function_of(atom, lambda z: definition.sign * (z**2 if definition.is_squared else z))
    return reasoner.discharged(by(linear.linear_algebra, equation, ((fact.claim, use),), (), ()), fact)


class Asked:
    """The premises of one normal form. It keeps the facts that it has given."""

    def __init__(self, answers: Answers, *, unfolds: bool) -> None:
        self.answers, self.unfolds = answers, unfolds
        self.facts: dict[Term, Fact] = {}
        self.values: dict[Term, Fact] = {}

    def holds(self, claim: Term) -> bool:
        if (fact := self.answers.fact(claim)) is not None:
            self.facts[fact.claim] = fact
        return fact is not None

    def value(self, claim: Term) -> Term | None:
        if not self.unfolds or (fact := self.answers.equation(claim)) is None:
            return None
        self.values[fact.claim] = fact
        _, function = linear.as_value(fact.claim)
        return function


class Bench:
    """Normal forms at one place of a proof, with or without the definitions put in."""

    def __init__(self, answers: Answers, *, unfolds: bool) -> None:
        self.answers, self.reasoner = answers, answers.reasoner
        self.asked = Asked(answers, unfolds=unfolds)
        self.forms = NormalForms(self.asked, answers.goal.free.union(self.reasoner.names))
        self.roots: dict[Term, Term] = {}  # the norm for each square

    def name_root(self, norm: Term) -> None:
        match list(self.forms.of(norm)):
            case [monomial] if [2 * exponent for _, exponent in monomial.numbers] == [1]:
                ((square, _),) = monomial.numbers
                self.roots[square] = norm

    def _with_norms(self, term: Term) -> Term:
        base, exponent = term.base_and_exponent
        if base in self.roots and (is_atom(base) or exponent != ONE):
            return self.roots[base] ** (2 * exponent)
        return term if is_atom(term) else term.with_args(map(self._with_norms, term.args))

    def shown(self, polynomial: Polynomial) -> Term:
        """With norms in the place of roots, since those are plainly defined."""
        return self._with_norms(self.forms.term(polynomial))

    def concluded(self, goal: Term, parts: Sequence[Part] = (), facts: Sequence[Fact] = ()) -> Fact:
        """The goal, from the parts. The rule gets only those answers that it will ask for."""
        rest, _ = linear.remainder_of(goal, parts)
        asked = Asked(self.answers, unfolds=self.asked.unfolds)
        NormalForms(asked, rest.free | self.forms.taken).of(rest)
        theorem = by(linear.linear_algebra, goal, tuple(parts), tuple(asked.facts), tuple(asked.values))
        return self.reasoner.discharged(theorem, *facts, *asked.facts.values(), *asked.values.values())
