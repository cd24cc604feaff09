"""The equations that bear on a goal: those that are known, and those that its inverses and powers obey."""

from collections.abc import Iterator
from functools import partial

from asymptotix.search.general.facts import Fact, by, instantiated
from asymptotix.search.general.linear.premises import Bench
from asymptotix.search.general.linear.statements import Premise, statements
from asymptotix.search.general.parts import all_atoms
from asymptotix.trusted.kernel.multilinear.words import Polynomial, as_power, sole_word, without_row
from asymptotix.trusted.kernel.rules import linear
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, fresh_like, shape
from asymptotix.trusted.language.sorts import declared, space_term
from asymptotix.trusted.language.terms import ONE, Term, make, substitute

_MAX_EQUATIONS = 8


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


def equations_for(bench: Bench, polynomial: Polynomial) -> list[Premise]:
    """Those that share an atom with the polynomial, or with one that does."""
    names, own = bench.answers.goal.free, _atoms_of(bench, polynomial)
    known = list(_known(bench))
    for _ in range(2):
        names = names.union(*(premise.claim.free for premise in known if premise.claim.free & names))
    forms = {p: bench.forms.of(linear.excess_of(p.claim)) for p in known if p.claim.free & names}
    chosen: dict[Premise, Polynomial] = {}
    for _ in range(2):
        chosen |= {premise: form for premise, form in forms.items() if own & _atoms_of(bench, form)}
        own = own.union(*(_atoms_of(bench, form) for form in chosen.values()))
    return [*_of_powers(bench, letters_of(bench, polynomial, *chosen.values())), *chosen][:_MAX_EQUATIONS]
