"""What an adjective or a noun says of its subject, as a proposition."""

from dataclasses import replace

from asymptotix.reading.latex.atoms import Atom, is_dots, split, standing_for
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper import variables
from asymptotix.reading.paper.convexity import (
    OF_SETS,
    by_inequalities,
    integrable_slopes,
    of_set,
    on_set,
    optimum,
    set_of,
    sort_of_points,
    special_point,
)
from asymptotix.reading.paper.densities import geometric, with_density
from asymptotix.reading.paper.entries import entry_of
from asymptotix.reading.paper.entropies import independent_given, markov_chain
from asymptotix.reading.paper.events import OF_EVENTS, said_of_event
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.matrices import with_eigenvalues
from asymptotix.reading.paper.names import function_named
from asymptotix.reading.paper.optimisation import is_function, is_set
from asymptotix.reading.paper.phrases import OF_ENTRIES, PROCESSES, Quality
from asymptotix.reading.paper.place import INDEX_LETTERS
from asymptotix.reading.paper.printed import every_atom, latex_of, letters_in, sides_of
from asymptotix.reading.paper.processes import said_of_process
from asymptotix.reading.paper.relations import for_each_member, general_member, is_finite, membership
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.subjects import Subject
from asymptotix.reading.paper.supports import printed_support, support_of
from asymptotix.reading.paper.typeset import atoms_of
from asymptotix.reading.paper.uses import Key, head_of
from asymptotix.trusted.language.combining import (
    called,
    checked,
    count_of,
    indexed,
    product,
    related,
    sort_as_written,
    transposed,
)
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    carries,
    compare,
    defined,
    for_all,
    in_range,
)
from asymptotix.trusted.language.sorts import COMMON, LINEAR, OMEGA, REAL, Kind, declared, sort_of_name, space_term
from asymptotix.trusted.language.terms import ONE, ZERO, Term, at, fresh_symbol, make, symbol

Q = Quality
_SIGNS = {Q.POSITIVE: ">", Q.NONNEGATIVE: ">=", Q.NEGATIVE: "<", Q.NONPOSITIVE: "<=", Q.NONZERO: "!="}
_OF_FUNCTIONS = {
    Q.CONVEX: "Convex", Q.CONCAVE: "Concave", Q.STRONGLY_CONVEX: "StronglyConvex", Q.LIPSCHITZ: "Lipschitz",
    Q.INCREASING: "Increasing", Q.DECREASING: "Decreasing",
}  # fmt: skip
_WITH_CONSTANT = (Q.SMOOTH, Q.LIPSCHITZ, Q.STRONGLY_CONVEX)
_OF_GRADIENTS = (Q.SMOOTH, Q.DIFFERENTIABLE, Q.CONTINUOUS_GRADIENT)
_OF_MATRICES = {Q.SYMMETRIC: "Symmetric", Q.SEMIDEFINITE: "PositiveSemidefinite", Q.DEFINITE: "PositiveDefinite"}
_OF_RANKS = (Q.INVERTIBLE, Q.FULL_COLUMN_RANK, Q.FULL_ROW_RANK)
_HALF_LINES = (r"\mathbb{R}_{+}", r"\mathbb{R}^{+}", r"\mathbb{R}_{\ge 0}")
_INDEX = symbol("i")
# These only give a sort, which the reading has already.
_OF_SORTS = (
    Q.REAL, Q.CONSTANT, Q.ABSOLUTE, Q.VECTOR, Q.MATRIX, Q.SQUARE, Q.SIZED, Q.FUNCTION, Q.SEQUENCE, Q.SET, Q.FINITE,
    Q.RANDOM, Q.EVENT, Q.FIELD, Q.NORM, Q.LAMBERT, Q.GAMMA, Q.ZETA, Q.HARMONIC, Q.COIN_DIVERGENCE, Q.COIN_ENTROPY,
    Q.EVEN, Q.NORMAL_CDF,
)  # fmt: skip


