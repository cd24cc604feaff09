"""Which tactics a goal about matrices gets, and in which order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, helpful, lightly, quickly, settle
from asymptotix.search.general.definitions import known_dimensions
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.surveys import is_sign_of_norm
from asymptotix.search.general.matrices import entries, sequences, special
from asymptotix.search.general.matrices.basics import (
    bench_for,
    by_replacing,
    facts_with_sizes,
    has_matrix,
    lemma,
    lemma_in,
    with_sizes,
)
from asymptotix.search.general.matrices.bounds import Bounds
from asymptotix.search.general.matrices.orders import by_one_form, draw_determinant
from asymptotix.search.general.matrices.quotients import extreme_values
from asymptotix.search.general.matrices.random_vectors import gaussian_values, quadratic_has_mean, quadratic_means
from asymptotix.search.general.matrices.spectra import SPECTRAL, comparison_by_spectrum, order_by_spectrum
from asymptotix.search.general.matrices.weights import by_weight, draw_signs
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import all_atoms, atoms_of, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.closing import by_helpful
from asymptotix.trusted.language.operators import kind_of
from asymptotix.trusted.language.propositions import compare, shape
from asymptotix.trusted.language.sorts import COMMON, Kind
from asymptotix.trusted.language.terms import HALF, Term, make

Way = Callable[[Reasoner, Term], Fact | None]

_FUNCTIONS = ("MatExp", "MatLog", "PseudoInverse", "MatPow")


def _first_of(reasoner: Reasoner, goal: Term, ways: Sequence[Way]) -> Fact | None:
    for way in ways:
        with suppress(NoAnswer):
            if fact := way(reasoner.copy(), goal):
                return fact
    return None


def _bears(reasoner: Reasoner, goal: Term) -> bool:
    return has_matrix(goal) or any(fact.claim.head == "GaussianVector" for fact in reasoner.others)


def _equations(reasoner: Reasoner, goal: Term) -> list[Fact]:
    return [*special.equations_of(reasoner, goal), *gaussian_values(reasoner, goal)]


def draw_equations(reasoner: Reasoner, goal: Term) -> None:
    """What the other tactics need to know of the goal's matrices before they start."""
    if not _bears(reasoner, goal):
        return
    sequences.draw_growth(reasoner, goal)
    is_gaussian = not has_matrix(goal) or any(fact.claim.head == "GaussianVector" for fact in reasoner.others)
    if (special.has_special(goal) or is_gaussian) and reasoner.is_new("equations", shape(goal)):
        for fact in facts_with_sizes(reasoner, goal, _equations):
            reasoner.add(fact)


def _as_numbers(reasoner: Reasoner, goal: Term) -> Fact | None:
    """It may follow from what is known, whatever the matrices are."""
    if helpful(reasoner, goal) is None:
        return None
    return settle(reasoner, goal, quickly) or settle(reasoner, goal, lightly)


