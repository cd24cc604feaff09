"""Means of quadratic functions of a random vector, and Gaussian integrals."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.premises import Bench, function_of
from asymptotix.search.general.matrices.basics import bench_for, lemma, replacing, symmetrised
from asymptotix.search.general.parts import all_atoms, atoms_of
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.multilinear.words import Monomial, Polynomial, single, word_term
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import applied, compare, defined, shape, zero
from asymptotix.trusted.language.sorts import REAL, matrix_in
from asymptotix.trusted.language.terms import ONE, Term, add, make


def _row_times(bench: Bench, atom: Term, x: Term) -> Term | None:
    """For an inner product that is linear in x, the vector that it is taken with."""
    word = bench.forms.words.get(atom, ())
    if not word or word[0].head != "Row":
        return None
    if word[-1] == x:
        return bench.forms.term(bench.forms.transposed(single(Monomial(word=word[:-1]))), sort_of(x))
    return word_term(word[1:], REAL) if word[0].argument == x else None


def coefficients_in(bench: Bench, polynomial: Polynomial, x: Term, outcome: Term) -> tuple[Term, Term, Term]:
    """The c, w and Q, none of them random, for which it is `c + dot(w, x) + dot(x, Q*x)`."""
    square = matrix_in(*sort_of(x).spaces * 2)
    parts: list[list[Term]] = [[], [], []]
    for monomial, coefficient in polynomial.items():
        random = [power for power in bench.forms.ordered(monomial.numbers) if power[0].has(outcome)]
        scale = bench.shown({Monomial(monomial.numbers.difference(random)): coefficient})
        if any(exponent not in (1, 2) for _, exponent in random):
            raise NoAnswer("this is not quadratic")
        atoms = [atom for atom, exponent in random for _ in range(int(exponent))]
        match [bench.forms.words.get(atom, ()) for atom in atoms], [_row_times(bench, atom, x) for atom in atoms]:
            case [], _:
                degree, part = 0, ONE
            case [(Term(head="Row", args=(row,)), *middle, column)], _ if row == column == x:
                degree, part = 2, word_term(middle, square)
            case _, [Term() as part]:
                degree = 1
            case _, [Term() as first, Term() as second]:
                degree, part = 2, make("Outer", first, second)
            case _:
                raise NoAnswer("this is not quadratic")
        if part.has(outcome):
            raise NoAnswer("a coefficient is random")
        parts[degree].append(scale * part)
    c, w, q = (add(*own) if own else zero(sort) for own, sort in zip(parts, (REAL, sort_of(x), square), strict=True))
    return c, w, q


def _like(reasoner: Reasoner, span: Span, body: Term, other: Term) -> Fact:
    return reasoner.apply(measures.mean_linearity, span.over(body), ((ONE, span.over(other)),), zero(sort_of(body)))


def _draw_square(reasoner: Reasoner, span: Span, x: Term) -> None:
    """That `x*transpose(x)` has a mean, if the covariance or the squared length has one."""
    square, mean = make("Outer", x, x), span.over(x)
    covariance, length = make("Outer", x - mean, x - mean), span.over(make("norm", x) ** 2)
    if reasoner.recall(defined(span.over(square))):
        return
    if reasoner.recall(defined(span.over(covariance))):
        rest = make("Outer", x, mean) + make("Outer", mean, x) - make("Outer", mean, mean)
        reasoner.remember(_like(reasoner, span, square, covariance + rest))
    elif reasoner.recall(defined(length)):
        reasoner.remember(reasoner.apply(measures.domination, span.over(square), (length,)))
    else:
        raise NoAnswer("the second moments may not exist")


def _as_trace(bench: Bench, number: Term, x: Term, outcome: Term) -> Term | None:
    """A quadratic function, as one that is linear in x and in `x*transpose(x)`."""
    c, w, q = coefficients_in(bench, bench.forms.of(number), x, outcome)
    parts = make("Trace", make("MatMul", q, make("Outer", x, x))), make("dot", w, x), c
    return add(*filter(bench.forms.of, parts)) if bench.forms.of(q) else None


def _around_square(bench: Bench, matrix: Term, x: Term) -> Term | None:
    """The same for one product of matrices."""
    match list(bench.forms.of(matrix).items()):
        case [(Monomial(numbers, word), coefficient)] if x in word and make("Row", x) in word:
            place, scale = word.index(x), bench.shown({Monomial(numbers): coefficient})
            return scale * word_term((*word[:place], make("Outer", x, x), *word[place + 2 :]), REAL)
    return None


def _random_vector_in(span: Span, body: Term) -> Term | None:
    """If there is just one."""
    vectors = [atom for atom in all_atoms(body) if atom.head == "Call" and is_vector(atom) and atom.has(span.variable)]
    return vectors[0] if span.is_probability and len(vectors) == 1 else None


def quadratic_has_mean(reasoner: Reasoner, mean: Term) -> Fact | None:
    span = reasoner.span_of(mean)
    body, outcome = span.body(mean), span.variable
    if (x := _random_vector_in(span, body)) is None:
        return None
    bench = bench_for(reasoner, mean, unfolds=False)
    if body == make("Outer", x, x):
        _draw_square(reasoner, span, x)
        return reasoner.recall(defined(mean))
    linear = _as_trace(bench, body, x, outcome) if sort_of(body) == REAL else _around_square(bench, body, x)
    if linear is None:
        return None
    _draw_square(reasoner, span, x)
    return _like(reasoner, span, body, linear)


def _by_moments(reasoner: Reasoner, mean: Term) -> Fact | None:
    span = reasoner.span_of(mean)
    body, outcome, bench = span.body(mean), span.variable, bench_for(reasoner, mean, unfolds=False)
    if sort_of(mean) != REAL or (x := _random_vector_in(span, body)) is None:
        return None
    c, w, q = coefficients_in(bench, bench.forms.of(body), x, outcome)
    centre, moment = span.over(x), span.over(make("Outer", x, x))
    covariance = span.over(make("Outer", x - centre, x - centre))
    given = [fact for fact in reasoner.others if fact.claim.head == "Eq"]
    values = [
        fact for part in (moment, covariance, centre) for fact in given if shape(fact.claim.args[0]) == shape(part)
    ]
    if not values or shape(values[0].claim.args[0]) == shape(centre) or not bench.forms.of(q):
        return None
    if shape(values[0].claim.args[0]) == shape(covariance):
        moment = covariance + make("Outer", centre, centre)
    parts = make("Trace", make("MatMul", q, moment)), make("dot", w, centre), c
    return replacing(reasoner, bench.concluded(compare(mean, "==", add(*filter(bench.forms.of, parts)))), values)


def quadratic_means(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """Their values, if the second moments are given."""
    for mean in (atom for atom in atoms_of(goal) if atom.head == "Mean"):
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            if (fact := _by_moments(reasoner, mean)) and shape(fact.claim.args[0]) == shape(mean):
                yield fact


def _gaussian_integral(reasoner: Reasoner, law: Fact, mean: Term) -> Fact:
    vector, centre, covariance, _ = law.claim.args
    span = reasoner.span_of(mean)
    x, exponent = applied(vector, span.variable), span.body(mean).argument
    bench = bench_for(reasoner, exponent, unfolds=False)
    c, w, q = coefficients_in(bench, bench.forms.of(exponent), x, span.variable)
    precision = bench.forms.normal(-2 * symmetrised(bench, q))
    fact = lemma(reasoner, "gaussian_integral", law, xi=vector, v=centre, S=covariance, T=precision, w=w, c=c)
    own, value = fact.claim.args
    reasoner.add(fact)
    reasoner.add(same := _like(reasoner, span, span.body(mean), span.body(own)))
    equation = compare(mean, "==", bench_for(reasoner, value, unfolds=False).forms.normal(value))
    identity = function_of(ONE, lambda z: z)
    return bench_for(reasoner, equation, unfolds=False).concluded(
        equation, [(same.claim, identity), (fact.claim, identity)], [same, fact]
    )


def gaussian_values(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """Those of the means of exponentials. The moments of each Gaussian vector become known too."""
    for law in [fact for fact in reasoner.others if fact.claim.head == "GaussianVector"]:
        vector, centre, covariance, _ = law.claim.args
        if not vector.free & goal.free:
            continue
        reasoner.add(lemma(reasoner, "gaussian_moments", law, xi=vector, v=centre, S=covariance))
        for mean in all_atoms(goal):
            if mean.head == "Mean" and mean.body.head == "exp" and vector.free <= mean.free:
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    yield _gaussian_integral(reasoner, law, mean)
