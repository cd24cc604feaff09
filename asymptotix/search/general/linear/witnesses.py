"""An inequality as a sum of multiples of known ones, and of squares."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations_with_replacement, islice
from math import prod

from flint import arb, fmpq

from asymptotix.display.outlines import CITED
from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import abstract_relation, by_template
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.identities import with_equations
from asymptotix.search.general.linear.lengths import inner, key_of, length, root_of
from asymptotix.search.general.linear.multipliers import Choice, Gram, choices, squares_of, weights_for
from asymptotix.search.general.linear.premises import Bench, Part, has_linear_parts
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.parts import Abstraction, is_atom
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.scalar.probing import scattered
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.kernel.multilinear.words import (
    Exponent,
    Monomial,
    Polynomial,
    numbers_term,
    single,
)
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, Term, add

Powers = frozenset[tuple[Term, Exponent]]
Table = dict[Powers, Polynomial]  # the coefficient of each monomial about vectors

_SAMPLES = 4
_MAX_TRIES = 3
_OF_MATRICES = ("OperatorNorm", "LargestEigenvalue", "LeastEigenvalue", "Determinant")
_NEVER_NEGATIVE = ("Abs", "exp", "Indicator")


@lru_cache(maxsize=1 << 14)
def is_parameter(term: Term) -> bool:
    """Whether a number, or a comparison, holds no inner product, no function of a vector and no mean."""
    if is_atom(term):
        return term.head in _OF_MATRICES or not has_linear_parts(term)
    return all(map(is_parameter, term.args))


def conditions_on(reasoner: Reasoner, names: frozenset[str]) -> list[Fact]:
    """The comparisons of parameters that a short chain ties to some symbols."""
    facts = [fact for fact in reasoner.comparisons if is_parameter(fact.claim)]
    for _ in range(2):
        names = names.union(*(fact.claim.free for fact in facts if fact.claim.free & names))
    return [fact for fact in facts if fact.claim.free & names]


def _table(polynomial: Polynomial) -> Table:
    table: Table = {}
    for (numbers, _), coefficient in polynomial.items():
        parameters = frozenset(power for power in numbers if is_parameter(power[0]))
        table.setdefault(numbers - parameters, {})[Monomial(parameters)] = coefficient
    return table


def _is_signed(bench: Bench, atom: Term, exponent: Exponent) -> bool:
    """Whether a power is plainly never negative."""
    if exponent % 2 != 1 or atom.head in _NEVER_NEGATIVE:
        return True
    if atom.head in ("Sum", "Mean"):
        return all(
            _is_signed(bench, base, e.integer or 2) for base, e in (f.base_and_exponent for f in atom.body.factors)
        )
    return root_of(bench, atom) is not None


def _basis(bench: Bench, keys: Sequence[Powers]) -> list[Term]:
    """The vectors, matrices and numbers whose squares are among the monomials."""
    found = [ONE]
    for key in keys:
        powers = bench.forms.ordered(key)
        match powers:
            case [(atom, 1)] if atom in bench.forms.words:
                found += filter(None, [root_of(bench, atom)])
            case [_, *_] if all(exponent % 2 == 0 for _, exponent in powers):
                found.append(numbers_term((atom, exponent // 2) for atom, exponent in powers))
    return found


def _gram(bench: Bench, basis: list[Term], keys: Sequence[Powers]) -> Gram:
    pairs = sorted(combinations_with_replacement(range(len(basis)), 2), key=lambda pair: pair[0] != pair[1])
    entries: dict[Hashable, tuple[int, int]] = {}
    for row, column in pairs:
        if sort_of(basis[row]) == sort_of(basis[column]):
            entries.setdefault(key_of(bench, inner(basis[row], basis[column])), (row, column))
    signed = (key for key in keys if key not in entries and all(_is_signed(bench, *power) for power in key))
    return Gram(len(basis), entries, frozenset(signed))


def _parameters(bench: Bench, tables: Sequence[Table]) -> list[Term]:
    monomials = (monomial for table in tables for coefficient in table.values() for monomial in coefficient)
    return list(dict.fromkeys(atom for m in monomials for atom, _ in bench.forms.ordered(m.numbers)))


def _samples(bench: Bench, tables: Sequence[Table]) -> Iterator[list[dict[Hashable, float]]]:
    atoms = _parameters(bench, tables)
    claims = [fact.claim for fact in conditions_on(bench.reasoner, free_in(atoms))]
    names = Abstraction([*atoms, *claims])
    where = tuple(dict.fromkeys(abstract_relation(claim, names.of) for claim in claims))
    abstract = {atom: names.of(atom) for atom in atoms}
    for point in scattered(where, free_in(abstract.values()) - free_in(where), _SAMPLES):
        balls = {atom: enclose(term, 64, point) for atom, term in abstract.items()}
        if all(isinstance(ball, fmpq | arb) for ball in balls.values()):
            with suppress(ArithmeticError, TypeError):  # a power may have no real value
                values = {atom: float(ball) for atom, ball in balls.items()}  # type: ignore[arg-type]
                yield [{key: _value(coefficient, values) for key, coefficient in table.items()} for table in tables]


def _value(coefficient: Polynomial, values: dict[Term, float]) -> float:
    summands = (float(c) * prod(values[atom] ** float(e) for atom, e in m.numbers) for m, c in coefficient.items())
    return float(sum(summands))


def _exactly(
    bench: Bench, choice: Choice, tables: Sequence[Table], gram: Gram, basis: list[Term]
) -> tuple[list[Term], list[tuple[Term, Term]], list[tuple[Term, Term]]]:
    """The weights of the facts; each square's base and weight; and each other monomial that is left, with its own."""
    names, forms = Abstraction(_parameters(bench, tables)), Context().forms
    goal, *facts = (
        {key: forms.of(names.of(bench.forms.term(value))) for key, value in table.items()} if is_used else {}
        for table, is_used in ((table, place == 0 or place - 1 in choice.used) for place, table in enumerate(tables))
    )
    found = weights_for(choice, goal, facts, forms.field.zero, lambda element: element.is_zero)
    squares = found and squares_of(found[1], gram, lambda element: element.is_zero, lambda element: element.length)
    if found is None or squares is None:
        raise NoAnswer("the weights hold at the samples only")
    weights, rest = found

    def term(element: object) -> Term:
        return names.restored(forms.term(element))  # type: ignore[arg-type]

    bases = [(add(*(term(c) * basis[k] for k, c in line.items())), term(weight)) for weight, line in squares]
    left = [(bench.shown(single(Monomial(key))), term(c)) for key, c in rest.items() if key in gram.signed]  # type: ignore[arg-type]
    return list(map(term, weights)), bases, left


