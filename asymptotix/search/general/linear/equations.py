"""The equations that bear on a goal: those that are known, and those that its inverses and powers obey."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement

from asymptotix.search.general.facts import Fact, by, instantiated
from asymptotix.search.general.linear.premises import Bench, function_of
from asymptotix.search.general.linear.statements import Premise, statements
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.trusted.kernel.multilinear.words import (
    Monomial,
    Polynomial,
    as_power,
    single,
    sole_word,
    without_row,
    word_term,
)
from asymptotix.trusted.kernel.rules import linear
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import compare, fresh_like, shape
from asymptotix.trusted.language.sorts import REAL, IllSorted, Sort, declared, sizes_in, space_term
from asymptotix.trusted.language.terms import ONE, Term, make, substitute

_MAX_EQUATIONS = 8
_MAX_ENDS = 3


def letters_of(bench: Bench, *polynomials: Polynomial) -> list[Term]:
    """The vectors and matrices in their words, inner products and traces."""
    monomials = [monomial for polynomial in polynomials for monomial in polynomial]
    closed = (bench.forms.words.get(atom, ()) for m in monomials for atom, _ in bench.forms.ordered(m.numbers))
    words = (*(monomial.word for monomial in monomials), *closed)
    return list(dict.fromkeys(as_untransposed(letter) for word in words for letter in word))


def as_untransposed(letter: Term) -> Term:
    return letter.argument if letter.head == "Transposed" else without_row(letter)


def _atoms_of(bench: Bench, polynomial: Polynomial) -> set[Term]:
    """Those through which an equation may bear on it."""
    atoms = (atom for monomial in polynomial for atom, _ in monomial.numbers)
    return {*letters_of(bench, polynomial), *(atom for atom in atoms if atom not in bench.forms.compound)}


def _by_law_of_powers(bench: Bench, claim: Term, matrix: Term) -> Fact:
    """What the normal form sees of any one letter holds of a sum too."""
    (letter,) = fresh_like([declared(sort_of(matrix), "S")], claim.free)
    general = _with_letter(claim, matrix, letter)
    exponents = [part.exponent for part in general.walk() if part.head == "MatPow" and part.exponent.integer is None]
    whole = [bench.answers.fact(compare(exponent, "in")) for exponent in exponents if exponent.value is None]
    is_whole = len(whole) == len(exponents) and all(whole)
    facts = list(filter(None, whole if is_whole else [bench.answers.fact(make("PositiveSemidefinite", matrix))]))
    theorem = by(linear.linear_algebra, general, (), tuple(_with_letter(f.claim, matrix, letter) for f in facts), ())
    return bench.reasoner.discharged(instantiated(theorem, {letter.name: matrix}), *facts)


def _with_letter(term: Term, matrix: Term, letter: Term) -> Term:
    return letter if term == matrix else term.with_args(_with_letter(arg, matrix, letter) for arg in term.args)


def _of_powers(bench: Bench, letters: list[Term]) -> Iterator[Premise]:
    """For a power of a sum, its products with that sum."""
    for letter in letters:
        base, exponent = as_power(letter)
        if exponent == ONE or len(sole_word(bench.forms.of(base)) or ()) == 1:
            continue
        space, _ = sort_of(base).spaces
        higher = make("Identity", space_term(space)) if exponent == -ONE else make("MatPow", base, exponent + 1)
        for factors in ((letter, base), (base, letter)):
            claim = compare(make("MatMul", *factors), "==", higher)
            yield Premise(claim, partial(_by_law_of_powers, bench, claim, base))


def _known(bench: Bench) -> Iterator[Premise]:
    """The quantified ones are taken at the atoms of the goal."""
    atoms = all_atoms(bench.answers.goal)
    for statement in statements(bench.reasoner, ["Eq"]):
        if not statement.variables:
            yield Premise.of(statement.fact)
            continue
        fitting = (statement.fits(pattern, atom) for pattern in all_atoms(statement.claim) for atom in atoms)
        instances = {shape(substitute(statement.claim, found)): found for found in fitting if found}
        for found in instances.values():
            yield Premise(substitute(statement.claim, found), partial(statement.at, bench.reasoner, found))


def _fixed_ends(bench: Bench, polynomial: Polynomial) -> Iterator[Term]:
    """The vectors and matrices that meet what varies, in the inner products and traces under its sums and means."""
    letters = (without_row(letter) for monomial in polynomial for letter in monomial.word)
    numbers = (atom for monomial in polynomial for atom, _ in bench.forms.ordered(monomial.numbers))
    for whole in (part for part in (*letters, *numbers) if part.head in ("Sum", "Mean")):
        for word in filter(None, map(bench.forms.words.get, whole.body.walk())):
            places = [place for place, letter in enumerate(word) if letter.has(whole.variable)]
            first, last = (places[0], places[-1] + 1) if places else (0, len(word))
            if word[0].head != "Row" or (first, last) == (0, len(word)):
                middle = word[1:-1] if word[0].head == "Row" else word[last:] + word[:first]
                if middle and not any(letter.has(whole.variable) for letter in middle):
                    yield word_term(middle, REAL)
                continue
            if first:
                yield bench.forms.term(bench.forms.transposed(single(Monomial(word=word[:first]))))
            if word[last:]:
                yield word_term(word[last:], REAL)


def _images(ends: list[Term], side: Term, sort: Sort) -> Iterator[Callable[[Term], Term]]:
    if is_vector(side):
        yield from (partial(make, "dot", u) for u in ends)
    elif sort != REAL:
        yield from (lambda z, v=v: make("Apply", z, v) for v in ends)
    else:
        yield from (lambda z, a=a: make("Trace", make("MatMul", a, z)) for a in ends)
        for u, v in combinations_with_replacement(ends, 2):
            yield lambda z, u=u, v=v: make("dot", u, make("Apply", z, v))  # type: ignore[misc]


def _through_totals(bench: Bench, premise: Premise, ends: list[Term], sort: Sort) -> Iterator[Premise]:
    """An equation with a sum or a mean, in products that the normal form moves that out of."""
    left, right = premise.claim.args
    if sort_of(left) == REAL or not any(
        part.head in ("Sum", "Mean") for part in bench.forms.normal(left - right).walk()
    ):
        return
    for image in _images(ends, left, sort):
        with suppress(IllSorted):
            claim, use = compare(image(left), "==", image(right)), function_of(left, image, *ends)
            sort_of(claim)
            yield Premise(claim, lambda c=claim, u=use: bench.concluded(c, [(premise.claim, u)], [premise.prove()]))  # type: ignore[misc]


def is_about_axes(claim: Term) -> bool:
    """As the laws of blocks are, which have no symbols."""
    return any(part.head in ("FirstAxes", "LastAxes", "basis") for part in claim.walk()) and not claim.free - sizes_in(
        claim
    )


def equations_for(bench: Bench, polynomial: Polynomial, sort: Sort) -> list[Premise]:
    """Those that share an atom with the polynomial, or with one that does."""
    names, own = bench.answers.goal.free, _atoms_of(bench, polynomial)
    known = list(_known(bench))
    for _ in range(2):
        names = names.union(*(premise.claim.free for premise in known if premise.claim.free & names))
    forms = {
        p: bench.forms.of(linear.excess_of(p.claim)) for p in known if p.claim.free & names or is_about_axes(p.claim)
    }
    chosen: dict[Premise, Polynomial] = {}
    for _ in range(2):
        chosen |= {premise: form for premise, form in forms.items() if own & _atoms_of(bench, form)}
        own = own.union(*(_atoms_of(bench, form) for form in chosen.values()))
    found = [*_of_powers(bench, letters_of(bench, polynomial, *chosen.values())), *chosen][:_MAX_EQUATIONS]
    ends = distinct(_fixed_ends(bench, polynomial))[:_MAX_ENDS]
    sources = dict.fromkeys((*found, *forms)) if ends else {}
    return (
        found + [image for premise in sources for image in _through_totals(bench, premise, ends, sort)][:_MAX_EQUATIONS]
    )
