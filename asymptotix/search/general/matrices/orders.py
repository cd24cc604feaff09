"""The tactics for symmetry, for the semidefinite order, and for the quadratic forms that come to it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.definitions import by_meaning
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.equations import letters_of
from asymptotix.search.general.linear.identities import with_equations
from asymptotix.search.general.linear.premises import Bench, by_word
from asymptotix.search.general.linear.surveys import is_size
from asymptotix.search.general.matrices.basics import (
    PLAINLY,
    bench_for,
    is_square,
    lemma,
    plain_order,
    symmetrised,
    with_equal,
    with_sizes,
)
from asymptotix.search.general.matrices.cones import Cone, definite, semidefinite
from asymptotix.search.general.matrices.entries import by_entries
from asymptotix.search.general.matrices.quadratic_forms import at_vector
from asymptotix.search.general.matrices.spectra import by_transposition, order_by_spectrum
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import atoms_of, distinct, replaced
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.trusted.kernel.multilinear.words import Monomial, as_power, word_term
from asymptotix.trusted.kernel.rules.linear import excess_of
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, fresh_like, shape
from asymptotix.trusted.language.sorts import declared, matrix_in
from asymptotix.trusted.language.terms import HALF, ONE, Term, add, make


def _by_cone(reasoner: Reasoner, goal: Term) -> Fact | None:
    cone = Cone(bench_for(reasoner, goal, unfolds=False), [goal])
    premise = cone.shows(goal)
    if premise is None and cone.bench.answers.definitions:
        cone = Cone(bench_for(reasoner, goal), [goal])
        premise = cone.shows(goal)
    if premise is None and goal.head == "PositiveSemidefinite" and reasoner.effort > GUESS:
        premise = cone.with_determinants().shows(goal)
    return premise and premise.prove()


def _from_multiple(bench: Bench, goal: Term, order: Fact, weight: Term) -> Fact:
    """The goal's matrix is that multiple of one which is semidefinite."""
    matrix, reasoner = order.claim.argument, bench.reasoner
    multiple = lemma(reasoner, "semidefinite_multiple", order, S=matrix, c=weight)
    same = compare(goal.argument, "==", multiple.claim.argument)
    return with_equal(reasoner, multiple, goal, goal.argument, with_equations(bench, same))