def _argument_for(grammar: PaperGrammar, atom: Atom) -> Term:
    """A variable of the sort at which the step calls a function."""
    key = grammar.setting.usage.notation.use_at([atom], 0).key._replace(arguments=1)
    sorts = (sort_of_name(name) for name, own in grammar.setting.keys.items() if own == key)
    if (sort := next((sort for sort in sorts if sort.written_parameters), None)) is not None:
        return declared(sort.written_parameters[-1], "u")
    setting, cause = grammar.setting, f"{latex_of([atom])} is not used as a function of one argument"
    if sort_of_points(grammar) == REAL or not is_function(grammar, atom):
        refuse(atom.place, cause)
    if any(own.name == key.name for own in setting.keys.values()):
        refuse(atom.place, cause)
    setting.trace.doubts[cause] = None  # another hypothesis may still bring it in
    return declared(sort_of_points(grammar), "u")


def _of_function(grammar: PaperGrammar, atom: Atom, quality: Quality, values: list[list[Atom]]) -> Term:
    """The values are the constant, if the property has one, and then any set on which it holds."""
    function = function_named(grammar, atom, _argument_for(grammar, atom))
    if quality in _SIGNS:
        return for_all([function.variable], TRUE, related(function.body, _SIGNS[quality], ZERO))
    sort, count = sort_as_written(function.variable), int(quality in _WITH_CONSTANT)
    if quality is Q.CONTINUOUS_GRADIENT:
        return integrable_slopes(function) if sort != REAL and _has_integral(grammar) else TRUE
    constants = [grammar.read(value, atom.place) for value in values[:count]]
    domain = set_of(grammar, values[count] if values[count:] else None, sort)
    if quality is Q.NONEXPANSIVE:
        quality, constants = Q.LIPSCHITZ, [ONE]
    is_in_other_norm = grammar.setting.usage.has_any_norm and quality in _WITH_CONSTANT
    if is_in_other_norm or (quality in (Q.SMOOTH, Q.DIFFERENTIABLE) and domain.body != TRUE):
        return by_inequalities(grammar, function, quality, constants[0] if constants else ZERO, domain)
    if quality in (Q.SMOOTH, Q.DIFFERENTIABLE):
        return called("Smooth" if quality is Q.SMOOTH else "Differentiable", [function, *constants])
    return on_set(_OF_FUNCTIONS[quality], function, domain, *constants)


def _has_integral(grammar: PaperGrammar) -> bool:
    return any(atom.text == r"\int" for atom in every_atom(grammar.setting.step))


def _of_values(grammar: PaperGrammar, function: Atom, arrow: list[Atom]) -> Term:
    r"""What f: X \to [0, 1] says of the values of f. Outside X, f has none, so they may as well lie there too."""
    sides, _ = sides_of(arrow)
    is_interval = len(sides) == 2 and len(sides[1]) == 1 and sides[1][0].is_bracket("[", "(") and sides[1][0].is_plain
    is_half_line = len(sides) == 2 and latex_of(sides[1]) in _HALF_LINES
    count = len(split(sides[0], "*")[0]) if is_interval or is_half_line else 0
    key, place = grammar.setting.usage.notation.use_at([function], 0).key._replace(arguments=1), function.place
    if count and key in grammar.setting.keys.values():
        named = function_named(grammar, function, _argument_for(grammar, function))
        variables, value = [named.variable], named.body
    elif count > 1 and (name := _plain_function(grammar, key._replace(arguments=count))):
        variables = [declared(sort, f"point_{n}") for n, sort in enumerate(sort_of_name(name).parameters)]
        value = make("Call", symbol(name), *variables)
    else:
        return TRUE
    return for_all(
        variables, TRUE, membership(grammar, [standing_for(value, place)], Atom("sign", "in", place), sides[1])
    )


def _plain_function(grammar: PaperGrammar, key: Key) -> str | None:
    """The name of one with no indices that the step calls."""
    names = (name for name, own in grammar.setting.keys.items() if own == key and not key.lower and not key.upper)
    return next((name for name in names if len(sort_of_name(name).parameters) == key.arguments), None)


def _of_sequence(grammar: PaperGrammar, member: Atom, quality: Quality) -> Term:
    """That a_t increases compares it with the next."""
    index = member.sub or []
    if len(index) != 1 or index[0].text not in INDEX_LETTERS or member.sup:
        refuse(member.place, "it is not clear in which index this is monotone")
    following = replace(member, sub=[standing_for(grammar.read(index, member.place) + 1, member.place)])
    terms = [grammar.read([atom], member.place) for atom in (member, following)]
    return related(terms[0], "<=" if quality is Q.INCREASING else ">=", terms[1])


