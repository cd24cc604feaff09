"""What the tactics for matrices share: sizes, lemmas at any size, and replacing a part by its equal."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from asymptotix.errors import NoAnswer
from asymptotix.search.general.congruence import rewritten
from asymptotix.search.general.definitions import known_dimensions
from asymptotix.search.general.facts import Fact, in_spaces, instantiated, sequent_of
from asymptotix.search.general.linear.premises import Answers, Bench, function_of
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.named_parts import stated_size
from asymptotix.search.general.parts import replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import axiom
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of, sort_of_value, spaces_matching
from asymptotix.trusted.language.propositions import fresh_like, has_dimension, moved, shape, space_named_in
from asymptotix.trusted.language.sorts import Kind, Space, plain_name, sort_of_name, space_term, spaces_in
from asymptotix.trusted.language.terms import Name, Term, make, symbol

PLAINLY = "plainly"
Prove = Callable[[Reasoner, Term], Fact]

_spaces = lru_cache(maxsize=1 << 12)(spaces_in)


@lru_cache(maxsize=1 << 14)
def has_matrix(term: Term) -> bool:
    if isinstance(term.name, Name):
        return term.name.sort.kind in (Kind.MATRIX, Kind.SPACE)
    return term.head in ("Outer", "Diagonal") or any(map(has_matrix, term.args))


def is_square(term: Term) -> bool:
    sort = sort_of(term)
    return sort.kind is Kind.MATRIX and len(set(sort.spaces)) == 1


def identity_like(matrix: Term) -> Term:
    _, columns = sort_of(matrix).spaces
    return make("Identity", space_term(columns))


def gram(matrix: Term) -> Term:
    return make("MatMul", make("Transposed", matrix), matrix)


def form(matrix: Term, vector: Term) -> Term:
    return make("dot", vector, make("Apply", matrix, vector))


def symmetrised(bench: Bench, matrix: Term) -> Term:
    """The symmetric matrix with the same quadratic form."""
    turned = make("Transposed", matrix)
    return matrix if bench.forms.of(matrix) == bench.forms.of(turned) else bench.forms.normal((matrix + turned) / 2)


def size_of(reasoner: Reasoner, space: Space) -> Term:
    """Inside `with_sizes`, each space has one."""
    if (dimension := known_dimensions(reasoner).get(space)) is None:
        raise NoAnswer("the dimension has no name")
    return stated_size(dimension)


def order_of(reasoner: Reasoner, matrix: Term) -> Term:
    _, columns = sort_of(matrix).spaces
    return size_of(reasoner, columns)


def facts_with_sizes(reasoner: Reasoner, goal: Term, draw: Callable[[Reasoner, Term], Iterable[Fact]]) -> list[Fact]:
    """They are drawn in a place of their own. A space whose size has no name gets one there."""
    there, known = reasoner.copy(), known_dimensions(reasoner)
    claims = (fact.claim for fact in (*reasoner.others, *reasoner.comparisons, *reasoner.universals))
    unnamed = [space for space in dict.fromkeys(chain(*map(_spaces, (goal, *claims)))) if space not in known]
    sizes = dict(zip(unnamed, fresh_like([symbol("size")] * len(unnamed), reasoner.names | goal.free), strict=True))
    for space, size in sizes.items():
        there.add(Fact.assumed(has_dimension(space, size)))
    for space, dimension in known_dimensions(there).items():
        if there.is_new("size", space):
            there.add(axiom(there, "dimension", space, d=stated_size(dimension)))

    def without_names(fact: Fact) -> Fact:
        for space, size in sizes.items():
            if fact.rests_on(has_dimension(space, size)):
                finite = axiom(reasoner, "finite_dimension", space)
                fact = reasoner.discharged(instantiated(fact.theorem(), {size.name: stated_size(finite.claim)}), finite)
        return fact

    return list(map(without_names, draw(there, goal)))


def with_sizes(reasoner: Reasoner, goal: Term, attempt: Callable[[Reasoner, Term], Fact | None]) -> Fact | None:
    return next(iter(facts_with_sizes(reasoner, goal, lambda there, _: filter(None, [attempt(there, goal)]))), None)


def lemma_at(reasoner: Reasoner, name: str, spaces: dict[str, Space], /, **values: Term) -> Theorem:
    """A standard lemma or a law, at the sizes of its values. `spaces` are those of the sizes that no value shows."""
    theorem = reasoner.shared.standard(name)
    stated = sequent_of(theorem)
    names = {plain_name(each): each for each in free_in((stated.conclusion, *stated.hypotheses))}
    moves = {Space(symbol(size)): space for size, space in spaces.items()}
    for key, value in values.items():
        moves = spaces_matching(sort_of_name(names[key]), sort_of_value(value), moves)
    given = {moved(symbol(names[key]), moves).name: value for key, value in values.items()}
    for dimension in (hypothesis for hypothesis in stated.hypotheses if hypothesis.head == "Dimension"):
        given[stated_size(dimension).name] = size_of(reasoner, moves[space_named_in(dimension)])
    return instantiated(in_spaces(theorem, moves), given)


def lemma(reasoner: Reasoner, name: str, *facts: Fact, **values: Term) -> Fact:
    """Its conclusion. The conditions that are not among the facts are proved."""
    with reasoner.at_most(CONDITION):
        return reasoner.discharged(lemma_at(reasoner, name, {}, **values), *facts)


def lemma_in(reasoner: Reasoner, name: str, spaces: dict[str, Space], /, **values: Term) -> Fact:
    with reasoner.at_most(CONDITION):
        return reasoner.discharged(lemma_at(reasoner, name, spaces, **values))


def from_lemma(reasoner: Reasoner, name: str, claim: Term, *conditions: Premise, **values: Term) -> Premise | None:
    """The claim is the lemma's conclusion, or one part of that."""
    if name in reasoner.shared.barred:
        return None
    return Premise(claim, lambda: lemma(reasoner, name, *(c.prove() for c in conditions), **values).restated(claim))


