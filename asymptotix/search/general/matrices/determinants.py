"""The determinant of a matrix plus one of rank one, and the shapes to which such laws apply."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.premises import Answers, Bench, by_word, function_of
from asymptotix.search.general.linear.statements import by_law
from asymptotix.search.general.parts import all_atoms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.multilinear.words import Monomial, Polynomial, has_row, single, word_term
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, defined
from asymptotix.trusted.language.sorts import REAL, Sort, vector_in
from asymptotix.trusted.language.terms import Term, make


def _lemma(bench: Bench, determinant: Term, base: Term, u: Term, v: Term) -> Fact:
    """`det(S + u*transpose(v)) == det(S)*(1 + dot(v, S**-1*u))`, where S is the base."""
    reasoner, image, own = bench.reasoner, make("Apply", make("Inverse", base), u), make("Determinant", base)
    if base.head == "Identity":
        image = u
    update = by_law(reasoner, "det_rank_one", v=image, w=v)
    factor, _ = update.claim.args
    product = by_law(reasoner, "det_product", S=base, T=factor.argument)
    parts = [(product.claim, function_of(own, lambda z: z)), (update.claim, function_of(own, own.__mul__))]
    claim = compare(determinant, "==", bench.forms.normal(own * (1 + make("dot", v, image))))
    return bench.concluded(claim, parts, [product, update])


def rank_ones(bench: Bench, matrix: Polynomial, sort: Sort) -> Iterator[tuple[Term, Term, Term]]:
    """The ways to write it as `u*transpose(v)` plus a rest."""
    for monomial, coefficient in matrix.items() if len(matrix) > 1 else ():
        for place in (place for place, letter in enumerate(monomial.word) if letter.head == "Row"):
            (numbers, word), column = monomial, vector_in(sort.spaces[0])
            u = bench.forms.term({Monomial(numbers, word[:place]): coefficient}, column)
            v = bench.forms.term(bench.forms.transposed(single(Monomial(word=word[place:]))), column)
            yield u, v, bench.forms.term({other: c for other, c in matrix.items() if other != monomial}, sort)


def rotations(bench: Bench, matrix: Term) -> Iterator[tuple[Term, Term, Term]]:
    """The ways to write it as `c*I + A*B`."""
    groups = by_word(bench.forms.of(matrix))
    if len(groups) == 2 and () in groups:
        scale = bench.shown(groups.pop(()))
        ((word, group),) = groups.items()
        for cut in range(1, len(word)) if not has_row(word) else ():
            yield scale, bench.shown(group) * word_term(word[:cut], REAL), word_term(word[cut:], REAL)


def update_of(reasoner: Reasoner, determinant: Term) -> Fact | None:
    bench, sort = Bench(Answers(reasoner, defined(determinant)), unfolds=True), sort_of(determinant.argument)
    matrix = bench.forms.of(determinant.argument)
    for u, v, base in rank_ones(bench, matrix, sort):
        return _lemma(bench, make("Determinant", bench.forms.term(matrix, sort)), base, u, v)
    return None


def draw_updates(reasoner: Reasoner, goal: Term) -> None:
    for determinant in (atom for atom in all_atoms(goal) if atom.head == "Determinant"):
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            if reasoner.is_new("rank one", determinant) and (fact := update_of(reasoner, determinant)):
                reasoner.add(fact)