def _by_bounds(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Those that speak of the goal's own atoms come first, since fewer unknowns make the choice surer."""
    premises, own = Bounds(reasoner, goal).premises(), set(map(shape, atoms_of(goal)))
    near = [premise for premise in premises if own.issuperset(map(shape, atoms_of(premise.claim)))]
    fact = by_helpful(reasoner.copy(), goal, near) if 0 < len(near) < len(premises) else None
    return fact or by_helpful(reasoner, goal, premises)


def _by_potential(reasoner: Reasoner, goal: Term) -> Fact | None:
    if not any(atom.head == "Determinant" for atom in atoms_of(goal)):
        return None
    for premise in sequences.potentials(reasoner, goal):
        draw_signs(reasoner, goal)
        if helpful(reasoner, goal, [premise.claim]):
            reasoner.add(premise.prove())
            return _as_numbers(reasoner, goal)
    return None


def _by_both_signs(reasoner: Reasoner, goal: Term) -> Fact | None:
    low, high = ascending(goal) if goal.head in ("Le", "Ge") else (goal, goal)
    if low.head != "Abs" or not any(atom.head.endswith("Eigenvalue") for atom in atoms_of(low)):
        return None
    return by_template(reasoner, "Abs(a) <= b", "a <= b, -a <= b", a=low.argument, b=high).restated(goal)


def _plain_traces(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """Those whose normal form has only vectors, if no other matrix is left."""
    atoms = list(filter(has_matrix, atoms_of(goal)))
    if atoms and all(atom.head == "Trace" for atom in atoms):
        bench = bench_for(reasoner, goal)
        normals = [bench.forms.normal(atom) for atom in atoms]
        if not any(map(has_matrix, normals)):
            yield from (bench.concluded(compare(a, "==", normal)) for a, normal in zip(atoms, normals, strict=True))


def _squared_roots(reasoner: Reasoner, goal: Term) -> list[Fact]:
    """The square of a weighted norm is the quadratic form."""
    squares = (p for p in subterms(goal) if p.head == "pow" and p.exponent.integer == 2 and p.base.head == "pow")
    forms = dict.fromkeys(p.base.base for p in squares if p.base.exponent == HALF and p.base.base.head == "dot")
    draw_signs(reasoner, make("Tuple", *forms))
    signs = [(form, sign) for form in forms if (sign := reasoner.recall(compare(form, ">=")))]
    return [by_template(reasoner, "sqrt(a)**2 == a", "a >= 0", sign, a=form) for form, sign in signs]


def _simplified(reasoner: Reasoner, goal: Term) -> Fact | None:
    """The whole search once more, with simpler parts."""
    equations = [*_squared_roots(reasoner, goal), *extreme_values(reasoner, goal), *sequences.peelings(reasoner, goal)]
    equations = equations or [*_plain_traces(reasoner, goal), *quadratic_means(reasoner, goal)]
    for equation in equations:
        reasoner.remember(equation)
    reasoner.done.discard(("open", shape(goal)))
    return by_replacing(reasoner, goal, equations, Reasoner.prove) if equations else None


def _compared(reasoner: Reasoner, goal: Term) -> Fact | None:
    if COMMON in known_dimensions(reasoner) and any(atom.head in SPECTRAL for atom in all_atoms(goal)):
        reasoner.add(lemma_in(reasoner, "trace_of_identity", {"n": COMMON}))
    draw_signs(reasoner, make("Tuple", *(atom for atom in atoms_of(goal) if atom.head == "LeastEigenvalue")))
    has_totals = any(atom.head in ("Trace", "Determinant") for atom in all_atoms(goal))
    spectral = (_by_bounds, comparison_by_spectrum) if has_totals else (comparison_by_spectrum, _by_bounds)
    ways = (
        _as_numbers,
        entries.by_entries,
        _by_potential,
        _simplified,
        _by_both_signs,
        by_one_form,
        *spectral,
        by_weight,
        entries.by_coordinates,
    )
    return _first_of(reasoner, goal, ways)


def by_matrices(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a comparison of numbers."""
    if not has_matrix(goal) or (goal.head in ("Le", "Ge") and is_sign_of_norm(goal)):
        return None
    return with_sizes(reasoner, goal, _compared)


def _by_action(reasoner: Reasoner, goal: Term) -> Fact | None:
    left, right = goal.args
    return lemma(reasoner, "same_action", A=left, A2=right) if "Hessian" in (left.head, right.head) else None


def _by_spectrum(reasoner: Reasoner, goal: Term) -> Fact | None:
    left, _ = goal.args
    is_apt = kind_of(left) is Kind.MATRIX and any(part.head in _FUNCTIONS for part in goal.walk())
    return order_by_spectrum(reasoner, goal) if is_apt else None


def are_equal(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For vectors or matrices that the normal form does not show to be equal."""
    ways = (entries.by_entries, _simplified, _by_action, _by_spectrum)
    return with_sizes(reasoner, goal, lambda there, _: _first_of(there, goal, ways)) if has_matrix(goal) else None


def _value_of(reasoner: Reasoner, goal: Term) -> Fact | None:
    term, _ = goal.args
    fact: Fact | None
    match term.head, term.args:
        case "Eigenvalue", (matrix, i):
            fact = lemma(reasoner, "ordered_eigenvalues", S=matrix, i=i, j=i)
        case "Inverse", (matrix,) if entries.is_small(matrix) or draw_determinant(reasoner, matrix):
            fact = lemma(reasoner, "regular", S=matrix)
        case _:
            fact = order_by_spectrum(reasoner, make("Symmetric", term))
    if fact is not None:
        reasoner.remember(fact)
    return reasoner.recall(goal)


def has_value(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that a term is defined, after the plain ways have failed."""
    term, _ = goal.args
    with reasoner.at_exactly(CONDITION):
        if term.head == "Mean" and reasoner.is_new("failed", "quadratic", shape(term)):
            if fact := quadratic_has_mean(reasoner, term):
                reasoner.remember(fact)
        elif term.head in ("Eigenvalue", "MatLog", "Inverse", "MatPow") and reasoner.is_new("failed", "value", term):
            return with_sizes(reasoner, goal, _value_of)
    return reasoner.recall(goal)


def in_domain(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that a root, a quotient or a logarithm is defined."""
    term, _ = goal.args
    draw_equations(reasoner, goal)
    if term.head not in ("pow", "log") or not has_matrix(term):
        return None

    def by_signs(there: Reasoner, _: Term) -> Fact | None:
        draw_signs(there, term)
        return settle(there, goal, quickly)

    return with_sizes(reasoner, goal, by_signs)