def _metric(grammar: PaperGrammar, atom: Atom) -> Term:
    name = next((name for name, key in grammar.setting.keys.items() if key == Key(atom.text, 0, 0, 2)), None)
    if name is None or len(set((sort := sort_of_name(name)).parameters)) != 1:
        refuse(atom.place, f"{latex_of([atom])} is not used as a metric")
    x, y, z = (declared(sort.parameters[0], f"point_{n}") for n in (1, 2, 3))

    def distance(first: Term, second: Term) -> Term:
        return make("Call", symbol(name), first, second)

    pair = all_of(compare(distance(x, y), "==", distance(y, x)), compare(distance(x, y), ">=", 0))
    triangle = compare(distance(x, z), "<=", distance(x, y) + distance(y, z))
    return all_of(
        for_all([x, y], TRUE, pair),
        for_all([x, y, z], TRUE, triangle),
        for_all([x], TRUE, compare(distance(x, x), "==")),
    )


def _of_matrix(term: Term, quality: Quality) -> Term:
    if quality in _OF_MATRICES:
        return called(_OF_MATRICES[quality], [term])
    if quality in _OF_RANKS:
        factors = [term] if quality is Q.INVERTIBLE else [transposed(term), term]
        return defined(checked(make("Inverse", product(factors[::-1] if quality is Q.FULL_ROW_RANK else factors))))
    if quality is Q.PROJECTION:
        return all_of(called("Symmetric", [term]), related(product([term, term]), "==", term))
    unit = make("Identity", space_term(COMMON))
    return related(product([transposed(term), term]), "==", unit)


def _orthonormal(member: Term, index: Term, inside: Term) -> Term:
    other = fresh_symbol("j", member.free | inside.free)
    pair = checked(make("dot", member, at(member, index, other)))
    delta = compare(pair, "==", make("Indicator", compare(index, "==", other)))
    return for_all([index], inside, for_all([other], at(inside, index, other), delta))


def _with_spectrum(grammar: PaperGrammar, symmetric: Term, interval: list[Atom]) -> Term:
    bracket, *rest = interval
    ends = split(bracket.inside, ",")[0] if bracket.is_bracket("[", "(") and bracket.is_plain and not rest else []
    if len(ends) != 2:
        refuse(bracket.place, "eigenvalues are read only in an interval")
    unit = make("Identity", space_term(COMMON))
    low, high = (product([grammar.read(end, bracket.place), unit]) for end in ends)
    first, second = ("⪯" if kind == "[" else "≺" for kind in (bracket.text, bracket.closer))
    return all_of(related(low, first, symmetric), related(symmetric, second, high))


def _measurable(grammar: PaperGrammar, term: Term, printed: list[Atom]) -> Term:
    known = grammar.read(printed, printed[0].place)
    if sort_as_written(known).kind is not Kind.FIELD or grammar.setting.plain_mean:
        refuse(printed[0].place, "this measurability is not read")
    return called("Measurable", [term, known]) if term.has(OMEGA) else TRUE


