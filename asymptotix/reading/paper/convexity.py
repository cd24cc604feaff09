"""What words say of convex sets, of functions on them or in a general norm, and of their special points."""

from asymptotix.reading.latex.atoms import Atom, standing_for
from asymptotix.reading.latex.declared import lambda_of, stand_in_for
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.conventions import sizes_of_space
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.names import function_named
from asymptotix.reading.paper.norms import any_norm
from asymptotix.reading.paper.optimisation import at_argument, is_set, projection, with_dot_as
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import SORTS
from asymptotix.reading.paper.relations import membership
from asymptotix.reading.paper.uses import head_of
from asymptotix.trusted.language.combining import called, checked, related, sort_as_written
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    compare,
    defined,
    for_all,
    fresh_like,
    implication,
)
from asymptotix.trusted.language.sorts import REAL, Kind, Sort, declared
from asymptotix.trusted.language.terms import ZERO, Term, make, symbol

Q = Quality
OF_SETS = (Q.CONVEX, Q.CLOSED, Q.COMPACT, Q.NONEMPTY, Q.DIAMETER)


def sort_of_points(grammar: PaperGrammar) -> Sort:
    return SORTS[Kind.VECTOR] if Kind.VECTOR in grammar.setting.kinds.values() else REAL


def set_of(grammar: PaperGrammar, atoms: list[Atom] | None, sort: Sort) -> Term:
    """As the function that tells its members. With no atoms, it is the whole space."""
    member = stand_in_for(sort)
    if not atoms:
        return lambda_of(TRUE, member)
    place = atoms[0].place
    return lambda_of(membership(grammar, [standing_for(member, place)], Atom("sign", "in", place), atoms), member)


def _norm(grammar: PaperGrammar, vector: Term, *, is_dual: bool = False) -> Term:
    sort = sort_as_written(vector)
    if sort == REAL:
        return make("Abs", vector)
    if not grammar.setting.usage.has_any_norm:
        return called("norm", [vector])
    return called("dual_norm", [any_norm(sort), vector]) if is_dual else applied(any_norm(sort), vector)


def _two_points(domain: Term, *others: Term) -> tuple[Term, Term, Term]:
    """And that they lie in the set."""
    sort = sort_as_written(domain.variable)
    x, y = fresh_like([declared(sort, "x"), declared(sort, "y")], free_in((domain, *others)))
    return x, y, all_of(applied(domain, x), applied(domain, y))


def _ranged(value: Term, domain: Term) -> Term:
    x = stand_in_for(sort_as_written(domain.variable))
    ranged = lambda_of(applied(domain, x) if value == ZERO else make("Tuple", applied(value, x), applied(domain, x)), x)
    return make("Lambda", make("Tuple", ZERO, ranged.body), ranged.variable) if value == ZERO else ranged


def of_set(grammar: PaperGrammar, atom: Atom, quality: Quality, values: list[list[Atom]]) -> Term:
    domain = set_of(grammar, [atom], sort_of_points(grammar))
    if quality is Q.DIAMETER:
        bound = grammar.read(values[0], atom.place)
        x, y, inside = _two_points(domain, bound)
        return for_all([x, y], inside, compare(_norm(grammar, x - y), "<=", bound))
    if quality is Q.NONEMPTY:  # a convex set matters through its members, unlike one that a sum runs over
        if Q.CONVEX not in grammar.setting.qualities(head_of(atom)):
            refuse(atom.place, "the word 'nonempty' is not read here")
        return TRUE
    return checked(make("ConvexSet", _ranged(ZERO, domain)) if quality is Q.CONVEX else make("Closed", domain))


def by_inequalities(grammar: PaperGrammar, function: Term, quality: Quality, constant: Term, domain: Term) -> Term:
    """A property for which the language has no word: in a general norm, or of a gradient on a part of the space."""
    x, y, inside = _two_points(domain, function, constant)
    if quality is Q.DIFFERENTIABLE:
        return for_all([x], applied(domain, x), defined(called("grad", [function, x])))
    gap, distance = called("bregman", [function, x, y]), _norm(grammar, x - y)
    if quality is Q.LIPSCHITZ:
        change = _norm(grammar, applied(function, x) - applied(function, y))
        return for_all([x, y], inside, compare(change, "<=", constant * distance))
    if quality is Q.STRONGLY_CONVEX:
        has_slope = defined(called("grad", [function, y]))
        return for_all([x, y], all_of(inside, has_slope), compare(gap, ">=", constant * distance**2 / 2))
    change = _norm(grammar, called("grad", [function, x]) - called("grad", [function, y]), is_dual=True)
    is_convex = TRUE if domain.body == TRUE else make("ConvexSet", _ranged(ZERO, domain))
    return all_of(
        for_all([x, y], inside, compare(change, "<=", constant * distance)),
        implication(is_convex, for_all([x, y], inside, compare(gap, "<=", constant * distance**2 / 2))),
    )


def on_set(head: str, function: Term, domain: Term, *constants: Term) -> Term:
    return checked(make(head, _ranged(function, domain), *constants))


def _objective(grammar: PaperGrammar, printed: list[Atom], point: Term) -> Term:
    x, place = stand_in_for(sort_as_written(point)), printed[0].place
    if len(printed) == 1:
        return function_named(grammar, printed[0], point)
    filled = with_dot_as(printed, x)
    if filled == printed and len(printed) == 2 and printed[1].is_bracket("(") and len(printed[1].inside) == 1:
        return function_named(grammar, printed[0], point)
    atoms = filled if filled != printed else at_argument(grammar, printed, x)
    if atoms is None:
        refuse(place, "what is optimised is not read")
    return lambda_of(grammar.read(atoms, place), x)


def optimum(grammar: PaperGrammar, point: Term, quality: Quality, values: list[list[Atom]]) -> Term:
    """If no set is named, it is the one on which the function is declared."""
    printed, *sets = values
    function = _objective(grammar, printed, point)
    declared_set = grammar.setting.usage.domain(head_of(printed[0]))
    is_whole = not declared_set or sizes_of_space(declared_set) is not None
    domain = set_of(grammar, sets[0] if sets else None if is_whole else declared_set, sort_as_written(point))
    other, _, _ = _two_points(domain, function, point)
    best = compare(applied(function, point), "<=" if quality is Q.MINIMISER else ">=", applied(function, other))
    return all_of(applied(domain, point), for_all([other], applied(domain, other), best))


def special_point(grammar: PaperGrammar, term: Term, quality: Quality, values: list[list[Atom]]) -> Term:
    """That it is a subgradient of a function at a point, or the projection of a point onto a set."""
    (first, second), place = values, values[0][0].place
    if quality is Q.SUBGRADIENT:
        point = grammar.read(second, place)
        return called("Subgradient", [term, _objective(grammar, first, point), point])
    if grammar.setting.usage.has_any_norm or len(second) != 1 or not is_set(grammar, second[0]):
        refuse(place, "this projection is not read")
    point = grammar.read(first, place)
    domain = set_of(grammar, second, sort_as_written(point))
    return related(term, "==", projection(point, lambda member: applied(domain, member)))


def integrable_slopes(function: Term) -> Term:
    """Of a continuous gradient, along each segment."""
    x, y, _ = _two_points(make("Lambda", TRUE, function.variable), function)
    (s,) = fresh_like([symbol("s")], function.free)
    slope = make("dot", called("grad", [function, x + s * y]), y)
    return for_all([x, y], TRUE, defined(make("Integral", slope, s, 0, 1)))