def sign_of_square(reasoner: Reasoner, base: Term) -> Fact:
    if base == ONE:
        return by_template(reasoner, "1 >= 0", "")
    fact = by_template(reasoner, "a**2 >= 0", "", a=base if sort_of(base) == REAL else length(base))
    return fact.labelled(CITED + "completing the square") if base.head == "add" else fact


def by_witness(
    bench: Bench, goal: Term, excess: Polynomial, known: Sequence[tuple[Premise, Polynomial]]
) -> Fact | None:
    """`excess` is the goal's, and each known inequality comes with its own."""
    reasoner, is_strict = bench.reasoner, goal.head in ("Lt", "Gt")
    if is_strict:
        known = [*known, (Premise(compare(1, ">"), lambda: by_template(reasoner, "1 > 0", "")), {Monomial(): fmpq(1)})]
    tables = [_table(polynomial) for polynomial in (excess, *(polynomial for _, polynomial in known))]
    keys = list(dict.fromkeys(key for table in tables for key in table))
    basis = _basis(bench, keys)
    gram, samples = _gram(bench, basis, keys), list(_samples(bench, tables))
    strict = frozenset(place for place, (premise, _) in enumerate(known) if premise.claim.head in ("Lt", "Gt"))
    for choice in islice(choices(samples, gram, strict if is_strict else None), _MAX_TRIES) if samples else ():
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            weights, squares, left = _exactly(bench, choice, tables, gram, basis)
            facts = [known[place][0].prove() for place in choice.used]
            facts += [sign_of_square(reasoner, base) for base, _ in squares]
            facts += [reasoner.prove(compare(monomial, ">=")) for monomial, _ in left]
            weights += [weight for _, weight in (*squares, *left)]
            parts: list[Part] = [(fact.claim, weight) for fact, weight in zip(facts, weights, strict=True)]
            return with_equations(bench, goal, parts, facts)
    return None