def _of_member(grammar: PaperGrammar, atoms: list[Atom], statement: Statement) -> Term:
    quality, place, notation = statement.quality, atoms[0].place, grammar.setting.usage.notation
    assert quality is not None
    head = head_of(atoms[0])
    is_called = len(atoms) == 1 and bool(notation.near.called[head]) and not notation.near.number[head]
    if quality is Q.METRIC:
        return _metric(grammar, atoms[0])
    if quality in (Q.INCREASING, Q.DECREASING) and not is_called and len(atoms) == 1:
        return _of_sequence(grammar, atoms[0], quality)
    if quality in OF_EVENTS:
        return said_of_event(grammar, atoms, quality, statement.values)
    if quality is Q.NONEMPTY and (members := grammar.finite_set(atoms, REAL)) is not None:
        return all_of(
            carries(members, symbol(f"member_of_{head.partition('_')[0]}")), compare(count_of(members), ">=", 1)
        )
    if quality in OF_SETS and len(atoms) == 1 and is_set(grammar, atoms[0]):
        return of_set(grammar, atoms[0], quality, statement.values)
    if quality in (*_OF_FUNCTIONS, *_OF_GRADIENTS, Q.NONEXPANSIVE) or (is_called and quality in _SIGNS):
        if len(atoms) > 1 and latex_of(atoms[1].inside) not in (r"\cdot", "x", "w", r"\theta"):
            refuse(place, "it is not clear in which argument this holds")
        return _of_function(grammar, atoms[0], quality, statement.values)
    if quality is Q.VALUES:
        return membership(grammar, atoms, Atom("sign", "in", place), statement.values[0])
    if quality in OF_ENTRIES and len(atoms) == 1:
        return _of_entries(grammar, atoms[0], statement)
    if quality in (Q.MEASURE, Q.DENSITY) and len(atoms) == 1 and printed_support(grammar.setting, atoms[0]) is None:
        return _has_density(grammar, atoms[0])
    if quality in (Q.MASSES, Q.DISTRIBUTION, Q.MEASURE) and len(atoms) == 1:
        return _has_masses(grammar, atoms[0])
    index = fresh_symbol("i", grammar.bound | letters_in(statement.printed))
    if quality is Q.MEASURABLE and len(atoms) == 1 and (entry := entry_of(grammar, atoms[0], index)) is not None:
        return for_all([index], TRUE, _measurable(grammar, entry, statement.values[0]))
    if quality is Q.BOUNDED and is_called and not grammar.setting.plain_mean:
        function = function_named(grammar, atoms[0], _argument_for(grammar, atoms[0]))
        bound = symbol(f"bound_on_{head.rstrip('_')}")
        return for_all([function.variable], TRUE, compare(variables.size_of(function.body), "<=", bound))
    term = grammar.read(atoms, place)
    kind = sort_as_written(term).kind
    if quality is Q.FILTRATION and term.head == "Call" and len(term.args) == 2:
        return checked(make("Filtration", make("Lambda", make("Call", term.args[0], _INDEX), _INDEX)))
    if quality is Q.MEASURABLE:
        return _measurable(grammar, term, statement.values[0])
    if quality in _SIGNS and (kind is Kind.NUMBER or quality is Q.NONZERO):
        return related(term, _SIGNS[quality], ZERO)
    if quality in (Q.INTEGER, Q.NATURAL) and kind is Kind.NUMBER:
        return all_of(compare(term, "in"), compare(term, ">=", 0) if quality is Q.NATURAL else TRUE)
    if quality in (Q.MINIMISER, Q.MAXIMISER):
        return optimum(grammar, term, quality, statement.values)
    if quality in (Q.SUBGRADIENT, Q.NEAREST):
        return special_point(grammar, term, quality, statement.values)
    if kind is Kind.MATRIX and quality in (*_OF_MATRICES, *_OF_RANKS, Q.PROJECTION, Q.ORTHOGONAL):
        return _of_matrix(term, quality)
    if kind is Kind.MATRIX and quality is Q.SPECTRUM and grammar.setting.qualities(head) & _OF_MATRICES.keys():
        return _with_spectrum(grammar, term, statement.values[0])
    if kind is Kind.MATRIX and quality is Q.EIGENVALUES and grammar.setting.qualities(head) & _OF_MATRICES.keys():
        return with_eigenvalues(grammar, term, atoms[0], statement.values[0])
    if kind is Kind.VECTOR and quality is Q.UNIT:
        return compare(called("norm", [term]), "==", 1)
    if quality in variables.OF_ONE:
        return variables.said_of_one(grammar, term, quality, statement.values)
    if quality is not Q.BOUNDED or not term.has(OMEGA) or kind not in LINEAR:
        refuse(place, f"the word '{quality.replace('_', ' ')}' is not read here")
    return compare(variables.size_of(term), "<=", symbol(f"bound_on_{head.rstrip('_')}"))


def _of_entries(grammar: PaperGrammar, atom: Atom, statement: Statement) -> Term:
    quality, setting, place = statement.quality, grammar.setting, atom.place

    def said(entry: Term) -> Term:
        if quality is Q.ENTRIES:
            return membership(grammar, [standing_for(entry, place)], Atom("sign", "in", place), statement.values[0])
        return compare(entry, ">" if quality is Q.POSITIVE_ENTRIES else ">=")

    if support := support_of(grammar, [atom]):
        return support.everywhere(said(support.mass(atom)))
    sizes = setting.usage.sizes(setting.usage.notation.use_at([atom], 0).key)
    if not sizes:
        refuse(place, "it is not said how many entries this has")
    taken = grammar.bound | letters_in([*statement.printed, *(part for size in sizes for part in size)])
    indices = [fresh_symbol(name, taken) for name in "ij"[: len(sizes)]]
    found = said(indexed(grammar.read([atom], place), indices))
    for index, size in zip(indices, sizes, strict=True):
        found = for_all([index], in_range(index, ONE, grammar.read(size, place)), found)
    return found