def plain_order(reasoner: Reasoner, claim: Term) -> Fact | None:
    """A sign that a matrix may well lack, so that it is not worth a search through its quadratic form."""
    if (fact := reasoner.recall(claim)) is not None or not reasoner.is_new("failed", PLAINLY, shape(claim)):
        return fact
    there = reasoner.copy()
    there.done.add((PLAINLY, shape(claim)))
    fact = there.attempt(claim, CONDITION)
    return fact and reasoner.remember(fact)


def bench_for(reasoner: Reasoner, goal: Term, *, unfolds: bool = True) -> Bench:
    return Bench(Answers(reasoner, goal), unfolds=unfolds)


def with_equal(reasoner: Reasoner, fact: Fact, claim: Term, old: Term, equation: Fact) -> Fact:
    """A claim, from the fact in which the other side of the equation stands for its part `old`."""
    left, right = equation.claim.args
    new = right if shape(left) == shape(old) else left
    place = function_of(old, lambda hole: replaced(claim, old, hole), claim)
    return rewritten(reasoner, fact, place, equation.restated(make("Eq", new, old))).restated(claim)


def by_replacing(reasoner: Reasoner, goal: Term, equations: Sequence[Fact], prove: Prove) -> Fact:
    """From a proof of the goal with the right side of each equation in the place of its left side."""
    if not equations:
        return prove(reasoner, goal)
    equation, *others = equations
    old, new = equation.claim.args
    changed = replaced(goal, old, new)
    fact = by_replacing(reasoner, changed, others, prove)
    return fact if changed == goal else with_equal(reasoner, fact, goal, old, equation)


def replacing(reasoner: Reasoner, fact: Fact, equations: Sequence[Fact]) -> Fact:
    """What a fact says with the right side of each equation in the place of its left side."""
    for equation in equations:
        old, _ = equation.claim.args
        if (place := function_of(old, lambda hole: replaced(fact.claim, old, hole), fact.claim)).body != fact.claim:  # noqa: B023
            fact = rewritten(reasoner, fact, place, equation)
    return fact