def _by_monotonicity(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Inversion reverses the order, and the square root keeps it."""
    bench = bench_for(reasoner, goal, unfolds=False)
    groups = by_word(bench.forms.of(goal.argument))
    if goal.head != "PositiveSemidefinite" or [len(word) for word in groups] != [1, 1]:
        return None
    terms = [(bench.shown(group), *as_power(*word)) for word, group in groups.items()]
    for (a, high, p), (b, low, q) in (terms, terms[::-1]):
        if p == q and p in (-ONE, HALF) and reasoner.attempt(compare(a, ">")) and reasoner.attempt(compare(b, "<")):
            name, first, second = ("inverse_order", high, low) if p == -ONE else ("root_order", low, high)
            return _from_multiple(bench, goal, lemma(reasoner, name, S=first, T=second, c=a / -b), -b)
    return None


def draw_determinant(reasoner: Reasoner, matrix: Term) -> bool:
    """If it is a product of those of other matrices, its value, and that those are not 0."""
    bench, determinant = bench_for(reasoner, matrix), make("Determinant", matrix)
    for letter in filter(is_square, letters_of(bench, bench.forms.of(matrix))):
        bench.forms.of(make("Determinant", letter))  # of a matrix and its transpose, the first to be met is kept
    normal = bench.forms.of(determinant)
    factors = [atom for monomial in normal for atom, _ in bench.forms.ordered(monomial.numbers)]
    parts = [factor.argument for factor in factors if factor.head == "Determinant"]
    if len(normal) != 1 or any(bench.forms.of(part) == bench.forms.of(matrix) for part in parts):
        return False
    for part in parts:
        if known := plain_order(reasoner, definite(part)):
            reasoner.add(lemma(reasoner, "definite_matrix", known, S=part))
        else:
            reasoner.add(lemma(reasoner, "invertible_determinant", S=part))
    reasoner.add(bench.concluded(compare(determinant, "==", bench.shown(normal))))
    return True


def _by_determinant(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A semidefinite product of invertible matrices is definite."""
    is_product = goal.head == "PositiveDefinite" and goal.argument.head == "MatMul"
    is_regular = is_product and draw_determinant(reasoner, goal.argument)
    return lemma(reasoner, "regular_semidefinite", S=goal.argument) if is_regular else None


def _by_any_way(reasoner: Reasoner, goal: Term) -> Fact | None:
    ways = [_by_cone]
    ways += [by_entries, order_by_spectrum, _by_monotonicity, _by_determinant] if reasoner.effort > GUESS else []
    for way in ways:
        with suppress(NoAnswer):
            if fact := way(reasoner, goal):
                return fact
    return None


def _symmetry(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.argument.head in ("MatExp", "MatLog", "PseudoInverse"):
        return with_sizes(reasoner, goal, order_by_spectrum)
    return by_transposition(reasoner, goal.argument)


def by_order(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Side conditions ask the same again and again, so a proof is kept for each place that has its assumptions."""
    if goal.head.endswith("Loewner"):
        return by_meaning(reasoner, goal)
    kept = reasoner.shared.attempts.get(key := ("order", shape(goal)))
    if kept is not None and all(map(reasoner.recall, Fact.of(kept).assumptions)):
        return reasoner.discharged(kept).restated(goal)
    fact = _symmetry(reasoner, goal) if goal.head == "Symmetric" else with_sizes(reasoner, goal, _by_any_way)
    if fact is None:
        return None
    theorem = reasoner.shared.attempts[key] = fact.theorem()
    return Fact.of(theorem)


def at_length(attempt: Callable[[Reasoner, Term], Fact | None], reasoner: Reasoner, goal: Term) -> Fact | None:
    """One of the general tactics, unless the order is only a guess."""
    return None if (PLAINLY, shape(goal)) in reasoner.done else attempt(reasoner, goal)


def _innermost_vectors(atom: Term) -> Iterator[Term]:
    for vector in atom.args if atom.head in ("dot", "norm") else ():
        while vector.head == "Apply":
            _, vector = vector.args
        yield vector


def _matrix_of_form(reasoner: Reasoner, goal: Term, vector: Term) -> Term | None:
    """The symmetric matrix whose quadratic form at the vector is the excess of the goal."""
    (x,) = fresh_like([declared(sort_of(vector), "x")], reasoner.names | goal.free)
    bench, summands = bench_for(reasoner, excess := replaced(excess_of(goal), vector, x), unfolds=False), []
    sort = matrix_in(*sort_of(vector).spaces * 2)
    for monomial, coefficient in bench.forms.of(excess).items():
        match [(atom, exponent) for atom, exponent in monomial.numbers if atom.has(x)]:
            case [(atom, 1)] if atom in bench.forms.words:
                row, *word, column = bench.forms.words[atom]
                if (row.args, column) != ((x,), x) or any(letter.has(x) for letter in word):
                    return None
                others = bench.shown({Monomial(monomial.numbers - {(atom, 1)}): coefficient})
                summands.append(others * word_term(word, sort))
            case _:
                return None
    return symmetrised(bench, add(*summands)) if summands else None


def by_one_form(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a comparison of quadratic forms, or of their roots, at one vector."""
    vectors = distinct(vector for atom in atoms_of(goal) for vector in _innermost_vectors(atom))
    if goal.head not in ("Le", "Ge") or len(vectors) != 1:
        return None
    (vector,), (low, high) = vectors, ascending(goal)
    claim = compare(low**2, "<=", high**2) if is_size(low) and is_size(high) else goal
    matrix = _matrix_of_form(reasoner, claim, vector)
    if matrix is None or (order := _by_any_way(reasoner, semidefinite(matrix))) is None:
        return None
    sign = at_vector(reasoner, order, vector)
    fact = with_equations(bench_for(reasoner, claim, unfolds=False), claim, [(sign.claim, ONE)], [sign])
    if claim is goal:
        return fact
    return by_template(reasoner, "a <= b", "a**2 <= b**2, b >= 0", fact, a=low, b=high).restated(goal)