def _has_masses(grammar: PaperGrammar, atom: Atom) -> Term:
    key = grammar.setting.usage.notation.use_at([atom], 0).key
    support, is_vector = support_of(grammar, [atom]), grammar.setting.kinds.get(key) is Kind.VECTOR
    if support is None or (is_vector and key in grammar.setting.keys.values()):
        return checked(make("InSimplex", grammar.read([atom], atom.place)))
    return support.has_total_one(atom)


def _has_density(grammar: PaperGrammar, atom: Atom) -> Term:
    """It says nothing to a step that has no integral of it."""
    support = (
        support_of(grammar, [atom]) if any(name.startswith("measure") for name in grammar.setting.legend) else None
    )
    is_explicit = Q.DENSITY in grammar.setting.qualities(head_of(atom)) and _has_integral(grammar)
    if (support := support or (support_of(grammar, [atom]) if is_explicit else None)) is None:
        refuse(atom.place, "this is said of a law that the step does not use")
    return support.has_total_one(atom)


def _on_alphabets(grammar: PaperGrammar, subjects: list[Subject], sets: list[list[Atom]]) -> Term:
    if len(subjects) != len(sets) or any(subject.ends for subject in subjects) or not grammar.setting.has_entropy:
        refuse(sets[0][0].place, "these sets are not read")
    sign = Atom("sign", "in", sets[0][0].place)
    return all_of(*(membership(grammar, each.atoms, sign, own) for each, own in zip(subjects, sets, strict=True)))


def _is_ordered_already(statement: Statement) -> bool:
    r"""Whether the words only repeat a printed chain, such as a_1 \le \dots \le a_n."""
    sides, _ = sides_of(atoms_of(statement.formula.tokens))
    return any(map(is_dots, sides[1:]))


def said_in_words(grammar: PaperGrammar, statement: Statement) -> Term:
    quality, subjects = statement.quality, statement.subjects
    if quality is Q.FUNCTION and statement.values:
        return all_of(*(_of_values(grammar, subject.atoms[0], statement.values[0]) for subject in subjects))
    if quality is Q.FINITE and not subjects:
        return is_finite(grammar, statement.values[0])
    if quality in _OF_SORTS:
        return TRUE
    if quality in variables.OF_SEVERAL:
        return variables.OF_SEVERAL[quality](grammar, subjects)
    if quality is Q.ALPHABETS:
        return _on_alphabets(grammar, subjects, statement.values)
    if quality is Q.MARKOV_CHAIN:
        return markov_chain(grammar, statement.values)
    if quality is Q.INDEPENDENT_GIVEN:
        return independent_given(grammar, subjects, statement.values[0])
    if quality is Q.WITH_DENSITY:
        return all_of(*(with_density(grammar, subject, *statement.values) for subject in subjects))
    if quality is Q.GEOMETRIC:
        return all_of(*(geometric(grammar, subject, statement.values) for subject in subjects))
    if quality in PROCESSES:
        return all_of(*(said_of_process(grammar, subject, quality, statement.values) for subject in subjects))
    if not subjects:
        return _of_member(grammar, statement.values[0], statement)
    if quality in (Q.INCREASING, Q.DECREASING) and _is_ordered_already(statement):
        return TRUE
    found = []
    for subject in subjects:
        atoms, index, inside = general_member(grammar, subject)
        if quality is Q.TOTAL and index is not None and subject.ends and len(subjects) == 1:
            ends = (grammar.read(end, atoms[0].place) for end in subject.ends)
            total = checked(make("Sum", grammar.read(atoms, atoms[0].place), index, *ends))
            return compare(total, "==", grammar.read(statement.values[0], atoms[0].place) if statement.values else ONE)
        if quality is Q.ORTHONORMAL and index is not None:
            found.append(_orthonormal(grammar.read(atoms, atoms[0].place), index, inside))
            continue
        found.append(for_each_member(index, inside, _of_member(grammar, atoms, statement)))
    return all_of(*found)
